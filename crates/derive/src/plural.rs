//! A PO file's rule for plurals, which is an expression in C, as one in Rust.

use proc_macro2::TokenStream;
use quote::quote;

/// The longest that any language has is 150. It bounds the depth too.
const MAX_LENGTH: usize = 500;
/// From the loosest. Within a level, a longer sign comes before one that it starts with.
const LEVELS: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<=", ">=", "<", ">"], &["+", "-"], &["*", "/", "%"]];

/// Takes the header's value. It gives the number of forms, and the form for a `u64` named `n`.
pub fn compile(header: &str) -> Result<(usize, TokenStream), String> {
    let header: String = header.split_whitespace().collect();
    let field = |name: &str| header.split(';').find_map(|field| field.strip_prefix(name));
    let count =
        field("nplurals=").and_then(|count| count.parse().ok()).filter(|count| (1..=10).contains(count));
    let rule = field("plural=").filter(|rule| rule.len() <= MAX_LENGTH);
    let form = rule.and_then(|mut rest| choice(&mut rest).filter(|_| rest.is_empty()));
    count.zip(form).ok_or_else(|| "Plural-Forms takes a rule such as: nplurals=2; plural=(n != 1);".into())
}

fn take(rest: &mut &str, sign: &str) -> bool {
    rest.strip_prefix(sign).map(|after| *rest = after).is_some()
}

fn choice(rest: &mut &str) -> Option<TokenStream> {
    let condition = binary(rest, 0)?;
    if !take(rest, "?") {
        return Some(condition);
    }
    let yes = choice(rest).filter(|_| take(rest, ":"))?;
    let no = choice(rest)?;
    Some(quote!((if #condition != 0 { #yes } else { #no })))
}

fn binary(rest: &mut &str, level: usize) -> Option<TokenStream> {
    let Some(signs) = LEVELS.get(level) else { return operand(rest) };
    let mut left = binary(rest, level + 1)?;
    while let Some(&sign) = signs.iter().find(|sign| take(rest, sign)) {
        let (right, token): (_, TokenStream) = (binary(rest, level + 1)?, sign.parse().ok()?);
        left = match sign {
            "||" | "&&" => quote!(u64::from(#left != 0 #token #right != 0)),
            "+" => quote!(#left.wrapping_add(#right)),
            "-" => quote!(#left.wrapping_sub(#right)),
            "*" => quote!(#left.wrapping_mul(#right)),
            "/" => quote!(#left.checked_div(#right).unwrap_or(0)),
            "%" => quote!(#left.checked_rem(#right).unwrap_or(0)),
            _ => quote!(u64::from(#left #token #right)),
        };
    }
    Some(left)
}

fn operand(rest: &mut &str) -> Option<TokenStream> {
    if take(rest, "n") {
        Some(quote!(n))
    } else if take(rest, "!") {
        operand(rest).map(|inner| quote!(u64::from(#inner == 0)))
    } else if take(rest, "(") {
        choice(rest).filter(|_| take(rest, ")"))
    } else {
        let digits;
        (digits, *rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        digits.parse::<u64>().ok().map(|number| quote!(#number))
    }
}

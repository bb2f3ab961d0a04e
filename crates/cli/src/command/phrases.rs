//! Finds the phrases in Rust source. It reads tokens, so it sees into macros and past comments.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The methods that make a `Phrase` of a plain string: how many arguments each takes, and which of them.
const LABELLED: [(&str, usize, &[usize]); 10] = [
    ("title", 1, &[0]),
    ("tagline", 1, &[0]),
    ("victory", 1, &[0]),
    ("touch_hint", 2, &[0, 1]),
    ("mouse_hint", 2, &[0, 1]),
    ("pick", 3, &[0]),
    ("count", 2, &[0]),
    ("time", 2, &[0]),
    ("stat", 3, &[1]),
    ("float_text", 3, &[1]),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Found {
    pub english: String,
    pub context: Option<String>,
    pub plural: Option<String>,
}

#[derive(Default)]
pub struct Scan {
    pub phrases: Vec<Found>,
    /// Whether `languages!` is called.
    pub builds_languages_in: bool,
}

fn is(token: Option<&TokenTree>, text: &str) -> bool {
    match token {
        Some(TokenTree::Ident(name)) => name == text,
        Some(TokenTree::Punct(sign)) => text.starts_with(sign.as_char()),
        _ => false,
    }
}

/// For each argument of a call, its text if it is one string.
fn arguments(token: Option<&TokenTree>) -> Vec<Option<String>> {
    let Some(TokenTree::Group(group)) = token else { return Vec::new() };
    let tokens: Vec<_> = group.stream().into_iter().collect();
    let string = |argument: &[TokenTree]| match argument {
        [TokenTree::Literal(literal)] => match syn::Lit::new(literal.clone()) {
            syn::Lit::Str(string) => Some(string.value()),
            _ => None,
        },
        _ => None,
    };
    tokens.split(|token| is(Some(token), ",")).filter(|argument| !argument.is_empty()).map(string).collect()
}

impl Scan {
    pub fn read(&mut self, source: TokenStream) {
        let tokens: Vec<_> = source.into_iter().collect();
        let mut is_test = false;
        for (index, token) in tokens.iter().enumerate() {
            let ahead = |count: usize| tokens.get(index + count);
            match token {
                TokenTree::Group(group) if index > 0 && is(tokens.get(index - 1), "#") => {
                    is_test |= matches!(&*group.stream().to_string().replace(' ', ""), "test" | "cfg(test)");
                }
                TokenTree::Group(group) if is_test => is_test = group.delimiter() != Delimiter::Brace,
                TokenTree::Group(group) => self.read(group.stream()),
                _ if is(ahead(0), ";") => is_test = false,
                _ if is(ahead(0), "languages") && is(ahead(1), "!") => self.builds_languages_in = true,
                _ if is(ahead(0), "Phrase") && is(ahead(1), ":") && is(ahead(2), ":") => {
                    self.read_phrase(&tokens[index + 3..]);
                }
                _ if is(ahead(0), ".") => self.read_method(ahead(1), ahead(2)),
                _ => {}
            }
        }
    }

    /// The engine's online panel is HTML, with each phrase alone in an element.
    pub fn read_panel(&mut self, html: &str) {
        for (english, _) in html.split(r#" lang="en">"#).skip(1).filter_map(|rest| rest.split_once('<')) {
            self.phrases.push(Found { english: english.into(), ..Found::default() });
        }
    }

    /// From the name of its constructor on.
    fn read_phrase(&mut self, tokens: &[TokenTree]) {
        let first = |call: Option<&TokenTree>| arguments(call).into_iter().next().flatten();
        let is_constructor = ["new", "plain", "from"].iter().any(|name| is(tokens.first(), name));
        let Some(english) = first(tokens.get(1)).filter(|_| is_constructor) else { return };
        let mut found = Found { english, ..Found::default() };
        for call in tokens[2..].chunks(3).take_while(|call| is(call.first(), ".")) {
            if is(call.get(1), "context") {
                found.context = first(call.get(2));
            } else if is(call.get(1), "plural") {
                found.plural = first(call.get(2));
            }
        }
        self.phrases.push(found);
    }

    fn read_method(&mut self, name: Option<&TokenTree>, call: Option<&TokenTree>) {
        let Some(&(_, count, labels)) = LABELLED.iter().find(|known| is(name, known.0)) else { return };
        let arguments = arguments(call);
        for &label in labels.iter().filter(|_| arguments.len() == count) {
            self.phrases
                .extend(arguments[label].clone().map(|english| Found { english, ..Found::default() }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_are_found_wherever_they_are_written_but_for_comments_and_tests() {
        let source = r##"
            // Phrase::plain("A comment")
            /// Phrase::plain("A doc")
            const A: Plural = hotarubi::Phrase::new("{n} key", "鍵{n}本",).context("to a door").plural("{n} keys");
            #[cfg(test)] mod other;
            fn main() {
                let config = Config::new("id").title(r#"A "title""#).touch_hint("Tap", JUMP).languages(languages!());
                format_args!("{}", frame.say(Phrase::plain("Two\
                    \nlines \u{e9}")));
                frame.text(at, "Not translated");
                list.iter().count();
                frame.stat(vec2(1.0, 2.0), "GOLD", "7");
            }
            #[test] fn a_test() { Phrase::plain("A test"); }
            #[cfg(test)] mod tests { const B: Phrase = Phrase::plain("Another"); }
        "##;
        let mut scan = Scan::default();
        scan.read(source.parse().unwrap());
        let english: Vec<_> = scan.phrases.iter().map(|found| &*found.english).collect();
        assert_eq!(english, ["{n} key", "A \"title\"", "Tap", "Two\nlines é", "GOLD"]);
        assert_eq!(
            [&scan.phrases[0].context, &scan.phrases[0].plural].map(Option::as_deref),
            [Some("to a door"), Some("{n} keys")]
        );
        assert!(scan.builds_languages_in);
    }
}

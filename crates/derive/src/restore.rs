//! `#[derive(Restore)]`.

use crate::fields::{bound_parameters, words_in};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Attribute, Data, DeriveInput, Error, Expr, Field, Fields, parse_quote, spanned::Spanned};

/// A change from one of these to another may keep a value's length, so they are part of its shape.
const NUMBERS: [&str; 16] = [
    "u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32", "i64", "f32", "f64", "bool", "char", "Vec2",
    "IVec2", "Vec3",
];

#[derive(Default)]
struct Options {
    is_skipped: bool,
    from: Option<Expr>,
}

/// The three methods' code for a struct, or for one variant.
struct Case {
    /// Binds each field that is not left alone.
    pattern: TokenStream,
    store: TokenStream,
    restore: TokenStream,
    rebuild: TokenStream,
}

// As for `Checksum`, nothing is named by a path. The writer's and reader's types come through the trait.
pub fn expand(mut item: DeriveInput) -> syn::Result<TokenStream> {
    let name = item.ident.clone();
    let label = name.to_string();
    let [store, restore, rebuild] = match &item.data {
        Data::Struct(data) => {
            let Case { pattern, store, restore, rebuild } = case(quote!(Self), "", &label, &data.fields)?;
            [quote!(let #pattern = self; #store), quote!(let #pattern = &mut *self; #restore), rebuild]
        }
        Data::Enum(data) if data.variants.len() <= 256 => {
            let [mut stores, mut restores, mut rebuilds] = [const { Vec::new() }; 3];
            for (index, variant) in (0..=u8::MAX).zip(&data.variants) {
                let ident = &variant.ident;
                let Case { pattern, store, restore, rebuild } =
                    case(quote!(Self::#ident), &ident.to_string(), &label, &variant.fields)?;
                stores.push(quote!(#pattern => { Restore::store(&#index, __out); #store }));
                rebuilds.push(quote!(#index => { #rebuild }));
                if !variant.fields.is_empty() {
                    restores.push(quote!(#pattern if __from.enter_variant(#index) => { #restore }));
                }
            }
            [
                quote!(match self { #(#stores)* _ => {} }),
                quote!(match &mut *self { #(#restores)* _ => __from.replace(self) }),
                quote!(match <u8 as Restore>::rebuild(__from)? { #(#rebuilds)* _ => return __from.refuse(#label) }),
            ]
        }
        _ => return Err(Error::new(name.span(), "Restore takes a struct, or an enum of up to 256 variants")),
    };
    let check = type_check(&item.attrs)?;
    let check_self =
        check.as_ref().map(|check| quote!(if !(#check)(&*self) { __from.refuse::<()>(#label); }));
    let check_new =
        check.as_ref().map(|check| quote!(if !(#check)(&__value) { return __from.refuse(#label); }));
    bound_parameters(&mut item, parse_quote!(Restore), |field| options(field).is_ok_and(|it| !it.is_skipped));
    let (parameters, arguments, bounds) = item.generics.split_for_impl();
    Ok(quote! {
        #[automatically_derived]
        #[allow(unused, unreachable_patterns, clippy::all)]
        impl #parameters Restore for #name #arguments #bounds {
            #[inline]
            fn store(&self, __out: &mut Self::RestoreWriter) {
                #store
            }

            fn restore(&mut self, __from: &mut Self::RestoreReader<'_>) {
                { #restore };
                #check_self
            }

            #[inline]
            fn rebuild(__from: &mut Self::RestoreReader<'_>) -> ::core::option::Option<Self> {
                let __value = { #rebuild };
                #check_new
                ::core::option::Option::Some(__value)
            }
        }
    })
}

fn case(path: TokenStream, variant: &str, label: &str, fields: &Fields) -> syn::Result<Case> {
    let (mut shape, mut is_buildable) = (variant.to_owned(), true);
    let [mut bindings, mut stores, mut restores, mut rebuilds] = [const { Vec::new() }; 4];
    for (index, (member, field)) in fields.members().zip(fields).enumerate() {
        let Options { is_skipped, from } = options(field)?;
        let value = format_ident!("__field{index}");
        // A later field's `from` reads it by this.
        let name = field.ident.as_ref().unwrap_or(&value);
        if is_skipped && from.is_none() {
            is_buildable = false;
            continue;
        }
        bindings.push(quote!(#member: #value));
        let mut fill = TokenStream::new();
        if !is_skipped {
            shape += &format!(" {}", member.to_token_stream());
            shape.extend(words_in(field).into_iter().filter(|word| NUMBERS.contains(&word.as_str())));
            stores.push(quote_spanned!(field.ty.span()=> Restore::store(#value, __out);));
            fill = quote_spanned!(field.ty.span()=> Restore::restore(#value, __from););
        }
        let (kind, owned) = (&field.ty, format_ident!("__owned{index}"));
        let made = match from {
            Some(from) => {
                let made = quote!((|| ::core::option::Option::Some(#from))());
                restores.push(
                    quote!(if let ::core::option::Option::Some(__made) = __from.require(#made, #label) {
                        *#value = __made;
                    }),
                );
                quote!({ let mut __made = __from.require(#made, #label)?; { let #value = &mut __made; #fill } __made })
            }
            None => quote!(Restore::rebuild(__from)?),
        };
        restores.push(quote!(#fill let #name = &*#value;));
        rebuilds.push(quote!(let #owned: #kind = #made; let #name = &#owned;));
    }
    let shape = hash(&shape);
    let members = fields.members().enumerate().map(|(index, member)| {
        let owned = format_ident!("__owned{index}");
        quote!(#member: #owned)
    });
    Ok(Case {
        pattern: quote!(#path { #(#bindings,)* .. }),
        store: quote!(__out.note_shape(#shape); #(#stores)*),
        restore: quote!(__from.note_shape(#shape); #(#restores)*),
        rebuild: match is_buildable {
            true => quote!(__from.note_shape(#shape); #(#rebuilds)* #path { #(#members,)* }),
            false => quote!(__from.cannot_build::<Self>(#label)?),
        },
    })
}

/// FNV-1a. It is part of the stored format.
fn hash(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

fn own(attributes: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    attributes.iter().filter(|attribute| attribute.path().is_ident("restore"))
}

fn options(field: &Field) -> syn::Result<Options> {
    let mut options = Options::default();
    for attribute in own(&field.attrs) {
        attribute.parse_nested_meta(|option| {
            if option.path.is_ident("skip") {
                options.is_skipped = true;
            } else if option.path.is_ident("from") {
                options.from = Some(option.value()?.parse()?);
            } else {
                return Err(option.error("a field takes `#[restore(skip)]` and `#[restore(from = VALUE)]`"));
            }
            Ok(())
        })?;
    }
    Ok(options)
}

fn type_check(attributes: &[Attribute]) -> syn::Result<Option<Expr>> {
    let mut check = None;
    for attribute in own(attributes) {
        attribute.parse_nested_meta(|option| {
            if !option.path.is_ident("check") {
                return Err(option.error("a type takes only `#[restore(check = FUNCTION)]`"));
            }
            check = Some(option.value()?.parse()?);
            Ok(())
        })?;
    }
    Ok(check)
}

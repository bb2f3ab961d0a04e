//! `#[derive(Checksum)]`.

use crate::fields::bound_parameters;
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::{Data, DeriveInput, Error, Field, Fields, parse_quote, spanned::Spanned};

// The trait is named without a path: games reach it through either `hotarubi` or `hotarubi_core`, and
// importing this macro from those imports the trait too.
pub fn expand(mut item: DeriveInput) -> syn::Result<TokenStream> {
    let arms = match &item.data {
        Data::Struct(data) => vec![match_arm(quote!(Self), &data.fields, None)?],
        Data::Enum(data) => (0..)
            .zip(&data.variants)
            .map(|(index, variant)| {
                let name = &variant.ident;
                match_arm(quote!(Self::#name), &variant.fields, Some(index))
            })
            .collect::<syn::Result<_>>()?,
        Data::Union(_) => return Err(Error::new(item.ident.span(), "a union has no checksum")),
    };
    bound_parameters(&mut item, parse_quote!(Checksum), |field| !matches!(is_skipped(field), Ok(true)));
    let name = &item.ident;
    let (parameters, arguments, bounds) = item.generics.split_for_impl();
    Ok(quote! {
        #[automatically_derived]
        impl #parameters Checksum for #name #arguments #bounds {
            #[inline]
            fn checksum(&self, __sum: u64) -> u64 {
                match *self { #(#arms)* }
            }
        }
    })
}

fn match_arm(path: TokenStream, fields: &Fields, variant: Option<u32>) -> syn::Result<TokenStream> {
    let sum = format_ident!("__sum");
    let mut bindings = Vec::new();
    let mut steps =
        Vec::from_iter(variant.map(|index| quote!(let #sum = Checksum::checksum(&#index, #sum);)));
    for (member, field) in fields.members().zip(fields) {
        if !is_skipped(field)? {
            let value = format_ident!("__field{}", bindings.len());
            bindings.push(quote!(#member: ref #value));
            steps.push(quote_spanned!(field.ty.span()=> let #sum = Checksum::checksum(#value, #sum);));
        }
    }
    Ok(quote!(#path { #(#bindings,)* .. } => { #(#steps)* #sum }))
}

fn is_skipped(field: &Field) -> syn::Result<bool> {
    let Some(attribute) = field.attrs.iter().find(|attribute| attribute.path().is_ident("checksum")) else {
        return Ok(false);
    };
    attribute.parse_nested_meta(|option| match option.path.is_ident("skip") {
        true => Ok(()),
        false => Err(option.error("the only option is `#[checksum(skip)]`")),
    })?;
    Ok(true)
}

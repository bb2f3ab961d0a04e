//! What both derives ask of a type's fields.

use quote::ToTokens;
use syn::{Data, DeriveInput, Field, TypeParamBound};

/// The names and numbers in a field's type.
pub fn words_in(field: &Field) -> Vec<String> {
    let text = field.ty.to_token_stream().to_string();
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').map(String::from).collect()
}

/// Bounds each parameter that is in a field that `counts`.
pub fn bound_parameters(item: &mut DeriveInput, bound: TypeParamBound, counts: impl Fn(&Field) -> bool) {
    let fields: Vec<&Field> = match &item.data {
        Data::Struct(data) => data.fields.iter().collect(),
        Data::Enum(data) => data.variants.iter().flat_map(|variant| &variant.fields).collect(),
        Data::Union(_) => Vec::new(),
    };
    let words: Vec<_> = fields.into_iter().filter(|field| counts(field)).flat_map(words_in).collect();
    for parameter in item.generics.type_params_mut() {
        if words.iter().any(|word| parameter.ident == word) {
            parameter.bounds.push(bound.clone());
        }
    }
}

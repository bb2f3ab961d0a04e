//! `#[derive(Checksum)]` and `#[derive(Restore)]`. Use them through `hotarubi`, which exports each trait under the same
//! name, and describes it. This crate also reads a game's PO files while that is built.

mod checksum;
mod fields;
mod languages;
mod plural;
mod po;
mod restore;

use proc_macro::TokenStream;
use syn::{Error, parse_macro_input};

/// Hashes every field in order, and an enum's variant. `#[checksum(skip)]` leaves out a field that the
/// rules never read.
#[proc_macro_derive(Checksum, attributes(checksum))]
pub fn derive_checksum(item: TokenStream) -> TokenStream {
    checksum::expand(parse_macro_input!(item)).unwrap_or_else(Error::into_compile_error).into()
}

/// Stores every field in order, and an enum's variant, of which there may be 256.
///
/// | Attribute | On | Does |
/// |---|---|---|
/// | `#[restore(skip)]` | a field | Leaves it as set-up made it: for assets and static tables |
/// | `#[restore(from = VALUE)]` | a field | Sets it to that first. The value can read earlier fields by name, and refuse with `?` |
/// | `#[restore(check = FUNCTION)]` | the type | Refuses a value for which that gives false |
#[proc_macro_derive(Restore, attributes(restore))]
pub fn derive_restore(item: TokenStream) -> TokenStream {
    restore::expand(parse_macro_input!(item)).unwrap_or_else(Error::into_compile_error).into()
}

/// The inside of `hotarubi::languages!`, which supplies `Translation` and `look_up`.
#[doc(hidden)]
#[proc_macro]
pub fn read_languages(_: TokenStream) -> TokenStream {
    let package = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    let refuse = |fault: String| Error::new(proc_macro2::Span::call_site(), fault).into_compile_error();
    languages::expand(&std::path::Path::new(&package).join("languages")).unwrap_or_else(refuse).into()
}

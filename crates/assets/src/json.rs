//! JSON, within limits.

use crate::files::{mistaken_for, without_bom};
use serde::Deserialize;

/// Reads an object. `wanted` is what the file should be, such as "a model".
#[cfg(any(feature = "gltf", feature = "sheet"))]
pub(crate) fn parse<'a, T: Deserialize<'a>>(text: &'a [u8], wanted: &str) -> Result<T, String> {
    parse_within(text, wanted, [200_000, 2_000_000], "200,000 objects or 2,000,000 values")
}

/// An object, with its members still as text.
#[cfg(feature = "map")]
pub(crate) type Members<'a> = std::collections::BTreeMap<String, &'a serde_json::value::RawValue>;

/// A map has a value for each cell, or an object for each tile, and its readers keep those small.
#[cfg(feature = "map")]
pub(crate) fn parse_map<'a, T: Deserialize<'a>>(text: &'a [u8], wanted: &str) -> Result<T, String> {
    parse_within(text, wanted, [2_000_000, 20_000_000], "2 million objects or 20 million values")
}

/// Parsed JSON takes up to a hundred times the room of its text, so its punctuation is counted first.
fn parse_within<'a, T: Deserialize<'a>>(
    text: &'a [u8],
    wanted: &str,
    [objects, values]: [usize; 2],
    limits: &str,
) -> Result<T, String> {
    if !without_bom(text).trim_ascii_start().starts_with(b"{") {
        return Err(mistaken_for(wanted, text));
    }
    let count = |marks: [u8; 2]| text.iter().filter(|byte| marks.contains(byte)).count();
    if count(*b"{{") > objects || count(*b",[") > values {
        return Err(format!("its JSON has more than {limits}"));
    }
    // Some glTF exporters pad their text with zeros, not spaces.
    let end = text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    serde_json::from_slice(without_bom(&text[..end])).map_err(|error| match error {
        error if error.is_eof() => "it is cut off".into(),
        error if error.is_data() => format!("it is not {wanted}: {error}"),
        error => format!("its JSON is damaged: {error}"),
    })
}

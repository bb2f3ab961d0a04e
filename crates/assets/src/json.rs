//! JSON, within limits.

use crate::files::{mistaken_for, without_bom};

/// Parsed JSON takes up to a hundred times the room of its text, so its punctuation is counted first.
const MAX_OBJECTS: usize = 200_000;
const MAX_VALUES: usize = 2_000_000;

/// Reads an object. `wanted` is what the file should be, such as "a model".
pub(crate) fn parse<T: serde::de::DeserializeOwned>(text: &[u8], wanted: &str) -> Result<T, String> {
    if !without_bom(text).trim_ascii_start().starts_with(b"{") {
        return Err(mistaken_for(wanted, text));
    }
    let count = |marks: [u8; 2]| text.iter().filter(|byte| marks.contains(byte)).count();
    if count(*b"{{") > MAX_OBJECTS || count(*b",[") > MAX_VALUES {
        return Err("its JSON has more than 200,000 objects or 2,000,000 values".into());
    }
    // Some glTF exporters pad their text with zeros, not spaces.
    let end = text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    serde_json::from_slice(without_bom(&text[..end])).map_err(|error| match error {
        error if error.is_eof() => "it is cut off".into(),
        error if error.is_data() => format!("it is not {wanted}: {error}"),
        error => format!("its JSON is damaged: {error}"),
    })
}

//! A look over each file before the `tiled` crate reads it. That crate trusts its input: it would panic on a
//! short layer, and take all the memory or stack that a file asks for.

use super::json::{self, MAX_DEPTH};
use super::tidy::tidy;
use crate::files::{mistaken_for, without_bom};
use crate::map::{MAX_CELLS, MAX_TILES, TOO_MANY_CELLS};
use base64::Engine;
use quick_xml::events::{BytesStart, Event};
use std::io::{self, Read};

const MAX_ELEMENTS: u64 = 500_000;
/// Cells and pixels lie within this of the origin, so that sums of them fit.
const FARTHEST: u64 = 1 << 24;

/// What a map and the files that it names have taken.
#[derive(Default)]
pub struct Tally {
    cells: u64,
    elements: u64,
    tiles: u64,
}

/// Found as the crate finds it, so that both see the same value.
fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let named = element
        .attributes()
        .map_while(Result::ok)
        .filter(|it| it.key.local_name().as_ref() == name.as_bytes());
    Some(named.last()?.unescape_value().ok()?.into())
}

/// A size or a distance from the origin. `tiled` refuses what is no whole number.
fn figure(element: &BytesStart, name: &str) -> Result<u64, String> {
    match attribute(element, name).and_then(|text| text.parse::<i64>().ok()).map_or(0, i64::unsigned_abs) {
        FARTHEST.. => Err(format!("a {name} in it is past 16 million")),
        figure => Ok(figure),
    }
}

/// The text for `tiled` to read.
pub fn screen(bytes: &[u8], is_map: bool, tally: &mut Tally) -> Result<String, String> {
    let text = match without_bom(bytes).trim_ascii_start() {
        [b'{', ..] => &json::as_xml(bytes)?,
        _ => xml(bytes)?,
    };
    // XML has one kind of line end.
    let text = text.replace("\r\n", "\n");
    // Damage is left as it is, for the walk to find its line.
    let text = tidy(&text).unwrap_or(text);
    walk(&text, is_map, tally)?;
    Ok(text)
}

fn xml(bytes: &[u8]) -> Result<&str, String> {
    match without_bom(bytes).trim_ascii_start() {
        [b'<', b'?' | b'm' | b't', ..] | [b'<', b'!', b'-', ..] | [b'<'] => {}
        start if start.starts_with(b"<!DOCTYPE map") || start.starts_with(b"<!DOCTYPE tileset") => {}
        _ => return Err(mistaken_for("a file of Tiled's", bytes)),
    }
    let text = str::from_utf8(without_bom(bytes)).map_err(|_| "it is not UTF-8 text, or is cut off")?;
    if !text.trim_end().ends_with('>') {
        return Err("it is cut off".into());
    }
    Ok(text)
}

fn walk(text: &str, is_map: bool, tally: &mut Tally) -> Result<(), String> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.expand_empty_elements(true);
    let (mut open, mut is_infinite): (Vec<BytesStart>, _) = (Vec::new(), false);
    loop {
        let event = reader.read_event();
        let line = || {
            text.as_bytes()[..reader.buffer_position().min(text.len())]
                .iter()
                .filter(|&&byte| byte == b'\n')
                .count()
                + 1
        };
        let element = match event {
            Err(quick_xml::Error::UnexpectedEof(_)) | Ok(Event::Eof) => return Err("it is cut off".into()),
            Err(error) => return Err(format!("its XML is damaged on line {}: {error}", line())),
            Ok(Event::End(_)) if open.len() <= 1 => return Ok(()),
            Ok(Event::End(_)) => {
                open.pop();
                continue;
            }
            Ok(Event::Start(element)) => element,
            Ok(_) => continue,
        };
        let parent = open.last().map(|parent| parent.local_name().into_inner());
        match (element.local_name().into_inner(), parent) {
            (b"map", None) => is_infinite = admit_map(&element)?,
            (kind @ (b"tileset" | b"template"), None) if is_map => {
                return Err(format!("it is a {} of Tiled's: open a map that uses it", kind.escape_ascii()));
            }
            (b"tileset", _) => {
                tally.tiles += figure(&element, "tilecount")?;
                ["margin", "spacing", "tilewidth"]
                    .iter()
                    .try_for_each(|name| figure(&element, name).map(drop))?;
            }
            (b"image", Some(b"tileset")) if !has_columns(&open[open.len() - 1]) => {
                return Err("a tileset in it is damaged".into());
            }
            (b"data", Some(b"image")) => {
                return Err("an image is stored inside it: save the image as a PNG beside it".into());
            }
            (b"object", _)
                if attribute(&element, "template").is_some()
                    && !open.iter().any(|it| it.local_name().into_inner() == b"map") =>
            {
                return Err("only a map may use a template".into());
            }
            (b"data", Some(b"layer")) if is_infinite => {}
            (name @ b"data", Some(b"layer")) | (name @ b"chunk", Some(b"data")) => {
                let outer = &open[open.len() - 1];
                let (sized, encoded) = if name == b"data" { (outer, &element) } else { (&element, outer) };
                let (cells, _) = (
                    figure(sized, "width")? * figure(sized, "height")?,
                    (figure(sized, "x")?, figure(sized, "y")?),
                );
                // The crate keeps an infinite layer in squares of 256 cells.
                tally.cells += cells.max(256);
                if tally.cells > MAX_CELLS {
                    return Err(TOO_MANY_CELLS.into());
                }
                let data = reader.read_text(element.name()).map_err(|_| "it is cut off")?;
                let layer = open.iter().rev().find_map(|outer| attribute(outer, "name")).unwrap_or_default();
                count_cells(data.trim(), encoded, cells)
                    .map_err(|cause| format!("its layer {layer:?} {cause}"))?;
                continue;
            }
            _ => {}
        }
        tally.elements += 1;
        if tally.elements > MAX_ELEMENTS || tally.tiles > MAX_TILES || open.len() == MAX_DEPTH {
            return Err("it has over 500,000 elements or kinds of tile, or is nested over 32 deep".into());
        }
        open.push(element);
    }
}

/// Without them, the crate would work them out by a sum that can overflow.
fn has_columns(tileset: &BytesStart) -> bool {
    attribute(tileset, "columns").is_some()
}

/// Says whether it is infinite.
fn admit_map(map: &BytesStart) -> Result<bool, String> {
    if let Some(other) =
        attribute(map, "orientation").filter(|name| !["orthogonal", "isometric"].contains(&&**name))
    {
        return Err(format!(
            "it is {other}, and only orthogonal and isometric maps are read: export it from Tiled as an image"
        ));
    }
    if figure(map, "tilewidth")? == 0 || figure(map, "tileheight")? == 0 {
        return Err("its tiles have no size".into());
    }
    let is_infinite = attribute(map, "infinite").is_some_and(|flag| flag == "1");
    if !is_infinite && figure(map, "width")? * figure(map, "height")? > MAX_CELLS {
        return Err(TOO_MANY_CELLS.into());
    }
    Ok(is_infinite)
}

fn count_cells(data: &str, encoded: &BytesStart, wanted: u64) -> Result<(), String> {
    let [encoding, compression] = ["encoding", "compression"].map(|name| attribute(encoded, name));
    let bytes = || base64::engine::general_purpose::STANDARD.decode(data).map_err(|_| "is damaged");
    // One cell more is enough to know that there are too many.
    let count = |bytes: &mut dyn Read| {
        io::copy(&mut bytes.take(4 * wanted + 4), &mut io::sink()).map_err(|_| "is damaged")
    };
    let found = match (encoding.as_deref(), compression.as_deref()) {
        (Some("csv"), None) if data.contains('<') => return Err("has markup among its cells".into()),
        (Some("csv"), None) => data.split(',').count() as u64,
        (Some("base64"), None) => bytes()?.len() as u64 / 4,
        (Some("base64"), Some("zlib")) => count(&mut flate2::bufread::ZlibDecoder::new(&*bytes()?))? / 4,
        (Some("base64"), Some("gzip")) => count(&mut flate2::bufread::GzDecoder::new(&*bytes()?))? / 4,
        (encoding, compression) => {
            let format = compression.or(encoding).unwrap_or("XML");
            return Err(format!("is stored as {format}: in the map's properties, choose CSV or zlib"));
        }
    };
    if found == wanted {
        Ok(())
    } else {
        Err(format!("does not have the {wanted} cells that its size calls for"))
    }
}

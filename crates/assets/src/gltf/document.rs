//! A file's JSON and buffers, from either container, and checked ways to look into them.

use super::Outcome;
use crate::Files;
use base64::Engine;
use serde_json::Value;
use std::borrow::Cow;

/// A file may require these, which are read. The others that it only uses are ignored.
const EXTENSIONS: [&str; 7] = [
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "VRM",
    "VRMC_materials_mtoon",
    "VRMC_vrm",
];
/// It may require these too, since its shapes and colours are whole without them. Lights are the game's to set.
const DISPENSABLE: [&str; 15] = [
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_dispersion",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_xmp_json_ld",
    "EXT_lights_image_based",
    "VRMC_node_constraint",
    "VRMC_springBone",
];

/// Readings of a value that may be absent.
pub trait Field {
    /// Empty unless it is an array.
    fn list(&self) -> &[Value];
    /// A whole number that fits 32 bits. Some exporters write 1 as 1.0.
    fn whole(&self) -> Option<usize>;
    /// A finite number.
    fn number(&self, default: f32) -> f32;
    fn numbers<const N: usize>(&self, defaults: [f32; N]) -> [f32; N];
}

impl Field for Value {
    fn list(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn whole(&self) -> Option<usize> {
        self.as_f64().filter(|&number| f64::from(number as u32) == number).map(|number| number as usize)
    }

    fn number(&self, default: f32) -> f32 {
        self.as_f64().map(|number| number as f32).filter(|number| number.is_finite()).unwrap_or(default)
    }

    fn numbers<const N: usize>(&self, defaults: [f32; N]) -> [f32; N] {
        std::array::from_fn(|index| self[index].number(defaults[index]))
    }
}

pub struct Document<'a> {
    pub json: Value,
    path: &'a str,
    files: &'a Files,
    buffers: Vec<Cow<'a, [u8]>>,
}

impl<'a> Document<'a> {
    pub fn read(path: &'a str, bytes: &'a [u8], files: &'a Files) -> Outcome<Self> {
        let (text, binary) = if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, None) };
        let mut document =
            Self { json: crate::json::parse(text, "a model")?, path, files, buffers: Vec::new() };
        let json = &document.json;
        if !json["asset"]["version"].as_str().is_some_and(|version| version.starts_with("2.")) {
            return Err("it is not glTF 2".into());
        }
        let mut required = json["extensionsRequired"].list().iter().filter_map(Value::as_str);
        if let Some(name) = required.find(|name| !EXTENSIONS.contains(name) && !DISPENSABLE.contains(name)) {
            return Err(format!("it requires the extension {name}, which is not supported"));
        }
        let read = |buffer: &Value| match buffer["uri"].as_str() {
            Some(uri) => document.fetch(uri).map_err(|cause| format!("it needs {cause}")),
            None => binary.map(Cow::from).ok_or_else(|| "a buffer has no data".into()),
        };
        // All are asked for before any failure counts, so that they are fetched together.
        let buffers: Vec<_> = json["buffers"].list().iter().map(read).collect();
        document.buffers = buffers.into_iter().collect::<Outcome<_>>()?;
        Ok(document)
    }

    /// What a URI holds or names. A failure starts with its name.
    pub fn fetch(&self, uri: &str) -> Outcome<Cow<'a, [u8]>> {
        if let Some(data) = uri.strip_prefix("data:") {
            let engine = base64::engine::general_purpose::STANDARD_NO_PAD;
            let decoded = data
                .split_once(";base64,")
                .and_then(|(_, text)| engine.decode(text.trim_end_matches('=')).ok());
            return decoded.map(Cow::from).ok_or_else(|| "embedded data: it is not base64".into());
        }
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        let read = Files::beside(self.path, &name).and_then(|path| self.files.read(&path));
        read.map(Cow::from).map_err(|fault| fault.to_string())
    }

    /// `index`, if the top-level list of this name has an item there.
    pub fn index(&self, list: &str, index: &Value) -> Outcome<usize> {
        let found = index.whole().filter(|&index| index < self.json[list].list().len());
        found.ok_or_else(|| match index.as_f64() {
            Some(index) => format!("it refers to {list}[{}], which it does not have", index as i64),
            None => format!("a reference to one of its {list} is missing"),
        })
    }

    pub fn item(&self, list: &str, index: &Value) -> Outcome<&Value> {
        Ok(&self.json[list][self.index(list, index)?])
    }

    /// A buffer view's bytes, and its stride if it has one.
    pub fn view(&self, index: &Value) -> Outcome<(&[u8], Option<usize>)> {
        let view = self.item("bufferViews", index)?;
        let buffer = &self.buffers[self.index("buffers", &view["buffer"])?];
        let rest = buffer.get(view["byteOffset"].whole().unwrap_or(0)..);
        let bytes = rest.zip(view["byteLength"].whole()).and_then(|(rest, length)| rest.get(..length));
        let cut_off = || {
            let uri = self.json["buffers"][view["buffer"].whole().unwrap_or(0)]["uri"].as_str();
            format!("its buffer {} is cut off", uri.filter(|uri| !uri.starts_with("data:")).unwrap_or("data"))
        };
        Ok((bytes.ok_or_else(cut_off)?, view["byteStride"].whole().filter(|&stride| stride > 0)))
    }
}

/// The JSON chunk, and the binary one.
fn split_glb(bytes: &[u8]) -> Outcome<(&[u8], Option<&[u8]>)> {
    let word = |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let (version, length) = word(bytes, 4).zip(word(bytes, 8)).ok_or("it is cut off")?;
    if version != 2 {
        return Err("it is not glTF 2".into());
    }
    let whole = bytes
        .get(..length)
        .ok_or_else(|| format!("it is cut off: it has {} of its {length} bytes", bytes.len()))?;
    let chunk = |start: usize, kind: &[u8]| {
        let body = whole.get(start + 8..)?.get(..word(whole, start)?)?;
        (&whole[start + 4..start + 8] == kind).then_some(body)
    };
    let json = chunk(12, b"JSON").ok_or("it is damaged: it has no JSON chunk")?;
    Ok((json, chunk(20 + json.len(), b"BIN\0")))
}

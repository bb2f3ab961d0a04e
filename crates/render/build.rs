//! Cuts the default font down to the outlines of its Latin letters, so that a download carries a few
//! kilobytes instead of a font file and its parser. `src/text/builtin.rs` reads the result. Also copies the
//! shaders without their comments.

use std::{env, fs, path::PathBuf};
use ttf_parser::{Face, OutlineBuilder};

const SHADERS: &str = "src/shaders";
/// Coordinates are stored in this many steps an em, offset to fit a byte.
const STEPS: f32 = 180.0;
const OFFSET: f32 = 60.0;

/// Writes each segment as its count of points (0 for a move, which has one), then those points.
struct Segments {
    bytes: Vec<u8>,
    units_per_em: f32,
}

impl Segments {
    fn add(&mut self, tag: u8, coordinates: &[f32]) {
        self.bytes.push(tag);
        self.bytes.extend(
            coordinates.iter().map(|value| (value / self.units_per_em * STEPS + OFFSET).round() as u8),
        );
    }
}

impl OutlineBuilder for Segments {
    fn move_to(&mut self, x: f32, y: f32) {
        self.add(0, &[x, y]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(1, &[x, y]);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.add(2, &[control_x, control_y, x, y]);
    }

    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, _: f32, _: f32) {
        unreachable!("TrueType outlines are quadratic");
    }

    // The parser has already drawn the line back to the start.
    fn close(&mut self) {}
}

fn main() {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(out.join("font.rs"), font()).expect("it is writable");
    for entry in fs::read_dir(SHADERS).expect("the shaders are there") {
        let entry = entry.expect("the shaders can be listed");
        if entry.path().extension().is_some_and(|extension| extension == "wgsl") {
            let source = fs::read_to_string(entry.path()).expect("a shader is text");
            fs::write(out.join(entry.file_name()), stripped(&source)).expect("it is writable");
        }
    }
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed={SHADERS}");
}

/// Every line keeps its number, for the compiler's messages.
fn stripped(shader: &str) -> String {
    shader
        .lines()
        .flat_map(|line| [line.split_once("//").map_or(line, |(code, _)| code).trim(), "\n"])
        .collect()
}

fn font() -> String {
    let face = Face::parse(truce_font::JETBRAINS_MONO, 0).expect("the default font parses");
    let mut segments = Segments { bytes: Vec::new(), units_per_em: face.units_per_em().into() };
    let mut letters: Vec<char> = (' '..='~').chain('¡'..='ÿ').chain("–—‘’“”•…←↑→↓".chars()).collect();
    letters.sort();
    let mut ends = Vec::new();
    for letter in letters {
        if let Some(glyph) = face.glyph_index(letter) {
            face.outline_glyph(glyph, &mut segments);
            ends.push((letter, u16::try_from(segments.bytes.len()).expect("the outlines take under 64 KiB")));
        }
    }
    format!(
        "const STEPS: f32 = {STEPS:?};\nconst OFFSET: f32 = {OFFSET:?};\n\
         const ENDS: &[(char, u16)] = &{ends:?};\nconst SEGMENTS: &[u8] = &{:?};\n",
        segments.bytes
    )
}

//! TrueType and OpenType outlines. A collection gives its first face, and a variable font its default.

#[cfg(feature = "shaping")]
mod shaping;

use crate::files::mistaken_for;
use crate::{AssetError, Decode, Files};
use hotarubi_core::host::{Glyph, Outlines};
use hotarubi_core::{Checksum, Font, Vec2, vec2};
use std::sync::Mutex;
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// Straight pieces that stand for a curve.
const STEPS: u32 = 12;
/// In ems. A wider letter would take a cell of the atlas for each.
const WIDEST: f32 = 8.0;
/// More letters than a language uses.
const REMEMBERED: usize = 8192;

impl Decode for Font {
    fn decode(path: &str, files: &Files) -> Result<Self, AssetError> {
        let bytes = files.read(path)?;
        check(bytes).map_err(|cause| AssetError::new(path, cause))?;
        Ok(Self::new(File::new(bytes), bytes.checksum(0)))
    }
}

fn check(bytes: &[u8]) -> Result<(), String> {
    if !matches!(bytes.first_chunk(), Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf")) {
        return Err(mistaken_for("a TTF or OTF font", bytes));
    }
    // The parser would go on without a table that is cut off.
    let is_whole = |table: ttf_parser::TableRecord| {
        u64::from(table.offset) + u64::from(table.length) <= bytes.len() as u64
    };
    if !ttf_parser::RawFace::parse(bytes, 0).is_ok_and(|raw| raw.table_records.into_iter().all(is_whole)) {
        return Err("the font is cut off".into());
    }
    let face = Face::parse(bytes, 0).map_err(|error| format!("the font is damaged: {error}"))?;
    match face.tables() {
        tables if tables.glyf.is_none() && tables.cff.is_none() => {
            Err("the font has no TrueType or CFF outlines".into())
        }
        tables if tables.cmap.is_none() => Err("the font has no character map".into()),
        _ => Ok(()),
    }
}

struct File {
    bytes: Vec<u8>,
    /// Each letter that has been asked for, in order, with its glyph if the font has one.
    letters: Mutex<Vec<(char, Option<Glyph>)>>,
    #[cfg(feature = "shaping")]
    shaper: shaping::Shaper,
}

impl File {
    fn new(bytes: &[u8]) -> Self {
        Self {
            bytes: bytes.into(),
            letters: Mutex::new(Vec::with_capacity(REMEMBERED)),
            #[cfg(feature = "shaping")]
            shaper: shaping::Shaper::new(bytes),
        }
    }

    fn look_up(&self, letter: char) -> Option<Glyph> {
        let face = Face::parse(&self.bytes, 0).ok()?;
        let id = face.glyph_index(letter).filter(|glyph| glyph.0 != 0)?;
        let width = (f32::from(face.glyph_hor_advance(id)?) / f32::from(face.units_per_em())).min(WIDEST);
        Some(Glyph { id: id.0, offset: [0.0; 2], width })
    }
}

impl Outlines for File {
    fn glyph(&self, letter: char) -> Option<Glyph> {
        let mut letters = self.letters.lock().ok()?;
        match letters.binary_search_by_key(&letter, |known| known.0) {
            Ok(index) => letters[index].1,
            Err(_) if letters.len() == REMEMBERED => self.look_up(letter),
            Err(index) => letters.insert_mut(index, (letter, self.look_up(letter))).1,
        }
    }

    #[cfg(feature = "shaping")]
    fn shape(&self, text: &str, pieces: &mut [hotarubi_core::host::Piece], glyphs: &mut Vec<Glyph>) {
        self.shaper.choose_glyphs(self, text, pieces, glyphs);
    }

    fn trace(&self, glyph: u16, line: &mut dyn FnMut([f32; 2], [f32; 2])) {
        // This only finds the tables, and the renderer asks once for each glyph.
        if let Ok(face) = Face::parse(&self.bytes, 0) {
            let em = f32::from(face.units_per_em());
            face.outline_glyph(GlyphId(glyph), &mut Pen { start: Vec2::ZERO, at: Vec2::ZERO, em, line });
        }
    }
}

struct Pen<'a> {
    start: Vec2,
    at: Vec2,
    em: f32,
    line: &'a mut dyn FnMut([f32; 2], [f32; 2]),
}

impl Pen<'_> {
    fn curve<const N: usize>(&mut self, points: [Vec2; N]) {
        for step in 1..=STEPS {
            let (mut points, part) = (points, step as f32 / STEPS as f32);
            for count in (1..N).rev() {
                (0..count).for_each(|index| points[index] = points[index].lerp(points[index + 1], part));
            }
            self.line_to(points[0].x, points[0].y);
        }
    }
}

impl OutlineBuilder for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        (self.start, self.at) = (vec2(x, y), vec2(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let from = std::mem::replace(&mut self.at, vec2(x, y));
        (self.line)((from / self.em).into(), (self.at / self.em).into());
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.curve([self.at, vec2(x1, y1), vec2(x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.curve([self.at, vec2(x1, y1), vec2(x2, y2), vec2(x, y)]);
    }

    fn close(&mut self) {
        self.line_to(self.start.x, self.start.y);
    }
}

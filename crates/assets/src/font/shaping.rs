//! Sets words by the font's own rules, so that pairs kern, marks sit and Arabic joins.

use super::{File, WIDEST};
use harfrust::{Direction, FontRef, ShaperData, UnicodeBuffer};
use hotarubi_core::Checksum;
use hotarubi_core::host::{Glyph, Outlines, Piece};
use std::collections::HashMap;
use std::sync::Mutex;

/// Shaping a word allocates and takes tens of microseconds, so this many are kept.
const REMEMBERED: usize = 4096;
/// A mark has no width of its own, and is given this many ems to be drawn in.
const NARROWEST: f32 = 0.7;

struct Shaped {
    /// The first byte in the word of what it shows.
    cluster: usize,
    advance: f32,
    glyph: Glyph,
}

pub struct Shaper {
    data: Option<ShaperData>,
    words: Mutex<HashMap<u64, Vec<Shaped>>>,
}

/// Joiners and variation selectors steer the shaping, and need no glyph.
fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{200c}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}')
}

impl Shaper {
    pub fn new(bytes: &[u8]) -> Self {
        Self {
            data: FontRef::from_index(bytes, 0).ok().map(|font| ShaperData::new(&font)),
            words: Mutex::default(),
        }
    }

    pub fn choose_glyphs(&self, file: &File, text: &str, pieces: &mut [Piece], glyphs: &mut Vec<Glyph>) {
        let Ok(mut words) = self.words.lock() else { return };
        // A figure changes with each picture, and would be shaped anew each time.
        let is_shaped = |piece: &Piece| {
            let has = |letter| is_invisible(letter) || file.glyph(letter).is_some();
            !piece.first.is_whitespace()
                && !piece.first.is_ascii_digit()
                && text[piece.bytes.clone()].chars().all(has)
        };
        let are_one_word =
            |a: &Piece, b: &Piece| !a.is_right_to_left && !b.is_right_to_left && is_shaped(a) && is_shaped(b);
        for word in pieces.chunk_by_mut(are_one_word).filter(|word| is_shaped(&word[0])) {
            let start = word[0].bytes.start;
            let letters = &text[start..word[word.len() - 1].bytes.end];
            if words.len() >= REMEMBERED {
                words.clear();
            }
            let shape = || self.shape(&file.bytes, letters, word[0].is_right_to_left).unwrap_or_default();
            let mut shaped = &words.entry(letters.checksum(0)).or_insert_with(shape)[..];
            if shaped.is_empty() {
                continue;
            }
            // Each piece takes its own glyphs, so that lines still break and letters can be spaced.
            for piece in word {
                let own;
                (own, shaped) = shaped
                    .split_at(shaped.iter().take_while(|it| start + it.cluster < piece.bytes.end).count());
                piece.glyphs = Some(glyphs.len()..glyphs.len() + own.len());
                for &Shaped { advance, glyph, .. } in own {
                    glyphs
                        .push(Glyph { offset: [piece.advance + glyph.offset[0], glyph.offset[1]], ..glyph });
                    piece.advance += advance;
                }
            }
        }
    }

    /// From left to right.
    fn shape(&self, bytes: &[u8], word: &str, is_right_to_left: bool) -> Option<Vec<Shaped>> {
        let font = FontRef::from_index(bytes, 0).ok()?;
        let (shaper, mut buffer) = (self.data.as_ref()?.shaper(&font).build(), UnicodeBuffer::new());
        buffer.push_str(word);
        buffer.set_direction(if is_right_to_left { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        let (set, em) = (shaper.shape(buffer, &[]), shaper.units_per_em().max(1) as f32);
        let mut shaped = Vec::new();
        for (info, place) in set.glyph_infos().iter().zip(set.glyph_positions()) {
            let advance = (place.x_advance as f32 / em).clamp(0.0, WIDEST);
            let offset = [place.x_offset, place.y_offset].map(|units| units as f32 / em);
            let glyph = Glyph { id: info.glyph_id as u16, offset, width: advance.max(NARROWEST) };
            shaped.push(Shaped { cluster: info.cluster as usize, advance, glyph });
        }
        Some(shaped)
    }
}

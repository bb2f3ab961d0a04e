//! Lays text out in lines, for the renderer to draw and for a game to measure.

use super::pieces;
use crate::art::{Font, Glyph, Piece};
use std::ops::Range;

/// In ems.
pub const LINE_HEIGHT: f32 = 1.35;

/// Gives the width, in ems, of a piece that no font of the game's draws.
pub type Ruler = Box<dyn FnMut(&str) -> f32 + Send + Sync>;

/// Exact for the built-in font, where a letter is 0.6 em, and for Japanese, where it is 1 em.
pub(super) fn estimate(piece: &str) -> f32 {
    piece.chars().map(|letter| if letter >= '\u{2e80}' { 1.0 } else { 0.6 }).sum()
}

/// The last text that was set.
#[allow(missing_docs)]
pub struct Lines {
    /// Those of each line are from left to right.
    pub pieces: Vec<Piece>,
    pub glyphs: Vec<Glyph>,
    /// A range of `pieces`, and its width in ems.
    pub lines: Vec<(Range<usize>, f32)>,
    pub is_right_to_left: bool,
}

impl Default for Lines {
    fn default() -> Self {
        Self {
            pieces: Vec::with_capacity(4096),
            glyphs: Vec::with_capacity(4096),
            lines: Vec::with_capacity(256),
            is_right_to_left: false,
        }
    }
}

impl Lines {
    /// Gives the width of the widest line. That, `limit` and `spacing` are in ems.
    pub fn set(
        &mut self,
        text: &str,
        font: Option<&Font>,
        limit: f32,
        spacing: f32,
        ruler: &mut dyn FnMut(&str) -> f32,
    ) -> f32 {
        self.pieces.clear();
        self.glyphs.clear();
        self.pieces.extend(pieces::split(text));
        let outlines = font.map(|font| font.parts().0);
        if let Some(outlines) = outlines {
            outlines.shape(text, &mut self.pieces, &mut self.glyphs);
        }
        for piece in
            self.pieces.iter_mut().filter(|piece| piece.glyphs.is_none() && !piece.first.is_control())
        {
            let is_one_letter = piece.bytes.len() == piece.first.len_utf8();
            if let Some(glyph) = outlines.filter(|_| is_one_letter).and_then(|own| own.glyph(piece.first)) {
                piece.advance = glyph.width;
                piece.glyphs = Some(self.glyphs.len()..self.glyphs.len() + 1);
                self.glyphs.push(glyph);
            } else {
                piece.advance = ruler(&text[piece.bytes.clone()]);
            }
        }
        self.break_lines(limit, spacing);
        self.is_right_to_left = pieces::runs_right_to_left(&self.pieces);
        for (line, _) in &self.lines {
            pieces::order(&mut self.pieces[line.clone()], self.is_right_to_left);
        }
        self.lines.iter().map(|line| line.1).fold(0.0, f32::max)
    }

    fn break_lines(&mut self, limit: f32, spacing: f32) {
        self.lines.clear();
        let mut start = 0;
        while start < self.pieces.len() {
            let (mut end, mut width, mut last_break) = (start, 0.0, None);
            while let Some(piece) = self.pieces.get(end).filter(|piece| piece.first != '\n') {
                if end > start && pieces::can_break(self.pieces[end - 1].first, piece.first) {
                    last_break = Some(end);
                }
                if end > start && piece.first != ' ' && width + piece.advance > limit {
                    end = last_break.unwrap_or(end);
                    break;
                }
                width += piece.advance + spacing;
                end += 1;
            }
            let inked = self.pieces[start..end]
                .iter()
                .rposition(|piece| piece.first != ' ')
                .map_or(0, |last| last + 1);
            let width: f32 =
                self.pieces[start..start + inked].iter().map(|piece| piece.advance + spacing).sum();
            self.lines.push((start..start + inked, width - spacing));
            start = end + usize::from(self.pieces.get(end).is_some_and(|piece| piece.first == '\n'));
        }
    }
}

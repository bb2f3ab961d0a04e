//! Text in any script: from a game's own font, or else Latin from the built-in one and the rest from the system's.

mod atlas;
mod builtin;
mod distance;
#[cfg(not(target_arch = "wasm32"))]
mod installed;
mod own;
mod pieces;

#[cfg(not(target_arch = "wasm32"))]
pub use installed::InstalledFonts;

use hotarubi_core::host::{Instance, Kind, TextRun};
use hotarubi_core::palette::NIGHT;
use pieces::Piece;
use std::ops::Range;

/// The side of a glyph's cell in the atlas, in texels. `shapes.wgsl` has the same figure.
const CELL: usize = 64;
const OVERSAMPLE: usize = 3;
/// The side of the square that a glyph is drawn in, in pixels.
pub const RASTER: usize = CELL * OVERSAMPLE;
/// The font size to draw at, in pixels.
pub const EM: f32 = 120.0;
/// Where the text starts in that square. The room around an em holds its outline and glow.
pub const MARGIN: f32 = 36.0;
/// The baseline's y, which centres both capitals and kanji.
pub const BASELINE: f32 = 140.0;

/// In ems.
const LINE_HEIGHT: f32 = 1.35;
const THICKEST_OUTLINE: f32 = 1.0 / 6.0;
/// How far strokes are widened, plain and bold. Kanji have less room between theirs.
const LATIN_WEIGHTS: [f32; 2] = [0.006, 0.026];
const SYSTEM_WEIGHTS: [f32; 2] = [0.006, 0.018];
const OWN_WEIGHTS: [f32; 2] = [0.0, 0.018];

/// Draws what the built-in font lacks.
pub trait SystemFonts {
    /// Draws `text` at [`EM`] pixels into `coverage`, which is [`RASTER`] square and blank, starting at
    /// x = [`MARGIN`] − `scroll` on [`BASELINE`]. Returns the text's width in pixels.
    fn draw(&mut self, text: &str, scroll: f32, coverage: &mut [u8]) -> f32;
}

pub(crate) struct Typesetter {
    pub atlas: atlas::Atlas,
    pieces: Vec<Piece>,
    /// A range of `pieces`, and its width in ems.
    lines: Vec<(Range<usize>, f32)>,
}

impl Typesetter {
    pub fn new(gpu: &crate::Gpu, fonts: Box<dyn SystemFonts>) -> Self {
        Self {
            atlas: atlas::Atlas::new(gpu, fonts),
            pieces: Vec::with_capacity(4096),
            lines: Vec::with_capacity(256),
        }
    }

    /// Appends an instance for each glyph of `text`.
    pub fn set(&mut self, text: &str, run: &TextRun, out: &mut Vec<Instance>) {
        if !(run.size > 0.0 && run.size.is_finite()) {
            return;
        }
        self.pieces.clear();
        for (bytes, first) in pieces::split(text) {
            let advance = if first.is_control() {
                0.0
            } else {
                self.atlas.advance(&text[bytes.clone()], run.font.as_ref())
            };
            self.pieces.push(Piece { bytes, first, advance });
        }
        self.break_lines(run.wrap_width / run.size, run.spacing);
        let widest = self.lines.iter().map(|line| line.1).fold(0.0, f32::max);
        let size = run.size.min(run.fit_width / widest);

        let start = out.len();
        for line in 0..self.lines.len() {
            let (range, width) = self.lines[line].clone();
            pieces::order(&mut self.pieces[range.clone()]);
            let mut pen = [run.at.x - run.anchor * width * size, run.at.y + line as f32 * LINE_HEIGHT * size];
            for piece in &self.pieces[range] {
                if !piece.first.is_whitespace() && piece.advance > 0.0 {
                    add_glyphs(
                        &mut self.atlas,
                        &text[piece.bytes.clone()],
                        piece.advance,
                        pen,
                        size,
                        run,
                        out,
                    );
                }
                pen[0] += (piece.advance + run.spacing) * size;
            }
        }
        if run.outline > 0.0 {
            // All the borders go first, or each would bite into the letter before.
            let end = out.len();
            out.extend_from_within(start..end);
            for border in &mut out[start..end] {
                (border.color, border.glow) = (NIGHT.alpha(border.color[3]).to_array(), 0.0);
                border.params[3] += run.outline.min(THICKEST_OUTLINE * size);
            }
        }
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

/// A piece wider than an em is drawn as tiles that meet edge to edge.
fn add_glyphs(
    atlas: &mut atlas::Atlas,
    piece: &str,
    advance: f32,
    pen: [f32; 2],
    size: f32,
    run: &TextRun,
    out: &mut Vec<Instance>,
) {
    let (texels_per_em, margin) = (EM / OVERSAMPLE as f32, MARGIN / EM);
    let weights = match (&run.font, builtin::outline(piece)) {
        (Some(_), _) => OWN_WEIGHTS,
        (None, Some(_)) => LATIN_WEIGHTS,
        (None, None) => SYSTEM_WEIGHTS,
    };
    let tiles = (advance - 0.05).ceil().max(1.0) as u32;
    for tile in 0..tiles {
        // The tile's span, in ems from the start of its own em.
        let left = if tile == 0 { -margin } else { 0.0 };
        let right = if tile + 1 == tiles { (advance - tile as f32).min(1.0) + margin } else { 1.0 };
        let [x, y] = atlas.corner(piece, tile, run.font.as_ref());
        out.push(Instance {
            center: [pen[0] + (tile as f32 + (left + right) / 2.0) * size, pen[1]],
            half_size: [(right - left) * size / 2.0, (0.5 + margin) * size],
            color: run.color.to_array(),
            params: [
                x + (left + margin) * texels_per_em,
                y,
                (right - left) * texels_per_em,
                weights[usize::from(run.bold)] * size,
            ],
            glow: run.glow,
            kind: Kind::Glyph as u32,
            ..Instance::default()
        });
    }
}

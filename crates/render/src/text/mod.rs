//! Text in any script: from a game's own font, or else Latin from the built-in one and the rest from the system's.

mod atlas;
mod builtin;
mod distance;
#[cfg(not(target_arch = "wasm32"))]
mod installed;
mod own;
mod ruler;

#[cfg(not(target_arch = "wasm32"))]
pub use installed::InstalledFonts;

pub use ruler::ruler;

use atlas::Shape;
use hotarubi_core::host::{Instance, Kind, LINE_HEIGHT, Lines, TextRun};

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
const THICKEST_OUTLINE: f32 = 1.0 / 6.0;
/// In a pixel font's pixels. It reaches the middles of the eight around each.
const PIXEL_OUTLINE: f32 = 0.95;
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
    lines: Lines,
}

impl Typesetter {
    pub fn new(gpu: &crate::Gpu, fonts: Box<dyn SystemFonts>) -> Self {
        Self { atlas: atlas::Atlas::new(gpu, fonts), lines: Lines::default() }
    }

    /// Appends an instance for each glyph of `text`.
    pub fn set(&mut self, text: &str, run: &TextRun, out: &mut Vec<Instance>) {
        if !(run.size > 0.0 && run.size.is_finite()) {
            return;
        }
        let (Self { atlas, lines }, font, full_size) = (self, run.font.as_ref(), run.drawn_size());
        let widest =
            lines.set(text, font, run.wrap_width / full_size, run.spacing, &mut |piece| atlas.advance(piece));
        let mut size = full_size.min(run.fit_width / widest);
        // A pixel font that must be smaller than its pixels is drawn as any other.
        let grid = font.map(|font| font.grid).filter(|&grid| grid > 0.0 && size >= grid);
        if let Some(grid) = grid {
            size = (size / grid).floor() * grid;
        }
        let below_middle = (BASELINE - RASTER as f32 / 2.0) / EM * size;

        let start = out.len();
        for (line, (pieces, width)) in lines.lines.iter().enumerate() {
            let mut pen = [run.at.x - run.anchor * width * size, run.at.y + line as f32 * LINE_HEIGHT * size];
            if grid.is_some() {
                pen = [(pen[0] + 0.01).round(), (pen[1] + below_middle).round() - below_middle];
            }
            for piece in &lines.pieces[pieces.clone()] {
                let first = out.len();
                match (font, &piece.glyphs) {
                    _ if piece.first.is_whitespace() => {}
                    (Some(font), Some(glyphs)) => {
                        for glyph in &lines.glyphs[glyphs.clone()] {
                            let at = [pen[0] + glyph.offset[0] * size, pen[1] - glyph.offset[1] * size];
                            add_tiles(atlas, Shape::Own(font, glyph.id), glyph.width, at, size, run, out);
                        }
                        out[first..].iter_mut().for_each(|tile| tile.stroke = grid.map_or(0.0, |_| 1.0));
                    }
                    _ if piece.advance > 0.0 => add_tiles(
                        atlas,
                        Shape::Piece(&text[piece.bytes.clone()]),
                        piece.advance,
                        pen,
                        size,
                        run,
                        out,
                    ),
                    _ => {}
                }
                for tile in out[first..].iter_mut().filter(|_| piece.is_flipped) {
                    tile.center[0] = 2.0 * pen[0] + piece.advance * size - tile.center[0];
                    tile.half_size[0] *= -1.0;
                }
                let spacing = run.spacing * size;
                pen[0] += piece.advance * size + if grid.is_some() { spacing.round() } else { spacing };
            }
        }
        if run.outline > 0.0 {
            // All the borders go first, or each would bite into the letter before.
            let end = out.len();
            let width = grid.map_or(run.outline, |grid| PIXEL_OUTLINE * size / grid);
            out.extend_from_within(start..end);
            for border in &mut out[start..end] {
                border.color = run.outline_color.alpha(border.color[3]).to_array();
                border.glow = 0.0;
                border.params[3] += width.min(THICKEST_OUTLINE * size);
            }
        }
    }
}

/// A shape wider than an em is drawn as tiles that meet edge to edge.
fn add_tiles(
    atlas: &mut atlas::Atlas,
    shape: Shape,
    advance: f32,
    pen: [f32; 2],
    size: f32,
    run: &TextRun,
    out: &mut Vec<Instance>,
) {
    let (texels_per_em, margin) = (EM / OVERSAMPLE as f32, MARGIN / EM);
    let weights = match (&run.font, shape) {
        (None, Shape::Piece(piece)) if builtin::outline(piece).is_some() => LATIN_WEIGHTS,
        (None, _) => SYSTEM_WEIGHTS,
        (Some(_), _) => OWN_WEIGHTS,
    };
    let tiles = (advance - 0.05).ceil().max(1.0) as u32;
    for tile in 0..tiles {
        // The tile's span, in ems from the start of its own em.
        let left = if tile == 0 { -margin } else { 0.0 };
        let right = if tile + 1 == tiles { (advance - tile as f32).min(1.0) + margin } else { 1.0 };
        let [x, y] = atlas.corner(shape, tile);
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

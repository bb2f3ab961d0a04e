//! The built-in font: the Latin letters of JetBrains Mono, as `build.rs` packed them.

use super::{BASELINE, EM, MARGIN, RASTER};
use ab_glyph_rasterizer::{Rasterizer, point};

include!(concat!(env!("OUT_DIR"), "/font.rs"));

/// Every letter's width, in ems.
pub const ADVANCE: f32 = 0.6;

/// The outline of a piece of text that is one built-in letter.
pub fn outline(piece: &str) -> Option<&'static [u8]> {
    let mut letters = piece.chars();
    let letter = letters.next().filter(|_| letters.next().is_none())?;
    let index = ENDS.binary_search_by_key(&letter, |entry| entry.0).ok()?;
    let start = index.checked_sub(1).map_or(0, |before| ENDS[before].1);
    Some(&SEGMENTS[start.into()..ENDS[index].1.into()])
}

pub fn draw(mut outline: &[u8], rasterizer: &mut Rasterizer, coverage: &mut [u8]) {
    let place = |x: u8, y: u8| {
        let [x, y] = [x, y].map(|value| (f32::from(value) - OFFSET) / STEPS * EM);
        point(MARGIN + x, BASELINE - y)
    };
    rasterizer.reset(RASTER, RASTER);
    let mut pen = point(0.0, 0.0);
    loop {
        (pen, outline) = match *outline {
            [0, x, y, ref rest @ ..] => (place(x, y), rest),
            [1, x, y, ref rest @ ..] => {
                rasterizer.draw_line(pen, place(x, y));
                (place(x, y), rest)
            }
            [2, control_x, control_y, x, y, ref rest @ ..] => {
                rasterizer.draw_quad(pen, place(control_x, control_y), place(x, y));
                (place(x, y), rest)
            }
            _ => break,
        };
    }
    rasterizer.for_each_pixel(|index, covered| coverage[index] = (covered * 255.0) as u8);
}

/// A hollow box, for a character that no font has.
pub fn draw_placeholder(coverage: &mut [u8]) {
    for (index, covered) in coverage.iter_mut().enumerate() {
        let (x, y) = (((index % RASTER) as f32 - MARGIN) / EM, (BASELINE - (index / RASTER) as f32) / EM);
        let inside_by = (x - 0.08).min(ADVANCE - 0.08 - x).min(y).min(0.73 - y);
        *covered = if (0.0..0.06).contains(&inside_by) { u8::MAX } else { 0 };
    }
}

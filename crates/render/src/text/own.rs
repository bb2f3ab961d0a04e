//! Letters from a game's own font.

use super::{BASELINE, EM, MARGIN, RASTER};
use ab_glyph_rasterizer::{Rasterizer, point};
use hotarubi_core::Font;

/// As [`SystemFonts::draw`](super::SystemFonts::draw), with `scroll` in ems.
pub fn draw(font: &Font, glyph: u16, scroll: f32, rasterizer: &mut Rasterizer, coverage: &mut [u8]) {
    rasterizer.reset(RASTER, RASTER);
    font.parts().0.trace(glyph, &mut |from, to| {
        let [from, to] = [from, to].map(|[x, y]| [MARGIN + (x - scroll) * EM, BASELINE - y * EM]);
        // What lies outside is pressed onto the square's edge, in short steps so that what is inside keeps its slope.
        let inside = |figure: f32| figure.clamp(0.0, RASTER as f32 - 2.0);
        let steps =
            if [from, to].as_flattened().iter().all(|&figure| inside(figure) == figure) { 1 } else { 64 };
        let at = |step: u32| {
            let [x, y] = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * step as f32 / steps as f32);
            point(inside(x), inside(y))
        };
        (0..steps).for_each(|step| rasterizer.draw_line(at(step), at(step + 1)));
    });
    rasterizer.for_each_pixel(|index, covered| coverage[index] = (covered * 255.0) as u8);
}

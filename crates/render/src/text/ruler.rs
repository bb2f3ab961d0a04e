//! The widths of what no font of the game's draws.

use super::{EM, RASTER, SystemFonts, builtin};
use hotarubi_core::Checksum;
use hotarubi_core::host::Ruler;

const REMEMBERED: usize = 2048;

/// Draws the `tile`th em of a piece, or a placeholder if no font has it, and gives its width in ems.
pub(super) fn draw_by_system(
    fonts: &mut dyn SystemFonts,
    piece: &str,
    tile: u32,
    coverage: &mut [u8],
) -> f32 {
    coverage.fill(0);
    let advance = fonts.draw(piece, tile as f32 * EM, coverage) / EM;
    let is_missing = tile == 0 && advance > 0.0 && coverage.iter().all(|&covered| covered == 0);
    if is_missing && !piece.trim().is_empty() {
        builtin::draw_placeholder(coverage);
        return builtin::ADVANCE;
    }
    advance
}

/// Lets a frame measure text as it will be drawn with these fonts.
pub fn ruler(mut fonts: Box<dyn SystemFonts + Send + Sync>) -> Ruler {
    let (mut known, mut coverage) = (Vec::<(u64, f32)>::with_capacity(REMEMBERED), vec![0; RASTER * RASTER]);
    Box::new(move |piece| {
        if builtin::outline(piece).is_some() {
            return builtin::ADVANCE;
        }
        let key = piece.checksum(0);
        if let Some(&(_, width)) = known.iter().find(|known| known.0 == key) {
            return width;
        }
        if known.len() == REMEMBERED {
            known.clear();
        }
        known.push_mut((key, draw_by_system(&mut *fonts, piece, 0, &mut coverage))).1
    })
}

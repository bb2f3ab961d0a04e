//! A texture of glyphs with a fixed number of cells, where the one unused for longest makes way.

use super::distance::DistanceField;
use super::{CELL, EM, RASTER, SystemFonts, builtin, own};
use ab_glyph_rasterizer::Rasterizer;
use hotarubi_core::{Checksum, Font};

/// The least that WebGL2 promises. `shapes.wgsl` has the same figure.
const SIDE: usize = 2048;
const ACROSS: usize = SIDE / CELL;
/// Stands in when one frame shows more distinct glyphs than there are cells.
const PLACEHOLDER: usize = 0;

pub struct Atlas {
    pub texture: wgpu::Texture,
    queue: wgpu::Queue,
    fonts: Box<dyn SystemFonts>,
    /// For each cell: a hash of its text, font and tile, the width of that text in ems, and when it was last used.
    keys: Vec<u64>,
    advances: Vec<f32>,
    used_on: Vec<u64>,
    frame: u64,
    coverage: Vec<u8>,
    rasterizer: Rasterizer,
    field: DistanceField,
}

impl Atlas {
    pub fn new(gpu: &crate::Gpu, fonts: Box<dyn SystemFonts>) -> Self {
        let mut atlas = Self {
            texture: gpu.texture(
                [SIDE as u32; 2],
                wgpu::TextureFormat::R8Unorm,
                wgpu::TextureUsages::COPY_DST,
            ),
            queue: gpu.queue.clone(),
            fonts,
            keys: vec![0; ACROSS * ACROSS],
            advances: vec![builtin::ADVANCE; ACROSS * ACROSS],
            used_on: vec![0; ACROSS * ACROSS],
            frame: 1,
            coverage: vec![0; RASTER * RASTER],
            rasterizer: Rasterizer::new(RASTER, RASTER),
            field: DistanceField::new(),
        };
        atlas.used_on[PLACEHOLDER] = u64::MAX;
        builtin::draw_placeholder(&mut atlas.coverage);
        atlas.upload(PLACEHOLDER);
        atlas
    }

    pub fn begin_frame(&mut self) {
        self.frame += 1;
    }

    /// The width of a piece of text, in ems.
    pub fn advance(&mut self, piece: &str, font: Option<&Font>) -> f32 {
        if font.is_none() && builtin::outline(piece).is_some() {
            return builtin::ADVANCE;
        }
        let cell = self.cell(piece, 0, font);
        self.advances[cell]
    }

    /// The top left texel of the cell that shows the `tile`th em of a piece.
    pub fn corner(&mut self, piece: &str, tile: u32, font: Option<&Font>) -> [f32; 2] {
        let cell = self.cell(piece, tile, font);
        [cell % ACROSS, cell / ACROSS].map(|place| (place * CELL) as f32)
    }

    fn cell(&mut self, piece: &str, tile: u32, font: Option<&Font>) -> usize {
        let key = (piece, font.map(|font| font.parts().1)).checksum(tile.into());
        let cell = self.keys.iter().position(|&known| known == key).unwrap_or_else(|| {
            let stalest = (0..self.keys.len()).min_by_key(|&cell| self.used_on[cell]).unwrap_or(PLACEHOLDER);
            if self.used_on[stalest] >= self.frame {
                return PLACEHOLDER;
            }
            (self.keys[stalest], self.advances[stalest]) = (key, self.rasterize(piece, tile, font));
            self.upload(stalest);
            stalest
        });
        self.used_on[cell] = self.used_on[cell].max(self.frame);
        cell
    }

    fn rasterize(&mut self, piece: &str, tile: u32, font: Option<&Font>) -> f32 {
        let draw_own = |font| own::draw(font, piece, tile as f32, &mut self.rasterizer, &mut self.coverage);
        if let Some(advance) = font.and_then(draw_own) {
            return advance;
        }
        if let Some(outline) = builtin::outline(piece) {
            builtin::draw(outline, &mut self.rasterizer, &mut self.coverage);
            return builtin::ADVANCE;
        }
        self.coverage.fill(0);
        let advance = self.fonts.draw(piece, tile as f32 * EM, &mut self.coverage) / EM;
        let is_missing = tile == 0 && advance > 0.0 && self.coverage.iter().all(|&covered| covered == 0);
        if is_missing && !piece.trim().is_empty() {
            builtin::draw_placeholder(&mut self.coverage);
            return builtin::ADVANCE;
        }
        advance
    }

    fn upload(&mut self, cell: usize) {
        self.field.compute(&self.coverage);
        let origin =
            wgpu::Origin3d { x: (cell % ACROSS * CELL) as u32, y: (cell / ACROSS * CELL) as u32, z: 0 };
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..self.texture.as_image_copy() },
            &self.field.texels,
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(CELL as u32), rows_per_image: None },
            wgpu::Extent3d { width: CELL as u32, height: CELL as u32, depth_or_array_layers: 1 },
        );
    }
}

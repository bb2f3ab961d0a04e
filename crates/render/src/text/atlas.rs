//! A texture of glyphs with a fixed number of cells, where the one unused for longest makes way.

use super::distance::DistanceField;
use super::ruler::draw_by_system;
use super::{CELL, RASTER, SystemFonts, builtin, own};
use ab_glyph_rasterizer::Rasterizer;
use hotarubi_core::{Checksum, Font};

/// The least that WebGL2 promises. `shapes.wgsl` has the same figure.
const SIDE: usize = 2048;
const ACROSS: usize = SIDE / CELL;
/// Stands in when one frame shows more distinct glyphs than there are cells.
const PLACEHOLDER: usize = 0;

#[derive(Clone, Copy)]
pub enum Shape<'a> {
    /// In the built-in font, or the system's.
    Piece(&'a str),
    Own(&'a Font, u16),
}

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
    pub fn advance(&mut self, piece: &str) -> f32 {
        if builtin::outline(piece).is_some() {
            return builtin::ADVANCE;
        }
        let cell = self.cell(Shape::Piece(piece), 0);
        self.advances[cell]
    }

    /// The top left texel of the cell that shows the `tile`th em of a shape.
    pub fn corner(&mut self, shape: Shape, tile: u32) -> [f32; 2] {
        let cell = self.cell(shape, tile);
        [cell % ACROSS, cell / ACROSS].map(|place| (place * CELL) as f32)
    }

    fn cell(&mut self, shape: Shape, tile: u32) -> usize {
        let key = match shape {
            Shape::Piece(piece) => piece.checksum(tile.into()),
            Shape::Own(font, glyph) => (font.parts().1, glyph).checksum(tile.into()),
        };
        let cell = self.keys.iter().position(|&known| known == key).unwrap_or_else(|| {
            let stalest = (0..self.keys.len()).min_by_key(|&cell| self.used_on[cell]).unwrap_or(PLACEHOLDER);
            if self.used_on[stalest] >= self.frame {
                return PLACEHOLDER;
            }
            (self.keys[stalest], self.advances[stalest]) = (key, self.rasterize(shape, tile));
            self.upload(stalest);
            stalest
        });
        self.used_on[cell] = self.used_on[cell].max(self.frame);
        cell
    }

    /// Gives a piece's width.
    fn rasterize(&mut self, shape: Shape, tile: u32) -> f32 {
        match shape {
            Shape::Own(font, glyph) => {
                own::draw(font, glyph, tile as f32, &mut self.rasterizer, &mut self.coverage)
            }
            Shape::Piece(piece) => match builtin::outline(piece) {
                Some(outline) => builtin::draw(outline, &mut self.rasterizer, &mut self.coverage),
                None => return draw_by_system(&mut *self.fonts, piece, tile, &mut self.coverage),
            },
        }
        builtin::ADVANCE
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

//! What textured sprites need on the GPU. It is made for the first picture that has one.

use crate::pipelines::{Layout, Source, Staged, VIEW};
use crate::quads::Table;
use crate::steady::Steady;
use crate::{Gpu, RenderError};
use hotarubi_core::Texture;
use hotarubi_core::host::{Costume, DrawList, MAX_COSTUMES, Pixels};
use hotarubi_core::math::pow;
use std::sync::{Arc, Weak};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

/// A web build leaves sprites out of its download unless asked.
pub const IS_BUILT: bool = cfg!(any(feature = "sprites", not(target_arch = "wasm32")));

pub struct Sprites {
    pub quads: Staged,
    pub crowd: Staged,
    pub copies: Staged,
    pub posed: Staged,
    pub figures: Table,
    pub instances: Table,
    pub places: Table,
    costumes: Steady,
    /// While one is held, no other picture can take its address.
    sheets: Vec<(Weak<Pixels>, wgpu::BindGroup)>,
}

impl Sprites {
    pub fn new(gpu: &Gpu, layout: &Layout) -> Self {
        let module = &gpu.shader(&[VIEW, wgsl!("sprites.wgsl")].concat());
        let textured = |vertex| Staged::new(module, vertex, "paint", Source::TexturedQuads);
        Self {
            quads: textured("place_sprite"),
            crowd: textured("place_agent"),
            copies: textured("place_copy"),
            posed: Staged::new(module, "place_figure", "paint", Source::Figures),
            figures: Table::new(gpu, layout, TextureFormat::Rg32Uint),
            instances: Table::new(gpu, layout, TextureFormat::Rg32Uint),
            places: Table::new(gpu, layout, TextureFormat::Rg32Uint),
            costumes: Steady::new(gpu, MAX_COSTUMES * size_of::<Costume>(), BufferUsages::UNIFORM),
            sheets: Vec::new(),
        }
    }

    /// Hands the GPU a picture's sprites, and takes from it the textures that the game has dropped.
    pub fn begin(&mut self, gpu: &Gpu, layout: &Layout, list: &DrawList) -> Result<(), RenderError> {
        self.sheets.retain(|sheet| sheet.0.strong_count() > 0);
        self.instances.fill(gpu, layout, &list.sprites)?;
        self.places.fill(gpu, layout, &list.places)?;
        self.costumes.write(gpu, bytemuck::cast_slice(&list.costumes));
        Ok(())
    }

    /// Uploads a texture if need be, and gives its index for this picture.
    pub fn find(&mut self, gpu: &Gpu, layout: &Layout, texture: &Texture) -> Result<usize, RenderError> {
        let (pixels, _) = texture.parts();
        if let Some(index) = self.sheets.iter().position(|sheet| sheet.0.as_ptr() == Arc::as_ptr(pixels)) {
            return Ok(index);
        }
        let ([width, height], most) = (pixels.size, gpu.device.limits().max_texture_dimension_2d);
        if width.max(height) > most {
            let cause = format!(
                "A sprite's image is {width} × {height} pixels, and this device takes {most} a side."
            );
            return Err(RenderError::Game(cause));
        }
        let sheet = gpu.texture(pixels.size, TextureFormat::Rgba8UnormSrgb, TextureUsages::COPY_DST);
        gpu.write_texture(&sheet, 0, pixels.size, &premultiplied(&pixels.rgba));
        let group = layout.bind(gpu, &self.costumes.buffer, &sheet.create_view(&Default::default()));
        self.sheets.push((Arc::downgrade(pixels), group));
        Ok(self.sheets.len() - 1)
    }

    pub fn sheet(&self, index: usize) -> &wgpu::BindGroup {
        &self.sheets[index].1
    }
}

/// In linear light, so that filtering takes no colour from empty pixels.
fn premultiplied(rgba: &[u8]) -> Vec<u8> {
    let decoded: [f32; 256] = std::array::from_fn(|byte| crate::renderer::linear(byte as f32 / 255.0));
    let encode =
        |light: f32| if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * pow(light, 1.0 / 2.4) - 0.055 };
    let mut rgba = rgba.to_vec();
    for [color @ .., opacity] in rgba.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < u8::MAX) {
        let share = f32::from(*opacity) / 255.0;
        *color = color.map(|byte| (encode(decoded[usize::from(byte)] * share) * 255.0 + 0.5) as u8);
    }
    rgba
}

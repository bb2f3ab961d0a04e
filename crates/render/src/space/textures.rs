//! Textures on the GPU, kept for as long as the game keeps them.

use crate::Gpu;
use hotarubi_core::host::{Pixels, Sampling};
use hotarubi_core::{Texture, Wrap};
use std::borrow::Cow;
use std::sync::{Arc, Weak};
use wgpu::{TextureFormat, TextureUsages};

struct Entry {
    /// While this is held, no other picture can take the address.
    source: Weak<Pixels>,
    sampling: Sampling,
    view: wgpu::TextureView,
    group: wgpu::BindGroup,
}

pub struct Textures {
    white: Texture,
    entries: Vec<Entry>,
}

impl Textures {
    pub fn new() -> Self {
        Self { white: Texture::new(1, 1, vec![u8::MAX; 4]), entries: Vec::new() }
    }

    pub fn forget_dropped(&mut self) {
        self.entries.retain(|entry| entry.source.strong_count() > 0);
    }

    /// Uploads a texture if need be, and gives its index for this frame. None is plain white.
    pub fn find(&mut self, gpu: &Gpu, layout: &wgpu::BindGroupLayout, texture: Option<&Texture>) -> usize {
        let (pixels, sampling) = texture.unwrap_or(&self.white).parts();
        let shows_it = |entry: &Entry| entry.source.as_ptr() == Arc::as_ptr(pixels);
        if let Some(index) =
            self.entries.iter().position(|entry| shows_it(entry) && entry.sampling == sampling)
        {
            return index;
        }
        let twin = self.entries.iter().find(|entry| shows_it(entry));
        let (view, sampler) =
            (twin.map_or_else(|| upload(gpu, pixels), |twin| twin.view.clone()), sampler(gpu, sampling));
        let entries = &[
            wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
        ];
        let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
        self.entries.push(Entry { source: Arc::downgrade(pixels), sampling, view, group });
        self.entries.len() - 1
    }

    pub fn group(&self, index: usize) -> &wgpu::BindGroup {
        &self.entries[index].group
    }
}

fn sampler(gpu: &Gpu, Sampling { is_nearest, wrap }: Sampling) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        _ => wgpu::AddressMode::ClampToEdge,
    });
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: if is_nearest { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear },
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    })
}

pub fn describe(
    [width, height]: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        texture_binding_view_dimension: None,
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

/// With every mipmap. A picture too large for the device starts from the first that fits.
fn upload(gpu: &Gpu, pixels: &Pixels) -> wgpu::TextureView {
    let (mut size, mut rgba) = (pixels.size, Cow::from(&pixels.rgba));
    while size[0].max(size[1]) > gpu.device.limits().max_texture_dimension_2d {
        rgba = halve(&mut size, &rgba).into();
    }
    let (usage, mip_level_count) =
        (TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST, size[0].max(size[1]).ilog2() + 1);
    let wanted =
        wgpu::TextureDescriptor { mip_level_count, ..describe(size, TextureFormat::Rgba8UnormSrgb, usage) };
    let texture = gpu.device.create_texture(&wanted);
    for level in 0..mip_level_count {
        gpu.write_texture(&texture, level, size, &rgba);
        rgba = halve(&mut size, &rgba).into();
    }
    texture.create_view(&Default::default())
}

/// Averages squares, which are near enough to linear light, by opacity, so that a hole's colour does not spread.
fn halve(size: &mut [u32; 2], rgba: &[u8]) -> Vec<u8> {
    let ([width, height], (pixels, _)) = (size.map(|side| side as usize), rgba.as_chunks::<4>());
    *size = size.map(|side| (side / 2).max(1));
    let mut half = Vec::with_capacity(4 * size[0] as usize * size[1] as usize);
    for y in 0..size[1] as usize {
        for x in 0..size[0] as usize {
            let (mut light, mut weights) = ([0u32; 3], 0u32);
            for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let pixel = pixels[(2 * y + down).min(height - 1) * width + (2 * x + right).min(width - 1)]
                    .map(u32::from);
                (0..3).for_each(|channel| light[channel] += pixel[channel] * pixel[channel] * (pixel[3] + 1));
                weights += pixel[3] + 1;
            }
            half.extend(light.map(|sum| ((sum as f32 / weights as f32).sqrt() + 0.5) as u8));
            half.push(((weights - 2) / 4) as u8);
        }
    }
    half
}

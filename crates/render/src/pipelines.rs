//! The layouts that all 2D shaders share, and the pipelines made on them.

use crate::Gpu;
use crate::quads::DRAW_LAYOUT;
use wgpu::{RenderPipeline, ShaderModule, TextureFormat};

pub const VIEW: &str = include_str!("shaders/view.wgsl");
pub const QUAD: &str = include_str!("shaders/quad.wgsl");

pub struct Layout {
    /// A uniform buffer, a texture and a sampler.
    group: wgpu::BindGroupLayout,
    table: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// The scene's format, then the screen's.
    pub formats: [TextureFormat; 2],
}

/// What a pipeline draws, and so what is bound for it.
#[derive(Clone, Copy)]
pub enum Source {
    /// One triangle over the whole target, which reads this many pictures.
    Pictures(usize),
    /// The view, then a table.
    Quads,
    /// The view, a table, then a sheet of sprites.
    TexturedQuads,
}

/// What tells one pipeline from another.
pub struct Recipe<'a> {
    pub module: &'a ShaderModule,
    pub vertex: &'a str,
    pub fragment: &'a str,
    pub source: Source,
    /// 0 draws in the scene, and 1 on the screen.
    pub stage: usize,
    pub blends: bool,
}

impl Layout {
    pub fn new(gpu: &Gpu, screen_format: TextureFormat) -> Self {
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty,
            count: None,
        };
        let uniform = wgpu::BufferBindingType::Uniform;
        let (sample_type, view_dimension) =
            (wgpu::TextureSampleType::Float { filterable: true }, wgpu::TextureViewDimension::D2);
        let entries = [
            entry(
                0,
                wgpu::BindingType::Buffer { ty: uniform, has_dynamic_offset: false, min_binding_size: None },
            ),
            entry(1, wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false }),
            entry(2, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)),
        ];
        let sample_type = wgpu::TextureSampleType::Uint;
        let table = entry(0, wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false });
        let group_of = |entries: &[_]| {
            gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
        };
        let linear = wgpu::FilterMode::Linear;
        // A few phones cannot draw into half floats. They get a picture with no light above white.
        let usages = gpu.adapter.get_texture_format_features(TextureFormat::Rgba16Float).allowed_usages;
        let has_hdr = usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT);
        Self {
            group: group_of(&entries),
            table: group_of(&[table]),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: linear,
                min_filter: linear,
                ..Default::default()
            }),
            formats: [
                if has_hdr { TextureFormat::Rgba16Float } else { TextureFormat::Rgba8UnormSrgb },
                screen_format,
            ],
        }
    }

    pub fn bind(&self, gpu: &Gpu, uniform: &wgpu::Buffer, texture: &wgpu::TextureView) -> wgpu::BindGroup {
        let entries = [
            wgpu::BindGroupEntry { binding: 0, resource: uniform.as_entire_binding() },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::TextureView(texture) },
            wgpu::BindGroupEntry { binding: 2, resource: wgpu::BindingResource::Sampler(&self.sampler) },
        ];
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.group,
            entries: &entries,
        })
    }

    pub fn bind_table(&self, gpu: &Gpu, table: &wgpu::TextureView) -> wgpu::BindGroup {
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.table,
            entries: &[wgpu::BindGroupEntry {
                binding: 0,
                resource: wgpu::BindingResource::TextureView(table),
            }],
        })
    }

    pub fn pipeline(&self, gpu: &Gpu, recipe: Recipe) -> RenderPipeline {
        let Recipe { module, stage, .. } = recipe;
        let (picture, table) = (Some(&self.group), Some(&self.table));
        let groups: &[_] = match recipe.source {
            Source::Pictures(count) => &[picture; 2][..count],
            Source::Quads => &[picture, table],
            Source::TexturedQuads => &[picture, table, picture],
        };
        let (buffers, constants): (&[_], &[_]) = match recipe.source {
            Source::Pictures(_) => (&[], &[]),
            _ => (&[Some(DRAW_LAYOUT)], &[("HB_IS_HUD", stage as f64)]),
        };
        let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: groups,
            ..Default::default()
        });
        let blend = recipe.blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(recipe.vertex),
                compilation_options: options(),
                buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(recipe.fragment),
                compilation_options: options(),
                targets: &[Some(wgpu::ColorTargetState {
                    format: self.formats[stage],
                    blend,
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }

    /// Quads painted by `fragment`: in the scene, then on the screen.
    pub fn quads(&self, gpu: &Gpu, module: &ShaderModule, fragment: &str) -> [RenderPipeline; 2] {
        let (vertex, source) = ("hb_vertex", Source::Quads);
        [0, 1]
            .map(|stage| self.pipeline(gpu, Recipe { module, vertex, fragment, source, stage, blends: true }))
    }

    pub fn shapes(&self, gpu: &Gpu) -> [RenderPipeline; 2] {
        self.quads(gpu, &gpu.shader(&[VIEW, QUAD, include_str!("shaders/shapes.wgsl")].concat()), "shape")
    }

    pub fn crowd(&self, gpu: &Gpu) -> RenderPipeline {
        let module = &gpu.shader(&[VIEW, include_str!("shaders/crowd.wgsl")].concat());
        let (vertex, fragment) = ("place", "paint");
        self.pipeline(gpu, Recipe { module, vertex, fragment, source: Source::Quads, stage: 0, blends: true })
    }
}

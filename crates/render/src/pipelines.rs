//! The layouts that all 2D shaders share, and the pipelines made on them.

use crate::Gpu;
use crate::quads::DRAW_LAYOUT;
use std::cell::OnceCell;
use wgpu::{BlendState, RenderPipeline, ShaderModule, TextureFormat};

pub const VIEW: &str = wgsl!("view.wgsl");
pub const QUAD: &str = wgsl!("quad.wgsl");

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
    /// Those, and a table of the sprites that figures pick among.
    Figures,
}

/// What tells one pipeline from another.
pub struct Recipe<'a> {
    pub module: &'a ShaderModule,
    pub vertex: &'a str,
    pub fragment: &'a str,
    pub source: Source,
    /// 0 draws in the scene, and 1 on the screen.
    pub stage: usize,
    pub blend: Option<BlendState>,
}

/// What is drawn covers what was there, by its opacity.
pub const OVER: Option<BlendState> = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);

/// A pipeline for the scene and one for the screen, each made when it is first asked for.
pub struct Staged {
    module: ShaderModule,
    vertex: &'static str,
    fragment: &'static str,
    source: Source,
    blend: Option<BlendState>,
    made: [OnceCell<RenderPipeline>; 2],
}

impl Staged {
    pub fn new(module: &ShaderModule, vertex: &'static str, fragment: &'static str, source: Source) -> Self {
        Self { module: module.clone(), vertex, fragment, source, blend: OVER, made: Default::default() }
    }

    pub fn blend(self, blend: Option<BlendState>) -> Self {
        Self { blend, ..self }
    }

    pub fn get(&self, gpu: &Gpu, layout: &Layout, stage: usize) -> &RenderPipeline {
        let Self { ref module, vertex, fragment, source, blend, .. } = *self;
        self.made[stage]
            .get_or_init(|| layout.pipeline(gpu, Recipe { module, vertex, fragment, source, stage, blend }))
    }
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
        let format = self.formats[recipe.stage];
        self.pipeline_into(gpu, recipe, format)
    }

    pub fn pipeline_into(&self, gpu: &Gpu, recipe: Recipe, format: TextureFormat) -> RenderPipeline {
        let Recipe { module, stage, blend, .. } = recipe;
        let (picture, table) = (Some(&self.group), Some(&self.table));
        let groups: &[_] = match recipe.source {
            Source::Pictures(count) => &[picture; 2][..count],
            Source::Quads => &[picture, table],
            Source::TexturedQuads => &[picture, table, picture],
            Source::Figures => &[picture, table, picture, table],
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
                    format,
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
            .map(|stage| self.pipeline(gpu, Recipe { module, vertex, fragment, source, stage, blend: OVER }))
    }

    pub fn shapes(&self, gpu: &Gpu) -> [RenderPipeline; 2] {
        self.quads(gpu, &gpu.shader(&[VIEW, QUAD, wgsl!("shapes.wgsl")].concat()), "shape")
    }

    pub fn crowd(&self, gpu: &Gpu) -> Staged {
        let module = &gpu.shader(&[VIEW, wgsl!("crowd.wgsl")].concat());
        let crowd = Staged::new(module, "place", "paint", Source::Quads);
        // Now, and not in the middle of play.
        crowd.get(gpu, self, 0);
        crowd
    }
}

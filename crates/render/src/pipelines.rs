//! The one layout that all shaders share, and the pipelines made on it.

use crate::Gpu;
use hotarubi_core::host::{AgentInstance, Instance};
use wgpu::{RenderPipeline, ShaderModule, TextureFormat, VertexAttribute, VertexBufferLayout};

pub const VIEW: &str = include_str!("shaders/view.wgsl");
pub const QUAD: &str = include_str!("shaders/quad.wgsl");

pub const fn per_instance<T>(attributes: &'static [VertexAttribute]) -> VertexBufferLayout<'static> {
    VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes,
    }
}

const QUADS: VertexBufferLayout = per_instance::<Instance>(
    &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x3, 4 => Uint32],
);
pub const AGENTS: VertexBufferLayout =
    per_instance::<AgentInstance>(&wgpu::vertex_attr_array![0 => Float32x2, 1 => Sint16x2, 2 => Uint32]);

/// A uniform buffer, a texture and a sampler.
pub struct Layout {
    group: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// The scene's format, then the screen's.
    pub formats: [TextureFormat; 2],
}

/// What tells one pipeline from another.
pub struct Recipe<'a> {
    pub module: &'a ShaderModule,
    pub vertex: &'a str,
    pub fragment: &'a str,
    pub instances: Option<VertexBufferLayout<'static>>,
    pub format: TextureFormat,
    pub blends: bool,
    pub groups: usize,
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
        let linear = wgpu::FilterMode::Linear;
        // A few phones cannot draw into half floats. They get a picture with no light above white.
        let usages = gpu.adapter.get_texture_format_features(TextureFormat::Rgba16Float).allowed_usages;
        let has_hdr = usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT);
        Self {
            group: gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &entries,
            }),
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

    pub fn pipeline(&self, gpu: &Gpu, recipe: Recipe) -> RenderPipeline {
        let Recipe { module, format, .. } = recipe;
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&self.group); 2][..recipe.groups],
            ..Default::default()
        });
        let blend = recipe.blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(recipe.vertex),
                compilation_options: Default::default(),
                buffers: &[recipe.instances.clone()][..usize::from(recipe.instances.is_some())],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(recipe.fragment),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format,
                    blend,
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }

    /// Quads painted by `fragment`: in the scene, then on the screen.
    pub fn quads(&self, gpu: &Gpu, module: &ShaderModule, fragment: &str) -> [RenderPipeline; 2] {
        let (vertex, blends, groups) = ("hb_vertex", true, 1);
        let recipe =
            |format| Recipe { module, vertex, fragment, instances: Some(QUADS), format, blends, groups };
        self.formats.map(|format| self.pipeline(gpu, recipe(format)))
    }

    pub fn shapes(&self, gpu: &Gpu) -> [RenderPipeline; 2] {
        self.quads(gpu, &gpu.shader(&[VIEW, QUAD, include_str!("shaders/shapes.wgsl")].concat()), "shape")
    }

    pub fn crowd(&self, gpu: &Gpu) -> RenderPipeline {
        let (module, format) =
            (&gpu.shader(&[VIEW, include_str!("shaders/crowd.wgsl")].concat()), self.formats[0]);
        let (vertex, fragment) = ("place", "paint");
        self.pipeline(
            gpu,
            Recipe { module, vertex, fragment, instances: Some(AGENTS), format, blends: true, groups: 1 },
        )
    }
}

//! The pipelines of the 3D layer, each made when it is first needed.

use super::meshes::WireCorner;
use super::plan::Stage;
use crate::Gpu;
use hotarubi_core::host::{MeshInstance, Vertex};
use wgpu::{BindingType, ShaderStages, TextureFormat, VertexBufferLayout, VertexStepMode, vertex_attr_array};

/// Depth runs from 1 at the near plane to 0 at infinity, which spreads a float's precision evenly.
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

const VERTICES: VertexBufferLayout = VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: VertexStepMode::Vertex,
    attributes: &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4, 4 => Uint16x4, 5 => Unorm16x4],
};
const WIRE_CORNERS: VertexBufferLayout = VertexBufferLayout {
    array_stride: size_of::<WireCorner>() as u64,
    step_mode: VertexStepMode::Vertex,
    attributes: &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4],
};
const INSTANCES: VertexBufferLayout = VertexBufferLayout {
    array_stride: size_of::<MeshInstance>() as u64,
    step_mode: VertexStepMode::Instance,
    attributes: &vertex_attr_array![
        6 => Float32x4, 7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Float32x4, 11 => Float32x4,
        12 => Float32x4, 13 => Uint32x2,
    ],
};

pub struct Pipelines {
    module: wgpu::ShaderModule,
    format: TextureFormat,
    scene_layout: wgpu::BindGroupLayout,
    pub texture_layout: wgpu::BindGroupLayout,
    /// For each stage: plain, then multisampled.
    made: [[Option<wgpu::RenderPipeline>; 2]; 4],
}

impl Pipelines {
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Self {
        let layout = |types: [BindingType; 2]| {
            let visibility = ShaderStages::VERTEX_FRAGMENT;
            let entry = |binding: u32| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty: types[binding as usize],
                count: None,
            };
            gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &[0, 1].map(entry),
            })
        };
        let texture = |filterable| BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        Self {
            module: gpu.shader(wgsl!("mesh.wgsl")),
            format,
            scene_layout: layout([uniform, texture(false)]),
            texture_layout: layout([
                texture(true),
                BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            ]),
            made: Default::default(),
        }
    }

    pub fn bind_scene(
        &self,
        gpu: &Gpu,
        uniform: &wgpu::Buffer,
        joints: &wgpu::TextureView,
    ) -> wgpu::BindGroup {
        let entries = &[
            wgpu::BindGroupEntry { binding: 0, resource: uniform.as_entire_binding() },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::TextureView(joints) },
        ];
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.scene_layout,
            entries,
        })
    }

    pub fn get(&self, stage: Stage, samples: u32) -> &wgpu::RenderPipeline {
        self.made[stage as usize][usize::from(samples > 1)].as_ref().expect("it was prepared")
    }

    pub fn prepare(&mut self, gpu: &Gpu, stage: Stage, samples: u32) {
        let (module, None) = (&self.module, &self.made[stage as usize][usize::from(samples > 1)]) else {
            return;
        };
        let (vertex, fragment, vertices) = match stage {
            Stage::Wire => ("place_wire", "paint_wire", WIRE_CORNERS),
            _ => ("place_face", "paint_face", VERTICES),
        };
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&self.scene_layout), Some(&self.texture_layout)],
            ..Default::default()
        });
        // What is opaque replaces even where fog makes it see-through, so that only the 2D scene shows there.
        let blend = (stage != Stage::Opaque).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: &[Some(vertices), Some(INSTANCES)],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format: self.format,
                    blend,
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(matches!(stage, Stage::Opaque | Stage::BlendedWithDepth)),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        });
        self.made[stage as usize][usize::from(samples > 1)] = Some(pipeline);
    }
}

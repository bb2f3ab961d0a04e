//! The 3D scene. It is drawn into a layer of its own, with depth, and that layer is then laid into the 2D scene.

mod meshes;
mod pipelines;
mod plan;
mod textures;

use crate::pipelines::{Layout, Recipe, Source};
use crate::{Gpu, RenderError};
use hotarubi_core::host::{DrawList, Lens, MeshInstance, Quality, Vertex};
use hotarubi_core::vec2;
use pipelines::{DEPTH, Pipelines};
use plan::{Plan, Stage};
use wgpu::{BufferUsages, TextureFormat, TextureUsages, TextureView};

/// A web build leaves 3D out of its download unless asked.
pub const IS_BUILT: bool = cfg!(any(feature = "3d", not(target_arch = "wasm32")));
/// Past this many pixels, jagged edges hardly show and multisampling takes hundreds of megabytes.
const MOST_MULTISAMPLED_PIXELS: u32 = 2560 * 1440;
/// Joints in each row of their texture. `mesh.wgsl` has the same figure.
const JOINTS_ACROSS: usize = 256;

/// `Scene` in `mesh.wgsl`.
type Uniform = [[f32; 4]; 10];

pub fn left_out() -> RenderError {
    RenderError::Game(
        "This game draws in 3D: turn on the feature \"3d\" of hotarubi in its Cargo.toml.".into(),
    )
}

struct Layer {
    size: [u32; 2],
    samples: u32,
    color: TextureView,
    multisampled: Option<TextureView>,
    depth: TextureView,
    as_source: wgpu::BindGroup,
}

pub struct Space {
    pipelines: Pipelines,
    lay: wgpu::RenderPipeline,
    can_multisample: bool,
    uniform: wgpu::Buffer,
    joints: wgpu::Texture,
    /// The frame's joints, padded to whole rows.
    joint_rows: Vec<[[f32; 4]; 3]>,
    scene: wgpu::BindGroup,
    instances: wgpu::Buffer,
    morphed: wgpu::Buffer,
    meshes: meshes::Meshes,
    textures: textures::Textures,
    plan: Plan,
    layer: Option<Layer>,
}

impl Space {
    pub fn new(gpu: &Gpu, layout: &Layout) -> Self {
        let (format, module) = (layout.formats[0], &gpu.shader(wgsl!("layer.wgsl")));
        let lay = Recipe {
            module,
            vertex: "cover",
            fragment: "lay",
            source: Source::Pictures(1),
            stage: 0,
            blend: crate::pipelines::OVER,
        };
        let rows = hotarubi_core::host::MAX_FRAME_JOINTS / JOINTS_ACROSS;
        let joints = gpu.texture(
            [3 * JOINTS_ACROSS as u32, rows as u32],
            TextureFormat::Rgba32Float,
            TextureUsages::COPY_DST,
        );
        let (pipelines, uniform) =
            (Pipelines::new(gpu, format), gpu.buffer(size_of::<Uniform>(), BufferUsages::UNIFORM));
        let takes_four =
            |format| gpu.adapter.get_texture_format_features(format).flags.sample_count_supported(4);
        Self {
            lay: layout.pipeline(gpu, lay),
            can_multisample: takes_four(format) && takes_four(DEPTH),
            scene: pipelines.bind_scene(gpu, &uniform, &joints.create_view(&Default::default())),
            joint_rows: Vec::new(),
            instances: gpu.buffer(1 << 16, BufferUsages::VERTEX),
            morphed: gpu.buffer(1 << 8, BufferUsages::VERTEX),
            meshes: meshes::Meshes::new(),
            textures: textures::Textures::new(),
            plan: Plan::default(),
            layer: None,
            pipelines,
            uniform,
            joints,
        }
    }

    /// Readies a layer of `size` pixels, and hands the GPU all that `list` needs.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        layout: &Layout,
        list: &DrawList,
        lens: Lens,
        quality: Quality,
        size: [u32; 2],
    ) {
        let is_smooth =
            self.can_multisample && quality == Quality::FULL && size[0] * size[1] <= MOST_MULTISAMPLED_PIXELS;
        let samples = if is_smooth { 4 } else { 1 };
        if self.layer.as_ref().is_none_or(|layer| (layer.size, layer.samples) != (size, samples)) {
            let target = |format| {
                let usage = TextureUsages::RENDER_ATTACHMENT;
                let wanted = wgpu::TextureDescriptor {
                    sample_count: samples,
                    ..textures::describe(size, format, usage)
                };
                gpu.device.create_texture(&wanted).create_view(&Default::default())
            };
            let color = gpu
                .texture(size, layout.formats[0], TextureUsages::RENDER_ATTACHMENT)
                .create_view(&Default::default());
            let (multisampled, as_source) =
                (is_smooth.then(|| target(layout.formats[0])), layout.bind(gpu, &self.uniform, &color));
            self.layer = Some(Layer { size, samples, color, multisampled, depth: target(DEPTH), as_source });
        }
        self.meshes.forget_dropped();
        self.textures.forget_dropped();
        let Self { meshes, textures, pipelines, .. } = self;
        self.plan.fill(&list.space, lens, |solid| {
            (meshes.find(gpu, solid), textures.find(gpu, &pipelines.texture_layout, solid.texture.as_ref()))
        });
        self.plan.draws.iter().for_each(|draw| pipelines.prepare(gpu, draw.stage, samples));
        gpu.upload(&mut self.instances, bytemuck::cast_slice(&self.plan.instances));
        gpu.upload(&mut self.morphed, bytemuck::cast_slice(&self.plan.morphed));
        self.write_joints(gpu, &list.space.joints);

        let to_clip = vec2(2.0, -2.0) / list.screen;
        let center = (lens.center + list.shake) * to_clip + vec2(-1.0, 1.0);
        let [start, end] = list.space.fog.unwrap_or([1e30, 2e30]);
        let ([right, up, forward], [sun, light, ambient, rim]) =
            (lens.rows, list.space.lighting().unwrap_or([[0.0; 4], [0.0; 4], [1.0; 4], [0.0; 4]]));
        let projection = [lens.focal * to_clip.x, -lens.focal * to_clip.y, center.x, center.y];
        let depths = [lens.near, start, (end - start).max(1e-6), 0.0];
        let screen = [list.screen.x / 2.0, list.screen.y / 2.0, list.screen.y / size[1] as f32, 0.0];
        let uniform: Uniform = [right, up, forward, projection, depths, screen, sun, light, ambient, rim];
        gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&uniform));
    }

    /// Gives back the layer's memory, in a picture with no 3D.
    pub fn rest(&mut self) {
        self.layer = None;
    }

    fn write_joints(&mut self, gpu: &Gpu, joints: &[[[f32; 4]; 3]]) {
        let rows = joints.len().div_ceil(JOINTS_ACROSS);
        if rows > 0 {
            joints.clone_into(&mut self.joint_rows);
            self.joint_rows.resize(rows * JOINTS_ACROSS, Default::default());
            let size = [self.joints.width(), rows as u32];
            gpu.write_texture(&self.joints, 0, size, bytemuck::cast_slice(&self.joint_rows));
        }
    }

    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder) {
        let Some(layer) = &self.layer else { return };
        let store = if layer.multisampled.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: layer.multisampled.as_ref().unwrap_or(&layer.color),
                depth_slice: None,
                resolve_target: layer.multisampled.as_ref().map(|_| &layer.color),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT), store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &layer.depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.scene, &[]);
        for draw in &self.plan.draws {
            let Some((vertices, indices, count)) = self.meshes.buffers(draw.mesh, draw.stage == Stage::Wire)
            else {
                continue;
            };
            pass.set_pipeline(self.pipelines.get(draw.stage, layer.samples));
            pass.set_bind_group(1, self.textures.group(draw.texture), &[]);
            // WebGL2 has no first instance or vertex, so the buffers are sliced instead.
            pass.set_vertex_buffer(
                0,
                match draw.first_morphed {
                    Some(first) => self.morphed.slice((first * size_of::<Vertex>()) as u64..),
                    None => vertices.slice(..),
                },
            );
            pass.set_vertex_buffer(
                1,
                self.instances.slice((draw.instances.start * size_of::<MeshInstance>()) as u64..),
            );
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..count, 0, 0..draw.instances.len() as u32);
        }
    }

    /// Lays the layer over what `pass` has drawn. It leaves its own bind group set.
    pub fn lay(&self, pass: &mut wgpu::RenderPass) {
        if let Some(layer) = &self.layer {
            pass.set_pipeline(&self.lay);
            pass.set_bind_group(0, &layer.as_source, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}

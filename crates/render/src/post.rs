//! The HDR scene, its bloom, and the pass that puts both on the screen.

use crate::Gpu;
use crate::gpu::begin_pass;
use crate::pipelines::{Layout, OVER, Recipe, Source};
use crate::steady::Steady;
use hotarubi_core::host::{DrawList, Quality};

/// The chain of halvings ends before a short side under this many pixels.
const SMALLEST: u32 = 8;
/// A shake of this many pixels doubles the colour fringes.
const DOUBLING_SHAKE: f32 = 4.5;

struct Level {
    size: [u32; 2],
    view: wgpu::TextureView,
    as_source: wgpu::BindGroup,
}

pub struct Post {
    look: Steady,
    extract: wgpu::RenderPipeline,
    shrink: wgpu::RenderPipeline,
    grow: wgpu::RenderPipeline,
    compose: wgpu::RenderPipeline,
    /// The scene, then each half the size of the last.
    levels: Vec<Level>,
    /// The level that holds this frame's bloom, or 0 for none.
    bloom: usize,
}

impl Post {
    pub fn new(gpu: &Gpu, layout: &Layout) -> Self {
        let module = &gpu.shader(wgsl!("post.wgsl"));
        let (scene, screen) = (0, 1);
        let pipeline = |fragment, stage, blend, pictures| {
            let source = Source::Pictures(pictures);
            layout.pipeline(gpu, Recipe { module, vertex: "cover", fragment, source, stage, blend })
        };
        Self {
            look: Steady::new(gpu, size_of::<[f32; 12]>(), wgpu::BufferUsages::UNIFORM),
            extract: pipeline("extract", scene, None, 1),
            shrink: pipeline("shrink", scene, None, 1),
            grow: pipeline("grow", scene, OVER, 1),
            compose: pipeline("compose", screen, None, 2),
            levels: Vec::new(),
            bloom: 0,
        }
    }

    /// Readies a scene of `size` pixels, to be shown `height` pixels high.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        layout: &Layout,
        list: &DrawList,
        quality: Quality,
        size: [u32; 2],
        height: u32,
    ) {
        let short = |size: &[u32; 2]| size[0].min(size[1]);
        if self.levels.first().is_none_or(|scene| scene.size != size) {
            let halve = |size: &[u32; 2]| {
                Some(size.map(|side| side.div_ceil(2))).filter(|half| short(half) >= SMALLEST)
            };
            let level = |size| {
                let texture = gpu.texture(size, layout.formats[0], wgpu::TextureUsages::RENDER_ATTACHMENT);
                let view = texture.create_view(&Default::default());
                Level { size, as_source: layout.bind(gpu, &self.look.buffer, &view), view }
            };
            self.levels = std::iter::successors(Some(size), halve).map(level).collect();
        }
        let (look, [red, green, blue, flash]) = (list.look, list.flash.to_array());
        let sharpest =
            (1..self.levels.len()).find(|&level| short(&self.levels[level].size) <= quality.bloom_height);
        self.bloom = sharpest.filter(|_| look.bloom > 0.0).unwrap_or(0);
        let bloom = if self.bloom == 0 { 0.0 } else { look.bloom };
        let aberration = look.aberration * (1.0 + list.shake.length() / DOUBLING_SHAKE);
        let strengths = [bloom, look.tone_mapping, aberration, look.vignette];
        let values = [[red, green, blue, flash], strengths, [look.scanlines, height as f32, 0.0, 0.0]];
        self.look.write(gpu, bytemuck::bytes_of(&values));
    }

    pub fn scene(&self) -> &wgpu::TextureView {
        &self.levels[0].view
    }

    pub fn draw_bloom(&self, encoder: &mut wgpu::CommandEncoder) {
        if self.bloom == 0 {
            return;
        }
        let mut filter = |pipeline, from: &Level, to: &Level, clear| {
            let mut pass = begin_pass(encoder, &to.view, clear);
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &from.as_source, &[]);
            pass.draw(0..3, 0..1);
        };
        for (index, pair) in self.levels.windows(2).enumerate() {
            filter(if index == 0 { &self.extract } else { &self.shrink }, &pair[0], &pair[1], Some([0.0; 3]));
        }
        for pair in self.levels[self.bloom..].windows(2).rev() {
            filter(&self.grow, &pair[1], &pair[0], None);
        }
    }

    pub fn compose(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.compose);
        pass.set_bind_group(0, &self.levels[0].as_source, &[]);
        pass.set_bind_group(1, &self.levels[self.bloom].as_source, &[]);
        pass.draw(0..3, 0..1);
    }
}

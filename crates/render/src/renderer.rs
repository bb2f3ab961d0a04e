//! One picture: the scene, its bloom, and then the HUD and menus at full resolution.

use crate::batches::{Batches, Painter};
use crate::gpu::begin_pass;
use crate::pipelines::Layout;
use crate::post::Post;
use crate::quads::Table;
use crate::space::{self, Space};
use crate::sprites;
use crate::text::{SystemFonts, Typesetter};
use crate::{Gpu, RenderError};
use hotarubi_core::host::{DrawList, MAX_SKINS, Plane, Quality, SkinInstance, Viewport};
use hotarubi_core::{Vec2, math::pow, vec2};
use wgpu::BufferUsages;

/// `HbView` up to its skins.
type ViewHead = [[f32; 4]; 4];
/// The letterbox margins are the backdrop, this much darker.
const MARGIN_SHADE: f32 = 0.35;

pub(crate) struct Renderer {
    pub gpu: Gpu,
    layout: Layout,
    /// Each pair is for the scene, then the screen.
    shapes: [wgpu::RenderPipeline; 2],
    views: [(wgpu::Buffer, wgpu::BindGroup); 2],
    crowd: wgpu::RenderPipeline,
    post: Post,
    /// Made for the first picture that has 3D.
    space: Option<Space>,
    batches: Batches,
    instances: Table,
    agents: Table,
    pub uploaded_agents: Option<u64>,
}

impl Renderer {
    /// `format` must not be an sRGB one: the last pass encodes by itself, so that all backends agree.
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat, fonts: Box<dyn SystemFonts>) -> Self {
        let (layout, typesetter) = (Layout::new(&gpu, format), Typesetter::new(&gpu, fonts));
        let atlas = typesetter.atlas.texture.create_view(&Default::default());
        let view = || {
            let buffer = gpu
                .buffer(size_of::<ViewHead>() + MAX_SKINS * size_of::<SkinInstance>(), BufferUsages::UNIFORM);
            let group = layout.bind(&gpu, &buffer, &atlas);
            (buffer, group)
        };
        Self {
            shapes: layout.shapes(&gpu),
            views: [view(), view()],
            crowd: layout.crowd(&gpu),
            post: Post::new(&gpu, &layout),
            space: None,
            batches: Batches::new(&gpu, typesetter),
            instances: Table::new(&gpu, &layout, wgpu::TextureFormat::Rgba32Uint),
            agents: Table::new(&gpu, &layout, wgpu::TextureFormat::Rgba32Uint),
            uploaded_agents: None,
            layout,
            gpu,
        }
    }

    pub fn render(
        &mut self,
        list: &DrawList,
        quality: Quality,
        target: &wgpu::Texture,
    ) -> Result<(), RenderError> {
        self.batches.fill(&self.gpu, &self.layout, list)?;
        self.instances.fill(&self.gpu, &self.layout, &self.batches.instances)?;
        if self.uploaded_agents.replace(list.agents_version) != Some(list.agents_version) {
            self.agents.fill(&self.gpu, &self.layout, &list.agents)?;
        }
        let canvas = vec2(target.width() as f32, target.height() as f32);
        let Viewport { origin, scale } = Viewport::new(canvas, list.screen, list.is_pixel_perfect);
        let origin = origin.min(canvas - 1.0);
        let shown = (list.screen * scale).round().clamp(Vec2::ONE, canvas - origin);
        let (scene, shake) = match list.is_pixel_perfect {
            true => (shown, list.shake.round()),
            false => ((shown * quality.scale).ceil(), list.shake),
        };
        self.post.prepare(
            &self.gpu,
            &self.layout,
            list,
            quality,
            [scene.x as u32, scene.y as u32],
            shown.y as u32,
        );
        self.write_view(0, list, list.screen, shake, list.screen.y / scene.y);
        self.write_view(1, list, canvas / scale, origin / scale, 1.0 / scale);

        let [red, green, blue, _] = list.look.backdrop.to_array();
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        match list.space.lens(list.screen) {
            Some(lens) if space::IS_BUILT => {
                let space = self.space.get_or_insert_with(|| Space::new(&self.gpu, &self.layout));
                space.prepare(&self.gpu, &self.layout, list, lens, quality, [scene.x as u32, scene.y as u32]);
                space.draw(&mut encoder);
            }
            Some(_) => return Err(space::left_out()),
            None => self.space.iter_mut().filter(|_| space::IS_BUILT).for_each(Space::rest),
        }
        self.draw(
            &mut begin_pass(&mut encoder, self.post.scene(), Some([red, green, blue].map(linear))),
            Plane::Scene,
        );
        self.post.draw_bloom(&mut encoder);
        let margin = [red, green, blue].map(|channel| channel * MARGIN_SHADE);
        let mut pass = begin_pass(&mut encoder, &target.create_view(&Default::default()), Some(margin));
        pass.set_viewport(origin.x, origin.y, shown.x, shown.y, 0.0, 1.0);
        self.post.compose(&mut pass);
        pass.set_viewport(0.0, 0.0, canvas.x, canvas.y, 0.0, 1.0);
        pass.set_scissor_rect(origin.x as u32, origin.y as u32, shown.x as u32, shown.y as u32);
        self.draw(&mut pass, Plane::Hud);
        pass.set_scissor_rect(0, 0, target.width(), target.height());
        self.draw(&mut pass, Plane::Overlay);
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.check()
    }

    pub fn draw_calls(&self) -> usize {
        self.batches.batches.iter().filter(|batch| !batch.range.is_empty()).count()
    }

    /// The target spans `extent` logical pixels, with the logical origin at `offset`.
    fn write_view(&self, stage: usize, list: &DrawList, extent: Vec2, offset: Vec2, pixel: f32) {
        let scale = vec2(2.0, -2.0) / extent;
        let (shift, (center, zoom)) = (offset * scale + vec2(-1.0, 1.0), list.camera);
        let head: ViewHead = [
            [scale.x, scale.y, shift.x, shift.y],
            [list.screen.x, list.screen.y, pixel, list.time],
            [center.x, center.y, zoom, 0.0],
            [list.blend, list.hit_flash, list.is_pixel_perfect.into(), 0.0],
        ];
        let buffer = &self.views[stage].0;
        self.gpu.queue.write_buffer(buffer, 0, bytemuck::bytes_of(&head));
        if stage == 0 && !list.skins.is_empty() {
            self.gpu.queue.write_buffer(
                buffer,
                size_of::<ViewHead>() as u64,
                bytemuck::cast_slice(&list.skins),
            );
        }
    }

    fn draw(&self, pass: &mut wgpu::RenderPass, plane: Plane) {
        let stage = usize::from(plane != Plane::Scene);
        pass.set_bind_group(0, &self.views[stage].1, &[]);
        self.batches.draws.begin(pass);
        for batch in
            self.batches.batches.iter().filter(|batch| batch.plane == plane && !batch.range.is_empty())
        {
            let (pipeline, table) = match batch.painter {
                Painter::Shapes => (&self.shapes[stage], &self.instances),
                Painter::Custom(index) => (&self.batches.customs[index].pipelines[stage], &self.instances),
                Painter::Crowd => (&self.crowd, &self.agents),
                Painter::Sprites(sheet) | Painter::SpriteCrowd(sheet) | Painter::Copies(sheet, _) => {
                    let Some(sprites) = self.batches.sprites.as_ref().filter(|_| sprites::IS_BUILT) else {
                        continue;
                    };
                    pass.set_bind_group(2, sprites.sheet(sheet), &[]);
                    match batch.painter {
                        Painter::Sprites(_) => (&sprites.quads[stage], &sprites.instances),
                        Painter::Copies(..) => (&sprites.copies, &sprites.places),
                        _ => (&sprites.crowd, &self.agents),
                    }
                }
                Painter::Space => {
                    self.space.iter().filter(|_| space::IS_BUILT).for_each(|space| space.lay(pass));
                    pass.set_bind_group(0, &self.views[stage].1, &[]);
                    continue;
                }
            };
            pass.set_pipeline(pipeline);
            pass.set_bind_group(1, &table.group, &[]);
            self.batches.draws.draw(pass, batch.first_draw, batch.range.len());
        }
    }
}

pub(crate) fn linear(srgb: f32) -> f32 {
    if srgb <= 0.04045 { srgb / 12.92 } else { pow((srgb + 0.055) / 1.055, 2.4) }
}

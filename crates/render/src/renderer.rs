//! One picture: the scene, its bloom, and then the HUD and menus at full resolution.

use crate::batches::{Batches, Painter};
use crate::gpu::{begin_pass, left_out};
use crate::pipelines::{Layout, Staged};
use crate::post::Post;
use crate::quads::Table;
use crate::space::{self, Space};
use crate::text::{SystemFonts, Typesetter};
use crate::{Gpu, RenderError, night, sprites};
use hotarubi_core::host::{DrawList, MAX_SKINS, Plane, Quality, SkinInstance, Viewport};
use hotarubi_core::{Rect, Vec2, math::pow, vec2};
use wgpu::BufferUsages;

/// `HbView` up to its skins.
type ViewHead = [[f32; 4]; 4];
/// The letterbox margins are the backdrop, this much darker.
const MARGIN_SHADE: f32 = 0.35;

/// A web build leaves insets out of its download unless asked.
const HAS_INSETS: bool = cfg!(any(feature = "views", not(target_arch = "wasm32")));

/// Where the logical screen lies on what is drawn into.
#[derive(Clone, Copy)]
struct Surface {
    /// In its own pixels.
    size: Vec2,
    origin: Vec2,
    /// Its pixels for each logical one.
    scale: Vec2,
}

pub(crate) struct Renderer {
    pub gpu: Gpu,
    layout: Layout,
    /// For the scene, then the screen.
    shapes: [wgpu::RenderPipeline; 2],
    /// Likewise, and then for each inset.
    views: Vec<(wgpu::Buffer, wgpu::BindGroup)>,
    crowd: Staged,
    post: Post,
    /// Made for the first picture that has 3D.
    space: Option<Space>,
    batches: Batches,
    instances: Table,
    agents: Table,
    /// The versions of the agents and the figures that the GPU has.
    pub uploaded: [Option<u64>; 2],
}

impl Renderer {
    /// `format` must not be an sRGB one: the last pass encodes by itself, so that all backends agree.
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat, fonts: Box<dyn SystemFonts>) -> Self {
        let (layout, typesetter) = (Layout::new(&gpu, format), Typesetter::new(&gpu, fonts));
        Self {
            shapes: layout.shapes(&gpu),
            views: Vec::new(),
            crowd: layout.crowd(&gpu),
            post: Post::new(&gpu, &layout),
            space: None,
            batches: Batches::new(&gpu, typesetter),
            instances: Table::new(&gpu, &layout, wgpu::TextureFormat::Rgba32Uint),
            agents: Table::new(&gpu, &layout, wgpu::TextureFormat::Rgba32Uint),
            uploaded: [None; 2],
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
        if self.uploaded[0].replace(list.agents_version) != Some(list.agents_version) {
            self.agents.fill(&self.gpu, &self.layout, &list.agents)?;
        }
        if let Some(sprites) = self.batches.sprites.as_mut().filter(|_| sprites::IS_BUILT)
            && self.uploaded[1].replace(list.figures_version) != Some(list.figures_version)
        {
            sprites.figures.fill(&self.gpu, &self.layout, &list.figures)?;
        }
        if !HAS_INSETS && !list.insets.is_empty() {
            return Err(left_out("insets", "views"));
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
        let in_scene = Surface { size: scene, origin: Vec2::ZERO, scale: scene / list.screen };
        let on_screen = Surface { size: canvas, origin, scale: Vec2::splat(scale) };
        let shaken = Surface { origin: shake * in_scene.scale, ..in_scene };
        self.write_view(0, list, shaken, list.camera);
        self.write_view(1, list, on_screen, list.camera);
        for (index, inset) in list.insets.iter().enumerate().filter(|_| HAS_INSETS) {
            self.write_view(
                2 + index,
                list,
                if inset.plane == Plane::Scene { shaken } else { on_screen },
                inset.camera,
            );
        }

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
        if let Some(night) = self.batches.night.as_ref().filter(|_| night::IS_BUILT) {
            night.draw(&mut encoder, &self.views[0].1, &self.batches.draws);
        }
        let mut pass = begin_pass(&mut encoder, self.post.scene(), Some([red, green, blue].map(linear)));
        self.draw(&mut pass, list, Plane::Scene, in_scene, [Vec2::ZERO, scene]);
        drop(pass);
        self.post.draw_bloom(&mut encoder);
        let margin = [red, green, blue].map(|channel| channel * MARGIN_SHADE);
        let mut pass = begin_pass(&mut encoder, &target.create_view(&Default::default()), Some(margin));
        pass.set_viewport(origin.x, origin.y, shown.x, shown.y, 0.0, 1.0);
        self.post.compose(&mut pass);
        pass.set_viewport(0.0, 0.0, canvas.x, canvas.y, 0.0, 1.0);
        self.draw(&mut pass, list, Plane::Hud, on_screen, [origin, origin + shown]);
        self.draw(&mut pass, list, Plane::Overlay, on_screen, [Vec2::ZERO, canvas]);
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.check()
    }

    pub fn draw_calls(&self) -> usize {
        self.batches.batches.iter().filter(|batch| !batch.range.is_empty()).count()
    }

    fn write_view(&mut self, index: usize, list: &DrawList, surface: Surface, (center, zoom): (Vec2, f32)) {
        if index == self.views.len() {
            let buffer = self
                .gpu
                .buffer(size_of::<ViewHead>() + MAX_SKINS * size_of::<SkinInstance>(), BufferUsages::UNIFORM);
            let atlas = self.batches.typesetter.atlas.texture.create_view(&Default::default());
            let group = self.layout.bind(&self.gpu, &buffer, &atlas);
            self.views.push((buffer, group));
        }
        let to_clip = vec2(2.0, -2.0) / surface.size;
        let (scale, shift) = (surface.scale * to_clip, surface.origin * to_clip + vec2(-1.0, 1.0));
        let head: ViewHead = [
            [scale.x, scale.y, shift.x, shift.y],
            [list.screen.x, list.screen.y, 1.0 / surface.scale.y, list.time],
            [center.x, center.y, zoom, 0.0],
            [list.blend, list.hit_flash, list.is_pixel_perfect.into(), 0.0],
        ];
        let buffer = &self.views[index].0;
        self.gpu.queue.write_buffer(buffer, 0, bytemuck::bytes_of(&head));
        if index != 1 && !list.skins.is_empty() {
            self.gpu.queue.write_buffer(
                buffer,
                size_of::<ViewHead>() as u64,
                bytemuck::cast_slice(&list.skins),
            );
        }
    }

    /// Draws a plane between two corners of `surface`.
    fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        list: &DrawList,
        plane: Plane,
        surface: Surface,
        [min, max]: [Vec2; 2],
    ) {
        let stage = usize::from(plane != Plane::Scene);
        let (mut last_clip, mut last_view) = (None, None);
        self.batches.draws.begin(pass);
        for batch in
            self.batches.batches.iter().filter(|batch| batch.plane == plane && !batch.range.is_empty())
        {
            let on_surface = |point: Vec2| (surface.origin + point * surface.scale).round().max(min).min(max);
            let clip = list.clips.get(usize::from(batch.clip).wrapping_sub(1));
            let [from, to] = clip.map_or([min, max], |clip: &Rect| [clip.min(), clip.max()].map(on_surface));
            if !from.cmplt(to).all() {
                continue;
            }
            if last_clip.replace(batch.clip) != Some(batch.clip) {
                pass.set_scissor_rect(
                    from.x as u32,
                    from.y as u32,
                    (to.x - from.x) as u32,
                    (to.y - from.y) as u32,
                );
            }
            let inset = usize::from(batch.inset);
            let is_inset = HAS_INSETS && inset > 0 && list.insets[inset - 1].plane == plane;
            let view = if is_inset { 1 + inset } else { stage };
            if last_view.replace(view) != Some(view) {
                pass.set_bind_group(0, &self.views[view].1, &[]);
            }
            if let Some((pipeline, table)) = self.bind(pass, batch.painter, stage) {
                pass.set_pipeline(pipeline);
                pass.set_bind_group(1, &table.group, &[]);
                self.batches.draws.draw(pass, batch.first_draw, batch.range.len());
            } else if let Some(space) = self.space.as_ref().filter(|_| space::IS_BUILT) {
                space.lay(pass);
                last_view = None;
            }
        }
        // On WebGL2 the last clip would outlast the pass, and cut the picture as it is copied to the canvas.
        if last_clip.is_some() {
            pass.set_scissor_rect(min.x as u32, min.y as u32, (max.x - min.x) as u32, (max.y - min.y) as u32);
        }
    }

    /// Binds what only this painter needs, and gives its pipeline and records. 3D has none.
    fn bind(
        &self,
        pass: &mut wgpu::RenderPass,
        painter: Painter,
        stage: usize,
    ) -> Option<(&wgpu::RenderPipeline, &Table)> {
        let (staged, table) = match painter {
            Painter::Space => return None,
            Painter::Shapes => return Some((&self.shapes[stage], &self.instances)),
            Painter::Custom(index) => {
                return Some((&self.batches.customs[index].pipelines[stage], &self.instances));
            }
            Painter::Crowd => (&self.crowd, &self.agents),
            Painter::Night(map) => {
                let night = self.batches.night.as_ref().filter(|_| night::IS_BUILT)?;
                if let Some(map) = map {
                    pass.set_bind_group(2, night.light_map(map), &[]);
                }
                (if map.is_some() { &night.darken } else { &night.shroud }, &night.table)
            }
            Painter::Sprites(sheet)
            | Painter::SpriteCrowd(sheet)
            | Painter::Copies(sheet)
            | Painter::Figures(sheet) => {
                let sprites = self.batches.sprites.as_ref().filter(|_| sprites::IS_BUILT)?;
                pass.set_bind_group(2, sprites.sheet(sheet), &[]);
                match painter {
                    Painter::Sprites(_) => (&sprites.quads, &sprites.instances),
                    Painter::Copies(_) => (&sprites.copies, &sprites.places),
                    Painter::SpriteCrowd(_) => (&sprites.crowd, &self.agents),
                    _ => {
                        pass.set_bind_group(3, &sprites.instances.group, &[]);
                        (&sprites.posed, &sprites.figures)
                    }
                }
            }
        };
        Some((staged.get(&self.gpu, &self.layout, stage), table))
    }
}

pub(crate) fn linear(srgb: f32) -> f32 {
    if srgb <= 0.04045 { srgb / 12.92 } else { pow((srgb + 0.055) / 1.055, 2.4) }
}

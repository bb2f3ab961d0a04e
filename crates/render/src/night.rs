//! What night and fog of war need on the GPU. It is made for the first picture that has either.
//!
//! Each lamp near a wall has a row of the *shadow map*, which says how far its light gets in each direction. Lamps are
//! then drawn over the ambient colour in a *light map* for each view, and that multiplies the picture.

use crate::gpu::begin_pass;
use crate::pipelines::{Layout, Recipe, Source, Staged, VIEW};
use crate::quads::{Draws, Table};
use crate::{Gpu, RenderError};
use bytemuck::{Pod, Zeroable};
use hotarubi_core::host::{Blocker, DrawList, Entry, Item, Lamp};
use hotarubi_core::{Color, Rect, Vec2, vec2};
use std::ops::Range;
use wgpu::{BlendComponent, BlendFactor, BlendState, TextureFormat, TextureUsages};

/// A web build leaves night out of its download unless asked.
pub const IS_BUILT: bool = cfg!(any(feature = "night", not(target_arch = "wasm32")));
/// Directions, then lamps. `night.wgsl` has the same figures.
const SHADOWS: [u32; 2] = [512, 256];
/// The longer side of a light map, at most. Light is soft, so more would not be seen.
const LIGHT_SIDE: f32 = 1024.0;
/// The walls in reach of each lamp, summed.
const MAX_PAIRS: usize = 1 << 16;

/// A lamp, a darkness or a fog: `Patch` in `night.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Patch {
    center: [f32; 2],
    half_size: [f32; 2],
    color: [f32; 4],
    cone: [f32; 4],
    cells: [u32; 4],
}

struct Map {
    size: [u32; 2],
    view: wgpu::TextureView,
    as_source: wgpu::BindGroup,
}

/// One view's lamps.
struct Lighting {
    ambient: Color,
    lamps: Range<usize>,
    first_draw: usize,
}

pub struct Night {
    cast: wgpu::RenderPipeline,
    shine: wgpu::RenderPipeline,
    pub darken: Staged,
    pub shroud: Staged,
    /// The walls of each lamp and the cells of each fog, and then the patches.
    pub table: Table,
    texels: Vec<[u32; 4]>,
    patches: Vec<Patch>,
    unused: wgpu::Buffer,
    shadows: Map,
    rows: u32,
    maps: Vec<Map>,
    lightings: Vec<Lighting>,
}

fn blend(src_factor: BlendFactor, dst_factor: BlendFactor) -> Option<BlendState> {
    let color = BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    Some(BlendState { color, alpha: BlendComponent::OVER })
}

impl Map {
    fn new(gpu: &Gpu, layout: &Layout, unused: &wgpu::Buffer, size: [u32; 2], format: TextureFormat) -> Self {
        let view =
            gpu.texture(size, format, TextureUsages::RENDER_ATTACHMENT).create_view(&Default::default());
        Self { size, as_source: layout.bind(gpu, unused, &view), view }
    }
}

impl Night {
    pub fn new(gpu: &Gpu, layout: &Layout) -> Self {
        let module = &gpu.shader(&[VIEW, wgsl!("night.wgsl")].concat());
        let pipeline = |vertex, fragment, source, format, blend| {
            layout.pipeline_into(gpu, Recipe { module, vertex, fragment, source, stage: 0, blend }, format)
        };
        // Each lamp takes a share of the darkness that is left, so that many never burn white.
        let (lighten, multiply) =
            (blend(BlendFactor::One, BlendFactor::OneMinusSrc), blend(BlendFactor::Dst, BlendFactor::Zero));
        let unused = gpu.buffer(16, wgpu::BufferUsages::UNIFORM);
        Self {
            cast: pipeline("place_row", "cast_rays", Source::Quads, TextureFormat::R8Unorm, None),
            shine: pipeline("place_lamp", "shine", Source::TexturedQuads, TextureFormat::Rgba8Unorm, lighten),
            darken: Staged::new(module, "place_cover", "darken", Source::TexturedQuads).blend(multiply),
            shroud: Staged::new(module, "place_cover", "shroud", Source::Quads),
            table: Table::new(gpu, layout, TextureFormat::Rgba32Uint),
            texels: Vec::new(),
            patches: Vec::new(),
            shadows: Map::new(gpu, layout, &unused, SHADOWS, TextureFormat::R8Unorm),
            unused,
            rows: 0,
            maps: Vec::new(),
            lightings: Vec::new(),
        }
    }

    pub fn begin(&mut self) {
        self.texels.clear();
        self.patches.clear();
        self.lightings.clear();
        self.rows = 0;
    }

    /// Takes a night or a fog. It gives the number of its patch and, for a night, of its light map.
    pub fn add(
        &mut self,
        gpu: &Gpu,
        layout: &Layout,
        list: &DrawList,
        entry: &Entry,
    ) -> (usize, Option<usize>) {
        let (mut patch, mut map) = (Patch::default(), None);
        match entry.item {
            Item::Night(area, ambient, ref walls) => {
                // On whole pixels, so that a pixel-perfect game's texels are its own.
                let area = Rect::between(area.min().floor(), area.max().ceil());
                let first = self.patches.len();
                for lamp in list.lamps.iter().filter(|lamp| lamp.inset == entry.inset) {
                    self.add_lamp(lamp, area, &list.blockers[walls.clone()]);
                }
                map = Some(self.lightings.len());
                self.prepare_map(gpu, layout, area.size);
                self.lightings.push(Lighting { ambient, lamps: first..self.patches.len(), first_draw: 0 });
                patch.center = area.center.into();
                patch.half_size = (area.size / 2.0).into();
            }
            Item::Fog(area, color, columns, ref cells) => {
                let first = self.texels.len();
                self.texels.resize(first + cells.len().div_ceil(16), [0; 4]);
                bytemuck::cast_slice_mut(&mut self.texels[first..])[..cells.len()]
                    .copy_from_slice(&list.fog[cells.clone()]);
                patch.center = area.center.into();
                patch.half_size = (area.size / 2.0).into();
                patch.color = color.to_array();
                patch.cells = [first, columns, cells.len() / columns, 0].map(|figure| figure as u32);
            }
            _ => {}
        }
        self.patches.push(patch);
        (self.patches.len() - 1, map)
    }

    fn prepare_map(&mut self, gpu: &Gpu, layout: &Layout, extent: Vec2) {
        let size = (extent * (LIGHT_SIDE / extent.max_element()).min(1.0))
            .to_array()
            .map(|side| (side as u32).max(1));
        let index = self.lightings.len();
        if self.maps.get(index).is_none_or(|map| map.size != size) {
            self.maps.truncate(index);
            self.maps.push(Map::new(gpu, layout, &self.unused, size, TextureFormat::Rgba8Unorm));
        }
    }

    fn add_lamp(&mut self, lamp: &Lamp, area: Rect, walls: &[Blocker]) {
        let first = self.texels.len();
        for wall in if lamp.casts_shadows && self.rows < SHADOWS[1] { walls } else { &[] } {
            let offset = wall.center - lamp.center;
            let past = vec2(offset.dot(wall.heading), wall.heading.perp_dot(offset)).abs() - wall.half_size
                + wall.rounding;
            let (squared_gap, reach) = (past.max(Vec2::ZERO).length_squared(), lamp.radius + wall.rounding);
            if squared_gap < reach * reach
                && squared_gap > wall.rounding * wall.rounding
                && self.texels.len() < 2 * MAX_PAIRS
            {
                let [center, half_size, depths] = [offset, wall.half_size, vec2(wall.rounding, wall.face)]
                    .map(|pair| (pair / lamp.radius).to_array());
                let texels: [[u32; 4]; 2] =
                    bytemuck::cast([center, half_size, wall.heading.to_array(), depths]);
                self.texels.extend(texels);
            }
        }
        let count = (self.texels.len() - first) / 2;
        let row = if count == 0 { -1.0 } else { self.rows as f32 };
        self.rows += u32::from(count > 0);
        let to_clip = vec2(2.0, -2.0) / area.size;
        self.patches.push(Patch {
            center: ((lamp.center - area.center) * to_clip).into(),
            half_size: (lamp.radius * to_clip).into(),
            color: lamp.color.to_array(),
            cone: [lamp.heading.x, lamp.heading.y, lamp.spread, row],
            cells: [first as u32, count as u32, 0, 0],
        });
    }

    /// Hands the GPU all that was added, and gives the record of the first patch.
    pub fn upload(&mut self, gpu: &Gpu, layout: &Layout, draws: &mut Draws) -> Result<usize, RenderError> {
        let first = self.texels.len().div_ceil(4);
        self.texels.resize(4 * first, [0; 4]);
        self.texels.extend_from_slice(bytemuck::cast_slice(&self.patches));
        self.table.fill(gpu, layout, &self.texels)?;
        for lighting in &mut self.lightings {
            lighting.first_draw = draws.add(first + lighting.lamps.start..first + lighting.lamps.end, 0);
        }
        Ok(first)
    }

    /// Fills the shadow map and the light maps. `view` may be any.
    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder, view: &wgpu::BindGroup, draws: &Draws) {
        let begin = |pass: &mut wgpu::RenderPass, pipeline| {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, view, &[]);
            pass.set_bind_group(1, &self.table.group, &[]);
            draws.begin(pass);
        };
        if self.rows > 0 {
            let pass = &mut begin_pass(encoder, &self.shadows.view, Some([1.0; 3]));
            begin(pass, &self.cast);
            self.lightings
                .iter()
                .for_each(|lighting| draws.draw(pass, lighting.first_draw, lighting.lamps.len()));
        }
        for (Lighting { ambient, lamps, first_draw }, map) in self.lightings.iter().zip(&self.maps) {
            let [red, green, blue, _] = ambient.to_array();
            let pass = &mut begin_pass(encoder, &map.view, Some([red, green, blue]));
            begin(pass, &self.shine);
            pass.set_bind_group(2, &self.shadows.as_source, &[]);
            draws.draw(pass, *first_draw, lamps.len());
        }
    }

    pub fn light_map(&self, index: usize) -> &wgpu::BindGroup {
        &self.maps[index].as_source
    }
}

//! Turns a frame's items into as few draws as their order allows.

use crate::custom::{Custom, Role};
use crate::gpu::left_out;
use crate::night::{self, Night};
use crate::pipelines::Layout;
use crate::quads::Draws;
use crate::sprites::{self, Sprites};
use crate::text::Typesetter;
use crate::{Gpu, RenderError};
use hotarubi_core::Shader;
use hotarubi_core::host::{DrawList, Entry, Instance, Item, Plane};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Painter {
    Shapes,
    Crowd,
    Space,
    /// An index into `customs`.
    Custom(usize),
    /// Each has the index of its sheet.
    Sprites(usize),
    SpriteCrowd(usize),
    Copies(usize),
    Figures(usize),
    /// With the index of its light map, unless it is a fog.
    Night(Option<usize>),
}

pub struct Batch {
    pub plane: Plane,
    pub clip: u16,
    pub inset: u8,
    pub painter: Painter,
    /// A costume, or a shift of skins.
    detail: u8,
    /// Of the frame's agents for a crowd, of its sprites, places or figures for those, of the night's patches, and otherwise of `instances`.
    pub range: Range<usize>,
    /// In [`Batches::draws`].
    pub first_draw: usize,
}

impl Batch {
    fn new(entry: &Entry, painter: Painter, range: Range<usize>) -> Self {
        let detail = match entry.item {
            Item::Copies(.., costume) | Item::Figures(.., costume) => costume,
            _ => entry.skin_shift,
        };
        Self {
            plane: entry.plane,
            clip: entry.clip,
            inset: entry.inset,
            painter,
            detail,
            range,
            first_draw: 0,
        }
    }
}

pub struct Batches {
    pub batches: Vec<Batch>,
    pub draws: Draws,
    pub instances: Vec<Instance>,
    pub customs: Vec<Custom>,
    pub sprites: Option<Sprites>,
    pub night: Option<Night>,
    pub typesetter: Typesetter,
}

impl Batches {
    pub fn new(gpu: &Gpu, typesetter: Typesetter) -> Self {
        Self {
            batches: Vec::with_capacity(256),
            draws: Draws::new(gpu),
            instances: Vec::with_capacity(16_384),
            customs: Vec::new(),
            sprites: None,
            night: None,
            typesetter,
        }
    }

    pub fn fill(&mut self, gpu: &Gpu, layout: &Layout, list: &DrawList) -> Result<(), RenderError> {
        self.batches.clear();
        self.instances.clear();
        self.typesetter.atlas.begin_frame();
        if sprites::IS_BUILT && (self.sprites.is_some() || list.sprites.len() + list.costumes.len() > 0) {
            self.sprites.get_or_insert_with(|| Sprites::new(gpu, layout)).begin(gpu, layout, list)?;
        }
        self.night.iter_mut().filter(|_| night::IS_BUILT).for_each(Night::begin);
        for entry in list.sorted() {
            let (start, item) = (self.instances.len(), &entry.item);
            let painter = match item {
                Item::Crowd(range) => {
                    self.batches.push(Batch::new(entry, Painter::Crowd, range.clone()));
                    continue;
                }
                Item::Sprites(texture, range)
                | Item::SpriteCrowd(texture, range)
                | Item::Copies(texture, range, _)
                | Item::Figures(texture, range, _) => {
                    let sprites = self
                        .sprites
                        .as_mut()
                        .filter(|_| sprites::IS_BUILT)
                        .ok_or_else(|| left_out("sprites", "sprites"))?;
                    let sheet = sprites.find(gpu, layout, texture)?;
                    let painter = match *item {
                        Item::Sprites(..) => Painter::Sprites(sheet),
                        Item::Copies(..) => Painter::Copies(sheet),
                        Item::Figures(..) => Painter::Figures(sheet),
                        _ => Painter::SpriteCrowd(sheet),
                    };
                    self.batches.push(Batch::new(entry, painter, range.clone()));
                    continue;
                }
                Item::Night(..) | Item::Fog(..) if night::IS_BUILT => {
                    let (patch, map) = self
                        .night
                        .get_or_insert_with(|| Night::new(gpu, layout))
                        .add(gpu, layout, list, entry);
                    self.batches.push(Batch::new(entry, Painter::Night(map), patch..patch + 1));
                    continue;
                }
                Item::Night(..) | Item::Fog(..) => return Err(left_out("night or fog", "night")),
                Item::Space => {
                    self.batches.push(Batch::new(entry, Painter::Space, 0..1));
                    continue;
                }
                Item::Text(run) => {
                    self.typesetter.set(&list.strings[run.bytes.clone()], run, &mut self.instances);
                    Painter::Shapes
                }
                Item::Shape(instance) => {
                    self.instances.push(*instance);
                    Painter::Shapes
                }
                Item::Shaded(instance, shader) | Item::Background(instance, shader) => {
                    let role = if matches!(item, Item::Shaded(..)) { Role::Sprite } else { Role::Background };
                    let index = self.custom(gpu, layout, *shader, role);
                    if self.customs[index].is_ready()? {
                        self.instances.push(*instance);
                    }
                    Painter::Custom(index)
                }
            };
            match self.batches.last_mut() {
                Some(last) if (last.plane, last.clip, last.painter) == (entry.plane, entry.clip, painter) => {
                    last.range.end = self.instances.len()
                }
                _ => self.batches.push(Batch::new(entry, painter, start..self.instances.len())),
            }
        }
        self.list_draws(gpu, layout)
    }

    fn list_draws(&mut self, gpu: &Gpu, layout: &Layout) -> Result<(), RenderError> {
        self.draws.clear();
        let first_patch = match &mut self.night {
            Some(night) if night::IS_BUILT => night.upload(gpu, layout, &mut self.draws)?,
            _ => 0,
        };
        for batch in &mut self.batches {
            let first = if matches!(batch.painter, Painter::Night(_)) { first_patch } else { 0 };
            batch.first_draw =
                self.draws.add(first + batch.range.start..first + batch.range.end, batch.detail);
        }
        self.draws.upload(gpu);
        Ok(())
    }

    fn custom(&mut self, gpu: &Gpu, layout: &Layout, shader: Shader, role: Role) -> usize {
        // Comparing addresses first spares a comparison of the whole text for each sprite.
        let is_same = |known: Shader| std::ptr::eq(known.source(), shader.source()) || known == shader;
        self.customs
            .iter()
            .position(|custom| custom.source.1 == role && is_same(custom.source.0))
            .unwrap_or_else(|| {
                self.customs.push(Custom::new(gpu, layout, shader, role));
                self.customs.len() - 1
            })
    }
}

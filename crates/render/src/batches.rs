//! Turns a frame's items into as few draws as their order allows.

use crate::custom::{Custom, Role};
use crate::pipelines::Layout;
use crate::quads::Draws;
use crate::sprites::{self, Sprites};
use crate::text::Typesetter;
use crate::{Gpu, RenderError};
use hotarubi_core::Shader;
use hotarubi_core::host::{DrawList, Instance, Item, Plane};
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
    /// This one also has its costume.
    Copies(usize, u8),
}

pub struct Batch {
    pub plane: Plane,
    pub painter: Painter,
    /// Of the frame's agents for a crowd, of its sprites or places for those, and otherwise of `instances`.
    pub range: Range<usize>,
    /// In [`Batches::draws`].
    pub first_draw: usize,
}

impl Batch {
    fn new(plane: Plane, painter: Painter, range: Range<usize>) -> Self {
        Self { plane, painter, range, first_draw: 0 }
    }
}

pub struct Batches {
    pub batches: Vec<Batch>,
    pub draws: Draws,
    pub instances: Vec<Instance>,
    pub customs: Vec<Custom>,
    pub sprites: Option<Sprites>,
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
        for (plane, item) in list.items() {
            let start = self.instances.len();
            let painter = match item {
                Item::Crowd(range) => {
                    self.batches.push(Batch::new(plane, Painter::Crowd, range.clone()));
                    continue;
                }
                Item::Sprites(texture, range)
                | Item::SpriteCrowd(texture, range)
                | Item::Copies(texture, range, _) => {
                    let sprites =
                        self.sprites.as_mut().filter(|_| sprites::IS_BUILT).ok_or_else(sprites::left_out)?;
                    let sheet = sprites.find(gpu, layout, texture)?;
                    let painter = match *item {
                        Item::Sprites(..) => Painter::Sprites(sheet),
                        Item::Copies(.., costume) => Painter::Copies(sheet, costume),
                        _ => Painter::SpriteCrowd(sheet),
                    };
                    self.batches.push(Batch::new(plane, painter, range.clone()));
                    continue;
                }
                Item::Space => {
                    self.batches.push(Batch::new(plane, Painter::Space, 0..1));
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
                Some(last) if last.plane == plane && last.painter == painter => {
                    last.range.end = self.instances.len()
                }
                _ => self.batches.push(Batch::new(plane, painter, start..self.instances.len())),
            }
        }
        self.list_draws(gpu);
        Ok(())
    }

    fn list_draws(&mut self, gpu: &Gpu) {
        self.draws.clear();
        for batch in &mut self.batches {
            let costume = if let Painter::Copies(_, costume) = batch.painter { costume } else { 0 };
            batch.first_draw = self.draws.add(batch.range.clone(), costume);
        }
        self.draws.upload(gpu);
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

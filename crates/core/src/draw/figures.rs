//! Crowds in which each agent has a pose of its own, and can overlap by y.

use super::crowd::whole;
use super::frame::Frame;
use super::list::{FigureInstance, Item, MAX_COSTUMES, SpriteInstance};
use super::packing::{MAX_BANDS, NO_FIGURE, Packing};
use super::sprites::flags;
use crate::art::{Color, Flash, SpriteSet};
use crate::math::{Animated, Moment, cos, sin};
use glam::{Vec2, vec2};
use hotarubi_crowd::{AgentRef, Crowd, Threads};
use std::ops::Range;

/// Of a record's `sprite`, under its flash.
const SPRITE_BITS: u32 = 12;

/// How one figure is drawn.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Pose {
    sprite: usize,
    tint: [u8; 4],
    heading: Vec2,
    /// Negative if it is flipped.
    scale: f32,
    flash: Flash,
    is_hidden: bool,
}

impl Pose {
    /// As the sprite of this number in the set, or as its last. A pixel of it is one unit wide.
    #[inline]
    pub fn new(sprite: usize) -> Self {
        Self {
            sprite,
            tint: [u8::MAX; 4],
            heading: Vec2::X,
            scale: 1.0,
            flash: Flash::default(),
            is_hidden: false,
        }
    }

    /// Multiplies its colours and opacity.
    #[inline]
    pub fn tint(self, color: Color) -> Self {
        Self { tint: color.to_array().map(|share| whole(share * 255.0, 0.0, 255.0) as u8), ..self }
    }

    /// Turns it so that its right side leads along `direction`, of any length.
    #[inline]
    pub fn heading(self, direction: Vec2) -> Self {
        Self { heading: direction, ..self }
    }

    /// Turns it clockwise by `angle` radians. [`heading`](Self::heading) takes no sine, so is the quicker.
    #[inline]
    pub fn angle(self, angle: f32) -> Self {
        self.heading(vec2(cos(angle), sin(angle)))
    }

    /// Multiplies its size.
    #[inline]
    pub fn scale(self, scale: f32) -> Self {
        Self { scale: self.scale * scale.abs(), ..self }
    }

    /// Mirrors it, left to right, before any turn.
    #[inline]
    pub fn flip(self, flips: bool) -> Self {
        Self { scale: if flips { -self.scale } else { self.scale }, ..self }
    }

    /// Whitens it when it is hit.
    #[inline]
    pub fn flash(self, flash: Flash) -> Self {
        Self { flash, ..self }
    }

    /// Leaves it out.
    #[inline]
    pub fn hide(self, is_hidden: bool) -> Self {
        Self { is_hidden, ..self }
    }

    #[inline]
    fn record(self, position: Vec2, before: Vec2, last_sprite: usize, tick: u32) -> FigureInstance {
        let upper_half = |value: f32| (value.to_bits().wrapping_add(1 << 15) >> 16) as u16;
        FigureInstance {
            position: position.into(),
            back: (before - position).to_array().map(upper_half),
            heading: self.heading.to_array().map(upper_half),
            tint: self.tint,
            scale: upper_half(self.scale),
            sprite: self.sprite.min(last_sprite) as u16
                | u16::from(self.flash.age(tick).min(15)) << SPRITE_BITS,
        }
    }
}

/// Gathers the figures of one draw, which is made when this is dropped. See [`Frame::figures`].
pub struct Figures<'a> {
    frame: &'a mut Frame,
    set: &'a SpriteSet,
    /// Where they are in the list, if this tick has packed them already.
    packed: Option<Range<usize>>,
    /// Over all that has been gathered.
    slots: usize,
    threads: Threads,
    is_by_y: bool,
    layer: i8,
    overlay: Option<(&'a SpriteSet, i8)>,
}

impl Frame {
    /// Draws crowds and single things with sprites from `set`, in one draw. Their poses are asked for once a tick,
    /// however many pictures that has. The web build needs the feature `sprites`.
    ///
    /// ```
    /// # use hotarubi_core::{Pose, SpriteSet, prelude::*};
    /// # fn draw(frame: &mut Frame, set: &SpriteSet, army: &Crowd<Color>, tree: Vec2) {
    /// frame
    ///     .figures(set)
    ///     .crowd(army, |agent| Pose::new(0).tint(*agent.data()).flip(agent.motion().x < 0.0))
    ///     .one(tree, Pose::new(1))
    ///     .by_y();
    /// # }
    /// ```
    ///
    /// # Panics
    /// Past 128 calls and sprites over a frame's figures, crowds and copies.
    pub fn figures<'a>(&'a mut self, set: &'a SpriteSet) -> Figures<'a> {
        assert!(self.list.costumes.len() < MAX_COSTUMES, "figures, crowds and copies take at most 128 draws");
        let (address, packed) = (set.0.as_ptr().addr(), &mut self.packed);
        let mut records = packed.for_inset(address, self.target.inset).map(|packing| packing.records);
        if records.is_none() {
            let call = packed.figure_calls;
            packed.figure_calls += 1;
            let start = call.checked_sub(1).map_or(0, |before| packed.figure_ends[before]);
            records = packed.figure_ends.get(call).map(|&end| start..end);
            if let Some(records) = records.clone() {
                packed.drawn.push(Packing { address, records, skins: 0..0, inset: self.target.inset });
            }
        }
        packed.slots.clear();
        Figures {
            frame: self,
            set,
            packed: records,
            slots: 0,
            threads: Threads::default(),
            is_by_y: false,
            layer: 0,
            overlay: None,
        }
    }
}

impl<'a> Figures<'a> {
    /// Adds every agent of a crowd or an army. `pose` is asked on the threads that it [runs on](Crowd::run_on).
    pub fn crowd<T: Copy + Sync>(
        mut self,
        crowd: &Crowd<T>,
        pose: impl Fn(AgentRef<T>) -> Pose + Sync,
    ) -> Self {
        if self.frame.target.inset == 0 {
            self.frame.inspect_crowd(crowd);
        }
        if self.packed.is_some() {
            return self;
        }
        let (last_sprite, tick, first_slot) = (self.set.0.len() - 1, self.frame.moment.tick, self.slots);
        for (table, (_, data)) in crowd.tables().enumerate() {
            crowd.threads().fill_both(self.frame.packed.make_room(data.len()), |first, figures, slots| {
                for (row, (figure, slot)) in (first..).zip(figures.iter_mut().zip(slots)) {
                    let Some(agent) = crowd.in_row(table, row) else { continue };
                    let (position, before, own_slot) =
                        (agent.position().into(), agent.previous().into(), agent.slot());
                    let pose = pose(agent);
                    if !pose.is_hidden {
                        *figure = pose.record(position, before, last_sprite, tick);
                        *slot = (first_slot + own_slot) as u32;
                    }
                }
            });
        }
        self.slots += crowd.slots();
        if crowd.threads().count() > self.threads.count() {
            self.threads = crowd.threads().clone();
        }
        self
    }

    /// Adds things that are no agents, such as trees, each at a `Vec2` or a [`Smooth`](crate::Smooth) one.
    pub fn each<P: Animated<Value = Vec2>>(mut self, things: impl IntoIterator<Item = (P, Pose)>) -> Self {
        if self.packed.is_none() {
            let (last_sprite, tick) = (self.set.0.len() - 1, self.frame.moment.tick);
            for (place, pose) in things {
                let [before, position] = [0.0, 1.0].map(|blend| place.at(Moment { tick, blend }));
                if !pose.is_hidden && position.is_finite() {
                    let (figures, slots) = self.frame.packed.make_room(1);
                    figures[0] = pose.record(position, before, last_sprite, tick);
                    slots[0] = self.slots as u32;
                    self.slots += 1;
                }
            }
        }
        self
    }

    /// Adds one such thing.
    pub fn one(self, place: impl Animated<Value = Vec2>, pose: Pose) -> Self {
        self.each([(place, pose)])
    }

    /// Draws those that are lower on the screen in front, for a three-quarter view: give the sprites their pivots at
    /// their feet. Otherwise they overlap in a steady order, with later calls in front.
    pub fn by_y(mut self) -> Self {
        self.is_by_y = true;
        self
    }

    /// Higher layers are in front. The default is 0.
    pub fn layer(mut self, layer: i8) -> Self {
        self.layer = layer;
        self
    }

    /// Draws them all again on another layer, each as the sprite of the same number in `set`, with nothing packed twice:
    /// for eyes and windows that shine through the [night](Frame::night), or for shadows.
    ///
    /// # Panics
    /// Unless the two sets have as many sprites.
    pub fn overlay(mut self, set: &'a SpriteSet, layer: i8) -> Self {
        assert!(set.0.len() == self.set.0.len(), "an overlay has a sprite for each of the figures' own");
        self.overlay = Some((set, layer));
        self
    }

    fn pack(&mut self) -> Range<usize> {
        let Frame { list, packed, target, .. } = &mut *self.frame;
        let start = packed.figure_ends.last().copied().unwrap_or(0);
        if self.is_by_y {
            let count = sort_by_y(&packed.unsorted, &mut packed.slots, &mut packed.bands);
            // Each is about to be written, so the last tick's need not be wiped.
            list.figures.resize(start + count, FigureInstance::default());
        } else {
            list.figures.truncate(start);
            list.figures.resize(start + self.slots, FigureInstance::default());
        }
        let unsorted = &packed.unsorted[..];
        self.threads
            .scatter(&packed.slots, &mut list.figures[start..], |row, figure| *figure = unsorted[row]);
        list.figures_version += 1;
        packed.figure_ends.push(list.figures.len());
        let (address, records) = (self.set.0.as_ptr().addr(), start..list.figures.len());
        packed.drawn.push(Packing { address, records: records.clone(), skins: 0..0, inset: target.inset });
        records
    }
}

/// A counting sort, which leaves each figure's place in `places`, and returns how many there are.
fn sort_by_y(figures: &[FigureInstance], places: &mut [u32], bands: &mut Vec<u32>) -> usize {
    let (mut top, mut bottom, mut shown) = (f32::MAX, f32::MIN, 0);
    for (&FigureInstance { position: [_, y], .. }, _) in
        figures.iter().zip(&*places).filter(|(_, place)| **place != NO_FIGURE)
    {
        top = if y < top { y } else { top };
        bottom = if y > bottom { y } else { bottom };
        shown += 1;
    }
    // A power of two, counted from y = 0, so that still figures keep their bands while others come and go.
    let count = (4 * shown).clamp(1024, MAX_BANDS);
    let exponent_bits = f32::INFINITY.to_bits();
    let per_unit = f32::from_bits((count as f32 / (bottom - top).max(1.0)).to_bits() & exponent_bits);
    let first = (top * per_unit).floor();
    bands.clear();
    bands.resize(count + 2, 0);
    for (figure, band) in figures.iter().zip(&mut *places).filter(|(_, place)| **place != NO_FIGURE) {
        *band = whole(figure.position[1] * per_unit - first, 0.0, count as f32 + 1.0).into();
        bands[*band as usize] += 1;
    }
    let mut before = 0;
    for band in &mut *bands {
        before += std::mem::replace(band, before);
    }
    for place in places {
        if let Some(next) = bands.get_mut(*place as usize) {
            *place = *next;
            *next += 1;
        }
    }
    shown
}

impl Drop for Figures<'_> {
    fn drop(&mut self) {
        let records = self.packed.take().unwrap_or_else(|| self.pack());
        for (set, layer) in [(self.set, self.layer)].into_iter().chain(self.overlay) {
            self.frame.add_figures(set, records.clone(), layer);
        }
    }
}

impl Frame {
    fn add_figures(&mut self, set: &SpriteSet, records: Range<usize>, layer: i8) {
        let sprites = &*set.0;
        let (costume, first_sprite) = (self.list.costumes.len(), self.list.sprites.len());
        if first_sprite + sprites.len() > self.max_sprites || costume == MAX_COSTUMES {
            return;
        }
        for (sprite, mean_color) in sprites {
            let [origin, right, bottom] = sprite.corners.map(|corner| corner - sprite.pivot * sprite.size);
            self.list.sprites.push(SpriteInstance {
                corners: [origin, right - origin, bottom - origin].map(Vec2::into),
                texels: sprite.texels,
                tint: *mean_color,
                style: [flags(sprite, self.list.is_pixel_perfect), 0, 0, 0],
            });
        }
        // Of this, only the camera is read.
        self.add_costume(&sprites[0].0, 1.0);
        self.list.costumes[costume].first_sprite = first_sprite as u32;
        let entry = self.add_crowd(Item::Figures(sprites[0].0.texture.clone(), records, costume as u8), 0);
        self.list.entries.get_mut(entry).unwrap_or(&mut self.overflow).layer = layer;
    }
}

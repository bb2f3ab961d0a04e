//! A whole crowd in one draw.

use super::frame::Frame;
use super::list::{AgentInstance, Item, MAX_SKINS, Plane, SkinInstance};
use super::shapes::flat_sides;
use crate::art::{Color, Flash};
use glam::Vec2;
use hotarubi_crowd::Crowd;
use std::ops::Range;

/// How one kind of agent looks: a body as wide as the agent, with a bright rim.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Skin {
    color: Color,
    points: u32,
    /// The inner radius of a star, over its outer one.
    notch: Option<f32>,
    glow: f32,
    has_eyes: bool,
}

impl Skin {
    /// A round body.
    pub const fn circle(color: Color) -> Self {
        Self { color, points: 0, notch: None, glow: 0.0, has_eyes: false }
    }

    /// A regular polygon, with a corner in front.
    pub const fn polygon(sides: u32, color: Color) -> Self {
        Self { points: sides, ..Self::circle(color) }
    }

    /// A star whose notches lie at `notch` times its radius.
    pub const fn star(points: u32, notch: f32, color: Color) -> Self {
        Self { points, notch: Some(notch), ..Self::circle(color) }
    }

    /// Makes its rim shine.
    pub const fn glow(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    /// Gives it two eyes, in front.
    pub const fn eyes(self) -> Self {
        Self { has_eyes: true, ..self }
    }
}

/// Styles the crowd that was just drawn. It can be ignored.
pub struct CrowdStyle<'a> {
    skins: &'a mut [SkinInstance],
    layer: &'a mut i8,
}

impl CrowdStyle<'_> {
    /// Turns every agent toward a point of the world.
    pub fn facing(self, point: Vec2) -> Self {
        for skin in self.skins.iter_mut() {
            (skin.camera[3], skin.facing[0], skin.facing[1]) = (1.0, point.x, point.y);
        }
        self
    }

    /// Lights the crowd from the point that it is [`facing`](Self::facing). Agents `reach` away have their
    /// own colour; nearer ones shine, and further ones sink into the dark.
    pub fn lit(self, reach: f32) -> Self {
        self.skins.iter_mut().for_each(|skin| skin.facing[2] = reach.max(0.0));
        self
    }

    /// Higher layers are in front. The default is 0.
    pub fn layer(self, layer: i8) -> Self {
        *self.layer = layer;
        self
    }
}

/// The low bits of the nearest whole number within the limits. A plain `as` saturates, by branches in wasm.
#[inline(always)]
fn whole(value: f32, least: f32, most: f32) -> u16 {
    (value.clamp(least, most) + (3 << 22) as f32).to_bits() as u16
}

impl Frame {
    /// Draws every agent of `crowd` in the scene. `dress` picks each one's index into `skins`, and gives its
    /// flash. It is asked once a tick, however many pictures that tick has.
    ///
    /// # Panics
    /// Past 32 skins in a frame, or past [`Config::max_agents`](crate::Config::max_agents).
    pub fn crowd<T: Copy>(
        &mut self,
        crowd: &Crowd<T>,
        skins: &[Skin],
        dress: impl Fn(&T) -> (usize, Flash),
    ) -> CrowdStyle<'_> {
        let first_skin = self.list.skins.len();
        assert!(!skins.is_empty() && first_skin + skins.len() <= MAX_SKINS, "a frame takes 1 to 32 skins");
        let range = self.pack(crowd, first_skin..first_skin + skins.len(), dress);
        let list = &mut self.list;
        let (center, zoom) = list.camera;
        list.skins.extend(skins.iter().map(|skin| {
            let notch = skin.notch.unwrap_or_else(|| flat_sides(skin.points));
            SkinInstance {
                color: skin.color.to_array(),
                shape: [skin.points as f32, notch, skin.glow, f32::from(skin.has_eyes)],
                camera: [center.x, center.y, zoom, 0.0],
                facing: [0.0; 4],
            }
        }));
        let count = self.add_crowd(Item::Crowd(range));
        let layer = &mut self.list.entries.get_mut(count).unwrap_or(&mut self.overflow).layer;
        CrowdStyle { skins: &mut self.list.skins[first_skin..], layer }
    }

    /// Gives the place of the entry, which is past the end if there was no room.
    pub(super) fn add_crowd(&mut self, item: Item) -> usize {
        let count = self.list.entries.len();
        self.add(item, true).plane = Plane::Scene;
        count
    }

    /// Lists a crowd's agents, unless this tick has already, and says where they are.
    pub(super) fn pack<T: Copy>(
        &mut self,
        crowd: &Crowd<T>,
        skins: Range<usize>,
        dress: impl Fn(&T) -> (usize, Flash),
    ) -> Range<usize> {
        self.inspect_crowd(crowd);
        let (list, tick) = (&mut self.list, self.moment.tick);
        let range = self.packed.used..self.packed.used + crowd.slots();
        assert!(range.end <= self.max_agents, "the crowd is larger than Config::max_agents");
        self.packed.used = range.end;
        if self.packed.tick.replace(tick) != Some(tick) {
            list.agents.clear();
        }
        if list.agents.len() < range.end {
            // The crowd's own order changes every tick, which would make overlaps flicker. Slots do not.
            list.agents.resize(range.end, AgentInstance::default());
            list.agents_version += 1;
            let agents = &mut list.agents[range.clone()];
            crowd.for_each(|agent| {
                let ((skin, flash), position, before) =
                    (dress(agent.data()), agent.position(), agent.previous());
                agents[agent.slot()] = AgentInstance {
                    position,
                    back: [0, 1].map(|axis| {
                        whole((before[axis] - position[axis]) * 32.0, -32_768.0, 32_767.0) as i16
                    }),
                    radius: whole(agent.radius() * 16.0, 0.0, 65_535.0),
                    skin: (skins.start + skin.min(skins.len() - 1)) as u8,
                    flash_age: flash.age(tick),
                };
            });
        }
        range
    }
}

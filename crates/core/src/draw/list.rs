//! A frame as the renderer reads it: plain data, in logical pixels.

use super::space::Space;
use crate::art::{Color, Font, Look, Shader, Texture};
use crate::math::Rect;
use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use std::ops::Range;

/// Skins in one frame, over all its crowds. `view.wgsl` has the same figure.
pub const MAX_SKINS: usize = 128;
/// The same for crowds of sprites, within WebGL2's 16 KiB of uniforms. `sprites.wgsl` has the same figure.
pub const MAX_COSTUMES: usize = 128;
pub(super) const MAX_LAMPS: usize = 4096;
pub(super) const MAX_BLOCKERS: usize = 16_384;

/// Two layers, two indices and a plane make up a 64-bit key.
const INDEX_BITS: u32 = 23;
pub(super) const MAX_ENTRIES: usize = 1 << INDEX_BITS;

/// Which pass an item is drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Plane {
    /// Shaken, bloomed and tone mapped.
    Scene,
    /// On top of the scene, still and at full resolution.
    Hud,
    /// The engine's menus and touch controls, which may reach into the margins.
    Overlay,
}

/// How `shapes.wgsl` tells instances apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Kind {
    /// A rounded box; so also a circle, ring and capsule. `params[0]` is the corners' radius.
    Box,
    /// Also a polygon. `params` holds the points, then the inner radius over the outer.
    Star,
    Spark,
    Beam,
    /// `params[0]` is the width of the wave.
    Shockwave,
    Light,
    /// `params` holds the atlas position and the texels' size, then the weight.
    Glyph,
    /// A game's own shader, with its own `params`.
    Custom,
}

/// One shape, particle or glyph. `quad.wgsl` reads it by its layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Instance {
    pub center: [f32; 2],
    pub half_size: [f32; 2],
    pub color: [f32; 4],
    pub params: [f32; 4],
    pub angle: f32,
    pub glow: f32,
    /// The width of the outline that is drawn instead of the filling, or 0. On a glyph, 1 for hard edges on whole pixels.
    pub stroke: f32,
    /// A [`Kind`], plus [`Instance::ADDITIVE`].
    pub kind: u32,
}

impl Instance {
    /// The bit of `kind` that adds light instead of covering.
    pub const ADDITIVE: u32 = 256;
}

/// A string and its style.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs)]
pub struct TextRun {
    /// Where it lies in [`DrawList::strings`].
    pub bytes: Range<usize>,
    pub at: Vec2,
    pub size: f32,
    pub color: Color,
    /// The part of each line's width that lies left of `at`.
    pub anchor: f32,
    pub wrap_width: f32,
    pub fit_width: f32,
    /// Extra room after each character, in ems.
    pub spacing: f32,
    pub bold: bool,
    pub outline: f32,
    pub outline_color: Color,
    pub glow: f32,
    pub font: Option<Font>,
}

/// One textured quad. `sprites.wgsl` reads it by its layout.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct SpriteInstance {
    /// On the screen: the texels' top left, then the way along their top, then the way down their left.
    pub corners: [[f32; 2]; 3],
    /// Left, top, width and height in the texture.
    pub texels: [u16; 4],
    /// In sRGB.
    pub tint: [u8; 4],
    /// Flags, whose low four bits are the trimmed sides; then the flash; then the glow in 32nds.
    pub style: [u8; 4],
}

impl SpriteInstance {
    /// The flag for sharp pixels.
    pub const NEAREST: u8 = 16;
    /// The flag that adds light instead of covering.
    pub const ADDITIVE: u8 = 32;
}

/// A sprite that agents wear, with the camera that its crowd is seen through.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Costume {
    pub texels: [f32; 4],
    pub tint: [f32; 4],
    /// As a [`SpriteInstance`]'s, in radii from the agent, or in units from a copy's place.
    pub corners: [[f32; 2]; 3],
    pub target: [f32; 2],
    /// The centre and zoom.
    pub camera: [f32; 4],
    pub flags: u32,
    /// 1 mirrors agents toward `target`, and 2 turns them.
    pub turning: u32,
    /// For figures: where their set starts in [`DrawList::sprites`].
    pub first_sprite: u32,
    pub padding: u32,
}

/// One agent of a crowd: 16 bytes, interpolated on the GPU. `view.wgsl` reads it by its layout.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct AgentInstance {
    /// In the world, after the last tick.
    pub position: [f32; 2],
    /// The way back to the position before, in 32nds of a unit.
    pub back: [i16; 2],
    /// In 16ths of a unit. 0 for an empty slot.
    pub radius: u16,
    /// An index into [`DrawList::skins`], or [`DrawList::costumes`].
    pub skin: u8,
    /// Ticks since it was hit.
    pub flash_age: u8,
}

/// One figure: 24 bytes, interpolated on the GPU. `sprites.wgsl` reads it by its layout. Each `u16` but the last is the
/// upper half of an `f32`, which takes no arithmetic to make.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct FigureInstance {
    /// In the world, after the last tick.
    pub position: [f32; 2],
    /// The way back to the position before.
    pub back: [u16; 2],
    /// Where its right side points, of any length.
    pub heading: [u16; 2],
    /// In sRGB.
    pub tint: [u8; 4],
    /// Negative if it is flipped, and 0 for an empty slot.
    pub scale: u16,
    /// Its sprite's number, under four bits of the ticks since it was hit.
    pub sprite: u16,
}

/// A light that pushes back the night, on the screen.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Lamp {
    pub center: Vec2,
    pub radius: f32,
    pub color: Color,
    pub heading: Vec2,
    /// The cosine of the angle from `heading` to the edge of its cone. Under -1, it has no edge.
    pub spread: f32,
    pub casts_shadows: bool,
    /// As an [`Entry`]'s.
    pub inset: u8,
}

/// A wall that casts shadows, on the screen.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Blocker {
    pub center: Vec2,
    pub half_size: Vec2,
    pub heading: Vec2,
    pub rounding: f32,
    /// How far light reaches into it, so that its face shows.
    pub face: f32,
}

/// A second view of the world.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Inset {
    pub area: Rect,
    pub plane: Plane,
    /// As [`DrawList::camera`].
    pub camera: (Vec2, f32),
    /// All its entries sort as this one would.
    pub first_entry: usize,
}

/// A skin, with the camera that its crowd is seen through.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
#[allow(missing_docs)]
pub struct SkinInstance {
    pub color: [f32; 4],
    /// Points (0 for a circle), inner radius over outer, glow, and 1 for eyes.
    pub shape: [f32; 4],
    /// The camera's centre, its zoom, and 1 if agents turn to `facing`.
    pub camera: [f32; 4],
    /// A point, and the reach of its light or 0.
    pub facing: [f32; 4],
}

/// Something to draw.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Item {
    Shape(Instance),
    Shaded(Instance, Shader),
    Background(Instance, Shader),
    Text(TextRun),
    /// A range of [`DrawList::agents`].
    Crowd(Range<usize>),
    /// A range of [`DrawList::sprites`].
    Sprites(Texture, Range<usize>),
    /// A range of [`DrawList::agents`].
    SpriteCrowd(Texture, Range<usize>),
    /// A range of [`DrawList::places`], and an index into [`DrawList::costumes`].
    Copies(Texture, Range<usize>, u8),
    /// A range of [`DrawList::figures`], and an index into [`DrawList::costumes`].
    Figures(Texture, Range<usize>, u8),
    /// The area that it covers, its ambient colour, and a range of [`DrawList::blockers`].
    Night(Rect, Color, Range<usize>),
    /// The area that it covers, its colour, its columns, and a range of [`DrawList::fog`].
    Fog(Rect, Color, usize, Range<usize>),
    /// The whole of [`DrawList::space`].
    Space,
}

/// An item, and where it is drawn.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Entry {
    pub plane: Plane,
    pub layer: i8,
    /// One more than an index into [`DrawList::clips`], or 0.
    pub clip: u16,
    /// Likewise into [`DrawList::insets`].
    pub inset: u8,
    /// Added to each agent's skin, for a crowd that was packed for other skins.
    pub skin_shift: u8,
    pub item: Item,
}

/// Everything in one picture.
#[derive(Default)]
pub struct DrawList {
    /// In the order given.
    pub entries: Vec<Entry>,
    /// A key for each entry, which ends in its index, sorted.
    pub(crate) order: Vec<u64>,
    /// The text of every run, end to end.
    pub strings: String,
    /// The agents of every crowd, each in the order of its slots.
    pub agents: Vec<AgentInstance>,
    /// Changes whenever `agents` does, so that a fast display uploads once a tick.
    pub agents_version: u64,
    /// The skins of every crowd.
    pub skins: Vec<SkinInstance>,
    /// The sprites of every crowd.
    pub costumes: Vec<Costume>,
    /// Where copies of a costume are, in the world.
    pub places: Vec<[f32; 2]>,
    /// The other sprites.
    pub sprites: Vec<SpriteInstance>,
    /// The figures of every set, each back to front.
    pub figures: Vec<FigureInstance>,
    /// As `agents_version`.
    pub figures_version: u64,
    /// The areas of the screen that entries are kept within.
    pub clips: Vec<Rect>,
    /// The second views.
    pub insets: Vec<Inset>,
    /// The lamps of every view.
    pub lamps: Vec<Lamp>,
    /// The walls of every night.
    pub blockers: Vec<Blocker>,
    /// The cells of every fog, row by row.
    pub fog: Vec<u8>,
    /// See [`Config::pixel_perfect`](crate::Config::pixel_perfect).
    pub is_pixel_perfect: bool,
    /// What is drawn in 3D.
    pub space: Space,
    /// The logical screen.
    pub screen: Vec2,
    /// The scene's camera: its centre and zoom.
    pub camera: (Vec2, f32),
    /// Seconds, for shaders.
    pub time: f32,
    /// How far the crowds are from their last positions to their new ones.
    pub blend: f32,
    /// The scene's offset.
    pub shake: Vec2,
    /// Light added to the whole scene.
    pub flash: Color,
    /// How white a hit agent gets, from 0 to 1.
    pub hit_flash: f32,
    /// The whole-screen effects.
    pub look: Look,
}

impl DrawList {
    /// Back to front.
    pub fn sorted(&self) -> impl Iterator<Item = &Entry> {
        self.order.iter().map(|&key| &self.entries[key as usize % MAX_ENTRIES])
    }

    /// Likewise.
    pub fn items(&self) -> impl Iterator<Item = (Plane, &Item)> {
        self.sorted().map(|entry| (entry.plane, &entry.item))
    }

    /// The text of every run, back to front.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.items().filter_map(|(_, item)| match item {
            Item::Text(run) => Some(&self.strings[run.bytes.clone()]),
            _ => None,
        })
    }

    /// Puts [`items`](Self::items) in order. Call it after the last is added.
    pub fn sort(&mut self) {
        // A stable sort allocates, so the index goes into the key instead.
        let place = |layer: i8, index: usize| ((layer as i64 + 128) as u64) << INDEX_BITS | index as u64;
        let key = |(index, entry): (usize, &Entry)| {
            // An inset stays together: over all the scene, or where it came in the HUD.
            let outer = match self.insets.get(usize::from(entry.inset).wrapping_sub(1)) {
                Some(inset) if entry.plane == Plane::Scene => place(i8::MAX, inset.first_entry),
                Some(inset) => place(0, inset.first_entry),
                None => place(entry.layer, index),
            };
            (entry.plane as u64) << 62 | outer << 31 | place(entry.layer, index)
        };
        self.order.clear();
        self.order.extend(self.entries.iter().enumerate().map(key));
        self.order.sort_unstable();
    }
}

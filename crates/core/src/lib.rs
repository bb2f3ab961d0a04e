//! The platform-free heart of Hotarubi. A game's rules, drawing and bot need only this crate, so their tests
//! never compile a GPU library. The `hotarubi` crate exports all of it, and adds `run`.
//!
//! Its goals, in order: the same bits on every platform; no allocation after set-up; a small surface.

mod black_box;
mod camera;
mod checksum;
mod collide;
mod color;
mod config;
mod effects;
mod envelope;
mod font;
mod frame;
mod game;
mod input;
mod language;
mod load;
pub mod math;
mod menu;
mod pool;
mod recording;
mod reuse;
mod rng;
mod run;
mod save;
mod shell;
mod smooth;
mod space;
mod sprite;
mod texture;
mod tick;
mod tile_grid;
mod time;
mod tween;

pub use camera::Camera;
pub use checksum::Checksum;
pub use collide::{Circle, Contact, Rect};
pub use color::{Color, palette};
pub use config::{Config, Mode};
pub use effects::{Burst, Flash};
pub use font::Font;
pub use frame::{
    CrowdStyle, Frame, Look, Shader, ShapeStyle, Skin, SpriteCrowdStyle, SpriteStyle, TextStyle,
};
pub use game::{Cartridge, Game, Outcome, Report, Setup};
pub use glam::{IVec2, Mat4, Quat, Vec2, Vec3, ivec2, vec2, vec3};
pub use hotarubi_crowd::{
    Agent, AgentMut, AgentRef, Army, Combat, Crowd, Field, FlowField, Foe, Handle, Hit, Layer, Order,
    SpawnError, Teams, Wall, WallId,
};
pub use hotarubi_derive::Checksum;
pub use hotarubi_synth::{Clip, Filter, Genre, Scale, Sound, Track, Wave};
pub use input::{Action, Bot, Button, Dial, Ink, Input, Key, Player, Pointer, Touch};
pub use language::{Language, Phrase, commas, minutes};
pub use menu::Menu;
pub use pool::{Id, Pool};
pub use recording::{Recording, RecordingError};
pub use rng::Rng;
pub use run::{Run, Start};
pub use save::{OldSave, Save, SaveTooLarge};
pub use smooth::Smooth;
pub use space::{Camera3d, Mesh, MeshStyle, Sun};
pub use sprite::Sprite;
pub use texture::{Texture, Wrap};
pub use tick::Tick;
pub use tile_grid::{Block, Slide, TileGrid};
pub use time::{Animated, DT, Metronome, Moment, TICK_RATE, Timeline, Timer, ticks};
pub use tween::{Ease, Tween};

// A name added here could clash with one that a game imports by `*`, so add new ones only to the crate's root.
/// Everything that a game usually needs, in one import.
pub mod prelude {
    pub use crate::math::{Blend, PI, TAU, cos, sin};
    pub use crate::palette::*;
    pub use crate::{
        Action, Agent, AgentMut, AgentRef, Bot, Burst, Button, Camera, Cartridge, Checksum, Circle, Color,
        Config, Crowd, DT, Dial, Ease, Filter, Flash, Frame, Game, Genre, Handle, IVec2, Id, Input, Key,
        Look, Menu, Mode, Outcome, Phrase, Pool, Rect, Report, Rng, Run, Save, Scale, Setup, Shader, Skin,
        Smooth, Sound, Start, Tick, Timeline, Timer, Touch, Track, Tween, Vec2, Wave, commas, ivec2, minutes,
        shader, ticks, vec2,
    };
    pub use crate::{Block, Clip, FlowField, Font, Sprite, TileGrid, Wall};
    pub use crate::{Camera3d, Mat4, Mesh, Quat, Sun, Texture, Vec3, Wrap, vec3};
}

/// What the renderer and the platform layer build on. It is no part of the stable interface.
#[doc(hidden)]
pub mod host {
    pub use crate::black_box::Witness;
    pub use crate::font::Outlines;
    pub use crate::frame::list::*;
    pub use crate::input::{DeviceEvent, Pad, PointerPhase};
    pub use crate::load::{Load, MAX_FILE_BYTES, Pick, Status, TOO_LARGE};
    pub use crate::shell::{
        Catalog, Launch, Quality, Request, Screen, Shell, Storage, StorageError, System, Viewport,
    };
    pub use crate::space::list::*;
    pub use crate::texture::{Pixels, Sampling};
    pub use hotarubi_synth::{Command, Synth};
}

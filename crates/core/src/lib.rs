//! The platform-free heart of Hotarubi. A game's rules, drawing and bot need only this crate, so their tests
//! never compile a GPU library. The `hotarubi` crate exports all of it, and adds `run`.
//!
//! A [`Game`] is a pure function of its seed and its inputs. Its `update` is given a [`Tick`], with the [`Input`] and
//! an [`Rng`], and its `draw` fills a [`Frame`]. Its state derives [`Checksum`], and keeps hundreds of things in a
//! [`Pool`] and thousands in an [`Army`]. With a [`Config`] it makes a [`Cartridge`]. A [`Run`] plays that with no
//! window, and leaves a [`Recording`]. State that also derives [`Restore`] can be kept in a [`Snapshot`], and what lasts
//! between visits is a [`Save`]. A [`Form`] runs widgets, a [`Theme`] restyles them and the engine's screens, and a
//! [`Phrase`] is translated where it is drawn.
//!
//! ```
//! use hotarubi_core::prelude::*;
//!
//! #[derive(Default, Checksum)]
//! struct Walk(Smooth<Vec2>);
//!
//! impl Game for Walk {
//!     fn update(&mut self, tick: &mut Tick) {
//!         self.0.move_by(tick.input.stick() * 120.0 * DT, tick);
//!     }
//!
//!     fn draw(&self, frame: &mut Frame) {
//!         frame.circle(frame.now(self.0), 12.0, LIME);
//!     }
//! }
//!
//! let cartridge = Cartridge::new(Config::new("walk"), |_| Walk::default());
//! let mut run = Run::new(&cartridge, Start::new(1));
//! run.press(Action::RIGHT);
//! run.steps(60);
//! assert_eq!(run.game::<Walk>().0.x, 120.0);
//!
//! let mut again = Run::new(&cartridge, Start::new(0));
//! again.replay(run.recording())?;
//! again.steps(60);
//! assert_eq!(again.checksum(), run.checksum());
//! # Ok::<(), hotarubi_core::RecordingError>(())
//! ```
//!
//! Its goals, in order: the same bits on every platform; no allocation after set-up; a small surface.

// Each imports only from those above it, so rustfmt must not sort them.
mod state;

pub mod math;

mod language;

mod input;

mod art;

mod draw;

mod effects;

mod save;

mod sim;

mod ui;

mod game;

mod replay;

pub use art::{
    Camera, Camera3d, Color, Flash, Font, Look, Mesh, Shader, Sprite, SpriteSet, Sun, Texture, Wrap, palette,
};
pub use draw::{
    CrowdStyle, Figures, Frame, LampStyle, MeshStyle, NightStyle, Part, Pose, ShapeStyle, Skin,
    SpriteCrowdStyle, SpriteStyle, TextStyle, Theme,
};
pub use effects::Burst;
pub use game::{Cartridge, Config, Game, MenuItem, Menus, Mode, Outcome, Report, Screen, Setup};
pub use glam::{IVec2, Mat4, Quat, Vec2, Vec3, ivec2, vec2, vec3};
pub use hotarubi_crowd::{
    Agent, AgentMut, AgentRef, Army, Combat, Crowd, Field, FlowField, Foe, Handle, Hit, Layer, Order,
    SpawnError, Sweep, Teams, Threads, Wall, WallId,
};
pub use hotarubi_synth::{Clip, Filter, Genre, Scale, Sound, Track, Wave};
pub use input::{Action, Bot, Button, Dial, Drag, Ink, Input, Key, Line, Pinch, Player, Pointer, Touch};
pub use language::{Filled, Language, Languages, Phrase, Plural, Words, commas, minutes};
pub use math::collide::{Circle, Contact, Rect};
pub use math::ease::Ease;
pub use math::rng::Rng;
pub use math::tile_grid::{Block, Slide, TileGrid};
pub use math::time::{Animated, DT, Metronome, Moment, TICK_RATE, Timeline, Timer, ticks};
pub use replay::{Recording, RecordingError, RestoreFault, Run, Start};
pub use save::{OldSave, Save, SaveTooLarge, Saves, SlotError};
pub use sim::{Menu, Smooth, Tick, Tween};
pub use state::{Checksum, Id, Pool, Restore, RestoreError, Snapshot, StateReader, StateWriter};
pub use ui::{Form, Ui};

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

/// What the renderer, the shell and the platform layer build on. It is no part of the stable interface.
#[doc(hidden)]
pub mod host {
    pub use crate::art::{Geometry, Glyph, Lens, Outlines, Piece, Pixels, Sampling, Shift, Vertex};
    pub use crate::draw::*;
    pub use crate::effects::LOOP_CHANNELS;
    pub use crate::game::{
        Figure, Load, MAX_FILE_BYTES, MenuFacts, MenuHost, OwnScreen, Pick, Purpose, Sequel, Spec, Status,
        TOO_LARGE,
    };
    pub use crate::input::{
        BUILT_IN, Binding, Event, MAX_MESSAGES, MAX_PLAYERS, MAX_POINTERS, Message, PointerPhase, Queue,
        TouchButton, Typing, owned,
    };
    pub use crate::language::{Locale, Translation, look_up};
    pub use crate::replay::{History, Marks, ResumeError, Suspended, Witness};
    pub use crate::save::{
        Blob, MAX_SAVE_BYTES, MAX_SLOT_BYTES, SaveCheck, SaveType, Slot, SlotChange, Slots, check, decode,
        encode, is_name,
    };
    pub use crate::state::{Bytes, Envelope, Fault, byte_sum, word_sum};
    pub use crate::ui::{Heard, Reading};
    pub use hotarubi_derive::read_languages;
    #[cfg(feature = "mp3")]
    pub use hotarubi_synth::Mp3;
    pub use hotarubi_synth::{Command, Synth};
}

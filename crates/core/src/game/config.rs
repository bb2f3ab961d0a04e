//! What the engine needs to know about a game before it runs.

use super::load::{Load, Pick};
use super::mode::{Mode, Sequel};
use super::spec::Spec;
use crate::art::{Color, Look, palette};
use crate::input::{Action, BUILT_IN, Dial, MAX_ACTIONS, MAX_DIALS, MAX_PLAYERS, Touch, TouchButton};
use crate::language::Phrase;
use crate::math::ticks;
use crate::save::{Save, SaveType, SlotKinds, is_name};
use glam::{Vec2, vec2};
use hotarubi_synth::Track;
use std::rc::Rc;

/// A game's name, screen, controls and capacities. Start from [`Config::new`]; every method is optional.
#[derive(Clone, Debug)]
#[must_use]
pub struct Config(pub(crate) Spec);

impl Config {
    /// `id` names the game on the command line and in recordings, and its saves go under it.
    ///
    /// # Panics
    /// Unless `id` is made of `a` to `z`, digits, `-` and `_`: it becomes a folder's name.
    pub fn new(id: &'static str) -> Self {
        assert_is_name("a game's id", id);
        Self(Spec {
            id,
            title: id.into(),
            tagline: Phrase::default(),
            accent: palette::CYAN,
            rules_version: 1,
            landscape: vec2(960.0, 540.0),
            portrait: None,
            modes: const { &[Mode::new("normal", Phrase::new("PLAY", "プレイ"))] },
            actions: BUILT_IN.to_vec(),
            listed: &[Action::UP, Action::LEFT, Action::DOWN, Action::RIGHT],
            dials: &[],
            players: 1,
            touch: Touch::default(),
            touch_buttons: Vec::new(),
            touch_hints: Vec::new(),
            mouse_hints: Vec::new(),
            bot_reaction: 0,
            look: Look::default(),
            title_music: None,
            music: None,
            save_type: None,
            slot_kinds: SlotKinds::default(),
            restorer: None,
            count_in: 0.0,
            max_shapes: 16_384,
            max_sprites: 32_768,
            is_pixel_perfect: false,
            max_agents: 131_072,
            max_particles: 4_096,
            max_meshes: 8_192,
            victory: Phrase::new("VICTORY", "クリア！"),
            title_veil: 0.62,
            loads: Default::default(),
            theme: None,
            languages: Default::default(),
            items: Vec::new(),
            own_screens: Vec::new(),
            is_keyboard_apart: false,
            server: "",
            public_page: "",
            boards_accept: None,
        })
    }

    /// The name on the title screen and the window.
    pub fn title(self, title: impl Into<Phrase>) -> Self {
        Self(Spec { title: title.into(), ..self.0 })
    }

    /// A line under the title that says what to do.
    pub fn tagline(self, tagline: impl Into<Phrase>) -> Self {
        Self(Spec { tagline: tagline.into(), ..self.0 })
    }

    /// The heading of a win's result.
    pub fn victory(self, victory: impl Into<Phrase>) -> Self {
        Self(Spec { victory: victory.into(), ..self.0 })
    }

    /// How much the scene behind the title is darkened, from 0 to 1: 0.62 by default.
    pub fn title_veil(self, title_veil: f32) -> Self {
        Self(Spec { title_veil, ..self.0 })
    }

    /// The colour of the title and of menus.
    pub fn accent(self, accent: Color) -> Self {
        Self(Spec { accent, ..self.0 })
    }

    /// Raise this from 1 when the rules change, so that older recordings are refused rather than misplayed.
    pub fn rules_version(self, rules_version: u32) -> Self {
        Self(Spec { rules_version, ..self.0 })
    }

    /// The logical screen, 960 × 540 by default. It is scaled to fit the window, with margins.
    pub fn screen(self, width: f32, height: f32) -> Self {
        Self(Spec { landscape: checked_screen(width, height), ..self.0 })
    }

    /// A second logical screen, used while the window is taller than it is wide.
    pub fn portrait(self, width: f32, height: f32) -> Self {
        Self(Spec { portrait: Some(checked_screen(width, height)), ..self.0 })
    }

    /// For pixel art on a small [`screen`](Self::screen): that is enlarged only by whole numbers, from 2 up, and
    /// sprites lie on its whole pixels, with nearest filtering.
    pub fn pixel_perfect(self) -> Self {
        Self(Spec { is_pixel_perfect: true, ..self.0 })
    }

    /// The ways to play, from one to six. The first is the default.
    pub fn modes(self, modes: &'static [Mode]) -> Self {
        assert!((1..=6).contains(&modes.len()), "Config::modes takes one to six modes");
        assert!(!modes[0].is_online, "the first mode is played behind the title, so it cannot be online");
        for mode in modes {
            assert_is_name("a mode's name", mode.name);
            if let Some(Sequel::Named(name)) = mode.sequel {
                assert!(
                    modes.iter().any(|other| other.name == name),
                    "no mode \"{name}\" is there to lead to"
                );
            }
        }
        Self(Spec { modes, ..self.0 })
    }

    /// The actions that the player is shown and can rebind: the four directions by default. List the
    /// built-in ones that the game uses, with its own. Built-in ones can be read whether listed or not.
    pub fn actions(mut self, listed: &'static [Action]) -> Self {
        for action in listed {
            match self.0.actions.iter_mut().find(|known| *known == action) {
                Some(known) => *known = *action,
                None => self.0.actions.push(*action),
            }
        }
        assert!(self.0.actions.len() <= MAX_ACTIONS, "a game has at most 27 actions of its own");
        Self(Spec { listed, ..self.0 })
    }

    /// Up to eight numbers for the player to set.
    pub fn dials(self, dials: &'static [Dial]) -> Self {
        assert!(dials.len() <= MAX_DIALS, "a game has at most eight dials");
        Self(Spec { dials, ..self.0 })
    }

    /// Up to four local players. Gamepads are dealt to them in turn; keys and touch are the first player's.
    pub fn players(self, players: usize) -> Self {
        assert!((1..=MAX_PLAYERS).contains(&players), "a game has one to four players");
        Self(Spec { players, ..self.0 })
    }

    /// Deals gamepads from the second player on, as each is first used. So keys and mouse can play against a lone pad.
    pub fn keyboard_apart(self) -> Self {
        Self(Spec { is_keyboard_apart: true, ..self.0 })
    }

    /// What a finger does. By default it is an on-screen stick.
    pub fn touch(self, touch: Touch) -> Self {
        Self(Spec { touch, ..self.0 })
    }

    /// A round on-screen button for touch players, at its place on the logical screen in each layout. It is 84 px
    /// wide where that is 540 high, and in proportion otherwise.
    pub fn touch_button(
        mut self,
        action: Action,
        symbol: &'static str,
        landscape: Vec2,
        portrait: Vec2,
    ) -> Self {
        self.0.touch_buttons.push(TouchButton { action, symbol, landscape, portrait });
        self
    }

    /// Tells touch players about a gesture that the game reads from pointers itself: "Tap", "Launch".
    pub fn touch_hint(mut self, gesture: impl Into<Phrase>, does: impl Into<Phrase>) -> Self {
        self.0.touch_hints.push((gesture.into(), does.into()));
        self
    }

    /// Likewise for those with a keyboard and mouse: "Mouse", "Aim".
    pub fn mouse_hint(mut self, gesture: impl Into<Phrase>, does: impl Into<Phrase>) -> Self {
        self.0.mouse_hints.push((gesture.into(), does.into()));
        self
    }

    /// How long the bot's decisions take to reach the game, in seconds.
    pub fn bot_reaction(self, seconds: f32) -> Self {
        Self(Spec { bot_reaction: ticks(seconds), ..self.0 })
    }

    /// Bloom and the other whole-screen effects.
    pub fn look(self, look: Look) -> Self {
        Self(Spec { look, ..self.0 })
    }

    /// The music of the title screen.
    pub fn title_music(self, track: Track) -> Self {
        Self(Spec { title_music: Some(track), ..self.0 })
    }

    /// The music that a run starts with.
    pub fn music(self, track: Track) -> Self {
        Self(Spec { music: Some(track), ..self.0 })
    }

    /// The type that [`Setup::load`](crate::Setup::load) reads and [`Tick::save`](crate::Tick::save) writes.
    /// A game has one, so a second call replaces the first. For more, use [`slots`](Self::slots).
    pub fn save<T: Save>(self) -> Self {
        Self(Spec { save_type: Some(SaveType::of::<T>()), ..self.0 })
    }

    /// Gives the game named saves of up to 16 MiB. Each whose name starts with `start` holds a `T`, and where two starts
    /// fit, the longer decides. See [`Tick::save_slot`](crate::Tick::save_slot).
    pub fn slots<T: Save>(mut self, start: &'static str) -> Self {
        self.0.slot_kinds.0.push((start, SaveType::of::<T>()));
        self
    }

    /// After a pause, counts down from 3 over this many seconds before the run goes on. The rules see none of it.
    pub fn count_in(self, seconds: f32) -> Self {
        Self(Spec { count_in: seconds, ..self.0 })
    }

    /// How many shapes and texts a frame holds: 16,384 by default. Any more are not drawn.
    pub fn max_shapes(self, max_shapes: usize) -> Self {
        Self(Spec { max_shapes, ..self.0 })
    }

    /// How many sprites and tiles a frame holds in view: 32,768 by default, and as many copies again. Any more are
    /// not drawn.
    pub fn max_sprites(self, max_sprites: usize) -> Self {
        Self(Spec { max_sprites, ..self.0 })
    }

    /// How many agents a frame's crowds hold together: 131,072 by default.
    pub fn max_agents(self, max_agents: usize) -> Self {
        Self(Spec { max_agents, ..self.0 })
    }

    /// How many particles live at once: 4,096 by default. A new one replaces the oldest.
    pub fn max_particles(self, max_particles: usize) -> Self {
        Self(Spec { max_particles, ..self.0 })
    }

    /// How many things a frame holds in 3D, particles included: 8,192 by default. Any more are not drawn.
    pub fn max_meshes(self, max_meshes: usize) -> Self {
        Self(Spec { max_meshes, ..self.0 })
    }

    /// Loads an `Asset` of `hotarubi-assets` behind a progress screen, before the game is first built.
    pub fn load(mut self, asset: &(impl Load + Clone + 'static)) -> Self {
        self.0.loads.needed.push(Rc::new(asset.clone()));
        self
    }

    /// Lets the player fill a `Picked` of `hotarubi-assets` with a file of their own: by dropping it on the
    /// game, or by a button on the title. `extension` has no dot.
    pub fn pick(
        mut self,
        label: impl Into<Phrase>,
        extension: &'static str,
        into: &(impl Load + Clone + 'static),
    ) -> Self {
        self.0.loads.pick = Some(Pick { label: label.into(), extension, load: Rc::new(into.clone()) });
        self
    }
}

fn assert_is_name(what: &str, name: &str) {
    assert!(is_name(name), "{what} takes only a-z, 0-9, - and _, not \"{name}\"");
}

/// Recorded pointer positions reach ±4,096.
fn checked_screen(width: f32, height: f32) -> Vec2 {
    let fits = |side| (16.0..=4096.0).contains(&side);
    assert!(fits(width) && fits(height), "each side of a logical screen is 16 to 4,096 pixels");
    vec2(width, height)
}

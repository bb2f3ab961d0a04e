//! What the engine needs to know about a game before it runs.

use super::load::{Load, Loads, Pick};
use super::mode::{Mode, Sequel};
use crate::art::{Color, Look, palette};
use crate::draw::FramePlan;
use crate::input::{Action, BUILT_IN, Dial, MAX_ACTIONS, MAX_DIALS, MAX_PLAYERS, Touch, TouchButton};
use crate::language::Phrase;
use crate::math::ticks;
use crate::save::{Save, SaveType};
use glam::{Vec2, vec2};
use hotarubi_synth::Track;
use std::rc::Rc;

/// A game's name, screen, controls and capacities. Start from [`Config::new`]; every method is optional.
#[derive(Clone, Debug)]
#[must_use]
pub struct Config {
    pub(crate) id: &'static str,
    pub(crate) title: Phrase,
    pub(crate) tagline: Phrase,
    pub(crate) accent: Color,
    pub(crate) rules_version: u32,
    landscape: Vec2,
    pub(crate) portrait: Option<Vec2>,
    pub(crate) modes: &'static [Mode],
    /// The built-in actions, then the game's own.
    pub(crate) actions: Vec<Action>,
    /// The actions that the player is shown and can rebind.
    pub(crate) listed: &'static [Action],
    pub(crate) dials: &'static [Dial],
    pub(crate) players: usize,
    pub(crate) touch: Touch,
    pub(crate) touch_buttons: Vec<TouchButton>,
    pub(crate) touch_hints: Vec<(Phrase, Phrase)>,
    pub(crate) mouse_hints: Vec<(Phrase, Phrase)>,
    pub(crate) bot_reaction: u32,
    pub(crate) look: Look,
    pub(crate) title_music: Option<Track>,
    pub(crate) music: Option<Track>,
    pub(crate) save_type: Option<SaveType>,
    pub(crate) count_in: f32,
    pub(crate) max_shapes: usize,
    pub(crate) max_sprites: usize,
    pub(crate) is_pixel_perfect: bool,
    pub(crate) max_agents: usize,
    pub(crate) max_particles: usize,
    pub(crate) max_meshes: usize,
    pub(crate) victory: Phrase,
    pub(crate) title_veil: f32,
    pub(crate) loads: Loads,
}

impl Config {
    /// `id` names the game on the command line and in recordings, and its saves go under it.
    ///
    /// # Panics
    /// Unless `id` is made of `a` to `z`, digits, `-` and `_`: it becomes a folder's name.
    pub fn new(id: &'static str) -> Self {
        assert_is_name("a game's id", id);
        Self {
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
        }
    }

    /// The name on the title screen and the window.
    pub fn title(self, title: impl Into<Phrase>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// A line under the title that says what to do.
    pub fn tagline(self, tagline: impl Into<Phrase>) -> Self {
        Self { tagline: tagline.into(), ..self }
    }

    /// The heading of a win's result.
    pub fn victory(self, victory: impl Into<Phrase>) -> Self {
        Self { victory: victory.into(), ..self }
    }

    /// How much the scene behind the title is darkened, from 0 to 1: 0.62 by default.
    pub fn title_veil(self, title_veil: f32) -> Self {
        Self { title_veil, ..self }
    }

    /// The colour of the title and of menus.
    pub fn accent(self, accent: Color) -> Self {
        Self { accent, ..self }
    }

    /// Raise this from 1 when the rules change, so that older recordings are refused rather than misplayed.
    pub fn rules_version(self, rules_version: u32) -> Self {
        Self { rules_version, ..self }
    }

    /// The logical screen, 960 × 540 by default. It is scaled to fit the window, with margins.
    pub fn screen(self, width: f32, height: f32) -> Self {
        Self { landscape: checked_screen(width, height), ..self }
    }

    /// A second logical screen, used while the window is taller than it is wide.
    pub fn portrait(self, width: f32, height: f32) -> Self {
        Self { portrait: Some(checked_screen(width, height)), ..self }
    }

    /// For pixel art on a small [`screen`](Self::screen): that is enlarged only by whole numbers, from 2 up, and
    /// sprites lie on its whole pixels, with nearest filtering.
    pub fn pixel_perfect(self) -> Self {
        Self { is_pixel_perfect: true, ..self }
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
        Self { modes, ..self }
    }

    /// The actions that the player is shown and can rebind: the four directions by default. List the
    /// built-in ones that the game uses, with its own. Built-in ones can be read whether listed or not.
    pub fn actions(mut self, listed: &'static [Action]) -> Self {
        for action in listed {
            match self.actions.iter_mut().find(|known| *known == action) {
                Some(known) => *known = *action,
                None => self.actions.push(*action),
            }
        }
        assert!(self.actions.len() <= MAX_ACTIONS, "a game has at most 27 actions of its own");
        Self { listed, ..self }
    }

    /// Up to eight numbers for the player to set.
    pub fn dials(self, dials: &'static [Dial]) -> Self {
        assert!(dials.len() <= MAX_DIALS, "a game has at most eight dials");
        Self { dials, ..self }
    }

    /// Up to four local players. Gamepads are dealt to them in turn; keys and touch are the first player's.
    pub fn players(self, players: usize) -> Self {
        assert!((1..=MAX_PLAYERS).contains(&players), "a game has one to four players");
        Self { players, ..self }
    }

    /// What a finger does. By default it is an on-screen stick.
    pub fn touch(self, touch: Touch) -> Self {
        Self { touch, ..self }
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
        self.touch_buttons.push(TouchButton { action, symbol, landscape, portrait });
        self
    }

    /// Tells touch players about a gesture that the game reads from pointers itself: "Tap", "Launch".
    pub fn touch_hint(mut self, gesture: impl Into<Phrase>, does: impl Into<Phrase>) -> Self {
        self.touch_hints.push((gesture.into(), does.into()));
        self
    }

    /// Likewise for those with a keyboard and mouse: "Mouse", "Aim".
    pub fn mouse_hint(mut self, gesture: impl Into<Phrase>, does: impl Into<Phrase>) -> Self {
        self.mouse_hints.push((gesture.into(), does.into()));
        self
    }

    /// How long the bot's decisions take to reach the game, in seconds.
    pub fn bot_reaction(self, seconds: f32) -> Self {
        Self { bot_reaction: ticks(seconds), ..self }
    }

    /// Bloom and the other whole-screen effects.
    pub fn look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    /// The music of the title screen.
    pub fn title_music(self, track: Track) -> Self {
        Self { title_music: Some(track), ..self }
    }

    /// The music that a run starts with.
    pub fn music(self, track: Track) -> Self {
        Self { music: Some(track), ..self }
    }

    /// The type that [`Setup::load`](crate::Setup::load) reads and [`Tick::save`](crate::Tick::save) writes.
    /// A game has one, so a second call replaces the first: put all that lasts in one struct.
    pub fn save<T: Save>(self) -> Self {
        Self { save_type: Some(SaveType::of::<T>()), ..self }
    }

    /// After a pause, counts down from 3 over this many seconds before the run goes on. The rules see none of it.
    pub fn count_in(self, seconds: f32) -> Self {
        Self { count_in: seconds, ..self }
    }

    /// How many shapes and texts a frame holds: 16,384 by default. Any more are not drawn.
    pub fn max_shapes(self, max_shapes: usize) -> Self {
        Self { max_shapes, ..self }
    }

    /// How many sprites and tiles a frame holds in view: 32,768 by default, and as many copies again. Any more are
    /// not drawn.
    pub fn max_sprites(self, max_sprites: usize) -> Self {
        Self { max_sprites, ..self }
    }

    /// How many agents a frame's crowds hold together: 131,072 by default.
    pub fn max_agents(self, max_agents: usize) -> Self {
        Self { max_agents, ..self }
    }

    /// How many particles live at once: 4,096 by default. A new one replaces the oldest.
    pub fn max_particles(self, max_particles: usize) -> Self {
        Self { max_particles, ..self }
    }

    /// How many things a frame holds in 3D, particles included: 8,192 by default. Any more are not drawn.
    pub fn max_meshes(self, max_meshes: usize) -> Self {
        Self { max_meshes, ..self }
    }

    /// Loads an `Asset` of `hotarubi-assets` behind a progress screen, before the game is first built.
    pub fn load(mut self, asset: &(impl Load + Clone + 'static)) -> Self {
        self.loads.needed.push(Rc::new(asset.clone()));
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
        self.loads.pick = Some(Pick { label: label.into(), extension, load: Rc::new(into.clone()) });
        self
    }

    pub(crate) fn frame_plan(&self) -> FramePlan {
        FramePlan {
            screen: self.landscape,
            look: self.look,
            accent: self.accent,
            is_pixel_perfect: self.is_pixel_perfect,
            max_shapes: self.max_shapes,
            max_sprites: self.max_sprites,
            max_agents: self.max_agents,
            max_meshes: self.max_meshes,
        }
    }

    pub(crate) fn screen_for(&self, portrait: bool) -> Vec2 {
        self.portrait.filter(|_| portrait).unwrap_or(self.landscape)
    }

    /// The index of the mode that a win in this one leads to.
    pub(crate) fn sequel_of(&self, mode: usize) -> Option<usize> {
        match self.modes[mode].sequel? {
            Sequel::Next => (mode + 1 < self.modes.len()).then_some(mode + 1),
            Sequel::Named(name) => self.mode_index(name),
        }
    }

    pub(crate) fn mode_index(&self, name: &str) -> Option<usize> {
        self.modes.iter().position(|mode| mode.name == name)
    }
}

fn assert_is_name(what: &str, name: &str) {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-_".contains(&byte);
    assert!(
        !name.is_empty() && name.bytes().all(is_plain),
        "{what} takes only a-z, 0-9, - and _, not \"{name}\""
    );
}

/// Recorded pointer positions reach ±4,096.
fn checked_screen(width: f32, height: f32) -> Vec2 {
    let fits = |side| (16.0..=4096.0).contains(&side);
    assert!(fits(width) && fits(height), "each side of a logical screen is 16 to 4,096 pixels");
    vec2(width, height)
}

//! What a `Config` has been told, as the engine reads it.

use super::load::Loads;
use super::menu_item::{MenuItem, Screen};
use super::menus::{OwnScreen, Shared};
use super::mode::{Mode, Sequel};
use crate::art::{Color, Look};
use crate::draw::{FramePlan, Theme};
use crate::input::{Action, Dial, Touch, TouchButton};
use crate::language::{Languages, Phrase};
use crate::save::{SaveType, Saves, SlotKinds};
use crate::state::{RestoreError, Snapshot};
use glam::Vec2;
use hotarubi_synth::Track;
use std::any::{Any, TypeId};

/// Takes and restores snapshots of a `Run` of one type of game. Through these, only a game that asks links that code.
#[derive(Clone, Copy, Debug)]
pub struct Restorer {
    pub game: TypeId,
    pub take: fn(&dyn Any, &mut Snapshot),
    pub restore: fn(&mut dyn Any, &Snapshot) -> Result<(), RestoreError>,
}

#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Spec {
    pub id: &'static str,
    pub title: Phrase,
    pub tagline: Phrase,
    pub accent: Color,
    pub rules_version: u32,
    pub landscape: Vec2,
    pub portrait: Option<Vec2>,
    pub modes: &'static [Mode],
    /// The built-in actions, then the game's own.
    pub actions: Vec<Action>,
    /// The actions that the player is shown and can rebind.
    pub listed: &'static [Action],
    pub dials: &'static [Dial],
    pub players: usize,
    pub touch: Touch,
    pub touch_buttons: Vec<TouchButton>,
    pub touch_hints: Vec<(Phrase, Phrase)>,
    pub mouse_hints: Vec<(Phrase, Phrase)>,
    pub bot_reaction: u32,
    pub look: Look,
    pub title_music: Option<Track>,
    pub music: Option<Track>,
    pub save_type: Option<SaveType>,
    pub slot_kinds: SlotKinds,
    pub restorer: Option<Restorer>,
    pub count_in: f32,
    pub max_shapes: usize,
    pub max_sprites: usize,
    pub is_pixel_perfect: bool,
    pub max_agents: usize,
    pub max_particles: usize,
    pub max_meshes: usize,
    pub victory: Phrase,
    pub title_veil: f32,
    pub loads: Loads,
    pub theme: Option<Shared<dyn Fn() -> Theme>>,
    pub languages: Languages,
    /// In both, the newest comes first.
    pub items: Vec<(Screen, Vec<MenuItem>)>,
    pub own_screens: Vec<(Screen, OwnScreen)>,
    pub is_keyboard_apart: bool,
    /// Each is empty for the page's own.
    pub server: &'static str,
    pub public_page: &'static str,
    pub boards_accept: Option<fn(&Saves) -> bool>,
}

impl Spec {
    pub fn frame_plan(&self) -> FramePlan {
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

    pub fn own_screen(&self, screen: Screen) -> Option<&OwnScreen> {
        self.own_screens.iter().find(|own| own.0 == screen).map(|own| &own.1)
    }

    pub fn screen_for(&self, portrait: bool) -> Vec2 {
        if portrait { self.portrait.unwrap_or(self.landscape) } else { self.landscape }
    }

    /// The index of the mode that a win in this one leads to.
    pub fn sequel_of(&self, mode: usize) -> Option<usize> {
        match self.modes[mode].sequel? {
            Sequel::Next => (mode + 1 < self.modes.len()).then_some(mode + 1),
            Sequel::Named(name) => self.mode_index(name),
        }
    }

    /// A match between two that a room referees has none.
    pub fn has_board(&self, mode: &Mode) -> bool {
        self.boards_accept.is_some() && (mode.seats > 0 || !mode.is_online)
    }

    pub fn mode_index(&self, name: &str) -> Option<usize> {
        self.modes.iter().position(|mode| mode.name == name)
    }
}

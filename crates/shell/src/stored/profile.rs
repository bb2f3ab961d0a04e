//! What the engine saves for a player. The fields' order is the stored format.

use crate::host::System;
use hotarubi_core::host::{Binding, Figure, Spec};
use hotarubi_core::{Action, Button, Key, Mode, Outcome, Save};
use serde::{Deserialize, Serialize};

/// The top of each volume's scale, and of the shake's.
pub const FULL: u8 = 10;

/// Shared by every game. `None` follows the system.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub effects_volume: u8,
    pub music_volume: u8,
    pub muted: bool,
    pub shake: Option<u8>,
    pub flashes: Option<bool>,
    pub language: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { effects_volume: 8, music_volume: 7, muted: false, shake: None, flashes: None, language: None }
    }
}

impl Save for Settings {
    const VERSION: u32 = 1;
}

impl Settings {
    pub const KEY: &str = "settings";

    pub fn shake(&self, system: &System) -> u8 {
        self.shake.unwrap_or(if system.reduced_motion { 0 } else { FULL }).min(FULL)
    }

    pub fn flashes(&self, system: &System) -> bool {
        self.flashes.unwrap_or(!system.reduced_motion)
    }
}

/// The id of the game last played.
#[derive(Default, Serialize, Deserialize)]
pub struct LastGame(pub String);

impl LastGame {
    pub const KEY: &str = "last-game";
}

impl Save for LastGame {
    const VERSION: u32 = 1;
}

/// The name that the player has registered with a server, and its key.
#[derive(Default, Serialize, Deserialize)]
pub struct Identity(pub Option<(String, String)>);

impl Identity {
    pub const KEY: &str = "player";
}

impl Save for Identity {
    const VERSION: u32 = 1;
}

/// What this browser made up for itself before it first went online. All its tabs share them.
#[derive(Default, Serialize, Deserialize)]
pub struct Secrets(pub Option<[[u8; 16]; 3]>);

impl Secrets {
    pub const KEY: &str = "player-secrets";
}

impl Save for Secrets {
    const VERSION: u32 = 1;
}

/// One game's changed bindings and dials. All go by name, so that a game may add to or reorder its own.
#[derive(Default, Serialize, Deserialize)]
pub struct Tuning {
    /// An action, with the codes of its keys and of its buttons.
    bindings: Vec<(String, Vec<String>, Vec<String>)>,
    dials: Vec<(String, i16)>,
}

impl Save for Tuning {
    const VERSION: u32 = 1;
}

impl Tuning {
    pub fn new(spec: &Spec, bindings: &[Binding], dials: &[i16]) -> Self {
        let rebound =
            spec.actions.iter().zip(bindings).filter(|(action, binding)| action.binding != **binding);
        let turned = spec.dials.iter().zip(dials).filter(|(dial, value)| dial.default != **value);
        let entry = |(action, binding): (&Action, &Binding)| {
            let keys = binding.keys.iter().flatten().map(|key| key.code().into()).collect();
            (
                action.name.into(),
                keys,
                binding.buttons.iter().flatten().map(|button| button.code().into()).collect(),
            )
        };
        Self {
            bindings: rebound.map(entry).collect(),
            dials: turned.map(|(dial, value)| (dial.name.into(), *value)).collect(),
        }
    }

    pub fn bindings(&self, spec: &Spec) -> Vec<Binding> {
        fn read<T>(codes: &[String], from_code: fn(&str) -> Option<T>) -> [Option<T>; 3] {
            std::array::from_fn(|place| from_code(codes.get(place)?))
        }
        let binding = |action: &Action| match self.bindings.iter().find(|saved| saved.0 == action.name) {
            Some((_, keys, buttons)) => {
                Binding { keys: read(keys, Key::from_code), buttons: read(buttons, Button::from_code) }
            }
            None => action.binding,
        };
        spec.actions.iter().map(binding).collect()
    }

    pub fn dials(&self, spec: &Spec) -> Vec<i16> {
        let saved = |name| self.dials.iter().find(|saved| saved.0 == name).map(|saved| saved.1);
        spec.dials
            .iter()
            .map(|dial| saved(dial.name).unwrap_or(dial.default).clamp(dial.min, dial.max))
            .collect()
    }
}

/// One game's best results: a mode, a score and a length in ticks.
#[derive(Default, Serialize, Deserialize)]
pub struct Bests(Vec<(String, u64, u32)>);

impl Save for Bests {
    const VERSION: u32 = 1;
}

impl Bests {
    pub fn get(&self, mode: &Mode) -> Option<Figure> {
        let &(_, score, ticks) = self.0.iter().find(|best| best.0 == mode.name)?;
        Some(if mode.is_race { Figure::Time(ticks) } else { Figure::Count(score) })
    }

    pub fn forget(&mut self, mode: &Mode) {
        self.0.retain(|best| best.0 != mode.name);
    }

    /// Keeps a result if it is the best, and says whether it was.
    pub fn offer(&mut self, mode: &Mode, outcome: Outcome, score: u64, ticks: u32) -> bool {
        let is_best = match self.get(mode) {
            _ if mode.is_race && outcome != Outcome::Won => false,
            Some(Figure::Time(best)) => ticks < best,
            Some(Figure::Count(best)) => score > best,
            None => mode.is_race || score > 0,
        };
        if is_best {
            self.forget(mode);
            self.0.push((mode.name.into(), score, ticks));
        }
        is_best
    }
}

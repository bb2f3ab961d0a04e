//! The rows of the settings screen: where their parts are, and what changes them.

use super::Shell;
use super::page::Setting;
use super::profile::{FULL, Settings};
use crate::language::Language;
use crate::math::Rect;
use glam::{Vec2, vec2};
use hotarubi_synth::Sound;

/// From the middle of a value to each of its arrows, and from one segment of a level to the next.
pub(super) const ARROW_OFFSET: f32 = 100.0;
pub(super) const SEGMENT_PITCH: f32 = 16.0;
/// A click counts as on an arrow this far past it.
const ARROW_REACH: f32 = 28.0;

pub(super) fn value_center(row: Rect) -> Vec2 {
    vec2(row.max().x - 124.0, row.center.y)
}

#[derive(Clone, Copy)]
pub(super) enum Change {
    /// So many steps.
    By(i16),
    /// For a level.
    To(u8),
}

impl Change {
    /// What a click in a row asks for. On the label of a number, it asks for nothing.
    pub fn of_click(setting: Setting, row: Rect, at: Vec2) -> Option<Self> {
        let offset = at.x - value_center(row).x;
        let segment = offset / SEGMENT_PITCH + f32::from(FULL) / 2.0;
        match setting {
            Setting::Flashes | Setting::Language => Some(Self::By(1)),
            _ if offset < -ARROW_OFFSET - ARROW_REACH => None,
            Setting::Effects | Setting::Music | Setting::Shake
                if (0.0..f32::from(FULL)).contains(&segment) =>
            {
                Some(Self::To(segment as u8 + 1))
            }
            _ => Some(Self::By(if offset < 0.0 { -1 } else { 1 })),
        }
    }

    fn level(self, level: u8) -> u8 {
        match self {
            Self::By(steps) => (i16::from(level) + steps).clamp(0, FULL.into()) as u8,
            Self::To(level) => level,
        }
    }
}

impl Shell {
    /// Starts from what is stored, which another tab may have changed.
    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        self.settings = self.store.load(Settings::KEY);
        change(&mut self.settings);
        self.store.save(Settings::KEY, &self.settings);
    }

    pub(super) fn adjust(&mut self, setting: Setting, change: Change) {
        let (system, seen) = (self.system, self.settings.clone());
        match setting {
            // Whoever sets a volume wants to hear it.
            Setting::Effects => self.change_settings(|all| {
                all.effects_volume = change.level(seen.effects_volume);
                all.muted = false;
            }),
            Setting::Music => self.change_settings(|all| {
                all.music_volume = change.level(seen.music_volume);
                all.muted = false;
            }),
            Setting::Shake => self.change_settings(|all| all.shake = Some(change.level(seen.shake(&system)))),
            Setting::Flashes => self.change_settings(|all| all.flashes = Some(!seen.flashes(&system))),
            Setting::Language if self.language() == Language::English => {
                self.set_language(Language::Japanese)
            }
            Setting::Language => self.set_language(Language::English),
            Setting::Dial(index) => {
                let (dial, Change::By(steps)) = (self.cabinet.config.dials[index], change) else { return };
                let value =
                    self.cabinet.dials[index].saturating_add(steps * dial.step).clamp(dial.min, dial.max);
                self.cabinet.retune(&mut self.store, |_, dials| dials[index] = value);
            }
        }
        self.mixer.play(Sound::GEM);
    }
}

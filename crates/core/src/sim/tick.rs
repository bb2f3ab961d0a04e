//! What `update` is given.

use crate::art::{Color, Flash};
use crate::draw::Theme;
use crate::effects::{Burst, Effects};
use crate::input::{Input, MAX_MESSAGES, Message, Typing};
use crate::language::Phrase;
use crate::math::{Moment, Rect, Rng};
use crate::save::{Ledger, Save, SaveTooLarge, SlotError};
use glam::{Vec2, Vec3};
use hotarubi_synth::{Sound, Track};
use std::panic::Location;

pub(crate) const MAX_CLAIMS: usize = 256;

/// One step of the rules: the input, the random numbers, and the way out for effects and saves.
///
/// Effects are outside the simulation. Nothing can be read back from them, and they may be dropped.
pub struct Tick<'a> {
    /// What the players did.
    pub input: &'a Input,
    /// The run's random numbers.
    pub rng: &'a mut Rng,
    pub(crate) count: u32,
    pub(crate) screen: Vec2,
    pub(crate) unattended: bool,
    pub(crate) effects: &'a mut Effects,
    /// Whether the tick has been run before, so that its effects have been seen and heard.
    pub(crate) is_repeat: bool,
    /// In a mode that is played together, the player whose screen this is.
    pub(crate) viewer: Option<usize>,
    /// Whether effects are just now for another's screen.
    pub(crate) is_unseen: bool,
    pub(crate) ledger: &'a mut Ledger,
    pub(crate) claimed: &'a mut Vec<Rect>,
    pub(crate) sent: &'a mut Vec<Message>,
    pub(crate) theme: &'a Theme,
    pub(crate) typing: &'a mut Option<Typing>,
}

impl Tick<'_> {
    /// This tick's number. The first is 1.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// The size of the first player's logical screen.
    pub fn screen(&self) -> Vec2 {
        self.screen
    }

    /// True in a headless run with no bot, where a game should not wait for an answer.
    pub fn is_unattended(&self) -> bool {
        self.unattended
    }

    /// Stores `value` for [`Setup::load`](crate::Setup::load). If storage fails, the engine tells the player.
    /// Bots and replays store nothing. Nor does any type but that of [`Config::save`](crate::Config::save), and the
    /// next menu says so.
    pub fn save<T: Save>(&mut self, value: &T) -> Result<(), SaveTooLarge> {
        self.ledger.save(value, true)
    }

    /// As [`save`](Self::save), but storage is written only when the run pauses, ends or is left, or its page is
    /// closed. So a small value, such as a count of kills, can be given on every tick.
    pub fn save_later<T: Save>(&mut self, value: &T) -> Result<(), SaveTooLarge> {
        self.ledger.save(value, false)
    }

    /// The names of the game's [slots](crate::Config::slots), in order: those that the run began with, as it has
    /// changed them.
    pub fn slots(&self) -> impl Iterator<Item = &str> {
        self.ledger.slots()
    }

    /// What a slot holds, if there is one of this name and type that can be read. The run's recording will hold it too.
    pub fn load_slot<T: Save>(&self, name: &str) -> Option<T> {
        self.ledger.load_slot(name)
    }

    /// Fills a slot, which allocates. If storage fails, the engine tells the player. Bots and replays store nothing.
    pub fn save_slot<T: Save>(&mut self, name: &str, value: &T) -> Result<(), SlotError> {
        self.ledger.save_slot(name, value)
    }

    /// Removes a slot, and says whether it was there.
    pub fn delete_slot(&mut self, name: &str) -> bool {
        self.ledger.delete_slot(name)
    }

    /// Makes an area of the screen a button until the next tick: no stick or swipe starts there, and a finger that
    /// has dragged is not [`released`](crate::Pointer::released) there. Widgets claim their own areas.
    /// Past 256 in a tick, it does nothing.
    pub fn claim_for_taps(&mut self, area: Rect) {
        if self.claimed.len() < MAX_CLAIMS {
            self.claimed.push(area);
        }
    }

    /// Tells the room something, in an [online mode](crate::Mode::online). Bots and replays send nothing.
    ///
    /// # Panics
    /// Past 16 bytes, or 64 messages in a tick.
    pub fn send(&mut self, message: &[u8]) {
        match Message::new(message) {
            Some(message) if self.sent.len() < MAX_MESSAGES => self.sent.push(message),
            _ => panic!("a tick sends at most 64 messages of 16 bytes"),
        }
    }

    /// Keeps the effects that `show` makes, such as the shake of being hit, to one player's screen. Players who share a
    /// screen all have them. `show` itself runs on every screen, so it may change the game.
    pub fn only_for<T>(&mut self, player: usize, show: impl FnOnce(&mut Self) -> T) -> T {
        let was_unseen = self.is_unseen;
        self.is_unseen |= !self.is_seen_by(player);
        let result = show(self);
        self.is_unseen = was_unseen;
        result
    }

    pub(crate) fn is_seen_by(&self, player: usize) -> bool {
        self.viewer.is_none_or(|viewer| viewer == player)
    }

    #[track_caller]
    fn is_new_effect(&mut self) -> bool {
        if self.is_repeat || self.is_unseen {
            return false;
        }
        let caller = Location::caller();
        self.effects.echoes.as_mut().is_none_or(|echoes| echoes.is_new(caller))
    }

    /// Plays a sound once.
    #[track_caller]
    pub fn play(&mut self, sound: Sound) {
        if self.is_new_effect() {
            self.effects.audio.play(sound);
        }
    }

    /// Keeps a looped sound going for this tick: it stops on the first tick that does not ask for it.
    /// `channel`, from 0 to 7, tells loops apart.
    pub fn sustain(&mut self, channel: usize, sound: Sound) {
        if !self.is_unseen {
            self.effects.audio.sustain(channel, sound);
        }
    }

    /// Changes the music, crossfading over `fade` seconds. A fade of zero cuts.
    pub fn music(&mut self, track: impl Into<Option<Track>>, fade: f32) {
        if !self.is_unseen {
            self.effects.audio.music = (track.into(), fade);
        }
    }

    /// Adds trauma, which sums to at most 1 and decays by 1.8 a second. The shake is trauma² × 18 px.
    #[track_caller]
    pub fn shake(&mut self, trauma: f32) {
        self.shake_up_to(trauma, 1.0);
    }

    /// Adds trauma, but none beyond `limit`: for small hits that come in hundreds.
    #[track_caller]
    pub fn shake_up_to(&mut self, trauma: f32, limit: f32) {
        if self.is_new_effect() {
            self.effects.add_trauma(trauma, limit);
        }
    }

    /// Freezes the picture for up to a quarter of a second. The rules go on.
    #[track_caller]
    pub fn hit_stop(&mut self, seconds: f32) {
        if self.is_new_effect() {
            self.effects.hit_stop(seconds);
        }
    }

    /// Flashes the whole screen. A flash within a third of a second of the last is dropped.
    #[track_caller]
    pub fn flash_screen(&mut self, color: Color) {
        if self.is_new_effect() {
            self.effects.flash(color);
        }
    }

    /// Throws particles from a point of the world.
    #[track_caller]
    pub fn burst(&mut self, at: Vec2, burst: Burst) {
        if self.is_new_effect() {
            self.effects.particles.burst(at, burst);
        }
    }

    /// Throws particles in every direction from a point in 3D, all carried along by `drift`, in units a
    /// second. Twenty of a [`Burst`]'s pixels make a unit, so that one burst suits both 2D and 3D.
    #[track_caller]
    pub fn burst3d(&mut self, at: Vec3, drift: Vec3, burst: Burst) {
        if self.is_new_effect() {
            self.effects.particles3d.burst(self.effects.particles.clock, at, drift, burst);
        }
    }

    /// Sends a shockwave out from a point of the world.
    #[track_caller]
    pub fn ripple(&mut self, at: Vec2, radius: f32, color: Color) {
        if self.is_new_effect() {
            self.effects.particles.ripple(at, radius, color);
        }
    }

    /// Floats a number up from a point of the world.
    #[track_caller]
    pub fn float_number(&mut self, at: Vec2, number: u32, color: Color) {
        if self.is_new_effect() {
            self.effects.particles.float(at, Phrase::default(), Some(number), color);
        }
    }

    /// Floats a few words up from a point of the world.
    #[track_caller]
    pub fn float_text(&mut self, at: Vec2, text: impl Into<Phrase>, color: Color) {
        if self.is_new_effect() {
            self.effects.particles.float(at, text.into(), None, color);
        }
    }
}

impl From<&Tick<'_>> for Moment {
    fn from(tick: &Tick) -> Self {
        Self { tick: tick.count(), blend: 1.0 }
    }
}

impl Flash {
    /// Starts the flash.
    pub fn start(&mut self, tick: &Tick) {
        self.hit_on = tick.count();
    }
}

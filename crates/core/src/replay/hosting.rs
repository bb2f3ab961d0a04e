//! What the shell needs of a run and a recording. None of it is a stable interface.

use super::black_box::Witness;
use super::recording::Recording;
use super::run::Run;
use super::start::{Driver, Start};
use crate::effects::Effects;
use crate::game::{Cartridge, Mode, Report, Spec, no_game};
use crate::input::Queue;
use crate::math::Rect;
use crate::save::Unsaved;
use std::rc::Rc;

#[doc(hidden)]
impl Run {
    /// Drops the last game before it builds the next, and keeps the journal's memory.
    pub fn change_game(&mut self, cartridge: &Cartridge, start: Start) {
        self.loaded = no_game();
        *self = Self::reusing(cartridge, start, self.black_box.take_journal());
    }

    pub fn spec(&self) -> &Rc<Spec> {
        &self.spec
    }

    pub fn mode_index(&self) -> usize {
        self.mode
    }

    pub fn chosen_mode(&self) -> &'static Mode {
        &self.spec.modes[self.mode]
    }

    /// Whether a person is playing it now.
    pub fn is_live(&self) -> bool {
        self.driver == Driver::Person && self.playback.is_none()
    }

    /// Whether a person is playing it against another, whom a pause would not stop.
    pub fn is_online(&self) -> bool {
        self.is_live() && self.chosen_mode().is_online
    }

    pub fn is_replay(&self) -> bool {
        self.playback.is_some()
    }

    /// Makes a replay the player's own run, from where it stands.
    pub fn take_over(&mut self) {
        self.playback = None;
    }

    /// The input for the next tick, and the areas that the last one made buttons of.
    pub fn inlet(&mut self) -> (&mut Queue, &[Rect]) {
        (&mut self.queue, &self.claimed)
    }

    pub fn effects(&self) -> &Effects {
        &self.effects
    }

    pub fn unsaved(&mut self) -> &mut Unsaved {
        &mut self.unsaved
    }

    pub fn result_lines(&self) -> Report {
        let mut report = Report::default();
        self.loaded.game().report(&mut report);
        report
    }

    /// Lets a tick pass for the looks alone.
    pub fn idle(&mut self) {
        self.idle_ticks += 1;
        self.effects.begin_tick();
    }

    /// Otherwise the recording has a checksum each second.
    pub fn check_every_tick(&mut self) {
        self.checks_every_tick = true;
    }

    pub fn show_to(&self, witness: &Witness) {
        witness.watch(&self.black_box);
    }
}

#[doc(hidden)]
impl Recording {
    pub fn mode_name(&self) -> &str {
        &self.0.mode
    }

    /// Lets it play though the game's maps have changed.
    pub fn forget_files(&mut self) {
        self.0.file_hashes.clear();
    }
}

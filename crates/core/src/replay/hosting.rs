//! What the shell needs of a run and a recording. None of it is a stable interface.

use super::black_box::Witness;
use super::playback::Playback;
use super::recording::{Recording, RecordingError};
use super::run::{Run, Shared};
use super::start::{Driver, Start};
use crate::draw::Theme;
use crate::effects::Effects;
use crate::game::{Cartridge, MenuFacts, MenuHost, Menus, Report, Spec, no_game};
use crate::input::{Queue, Typing};
use crate::math::Rect;
use crate::save::{Blob, Ledger, Saves};

#[doc(hidden)]
impl Run {
    /// Drops the last game before it builds the next, and keeps the journal's memory.
    pub fn change_game(&mut self, cartridge: &Cartridge, start: Start) {
        self.state.loaded = no_game();
        *self = Self::reusing(cartridge, start, self.black_box.take_journal());
    }

    pub fn mode_index(&self) -> usize {
        self.origin.mode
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

    /// The last tick that is being played back.
    pub fn replay_length(&self) -> Option<u32> {
        self.playback.as_ref().map(|playback| playback.recording.ticks)
    }

    /// Whether it is being played back only to be played on.
    pub fn is_catching_up(&self) -> bool {
        self.playback.as_ref().is_some_and(|playback| playback.heir.is_some())
    }

    /// Runs a tick on the way to a later one. It makes no sound.
    pub fn skip_tick(&mut self) {
        self.step();
        self.effects.audio.sounds.clear();
        self.sent.clear();
    }

    /// Makes the run so far a playback, so that an earlier tick can be sought. It goes on as before from this one.
    pub fn look_back(&mut self) {
        if self.playback.is_none()
            && let Ok((mut playback, _)) = Playback::new(self.recording(), self.spec())
        {
            playback.heir = Some(self.driver);
            self.playback = Some(playback);
        }
    }

    /// Makes a playback a run that is played on, from where it stands.
    pub fn take_over(&mut self) {
        self.hand_over(self.playback.as_ref().and_then(|playback| playback.heir).unwrap_or(self.driver));
    }

    /// The input for the next tick, and the areas that the last one made buttons of.
    pub fn inlet(&mut self) -> (&mut Queue, &[Rect]) {
        match self.shared.as_deref_mut() {
            Some(Shared { own_input, ahead: Some(ahead), is_ahead: true, .. }) => {
                (own_input, &ahead.state.claimed)
            }
            Some(shared) => (&mut shared.own_input, &self.state.claimed),
            None => (&mut self.state.queue, &self.state.claimed),
        }
    }

    pub fn has_queued_input(&self) -> bool {
        !self.state.queue.is_empty()
    }

    pub fn wants_wheel(&self) -> bool {
        self.shown().state.input.wants_wheel()
    }

    pub fn typing(&self) -> Option<Typing> {
        self.shown().typing.filter(|typing| typing.player == self.player)
    }

    pub fn theme(&self) -> &Theme {
        &self.theme
    }

    pub fn menus<'a>(&'a self, host: &'a mut dyn MenuHost, facts: MenuFacts<'a>) -> Menus<'a> {
        Menus { host, game: self.state.loaded.game(), any: self.state.loaded.any(), facts }
    }

    pub fn effects(&self) -> &Effects {
        &self.effects
    }

    pub fn ledger(&mut self) -> &mut Ledger {
        &mut self.state.ledger
    }

    pub fn result_lines(&self) -> Report {
        let mut report = Report::default();
        self.state.loaded.game().report(&mut report);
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
        &self.contents.mode
    }

    pub fn rules_version(&self) -> u32 {
        self.contents.rules_version
    }

    pub fn seed(&self) -> u64 {
        self.contents.seed
    }

    /// What its run began with, if the game can play it.
    pub fn saves_for(&self, spec: &Spec) -> Result<Saves, RecordingError> {
        Playback::new(self.clone(), spec).map(|(_, saves)| saves)
    }

    /// Fills any slot that is known only by this sum.
    pub fn offer(&mut self, blob: &Blob) {
        for (slot, _) in self.slots.iter_mut().filter(|(slot, _)| slot.blob.sum == blob.sum) {
            slot.blob = blob.clone();
        }
    }

    /// Whether it has the contents of every slot that the run read.
    pub fn is_whole(&self) -> bool {
        self.slots.iter().all(|(slot, _)| slot.blob.is_none() || !slot.blob.bytes.is_empty())
    }

    /// The contents of the slots that the run read.
    pub fn blobs(&self) -> impl Iterator<Item = &Blob> {
        self.slots.iter().map(|(slot, _)| &slot.blob).filter(|blob| !blob.is_none())
    }

    /// A file that names those only by their sums, and so is small.
    pub fn to_lean_bytes(&self) -> Vec<u8> {
        self.seal(|_| &[])
    }

    /// Whether the game can play it.
    pub fn check_for(&self, spec: &Spec) -> Result<(), RecordingError> {
        self.saves_for(spec).map(drop)
    }

    /// Lets it play though the game's maps have changed.
    pub fn forget_files(&mut self) {
        self.contents.file_hashes.clear();
    }
}

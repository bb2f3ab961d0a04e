//! The shell's part in the boards: the runs that wait to be sent, and today's seed. The host talks to the server.

use super::state::Shell;
use crate::host::Screen;
use crate::stored::{Offered, key};
use hotarubi_core::{Phrase, Recording, RecordingError};

const OTHER_SAVE: Phrase = Phrase::new(
    "This run began with a save that the boards do not accept.",
    "ボードが受け付けないセーブから始めたプレイです。",
);

/// For each mode one run waits for the table of all time, and one for a day's.
const KINDS: [&str; 2] = ["unsent", "unsent-daily"];

impl Shell {
    /// Keeps a run that has just ended for the boards, if it is better than any that was kept before. It says whether
    /// there was one.
    pub fn offer_finished_run(&mut self) -> bool {
        let (run, store) = (&self.cx.session.run, &mut self.cx.store);
        let (spec, mode) = (run.spec(), run.chosen_mode());
        let is_fair = run.is_live() && !self.cx.session.progress.was_slowed;
        if !(std::mem::take(&mut self.has_just_finished) && is_fair && spec.has_board(mode)) {
            return false;
        }
        let recording = run.recording();
        let is_accepted =
            recording.saves_for(spec).is_ok_and(|saves| spec.boards_accept.is_some_and(|it| it(&saves)));
        // Slots are too large to wait among the small things.
        if !is_accepted || recording.blobs().next().is_some() {
            store.report_failure(OTHER_SAVE, String::new());
            return false;
        }
        let mut offered = Offered::load(spec, store);
        let is_daily = offered.is_daily(mode, recording.seed());
        let bests = if is_daily { &mut offered.daily } else { &mut offered.all_time };
        let place = key(spec, &format!("{}-{}", KINDS[usize::from(is_daily)], mode.name));
        let is_kept = bests.offer(mode, run.outcome(), run.score(), run.ticks())
            && store.save_recording(&place, &recording);
        if is_kept {
            offered.save(spec, store);
        }
        is_kept
    }

    /// A run of the game on show that waits to be sent, and where it is kept.
    pub fn unsent_run(&mut self) -> Option<(String, Recording)> {
        let (spec, store) = (&self.cx.session.spec, &mut self.cx.store);
        for mode in spec.modes.iter().filter(|mode| spec.has_board(mode)) {
            for kind in KINDS {
                let place = key(spec, &format!("{kind}-{}", mode.name));
                if let Some(recording) = store.load_recording(&place) {
                    return Some((place, recording));
                }
            }
        }
        None
    }

    /// Drops it, unless a better one has taken its place meanwhile.
    pub fn forget_unsent_run(&mut self, place: &str, recording: &Recording) {
        if self.cx.store.load_recording(place).as_ref() == Some(recording) {
            self.cx.store.write(place, None);
        }
    }

    /// A run of the mode at this index that has this seed is for a day's table.
    pub fn note_daily_seed(&mut self, mode: usize, seed: u64) {
        let (spec, store) = (&self.cx.session.spec, &mut self.cx.store);
        let mut offered = Offered::load(spec, store);
        offered.set_daily_seed(&spec.modes[mode], seed);
        offered.save(spec, store);
    }

    /// Starts that run, from no save. A retry has the same seed.
    pub fn play_daily(&mut self, mode: usize, seed: u64) {
        self.note_daily_seed(mode, seed);
        self.stack.close_dialogs(&mut self.cx);
        self.daily = Some((mode, seed));
        self.play(mode);
    }

    /// Plays a listed run, unless the player has begun one of their own meanwhile.
    pub fn watch_listed(&mut self, bytes: &[u8]) -> Result<(), RecordingError> {
        if matches!(self.stage(), Screen::Title | Screen::Finished) {
            self.replay(Recording::from_bytes(bytes)?)?;
            self.stack.close_dialogs(&mut self.cx);
        }
        Ok(())
    }
}

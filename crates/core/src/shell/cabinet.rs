//! One game with everything around it: its phase, controls, records and picture.

use super::phase::{Phase, Scenery, Summary};
use super::profile::{Bests, Tuning};
use super::store::Store;
use crate::draw::{DrawList, Frame};
use crate::game::{Cartridge, Config, Figure, Outcome, Report};
use crate::input::{Binding, Controls, DeviceEvent, Event, Queue};
use crate::language::Phrase;
use crate::replay::{Driver, Recording, RecordingError, Run, Start};
use std::rc::Rc;

/// A press this many seconds before a count ends is kept for the first tick.
const EARLY_PRESS: f32 = 0.3;
const OTHER_TYPE: Phrase = Phrase::new(
    "A game has one save type, the last that Config::save names. This one was not stored:",
    "セーブの型は、最後に Config::save で指定したひとつだけです。保存しなかった型：",
);

pub(super) struct Cabinet {
    pub config: Rc<Config>,
    /// `None` only while it, or the game, is being changed.
    phase: Option<Phase>,
    pub controls: Controls,
    pub dials: Vec<i16>,
    pub bests: Bests,
    pub frame: Frame,
    /// The game's own save, as the run last loaded or gave it.
    saved: Vec<u8>,
    /// Whether the F3 panel has slowed or stepped the run.
    pub was_slowed: bool,
    /// The score at which the run was last stored as the best, before its end.
    kept_score: Option<u64>,
    /// The seconds until the run goes on after a pause.
    pub count_in: f32,
    /// Takes the input that no run is listening to.
    discard: Queue,
}

pub(super) fn key(config: &Config, name: &str) -> String {
    format!("{}/{name}", config.id)
}

fn demo(seed: u64) -> Start<'static> {
    let mut start = Start::new(seed);
    start.driver = Driver::Demo;
    start
}

impl Cabinet {
    pub fn new(cartridge: &Cartridge, store: &mut Store, seed: u64) -> Self {
        Self::reusing(cartridge, store, seed, Default::default())
    }

    /// Drops the last game before it builds the next, and keeps the engine's large buffers.
    pub fn change_game(&mut self, cartridge: &Cartridge, store: &mut Store, seed: u64) {
        let journal = self.phase.take().map_or(Vec::new(), |phase| phase.into_run().black_box.into_journal());
        *self = Self::reusing(cartridge, store, seed, (std::mem::take(&mut self.frame.list), journal));
    }

    fn reusing(
        cartridge: &Cartridge,
        store: &mut Store,
        seed: u64,
        (list, journal): (DrawList, Vec<u8>),
    ) -> Self {
        let config = cartridge.config.clone();
        let mut controls =
            Controls::new(&config.actions, config.touch, &config.touch_buttons, config.players);
        controls.touch_scale = config.screen_for(false).min_element() / 540.0;
        let mut cabinet = Self {
            phase: Some(Phase::Title { demo: Box::new(Run::reusing(cartridge, demo(seed), journal)) }),
            controls,
            dials: Vec::new(),
            bests: Bests::default(),
            frame: Frame::new(&config.frame_plan(), list),
            saved: Vec::new(),
            was_slowed: false,
            kept_score: None,
            count_in: 0.0,
            discard: Queue::new(),
            config,
        };
        cabinet.reload(store);
        cabinet.saved = cabinet.load_save(store);
        cabinet
    }

    /// Takes up the controls and bests that are stored.
    pub fn reload(&mut self, store: &mut Store) {
        let tuning: Tuning = store.load(&key(&self.config, "controls"));
        self.controls.bindings = tuning.bindings(&self.config);
        self.dials = tuning.dials(&self.config);
        self.bests = store.load(&key(&self.config, "best"));
    }

    fn load_save(&self, store: &mut Store) -> Vec<u8> {
        self.config
            .save_type
            .map_or(Vec::new(), |own| store.load_encoded(&key(&self.config, "data"), own.check))
    }

    pub fn phase(&self) -> &Phase {
        self.phase.as_ref().expect("a cabinet has a phase")
    }

    pub fn phase_mut(&mut self) -> &mut Phase {
        self.phase.as_mut().expect("a cabinet has a phase")
    }

    /// Moves the run's memory on to another phase.
    fn change(&mut self, next: impl FnOnce(Box<Run>) -> Phase) {
        self.phase = self.phase.take().map(|phase| next(phase.into_run()));
        self.count_in = 0.0;
        self.brief_run();
    }

    /// Tells a run that was not listening about the screen's shape, what is held and the dials.
    fn brief_run(&mut self) {
        let Some(Phase::Title { demo: run } | Phase::Playing(run)) = &mut self.phase else { return };
        run.set_portrait(self.controls.portrait);
        if is_live(run) {
            self.controls.resend(&mut run.queue);
            for (dial, &value) in (0..).zip(&self.dials) {
                run.queue.push(Event::Dial { dial, value });
            }
        }
    }

    pub fn show_title(&mut self, seed: u64) {
        self.change(|mut run| {
            run.restart(demo(seed));
            Phase::Title { demo: run }
        });
    }

    pub fn play(&mut self, start: Start, store: &mut Store) {
        let saved = self.load_save(store);
        self.was_slowed = false;
        self.kept_score = None;
        self.change(|mut run| {
            let mut start = start;
            if start.driver == Driver::Person {
                start.saved = &saved;
            }
            run.restart(start);
            Phase::Playing(run)
        });
        self.saved = saved;
    }

    pub fn replay(&mut self, recording: Recording) -> Result<(), RecordingError> {
        // Checked apart, so that a refusal leaves the phase as it was.
        let recording = Recording(crate::replay::Playback::new(recording, &self.config)?.recording);
        self.change(|mut run| {
            run.replay(recording).expect("the recording was checked");
            Phase::Playing(run)
        });
        Ok(())
    }

    /// Makes the replay on show the player's own run, from where it stands.
    pub fn take_over(&mut self) {
        self.change(|mut run| {
            run.playback = None;
            Phase::Playing(run)
        });
    }

    pub fn pause(&mut self) {
        if matches!(self.phase(), Phase::Playing(run) if !is_online(run)) {
            self.change(Phase::Paused);
        }
    }

    pub fn resume(&mut self) {
        if matches!(self.phase(), Phase::Paused(_)) {
            self.change(Phase::Playing);
            if is_live(self.phase().run()) {
                self.count_in = self.config.count_in;
            }
        }
    }

    /// Lets the count after a pause run down, and says whether the run must still wait.
    pub fn is_counting_in_after(&mut self, seconds: f32) -> bool {
        let was_listening = self.is_listening();
        self.count_in = (self.count_in - seconds).max(0.0);
        if self.is_listening() && !was_listening {
            self.brief_run();
        }
        self.count_in > 0.0
    }

    fn is_listening(&self) -> bool {
        self.count_in <= EARLY_PRESS
    }

    /// Stores all that the run has earned so far, as if it ended here. It says whether the run is the best.
    pub fn keep_progress(&mut self, store: &mut Store) -> bool {
        self.store_save(store);
        let Some(Phase::Playing(run) | Phase::Paused(run)) = &self.phase else { return false };
        let (mode, bests_key) = (&self.config.modes[run.mode], key(&self.config, "best"));
        if !is_live(run) || mode.is_online || self.was_slowed {
            return false;
        }
        // Another tab may have done better meanwhile.
        self.bests = store.load(&bests_key);
        let is_better = self.bests.offer(mode, run.outcome(), run.score(), run.ticks());
        let is_still_best = self.kept_score == Some(run.score())
            && matches!(self.bests.get(mode), Some(Figure::Count(best)) if best == run.score());
        if !(is_better || is_still_best) {
            return false;
        }
        self.kept_score = Some(run.score());
        // Where the bests cannot be read or written, the stored recording may be of a better run than this.
        if store.save(&bests_key, &self.bests) {
            store.save_recording(&self.best_recording_key(), &run.recording());
        }
        true
    }

    /// Ends the run in play, and shows its result.
    pub fn finish(&mut self, store: &mut Store) {
        let is_new_best = self.keep_progress(store);
        let Some(Phase::Playing(run)) = &self.phase else { return };
        let (mode, outcome) = (&self.config.modes[run.mode], run.outcome());
        let is_timed = mode.is_race && outcome == Outcome::Won;
        let mut report = Report::default();
        run.loaded.game().report(&mut report);
        let summary = Summary {
            outcome,
            figure: if is_timed { Figure::Time(run.ticks()) } else { Figure::Count(run.score()) },
            report,
            is_new_best,
            was_slowed: self.was_slowed && is_live(run),
            has_best_recording: store.load_recording(&self.best_recording_key()).is_some(),
        };
        self.change(|run| Phase::Finished(summary, Scenery::new(run)));
    }

    pub fn best_recording_key(&self) -> String {
        key(&self.config, &format!("best-run-{}", self.config.modes[self.phase().run().mode].name))
    }

    /// Writes out what `update` asked to save, with what another tab has stored meanwhile.
    pub fn store_save(&mut self, store: &mut Store) {
        let Some(Phase::Playing(run) | Phase::Paused(run)) = &mut self.phase else { return };
        let ours = &run.unsaved.encoded;
        if is_live(run) {
            if let Some(name) = run.unsaved.refused {
                store.warn(OTHER_TYPE, name);
            }
            if let Some(own) = self.config.save_type
                && !ours.is_empty()
                && *ours != self.saved
            {
                let data_key = key(&self.config, "data");
                let stored = store.load_encoded(&data_key, own.check);
                let is_changed = !stored.is_empty() && stored != self.saved;
                let merged = if is_changed { (own.merge)([ours, &self.saved, &stored]) } else { None };
                store.save_encoded(&data_key, merged.as_ref().unwrap_or(ours), own.check);
                self.saved.clone_from(ours);
            }
        }
        run.unsaved.clear();
    }

    /// Changes the bindings or the dials. It starts from what is stored, which another tab may have changed.
    pub fn retune(&mut self, store: &mut Store, change: impl FnOnce(&mut [Binding], &mut [i16])) {
        self.reload(store);
        change(&mut self.controls.bindings, &mut self.dials);
        let tuning = Tuning::new(&self.config, &self.controls.bindings, &self.dials);
        store.save(&key(&self.config, "controls"), &tuning);
    }

    pub fn set_portrait(&mut self, portrait: bool) {
        let portrait = portrait && self.config.portrait.is_some();
        if std::mem::replace(&mut self.controls.portrait, portrait) != portrait
            && let Phase::Title { demo: run } | Phase::Playing(run) = self.phase_mut()
        {
            run.set_portrait(portrait);
        }
    }

    /// The logical screen on show. A replay keeps the one that it was played on.
    pub fn screen(&self) -> glam::Vec2 {
        let run = self.phase().run();
        if run.playback.is_some() { run.screen() } else { self.config.screen_for(self.controls.portrait) }
    }

    /// Takes an event whose positions are on the logical screen.
    pub fn handle(&mut self, event: DeviceEvent) {
        self.discard.clear();
        let is_listening = self.is_listening();
        match &mut self.phase {
            Some(Phase::Playing(run)) if is_live(run) && is_listening => {
                self.controls.handle(event, &run.claimed, &mut run.queue)
            }
            _ => self.controls.handle(event, &[], &mut self.discard),
        }
    }

    pub fn draw_game(&mut self, blend: f32) {
        let screen = self.screen();
        if let Some(phase) = &self.phase {
            phase.run().draw_on(screen, &mut self.frame, blend);
        }
    }
}

/// Whether a person is playing it against another, whom a pause would not stop.
pub(super) fn is_online(run: &Run) -> bool {
    is_live(run) && run.config.modes[run.mode].is_online
}

/// Whether a person is playing it now.
pub(super) fn is_live(run: &Run) -> bool {
    run.driver == Driver::Person && run.playback.is_none()
}

//! One game with everything around it: its phase, controls, records and picture.

use super::phase::{Phase, Scenery, Summary};
use super::profile::{Bests, Tuning};
use super::store::Store;
use crate::frame::list::DrawList;
use crate::game::Figure;
use crate::input::{Controls, DeviceEvent, Event, Queue};
use crate::run::Driver;
use crate::{Cartridge, Config, Frame, Outcome, Recording, RecordingError, Report, Run, Start};
use std::rc::Rc;

pub(super) struct Cabinet {
    pub config: Rc<Config>,
    /// `None` only while it, or the game, is being changed.
    phase: Option<Phase>,
    pub controls: Controls,
    pub dials: Vec<i16>,
    pub bests: Bests,
    pub frame: Frame,
    /// The game's own save, as of the last write.
    saved: Vec<u8>,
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
        let tuning: Tuning = store.load(&key(&config, "controls"));
        let mut controls =
            Controls::new(&config.actions, config.touch, &config.touch_buttons, config.players);
        controls.touch_scale = config.screen_for(false).min_element() / 540.0;
        controls.bindings = tuning.bindings(&config);
        let mut frame = Frame::new(&config, list);
        // The renderer must not take this frame's agents for those of the last game's.
        frame.list.agents_version = seed >> 1;
        Self {
            phase: Some(Phase::Title { demo: Box::new(Run::reusing(cartridge, demo(seed), journal)) }),
            controls,
            dials: tuning.dials(&config),
            bests: store.load(&key(&config, "best")),
            frame,
            saved: config
                .save_check
                .map_or(Vec::new(), |check| store.load_encoded(&key(&config, "data"), check)),
            discard: Queue::new(),
            config,
        }
    }

    pub fn phase(&self) -> &Phase {
        self.phase.as_ref().expect("a cabinet has a phase")
    }

    pub fn phase_mut(&mut self) -> &mut Phase {
        self.phase.as_mut().expect("a cabinet has a phase")
    }

    /// Moves the run's memory on to another phase, and tells it about the player's side.
    fn change(&mut self, next: impl FnOnce(Box<Run>) -> Phase) {
        self.phase = self.phase.take().map(|phase| next(phase.into_run()));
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

    pub fn play(&mut self, start: Start) {
        let saved = std::mem::take(&mut self.saved);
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
        let recording = Recording(crate::recording::Playback::new(recording, &self.config)?.recording);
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
        }
    }

    /// Ends the run in play, keeping its result if it is a person's best.
    pub fn finish(&mut self, store: &mut Store) {
        let Some(Phase::Playing(run)) = &self.phase else { return };
        let (mode, outcome) = (&self.config.modes[run.mode], run.outcome());
        let has_best_recording =
            |store: &mut Store| store.load_recording(&self.best_recording_key()).is_some();
        // Another tab may have done better meanwhile, and with saving off only this one remembers.
        let mut bests: Bests = store.load(&key(&self.config, "best"));
        bests.merge(&self.bests, self.config.modes);
        let is_new_best =
            is_live(run) && !mode.is_online && bests.offer(mode, outcome, run.score(), run.ticks());
        // Where the bests cannot be read or written, the stored recording may be of a better run than this.
        if is_new_best && store.save(&key(&self.config, "best"), &bests) {
            store.save_recording(&self.best_recording_key(), &run.recording());
        }
        let is_timed = mode.is_race && outcome == Outcome::Won;
        let figure = if is_timed { Figure::Time(run.ticks()) } else { Figure::Count(run.score()) };
        let mut report = Report::default();
        run.loaded.game().report(&mut report);
        let summary =
            Summary { outcome, figure, report, is_new_best, has_best_recording: has_best_recording(store) };
        self.bests = bests;
        self.change(|run| Phase::Finished(summary, Scenery::new(run)));
    }

    pub fn best_recording_key(&self) -> String {
        key(&self.config, &format!("best-run-{}", self.config.modes[self.phase().run().mode].name))
    }

    /// Writes out what `update` asked to save.
    pub fn flush_save(&mut self, store: &mut Store) {
        let Some(Phase::Playing(run)) = &mut self.phase else { return };
        if !run.to_save.is_empty() && run.to_save != self.saved && is_live(run) {
            let check = self.config.save_check.expect("Tick::save needs Config::save");
            self.saved.clone_from(&run.to_save);
            store.save_encoded(&key(&self.config, "data"), &self.saved, check);
        }
        run.to_save.clear();
    }

    pub fn save_tuning(&self, store: &mut Store) {
        store.save(
            &key(&self.config, "controls"),
            &Tuning::new(&self.config, &self.controls.bindings, &self.dials),
        );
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
        let queue = match &mut self.phase {
            Some(Phase::Playing(run)) if is_live(run) => &mut run.queue,
            _ => &mut self.discard,
        };
        self.controls.handle(event, queue);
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

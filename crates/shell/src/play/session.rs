//! The game on show: its run, controls and records.

use crate::devices::{Controls, DeviceEvent};
use crate::stored::{Bests, Progress, Store, Tuning, key};
use hotarubi_core::host::{Binding, Event, History, Queue, Slots, Spec, owned};
use hotarubi_core::{Cartridge, Recording, RecordingError, Run, Saves, Start, Vec2};
use std::rc::Rc;

pub struct Session {
    pub spec: Rc<Spec>,
    /// The demo behind the title, the player's run and a replay all take turns in its memory.
    pub run: Run,
    pub controls: Controls,
    pub dials: Vec<i16>,
    pub bests: Bests,
    pub progress: Progress,
    /// Snapshots of the run, while it is a replay or the F3 panel is open.
    pub history: History,
    /// The game's own save as storage has it, for its own screens.
    pub stored_save: Vec<u8>,
    /// Whether the player's language runs from right to left.
    pub is_mirrored: bool,
    /// Takes the input that no run is listening to.
    discard: Queue,
}

fn controls_for(spec: &Spec) -> Controls {
    let mut controls = Controls::new(&spec.actions, spec.touch, &spec.touch_buttons, spec.players);
    controls.touch_scale = spec.landscape.min_element() / 540.0;
    controls.is_keyboard_apart = spec.is_keyboard_apart;
    controls
}

impl Session {
    pub fn new(cartridge: &Cartridge, store: &mut Store, seed: u64) -> Self {
        let spec = cartridge.spec().clone();
        let mut session = Self {
            run: Run::new(cartridge, Start::new(seed).demo()),
            controls: controls_for(&spec),
            dials: Vec::new(),
            bests: Bests::default(),
            progress: Progress::new(&spec, 0, store),
            history: History::default(),
            stored_save: Vec::new(),
            is_mirrored: false,
            discard: Queue::default(),
            spec,
        };
        session.reload(store);
        session
    }

    /// Keeps the engine's large buffers.
    pub fn change_game(&mut self, cartridge: &Cartridge, store: &mut Store, seed: u64) {
        self.spec = cartridge.spec().clone();
        self.run.change_game(cartridge, Start::new(seed).demo());
        self.controls = controls_for(&self.spec);
        self.reload(store);
        // Only so that a save which cannot be read is reported on the title.
        self.progress = Progress::new(&self.spec, 0, store);
        self.history = History::default();
    }

    /// Takes up the controls and bests that are stored.
    pub fn reload(&mut self, store: &mut Store) {
        let tuning: Tuning = store.load(&key(&self.spec, "controls"));
        self.controls.bindings = tuning.bindings(&self.spec);
        self.dials = tuning.dials(&self.spec);
        self.bests = store.load(&key(&self.spec, "best"));
        self.reload_save(store);
    }

    pub fn reload_save(&mut self, store: &mut Store) {
        if let (Some(own), false) = (self.spec.save_type, self.spec.own_screens.is_empty()) {
            self.stored_save = store.load_encoded(&key(&self.spec, "data"), own.check);
        }
    }

    /// Those who share this screen.
    fn players(&self) -> std::ops::Range<u8> {
        0..self.controls.players as u8
    }

    fn send_layout(&mut self) {
        for player in self.players() {
            self.run.inlet().0.push(Event::layout(player, self.controls.portrait));
        }
    }

    /// Tells a run that was not listening about the screen's shape, what is held and the dials.
    pub fn brief_run(&mut self) {
        self.send_layout();
        if self.run.is_live() {
            let (players, (queue, _)) = (self.players(), self.run.inlet());
            self.controls.resend(queue);
            for player in players {
                for (dial, &value) in (0..).zip(&self.dials) {
                    queue.push(Event::Dial { dial: owned(player, dial), value });
                }
                if self.spec.languages.0.iter().any(|file| file.is_right_to_left) {
                    queue.push(Event::Mirror { player, is_on: self.is_mirrored });
                }
            }
        }
    }

    pub fn show_demo(&mut self, seed: u64) {
        self.controls.players = self.spec.players;
        self.progress = Progress::default();
        self.history = History::default();
        self.run.restart(Start::new(seed).demo());
        self.brief_run();
    }

    /// `slots` are the game's, for a person's run. A bot's starts from nothing.
    pub fn play(&mut self, start: Start, id: u64, slots: Option<&Slots>, store: &mut Store) {
        self.controls.players = self.spec.players;
        self.progress = Progress::new(&self.spec, id, store);
        self.history = History::default();
        let mut saves = Saves::new();
        match slots {
            Some(slots) => {
                saves.own.clone_from(&self.progress.saved);
                saves.named.clone_from(slots);
                self.run.restart(start.saves(&saves));
            }
            None => self.run.restart(start.bot()),
        }
        self.brief_run();
    }

    /// Starts from no save. With a `seat` the run is played together, and all the devices here are that player's.
    pub fn play_blank(&mut self, start: Start, id: u64, seat: Option<u8>) {
        self.progress = Progress::blank(id);
        self.history = History::default();
        self.run.restart(start);
        self.controls.players = if seat.is_some() { 1 } else { self.spec.players };
        if let Some(seat) = seat {
            self.run.share(seat);
        }
        self.brief_run();
    }

    pub fn replay(&mut self, recording: Recording) -> Result<(), RecordingError> {
        self.run.replay(recording)?;
        self.history = History::default();
        Ok(())
    }

    /// Changes the bindings or the dials. It starts from what is stored, which another tab may have changed.
    pub fn retune(&mut self, store: &mut Store, change: impl FnOnce(&mut [Binding], &mut [i16])) {
        self.reload(store);
        change(&mut self.controls.bindings, &mut self.dials);
        let tuning = Tuning::new(&self.spec, &self.controls.bindings, &self.dials);
        store.save(&key(&self.spec, "controls"), &tuning);
    }

    pub fn set_portrait(&mut self, portrait: bool) {
        let portrait = portrait && self.spec.portrait.is_some();
        if std::mem::replace(&mut self.controls.portrait, portrait) != portrait {
            self.send_layout();
        }
    }

    /// The logical screen on show. A replay keeps the one that it was played on.
    pub fn screen(&self) -> Vec2 {
        if self.run.is_replay() { self.run.screen() } else { self.spec.screen_for(self.controls.portrait) }
    }

    /// Takes an event whose positions are on the logical screen.
    pub fn handle(&mut self, event: DeviceEvent, is_listening: bool) {
        self.controls.wants_wheel = self.run.wants_wheel();
        if is_listening && self.run.is_live() {
            let (queue, claimed) = self.run.inlet();
            self.controls.handle(event, claimed, queue);
        } else {
            self.discard.clear();
            self.controls.handle(event, &[], &mut self.discard);
        }
    }
}

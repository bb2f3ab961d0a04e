//! One frame of the shell: the ticks that are due, then the sound, then the picture.

use super::phase::Phase;
use super::profile::FULL;
use super::{Dialog, Screen, Shell, cabinet, choose};
use crate::art::Color;
use crate::draw::Plane;

/// Hit flashes are this strong when the player has turned flashes off.
const MUTED_HIT_FLASH: f32 = 0.25;
/// Music fades over this many seconds when a run ends or a title opens.
const MUSIC_FADE: f32 = 1.2;

impl Shell {
    /// Runs the ticks that are due at `now`, in seconds, and draws the picture.
    pub fn advance(&mut self, now: f64) {
        self.end_wait_if_loaded();
        let elapsed = self.clock.advance(now);
        self.governor.observe(elapsed);
        self.presses.now += elapsed;
        self.screen_age += elapsed as f32;
        self.cabinet_age += elapsed as f32;
        self.witness.watch(&self.cabinet.phase().run().black_box);
        self.inspector.begin_frame();
        let is_held = self.cabinet.is_counting_in_after(elapsed as f32)
            || matches!(self.cabinet.phase(), Phase::Paused(_))
            || self.is_stopped()
            || self.is_frozen();
        if self.is_frozen() && std::mem::take(&mut self.inspector.wants_step) {
            self.cabinet.was_slowed = true;
            self.tick();
        } else if !is_held {
            let speed = if self.is_in_match() { 1.0 } else { self.inspector.speed() };
            self.cabinet.was_slowed |= speed < 1.0;
            for _ in 0..self.clock.ticks_due(elapsed * speed) {
                self.tick();
            }
        }
        self.inspector.end_stage(0);
        self.refocus(true);
        self.mix();
        self.draw();
        self.inspector.end_stage(1);
    }

    /// Runs at full speed to [`Launch::ticks`](super::Launch::ticks) or the outcome.
    pub fn fast_forward(&mut self) {
        self.is_hurried = self.awaited.is_some();
        if let (Phase::Playing(run), Some(limit)) = (self.cabinet.phase_mut(), self.launch.ticks) {
            run.steps(limit.saturating_sub(run.ticks()));
        }
        (self.shown, self.screen_age, self.cabinet_age) = (self.screen(), 60.0, 60.0);
    }

    fn tick(&mut self) {
        let is_stopped = self.is_stopped();
        match self.cabinet.phase_mut() {
            // With reduced motion, the demo is a still of its first second.
            Phase::Title { demo } if self.system.reduced_motion => {
                demo.steps(60u32.saturating_sub(demo.ticks()))
            }
            Phase::Title { demo } if demo.is_over() => self.cabinet.show_title(self.seeds.bits()),
            Phase::Title { demo } => demo.step(),
            Phase::Playing(run) if !is_stopped => {
                run.checks_every_tick = self.editing.is_some();
                run.step();
                run.effects.audio.sounds.drain(..).for_each(|sound| self.mixer.play(sound));
                let (is_over, is_online) = (run.is_over(), cabinet::is_online(run));
                let must_save = run.unsaved.is_urgent;
                self.sent.extend(run.sent.iter().filter(|_| is_online));
                if is_over && is_online {
                    self.dialog = Dialog::Online;
                }
                if is_over && run.diverged_by().is_some() {
                    self.report_failure(choose::OTHER_RULES, String::new());
                }
                if must_save {
                    self.cabinet.store_save(&mut self.store);
                }
                if is_over {
                    self.last_recording = self.keeps_recordings.then(|| self.run().recording());
                    self.cabinet.finish(&mut self.store);
                }
            }
            Phase::Finished(_, scenery) => scenery.idle(),
            Phase::Playing(_) | Phase::Paused(_) => {}
        }
    }

    fn mix(&mut self) {
        let phase = self.cabinet.phase();
        self.mixer.set_volumes(&self.settings, self.screen() == Screen::Paused);
        self.mixer.set_music(match phase {
            Phase::Title { .. } => (self.cabinet.config.title_music, MUSIC_FADE),
            Phase::Playing(run) | Phase::Paused(run) => run.effects.audio.music,
            Phase::Finished(..) => (None, MUSIC_FADE),
        });
        self.mixer.set_loops(if let Phase::Playing(run) = phase {
            run.effects.audio.loops
        } else {
            Default::default()
        });
    }

    fn draw(&mut self) {
        let (screen, effects) = (self.screen(), &self.cabinet.phase().run().effects);
        let is_still = self.is_stopped()
            || self.is_frozen()
            || (self.system.reduced_motion && matches!(self.cabinet.phase(), Phase::Title { .. }));
        let blend = if is_still { 1.0 } else { self.clock.blend() };
        let is_running = screen == Screen::Playing && !is_still && self.cabinet.count_in == 0.0;
        let frozen_until = effects.frozen_until().filter(|_| is_running);
        // Only play and its ending shake: a paused shake would hold the picture off centre.
        let shakes = matches!(screen, Screen::Playing | Screen::Finished) && !self.is_frozen();
        let strength =
            if shakes { f32::from(self.settings.shake(&self.system)) / f32::from(FULL) } else { 0.0 };
        let shake = effects.shake(blend) * strength;
        let flashes = self.settings.flashes(&self.system);
        if std::mem::replace(&mut self.held_until, frozen_until) != frozen_until || frozen_until.is_none() {
            let (language, fps) = (self.language(), self.clock.fps.filter(|_| !is_still));
            let frame = &mut self.cabinet.frame;
            (frame.language, frame.fps, frame.is_inspected) = (language, fps, self.inspector.is_on);
            frame.list.hit_flash = if flashes { 1.0 } else { MUTED_HIT_FLASH };
            self.cabinet.draw_game(blend);
            let list = &mut self.cabinet.frame.list;
            if !(flashes && shakes) {
                list.flash = Color::default();
            }
            let is_covered = screen != Screen::Playing
                && (screen != Screen::Finished || self.screen_age > choose::RESULT_DELAY);
            if is_covered {
                list.entries.retain(|entry| entry.plane != Plane::Hud);
            }
            self.paint();
            self.cabinet.frame.list.sort();
        }
        self.cabinet.frame.list.shake = shake;
    }
}

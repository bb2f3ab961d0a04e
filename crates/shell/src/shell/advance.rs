//! One frame of the shell: the ticks that are due, then the sound, then the picture.

use super::state::Shell;
use crate::host::{Request, Screen};
use crate::screens::RESULT_DELAY;
use crate::stored::FULL;
use crate::ui::{Go, Layout, f3_panel, paint};
use hotarubi_core::host::Plane;
use hotarubi_core::palette::BLACK;
use hotarubi_core::{Color, Run};

/// Hit flashes are this strong when the player has turned flashes off.
const MUTED_HIT_FLASH: f32 = 0.25;
/// Music fades over this many seconds when a run ends or a title opens.
const MUSIC_FADE: f32 = 1.2;
/// A game fades in over this many seconds.
const FADE_IN: f32 = 0.35;

/// It is given the run, the seconds since the last frame and a stopwatch. It says whether the player has just come.
type Share<'a> = dyn FnMut(&mut Run, f64, &dyn Fn() -> f64) -> bool + 'a;

impl Shell {
    /// Runs the ticks that are due at `now`, in seconds, and draws the picture.
    pub fn advance(&mut self, now: f64) {
        self.advance_sharing(now, &mut |_, _, _| false);
    }

    /// The same, where `share` runs the ticks of a run that is played together.
    pub fn advance_sharing(&mut self, now: f64, share: &mut Share) {
        let elapsed = self.cx.clock.advance(now);
        // A frame that hurries a run is long on purpose.
        if !self.stack.stage().is_holding() {
            self.governor.observe(elapsed);
        }
        self.router.presses.now += elapsed;
        self.cx.screen_age += elapsed as f32;
        self.game_age += elapsed as f32;
        self.note_language();
        self.run().show_to(&self.witness);
        if self.editing.is_some() {
            self.cx.session.run.check_every_tick();
        }
        self.cx.inspector.begin_frame();
        let is_shared = self.cx.is_in_match() && self.run().shared().is_some();
        if is_shared && share(&mut self.cx.session.run, elapsed, &*self.cx.inspector.stopwatch) {
            self.cx.session.brief_run();
        }
        if let Some(go) = self.stack.stage_mut().advance(&mut self.cx, elapsed) {
            self.go(go);
            if go == Go::Loaded {
                self.welcome_game();
            }
            if self.is_hurried {
                self.fast_forward();
            }
        }
        if self.screen() != self.stage() {
            self.stack.top_mut().advance(&mut self.cx, elapsed);
        }
        self.cx.inspector.steps_back = 0;
        self.forget_typed();
        self.cx.write_slots(false);
        self.cx.inspector.end_stage(0);
        self.note_unasked_screen();
        self.mix();
        self.draw();
        self.cx.inspector.end_stage(1);
    }

    /// Does what has waited for the game's files.
    fn welcome_game(&mut self) {
        let warnings = self.cx.session.spec.loads.needed.iter().flat_map(|load| load.warnings());
        self.cx.requests.extend(warnings.map(Request::Warn));
        self.carry_on();
    }

    /// Runs at full speed to [`Launch::ticks`](crate::Launch::ticks) or the outcome.
    pub fn fast_forward(&mut self) {
        self.is_hurried = matches!(self.stage(), Screen::Loading | Screen::Waiting);
        if let (Screen::Playing, Some(limit)) = (self.stage(), self.cx.launch.ticks) {
            let run = &mut self.cx.session.run;
            run.steps(limit.saturating_sub(run.ticks()));
        }
        self.router.shown = self.screen();
        self.cx.screen_age = 60.0;
        self.game_age = 60.0;
    }

    fn has_demo(&self) -> bool {
        matches!(self.stage(), Screen::Lobby | Screen::Title | Screen::Loading)
    }

    fn mix(&mut self) {
        let (stage, has_demo, is_paused) = (self.stage(), self.has_demo(), self.screen() == Screen::Paused);
        let (mixer, audio) = (&mut self.cx.mixer, &self.cx.session.run.effects().audio);
        mixer.set_volumes(&self.cx.settings, is_paused);
        mixer.set_music(match stage {
            Screen::Finished => (None, MUSIC_FADE),
            _ if has_demo || stage == Screen::Waiting => (self.cx.session.spec.title_music, MUSIC_FADE),
            _ => audio.music,
        });
        mixer.set_loops(if stage == Screen::Playing && !self.stack.stage().is_holding() {
            audio.loops
        } else {
            Default::default()
        });
    }

    fn draw(&mut self) {
        let (screen, cx, effects) = (self.screen(), &self.cx, self.run().effects());
        let is_still = self.is_stopped() || self.is_frozen() || (cx.system.reduced_motion && self.has_demo());
        let is_held = self.stack.stage().is_holding();
        let blend = match self.run().shared() {
            _ if is_still || is_held => 1.0,
            Some(shared) if cx.is_in_match() => shared.blend,
            _ => cx.clock.blend(),
        };
        let is_running = screen == Screen::Playing && !is_still && !is_held;
        let frozen_until = if is_running { effects.frozen_until() } else { None };
        // Only play and its ending shake: a paused shake would hold the picture off centre.
        let shakes = matches!(screen, Screen::Playing | Screen::Finished) && !self.is_frozen() && !is_held;
        let strength = if shakes { f32::from(cx.settings.shake(&cx.system)) / f32::from(FULL) } else { 0.0 };
        let shake = effects.shake(blend) * strength;
        let flashes = cx.settings.flashes(&cx.system);
        if std::mem::replace(&mut self.held_until, frozen_until) != frozen_until || frozen_until.is_none() {
            let (frame, run, size) = (&mut self.frame, &self.cx.session.run, self.cx.session.screen());
            frame.locale = self.cx.locale();
            frame.fps = if is_still { None } else { self.cx.clock.fps };
            frame.is_inspected = self.cx.inspector.is_on;
            frame.list.hit_flash = if flashes { 1.0 } else { MUTED_HIT_FLASH };
            run.draw_on(size, frame, blend);
            if !(flashes && shakes) {
                frame.list.flash = Color::default();
            }
            let is_covered = screen != Screen::Playing
                && (screen != Screen::Finished || self.cx.screen_age > RESULT_DELAY);
            if is_covered {
                frame.list.entries.retain(|entry| entry.plane != Plane::Hud);
            }
            self.paint(is_covered || screen == Screen::Playing);
            self.frame.list.sort();
        }
        self.frame.list.shake = shake;
    }

    fn paint(&mut self, is_screen_shown: bool) {
        let (layout, top, frame) = (Layout::of(&self.cx), self.stack.top(), &mut self.frame);
        frame.begin_menus();
        if is_screen_shown && !top.menu().is_some_and(|menu| menu.paint_own(&self.cx, frame)) {
            let mark = frame.mark();
            top.paint(&self.cx, frame);
            frame.restyle(mark);
        }
        frame.font = None;
        self.paint_editing(layout);
        let (frame, run) = (&mut self.frame, &self.cx.session.run);
        if self.cx.inspector.is_on {
            f3_panel::paint(frame, layout, &self.cx.inspector, run);
        }
        if self.game_age < FADE_IN {
            frame.above_hud(layout.camera);
            frame.rect(layout.size / 2.0, paint::EVERYWHERE, BLACK.alpha(1.0 - self.game_age / FADE_IN));
        }
    }
}

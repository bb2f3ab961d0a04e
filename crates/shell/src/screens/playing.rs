//! A run in play.

use super::page::Page;
use crate::devices::Device;
use crate::host::Screen;
use crate::play::{Context, Seek, Session};
use crate::ui::{Go, Layout, hints, menu, paint};
use hotarubi_core::host::{History, Message};
use hotarubi_core::{Camera, Frame, Input};

/// A press this many seconds before a count ends is kept for the first tick.
const EARLY_PRESS: f32 = 0.3;
/// The least count, in seconds, before a run that was left goes on: the player must find their place.
const CONTINUED_COUNT: f32 = 1.8;

#[derive(Default)]
pub struct Playing {
    /// The seconds until the run goes on after a pause, and what they started at.
    count_in: f32,
    count_length: f32,
    /// Whether the F3 panel has stepped back, so that the run is a playback of itself.
    is_looking_back: bool,
    seek: Seek,
}

impl Playing {
    pub fn continued(cx: &mut Context) -> Self {
        let mut playing = Self::default();
        playing.count_in(cx, CONTINUED_COUNT);
        playing
    }

    fn count_in(&mut self, cx: &mut Context, least: f32) {
        // A match has gone on all the while.
        if cx.session.run.is_live() && !cx.is_in_match() {
            self.count_length = cx.session.spec.count_in.max(least);
            self.count_in = self.count_length;
            cx.session.brief_run();
        }
    }

    /// Goes where F7 asks. Steps forward then repeat the same input, until the run is let go on from there. It says
    /// whether the run has yet to arrive.
    fn step_back(&mut self, cx: &mut Context) -> bool {
        let steps = std::mem::take(&mut cx.inspector.steps_back);
        if steps > 0 && !cx.is_in_match() {
            let Session { history, progress, .. } = &mut cx.session;
            if let Some((tick, snapshot)) = progress.keeper.last_snapshot() {
                history.keep(tick, snapshot);
            }
            cx.keep_progress();
            cx.session.progress.was_slowed = true;
            cx.session.run.look_back();
            self.is_looking_back = true;
            self.seek.target = Some(self.seek.place(cx).saturating_sub(steps));
        }
        if self.seek.advance(cx) {
            return true;
        }
        if self.is_looking_back && !(cx.is_frozen() && cx.session.run.is_replay()) {
            self.is_looking_back = false;
            let Session { run, history, progress, .. } = &mut cx.session;
            run.take_over();
            history.forget_after(run.ticks());
            progress.keeper.forget_snapshot();
            progress.kept_tick = 0;
            cx.session.brief_run();
        }
        false
    }
}

fn tick(cx: &mut Context) {
    cx.tick();
    let Session { run, history, .. } = &mut cx.session;
    if run.is_online() {
        cx.sent.extend(run.sent().filter_map(Message::new));
    } else if cx.inspector.is_on {
        history.note(run);
    } else if !history.is_empty() {
        *history = History::default();
    }
    cx.store_tick();
}

impl Page for Playing {
    fn screen(&self) -> Screen {
        Screen::Playing
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        menu::is_freely_pressed(cx, input, menu::PAUSE).then_some(Go::Pause)
    }

    fn advance(&mut self, cx: &mut Context, elapsed: f64) -> Option<Go> {
        // The host has run this frame's ticks, by the room's clock.
        if let Some(shared) = cx.session.run.shared_mut() {
            shared.sounds.drain(..).for_each(|sound| cx.mixer.play(sound));
            cx.store_tick();
            return cx.session.run.is_over().then_some(Go::Finish);
        }
        let was_listening = self.is_listening();
        self.count_in = (self.count_in - elapsed as f32).max(0.0);
        if self.is_listening() && !was_listening {
            cx.session.brief_run();
        }
        if self.step_back(cx) || self.is_holding() || cx.is_at_limit() {
            return None;
        }
        for _ in 0..cx.ticks_due(elapsed) {
            if !cx.is_at_limit() {
                tick(cx);
            }
            if cx.session.run.is_over() {
                return Some(Go::Finish);
            }
        }
        None
    }

    fn uncover(&mut self, cx: &mut Context) {
        self.count_in(cx, 0.0);
    }

    fn is_listening(&self) -> bool {
        self.count_in <= EARLY_PRESS
    }

    fn is_holding(&self) -> bool {
        self.count_in > 0.0 || self.seek.target.is_some()
    }

    fn paint(&self, cx: &Context, frame: &mut Frame) {
        let (layout, screen) = (Layout::of(cx), cx.session.screen());
        let (Session { controls, spec, run, .. }, colors) = (&cx.session, frame.colors());
        if run.is_live() && cx.hands.device == Device::Touch {
            frame.above_hud(Camera::new(screen / 2.0, 1.0));
            hints::touch_controls(frame, spec, controls, run.ticks() < 180);
        }
        frame.above_hud(layout.camera);
        if run.is_live() {
            paint::pause_button(frame);
        }
        if self.count_in > 0.0 {
            // Clear of the middle, where the player is looking for their place.
            let (left, at) = (3.0 * self.count_in / self.count_length, layout.middle(116.0, 210.0));
            let swell = if cx.system.reduced_motion { 0.0 } else { left.fract() * left.fract() };
            frame.circle(at, 34.0, colors.plate.alpha(0.7));
            frame.ring(at, 34.0 + 8.0 * swell, 2.5, spec.accent).glow(0.6);
            frame.text(at, (left.ceil() as u32).clamp(1, 3)).size(42.0).center().bold();
        }
    }
}

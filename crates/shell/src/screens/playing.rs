//! A run in play.

use super::page::Page;
use crate::devices::Device;
use crate::host::Screen;
use crate::play::{Context, Session};
use crate::ui::{Go, Layout, hints, menu};
use hotarubi_core::host::Message;
use hotarubi_core::math::sin;
use hotarubi_core::palette::{NIGHT, RED, WHITE};
use hotarubi_core::{Camera, Input, Phrase, Vec2, vec2};

/// A press this many seconds before a count ends is kept for the first tick.
const EARLY_PRESS: f32 = 0.3;

#[derive(Default)]
pub struct Playing {
    /// The seconds until the run goes on after a pause.
    count_in: f32,
}

fn tick(cx: &mut Context) {
    let Session { run, progress, .. } = &mut cx.session;
    run.step();
    run.sounds().iter().for_each(|&sound| cx.mixer.play(sound));
    if run.is_online() {
        cx.sent.extend(run.sent().filter_map(Message::new));
    }
    if run.unsaved().is_urgent {
        progress.store_save(run, &mut cx.store);
    }
}

impl Page for Playing {
    fn screen(&self) -> Screen {
        Screen::Playing
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        menu::is_freely_pressed(cx, input, menu::PAUSE).then_some(Go::Pause)
    }

    fn advance(&mut self, cx: &mut Context, elapsed: f64) -> Option<Go> {
        let was_listening = self.is_listening();
        self.count_in = (self.count_in - elapsed as f32).max(0.0);
        if self.is_listening() && !was_listening {
            cx.session.brief_run();
        }
        if self.is_holding() || cx.is_at_limit() {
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
        // A match has gone on all the while.
        if cx.session.run.is_live() && !cx.is_in_match() {
            self.count_in = cx.session.spec.count_in;
            cx.session.brief_run();
        }
    }

    fn is_listening(&self) -> bool {
        self.count_in <= EARLY_PRESS
    }

    fn is_holding(&self) -> bool {
        self.count_in > 0.0
    }

    fn paint(&self, cx: &mut Context) {
        let (layout, screen) = (Layout::of(cx), cx.session.screen());
        let Session { frame, controls, spec, run, .. } = &mut cx.session;
        if run.is_live() && cx.hands.device == Device::Touch {
            frame.above_hud(Camera::new(screen / 2.0, 1.0));
            hints::touch_controls(frame, spec, controls, run.ticks() < 180);
        }
        frame.above_hud(layout.camera);
        if run.is_live() || run.is_replay() {
            let center = Layout::PAUSE_BUTTON.center;
            frame.rect(center, Vec2::splat(34.0), NIGHT.alpha(0.6)).round(9.0);
            for side in [-4.5, 4.5] {
                frame.rect(center + vec2(side, 0.0), vec2(4.5, 15.0), WHITE.alpha(0.7)).round(1.5);
            }
        }
        if run.is_replay() {
            let (text, pulse) =
                (frame.say(Phrase::new("REPLAY", "リプレイ")), 0.7 + 0.3 * sin(frame.time() * 4.0));
            // Below the pause button, since games keep the other corners for themselves.
            let at = vec2(24.0, 78.0);
            frame.rect(at + vec2(40.0, 0.0), vec2(106.0, 28.0), NIGHT.alpha(0.8)).round(9.0);
            frame.circle(at, 6.0, RED.alpha(pulse)).glow(1.0);
            frame.text(at + vec2(16.0, 0.0), text).size(16.0).bold().outline(2.0);
        }
        if self.is_holding() {
            // Clear of the middle, where the player is looking for their place.
            let (left, at) = (3.0 * self.count_in / spec.count_in, layout.middle(116.0, 210.0));
            let swell = if cx.system.reduced_motion { 0.0 } else { left.fract() * left.fract() };
            frame.circle(at, 34.0, NIGHT.alpha(0.7));
            frame.ring(at, 34.0 + 8.0 * swell, 2.5, spec.accent).glow(0.6);
            frame.text(at, (left.ceil() as u32).clamp(1, 3)).size(42.0).center().bold();
        }
    }
}

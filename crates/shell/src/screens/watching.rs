//! A replay, with a bar to pause it, seek on and set its speed.

use super::page::Page;
use crate::devices::Device;
use crate::host::Screen;
use crate::play::{Context, Seek};
use crate::ui::{Go, Layout, hints, menu, paint};
use hotarubi_core::math::sin;
use hotarubi_core::{Action, Frame, Input, Phrase, Rect, TICK_RATE, Vec2, minutes, vec2};

const SPEEDS: [(f64, &str); 5] = [(0.25, "×1/4"), (0.5, "×1/2"), (1.0, "×1"), (2.0, "×2"), (4.0, "×4")];
const USUAL_SPEED: usize = 2;
/// A press of left or right seeks by this many ticks.
const JUMP: u32 = 5 * TICK_RATE;
/// One that is held for the first of these seconds then crosses the whole replay in the second.
const HOLD_SECONDS: f32 = 0.4;
const CROSSING_SECONDS: f32 = 6.0;
/// The bar leaves a replay that plays untouched for this many seconds.
const SHOWN_SECONDS: f32 = 3.0;

pub struct Watching {
    is_paused: bool,
    speed: usize,
    seek: Seek,
    /// Whether a pointer has hold of the bar.
    is_dragging: bool,
    /// -1 or 1 while left or right is held, and for how many seconds it has been.
    held_way: i64,
    held_for: f32,
    untouched_for: f32,
}

/// The bar's parts.
struct Bar {
    whole: Rect,
    play: Rect,
    track: Rect,
    speed: Rect,
}

impl Bar {
    fn new(cx: &Context) -> Self {
        let layout = Layout::of(cx);
        // Above the hints, which a finger has none of.
        let lift = if cx.hands.has_finger_layout { 0.0 } else { 34.0 };
        let center = layout.middle(492.0 - lift, 850.0 - lift);
        let whole = Rect::new(center, vec2(layout.pick(760.0, 508.0), 64.0));
        let play = Rect::new(vec2(whole.min().x + 34.0, center.y), vec2(68.0, 64.0));
        let speed = Rect::new(vec2(whole.max().x - 42.0, center.y), vec2(84.0, 64.0));
        Self { whole, play, track: Rect::new(center - vec2(8.0, 0.0), whole.size - vec2(152.0, 0.0)), speed }
    }

    /// The line itself leaves room at each end, so that a finger can reach those.
    fn line_width(&self) -> f32 {
        self.track.size.x - 24.0
    }
}

fn length(cx: &Context) -> u32 {
    cx.session.run.replay_length().unwrap_or(0)
}

impl Watching {
    pub fn new() -> Self {
        Self {
            is_paused: false,
            speed: USUAL_SPEED,
            seek: Seek { target: Some(0) },
            is_dragging: false,
            held_way: 0,
            held_for: 0.0,
            untouched_for: 0.0,
        }
    }

    /// The last tick is reached only by playing, since it brings up the result.
    fn seek_to(&mut self, cx: &Context, tick: i64) {
        self.seek.target = Some(tick.min(i64::from(length(cx)) - 1).max(0) as u32);
    }

    fn seek_by(&mut self, cx: &Context, ticks: i64) {
        self.seek_to(cx, i64::from(self.seek.place(cx)) + ticks);
    }

    fn is_bar_shown(&self) -> bool {
        self.untouched_for < SHOWN_SECONDS
    }

    fn read_keys(&mut self, cx: &mut Context, input: &Input) {
        for action in input.presses() {
            if action == Action::CONFIRM {
                self.is_paused = !self.is_paused;
            } else if action == Action::UP {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1);
            } else if action == Action::DOWN {
                self.speed = self.speed.saturating_sub(1);
            } else if action == Action::LEFT || action == Action::RIGHT {
                self.seek_by(cx, if action == Action::LEFT { -i64::from(JUMP) } else { JUMP.into() });
                self.held_for = 0.0;
            } else {
                continue;
            }
            cx.mixer.play(cx.session.run.theme().sounds.moved);
        }
        let is_down = |way| i64::from(input.held(way) && !input.released(way));
        self.held_way = is_down(Action::RIGHT) - is_down(Action::LEFT);
    }

    fn read_pointer(&mut self, cx: &mut Context, input: &Input) {
        let (bar, pointer) = (Bar::new(cx), input.pointer());
        // A finger's first tap only brings the bar back.
        if pointer.pressed && (self.is_bar_shown() || cx.hands.device != Device::Touch) {
            self.is_dragging = bar.track.contains(pointer.position);
            if bar.play.contains(pointer.position) {
                self.is_paused = !self.is_paused;
            } else if bar.speed.contains(pointer.position) {
                self.speed = (self.speed + 1) % SPEEDS.len();
            }
        }
        if self.is_dragging && pointer.moved {
            let share = (pointer.position.x - bar.track.center.x) / bar.line_width() + 0.5;
            self.seek_to(cx, (share * length(cx) as f32) as i64);
        }
        self.is_dragging &= pointer.held;
    }

    fn paint_bar(&self, cx: &Context, frame: &mut Frame) {
        let (layout, bar, place, length) = (Layout::of(cx), Bar::new(cx), self.seek.place(cx), length(cx));
        let (reached, colors) = (cx.session.run.ticks(), frame.colors());
        frame.panel(bar.whole, frame.accent, false);
        if self.is_paused {
            frame.arrow(bar.play.center, 12.0, 1.0, colors.text);
        } else {
            paint::pause_sign(frame, bar.play.center, colors.text);
        }
        let (line, width) = (bar.track.center + vec2(0.0, 10.0), bar.line_width());
        let share = |tick: u32| tick as f32 / length.max(1) as f32;
        let along = |share: f32| line + vec2((share - 0.5) * width, 0.0);
        paint::progress(frame, line, width, share(reached));
        frame.circle(along(share(place)), if self.is_dragging { 11.0 } else { 8.0 }, colors.text).glow(0.4);
        let above = Vec2::Y * 24.0;
        frame.text(along(0.0) - above, minutes(place)).size(18.0).bold();
        frame.text(along(1.0) - above, minutes(length)).size(18.0).color(colors.dim).right();
        let color = if self.speed == USUAL_SPEED { colors.text } else { frame.accent };
        frame.text(bar.speed.center, SPEEDS[self.speed].1).size(21.0).color(color).center().bold();
        if !cx.hands.has_finger_layout {
            hints::replay(frame, layout, cx.hands.device);
        }
    }
}

impl Page for Watching {
    fn screen(&self) -> Screen {
        Screen::Playing
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        if input.pressed(menu::PAUSE) || input.pressed(menu::BACK) {
            return Some(Go::Pause);
        }
        self.read_keys(cx, input);
        self.read_pointer(cx, input);
        self.untouched_for = 0.0;
        None
    }

    fn advance(&mut self, cx: &mut Context, elapsed: f64) -> Option<Go> {
        self.held_for += elapsed as f32;
        if self.held_way != 0 && self.held_for > HOLD_SECONDS {
            let ticks = (length(cx) as f32 * elapsed as f32 / CROSSING_SECONDS).max(4.0);
            self.seek_by(cx, self.held_way * ticks as i64);
        }
        let steps_back = std::mem::take(&mut cx.inspector.steps_back);
        if steps_back > 0 {
            self.seek_by(cx, -i64::from(steps_back));
        }
        self.seek.advance(cx);
        self.untouched_for = if self.is_holding() { 0.0 } else { self.untouched_for + elapsed as f32 };
        if self.seek.target.is_none() && (cx.is_frozen() || !self.is_holding()) {
            for _ in 0..cx.ticks_due(elapsed * SPEEDS[self.speed].0) {
                if !cx.is_at_limit() {
                    cx.tick();
                    cx.session.history.note(&cx.session.run);
                }
            }
        }
        cx.session.run.is_over().then_some(Go::Finish)
    }

    fn uncover(&mut self, _: &mut Context) {
        self.held_way = 0;
        self.is_dragging = false;
        self.untouched_for = 0.0;
    }

    fn is_holding(&self) -> bool {
        self.is_paused
            || self.is_dragging
            || self.seek.target.is_some()
            || self.held_way != 0 && self.held_for > HOLD_SECONDS
    }

    fn paint(&self, cx: &Context, frame: &mut Frame) {
        let (layout, colors) = (Layout::of(cx), frame.colors());
        frame.above_hud(layout.camera);
        paint::pause_button(frame);
        let (text, pulse) =
            (frame.say(Phrase::new("REPLAY", "リプレイ")), 0.7 + 0.3 * sin(frame.time() * 4.0));
        // Below the pause button, since games keep the other corners for themselves.
        let at = vec2(24.0, 78.0);
        let size = frame.measure(text, 16.0, f32::INFINITY) + vec2(42.0, 6.0);
        frame.rect(at + vec2(size.x / 2.0 - 13.0, 0.0), size, colors.plate.alpha(0.8)).round(9.0);
        frame.circle(at, 6.0, colors.bad.alpha(pulse)).glow(1.0);
        frame.text(at + vec2(16.0, 0.0), text).size(16.0).bold().outline(2.0);
        if self.is_bar_shown() {
            self.paint_bar(cx, frame);
        }
    }
}

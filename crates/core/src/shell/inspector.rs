//! F3: where a frame's time goes, what the pools hold, and control of the clock.

use super::Shell;
use super::page::Layout;
use crate::art::palette::{BLACK, CYAN, GOLD, GREY, LIME, PINK, RED, WHITE};
use crate::art::{Camera, Color};
use crate::input::Key;
use crate::language::commas;
use crate::math::Rect;
use glam::{Vec2, vec2};

const FRAMES: usize = 100;
const STAGES: [(&str, Color); 3] = [("update", LIME), ("draw", CYAN), ("render", PINK)];
const SPEEDS: [(f64, &str); 3] = [(1.0, "1"), (0.25, "1/4"), (0.0625, "1/16")];
pub(super) const KEYS: [Key; 4] = [Key::F3, Key::F4, Key::F8, Key::F9];
/// In the menus' pixels.
const WIDTH: f32 = 250.0;
const GRAPH_HEIGHT: f32 = 56.0;
const LINE: f32 = 16.0;
/// An upright phone shows the menus' pixels at about two thirds of their size.
const UPRIGHT_ZOOM: f32 = 1.7;

pub(super) struct Inspector {
    pub is_on: bool,
    /// Whether the run stands still, with no menu over it.
    pub is_frozen: bool,
    pub wants_step: bool,
    speed: usize,
    /// Seconds on any steady clock.
    pub stopwatch: Box<dyn Fn() -> f64>,
    lap_began: f64,
    /// Each stage's milliseconds in the last frames, oldest first.
    times: [[f32; 3]; FRAMES],
    /// How many of those are of this run, with the panel open.
    timed_frames: usize,
    draw_calls: usize,
}

impl Inspector {
    pub fn new() -> Self {
        Self {
            is_on: false,
            is_frozen: false,
            wants_step: false,
            speed: 0,
            stopwatch: Box::new(|| 0.0),
            lap_began: 0.0,
            times: [[0.0; 3]; FRAMES],
            timed_frames: 0,
            draw_calls: 0,
        }
    }

    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed].0
    }

    pub fn press(&mut self, key: Key) {
        match key {
            Key::F3 => {
                self.is_on = !self.is_on;
                self.is_frozen = false;
                self.speed = 0;
                self.forget_times();
            }
            _ if !self.is_on => {}
            Key::F4 => self.is_frozen = !self.is_frozen,
            Key::F8 => (self.wants_step, self.is_frozen) = (self.is_frozen, true),
            Key::F9 => self.speed = (self.speed + 1) % SPEEDS.len(),
            _ => {}
        }
    }

    pub fn forget_times(&mut self) {
        self.times = [[0.0; 3]; FRAMES];
        self.timed_frames = 0;
    }

    /// In milliseconds. The frame that is being drawn is not over, so it is left out.
    fn mean(&self, stage: usize) -> f32 {
        let total: f32 = self.times[..FRAMES - 1].iter().map(|times| times[stage]).sum();
        total / (self.timed_frames.max(2) - 1) as f32
    }

    pub fn begin_frame(&mut self) {
        if self.is_on {
            self.timed_frames = (self.timed_frames + 1).min(FRAMES);
            self.times.rotate_left(1);
            (self.times[FRAMES - 1], self.lap_began) = ([0.0; 3], (self.stopwatch)());
        }
    }

    pub fn end_stage(&mut self, stage: usize) {
        if self.is_on {
            let now = (self.stopwatch)();
            self.times[FRAMES - 1][stage] =
                ((now - std::mem::replace(&mut self.lap_began, now)) * 1e3) as f32;
        }
    }
}

impl Shell {
    /// Gives the F3 panel a clock, in seconds.
    pub fn set_stopwatch(&mut self, stopwatch: impl Fn() -> f64 + 'static) {
        self.inspector.stopwatch = Box::new(stopwatch);
    }

    /// The picture has been handed to the GPU, in so many draws.
    pub fn note_rendered(&mut self, draw_calls: usize) {
        self.inspector.draw_calls = draw_calls;
        self.inspector.end_stage(2);
    }

    pub(super) fn paint_inspector(&mut self, layout: Layout) {
        let (tick, particles) = (self.run().ticks(), self.run().effects.particles.usage());
        let (inspector, frame, config) = (&self.inspector, &mut self.cabinet.frame, &self.cabinet.config);
        frame.gauge(("particles", particles, config.max_particles));
        frame.gauge(("shapes", frame.list.entries.len(), config.max_shapes));
        let enlarged = layout.pick(1.0, UPRIGHT_ZOOM);
        frame.overlay(Camera::new(layout.camera.center / enlarged, layout.camera.zoom * enlarged));
        let (mut at, height) = (vec2(18.0, 78.0), GRAPH_HEIGHT + LINE * (frame.gauges.len() + 8) as f32);
        let size = vec2(WIDTH, height);
        frame.rect(at + size / 2.0 - vec2(0.0, 8.0), size + 16.0, BLACK.alpha(0.85)).round(6.0);

        let tallest = inspector.times.iter().map(|times| times.iter().sum()).fold(1.0, f32::max);
        let (scale, pitch) = (GRAPH_HEIGHT / tallest, WIDTH / FRAMES as f32);
        for (column, times) in inspector.times.iter().enumerate() {
            let mut foot = at + vec2((column as f32 + 0.5) * pitch, GRAPH_HEIGHT);
            for (time, (_, color)) in times.iter().zip(STAGES) {
                frame.rect(foot - vec2(0.0, time * scale / 2.0), vec2(pitch - 0.5, time * scale), color);
                foot.y -= time * scale;
            }
        }
        // Whole microseconds, since printing a float would add 10 KB to every download.
        let micros = |milliseconds: f32| commas((milliseconds * 1e3) as u64);
        frame.text(at, format_args!("{} µs", micros(tallest))).size(11.0).outline(2.0);
        at.y += GRAPH_HEIGHT;
        let mut row = |frame: &mut crate::Frame, name: &str, color, value: std::fmt::Arguments| -> Vec2 {
            at.y += LINE;
            frame.text(at, name).size(12.0).color(color);
            frame.text(at + vec2(WIDTH, 0.0), value).size(12.0).right();
            at
        };
        for (stage, (name, color)) in STAGES.into_iter().enumerate() {
            row(frame, name, color, format_args!("{} µs", micros(inspector.mean(stage))));
        }
        row(frame, "draw calls", GREY, format_args!("{}", inspector.draw_calls));
        for index in 0..frame.gauges.len() {
            let (name, used, capacity) = frame.gauges[index];
            let at =
                row(frame, name, GREY, format_args!("{} / {}", commas(used as u64), commas(capacity as u64)));
            let bar = Rect::new(at + vec2(WIDTH / 2.0, LINE / 2.0), vec2(WIDTH, 1.5));
            let share = (used as f32 / capacity.max(1) as f32).min(1.0);
            frame.rect(
                bar.center - vec2(WIDTH * (1.0 - share) / 2.0, 0.0),
                bar.size * vec2(share, 1.0),
                if share < 1.0 { GOLD } else { RED },
            );
        }
        let speed = if inspector.is_frozen { "0" } else { SPEEDS[inspector.speed].1 };
        row(frame, "tick", WHITE, format_args!("{} at ×{speed}", commas(tick.into())));
        row(frame, "F4 pause   F8 step   F9 slow", GREY, format_args!(""));
    }
}

//! F3: where a frame's time goes, and control of the clock.

use hotarubi_core::Key;

pub const FRAMES: usize = 100;
const SPEEDS: [(f64, &str); 3] = [(1.0, "1"), (0.25, "1/4"), (0.0625, "1/16")];
pub const KEYS: [Key; 5] = [Key::F3, Key::F4, Key::F7, Key::F8, Key::F9];
pub struct Inspector {
    pub is_on: bool,
    /// Whether the run stands still, with no menu over it.
    pub is_frozen: bool,
    pub wants_step: bool,
    /// The ticks to go back by.
    pub steps_back: u32,
    speed: usize,
    /// Seconds on any steady clock.
    pub stopwatch: Box<dyn Fn() -> f64>,
    lap_began: f64,
    /// Each stage's milliseconds in the last frames, oldest first.
    pub times: [[f32; 3]; FRAMES],
    /// How many of those are of this run, with the panel open.
    timed_frames: usize,
    pub draw_calls: usize,
}

impl Inspector {
    pub fn new() -> Self {
        Self {
            is_on: false,
            is_frozen: false,
            wants_step: false,
            steps_back: 0,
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

    pub fn speed_label(&self) -> &'static str {
        if self.is_frozen { "0" } else { SPEEDS[self.speed].1 }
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
            Key::F7 => {
                self.steps_back += 1;
                self.is_frozen = true;
            }
            Key::F8 => {
                self.wants_step = self.is_frozen;
                self.is_frozen = true;
            }
            Key::F9 => self.speed = (self.speed + 1) % SPEEDS.len(),
            _ => {}
        }
    }

    pub fn forget_times(&mut self) {
        self.times = [[0.0; 3]; FRAMES];
        self.timed_frames = 0;
    }

    /// In milliseconds. The frame that is being drawn is not over, so it is left out.
    pub fn mean(&self, stage: usize) -> f32 {
        let total: f32 = self.times[..FRAMES - 1].iter().map(|times| times[stage]).sum();
        total / (self.timed_frames.max(2) - 1) as f32
    }

    pub fn begin_frame(&mut self) {
        if self.is_on {
            self.timed_frames = (self.timed_frames + 1).min(FRAMES);
            self.times.rotate_left(1);
            self.times[FRAMES - 1] = [0.0; 3];
            self.lap_began = (self.stopwatch)();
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

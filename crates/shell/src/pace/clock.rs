//! From the display's time to ticks, and to a frame rate.

use hotarubi_core::TICK_RATE;

/// A frame runs at most this many ticks, so below 10 frames a second the game slows instead of spiralling.
const MAX_CATCH_UP: u32 = 6;
/// The frame rate shown is the mean over this many seconds.
const FPS_WINDOW: f64 = 0.5;

#[derive(Default)]
pub struct Clock {
    last: Option<f64>,
    /// The part of a tick that has passed since the last one.
    owed: f64,
    window: (f64, u32),
    pub fps: Option<u32>,
}

impl Clock {
    /// Moves to `now`, and returns the seconds that have passed.
    pub fn advance(&mut self, now: f64) -> f64 {
        let elapsed = (now - self.last.replace(now).unwrap_or(now)).max(0.0);
        self.window = (self.window.0 + elapsed, self.window.1 + u32::from(elapsed > 0.0));
        if self.window.0 >= FPS_WINDOW {
            self.fps = Some((f64::from(self.window.1) / self.window.0 + 0.5) as u32);
            self.window = (0.0, 0);
        }
        elapsed
    }

    /// How many ticks are due after `elapsed` more seconds of play.
    pub fn ticks_due(&mut self, elapsed: f64) -> u32 {
        self.owed += elapsed * f64::from(TICK_RATE);
        let due = self.owed.floor();
        self.owed -= due;
        (due as u32).min(MAX_CATCH_UP)
    }

    pub fn blend(&self) -> f32 {
        self.owed as f32
    }

    /// The time until the next frame is not play time.
    pub fn suspend(&mut self) {
        self.last = None;
    }
}

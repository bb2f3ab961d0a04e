//! Steps the picture down while frames run long, and back up when they no longer do.

use hotarubi_core::host::Quality;

const STEPS: [Quality; 5] = [
    Quality::FULL,
    Quality { scale: 0.8, bloom_height: 200 },
    Quality { scale: 0.65, bloom_height: 100 },
    Quality { scale: 0.5, bloom_height: 50 },
    Quality { scale: 0.5, bloom_height: 0 },
];
/// Frames are long over the first figure and on time under the second, in seconds.
const LONG: f64 = 1.0 / 50.0;
const ON_TIME: f64 = 1.0 / 57.0;
/// Frames are judged in windows of this many seconds, and no fewer than `MIN_FRAMES`.
const WINDOW: f64 = 0.75;
const MIN_FRAMES: u32 = 4;
/// Two frame times within this share of each other count as the same.
const SAME: f64 = 0.08;
const FIRST_PATIENCE: f64 = 3.0;
const LONGEST_PATIENCE: f64 = 60.0;

#[derive(Default)]
pub struct Governor {
    step: usize,
    frames: u32,
    total: f64,
    longest: f64,
    /// The frame time at full quality, when the descent began.
    before: f64,
    on_time_for: f64,
    failed_rises: u32,
    just_rose: bool,
    /// A frame time that the lowest quality did nothing for. It holds until frames are on time again.
    capped_at: f64,
}

impl Governor {
    pub fn quality(&self) -> Quality {
        STEPS[self.step]
    }

    pub fn observe(&mut self, frame_seconds: f64) {
        self.frames += u32::from(frame_seconds > 0.0);
        self.total += frame_seconds;
        self.longest = self.longest.max(frame_seconds);
        if self.total >= WINDOW && self.frames >= MIN_FRAMES {
            // The longest is left out: one hitch is no reason to blur the picture.
            self.judge((self.total - self.longest) / f64::from(self.frames - 1), self.total);
            (self.frames, self.total, self.longest) = (0, 0.0, 0.0);
        }
    }

    fn judge(&mut self, mean: f64, seconds: f64) {
        let just_rose = std::mem::take(&mut self.just_rose);
        if mean < ON_TIME {
            self.capped_at = 0.0;
        }
        self.on_time_for = if mean < ON_TIME { self.on_time_for + seconds } else { 0.0 };
        let patience = (FIRST_PATIENCE * f64::from(1 << self.failed_rises.min(5))).min(LONGEST_PATIENCE);
        if mean > LONG.max(self.capped_at * (1.0 + SAME)) {
            self.failed_rises += u32::from(just_rose);
            if self.step == 0 {
                self.before = mean;
            }
            if self.step + 1 < STEPS.len() {
                self.step += 1;
            } else if (mean / self.before - 1.0).abs() < SAME {
                // Nothing helped, so the GPU is not the cause: a 30 Hz power-saving display, say.
                self.step = 0;
                self.capped_at = mean.max(self.before);
            }
        } else if self.step > 0 && self.on_time_for >= patience {
            (self.step, self.on_time_for, self.just_rose) = (self.step - 1, 0.0, true);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(governor: &mut Governor, seconds: f64, frame_time: impl Fn(Quality) -> f64) {
        let mut now = 0.0;
        while now < seconds {
            let frame = frame_time(governor.quality()).max(1.0 / 60.0);
            governor.observe(frame);
            now += frame;
        }
    }

    #[test]
    fn steps_down_until_frames_fit_and_recovers() {
        let mut governor = Governor::default();
        run(&mut governor, 3.0, |quality| 0.036 * f64::from(quality.scale * quality.scale));
        assert_eq!(governor.quality(), STEPS[2]);
        run(&mut governor, 10.0, |_| 0.0);
        assert_eq!(governor.quality(), Quality::FULL);
    }

    #[test]
    fn one_hitch_changes_nothing() {
        let mut governor = Governor::default();
        run(&mut governor, 0.3, |_| 0.0);
        governor.observe(0.5);
        assert_eq!((governor.frames, governor.quality()), (0, Quality::FULL));
    }

    #[test]
    fn a_display_capped_at_30_hz_keeps_its_quality() {
        let mut governor = Governor::default();
        run(&mut governor, 20.0, |_| 1.0 / 30.0);
        for _ in 0..300 {
            run(&mut governor, 1.0, |_| 1.0 / 30.0);
            assert_eq!(governor.quality(), Quality::FULL);
        }
        run(&mut governor, 3.0, |quality| (0.05 * f64::from(quality.scale)).max(1.0 / 30.0));
        assert_eq!(governor.quality(), STEPS[2], "a slow GPU is still told from the cap");
    }
}

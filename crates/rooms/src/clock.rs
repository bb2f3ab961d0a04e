//! A client's estimate of the host's clock.

/// With a ping every two seconds these span half a minute, in which a poor quartz drifts 3 ms.
const SAMPLES: usize = 16;
/// The estimate runs this many milliseconds behind, since a room refuses a stamp from the future.
const MARGIN: i64 = 4;

pub(crate) const TICK_RATE: i64 = 60;

/// The tick that a match which starts `at` has reached `now`.
pub(crate) fn tick_at(at: u64, now: u64) -> i64 {
    (now.wrapping_sub(at) as i64).saturating_mul(TICK_RATE).div_euclid(1000)
}

#[derive(Default)]
pub(crate) struct Clock {
    /// The round trip, and the host's time less ours.
    samples: [Option<(u32, i64)>; SAMPLES],
    next: usize,
}

impl Clock {
    pub fn observe(&mut self, round_trip: u32, host: u64, now: u64) {
        let offset = host.wrapping_add(u64::from(round_trip / 2)).wrapping_sub(now) as i64;
        self.samples[self.next % SAMPLES] = Some((round_trip, offset));
        self.next += 1;
    }

    pub fn samples(&self) -> usize {
        self.next
    }

    /// The quickest of late, in milliseconds.
    pub fn round_trip(&self) -> Option<u32> {
        self.samples.iter().flatten().map(|&(round_trip, _)| round_trip).min()
    }

    /// By the quickest round trip, which leaves the least room for error.
    pub fn host_time(&self, now: u64) -> Option<u64> {
        let (_, offset) = self.samples.iter().flatten().min()?;
        Some(now.wrapping_add_signed(offset.wrapping_sub(MARGIN)))
    }
}

//! One player's connection: in order both ways, as TCP is. Times are milliseconds.

use hotarubi_core::Rng;
use std::collections::VecDeque;

#[derive(Clone, Copy)]
pub struct Weather {
    pub one_way: u32,
    pub jitter: u32,
    /// A stall of up to this long comes every 5 to 15 s, and nothing arrives during it.
    pub longest_stall: u32,
}

pub const UP: usize = 0;
pub const DOWN: usize = 1;

pub struct Link {
    weather: Weather,
    rng: Rng,
    stall: std::ops::Range<u64>,
    lanes: [VecDeque<(u64, Vec<u8>)>; 2],
}

impl Link {
    pub fn new(weather: Weather, rng: Rng) -> Self {
        Self { weather, rng, stall: 0..0, lanes: Default::default() }
    }

    /// What was on its way is lost.
    pub fn cut(&mut self) {
        self.lanes = Default::default();
    }

    /// No stall comes after the one in hand.
    pub fn calm(&mut self, now: u64) {
        self.weather.longest_stall = 1;
        // The next has been drawn already.
        if self.stall.start > now {
            self.stall.end = self.stall.start + 1;
        }
    }

    /// A message that is sent in a stall sets out when that ends, which is the worst case.
    pub fn send(&mut self, lane: usize, now: u64, bytes: Vec<u8>) {
        while self.stall.end <= now {
            let start = self.stall.end + u64::from(5_000 + self.rng.below(10_000));
            self.stall = start..start + u64::from(1 + self.rng.below(self.weather.longest_stall));
        }
        let leaves = if self.stall.contains(&now) { self.stall.end } else { now };
        let delay = self.weather.one_way + self.rng.below(self.weather.jitter + 1);
        self.lanes[lane].push_back((leaves + u64::from(delay), bytes));
    }

    pub fn receive(&mut self, lane: usize, now: u64) -> Option<Vec<u8>> {
        self.lanes[lane].pop_front_if(|message| message.0 <= now).map(|message| message.1)
    }
}

//! Counts an army's agents by radius, and chooses from that how to index them. So there is no usual radius to tune.

use std::ops::Range;

use crate::agent::RADII;
use crate::teams::Layer;

/// Dropping this many of a float's bits leaves 32 bins to each doubling.
const DROPPED_BITS: u32 = 18;
const FIRST_BIN: u32 = RADII.start().to_bits() >> DROPPED_BITS;
const BINS: usize = bin_of(*RADII.end()) + 1;
/// Windows suit agents whose mean area is at least this share of the largest one's. Below it, too many overflow.
const LEAST_FILL: f32 = 0.6;
/// An agent this many times the radius that a grid was made for would widen every search in it too far.
const HUGE: f32 = 4.0;

/// A radius belongs to the bin whose top is the next at or above it.
const fn bin_of(radius: f32) -> usize {
    (radius.to_bits().div_ceil(1 << DROPPED_BITS) - FIRST_BIN) as usize
}

fn top_of(bin: usize) -> f32 {
    f32::from_bits((bin as u32 + FIRST_BIN) << DROPPED_BITS)
}

/// The agents that share a grid.
#[derive(Clone, Copy, Default)]
pub(crate) struct Class {
    pub count: usize,
    /// The radius that the grid's cells should suit.
    pub typical: f32,
    /// None of them is larger.
    pub largest: f32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Classes {
    /// Those on the ground up to some radius, if they are alike enough to be solved by windows.
    pub usual: Class,
    /// The rest that collide, up to some larger radius.
    pub mixed: Class,
    pub huge: Class,
    pub ghosts: Class,
}

#[derive(Default)]
pub(crate) struct Sizes {
    /// For each bin, a count for each layer.
    counts: Vec<[u32; 3]>,
    /// Every bin that has been used.
    used: Range<usize>,
}

impl Sizes {
    pub fn new() -> Self {
        Self { counts: vec![[0; 3]; BINS], used: 0..0 }
    }

    pub fn clear(&mut self) {
        self.counts.fill([0; 3]);
        self.used = 0..0;
    }

    pub fn add(&mut self, radius: f32, layer: Layer) {
        let bin = bin_of(radius);
        self.counts[bin][layer as usize] += 1;
        let start = if self.used.is_empty() { bin } else { self.used.start.min(bin) };
        self.used = start..self.used.end.max(bin + 1);
    }

    pub fn remove(&mut self, radius: f32, layer: Layer) {
        self.counts[bin_of(radius)][layer as usize] -= 1;
    }

    pub fn classes(&self) -> Classes {
        let on = |layer: Layer, bin: usize| self.counts[bin][layer as usize];
        let ground = |bin| on(Layer::Ground, bin);
        // A few that are much larger than the bulk are left out, or they would coarsen the cells of all the rest.
        let bulk = share_radius(self.used.clone(), ground, 0.75);
        let mut usual = self.class(|bin| if top_of(bin) <= 1.2 * bulk { ground(bin) } else { 0 });
        if usual.typical * usual.typical < LEAST_FILL * usual.largest * usual.largest {
            usual = Class::default();
        }
        usual.typical = usual.largest;

        let solid = |bin| on(Layer::Air, bin) + if top_of(bin) > usual.largest { ground(bin) } else { 0 };
        let limit = HUGE * share_radius(self.used.clone(), solid, 0.5);
        let mixed = self.class(|bin| if top_of(bin) <= limit { solid(bin) } else { 0 });
        Classes {
            usual,
            mixed,
            huge: self.class(|bin| if top_of(bin) > mixed.largest { solid(bin) } else { 0 }),
            ghosts: self.class(|bin| on(Layer::Ghost, bin)),
        }
    }

    /// The radius that nine in ten of these agents and the `others` are within, or 0 with none.
    pub fn common_radius(&self, others: Option<&Self>) -> f32 {
        let all = || [self].into_iter().chain(others).filter(|sizes| !sizes.used.is_empty());
        let bins =
            all().map(|sizes| sizes.used.clone()).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        share_radius(bins.unwrap_or(0..0), |bin| all().flat_map(|sizes| sizes.counts[bin]).sum(), 0.9)
    }

    fn class(&self, count: impl Fn(usize) -> u32) -> Class {
        let (mut class, mut squares) = (Class::default(), 0.0);
        for bin in self.used.clone().filter(|&bin| count(bin) > 0) {
            class.count += count(bin) as usize;
            class.largest = top_of(bin);
            squares += count(bin) as f32 * class.largest * class.largest;
        }
        if class.count > 0 {
            // Rounded to a bin, so that one death does not move every cell.
            class.typical = top_of(bin_of((squares / class.count as f32).sqrt()));
        }
        class
    }
}

/// The radius that this share of the counted agents are within, or 0 with none.
fn share_radius(bins: Range<usize>, count: impl Fn(usize) -> u32, share: f32) -> f32 {
    let total: u32 = bins.clone().map(&count).sum();
    let mut seen = 0;
    for bin in bins {
        seen += count(bin);
        if seen > 0 && seen as f32 >= share * total as f32 {
            return top_of(bin);
        }
    }
    0.0
}

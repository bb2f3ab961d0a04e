//! How the walls cut up a field's cells. It is worked out again only when the walls change.

use crate::walls::{Obstacles, length};

/// The four ways out of a cell. Each is opposite to the one whose index differs in the lowest bit.
pub(super) const SIDES: [[i32; 2]; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];
/// A cell near a wall is cut into this many patches each way, so that each side of a thin wall has its own.
pub(super) const PATCHES: usize = 4;
/// The cells that a patch may take its way from.
const LENDERS: [[i32; 2]; 9] = [[0, 0], [-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];
/// The share of a walker's radius that a path must keep from walls.
pub(super) const BERTH: f32 = 0.9;

#[derive(Clone, Copy, Default)]
pub(super) struct Ground {
    /// For each patch, the offset of the nearest cell whose middle an agent there can walk to, as two signed
    /// numbers of two bits.
    pub lenders: u64,
    /// A bit for each of `SIDES` on which a wall is in the way, or the field ends.
    pub closed: u8,
    pub is_near_wall: bool,
}

impl Ground {
    /// `has_cell` says whether the field has a cell at an offset from this one.
    pub fn survey(
        walls: Obstacles,
        radius: f32,
        middle: [f32; 2],
        cell: f32,
        has_cell: impl Fn([i32; 2]) -> bool,
    ) -> Self {
        let closed = (0..SIDES.len()).map(|side| u8::from(!has_cell(SIDES[side])) << side).sum();
        if !walls.any_within(middle, 0.75 * cell + radius) {
            return Self { closed, ..Self::default() };
        }
        let at = |offset: [f32; 2]| [middle[0] + offset[0] * cell, middle[1] + offset[1] * cell];
        let mut ground = Self { closed, is_near_wall: true, lenders: 0 };
        for (bit, side) in SIDES.iter().enumerate() {
            let edge = at(side.map(|part| part as f32 / 2.0));
            ground.closed |= u8::from(!is_open(walls, middle, edge, BERTH * radius)) << bit;
        }
        let lenders = LENDERS.map(|offset| at(offset.map(|part| part as f32)));
        let are_clear: [bool; 9] =
            std::array::from_fn(|i| has_cell(LENDERS[i]) && !walls.any_within(lenders[i], BERTH * radius));
        for patch in 0..PATCHES * PATCHES {
            let spot =
                at([patch % PATCHES, patch / PATCHES].map(|part| (part as f32 + 0.5) / PATCHES as f32 - 0.5));
            let Some(spot) = walls.pushed_clear(spot, radius) else { continue };
            let can_reach =
                |index: usize| are_clear[index] && is_open(walls, spot, lenders[index], 0.5 * radius);
            if can_reach(0) {
                continue;
            }
            let mut nearest_first: [(u32, usize); 8] = std::array::from_fn(|i| {
                (length([lenders[i + 1][0] - spot[0], lenders[i + 1][1] - spot[1]]).to_bits(), i + 1)
            });
            nearest_first.sort_unstable();
            let lender = nearest_first.iter().map(|pair| pair.1).find(|&index| can_reach(index));
            let [across, down] = LENDERS[lender.unwrap_or(0)];
            ground.lenders |= ((across & 3 | (down & 3) << 2) as u64) << (4 * patch);
        }
        ground
    }

    /// The offset of the cell whose way an agent in this patch follows.
    #[inline(always)]
    pub fn lender(&self, patch: usize) -> [i32; 2] {
        let bits = (self.lenders >> (4 * patch)) as i32;
        [bits << 30 >> 30, bits << 28 >> 30]
    }
}

/// Whether a segment keeps about `berth` from every wall. Samples are close enough that none slips between two.
pub(super) fn is_open(walls: Obstacles, from: [f32; 2], to: [f32; 2], berth: f32) -> bool {
    let along = [to[0] - from[0], to[1] - from[1]];
    let samples = (length(along) / (1.5 * berth)).ceil().clamp(1.0, 256.0);
    (0..=samples as u32).all(|sample| {
        let share = sample as f32 / samples;
        !walls.any_within([from[0] + along[0] * share, from[1] + along[1] * share], berth)
    })
}

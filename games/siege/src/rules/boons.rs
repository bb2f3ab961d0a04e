//! What dawn offers. A boon can be taken again, and adds up.

use super::kinds::Kind;
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub enum Boon {
    Fletching,
    Oil,
    Storm,
    Winch,
    Masonry,
    Thorns,
    Bounty,
    Treasure,
    Drill,
    Fireworks,
    Bright,
    Watch,
}

/// What `Boon::Treasure` gives.
pub const TREASURE: u32 = 300;

#[derive(Clone, Copy, Default, Checksum, Restore)]
pub struct Boons([u8; 12]);

impl Boons {
    pub fn take(&mut self, boon: Boon) {
        self.0[boon as usize] += 1;
    }

    pub fn rank(&self, boon: Boon) -> f32 {
        self.0[boon as usize].into()
    }

    /// A factor that grows by `share` each time that the boon is taken.
    pub fn more(&self, boon: Boon, share: f32) -> f32 {
        1.0 + share * self.rank(boon)
    }
}

/// None is the answer to a foe that is not among tonight's `counts`.
pub fn offer(counts: &[u32; 7], rng: &mut Rng) -> [Boon; 3] {
    use Boon::*;
    let mut all =
        [Fletching, Oil, Storm, Winch, Masonry, Thorns, Bounty, Treasure, Drill, Fireworks, Bright, Watch];
    rng.shuffle(&mut all);
    let answers = [(Storm, Kind::Shell), (Winch, Kind::Ram), (Bright, Kind::Wraith)];
    let is_early = |boon| answers.iter().any(|&(answer, kind)| answer == boon && counts[kind as usize] == 0);
    let mut useful = all.into_iter().filter(|&boon| !is_early(boon));
    [(); 3].map(|()| useful.next().unwrap_or(Treasure))
}

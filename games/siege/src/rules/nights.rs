//! Who comes on each night, from where, and when.

use super::battle::Battle;
use super::kinds::Kind;
use super::land::{CELL, Land, PASSES, RING};
use hotarubi_core::prelude::*;
use hotarubi_core::{Layer, Restore};

pub const NIGHTS: usize = 7;
pub const CROWDS: [u32; NIGHTS] = [400, 1_100, 2_500, 6_000, 12_000, 24_000, 50_000];
const SECONDS: [f32; NIGHTS] = [55.0, 55.0, 60.0, 70.0, 80.0, 90.0, 120.0];
const FRONTS: [usize; NIGHTS] = [1, 2, 2, 3, 3, 4, 5];
/// The seconds over which the swarm on foot sets out. The rest keep coming for most of the night.
const RUSH_SECONDS: [f32; NIGHTS] = [12.0, 16.0, 20.0, 24.0, 26.0, 28.0, 26.0];
/// Of a night's crowd, by `Kind`. Shades make up the rest.
const SHARES: [f32; 6] = [0.0, 0.1, 0.05, 0.03, 0.012, 0.001];
const GIANT_SECONDS: f32 = 14.0;
/// From the keep to where foes appear.
pub const HORIZON: std::ops::Range<f32> = 1_280.0..1_440.0;

#[derive(Clone, Copy, Default, Checksum, Restore)]
pub struct Night {
    /// By `Kind`.
    pub counts: [u32; 7],
    pub fronts: [bool; PASSES],
    /// What is new tonight, or most to be feared.
    pub star: Option<Kind>,
    /// The pass that the Giant takes, if it comes.
    pub giant_pass: Option<u8>,
    pub ticks: u32,
    rush_ticks: u32,
    sent: [u32; 7],
}

/// Each night brings a new kind, and some open a new pass, in an order that differs from run to run.
pub fn foretell(rng: &mut Rng) -> [Night; NIGHTS] {
    let mut stars = [Kind::Shade, Kind::Hound, Kind::Moth, Kind::Shell, Kind::Wraith, Kind::Ram, Kind::Giant];
    rng.shuffle(&mut stars[2..6]);
    let mut passes: [usize; PASSES] = std::array::from_fn(|pass| pass);
    rng.shuffle(&mut passes);
    std::array::from_fn(|number| {
        let (crowd, star) = (CROWDS[number], stars[number]);
        let mut night = Night { star: Some(star), ticks: ticks(SECONDS[number]), ..Night::default() };
        night.rush_ticks = ticks(RUSH_SECONDS[number]);
        for &kind in &stars[1..number + 1] {
            let share =
                SHARES.get(kind as usize).map_or(0.0, |share| share * if kind == star { 2.5 } else { 1.0 });
            night.counts[kind as usize] = ((crowd as f32 * share) as u32).max(1);
        }
        night.counts[Kind::Shade as usize] = crowd - night.counts.iter().sum::<u32>();
        passes[..FRONTS[number]].iter().for_each(|&pass| night.fronts[pass] = true);
        night.giant_pass = (star == Kind::Giant).then(|| rng.below(PASSES as u32) as u8);
        night
    })
}

impl Night {
    pub fn passes(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let fronts = self.fronts;
        (0..PASSES).filter(move |&pass| fronts[pass])
    }

    /// How many agents of a kind have set out by `clock`.
    fn due(&self, kind: Kind, clock: u32, battle: &Battle) -> u32 {
        let agents = self.counts[kind as usize].div_ceil(battle.tally.bulk_of(kind) as u32);
        let over = match kind {
            Kind::Giant => return if clock >= ticks(GIANT_SECONDS) { agents } else { 0 },
            Kind::Shade | Kind::Shell | Kind::Ram => self.rush_ticks,
            Kind::Hound => self.rush_ticks / 2,
            _ => self.ticks / 2,
        };
        (u64::from(agents) * u64::from(clock.min(over)) / u64::from(over)) as u32
    }

    pub fn have_all_come(&self, battle: &Battle) -> bool {
        Kind::FOES.iter().all(|&kind| self.sent[kind as usize] == self.due(kind, self.ticks, battle))
    }

    /// Sends those that are due. In a night that is joined late they are spread over the way that they would have come.
    pub fn send(&mut self, clock: u32, is_late: bool, land: &Land, battle: &mut Battle, rng: &mut Rng) {
        let fronts = self.passes().count() as u32;
        let nearest = if is_late { (RING + 5.0) * CELL } else { HORIZON.start };
        for kind in Kind::FOES {
            let due = self.due(kind, clock, battle);
            for _ in self.sent[kind as usize]..due {
                if let Some(pass) = self.giant_pass.filter(|_| kind == Kind::Giant) {
                    let giant = battle.spawn(kind, land.passes[usize::from(pass)].way * HORIZON.end, 0, rng);
                    // It strides over the horde, which would otherwise hold it back all night.
                    if let Some(mut giant) = giant.and_then(|giant| battle.army.get_mut(giant)) {
                        giant.set_layer(Layer::Ghost);
                    }
                    continue;
                }
                let way = self
                    .passes()
                    .nth(rng.below(fronts) as usize)
                    .map_or(Vec2::X, |pass| land.passes[pass].way);
                let aside = if kind.is_swarm() { rng.range(-0.3..0.3) + rng.range(-0.3..0.3) } else { 0.0 };
                let distance = rng.range(nearest * nearest..HORIZON.end * HORIZON.end).sqrt();
                battle.spawn(kind, (way + way.perp() * aside).normalize() * distance, 0, rng);
            }
            self.sent[kind as usize] = due;
        }
    }
}

//! The boss. It follows a looping script: it attacks from above her reach, then dives and strafes across it.

use crate::hazard::Hazard;
use crate::player::FIELD;
use crate::stages::{STAGES, Stage};
use crate::{sounds, spawn};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

pub const DEPTH: f32 = -45.0;
/// Its size, in invaders.
pub const SCALE: f32 = 8.0;
pub const RADIUS: f32 = 4.8;
/// A height at which no shot reaches it.
pub const HIGH: f32 = 15.5;
/// It comes down out of the sky in this many ticks.
pub const ARRIVAL: u32 = ticks(2.0);
/// Light gathers at its mouth for this many ticks before an attack.
const WIND_UP: u32 = ticks(0.6);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attack {
    /// Bolt after bolt at where she is, for longer than a shield lasts.
    Stream,
    /// Lines across the field, at her height.
    Rows,
    /// Circles around her, with a bolt in the middle.
    Halos,
    /// A row and a column that meet on her.
    Crosses,
}

impl Attack {
    fn interval(self) -> u32 {
        ticks(match self {
            Self::Stream => 0.2,
            Self::Rows | Self::Halos => 0.9,
            Self::Crosses => 0.8,
        })
    }

    fn aim(self, witch: Vec2, mut fire: impl FnMut(Vec2)) {
        let row = (-6..=6).map(|step| vec2(1.6 * step as f32, witch.y));
        let column = (-2..=2).map(|step| vec2(witch.x, FIELD.center.y + 1.6 * step as f32));
        let circle = (0..12).map(|step| witch + Vec2::from_angle(TAU * step as f32 / 12.0) * 3.6);
        match self {
            Self::Stream => fire(witch),
            Self::Rows => row.for_each(fire),
            Self::Halos => circle.chain([witch]).for_each(fire),
            Self::Crosses => row.chain(column).for_each(fire),
        }
    }
}

/// For this many seconds it glides to a place, and may attack on the way. A script ends at (0, [`HIGH`]).
pub struct Move(pub f32, pub Vec2, pub Option<Attack>);

#[derive(Checksum, Restore)]
pub struct Boss {
    /// An index into [`STAGES`], by which its script is found again.
    #[checksum(skip)]
    stage: u8,
    #[checksum(skip)]
    #[restore(skip, from = STAGES.get(usize::from(*stage))?.boss_script)]
    script: &'static [Move],
    /// 1 or -1, which mirrors the first lap. Each lap mirrors the last.
    side: f32,
    /// Ticks.
    pub age: u32,
    pub at: Smooth<Vec2>,
    pub health: u32,
    pub flash: Flash,
}

impl Boss {
    pub fn of_stage(stage: u8, rng: &mut Rng) -> Self {
        let Stage { boss_script, boss_health, .. } = STAGES[usize::from(stage)];
        Self { stage, ..Self::new(boss_script, boss_health, rng) }
    }

    pub fn new(script: &'static [Move], health: u32, rng: &mut Rng) -> Self {
        let side = if rng.chance(0.5) { 1.0 } else { -1.0 };
        let mut boss =
            Self { stage: 0, script, side, age: 0, at: Smooth::default(), health, flash: Flash::default() };
        boss.at.teleport(boss.place(0));
        boss
    }

    /// Where it is, this many ticks from now.
    pub fn place(&self, ahead: u32) -> Vec2 {
        let age = self.age + ahead;
        let Some((lap, index, spent)) = self.progress(age) else {
            return vec2(0.0, 45.0.blend(HIGH, Ease::OutCubic.apply(age as f32 / ARRIVAL as f32)));
        };
        let (from, Move(seconds, to, _)) =
            (self.script[(index + self.script.len() - 1) % self.script.len()].1, &self.script[index]);
        let mirror = vec2(if lap % 2 == 0 { self.side } else { -self.side }, 1.0);
        from.blend(*to, Ease::InOutSine.apply(spent as f32 / ticks(*seconds) as f32)) * mirror
    }

    /// The lap, the move, and the ticks spent on that. `None` while it arrives.
    fn progress(&self, age: u32) -> Option<(u32, usize, u32)> {
        let (age, lengths) = (age.checked_sub(ARRIVAL)?, self.script.iter().map(|step| ticks(step.0)));
        let lap: u32 = lengths.clone().sum();
        let mut spent = age % lap;
        let index = lengths
            .take_while(|&length| spent.checked_sub(length).map(|left| spent = left).is_some())
            .count();
        Some((age / lap, index, spent))
    }

    /// The attack under way, and the ticks since it began to wind up.
    fn attack(&self) -> Option<(Attack, u32)> {
        let (_, index, spent) = self.progress(self.age)?;
        Some((self.script[index].2?, spent))
    }

    /// How much light is at its mouth, from 0 to 1.
    pub fn menace(&self) -> f32 {
        self.attack().map_or(0.0, |(_, spent)| (spent as f32 / WIND_UP as f32).min(1.0))
    }

    pub fn mouth(at: Vec2) -> Vec3 {
        (at - Vec2::Y * 2.4).extend(DEPTH + 2.5)
    }

    pub fn update(&mut self, witch: Vec2, tick: &mut Tick, mut add: impl FnMut(Hazard)) {
        self.age += 1;
        self.at.move_to(self.place(0), tick);
        match self.attack() {
            Some((_, 0)) => tick.play(sounds::WIND_UP),
            Some((attack, spent @ WIND_UP..)) if (spent - WIND_UP).is_multiple_of(attack.interval()) => {
                attack.aim(witch, |landing| add(spawn::bolt(Self::mouth(*self.at), landing)));
                tick.play(sounds::BOLT);
            }
            _ => {}
        }
    }
}

//! The village's soldiers, in squads that keep to a flag.

use super::battle::Battle;
use super::kinds::{Kind, SPEARS, Unit, WALKERS};
use super::land::{CELL, REACH};
use hotarubi_core::prelude::*;
use hotarubi_core::{Army, Field, Order, Restore};

pub const SQUADS: usize = 6;
pub const MOST_MEMBERS: usize = 48;
/// Spears go for a foe that is this near their flag.
pub const LEASH: f32 = 100.0;
/// The keep's door.
const BARRACKS: Vec2 = vec2(0.0, 2.2 * CELL);

pub fn price(kind: Kind) -> u32 {
    if kind == Kind::Spear { 60 } else { 90 }
}

pub fn strength(kind: Kind) -> usize {
    if kind == Kind::Torch { 24 } else { MOST_MEMBERS }
}

#[derive(Checksum, Restore)]
pub struct Squad {
    /// `None` until it is hired.
    pub kind: Option<Kind>,
    pub flag: Vec2,
    /// The middle of those who live.
    pub middle: Vec2,
    pub members: Vec<Handle>,
}

/// Each squad's number is its group's, and one less than its field's.
#[derive(Checksum, Restore)]
pub struct Squads(pub [Squad; SQUADS]);

impl Squads {
    /// The army has the horde's field already.
    pub fn new(army: &mut Army<Unit>) -> Self {
        let corner = Vec2::splat((REACH as f32 + 0.5) * CELL);
        Self(std::array::from_fn(|_| {
            let walker = Agent::new(Vec2::ZERO).radius(Kind::Spear.traits().radius).team(SPEARS);
            army.add_field(Field::new(-corner, corner, CELL).walked_by(walker).budget(60));
            Squad {
                kind: None,
                flag: Vec2::ZERO,
                middle: Vec2::ZERO,
                members: Vec::with_capacity(MOST_MEMBERS),
            }
        }))
    }

    pub fn clear(&mut self, army: &mut Army<Unit>) {
        for (number, squad) in self.0.iter_mut().enumerate() {
            (squad.kind, squad.flag, squad.middle) = (None, Vec2::ZERO, Vec2::ZERO);
            squad.members.clear();
            army.field_mut(number as u8 + 1).clear_goals();
        }
    }

    pub fn hired(&self) -> impl Iterator<Item = (usize, Kind, &Squad)> + Clone {
        self.0.iter().enumerate().filter_map(|(number, squad)| Some((number, squad.kind?, squad)))
    }

    pub fn is_full(&self) -> bool {
        self.0[SQUADS - 1].kind.is_some()
    }

    pub fn hire(&mut self, kind: Kind, flag: Vec2, battle: &mut Battle, rng: &mut Rng) {
        let number = self.hired().count();
        (self.0[number].kind, self.0[number].middle) = (Some(kind), BARRACKS);
        self.send(number, flag, &mut battle.army);
        self.refill(number, battle, rng);
    }

    pub fn send(&mut self, number: usize, flag: Vec2, army: &mut Army<Unit>) {
        let field = number as u8 + 1;
        self.0[number].flag = flag;
        army.field_mut(field).clear_goals();
        army.field_mut(field).add_goal(flag);
        army.command(number as u16, Order::go(flag).via(field));
    }

    /// The wounded are healed, and recruits come from the keep.
    pub fn refill(&mut self, number: usize, battle: &mut Battle, rng: &mut Rng) {
        let squad = &mut self.0[number];
        let Some(kind) = squad.kind else { return };
        let health = battle.full_health(kind);
        squad.members.retain(|&member| {
            let Some(mut soldier) = battle.army.get_mut(member) else { return false };
            soldier.data_mut().health = health;
            soldier.set_order(None);
            true
        });
        for _ in squad.members.len()..strength(kind) {
            let at = BARRACKS + vec2(rng.range(-50.0..50.0), rng.range(-18.0..30.0));
            squad.members.extend(battle.spawn(kind, at, number as u16, rng));
        }
    }

    /// One squad is seen to in each step.
    pub fn drill(&mut self, battle: &mut Battle) {
        let (army, squad) = (&mut battle.army, &mut self.0[battle.steps as usize % SQUADS]);
        squad.members.retain(|&member| army.get(member).is_some());
        let mut sum = Vec2::ZERO;
        let is_roused = squad.kind == Some(Kind::Spear) && army.nearest(WALKERS, squad.flag, LEASH).is_some();
        for &member in &squad.members {
            let Some(at) = army.get(member).map(|soldier| soldier.at()) else { continue };
            sum += at;
            let is_near = is_roused && at.distance(squad.flag) < LEASH;
            let foe = if is_near { army.nearest(WALKERS, at, LEASH) } else { None };
            // They do not go over a wall for it.
            let foe = foe.filter(|foe| army.can_see(squad.flag, foe.at())).map(|foe| foe.handle());
            if let Some(mut soldier) =
                army.get_mut(member).filter(|each| foe.is_some() || each.order().is_some())
            {
                soldier.set_order(foe.map(Order::chase));
            }
        }
        squad.middle = if squad.members.is_empty() { squad.flag } else { sum / squad.members.len() as f32 };
    }
}

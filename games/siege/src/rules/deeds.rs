//! All that a player can do to the village, with its price or the reason why not.

use super::boons::Boon;
use super::buildings::{Plan, TOP_LEVEL};
use super::kinds::{Kind, WALKERS};
use super::land::{self, CELL, REACH, cell_at, center_of};
use super::shots::Missile;
use super::siege::{Phase, Siege};
use super::{squads, village};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

/// Each house makes the next this much dearer.
const HOUSE_RISE: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Build(Plan, IVec2),
    Upgrade(IVec2),
    Sell(IVec2),
    Hire(Kind, Vec2),
    Send(usize, Vec2),
    Firework(Vec2),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub enum Refusal {
    Coins,
    Taken,
    TooFar,
    Overrun,
    Finished,
    NoMoreSquads,
    NotReady,
    /// A selection box was empty, and may have been meant to pan.
    NoSquad,
    /// The sandbox holds no more.
    FieldFull,
}

impl Siege {
    pub fn price_of(&self, plan: Plan) -> u32 {
        let rise = if plan == Plan::House { HOUSE_RISE * self.village.count(plan) as u32 } else { 0 };
        plan.figures().price[0] + rise
    }

    /// By day all of it, so that a slip costs nothing.
    pub fn refund(&self, cell: IVec2) -> u32 {
        let worth = self.village.at(cell).map_or(0.0, |building| building.worth as f32 * building.health);
        (if self.phase == Phase::Day { worth } else { worth / 2.0 }) as u32
    }

    pub fn firework_radius(&self) -> f32 {
        90.0 * self.boons.more(Boon::Fireworks, 0.25)
    }

    pub fn room_at(&self, cell: IVec2) -> Result<(), Refusal> {
        if !village::is_in_reach(cell) {
            Err(Refusal::TooFar)
        } else if self.land.is_crag(cell) || self.village.at(cell).is_some() {
            Err(Refusal::Taken)
        } else if self.battle.army.nearest(WALKERS, center_of(cell), CELL / 2.0).is_some() {
            Err(Refusal::Overrun)
        } else {
            Ok(())
        }
    }

    /// The free cell that is nearest a point, within `reach` cells.
    pub fn room_near(&self, point: Vec2, reach: i32) -> Option<IVec2> {
        let cells = land::cells(reach).map(|offset| cell_at(point) + offset);
        cells
            .filter(|&cell| self.room_at(cell).is_ok())
            .min_by_key(|&cell| center_of(cell).distance(point) as u32)
    }

    /// What it would cost, whether or not there are coins for it.
    pub fn quote(&self, deed: Deed) -> Result<u32, Refusal> {
        let own = |cell| {
            self.village.at(cell).filter(|building| building.plan != Plan::Keep).ok_or(Refusal::Finished)
        };
        match deed {
            Deed::Build(plan, cell) => self.room_at(cell).map(|()| self.price_of(plan)),
            Deed::Upgrade(cell) => match own(cell)? {
                building if building.level == TOP_LEVEL => Err(Refusal::Finished),
                building => Ok(building.plan.figures().price[usize::from(building.level) + 1]),
            },
            Deed::Sell(cell) => own(cell).map(|_| 0),
            Deed::Hire(..) if self.squads.is_full() => Err(Refusal::NoMoreSquads),
            Deed::Hire(kind, _) => Ok(squads::price(kind)),
            Deed::Send(..) => Ok(0),
            Deed::Firework(_) if self.phase != Phase::Night || self.fuse.is_running() => {
                Err(Refusal::NotReady)
            }
            Deed::Firework(_) => Ok(0),
        }
    }

    pub fn check(&self, deed: Deed) -> Result<u32, Refusal> {
        self.quote(deed).and_then(|price| if price <= self.coins() { Ok(price) } else { Err(Refusal::Coins) })
    }

    /// Where a flag that is put at `point` stands: within reach, and off the crags.
    fn footing(&self, point: Vec2) -> Vec2 {
        let mut point = point.clamp_length_max(REACH as f32 * CELL);
        while self.land.is_crag(cell_at(point)) {
            point -= point.normalize() * CELL / 2.0;
        }
        point
    }

    pub fn perform(&mut self, deed: Deed, rng: &mut Rng) -> Result<(), Refusal> {
        let price = self.check(deed)?;
        self.purse -= price as f32;
        match deed {
            Deed::Build(plan, cell) => {
                self.village.build(plan, cell, price, &mut self.battle.army, &self.boons)
            }
            Deed::Upgrade(cell) => self.village.upgrade(cell, price, &mut self.battle.army, &self.boons),
            Deed::Sell(cell) => {
                self.purse += self.refund(cell) as f32;
                self.village.remove(cell, &mut self.battle.army);
            }
            Deed::Hire(kind, flag) => self.squads.hire(kind, self.footing(flag), &mut self.battle, rng),
            Deed::Send(squad, flag) => self.squads.send(squad, self.footing(flag), &mut self.battle.army),
            Deed::Firework(at) => {
                self.has_lit_fuse = true;
                self.fuse = Timer::after(20.0 / self.boons.more(Boon::Fireworks, 0.3));
                self.battle.shots.launch(
                    Missile::Firework,
                    vec2(0.0, -110.0),
                    at,
                    40.0,
                    self.firework_radius(),
                );
            }
        }
        Ok(())
    }
}

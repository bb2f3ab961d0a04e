mod counters;
mod hands;
mod nights;
mod together;

use crate::parade::{Parade, Viewpoint};
use crate::play::seat::Seat;
use crate::rules::buildings::Plan;
use crate::rules::deeds::Deed;
use crate::rules::land::Pass;
use crate::rules::siege::{Phase, Siege};
use hotarubi_core::prelude::*;
use std::ops::{Deref, DerefMut};

/// Tests of a player alone speak of the first seat's parts as the game's.
impl Deref for Parade {
    type Target = Seat;

    fn deref(&self) -> &Seat {
        &self.party.seats[0]
    }
}

impl DerefMut for Parade {
    fn deref_mut(&mut self) -> &mut Seat {
        &mut self.party.seats[0]
    }
}

impl<'a> From<&'a Parade> for Viewpoint<'a> {
    fn from(game: &'a Parade) -> Self {
        game.seen_by(0)
    }
}

const SCREEN: Vec2 = vec2(960.0, 540.0);

fn start(seed: u64) -> Run {
    let mut run = Run::new(&crate::cartridge(), Start::new(seed));
    // The horde's field takes a few steps to find its way.
    run.steps(30);
    run
}

fn game(run: &Run) -> &Parade {
    run.game()
}

fn siege(run: &Run) -> &Siege {
    &game(run).siege
}

fn siege_mut(run: &mut Run) -> &mut Siege {
    &mut run.game_mut::<Parade>().siege
}

fn front(run: &Run) -> Pass {
    siege(run).land.passes[siege(run).night().passes().next().unwrap()]
}

/// For nothing.
fn build(run: &mut Run, plan: Plan, cell: IVec2) {
    let siege = siege_mut(run);
    siege.purse += siege.price_of(plan) as f32;
    siege.perform(Deed::Build(plan, cell), &mut Rng::new(0)).unwrap();
}

/// A night with no soldiers, in which only staged foes come, and which does not end when they are dead.
fn quiet_night(seed: u64) -> Run {
    let mut run = start(seed);
    let siege = siege_mut(&mut run);
    for member in std::mem::take(&mut siege.squads.0[0].members) {
        siege.battle.army.despawn(member);
    }
    (siege.nights[0].counts, siege.nights[0].ticks) = ([0, 0, 0, 0, 1, 0, 0], ticks(1_000.0));
    siege.enter(Phase::Night);
    run
}

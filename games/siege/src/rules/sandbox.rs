//! An open field, on which painted armies go for each other.

use super::battle::{BOW_RANGE, Battle, DRIFTERS, MARCHERS};
use super::kinds::{self, BOWS, Kind};
use hotarubi_core::prelude::*;
use hotarubi_core::{Order, Teams};

pub const CAPACITY: usize = 100_000;
pub const CORNER: Vec2 = vec2(3_200.0, 2_400.0);
/// The group of all our soldiers.
const HOST: u16 = 0;
/// The sides take turns to choose where to go, this many steps apart.
const COUNCIL_STEPS: u32 = 20;

/// 6,000 soldiers, and four times as many foes.
pub fn deploy(battle: &mut Battle, rng: &mut Rng) {
    // With no walls or towers to help them, foes need this to be a match.
    (battle.toughness, battle.valour) = (2.0, 0.5);
    let ranks = [
        (Kind::Spear, 3_600, -330.0..-210.0),
        (Kind::Torch, 400, -360.0..-340.0),
        (Kind::Bow, 2_000, -480.0..-400.0),
        (Kind::Hound, 2_500, 220.0..320.0),
        (Kind::Shade, 18_000, 340.0..960.0),
        (Kind::Shell, 2_400, 970.0..1_200.0),
        (Kind::Moth, 1_000, 600.0..1_300.0),
        (Kind::Ram, 97, 400.0..900.0),
        (Kind::Giant, 3, 400.0..600.0),
    ];
    for (kind, count, depth) in ranks {
        for _ in 0..count {
            battle.spawn(kind, vec2(rng.range(depth.clone()), rng.range(-1_500.0..1_500.0)), HOST, rng);
        }
    }
}

/// One tick's worth of a brush, where there is room. Says whether the field can take more.
pub fn paint(battle: &mut Battle, kind: Kind, brush: Circle, rng: &mut Rng) -> bool {
    let radius = kind.traits().radius;
    let tries = (brush.radius * brush.radius / (radius * radius * 12.0)).clamp(1.0, 500.0);
    for _ in 0..tries as u32 {
        let at = brush.center + rng.direction() * brush.radius * rng.range(0.0..1.0).sqrt();
        let is_free = at.abs().cmplt(CORNER).all() && battle.army.nearest(Teams::ALL, at, radius).is_none();
        if is_free && battle.spawn(kind, at, HOST, rng).is_none() {
            return false;
        }
    }
    true
}

pub fn erase(battle: &mut Battle, brush: Circle, tick: &mut Tick) {
    let Battle { army, tally, .. } = battle;
    let slain = tally.slain;
    army.in_circle_mut(Teams::ALL, brush.center, brush.radius, |mut unit| tally.kill(&mut unit, tick));
    tally.slain = slain;
}

pub fn step(battle: &mut Battle, is_held: bool, stopwatch: fn(&str), tick: &mut Tick) {
    if is_held {
        return battle.army.rest();
    }
    stopwatch("solver");
    battle.march();
    stopwatch("soldiers and shots");
    command(battle);
    battle.fight(tick);
}

/// A side makes for the enemy that is nearest its middle, and each of it turns aside for one that is close.
fn command(battle: &mut Battle) {
    let army = &mut battle.army;
    if battle.steps.is_multiple_of(COUNCIL_STEPS) {
        let is_foes = (battle.steps / COUNCIL_STEPS).is_multiple_of(2);
        let (own, other) =
            if is_foes { (kinds::foes(), kinds::ours()) } else { (kinds::ours(), kinds::foes()) };
        let (mut sum, mut count) = (Vec2::ZERO, 0.0f32);
        army.for_each(|unit| {
            if own.contains(unit.team()) {
                (sum, count) = (sum + unit.at(), count + 1.0);
            }
        });
        let enemy = army.nearest(other, sum / count.max(1.0), 4.0 * CORNER.x).map(|enemy| enemy.at());
        for &group in if is_foes { &[MARCHERS, DRIFTERS][..] } else { &[HOST] } {
            army.command(group, enemy.map_or(Order::REST, Order::rush));
        }
    }
    let mut combat = army.combat();
    for (own, other) in [(kinds::foes(), kinds::ours()), (kinds::ours(), kinds::solid())] {
        combat.for_each_nearest(own, other, 900.0, 45, |mut unit, foe| {
            let is_in_range = unit.team() == BOWS && foe.is_some_and(|foe| foe.gap < 0.9 * BOW_RANGE);
            unit.set_order(if is_in_range { Some(Order::REST) } else { foe.map(|foe| Order::rush(foe.at)) });
        });
    }
}

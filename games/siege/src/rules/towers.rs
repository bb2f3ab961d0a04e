//! How each tower picks a target and shoots.

use super::battle::Battle;
use super::boons::{Boon, Boons};
use super::buildings::{Building, Plan};
use super::kinds::{self, FLYERS, GHOSTS, Harm, Kind, WALKERS};
use super::shots::{self, Missile, Trace};
use hotarubi_core::prelude::*;

/// A tower looks for a better target once in this many steps, and for a first one three times as often.
const LOOK_STEPS: u32 = 18;
const ARROW_DAMAGE: f32 = 0.8;
const BLAZE_DAMAGE: f32 = 7.0;
const THUNDER_DAMAGE: f32 = 32.0;
const THUNDER_LEAP: f32 = 55.0;
/// From a tower's foot to where its shots start.
const MUZZLE: Vec2 = vec2(0.0, -44.0);

pub fn range(plan: Plan, boons: &Boons) -> f32 {
    plan.figures().range * boons.more(Boon::Watch, 0.15)
}

/// Shots a second.
fn rate(tower: &Building, boons: &Boons, sheaf: f32) -> f32 {
    match tower.plan {
        Plan::Arrows => tower.power() * boons.more(Boon::Fletching, 0.35) / sheaf,
        Plan::Fire => boons.more(Boon::Oil, 0.3) / 2.4,
        Plan::Thunder => boons.more(Boon::Storm, 0.4) / 1.2,
        Plan::Ballista => boons.more(Boon::Winch, 0.5) / 2.5,
        Plan::Lantern => 6.0,
        Plan::Wall | Plan::House | Plan::Keep => 0.0,
    }
}

fn look(tower: &Building, battle: &Battle, range: f32) -> Option<Handle> {
    let (army, at) = (&battle.army, tower.at());
    let is_about = |kind: Kind| battle.tally.alive[kind as usize] > 0;
    let walker =
        |wanted: fn(Kind) -> bool| army.nearest_where(WALKERS, at, range, |foe| wanted(foe.data().kind));
    let giant =
        battle.giant.and_then(|giant| army.get(giant)).filter(|giant| giant.at().distance(at) < range);
    let prey = match tower.plan {
        Plan::Lantern if is_about(Kind::Wraith) => {
            return army.nearest(GHOSTS, at, range).map(|foe| foe.handle());
        }
        Plan::Lantern => return None,
        Plan::Arrows if is_about(Kind::Moth) => army.nearest(FLYERS, at, range),
        Plan::Thunder if is_about(Kind::Shell) => walker(|kind| kind == Kind::Shell),
        Plan::Ballista if giant.is_some() => giant,
        Plan::Ballista if is_about(Kind::Ram) => walker(|kind| kind == Kind::Ram),
        _ => None,
    };
    prey.or_else(|| army.nearest(WALKERS, at, range)).map(|foe| foe.handle())
}

pub fn work(towers: &mut [Building], battle: &mut Battle, boons: &Boons, tick: &mut Tick) {
    for (number, tower) in towers.iter_mut().enumerate() {
        let rate = rate(tower, boons, battle.tally.sheaf());
        if rate == 0.0 || !tower.stands() {
            continue;
        }
        let has_target = tower.target.is_some_and(|target| battle.army.get(target).is_some());
        let has_lost_target = tower.target.is_some() && !has_target;
        let patience = if has_lost_target { LOOK_STEPS / 3 } else { LOOK_STEPS };
        if (battle.steps + number as u32).is_multiple_of(patience) {
            tower.target = look(tower, battle, range(tower.plan, boons));
        }
        // What it could not shoot while between targets is kept for the next.
        tower.charge = (tower.charge + rate * DT).min(1.0 + rate * 0.15);
        if tower.charge < 1.0 {
            continue;
        }
        let Some(mut foe) = tower.target.and_then(|target| battle.army.get(target)) else { continue };
        // Shots that are a second in the air would be wasted if all went at one foe.
        if matches!(tower.plan, Plan::Arrows | Plan::Fire) {
            let team = if tick.rng.chance(0.6) { foe.team() } else { WALKERS };
            let spread = if tower.plan == Plan::Fire { 60.0 } else { 130.0 };
            let around = foe.at() + tick.rng.direction() * tick.rng.range(0.0..spread);
            let is_in_range =
                |other: &AgentRef<_>| other.at().distance(tower.at()) < range(tower.plan, boons) + 20.0;
            foe = battle.army.nearest(team, around, 60.0).filter(is_in_range).unwrap_or(foe);
        }
        let (target, at, motion) = (foe.handle(), foe.at(), foe.motion());
        while tower.charge >= 1.0 {
            tower.charge -= 1.0;
            shoot(tower, target, (at, motion), battle, boons, tick);
        }
    }
}

fn shoot(
    tower: &Building,
    target: Handle,
    (at, motion): (Vec2, Vec2),
    battle: &mut Battle,
    boons: &Boons,
    tick: &mut Tick,
) {
    let from = tower.at() + MUZZLE;
    let ahead = |missile: Missile| at + motion * missile.seconds_over(from.distance(at));
    let beyond = (at - tower.at()).normalize_or_zero();
    match tower.plan {
        Plan::Arrows => {
            let to = ahead(Missile::Arrow) + tick.rng.direction() * tick.rng.range(0.0..20.0);
            let (from, damage) = (from + tick.rng.direction() * 9.0, ARROW_DAMAGE * battle.tally.sheaf());
            battle.shots.launch(Missile::Arrow, from, to, damage, 0.0);
        }
        Plan::Fire => {
            let radius = tower.power();
            let to = ahead(Missile::Pot) + (beyond + tick.rng.direction() * 0.5) * radius * 0.7;
            battle.shots.launch(Missile::Pot, from, to, BLAZE_DAMAGE, radius);
        }
        Plan::Ballista => {
            battle.shots.launch(Missile::Bolt, from, ahead(Missile::Bolt), tower.power(), 6.0);
            tick.play(Sound::THUD.gain(0.25).pitch(1.6));
        }
        Plan::Thunder => strike(from, target, tower.power(), battle, tick),
        Plan::Lantern => {
            if let Some(mut ghost) = battle.army.get_mut(target) {
                let damage = tower.power() * boons.more(Boon::Bright, 1.0) / 6.0;
                battle.tally.hurt(&mut ghost, damage, Harm::Light, tick);
                shots::mark(&mut battle.shots.marks, tower.at() + MUZZLE / 2.0, Trace::Ray { to: at });
            }
        }
        Plan::Wall | Plan::House | Plan::Keep => {}
    }
}

/// Lightning leaps from foe to foe, and to a shell for choice.
fn strike(mut from: Vec2, first: Handle, foes: f32, battle: &mut Battle, tick: &mut Tick) {
    let mut next = Some(first);
    let leaps = foes / battle.tally.bulk as f32 + tick.rng.range(0.0..1.0);
    for _ in 0..leaps as u32 {
        let Some(mut foe) = next.and_then(|handle| battle.army.get_mut(handle)) else { break };
        let (to, struck, bulk) = (foe.at(), foe.handle(), battle.tally.bulk_of(foe.data().kind));
        battle.tally.hurt(&mut foe, THUNDER_DAMAGE * bulk, Harm::Thunder, tick);
        shots::mark(&mut battle.shots.marks, from, Trace::Lightning { to });
        from = to;
        let (army, leap) = (&battle.army, THUNDER_LEAP * battle.tally.width_of(Kind::Shell));
        let around = to + tick.rng.direction() * 22.0;
        next = army
            .nearest_where(WALKERS, to, leap, |foe| foe.data().kind == Kind::Shell && foe.handle() != struck)
            .or_else(|| army.nearest_where(kinds::solid(), around, leap, |foe| foe.handle() != struck))
            .map(|foe| foe.handle());
    }
    tick.play(Sound::ZAP.gain(0.18));
}

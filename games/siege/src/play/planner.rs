//! What a fair player would do next. It remembers nothing, so it gives the same deed until that is done.

use crate::rules::boons::Boon;
use crate::rules::buildings::{Building, Plan, TOP_LEVEL};
use crate::rules::deeds::Deed;
use crate::rules::kinds::{Kind, WALKERS};
use crate::rules::land::{CELL, PASSES, Pass, RING};
use crate::rules::nights::NIGHTS;
use crate::rules::siege::{Phase, Siege};
use hotarubi_core::prelude::*;

/// In cells from the keep, as is the next.
const TOWER_LINE: f32 = 10.6;
const SQUAD_LINE: f32 = 11.6;
/// Once a kind of tower has this many times what tonight calls for, coins are saved for tomorrow.
const PLENTY: f32 = 3.0;
/// Of ballistas beside its road, out from under its feet.
const GIANT_DEMAND: f32 = 800.0;
/// What a village that has lasted six nights has spent.
const FORTUNE: f32 = 7_600.0;

/// `only` keeps it to one kind of tower.
pub fn next(siege: &Siege, only: Option<Plan>) -> Option<Deed> {
    let can = |deed: &Deed| siege.check(*deed).is_ok();
    if siege.phase == Phase::Night {
        return firework(siege)
            .filter(can)
            .or_else(|| patch(siege))
            .or_else(|| tower(siege, only).filter(can));
    }
    let first_tower =
        tower(siege, only).filter(|_| siege.village.buildings.iter().all(|each| !is_tower(each)));
    [wall(siege), first_tower, squad(siege), house(siege), tower(siege, only)].into_iter().flatten().find(can)
}

fn is_tower(building: &Building) -> bool {
    Plan::TOWERS.contains(&building.plan)
}

fn firework(siege: &Siege) -> Option<Deed> {
    siege.check(Deed::Firework(Vec2::ZERO)).ok()?;
    let at = siege.battle.army.nearest(WALKERS, Vec2::ZERO, (RING + 2.2) * CELL)?.at();
    Some(Deed::Firework(at + at.normalize_or_zero() * 0.6 * siege.firework_radius()))
}

/// An upgrade makes a wall whole again.
fn patch(siege: &Siege) -> Option<Deed> {
    let worn = siege.village.standing().filter(|each| each.plan == Plan::Wall && each.health < 0.35);
    worn.map(|wall| Deed::Upgrade(wall.cell)).find(|&deed| siege.check(deed).is_ok())
}

fn wall(siege: &Siege) -> Option<Deed> {
    let (night, number) = (siege.night(), siege.number);
    let (level, rows) = ((number / 2).min(TOP_LEVEL), if number >= 5 { 2 } else { 1 });
    for pass in night.passes() {
        for (row, cell) in
            (0..rows).flat_map(|row| siege.land.passes[pass].gate(row).map(move |cell| (row, cell)))
        {
            match siege.village.at(cell) {
                None if siege.room_at(cell).is_ok() => return Some(Deed::Build(Plan::Wall, cell)),
                Some(wall) if wall.plan == Plan::Wall && wall.level + (row as u8) < level => {
                    return Some(Deed::Upgrade(cell));
                }
                _ => {}
            }
        }
    }
    None
}

fn squad(siege: &Siege) -> Option<Deed> {
    let fronts = || siege.night().passes().cycle().map(|pass| siege.land.passes[pass].at(SQUAD_LINE));
    for ((number, _, squad), post) in siege.squads.hired().zip(fronts()) {
        if squad.flag.distance(post) > CELL {
            return Some(Deed::Send(number, post));
        }
    }
    let hired = siege.squads.hired().count();
    let kind = [Kind::Spear, Kind::Bow, Kind::Bow, Kind::Torch, Kind::Bow, Kind::Spear].get(hired)?;
    (hired < usize::from(siege.number)).then_some(Deed::Hire(*kind, fronts().nth(hired)?))
}

fn house(siege: &Siege) -> Option<Deed> {
    let count = siege.village.count(Plan::House);
    let way = siege.land.passes[count % PASSES].way;
    let site = siege.room_near((way + way.perp() * 0.7) * 3.6 * CELL, 2)?;
    (count < usize::from(siege.number).min(3)).then_some(Deed::Build(Plan::House, site))
}

/// The coins' worth of a kind of tower that the whole of tonight calls for.
fn demand(plan: Plan, siege: &Siege) -> f32 {
    let count = |kind: Kind| siege.night().counts[kind as usize] as f32;
    match plan {
        Plan::Arrows => {
            60.0 + 0.012 * count(Kind::Shade) + 0.06 * count(Kind::Hound) + 0.6 * count(Kind::Moth)
        }
        Plan::Fire => 0.06 * count(Kind::Shade),
        Plan::Thunder => 0.35 * count(Kind::Shell),
        Plan::Ballista => 22.0 * count(Kind::Ram),
        Plan::Lantern => 0.9 * count(Kind::Wraith),
        _ => 0.0,
    }
}

/// Adds to whichever kind, at whichever front, is furthest short of what tonight calls for.
fn tower(siege: &Siege, only: Option<Plan>) -> Option<Deed> {
    let fronts = siege.night().passes().count() as f32;
    let wanted = |plan: Plan| match only {
        Some(only) if only == plan => Plan::TOWERS.iter().map(|&plan| demand(plan, siege)).sum(),
        Some(_) => 0.0,
        None => demand(plan, siege),
    };
    let posts = siege.night().passes().flat_map(|pass| {
        let at = siege.land.passes[pass].at(TOWER_LINE);
        Plan::TOWERS.map(|plan| (plan, at, wanted(plan) / fronts))
    });
    let lanterns = (Plan::Lantern, Vec2::ZERO, demand(Plan::Lantern, siege));
    let giant = siege.night().giant_pass.map(|pass| {
        let pass = siege.land.passes[usize::from(pass)];
        (only.unwrap_or(Plan::Ballista), pass.at(5.0) + pass.way.perp() * 3.0 * CELL, GIANT_DEMAND)
    });
    let near = |plan: Plan, post: Vec2| {
        siege
            .village
            .standing()
            .filter(move |each| each.plan == plan && each.at().distance(post) < 5.0 * CELL)
    };
    let supply = |plan: Plan, post: Vec2| {
        near(plan, post).map(|each| each.worth).sum::<u32>() + siege.price_of(plan) / 2
    };
    let (plan, post, _) = posts
        .chain([lanterns])
        .chain(giant)
        .filter(|&(plan, post, demand)| (supply(plan, post) as f32) < PLENTY * demand)
        .min_by_key(|&(plan, post, demand)| (1e4 * supply(plan, post) as f32 / demand) as u32)?;
    match near(plan, post).filter(|each| each.level < TOP_LEVEL).min_by_key(|each| each.level) {
        Some(tower) => Some(Deed::Upgrade(tower.cell)),
        None => Some(Deed::Build(plan, siege.room_near(post, 3)?)),
    }
}

pub fn favourite(offers: [Boon; 3]) -> usize {
    use Boon::*;
    let order =
        [Oil, Masonry, Bounty, Thorns, Treasure, Fletching, Watch, Storm, Fireworks, Winch, Drill, Bright];
    (0..3).min_by_key(|&card| order.iter().position(|&boon| boon == offers[card])).unwrap_or(0)
}

/// The village of a player who has come this far, with the last night's horde already in sight.
pub fn stage_last_night(siege: &mut Siege, rng: &mut Rng) {
    siege.begin(0, 0, rng);
    siege.turn_to(NIGHTS as u8 - 1);
    siege.purse = FORTUNE;
    for boon in [Boon::Oil, Boon::Masonry, Boon::Fletching, Boon::Thorns, Boon::Storm, Boon::Watch] {
        siege.grant(boon);
    }
    for pass in siege.land.passes {
        light_road(pass, siege);
    }
    while next(siege, None).is_some_and(|deed| siege.perform(deed, rng).is_ok()) {}
    for (_, _, squad) in siege.squads.hired() {
        for &member in &squad.members {
            if let Some(mut soldier) = siege.battle.army.get_mut(member) {
                soldier.move_to(squad.flag * 0.93 + rng.direction() * rng.range(0.0..36.0));
            }
        }
    }
    siege.enter(Phase::Night);
    siege.clock = ticks(13.0);
    siege.nights[NIGHTS - 1].send(siege.clock, true, &siege.land, &mut siege.battle, rng);
}

fn light_road(pass: Pass, siege: &mut Siege) {
    let sites = [
        (Plan::Lantern, 6.5, 1.0),
        (Plan::House, 5.0, -1.7),
        (Plan::House, 7.2, -1.9),
        (Plan::House, 7.6, 2.6),
    ];
    for (plan, along, aside) in sites {
        let at = pass.at(along) + pass.way.perp() * aside * CELL;
        if let Some(cell) = siege.room_near(at, 1) {
            siege.village.build(plan, cell, 0, &mut siege.battle.army, &siege.boons);
        }
    }
}

//! A player that tries a few flights ahead in its head, takes the safest toward a target, and shields when cornered.

use crate::hazard::Hazard;
use crate::player::{CHARGED, FIELD, glide};
use crate::rules::Stg;
use crate::shot::Weapon;
use crate::{FIRE, SHIELD};
use hotarubi_core::prelude::*;

/// How many ticks it looks ahead.
const SIGHT: usize = 64;
/// It taps five times a second.
const TAP_TICKS: u32 = 12;

/// Where she is on each tick from now.
type Path = [Vec2; SIGHT];

pub fn play(game: &Stg, bot: &mut Bot) {
    let (player, lag) = (&game.state.player, bot.pending_sticks().count());
    let (mut path, mut velocity) = ([*player.at; SIGHT], *player.velocity);
    for (step, stick) in bot.pending_sticks().enumerate() {
        (path[step + 1], velocity) = glide(path[step], velocity, stick);
    }
    let (here, wish) = (path[lag], aim(game, path[lag], lag as u32).clamp(FIELD.min(), FIELD.max()));
    let escapes =
        (0..16).map(|way| here + Vec2::from_angle(TAU * way as f32 / 8.0) * if way < 8 { 2.2 } else { 7.0 });
    let flights = [wish, here].into_iter().chain(escapes).map(|goal| {
        let (mut path, mut velocity) = (path, velocity);
        for step in lag..SIGHT - 1 {
            (path[step + 1], velocity) = glide(path[step], velocity, steer(path[step], velocity, goal));
        }
        let risk: f32 = game
            .hazards
            .iter()
            .map(|hazard| danger(hazard, &path, 2.0) * 3000.0 / (hazard.due.max(0) + 10) as f32)
            .sum();
        (risk + path[SIGHT - 1].distance(wish), goal, path)
    });
    let Some((_, goal, path)) = flights.min_by(|one, other| one.0.total_cmp(&other.0)) else { return };
    bot.stick(steer(here, velocity, goal));

    let is_imminent = |hazard: &&Hazard| (lag as i32 + 1..lag as i32 + 7).contains(&hazard.due);
    if game.hazards.iter().filter(is_imminent).any(|hazard| danger(hazard, &path, 1.1) > 0.0) {
        bot.hold(SHIELD);
    }
    shoot(game, here, lag as u32, bot);
}

fn steer(at: Vec2, velocity: Vec2, goal: Vec2) -> Vec2 {
    ((goal - at - velocity * 0.06) * vec2(0.9, -0.9)).clamp_length_max(1.0)
}

/// From 1 for a direct hit, to 0 for a miss by `margin` times the squared reach.
fn danger(hazard: &Hazard, path: &Path, margin: f32) -> f32 {
    let Some(&at) = usize::try_from(hazard.due).ok().and_then(|due| path.get(due)) else { return 0.0 };
    let miss = hazard.kind.distance_squared(hazard.landing, at) / hazard.kind.reach_squared();
    if miss < 1.0 { 1.0 } else { (0.3 * (margin - miss)).max(0.0) }
}

fn targets(game: &Stg) -> impl Iterator<Item = &Hazard> {
    game.hazards
        .iter()
        .filter(|hazard| hazard.kind.points().is_some() && hazard.due > 45 && hazard.at.z > -60.0)
}

/// Where it would like to be.
fn aim(game: &Stg, here: Vec2, lag: u32) -> Vec2 {
    if let Some(boss) = &game.state.boss {
        let there = boss.place(lag + Weapon::Orb.ticks_to_boss());
        return if there.y > 12.0 { vec2(0.5 * there.x, FIELD.center.y) } else { there * 0.8 };
    }
    let places = targets(game).map(|hazard| Weapon::Ring.rendezvous(hazard).truncate());
    places.min_by(|one, other| one.distance(here).total_cmp(&other.distance(here))).unwrap_or(FIELD.center)
}

fn shoot(game: &Stg, here: Vec2, lag: u32, bot: &mut Bot) {
    let (state, clock) = (&game.state, game.state.timeline.elapsed());
    let is_lined_up = |weapon: Weapon| match &state.boss {
        Some(boss) => weapon.touches_boss(here, boss.place(lag + weapon.ticks_to_boss() + 3)),
        None => targets(game).any(|hazard| weapon.would_meet(here, hazard)),
    };
    // Until the boss comes, it changes weapon every five seconds.
    let wants_orb = state.boss.is_some() || clock / ticks(5.0) % 2 == 1;
    if state.player.charge >= CHARGED {
        if !is_lined_up(Weapon::Orb) {
            bot.hold(FIRE);
        }
    } else if wants_orb {
        bot.hold(FIRE);
    } else if clock.is_multiple_of(TAP_TICKS) && is_lined_up(Weapon::Ring) {
        bot.tap(FIRE);
    }
}

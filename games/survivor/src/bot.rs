//! A player that weighs seventeen ways to go, looking past its own reaction time.

use crate::elites::{Act, SHOT_RADIUS};
use crate::hero::Hero;
use crate::offer::{OPENING, PICKS};
use crate::player::{Player, RADIUS};
use crate::survivor::{Phase, Rules, Survivor};
use crate::upgrades::Choice;
use hotarubi_core::prelude::*;

const WAYS: usize = 16;
/// The seconds along a way at which the crowd is looked at, each with its weight.
const LOOKS: [(f32, f32); 3] = [(0.12, 1.0), (0.3, 0.6), (0.55, 0.25)];
/// Enemies further than this from the player's edge are no worry.
const COMFORT: f32 = 46.0;
/// It would rather keep this far from walls.
const ELBOW_ROOM: f32 = 40.0;
/// From here the blades reach the Titan's edge.
const TITAN_DISTANCE: f32 = 165.0;
/// It turns back to a teammate who is further off than this.
const LEASH: f32 = 200.0;
/// It keeps this far from a teammate who stands, so that one blow does not strike both.
const SPACING: f32 = 110.0;

pub fn play(game: &Survivor, bot: &mut Bot) {
    let hero = &game.team.heroes[bot.player()];
    match &game.phase {
        Phase::Choosing(choice) if !choice.opening.is_running() => {
            let best = hero.player.favourite(choice.offers);
            bot.click(Choice::areas(bot.screen())[best].center);
        }
        Phase::Fighting if game.rules == Rules::Horde => {
            bot.stick(0.5 * Vec2::from_angle(game.waves.clock() as f32 * DT * 0.4));
        }
        Phase::Fighting if hero.is_here() => {
            if let Some(offer) = &hero.offer
                && offer.age >= 2 * OPENING
            {
                bot.tap(PICKS[hero.player.favourite(offer.cards)]);
            }
            bot.stick(if hero.is_down() { crawl(game, hero) } else { best_way(game, &hero.player, bot) });
        }
        _ => {}
    }
}

fn crawl(game: &Survivor, hero: &Hero) -> Vec2 {
    let (standing, at) = (game.team.standing(), *hero.player.at);
    if standing.is_empty() { Vec2::ZERO } else { (standing.nearest(at).at - at) / 40.0 }
}

/// Toward a teammate who is down, or else off one who is too close, or else back to the leader. Nothing for a player alone.
fn team_wish(game: &Survivor, seat: usize, at: Vec2) -> Option<Vec2> {
    let (downed, leader) = (game.team.downed(), game.team.leader());
    if !downed.is_empty() {
        return Some(((downed.nearest(at).at - at) / 30.0).clamp_length_max(2.5));
    }
    if let Some(other) =
        game.team.standing().iter().find(|other| other.seat < seat && other.at.distance(at) < SPACING)
    {
        return Some(0.7 * (at - other.at).normalize_or(Vec2::from_angle(seat as f32)));
    }
    let offset = *game.team.heroes[leader].player.at - at;
    let pull = ((offset.length() - LEASH) / LEASH).min(1.2);
    (seat != leader && pull > 0.0).then(|| offset.normalize() * pull)
}

fn best_way(game: &Survivor, player: &Player, bot: &Bot) -> Vec2 {
    let speed = player.speed();
    let (mut start, mut delay, mut last) = (*player.at, 0.0, Vec2::ZERO);
    for stick in bot.pending_sticks() {
        (start, delay, last) = (start + stick * speed * DT, delay + DT, stick);
    }
    let mut wish = wish(game, player, start) + 0.12 * last;
    if let Some(pull) = team_wish(game, bot.player(), start) {
        wish += pull;
    }
    let ways = (0..WAYS).map(|way| Vec2::from_angle(TAU * way as f32 / WAYS as f32)).chain([Vec2::ZERO]);
    let cost = |way: Vec2| {
        let (seconds, wanted) = (LOOKS[2].0, start + way * speed * LOOKS[2].0);
        let end = game.crowd.slide_to(start.into(), game.arena.within_ward(wanted).into(), RADIUS);
        let velocity = (Vec2::from(end) - start) / seconds;
        let cornering = if game.crowd.is_walled(end, ELBOW_ROOM) { 0.3 } else { 0.0 };
        crowd_danger(game, start, velocity, delay)
            + missile_danger(game, start, velocity, delay)
            + (way - velocity / speed).length()
            + cornering
            - way.dot(wish)
    };
    ways.map(|way| (way, cost(way))).min_by(|a, b| a.1.total_cmp(&b.1)).map_or(Vec2::ZERO, |best| best.0)
}

/// Where it would go if nothing were in the way.
fn wish(game: &Survivor, player: &Player, at: Vec2) -> Vec2 {
    let mut to_gems = Vec2::ZERO;
    for gem in game.combat.gems.gems.iter().filter(|gem| gem.speed == 0.0) {
        let offset = *gem.at - at;
        let distance = offset.length() + 20.0;
        to_gems += offset * (gem.value as f32 / (distance * distance * distance));
    }
    let mut wish = 0.5 * to_gems.normalize_or_zero();
    let nearest = |a: &&Vec2, b: &&Vec2| a.distance_squared(at).total_cmp(&b.distance_squared(at));
    if let Some(heart) =
        game.combat.gems.hearts.iter().min_by(nearest).filter(|heart| heart.distance(at) < 450.0)
    {
        wish += (*heart - at).normalize_or_zero() * 3.0 * (1.0 - player.health / player.max_health());
    }
    if let Some(titan) = game.titan() {
        let offset = Vec2::from(titan.position()) - at;
        wish += offset.normalize_or_zero() * ((offset.length() - TITAN_DISTANCE) / 60.0).clamp(-2.0, 0.9);
    }
    wish
}

fn crowd_danger(game: &Survivor, start: Vec2, velocity: Vec2, delay: f32) -> f32 {
    let mut danger = 0.0;
    for (seconds, weight) in LOOKS {
        let at = start + velocity * seconds;
        game.crowd.in_circle(at.into(), RADIUS + COMFORT + 30.0, |enemy| {
            let from = Vec2::from(enemy.position());
            let stride = (at - from).clamp_length_max(enemy.speed() * (delay + seconds));
            let gap = (from + stride).distance(at) - enemy.radius() - RADIUS;
            let nearness = (1.0 - gap / COMFORT).clamp(0.0, 1.2);
            danger += weight * nearness * nearness * nearness * enemy.data().kind.traits().damage / 8.0;
        });
    }
    danger
}

/// How close a thing at `offset`, moving at `velocity` relative to the player, comes within `seconds`.
fn closest(offset: Vec2, velocity: Vec2, seconds: f32) -> (f32, f32) {
    let when = (-offset.dot(velocity) / velocity.length_squared().max(1e-3)).clamp(0.0, seconds);
    ((offset + velocity * when).length(), when)
}

fn missile_danger(game: &Survivor, start: Vec2, velocity: Vec2, delay: f32) -> f32 {
    let mut danger = 0.0;
    for shot in game.elites.shots.iter().filter(|shot| shot.at.distance_squared(start) < 260.0 * 260.0) {
        let (distance, when) =
            closest(*shot.at + shot.velocity * delay - start, shot.velocity - velocity, 0.55);
        danger += 7.0 * (1.0 - (distance - SHOT_RADIUS - RADIUS) / 10.0).clamp(0.0, 1.0) * (1.0 - 1.4 * when);
    }
    for elite in game.elites.elites.iter() {
        let (Act::Aim { heading } | Act::Dash { heading }) = elite.act else { continue };
        let Some(body) = game.crowd.get(elite.handle) else { continue };
        let (speed, seconds) = elite.dash();
        let (distance, _) =
            closest(Vec2::from(body.position()) - start - velocity * 0.3, heading * speed, seconds);
        danger +=
            0.6 * elite.kind.traits().damage * (1.0 - distance / (body.radius() + RADIUS + 30.0)).max(0.0);
    }
    danger
}

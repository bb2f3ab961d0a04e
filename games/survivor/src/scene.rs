//! Draws the field.

use crate::elites::{Act, SHOT_RADIUS};
use crate::enemy::{Enemy, Kind, SKINS};
use crate::hero::{COLORS, Hero};
use crate::survivor::{Phase, Rules, Survivor};
use crate::team::REVIVE_RADIUS;
use crate::weapons::{BLADE_SIZE, DAGGER_SIZE};
use hotarubi_core::prelude::*;

const GROUND: Shader = shader!("ground.wgsl");
/// What can hurt the player, and the player, are drawn over the sparks.
const DANGER_LAYER: i8 = 104;
const PLAYER_LAYER: i8 = 106;

/// The camera follows the seat `watched`.
pub fn draw(game: &Survivor, watched: usize, frame: &mut Frame) {
    let hero = &game.team.heroes[watched];
    let (at, zoom) = (frame.now(hero.player.at), frame.now(game.zoom));
    frame.camera(Camera::new(frame.now(hero.camera), zoom));
    frame.background(GROUND, [at.x, at.y, 300.0 / zoom, f32::from(game.titan().is_some())]);
    gems(game, frame, zoom);
    (game.stopwatch)("packing");
    frame.crowd(&game.crowd, &SKINS, |enemy| (enemy.kind as usize, enemy.flash)).facing(at).lit(300.0 / zoom);
    (game.stopwatch)("scene");
    game.arena.draw(game.crowd.walls(), frame, at, zoom);
    elites(game, frame, at, zoom);
    match game.phase {
        Phase::Over(Outcome::Lost) => return,
        Phase::Triumph { center, radius } => {
            _ = frame.shockwave(center, frame.now(radius), 260.0, LIME).glow(1.0)
        }
        _ => game.team.standing().iter().for_each(|spot| weapons(game, spot.seat, frame, zoom)),
    }
    for spot in game.team.downed().iter() {
        fallen(&game.team.heroes[spot.seat], COLORS[spot.seat], frame, zoom);
    }
    for spot in game.team.standing().iter() {
        firefly(game, spot.seat, frame, zoom);
    }
}

fn between_ticks(frame: &Frame, enemy: AgentRef<Enemy>) -> Vec2 {
    Vec2::from(enemy.previous()).lerp(enemy.position().into(), frame.blend())
}

fn gems(game: &Survivor, frame: &mut Frame, zoom: f32) {
    let size = 1.0 / zoom.sqrt();
    for gem in &game.combat.gems.gems {
        let (radius, color) = match gem.value {
            ..40 => (4.0, GREEN),
            40..400 => (5.2, CYAN),
            _ => (7.0, WHITE.blend(SKY, 0.4)),
        };
        let twinkle = 0.5 + 0.4 * sin(frame.time() * 5.0 + gem.at.x);
        frame
            .star(frame.now(gem.at), radius * size, radius * size * 0.55, 2, color)
            .rotate(PI / 2.0)
            .glow(twinkle);
    }
    for &at in game.combat.gems.hearts.iter() {
        let size = size * (1.0 + 0.12 * sin(frame.time() * 6.0));
        frame.circle(at, 15.0 * size, NIGHT.alpha(0.85)).layer(DANGER_LAYER);
        frame.ring(at, 15.0 * size, 1.5 * size, GREEN).glow(1.0).layer(DANGER_LAYER);
        for arm in [vec2(16.0, 5.0), vec2(5.0, 16.0)] {
            frame.rect(at, arm * size, GREEN).round(1.5).glow(0.8).layer(DANGER_LAYER);
        }
    }
}

fn elites(game: &Survivor, frame: &mut Frame, player: Vec2, zoom: f32) {
    for elite in game.elites.elites.iter() {
        let Some(body) = game.crowd.get(elite.handle) else { continue };
        let (at, radius, color) = (between_ticks(frame, body), body.radius(), elite.kind.traits().color);
        match elite.act {
            Act::Aim { heading } => {
                let ((speed, seconds), progress) = (elite.dash(), elite.timer.progress());
                let end = at + heading * speed * seconds;
                frame.capsule(at, end, 2.0 * radius, NIGHT.alpha(0.6));
                frame.capsule(at, at.lerp(end, progress), 2.0 * radius, color.alpha(0.16)).additive();
                frame
                    .capsule(at, end, 2.0 * radius, color.blend(WHITE, 0.6 * progress))
                    .stroke(1.5 / zoom)
                    .glow(0.6);
            }
            Act::Dash { heading } => {
                _ = frame.spark(at - heading * 6.0 * radius, at, 1.8 * radius, color.alpha(0.5))
            }
            _ => {}
        }
        if elite.kind == Kind::Titan {
            let fury = if matches!(elite.act, Act::Stalk) { 0.0 } else { 1.0 };
            titan(frame, at, (player - at).normalize_or_zero(), fury, frame.now(body.data().flash));
        }
    }
    for shot in game.elites.shots.iter() {
        let at = frame.now(shot.at);
        frame.circle(at, SHOT_RADIUS + 3.5 / zoom, BLACK.alpha(0.8)).layer(DANGER_LAYER);
        frame.circle(at, SHOT_RADIUS + 1.5, Color::hex(0xd05bff)).glow(1.6).layer(DANGER_LAYER + 1);
        frame.circle(at, SHOT_RADIUS * 0.7, WHITE).layer(DANGER_LAYER + 1);
    }
}

fn titan(frame: &mut Frame, at: Vec2, gaze: Vec2, fury: f32, flash: f32) {
    let (radius, color, time) = (Kind::Titan.traits().radius, Kind::Titan.traits().color, frame.time());
    frame.circle(at, 1.7 * radius, BLACK.alpha(0.45));
    for (size, points, spin, tint) in [(1.55, 8, 0.35, VIOLET), (1.28, 12, -0.6, color)] {
        let (outer, turn) = (size * radius * (1.0 + 0.04 * sin(time * 3.0 + size)), time * spin);
        frame.star(at, outer, 0.9 * radius, points, NIGHT.blend(tint, 0.2)).rotate(turn);
        frame.star(at, outer, 0.9 * radius, points, tint).rotate(turn).stroke(4.0).glow(1.2 + fury);
    }
    frame.circle(at, radius + 1.0, NIGHT.blend(color, 0.12)).flash(0.22 * flash);
    frame.ring(at, radius, 4.0, color).glow(1.5);
    frame.polygon(at, 0.82 * radius, 6, color.alpha(0.6)).stroke(2.5).rotate(time);
    let eye = at + gaze * 0.2 * radius;
    frame.circle(eye, 0.42 * radius, ORANGE.blend(WHITE, 0.4 * fury)).glow(1.0 + fury);
    frame.star(eye + gaze * 0.12 * radius, 0.36 * radius, 0.13 * radius, 2, BLACK).rotate(PI / 2.0);
}

fn weapons(game: &Survivor, seat: usize, frame: &mut Frame, zoom: f32) {
    let (hero, wielder, scale) = (&game.team.heroes[seat], game.wielder_at(seat), game.scale());
    let (weapons, at) = (&hero.weapons, frame.now(hero.player.at));
    let steel = if game.rules == Rules::Together { COLORS[seat] } else { GOLD };
    let (orbit, radius) = (wielder.blade_orbit(), BLADE_SIZE / 2.0 * wielder.blade_scale());
    frame.ring(at, orbit, 1.0 / zoom, steel.alpha(0.05)).additive();
    for angle in wielder.blade_angles(frame.now(weapons.blade_angle)) {
        let on_orbit = |lag: f32| at + Vec2::from_angle(angle - lag) * orbit;
        frame.spark(on_orbit(0.5), on_orbit(0.08), radius, steel.alpha(0.16));
        frame.star(on_orbit(0.0), radius, 0.38 * radius, 4, steel).rotate(angle * 4.0).glow(1.3);
    }
    for dagger in weapons.daggers.iter() {
        let (tip, length) = (frame.now(dagger.at), DAGGER_SIZE * scale);
        frame.spark(tip - dagger.heading * 3.0 * length, tip, 0.3 * length, SKY.alpha(0.35));
        frame.star(tip, length / 2.0, length / 5.0, 2, SKY).rotate(dagger.heading.to_angle()).glow(1.6);
    }
    for arc in weapons.arcs.iter() {
        let ([from, to], left) = (arc.ends, 1.0 - arc.life.progress());
        let mut jitter = Rng::new(u64::from(to.x.to_bits()) + (left * 4.0) as u64);
        let mut last = from;
        for part in [0.3, 0.65, 1.0] {
            let next = from.lerp(to, part) + (to - from).perp() * jitter.range(-0.3..0.3) * (1.0 - part);
            frame.beam(last, next, 8.0 / zoom.sqrt(), VIOLET.alpha(1.5 * left));
            last = next;
        }
    }
    if weapons.wave.life.is_running() {
        let (radius, left) = (frame.now(weapons.wave.radius), 1.0 - weapons.wave.life.progress());
        frame.shockwave(weapons.wave.center, radius, 0.3 * radius, CYAN.alpha(1.4 * left)).glow(0.3);
    }
    for comet in weapons.comets.iter() {
        let (fall, sky) = (frame.now(comet.fall), vec2(260.0, -520.0) * scale);
        let head = comet.target + sky * (1.0 - fall);
        frame.ring(
            comet.target,
            wielder.crater_radius() * (1.6 - 0.6 * fall),
            1.5 / zoom,
            GOLD.alpha(0.6 * fall),
        );
        frame.spark(head + sky * 0.3, head, 8.0 * scale, ORANGE.alpha(0.5 * fall));
        frame.circle(head, 5.0 * scale, GOLD.alpha(3.0 * fall)).glow(3.0);
    }
}

/// A guttering light, in the ring that a teammate must stand in. The ring fills as they do.
fn fallen(hero: &Hero, color: Color, frame: &mut Frame, zoom: f32) {
    const DASHES: u32 = 48;
    let (at, size, beat) = (frame.now(hero.player.at), (0.85 / zoom).max(1.0), sin(frame.time() * 5.0));
    frame.circle(at, REVIVE_RADIUS + 5.0 * size, NIGHT.alpha(0.55)).layer(DANGER_LAYER);
    frame.light(at, REVIVE_RADIUS, color.alpha(0.08 + 0.03 * beat + 0.25 * hero.revival)).layer(DANGER_LAYER);
    let on_ring = |dash: f32| at + Vec2::from_angle(TAU * dash / DASHES as f32 - PI / 2.0) * REVIVE_RADIUS;
    for dash in 0..DASHES {
        let (from, filled) = (dash as f32, (hero.revival * DASHES as f32 - dash as f32).min(1.0));
        if filled > 0.0 {
            frame
                .capsule(on_ring(from), on_ring(from + filled), 6.0 * size, color)
                .glow(0.8)
                .layer(PLAYER_LAYER);
        } else if dash.is_multiple_of(2) {
            frame
                .capsule(on_ring(from), on_ring(from + 1.0), 2.0 * size, color.alpha(0.8))
                .layer(PLAYER_LAYER);
        }
    }
    let (ahead, aside) = (hero.player.heading * size, hero.player.heading.perp() * size);
    for side in [-1.0, 1.0] {
        let tip = at - ahead * 9.0 + aside * side * 7.0;
        frame.capsule(at + ahead * 3.0, tip, 5.0 * size, GREY.alpha(0.5)).layer(PLAYER_LAYER);
    }
    let ember = NIGHT.blend(color, 0.55 + 0.2 * beat);
    frame
        .capsule(at - ahead * 2.0, at - ahead * 6.0, 9.0 * size, ember)
        .glow(3.0 * hero.revival)
        .layer(PLAYER_LAYER);
    frame.circle(at + ahead * 5.5, 4.0 * size, GREY).layer(PLAYER_LAYER);
}

/// It shrinks less than the field does, and has a dark ground and a ring, so that it is never lost.
fn firefly(game: &Survivor, seat: usize, frame: &mut Frame, zoom: f32) {
    let (player, time, size) = (&game.team.heroes[seat].player, frame.time(), (0.85 / zoom).max(1.0));
    let (at, own) = (frame.now(player.at), COLORS[seat]);
    // Mercy is also given to one who has just come, unhurt.
    let is_stung = player.mercy.is_running() && player.health < player.max_health();
    let (ahead, aside) = (player.heading * size, player.heading.perp() * size);
    let color = if is_stung { RED.blend(own, player.mercy.progress()) } else { own };
    frame.circle(at, 21.0 * size, BLACK.alpha(0.6)).layer(PLAYER_LAYER);
    frame
        .light(at - ahead * 5.0, (46.0 + 5.0 * sin(time * 4.0)) * size, color.alpha(0.3))
        .layer(PLAYER_LAYER);
    for side in [-1.0, 1.0] {
        let tip = at - ahead * (4.0 + 3.0 * sin(time * 40.0)) + aside * side * 11.0;
        frame
            .capsule(at + ahead * 3.0, tip, 6.0 * size, Color::hex(0xc8f6ff).alpha(0.45))
            .layer(PLAYER_LAYER);
        let feeler = at + ahead * 14.0 + aside * side * 4.5;
        frame.capsule(at + ahead * 7.0, feeler, 1.1 * size, WHITE.alpha(0.8)).layer(PLAYER_LAYER);
    }
    frame.capsule(at - ahead * 2.0, at - ahead * 6.0, 10.0 * size, color).glow(3.0).layer(PLAYER_LAYER);
    frame.circle(at + ahead * 5.5, 4.0 * size, WHITE).layer(PLAYER_LAYER);
    if zoom < 0.9 {
        frame
            .ring(at, 21.0 * size, 1.4 * size, color.alpha(4.0 * (0.9 - zoom)))
            .glow(0.7)
            .layer(PLAYER_LAYER);
    }
    if game.rules == Rules::Horde {
        let bob = vec2(0.0, -(36.0 + 3.0 * sin(time * 5.0)) * size);
        frame.polygon(at + bob, 9.0 * size, 3, WHITE).rotate(PI / 2.0).glow(1.0).layer(PLAYER_LAYER);
    } else if player.health < player.max_health() {
        let (share, center, full) =
            (player.health / player.max_health(), at + vec2(0.0, 29.0 * size), 36.0 * size);
        let (left, color) = (center - vec2(full / 2.0, 0.0), if share < 0.3 { ORANGE } else { GREEN });
        frame.capsule(left, left + vec2(full, 0.0), 6.5 * size, BLACK).layer(PLAYER_LAYER);
        frame.capsule(left, left + vec2(full * share, 0.0), 3.5 * size, color).layer(PLAYER_LAYER);
    }
}

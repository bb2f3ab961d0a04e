//! A player that meets the next ball down, aims it at a brick, and fetches capsules when there is time.

use crate::LAUNCH;
use crate::ball::{Flight, RADIUS, WIDEST_ANGLE};
use crate::power::Capsule;
use crate::rules::{Breakout, PADDLE_SPEED, PADDLE_Y, Phase};
use crate::wall::COURT;
use hotarubi_core::prelude::*;

pub fn play(game: &Breakout, bot: &mut Bot) {
    if matches!(game.phase, Phase::Serving(timer) if timer.progress() > 0.25) {
        bot.tap(LAUNCH);
    }
    let tilt = (destination(game) - *game.paddle_x) / (3.0 * PADDLE_SPEED * DT);
    bot.stick(vec2(tilt, 0.0));
}

fn destination(game: &Breakout) -> f32 {
    let (here, half) = (*game.paddle_x, *game.paddle_width / 2.0);
    let seconds_between = |from: f32, to: f32| ((to - from).abs() - half).max(0.0) / PADDLE_SPEED;
    let landings = game.balls.iter().flatten().map(|ball| landing(ball.flight, game.speed));
    let savable = landings.filter(|&(seconds, x)| seconds + 0.04 > seconds_between(here, x));
    let Some((seconds, x)) = savable.min_by(|a, b| a.0.total_cmp(&b.0)) else { return here };

    for capsule in game.capsules.iter().flatten() {
        let arrives = (PADDLE_Y - 18.0 - capsule.at.y) / Capsule::SPEED;
        if arrives < 1.0 && arrives + seconds_between(capsule.at.x, x) + 0.25 < seconds {
            return capsule.at.x;
        }
    }
    // It changes its mind now and then, and tries shots off the side, in case steel is in the way.
    let whim = game.ticks / 200;
    let nth = (7 * whim) as usize % game.wall.targets().count().max(1);
    let target = game.wall.targets().nth(nth).map_or(Vec2::ZERO, |(_, brick)| brick.center);
    if game.boosts.laser.is_running() && seconds > seconds_between(target.x, x) + 0.4 {
        return target.x - (half - 8.0).copysign(target.x);
    }
    let mirrored = vec2((COURT.size.x - 2.0 * RADIUS).copysign(target.x + x) - target.x, target.y);
    let angle = Vec2::NEG_Y.angle_to(if whim % 3 == 2 { mirrored } else { target } - vec2(x, PADDLE_Y));
    x - half * (angle / WIDEST_ANGLE).clamp(-0.8, 0.8)
}

/// In how many seconds and where a ball will reach the paddle, if it meets no brick. One that is climbing is
/// taken to turn back at the foot of the wall.
fn landing(Flight { at, heading }: Flight, speed: f32) -> (f32, f32) {
    let drop =
        PADDLE_Y - 2.0 * RADIUS - at.y + if heading.y < 0.0 { 2.0 * (at.y + 40.0).max(0.0) } else { 0.0 };
    let distance = drop / heading.y.abs();
    // Bounces off the sides fold a straight line into the court.
    let reach = COURT.max().x - RADIUS;
    let unfolded = at.x + heading.x * distance;
    (distance / speed, ((unfolded - reach).rem_euclid(4.0 * reach) - 2.0 * reach).abs() - reach)
}

//! The picture.

use crate::ball::{Ball, RADIUS};
use crate::levels::LEVELS;
use crate::power::{Capsule, Power};
use crate::rules::{Breakout, PADDLE_Y, Phase};
use crate::wall::{BRICK, COURT, Stuff, Wall};
use hotarubi_core::prelude::*;

pub const LEVEL: Phrase = Phrase::new("LEVEL", "レベル");

/// In portrait, the court leaves room below it for a thumb.
pub fn camera(screen: Vec2) -> Camera {
    if screen.y > screen.x { Camera::new(vec2(0.0, 12.0), 0.915) } else { Camera::new(vec2(0.0, -6.0), 0.87) }
}

pub fn draw(game: &Breakout, frame: &mut Frame) {
    let (color, surge) = (LEVELS[game.level as usize].color, frame.now(game.surge));
    let [red, green, blue, _] = color.to_array();
    frame.camera(camera(frame.screen()));
    frame.background(shader!("horizon.wgsl"), [red, green, blue, surge]);
    let corner = COURT.max() + 3.0;
    let rail = [vec2(-1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0)].map(|way| way * corner);
    for ends in rail.windows(2) {
        frame.capsule(ends[0], ends[1], 4.0, color).glow(1.0 + surge);
    }
    bricks(game, frame);
    paddle(game, frame);
    let throb = 1.2 + 0.5 * sin(9.0 * frame.time());
    for capsule in game.capsules.iter().flatten() {
        let (at, (_, mark, color)) = (frame.now(capsule.at), capsule.power.look());
        frame.rect(at, Capsule::SIZE, NIGHT).round(11.0);
        frame.rect(at, Capsule::SIZE, color).round(11.0).stroke(2.5).glow(throb);
        frame.text(at, mark).size(17.0).center().bold();
    }
    for &bolt in game.bolts.iter().flatten() {
        let at = frame.now(bolt);
        frame.spark(at + vec2(0.0, 26.0), at, 6.0, VIOLET).glow(1.0);
    }
    let tint = if game.boosts.fireball.is_running() { ORANGE } else { CYAN };
    game.balls.iter().flatten().for_each(|each| ball(each, tint, frame));
    if let Phase::Serving(_) = game.phase {
        let serve = Breakout::serve(frame.now(game.paddle_x));
        for dot in 1..7 {
            let along = dot as f32 + (2.0 * frame.time()).fract();
            frame.circle(
                serve.flight.at + serve.flight.heading * 15.0 * along,
                2.0,
                WHITE.alpha(0.8 - along / 9.0),
            );
        }
        ball(&serve, tint, frame);
    }
    frame.hud();
    figures(game, frame);
    banner(game, frame);
}

fn bricks(game: &Breakout, frame: &mut Frame) {
    let age = frame.time() - game.level_start as f32 * DT;
    for (index, brick) in game.wall.bricks() {
        let at = Wall::area(index).center;
        // A new wall pops in from its middle.
        let grown = Ease::OutBack.apply(3.5 * age - at.distance(vec2(0.0, -150.0)) / 200.0);
        let pattern = match brick.stuff {
            Stuff::Plain => 0.0,
            Stuff::Tough => f32::from(brick.hits_left),
            Stuff::Bomb => 4.0,
            Stuff::Steel => 5.0,
        };
        let flash = if brick.fuse.is_running() { 0.6 } else { frame.now(brick.flash) };
        frame.shader(shader!("brick.wgsl"), at, BRICK * grown, brick.color, [pattern, flash, 0.0, 0.0]);
    }
}

fn paddle(game: &Breakout, frame: &mut Frame) {
    let recoil = frame.now(game.recoil);
    let at = vec2(frame.now(game.paddle_x), PADDLE_Y + 6.0 * recoil);
    let size = vec2(frame.now(game.paddle_width) + 10.0 * recoil, 14.0);
    let color = if game.boosts.wide.is_running() { LIME } else { CYAN };
    frame.rect(at, size, color).round(7.0).glow(0.5 + recoil.abs());
    frame.rect(at, size - vec2(28.0, 5.0), NIGHT).round(3.0);
    frame.rect(at, vec2(size.x - 38.0, 2.5), WHITE).round(1.0).glow(0.4);
    if game.boosts.laser.is_running() {
        for side in [-1.0, 1.0] {
            let foot = at + vec2(side * (size.x / 2.0 - 8.0), -4.0);
            frame.capsule(foot, foot - vec2(0.0, 10.0), 5.0, VIOLET).glow(1.5);
        }
    }
}

fn ball(ball: &Ball, tint: Color, frame: &mut Frame) {
    let at = frame.now(ball.drawn_at);
    let mut from = at;
    for (index, &to) in ball.trail.iter().enumerate() {
        let left = 1.0 - index as f32 / ball.trail.len() as f32;
        frame.capsule(from, to, 1.7 * RADIUS * left, tint.alpha(0.45 * left * left));
        from = to;
    }
    frame.light(at, 60.0, tint.alpha(0.14));
    frame.circle(at, RADIUS, WHITE.blend(tint, 0.2)).glow(1.2).layer(110);
}

fn figures(game: &Breakout, frame: &mut Frame) {
    let [score, level, lives, combo, mut boost] = match frame.is_portrait() {
        true => [
            vec2(270.0, 125.0),
            vec2(75.0, 125.0),
            vec2(465.0, 125.0),
            vec2(110.0, 815.0),
            vec2(420.0, 785.0),
        ],
        false => [
            vec2(112.0, 125.0),
            vec2(112.0, 215.0),
            vec2(848.0, 125.0),
            vec2(848.0, 215.0),
            vec2(848.0, 400.0),
        ],
    };
    frame.stat(score, Phrase::new("SCORE", "スコア"), commas(game.score)).size(38.0).fit(190.0);
    frame.stat(level, LEVEL, format_args!("{}/{}", game.level + 1, LEVELS.len()));
    frame.stat(lives, Phrase::new("LIVES", "のこり"), "");
    for life in 0..game.lives {
        let across = life as f32 - (game.lives - 1) as f32 / 2.0;
        frame.circle(lives + vec2(24.0 * across, 0.0), 7.0, CYAN).glow(0.9);
    }
    if game.combo > 1 {
        frame.stat(combo, Phrase::new("COMBO", "コンボ"), game.combo).color(GOLD);
    }
    let boosts = &game.boosts;
    for (power, timer) in
        [(Power::Wide, boosts.wide), (Power::Laser, boosts.laser), (Power::Fireball, boosts.fireball)]
    {
        if timer.is_running() {
            let (name, _, color) = power.look();
            let name = frame.say(name);
            frame.text(boost, name).size(17.0).color(color).center().bold().outline(2.5);
            frame
                .rect(boost + vec2(0.0, 16.0), vec2(130.0 * (1.0 - timer.progress()), 4.0), color)
                .round(2.0);
            boost.y += 42.0;
        }
    }
}

fn banner(game: &Breakout, frame: &mut Frame) {
    let (level, at) =
        (&LEVELS[game.level as usize], camera(frame.screen()).to_screen(vec2(0.0, 60.0), frame.screen()));
    let (title, color) = match game.phase {
        Phase::Serving(_) => (level.name, level.color),
        Phase::Cleared(_) => (Phrase::new("CLEAR!", "クリア！"), GOLD),
        _ => return,
    };
    let (title, under) = (frame.say(title), at + vec2(0.0, 46.0));
    frame.text(at, title).size(44.0).color(color).center().bold().spacing(0.15).glow(1.0);
    if let Phase::Serving(timer) = game.phase {
        frame.rect(under - vec2(0.0, 8.0), vec2(180.0 * (1.0 - timer.progress()), 3.0), color).round(1.5);
    } else {
        let bonus = frame.say(Phrase::new("LIFE BONUS", "ライフボーナス"));
        frame
            .text(under, format_args!("{bonus} +{}", commas(game.clear_bonus().into())))
            .center()
            .outline(2.0);
    }
}

//! One run: the paddle, the balls, lives and levels.

use crate::LAUNCH;
use crate::ball::{Ball, Hit, RADIUS, off_paddle, steepened};
use crate::draw::camera;
use crate::levels::{LEVELS, music};
use crate::power::{Boosts, Capsule, Power};
use crate::wall::{COLUMNS, COURT, ROWS, Stuff, Wall};
use hotarubi_core::Restore;
use hotarubi_core::math::pow;
use hotarubi_core::prelude::*;

pub const PADDLE_Y: f32 = 262.0;
const PADDLE_HEIGHT: f32 = 14.0;
pub const PADDLE_WIDTH: f32 = 92.0;
/// Speeds are in pixels a second.
pub const PADDLE_SPEED: f32 = 680.0;
const BOLT_SPEED: f32 = 840.0;
/// A ball that bounces this often in one tick waits for the next, which bounds the work at any speed.
const MAX_BOUNCES: u32 = 32;
const MAX_LIVES: u32 = 5;
const MAX_COMBO: u32 = 10;
/// After this long with no brick hit, a laser falls, so that the last few are no chore.
const DROUGHT_SECONDS: f32 = 9.0;
/// A pentatonic scale, in semitones: a combo climbs it.
const SCALE: [f32; MAX_COMBO as usize] = [0.0, 2.0, 4.0, 7.0, 9.0, 12.0, 14.0, 16.0, 19.0, 21.0];
const BREAK: Sound = Sound::new(Wave::Bell, 392.0)
    .length(0.3)
    .gain(0.15)
    .echo(0.25)
    .layer(Sound::new(Wave::Noise, 9000.0).length(0.05).gain(0.07));
const CLANK: Sound = Sound::new(Wave::Square, 1400.0).sweep_to(1100.0).noise(0.3).length(0.05).gain(0.06);

#[derive(Clone, Copy, Debug, Checksum, Restore)]
pub enum Phase {
    /// The ball rests on the paddle, until it is launched or the time runs out.
    Serving(Timer),
    Flying,
    /// A pause after the last brick.
    Cleared(Timer),
    Over(Outcome),
}

impl Phase {
    const SERVE: Self = Self::Serving(Timer::after(5.0));
}

#[derive(Checksum, Restore)]
pub struct Breakout {
    pub phase: Phase,
    /// From 0.
    pub level: u32,
    pub wall: Wall,
    pub paddle_x: Smooth<f32>,
    pub paddle_width: Smooth<f32>,
    pub paddle_velocity: f32,
    pub balls: [Option<Ball>; 12],
    pub speed: f32,
    pub capsules: [Option<Capsule>; 6],
    pub bolts: [Option<Smooth<Vec2>>; 8],
    pub boosts: Boosts,
    pub lives: u32,
    pub score: u64,
    /// Bricks broken since a ball last met the paddle.
    pub combo: u32,
    pub ticks: u32,
    best_combo: u32,
    broken: u32,
    bricks_to_next_capsule: u32,
    drought: Timer,
    /// The tick that this level began on.
    pub level_start: u32,
    /// These two fall to 0 after a bounce off the paddle, and after a blast.
    pub recoil: Tween<f32>,
    pub surge: Tween<f32>,
}

/// A full set of places drops the item.
fn add<T>(places: &mut [Option<T>], item: T) {
    if let Some(place) = places.iter_mut().find(|place| place.is_none()) {
        *place = Some(item);
    }
}

impl Breakout {
    pub fn new() -> Self {
        Self {
            phase: Phase::SERVE,
            level: 0,
            wall: Wall::new(LEVELS[0].rows),
            paddle_x: Smooth::new(0.0),
            paddle_width: Smooth::new(PADDLE_WIDTH),
            paddle_velocity: 0.0,
            balls: [None; _],
            speed: 0.0,
            capsules: [None; _],
            bolts: [None; _],
            boosts: Boosts::default(),
            lives: 3,
            score: 0,
            combo: 0,
            ticks: 0,
            best_combo: 0,
            broken: 0,
            bricks_to_next_capsule: 2,
            drought: Timer::every(DROUGHT_SECONDS),
            level_start: 0,
            recoil: Tween::default(),
            surge: Tween::default(),
        }
    }

    pub fn paddle(&self) -> Rect {
        Rect::new(vec2(*self.paddle_x, PADDLE_Y), vec2(*self.paddle_width, PADDLE_HEIGHT))
    }

    /// A serve leans toward the middle of the court.
    pub fn serve(paddle_x: f32) -> Ball {
        let lean = 0.25 + paddle_x.abs() / COURT.size.x;
        let at = vec2(paddle_x, PADDLE_Y - PADDLE_HEIGHT / 2.0 - RADIUS - 1.0);
        Ball::new(at, off_paddle(if paddle_x > 0.0 { -lean } else { lean }))
    }

    fn serve_speed(&self) -> f32 {
        360.0 + 22.0 * self.level as f32
    }

    fn steer(&mut self, tick: &Tick) {
        let width = PADDLE_WIDTH * if self.boosts.wide.is_running() { 1.55 } else { 1.0 };
        self.paddle_width.move_to(self.paddle_width.blend(width, 0.2), tick);
        // It gathers speed over a few ticks, so that a tap is a nudge, but it stops at once.
        let wanted = tick.input.stick().x * PADDLE_SPEED;
        let same_way = self.paddle_velocity.clamp(wanted.min(0.0), wanted.max(0.0));
        self.paddle_velocity = same_way.blend(wanted, 0.3);
        let x = match tick.input.pointer() {
            pointer if pointer.moved => camera(tick.screen()).to_world(pointer.position, tick.screen()).x,
            _ => *self.paddle_x + self.paddle_velocity * DT,
        };
        let reach = (COURT.size.x - *self.paddle_width) / 2.0;
        self.paddle_x.move_to(x.clamp(-reach, reach), tick);
    }

    fn play(&mut self, tick: &mut Tick) {
        for index in 0..self.balls.len() {
            self.balls[index] = self.balls[index].and_then(|ball| self.fly(ball, tick));
        }
        for index in 0..COLUMNS * ROWS {
            if self.wall.0[index].as_mut().is_some_and(|brick| brick.fuse.step()) {
                self.strike(index, u8::MAX, tick);
            }
        }
        self.move_capsules(tick);
        self.move_bolts(tick);
        for boost in [&mut self.boosts.wide, &mut self.boosts.laser, &mut self.boosts.fireball] {
            boost.step();
        }
        let last_target = self.wall.targets().last();
        match last_target {
            None => self.clear_level(tick),
            Some(_) if self.balls.iter().all(Option::is_none) => self.lose_life(tick),
            Some((_, target)) if self.drought.step() => self.drop(Power::Laser, target.center),
            Some(_) => {}
        }
    }

    /// The ball a tick later, unless it has been lost.
    fn fly(&mut self, mut ball: Ball, tick: &mut Tick) -> Option<Ball> {
        let (mut distance, pierces) = (self.speed * DT, self.boosts.fireball.is_running());
        for _ in 0..MAX_BOUNCES {
            let Some(hit) = ball.flight.fly(&mut distance, &self.wall, self.paddle(), pierces) else { break };
            let (at, heading) = (ball.flight.at, ball.flight.heading);
            let sparks = Burst::sparks(6, WHITE).toward(heading, 1.6).life(0.3);
            match hit {
                Hit::Side => {
                    tick.play(Sound::BOUNCE.pitch(1.5).volume(0.4).pan(at.x / COURT.size.x));
                    tick.ripple(at, 34.0, LEVELS[self.level as usize].color);
                }
                Hit::Paddle => {
                    (self.combo, self.recoil) = (0, Tween::new(1.0, 0.0, 0.45, Ease::OutElastic, tick));
                    tick.play(Sound::BOUNCE.pan(at.x / COURT.size.x));
                    tick.burst(at, sparks);
                }
                Hit::Brick(index) => {
                    if self.wall.0[index].is_some_and(|brick| brick.stuff == Stuff::Steel) {
                        // Steel is a little rough, or a ball could go round the same loop for ever.
                        let nudged = Vec2::from_angle(tick.rng.range(-0.04..0.04)).rotate(heading);
                        ball.flight.heading = steepened(nudged, heading);
                    }
                    tick.burst(at, sparks);
                    self.strike(index, if pierces { u8::MAX } else { 1 }, tick);
                }
            }
        }
        ball.trace(tick);
        if pierces {
            tick.burst(ball.flight.at, Burst::embers(1, ORANGE).life(0.5));
        }
        (ball.flight.at.y < COURT.max().y + RADIUS).then_some(ball)
    }

    fn strike(&mut self, index: usize, hits: u8, tick: &mut Tick) {
        let Some(brick) = &mut self.wall.0[index] else { return };
        let at = Wall::area(index).center;
        brick.flash.start(tick);
        if brick.stuff == Stuff::Steel {
            return tick.play(CLANK.pitch(0.6).pan(at.x / COURT.size.x));
        }
        self.drought = Timer::every(DROUGHT_SECONDS);
        brick.hits_left = brick.hits_left.saturating_sub(hits);
        if brick.hits_left > 0 {
            return tick.play(CLANK.pan(at.x / COURT.size.x));
        }
        let (stuff, color) = (brick.stuff, brick.color);
        self.wall.0[index] = None;
        (self.combo, self.broken) = (self.combo + 1, self.broken + 1);
        self.best_combo = self.best_combo.max(self.combo);
        let multiplier = self.combo.min(MAX_COMBO);
        let points = multiplier * if stuff == Stuff::Tough { 30 } else { 10 };
        self.score += u64::from(points);
        self.speed = self.speed.max((self.speed + 2.0).min(self.serve_speed() + 130.0));

        tick.play(BREAK.pitch(pow(2.0, SCALE[multiplier as usize - 1] / 12.0)).pan(at.x / COURT.size.x));
        tick.burst(at, Burst::sparks(12, color).gravity(380.0).life(0.6));
        tick.burst(at, Burst::embers(4, color).gravity(160.0));
        tick.float_number(at, points, color);
        tick.shake_up_to(0.14, 0.3);
        if stuff == Stuff::Bomb {
            self.wall.ignite_around(index);
            self.surge = Tween::new(1.0, 0.0, 0.8, Ease::OutQuad, tick);
            tick.play(Sound::EXPLOSION);
            tick.ripple(at, 130.0, ORANGE);
            tick.shake_up_to(0.4, 0.6);
        }
        self.bricks_to_next_capsule -= 1;
        if self.bricks_to_next_capsule == 0 {
            self.bricks_to_next_capsule = 9 + tick.rng.below(8);
            self.drop(Power::random(tick.rng), at);
        }
    }

    pub fn drop(&mut self, power: Power, at: Vec2) {
        add(&mut self.capsules, Capsule { power, at: Smooth::new(at) });
    }

    fn move_capsules(&mut self, tick: &mut Tick) {
        for index in 0..self.capsules.len() {
            let Some(mut capsule) = self.capsules[index].take() else { continue };
            capsule.at.move_by(vec2(0.0, Capsule::SPEED * DT), tick);
            if self.paddle().overlaps(Rect::new(*capsule.at, Capsule::SIZE)) {
                self.gain(capsule.power, tick);
            } else if capsule.at.y < COURT.max().y {
                self.capsules[index] = Some(capsule);
            }
        }
    }

    fn gain(&mut self, power: Power, tick: &mut Tick) {
        match power {
            Power::Multiball => {
                for (ball, side) in
                    self.balls.into_iter().flatten().flat_map(|ball| [(ball, -0.45), (ball, 0.45)])
                {
                    // The new ones climb, so that they are a gift and not two more to save.
                    let heading = Vec2::from_angle(side).rotate(ball.flight.heading);
                    let heading = steepened(vec2(heading.x, -heading.y.abs()), Vec2::NEG_Y);
                    add(&mut self.balls, Ball::new(ball.flight.at, heading));
                }
            }
            Power::Wide => self.boosts.wide = Timer::after(16.0),
            Power::Laser => self.boosts.laser = Timer::after(6.0),
            Power::Fireball => self.boosts.fireball = Timer::after(6.0),
            Power::Life => self.lives = (self.lives + 1).min(MAX_LIVES),
        }
        self.score += 100;
        let ((name, _, color), at) = (power.look(), self.paddle().center);
        tick.play(Sound::POWER_UP);
        tick.ripple(at, 110.0, color);
        tick.float_text(vec2(at.x.clamp(-200.0, 200.0), at.y - 36.0), name, color);
    }

    fn move_bolts(&mut self, tick: &mut Tick) {
        if self.boosts.laser.is_running() && self.ticks.is_multiple_of(16) {
            let side = if self.ticks.is_multiple_of(32) { -1.0 } else { 1.0 };
            let muzzle = self.paddle().center + vec2(side * (*self.paddle_width / 2.0 - 8.0), -14.0);
            add(&mut self.bolts, Smooth::new(muzzle));
            tick.play(Sound::SHOOT);
        }
        let motion = vec2(0.0, -BOLT_SPEED * DT);
        for index in 0..self.bolts.len() {
            let Some(mut bolt) = self.bolts[index].take() else { continue };
            if let Some((brick, _)) = Circle::new(*bolt, 3.0).sweep_all(motion, self.wall.targets()) {
                self.strike(brick, 1, tick);
            } else if bolt.y + motion.y > COURT.min().y {
                bolt.move_by(motion, tick);
                self.bolts[index] = Some(bolt);
            }
        }
    }

    fn end_rally(&mut self, next: Phase) {
        (self.balls, self.capsules, self.bolts) = Default::default();
        (self.phase, self.boosts, self.combo) = (next, Boosts::default(), 0);
    }

    fn lose_life(&mut self, tick: &mut Tick) {
        self.lives -= 1;
        self.end_rally(if self.lives == 0 { Phase::Over(Outcome::Lost) } else { Phase::SERVE });
        tick.play(if self.lives == 0 { Sound::LOSE } else { Sound::HURT });
        tick.burst(self.paddle().center, Burst::sparks(50, RED).toward(Vec2::NEG_Y, PI).speed(520.0));
        tick.flash_screen(RED.alpha(0.2));
        tick.shake(0.7);
    }

    fn clear_level(&mut self, tick: &mut Tick) {
        for ball in self.balls.iter().flatten() {
            tick.burst(ball.flight.at, Burst::sparks(50, GOLD).speed(600.0).life(1.2).gravity(200.0));
            tick.ripple(ball.flight.at, 380.0, GOLD);
        }
        self.score += u64::from(self.clear_bonus());
        self.end_rally(Phase::Cleared(Timer::after(1.8)));
        self.surge = Tween::new(1.5, 0.0, 1.8, Ease::OutQuad, tick);
        tick.play(Sound::WIN);
        tick.hit_stop(0.12);
    }

    pub fn clear_bonus(&self) -> u32 {
        500 * self.lives
    }

    fn next_level(&mut self, tick: &mut Tick) {
        let Some(level) = LEVELS.get(self.level as usize + 1) else {
            return self.phase = Phase::Over(Outcome::Won);
        };
        (self.level, self.level_start) = (self.level + 1, self.ticks);
        (self.wall, self.phase) = (Wall::new(level.rows), Phase::SERVE);
        tick.play(Sound::WHOOSH);
        tick.music(music(self.level), 1.5);
    }
}

impl Game for Breakout {
    fn update(&mut self, tick: &mut Tick) {
        self.ticks += 1;
        self.steer(tick);
        match &mut self.phase {
            Phase::Serving(timer) => {
                if timer.step() || tick.input.pressed(LAUNCH) || tick.input.pointer().released {
                    (self.phase, self.speed) = (Phase::Flying, self.serve_speed());
                    self.balls[0] = Some(Self::serve(*self.paddle_x));
                    tick.play(Sound::BOUNCE.pitch(1.33));
                }
            }
            Phase::Flying => self.play(tick),
            Phase::Cleared(timer) => {
                if timer.step() {
                    self.next_level(tick);
                }
            }
            Phase::Over(_) => {}
        }
    }

    fn draw(&self, frame: &mut Frame) {
        crate::draw::draw(self, frame);
    }

    fn score(&self) -> u64 {
        self.score
    }

    fn outcome(&self) -> Outcome {
        if let Phase::Over(outcome) = self.phase { outcome } else { Outcome::Playing }
    }

    fn report(&self, report: &mut Report) {
        report.count(crate::draw::LEVEL, u64::from(self.level) + 1);
        report.count(Phrase::new("BRICKS", "ブロック"), self.broken.into());
        report.count(Phrase::new("BEST COMBO", "最大コンボ"), self.best_combo.into());
        report.time(Phrase::new("TIME", "タイム"), self.ticks);
    }

    fn bot(&self, bot: &mut Bot) {
        crate::bot::play(self, bot);
    }
}

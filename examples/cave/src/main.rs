//! A firefly spirit gathers its kin on the way to the shrine. The level is assets/level.tmx, made for Tiled.

mod hero;
mod look;
mod screens;
mod thing;
#[cfg(test)]
mod tour;

use hero::{Hero, JUMP};
use hotarubi::assets::{Asset, Map, Sheet};
use hotarubi::prelude::*;
use std::rc::Rc;
use thing::{Kind, Thing, patrol};

const TITLE: Phrase = Phrase::plain("FIREFLY CAVE");
const TAGLINE: Phrase = Phrase::plain("Lead the fireflies to the shrine.");
const SCREEN: Vec2 = vec2(320.0, 180.0);
const GLOW: Color = Color::hex(0xd8ff6a);
const FLAME: Color = Color::hex(0xffa040);
const STOMP_BOUNCE: f32 = 230.0; // Pixels a second.
const PROP_GLOW: Vec2 = vec2(0.0, 14.0); // A prop shines from below the middle of its 64-pixel tile.
const BOING: Sound = Sound::new(Wave::Triangle, 160.0).sweep_to(720.0).length(0.25).echo(0.3);

#[derive(Checksum)]
struct Cave {
    map: Rc<Map>,
    sheet: Rc<Sheet>,
    jump_sound: Sound,
    ground: TileGrid,
    hero: Hero,
    things: Vec<Thing>,
    checkpoint: Vec2,
    camera: Smooth<Vec2>,
    /// The gathered fireflies. Each follows the one before it.
    swarm: Vec<Smooth<Vec2>>,
    falls: u64,
    ticks: u32,
}

impl Cave {
    fn new(map: Rc<Map>, sheet: Rc<Sheet>, jump_sound: Sound) -> Self {
        let start = map.object("start").expect("the map has a start").area.center;
        Self {
            ground: map.grid("ground"),
            hero: Hero::standing_on(start),
            things: map.objects().iter().enumerate().filter_map(Thing::new).collect(),
            checkpoint: start,
            camera: Smooth::new(camera_target(&map, start)),
            swarm: Vec::new(),
            falls: 0,
            ticks: 0,
            map,
            sheet,
            jump_sound,
        }
    }

    /// Moves the beetles and handles whatever the hero touches. Says whether that hurt.
    fn meet_things(&mut self, tick: &mut Tick) -> bool {
        let (mut is_hurt, is_falling) = (false, self.hero.velocity.y > 0.0);
        for thing in self.things.iter_mut().filter(|thing| !thing.is_done) {
            let home = self.map.objects()[thing.index as usize].area;
            if let Kind::Beetle { range, speed } = thing.kind {
                let (offset, _) = patrol(range, speed, self.ticks as f32 * DT);
                thing.at.move_to(home.center + vec2(offset, 0.0), tick);
            }
            if !thing.area().overlaps(self.hero.area()) {
                continue;
            }
            let (sound, color) = match thing.kind {
                Kind::Firefly => {
                    self.swarm.push(thing.at);
                    // Each is a step up a pentatonic scale, so that a row of them makes a tune.
                    (Sound::GEM.pitch([1.0, 1.125, 1.25, 1.5, 1.667][self.swarm.len() % 5]), GLOW)
                }
                Kind::Beetle { .. } if is_falling => {
                    self.hero.bounce(STOMP_BOUNCE);
                    tick.hit_stop(0.05);
                    (Sound::HIT, PINK)
                }
                Kind::Beetle { .. } => {
                    is_hurt = true;
                    continue;
                }
                Kind::Spring { power } => {
                    if self.hero.velocity.y >= 0.0 {
                        self.hero.bounce(power);
                        tick.play(BOING);
                        tick.burst(*thing.at, sparkle(PINK));
                    }
                    continue;
                }
                Kind::Lantern => {
                    self.checkpoint = home.center + vec2(0.0, home.size.y / 2.0);
                    (Sound::CHIME, FLAME)
                }
                Kind::Shrine => (Sound::CLEAR, FLAME),
            };
            thing.is_done = true;
            tick.play(sound);
            tick.burst(*thing.at, sparkle(color));
        }
        is_hurt
    }

    fn draw_things(&self, frame: &mut Frame) {
        let time = frame.time();
        for thing in &self.things {
            let mut at = frame.now(thing.at);
            let mut faces_left = false;
            match thing.kind {
                Kind::Firefly | Kind::Beetle { .. } if thing.is_done => continue,
                Kind::Firefly => {
                    at.y += 2.0 * sin(3.0 * time + at.x);
                    frame.light(at, 16.0, GLOW.alpha(0.14));
                }
                Kind::Beetle { range, speed } => faces_left = patrol(range, speed, self.ticks as f32 * DT).1,
                _ => {}
            }
            if let Some(sprite) = self.map.sprite(&self.map.objects()[thing.index as usize], time) {
                frame.sprite(sprite, at).flip(faces_left, false);
            }
            if thing.kind == Kind::Lantern && thing.is_done {
                frame.rect(at + PROP_GLOW, vec2(4.0, 4.0), GOLD);
                frame.light(at + PROP_GLOW, 44.0 + 2.0 * sin(9.0 * time), FLAME.alpha(0.25));
            }
        }
    }
}

/// Looks a little ahead of the hero, but never past the map's edge.
fn camera_target(map: &Map, hero: Vec2) -> Vec2 {
    Camera::new(hero + vec2(44.0, -4.0), 1.0).within(map.bounds(), SCREEN).center
}

fn sparkle(color: Color) -> Burst {
    Burst::embers(12, color).speed(110.0).size(1.2).life(0.5)
}

impl Game for Cave {
    fn update(&mut self, tick: &mut Tick) {
        self.ticks += 1;
        self.hero.update(&self.ground, self.jump_sound, tick);
        let is_in_hazard = self.map.tile_at("hazards", *self.hero.at).is_some();
        if self.meet_things(tick) || is_in_hazard {
            tick.play(Sound::HURT);
            tick.burst(*self.hero.at, sparkle(WHITE));
            tick.hit_stop(0.15);
            tick.shake(0.4);
            self.hero = Hero::standing_on(self.checkpoint);
            self.falls += 1;
        }

        let mut leader = *self.hero.at - vec2(0.0, 8.0);
        for firefly in &mut self.swarm {
            firefly.move_to(firefly.lerp(leader, 0.55), tick);
            leader = **firefly;
        }
        self.camera.move_to(self.camera.lerp(camera_target(&self.map, *self.hero.at), 0.1), tick);
    }

    fn draw(&self, frame: &mut Frame) {
        let (hero, time) = (frame.now(self.hero.at), frame.time());
        frame.camera(Camera::new(frame.now(self.camera), 1.0));
        self.map.draw_layer(frame, "behind");
        self.map.draw_layer(frame, "ground");
        for object in self.map.objects() {
            if let Some(color) = object.properties.color("glow") {
                let at = object.area.center + PROP_GLOW;
                frame.light(at, 44.0 + 3.0 * sin(2.0 * time + at.x), color);
            }
        }
        self.draw_things(frame);
        frame.light(hero, 44.0 + 0.4 * self.swarm.len() as f32, GLOW.alpha(0.06));
        for (index, &firefly) in self.swarm.iter().enumerate() {
            let phase = 2.4 * index as f32 + time;
            let at = frame.now(firefly) + vec2(14.0 * sin(1.3 * phase), 9.0 * sin(2.1 * phase));
            frame.light(at, 4.0, GLOW.alpha(0.25));
            frame.rect(at.floor() + 0.5, Vec2::ONE, GLOW);
        }
        self.hero.draw(&self.sheet, frame);
        self.map.draw_layer(frame, "hazards");

        frame.hud();
        let total = self.things.iter().filter(|thing| thing.kind == Kind::Firefly).count();
        // On the right, since the engine puts its pause button on the left.
        frame.light(vec2(278.5, 10.5), 9.0, GLOW.alpha(0.5));
        frame.rect(vec2(278.5, 10.5), Vec2::splat(3.0), GLOW);
        frame
            .text(vec2(285.0, 10.0), format_args!("{}/{total}", self.swarm.len()))
            .size(look::TEXT)
            .outline(1.0);
    }

    fn score(&self) -> u64 {
        self.swarm.len() as u64
    }

    fn outcome(&self) -> Outcome {
        let is_home = self.things.iter().any(|thing| thing.kind == Kind::Shrine && thing.is_done);
        if is_home { Outcome::Won } else { Outcome::Playing }
    }

    /// Runs right, and jumps at beetles and in the map's `jump` rectangles.
    fn bot(&self, bot: &mut Bot) {
        let at = *self.hero.at;
        let ahead = Rect::new(at + vec2(16.0, 0.0), vec2(16.0, 8.0));
        let is_threat = |thing: &Thing| matches!(thing.kind, Kind::Beetle { .. }) && !thing.is_done;
        let should_jump = self.things.iter().any(|thing| is_threat(thing) && thing.area().overlaps(ahead))
            || self.map.objects().iter().any(|object| object.class == "jump" && object.area.contains(at));
        bot.stick(Vec2::X);
        if self.hero.velocity.y < 0.0 || self.hero.is_grounded && should_jump {
            bot.hold(JUMP);
        }
    }
}

/// `main` and the tests share it.
fn game() -> Cartridge {
    let map = Asset::<Map>::new("assets/level.tmx");
    let sheet = Asset::<Sheet>::new("assets/hero.json");
    let jump = Asset::<Clip>::new("assets/jump.wav");
    let font = Asset::<Font>::new("assets/pixel.ttf");
    let art = Asset::<Sheet>::new("assets/menu.json");
    let config = Config::new("cave")
        .title(TITLE)
        .languages(hotarubi::languages!())
        .accent(look::AMBER)
        .screen(SCREEN.x, SCREEN.y)
        .pixel_perfect()
        .look(Look::PLAIN.backdrop(look::INK))
        .actions(&[Action::LEFT, Action::RIGHT, JUMP])
        .touch(Touch::Stick)
        .touch_button(JUMP, "↑", vec2(274.0, 134.0), vec2(274.0, 134.0))
        .music(Track::new(5, Genre::Ambient, Scale::Yonanuki, 104.0))
        .load(&map)
        .load(&sheet)
        .load(&jump)
        .load(&font)
        .load(&art);
    let config = screens::add_to(config, &art).theme(move || look::theme(&font.get(), &art.get()));
    Cartridge::new(config, move |_| Cave::new(map.get(), sheet.get(), jump.sound()))
}

fn main() {
    hotarubi::Arcade::new(game()).run();
}

#[test]
fn the_bot_wins_without_a_fall() {
    let mut run = Run::new(&game(), Start::new(1).bot());
    run.steps(ticks(60.0));
    assert_eq!((run.outcome(), run.game::<Cave>().falls), (Outcome::Won, 0));
}

#[test]
fn holding_right_is_not_enough() {
    let mut run = Run::new(&game(), Start::new(1));
    run.press(Action::RIGHT);
    run.steps(ticks(120.0));
    assert_eq!(run.outcome(), Outcome::Playing);
    assert!(run.game::<Cave>().falls > 0, "it should have run into the first pond");
}

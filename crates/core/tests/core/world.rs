//! One of every type that the engine lets a game keep, all in use. The fixture of a snapshot holds it, and so its
//! fields and its rules must stay as they are.

use hotarubi_core::prelude::*;
use hotarubi_core::{Army, Field, Ink, Layer, Metronome, Order, Restore, Teams, WallId};

const CUES: &[(f32, u32)] = &[(0.2, 1), (1.0, 2), (3.0, 3)];

#[derive(Clone, Copy, Checksum, Restore)]
pub struct Soldier {
    health: i32,
    flash: Flash,
}

#[derive(Checksum, Restore)]
pub struct World {
    pub crowd: Crowd<u16>,
    flow: FlowField,
    pub army: Army<Soldier>,
    walls: Vec<WallId>,
    quarry: Option<Handle>,
    orders: (Order, Teams, Layer),
    shots: Pool<(Smooth<Vec2>, Timer)>,
    last_shot: Option<Id>,
    rng: Rng,
    beat: Metronome,
    script: Timeline<u32>,
    glow: Tween<Color>,
    grid: TileGrid,
    ink: Ink,
    menu: Menu,
    view: (Camera, Rect, Circle),
    space: (Vec3, Quat, IVec2),
    audio: (Sound, Track),
    name: String,
    outcome: Outcome,
}

impl World {
    pub fn new(setup: &mut Setup) -> Self {
        let mut crowd = Crowd::new(60);
        crowd.add_wall(Wall::rect([0.0, 90.0], [60.0, 10.0]));
        let mut army = Army::new(220);
        army.add_field(
            Field::new([-240.0; 2], [240.0; 2], 60.0).budget(30).walked_by(Agent::at([0.0; 2]).team(1)),
        );
        Self {
            crowd,
            flow: FlowField::new([-180.0; 2], [180.0; 2], 60.0),
            army,
            walls: Vec::with_capacity(8),
            quarry: None,
            orders: (Order::HOLD, Teams::except(2), Layer::Air),
            shots: Pool::new(6),
            last_shot: None,
            rng: Rng::new(setup.rng.bits()),
            beat: Metronome::every(0.07),
            script: Timeline::new(CUES),
            glow: Tween::default(),
            grid: TileGrid::new(Vec2::ZERO, Vec2::splat(8.0), ivec2(3, 2), |_| Block::Empty),
            ink: Ink::default(),
            menu: Menu::default(),
            view: (Camera::new(Vec2::ZERO, 1.0), Rect::default(), Circle::new(Vec2::ONE, 2.0)),
            space: (Vec3::Y, Quat::IDENTITY, IVec2::ONE),
            audio: (Sound::HIT, Track::new(1, Genre::Edm, Scale::Minor, 99.0)),
            name: String::with_capacity(16),
            outcome: Outcome::Playing,
        }
    }

    fn place(&mut self) -> Vec2 {
        vec2(self.rng.range(-200.0..200.0), self.rng.range(-200.0..200.0))
    }

    /// It goes on after the step too, so that a snapshot finds agents that are dead, loose, filed and stirred.
    fn meddle(&mut self, tick: &Tick) {
        let (at, other, roll) = (self.place(), self.place(), self.rng.below(60));
        let soldier = Soldier { health: 9, flash: Flash::default() };
        let radius = [8.0, 8.0, 7.0, 3.0, 21.0][self.rng.below(5) as usize];
        let agent = Agent::new(at).radius(radius).team(roll as u8 % 2).group(roll as u16 % 4);
        let has_room = self.army.len() < 120;
        let near = self.army.nearest(Teams::ALL, at, 90.0).map(|agent| agent.handle());
        match (roll, near.and_then(|handle| self.army.get_mut(handle))) {
            (0..5, Some(mut agent)) => _ = agent.despawn(),
            (5, Some(mut agent)) => _ = agent.move_to(other),
            (6, Some(mut agent)) => _ = agent.set_order(self.quarry.map(Order::chase)),
            (7, Some(mut agent)) => {
                _ = agent.set_order([Order::HOLD, Order::go(other).via(0)][tick.count() as usize % 2])
            }
            (8, Some(mut agent)) => _ = agent.set_radius(radius) && agent.set_layer(Layer::Air),
            (9, _) => self.quarry = near,
            (10, _) => _ = self.army.command(1, Order::go(at)),
            (11, _) => {
                _ = self.army.command(2, [Order::follow(0), Order::flee(at)][tick.count() as usize % 2])
            }
            (12, _) if self.walls.len() < 8 => {
                self.walls.extend(self.army.add_wall(Wall::line(at, other, 6.0).open_to(1)))
            }
            (13, _) => _ = self.walls.pop().map(|wall| self.army.remove_wall(wall)),
            (14, _) => {
                _ = self.army.field_mut(0).add_goal(at)
                    && self.army.field_mut(0).set_cost(Wall::disc(other, 50.0), 4.0)
            }
            // A pile, which glides apart; and a camp far off, which falls asleep.
            (15, _) if has_room => (0..36).for_each(|_| _ = self.army.spawn(Agent::new(at), soldier)),
            (16..22, _) => _ = self.army.spawn(Agent::new(vec2(900.0, 0.0) + at), soldier),
            (22, _) => self.army.in_circle_mut(Teams::ALL, vec2(900.0, 0.0) + at, 60.0, |mut agent| {
                _ = if agent.slot() % 2 == 0 { agent.despawn() } else { agent.knock(other) }
            }),
            (23..28, _) => _ = self.army.spawn(agent, soldier),
            (28..40, _) => _ = self.crowd.spawn(agent, roll as u16),
            (40..44, _) => self.crowd.in_circle_mut(at.into(), 60.0, |mut agent| _ = agent.despawn()),
            (44, _) => {
                self.crowd.in_circle_mut(at.into(), 60.0, |mut agent| _ = agent.teleport(other.into()))
            }
            _ => {}
        }
    }
}

impl Game for World {
    fn update(&mut self, tick: &mut Tick) {
        self.meddle(tick);
        self.flow.update(&self.crowd, &[[0.0, 150.0]], 20);
        self.crowd.follow(&self.flow, DT);
        self.army.step(DT);
        self.army.combat().for_each_touch(0, 1, 1.0, |mut agent, _| {
            agent.data_mut().health -= 1;
            agent.data_mut().flash.start(tick);
        });
        self.meddle(tick);
        self.shots.retain(|(at, life)| {
            at.move_by(Vec2::ONE, tick);
            !life.step()
        });
        for _ in 0..self.beat.step() {
            self.last_shot = self.shots.add((Smooth::default(), Timer::after(self.rng.range(0.1..0.6))));
        }
        for &cue in self.script.step() {
            self.glow = Tween::new(RED, GOLD, 2.0, Ease::OutBack, tick);
            self.grid.set(vec2(7.0 * cue as f32, 3.0), Block::OneWay);
            self.name.push('蛍');
            self.audio.0 = self.audio.0.pitch(1.5);
        }
        self.ink.gather(tick.input);
        self.menu.update(
            tick,
            &[Rect::new(Vec2::ZERO, Vec2::ONE), Rect::new(Vec2::splat(99.0), Vec2::splat(400.0))],
        );
    }

    fn draw(&self, frame: &mut Frame) {
        frame.crowd(&self.army, &[Skin::circle(frame.now(self.glow))], |soldier| (0, soldier.flash));
    }

    fn bot(&self, bot: &mut Bot) {
        match self.script.elapsed() % 40 {
            0..25 => bot.drag(vec2(self.script.elapsed() as f32, 50.0)),
            // The lift of the drag has this tick's room, so the click waits in the queue.
            25 => bot.click(vec2(60.0, 60.0)),
            _ => bot.hold(Action::LEFT),
        }
    }
}

pub fn world() -> Cartridge {
    Cartridge::new(Config::new("world").bot_reaction(0.1).restore::<World>(), World::new)
}

//! A split screen and a minimap, of one crowd that is packed once. The first player has the keys, and the second a
//! lone pad. It needs the feature `views`.

use hotarubi::prelude::*;
use hotarubi::{Army, Order};

const COLORS: [Color; 2] = [CYAN, ORANGE];

#[derive(Checksum)]
struct Herds {
    /// Each follows one player.
    herds: Army<u8>,
    leaders: [Smooth<Vec2>; 2],
}

impl Herds {
    fn new(setup: &mut Setup) -> Self {
        let mut herds = Army::new(8_000);
        for side in (0..2).cycle().take(8_000) {
            let at = vec2(f32::from(side) * 1400.0 - 700.0, 0.0)
                + setup.rng.direction() * setup.rng.range(90.0..900.0);
            herds.spawn(Agent::new(at).group(side.into()).speed(90.0), side).expect("there is room");
        }
        Self { herds, leaders: [-700.0, 700.0].map(|x| Smooth::new(vec2(x, 0.0))) }
    }

    fn draw_world(&self, frame: &mut Frame, leader_radius: f32) {
        frame.crowd(&self.herds, &COLORS.map(Skin::circle), |&side| (side.into(), Flash::default()));
        for leader in self.leaders {
            frame.star(frame.now(leader), leader_radius, leader_radius / 2.0, 5, WHITE).glow(1.0);
        }
    }
}

impl Game for Herds {
    fn update(&mut self, tick: &mut Tick) {
        for (player, leader) in self.leaders.iter_mut().enumerate() {
            leader.move_by(tick.input.player(player).stick() * 260.0 * DT, tick);
            self.herds.command(player as _, Order::rush(**leader));
        }
        self.herds.step(DT);
    }

    fn draw(&self, frame: &mut Frame) {
        for (leader, x) in self.leaders.into_iter().zip([239.0, 721.0]) {
            let half = Rect::new(vec2(x, 270.0), vec2(478.0, 540.0));
            frame.inset(half, Camera::new(frame.now(leader), 0.9), |frame| self.draw_world(frame, 18.0));
        }
        frame.hud();
        frame.rect(vec2(480.0, 270.0), vec2(4.0, 540.0), WHITE);
        let minimap = Rect::new(vec2(480.0, 460.0), vec2(220.0, 130.0));
        frame.inset(minimap, Camera::new(Vec2::ZERO, 0.06), |frame| self.draw_world(frame, 110.0));
        frame.rect(minimap.center, minimap.size + 4.0, WHITE).stroke(2.0);
    }
}

fn main() {
    run(Config::new("views").players(2).keyboard_apart(), Herds::new);
}

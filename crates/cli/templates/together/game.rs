//! The game. The page plays it, and so does the server, to check each score.

use hotarubi_core::prelude::*;
use hotarubi_core::{Army, Order, Restore, Saves, Teams};

const PLAYERS: usize = 4;
const MODES: &[Mode] = &[
    Mode::new("alone", Phrase::new("PLAY ALONE", "ひとりで遊ぶ")),
    Mode::new("together", Phrase::new("PLAY TOGETHER", "いっしょに遊ぶ")).together(PLAYERS),
];
const COLORS: [Color; PLAYERS] = [LIME, CYAN, PINK, ORANGE];
const SKINS: [Skin; 1] = [Skin::circle(VIOLET).eyes()];
const FIRE_RADIUS: f32 = 44.0;
const LANTERN_REACH: f32 = 34.0;

/// The game with its settings.
pub fn cartridge() -> Cartridge {
    let config = Config::new("together")
        .tagline("Keep the moths from the fire. Your lantern burns them.")
        .music(Track::new(5, Genre::Techno, Scale::Dorian, 124.0))
        .portrait(540.0, 960.0)
        .modes(MODES)
        .restore::<Campfire>()
        .boards(Saves::is_empty);
    // Once the server has an address of its own, add .server("https://…") and .public_page("https://…").
    Cartridge::new(config, Campfire::new)
}

#[derive(Clone, Copy, Default, Checksum, Restore)]
struct Keeper {
    at: Smooth<Vec2>,
    is_here: bool,
}

#[derive(Checksum, Restore)]
struct Campfire {
    keepers: [Keeper; PLAYERS],
    moths: Army<()>,
    fire: f32,
    burnt: u64,
}

impl Campfire {
    fn new(_: &mut Setup) -> Self {
        let mut keepers = [Keeper::default(); PLAYERS];
        for (seat, keeper) in keepers.iter_mut().enumerate() {
            keeper.at.teleport(Vec2::from_angle(seat as f32 * TAU / 4.0) * 120.0);
        }
        Self { keepers, moths: Army::new(5_000), fire: 1.0, burnt: 0 }
    }

    /// Players come and go on any tick, and the rules read each one's own input.
    fn move_keepers(&mut self, tick: &mut Tick) {
        for (seat, keeper) in self.keepers.iter_mut().enumerate() {
            let player = tick.input.player(seat);
            keeper.is_here = player.is_present();
            keeper.at.move_to((*keeper.at + player.stick() * 280.0 * DT).clamp_length_max(600.0), tick);
            if !keeper.is_here {
                continue;
            }
            self.moths.in_circle_mut(Teams::ALL, *keeper.at, LANTERN_REACH, |mut moth| {
                if moth.despawn() {
                    self.burnt += 1;
                    tick.burst(moth.at(), Burst::sparks(4, COLORS[seat]));
                    tick.only_for(seat, |tick| tick.play(Sound::HIT));
                }
            });
        }
    }

    /// A swarm comes from one side for each who is here, and grows.
    fn send_moths(&mut self, tick: &mut Tick) {
        if tick.count() % ticks(2.5) != 1 {
            return;
        }
        for _ in self.keepers.iter().filter(|keeper| keeper.is_here) {
            let from = tick.rng.direction() * 700.0;
            for _ in 0..12 + tick.count() / 40 {
                let at = from + tick.rng.direction() * tick.rng.range(0.0..70.0);
                // A full army refuses, which is fine here.
                let _ = self.moths.spawn(Agent::new(at).speed(tick.rng.range(60.0..90.0)), ());
            }
        }
    }
}

impl Game for Campfire {
    fn update(&mut self, tick: &mut Tick) {
        self.move_keepers(tick);
        self.send_moths(tick);
        self.moths.command(0, Order::rush(Vec2::ZERO));
        self.moths.step(DT);
        self.moths.in_circle_mut(Teams::ALL, Vec2::ZERO, FIRE_RADIUS, |mut moth| {
            if moth.despawn() {
                self.fire -= 0.01;
                tick.burst(moth.at(), Burst::sparks(3, RED));
                tick.shake_up_to(0.05, 0.4);
            }
        });
    }

    fn draw(&self, frame: &mut Frame) {
        // Each player's screen follows their own keeper, and keeps the fire in view.
        let own = frame.now(self.keepers[frame.player()].at);
        frame.camera(Camera::new(own / 2.0, 0.75));
        let flame = self.fire.max(0.0) * (0.95 + 0.05 * sin(frame.time() * 11.0));
        frame.light(Vec2::ZERO, 250.0 + 350.0 * flame, ORANGE.alpha(0.3));
        frame.ring(Vec2::ZERO, FIRE_RADIUS, 3.0, ORANGE.alpha(0.6));
        frame
            .star(Vec2::ZERO, 12.0 + 26.0 * flame, 6.0 + 16.0 * flame, 7, GOLD)
            .rotate(flame * 9.0)
            .glow(2.5);
        frame.crowd(&self.moths, &SKINS, |_| (0, Flash::default())).facing(Vec2::ZERO);
        for (keeper, color) in self.keepers.iter().zip(COLORS).filter(|(keeper, _)| keeper.is_here) {
            let at = frame.now(keeper.at);
            frame.light(at, 170.0, color.alpha(0.2));
            frame.ring(at, LANTERN_REACH, 2.0, color).glow(1.0);
            frame.circle(at, 11.0, color).glow(2.0);
        }
        frame.hud();
        let (middle, color) = (frame.screen().x / 2.0, COLORS[frame.player()]);
        frame.bar(Rect::new(vec2(middle, 24.0), vec2(300.0, 10.0)), self.fire, ORANGE);
        frame
            .text(vec2(middle, 58.0), commas(self.burnt))
            .size(32.0)
            .color(color)
            .center()
            .bold()
            .outline(3.0);
    }

    fn score(&self) -> u64 {
        self.burnt
    }

    fn outcome(&self) -> Outcome {
        if self.fire > 0.0 { Outcome::Playing } else { Outcome::Lost }
    }

    fn bot(&self, bot: &mut Bot) {
        let own = *self.keepers[bot.player()].at;
        if let Some(moth) = self.moths.nearest(Teams::ALL, own / 2.0, 400.0) {
            bot.stick((moth.at() - own) / 20.0);
        }
    }
}

#[test]
fn a_player_moves_only_their_own_keeper() {
    let mut run = Run::new(&cartridge(), Start::new(1).mode("together"));
    run.play_as(2);
    run.set_present(true);
    run.press(Action::LEFT);
    run.steps(30);
    let keepers = run.game::<Campfire>().keepers;
    assert!(keepers[2].at.x < -250.0 && keepers[0].at.x == 120.0 && !keepers[0].is_here);
}

/// A rollback restores the game, so this must hold, or the players' games will split.
#[test]
fn four_bots_score_and_their_run_goes_on_alike_from_any_snapshot() {
    let mut run = Run::new(&cartridge(), Start::new(1).mode("together").bot());
    run.steps(ticks(15.0));
    run.check_restore(ticks(1.0)).unwrap();
    assert!(run.score() > 50);
}

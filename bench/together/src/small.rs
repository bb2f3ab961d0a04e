//! A small game that reads every kind of input, so that any which went astray would split it.

use hotarubi_core::Restore;
use hotarubi_core::prelude::*;
use serde::{Deserialize, Serialize};

pub const SECONDS: u32 = 20;
pub const MODE: &str = "together";
const MODES: &[Mode] =
    &[Mode::new("alone", Phrase::plain("")), Mode::new(MODE, Phrase::plain("")).together(4)];

#[derive(Default, Serialize, Deserialize)]
pub struct Presses(pub u32);

impl Save for Presses {
    const VERSION: u32 = 1;
}

#[derive(Clone, Copy, Default, Checksum, Restore)]
pub struct Ship {
    pub at: Vec2,
    pub presses: u32,
    pub ticks_present: u32,
}

#[derive(Default, Checksum, Restore)]
pub struct Motes {
    pub ships: [Ship; 4],
    motes: [Vec2; 8],
    pub ticks: u32,
    caught: u64,
    /// Only to make a snapshot large.
    #[checksum(skip)]
    ballast: Vec<u8>,
}

/// With this many bytes more in each snapshot, and an end after this many seconds.
pub fn cartridge(ballast: usize, seconds: u32) -> Cartridge {
    let config =
        Config::new("motes").modes(MODES).portrait(540.0, 960.0).save::<Presses>().restore::<Timed>();
    Cartridge::new(config.max_particles(64), move |_| Timed {
        game: Motes { ballast: vec![7; ballast], ..Motes::default() },
        last_tick: seconds * 60,
    })
}

#[derive(Checksum, Restore)]
pub struct Timed {
    pub game: Motes,
    last_tick: u32,
}

impl Game for Timed {
    fn update(&mut self, tick: &mut Tick) {
        let Motes { ships, motes, ticks, caught, .. } = &mut self.game;
        *ticks += 1;
        for (index, ship) in ships.iter_mut().enumerate() {
            let player = tick.input.player(index);
            ship.ticks_present += u32::from(player.is_present());
            ship.at = (ship.at + 4.0 * player.stick()).clamp(Vec2::ZERO, player.screen());
            if let Some(at) = player.tap() {
                motes[index] = at;
            }
            if player.pressed(Action::CONFIRM) {
                ship.presses += 1;
                tick.play(Sound::HIT);
                tick.only_for(index, |tick| tick.shake(0.5));
            }
            for mote in motes.iter_mut().filter(|mote| mote.distance(ship.at) < 30.0) {
                *mote = vec2(tick.rng.range(0.0..540.0), tick.rng.range(0.0..540.0));
                *caught += 1;
            }
        }
        let _ = tick.save_later(&Presses(ships.iter().map(|ship| ship.presses).sum()));
    }

    fn draw(&self, _: &mut Frame) {}

    fn score(&self) -> u64 {
        self.game.caught
    }

    fn outcome(&self) -> Outcome {
        if self.game.ticks >= self.last_tick { Outcome::Won } else { Outcome::Playing }
    }

    /// A thumb that never rests, with a few presses and clicks each second.
    fn bot(&self, bot: &mut Bot) {
        let (player, Motes { ships, motes, ticks, .. }) = (bot.player(), &self.game);
        let sway = Vec2::from_angle(*ticks as f32 / 9.0);
        bot.stick((motes[player + 4] - ships[player].at).normalize_or_zero() + 0.4 * sway);
        if (ticks + 7 * player as u32).is_multiple_of(23) {
            bot.tap(Action::CONFIRM);
        }
        if (ticks + 11 * player as u32).is_multiple_of(97) {
            bot.click(ships[player].at + 60.0 * sway);
        }
    }
}

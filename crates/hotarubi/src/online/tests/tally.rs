//! A game for co-op and boards: it counts presses for ten seconds, and keeps a total that merges.

use hotarubi_core::prelude::*;
use hotarubi_core::{Restore, Saves};
use serde::{Deserialize, Serialize};

pub const DAILY_SEED: u64 = 77;

#[derive(Default, Serialize, Deserialize)]
pub struct Total(pub u64);

impl Save for Total {
    const VERSION: u32 = 1;

    fn merge(&mut self, base: &Self, stored: &Self) {
        self.0 = (self.0 + stored.0).saturating_sub(base.0);
    }
}

#[derive(Checksum, Restore)]
pub struct Tally {
    pub presses: [u64; 2],
    /// As the run began.
    pub total: u64,
    ticks: u32,
}

impl Game for Tally {
    fn update(&mut self, tick: &mut Tick) {
        self.ticks += 1;
        for (player, presses) in self.presses.iter_mut().enumerate() {
            *presses += u64::from(tick.input.player(player).pressed(Action::UP));
        }
        tick.save_later(&Total(self.total + self.score())).unwrap();
    }

    fn draw(&self, _: &mut Frame) {}

    fn score(&self) -> u64 {
        self.presses.iter().sum()
    }

    fn outcome(&self) -> Outcome {
        if self.ticks >= ticks(10.0) { Outcome::Won } else { Outcome::Playing }
    }
}

pub fn cartridge() -> Cartridge {
    const MODES: &[Mode] =
        &[Mode::new("alone", Phrase::plain("")), Mode::new("both", Phrase::plain("")).together(2)];
    let accepts = |saves: &Saves| saves.load::<Total>().is_none_or(|total| total.0 < 10);
    let config = Config::new("tally").modes(MODES).save::<Total>().restore::<Tally>().boards(accepts);
    let config = config.items(hotarubi_core::Screen::Title, &[hotarubi_core::MenuItem::BOARDS]);
    Cartridge::new(config.max_agents(0).max_sprites(0).max_shapes(0).max_meshes(0), |setup| Tally {
        presses: [0; 2],
        total: setup.load::<Total>().0,
        ticks: 0,
    })
}

//! A game that can be restored, and has a save and slots. The fixtures hold it, so its rules must stay as they are.

use crate::probe::{BANK, FIRE, LOSE, Purse, WIN};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::rc::Rc;

pub const WRITE: Action = Action::new("write", Phrase::plain("Write")).keys(&[Key::N]);
pub const READ: Action = Action::new("read", Phrase::plain("Read")).keys(&[Key::O]);
pub const BURN: Action = Action::new("burn", Phrase::plain("Burn")).keys(&[Key::X]);
pub const WAR: Track = Track::new(9, Genre::Techno, Scale::Minor, 140.0);

#[derive(Default, Serialize, Deserialize)]
pub struct Diary(pub u64);

impl Save for Diary {
    const VERSION: u32 = 1;
}

/// FIRE scores with a sound, BANK saves a coin, and WIN changes the music. The slot `diary` holds a score.
#[derive(Default, Checksum, Restore)]
pub struct Keep {
    pub trail: u64,
    pub score: u64,
    pub coins: u32,
    pub slots: u32,
    has_lost: bool,
    /// Counts every update, in whichever run.
    #[checksum(skip)]
    #[restore(skip)]
    pub updates: Rc<Cell<u32>>,
}

impl Game for Keep {
    fn update(&mut self, tick: &mut Tick) {
        self.updates.set(self.updates.get() + 1);
        self.trail = (tick.input.stick(), tick.rng.bits()).checksum(self.trail);
        for action in tick.input.presses() {
            if action == FIRE {
                self.score += 10;
                tick.play(Sound::ZAP);
            } else if action == BANK {
                self.coins += 1;
                tick.save(&Purse { coins: self.coins }).unwrap();
            } else if action == WRITE {
                tick.save_slot("diary", &Diary(self.score)).unwrap();
            } else if action == READ {
                self.score = tick.load_slot("diary").map_or(1, |Diary(score)| score);
            } else if action == BURN {
                tick.delete_slot("diary");
            } else if action == WIN {
                tick.music(WAR, 1.0);
            }
            self.has_lost |= action == LOSE;
        }
        self.slots = tick.slots().count() as u32;
    }

    fn draw(&self, _: &mut Frame) {}

    fn score(&self) -> u64 {
        self.score
    }

    fn outcome(&self) -> Outcome {
        if self.has_lost { Outcome::Lost } else { Outcome::Playing }
    }
}

pub fn plain_config() -> Config {
    const ACTIONS: &[Action] = &[FIRE, BANK, WIN, LOSE, WRITE, READ, BURN];
    Config::new("keep").actions(ACTIONS).portrait(540.0, 960.0).save::<Purse>().slots::<Diary>("diary")
}

pub fn config() -> Config {
    plain_config().restore::<Keep>()
}

pub fn cartridge(config: Config) -> Cartridge {
    let updates = Rc::new(Cell::new(0));
    Cartridge::new(config, move |setup| Keep {
        coins: setup.load::<Purse>().coins,
        updates: updates.clone(),
        ..Keep::default()
    })
}

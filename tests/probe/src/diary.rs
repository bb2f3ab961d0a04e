//! Saves a slot of nearly the largest size at each press of up, and tells the page what its set-up found.

use crate::probe::tell;
use hotarubi::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
struct Entry {
    number: u32,
    text: String,
}

impl Save for Entry {
    const VERSION: u32 = 1;
}

#[derive(Checksum)]
struct Diary {
    number: u32,
    slots: u32,
}

impl Game for Diary {
    fn update(&mut self, tick: &mut Tick) {
        if tick.input.pressed(Action::UP) {
            self.number += 1;
            // A browser would compress anything more regular.
            let text = (0..(16 << 20) - 100).map(|_| char::from(tick.rng.bits() as u8 & 127)).collect();
            let entry = Entry { number: self.number, text };
            tick.save_slot("entry", &entry).expect("it is within the limit");
        }
    }

    fn draw(&self, _: &mut Frame) {
        tell(&format!(r#"{{"number": {}, "slots": {}}}"#, self.number, self.slots));
    }
}

pub fn cartridge() -> Cartridge {
    Cartridge::new(Config::new("diary").slots::<Entry>("entry"), |setup| Diary {
        number: setup.load_slot("entry").map_or(0, |entry: Entry| entry.number),
        slots: setup.slots().count() as u32,
    })
}

//! A game that loads a file, and that on a server panics at one press and never returns from another.

use hotarubi_assets::Asset;
use hotarubi_core::Saves;
use hotarubi_core::prelude::*;

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Coins(pub u32);

impl Save for Coins {
    const VERSION: u32 = 1;
}

#[derive(Checksum)]
struct Fragile {
    score: u64,
    #[checksum(skip)]
    is_on_server: bool,
}

impl Game for Fragile {
    fn update(&mut self, tick: &mut Tick) {
        assert!(!(self.is_on_server && tick.input.pressed(Action::UP)), "the tests asked for a panic");
        while std::hint::black_box(self.is_on_server && tick.input.pressed(Action::DOWN)) {}
        println!("a line of the game's own");
    }

    fn draw(&self, _: &mut Frame) {}

    fn score(&self) -> u64 {
        self.score
    }
}

/// Its score is the length of the site's page.
pub fn cartridge(is_on_server: bool) -> Cartridge {
    let page = Asset::<Vec<u8>>::new("index.html");
    let config = Config::new("fragile").load(&page).save::<Coins>().boards(Saves::is_empty);
    Cartridge::new(config, move |_| Fragile { score: page.get().len() as u64, is_on_server })
}

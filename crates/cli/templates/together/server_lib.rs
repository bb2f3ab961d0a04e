use hotarubi_server::Games;

pub fn games() -> Games {
    Games::new().game(game::cartridge)
}

// For `hotarubi build --worker`.
hotarubi_server::worker!(games);

fn main() {
    hotarubi::Arcade::new(game::cartridge()).run();
}

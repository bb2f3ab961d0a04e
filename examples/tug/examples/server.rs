//! Serves the game and referees it.

fn main() -> std::process::ExitCode {
    hotarubi_server::run(hotarubi_server::Games::new().duel::<tug::Rope>())
}

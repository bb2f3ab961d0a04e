//! Serves the game and referees it.

fn main() -> std::process::ExitCode {
    arcade_server::run::<tug::Rope>()
}

//! The arcade's server. `docs/deploying.md` says how to run it.

fn main() -> std::process::ExitCode {
    arcade_server::run::<duel::rules::Duel>()
}

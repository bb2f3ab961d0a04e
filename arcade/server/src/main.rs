//! The arcade's server, on one machine.

fn main() -> std::process::ExitCode {
    hotarubi_server::run(arcade_server::games())
}

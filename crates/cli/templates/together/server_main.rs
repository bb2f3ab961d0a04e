fn main() -> std::process::ExitCode {
    hotarubi_server::run(server::games())
}

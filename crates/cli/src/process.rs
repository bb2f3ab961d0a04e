//! Running other programs, and saying what is going on.

use anyhow::{Context, Result, ensure};
use std::env;
use std::fmt::Display;
use std::process::{Command, Stdio};

/// Prints a line of progress to stderr, aligned with Cargo's own.
pub fn status(verb: &str, subject: impl Display) {
    eprintln!("{verb:>12} {subject}");
}

/// The user's own Cargo.
pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    forget_parent_package(&mut cargo);
    cargo
}

/// `cargo run` describes the running package in the environment. Build scripts that watch those
/// variables would rebuild whenever a build alternates between us and the shell.
pub(crate) fn forget_parent_package(command: &mut Command) {
    for (name, _) in env::vars_os() {
        if name
            .to_str()
            .is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
        {
            command.env_remove(name);
        }
    }
}

/// Runs a command to its end. The error names it if it cannot start or does not succeed.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start `{}`", name(command)))?;
    ensure!(status.success(), "`{}` failed ({status})", name(command));
    Ok(())
}

/// Whether a command exists and succeeds. It prints nothing.
pub fn succeeds(command: &mut Command) -> bool {
    command.output().is_ok_and(|output| output.status.success())
}

/// Like [`run`], returning what the command wrote to stdout.
pub fn read(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot start `{}`", name(command)))?;
    ensure!(output.status.success(), "`{}` failed ({})", name(command), output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// The program and its first argument, such as `cargo build`.
fn name(command: &Command) -> String {
    let program = std::path::Path::new(command.get_program()).file_name();
    let words: Vec<_> =
        program.into_iter().chain(command.get_args().take(1)).map(|word| word.to_string_lossy()).collect();
    words.join(" ")
}

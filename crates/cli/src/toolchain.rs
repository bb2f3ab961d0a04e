//! Finds a Rust toolchain that can build for the browser, or installs one.

use crate::process::{cargo, forget_parent_package, read, run, status, succeeds};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

pub(crate) const TARGET: &str = "wasm32-unknown-unknown";

/// A release for which conda-forge has the wasm standard library; not all do.
const CONDA_RUST: &str = "1.96.0";

pub(crate) enum Toolchain {
    /// The one that the user builds natively with.
    Own,
    /// conda-forge's, in this folder of the user's cache.
    Conda(PathBuf),
}

impl Toolchain {
    pub fn find_or_install() -> Result<Self> {
        if own_has_target()? {
            return Ok(Self::Own);
        }
        // Before rustup: this exists only where rustup has already failed, which can take a while.
        let cached = dirs::cache_dir().map(|dir| dir.join("hotarubi").join(format!("rust-{CONDA_RUST}")));
        if let Some(prefix) = cached.as_ref().filter(|prefix| is_complete(prefix)) {
            return Ok(Self::Conda(prefix.clone()));
        }
        if succeeds(Command::new("rustup").arg("--version")) {
            status("Installing", format_args!("the {TARGET} target with rustup"));
            let added = run(Command::new("rustup").args(["target", "add", TARGET]).stdout(io::stderr()));
            if added.is_ok() && own_has_target()? {
                return Ok(Self::Own);
            }
        }
        ensure!(
            succeeds(Command::new("micromamba").arg("--version")),
            "building for the browser needs Rust's {TARGET} target, and it could not be installed.\n\
             Add it with `rustup target add {TARGET}` or from wherever your Rust came from,\n\
             or put `micromamba` on PATH, and it will be fetched from conda-forge."
        );
        let prefix = cached.context("there is no cache folder to install a toolchain in")?;
        install_from_conda(&prefix)
            .with_context(|| format!("cannot install Rust in {}", prefix.display()))?;
        Ok(Self::Conda(prefix))
    }

    pub fn cargo(&self) -> Result<Command> {
        let Self::Conda(prefix) = self else { return Ok(cargo()) };
        let bin = bin_dir(prefix);
        let inherited = env::var_os("PATH").unwrap_or_default();
        let mut command = Command::new(bin.join("cargo"));
        command.env("PATH", env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&inherited)))?);
        command.env("RUSTC", bin.join("rustc"));
        // Each of these would lead back to the toolchain that started us.
        for name in ["CARGO", "RUSTDOC", "RUSTUP_TOOLCHAIN", "LD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH"]
        {
            command.env_remove(name);
        }
        forget_parent_package(&mut command);
        Ok(command)
    }
}

/// Looks in the sysroot, since `rustup target list` misses targets that it did not install.
fn own_has_target() -> Result<bool> {
    let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let sysroot = read(Command::new(rustc).args(["--print", "sysroot"]))?;
    Ok(Path::new(sysroot.trim()).join("lib/rustlib").join(TARGET).join("lib").is_dir())
}

fn bin_dir(prefix: &Path) -> PathBuf {
    if cfg!(windows) { prefix.join("Library").join("bin") } else { prefix.join("bin") }
}

/// micromamba writes the history only once every package is in place.
fn is_complete(prefix: &Path) -> bool {
    let history = fs::read_to_string(prefix.join("conda-meta/history")).unwrap_or_default();
    history.lines().any(|line| line.starts_with('+') && line.contains(TARGET))
        && bin_dir(prefix).join("cargo").with_extension(env::consts::EXE_EXTENSION).is_file()
}

fn install_from_conda(prefix: &Path) -> Result<()> {
    // An environment holds its own path, so it cannot be built aside and renamed: lock instead.
    let cache = prefix.parent().context("it has no parent folder")?;
    fs::create_dir_all(cache)?;
    let lock = fs::File::create(cache.join("install.lock"))?;
    lock.lock()?;
    if is_complete(prefix) {
        return Ok(());
    }
    if prefix.exists() {
        fs::remove_dir_all(prefix)?;
    }
    status(
        "Installing",
        format_args!("Rust {CONDA_RUST} for the browser from conda-forge, in {}", prefix.display()),
    );
    run(Command::new("micromamba")
        .args(["create", "--yes", "--override-channels", "--channel", "conda-forge", "--prefix"])
        .arg(prefix)
        .args([format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")])
        .stdout(io::stderr()))?;
    ensure!(is_complete(prefix), "micromamba left it incomplete");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interrupted_install_does_not_count() -> Result<()> {
        let prefix = tempfile::tempdir()?;
        let prefix = prefix.path();
        fs::create_dir_all(bin_dir(prefix))?;
        fs::create_dir_all(prefix.join("conda-meta"))?;
        fs::write(bin_dir(prefix).join("cargo").with_extension(env::consts::EXE_EXTENSION), "")?;
        fs::write(prefix.join("conda-meta/history"), "")?;
        assert!(!is_complete(prefix));
        fs::write(
            prefix.join("conda-meta/history"),
            format!("+conda-forge/noarch::rust-std-{TARGET}-1-0\n"),
        )?;
        assert!(is_complete(prefix));
        Ok(())
    }
}

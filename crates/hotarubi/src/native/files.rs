//! Reads a game's files, and the one that a player drops or picks.

use hotarubi_assets::serve_one;
use hotarubi_core::Cartridge;
use hotarubi_core::host::{Pick, Status};
use hotarubi_shell::Shell;
use std::path::Path;

/// One file a frame, so that the progress screen moves.
pub fn serve(shell: &Shell) {
    let _ = shell.loads().iter().any(|load| serve_one(&**load));
}

/// All that a game needs, and the file that `--open` names, at once.
pub fn load_now(game: &Cartridge, opened: Option<&Path>) -> Result<(), String> {
    let (needed, pick) = game.loads();
    if let Some(path) = opened {
        bring(pick.ok_or_else(|| format!("{} opens no file", game.id()))?, path);
    }
    for load in needed.iter().chain(pick.map(|pick| &pick.load)) {
        while serve_one(&**load) {}
        if let Status::Failed(fault) = load.status() {
            return Err(format!("cannot load {fault}"));
        }
        load.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
    }
    Ok(())
}

pub fn open(shell: &mut Shell, path: &Path) {
    if let Some(pick) = shell.pick() {
        bring(&pick, path);
        shell.report_pick(&path.file_name().unwrap_or_default().to_string_lossy(), pick.load.status());
    }
}

/// Opens the system's dialog, and waits for it.
pub fn choose(shell: &mut Shell) {
    let dialog =
        |pick: Pick| rfd::FileDialog::new().add_filter(pick.extension, &[pick.extension]).pick_file();
    if let Some(path) = shell.pick().and_then(dialog) {
        open(shell, &path);
    }
    shell.lose_focus();
}

/// Likewise for a slot that was exported.
pub fn import(shell: &mut Shell) {
    if let Some(path) = rfd::FileDialog::new().pick_file() {
        let file = super::storage::read_up_to(&path, Shell::MAX_IMPORT_BYTES).unwrap_or_default();
        shell.import(&path.file_name().unwrap_or_default().to_string_lossy(), &file);
    }
    shell.lose_focus();
}

fn bring(pick: &Pick, path: &Path) {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    pick.load.restart(Some(&path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")));
    while serve_one(&*pick.load) {}
}

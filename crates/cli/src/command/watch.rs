//! Finds the files that have been saved. It polls, which works on every system and through every editor's renames.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use walkdir::WalkDir;

const IGNORED_FOLDERS: [&str; 4] = ["target", "dist", "dist-worker", "node_modules"];

#[derive(Default)]
pub struct Watch(BTreeMap<PathBuf, (Option<SystemTime>, u64)>);

impl Watch {
    /// The files under `root` that are new, changed or gone since the last call.
    pub fn changes(&mut self, root: &Path, target: &Path) -> Vec<PathBuf> {
        let is_watched = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_scratch = name.starts_with(['.', '#'])
                || name.ends_with('~')
                || name == "Cargo.lock"
                || name == "dist.zip";
            entry.depth() == 0 || !(is_scratch || IGNORED_FOLDERS.contains(&&*name) || entry.path() == target)
        };
        let entries = WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_watched).flatten();
        let files = entries.filter_map(|entry| {
            let found = entry.metadata().ok().filter(|found| found.is_file())?;
            Some((entry.into_path(), (found.modified().ok(), found.len())))
        });
        let mut before = std::mem::replace(&mut self.0, files.collect());
        let saved: Vec<_> =
            self.0.iter().filter(|(path, stamp)| before.remove(*path) != Some(**stamp)).collect();
        saved.into_iter().map(|(path, _)| path.clone()).chain(before.into_keys()).collect()
    }
}

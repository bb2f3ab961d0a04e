//! Files from the disk.

use crate::{Asset, AssetError, Decode};
use hotarubi_core::host::{Load, MAX_FILE_BYTES, TOO_LARGE};
use std::path::Path;
use std::rc::Rc;
use std::{env, fs};

/// Loads a file at once, for a tool or a test. `path` is as [`Asset::new`] takes it.
pub fn open<T: Decode>(path: &str) -> Result<Rc<T>, AssetError> {
    Asset::new(path).finish()
}

/// Reads one file that `load` wants, and says whether there was one. This is not a stable interface.
#[doc(hidden)]
pub fn serve_one(load: &dyn Load) -> bool {
    load.next_wanted().inspect(|path| load.receive(path, read(path))).is_some()
}

fn read(path: &str) -> Result<Vec<u8>, String> {
    if let Some(package) = env::var_os("CARGO_MANIFEST_DIR") {
        return read_file(&Path::new(&package).join(path));
    }
    let full = env::current_exe().unwrap_or_default().with_file_name(path);
    read_file(&full).map_err(|cause| format!("{cause} ({})", full.display()))
}

/// A file's bytes, or the cause. This is not a stable interface.
#[doc(hidden)]
pub fn read_file(path: &Path) -> Result<Vec<u8>, String> {
    let cause = |error: std::io::Error| match error.kind() {
        std::io::ErrorKind::NotFound => "it is not there".into(),
        _ => format!("it cannot be read: {error}"),
    };
    match fs::metadata(path).map_err(cause)? {
        // A pipe or a device might never end.
        found if !found.is_file() => Err("it is not a file".into()),
        found if found.len() > MAX_FILE_BYTES as u64 => Err(TOO_LARGE.into()),
        _ => fs::read(path).map_err(cause),
    }
}

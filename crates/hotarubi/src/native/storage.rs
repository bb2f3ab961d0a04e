//! Saves as files in the user's data folder.

use hotarubi_core::host::Suspended;
use hotarubi_shell::{Answer, Pending, Storage, StorageError};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

const ENDING: &str = ".save";

pub struct Folder {
    root: Option<PathBuf>,
    /// Writes the last large thing, after those before it: a frame cannot wait for the disk.
    writer: Option<JoinHandle<()>>,
}

impl Folder {
    pub fn of_user() -> Self {
        Self::at(dirs::data_dir().map(|folder| folder.join("hotarubi")))
    }

    fn at(root: Option<PathBuf>) -> Self {
        Self { root, writer: None }
    }

    fn path(&self, key: &str) -> Result<PathBuf, StorageError> {
        Ok(self.root.as_ref().ok_or(StorageError)?.join(format!("{key}{ENDING}")))
    }

    fn read_all(&self, prefix: &str) -> Answer {
        let (game, start) = prefix.split_once('/').ok_or(StorageError)?;
        let mut found = Vec::new();
        let entries = match fs::read_dir(self.root.as_ref().ok_or(StorageError)?.join(game)) {
            Ok(entries) => entries,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(found),
            Err(_) => return Err(StorageError),
        };
        for entry in entries {
            let file = entry.map_err(|_| StorageError)?.file_name();
            if let Some(name) = file.to_str().and_then(|file| file.strip_suffix(ENDING))
                && name.starts_with(start)
            {
                let key = format!("{game}/{name}");
                found.extend(self.read(&key)?.map(|bytes| (key, bytes)));
            }
        }
        found.sort();
        Ok(found)
    }
}

impl Storage for Folder {
    fn read(&self, key: &str) -> Result<Option<Vec<u8>>, StorageError> {
        match read_up_to(&self.path(key)?, Suspended::MAX_BYTES) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(_) => Err(StorageError),
        }
    }

    fn write(&mut self, key: &str, bytes: Option<&[u8]>) -> Result<(), StorageError> {
        change_file(&self.path(key)?, bytes)
    }

    fn fetch(&mut self, prefix: &str) -> Pending {
        self.finish();
        Pending::answered(self.read_all(prefix))
    }

    fn put(&mut self, key: &str, bytes: Option<Vec<u8>>) -> Pending {
        let (path, earlier, pending) = (self.path(key), self.writer.take(), Pending::default());
        let answered = pending.clone();
        self.writer = Some(thread::spawn(move || {
            earlier.map(JoinHandle::join);
            answered.answer(path.and_then(|path| change_file(&path, bytes.as_deref())).map(|()| Vec::new()));
        }));
        pending
    }

    fn finish(&mut self) {
        self.writer.take().map(JoinHandle::join);
    }
}

/// A longer file gives one byte more, by which its reader refuses it.
pub fn read_up_to(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn change_file(path: &Path, bytes: Option<&[u8]>) -> Result<(), StorageError> {
    let changed = match bytes {
        Some(bytes) => replace_file(path, bytes),
        None if path.exists() => fs::remove_file(path),
        None => Ok(()),
    };
    changed.map_err(|_| StorageError)
}

/// A crash leaves the old file or the new one, never a part.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Puts a file among the user's downloads, beside any of the same name, and says where.
pub fn download(name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    let folder = dirs::download_dir().or_else(dirs::home_dir).unwrap_or_default();
    let mut path = folder.join(name);
    for copy in 2.. {
        if !path.exists() {
            break;
        }
        path = folder.join(format!("{copy}-{name}"));
    }
    File::create_new(&path)?.write_all(bytes)?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_replaces_the_file_and_leaves_nothing_else() {
        let root = tempfile::tempdir().unwrap();
        let mut folder = Folder::at(Some(root.path().join("データ folder")));
        assert_eq!(folder.read("snake/best"), Ok(None));
        folder.write("snake/best", Some(b"a longer first")).unwrap();
        folder.write("snake/best", Some(b"second")).unwrap();
        assert_eq!(folder.read("snake/best"), Ok(Some(b"second".to_vec())));
        assert_eq!(fs::read_dir(root.path().join("データ folder/snake")).unwrap().count(), 1);
    }

    #[test]
    fn large_things_are_written_in_order_and_found_by_the_start_of_their_keys() {
        let root = tempfile::tempdir().unwrap();
        let mut folder = Folder::at(Some(root.path().into()));
        assert_eq!(folder.read_all("keep/slot-"), Ok(vec![]));
        for (key, bytes) in
            [("slot-a", Some(vec![1; 1 << 20])), ("slot-b", Some(vec![2])), ("slots", Some(vec![3]))]
        {
            folder.put(&format!("keep/{key}"), bytes);
        }
        folder.put("keep/slot-a", Some(vec![4]));
        folder.put("keep/slot-b", None);
        folder.put("keep/slot-c", None);
        folder.finish();
        assert_eq!(folder.read_all("keep/slot-"), Ok(vec![("keep/slot-a".into(), vec![4])]));
    }

    #[test]
    fn a_folder_that_cannot_be_made_is_an_error() {
        let file = tempfile::NamedTempFile::new().unwrap();
        assert_eq!(Folder::at(Some(file.path().into())).write("snake/best", Some(b"x")), Err(StorageError));
        assert_eq!(Folder::at(None).read("settings"), Err(StorageError));
    }
}

//! Saves as files in the user's data folder.

use hotarubi_core::Recording;
use hotarubi_shell::{Storage, StorageError};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

pub struct Folder(pub Option<PathBuf>);

impl Folder {
    pub fn of_user() -> Self {
        Self(dirs::data_dir().map(|folder| folder.join("hotarubi")))
    }

    fn path(&self, key: &str) -> Result<PathBuf, StorageError> {
        Ok(self.0.as_ref().ok_or(StorageError)?.join(format!("{key}.save")))
    }
}

impl Storage for Folder {
    fn read(&self, key: &str) -> Result<Option<Vec<u8>>, StorageError> {
        let (mut bytes, most) = (Vec::new(), Recording::MAX_BYTES as u64 + 1);
        match File::open(self.path(key)?).and_then(|file| file.take(most).read_to_end(&mut bytes)) {
            Ok(_) => Ok(Some(bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(_) => Err(StorageError),
        }
    }

    fn write(&mut self, key: &str, bytes: &[u8]) -> Result<(), StorageError> {
        replace_file(&self.path(key)?, bytes).map_err(|_| StorageError)
    }
}

/// A crash leaves the old file or the new one, never a part.
fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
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
        let mut folder = Folder(Some(root.path().join("データ folder")));
        assert_eq!(folder.read("snake/best"), Ok(None));
        folder.write("snake/best", b"a longer first").unwrap();
        folder.write("snake/best", b"second").unwrap();
        assert_eq!(folder.read("snake/best"), Ok(Some(b"second".to_vec())));
        assert_eq!(fs::read_dir(root.path().join("データ folder/snake")).unwrap().count(), 1);
    }

    #[test]
    fn a_folder_that_cannot_be_made_is_an_error() {
        let file = tempfile::NamedTempFile::new().unwrap();
        assert_eq!(Folder(Some(file.path().into())).write("snake/best", b"x"), Err(StorageError));
        assert_eq!(Folder(None).read("settings"), Err(StorageError));
    }
}

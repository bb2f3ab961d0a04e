//! Where the host keeps what lasts.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

/// Storage is blocked, full or failing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StorageError;

/// Where the host keeps saves. A key is a name, or a game's id, a slash and a name.
///
/// Small things are read and written at once, even by a page that is closing. Large ones may take a while, and are dealt
/// with in the order asked. No key is used for both.
pub trait Storage {
    /// `None` if nothing is stored under `key`.
    fn read(&self, key: &str) -> Result<Option<Vec<u8>>, StorageError>;

    /// Replaces what is stored, whole or not at all. `None` removes it.
    fn write(&mut self, key: &str, bytes: Option<&[u8]>) -> Result<(), StorageError>;

    /// Gives every large thing whose key starts with `prefix`.
    fn fetch(&mut self, prefix: &str) -> Pending;

    /// As `write`, for a large thing.
    fn put(&mut self, key: &str, bytes: Option<Vec<u8>>) -> Pending;

    /// The program is about to end, so it waits for all that was put.
    fn finish(&mut self) {}
}

/// The keys and contents that were fetched. There are none for a `put`.
pub type Answer = Result<Vec<(String, Vec<u8>)>, StorageError>;

/// The place for an answer that may come later. Clones share it.
#[derive(Clone, Default)]
pub struct Pending(Arc<Mutex<Option<Answer>>>);

impl Pending {
    /// One that has its answer already.
    pub fn answered(answer: Answer) -> Self {
        Self(Arc::new(Mutex::new(Some(answer))))
    }

    /// Gives it its answer.
    pub fn answer(&self, answer: Answer) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(answer);
    }

    pub(crate) fn take(&self) -> Option<Answer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl Storage for BTreeMap<String, Vec<u8>> {
    fn read(&self, key: &str) -> Result<Option<Vec<u8>>, StorageError> {
        Ok(self.get(key).cloned())
    }

    fn write(&mut self, key: &str, bytes: Option<&[u8]>) -> Result<(), StorageError> {
        match bytes {
            Some(bytes) => self.insert(key.into(), bytes.into()),
            None => self.remove(key),
        };
        Ok(())
    }

    fn fetch(&mut self, prefix: &str) -> Pending {
        let found = self.iter().filter(|(key, _)| key.starts_with(prefix));
        Pending::answered(Ok(found.map(|(key, bytes)| (key.clone(), bytes.clone())).collect()))
    }

    fn put(&mut self, key: &str, bytes: Option<Vec<u8>>) -> Pending {
        Pending::answered(self.write(key, bytes.as_deref()).map(|()| Vec::new()))
    }
}

//! Where the host keeps what lasts.

/// Storage is blocked, full or failing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StorageError;

/// Where the host keeps saves. A key is a name, or a game's id, a slash and a name.
pub trait Storage {
    /// `None` if nothing is stored under `key`.
    fn read(&self, key: &str) -> Result<Option<Vec<u8>>, StorageError>;

    /// Replaces what is stored, whole or not at all.
    fn write(&mut self, key: &str, bytes: &[u8]) -> Result<(), StorageError>;
}

impl Storage for std::collections::BTreeMap<String, Vec<u8>> {
    fn read(&self, key: &str) -> Result<Option<Vec<u8>>, StorageError> {
        Ok(self.get(key).cloned())
    }

    fn write(&mut self, key: &str, bytes: &[u8]) -> Result<(), StorageError> {
        self.insert(key.into(), bytes.into());
        Ok(())
    }
}

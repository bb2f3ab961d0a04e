//! Bounds the recordings that a host holds at once: those being read, those waiting and those being played.

use crate::host::Reply;
use std::sync::{Arc, Mutex, PoisonError};

const MAX_WAITING: usize = 32;
const MAX_FROM_ONE_ADDRESS: usize = 8;

/// Each one's address.
#[derive(Clone, Default)]
pub struct Waiting(Arc<Mutex<Vec<String>>>);

/// It is given up when it is dropped.
pub struct Place(Waiting, String);

impl Waiting {
    pub fn join(&self, address: &str) -> Result<Place, Reply> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if all.len() >= MAX_WAITING
            || all.iter().filter(|other| *other == address).count() >= MAX_FROM_ONE_ADDRESS
        {
            return Err(Reply::error(
                503,
                "queue",
                "too many recordings are waiting to be played: try again",
            ));
        }
        all.push(address.into());
        Ok(Place(self.clone(), address.into()))
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut all = self.0.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(index) = all.iter().position(|address| *address == self.1) {
            all.swap_remove(index);
        }
    }
}

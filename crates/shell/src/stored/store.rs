//! Saves in the host's storage. What cannot be read is reported and never overwritten.

use super::notice::{Notice, Tone};
use crate::host::{Pending, Storage, StorageError};
use hotarubi_core::host::{
    Envelope, Fault, MAX_SAVE_BYTES, SaveCheck, Spec, byte_sum, check, decode, encode,
};
use hotarubi_core::{Phrase, Recording, RecordingError, Save};

const FORMAT: Envelope = Envelope { version: 1, name: b"HOTARUBI-SAVE", sum: byte_sum };

pub const OFF: Phrase = Phrase::new(
    "Saving is off: storage is blocked or full.",
    "保存はオフです：ストレージが使えないか、いっぱいです。",
);
const DAMAGED: Phrase = Phrase::new(
    "A damaged save was left untouched, and saving is off for:",
    "壊れたセーブをそのまま残しました。保存はオフです：",
);
const NEWER: Phrase = Phrase::new(
    "A save from a newer version was left untouched, and saving is off for:",
    "新しいバージョンのセーブをそのまま残しました。保存はオフです：",
);
pub const UNREADABLE: Phrase = Phrase::new(
    "The game's save does not read back as its own type, so it was not stored:",
    "ゲームのセーブを読み戻せないため、保存しませんでした：",
);

/// The key of one of a game's own things.
pub fn key(spec: &Spec, name: &str) -> String {
    format!("{}/{name}", spec.id)
}

pub struct Store {
    storage: Box<dyn Storage>,
    /// These last until the program ends, so that with saving off the player still keeps what they have set and won.
    unwritten: Vec<Unwritten>,
    /// The large things that are being written.
    puts: Vec<Pending>,
    pub notice: Option<Notice>,
}

struct Unwritten {
    key: String,
    encoded: Vec<u8>,
    /// What storage held then. Once another tab has changed that, it is the newer.
    instead_of: Vec<u8>,
}

impl Store {
    pub fn new(storage: Box<dyn Storage>) -> Self {
        Self { storage, unwritten: Vec::new(), puts: Vec::new(), notice: None }
    }

    pub fn warn(&mut self, words: Phrase, subject: &str) {
        self.notice = Some(Notice::new(Tone::Lasting, words, subject));
    }

    /// Tells the player of something that went wrong with `subject`, on the next menu.
    pub fn report_failure(&mut self, words: Phrase, subject: String) {
        self.notice = Some(Notice::new(Tone::Failure, words, subject));
    }

    /// The player has left the screen that showed it.
    pub fn drop_passing_notice(&mut self) {
        self.notice.take_if(|notice| notice.is_passing());
    }

    /// `Err` if the key holds something that must not be overwritten.
    pub fn read<T>(
        &mut self,
        key: &str,
        parse: impl FnOnce(&[u8]) -> Result<T, Fault>,
    ) -> Result<Option<T>, ()> {
        match self.storage.read(key).map(|bytes| bytes.as_deref().map(parse).transpose()) {
            Ok(Ok(value)) => return Ok(value),
            Ok(Err(fault)) => self.warn_unread(fault, key),
            Err(StorageError) => self.warn(OFF, ""),
        }
        Err(())
    }

    pub fn warn_unread(&mut self, fault: Fault, key: &str) {
        self.warn(if fault == Fault::Newer { NEWER } else { DAMAGED }, key);
    }

    pub fn fetch(&mut self, prefix: &str) -> Pending {
        self.storage.fetch(prefix)
    }

    pub fn put(&mut self, key: &str, bytes: Option<Vec<u8>>) {
        self.puts.push(self.storage.put(key, bytes));
        self.is_busy();
    }

    /// Whether any large thing is still being written. The player is told of those that failed.
    pub fn is_busy(&mut self) -> bool {
        while let Some(answer) = self.puts.first().and_then(Pending::take) {
            self.puts.remove(0);
            if answer.is_err() {
                self.warn(OFF, "");
            }
        }
        !self.puts.is_empty()
    }

    pub fn finish(&mut self) {
        self.storage.finish();
    }

    pub fn write(&mut self, key: &str, bytes: Option<&[u8]>) -> bool {
        self.storage.write(key, bytes).map_err(|_| self.warn(OFF, "")).is_ok()
    }

    fn read_encoded(&mut self, key: &str, check: SaveCheck) -> Result<Option<Vec<u8>>, ()> {
        self.read(key, |bytes| {
            FORMAT.open::<&[u8]>(bytes).and_then(|body| check(body).map(|()| body.to_vec()))
        })
    }

    /// A save as [`encode`] made it, or no bytes.
    pub fn load_encoded(&mut self, key: &str, check: SaveCheck) -> Vec<u8> {
        let stored = self.read_encoded(key, check).ok().flatten().unwrap_or_default();
        let unwritten = self.unwritten.iter().find(|each| each.key == key && each.instead_of == stored);
        unwritten.map_or(stored, |unwritten| unwritten.encoded.clone())
    }

    /// True if it was stored. The key is read again first, since another tab may have written it.
    pub fn save_encoded(&mut self, key: &str, encoded: &[u8], check: SaveCheck) -> bool {
        // Stored, it would pass for damage and block every later save.
        if check(encoded).is_err() {
            self.warn(UNREADABLE, key);
            return false;
        }
        let stored = self.read_encoded(key, check);
        let is_written = stored.is_ok() && self.write(key, Some(&FORMAT.seal(&encoded)));
        self.unwritten.retain(|each| each.key != key);
        if !is_written {
            let instead_of = stored.ok().flatten().unwrap_or_default();
            self.unwritten.push(Unwritten { key: key.into(), encoded: encoded.into(), instead_of });
        }
        is_written
    }

    pub fn load<T: Save>(&mut self, key: &str) -> T {
        decode(&self.load_encoded(key, check::<T>)).unwrap_or_default()
    }

    pub fn save<T: Save>(&mut self, key: &str, value: &T) -> bool {
        let mut encoded = Vec::new();
        encode(value, MAX_SAVE_BYTES, &mut encoded).expect("the engine's own saves are small");
        self.save_encoded(key, &encoded, check::<T>)
    }

    fn read_recording(&mut self, key: &str) -> Result<Option<Recording>, ()> {
        let fault = |error| if error == RecordingError::Newer { Fault::Newer } else { Fault::Damaged };
        self.read(key, |bytes| Recording::from_bytes(bytes).map_err(fault))
    }

    pub fn load_recording(&mut self, key: &str) -> Option<Recording> {
        self.read_recording(key).ok().flatten()
    }

    /// Leaves out the contents of its slots. True if it was stored.
    pub fn save_recording(&mut self, key: &str, recording: &Recording) -> bool {
        self.read_recording(key).is_ok() && self.write(key, Some(&recording.to_lean_bytes()))
    }
}

//! Where files enter a game. Decoding them is `hotarubi-assets`' work, and fetching them the host's.

use crate::language::Phrase;
use hotarubi_synth::Clip;
use std::rc::Rc;

/// No file may be larger.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// The cause to give for a file that is.
pub const TOO_LARGE: &str = "it is larger than 256 MiB";

/// How a [`Load`] stands.
#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// It has no file to load.
    Empty,
    /// From 0 to 1.
    Loading(f32),
    /// It can be used.
    Ready,
    /// The file's name, and what is wrong with it.
    Failed(Rc<str>),
}

/// Something made from a file, and from any others that the file names.
pub trait Load {
    /// Forgets what it holds, and starts on the file at `path`.
    fn restart(&self, path: Option<&str>);

    /// A file to fetch. Each is given once.
    fn next_wanted(&self) -> Option<String>;

    /// This part of a file, from 0 to 1, has come.
    fn note_progress(&self, path: &str, part: f32);

    /// A file has come, or will not for the cause given.
    fn receive(&self, path: &str, bytes: Result<Vec<u8>, String>);

    /// How it stands.
    fn status(&self) -> Status;

    /// What was loaded, if it is for the synthesiser.
    fn clip(&self) -> Option<Clip> {
        None
    }

    /// Stands for what was loaded, if a game's rules can read it.
    fn rules_hash(&self) -> Option<u64> {
        None
    }

    /// What the game's maker should know of what was loaded.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// A file that the player may bring.
#[derive(Clone)]
pub struct Pick {
    /// On the title's button.
    pub label: Phrase,
    /// Such as `vrm`.
    pub extension: &'static str,
    /// What it is loaded into.
    pub load: Rc<dyn Load>,
}

#[derive(Clone, Default)]
pub struct Loads {
    pub needed: Vec<Rc<dyn Load>>,
    pub pick: Option<Pick>,
}

impl std::fmt::Debug for Loads {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Loads").finish_non_exhaustive()
    }
}

impl Loads {
    /// Eight bytes for each file that the rules can read.
    pub fn rules_hashes(&self) -> Vec<u8> {
        self.needed.iter().filter_map(|load| load.rules_hash()).flat_map(u64::to_le_bytes).collect()
    }

    pub fn are_ready(&self) -> bool {
        self.needed.iter().all(|load| load.status() == Status::Ready)
    }
}

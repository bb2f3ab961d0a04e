//! What a decoder reads from, and what it says when it cannot.

use hotarubi_core::Checksum;
use std::cell::RefCell;
use std::fmt;

/// A file's name, and what is wrong with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AssetError {
    path: String,
    cause: String,
}

impl AssetError {
    /// `cause` reads on from the name, as in "it is cut off".
    pub fn new(path: &str, cause: impl fmt::Display) -> Self {
        // A cause may quote the file, which may hold anything.
        let shown = |text: &str| text.chars().filter(|letter| !letter.is_control()).take(400).collect();
        Self { path: shown(path), cause: shown(&cause.to_string()) }
    }
}

impl fmt::Display for AssetError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.path, self.cause)
    }
}

impl std::error::Error for AssetError {}

/// Something that is made from a file.
pub trait Decode: Sized + 'static {
    /// Reads the file at `path`, and any others that it names. If this fails after asking for files that have
    /// not come yet, they are fetched and it is called again: ask for all that you know of before giving up.
    fn decode(path: &str, files: &Files) -> Result<Self, AssetError>;

    /// A checksum of all in it that a game's rules can read, if they can read any. A recording made with another is
    /// refused, rather than misplayed.
    fn rules_hash(&self) -> Option<u64> {
        None
    }

    /// What was left out or guessed at, each as a cause. The engine prints them to the console.
    fn warnings(&self) -> &[String] {
        &[]
    }
}

impl Decode for Vec<u8> {
    fn decode(path: &str, files: &Files) -> Result<Self, AssetError> {
        files.read(path).map(Self::from)
    }

    fn rules_hash(&self) -> Option<u64> {
        Some(self.checksum(0))
    }
}

/// Files by their paths, which have `/` between folders.
#[derive(Default)]
pub struct Files {
    pub(crate) known: Vec<(String, Result<Vec<u8>, String>)>,
    /// Asked for, and not known.
    pub(crate) missed: RefCell<Vec<String>>,
}

impl Files {
    /// One asset is made of at most this many.
    pub(crate) const MOST: usize = 256;

    /// With one more file, such as one from `include_bytes!`.
    #[must_use]
    pub fn with(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.known.push((path.into(), Ok(bytes.into())));
        self
    }

    /// A file's contents.
    pub fn read(&self, path: &str) -> Result<&[u8], AssetError> {
        if let Some((_, file)) = self.known.iter().find(|(known, _)| known == path) {
            return file.as_deref().map_err(|cause| AssetError::new(path, cause));
        }
        let mut missed = self.missed.borrow_mut();
        if missed.len() <= Self::MOST && !missed.iter().any(|known| known == path) {
            missed.push(path.into());
        }
        Err(AssetError::new(path, "it is not there"))
    }

    /// The path of the file that the one at `path` calls `name`. A file may name others only by relative paths.
    pub fn beside(path: &str, name: &str) -> Result<String, AssetError> {
        if name.starts_with(['/', '\\']) || name.contains(':') {
            return Err(AssetError::new(name, "it is not a relative path"));
        }
        let mut parts: Vec<&str> = path.split('/').collect();
        parts.pop();
        for part in name.split(['/', '\\']) {
            match (part, parts.last()) {
                ("" | ".", _) => {}
                ("..", Some(&last)) if !matches!(last, "" | "." | "..") => _ = parts.pop(),
                _ => parts.push(part),
            }
        }
        Ok(parts.join("/"))
    }

    /// As [`beside`](Self::beside), with a failure as the cause for the file at `path`. Editors may write a whole path
    /// on the artist's machine, and then the file is looked for under its last part.
    #[cfg(any(feature = "sheet", feature = "map"))]
    pub(crate) fn named_in(path: &str, name: &str) -> Result<String, String> {
        let last_part = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let found = Self::beside(path, name).or_else(|_| Self::beside(path, last_part));
        found.map_err(|fault| format!("it needs {fault}"))
    }

    /// Whether a file could be had, if that is known yet. Asking does not fetch it.
    #[cfg(any(feature = "ldtk", feature = "sheet"))]
    pub(crate) fn is_there(&self, path: &str) -> Option<bool> {
        self.known.iter().find(|(known, _)| known == path).map(|(_, file)| file.is_ok())
    }
}

/// Says what `bytes` are, if not what was `wanted`. Many hosts answer a miss with a page of their own.
pub(crate) fn mistaken_for(wanted: &str, bytes: &[u8]) -> String {
    let start = without_bom(bytes).trim_ascii_start();
    let begins = |magic: &[u8]| start.get(..magic.len()).is_some_and(|head| head.eq_ignore_ascii_case(magic));
    let kinds: [(&[u8], &str); 16] = [
        (b"<!doctype html", "an HTML page"),
        (b"<html", "an HTML page"),
        (b"version https://git-lfs", "a Git LFS pointer"),
        (b"PK\x03\x04", "a zip archive"),
        (b"\x89PNG", "a PNG image"),
        (b"\xff\xd8\xff", "a JPEG image"),
        (b"GIF8", "a GIF image"),
        (b"BM", "a BMP image"),
        (b"RIFF", "a WebP or WAV file"),
        (b"OggS", "an Ogg file"),
        (b"ID3", "an MP3 file"),
        (b"fLaC", "a FLAC file"),
        (b"8BPS", "a Photoshop file"),
        (b"wOF", "a WOFF font"),
        (b"\xff\xfe", "UTF-16 text"),
        (b"\xfe\xff", "UTF-16 text"),
    ];
    match kinds.into_iter().find(|(magic, _)| begins(magic)) {
        Some((_, kind)) => format!("it is {kind}, not {wanted}"),
        None if bytes.get(4..8) == Some(b"ftyp") => format!("it is an M4A or MP4 file, not {wanted}"),
        None if bytes.is_empty() => "it is empty".into(),
        None => format!("it is not {wanted}"),
    }
}

pub(crate) fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)
}

//! A game's handles on what it loads, and the state of one load. The host brings the bytes.

use crate::{AssetError, Decode, Files};
use hotarubi_core::host::{Load, MAX_FILE_BYTES, Status};
use hotarubi_core::{Clip, Frame, Sound, Track};
use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

/// The files of one asset, together.
const MAX_TOTAL_BYTES: usize = 2 * MAX_FILE_BYTES;

enum State<T> {
    Empty,
    Loading(Fetching),
    /// With its path.
    Ready(Rc<T>, String),
    Failed(AssetError, Rc<str>),
}

struct Fetching {
    path: String,
    files: Files,
    /// Each file that has yet to come, and how much of it has once the host has taken it on.
    awaited: Vec<(String, Option<f32>)>,
}

impl Fetching {
    /// `None` while there is more to fetch.
    fn attempt<T: Decode>(&mut self) -> Option<Result<T, AssetError>> {
        let bytes = self.files.known.iter().flat_map(|(_, file)| file).map(Vec::len).sum::<usize>();
        if bytes > MAX_TOTAL_BYTES {
            return Some(Err(AssetError::new(
                &self.path,
                "with the files that it names, it is larger than 512 MiB",
            )));
        }
        if !self.awaited.is_empty() {
            return None;
        }
        let (result, missed) = (T::decode(&self.path, &self.files), self.files.missed.take());
        if result.is_ok() || missed.is_empty() {
            return Some(result);
        }
        if self.files.known.len() + missed.len() > Files::MOST {
            return Some(Err(AssetError::new(&self.path, "it is made of more than 256 files")));
        }
        self.awaited.extend(missed.into_iter().map(|path| (path, None)));
        None
    }
}

/// A file that the game needs. Hand it to [`Config::load`](hotarubi_core::Config::load), and
/// [`get`](Self::get) it when the game is built. Clones share one load.
pub struct Asset<T>(Rc<RefCell<State<T>>>);

impl<T> Clone for Asset<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Decode> Asset<T> {
    /// On the web, `path` starts from the page. Natively it starts from the package's folder under Cargo, and
    /// otherwise from the program's. It has `/` between folders.
    pub fn new(path: &str) -> Self {
        let Picked(asset) = Picked::default();
        asset.restart(Some(path));
        asset
    }

    /// What was loaded. In a test, where there is no progress screen, it is read from the disk now.
    ///
    /// # Panics
    /// If it cannot be had. After [`Config::load`](hotarubi_core::Config::load) that cannot happen: the
    /// player is told, and the game is never built.
    pub fn get(&self) -> Rc<T> {
        self.finish().unwrap_or_else(|fault| panic!("{fault}"))
    }

    pub(crate) fn finish(&self) -> Result<Rc<T>, AssetError> {
        #[cfg(not(target_arch = "wasm32"))]
        while crate::serve_one(self) {}
        match &*self.0.borrow() {
            State::Ready(value, _) => Ok(value.clone()),
            State::Failed(fault, _) => Err(fault.clone()),
            State::Loading(Fetching { path, .. }) => {
                Err(AssetError::new(path, "it was not handed to Config::load"))
            }
            State::Empty => Err(AssetError::new("an asset", "it has no file")),
        }
    }
}

impl Asset<Clip> {
    /// The clip as an effect, for `tick.play` or `tick.sustain`. It can be had before the file has loaded.
    pub fn sound(&self) -> Sound {
        self.named(Sound::clip)
    }

    /// The clip as looped music, for `Config::music` or `tick.music`. It can be had before the file has loaded.
    pub fn track(&self) -> Track {
        self.named(Track::clip)
    }

    fn named<T>(&self, make: fn(&str) -> T) -> T {
        match &*self.0.borrow() {
            State::Ready(_, path) | State::Loading(Fetching { path, .. }) => make(path),
            State::Empty | State::Failed(..) => make(""),
        }
    }
}

impl<T: Decode> Load for Asset<T> {
    fn clip(&self) -> Option<Clip> {
        let State::Ready(value, _) = &*self.0.borrow() else { return None };
        (&**value as &dyn Any).downcast_ref().cloned()
    }

    fn rules_hash(&self) -> Option<u64> {
        let State::Ready(value, _) = &*self.0.borrow() else { return None };
        value.rules_hash()
    }

    fn warnings(&self) -> Vec<String> {
        let State::Ready(value, path) = &*self.0.borrow() else { return Vec::new() };
        value.warnings().iter().map(|cause| AssetError::new(path, cause).to_string()).collect()
    }

    fn restart(&self, path: Option<&str>) {
        let fetching = |path: &str| Fetching {
            path: path.into(),
            files: Files::default(),
            awaited: vec![(path.into(), None)],
        };
        self.0.replace(path.map(fetching).map_or(State::Empty, State::Loading));
    }

    fn next_wanted(&self) -> Option<String> {
        let State::Loading(fetching) = &mut *self.0.borrow_mut() else { return None };
        let (path, part) = fetching.awaited.iter_mut().find(|(_, part)| part.is_none())?;
        *part = Some(0.0);
        Some(path.clone())
    }

    fn note_progress(&self, path: &str, part: f32) {
        if let State::Loading(fetching) = &mut *self.0.borrow_mut()
            && let Some(file) = fetching.awaited.iter_mut().find(|file| file.0 == path)
        {
            file.1 = Some(part.clamp(0.0, 1.0));
        }
    }

    fn receive(&self, path: &str, bytes: Result<Vec<u8>, String>) {
        let state = &mut *self.0.borrow_mut();
        let State::Loading(fetching) = state else { return };
        let Some(place) = fetching.awaited.iter().position(|file| file.0 == path) else { return };
        fetching.files.known.push((fetching.awaited.remove(place).0, bytes));
        match fetching.attempt() {
            Some(Ok(value)) => *state = State::Ready(Rc::new(value), std::mem::take(&mut fetching.path)),
            Some(Err(fault)) => *state = State::Failed(fault.clone(), fault.to_string().into()),
            None => {}
        }
    }

    fn status(&self) -> Status {
        match &*self.0.borrow() {
            State::Empty => Status::Empty,
            State::Ready(..) => Status::Ready,
            State::Failed(_, message) => Status::Failed(message.clone()),
            State::Loading(Fetching { files, awaited, .. }) => {
                let done = files.known.len() as f32 + awaited.iter().filter_map(|file| file.1).sum::<f32>();
                Status::Loading(done / (files.known.len() + awaited.len()) as f32)
            }
        }
    }
}

/// A file that the player may bring. Hand it to [`Config::pick`](hotarubi_core::Config::pick). It can be read
/// only with a [`Frame`], so that it can change no rule and no replay. Clones share one file.
pub struct Picked<T>(Asset<T>);

impl<T> Default for Picked<T> {
    fn default() -> Self {
        Self(Asset(Rc::new(RefCell::new(State::Empty))))
    }
}

impl<T> Clone for Picked<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Picked<T> {
    /// What the player has brought, unless the last file that they tried was refused.
    pub fn get(&self, _frame: &Frame) -> Option<Rc<T>> {
        if let State::Ready(value, _) = &*self.0.0.borrow() { Some(value.clone()) } else { None }
    }
}

impl<T: Decode> Load for Picked<T> {
    fn restart(&self, path: Option<&str>) {
        self.0.restart(path);
    }

    fn next_wanted(&self) -> Option<String> {
        self.0.next_wanted()
    }

    fn note_progress(&self, path: &str, part: f32) {
        self.0.note_progress(path, part);
    }

    fn receive(&self, path: &str, bytes: Result<Vec<u8>, String>) {
        self.0.receive(path, bytes);
    }

    fn status(&self) -> Status {
        self.0.status()
    }
}

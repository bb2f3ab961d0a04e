//! Sprite sheets from Aseprite and TexturePacker.

#[cfg(feature = "aseprite")]
mod drawing;
#[cfg(feature = "sheet")]
mod json;
mod rounds;

use crate::{AssetError, Decode, Files, image};
use hotarubi_core::Sprite;

/// The frames of a sprite sheet, and its animations.
#[derive(Debug)]
pub struct Sheet {
    frames: Vec<Sprite>,
    names: Vec<String>,
    tags: Vec<Tag>,
    /// Every frame in order.
    whole: Tag,
    warnings: Vec<String>,
}

/// An animation: Aseprite's tag, or TexturePacker's list of frames.
#[derive(Clone, Debug)]
pub struct Tag {
    name: String,
    /// A frame, and the millisecond on which it ends. Never empty.
    steps: Vec<(usize, u64)>,
    loops: bool,
}

impl Decode for Sheet {
    fn decode(path: &str, files: &Files) -> Result<Self, AssetError> {
        let bytes = files.read(path)?;
        let is_named_so =
            [".ase", ".aseprite"].iter().any(|ending| path.to_ascii_lowercase().ends_with(ending));
        let read = match is_named_so || image::is_of_aseprite(bytes) {
            #[cfg(feature = "aseprite")]
            true => drawing::read(path, bytes),
            #[cfg(not(feature = "aseprite"))]
            true => Err(image::NO_ASEPRITE.into()),
            #[cfg(feature = "sheet")]
            false => json::read(path, files),
            #[cfg(not(feature = "sheet"))]
            false => Err("it is not Aseprite's, and the game was built without the feature \"sheet\"".into()),
        };
        read.map_err(|cause| AssetError::new(path, cause))
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl Sheet {
    /// In the file's order. Those of other packs come after, in the order that they are named.
    pub fn frames(&self) -> &[Sprite] {
        &self.frames
    }

    /// The frames' names, in the same order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// The first frame of this name, with or without its ending.
    ///
    /// # Panics
    /// If there is none. The message lists some that there are.
    pub fn frame(&self, name: &str) -> &Sprite {
        let stems =
            || self.names().position(|own| own.rsplit_once('.').is_some_and(|(stem, _)| stem == name));
        let index = self.names().position(|own| own == name).or_else(stems);
        &self.frames[index.unwrap_or_else(|| missing("frame", name, self.names()))]
    }

    /// In the file's order. Two may share a name.
    pub fn tags(&self) -> &[Tag] {
        &self.tags
    }

    /// The first tag of this name. `""` is every frame in order.
    ///
    /// # Panics
    /// If there is none. The message lists those that there are.
    pub fn tag(&self, name: &str) -> &Tag {
        let found = self.tags.iter().chain([&self.whole]).find(|tag| tag.name == name);
        found.unwrap_or_else(|| missing("tag", name, self.tags.iter().map(Tag::name)))
    }

    /// What [a tag](Self::tag) shows this long after it began. See [`Tag::frame_at`].
    pub fn play(&self, tag: &str, seconds: f32) -> &Sprite {
        &self.frames[self.tag(tag).frame_at(seconds)]
    }
}

fn missing<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> ! {
    panic!("the sheet has no {kind} {name:?}. It has {:?}", Vec::from_iter(known.take(20)))
}

impl Tag {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The indices into [`Sheet::frames`] of one round. A ping-pong over three frames has 0, 1, 2, 1.
    pub fn frames(&self) -> impl Iterator<Item = usize> {
        self.steps.iter().map(|step| step.0)
    }

    /// The length of one round.
    pub fn seconds(&self) -> f32 {
        self.milliseconds() as f32 / 1000.0
    }

    /// The index of the frame on show this long after it began. It loops, unless Aseprite gave it a count of
    /// repeats: those are its one round, and it then stays on its last frame.
    pub fn frame_at(&self, seconds: f32) -> usize {
        // To the nearest, since 0.1 s is a hair short of 100 ms in some sums.
        let now = (f64::from(seconds) * 1000.0 + 0.5) as u64;
        let now = if self.loops { now % self.milliseconds() } else { now.min(self.milliseconds() - 1) };
        self.steps[self.steps.partition_point(|step| step.1 <= now)].0
    }

    fn milliseconds(&self) -> u64 {
        self.steps[self.steps.len() - 1].1
    }
}

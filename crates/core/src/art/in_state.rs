//! A game can hold art among its fields. It counts for nothing there, so new art does not spoil its recordings.

use super::font::Font;
use super::mesh::Mesh;
use super::sprite::Sprite;
use super::sprite_set::SpriteSet;
use super::texture::Texture;
use crate::state::{Checksum, Restore, StateReader, StateWriter, restore_as};
use hotarubi_synth::{Command, Sound, Track};

macro_rules! as_nothing {
    ($($kind:ident),*) => {$(
        impl Checksum for $kind {
            fn checksum(&self, sum: u64) -> u64 {
                sum
            }
        }
    )*};
}
as_nothing!(Font, Mesh, Sound, Sprite, SpriteSet, Texture, Track);

macro_rules! as_built {
    ($($kind:ident),*) => {$(
        /// It stays as set-up made it.
        impl Restore for $kind {
            fn store(&self, _: &mut StateWriter) {}

            fn restore(&mut self, _: &mut StateReader) {}
        }
    )*};
}
as_built!(Font, Mesh, Sprite, SpriteSet, Texture);

restore_as!(Sound, [u32; Command::WORDS], |&sound| Command::Play(sound).to_words(), |words| {
    if let Command::Play(sound) = Command::from_words(&words)? { Some(sound) } else { None }
});
restore_as!(
    Track,
    [u32; Command::WORDS],
    |&track| Command::Music { track: Some(track), fade: 0.0 }.to_words(),
    |words| { if let Command::Music { track, .. } = Command::from_words(&words)? { track } else { None } }
);

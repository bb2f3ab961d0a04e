//! A game can hold art among its fields. It counts for nothing there, so new art does not spoil its recordings.

use super::font::Font;
use super::mesh::Mesh;
use super::sprite::Sprite;
use super::texture::Texture;
use crate::state::Checksum;
use hotarubi_synth::{Sound, Track};

macro_rules! as_nothing {
    ($($kind:ident),*) => {$(
        impl Checksum for $kind {
            fn checksum(&self, sum: u64) -> u64 {
                sum
            }
        }
    )*};
}
as_nothing!(Font, Mesh, Sound, Sprite, Texture, Track);

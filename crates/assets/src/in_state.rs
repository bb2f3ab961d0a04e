//! A game can hold these among its fields. They never change, so they are in no checksum and no snapshot, and new art
//! does not spoil a recording. One of a map holds its hash once.

use hotarubi_core::{Checksum, Restore, StateReader, StateWriter};

macro_rules! as_nothing {
    ($kind:ty $(, $parameter:ident)?) => {
        impl$(<$parameter>)? Checksum for $kind {
            fn checksum(&self, sum: u64) -> u64 {
                sum
            }
        }

        /// It stays as set-up made it.
        impl$(<$parameter>)? Restore for $kind {
            fn store(&self, _: &mut StateWriter) {}

            fn restore(&mut self, _: &mut StateReader) {}
        }
    };
}

as_nothing!(crate::Picked<T>, T);
#[cfg(any(feature = "aseprite", feature = "sheet"))]
as_nothing!(crate::Sheet);
#[cfg(feature = "map")]
as_nothing!(crate::Map);
#[cfg(feature = "ldtk")]
as_nothing!(crate::Levels);
#[cfg(feature = "gltf")]
as_nothing!(crate::Model);
#[cfg(feature = "vrm")]
as_nothing!(crate::Avatar);

//! `Restore` for numbers, vectors and the standard library's containers.

use super::restore::{Restore, StateReader, StateWriter, TYPES};
use glam::{IVec2, Quat, Vec2, Vec3};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::ops::Range;

macro_rules! as_little_endian {
    ($($kind:ty),*) => {$(
        impl Restore for $kind {
            #[inline]
            fn store(&self, out: &mut StateWriter) {
                out.bytes.extend_from_slice(&self.to_le_bytes());
            }

            #[inline]
            fn restore(&mut self, from: &mut StateReader) {
                from.replace(self);
            }

            #[inline]
            fn rebuild(from: &mut StateReader) -> Option<Self> {
                from.array().map(Self::from_le_bytes)
            }
        }
    )*};
}
as_little_endian!(u8, u16, u32, u64, i8, i16, i32, i64, f32, f64);

/// Stores a type as a plainer one. The way back gives `None` for what is no such value.
macro_rules! restore_as {
    ($kind:ty, $plain:ty, $there:expr, $back:expr) => {
        impl Restore for $kind {
            #[inline]
            fn store(&self, out: &mut StateWriter) {
                let there: fn(&Self) -> $plain = $there;
                there(self).store(out);
            }

            #[inline]
            fn restore(&mut self, from: &mut StateReader) {
                from.replace(self);
            }

            #[inline]
            fn rebuild(from: &mut StateReader) -> Option<Self> {
                let back: fn($plain) -> Option<Self> = $back;
                let value = back(<$plain>::rebuild(from)?);
                from.require(value, stringify!($kind))
            }
        }
    };
}
pub(crate) use restore_as;

restore_as!(bool, u8, |&flag| flag.into(), |byte| (byte < 2).then_some(byte == 1));
restore_as!(char, u32, |&letter| letter.into(), char::from_u32);
restore_as!(usize, u64, |&number| number as u64, |number| number.try_into().ok());
restore_as!(Vec2, [f32; 2], Vec2::to_array, |parts| Some(parts.into()));
restore_as!(IVec2, [i32; 2], IVec2::to_array, |parts| Some(parts.into()));
restore_as!(Vec3, [f32; 3], Vec3::to_array, |parts| Some(parts.into()));
restore_as!(Quat, [f32; 4], |quat| quat.to_array(), |parts| Some(Quat::from_array(parts)));

macro_rules! as_parts {
    ($($part:ident $place:tt)*) => {
        #[allow(unused_variables, reason = "the empty tuple has no parts")]
        impl<$($part: Restore),*> Restore for ($($part,)*) {
            #[inline]
            fn store(&self, out: &mut StateWriter) {
                $(self.$place.store(out);)*
            }

            fn restore(&mut self, from: &mut StateReader) {
                $(self.$place.restore(from);)*
            }

            #[inline]
            fn rebuild(from: &mut StateReader) -> Option<Self> {
                Some(($($part::rebuild(from)?,)*))
            }
        }
    };
}
as_parts!();
as_parts!(A 0 B 1);
as_parts!(A 0 B 1 C 2);
as_parts!(A 0 B 1 C 2 D 3);

impl<T: Restore, const N: usize> Restore for [T; N] {
    #[inline]
    fn store(&self, out: &mut StateWriter) {
        self.iter().for_each(|item| item.store(out));
    }

    fn restore(&mut self, from: &mut StateReader) {
        self.iter_mut().for_each(|item| item.restore(from));
    }

    #[inline]
    fn rebuild(from: &mut StateReader) -> Option<Self> {
        let items: [Option<T>; N] = std::array::from_fn(|_| T::rebuild(from));
        items.iter().all(Option::is_some).then(|| items.map(|item| item.expect("all are there")))
    }
}

impl<T: Restore> Restore for Option<T> {
    #[inline]
    fn store(&self, out: &mut StateWriter) {
        self.is_some().store(out);
        if let Some(value) = self {
            value.store(out);
        }
    }

    fn restore(&mut self, from: &mut StateReader) {
        match self {
            Some(value) if from.enter_variant(1) => value.restore(from),
            _ => from.replace(self),
        }
    }

    #[inline]
    fn rebuild(from: &mut StateReader) -> Option<Self> {
        if bool::rebuild(from)? { T::rebuild(from).map(Some) } else { Some(None) }
    }
}

/// Builds a value by restoring into an empty one.
pub(crate) fn filled<T: Restore>(mut empty: T, from: &mut StateReader) -> Option<T> {
    empty.restore(from);
    from.fault.is_none().then_some(empty)
}

macro_rules! as_list {
    ($($kind:ident $push:ident),*) => {$(
        impl<T: Restore> Restore for $kind<T> {
            fn store(&self, out: &mut StateWriter) {
                out.put_count(self.len());
                self.iter().for_each(|item| item.store(out));
            }

            fn restore(&mut self, from: &mut StateReader) {
                let Some(count) = from.count() else { return };
                self.truncate(count);
                self.iter_mut().for_each(|item| item.restore(from));
                while self.len() < count && let Some(item) = T::rebuild(from) {
                    self.$push(item);
                }
            }

            fn rebuild(from: &mut StateReader) -> Option<Self> {
                filled(Self::new(), from)
            }
        }
    )*};
}
as_list!(Vec push, VecDeque push_back);

impl Restore for String {
    fn store(&self, out: &mut StateWriter) {
        out.put_bytes(self.as_bytes());
    }

    fn restore(&mut self, from: &mut StateReader) {
        let text = from.bytes().and_then(|bytes| str::from_utf8(bytes).ok());
        if let Some(text) = from.require(text, TYPES) {
            text.clone_into(self);
        }
    }

    fn rebuild(from: &mut StateReader) -> Option<Self> {
        filled(Self::new(), from)
    }
}

impl<T: Restore> Restore for Range<T> {
    fn store(&self, out: &mut StateWriter) {
        self.start.store(out);
        self.end.store(out);
    }

    fn restore(&mut self, from: &mut StateReader) {
        self.start.restore(from);
        self.end.restore(from);
    }

    fn rebuild(from: &mut StateReader) -> Option<Self> {
        Some(T::rebuild(from)?..T::rebuild(from)?)
    }
}

macro_rules! as_contents {
    ($kind:ident $(+ $bound:ident)?, $read:ident, $change:ident) => {
        impl<T: Restore $(+ $bound)?> Restore for $kind<T> {
            fn store(&self, out: &mut StateWriter) {
                self.$read().store(out);
            }

            fn restore(&mut self, from: &mut StateReader) {
                self.$change().restore(from);
            }

            fn rebuild(from: &mut StateReader) -> Option<Self> {
                T::rebuild(from).map(Self::new)
            }
        }
    };
}
as_contents!(Box, as_ref, as_mut);
as_contents!(RefCell, borrow, get_mut);
as_contents!(Cell + Copy, get, get_mut);

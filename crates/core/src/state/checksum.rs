//! One number that stands for a game's whole state, the same on every platform.

use glam::{IVec2, Quat, Vec2, Vec3};
use hotarubi_crowd::{Army, Crowd, FlowField, Handle, Layer, Order, Rows, Teams, WallId};

/// State that can be folded into a checksum. Derive it: a hand-written one forgets a field.
///
/// `usize` has no implementation on purpose: its width differs between wasm and native.
pub trait Checksum {
    /// Folds `self` into the running `sum`.
    fn checksum(&self, sum: u64) -> u64;
}

/// Each step is a bijection of `sum`, so one changed value always changes the result.
#[inline]
fn fold(sum: u64, value: u64) -> u64 {
    let mixed = (sum ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ (mixed >> 29)
}

macro_rules! as_integer {
    ($($kind:ty),*) => {$(
        impl Checksum for $kind {
            #[inline]
            fn checksum(&self, sum: u64) -> u64 {
                fold(sum, *self as u64)
            }
        }
    )*};
}
as_integer!(u8, u16, u32, u64, i8, i16, i32, i64, bool, char);

// Platforms disagree on which zero `min` and `max` return and on the bits of a NaN, so each has one hash.
impl Checksum for f32 {
    #[inline]
    fn checksum(&self, sum: u64) -> u64 {
        fold(sum, if self.is_nan() { u64::MAX } else { (self + 0.0).to_bits().into() })
    }
}

impl Checksum for f64 {
    fn checksum(&self, sum: u64) -> u64 {
        fold(sum, if self.is_nan() { u64::MAX } else { (self + 0.0).to_bits() })
    }
}

impl Checksum for Vec2 {
    fn checksum(&self, sum: u64) -> u64 {
        self.to_array().checksum(sum)
    }
}

impl Checksum for IVec2 {
    fn checksum(&self, sum: u64) -> u64 {
        self.to_array().checksum(sum)
    }
}

impl Checksum for Vec3 {
    fn checksum(&self, sum: u64) -> u64 {
        self.to_array().checksum(sum)
    }
}

impl Checksum for Quat {
    fn checksum(&self, sum: u64) -> u64 {
        self.to_array().checksum(sum)
    }
}

fn sequence<'a, T: Checksum + 'a>(items: impl ExactSizeIterator<Item = &'a T>, sum: u64) -> u64 {
    let sum = fold(sum, items.len() as u64);
    items.fold(sum, |sum, item| item.checksum(sum))
}

impl<T: Checksum> Checksum for [T] {
    fn checksum(&self, sum: u64) -> u64 {
        sequence(self.iter(), sum)
    }
}

impl<T: Checksum> Checksum for Vec<T> {
    fn checksum(&self, sum: u64) -> u64 {
        sequence(self.iter(), sum)
    }
}

impl<T: Checksum> Checksum for std::collections::VecDeque<T> {
    fn checksum(&self, sum: u64) -> u64 {
        sequence(self.iter(), sum)
    }
}

impl<T: Checksum, const N: usize> Checksum for [T; N] {
    #[inline]
    fn checksum(&self, sum: u64) -> u64 {
        self.iter().fold(sum, |sum, item| item.checksum(sum))
    }
}

impl Checksum for str {
    fn checksum(&self, sum: u64) -> u64 {
        self.as_bytes().checksum(sum)
    }
}

impl Checksum for String {
    fn checksum(&self, sum: u64) -> u64 {
        self.as_bytes().checksum(sum)
    }
}

impl<T: Checksum> Checksum for Option<T> {
    fn checksum(&self, sum: u64) -> u64 {
        self.as_slice().checksum(sum)
    }
}

impl<T: Checksum + ?Sized> Checksum for &T {
    fn checksum(&self, sum: u64) -> u64 {
        T::checksum(self, sum)
    }
}

impl<T: Checksum + ?Sized> Checksum for Box<T> {
    fn checksum(&self, sum: u64) -> u64 {
        T::checksum(self, sum)
    }
}

impl<T: Checksum + ?Sized> Checksum for std::rc::Rc<T> {
    fn checksum(&self, sum: u64) -> u64 {
        T::checksum(self, sum)
    }
}

impl Checksum for () {
    fn checksum(&self, sum: u64) -> u64 {
        sum
    }
}

impl<A: Checksum, B: Checksum> Checksum for (A, B) {
    fn checksum(&self, sum: u64) -> u64 {
        self.1.checksum(self.0.checksum(sum))
    }
}

impl<A: Checksum, B: Checksum, C: Checksum> Checksum for (A, B, C) {
    fn checksum(&self, sum: u64) -> u64 {
        self.2.checksum(self.1.checksum(self.0.checksum(sum)))
    }
}

impl Checksum for Handle {
    fn checksum(&self, sum: u64) -> u64 {
        fold(sum, self.to_bits())
    }
}

/// Hashes the slot and figures of each row from `first`. Two short loops overlap more rows than one long one.
#[inline]
fn hash_bodies(rows: Rows, first: usize, sums: &mut [u64]) {
    /// Rows whose sums stay in the first-level cache.
    const BLOCK: usize = 512;
    for (first, sums) in (first..).step_by(BLOCK).zip(sums.chunks_mut(BLOCK)) {
        let [x, y, vx, vy, radius, mass, speed] = rows.figures().map(|column| &column[first..][..sums.len()]);
        let slots = &rows.slots[first..][..sums.len()];
        // A crowd holds no NaN.
        let add = |sum: u64, figure: f32| fold(sum, (figure + 0.0).to_bits().into());
        for (row, sum) in sums.iter_mut().enumerate() {
            *sum = add(add(add(fold(0, slots[row].into()), x[row]), y[row]), vx[row]);
        }
        for (row, sum) in sums.iter_mut().enumerate() {
            *sum = add(add(add(add(*sum, vy[row]), radius[row]), mass[row]), speed[row]);
        }
    }
}

impl<T: Checksum + Copy> Checksum for Crowd<T> {
    fn checksum(&self, sum: u64) -> u64 {
        // A batch is on the stack, and zeroing a large one would cost a small crowd more than its hashes.
        let total =
            if self.len() > 4_096 { sum_agents::<T, 16_384>(self) } else { sum_agents::<T, 256>(self) };
        fold(sum, total ^ self.walls_digest())
    }
}

/// Agents are hashed apart and added up, so the CPU overlaps them instead of waiting on one chain. The game's data need not
/// be `Sync`, so threads hash only the bodies, a batch at a time.
#[inline(never)]
fn sum_agents<T: Checksum + Copy, const BATCH: usize>(crowd: &Crowd<T>) -> u64 {
    let (mut total, mut bodies) = (0u64, [0u64; BATCH]);
    for (rows, data) in crowd.tables() {
        for (first, data) in (0..).step_by(BATCH).zip(data.chunks(BATCH)) {
            let bodies = &mut bodies[..data.len()];
            crowd.threads().fill(bodies, |start, bodies| hash_bodies(rows, first + start, bodies));
            for (row, (data, &body)) in (first..).zip(data.iter().zip(&*bodies)) {
                if rows.is_alive(row) {
                    total = total.wrapping_add(data.checksum(body));
                }
            }
        }
    }
    total
}

impl<T: Checksum + Copy> Checksum for Army<T> {
    fn checksum(&self, sum: u64) -> u64 {
        fold(Crowd::checksum(self, sum), self.digest())
    }
}

impl Checksum for WallId {
    fn checksum(&self, sum: u64) -> u64 {
        fold(sum, self.to_bits())
    }
}

impl Checksum for Order {
    fn checksum(&self, sum: u64) -> u64 {
        self.words().checksum(sum)
    }
}

impl Checksum for Teams {
    fn checksum(&self, sum: u64) -> u64 {
        (0..16).fold(sum, |sum, team| self.contains(team).checksum(sum))
    }
}

impl Checksum for Layer {
    fn checksum(&self, sum: u64) -> u64 {
        fold(sum, *self as u64)
    }
}

impl Checksum for FlowField {
    fn checksum(&self, sum: u64) -> u64 {
        fold(sum, self.digest())
    }
}

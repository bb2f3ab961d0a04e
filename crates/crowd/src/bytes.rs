//! Plain data to bytes and back, for storing a crowd. Numbers are little-endian, and a list follows its length.

use std::ops::RangeInclusive;

use bytemuck::Pod;

const _: () = assert!(cfg!(target_endian = "little"), "columns are stored as they lie in memory");

pub(crate) trait Put {
    fn put_all<T: Pod>(&mut self, items: &[T]);

    #[inline]
    fn put<T: Pod>(&mut self, item: T) {
        self.put_all(&[item]);
    }

    fn put_count(&mut self, count: usize) {
        self.put(count as u32);
    }

    fn put_list<T: Pod>(&mut self, items: &[T]) {
        self.put_count(items.len());
        self.put_all(items);
    }
}

impl Put for Vec<u8> {
    #[inline]
    fn put_all<T: Pod>(&mut self, items: &[T]) {
        self.extend_from_slice(bytemuck::cast_slice(items));
    }
}

/// Each call gives `None` if the bytes run out, or hold what they must not.
pub(crate) trait Pull {
    fn pull_all<T: Pod>(&mut self, items: &mut [T]) -> Option<()>;

    #[inline]
    fn pull<T: Pod>(&mut self) -> Option<T> {
        let mut item = [T::zeroed()];
        self.pull_all(&mut item)?;
        Some(item[0])
    }

    fn pull_count(&mut self, most: usize) -> Option<usize> {
        Some(self.pull::<u32>()? as usize).filter(|&count| count <= most)
    }

    #[inline]
    fn pull_flag(&mut self) -> Option<bool> {
        Some(self.pull::<u8>()? != 0)
    }

    #[inline]
    fn pull_figure(&mut self, range: RangeInclusive<f32>) -> Option<f32> {
        self.pull().filter(|figure| range.contains(figure))
    }

    fn pull_figures(&mut self, figures: &mut [f32], range: RangeInclusive<f32>) -> Option<()> {
        self.pull_all(figures)?;
        let (least, most) = range.into_inner();
        // Folded, since a search that stops early is not vectorised.
        ensure(figures.iter().fold(true, |fit, &figure| fit & (least <= figure) & (figure <= most)))
    }

    fn pull_list<T: Pod>(&mut self, list: &mut Vec<T>, most: usize) -> Option<()> {
        list.resize(self.pull_count(most)?, T::zeroed());
        self.pull_all(list)
    }

    /// A list of at most `count` indices into something of that length.
    fn pull_indices(&mut self, list: &mut Vec<u32>, count: usize) -> Option<()> {
        self.pull_list(list, count)?;
        ensure(list.iter().fold(true, |fit, &index| fit & (index < count as u32)))
    }
}

impl Pull for &[u8] {
    #[inline]
    fn pull_all<T: Pod>(&mut self, items: &mut [T]) -> Option<()> {
        let target: &mut [u8] = bytemuck::cast_slice_mut(items);
        target.copy_from_slice(self.split_off(..target.len())?);
        Some(())
    }
}

#[inline]
pub(crate) fn ensure(holds: bool) -> Option<()> {
    holds.then_some(())
}

//! What to store, when another run has saved since this one last looked.

use hotarubi_core::host::SaveType;

/// A run's new value for a save. All are as `encode` makes them, or empty.
pub struct Rewrite<'a> {
    pub ours: &'a [u8],
    /// What the run took to be stored.
    pub base: &'a [u8],
    pub stored: &'a [u8],
    /// A run that was left and continued is older than what has been saved meanwhile.
    pub is_continued: bool,
}

impl Rewrite<'_> {
    /// What to store, in at most `most` bytes, or `None` if what is stored must stay.
    pub fn settle(&self, kind: SaveType, most: usize) -> Option<Vec<u8>> {
        let Self { ours, base, stored, is_continued } = *self;
        if stored.is_empty() || stored == base {
            return Some(ours.into());
        }
        // A type that has a merge of its own takes something from the save into its default.
        let merges =
            !ours.is_empty() && (kind.merge)([&[], &[], stored], most) != (kind.merge)([&[]; 3], most);
        let merged = if merges || !(is_continued || ours.is_empty()) {
            (kind.merge)([ours, base, stored], most)
        } else {
            None
        };
        merged.or_else(|| (!is_continued || stored == ours).then(|| ours.into()))
    }
}

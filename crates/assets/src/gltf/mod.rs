//! glTF 2.0. Every index, offset and count in a file is checked, since a panic would end the game.

mod accessor;
mod clip;
pub(crate) mod document;
pub(crate) mod material;
mod model;
mod primitive;
mod scene;

pub use model::{Model, Pose};

/// What is wrong with a file, to follow its name.
pub(crate) type Outcome<T> = Result<T, String>;

/// How much of something a model may have. It is charged before memory is taken.
struct Allowance {
    what: &'static str,
    most: usize,
    left: usize,
}

impl Allowance {
    const fn new(most: usize, what: &'static str) -> Self {
        Self { what, most, left: most }
    }

    fn take(&mut self, amount: usize) -> Outcome<()> {
        let refusal =
            || format!("it has more than {} {}", hotarubi_core::commas(self.most as u64), self.what);
        self.left = self.left.checked_sub(amount).ok_or_else(refusal)?;
        Ok(())
    }
}

/// A mesh counts each time that a node uses it.
struct Limits {
    nodes: Allowance,
    parts: Allowance,
    vertices: Allowance,
    indices: Allowance,
    joints: Allowance,
    morph_targets: Allowance,
    morph_reads: Allowance,
    morph_shifts: Allowance,
    keyframes: Allowance,
}

impl Limits {
    const DEPTH: usize = 256;
    const USUAL: Self = Self {
        nodes: Allowance::new(20_000, "nodes"),
        parts: Allowance::new(4_000, "mesh parts"),
        vertices: Allowance::new(2_000_000, "vertices"),
        indices: Allowance::new(12_000_000, "triangle corners"),
        joints: Allowance::new(16_000, "joints over all its skins"),
        morph_targets: Allowance::new(100_000, "morph targets"),
        morph_reads: Allowance::new(64_000_000, "vertices over all its morph targets"),
        morph_shifts: Allowance::new(8_000_000, "vertices moved by morph targets"),
        keyframes: Allowance::new(16_000_000, "numbers in its animations"),
    };
}

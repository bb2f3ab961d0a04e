//! What a locked piece is worth.

use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Checksum, Restore)]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

/// What one piece achieved.
#[derive(Clone, Copy, Debug, Default, Restore)]
pub struct Feat {
    pub lines: u32,
    pub spin: Spin,
    pub is_perfect: bool,
    pub is_back_to_back: bool,
    /// The second clear in a row is combo 1.
    pub combo: u32,
    pub points: u32,
}

/// What carries over from one clear to the next.
#[derive(Default, Checksum, Restore)]
pub struct Streaks {
    clears_in_a_row: u32,
    /// Whether the last clear was of four lines or by a spin.
    was_difficult: bool,
}

impl Streaks {
    pub fn judge(&mut self, lines: u32, spin: Spin, is_perfect: bool, level: u32) -> Feat {
        let mut points = match (spin, lines) {
            (Spin::None, _) => [0, 100, 300, 500, 800][lines as usize],
            (Spin::Mini, 0..=2) => 100 << lines,
            _ => 400 * (lines + 1),
        };
        let (mut is_back_to_back, mut combo) = (false, 0);
        if lines > 0 {
            let is_difficult = lines == 4 || spin != Spin::None;
            (is_back_to_back, combo) = (is_difficult && self.was_difficult, self.clears_in_a_row);
            (self.was_difficult, self.clears_in_a_row) = (is_difficult, combo + 1);
        } else {
            self.clears_in_a_row = 0;
        }
        if is_back_to_back {
            points += points / 2;
        }
        if is_perfect {
            points += [0, 800, 1200, 1800, 2000][lines as usize];
        }
        Feat { lines, spin, is_perfect, is_back_to_back, combo, points: (points + 50 * combo) * level }
    }
}

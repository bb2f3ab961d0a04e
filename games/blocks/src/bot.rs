//! A player that weighs every place the piece can reach, and keeps the right column open for four lines at once.

use crate::controls::{HARD_DROP, HOLD, TURN_LEFT, TURN_RIGHT};
use crate::field::{Field, HEIGHT, WIDTH};
use crate::piece::{Piece, Turn};
use crate::rules::{Blocks, ROW, gravity};
use hotarubi_core::prelude::*;

/// Over this many rows it stops waiting for a long piece, and clears what it can.
const CALM_HEIGHT: i32 = 9;

pub fn play(game: &Blocks, bot: &mut Bot) {
    let gravity = gravity(game.level());
    // An easy pace to watch, until the pieces fall too fast for that.
    let pace = (ROW / gravity / 2).clamp(1, 6) as u32;
    if game.ticks % pace != pace - 1 {
        return;
    }
    let planner = Planner::new(&game.field, (gravity * u64::from(pace) + ROW / 2) / ROW);
    let (worth, action) = planner.best(game.falling.piece);
    let other = Piece::spawn(game.held.unwrap_or(game.bag.previews()[0]));
    let swaps = game.can_hold && game.field.fits(other) && planner.best(other).0 > worth + 20;
    bot.tap(if swaps { HOLD } else { action });
}

struct Planner<'a> {
    field: &'a Field,
    rows_a_move: u64,
    is_calm: bool,
}

impl<'a> Planner<'a> {
    fn new(field: &'a Field, rows_a_move: u64) -> Self {
        let is_calm = field.stack_height() <= CALM_HEIGHT && Flaws::of(field, WIDTH).holes == 0;
        Self { field, rows_a_move, is_calm }
    }

    fn sink(&self, piece: Piece) -> Piece {
        (0..self.rows_a_move).fold(piece, |piece, _| self.field.moved(piece, IVec2::Y).unwrap_or(piece))
    }

    /// The worth of the best place that turning and then sliding can reach, and the first move toward it.
    fn best(&self, start: Piece) -> (i32, Action) {
        let mut best = (i32::MIN, HARD_DROP);
        let (right, left) = ((Turn::Right, TURN_RIGHT), (Turn::Left, TURN_LEFT));
        for (count, (turn, key)) in [(0, right), (1, right), (1, left), (2, right)] {
            let turn = |piece, _| Some(self.sink(self.field.turned(piece, turn)?.0));
            let Some(turned) = (0..count).try_fold(start, turn) else { continue };
            for (way, slide) in [(IVec2::NEG_X, Action::LEFT), (IVec2::X, Action::RIGHT)] {
                let slid = |&piece: &Piece| Some(self.sink(self.field.moved(piece, way)?));
                for (slides, piece) in (0..).zip(std::iter::successors(Some(turned), slid)) {
                    // Each move costs a little, so that a plan looks better still once it is begun.
                    let worth = self.worth(self.field.dropped(piece)) - count - slides;
                    if worth > best.0 {
                        best = (
                            worth,
                            if count > 0 {
                                key
                            } else if slides > 0 {
                                slide
                            } else {
                                HARD_DROP
                            },
                        );
                    }
                }
            }
        }
        best
    }

    fn worth(&self, piece: Piece) -> i32 {
        let mut field = *self.field;
        field.put(piece);
        let lines = field.clear() as i32;
        let height: i32 = piece.cells().into_iter().map(|cell| HEIGHT - cell.y).sum();
        let flaws = Flaws::of(&field, if self.is_calm { WIDTH - 1 } else { WIDTH });
        let plugs_the_well = self.is_calm && piece.cells().iter().any(|cell| cell.x == WIDTH - 1);
        let reward = match lines {
            4 => 2000,
            _ if plugs_the_well => -260,
            _ => 35 * lines,
        };
        reward - 11 * height - 32 * flaws.across - 93 * flaws.down - 120 * flaws.holes - 34 * flaws.wells
    }
}

/// What is wrong with a stack.
#[derive(Default)]
struct Flaws {
    /// Changes between filled and empty, along rows and down columns.
    across: i32,
    down: i32,
    /// Empty cells with something above them.
    holes: i32,
    /// Cells of shafts one column wide, each counted by its depth.
    wells: i32,
}

impl Flaws {
    /// Columns from `width` on count as wall.
    fn of(field: &Field, width: i32) -> Self {
        let (mut flaws, top) = (Self::default(), HEIGHT - field.stack_height());
        let is_free = |x, y| x < width && field.is_free(ivec2(x, y));
        for x in 0..width {
            let (mut is_covered, mut depth) = (false, 0);
            for y in (top - 1).min(0)..HEIGHT {
                let (left, here, right) = (is_free(x - 1, y), is_free(x, y), is_free(x + 1, y));
                is_covered |= !here;
                depth = if here && !left && !right { depth + 1 } else { 0 };
                flaws.across += i32::from(here && !left) + i32::from(here && !right);
                flaws.down += i32::from(here != is_free(x, y + 1));
                flaws.holes += i32::from(here && is_covered);
                flaws.wells += depth;
            }
        }
        flaws
    }
}

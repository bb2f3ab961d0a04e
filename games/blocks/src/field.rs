//! The well, and what has landed in it.

use crate::piece::{Kind, Piece, Turn};
use crate::score::Spin;
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

pub const WIDTH: i32 = 10;
pub const HEIGHT: i32 = 20;
/// The highest row. Those above 0 are room for a piece to appear and to be kicked upward.
pub const TOP: i32 = -8;
pub const ROWS: usize = (HEIGHT - TOP) as usize;

pub type Row = [Option<Kind>; WIDTH as usize];

#[derive(Clone, Copy, Default, Checksum, Restore)]
pub struct Field {
    rows: [Row; ROWS],
}

impl Field {
    /// Each row and its y, from the top.
    pub fn rows(&self) -> impl Iterator<Item = (i32, &Row)> {
        (TOP..).zip(&self.rows)
    }

    pub fn set(&mut self, cell: IVec2, kind: Option<Kind>) {
        self.rows[(cell.y - TOP) as usize][cell.x as usize] = kind;
    }

    /// Walls and floor are not free.
    pub fn is_free(&self, IVec2 { x, y }: IVec2) -> bool {
        (0..WIDTH).contains(&x)
            && (TOP..HEIGHT).contains(&y)
            && self.rows[(y - TOP) as usize][x as usize].is_none()
    }

    pub fn fits(&self, piece: Piece) -> bool {
        piece.cells().into_iter().all(|cell| self.is_free(cell))
    }

    /// The number of rows from the floor to the top of the stack.
    pub fn stack_height(&self) -> i32 {
        self.rows().find(|(_, row)| row.iter().any(Option::is_some)).map_or(0, |(y, _)| HEIGHT - y)
    }

    pub fn moved(&self, piece: Piece, by: IVec2) -> Option<Piece> {
        Some(piece.moved(by)).filter(|&moved| self.fits(moved))
    }

    /// Where `piece` would land.
    pub fn dropped(&self, mut piece: Piece) -> Piece {
        while let Some(lower) = self.moved(piece, IVec2::Y) {
            piece = lower;
        }
        piece
    }

    /// The piece after the first kick that fits, and what kind of spin it would be if it locked there.
    pub fn turned(&self, piece: Piece, turn: Turn) -> Option<(Piece, Spin)> {
        let (kick, piece) = piece.turns(turn).into_iter().enumerate().find(|&(_, piece)| self.fits(piece))?;
        let filled = |y| [0, 2].into_iter().filter(|&x| !self.is_free(piece.place(ivec2(x, y)))).count();
        let spin = match (filled(0), filled(2)) {
            (front, back) if piece.kind != Kind::T || front + back < 3 => Spin::None,
            (front, _) if front == 2 || kick == 4 => Spin::Full,
            _ => Spin::Mini,
        };
        Some((piece, spin))
    }

    pub fn put(&mut self, piece: Piece) {
        piece.cells().into_iter().for_each(|cell| self.set(cell, Some(piece.kind)));
    }

    pub fn full_rows(&self) -> impl Iterator<Item = (i32, &Row)> {
        self.rows().filter(|(_, row)| row.iter().all(Option::is_some))
    }

    /// Removes the full rows, and counts them.
    pub fn clear(&mut self) -> u32 {
        let mut cleared = 0;
        for index in 0..ROWS {
            if self.rows[index].iter().all(Option::is_some) {
                self.rows.copy_within(..index, 1);
                self.rows[0] = Row::default();
                cleared += 1;
            }
        }
        cleared
    }
}

//! The seven pieces, how they turn, and the order that they come in.

use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub enum Kind {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

/// The five shifts, with y up, that a clockwise turn tries from each of the four states.
type Kicks = [[(i32, i32); 5]; 4];

struct Shape {
    kind: Kind,
    color: Color,
    /// As it appears, in its box, with y down.
    cells: [(i32, i32); 4],
    /// The point that it turns about, in half cells.
    pivot: (i32, i32),
    kicks: &'static Kicks,
}

const KICKS: Kicks = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const I_KICKS: Kicks = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];

const fn shape(
    kind: Kind,
    rgb: u32,
    cells: [(i32, i32); 4],
    pivot: (i32, i32),
    kicks: &'static Kicks,
) -> Shape {
    Shape { kind, color: Color::hex(rgb), cells, pivot, kicks }
}

/// In the order of [`Kind`].
const SHAPES: [Shape; 7] = [
    shape(Kind::I, 0x00f0f0, [(0, 1), (1, 1), (2, 1), (3, 1)], (3, 3), &I_KICKS),
    shape(Kind::O, 0xf0f000, [(1, 0), (2, 0), (1, 1), (2, 1)], (3, 1), &[[(0, 0); 5]; 4]),
    shape(Kind::T, 0xa000f0, [(1, 0), (0, 1), (1, 1), (2, 1)], (2, 2), &KICKS),
    shape(Kind::S, 0x00f000, [(1, 0), (2, 0), (0, 1), (1, 1)], (2, 2), &KICKS),
    shape(Kind::Z, 0xf00000, [(0, 0), (1, 0), (1, 1), (2, 1)], (2, 2), &KICKS),
    shape(Kind::J, 0x0000f0, [(0, 0), (0, 1), (1, 1), (2, 1)], (2, 2), &KICKS),
    shape(Kind::L, 0xf0a000, [(2, 0), (0, 1), (1, 1), (2, 1)], (2, 2), &KICKS),
];

impl Kind {
    pub fn all() -> [Self; 7] {
        SHAPES.map(|shape| shape.kind)
    }

    pub fn color(self) -> Color {
        SHAPES[self as usize].color
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub struct Piece {
    pub kind: Kind,
    /// Quarter turns clockwise, from 0 to 3.
    pub state: u8,
    /// The top left of its box. The field's top row is 0, and y is down.
    pub at: IVec2,
}

impl Piece {
    /// In the middle of the two rows above the field.
    pub fn spawn(kind: Kind) -> Self {
        Self { kind, state: 0, at: ivec2(3, -2) }
    }

    pub fn cells(self) -> [IVec2; 4] {
        SHAPES[self.kind as usize].cells.map(|cell| self.place(cell.into()))
    }

    /// Where a cell of the unturned box is on the field.
    pub fn place(self, cell: IVec2) -> IVec2 {
        let pivot = IVec2::from(SHAPES[self.kind as usize].pivot);
        self.at + ((0..self.state).fold(2 * cell - pivot, |arm, _| arm.perp()) + pivot) / 2
    }

    /// The row of its lowest cell.
    pub fn bottom(self) -> i32 {
        self.cells().into_iter().fold(i32::MIN, |lowest, cell| lowest.max(cell.y))
    }

    pub fn moved(self, by: IVec2) -> Self {
        Self { at: self.at + by, ..self }
    }

    /// The places that a turn tries, in order. A left turn's kicks undo those of the right turn back.
    pub fn turns(self, turn: Turn) -> [Self; 5] {
        let state = (self.state + if turn == Turn::Right { 1 } else { 3 }) % 4;
        let (row, sign) = if turn == Turn::Right { (self.state, 1) } else { (state, -1) };
        let kicks = SHAPES[self.kind as usize].kicks[usize::from(row)];
        kicks.map(|(x, y)| Self { state, ..self }.moved(sign * ivec2(x, -y)))
    }
}

/// Deals all seven pieces in a random order, over and over.
#[derive(Checksum, Restore)]
pub struct Bag {
    /// What is left of this bag, then all of the next.
    coming: [Kind; 14],
    dealt: u8,
}

impl Bag {
    pub fn new(rng: &mut Rng) -> Self {
        let mut bag = Self { coming: [Kind::I; 14], dealt: 0 };
        bag.refill(rng);
        bag.refill(rng);
        bag
    }

    pub fn deal(&mut self, rng: &mut Rng) -> Kind {
        let kind = self.previews()[0];
        self.dealt += 1;
        if self.dealt == 7 {
            self.refill(rng);
        }
        kind
    }

    pub fn previews(&self) -> &[Kind] {
        &self.coming[usize::from(self.dealt)..][..5]
    }

    fn refill(&mut self, rng: &mut Rng) {
        self.coming.copy_within(7.., 0);
        self.coming[7..].copy_from_slice(&Kind::all());
        rng.shuffle(&mut self.coming[7..]);
        self.dealt = 0;
    }
}

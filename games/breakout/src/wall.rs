//! The court, and the bricks in it.

use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

pub const COLUMNS: usize = 13;
pub const ROWS: usize = 10;
/// Bricks touch, with no gap between them. They are only drawn apart.
pub const BRICK: Vec2 = vec2(44.0, 22.0);
/// The same in both layouts, so that scores compare and a phone can be turned.
pub const COURT: Rect = Rect::new(Vec2::ZERO, vec2(COLUMNS as f32 * BRICK.x, 600.0));
/// Room over the top row, for a ball that breaks through to rattle in.
const HEADROOM: f32 = 56.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub enum Stuff {
    Plain,
    Tough,
    Bomb,
    Steel,
}

#[derive(Clone, Copy, Debug, Checksum, Restore)]
pub struct Brick {
    pub stuff: Stuff,
    pub hits_left: u8,
    pub color: Color,
    /// Lit by a bomb next to it. It breaks when this runs out.
    pub fuse: Timer,
    pub flash: Flash,
}

impl Brick {
    fn from_mark(mark: u8) -> Option<Self> {
        let (stuff, rgb) = match mark {
            b'.' => return None,
            b'r' => (Stuff::Plain, 0xff3b4e),
            b'o' => (Stuff::Plain, 0xff8a2b),
            b'y' => (Stuff::Plain, 0xffd81f),
            b'g' => (Stuff::Plain, 0x4be86a),
            b'c' => (Stuff::Plain, 0x22e5f5),
            b'b' => (Stuff::Plain, 0x4f7bff),
            b'v' => (Stuff::Plain, 0xa45cff),
            b'p' => (Stuff::Plain, 0xff3fae),
            b'2' | b'3' => (Stuff::Tough, 0xb4e4ff),
            b'*' => (Stuff::Bomb, 0xff5a1f),
            b'#' => (Stuff::Steel, 0x7a84ad),
            _ => panic!("no brick is marked '{}'", mark as char),
        };
        let hits_left = if stuff == Stuff::Tough { mark - b'0' } else { 1 };
        Some(Self {
            stuff,
            hits_left,
            color: Color::hex(rgb),
            fuse: Timer::default(),
            flash: Flash::default(),
        })
    }
}

/// A place for a brick is known by its index, row by row.
#[derive(Checksum, Restore)]
pub struct Wall(pub [Option<Brick>; COLUMNS * ROWS]);

impl Wall {
    pub fn new(rows: &[impl AsRef<[u8]>]) -> Self {
        Self(std::array::from_fn(|index| {
            Brick::from_mark(rows.get(index / COLUMNS)?.as_ref()[index % COLUMNS])
        }))
    }

    pub fn area(index: usize) -> Rect {
        let cell = vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
        Rect::new(COURT.min() + vec2(0.0, HEADROOM) + (cell + 0.5) * BRICK, BRICK)
    }

    pub fn bricks(&self) -> impl Iterator<Item = (usize, &Brick)> {
        self.0.iter().enumerate().filter_map(|(index, brick)| Some((index, brick.as_ref()?)))
    }

    /// The bricks that have yet to be broken to clear the level, with their areas.
    pub fn targets(&self) -> impl Iterator<Item = (usize, Rect)> {
        self.bricks()
            .filter(|(_, brick)| brick.stuff != Stuff::Steel)
            .map(|(index, _)| (index, Self::area(index)))
    }

    /// Lights the eight bricks around a bomb.
    pub fn ignite_around(&mut self, bomb: usize) {
        let blast = Self::area(bomb).grown(1.0);
        for (index, place) in self.0.iter_mut().enumerate() {
            if let Some(brick) = place
                && brick.stuff != Stuff::Steel
                && !brick.fuse.is_running()
                && blast.overlaps(Self::area(index))
            {
                brick.fuse = Timer::after(0.08);
            }
        }
    }
}

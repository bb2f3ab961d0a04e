mod controls;
mod play;
mod reference;

use crate::controls::*;
use crate::field::{Field, HEIGHT, TOP, WIDTH};
use crate::piece::{Kind, Piece, Turn};
use crate::rules::{Blocks, Falling};
use hotarubi_core::prelude::*;

/// A marathon with `rows` at the bottom of the well, where `#` is filled, and `piece` in play.
fn staged(rows: &[&str], piece: Piece) -> Run {
    let mut run = Run::new(&crate::cartridge(), Start::new(1));
    stage(&mut run, rows, piece);
    run
}

fn stage(run: &mut Run, rows: &[&str], piece: Piece) {
    let game = run.game_mut::<Blocks>();
    (game.field, game.falling) = (Field::default(), Falling::new(piece));
    for (y, row) in (HEIGHT - rows.len() as i32..).zip(rows) {
        for (x, mark) in (0..).zip(row.chars()) {
            game.field.set(ivec2(x, y), (mark == '#').then_some(Kind::O));
        }
    }
    assert!(game.field.fits(piece));
}

fn piece(kind: Kind, state: u8, x: i32, y: i32) -> Piece {
    Piece { kind, state, at: ivec2(x, y) }
}

fn game(run: &Run) -> &Blocks {
    run.game()
}

fn in_play(run: &Run) -> Piece {
    game(run).falling.piece
}

/// Taps each action on a tick of its own, and returns the points that they earned.
fn taps(run: &mut Run, actions: &[Action]) -> u64 {
    let before = run.score();
    for &action in actions {
        run.tap(action);
        run.step();
    }
    run.score() - before
}

/// Locks an upright I that clears `lines` rows, and leaves a cell behind unless `is_perfect`.
fn clear(run: &mut Run, lines: usize, is_perfect: bool) -> u64 {
    let mut rows = vec![".#########"; lines];
    if !is_perfect {
        rows.insert(0, ".........#");
    }
    stage(run, &rows, piece(Kind::I, 1, -2, 16));
    taps(run, &[HARD_DROP])
}

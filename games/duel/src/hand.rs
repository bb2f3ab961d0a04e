//! The player's input, as characters.

use crate::kana::{Reader, Written};
use crate::rules::Move;
use hotarubi_core::{Ink, Restore, prelude::*};
use std::rc::Rc;

pub const FIRE: Action =
    Action::new("fire", Phrase::new("Auto パ", "おまかせ パ")).keys(&[Key::Z]).buttons(&[Button::West]);
pub const GUARD: Action =
    Action::new("guard", Phrase::new("Auto ド", "おまかせ ド")).keys(&[Key::X]).buttons(&[Button::South]);

/// How long the CPU, the bot and a key take to write a character: about as long as a person.
pub const WRITE_TICKS: u32 = ticks(1.0);
/// From the end of the last stroke to the cast, as [`Ink`] has it.
pub const READ_TICKS: u32 = ticks(0.4);
/// A key writes worse than most hands, so that writing pays.
const KEY_PENMANSHIP: u8 = 40;

/// A character that a machine is writing.
#[derive(Clone, Copy, Debug, Checksum, Restore)]
pub struct Writing {
    pub kind: Move,
    pub spent: u32,
}

impl Writing {
    pub const TICKS: u32 = WRITE_TICKS + READ_TICKS;

    pub fn new(kind: Move) -> Self {
        Self { kind, spent: 0 }
    }
}

/// What came of a finished character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Restore)]
pub enum Attempt {
    Read(Written),
    Unreadable,
}

#[derive(Checksum, Restore)]
pub struct Hand {
    #[checksum(skip)]
    #[restore(skip)]
    reader: Rc<Reader>,
    pub ink: Ink,
    /// What a key or button is writing.
    pub auto: Option<Writing>,
}

impl Hand {
    pub fn new(reader: Rc<Reader>) -> Self {
        Self { reader, ink: Ink::default(), auto: None }
    }

    pub fn is_writing(&self) -> bool {
        !self.ink.is_empty() || self.auto.is_some()
    }

    pub fn update(&mut self, input: &Input) -> Option<Attempt> {
        if self.ink.gather(input) {
            return Some(self.reader.read(self.ink.strokes()).map_or(Attempt::Unreadable, Attempt::Read));
        }
        if !self.ink.is_empty() {
            // One character at a time, or a key and a pen together would cast twice as often.
            self.auto = None;
            return None;
        }
        let action = |kind| if kind == Move::Fire { FIRE } else { GUARD };
        let Some(Writing { kind, spent }) = &mut self.auto else {
            self.auto = [Move::Guard, Move::Fire]
                .into_iter()
                .find(|&kind| input.pressed(action(kind)))
                .map(Writing::new);
            return None;
        };
        // A key that is kept down holds the last stroke, as a pen does.
        *spent += u32::from(*spent + 1 != WRITE_TICKS || !input.held(action(*kind)));
        let done = self.auto.take_if(|writing| writing.spent == Writing::TICKS)?;
        Some(Attempt::Read(Written { kind: done.kind, penmanship: KEY_PENMANSHIP }))
    }
}

//! The queue that hands each press to exactly one tick.

use super::action::{MAX_ACTIONS, MAX_DIALS};
use super::event::{CAPACITY, Event};
use super::state::Input;
use crate::state::{StateReader, StateWriter};
use std::collections::VecDeque;

#[doc(hidden)]
pub struct Queue(VecDeque<Event>);

impl Default for Queue {
    fn default() -> Self {
        Self(VecDeque::with_capacity(CAPACITY))
    }
}

impl Queue {
    /// False if the queue was full.
    pub fn push(&mut self, event: Event) -> bool {
        // A finger on the stick makes two kinds of motion by turns, so the last event alone is not enough.
        let mut motions = self.0.iter().enumerate().rev().take_while(|(_, earlier)| earlier.is_motion());
        if let Some((index, _)) = motions.find(|(_, earlier)| event.replaces(**earlier)) {
            self.0.remove(index);
        }
        let has_room = self.0.len() < CAPACITY;
        if has_room {
            self.0.push_back(event);
        }
        has_room
    }

    /// Like `push`, but a move replaces no earlier one, until only room for presses and lifts is left.
    pub fn push_every(&mut self, event: Event) {
        if self.0.len() < CAPACITY * 7 / 8 {
            self.0.push_back(event);
        } else {
            self.push(event);
        }
    }

    /// Tells the run that the text being entered, which was `before`, is now `after`.
    pub fn push_typed(&mut self, player: u8, before: &str, after: &str) {
        let shared = before.bytes().zip(after.bytes()).take_while(|(a, b)| a == b).count();
        let keep = after.floor_char_boundary(shared.min(u8::MAX.into()));
        self.push(Event::Typed { player, keep: keep as u8, letter: None });
        for letter in after[keep..].chars().take(u8::MAX.into()) {
            self.push(Event::Typed { player, keep: u8::MAX, letter: Some(letter) });
        }
    }

    /// The oldest event, for a run whose input goes by way of a room.
    pub fn pop(&mut self) -> Option<Event> {
        self.0.pop_front()
    }

    /// Whether it holds nothing but moves of sticks and pointers.
    pub fn is_only_motion(&self) -> bool {
        self.0.iter().all(Event::is_motion)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn store(&self, out: &mut StateWriter) {
        out.put_count(self.0.len());
        for event in &self.0 {
            out.put_bytes(postcard::to_slice(event, &mut [0; 32]).expect("an event is short"));
        }
    }

    pub(crate) fn restore(&mut self, from: &mut StateReader) -> Option<()> {
        self.0.clear();
        let indices: [u8; MAX_ACTIONS] = std::array::from_fn(|index| index as u8);
        for _ in 0..from.count()?.min(CAPACITY) {
            let event = postcard::from_bytes::<Event>(from.bytes()?).ok();
            let event = event.and_then(|event| event.renumbered(&indices, &indices[..MAX_DIALS]));
            self.0.push_back(from.require(event, "the input")?);
        }
        Some(())
    }

    /// Begins a tick of `input`, and gives it all the events that it has room for.
    pub fn feed(&mut self, input: &mut Input) {
        input.begin_tick();
        while let Some(event) = self.pop_for(input) {
            input.apply(event);
        }
    }

    /// The next event, unless it would hide a press that this tick already has.
    pub(crate) fn pop_for(&mut self, input: &Input) -> Option<Event> {
        self.0.pop_front_if(|event| input.has_room_for(*event))
    }
}

//! Input for a run that a test plays.

use super::run::Run;
use crate::input::{Action, Dial, Event, Message, PointerPhase};
use glam::Vec2;

impl Run {
    /// Queues a press for the first player.
    pub fn press(&mut self, action: Action) {
        self.state
            .queue
            .push(Event::Press { player: 0, action: action.index_in(&self.cartridge.spec.actions) });
    }

    /// Queues a release.
    pub fn release(&mut self, action: Action) {
        self.state
            .queue
            .push(Event::Release { player: 0, action: action.index_in(&self.cartridge.spec.actions) });
    }

    /// Queues a press and its release.
    pub fn tap(&mut self, action: Action) {
        self.press(action);
        self.release(action);
    }

    /// Queues a tilt of the stick, which lasts until the next.
    pub fn tilt(&mut self, stick: Vec2) {
        self.state.queue.push(Event::stick(0, stick));
    }

    /// Queues a move of the mouse.
    pub fn point(&mut self, at: Vec2) {
        self.state.queue.push(Event::pointer(0, PointerPhase::Move, at));
    }

    /// Queues a click.
    pub fn click(&mut self, at: Vec2) {
        self.state.queue.push(Event::pointer(0, PointerPhase::Down, at));
        self.state.queue.push(Event::pointer(0, PointerPhase::Up, at));
    }

    /// Queues a whole stroke of the mouse, which takes one tick.
    pub fn stroke(&mut self, points: impl IntoIterator<Item = impl Into<Vec2>>) {
        let mut last = None;
        for at in points.into_iter().map(Into::into) {
            let phase = if last.replace(at).is_none() { PointerPhase::Down } else { PointerPhase::Move };
            self.state.queue.push_every(Event::pointer(0, phase, at));
        }
        if let Some(at) = last {
            self.state.queue.push(Event::pointer(0, PointerPhase::Up, at));
        }
    }

    /// Queues a new value for a dial.
    pub fn set_dial(&mut self, dial: Dial, value: i16) {
        self.state.queue.push(Event::Dial { dial: dial.index_in(self.cartridge.spec.dials), value });
    }

    /// Queues a change to the portrait screen, or back.
    pub fn set_portrait(&mut self, portrait: bool) {
        self.state.queue.push(Event::Layout { portrait });
    }

    /// Queues a message from the room. It panics past 16 bytes.
    pub fn receive(&mut self, message: &[u8]) {
        self.state.queue.push(Event::Message(Message::new(message).expect("a message has at most 16 bytes")));
    }
}

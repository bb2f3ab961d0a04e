//! Input for a run that a test plays.

use super::run::Run;
use crate::input::{Action, Dial, Event, MAX_PLAYERS, MAX_POINTERS, Message, PointerPhase, owned};
use glam::Vec2;

impl Run {
    /// Makes the input that follows that of player 0 to 3, and [`draw`](Self::draw) that player's screen. It is the
    /// first player's until then.
    pub fn play_as(&mut self, player: usize) {
        assert!(player < MAX_PLAYERS, "a game has at most four players");
        self.player = player as u8;
        self.edition.changes += 1;
    }

    fn queue(&mut self, event: Event) {
        self.state.queue.push(event);
    }

    fn mouse(&self, phase: PointerPhase, at: Vec2) -> Event {
        Event::pointer(owned(self.player, 0), phase, at)
    }

    /// Queues the player's coming or going, in a mode that is played [together](crate::Mode::together). There a run that
    /// is played by hand begins with nobody.
    pub fn set_present(&mut self, is_present: bool) {
        self.queue(Event::Presence { player: self.player, is_present });
    }

    /// Queues a press.
    pub fn press(&mut self, action: Action) {
        self.queue(Event::Press { player: self.player, action: action.index_in(&self.spec().actions) });
    }

    /// Queues a release.
    pub fn release(&mut self, action: Action) {
        self.queue(Event::Release { player: self.player, action: action.index_in(&self.spec().actions) });
    }

    /// Queues a press and its release.
    pub fn tap(&mut self, action: Action) {
        self.press(action);
        self.release(action);
    }

    /// Queues a tilt of the stick, which lasts until the next.
    pub fn tilt(&mut self, stick: Vec2) {
        self.queue(Event::stick(self.player, stick));
    }

    /// Queues a move of the mouse.
    pub fn point(&mut self, at: Vec2) {
        self.queue(self.mouse(PointerPhase::Move, at));
    }

    /// Queues a click.
    pub fn click(&mut self, at: Vec2) {
        self.queue(self.mouse(PointerPhase::Down, at));
        self.queue(self.mouse(PointerPhase::Up, at));
    }

    /// Queues a whole stroke of the mouse, which takes one tick.
    pub fn stroke(&mut self, points: impl IntoIterator<Item = impl Into<Vec2>>) {
        let mut last = None;
        for at in points.into_iter().map(Into::into) {
            let phase = if last.replace(at).is_none() { PointerPhase::Down } else { PointerPhase::Move };
            self.state.queue.push_every(self.mouse(phase, at));
        }
        if let Some(at) = last {
            self.queue(self.mouse(PointerPhase::Up, at));
        }
    }

    /// Queues where the fingers now are, up to ten. Those that the last tick had beyond these are lifted.
    pub fn touch(&mut self, fingers: &[Vec2]) {
        for slot in 1..MAX_POINTERS {
            let before = self.state.input.player(self.player.into()).tracks()[slot].pointer;
            let (phase, at) = match (before.held, fingers.get(slot - 1)) {
                (false, None) => continue,
                (false, Some(&at)) => (PointerPhase::Down, at),
                (true, Some(&at)) => (PointerPhase::Move, at),
                (true, None) => (PointerPhase::Up, before.position),
            };
            self.queue(Event::pointer(owned(self.player, slot as u8), phase, at));
        }
    }

    /// Queues notches of the wheel: a positive number scrolls down, or zooms out.
    pub fn scroll(&mut self, notches: i8) {
        self.queue(Event::Wheel { player: self.player, notches });
    }

    /// Queues a new text for the [entry](crate::Ui::entry) that is being typed in. A line break in it ends the entry.
    pub fn type_text(&mut self, text: &str) {
        self.state.queue.push_typed(self.player, "", text);
    }

    /// Queues a new value for a dial.
    pub fn set_dial(&mut self, dial: Dial, value: i16) {
        self.queue(Event::Dial { dial: owned(self.player, dial.index_in(self.spec().dials)), value });
    }

    /// Queues a change to the portrait screen, or back.
    pub fn set_portrait(&mut self, portrait: bool) {
        self.queue(Event::layout(self.player, portrait));
    }

    /// Queues a change to widgets that run from right to left, as in Arabic, or back.
    pub fn set_mirrored(&mut self, is_on: bool) {
        self.queue(Event::Mirror { player: self.player, is_on });
    }

    /// Queues a message from the room. It panics past 16 bytes.
    pub fn receive(&mut self, message: &[u8]) {
        self.queue(Event::Message(Message::new(message).expect("a message has at most 16 bytes")));
    }
}

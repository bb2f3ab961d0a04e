//! A program's hands on the controls.

use super::action::Action;
use super::event::{Event, PointerPhase, STICK_STEPS};
use crate::state::{Restore, StateReader, StateWriter};
use glam::Vec2;
use std::collections::VecDeque;

#[derive(Clone, Copy, Default, Restore)]
struct Intent {
    stick: Vec2,
    held: u32,
    tapped: u32,
    click: Option<Vec2>,
    drag: Option<Vec2>,
}

/// What [`Game::bot`](crate::Game::bot) plays with. It makes the same input as a person, and nothing else
/// of it reaches the game. Each tick starts with hands off the controls.
pub struct Bot {
    actions: Vec<Action>,
    /// Decided but not yet done, oldest first: as many as the reaction time has ticks.
    waiting: VecDeque<Intent>,
    deciding: Intent,
    done: Intent,
    screen: Vec2,
    pub(crate) player: u8,
}

impl Bot {
    pub(crate) fn new(actions: &[Action], reaction_ticks: u32) -> Self {
        let mut waiting = VecDeque::with_capacity(reaction_ticks as usize + 1);
        waiting.resize(reaction_ticks as usize, Intent::default());
        let idle = Intent::default();
        Self { actions: actions.to_vec(), waiting, deciding: idle, done: idle, screen: Vec2::ZERO, player: 0 }
    }

    /// Tilts the stick.
    pub fn stick(&mut self, tilt: Vec2) {
        self.deciding.stick = (tilt.clamp_length_max(1.0) * STICK_STEPS).round() / STICK_STEPS;
    }

    /// Keeps `action` down for this tick.
    pub fn hold(&mut self, action: Action) {
        self.deciding.held |= 1 << action.index_in(&self.actions);
    }

    /// Presses `action` and lets go.
    pub fn tap(&mut self, action: Action) {
        self.deciding.tapped |= 1 << action.index_in(&self.actions);
    }

    /// Clicks a point of the screen.
    pub fn click(&mut self, at: Vec2) {
        self.deciding.click = Some(at);
    }

    /// Keeps the mouse down at a point of the screen for this tick. Ticks in a row make a stroke.
    pub fn drag(&mut self, at: Vec2) {
        self.deciding.drag = Some(at);
    }

    /// Who it plays as. That is the first player, but in a mode that is played [together](crate::Mode::together),
    /// where it is asked for each.
    pub fn player(&self) -> usize {
        self.player.into()
    }

    /// The size of the logical screen.
    pub fn screen(&self) -> Vec2 {
        self.screen
    }

    /// The tilts already decided that the game has yet to see, oldest first, one for each tick of
    /// [`Config::bot_reaction`](crate::Config::bot_reaction). A person too knows what their hand is doing.
    pub fn pending_sticks(&self) -> impl Iterator<Item = Vec2> {
        self.waiting.iter().map(|intent| intent.stick)
    }

    pub(crate) fn reset(&mut self) {
        self.waiting.iter_mut().for_each(|intent| *intent = Intent::default());
        self.done = Intent::default();
    }

    pub(crate) fn store(&self, out: &mut StateWriter) {
        self.waiting.store(out);
        self.done.store(out);
    }

    pub(crate) fn restore(&mut self, from: &mut StateReader) {
        self.waiting.restore(from);
        self.done.restore(from);
    }

    /// Asks `decide` for this tick's intent, and queues the one whose reaction time is over, as the first player's.
    pub(crate) fn play(
        &mut self,
        screen: Vec2,
        queue: &mut dyn FnMut(Event),
        decide: impl FnOnce(&mut Self),
    ) {
        self.screen = screen;
        self.deciding = Intent::default();
        decide(self);
        self.waiting.push_back(self.deciding);
        let now = self.waiting.pop_front().unwrap_or_default();
        if now.stick != self.done.stick {
            queue(Event::stick(0, now.stick));
        }
        for action in 0..self.actions.len() as u8 {
            let [was, is, tapped] = [self.done.held, now.held, now.tapped].map(|set| set >> action & 1 == 1);
            if tapped || (is && !was) {
                queue(Event::Press { player: 0, action });
            }
            if !is && (was || tapped) {
                queue(Event::Release { player: 0, action });
            }
        }
        match (self.done.drag, now.drag) {
            (None, Some(at)) => queue(Event::pointer(0, PointerPhase::Down, at)),
            (Some(_), Some(at)) => queue(Event::pointer(0, PointerPhase::Move, at)),
            (Some(at), None) => queue(Event::pointer(0, PointerPhase::Up, at)),
            (None, None) => {}
        }
        if let Some(at) = now.click {
            queue(Event::pointer(0, PointerPhase::Down, at));
            queue(Event::pointer(0, PointerPhase::Up, at));
        }
        self.done = now;
    }
}

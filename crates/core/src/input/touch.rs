//! What a game does with fingers.

use super::action::Action;
use crate::math::Circle;
use glam::Vec2;

/// What a finger does when it is not on a button. It is always a [`Pointer`](crate::Pointer) too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Touch {
    /// The first finger down is a stick, which appears wherever it lands.
    #[default]
    Stick,
    /// A swipe presses its direction. A finger that turns without lifting presses the new one.
    Swipe,
    /// Nothing more.
    Pointer,
    /// It writes, and so does the mouse: every point of a stroke is recorded and reaches [`Ink`](crate::Ink).
    Write,
}

#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct TouchButton {
    pub action: Action,
    pub symbol: &'static str,
    pub landscape: Vec2,
    pub portrait: Vec2,
}

impl TouchButton {
    const RADIUS: f32 = 42.0;

    pub fn area(&self, portrait: bool, scale: f32) -> Circle {
        Circle::new(if portrait { self.portrait } else { self.landscape }, Self::RADIUS * scale)
    }

    /// The button nearest to `at`. Thumbs are imprecise, so each reaches a little past its edge.
    pub fn under(buttons: &[Self], at: Vec2, portrait: bool, scale: f32) -> Option<Action> {
        let distance = |button: &&Self| button.area(portrait, scale).center.distance(at);
        let nearest = buttons.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        (distance(&nearest) < 1.35 * Self::RADIUS * scale).then_some(nearest.action)
    }
}

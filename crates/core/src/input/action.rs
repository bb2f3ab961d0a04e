//! What a player can do, by name, apart from the key that does it.

use super::keys::{Button, Key};
use crate::language::Phrase;

pub(crate) const MAX_ACTIONS: usize = 32;
pub(crate) const MAX_DIALS: usize = 8;

/// Every game has these, at these indices.
pub const BUILT_IN: [Action; 5] = [Action::UP, Action::LEFT, Action::DOWN, Action::RIGHT, Action::CONFIRM];

/// A named thing that a player can do, with its default keys and buttons. Declare it as a constant, and
/// list it in [`Config::actions`](crate::Config::actions). Two actions are equal when their names are.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Action {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub label: Phrase,
    #[doc(hidden)]
    pub binding: Binding,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct Binding {
    pub keys: [Option<Key>; 3],
    pub buttons: [Option<Button>; 3],
}

const fn up_to_three<T: Copy>(items: &[T]) -> [Option<T>; 3] {
    match *items {
        [] => [None; 3],
        [first] => [Some(first), None, None],
        [first, second] => [Some(first), Some(second), None],
        [first, second, third] => [Some(first), Some(second), Some(third)],
        _ => panic!("an Action takes at most three keys and three buttons"),
    }
}

impl Action {
    /// W, the up arrow, the d-pad or a stick.
    pub const UP: Self =
        Self::new("up", Phrase::new("Up", "上")).keys(&[Key::W, Key::Up]).buttons(&[Button::Up]);
    /// A, the left arrow, the d-pad or a stick.
    pub const LEFT: Self =
        Self::new("left", Phrase::new("Left", "左")).keys(&[Key::A, Key::Left]).buttons(&[Button::Left]);
    /// S, the down arrow, the d-pad or a stick.
    pub const DOWN: Self =
        Self::new("down", Phrase::new("Down", "下")).keys(&[Key::S, Key::Down]).buttons(&[Button::Down]);
    /// D, the right arrow, the d-pad or a stick.
    pub const RIGHT: Self =
        Self::new("right", Phrase::new("Right", "右")).keys(&[Key::D, Key::Right]).buttons(&[Button::Right]);
    /// Enter, Space or the bottom face button.
    pub const CONFIRM: Self = Self::new("confirm", Phrase::new("Confirm", "決定"))
        .keys(&[Key::Enter, Key::Space, Key::NumpadEnter])
        .buttons(&[Button::South]);

    /// An action with no keys yet. Recordings and saves know it by `name`, and players by `label`.
    pub const fn new(name: &'static str, label: Phrase) -> Self {
        Self { name, label, binding: Binding { keys: [None; 3], buttons: [None; 3] } }
    }

    /// Its default keys, up to three.
    pub const fn keys(mut self, keys: &[Key]) -> Self {
        self.binding.keys = up_to_three(keys);
        self
    }

    /// Its default gamepad buttons, up to three.
    pub const fn buttons(mut self, buttons: &[Button]) -> Self {
        self.binding.buttons = up_to_three(buttons);
        self
    }

    /// The same action under another label, such as "Soft drop" for [`DOWN`](Self::DOWN).
    pub const fn label(mut self, label: Phrase) -> Self {
        self.label = label;
        self
    }

    #[doc(hidden)]
    pub fn index_in(&self, actions: &[Self]) -> u8 {
        match actions.iter().position(|action| action == self) {
            Some(index) => index as u8,
            None => panic!("the action \"{}\" is not listed in Config::actions", self.name),
        }
    }
}

impl PartialEq for Action {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// A number that the player sets on the settings screen and the rules read, such as an auto-shift delay.
/// It is saved, and it reaches `update` as recorded input.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Dial {
    #[doc(hidden)]
    pub name: &'static str,
    #[doc(hidden)]
    pub label: Phrase,
    #[doc(hidden)]
    pub default: i16,
    #[doc(hidden)]
    pub min: i16,
    #[doc(hidden)]
    pub max: i16,
    #[doc(hidden)]
    pub step: i16,
    #[doc(hidden)]
    pub unit: &'static str,
}

impl Dial {
    /// A dial from 0 to 10 that starts at `default`.
    pub const fn new(name: &'static str, label: Phrase, default: i16) -> Self {
        Self { name, label, default, min: 0, max: 10, step: 1, unit: "" }
    }

    /// Its least and greatest values, and how far one press moves it.
    pub const fn range(self, min: i16, max: i16, step: i16) -> Self {
        assert!(min < max && step > 0, "a Dial needs min < max and a positive step");
        Self { min, max, step, ..self }
    }

    /// What is shown after its value.
    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    pub(crate) fn index_in(&self, dials: &[Self]) -> u8 {
        match dials.iter().position(|dial| dial.name == self.name) {
            Some(index) => index as u8,
            None => panic!("the dial \"{}\" is not listed in Config::dials", self.name),
        }
    }
}

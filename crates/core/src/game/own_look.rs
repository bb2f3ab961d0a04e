//! The parts of a `Config` that make the engine's screens the game's own.

use super::config::Config;
use super::menu_item::{MenuItem, Screen};
use super::menus::{Menus, Shared};
use crate::draw::Theme;
use crate::input::MAX_ACTIONS;
use crate::language::Languages;
use crate::ui::Ui;
use std::rc::Rc;

impl Config {
    /// Restyles the engine's screens and the game's widgets. `make` is called once the game's files have loaded, so it
    /// can use them. Until then, the player sees only a bar in the [accent](Self::accent) colour.
    pub fn theme(mut self, make: impl Fn() -> Theme + 'static) -> Self {
        self.0.theme = Some(Shared(Rc::new(make)));
        self
    }

    /// Offers the game's translations: pass [`languages!()`](crate::languages).
    pub fn languages(mut self, languages: Languages) -> Self {
        self.0.languages = languages;
        self
    }

    /// Replaces a screen's items, to add, hide or reorder them. [`Screen`] lists those that each starts with.
    /// An action that one [presses](MenuItem::press) becomes the game's, with no key unless [`actions`](Self::actions)
    /// lists it.
    pub fn items(mut self, screen: Screen, items: &[MenuItem]) -> Self {
        for action in items.iter().filter_map(|item| item.action) {
            if !self.0.actions.contains(&action) {
                self.0.actions.push(action);
            }
        }
        assert!(self.0.actions.len() <= MAX_ACTIONS, "a game has at most 27 actions of its own");
        self.0.items.insert(0, (screen, items.to_vec()));
        self
    }

    /// Replaces a screen with the game's own, or adds one. `show` is run as a [`Form`](crate::Form)'s function is, on
    /// the game's logical screen, and nothing of it is recorded. The engine adds only its notices and its shortcuts.
    ///
    /// ```
    /// # use hotarubi_core::{Screen, prelude::*};
    /// let config = Config::new("game").own_screen(Screen::Title, |ui, menus| {
    ///     if let Some(frame) = ui.frame() {
    ///         frame.text(vec2(80.0, 120.0), "MY GAME").size(90.0);
    ///     }
    ///     ui.column(Rect::new(vec2(230.0, 350.0), vec2(300.0, 240.0)), 50.0, |ui| menus.items(ui));
    /// });
    /// ```
    pub fn own_screen(mut self, screen: Screen, show: impl Fn(&mut Ui, &mut Menus) + 'static) -> Self {
        self.0.own_screens.insert(0, (screen, Shared(Rc::new(show))));
        self
    }
}

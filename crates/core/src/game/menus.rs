//! What a screen of the game's own can ask of the engine.

use super::menu_item::MenuItem;
use super::rules::{Figure, Game, Outcome};
use crate::save::Save;
use crate::ui::Ui;
use std::any::Any;
use std::fmt::{self, Display};
use std::rc::Rc;

/// The shell's side of [`Menus`].
#[doc(hidden)]
pub trait MenuHost {
    fn items(&self) -> &[MenuItem];
    /// How many widgets it makes.
    fn count(&self, item: MenuItem) -> usize;
    fn show(&mut self, ui: &mut Ui, item: MenuItem);
    fn choose(&mut self, item: MenuItem);
    fn show_hints(&mut self);
    fn best(&self, mode: Option<&str>) -> Option<Figure>;
}

/// The engine's menus, for a screen that the game draws itself. See [`Config::own_screen`](crate::Config::own_screen).
pub struct Menus<'a> {
    pub(crate) host: &'a mut dyn MenuHost,
    pub(crate) game: &'a dyn Game,
    pub(crate) any: &'a dyn Any,
    pub(crate) facts: MenuFacts<'a>,
}

#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct MenuFacts<'a> {
    pub age: f32,
    pub is_new_best: bool,
    pub saved: &'a [u8],
}

impl Menus<'_> {
    /// Places the screen's [items](crate::Config::items), each in the next cell.
    pub fn items(&mut self, ui: &mut Ui) {
        for index in 0..self.host.items().len() {
            self.host.show(ui, self.host.items()[index]);
        }
    }

    /// How many cells that takes at the moment.
    pub fn count(&self) -> usize {
        self.host.items().iter().map(|&item| self.host.count(item)).sum()
    }

    /// Places one item.
    pub fn item(&mut self, ui: &mut Ui, item: MenuItem) {
        self.host.show(ui, item);
    }

    /// Whether [`item`](Self::item) would place anything.
    pub fn offers(&self, item: MenuItem) -> bool {
        self.host.count(item) > 0
    }

    /// Does what an item's button does, for a widget of the game's own that has been chosen.
    pub fn choose(&mut self, item: MenuItem) {
        self.host.choose(item);
    }

    /// Lists the controls of the device in use along the foot of the screen.
    pub fn show_hints(&mut self) {
        self.host.show_hints();
    }

    /// The game behind the screen, which on the title is the demo. It panics if `G` is not the cartridge's type.
    pub fn game<G: Game>(&self) -> &G {
        self.any.downcast_ref().expect("the run is of another game")
    }

    /// See [`Game::outcome`]. A replay that has run out is still `Playing`.
    pub fn outcome(&self) -> Outcome {
        self.game.outcome()
    }

    /// The best score or time in the mode of this name or, with `None`, in the run's.
    pub fn best(&self, mode: Option<&str>) -> Option<impl Display + use<>> {
        self.host.best(mode).map(|figure| fmt::from_fn(move |out| write!(out, "{figure:#}")))
    }

    /// On the result, whether the run has set that.
    pub fn is_new_best(&self) -> bool {
        self.facts.is_new_best
    }

    /// What the player's next run would be given by [`Setup::load`](crate::Setup::load).
    pub fn load<T: Save>(&self) -> T {
        crate::save::decode(self.facts.saved).unwrap_or_default()
    }

    /// The seconds since the screen appeared.
    pub fn age(&self) -> f32 {
        self.facts.age
    }
}

/// A function that a `Config` holds.
#[doc(hidden)]
pub struct Shared<F: ?Sized>(pub Rc<F>);

impl<F: ?Sized> Clone for Shared<F> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<F: ?Sized> fmt::Debug for Shared<F> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("..")
    }
}

#[doc(hidden)]
pub type OwnScreen = Shared<dyn Fn(&mut Ui, &mut Menus)>;

//! What a game keeps for a screen of widgets.

use super::pass::{State, Ui};
use super::reading::{Heard, Reader, Reading, settle};
use super::survey::{Probe, Survey};
use crate::draw::Frame;
use crate::input::MAX_PLAYERS;
use crate::sim::Tick;
use crate::state::{Checksum, Restore, StateReader, StateWriter};
use glam::Vec2;
use std::cell::Cell;

/// The focus and the scrolling of a screen of widgets, which work by mouse, touch, keys and pad. The screen itself is a
/// function that calls them on a [`Ui`] and gives what was chosen. It is run several times a tick, so it changes nothing.
///
/// ```
/// # use hotarubi_core::{Form, Ui, prelude::*};
/// #[derive(Default, Checksum)]
/// struct Shop {
///     form: Form,
///     swords: u32,
/// }
///
/// impl Shop {
///     fn show(&self, ui: &mut Ui) -> Option<u32> {
///         ui.label(self.swords);
///         ui.button(Phrase::plain("Buy a sword")).then_some(1)
///     }
/// }
///
/// impl Game for Shop {
///     fn update(&mut self, tick: &mut Tick) {
///         self.swords += self.form.update(tick, |ui| self.show(ui)).unwrap_or(0);
///     }
///
///     fn draw(&self, frame: &mut Frame) {
///         self.form.draw(frame, |ui| self.show(ui));
///     }
/// }
///
/// let mut run = Run::new(&Cartridge::new(Config::new("shop"), |_| Shop::default()), Start::new(1));
/// run.tap(Action::CONFIRM);
/// run.step();
/// assert_eq!(run.game::<Shop>().swords, 1);
/// ```
// In a cell, so that the function can borrow the game that holds the form. Only a `Tick` changes it.
#[derive(Clone, Debug, Default)]
pub struct Form(Cell<State>);

impl Form {
    /// One that player 0 to 3 works. The default is the first player's.
    pub fn for_player(player: usize) -> Self {
        assert!(player < MAX_PLAYERS, "a game has at most four players");
        Self(Cell::new(State { player: player as u8, ..State::default() }))
    }

    /// Makes it answer only to the mouse and fingers, as a toolbar over a game does: the directions and
    /// [`CONFIRM`](crate::Action::CONFIRM) stay the game's. A widget has the focus only while it is pointed at.
    #[must_use]
    pub fn pointer_only(self) -> Self {
        Self(Cell::new(State { is_pointed: true, ..self.0.get() }))
    }

    /// Reads this tick's input, with sounds, and gives what `show` made of it. One widget answers in a tick.
    pub fn update<T>(&self, tick: &mut Tick, show: impl Fn(&mut Ui) -> Option<T>) -> Option<T> {
        let mut chosen = None;
        self.step(tick, &mut |ui| chosen = show(ui).or(chosen.take()));
        chosen
    }

    /// Paints it, in the HUD.
    pub fn draw<T>(&self, frame: &mut Frame, show: impl Fn(&mut Ui) -> T) {
        let (screen, is_mirrored, target) = (frame.screen(), frame.is_mirrored, frame.target);
        frame.hud();
        self.paint(frame, screen, is_mirrored, &mut |ui| drop(show(ui)));
        frame.target = target;
    }

    /// The number of the widget that has the focus, from 0 in the order of calls.
    pub fn focus(&self) -> usize {
        self.0.get().focus as usize
    }

    fn player(&self) -> usize {
        usize::from(self.0.get().player) % MAX_PLAYERS
    }

    fn reader<'a, 'b>(&self, with: Reading<'a>, show: &'b mut dyn FnMut(&mut Ui)) -> Reader<'a, 'b> {
        Reader { with, state: self.0.get(), show, seen: Survey::default(), effect: None }
    }

    fn step(&self, tick: &mut Tick, show: &mut dyn FnMut(&mut Ui)) {
        let (player, sounds) = (tick.input.player(self.player()), tick.theme.sounds);
        let with = Reading { player, screen: player.screen(), is_mirrored: player.is_mirrored(), sounds };
        let mut reader = self.reader(with, show);
        // Another player's form takes no room on this screen, and makes no sound here.
        let is_seen = tick.is_seen_by(self.player());
        reader.pass(Probe::default(), None, is_seen.then_some(tick.claimed));
        let repeated = reader.let_a_tick_pass();
        let Heard { sound, typing } = reader.read(repeated);
        self.0.set(reader.state);
        if !is_seen {
            return;
        }
        *tick.typing = tick.typing.or(typing);
        if let Some(sound) = sound {
            tick.play(sound);
        }
    }

    /// As `update`, where no time passes.
    #[doc(hidden)]
    pub fn read(&self, with: Reading, show: &mut dyn FnMut(&mut Ui)) -> Heard {
        let mut reader = self.reader(with, show);
        reader.pass(Probe::default(), None, None);
        let heard = reader.read(None);
        self.0.set(reader.state);
        heard
    }

    /// As `draw`, through the camera in use.
    #[doc(hidden)]
    pub fn paint(&self, frame: &mut Frame, screen: Vec2, is_mirrored: bool, show: &mut dyn FnMut(&mut Ui)) {
        let mut first = Ui::new(self.0.get(), screen, is_mirrored);
        show(&mut first);
        settle(&mut first.state, &first.survey);
        let mut ui = Ui::new(first.state, screen, is_mirrored);
        ui.known_lists = first.survey.lists;
        ui.frame = Some(frame);
        show(&mut ui);
    }
}

impl Checksum for Form {
    fn checksum(&self, sum: u64) -> u64 {
        self.0.get().checksum(sum)
    }
}

impl Restore for Form {
    fn store(&self, out: &mut StateWriter) {
        self.0.get().store(out);
    }

    fn restore(&mut self, from: &mut StateReader) {
        self.0.get_mut().restore(from);
    }

    fn rebuild(from: &mut StateReader) -> Option<Self> {
        State::rebuild(from).map(|state| Self(Cell::new(state)))
    }
}

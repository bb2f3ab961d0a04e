//! A level's cards in a shared run, which stops for nobody. They leave the stick alone.

use crate::player::Player;
use crate::upgrades::Upgrade;
use hotarubi_core::prelude::*;
use hotarubi_core::{Form, Restore, Ui};

pub const PICKS: [Action; 3] = [
    Action::new("card-1", Phrase::new("Card 1 (together)", "カード1（協力）"))
        .keys(&[Key::Digit1])
        .buttons(&[Button::West]),
    Action::new("card-2", Phrase::new("Card 2", "カード2")).keys(&[Key::Digit2]).buttons(&[Button::North]),
    Action::new("card-3", Phrase::new("Card 3", "カード3")).keys(&[Key::Digit3]).buttons(&[Button::East]),
];

/// Ticks in which new cards ignore input, which may have been meant for the last ones.
pub const OPENING: u32 = ticks(0.4);
/// Ticks until the marked card is taken for the player.
pub const PATIENCE: u32 = ticks(8.0);

#[derive(Checksum, Restore)]
pub struct Offer {
    pub cards: [Upgrade; 3],
    /// In ticks.
    pub age: u32,
    /// It only reads taps, and on its own player's screen keeps a stick from starting on a card.
    form: Form,
}

impl Offer {
    pub fn new(seat: usize, cards: [Upgrade; 3]) -> Self {
        Self { cards, age: 0, form: Form::for_player(seat).pointer_only() }
    }

    /// Clear of the hero and, on a phone that is upright, of the thumb that steers.
    pub fn areas(screen: Vec2) -> [Rect; 3] {
        [-1.0, 0.0, 1.0].map(|place| match screen.y > screen.x {
            true => Rect::new(vec2(screen.x / 2.0 + 174.0 * place, 228.0), vec2(166.0, 116.0)),
            false => Rect::new(vec2(screen.x / 2.0 + 228.0 * place, screen.y - 84.0), vec2(220.0, 68.0)),
        })
    }

    pub fn update(&mut self, seat: usize, player: &Player, tick: &mut Tick) -> Option<Upgrade> {
        self.age += 1;
        if self.age < OPENING {
            return None;
        }
        let input = tick.input.player(seat);
        let pressed = PICKS.iter().position(|&pick| input.pressed(pick));
        if pressed.is_some() {
            tick.only_for(seat, |tick| tick.play(Sound::POWER_UP.volume(0.5)));
        }
        let tapped = self.form.update(tick, |ui| self.buttons(ui));
        let overdue = (self.age >= PATIENCE).then(|| player.favourite(self.cards));
        pressed.or(tapped).or(overdue).map(|index| self.cards[index])
    }

    fn buttons(&self, ui: &mut Ui) -> Option<usize> {
        let mut tapped = None;
        for (index, area) in Self::areas(ui.screen().size).into_iter().enumerate() {
            if ui.at(area).button(self.cards[index].card().name) {
                tapped = Some(index);
            }
        }
        tapped
    }
}

//! One match, from "READY" to its result.

use crate::bot::Pilot;
use crate::hand::{Attempt, Hand};
use crate::kana::Reader;
use crate::opponent::Opponent;
use crate::rules::{Cast, Duel, Event, Side, Verdict};
use crate::tally::Tally;
use crate::view::{Scene, View};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;
use std::{cell::RefCell, rc::Rc};

const READY_SECONDS: f32 = 1.2;
/// Long enough for the knock-out, and then the winner's call.
const ENDING_SECONDS: f32 = 3.0;
/// The view and the score hear of this many events of a tick, which is more than the rules can make.
const MAX_EVENTS: usize = 32;

#[derive(Clone, Copy, Checksum, Restore)]
pub enum Phase {
    /// It keeps a character that was finished early, for the first tick.
    Ready(Timer, Option<Cast>),
    Fighting,
    Ending(Timer, Verdict),
}

#[derive(Checksum, Restore)]
pub struct Dopagaki {
    /// The player's seat. It is drawn on the left, whichever it is.
    pub me: Side,
    pub duel: Duel,
    pub phase: Phase,
    pub opponent: Opponent,
    pub hand: Hand,
    pub tally: Tally,
    #[checksum(skip)]
    view: View,
    /// Only the bot touches it, and only its input reaches the rules.
    #[checksum(skip)]
    pilot: RefCell<Pilot>,
}

impl Dopagaki {
    pub fn new(me: Side, opponent: Opponent, reader: Rc<Reader>, bot_seed: u64) -> Self {
        Self {
            me,
            duel: opponent.duel(),
            phase: Phase::Ready(Timer::after(READY_SECONDS), None),
            hand: Hand::new(reader),
            tally: Tally::default(),
            view: View::new(me),
            pilot: Pilot::new(me, &opponent, bot_seed).into(),
            opponent,
        }
    }

    /// Online, it is the room that gives the seat, and that ends a match which a player has left.
    fn hear_room(&mut self, input: &Input) {
        let Opponent::Rival(rival) = &mut self.opponent else { return };
        let side = rival.listen(input);
        if side != self.me {
            (self.me, self.view) = (side, View::new(side));
        }
        if let Some(verdict) = rival.walkover() {
            self.phase = Phase::Ending(Timer::default(), verdict);
        }
    }

    fn write(&mut self, tick: &mut Tick) -> Option<Cast> {
        let attempt = self.hand.update(tick.input)?;
        self.view.show_attempt(attempt, &self.hand.ink, tick);
        let Attempt::Read(written) = attempt else { return None };
        Some(Cast { side: self.me, kind: written.kind, penmanship: written.penmanship })
    }

    fn fight(&mut self, cast: Option<Cast>, tick: &mut Tick) {
        let (before, lesson) = (self.duel, self.opponent.lesson());
        let (mut events, mut count) = ([None; MAX_EVENTS], 0);
        self.opponent.step(&mut self.duel, cast, |event| {
            // The last place is written over, so the ending is never what is lost.
            events[count.min(MAX_EVENTS - 1)] = Some(event);
            count += 1;
        });
        self.tally.ticks += 1;
        for event in events.into_iter().flatten() {
            self.tally.count(event, self.me, &self.duel);
            self.view.react(event, &before, tick);
            if let Event::Ended(verdict) = event {
                self.phase = Phase::Ending(Timer::after(ENDING_SECONDS), verdict);
                self.hand.ink.clear();
                self.hand.auto = None;
            }
        }
        if self.opponent.lesson() != lesson {
            tick.play(Sound::CLEAR);
        }
    }
}

impl Game for Dopagaki {
    fn update(&mut self, tick: &mut Tick) {
        self.hear_room(tick.input);
        match self.phase {
            Phase::Ready(mut timer, early) => {
                let cast = self.write(tick).or(early);
                let begins = match &mut self.opponent {
                    Opponent::Rival(rival) => rival.count_down(),
                    _ => timer.step(),
                };
                if begins {
                    self.phase = Phase::Fighting;
                    self.view.begin(tick);
                    self.fight(cast, tick);
                } else {
                    self.phase = Phase::Ready(timer, cast);
                }
            }
            Phase::Fighting => {
                let cast = self.write(tick);
                self.fight(cast, tick);
            }
            Phase::Ending(ref mut timer, _) => _ = timer.step(),
        }
        if let Opponent::Rival(rival) = &mut self.opponent {
            rival.speak(tick);
        }
        self.view.update(Scene { duel: &self.duel, hand: &self.hand, opponent: &self.opponent }, tick);
    }

    fn draw(&self, frame: &mut Frame) {
        self.view.draw(Scene { duel: &self.duel, hand: &self.hand, opponent: &self.opponent }, frame);
    }

    fn score(&self) -> u64 {
        self.tally.points * self.opponent.worth()
    }

    fn outcome(&self) -> Outcome {
        match self.phase {
            Phase::Ending(timer, verdict) if !timer.is_running() => {
                if verdict.winner == Some(self.me) {
                    Outcome::Won
                } else {
                    Outcome::Lost
                }
            }
            _ => Outcome::Playing,
        }
    }

    fn report(&self, report: &mut Report) {
        self.tally.report(report);
    }

    fn bot(&self, bot: &mut Bot) {
        if matches!(self.phase, Phase::Fighting) {
            self.pilot.borrow_mut().play(&self.duel, &self.opponent, bot);
        }
    }
}

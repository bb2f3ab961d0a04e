//! The players of a shared village: they come and go, call to each other, and agree on the night and the boons.

use super::ballot::Ballot;
use super::seat::{SEATS, Seat};
use super::toolbar::Press;
use crate::rules::boons::Boon;
use crate::rules::siege::{Phase, Siege};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

const CALL_SECONDS: f32 = 4.0;
const VERDICT_SECONDS: f32 = 5.0;

/// A player alone has the first seat, and uses nothing else of it.
#[derive(Default, Checksum, Restore)]
pub struct Party {
    pub seats: [Seat; SEATS],
    pub is_shared: bool,
    pub ballot: Option<Ballot>,
    /// The boon that won, while that is shown.
    pub verdict: Option<(Boon, Timer)>,
}

impl Party {
    pub fn new(is_shared: bool, siege: &Siege) -> Self {
        let mut seats = std::array::from_fn(|number| Seat::new(number, siege));
        seats[0].is_here = !is_shared;
        Self { seats, is_shared, ballot: None, verdict: None }
    }

    pub fn present(&self) -> impl Iterator<Item = (usize, &Seat)> {
        self.seats.iter().enumerate().filter(|(_, seat)| seat.is_here)
    }

    /// How many of those present wish something, and how many are present.
    pub fn tally(&self, wishes: fn(&Seat) -> bool) -> (usize, usize) {
        (self.present().filter(|(_, seat)| wishes(seat)).count(), self.present().count())
    }

    pub fn all_wish(&self, wishes: fn(&Seat) -> bool) -> bool {
        let (wishing, present) = self.tally(wishes);
        present > 0 && wishing == present
    }

    /// The ballot, if this seat has yet to vote, and so sees that in place of its toolbar.
    pub fn ballot_before(&self, number: usize) -> Option<&Ballot> {
        self.ballot.as_ref().filter(|ballot| self.seats[number].is_here && ballot.votes[number].is_none())
    }

    /// Notes who has come and who has gone. A newcomer looks where the first of the others does.
    pub fn take_roll(&mut self, tick: &Tick) {
        for number in 0..SEATS {
            let is_present = tick.input.player(number).is_present();
            let company = self.present().next().map(|(_, other)| other.view.camera());
            let seat = &mut self.seats[number];
            if is_present
                && !seat.has_come
                && let Some(camera) = company
            {
                seat.view.center.teleport(camera.center);
                seat.view.zoom.teleport(camera.zoom);
            }
            seat.is_here = is_present;
            seat.has_come |= is_present;
            seat.call.take_if(|(_, shown)| shown.step());
        }
    }

    /// Nobody stops the others' time or starts their night, so those presses become a call and a wish. Gives back any other.
    pub fn hear(
        &mut self,
        number: usize,
        press: Option<Press>,
        siege: &Siege,
        tick: &mut Tick,
    ) -> Option<Press> {
        let (seat, screen) = (&mut self.seats[number], tick.input.player(number).screen());
        match press? {
            Press::Hold => {
                let is_on_button = seat.hands.is_over_hud(seat.hands.cursor, siege, screen);
                let at = if is_on_button { *seat.view.center } else { *seat.aim };
                seat.call = Some((at, Timer::after(CALL_SECONDS)));
                tick.play(
                    Sound::new(Wave::Sine, 880.0 + 110.0 * number as f32).length(0.35).gain(0.3).echo(0.3),
                );
            }
            Press::Hurry if siege.phase == Phase::Day => {
                seat.is_ready = !seat.is_ready;
                tick.play(if seat.is_ready { Sound::SELECT } else { Sound::BACK }.gain(0.5));
            }
            other => return Some(other),
        }
        None
    }

    /// After the siege's step: opens and closes the dawn's ballot, and calls the night once all are ready.
    pub fn confer(&mut self, siege: &mut Siege, tick: &mut Tick) {
        self.verdict.take_if(|(_, shown)| shown.step());
        for (number, seat) in self.seats.iter_mut().enumerate() {
            seat.is_ready &= siege.phase == Phase::Day;
            let screen = tick.input.player(number).screen();
            if seat.is_here && !seat.hands.is_over_hud(seat.hands.cursor, siege, screen) {
                seat.aim.move_to(seat.view.camera().to_world(seat.hands.cursor, screen), tick);
            }
        }
        if let Phase::Dawn(offers) = siege.phase {
            self.ballot = Some(Ballot::new(offers));
            for seat in &mut self.seats {
                seat.hands.let_go();
                seat.hands.is_hurried = false;
            }
            siege.battle.shots.clear();
            siege.enter(Phase::Day);
        }
        let has_all_votes = (0..SEATS).all(|number| self.ballot_before(number).is_none());
        if let Some(ballot) = self.ballot.take_if(|_| has_all_votes || siege.clock >= Ballot::TICKS) {
            let boon = ballot.winner(tick.rng);
            siege.receive(boon, tick.rng);
            self.verdict = Some((boon, Timer::after(VERDICT_SECONDS)));
            tick.play(Sound::POWER_UP.gain(0.6));
        }
        if self.all_wish(|seat| seat.is_ready) {
            siege.ring_bell(tick);
        }
    }
}

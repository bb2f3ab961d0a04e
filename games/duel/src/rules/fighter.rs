//! One side: its points, its shield and its beams.

use super::{
    Beam, Cast, Event, FIRE_COST, LANE, MAX_HP, MAX_MP, MAX_PENMANSHIP, Move, PERFECT_TICKS, REFILL_TICKS,
    Refusal, SHIELD_TICKS, Side, Stage, WAIT_TICKS,
};
use hotarubi_core::{Checksum, Restore};

/// A full store of MP buys three beams, and a reflection makes a fourth.
const MAX_BEAMS: usize = 4;

/// What a side's shield is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub enum Shield {
    /// It is down, and can be raised.
    Ready,
    /// It is up.
    Up {
        /// The ticks since it rose.
        age: u8,
        /// Whether it has stopped a beam. Then it can be raised afresh, and no wait follows it.
        has_stopped: bool,
    },
    /// It stopped nothing, and can be raised again in so many ticks.
    Waiting(u8),
}

/// How one side stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub struct Fighter {
    /// It loses at zero.
    pub hp: u8,
    /// What it pays for beams with.
    pub mp: u8,
    /// Its shield.
    pub shield: Shield,
    beams: [Option<Beam>; MAX_BEAMS],
    flight_ticks: u8,
}

impl Fighter {
    pub(super) fn new(flight_ticks: u8) -> Self {
        Self { hp: MAX_HP, mp: MAX_MP, shield: Shield::Ready, beams: [None; MAX_BEAMS], flight_ticks }
    }

    /// Its beams, charging ones included.
    pub fn beams(&self) -> impl Iterator<Item = Beam> {
        self.beams.iter().flatten().copied()
    }

    /// Why it could not make a move as things stand.
    pub fn refusal(&self, kind: Move) -> Option<Refusal> {
        let is_charging = self.beams().any(|beam| matches!(beam.stage, Stage::Charging(_)));
        match (kind, self.shield) {
            (Move::Fire, _) if self.mp < FIRE_COST => Some(Refusal::NoMp),
            (Move::Fire, _) if is_charging || !self.beams.contains(&None) => Some(Refusal::Busy),
            (Move::Guard, Shield::Up { has_stopped: false, .. }) => Some(Refusal::Shielded),
            (Move::Guard, Shield::Waiting(_)) => Some(Refusal::Waiting),
            _ => None,
        }
    }

    pub(super) fn pass_time(&mut self, side: Side, tick: u32, report: &mut impl FnMut(Event)) {
        if tick.is_multiple_of(REFILL_TICKS) {
            self.mp = MAX_MP.min(self.mp + 1);
        }
        self.shield = match self.shield {
            Shield::Up { age, has_stopped } if age + 1 < SHIELD_TICKS => {
                Shield::Up { age: age + 1, has_stopped }
            }
            Shield::Up { has_stopped: false, .. } => {
                report(Event::Wasted(side));
                Shield::Waiting(WAIT_TICKS)
            }
            Shield::Waiting(1) => {
                report(Event::Recovered(side));
                Shield::Ready
            }
            Shield::Waiting(left) => Shield::Waiting(left - 1),
            Shield::Up { .. } | Shield::Ready => Shield::Ready,
        };
        for beam in self.beams.iter_mut().flatten() {
            match beam.stage {
                Stage::Charging(1) => {
                    beam.stage = Stage::Flying;
                    report(Event::Launched(side));
                }
                Stage::Charging(left) => beam.stage = Stage::Charging(left - 1),
                Stage::Flying => beam.distance += beam.speed,
                Stage::Clashing => {}
            }
        }
    }

    pub(super) fn cast(&mut self, cast: Cast) -> Event {
        let cast = Cast { penmanship: cast.penmanship.min(MAX_PENMANSHIP), ..cast };
        if let Some(refusal) = self.refusal(cast.kind) {
            return Event::Refused(cast, refusal);
        }
        match cast.kind {
            Move::Fire => {
                self.mp -= FIRE_COST;
                self.add(Beam::new(cast.penmanship, self.flight_ticks));
            }
            Move::Guard => self.shield = Shield::Up { age: 0, has_stopped: false },
        }
        Event::Cast(cast)
    }

    pub(super) fn receive(&mut self, side: Side, beam: Beam) -> Event {
        match self.shield {
            Shield::Up { age, .. } if age <= PERFECT_TICKS => {
                self.shield = Shield::Ready;
                // There is room: had any of this side's beams been flying, the other would not have landed.
                let beam = beam.reflected();
                self.add(beam);
                Event::Reflected { side, returns: beam.returns }
            }
            Shield::Up { age, .. } => {
                self.shield = Shield::Up { age, has_stopped: true };
                Event::Guarded(side)
            }
            Shield::Ready | Shield::Waiting(_) => {
                self.hp = self.hp.saturating_sub(beam.power);
                Event::Hit { side, power: beam.power }
            }
        }
    }

    pub(super) fn add(&mut self, beam: Beam) {
        if let Some(slot) = self.beams.iter_mut().find(|slot| slot.is_none()) {
            *slot = Some(beam);
        }
    }

    pub(super) fn foremost(&mut self) -> Option<&mut Beam> {
        let flying = self.beams.iter_mut().flatten().filter(|beam| beam.stage == Stage::Flying);
        flying.max_by_key(|beam| beam.distance)
    }

    pub(super) fn clashing(&mut self) -> Option<&mut Beam> {
        self.beams.iter_mut().flatten().find(|beam| beam.stage == Stage::Clashing)
    }

    pub(super) fn reinforce(&mut self, side: Side, report: &mut impl FnMut(Event)) {
        let Some(&mut Beam { distance, .. }) = self.clashing() else { return };
        while let Some(later) = self.take(|beam| beam.stage == Stage::Flying && beam.distance >= distance) {
            if let Some(beam) = self.clashing() {
                *beam = beam.strengthened(later.power);
            }
            report(Event::Reinforced(side));
        }
    }

    pub(super) fn lose_clash(&mut self) {
        self.take(|beam| beam.stage == Stage::Clashing);
    }

    pub(super) fn take_landed(&mut self) -> Option<Beam> {
        self.take(|beam| beam.distance >= LANE)
    }

    pub(super) fn take(&mut self, wanted: impl Fn(&Beam) -> bool) -> Option<Beam> {
        self.beams.iter_mut().find_map(|slot| slot.take_if(|beam| wanted(beam)))
    }
}

//! The duel as an online room sees it.

use super::{
    Beam, Cast, Duel, Event, LANE, MAX_PENMANSHIP, Move, PERFECT_TICKS, ROUND_TICKS, Shield, Side, Stage,
};
use arrayvec::ArrayVec;
use hotarubi_rooms::{Ending, Rules};

/// A move's code is its penmanship, plus this for a guard.
const GUARD: u32 = 128;

impl Cast {
    /// What is sent to the room.
    pub fn code(self) -> u32 {
        u32::from(self.penmanship.min(MAX_PENMANSHIP)) + if self.kind == Move::Guard { GUARD } else { 0 }
    }

    fn from_code(side: Side, code: u32) -> Self {
        let kind = if code & GUARD == 0 { Move::Fire } else { Move::Guard };
        Self { side, kind, penmanship: (code % GUARD) as u8 }
    }
}

impl Duel {
    /// A foreseen state as it may be shown: with the HP that is `settled`, and no verdict. `awaited` is the state
    /// before a landing that is not settled, and its defender. That beam is held at the point of impact.
    pub(crate) fn hedged(mut self, settled: &Self, awaited: Option<(Self, Side)>) -> Self {
        self.verdict = None;
        for (fighter, settled) in self.fighters.iter_mut().zip(settled.fighters) {
            fighter.hp = settled.hp;
        }
        if let Some((before, defender)) = awaited
            && let Some(beam) = before.fighter(defender.other()).beams().max_by_key(|beam| beam.distance)
        {
            let [first, second] = &mut self.fighters;
            let (defending, attacking) =
                if defender == Side::First { (first, second) } else { (second, first) };
            if defending.take(|other| other.returns == beam.returns.saturating_add(1)).is_some() {
                defending.shield = Shield::Up { age: PERFECT_TICKS, has_stopped: false };
            }
            attacking.add(Beam { stage: Stage::Flying, distance: LANE, speed: 0, ..beam });
        }
        self
    }
}

impl Rules for Duel {
    const GAME: &'static str = "duel";
    const MAX_TICKS: u32 = ROUND_TICKS;

    /// For each side a shield's change, a launch, a cast, three reinforcements and four landings; then a clash's
    /// end, the next clash and the verdict.
    type Events = ArrayVec<Event, 23>;

    fn is_move(code: u32) -> bool {
        code & !GUARD <= MAX_PENMANSHIP.into()
    }

    fn step(&mut self, moves: [Option<u32>; 2]) -> Self::Events {
        let casts =
            Side::BOTH.into_iter().filter_map(|side| Some(Cast::from_code(side, moves[side.index()]?)));
        let mut events = ArrayVec::new();
        self.step(&casts.collect::<ArrayVec<_, 2>>(), |event| events.push(event));
        events
    }

    fn ending(&self) -> Option<Ending> {
        Some(self.verdict()?.winner.map_or(Ending::Draw, |side| Ending::Winner(side.index())))
    }

    /// A beam charges for longer than a move can be late, so a landing hinges on the defender alone.
    fn hinges_on(events: &Self::Events) -> Option<[bool; 2]> {
        let landed = Side::BOTH.map(|side| events.iter().any(|event| event.landed_on() == Some(side)));
        landed.contains(&true).then_some(landed)
    }
}

const _: () = assert!(super::CHARGE_TICKS as u32 > hotarubi_rooms::MAX_LATE_TICKS + 1);

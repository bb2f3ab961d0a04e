//! The bot thinks as the CPU does, but must write with the mouse and be read like anyone else.

use crate::cpu::{Cpu, LEVELS, Level};
use crate::hand::{WRITE_TICKS, Writing};
use crate::kana::ways;
use crate::opponent::Opponent;
use crate::rules::{Duel, Side};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

/// The pen is in the air for this many ticks before each stroke.
const LIFT_TICKS: u32 = 3;
static FIGHTER: Level =
    Level { rest: 0.3..2.0, reflects: 0.7, guards: 1.0, error: 9.0, penmanship: 0.0..0.0, ..LEVELS[2] };
static PUPIL: Level = Level { rest: 1e6..1e6, reflects: 1.0, error: 0.0, penmanship: 0.0..0.0, ..LEVELS[2] };

#[derive(Restore)]
pub struct Pilot {
    mind: Cpu,
    rng: Rng,
    /// Which of the ways of writing it is using, and its slant as a unit vector, which bends the strokes too.
    style: (usize, Vec2),
}

impl Pilot {
    pub fn new(me: Side, opponent: &Opponent, seed: u64) -> Self {
        let level = if opponent.lesson().is_some() { &PUPIL } else { &FIGHTER };
        Self { mind: Cpu::new(level, me, seed), rng: Rng::new(!seed), style: (0, Vec2::X) }
    }

    pub fn play(&mut self, duel: &Duel, opponent: &Opponent, bot: &mut Bot) {
        let is_free = self.mind.writing.is_none();
        self.mind.step(duel);
        if let Opponent::Coach(coach) = opponent
            && is_free
            && coach.is_calm()
            && !coach.lesson.is_under_fire()
        {
            self.mind.writing = Some(Writing::new(coach.lesson.kind()));
        }
        let Some(Writing { kind, spent }) = self.mind.writing else { return };
        if spent == 0 && opponent.lesson().is_none() {
            self.style = (2 * self.rng.below(2) as usize, Vec2::from_angle(self.rng.range(-0.15..0.15)));
        }
        let way = ways(kind)[self.style.0];
        let each = WRITE_TICKS / way.len() as u32;
        if let (Some(stroke), Some(drawn)) =
            (way.get((spent / each) as usize), (spent % each).checked_sub(LIFT_TICKS))
        {
            let at = stroke.at(drawn as f32 / (each - LIFT_TICKS - 1) as f32) / 100.0 - 0.5;
            let slate = crate::view::slate(bot.screen());
            bot.drag(slate.center + self.style.1.rotate(at + self.style.1.y * at * at.perp()) * slate.size);
        }
    }
}

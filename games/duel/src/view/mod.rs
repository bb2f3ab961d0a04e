//! The picture and the sound. They follow from the rules' state and events, and nothing reads them back.

mod arena;
mod beams;
mod events;
mod fighter;
mod hud;
pub mod sounds;
mod writing;

pub use arena::slate;

use crate::hand::{Attempt, Hand};
use crate::opponent::Opponent;
use crate::rules::{Duel, Fighter, MAX_HP, Refusal, Side, Stage, Verdict};
use arena::Arena;
use fighter::Figure;
use hotarubi_core::Restore;
use hotarubi_core::{Ink, prelude::*};

pub const FIRE: Phrase = Phrase::new("Fire", "波動砲");
pub const SHIELD: Phrase = Phrase::new("Shield", "盾");
pub const PENMANSHIP: Phrase = Phrase::new("PENMANSHIP", "達筆度");
/// From the last blow to the naming of the winner, in seconds.
const WINNER_DELAY: f32 = 1.5;
/// How fast the pale part of an HP bar drains, in HP a tick.
const DRAIN: f32 = 0.45;

/// What is shown.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub duel: &'a Duel,
    pub hand: &'a Hand,
    pub opponent: &'a Opponent,
}

/// The tick of the run on which something happened.
#[derive(Clone, Copy, Restore)]
struct Since(u32);

impl Since {
    fn now(tick: &Tick) -> Self {
        Self(tick.count())
    }

    fn seconds(self, frame: &Frame) -> f32 {
        (frame.time() - self.0 as f32 * DT).max(0.0)
    }

    fn ticks(self, tick: &Tick) -> u32 {
        tick.count().saturating_sub(self.0)
    }
}

/// A stroke that begins this soon after a character was read was meant as a part of it.
const LATE_STROKE_TICKS: u32 = ticks(0.6);

/// The last character that the player finished.
#[derive(Restore)]
struct Feedback {
    since: Since,
    attempt: Attempt,
    refusal: Option<Refusal>,
    /// Whether the pen came down again so soon that this was only a part of the character.
    was_cut_short: bool,
    ink: Ink,
}

#[derive(Restore)]
pub struct View {
    me: Side,
    /// Whether the ink on show goes on from a character that was cut short.
    is_after_pause: bool,
    /// By each side's index, as are the next two.
    figures: [Figure; 2],
    /// What each side's HP was a moment ago.
    drained: [f32; 2],
    /// The last beam that ended, with its length and its returns.
    afterglows: [Option<(Since, u32, u8)>; 2],
    /// How much the sky is lit by the last impact.
    surge: Tween<f32>,
    feedback: Option<Feedback>,
    /// The last reflection: whose, and which return it was.
    perfect: Option<(Since, Side, u8)>,
    began: Option<Since>,
    ended: Option<(Since, Verdict)>,
}

impl View {
    pub fn new(me: Side) -> Self {
        Self {
            me,
            figures: [Figure::new(); 2],
            drained: [MAX_HP.into(); 2],
            afterglows: [None; 2],
            surge: Tween::default(),
            feedback: None,
            is_after_pause: false,
            perfect: None,
            began: None,
            ended: None,
        }
    }

    pub fn begin(&mut self, tick: &mut Tick) {
        self.began = Some(Since::now(tick));
        tick.play(sounds::SAY_FIGHT);
    }

    pub fn show_attempt(&mut self, attempt: Attempt, ink: &Ink, tick: &mut Tick) {
        // The rest of a character that was cut short is no more readable than its start.
        let was_cut_short = self.is_after_pause && attempt == Attempt::Unreadable;
        self.is_after_pause = false;
        let since = Since::now(tick);
        self.feedback = Some(Feedback { since, attempt, refusal: None, was_cut_short, ink: ink.clone() });
        let Attempt::Read(written) = attempt else { return tick.play(sounds::UNREAD) };
        for stroke in ink.strokes() {
            for &point in stroke.iter().step_by(stroke.len().div_ceil(8)) {
                tick.burst(point.into(), Burst::embers(2, writing::color(written.kind)).size(2.0));
            }
        }
    }

    /// Call it once a tick, after the tick's events.
    pub fn update(&mut self, scene: Scene, tick: &mut Tick) {
        if let Some(feedback) = &mut self.feedback
            && feedback.attempt == Attempt::Unreadable
            && feedback.since.ticks(tick) <= LATE_STROKE_TICKS
            && feedback.since.ticks(tick) > 0
            && !scene.hand.ink.is_empty()
        {
            feedback.was_cut_short = true;
            self.is_after_pause = true;
        }
        let arena = Arena::new(tick.screen(), self.me);
        for side in Side::BOTH {
            let (fighter, index) = (scene.duel.fighter(side), side.index());
            let is_writing =
                if side == self.me { scene.hand.is_writing() } else { scene.opponent.is_writing() };
            let has_won = self.ended.and_then(|(_, verdict)| Some(verdict.winner? == side));
            self.figures[index].update(fighter, is_writing, has_won, tick);
            self.drained[index] = (self.drained[index] - DRAIN).max(self.hp_shown(side, fighter));
            for beam in fighter.beams().filter(|_| self.ended.is_none()) {
                let (head, color) =
                    (arena.along(side, beam.distance as f32).0, arena.beam_color(side, beam.returns));
                match beam.stage {
                    Stage::Charging(_) => {}
                    Stage::Flying => {
                        tick.burst(head, Burst::sparks(1, color).toward(-arena.aim(side), 2.2));
                        tick.sustain(
                            index,
                            sounds::FLIGHT.pitch(1.0 + 0.15 * f32::from(beam.returns.min(6))),
                        );
                    }
                    Stage::Clashing => {
                        tick.burst(head, Burst::sparks(4, color).speed(620.0).toward(-arena.aim(side), 3.6));
                        tick.shake_up_to(0.05, 0.45);
                        tick.sustain(2, sounds::GRIND);
                    }
                }
            }
        }
        if let Some(&tip) =
            scene.hand.ink.strokes().last().and_then(<[_]>::last).filter(|_| scene.hand.ink.is_drawing())
        {
            tick.burst(tip.into(), Burst::embers(1, GOLD).size(1.6).life(0.5));
            tick.sustain(3, sounds::BRUSH);
        }
        if let Some((since, verdict)) = self.ended
            && since.ticks(tick) == ticks(WINNER_DELAY)
        {
            self.name_winner(verdict, &arena, tick);
        }
    }

    /// A knock-out empties the bar, even one that the rules did not decide.
    fn hp_shown(&self, side: Side, fighter: &Fighter) -> f32 {
        let is_out = self.ended.is_some_and(|(_, verdict)| verdict.knockout && verdict.winner != Some(side));
        if is_out { 0.0 } else { fighter.hp.into() }
    }

    pub fn draw(&self, scene: Scene, frame: &mut Frame) {
        let arena = Arena::new(frame.screen(), self.me);
        frame.background(shader!("sky.wgsl"), [arena.sun.x, arena.sun.y, frame.now(self.surge), 0.0]);
        if self.ended.is_none() && scene.opponent.shows_timing() {
            beams::timing_marks(scene.duel, self.me, &arena, frame);
        }
        for side in [self.me.other(), self.me] {
            let (fighter, spot) = (scene.duel.fighter(side), arena.spot(side));
            self.figures[side.index()].draw(spot, frame);
            if self.ended.is_none() {
                fighter::shield(fighter.shield, spot, frame);
                fighter.beams().for_each(|beam| beams::draw(beam, side, &arena, frame));
            }
            if let Some((since, length, returns)) = self.afterglows[side.index()] {
                beams::afterglow(side, length, returns, since.seconds(frame), &arena, frame);
            }
        }
        if let Some(lesson) = scene.opponent.lesson().filter(|_| self.began.is_some() && self.ended.is_none())
        {
            writing::guide(lesson.kind(), frame);
        }
        if let Some(feedback) = &self.feedback {
            writing::fading(feedback, frame);
        }
        writing::hand(scene.hand, frame);
        frame.hud();
        self.draw_hud(scene, &arena, frame);
    }
}

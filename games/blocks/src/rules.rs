//! One run: a piece falls, locks and scores, until the goal is reached or the well is full.

use crate::controls::{
    AutoShift, Gesture, HARD_DROP, HOLD, SOFT_DROP, SOFT_DROP_SPEED, TURN_LEFT, TURN_RIGHT,
};
use crate::draw::{LEVEL, LINES, PIECES, TIME};
use crate::effects::{self, Show};
use crate::field::Field;
use crate::piece::{Bag, Kind, Piece, Turn};
use crate::score::{Spin, Streaks};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

pub const LOCK_TICKS: u32 = ticks(0.5);
const MAX_RESETS: u32 = 15;
/// Falling is counted in these parts of a row, so that it adds up exactly.
pub const ROW: u64 = 1 << 32;

/// The parts of a row that a piece falls in a tick.
pub fn gravity(level: u32) -> u64 {
    let base = 0.8 - f64::from(level - 1) * 0.007;
    let seconds_a_row = (1..level).fold(1.0, |product, _| product * base);
    ((ROW as f64 / (60.0 * seconds_a_row)).ceil() as u64).min(20 * ROW)
}

/// The piece in play.
#[derive(Clone, Copy, Checksum, Restore)]
pub struct Falling {
    pub piece: Piece,
    /// What the last turn made of it. Any other motion undoes that.
    spin: Spin,
    /// Parts of a row.
    fallen: u64,
    lowest_row: i32,
    pub resting_ticks: u32,
    resets: u32,
}

impl Falling {
    pub fn new(piece: Piece) -> Self {
        Self { piece, spin: Spin::None, fallen: 0, lowest_row: piece.bottom(), resting_ticks: 0, resets: 0 }
    }

    fn go_to(&mut self, piece: Piece, spin: Spin) {
        (self.piece, self.spin) = (piece, spin);
        if piece.bottom() > self.lowest_row {
            (self.lowest_row, self.resting_ticks, self.resets) = (piece.bottom(), 0, 0);
        }
    }

    /// A shift or a turn, which buys a resting piece more time.
    fn steer_to(&mut self, piece: Piece, spin: Spin) {
        if self.resting_ticks > 0 && self.resets < MAX_RESETS {
            (self.resting_ticks, self.resets) = (0, self.resets + 1);
        }
        self.go_to(piece, spin);
    }
}

#[derive(Checksum, Restore)]
pub struct Blocks {
    pub is_sprint: bool,
    pub field: Field,
    pub bag: Bag,
    pub falling: Falling,
    pub held: Option<Kind>,
    pub can_hold: bool,
    pub lines: u32,
    pub ticks: u32,
    pub score: u64,
    pub outcome: Outcome,
    pub pieces: u32,
    quads: u32,
    /// Runs just after a piece locks by itself, when a hard drop was surely meant for that piece.
    too_late: Timer,
    streaks: Streaks,
    auto_shift: AutoShift,
    gesture: Gesture,
    #[checksum(skip)]
    pub show: Show,
}

impl Blocks {
    pub fn new(setup: &mut Setup) -> Self {
        let mut bag = Bag::new(setup.rng);
        Self {
            is_sprint: setup.mode() == "sprint",
            field: Field::default(),
            falling: Falling::new(Piece::spawn(bag.deal(setup.rng))),
            bag,
            held: None,
            can_hold: true,
            lines: 0,
            ticks: 0,
            score: 0,
            outcome: Outcome::Playing,
            pieces: 0,
            quads: 0,
            too_late: Timer::default(),
            streaks: Streaks::default(),
            auto_shift: AutoShift::default(),
            gesture: Gesture::default(),
            show: Show::default(),
        }
    }

    /// The lines that win.
    pub fn goal(&self) -> u32 {
        if self.is_sprint { 40 } else { 150 }
    }

    pub fn level(&self) -> u32 {
        if self.is_sprint { 1 } else { 1 + self.lines.min(self.goal() - 1) / 10 }
    }

    fn act(&mut self, action: Action, tick: &mut Tick) {
        match action {
            _ if self.outcome != Outcome::Playing => {}
            _ if action == Action::LEFT => self.shift(-1, tick),
            _ if action == Action::RIGHT => self.shift(1, tick),
            _ if action == TURN_LEFT => self.turn(Turn::Left, tick),
            _ if action == TURN_RIGHT => self.turn(Turn::Right, tick),
            _ if action == HARD_DROP && !self.too_late.is_running() => self.hard_drop(tick),
            _ if action == HOLD && self.can_hold => self.hold(tick),
            _ => {}
        }
    }

    fn shift(&mut self, columns: i32, tick: &mut Tick) {
        for step in 0..columns.abs() {
            let Some(piece) = self.field.moved(self.falling.piece, ivec2(columns.signum(), 0)) else { break };
            self.falling.steer_to(piece, Spin::None);
            if step == 0 {
                tick.play(effects::SHIFT.pan(piece.at.x as f32 / 8.0 - 0.4));
            }
        }
    }

    fn turn(&mut self, turn: Turn, tick: &mut Tick) {
        if let Some((piece, spin)) = self.field.turned(self.falling.piece, turn) {
            self.falling.steer_to(piece, spin);
            effects::turned(piece, spin, tick);
        }
    }

    /// Lowers the piece by up to `rows`, scoring `points` for each.
    fn fall(&mut self, rows: u64, points: u64) {
        for _ in 0..rows {
            let Some(piece) = self.field.moved(self.falling.piece, IVec2::Y) else { break };
            self.falling.go_to(piece, Spin::None);
            self.score += points;
        }
    }

    fn hard_drop(&mut self, tick: &mut Tick) {
        let from = self.falling.piece;
        self.fall(u64::MAX, 2);
        self.show.slammed(from, self.falling.piece, tick);
        self.lock(tick);
    }

    fn hold(&mut self, tick: &mut Tick) {
        let kind = self.held.replace(self.falling.piece.kind).unwrap_or_else(|| self.bag.deal(tick.rng));
        self.can_hold = false;
        tick.play(effects::SWAP);
        self.spawn(kind, tick);
    }

    fn lock(&mut self, tick: &mut Tick) {
        let (Falling { piece, spin, .. }, level) = (self.falling, self.level());
        self.field.put(piece);
        self.show.locked(piece, &self.field, tick);
        let lines = self.field.clear();
        let feat = self.streaks.judge(lines, spin, self.field.stack_height() == 0, level);
        self.show.celebrate(feat, piece, tick);
        self.score += u64::from(feat.points);
        self.lines += lines;
        self.pieces += 1;
        self.quads += u32::from(lines == 4);
        if self.level() > level {
            self.show.level_up(self.level(), tick);
        }
        // A finger that was steering this piece must not drop the next.
        (self.can_hold, self.gesture) = (true, Gesture::default());
        if self.lines >= self.goal() {
            self.finish(Outcome::Won, tick);
        } else if piece.bottom() < 0 && lines == 0 {
            self.finish(Outcome::Lost, tick);
        } else {
            let kind = self.bag.deal(tick.rng);
            self.spawn(kind, tick);
        }
    }

    fn spawn(&mut self, kind: Kind, tick: &mut Tick) {
        self.falling = Falling::new(Piece::spawn(kind));
        if !self.field.fits(self.falling.piece) {
            self.finish(Outcome::Lost, tick);
        }
    }

    fn finish(&mut self, outcome: Outcome, tick: &mut Tick) {
        self.outcome = outcome;
        self.show.finished(outcome, tick);
    }
}

impl Game for Blocks {
    fn update(&mut self, tick: &mut Tick) {
        let input = tick.input;
        self.ticks += 1;
        self.too_late.step();
        let (dragged, lifted) = self.gesture.step(input.pointers());
        let repeated = self.auto_shift.step(input);
        self.shift(dragged.x + repeated, tick);
        self.fall(dragged.y as u64, 1);
        for action in input.presses().chain(lifted) {
            self.act(action, tick);
        }
        if self.outcome != Outcome::Playing {
            return;
        }

        let is_soft = input.held(SOFT_DROP);
        let speed = if is_soft { input.dial(SOFT_DROP_SPEED) as u64 } else { 1 };
        let mut fallen = self.falling.fallen + speed * gravity(self.level());
        if input.pressed(SOFT_DROP) {
            // However short a tap is, it is worth a row.
            fallen = fallen.max(ROW);
        }
        self.falling.fallen = fallen % ROW;
        self.fall(fallen / ROW, is_soft.into());

        if self.field.moved(self.falling.piece, IVec2::Y).is_none() {
            self.falling.fallen = 0;
            self.falling.resting_ticks += 1;
            if self.falling.resting_ticks > LOCK_TICKS {
                self.too_late = Timer::after(0.12);
                self.lock(tick);
            }
        }
    }

    fn draw(&self, frame: &mut Frame) {
        crate::draw::draw(self, frame);
    }

    fn score(&self) -> u64 {
        self.score
    }

    fn outcome(&self) -> Outcome {
        self.outcome
    }

    fn report(&self, report: &mut Report) {
        report.count(LINES, self.lines.into());
        if self.is_sprint {
            report.count(PIECES, self.pieces.into());
        } else {
            report.count(LEVEL, self.level().into());
        }
        report.count(Phrase::new("QUADS", "4ライン消し"), self.quads.into());
        report.time(TIME, self.ticks);
    }

    fn bot(&self, bot: &mut Bot) {
        crate::bot::play(self, bot);
    }
}

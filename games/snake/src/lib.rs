//! Snake: eat, grow, and fill the board. Eating again quickly multiplies the points.

use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

/// The board is square, so that turning a phone changes nothing. The bot's tour needs an even side.
const SIDE: i32 = 20;
const CELLS: usize = (SIDE * SIDE) as usize;
/// In pixels. `garden.wgsl` has the same figures.
const CELL: f32 = 25.0;
const BOARD: Vec2 = Vec2::splat(SIDE as f32 * CELL);

const STEP_SECONDS: f32 = 0.1;
const STREAK_SECONDS: f32 = 3.0;
const MAX_STREAK: u32 = 8;
const WAYS: [(Action, IVec2); 4] = [
    (Action::UP, IVec2::NEG_Y),
    (Action::LEFT, IVec2::NEG_X),
    (Action::DOWN, IVec2::Y),
    (Action::RIGHT, IVec2::X),
];

const TURN: Sound = Sound::new(Wave::Triangle, 330.0).sweep_to(440.0).length(0.04).gain(0.07);
const LENGTH: Phrase = Phrase::new("LENGTH", "長さ");

/// The game, ready to run.
pub fn cartridge() -> Cartridge {
    let config = Config::new("snake")
        .title(Phrase::new("SNAKE", "スネーク"))
        .tagline(Phrase::new("Eat fast. Grow long. Don't crash.", "すばやく食べて、長くのびよう。"))
        .accent(LIME)
        .portrait(540.0, 960.0)
        .touch(Touch::Swipe)
        .count_in(1.2)
        .title_music(Track::new(11, Genre::Ambient, Scale::Dorian, 84.0))
        // A step is a sixteenth note.
        .music(Track::new(11, Genre::Techno, Scale::Dorian, 150.0))
        // The rules read no save.
        .boards(|_| true)
        .restore::<Snake>();
    Cartridge::new(config, |_| Snake::new())
}

#[derive(Checksum, Restore)]
struct Snake {
    /// Head first. The cell after the tail is the one that it is drawn leaving.
    body: [IVec2; CELLS + 1],
    length: u32,
    heading: IVec2,
    /// Oldest first.
    turns: [Option<IVec2>; 3],
    food: IVec2,
    ready: Timer,
    step: Timer,
    /// Food eaten before this runs out lengthens the streak.
    fresh: Timer,
    streak: u32,
    score: u64,
    outcome: Outcome,
    /// Falls from 1 to 0 after each meal.
    gulp: Tween<f32>,
}

impl Snake {
    fn new() -> Self {
        Self {
            body: std::array::from_fn(|index| ivec2(5 - index.min(4) as i32, SIDE / 2)),
            length: 4,
            heading: IVec2::X,
            turns: [None; 3],
            food: ivec2(14, SIDE / 2),
            ready: Timer::after(2.0),
            step: Timer::every(STEP_SECONDS),
            fresh: Timer::default(),
            streak: 0,
            score: 0,
            outcome: Outcome::Playing,
            gulp: Tween::default(),
        }
    }

    fn cells(&self) -> &[IVec2] {
        &self.body[..self.length as usize]
    }

    /// The tail's cell is safe, because the tail leaves as the head arrives.
    fn is_safe(&self, cell: IVec2) -> bool {
        let is_on_board = cell.min_element() >= 0 && cell.max_element() < SIDE;
        is_on_board && !self.body[..self.length as usize - 1].contains(&cell)
    }

    fn queue_turn(&mut self, way: IVec2) {
        let last = self.turns.into_iter().flatten().next_back().unwrap_or(self.heading);
        if let Some(place) = self.turns.iter_mut().find(|turn| turn.is_none()) {
            // Only a right angle is a turn: a repeat or a reversal is dropped.
            *place = (way.dot(last) == 0).then_some(way);
        }
    }

    fn advance(&mut self, tick: &mut Tick) {
        if let Some(way) = self.turns[0].take() {
            self.turns.rotate_left(1);
            self.heading = way;
            tick.play(TURN);
        }
        let head = self.body[0] + self.heading;
        if !self.is_safe(head) {
            return self.finish(Outcome::Lost, RED, tick);
        }
        self.body.copy_within(..self.length as usize, 1);
        self.body[0] = head;
        if head == self.food {
            self.eat(tick);
        }
    }

    fn eat(&mut self, tick: &mut Tick) {
        self.length += 1;
        self.body[self.length as usize] = self.body[self.length as usize - 1];
        self.streak = (self.streak + 1).min(MAX_STREAK);
        self.score += u64::from(10 * self.streak);
        self.fresh = Timer::after(STREAK_SECONDS);
        self.gulp = Tween::new(1.0, 0.0, 0.7, Ease::Linear, tick);
        let at = place(self.food);
        tick.play(Sound::CHIME.pitch((7 + self.streak) as f32 / 16.0).volume(1.5).pan(at.x / BOARD.x));
        tick.burst(at, Burst::sparks(12 + 3 * self.streak, PINK));
        tick.ripple(at, 50.0 + 10.0 * self.streak as f32, PINK);
        tick.float_number(at - vec2(0.0, CELL), 10 * self.streak, GOLD);

        let nth = tick.rng.below(CELLS as u32 - self.length) as usize;
        let board = (0..SIDE * SIDE).map(|index| ivec2(index % SIDE, index / SIDE));
        match board.filter(|cell| !self.cells().contains(cell)).nth(nth) {
            Some(cell) => self.food = cell,
            None => self.finish(Outcome::Won, GOLD, tick),
        }
    }

    fn finish(&mut self, outcome: Outcome, color: Color, tick: &mut Tick) {
        self.outcome = outcome;
        tick.play(if outcome == Outcome::Won { Sound::WIN } else { Sound::EXPLOSION });
        tick.shake(0.7);
        tick.flash_screen(color.alpha(0.25));
        tick.ripple(place(self.body[0]), 260.0, color);
        self.cells().iter().for_each(|&cell| tick.burst(place(cell), Burst::sparks(8, color).life(0.9)));
    }

    /// Draws the body part of the way through its step, and returns where its head is.
    fn draw_body(&self, frame: &mut Frame) -> Vec2 {
        let is_dead = self.outcome == Outcome::Lost;
        let glide = if is_dead { 1.0 } else { self.step.progress() + frame.blend() * DT / STEP_SECONDS };
        let (length, gulp) = (self.length as usize, frame.now(self.gulp));
        let joint = |index: usize| match index {
            0 => place(self.body[1]).lerp(place(self.body[0]), glide),
            _ if index == length => place(self.body[index]).lerp(place(self.body[index - 1]), glide),
            _ => place(self.body[index]),
        };
        for index in (0..length).rev() {
            let (from, to) = (joint(index), joint(index + 1));
            let along = (index as f32 + glide) / (length as f32 + 1.0);
            // A meal runs down the body as a bright bulge.
            let bulge = (1.0 - (along - 1.3 * (1.0 - gulp)).abs() * 5.0).max(0.0);
            let (color, width) = (Color::hue(0.27 + 0.42 * along), 19.0 - 7.0 * along + 5.0 * bulge);
            frame.capsule(from, to, width, color).glow(0.3 + bulge);
            frame.capsule(from, to, width - 5.0, color.blend(NIGHT, 0.6 - 0.6 * bulge)).layer(1);
            frame.polygon(from.midpoint(to), 0.25 * width, 4, color).glow(0.6).layer(2);
        }
        let (head, ahead) = (joint(0), self.heading.as_vec2());
        frame.circle(head, 12.5, if is_dead { RED } else { Color::hex(0x62d80f) }).glow(0.15).layer(3);
        for eye in [-5.5, 5.5].map(|side| head + 3.0 * ahead + side * ahead.perp()) {
            frame.circle(eye, 5.0, WHITE).layer(3);
            frame.circle(eye + 1.6 * (place(self.food) - eye).normalize_or_zero(), 3.4, BLACK).layer(3);
        }
        head
    }
}

impl Game for Snake {
    fn update(&mut self, tick: &mut Tick) {
        for action in tick.input.presses() {
            if let Some(&(_, way)) = WAYS.iter().find(|way| way.0 == action) {
                self.queue_turn(way);
                self.ready = Timer::default();
            }
        }
        if self.ready.step() || self.ready.is_running() {
            return;
        }
        if self.fresh.step() {
            self.streak = 0;
        }
        if self.step.step() {
            self.advance(tick);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let (food, time, gulp) = (place(self.food), frame.time(), frame.now(self.gulp));
        frame.camera(Camera::new(Vec2::ZERO, 1.0));
        frame.rect(Vec2::ZERO, BOARD + 10.0, GREEN).round(12.0).stroke(2.5).glow(0.8 + 1.5 * gulp);
        frame.ring(food, 14.0 + 18.0 * (1.0 - self.fresh.progress()), 1.5, GOLD.alpha(self.streak as f32));
        frame.star(food, 12.0 + sin(6.0 * time) - 10.0 * gulp * gulp, 6.5, 5, PINK).rotate(time).glow(1.1);
        let head = self.draw_body(frame);
        frame.background(shader!("garden.wgsl"), [head.x, head.y, food.x, food.y]);

        frame.hud();
        let [score, length, streak] = match frame.is_portrait() {
            true => [vec2(270.0, 150.0), vec2(85.0, 150.0), vec2(455.0, 150.0)],
            false => [vec2(112.0, 285.0), vec2(848.0, 235.0), vec2(848.0, 335.0)],
        };
        frame.stat(score, Phrase::new("SCORE", "スコア"), commas(self.score)).size(40.0 + 5.0 * gulp);
        frame.stat(length, LENGTH, self.length).color(LIME);
        let (label, color) = (Phrase::new("STREAK", "れんぞく"), if self.streak > 1 { GOLD } else { GREY });
        frame.stat(streak, label, format_args!("×{}", self.streak.max(1))).color(color);
        if self.ready.is_running() {
            let (at, text) = (frame.screen() / 2.0, frame.say(Phrase::new("READY", "よーい")));
            frame.text(at - vec2(0.0, 90.0), text).size(52.0).color(LIME).center().bold().glow(1.0);
            frame.rect(at - vec2(0.0, 46.0), vec2(160.0 * (1.0 - self.ready.progress()), 4.0), LIME);
        }
    }

    fn score(&self) -> u64 {
        self.score
    }

    fn outcome(&self) -> Outcome {
        self.outcome
    }

    fn report(&self, report: &mut Report) {
        report.count(LENGTH, self.length.into());
    }

    /// Follows a tour of every cell, and cuts ahead where that passes neither the food nor its own tail.
    fn bot(&self, bot: &mut Bot) {
        let (head, length) = (self.body[0], self.length as i32);
        let ahead = |cell| (tour(cell) - tour(head)).rem_euclid(SIDE * SIDE);
        let room = if length < SIDE * SIDE / 2 { ahead(self.body[length as usize - 1]) - SIDE } else { 1 };
        let reach = room.min(ahead(self.food)).max(1);
        let safe = WAYS.into_iter().filter(|way| self.is_safe(head + way.1));
        let best = safe.min_by_key(|way| (ahead(head + way.1) > reach, (ahead(head + way.1) - reach).abs()));
        if let (Some((action, _)), None) = (best, self.turns[0]) {
            bot.tap(action);
        }
    }
}

/// The middle of a cell, in the world.
fn place(cell: IVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * CELL - BOARD / 2.0
}

/// A cell's turn in a closed tour: down and up the columns, then back along the top row.
fn tour(IVec2 { x, y }: IVec2) -> i32 {
    if y == 0 { -1 - x } else { x * (SIDE - 1) + if x % 2 == 0 { y - 1 } else { SIDE - 1 - y } }
}

#[cfg(test)]
mod tests;

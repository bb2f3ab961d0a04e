//! Gauges, the two moves' cards, and words.

use super::{Arena, FIRE, Feedback, PENMANSHIP, SHIELD, Scene, View, WINNER_DELAY, writing};
use crate::coach::Lesson;
use crate::hand::Attempt;
use crate::rules::{
    FIRE_COST, Fighter, MAX_HP, MAX_MP, Move, ROUND_TICKS, Refusal, Shield, Side, WAIT_TICKS,
};
use hotarubi_core::{TICK_RATE, prelude::*};

const FEEDBACK_SECONDS: f32 = 1.4;

impl View {
    pub(super) fn draw_hud(&self, scene: Scene, arena: &Arena, frame: &mut Frame) {
        let (screen, you) = (frame.screen(), frame.say(Phrase::new("YOU", "あなた")));
        for (side, name) in [(self.me, you), (self.me.other(), scene.opponent.name(frame))] {
            self.gauges(side, scene.duel.fighter(side), name, arena, frame);
        }
        let clock = vec2(screen.x / 2.0, gauge_height(frame) + 6.0);
        frame.polygon(clock, 33.0, 6, NIGHT.alpha(0.85));
        frame.polygon(clock, 33.0, 6, ORANGE).stroke(2.0).glow(0.4);
        if let Some(lesson) = scene.opponent.lesson() {
            frame.text(clock, format_args!("{}/4", lesson as u8 + 1)).size(22.0).center().bold();
            if self.ended.is_none() {
                instruction(lesson, frame);
            }
        } else {
            let seconds = (ROUND_TICKS - scene.duel.tick()).div_ceil(TICK_RATE);
            frame
                .text(clock, seconds)
                .size(30.0)
                .color(if seconds > 10 { WHITE } else { RED })
                .center()
                .bold();
            for kind in [Move::Fire, Move::Guard] {
                card(kind, scene.duel.fighter(self.me), frame);
            }
        }
        if let Some(feedback) = &self.feedback {
            verdict_on_writing(feedback, frame);
        }
        self.banners(arena, frame);
    }

    /// Both drain toward the clock.
    fn gauges(&self, side: Side, fighter: &Fighter, name: &str, arena: &Arena, frame: &mut Frame) {
        let (spot, middle, y) = (arena.spot(side), frame.screen().x / 2.0, gauge_height(frame));
        let width = middle - if frame.is_portrait() { 60.0 } else { 112.0 };
        let x = |share: f32| middle - spot.facing * (42.0 + width * share);
        let mut strip = |y: f32, height: f32, from: f32, to: f32, color: Color| {
            frame.rect(vec2(x((from + to) / 2.0), y), vec2(width * (to - from), height), color).round(3.0);
        };
        let [hp, drained] =
            [self.hp_shown(side, fighter), self.drained[side.index()]].map(|hp| hp / f32::from(MAX_HP));
        strip(y, 24.0, -0.008, 1.008, NIGHT.alpha(0.85));
        strip(y, 18.0, 0.0, 1.0, spot.color.alpha(0.16));
        strip(y, 18.0, 0.0, drained, WHITE);
        strip(y, 18.0, 0.0, hp, spot.color);
        strip(y - 5.0, 3.0, 0.01, hp - 0.01, WHITE.alpha(0.45));
        // MP is cut into cells of one beam each.
        for start in (0..MAX_MP).step_by(FIRE_COST.into()) {
            let share = |mp: u8| f32::from(mp) / f32::from(MAX_MP);
            let end = MAX_MP.min(start + FIRE_COST);
            let color = if fighter.mp >= end { ORANGE } else { ORANGE.alpha(0.45) };
            strip(y + 20.0, 8.0, share(start), share(end) - 0.012, GREY.alpha(0.2));
            strip(y + 20.0, 8.0, share(start), share(fighter.mp).min(share(end) - 0.012), color);
        }
        let text = frame.text(vec2(x(1.0), y + 42.0), name).size(19.0).color(spot.color).bold().spacing(0.1);
        let text = text.outline(2.5).fit(width);
        if side != self.me {
            text.right();
        }
    }

    fn banners(&self, arena: &Arena, frame: &mut Frame) {
        let at = vec2(frame.screen().x / 2.0, if frame.is_portrait() { 500.0 } else { 230.0 });
        match (self.began, self.ended) {
            (None, _) => banner(at, Phrase::new("READY", "構え"), 70.0, WHITE, frame.time(), 9.0, frame),
            (Some(since), None) => {
                banner(at, Phrase::new("FIGHT!", "始め！"), 96.0, ORANGE, since.seconds(frame), 0.7, frame);
            }
            (_, Some((since, verdict))) if since.seconds(frame) < WINNER_DELAY => {
                let words = if verdict.knockout { "K.O." } else { "TIME UP" };
                banner(at, words.into(), 150.0, GOLD, since.seconds(frame), WINNER_DELAY, frame);
            }
            (_, Some((since, verdict))) => {
                let (words, color) = match verdict.winner {
                    Some(side) if side == self.me => ("WIN", GOLD),
                    Some(_) => ("LOSE", VIOLET),
                    None => ("DRAW", GREY),
                };
                banner(at, words.into(), 140.0, color, since.seconds(frame) - WINNER_DELAY, 9.0, frame);
            }
        }
        if let Some((since, side, returns)) = self.perfect {
            let (spot, age) = (arena.spot(side), since.seconds(frame));
            let at = spot.overhead() + vec2(60.0 * spot.facing, 0.0);
            banner(at, "PERFECT".into(), 44.0, GOLD, age, 1.0, frame);
            if returns > 1 && age < 0.9 {
                frame
                    .text(at - vec2(0.0, 38.0), format_args!("×{returns}"))
                    .size(30.0)
                    .center()
                    .bold()
                    .outline(3.0);
            }
        }
    }
}

/// In portrait the gauges are as wide as the screen, so they go under the pause button.
fn gauge_height(frame: &Frame) -> f32 {
    if frame.is_portrait() { 80.0 } else { 32.0 }
}

/// Words that slam in, and fade as their `life` ends.
fn banner(at: Vec2, words: Phrase, size: f32, color: Color, age: f32, life: f32, frame: &mut Frame) {
    if age < life {
        let (words, width) = (frame.say(words), frame.screen().x - 40.0);
        let (size, color) =
            (size * 1.7.blend(1.0, Ease::OutCubic.apply(age / 0.18)), color.alpha((life - age) / 0.2));
        frame
            .text(at, words)
            .size(size)
            .color(color)
            .center()
            .bold()
            .spacing(0.05)
            .outline(size / 14.0)
            .fit(width);
    }
}

/// A move: how it is written, and how soon it can be used.
fn card(kind: Move, fighter: &Fighter, frame: &mut Frame) {
    let (screen, is_fire) = (frame.screen(), kind == Move::Fire);
    let center = vec2(
        screen.x / 2.0 + if is_fire { -98.0 } else { 98.0 },
        screen.y - if frame.is_portrait() { 58.0 } else { 44.0 },
    );
    let color = if fighter.refusal(kind).is_none() { writing::color(kind) } else { GREY.blend(NIGHT, 0.3) };
    let (name, filled) = match (kind, fighter.shield) {
        (Move::Fire, _) => (FIRE, f32::from(fighter.mp) / f32::from(FIRE_COST)),
        (_, Shield::Waiting(left)) => {
            (Phrase::new("Wait", "回復中"), 1.0 - f32::from(left) / f32::from(WAIT_TICKS))
        }
        _ => (SHIELD, 1.0),
    };
    frame.panel(Rect::new(center, vec2(184.0, 66.0)), color, false);
    writing::character(kind, Rect::new(center - vec2(54.0, 0.0), Vec2::splat(52.0)), 1.0, color, 0.0, frame);
    let name = frame.say(name);
    frame.text(center + vec2(32.0, -8.0), name).size(22.0).color(color).center().bold();
    frame.bar(Rect::new(center + vec2(32.0, 17.0), vec2(88.0, 4.0)), filled, color);
}

fn instruction(lesson: Lesson, frame: &mut Frame) {
    let (screen, words) = (frame.screen(), frame.say(lesson.words()));
    let (area, rise) = match frame.is_portrait() {
        true => (Rect::new(vec2(270.0, screen.y - 58.0), vec2(510.0, 84.0)), 15.0),
        false => (Rect::new(vec2(480.0, screen.y - 40.0), vec2(860.0, 50.0)), 0.0),
    };
    frame.panel(area, writing::color(lesson.kind()), false);
    frame.text(area.center - vec2(0.0, rise), words).size(22.0).center().wrap(area.size.x - 40.0);
}

/// Says what was read, or why nothing came of it.
fn verdict_on_writing(feedback: &Feedback, frame: &mut Frame) {
    let age = feedback.since.seconds(frame);
    let opacity = (FEEDBACK_SECONDS - age) / 0.3;
    if opacity <= 0.0 {
        return;
    }
    let rest = if frame.is_portrait() { vec2(270.0, 172.0) } else { vec2(480.0, 428.0) };
    let at = rest + vec2(0.0, 12.0 * (1.0 - Ease::OutCubic.apply(age / 0.2)));
    frame.rect(at, vec2(300.0, 44.0), NIGHT.alpha(0.85).alpha(opacity)).round(22.0);
    let fault = match (feedback.attempt, feedback.refusal) {
        (Attempt::Read(written), None) => {
            let (color, label) = (writing::color(written.kind).alpha(opacity), frame.say(PENMANSHIP));
            let area = Rect::new(at - vec2(112.0, 0.0), Vec2::splat(34.0));
            writing::character(written.kind, area, 1.0, color, 0.0, frame);
            frame.text(at - vec2(10.0, 0.0), label).size(19.0).color(WHITE.alpha(opacity)).center();
            let color = if written.penmanship >= 80 { GOLD.alpha(opacity) } else { color };
            frame.text(at + vec2(98.0, 0.0), written.penmanship).size(32.0).color(color).center().bold();
            return;
        }
        (Attempt::Unreadable, _) if feedback.was_cut_short => {
            Phrase::new("Too long between strokes", "画と画のあいだが長すぎる")
        }
        (Attempt::Unreadable, _) => Phrase::new("Can't read that", "読めない…"),
        (_, Some(Refusal::NoMp)) => Phrase::new("Not enough MP", "MPが足りない"),
        (_, Some(Refusal::Busy)) => Phrase::new("Still charging", "チャージ中"),
        (_, Some(Refusal::Shielded)) => Phrase::new("Shield is already up", "盾は出ている"),
        (_, Some(Refusal::Waiting)) => Phrase::new("Shield is not ready", "盾は回復中"),
    };
    let fault = frame.say(fault);
    frame.text(at, fault).size(21.0).color(RED.blend(WHITE, 0.35).alpha(opacity)).center().bold().fit(276.0);
}

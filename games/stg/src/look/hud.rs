//! The score, the shield's gauge, the boss's bar and each wave's name.

use super::{DANGER, magic};
use crate::boss::{self, Boss};
use crate::player::{Shield, ShieldState};
use crate::rules::State;
use crate::stages::Cue;
use hotarubi_core::prelude::*;

const PANEL: Vec2 = vec2(196.0, 56.0);

pub fn gauge_color(shield: &Shield) -> Color {
    let left = shield.gauge as f32 / Shield::FULL as f32;
    // Cyan down to a half, so that red is a warning.
    if shield.state == ShieldState::Overheated {
        DANGER
    } else {
        DANGER.blend(magic::RING, (2.0 * left).min(1.0))
    }
}

pub fn draw(state: &State, frame: &mut Frame) {
    let screen = frame.screen();
    let score = Rect::new(vec2(62.0 + PANEL.x / 2.0, 39.0), PANEL);
    panel(frame, score, magic::RING, |frame, corner| {
        frame.text(corner, "SCORE").size(14.0).color(magic::RING).spacing(0.2).glow(0.6);
        frame
            .text(corner + vec2(PANEL.x - 22.0, 0.0), format_args!("LAYER_0{}", state.stage + 1))
            .size(12.0)
            .color(GREY)
            .right();
        frame
            .text(corner + vec2(0.0, 24.0), format_args!("{:08}", state.score))
            .size(28.0)
            .bold()
            .spacing(0.17)
            .glow(0.4);
    });
    gauge(frame, Rect::new(vec2(screen.x - 14.0 - PANEL.x / 2.0, 39.0), PANEL), &state.player.shield);
    match (&state.boss, state.timeline.current()) {
        (Some(boss), _) => boss_bar(frame, boss, state.stage().boss_health),
        (None, Some(Cue::Wave(name, _))) => {
            route(frame, state);
            banner(frame, *name, WHITE, state.wave_age);
        }
        _ => {}
    }
}

/// A dark plate with scanlines over its contents, which are given where their first line starts.
fn panel(frame: &mut Frame, area: Rect, color: Color, contents: impl FnOnce(&mut Frame, Vec2)) {
    frame.rect(area.center, area.size, NIGHT.alpha(0.72)).round(4.0);
    contents(frame, area.min() + vec2(11.0, 14.0));
    for line in 1..(area.size.y / 3.0) as u32 {
        frame.rect(
            vec2(area.center.x, area.min().y + 3.0 * line as f32),
            vec2(area.size.x, 1.0),
            BLACK.alpha(0.26),
        );
    }
    frame.rect(area.center, area.size, color.alpha(0.6)).round(4.0).stroke(1.2).glow(0.4);
}

/// `count` cells from `left`, of which `part` are lit.
fn cells(frame: &mut Frame, left: Vec2, size: Vec2, count: u32, part: f32, color: Color) {
    let pitch = size.x / count as f32;
    for cell in 0..count {
        let lit = (part * count as f32 - cell as f32).clamp(0.0, 1.0);
        let at = left + Vec2::X * pitch * (cell as f32 + 0.5);
        frame.rect(at, vec2(pitch - 2.0, size.y), color.alpha(0.14 + 0.86 * lit)).glow(0.25 * lit);
    }
}

fn gauge(frame: &mut Frame, area: Rect, shield: &Shield) {
    let (color, width) = (gauge_color(shield), area.size.x - 22.0);
    panel(frame, area, color, |frame, corner| {
        let label = if shield.state == ShieldState::Overheated { "< OVERHEATED >" } else { "SHIELD" };
        frame.text(corner, label).size(14.0).color(color).spacing(0.2).glow(0.6);
        cells(
            frame,
            corner + vec2(0.0, 23.0),
            vec2(width, 16.0),
            20,
            shield.gauge as f32 / Shield::FULL as f32,
            color,
        );
        // Below this, it cannot be raised.
        frame.rect(corner + vec2(width / 4.0, 23.0), vec2(1.5, 24.0), WHITE.alpha(0.8));
    });
}

/// Where the bars go: between the panels, or under them.
fn bar_place(frame: &Frame) -> Rect {
    match frame.is_portrait() {
        true => Rect::new(vec2(270.0, 102.0), vec2(512.0, 48.0)),
        false => Rect::new(vec2(504.0, 35.0), vec2(450.0, 48.0)),
    }
}

/// How far it is to the boss.
fn route(frame: &mut Frame, state: &State) {
    let (cues, area) = (state.stage().cues, bar_place(frame));
    let length = cues.last().map_or(1.0, |cue| cue.0);
    let at = |seconds: f32| area.center + vec2((seconds / length - 0.5) * 0.6 * area.size.x, -12.0);
    let now = at(state.timeline.elapsed() as f32 * DT);
    frame.capsule(at(0.0), at(length), 2.0, WHITE.alpha(0.2));
    frame.capsule(at(0.0), now, 2.0, magic::RING).glow(0.5);
    for (seconds, cue) in cues {
        let (radius, color) = if matches!(cue, Cue::Boss) { (7.0, DANGER) } else { (3.5, GREY) };
        frame.polygon(at(*seconds), radius, 4, color);
    }
    frame.polygon(now, 6.5, 3, WHITE).glow(0.6);
}

fn boss_bar(frame: &mut Frame, boss: &Boss, full: u32) {
    let (place, age) = (bar_place(frame), (boss.age as f32 + frame.blend()) * DT);
    let area = Rect::new(
        place.center - Vec2::Y * (place.max().y + 4.0) * (1.0 - Ease::OutCubic.apply(age / 0.6)),
        place.size,
    );
    let pulse = if boss.age < boss::ARRIVAL { 0.7 + 0.3 * cos(TAU * 2.0 * age) } else { 1.0 };
    panel(frame, area, DANGER, |frame, corner| {
        let warning = frame.text(corner.with_x(area.center.x), "WARNING: BOSS_IDENTIFIED");
        warning
            .size(15.0)
            .color(DANGER.blend(WHITE, 0.2).alpha(pulse))
            .center()
            .bold()
            .spacing(0.2)
            .glow(0.8);
        let part = (boss.health as f32 / full as f32).min(age / 1.5);
        cells(frame, corner + vec2(0.0, 20.0), vec2(area.size.x - 22.0, 11.0), 40, part, DANGER);
    });
    banner(frame, Phrase::new("CHARGE, AND FIRE AS IT DIVES", "ためて、降りてきたら撃て"), GOLD, boss.age);
}

/// Shows for the first seconds after a cue, which was `age` ticks ago.
fn banner(frame: &mut Frame, text: Phrase, color: Color, age: u32) {
    let (seconds, screen) = (age as f32 * DT, frame.screen());
    let shown = (5.0 * seconds).min(2.0 * (2.6 - seconds));
    if shown > 0.0 {
        let (at, text) =
            (vec2(screen.x / 2.0, if frame.is_portrait() { 190.0 } else { 492.0 }), frame.say(text));
        let spacing = 0.2 + 0.4 * (1.0 - Ease::OutCubic.apply(seconds / 0.5));
        frame
            .text(at, text)
            .size(26.0)
            .color(color.alpha(shown))
            .center()
            .bold()
            .spacing(spacing)
            .outline(2.5)
            .glow(0.7)
            .fit(500.0);
    }
}

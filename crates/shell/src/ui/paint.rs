//! Draws the parts of a menu.

use super::buttons::Button;
use super::choice::Choice;
use super::hints;
use super::layout::Layout;
use crate::play::{Context, Session};
use crate::stored::Tone;
use hotarubi_core::math::{Blend, PI};
use hotarubi_core::palette::{BLACK, GREEN, GREY, NIGHT, ORANGE, RED, WHITE};
use hotarubi_core::{Action, Camera, Color, Ease, Frame, Phrase, Rect, Vec2, vec2};

/// Large enough to cover any margin.
pub const EVERYWHERE: Vec2 = Vec2::splat(20_000.0);
/// How much a menu darkens the game, unless it is a title.
pub const VEIL: f32 = 0.8;

/// Darkens the game. What follows slides into place, as the screen's `age` in seconds grows.
pub fn veil(cx: &mut Context, darkness: f32, age: f32) {
    let layout = Layout::of(cx);
    let rise = if cx.system.reduced_motion { 0.0 } else { 1.0 - Ease::OutCubic.apply(age / 0.25) };
    let frame = &mut cx.session.frame;
    frame.above_hud(layout.camera);
    frame.rect(layout.size / 2.0, EVERYWHERE, NIGHT.blend(BLACK, 0.5).alpha(darkness));
    frame.above_hud(Camera::new(layout.camera.center - vec2(0.0, 12.0 * rise), layout.camera.zoom));
}

/// The game's name and tagline, over its demo.
pub fn masthead(cx: &mut Context) {
    let layout = Layout::of(cx);
    veil(cx, cx.session.spec.title_veil, cx.screen_age);
    let (Session { frame, spec, .. }, width) = (&mut cx.session, layout.size.x - 60.0);
    heading(frame, layout.middle(112.0, 200.0), spec.title, 84.0, spec.accent, width);
    let tagline = frame.say(spec.tagline);
    let text = frame.text(layout.middle(178.0, 280.0), tagline);
    text.size(layout.pick(19.0, 22.0)).center().wrap(width).outline(2.5);
}

/// The veil and the name of a screen that lies over another.
pub fn dialog(cx: &mut Context, name: Phrase, landscape_y: f32, portrait_y: f32) {
    let layout = Layout::of(cx);
    veil(cx, VEIL, cx.screen_age);
    let (at, Session { frame, spec, .. }) = (layout.middle(landscape_y, portrait_y), &mut cx.session);
    heading(frame, at, name, 46.0, spec.accent, layout.size.x - 60.0);
}

pub fn button(cx: &mut Context, Button { choice, label, area, is_focused }: Button) {
    let frame = &mut cx.session.frame;
    match choice {
        Choice::Mute => {
            frame.panel(area, frame.accent, is_focused);
            speaker(frame, area.center, cx.settings.muted);
        }
        Choice::FullScreen => {
            frame.panel(area, frame.accent, is_focused);
            corners(frame, area.center);
        }
        _ => frame.button(area, frame.say(label), is_focused),
    }
}

pub fn pause_button(frame: &mut Frame) {
    let center = Layout::PAUSE_BUTTON.center;
    frame.rect(center, Vec2::splat(34.0), NIGHT.alpha(0.6)).round(9.0);
    pause_sign(frame, center, WHITE.alpha(0.7));
}

pub fn pause_sign(frame: &mut Frame, center: Vec2, color: Color) {
    for side in [-4.5, 4.5] {
        frame.rect(center + vec2(side, 0.0), vec2(4.5, 15.0), color).round(1.5);
    }
}

/// A thin line that is filled, from 0 to 1, from the left.
pub fn progress(frame: &mut Frame, center: Vec2, width: f32, done: f32) {
    frame.rect(center, vec2(width, 6.0), WHITE.alpha(0.16)).round(3.0);
    let filled = center + vec2(width / 2.0 * (done - 1.0), 0.0);
    frame.rect(filled, vec2(width * done, 6.0), frame.accent).round(3.0).glow(1.0);
}

/// Shows what the player is being told. It returns whether the foot of the screen is still free for hints.
pub fn notice(cx: &mut Context) -> bool {
    let layout = Layout::of(cx);
    let (Some(notice), false) = (&cx.store.notice, cx.launch.bot) else { return true };
    let frame = &mut cx.session.frame;
    if notice.is_passing() {
        // In place of the hints, where it covers nothing that a file has changed.
        let color = if notice.tone == Tone::Success { GREEN } else { ORANGE };
        let at = layout.middle(layout.size.y - 44.0, layout.size.y - 110.0);
        let text = frame.text(at, notice.text(frame.language));
        text.size(layout.pick(16.0, 19.0)).color(color).center().wrap(layout.size.x - 40.0).outline(3.0);
    } else {
        let text = frame.text(vec2(16.0, 22.0), notice.text(frame.language));
        text.size(layout.pick(14.0, 17.0)).color(ORANGE).wrap(layout.size.x - 170.0).outline(2.0);
    }
    !notice.is_passing()
}

/// Any notice, and the game's controls.
pub fn footer(cx: &mut Context, unused: &[Action]) {
    if notice(cx) {
        let (layout, Session { frame, spec, controls, .. }) = (Layout::of(cx), &mut cx.session);
        hints::controls(frame, layout, spec, &controls.bindings, unused, cx.hands.device);
    }
}

pub fn heading(frame: &mut Frame, at: Vec2, text: Phrase, size: f32, color: Color, width: f32) {
    let (text, font) = (frame.say(text), frame.font.clone());
    let style = frame.text(at, text).size(size).color(color).center().spacing(0.1).glow(1.0).fit(width);
    match font {
        Some(font) => style.font(&font),
        None => style.bold(),
    };
}

pub fn row(frame: &mut Frame, area: Rect, name: Phrase, is_focused: bool) {
    frame.panel(area, frame.accent, is_focused);
    let (at, name) = (vec2(area.min().x + 18.0, area.center.y), frame.say(name));
    frame.text(at, name).size((area.size.y * 0.6).min(19.0)).fit(area.size.x - 270.0);
}

fn speaker(frame: &mut Frame, center: Vec2, is_muted: bool) {
    let color = if is_muted { GREY } else { WHITE };
    frame.rect(center + vec2(-9.0, 0.0), vec2(6.0, 8.0), color);
    frame.polygon(center + vec2(-4.0, 0.0), 10.0, 3, color).rotate(PI);
    let strokes = match is_muted {
        true => [(vec2(5.0, -4.0), vec2(13.0, 4.0)), (vec2(5.0, 4.0), vec2(13.0, -4.0))],
        false => [(vec2(6.0, -3.0), vec2(6.0, 3.0)), (vec2(11.0, -7.0), vec2(11.0, 7.0))],
    };
    for (from, to) in strokes {
        frame.capsule(center + from, center + to, 2.2, if is_muted { RED } else { WHITE });
    }
}

fn corners(frame: &mut Frame, center: Vec2) {
    for way in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)] {
        let corner = center + way * 9.0;
        frame.capsule(corner, corner - way * vec2(5.0, 0.0), 2.2, WHITE);
        frame.capsule(corner, corner - way * vec2(0.0, 5.0), 2.2, WHITE);
    }
}

//! Draws the parts of a menu that are no widgets.

use super::hints;
use super::layout::Layout;
use crate::play::{Context, Session};
use crate::stored::Tone;
use hotarubi_core::host::Colors;
use hotarubi_core::math::PI;
use hotarubi_core::{Camera, Color, Ease, Frame, Part, Phrase, Rect, Vec2, vec2};

/// Large enough to cover any margin.
pub const EVERYWHERE: Vec2 = Vec2::splat(20_000.0);
/// How much a menu darkens the game, unless it is a title.
pub const VEIL: f32 = 0.8;

/// Darkens the game. What follows slides into place, as the screen's `age` in seconds grows.
pub fn veil(cx: &Context, frame: &mut Frame, darkness: f32, age: f32) {
    let layout = Layout::of(cx);
    let rise = if cx.system.reduced_motion { 0.0 } else { 1.0 - Ease::OutCubic.apply(age / 0.25) };
    frame.above_hud(layout.camera);
    frame.rect(layout.size / 2.0, EVERYWHERE, frame.colors().veil.alpha(darkness));
    frame.above_hud(Camera::new(layout.camera.center - vec2(0.0, 12.0 * rise), layout.camera.zoom));
}

/// The game's name and tagline, over its demo.
pub fn masthead(cx: &Context, frame: &mut Frame) {
    let (layout, spec) = (Layout::of(cx), &cx.session.spec);
    veil(cx, frame, spec.title_veil, cx.screen_age);
    let width = layout.size.x - 60.0;
    heading(frame, layout.middle(112.0, 200.0), spec.title, 84.0, spec.accent, width);
    let text = frame.text(layout.middle(178.0, 280.0), spec.tagline);
    text.size(layout.pick(19.0, 22.0)).center().wrap(width).outline(2.5);
}

/// The veil and the name of a screen that lies over another.
pub fn dialog(cx: &Context, frame: &mut Frame, name: Phrase, landscape_y: f32, portrait_y: f32) {
    let layout = Layout::of(cx);
    veil(cx, frame, VEIL, cx.screen_age);
    heading(frame, layout.middle(landscape_y, portrait_y), name, 46.0, frame.accent, layout.size.x - 60.0);
}

pub fn pause_button(frame: &mut Frame) {
    let area = Rect::new(Layout::PAUSE_BUTTON.center, Vec2::splat(34.0));
    if !frame.art(Part::Pause, area) {
        frame.rect(area.center, area.size, frame.colors().plate.alpha(0.6)).round(9.0);
        pause_sign(frame, area.center, frame.colors().text.alpha(0.7));
    }
}

pub fn pause_sign(frame: &mut Frame, center: Vec2, color: Color) {
    for side in [-4.5, 4.5] {
        frame.rect(center + vec2(side, 0.0), vec2(4.5, 15.0), color).round(1.5);
    }
}

/// A thin line that is filled, from 0 to 1, from the left. A negative width fills it from the right.
pub fn progress(frame: &mut Frame, center: Vec2, width: f32, done: f32) {
    frame.rect(center, vec2(width.abs(), 6.0), frame.colors().text.alpha(0.16)).round(3.0);
    let filled = center + vec2(width / 2.0 * (done - 1.0), 0.0);
    frame.rect(filled, vec2(width.abs() * done, 6.0), frame.accent).round(3.0).glow(1.0);
}

/// Shows what the player is being told. It returns whether the foot of the screen is still free for hints.
pub fn notice(cx: &Context, frame: &mut Frame) -> bool {
    let (layout, Colors { good, warning, .. }) = (Layout::of(cx), frame.colors());
    let (Some(notice), false) = (&cx.store.notice, cx.launch.bot) else { return true };
    if notice.is_passing() {
        // In place of the hints, where it covers nothing that a file has changed.
        let color = if notice.tone == Tone::Success { good } else { warning };
        let at = layout.middle(layout.size.y - 44.0, layout.size.y - 110.0);
        let text = frame.text(at, notice.text(frame.locale));
        text.size(layout.pick(16.0, 19.0)).color(color).center().wrap(layout.size.x - 40.0).outline(3.0);
    } else {
        let text = frame.text(layout.inward(16.0, 22.0), notice.text(frame.locale)).toward(layout.way);
        text.size(layout.pick(14.0, 17.0)).color(warning).wrap(layout.size.x - 170.0).outline(2.0);
    }
    !notice.is_passing()
}

/// Any notice, and the controls of the game or of the run's mode.
pub fn footer(cx: &Context, frame: &mut Frame, is_for_run: bool) {
    if notice(cx, frame) {
        let Session { spec, controls, run, .. } = &cx.session;
        let unused = if is_for_run { run.chosen_mode().unused_actions } else { &[] };
        hints::controls(frame, Layout::of(cx), spec, &controls.bindings, unused, cx.hands.device);
    }
}

pub fn heading(frame: &mut Frame, at: Vec2, text: Phrase, size: f32, color: Color, width: f32) {
    let font = frame.heading_font.clone();
    let style = frame.text(at, text).size(size).color(color).center().spacing(0.1).glow(1.0).fit(width);
    match font {
        Some(font) => style.font(&font),
        None => style.bold(),
    };
}

/// This sign and the next are for a screen 540 high, and a pixel of that is `unit` long.
pub fn speaker(frame: &mut Frame, area: Rect, unit: f32, is_muted: bool) {
    if frame.art(if is_muted { Part::Muted } else { Part::Sound }, area) {
        return;
    }
    let (Colors { text, dim, bad, .. }, at) = (frame.colors(), |x, y| area.center + vec2(x, y) * unit);
    let color = if is_muted { dim } else { text };
    frame.rect(at(-9.0, 0.0), vec2(6.0, 8.0) * unit, color);
    frame.polygon(at(-4.0, 0.0), 10.0 * unit, 3, color).rotate(PI);
    let strokes = match is_muted {
        true => [(at(5.0, -4.0), at(13.0, 4.0)), (at(5.0, 4.0), at(13.0, -4.0))],
        false => [(at(6.0, -3.0), at(6.0, 3.0)), (at(11.0, -7.0), at(11.0, 7.0))],
    };
    for (from, to) in strokes {
        frame.capsule(from, to, 2.2 * unit, if is_muted { bad } else { text });
    }
}

pub fn corners(frame: &mut Frame, area: Rect, unit: f32) {
    if frame.art(Part::FullScreen, area) {
        return;
    }
    for way in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)] {
        let corner = area.center + way * 9.0 * unit;
        for arm in [Vec2::X, Vec2::Y] {
            frame.capsule(corner, corner - way * arm * 5.0 * unit, 2.2 * unit, frame.colors().text);
        }
    }
}

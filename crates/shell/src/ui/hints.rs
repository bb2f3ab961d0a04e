//! Shows the controls of the device in use.

use super::layout::Layout;
use crate::devices::{Controls, Device, STICK_RADIUS};
use hotarubi_core::host::{BUILT_IN, Binding, Colors, Spec};
use hotarubi_core::math::sin;
use hotarubi_core::{Action, Frame, Part, Phrase, Rect, Touch, Vec2, vec2};

const MOVE: Phrase = Phrase::new("Move", "移動");
const PAUSE: Phrase = Phrase::new("Pause", "ポーズ");
const MAX_HINTS: usize = 34;

/// Some key caps, and what they do.
#[derive(Clone, Copy, Default)]
struct Hint {
    caps: [&'static str; 8],
    label: &'static str,
}

fn text_width(frame: &mut Frame, text: &str, size: f32) -> f32 {
    frame.measure(text, size, f32::INFINITY).x
}

fn cap_width(frame: &mut Frame, cap: &str, size: f32) -> f32 {
    if cap.is_empty() { 0.0 } else { text_width(frame, cap, size).max(0.7 * size) + 1.1 * cap_size(size) }
}

/// A large pixel font would make the room around a key's name too large.
fn cap_size(size: f32) -> f32 {
    size.min(19.0 + (size - 19.0) / 3.0)
}

impl Hint {
    fn new(caps: impl IntoIterator<Item = &'static str>, label: &'static str) -> Self {
        let mut caps = caps.into_iter().fuse();
        Self { caps: std::array::from_fn(|_| caps.next().unwrap_or_default()), label }
    }

    fn of(binding: &Binding, most_keys: usize, device: Device, label: &'static str) -> Self {
        match device {
            Device::Gamepad => {
                Self::new(binding.buttons.iter().flatten().map(|button| button.label()), label)
            }
            _ => Self::new(binding.keys.iter().flatten().take(most_keys).map(|key| key.label()), label),
        }
    }

    fn label_width(&self, frame: &mut Frame, size: f32) -> f32 {
        if self.label.is_empty() { 0.0 } else { text_width(frame, self.label, size) + 0.3 * size }
    }

    fn width(&self, frame: &mut Frame, size: f32) -> f32 {
        self.label_width(frame, size) + self.caps.iter().map(|cap| cap_width(frame, cap, size)).sum::<f32>()
    }

    /// `at` is its left end. From right to left the label comes there, and the keys keep their order.
    fn draw(&self, frame: &mut Frame, mut at: Vec2, size: f32, way: f32) {
        let (Colors { text, dim, plate, .. }, start) = (frame.colors(), at);
        at.x += if way < 0.0 { self.label_width(frame, size) } else { 0.0 };
        for cap in self.caps.iter().filter(|cap| !cap.is_empty()) {
            let width = cap_width(frame, cap, size);
            let area =
                Rect::new(at + vec2(width / 2.0, 0.0), vec2(width - 0.25 * size, 1.6 * cap_size(size)));
            if !frame.art(Part::KeyCap, area) {
                frame.rect(area.center, area.size, plate.alpha(0.9)).round(5.0);
                frame.rect(area.center, area.size, dim.alpha(0.7)).round(5.0).stroke(1.2);
            }
            frame.text(area.center, cap).size(size).center().bold();
            at.x += width;
        }
        let at = if way < 0.0 { start } else { at + vec2(0.3 * size, 0.0) };
        frame.text(at, self.label).size(size).color(text.alpha(0.85)).outline(2.0);
    }
}

fn widths_of(frame: &mut Frame, hints: &[Hint], size: f32) -> [f32; MAX_HINTS] {
    std::array::from_fn(|index| hints.get(index).map_or(0.0, |hint| hint.width(frame, size)))
}

/// Centres hints in as many lines as they need, ending at the foot of the screen.
fn flow(frame: &mut Frame, layout: Layout, hints: &[Hint]) {
    let (mut size, room) = (frame.drawn_size(layout.pick(15.0, 19.0)), layout.pick(3.0, 5.0));
    let mut widths = widths_of(frame, hints, size);
    let length = widths.iter().sum::<f32>() + hints.len() as f32 * 1.5 * cap_size(size);
    // More lines than there is room for would climb into the menu.
    if length > room * (layout.size.x - 40.0) {
        size = frame.drawn_size(layout.pick(12.0, 15.0));
        widths = widths_of(frame, hints, size);
    }
    let (gap, pitch) = (1.5 * cap_size(size), 2.1 * cap_size(size));
    // Each hint's width and line, and each line's width.
    let (mut places, mut lines, mut last) = ([(0.0, 0); MAX_HINTS], [-gap; MAX_HINTS], 0);
    for (&width, place) in widths[..hints.len()].iter().zip(&mut places) {
        last += usize::from(lines[last] > 0.0 && lines[last] + gap + width > layout.size.x - 40.0);
        lines[last] += gap + width;
        *place = (width, last);
    }
    let mut used = [0.0; MAX_HINTS];
    for (hint, (width, line)) in hints.iter().zip(places) {
        let y = layout.size.y - layout.pick(30.0, 56.0) - pitch * (last - line) as f32;
        let middle = layout.inward((layout.size.x - lines[line] + width) / 2.0 + used[line], y);
        hint.draw(frame, middle - vec2(width / 2.0, 0.0), size, layout.way);
        used[line] += width + gap;
    }
}

/// The game's controls, along the foot of the title and pause screens.
pub fn controls(
    frame: &mut Frame,
    layout: Layout,
    spec: &Spec,
    bindings: &[Binding],
    unused: &[Action],
    device: Device,
) {
    let (mut hints, mut count) = ([Hint::default(); MAX_HINTS], 0);
    let mut add = |hint: Hint| {
        if !hint.caps[0].is_empty() && count < MAX_HINTS {
            hints[count] = hint;
            count += 1;
        }
    };
    let directions = &BUILT_IN[..4];
    let is_plain = |way: &Action| spec.listed.iter().any(|listed| listed == way && listed.label == way.label);
    let moves_freely = directions.iter().all(is_plain);
    if device == Device::Touch {
        match spec.touch {
            Touch::Stick => {
                add(Hint::new([frame.say(Phrase::new("Drag anywhere", "どこでもドラッグ"))], frame.say(MOVE)))
            }
            Touch::Swipe => add(Hint::new([frame.say(Phrase::new("Swipe", "スワイプ"))], frame.say(MOVE))),
            _ => {}
        }
        for &(gesture, label) in &spec.touch_hints {
            add(Hint::new([frame.say(gesture)], frame.say(label)));
        }
        for button in &spec.touch_buttons {
            add(Hint::new([button.symbol], frame.say(button.action.label)));
        }
    } else {
        if moves_freely && device == Device::Gamepad {
            add(Hint::new(
                [frame.say(Phrase::new("Stick", "スティック")), frame.say(Phrase::new("D-pad", "十字キー"))],
                frame.say(MOVE),
            ));
        } else if moves_freely {
            let keys =
                (0..2).flat_map(|place| bindings[..4].iter().filter_map(move |binding| binding.keys[place]));
            add(Hint::new(keys.map(|key| key.label()), frame.say(MOVE)));
        }
        if device == Device::Keyboard {
            for &(gesture, label) in &spec.mouse_hints {
                add(Hint::new([frame.say(gesture)], frame.say(label)));
            }
        }
        for action in spec.listed {
            if !(unused.contains(action) || moves_freely && directions.contains(action)) {
                let binding = &bindings[usize::from(action.index_in(&spec.actions))];
                // Two keys are enough to read. The controls screen has any third.
                add(Hint::of(binding, 2, device, frame.say(action.label)));
            }
        }
        add(Hint::new([if device == Device::Gamepad { "Start" } else { "Esc" }], frame.say(PAUSE)));
    }
    flow(frame, layout, &hints[..count]);
}

/// The one key that retries.
pub fn retry(frame: &mut Frame, layout: Layout, device: Device) {
    let label = frame.say(Phrase::new("Retry", "もう一度"));
    match device {
        Device::Keyboard => flow(frame, layout, &[Hint::new(["R"], label)]),
        Device::Gamepad => flow(frame, layout, &[Hint::new(["Y"], label)]),
        Device::Touch => {}
    }
}

/// What steers a replay.
pub fn replay(frame: &mut Frame, layout: Layout, device: Device) {
    let pause = Hint::new([if device == Device::Gamepad { "A" } else { "Space" }], frame.say(PAUSE));
    let seek = Hint::new(["←", "→"], frame.say(Phrase::new("Seek", "シーク")));
    let speed = Hint::new(["↑", "↓"], frame.say(Phrase::new("Speed", "速さ")));
    if device != Device::Touch {
        flow(frame, layout, &[pause, seek, speed]);
    }
}

/// The ways out of the wait for a key.
pub fn capture(frame: &mut Frame, layout: Layout, device: Device) {
    let cancel = frame.say(Phrase::new("Cancel", "やめる"));
    let click = frame.say(Phrase::new("Click the row", "行をクリック"));
    let mouse = Hint::new([click], frame.say(Phrase::new("Use the mouse", "マウスにする")));
    match device {
        Device::Gamepad => flow(frame, layout, &[Hint::new(["Start"], cancel)]),
        _ => flow(frame, layout, &[Hint::new(["Esc"], cancel), mouse]),
    }
}

/// An action's keys or buttons, in a row of the controls screen.
pub fn caps_ending_at(frame: &mut Frame, end: Vec2, way: f32, binding: &Binding, device: Device) {
    let (hint, size) = (Hint::of(binding, binding.keys.len(), device, ""), frame.drawn_size(15.0));
    let width = if way < 0.0 { 0.0 } else { hint.width(frame, size) };
    hint.draw(frame, end - vec2(width, 0.0), size, way);
}

/// The on-screen stick and buttons. A run that `is_new` shows a ghost of the stick until it is touched.
pub fn touch_controls(frame: &mut Frame, spec: &Spec, controls: &Controls, is_new: bool) {
    let rest = frame.screen() * if frame.is_portrait() { vec2(0.5, 0.8) } else { vec2(0.16, 0.74) };
    let scale = controls.touch_scale;
    let ghost = (is_new && spec.touch == Touch::Stick)
        .then(|| (rest, rest + vec2(30.0 * scale * sin(frame.time() * 4.0), 0.0)));
    let (Colors { text, plate, .. }, square) =
        (frame.colors(), |center, radius: f32| Rect::new(center, Vec2::splat(2.0 * radius)));
    if let Some((base, knob)) = controls.touch_stick().or(ghost) {
        let radius = (STICK_RADIUS + 10.0) * scale;
        if !frame.art(Part::TouchPad, square(base, radius)) {
            frame.circle(base, radius, plate.alpha(0.3));
            frame.ring(base, radius, 2.0 * scale, text.alpha(0.35));
        }
        if !frame.art(Part::TouchKnob, square(knob, 24.0 * scale)) {
            frame.circle(knob, 24.0 * scale, spec.accent.alpha(0.6)).glow(0.4);
        }
    }
    for button in &spec.touch_buttons {
        let (area, is_held) = (button.area(controls.portrait, scale), controls.is_held(button.action));
        if !frame
            .art(if is_held { Part::TouchKnob } else { Part::TouchPad }, square(area.center, area.radius))
        {
            frame.circle(
                area.center,
                area.radius,
                if is_held { spec.accent.alpha(0.5) } else { plate.alpha(0.6) },
            );
            frame.ring(area.center, area.radius, 2.0 * scale, spec.accent.alpha(0.6));
        }
        let symbol = frame.text(area.center, button.symbol).size(34.0 * scale);
        symbol.color(text.alpha(0.9)).center().bold().fit(1.4 * area.radius);
    }
}

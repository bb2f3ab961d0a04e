//! Shows the controls of the device in use.

use super::layout::Layout;
use crate::devices::{Controls, Device, STICK_RADIUS};
use hotarubi_core::host::{BUILT_IN, Binding, Spec};
use hotarubi_core::math::sin;
use hotarubi_core::palette::{GREY, NIGHT, WHITE};
use hotarubi_core::{Action, Frame, Phrase, Touch, Vec2, vec2};

const MOVE: Phrase = Phrase::new("Move", "移動");
const PAUSE: Phrase = Phrase::new("Pause", "ポーズ");
const MAX_HINTS: usize = 34;

/// Some key caps, and what they do.
#[derive(Clone, Copy, Default)]
struct Hint {
    caps: [&'static str; 8],
    label: &'static str,
}

/// Exact for the built-in font, where a letter is 0.6 em, and for Japanese, where it is 1 em.
fn text_width(text: &str, size: f32) -> f32 {
    text.chars().map(|letter| if letter >= '\u{2e80}' { size } else { 0.6 * size }).sum()
}

fn cap_width(cap: &str, size: f32) -> f32 {
    if cap.is_empty() { 0.0 } else { text_width(cap, size).max(0.7 * size) + 1.1 * size }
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

    fn width(&self, size: f32) -> f32 {
        let label = if self.label.is_empty() { 0.0 } else { text_width(self.label, size) + 0.3 * size };
        self.caps.iter().map(|cap| cap_width(cap, size)).sum::<f32>() + label
    }

    fn draw(&self, frame: &mut Frame, mut at: Vec2, size: f32) {
        for cap in self.caps.iter().filter(|cap| !cap.is_empty()) {
            let width = cap_width(cap, size);
            let (center, plate) = (at + vec2(width / 2.0, 0.0), vec2(width - 0.25 * size, 1.6 * size));
            frame.rect(center, plate, NIGHT.alpha(0.9)).round(5.0);
            frame.rect(center, plate, GREY.alpha(0.7)).round(5.0).stroke(1.2);
            frame.text(center, cap).size(size).center().bold();
            at.x += width;
        }
        frame.text(at + vec2(0.3 * size, 0.0), self.label).size(size).color(WHITE.alpha(0.85)).outline(2.0);
    }
}

/// Centres hints in as many lines as they need, ending at the foot of the screen.
fn flow(frame: &mut Frame, layout: Layout, hints: &[Hint]) {
    let size = layout.pick(15.0, 19.0);
    let (gap, pitch) = (1.5 * size, 2.1 * size);
    let lines = || {
        let mut used = hints.first().map_or(0.0, |hint| hint.width(size));
        let mut rest = hints;
        std::iter::from_fn(move || {
            let mut count = 1;
            while rest.get(count).is_some_and(|next| used + gap + next.width(size) <= layout.size.x - 40.0) {
                used += gap + rest[count].width(size);
                count += 1;
            }
            let (line, width) = (rest.split_off(..count)?, used);
            used = rest.first().map_or(0.0, |hint| hint.width(size));
            Some((line, width))
        })
    };
    let mut y = layout.size.y - layout.pick(30.0, 56.0) - pitch * (lines().count() as f32 - 1.0);
    for (line, width) in lines() {
        let mut x = (layout.size.x - width) / 2.0;
        for hint in line {
            hint.draw(frame, vec2(x, y), size);
            x += hint.width(size) + gap;
        }
        y += pitch;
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
pub fn caps_ending_at(frame: &mut Frame, end: Vec2, binding: &Binding, device: Device) {
    let hint = Hint::of(binding, binding.keys.len(), device, "");
    hint.draw(frame, end - vec2(hint.width(15.0), 0.0), 15.0);
}

/// The on-screen stick and buttons. A run that `is_new` shows a ghost of the stick until it is touched.
pub fn touch_controls(frame: &mut Frame, spec: &Spec, controls: &Controls, is_new: bool) {
    let rest = frame.screen() * if frame.is_portrait() { vec2(0.5, 0.8) } else { vec2(0.16, 0.74) };
    let scale = controls.touch_scale;
    let ghost = (is_new && spec.touch == Touch::Stick)
        .then(|| (rest, rest + vec2(30.0 * scale * sin(frame.time() * 4.0), 0.0)));
    if let Some((base, knob)) = controls.touch_stick().or(ghost) {
        frame.circle(base, (STICK_RADIUS + 10.0) * scale, NIGHT.alpha(0.3));
        frame.ring(base, (STICK_RADIUS + 10.0) * scale, 2.0 * scale, WHITE.alpha(0.35));
        frame.circle(knob, 24.0 * scale, spec.accent.alpha(0.6)).glow(0.4);
    }
    for button in &spec.touch_buttons {
        let (area, is_held) = (button.area(controls.portrait, scale), controls.is_held(button.action));
        frame.circle(
            area.center,
            area.radius,
            if is_held { spec.accent.alpha(0.5) } else { NIGHT.alpha(0.6) },
        );
        frame.ring(area.center, area.radius, 2.0 * scale, spec.accent.alpha(0.6));
        frame
            .text(area.center, button.symbol)
            .size(34.0 * scale)
            .color(WHITE.alpha(0.9))
            .center()
            .bold()
            .fit(1.4 * area.radius);
    }
}

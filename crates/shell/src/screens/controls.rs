//! Each action's keys or buttons, and the wait for a new one.

use super::page::Page;
use crate::devices::{DeviceEvent, MAX_PADS};
use crate::host::Screen;
use crate::play::{Context, Session};
use crate::ui::{Button, Buttons, Choice, Go, Layout, hints, menu, paint, words};
use hotarubi_core::host::{Binding, PointerPhase};
use hotarubi_core::palette::{GOLD, ORANGE};
use hotarubi_core::{Button as PadButton, Input, Key, Menu, Phrase, Sound, vec2};

#[derive(Clone, Copy)]
struct Capture {
    /// An index into the listed actions.
    listed: usize,
    /// Whether the last key could not be bound.
    has_refused: bool,
}

#[derive(Default)]
pub struct ControlsPage {
    menu: Menu,
    capture: Option<Capture>,
}

fn buttons(cx: &Context) -> Buttons {
    let mut buttons = Buttons::new(cx);
    for (listed, action) in cx.session.spec.listed.iter().enumerate() {
        buttons.add(Choice::Row(listed), action.label);
    }
    let last_row = buttons.list(114.0);
    buttons.add(Choice::ResetControls, Phrase::new("RESET", "元にもどす"));
    buttons.go(Go::Back, words::BACK);
    buttons.row(last_row, buttons.wide_size());
    buttons
}

impl ControlsPage {
    fn paint_action(&self, cx: &mut Context, listed: usize, Button { label, area, is_focused, .. }: Button) {
        let Session { frame, spec, controls, .. } = &mut cx.session;
        paint::row(frame, area, label, is_focused);
        let end = vec2(area.max().x - 16.0, area.center.y);
        if let Some(capture) = self.capture.filter(|capture| capture.listed == listed) {
            let (text, color) = match capture.has_refused {
                true => (Phrase::new("That key is reserved", "そのキーは使えません"), ORANGE),
                false => (Phrase::new("Press a key or button", "キーかボタンを押す"), GOLD),
            };
            frame.text(end, frame.say(text)).size(17.0).color(color).right();
        } else {
            let binding = &controls.bindings[usize::from(spec.listed[listed].index_in(&spec.actions))];
            hints::caps_ending_at(frame, end, binding, cx.hands.device);
        }
    }
}

impl Page for ControlsPage {
    fn screen(&self) -> Screen {
        Screen::Controls
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        if input.pressed(menu::BACK) {
            return menu::go(cx, Go::Back);
        }
        let choice = menu::read(cx, input, &mut self.menu, &buttons(cx))?;
        match choice {
            Choice::Row(listed) => self.capture = Some(Capture { listed, has_refused: false }),
            Choice::ResetControls => {
                let defaults = Vec::from_iter(cx.session.spec.actions.iter().map(|action| action.binding));
                cx.session.retune(&mut cx.store, |bindings, _| bindings.copy_from_slice(&defaults));
            }
            _ => {}
        }
        menu::choose(cx, choice)
    }

    fn paint(&self, cx: &mut Context) {
        paint::dialog(cx, words::CONTROLS, 58.0, 120.0);
        for button in buttons(cx).iter(self.menu) {
            match button.choice {
                Choice::Row(listed) => self.paint_action(cx, listed, button),
                _ => paint::button(cx, button),
            }
        }
        if paint::notice(cx) && self.is_capturing() {
            let layout = Layout::of(cx);
            hints::capture(&mut cx.session.frame, layout, cx.hands.device);
        }
    }

    fn is_capturing(&self) -> bool {
        self.capture.is_some()
    }

    /// Binds what `event` presses, or cancels.
    fn capture(&mut self, cx: &mut Context, event: Option<DeviceEvent>) {
        let Some(Capture { listed, .. }) = self.capture else { return };
        let Some(event) = event else {
            self.capture = Some(Capture { listed, has_refused: true });
            return cx.mixer.play(Sound::BACK);
        };
        let spec = cx.session.spec.clone();
        let rivals = spec.listed.iter().map(|action| usize::from(action.index_in(&spec.actions)));
        let target = rivals.clone().nth(listed).unwrap_or(0);
        let mut sound = Sound::SELECT;
        match event {
            // The mouse's button is bound by a click on the action itself, so that a click elsewhere can cancel.
            DeviceEvent::Pointer { finger: None, phase: PointerPhase::Down, at }
                if buttons(cx).choice_at(at) == Some(Choice::Row(listed)) =>
            {
                return;
            }
            DeviceEvent::Key { key: Key::Escape, down: true }
            | DeviceEvent::Pointer { phase: PointerPhase::Down, .. } => sound = Sound::BACK,
            DeviceEvent::Key { key, down: true } => cx.session.retune(&mut cx.store, |bindings, _| {
                rebind(bindings, target, rivals, key, |binding| &mut binding.keys)
            }),
            DeviceEvent::Pad { slot, mut pad } => {
                pad.buttons &= !cx.hands.pad_buttons[slot % MAX_PADS];
                match pad.first_button() {
                    None => return,
                    Some(PadButton::Start) => sound = Sound::BACK,
                    Some(button) => cx.session.retune(&mut cx.store, |bindings, _| {
                        rebind(bindings, target, rivals, button, |binding| &mut binding.buttons)
                    }),
                }
            }
            _ => return,
        }
        self.capture = None;
        cx.mixer.play(sound);
    }
}

/// Makes `new` the target's first binding. Whoever had it loses it, and takes the target's old one if it has no other.
fn rebind<T: Copy + PartialEq>(
    bindings: &mut [Binding],
    target: usize,
    rivals: impl Iterator<Item = usize>,
    new: T,
    places: fn(&mut Binding) -> &mut [Option<T>; 3],
) {
    let own = places(&mut bindings[target]);
    let old = own[0];
    match own.iter().position(|&place| place == Some(new)) {
        Some(place) => own.swap(0, place),
        None => own[0] = Some(new),
    }
    for rival in rivals.filter(|&rival| rival != target) {
        let theirs = places(&mut bindings[rival]);
        if theirs.contains(&Some(new)) {
            let mut kept = theirs.iter().flatten().copied().filter(|&each| each != new);
            *theirs = [kept.next().or(old), kept.next(), kept.next()];
        }
    }
}

//! Each action's keys or buttons, and the wait for a new one.

use super::page::Page;
use crate::devices::{DeviceEvent, MAX_PADS};
use crate::host::Screen;
use crate::play::{Context, Session};
use crate::ui::{Choice, Go, Layout, Menu, Offer, hints, items, menu, paint, words};
use hotarubi_core::host::{Binding, PointerPhase};
use hotarubi_core::{Button as PadButton, Frame, Input, Key, Phrase, Rect, Ui, vec2};
use std::cell::Cell;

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
    /// Where the row that has the focus was last placed.
    focused_row: Cell<Rect>,
}

impl ControlsPage {
    fn show(&self, cx: &Context, ui: &mut Ui, chosen: &mut Option<Offer>) {
        let last_row = Layout::of(cx).list(ui, 114.0, cx.session.spec.listed.len(), &mut |ui, listed| {
            items::show(cx, ui, Choice::Row(listed).into(), chosen);
            let (area, way) = (ui.last_area(), ui.way());
            if ui.is_focused() {
                self.focused_row.set(area);
            }
            if let Some(frame) = ui.frame() {
                self.paint_action(cx, frame, listed, area, way);
            }
        });
        let reset = Offer::new(Choice::ResetControls, Phrase::new("RESET", "元にもどす"));
        items::show_row(cx, ui.at(last_row), &[reset, Offer::new(Choice::Go(Go::Back), words::BACK)], chosen);
    }

    fn paint_action(&self, cx: &Context, frame: &mut Frame, listed: usize, area: Rect, way: f32) {
        let (Session { spec, controls, .. }, colors) = (&cx.session, frame.colors());
        let (action, reach) = (spec.listed[listed], vec2((area.size.x / 2.0 - 17.0) * way, 0.0));
        let name = frame.text(area.center - reach, action.label).toward(way);
        name.size((area.size.y * 0.6).min(19.0)).fit(area.size.x - 270.0);
        if let Some(capture) = self.capture.filter(|capture| capture.listed == listed) {
            let (text, color) = match capture.has_refused {
                true => (Phrase::new("That key is reserved", "そのキーは使えません"), colors.warning),
                false => (Phrase::new("Press a key or button", "キーかボタンを押す"), colors.highlight),
            };
            frame
                .text(area.center + reach, text)
                .size(17.0)
                .color(color)
                .toward(-way)
                .fit(area.size.x * 0.62);
        } else {
            let binding = &controls.bindings[usize::from(action.index_in(&spec.actions))];
            hints::caps_ending_at(frame, area.center + reach, way, binding, cx.hands.device);
        }
    }
}

impl Page for ControlsPage {
    fn screen(&self) -> Screen {
        Screen::Controls
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        if input.pressed(menu::BACK) {
            return menu::choose(cx, Go::Back);
        }
        let offer = self.menu.read(cx, input, &|cx, ui, chosen| self.show(cx, ui, chosen))?;
        match offer.choice {
            Choice::Row(listed) => self.capture = Some(Capture { listed, has_refused: false }),
            Choice::ResetControls => {
                let defaults = Vec::from_iter(cx.session.spec.actions.iter().map(|action| action.binding));
                cx.session.retune(&mut cx.store, |bindings, _| bindings.copy_from_slice(&defaults));
            }
            _ => {}
        }
        menu::choose(cx, offer)
    }

    fn paint(&self, cx: &Context, frame: &mut Frame) {
        paint::dialog(cx, frame, words::CONTROLS, 58.0, 120.0);
        self.menu.paint(cx, frame, &|cx, ui, chosen| self.show(cx, ui, chosen));
        if paint::notice(cx, frame) && self.is_capturing() {
            let layout = Layout::of(cx);
            hints::capture(frame, layout, cx.hands.device);
        }
    }

    fn is_capturing(&self) -> bool {
        self.capture.is_some()
    }

    /// Binds what `event` presses, or cancels.
    fn capture(&mut self, cx: &mut Context, event: Option<DeviceEvent>) {
        let Some(Capture { listed, .. }) = self.capture else { return };
        let sounds = cx.session.run.theme().sounds;
        let Some(event) = event.filter(|event| !presses_function_key(event)) else {
            self.capture = Some(Capture { listed, has_refused: true });
            return cx.mixer.play(sounds.back);
        };
        let spec = cx.session.spec.clone();
        let rivals = spec.listed.iter().map(|action| usize::from(action.index_in(&spec.actions)));
        let target = rivals.clone().nth(listed).unwrap_or(0);
        let mut sound = sounds.chosen;
        match event {
            // The mouse's button is bound by a click on the action itself, so that a click elsewhere can cancel.
            DeviceEvent::Pointer { finger: None, phase: PointerPhase::Down, at }
                if self.focused_row.get().contains(at) =>
            {
                return;
            }
            DeviceEvent::Key { key: Key::Escape, down: true }
            | DeviceEvent::Pointer { phase: PointerPhase::Down, .. } => sound = sounds.back,
            DeviceEvent::Key { key, down: true } => cx.session.retune(&mut cx.store, |bindings, _| {
                rebind(bindings, target, rivals, key, |binding| &mut binding.keys)
            }),
            DeviceEvent::Pad { slot, mut pad } => {
                pad.buttons &= !cx.hands.pad_buttons[slot % MAX_PADS];
                match pad.first_button() {
                    None => return,
                    Some(PadButton::Start) => sound = sounds.back,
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

/// Browsers and the engine have their own uses for these, so only a game's maker can bind one.
fn presses_function_key(event: &DeviceEvent) -> bool {
    matches!(event, DeviceEvent::Key { key, down: true } if key.code().starts_with('F'))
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

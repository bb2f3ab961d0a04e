//! The wait for an action's new key or button.

use super::page::Choice;
use super::{Dialog, Shell};
use crate::input::{Binding, Button, DeviceEvent, Key, MAX_PADS, PointerPhase};
use hotarubi_synth::Sound;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Capture {
    /// An index into the listed actions.
    pub listed: usize,
    /// Whether the last key could not be bound.
    pub has_refused: bool,
}

impl Shell {
    pub(super) fn capturing(&self) -> Option<Capture> {
        if let Dialog::Controls { capturing } = self.dialog { capturing } else { None }
    }

    /// A key was pressed that no game can have, such as Ctrl or Tab. True if the player was asked for one, and is told.
    pub fn refuse_key(&mut self) -> bool {
        let Dialog::Controls { capturing: Some(capture) } = &mut self.dialog else { return false };
        capture.has_refused = true;
        self.mixer.play(Sound::BACK);
        true
    }

    /// Binds what `event` presses, or cancels. Its position is in the menus' pixels.
    pub(super) fn capture(&mut self, event: DeviceEvent) {
        let Some(Capture { listed, .. }) = self.capturing() else { return };
        let config = self.cabinet.config.clone();
        let rivals = config.listed.iter().map(|action| usize::from(action.index_in(&config.actions)));
        let target = rivals.clone().nth(listed).unwrap_or(0);
        let mut sound = Sound::SELECT;
        match event {
            // The mouse's button is bound by a click on the action itself, so that a click elsewhere can cancel.
            DeviceEvent::Pointer { finger: None, phase: PointerPhase::Down, at }
                if self.page().choice_at(at) == Some(Choice::Rebind(listed)) =>
            {
                return;
            }
            DeviceEvent::Key { key: Key::Escape, down: true }
            | DeviceEvent::Pointer { phase: PointerPhase::Down, .. } => sound = Sound::BACK,
            DeviceEvent::Key { key, down: true } => self.cabinet.retune(&mut self.store, |bindings, _| {
                rebind(bindings, target, rivals, key, |binding| &mut binding.keys)
            }),
            DeviceEvent::Pad { slot, mut pad } => {
                pad.buttons &= !self.pad_buttons[slot % MAX_PADS];
                match pad.first_button() {
                    None => return,
                    Some(Button::Start) => sound = Sound::BACK,
                    Some(button) => self.cabinet.retune(&mut self.store, |bindings, _| {
                        rebind(bindings, target, rivals, button, |binding| &mut binding.buttons)
                    }),
                }
            }
            _ => return,
        }
        self.dialog = Dialog::Controls { capturing: None };
        self.mixer.play(sound);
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

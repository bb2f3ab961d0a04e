//! Gamepads, through gilrs.

use gilrs::{Axis, Button, Gilrs};
use hotarubi_core::vec2;
use hotarubi_shell::{DeviceEvent, Pad, Shell};

/// In the order of [`hotarubi_core::Button`].
#[rustfmt::skip]
const BUTTONS: [Button; 16] = [
    Button::South, Button::East, Button::West, Button::North,
    Button::LeftTrigger, Button::RightTrigger, Button::LeftTrigger2, Button::RightTrigger2,
    Button::Select, Button::Start, Button::LeftThumb, Button::RightThumb,
    Button::DPadUp, Button::DPadDown, Button::DPadLeft, Button::DPadRight,
];

/// Sends the pad's state after each of its events, so that a tap between two frames is not lost.
pub fn poll(pads: &mut Gilrs, shell: &mut Shell) {
    while let Some(event) = pads.next_event() {
        let pad = pads.connected_gamepad(event.id).map_or(Pad::default(), |pad| Pad {
            buttons: (0..).zip(BUTTONS).map(|(bit, button)| u32::from(pad.is_pressed(button)) << bit).sum(),
            stick: vec2(pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY)),
        });
        shell.handle(DeviceEvent::Pad { slot: event.id.into(), pad });
    }
}

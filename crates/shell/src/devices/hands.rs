//! What the player is playing with.

use super::event::{DeviceEvent, MAX_PADS};
use hotarubi_core::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Touch,
    Gamepad,
}

pub struct Hands {
    /// The one last used.
    pub device: Device,
    /// It follows `device` only from the next screen, or a button would move from under the first finger.
    pub has_finger_layout: bool,
    pub pad_buttons: [u32; MAX_PADS],
}

impl Hands {
    pub fn new(is_touch: bool) -> Self {
        let device = if is_touch { Device::Touch } else { Device::Keyboard };
        Self { device, has_finger_layout: is_touch, pad_buttons: [0; MAX_PADS] }
    }

    pub fn note(&mut self, event: DeviceEvent) {
        match event {
            DeviceEvent::Key { key: Key::MouseLeft | Key::WheelUp | Key::WheelDown, down: true } => {
                self.device = Device::Keyboard
            }
            DeviceEvent::Key { down: true, .. } => {
                self.device = Device::Keyboard;
                self.has_finger_layout = false;
            }
            DeviceEvent::Pointer { finger: Some(_), .. } => self.device = Device::Touch,
            DeviceEvent::Pad { slot, pad } => {
                self.pad_buttons[slot % MAX_PADS] = pad.buttons;
                if !pad.is_idle() {
                    self.device = Device::Gamepad;
                    self.has_finger_layout = false;
                }
            }
            _ => {}
        }
    }
}

//! What a host reports of keys, pointers and gamepads.

use hotarubi_core::host::PointerPhase;
use hotarubi_core::{Button, Key, Vec2};

pub const MAX_PADS: usize = 4;
/// A tilt presses a direction past the first figure and releases it under the second, so it cannot chatter.
pub const TILT_PRESS: f32 = 0.55;
pub const TILT_RELEASE: f32 = 0.4;

/// The state of a gamepad. The default is one at rest, or unplugged.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pad {
    /// A bit for each [`Button`] that is down, at its index.
    pub buttons: u32,
    /// The left stick, with y down.
    pub stick: Vec2,
}

impl Pad {
    pub(crate) fn first_button(&self) -> Option<Button> {
        Button::ALL.get(self.buttons.trailing_zeros() as usize).copied()
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.buttons == 0 && self.stick.length() < TILT_RELEASE
    }
}

/// Something that a device did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum DeviceEvent {
    /// A repeated `down` is ignored, so auto-repeat is never a press.
    Key {
        key: Key,
        down: bool,
    },
    /// `finger` is `None` for the mouse.
    Pointer {
        finger: Option<u64>,
        phase: PointerPhase,
        at: Vec2,
    },
    Pad {
        slot: usize,
        pad: Pad,
    },
    /// The keyboard's focus went elsewhere, so no release will arrive for what is down.
    ReleaseAll,
}

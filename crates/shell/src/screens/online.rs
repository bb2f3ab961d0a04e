//! Stands in the stack for the host's own screens for online play.

use super::page::Page;
use crate::devices::Device;
use crate::host::{Request, Screen};
use crate::play::Context;
use crate::ui::{Go, menu};
use hotarubi_core::host::BUILT_IN;
use hotarubi_core::{Action, Frame, Input};

pub struct Online;

impl Page for Online {
    fn screen(&self) -> Screen {
        Screen::Online
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        if input.pressed(menu::BACK) {
            return Some(Go::CloseOnline);
        }
        // A gamepad does nothing on a page, so the host is asked to move through its own screen.
        if cx.hands.device == Device::Gamepad {
            for action in input.presses() {
                if action == Action::CONFIRM {
                    cx.requests.push(Request::PressFocused);
                } else if let Some(way) = BUILT_IN[..4].iter().position(|&way| way == action) {
                    cx.requests.push(Request::MoveFocus { is_forward: way >= 2 });
                }
            }
        }
        None
    }

    fn paint(&self, _: &Context, _: &mut Frame) {}
}

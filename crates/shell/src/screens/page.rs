//! What the shell asks of a screen.

use crate::devices::DeviceEvent;
use crate::host::Screen;
use crate::play::Context;
use crate::ui::{Go, Menu};
use hotarubi_core::{Frame, Input};

pub trait Page {
    fn screen(&self) -> Screen;

    /// Takes a tick of the menus' own input, while it is on top.
    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go>;

    /// Draws over the game, while it is on top.
    fn paint(&self, cx: &Context, frame: &mut Frame);

    /// Its menu, if a game can draw that itself. Then `paint` is not called.
    fn menu(&self) -> Option<&Menu> {
        None
    }

    /// Lets `elapsed` seconds pass. A dialog leaves the screen under it running, and goes nowhere by this.
    fn advance(&mut self, _cx: &mut Context, _elapsed: f64) -> Option<Go> {
        None
    }

    /// Another tab may have changed what is stored.
    fn reload(&mut self, _cx: &mut Context) {}

    /// The screen above it has gone.
    fn uncover(&mut self, _cx: &mut Context) {}

    /// Whether what the player does reaches the run.
    fn is_listening(&self) -> bool {
        false
    }

    /// Whether it holds the run still, or hurries it on in silence.
    fn is_holding(&self) -> bool {
        false
    }

    /// Whether it waits for any key or button, which goes to [`capture`](Self::capture) and not to `read`.
    fn is_capturing(&self) -> bool {
        false
    }

    /// Positions are in the menus' pixels. `None` is a key that no game can have.
    fn capture(&mut self, _cx: &mut Context, _event: Option<DeviceEvent>) {}
}

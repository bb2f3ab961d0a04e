//! Which presses are meant for the screen on show.
//!
//! A press that soon follows one like it belongs to the screen of the first. Where the player chose to change screens,
//! that is the second half of a double click. Where a screen came unasked, it is any key, button or spot that is still
//! being tapped, until that rests.

use hotarubi_core::{Key, Vec2};

/// How soon after a release a press goes on from it, in seconds; and how near, in the menus' pixels.
const DOUBLE_CLICK: (f64, f32) = (0.4, 30.0);
const TAPPING: (f64, f32) = (0.6, 70.0);
/// More than the fingers of two hands.
const REMEMBERED: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Key(Key),
    /// A gamepad's, by its bit.
    Button(u32),
    /// A finger, or with `None` the mouse.
    Pointer(Option<u64>),
}

#[derive(Clone, Copy)]
struct Press {
    source: Source,
    at: Vec2,
    screen: u32,
    /// `None` while it is held.
    released: Option<f64>,
}

#[derive(Default)]
pub struct Presses {
    /// In seconds.
    pub now: f64,
    /// Counts the screens that have been shown.
    screen: u32,
    came_unasked: bool,
    /// Newest first.
    recent: [Option<Press>; REMEMBERED],
}

impl Presses {
    pub fn change_screen(&mut self, came_unasked: bool) {
        self.screen = self.screen.wrapping_add(1);
        self.came_unasked = came_unasked;
    }

    /// Says whether it is meant for this screen. `at` matters only for a pointer.
    pub fn begin(&mut self, source: Source, at: Vec2) -> bool {
        let earlier = self.recent.iter().flatten().find(|earlier| self.goes_on_from(earlier, source, at));
        let screen = earlier.map_or(self.screen, |earlier| earlier.screen);
        let is_meant = screen == self.screen;
        // A third click is meant for the new screen, or two quick clicks on BACK would never go back twice.
        if is_meant || self.came_unasked {
            self.end(source, at);
            self.recent.rotate_right(1);
            self.recent[0] = Some(Press { source, at, screen, released: None });
        }
        is_meant
    }

    pub fn end(&mut self, source: Source, at: Vec2) {
        for press in self.recent.iter_mut().flatten() {
            if press.source == source && press.released.is_none() {
                press.released = Some(self.now);
                press.at = at;
            }
        }
    }

    /// No release will come for what is held.
    pub fn forget(&mut self) {
        self.recent = Default::default();
    }

    fn goes_on_from(&self, earlier: &Press, source: Source, at: Vec2) -> bool {
        let (soon, near) = if self.came_unasked { TAPPING } else { DOUBLE_CLICK };
        let is_soon = earlier.released.is_some_and(|released| self.now - released < soon);
        match (earlier.source, source) {
            (Source::Pointer(_), Source::Pointer(_)) => is_soon && earlier.at.distance(at) < near,
            _ => {
                let was_on_last_screen = earlier.screen.wrapping_add(1) == self.screen;
                is_soon && self.came_unasked && was_on_last_screen && earlier.source == source
            }
        }
    }
}

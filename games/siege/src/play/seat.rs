//! All that is one player's own: the camera, the hands and the toolbar.

use super::hands::Hands;
use super::view::View;
use crate::rules::siege::Siege;
use hotarubi_core::prelude::*;
use hotarubi_core::{Form, Restore};

pub const SEATS: usize = 4;

#[derive(Default, Checksum, Restore)]
pub struct Seat {
    pub view: View,
    pub hands: Hands,
    pub toolbar: Form,
    pub is_here: bool,
    pub has_come: bool,
    /// For the night to fall.
    pub is_ready: bool,
    /// Where in the world the others see the cursor.
    pub aim: Smooth<Vec2>,
    /// A place that the player has called the others to, while that is shown.
    pub call: Option<(Vec2, Timer)>,
}

impl Seat {
    /// To what the time button offers: by day the night, and by night the hurry.
    pub fn agrees(&self) -> bool {
        self.is_ready || self.hands.is_hurried
    }

    pub fn new(number: usize, siege: &Siege) -> Self {
        let view = View::opening(siege);
        Self {
            aim: Smooth::new(*view.center),
            view,
            hands: Hands::of(number),
            toolbar: Form::for_player(number).pointer_only(),
            ..Self::default()
        }
    }
}

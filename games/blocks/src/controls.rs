//! Keys, auto-shift and finger gestures.

use hotarubi_core::Pointer;
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

pub const SOFT_DROP: Action = Action::DOWN.label(Phrase::new("Soft drop", "ソフトドロップ"));
pub const HARD_DROP: Action = Action::new("hard-drop", Phrase::new("Hard drop", "ハードドロップ"))
    .keys(&[Key::Space])
    .buttons(&[Button::Up]);
pub const TURN_RIGHT: Action = Action::new("turn-right", Phrase::new("Turn right", "右回転"))
    .keys(&[Key::Up, Key::X, Key::W])
    .buttons(&[Button::South]);
pub const TURN_LEFT: Action = Action::new("turn-left", Phrase::new("Turn left", "左回転"))
    .keys(&[Key::Z, Key::Q])
    .buttons(&[Button::East, Button::West]);
pub const HOLD: Action = Action::new("hold", Phrase::new("Hold", "ホールド"))
    .keys(&[Key::C, Key::ShiftLeft])
    .buttons(&[Button::LeftBumper, Button::RightBumper]);
pub const ACTIONS: &[Action] =
    &[Action::LEFT, Action::RIGHT, SOFT_DROP, HARD_DROP, TURN_RIGHT, TURN_LEFT, HOLD];

pub const SHIFT_DELAY: Dial =
    Dial::new("shift-delay", Phrase::new("Auto-shift delay", "横移動のため時間"), 160)
        .range(50, 300, 10)
        .unit("ms");
/// At 0 the piece goes straight to the wall.
pub const SHIFT_REPEAT: Dial =
    Dial::new("shift-repeat", Phrase::new("Auto-shift repeat", "横移動の間隔"), 35)
        .range(0, 100, 5)
        .unit("ms");
pub const SOFT_DROP_SPEED: Dial =
    Dial::new("soft-drop", Phrase::new("Soft drop speed", "ソフトドロップの速さ"), 20)
        .range(5, 60, 5)
        .unit("×");
pub const DIALS: &[Dial] = &[SHIFT_DELAY, SHIFT_REPEAT, SOFT_DROP_SPEED];

/// Repeats a held direction. The later press leads; the other keeps its charge, and carries on afterwards.
#[derive(Default, Checksum, Restore)]
pub struct AutoShift {
    /// The ticks that left and right have each led for since their press.
    charge: [u32; 2],
    right_leads: bool,
}

impl AutoShift {
    /// The columns to move by on this tick, apart from presses: negative to the left.
    pub fn step(&mut self, input: &Input) -> i32 {
        let sides = [Action::LEFT, Action::RIGHT];
        for action in input.presses().filter(|action| sides.contains(action)) {
            self.right_leads = action == Action::RIGHT;
            self.charge[usize::from(self.right_leads)] = 0;
        }
        if !input.held(sides[usize::from(self.right_leads)]) {
            self.right_leads = input.held(Action::RIGHT);
        }
        let side = usize::from(self.right_leads);
        if !input.held(sides[side]) || input.pressed(sides[side]) {
            return 0;
        }
        let (delay, repeat) = (i64::from(input.dial(SHIFT_DELAY)), i64::from(input.dial(SHIFT_REPEAT)));
        let moves_by = |ticks: u32| match i64::from(ticks) * 1000 / 60 - delay {
            ..0 => 0,
            _ if repeat == 0 => 10 * i64::from(ticks),
            past => 1 + past / repeat,
        };
        self.charge[side] += 1;
        let columns = (moves_by(self.charge[side]) - moves_by(self.charge[side] - 1)).min(10) as i32;
        if self.right_leads { columns } else { -columns }
    }
}

/// How far a finger moves for one cell, in pixels.
const DRAG_STEP: f32 = 30.0;
/// A finger that stays this close to where it landed is a tap.
const TAP_REACH: f32 = 14.0;
/// In pixels a tick, as the finger lifts.
const FLICK_SPEED: f32 = 8.0;

/// A finger that drags the piece, taps to turn it, flicks down to drop it or swipes up to hold it.
#[derive(Default, Checksum, Restore)]
pub struct Gesture(Option<Drag>);

#[derive(Clone, Copy, Default, Checksum, Restore)]
struct Drag {
    start: Vec2,
    at: Vec2,
    velocity: Vec2,
    /// Motion that has not yet added up to a cell.
    spare: Vec2,
    has_strayed: bool,
}

impl Gesture {
    /// The cells to move by on this tick, and what lifting the finger did.
    pub fn step(&mut self, pointers: impl Iterator<Item = Pointer>) -> (IVec2, Option<Action>) {
        let known = self.0.take();
        let away = |pointer: &Pointer| known.map_or(0.0, |drag| drag.at.distance(pointer.position));
        let ours = |pointer: &Pointer| {
            if known.is_some() { pointer.held || pointer.released } else { pointer.pressed }
        };
        let Some(pointer) = pointers.filter(ours).min_by(|a, b| away(a).total_cmp(&away(b))) else {
            return (IVec2::ZERO, None);
        };
        let at = pointer.position;
        let mut drag = known.unwrap_or(Drag { start: at, at, ..Drag::default() });
        let (motion, whole) = (at - drag.at, at - drag.start);
        (drag.at, drag.velocity) = (at, drag.velocity.lerp(motion, 0.4));
        drag.has_strayed |= whole.length() > TAP_REACH;
        // Only the main direction counts, so that a slanted flick does not shift the piece as it drops.
        let is_sideways = drag.velocity.x.abs() > drag.velocity.y.abs();
        drag.spare += if is_sideways { vec2(motion.x, 0.0) } else { vec2(0.0, motion.y.max(0.0)) };
        let cells = (drag.spare / DRAG_STEP).as_ivec2();
        drag.spare -= cells.as_vec2() * DRAG_STEP;
        let action = if !pointer.released {
            self.0 = Some(drag);
            None
        } else if !drag.has_strayed {
            Some(TURN_RIGHT)
        } else if !is_sideways && drag.velocity.y > FLICK_SPEED && whole.y > DRAG_STEP {
            Some(HARD_DROP)
        } else {
            (-whole.y > (2.0 * DRAG_STEP).max(whole.x.abs())).then_some(HOLD)
        };
        (cells, action)
    }
}

//! What an agent of an army is trying to do.

use crate::agent::{Handle, is_position};

/// What a [group](crate::Army::command) or [one agent](crate::AgentMut::set_order) is to do. Under every order, an
/// agent moves at its own speed and eases off as it is pressed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Order {
    pub(crate) aim: Aim,
    pub(crate) field: Option<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Aim {
    #[default]
    Rest,
    Hold,
    Go([f32; 2]),
    Rush([f32; 2]),
    Flee([f32; 2]),
    Head([f32; 2]),
    Chase(Handle),
    Follow,
}

impl Order {
    /// Stand still, and give way to whoever pushes. Every group starts with it.
    pub const REST: Self = Self::to(Aim::Rest);
    /// Stand where the order finds it, resist being pushed, and go back there afterwards.
    pub const HOLD: Self = Self::to(Aim::Hold);

    const fn to(aim: Aim) -> Self {
        Self { aim, field: None }
    }

    /// Go to a point, or as near as those already there allow, and rest.
    pub fn go(point: impl Into<[f32; 2]>) -> Self {
        Self::to(Aim::Go(point.into()))
    }

    /// Press toward a point and never rest, as a horde does toward a player.
    pub fn rush(point: impl Into<[f32; 2]>) -> Self {
        Self::to(Aim::Rush(point.into()))
    }

    /// Run straight away from a point.
    pub fn flee(point: impl Into<[f32; 2]>) -> Self {
        Self::to(Aim::Flee(point.into()))
    }

    /// Walk in a direction. One shorter than 1 is that share of its speed, as from a stick.
    pub fn head(direction: impl Into<[f32; 2]>) -> Self {
        Self::to(Aim::Head(direction.into()))
    }

    /// Press toward another agent. When that is gone, an agent returns to its group's order, and a group rests.
    pub fn chase(target: Handle) -> Self {
        Self::to(Aim::Chase(target))
    }

    /// Press on the way that the army's [field](crate::Army::add_field) of this number leads.
    pub const fn follow(field: u8) -> Self {
        Self { aim: Aim::Follow, field: Some(field) }
    }

    /// Takes its way from a field, as `Order::go(camp).via(field)` does to get round walls and then rest. The field's
    /// goal should be the order's own.
    pub const fn via(self, field: u8) -> Self {
        Self { field: Some(field), ..self }
    }

    pub(crate) fn is_valid(&self) -> bool {
        match self.aim {
            Aim::Go(point) | Aim::Rush(point) | Aim::Flee(point) | Aim::Head(point) => is_position(point),
            _ => true,
        }
    }

    /// Whether an agent may fall asleep under it.
    pub(crate) fn may_rest(&self) -> bool {
        matches!(self.aim, Aim::Rest | Aim::Hold | Aim::Go(_))
    }

    /// Stands for it in a checksum. This is not a stable interface.
    #[doc(hidden)]
    pub fn words(&self) -> [u32; 3] {
        // Adding 0 makes both zeros one.
        self.bits_by(|part| (part + 0.0).to_bits())
    }

    /// This is not a stable interface.
    #[doc(hidden)]
    pub fn to_bits(&self) -> [u32; 3] {
        self.bits_by(f32::to_bits)
    }

    /// This is not a stable interface.
    #[doc(hidden)]
    pub fn from_bits([head, first, second]: [u32; 3]) -> Option<Self> {
        let point = [first, second].map(f32::from_bits);
        let aim = match head as u8 {
            0 => Aim::Rest,
            1 => Aim::Hold,
            2 => Aim::Go(point),
            3 => Aim::Rush(point),
            4 => Aim::Flee(point),
            5 => Aim::Head(point),
            6 => Aim::Chase(Handle { slot: first, generation: second }),
            7 => Aim::Follow,
            _ => return None,
        };
        Some(Self { aim, field: (head >> 8).checked_sub(1).map(u8::try_from).transpose().ok()? })
    }

    fn bits_by(&self, bits_of: impl Fn(f32) -> u32) -> [u32; 3] {
        let bits = |point: [f32; 2]| point.map(&bits_of);
        let (kind, [first, second]) = match self.aim {
            Aim::Rest => (0, [0; 2]),
            Aim::Hold => (1, [0; 2]),
            Aim::Go(point) => (2, bits(point)),
            Aim::Rush(point) => (3, bits(point)),
            Aim::Flee(point) => (4, bits(point)),
            Aim::Head(direction) => (5, bits(direction)),
            Aim::Chase(target) => (6, [target.slot, target.generation]),
            Aim::Follow => (7, [0; 2]),
        };
        [kind | self.field.map_or(0, |field| u32::from(field) + 1) << 8, first, second]
    }
}

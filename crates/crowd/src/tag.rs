//! The one word that an agent of an army carries through each sort: its side, its group and its state of mind.

use crate::teams::{Layer, Pass, Teams};

/// Groups are numbered below this.
pub(crate) const GROUPS: u16 = 1 << 10;
const TEAM_SHIFT: u32 = 10;
const LAYER_SHIFT: u32 = 14;
const WAIT_SHIFT: u32 = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Tag(pub u32);

impl Tag {
    pub const GROUP: u32 = GROUPS as u32 - 1;
    pub const TEAM: u32 = 15 << TEAM_SHIFT;
    pub const LAYER: u32 = 3 << LAYER_SHIFT;
    /// It has an order of its own, which outranks its group's.
    pub const OWN_ORDER: u32 = 1 << 16;
    /// It has come as near as it can to where it was told to go.
    pub const ARRIVED: u32 = 1 << 17;
    /// It is on its way out of a pile, and collides with no agent until it is there.
    pub const GLIDES: u32 = 1 << 18;
    /// It has been still for long enough to sleep.
    pub const DROWSY: u32 = 1 << 19;
    /// For how many more looks it squeezes past others, who meet it as if it were smaller.
    pub const SQUEEZES: u32 = 15 << 20;
    /// For how many looks it has been blocked or, at rest, still.
    pub const WAIT: u32 = 15 << WAIT_SHIFT;
    /// It keeps to its right while it squeezes.
    pub const SIDESTEP: u32 = 1 << 28;
    /// It counts down from when the agent was last pressed hard.
    pub const WARY: u32 = 7 << 29;
    /// The upper half of that count.
    pub const VERY_WARY: u32 = 4 << 29;
    /// What a new order wipes.
    pub const MOOD: u32 = Self::ARRIVED | Self::SQUEEZES | Self::DROWSY | Self::WAIT | Self::SIDESTEP;

    pub fn new(team: u8, layer: Layer, group: u16) -> Self {
        Self(0).with(Self::TEAM, team.into()).with(Self::LAYER, layer as u32).with(Self::GROUP, group.into())
    }

    #[inline(always)]
    pub fn has(self, bits: u32) -> bool {
        self.0 & bits != 0
    }

    /// The number in one of the fields above.
    #[inline(always)]
    pub fn get(self, field: u32) -> u32 {
        (self.0 & field) >> field.trailing_zeros()
    }

    /// With a field set to `value`, or to the most that it holds.
    #[inline(always)]
    pub fn with(self, field: u32, value: u32) -> Self {
        let shift = field.trailing_zeros();
        Self(self.0 & !field | value.min(field >> shift) << shift)
    }

    #[inline(always)]
    pub fn without(self, bits: u32) -> Self {
        Self(self.0 & !bits)
    }

    #[inline(always)]
    pub fn group(self) -> usize {
        self.get(Self::GROUP) as usize
    }

    #[inline(always)]
    pub fn team(self) -> u8 {
        self.get(Self::TEAM) as u8
    }

    #[inline(always)]
    pub fn layer(self) -> Layer {
        match self.get(Self::LAYER) {
            0 => Layer::Ground,
            1 => Layer::Air,
            _ => Layer::Ghost,
        }
    }

    /// The layer whose agents it collides with just now.
    #[inline(always)]
    pub fn solid_layer(self) -> Layer {
        if self.has(Self::GLIDES) { Layer::Ghost } else { self.layer() }
    }

    #[inline(always)]
    pub fn pass(self) -> Pass {
        Pass::of_teams(Teams::only(self.team())).with(Pass::of_layer(self.layer()))
    }
}

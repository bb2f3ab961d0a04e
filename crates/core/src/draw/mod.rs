//! The [`Frame`] that `draw` fills, and the list that the renderer reads from it.

mod areas;
mod crowd;
mod figures;
mod frame;
mod inspect;
mod lines;
mod list;
mod meshes;
mod night;
mod nine_slice;
mod packing;
mod panels;
mod pieces;
mod quality;
mod shapes;
mod space;
mod sprite_crowd;
mod sprites;
mod text;
mod theme;
mod viewport;

pub use crowd::{CrowdStyle, Skin};
pub use figures::{Figures, Pose};
pub use frame::Frame;
pub use lines::{LINE_HEIGHT, Lines, Ruler};
pub use list::{
    AgentInstance, Blocker, Costume, DrawList, Entry, FigureInstance, Inset, Instance, Item, Kind, Lamp,
    MAX_COSTUMES, MAX_SKINS, Plane, SkinInstance, SpriteInstance, TextRun,
};
pub use meshes::MeshStyle;
pub use night::{LampStyle, NightStyle};
pub use quality::Quality;
pub use shapes::ShapeStyle;
pub use space::{Form, MAX_FRAME_JOINTS, MeshInstance, Solid, Space, rows, to_srgb};
pub use sprite_crowd::SpriteCrowdStyle;
pub use sprites::SpriteStyle;
pub use text::TextStyle;
pub use theme::{Colors, Part, Sounds, Theme};
pub use viewport::Viewport;

pub(crate) use frame::FramePlan;
pub(crate) use packing::Edition;

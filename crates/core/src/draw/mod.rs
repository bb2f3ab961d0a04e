//! The [`Frame`] that `draw` fills, and the list that the renderer reads from it.

mod crowd;
mod frame;
mod inspect;
mod list;
mod meshes;
mod packing;
mod panels;
mod quality;
mod shapes;
mod space;
mod sprite_crowd;
mod sprites;
mod text;
mod viewport;

pub use crowd::{CrowdStyle, Skin};
pub use frame::Frame;
pub use list::{
    AgentInstance, Costume, DrawList, Instance, Item, Kind, MAX_COSTUMES, MAX_SKINS, Plane, SkinInstance,
    SpriteInstance, TextRun,
};
pub use meshes::MeshStyle;
pub use quality::Quality;
pub use shapes::ShapeStyle;
pub use space::{Form, MAX_FRAME_JOINTS, MeshInstance, Solid, Space, rows, to_srgb};
pub use sprite_crowd::SpriteCrowdStyle;
pub use sprites::SpriteStyle;
pub use text::TextStyle;
pub use viewport::Viewport;

pub(crate) use frame::FramePlan;
pub(crate) use packing::Edition;

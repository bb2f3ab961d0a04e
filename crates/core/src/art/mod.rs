//! What a picture is drawn with: colours, cameras, textures, fonts and meshes. In 3D, x is right, y is up, and z
//! points at the viewer.

mod camera;
mod camera3d;
mod color;
mod flash;
mod font;
mod generators;
mod geometry;
mod in_state;
mod look;
mod mesh;
pub mod palette;
mod sprite;
mod sprite_set;
mod sun;
mod texture;

pub use camera::Camera;
pub use camera3d::{Camera3d, Lens};
pub use color::Color;
pub use flash::Flash;
pub use font::{Font, Glyph, Outlines, Piece};
pub use geometry::{Geometry, Shift, Vertex};
pub use look::{Look, Shader};
pub use mesh::Mesh;
pub use sprite::Sprite;
pub use sprite_set::SpriteSet;
pub use sun::Sun;
pub use texture::{Pixels, Sampling, Texture, Wrap};

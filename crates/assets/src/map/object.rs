//! What an author has placed on an object layer.

use super::{Cell, Properties};
use hotarubi_core::{Checksum, Rect, Vec2};

/// Something on an object layer, in the world's coordinates.
#[derive(Clone, Debug, Checksum)]
#[non_exhaustive]
pub struct Object {
    /// The number that other objects' properties refer to it by.
    pub id: u32,
    /// Its name, which may be empty.
    pub name: String,
    /// Its class, or else its tile's. Older versions of Tiled call this its type. In LDtk, it is the entity's name.
    pub class: String,
    /// The name of its layer.
    pub layer: String,
    /// Its middle, and its size before it is turned. For a polygon or a line, it is the box around the points.
    pub area: Rect,
    /// How far `area` is turned about its middle: clockwise, in radians.
    pub angle: f32,
    /// What it is.
    pub shape: Shape,
    /// Its own, over those of its template and its tile.
    pub properties: Properties,
    #[checksum(skip)]
    pub(super) cell: Cell,
    #[checksum(skip)]
    pub(super) opacity: f32,
}

// A variant's place is in recordings' hashes: add them only at the end.
/// The form of an [`Object`].
#[derive(Clone, Debug, PartialEq, Checksum)]
#[non_exhaustive]
pub enum Shape {
    /// It fills its area.
    Rectangle,
    /// It touches each side of its area.
    Ellipse,
    /// A rectangle with round ends.
    Capsule,
    /// The middle of its area.
    Point,
    /// Closed, through these points of the world.
    Polygon(Vec<Vec2>),
    /// Open, through these points of the world.
    Line(Vec<Vec2>),
    /// Words, which the map does not draw.
    Text(String),
    /// A tile's picture. See [`Map::sprite`](super::Map::sprite).
    Tile,
}

//! What an author has placed on an object layer.

use super::tiles::{Tile, Tiles};
use super::{Cell, Properties};
use hotarubi_core::math::{cos, sin};
use hotarubi_core::{Checksum, Rect, Vec2, vec2};
use tiled::{ObjectAlignment, ObjectShape};

/// Something on an object layer, in the world's coordinates.
#[derive(Clone, Debug, Checksum)]
#[non_exhaustive]
pub struct Object {
    /// The number that other objects' properties refer to it by.
    pub id: u32,
    /// Its name, which may be empty.
    pub name: String,
    /// Its class, or else its tile's. Older versions of Tiled call this its type.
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

impl Object {
    pub(super) fn new(
        object: tiled::Object,
        layer: &str,
        offset: Vec2,
        tiles: &mut Tiles,
    ) -> Result<Self, String> {
        let (origin, angle) = (offset + vec2(object.x, object.y), object.rotation.to_radians());
        let place = |local: Vec2| origin + vec2(cos(angle), sin(angle)).rotate(local);
        let points = |points: &[(f32, f32)]| points.iter().map(|&point| place(point.into())).collect();
        let (mut shape, mut size) = match object.shape {
            ObjectShape::Rect { width, height } => (Shape::Rectangle, vec2(width, height)),
            ObjectShape::Ellipse { width, height } => (Shape::Ellipse, vec2(width, height)),
            ObjectShape::Capsule { width, height } => (Shape::Capsule, vec2(width, height)),
            ObjectShape::Text { ref text, width, height, .. } => {
                (Shape::Text(text.clone()), vec2(width, height))
            }
            ObjectShape::Point(..) => (Shape::Point, Vec2::ZERO),
            ObjectShape::Polygon { points: ref own } => (Shape::Polygon(points(own)), Vec2::ZERO),
            ObjectShape::Polyline { points: ref own } => (Shape::Line(points(own)), Vec2::ZERO),
        };
        let (mut anchor, mut cell, tile) = (Vec2::ZERO, Cell::default(), object.get_tile());
        if let Some(tile) = tile
            && let Some(index) = tiles.index(tile.get_tileset(), tile.id())?
        {
            let set = tile.get_tileset();
            let Tile { sprite, offset, .. } = &tiles.used[index];
            size = if size == Vec2::ZERO { sprite.size() } else { size };
            anchor = alignment(set.object_alignment) - *offset / sprite.size();
            (shape, cell) = (Shape::Tile, Cell::new(index, [tile.flip_h, tile.flip_v, false]));
        } else if let Some(stray) = tile {
            anchor = alignment(stray.get_tileset().object_alignment);
        }
        let (area, angle) = match &shape {
            Shape::Polygon(points) | Shape::Line(points) => {
                let (min, max) =
                    points.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), &at| (min.min(at), max.max(at)));
                (Rect::new(min.midpoint(max), max - min), 0.0)
            }
            _ => (Rect::new(place((0.5 - anchor) * size), size), angle),
        };
        if !(area.center.is_finite() && area.size.is_finite()) {
            return Err(format!("its object {} has a place or size that is no number", object.id()));
        }
        let tile = tile.and_then(|tile| tile.get_tile());
        let tile_class = tile.as_ref().filter(|_| object.user_type.is_empty()).map(|tile| &tile.user_type);
        Ok(Self {
            id: object.id(),
            name: object.name.clone(),
            class: tile_class.unwrap_or(&object.user_type).clone(),
            layer: layer.into(),
            properties: Properties::new(tile.iter().map(|tile| &tile.properties).chain([&object.properties])),
            opacity: if object.visible { object.opacity } else { 0.0 },
            area,
            angle,
            shape,
            cell,
        })
    }
}

/// The point of its picture that a tile object is placed by.
fn alignment(alignment: ObjectAlignment) -> Vec2 {
    use ObjectAlignment::*;
    let x = match alignment {
        Unspecified | TopLeft | Left | BottomLeft => 0.0,
        Top | Center | Bottom => 0.5,
        TopRight | Right | BottomRight => 1.0,
    };
    let y = match alignment {
        TopLeft | Top | TopRight => 0.0,
        Left | Center | Right => 0.5,
        Unspecified | BottomLeft | Bottom | BottomRight => 1.0,
    };
    vec2(x, y)
}

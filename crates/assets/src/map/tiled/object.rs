//! Tiled's objects, in the world's coordinates.

use super::properties::properties;
use super::tiles::Tiles;
use crate::map::{Cell, Layout, Object, Shape, Tile};
use hotarubi_core::math::{atan2, cos, sin};
use hotarubi_core::{Rect, Vec2, vec2};
use tiled::{ObjectAlignment, ObjectShape};

pub fn convert(
    object: tiled::Object,
    layer: &str,
    offset: Vec2,
    layout: &Layout,
    tiles: &mut Tiles,
) -> Result<Object, String> {
    let (origin, angle) = (offset + layout.to_world(vec2(object.x, object.y)), object.rotation.to_radians());
    let place = |local: Vec2| origin + vec2(cos(angle), sin(angle)).rotate(local);
    let points =
        |points: &[(f32, f32)]| points.iter().map(|&point| place(layout.slant(point.into()))).collect();
    let (mut shape, mut size) = match object.shape {
        ObjectShape::Rect { width, height } => (Shape::Rectangle, vec2(width, height)),
        ObjectShape::Ellipse { width, height } => (Shape::Ellipse, vec2(width, height)),
        ObjectShape::Capsule { width, height } => (Shape::Capsule, vec2(width, height)),
        ObjectShape::Text { ref text, width, height, .. } => (Shape::Text(text.clone()), vec2(width, height)),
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
        anchor = alignment(set.object_alignment, layout) - *offset / sprite.size();
        (shape, cell) = (Shape::Tile, Cell::new(index, [tile.flip_h, tile.flip_v, false]));
    } else if let Some(stray) = tile {
        anchor = alignment(stray.get_tileset().object_alignment, layout);
    }
    let is_on_ground = layout.is_isometric() && tile.is_none() && size != Vec2::ZERO;
    if is_on_ground && matches!(shape, Shape::Rectangle | Shape::Capsule) {
        shape = Shape::Polygon(points(&[(0.0, 0.0), (size.x, 0.0), (size.x, size.y), (0.0, size.y)]));
    }
    let (area, angle) = match &shape {
        Shape::Polygon(points) | Shape::Line(points) => {
            let (min, max) =
                points.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), &at| (min.min(at), max.max(at)));
            (Rect::new(min.midpoint(max), max - min), 0.0)
        }
        Shape::Ellipse if is_on_ground => {
            let (axes, tilt) = principal_axes(layout.slant(size * Vec2::X), layout.slant(size * Vec2::Y));
            (Rect::new(place(layout.slant(size / 2.0)), axes), angle + tilt)
        }
        _ => (Rect::new(place((0.5 - anchor) * size), size), angle),
    };
    if !(area.center.is_finite() && area.size.is_finite()) {
        return Err(format!("its object {} has a place or size that is no number", object.id()));
    }
    let tile = tile.and_then(|tile| tile.get_tile());
    let tile_class = tile.as_ref().filter(|_| object.user_type.is_empty()).map(|tile| &tile.user_type);
    Ok(Object {
        id: object.id(),
        name: object.name.clone(),
        class: tile_class.unwrap_or(&object.user_type).clone(),
        layer: layer.into(),
        properties: properties(tile.iter().map(|tile| &tile.properties).chain([&object.properties])),
        opacity: if object.visible { object.opacity } else { 0.0 },
        area,
        angle,
        shape,
        cell,
    })
}

/// The size and angle of the ellipse that fits a parallelogram with these sides.
fn principal_axes(a: Vec2, b: Vec2) -> (Vec2, f32) {
    let (squares, product) = (a * a + b * b, a.x * a.y + b.x * b.y);
    let (mean, spread) = (squares.element_sum() / 2.0, vec2((squares.x - squares.y) / 2.0, product));
    (
        vec2((mean + spread.length()).sqrt(), (mean - spread.length()).max(0.0).sqrt()),
        atan2(spread.y, spread.x) / 2.0,
    )
}

/// The point of its picture that a tile object is placed by.
fn alignment(alignment: ObjectAlignment, layout: &Layout) -> Vec2 {
    use ObjectAlignment::*;
    let x = match alignment {
        Unspecified if layout.is_isometric() => 0.5,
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

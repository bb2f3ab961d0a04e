//! Maps from the Tiled editor. A pixel of the map is one unit of the world.

mod draw;
mod object;
mod properties;
mod read;
mod screen;
mod tidy;
mod tiles;

pub use object::{Object, Shape};
pub use properties::Properties;
pub use tiles::Tile;

use hotarubi_core::{Block, Checksum, Color, IVec2, Rect, Sprite, TileGrid, Vec2, ivec2};
use std::ops::Range;

/// An orthogonal map, from a `.tmx` file. A name that a method takes is a layer's, or a group's for all the layers
/// in it. It panics if there is no such name, and lists those that there are.
#[derive(Debug)]
pub struct Map {
    bounds: Rect,
    tile_size: Vec2,
    background: Option<Color>,
    properties: Properties,
    parallax_origin: Vec2,
    /// Whether tiles are drawn from the right, and from the bottom.
    is_reversed: [bool; 2],
    /// How far any tile's picture can reach past its cell.
    overhang: f32,
    tiles: Vec<Tile>,
    /// Back to front, with each group before what it holds.
    layers: Vec<Layer>,
    objects: Vec<Object>,
    warnings: Vec<String>,
}

/// With what its groups add to it.
#[derive(Debug)]
struct Layer {
    name: String,
    properties: Properties,
    style: Style,
    content: Content,
    /// The index after the last layer that it holds.
    end: usize,
}

#[derive(Clone, Copy, Debug)]
struct Style {
    is_visible: bool,
    is_additive: bool,
    offset: Vec2,
    parallax: Vec2,
    tint: [f32; 4],
}

#[derive(Debug)]
enum Content {
    Nothing,
    Cells(Cells),
    /// Of the map's objects, in the order that they are drawn.
    Objects(Vec<usize>),
    /// With whether it repeats across, and down.
    Image(Sprite, [bool; 2]),
}

#[derive(Debug, Checksum)]
struct Cells {
    first: IVec2,
    count: IVec2,
    cells: Vec<Cell>,
}

/// 0 if it is empty, and otherwise one more than an index into the map's tiles, above three bits for its flips.
#[derive(Clone, Copy, Debug, Default, Checksum)]
struct Cell(u32);

impl Cell {
    /// The flips are across, down and diagonal.
    fn new(tile: usize, flips: [bool; 3]) -> Self {
        Self(flips.iter().rfold(tile as u32 + 1, |bits, &flip| bits << 1 | u32::from(flip)))
    }

    fn tile(self) -> Option<usize> {
        (self.0 as usize >> 3).checked_sub(1)
    }

    fn flips(self) -> [bool; 3] {
        [1, 2, 4].map(|bit| self.0 & bit != 0)
    }
}

impl Cells {
    fn get(&self, place: IVec2) -> Cell {
        let place = place.saturating_sub(self.first);
        let is_inside = place.cmpge(IVec2::ZERO).all() && place.cmplt(self.count).all();
        if is_inside { self.cells[(place.y * self.count.x + place.x) as usize] } else { Cell::default() }
    }
}

impl Map {
    /// The map's area. For an infinite map, it is the box around its tiles.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The size of a cell.
    pub fn tile_size(&self) -> Vec2 {
        self.tile_size
    }

    /// The map's own properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The name of each layer and group, back to front.
    pub fn layers(&self) -> impl Iterator<Item = &str> {
        self.layers.iter().map(|layer| layer.name.as_str())
    }

    /// The properties of a layer or group.
    pub fn layer_properties(&self, name: &str) -> &Properties {
        &self.layers[self.find(name).start].properties
    }

    /// The objects of every layer, in the file's order.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The first object with this name or class.
    pub fn object(&self, name: &str) -> Option<&Object> {
        self.objects.iter().find(|object| object.name == name || object.class == name)
    }

    /// The tile at a point. In a group, it is the one in front.
    pub fn tile_at(&self, name: &str, point: Vec2) -> Option<&Tile> {
        self.tile_in(self.find(name), point)
    }

    /// Each tile, with the area of its cell, row by row.
    pub fn tiles(&self, name: &str) -> impl Iterator<Item = (Rect, &Tile)> {
        self.cells(self.find(name)).flat_map(move |(offset, cells)| {
            (0..).zip(&cells.cells).filter_map(move |(index, cell)| {
                let place = cells.first + ivec2(index % cells.count.x, index / cells.count.x);
                let center = offset + (place.as_vec2() + 0.5) * self.tile_size;
                Some((Rect::new(center, self.tile_size), &self.tiles[cell.tile()?]))
            })
        })
    }

    /// The tiles as something to collide with. Each is solid, unless its class is `one_way` or it has a true property
    /// of that name. It takes a copy, so call it when the game is built.
    pub fn grid(&self, name: &str) -> TileGrid {
        self.grid_by(name, |tile| match tile.class == "one_way" || tile.properties.flag("one_way") {
            true => Block::OneWay,
            false => Block::Solid,
        })
    }

    /// As [`grid`](Self::grid), with `block` saying what each tile does.
    pub fn grid_by(&self, name: &str, block: impl Fn(&Tile) -> Block) -> TileGrid {
        let layers = self.find(name);
        let offset = self.cells(layers.clone()).next().map_or(Vec2::ZERO, |(offset, _)| offset);
        let (corner, count) =
            (self.bounds.min() + offset, (self.bounds.size / self.tile_size).round().as_ivec2());
        TileGrid::new(corner, self.tile_size, count, |place| {
            self.tile_in(layers.clone(), corner + (place.as_vec2() + 0.5) * self.tile_size)
                .map_or(Block::Empty, &block)
        })
    }

    fn find(&self, name: &str) -> Range<usize> {
        let missing = || panic!("the map has no layer {name:?}. It has {:?}", Vec::from_iter(self.layers()));
        let index = self.layers().position(|own| own == name).unwrap_or_else(missing);
        index..self.layers[index].end
    }

    fn cells(&self, layers: Range<usize>) -> impl DoubleEndedIterator<Item = (Vec2, &Cells)> {
        self.layers[layers].iter().filter_map(|layer| match &layer.content {
            Content::Cells(cells) => Some((layer.style.offset, cells)),
            _ => None,
        })
    }

    fn tile_in(&self, layers: Range<usize>, point: Vec2) -> Option<&Tile> {
        let tile = |(offset, cells): (Vec2, &Cells)| {
            cells.get(((point - offset) / self.tile_size).floor().as_ivec2()).tile()
        };
        Some(&self.tiles[self.cells(layers).rev().find_map(tile)?])
    }

    /// All that rules can read. Pictures are no part of it.
    fn hash(&self) -> u64 {
        let sum = (self.bounds, self.tile_size, &self.properties).checksum(self.objects.checksum(0));
        let sum = self.tiles.iter().fold(sum, |sum, tile| (&tile.class, &tile.properties).checksum(sum));
        let sum = self.layers.iter().fold(sum, |sum, layer| (&layer.name, &layer.properties).checksum(sum));
        self.cells(0..self.layers.len()).fold(sum, |sum, layer| layer.checksum(sum))
    }
}

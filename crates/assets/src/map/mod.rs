//! Maps, whichever editor they come from. A pixel of the map is one unit of the world.

mod draw;
mod layout;
#[cfg(feature = "ldtk")]
mod ldtk;
mod object;
mod properties;
mod read;
mod tile;
#[cfg(feature = "tiled")]
mod tiled;

#[cfg(feature = "ldtk")]
pub use ldtk::Levels;
pub use object::{Object, Shape};
pub use properties::Properties;
pub use tile::Tile;

use hotarubi_core::{Block, Checksum, Color, IVec2, Rect, Sprite, TileGrid, Vec2, ivec2};
use layout::Layout;
use std::ops::Range;

/// The cells of all layers.
const MAX_CELLS: u64 = 16_000_000;
const TOO_MANY_CELLS: &str = "its layers have more than 16 million cells in all";
/// Kinds of tile.
const MAX_TILES: u64 = 500_000;

/// A map of Tiled's, or a level of LDtk's. A name that a method takes is a layer's, or a group's for all the layers
/// in it. It panics if there is no such name, and lists those that there are.
#[derive(Debug)]
pub struct Map {
    /// Its area, on the flat.
    extent: Rect,
    layout: Layout,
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
    level_names: Vec<String>,
    warnings: Vec<String>,
}

/// With what its groups add to it.
#[derive(Debug)]
struct Layer {
    name: String,
    properties: Properties,
    style: Style,
    content: Content,
    /// What is drawn, where that is not its cells: LDtk stacks tiles, and shifts them.
    stamps: Option<Vec<Batch>>,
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

impl Style {
    const PLAIN: Self = Self {
        is_visible: true,
        is_additive: false,
        offset: Vec2::ZERO,
        parallax: Vec2::ONE,
        tint: [1.0; 4],
    };
}

/// Stamps that follow one another, with the box around them.
#[derive(Debug)]
struct Batch {
    reach: Rect,
    stamps: Vec<Stamp>,
}

#[derive(Clone, Copy, Debug)]
struct Stamp {
    cell: Cell,
    area: Rect,
    opacity: f32,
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
    /// The map's, but for a layer of LDtk's with a grid of its own.
    #[checksum(skip)]
    layout: Layout,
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
        self.layout.around(self.extent)
    }

    /// The size of a cell: for an isometric one, of the box around it.
    pub fn tile_size(&self) -> Vec2 {
        self.layout.cell_size
    }

    /// Whether its cells are diamonds.
    pub fn is_isometric(&self) -> bool {
        self.layout.is_isometric()
    }

    /// The column and row at a point, which may be outside the map.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.layout.cell_at(point)
    }

    /// The middle of a cell.
    pub fn cell_center(&self, cell: IVec2) -> Vec2 {
        self.layout.center_of(cell)
    }

    /// A point as seen from straight above, where an isometric map's cells are squares with the side
    /// `tile_size().y`. Things move and collide there. On any other map, it is the same point.
    pub fn to_flat(&self, point: Vec2) -> Vec2 {
        self.layout.to_flat(point)
    }

    /// Where to draw what is at a point [on the flat](Self::to_flat).
    pub fn to_world(&self, flat: Vec2) -> Vec2 {
        self.layout.to_world(flat)
    }

    /// The levels of the LDtk project that it was read from. This is not a stable interface.
    #[doc(hidden)]
    pub fn level_names(&self) -> &[String] {
        &self.level_names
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
                let area = Rect::new(offset + cells.layout.center_of(place), cells.layout.cell_size);
                Some((area, &self.tiles[cell.tile()?]))
            })
        })
    }

    /// The tiles as something to collide with. Each is solid, unless its class is `one_way` or it has a true property
    /// of that name. It takes a copy, so call it when the game is built. It lies [on the flat](Self::to_flat).
    pub fn grid(&self, name: &str) -> TileGrid {
        self.grid_by(name, |tile| match tile.class == "one_way" || tile.properties.flag("one_way") {
            true => Block::OneWay,
            false => Block::Solid,
        })
    }

    /// As [`grid`](Self::grid), with `block` saying what each tile does.
    pub fn grid_by(&self, name: &str, block: impl Fn(&Tile) -> Block) -> TileGrid {
        let layers = self.find(name);
        let first = self.cells(layers.clone()).next();
        let (offset, layout) =
            first.map_or((Vec2::ZERO, self.layout), |(offset, cells)| (offset, cells.layout));
        let shift = layout.to_flat(offset) - layout.to_flat(Vec2::ZERO);
        let (corner, cell) = (self.extent.min() + shift, layout.flat_cell());
        // A level of LDtk's may end within a cell.
        let count = ((self.extent.size + (cell - 1.0) / 2.0) / cell).round().as_ivec2();
        TileGrid::new(corner, cell, count, |place| {
            self.tile_in(layers.clone(), layout.to_world(corner + (place.as_vec2() + 0.5) * cell))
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
        let tile = |(offset, cells): (Vec2, &Cells)| cells.get(cells.layout.cell_at(point - offset)).tile();
        Some(&self.tiles[self.cells(layers).rev().find_map(tile)?])
    }

    /// All that rules can read. Pictures are no part of it.
    fn hash(&self) -> u64 {
        let sum = (self.bounds(), self.tile_size(), &self.properties).checksum(self.objects.checksum(0));
        let sum = self.tiles.iter().fold(sum, |sum, tile| (&tile.class, &tile.properties).checksum(sum));
        let sum = self.layers.iter().fold(sum, |sum, layer| (&layer.name, &layer.properties).checksum(sum));
        let mut sum = self.layout.apex.map_or(sum, |apex| apex.checksum(sum));
        for layer in self.cells(0..self.layers.len()) {
            sum = layer.checksum(sum);
            if layer.1.layout != self.layout {
                sum = layer.1.layout.cell_size.checksum(sum);
            }
        }
        sum
    }
}

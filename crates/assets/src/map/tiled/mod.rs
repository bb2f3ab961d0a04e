//! From the `tiled` crate's map to ours.

mod json;
mod object;
mod properties;
mod screen;
mod tidy;
mod tiles;

use super::{Cell, Cells, Content, Layer, Layout, MAX_CELLS, Map, Style, TOO_MANY_CELLS, Tile};
use crate::Files;
use hotarubi_core::{IVec2, Rect, Sprite, ivec2, vec2};
use properties::{color, properties};
use screen::{Tally, screen};
use std::io::{self, Cursor};
use std::path::Path;
use tiled::{ChunkData, DrawOrder, LayerType, Orientation, RenderOrder, TileLayer};
use tiles::Tiles;

pub fn read(path: &str, files: &Files) -> Result<Map, String> {
    let (source, mut tiles) = (parse(path, files)?, Tiles::new(path));
    convert(&source, &mut tiles)?;
    tiles.fetch(files)?;
    convert(&source, &mut tiles)
}

/// The crate is shown the map with no folder, so the paths that it makes start from the map's.
struct Reader<'a> {
    map_path: &'a str,
    files: &'a Files,
    tally: Tally,
    has_begun: bool,
}

impl tiled::ResourceReader for Reader<'_> {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, name: &Path) -> io::Result<Cursor<String>> {
        let is_map = !std::mem::replace(&mut self.has_begun, true);
        let mut read = || {
            let path = if is_map {
                self.map_path.into()
            } else {
                Files::named_in(self.map_path, &name.to_string_lossy())?
            };
            let bytes = self.files.read(&path).map_err(|fault| format!("it needs {fault}"))?;
            screen(bytes, is_map, &mut self.tally)
                .map_err(|cause| if is_map { cause } else { format!("it needs {path}: {cause}") })
        };
        read().map(Cursor::new).map_err(io::Error::other)
    }
}

fn parse(map_path: &str, files: &Files) -> Result<tiled::Map, String> {
    let reader = Reader { map_path, files, tally: Tally::default(), has_begun: false };
    tiled::Loader::with_reader(reader).load_tmx_map("map").map_err(|error| match error {
        tiled::Error::ResourceLoadingError { err, .. } => err.to_string(),
        error => format!("it, or a tileset or template that it names, is damaged: {error}"),
    })
}

fn convert(source: &tiled::Map, tiles: &mut Tiles) -> Result<Map, String> {
    let tile_size = vec2(source.tile_width as f32, source.tile_height as f32);
    let is_isometric = source.orientation == Orientation::Isometric;
    let layout = Layout {
        cell_size: tile_size,
        apex: is_isometric.then(|| (source.height as f32 * tile_size.x / 2.0).floor()),
    };
    let order = source.render_order;
    let mut map = Map {
        extent: Rect::default(),
        layout,
        background: source.background_color.map(color),
        properties: properties([&source.properties]),
        parallax_origin: vec2(source.parallax_origin_x, source.parallax_origin_y),
        is_reversed: [
            matches!(order, RenderOrder::LeftDown | RenderOrder::LeftUp),
            matches!(order, RenderOrder::RightUp | RenderOrder::LeftUp),
        ],
        overhang: 0.0,
        tiles: Vec::new(),
        layers: Vec::new(),
        objects: Vec::new(),
        level_names: Vec::new(),
        warnings: Vec::new(),
    };
    let mut room = MAX_CELLS;
    source.layers().try_for_each(|layer| add_layer(&mut map, layer, Style::PLAIN, tiles, &mut room))?;
    let (first, count) = match source.infinite() {
        true => around(map.cells(0..map.layers.len()).map(|(_, cells)| (cells.first, cells.count))),
        false => (IVec2::ZERO, ivec2(source.width as i32, source.height as i32)),
    };
    if area(count) > MAX_CELLS {
        return Err(TOO_MANY_CELLS.into());
    }
    let cell = layout.flat_cell();
    map.extent = Rect::new((first.as_vec2() + count.as_vec2() / 2.0) * cell, count.as_vec2() * cell);
    map.overhang =
        tiles.used.iter().map(Tile::reach).fold(tile_size.max_element(), f32::max) - tile_size.min_element();
    map.tiles = std::mem::take(&mut tiles.used);
    map.warnings.extend(tiles.warning());
    Ok(map)
}

fn add_layer(
    map: &mut Map,
    layer: tiled::Layer,
    group: Style,
    tiles: &mut Tiles,
    room: &mut u64,
) -> Result<(), String> {
    let mut tint = layer.tint_color.map_or([1.0; 4], |tint| color(tint).to_array());
    tint[3] *= layer.opacity;
    let style = Style {
        is_visible: group.is_visible && layer.visible,
        is_additive: layer.blend_mode == "add",
        offset: group.offset + vec2(layer.offset_x, layer.offset_y),
        parallax: group.parallax * vec2(layer.parallax_x, layer.parallax_y),
        tint: std::array::from_fn(|channel| group.tint[channel] * tint[channel]),
    };
    if !(style.offset.is_finite() && style.parallax.is_finite()) {
        return Err(format!("its layer {:?} has an offset or parallax that is no number", layer.name));
    }
    if !matches!(&*layer.blend_mode, "normal" | "add") {
        let (name, mode) = (&layer.name, &layer.blend_mode);
        map.warnings.push(format!("its layer {name:?} has the blend mode {mode}, and is drawn as normal"));
    }
    let content = match layer.layer_type() {
        LayerType::Tiles(layer) => Content::Cells(cells(&layer, map.layout, tiles, room)?),
        LayerType::Objects(objects) => {
            let first = map.objects.len();
            for object in objects.objects() {
                map.objects.push(object::convert(object, &layer.name, style.offset, &map.layout, tiles)?);
            }
            let mut order = Vec::from_iter(first..map.objects.len());
            if objects.draw_order == DrawOrder::TopDown {
                // The editor goes by the point that each is placed by, whatever its size and angle.
                let y = |index: usize| {
                    let object = &objects.object_data()[index - first];
                    map.layout.to_world(vec2(object.x, object.y)).y
                };
                order.sort_by(|&a, &b| y(a).total_cmp(&y(b)));
            }
            Content::Objects(order)
        }
        LayerType::Image(layer) => match layer.image.as_ref().filter(|image| image.source != Path::new("")) {
            Some(image) => {
                Content::Image(Sprite::new(&tiles.texture(image)?), [layer.repeat_x, layer.repeat_y])
            }
            None => Content::Nothing,
        },
        LayerType::Group(_) => Content::Nothing,
    };
    let (index, properties) = (map.layers.len(), properties([&layer.properties]));
    map.layers.push(Layer { name: layer.name.clone(), properties, style, content, stamps: None, end: 0 });
    if let LayerType::Group(group) = layer.layer_type() {
        group.layers().try_for_each(|layer| add_layer(map, layer, style, tiles, room))?;
    }
    map.layers[index].end = map.layers.len();
    Ok(())
}

fn cells(layer: &TileLayer, layout: Layout, tiles: &mut Tiles, room: &mut u64) -> Result<Cells, String> {
    let places = |first: IVec2, count: IVec2| {
        (0..count.y).flat_map(move |y| (0..count.x).map(move |x| first + ivec2(x, y)))
    };
    let (first, count) = match layer {
        TileLayer::Finite(layer) => (IVec2::ZERO, ivec2(layer.width() as i32, layer.height() as i32)),
        TileLayer::Infinite(layer) => {
            let chunk = ivec2(ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
            let all = layer.chunks().flat_map(|(place, _)| places(IVec2::from(place) * chunk, chunk));
            around(all.filter(|at| layer.get_tile(at.x, at.y).is_some()).map(|at| (at, IVec2::ONE)))
        }
    };
    *room = room.checked_sub(area(count)).ok_or(TOO_MANY_CELLS)?;
    let cell = |at: IVec2| {
        let Some(tile) = layer.get_tile(at.x, at.y) else { return Ok(Cell::default()) };
        let index = tiles.index(tile.get_tileset(), tile.id())?;
        Ok(index.map_or(Cell::default(), |index| Cell::new(index, [tile.flip_h, tile.flip_v, tile.flip_d])))
    };
    Ok(Cells { first, count, layout, cells: places(first, count).map(cell).collect::<Result<_, String>>()? })
}

fn area(count: IVec2) -> u64 {
    count.x as u64 * count.y as u64
}

/// The box around boxes of cells, each as its first cell and its count.
fn around(boxes: impl Iterator<Item = (IVec2, IVec2)>) -> (IVec2, IVec2) {
    let corners = boxes.filter(|(_, count)| area(*count) > 0).map(|(first, count)| (first, first + count));
    let (min, max) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    (min, max - min)
}

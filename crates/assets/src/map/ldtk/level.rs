//! From one level to a map.

use super::fields::Fields;
use super::file::{self, Entity, Field, LayerKind, Level, Placed, Project};
use super::pictures::{Pictures, tile};
use crate::map::properties::color;
use crate::map::{
    Batch, Cell, Cells, Content, Layer, Layout, Map, Object, Properties, Shape, Stamp, Style, TOO_MANY_CELLS,
    Tile,
};
use hotarubi_core::{Color, IVec2, Rect, Sprite, Texture, Vec2, ivec2, vec2};
use std::collections::BTreeMap;

/// Stamps that are passed over together when out of view.
const BATCH: usize = 64;

/// What the levels of one asset may yet take.
pub struct Room {
    pub cells: u64,
    pub tiles: u64,
    pub values: usize,
}

pub struct Builder<'a> {
    pictures: &'a Pictures<'a>,
    names: &'a BTreeMap<&'a str, &'a str>,
    room: &'a mut Room,
    /// The map's tiles, by their set and their area in it. `None` for one that the image does not have.
    known: BTreeMap<(i64, [i32; 4]), Option<usize>>,
    map: Map,
}

fn squares(side: u16) -> Layout {
    Layout { cell_size: Vec2::splat(side.max(1).into()), apex: None }
}

impl<'a> Builder<'a> {
    pub fn build(
        project: &Project,
        pictures: &'a Pictures,
        names: &'a BTreeMap<&str, &str>,
        room: &'a mut Room,
        level: &Level,
        layers: &[file::Layer],
    ) -> Result<Map, String> {
        let size = vec2(level.px_wid as f32, level.px_hei as f32);
        let first = |kinds: &[&str]| layers.iter().find(|layer| kinds.contains(&&*layer.kind));
        let side = first(&["IntGrid"])
            .or(first(&["Tiles", "AutoLayer"]))
            .map_or(project.default_grid_size, |layer| layer.grid_size);
        let finest = layers.iter().map(|layer| layer.grid_size).fold(side, u16::min).max(1);
        let [columns, rows] =
            [level.px_wid, level.px_hei].map(|side| u64::from(side.div_ceil(finest.into())));
        if columns * rows > crate::map::MAX_CELLS || level.px_wid.max(level.px_hei) > 1 << 24 {
            return Err(TOO_MANY_CELLS.into());
        }
        let map = Map {
            extent: Rect::new(size / 2.0, size),
            layout: squares(side),
            background: level.color.as_deref().and_then(color),
            properties: Properties::default(),
            parallax_origin: size / 2.0,
            is_reversed: [false; 2],
            overhang: 0.0,
            tiles: Vec::new(),
            layers: Vec::new(),
            objects: Vec::new(),
            level_names: Vec::new(),
            warnings: Vec::new(),
        };
        let mut builder = Self { pictures, names, room, known: BTreeMap::new(), map };
        builder.map.properties =
            Properties::new(builder.fields(&level.field_instances, Vec2::ZERO, project.default_grid_size)?);
        builder.add_backdrop(level)?;
        for layer in layers.iter().rev() {
            let kind = project.defs.layers.iter().find(|kind| kind.uid == layer.layer_def_uid);
            builder.add_layer(
                layer,
                kind.ok_or_else(|| format!("its layer {:?} is not one of the project's", layer.name))?,
            )?;
        }
        Ok(builder.map)
    }

    fn fields(&mut self, fields: &[Field], offset: Vec2, side: u16) -> Result<Vec<(String, String)>, String> {
        let grid = (offset + f32::from(side) / 2.0, side.into());
        Fields { levels: self.names, grid, room: &mut self.room.values, out: Vec::new() }.read(fields)
    }

    fn push_layer(&mut self, name: &str, style: Style, content: Content, stamps: Option<Vec<Stamp>>) {
        let batch = |stamps: &[Stamp]| {
            let corners = stamps.iter().map(|stamp| (stamp.area.min(), stamp.area.max()));
            let (min, max) =
                corners.fold((Vec2::MAX, Vec2::MIN), |all, one| (all.0.min(one.0), all.1.max(one.1)));
            Batch { reach: Rect::new(min.midpoint(max), max - min), stamps: stamps.into() }
        };
        let (stamps, end) =
            (stamps.map(|stamps| stamps.chunks(BATCH).map(batch).collect()), self.map.layers.len() + 1);
        self.map.layers.push(Layer {
            name: name.into(),
            properties: Properties::default(),
            style,
            content,
            stamps,
            end,
        });
    }

    fn push_tile(&mut self, tile: Tile) -> Result<usize, String> {
        self.room.tiles = self.room.tiles.checked_sub(1).ok_or("it uses over 500,000 kinds of tile")?;
        let text = tile.properties.iter().map(|(name, text)| 1 + (name.len() + text.len()) / 256).sum();
        self.room.values = self.room.values.checked_sub(text).ok_or("its tiles have over 1,000,000 tags")?;
        self.map.tiles.push(tile);
        Ok(self.map.tiles.len() - 1)
    }

    fn warn(&mut self, warning: String) {
        if self.map.warnings.len() < 100 && !self.map.warnings.contains(&warning) {
            self.map.warnings.push(warning);
        }
    }

    fn add_backdrop(&mut self, level: &Level) -> Result<(), String> {
        let (Some(image), Some(placing)) = (&level.bg_rel_path, &level.backdrop) else { return Ok(()) };
        let Some(whole) = self.pictures.whole(image) else { return Ok(()) };
        let corner = Vec2::from(placing.top_left_px);
        if level.bg_pos.as_deref() == Some("Repeat") {
            let pivot = Vec2::from(
                [level.bg_pivot_x, level.bg_pivot_y].map(|part| part.unwrap_or(0.5).clamp(0.0, 1.0)),
            );
            let style = Style { offset: (self.map.extent.size - whole.size()) * pivot, ..Style::PLAIN };
            self.push_layer("backdrop", style, Content::Image(whole, [true; 2]), None);
            return Ok(());
        }
        let [left, top, width, height] = placing.crop_rect;
        let size = vec2(width, height) * Vec2::from(placing.scale);
        let sprite =
            self.pictures.cut(image, [left, top, width.ceil(), height.ceil()].map(|figure| figure as i32));
        let cell = Cell::new(self.push_tile(tile(0, "", Vec::new(), sprite.unwrap_or(whole)))?, [false; 3]);
        let stamp = Stamp { cell, area: Rect::new(corner + size / 2.0, size), opacity: 1.0 };
        self.push_layer("backdrop", Style::PLAIN, Content::Nothing, Some(vec![stamp]));
        Ok(())
    }

    fn add_layer(&mut self, layer: &file::Layer, kind: &LayerKind) -> Result<(), String> {
        let style = Style {
            is_visible: layer.visible.unwrap_or(true),
            offset: ivec2(layer.offset_x, layer.offset_y).as_vec2(),
            parallax: 1.0 - vec2(kind.parallax_factor_x, kind.parallax_factor_y).clamp(-Vec2::ONE, Vec2::ONE),
            tint: [1.0, 1.0, 1.0, layer.opacity.unwrap_or(1.0)],
            ..Style::PLAIN
        };
        if kind.parallax_scaling && kind.parallax_factor_x != 0.0 {
            self.warn(format!(
                "its layer {:?} has parallax scaling, and is drawn at its own size",
                layer.name
            ));
        }
        if layer.kind == "Entities" {
            for entity in &layer.entity_instances {
                self.add_entity(entity, layer, style.offset)?;
            }
            self.push_layer(&layer.name, style, Content::Objects(Vec::new()), None);
            return Ok(());
        }
        let area = u64::from(layer.columns) * u64::from(layer.rows);
        self.room.cells = self
            .room
            .cells
            .checked_sub(area.max(layer.columns.max(layer.rows).into()))
            .ok_or(TOO_MANY_CELLS)?;
        let (count, layout) = (ivec2(layer.columns as i32, layer.rows as i32), squares(layer.grid_size));
        let mut cells =
            Cells { first: IVec2::ZERO, count, cells: vec![Cell::default(); area as usize], layout };
        let mut stamps = Vec::new();
        for placed in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
            let Some(stamp) = self.stamp(placed, layer, kind)? else { continue };
            let place = layout.cell_at(IVec2::from(placed.px).as_vec2() + layout.cell_size / 2.0);
            if place.cmpge(IVec2::ZERO).all() && place.cmplt(count).all() {
                cells.cells[(place.y * count.x + place.x) as usize] = stamp.cell;
            }
            stamps.push(stamp);
        }
        if layer.kind == "IntGrid" {
            self.fill_with_values(&mut cells.cells, layer, kind)?;
        }
        // With no tileset, the editor shows the values' colours.
        let is_stamped = layer.kind != "IntGrid" || layer.tileset.is_some();
        self.push_layer(&layer.name, style, Content::Cells(cells), is_stamped.then_some(stamps));
        Ok(())
    }

    fn fill_with_values(
        &mut self,
        cells: &mut [Cell],
        layer: &file::Layer,
        kind: &LayerKind,
    ) -> Result<(), String> {
        if layer.int_grid_csv.len() != cells.len() {
            return Err(format!(
                "its layer {:?} does not have the {} cells that its size calls for",
                layer.name,
                cells.len()
            ));
        }
        let listed = &kind.int_grid_values[..kind.int_grid_values.len().min(2_000)];
        let bytes = |named: &file::Named| {
            color(&named.color).unwrap_or(Color::hex(0)).to_array().map(|part| (part * 255.0).round() as u8)
        };
        // The last is for a value that the layer no longer lists.
        let colors =
            Texture::new(listed.len() as u32 + 1, 1, listed.iter().flat_map(bytes).chain([0; 4]).collect())
                .nearest();
        let mut known = BTreeMap::from([(0, Cell::default())]);
        for (cell, &value) in cells.iter_mut().zip(&layer.int_grid_csv) {
            if let Some(&same) = known.get(&value) {
                *cell = same;
                continue;
            }
            let found = (0..).zip(listed).find(|(place, named)| named.value.unwrap_or(place + 1) == value);
            let (place, named) =
                found.map_or((listed.len() as u32, None), |(place, named)| (place, Some(named)));
            let group = kind
                .int_grid_values_groups
                .iter()
                .find(|group| named.and_then(|named| named.group_uid) == Some(group.uid));
            let mut properties = vec![("value".into(), value.to_string())];
            properties.extend(group.and_then(|group| Some(("group".into(), group.identifier.clone()?))));
            let class = named.and_then(|named| named.identifier.as_deref()).unwrap_or_default();
            *cell = Cell::new(
                self.push_tile(tile(value, class, properties, Sprite::part(&colors, [place, 0], [1, 1])))?,
                [false; 3],
            );
            known.insert(value, *cell);
        }
        Ok(())
    }

    /// The index of the tile with this area of a set's image. An entity's picture has no `id`.
    fn cut(&mut self, uid: i64, area: [i32; 4], id: Option<u32>) -> Result<Option<usize>, String> {
        let key = (uid, if id.is_some() { [area[0], area[1], -1, -1] } else { area });
        if let Some(&index) = self.known.get(&key) {
            return Ok(index);
        }
        let set = self.pictures.set(uid);
        let sprite = set.and_then(|set| self.pictures.cut(set.rel_path.as_ref()?, area));
        let index = match (sprite, id) {
            (Some(sprite), Some(id)) => Some(self.push_tile(self.pictures.tile(uid, id, sprite))?),
            (Some(sprite), None) => Some(self.push_tile(tile(0, "", Vec::new(), sprite))?),
            // The editor's own icons are in no file.
            (None, None) if set.is_some_and(|set| set.rel_path.is_none()) => None,
            (None, _) => {
                let name = set.map_or("", |set| &set.identifier);
                self.warn(format!(
                    "it uses tiles of the tileset {name:?} that are not there, which are left out"
                ));
                None
            }
        };
        self.known.insert(key, index);
        Ok(index)
    }

    fn stamp(
        &mut self,
        placed: &Placed,
        layer: &file::Layer,
        kind: &LayerKind,
    ) -> Result<Option<Stamp>, String> {
        let uid = layer.tileset.unwrap_or(-1);
        let side = self.pictures.set(uid).map_or(0, |set| set.tile_grid_size);
        let (Some(id), [Some(left), Some(top)]) = (placed.id, placed.src) else { return Ok(None) };
        let Some(index) = self.cut(uid, [left, top, side.into(), side.into()], Some(id))? else {
            return Ok(None);
        };
        let (size, pivot) = (
            Vec2::splat(side.into()),
            vec2(kind.tile_pivot_x, kind.tile_pivot_y).clamp(Vec2::ZERO, Vec2::ONE),
        );
        let corner = IVec2::from(placed.px).as_vec2() + pivot * (f32::from(layer.grid_size) - size);
        let cell = Cell::new(index, [placed.flips & 1 != 0, placed.flips & 2 != 0, false]);
        Ok(Some(Stamp {
            cell,
            area: Rect::new(corner + size / 2.0, size),
            opacity: placed.opacity.unwrap_or(1.0),
        }))
    }

    fn add_entity(&mut self, entity: &Entity, layer: &file::Layer, offset: Vec2) -> Result<(), String> {
        let size = vec2(entity.width, entity.height);
        let area = Rect::new(offset + Vec2::from(entity.px) + (0.5 - Vec2::from(entity.pivot)) * size, size);
        if !(area.center.is_finite() && size.is_finite()) {
            return Err(format!("its entity {:?} has a place or size that is no number", entity.name));
        }
        let mut properties = Vec::from_iter(entity.iid.clone().map(|iid| ("iid".to_owned(), iid)));
        properties.extend(entity.tags.iter().map(|tag| (format!("tags.{tag}"), "true".into())));
        properties.extend(self.fields(&entity.field_instances, offset, layer.grid_size)?);
        let mut cell = Cell::default();
        if let Some(picture) = &entity.picture
            && let Some(index) = self.cut(
                picture.tileset_uid,
                picture.src_rect.unwrap_or([picture.x, picture.y, picture.w, picture.h]),
                None,
            )?
        {
            cell = Cell::new(index, [false; 3]);
        }
        self.map.objects.push(Object {
            id: self.map.objects.len() as u32 + 1,
            name: entity.name.clone(),
            class: entity.name.clone(),
            layer: layer.name.clone(),
            area,
            angle: 0.0,
            shape: Shape::Rectangle,
            properties: Properties::new(properties),
            cell,
            opacity: 1.0,
        });
        Ok(())
    }
}

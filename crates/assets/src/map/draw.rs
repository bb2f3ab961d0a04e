//! Draws the part of a map that is in view.

use super::{Batch, Cells, Content, Layer, Map, Object, Style};
use hotarubi_core::{Color, Frame, IVec2, Rect, Sprite, SpriteStyle, Vec2, ivec2, vec2};

/// Of a repeating image, each way. A view that takes more is too far out to make them out.
const MAX_REPEATS: f32 = 256.0;
/// In cells: past any map, and near enough for sums to fit.
const FAR: Vec2 = Vec2::splat(1e8);

impl Map {
    /// Draws the map's background colour and its visible layers, through the frame's camera. Of objects it draws the
    /// tiles that have no class: the rest are for the game to bring to life.
    pub fn draw(&self, frame: &mut Frame) {
        if let Some(color) = self.background {
            frame.look().backdrop = color;
        }
        self.layers.iter().filter(|layer| layer.style.is_visible).for_each(|layer| self.paint(frame, layer));
    }

    /// Draws one layer or group, so that a game can put its own things between them. It draws one that is hidden in
    /// the editor too, and then all that is in it.
    pub fn draw_layer(&self, frame: &mut Frame, name: &str) {
        let layers = &self.layers[self.find(name)];
        let shown = layers.iter().filter(|layer| layer.style.is_visible || !layers[0].style.is_visible);
        shown.for_each(|layer| self.paint(frame, layer));
    }

    /// The picture of an object that is a tile, at this time.
    pub fn sprite(&self, object: &Object, seconds: f32) -> Option<&Sprite> {
        Some(self.tiles.get(object.cell.tile()?)?.sprite(seconds))
    }

    fn paint(&self, frame: &mut Frame, Layer { style, content, stamps, .. }: &Layer) {
        let drift = (frame.view().center - self.parallax_origin) * (1.0 - style.parallax);
        if let Some(batches) = stamps {
            return self.paint_stamps(frame, batches, style, style.offset + drift);
        }
        match content {
            Content::Nothing => {}
            Content::Cells(cells) if self.is_isometric() => {
                self.paint_diamonds(frame, cells, style, style.offset + drift)
            }
            Content::Cells(cells) => self.paint_cells(frame, cells, style, style.offset + drift),
            Content::Image(sprite, repeats) => {
                paint_image(frame, sprite, *repeats, style, style.offset + drift)
            }
            Content::Objects(order) => {
                for object in
                    order.iter().map(|&index| &self.objects[index]).filter(|object| object.class.is_empty())
                {
                    if let Some(sprite) = self.sprite(object, frame.time()).filter(|_| object.opacity > 0.0) {
                        let (Rect { center, size }, [across, down, _]) = (object.area, object.cell.flips());
                        let sprite = frame.sprite(sprite, center + drift).size(size);
                        style.apply(sprite.flip(across, down).rotate(object.angle), object.opacity);
                    }
                }
            }
        }
    }

    fn paint_cells(&self, frame: &mut Frame, cells: &Cells, style: &Style, offset: Vec2) {
        let view = frame.view().grown(self.overhang);
        let cell_at = |point: Vec2| cells.layout.cell_at(point - offset);
        let (min, max) = (
            cell_at(view.min()).max(cells.first),
            cell_at(view.max()).min(cells.first + cells.count - IVec2::ONE),
        );
        let ordered = |axis: usize| {
            (min[axis]..=max[axis])
                .map(move |line| if self.is_reversed[axis] { max[axis] - (line - min[axis]) } else { line })
        };
        for y in ordered(1) {
            for x in ordered(0) {
                let bottom_left = offset + vec2(x as f32, y as f32 + 1.0) * cells.layout.cell_size;
                self.paint_cell(frame, cells, ivec2(x, y), bottom_left, style);
            }
        }
    }

    /// From the top of the screen down, so that what is nearer is drawn over what is behind.
    fn paint_diamonds(&self, frame: &mut Frame, cells: &Cells, style: &Style, offset: Vec2) {
        let (view, half) = (frame.view().grown(self.overhang), self.tile_size() / 2.0);
        let origin = offset + cells.layout.center_of(IVec2::ZERO);
        // In halves of a cell, the one at (x, y) is x - y across and x + y down.
        let [min, max] = [view.min() - half, view.max() + half]
            .map(|corner| ((corner - origin) / half).clamp(-FAR, FAR).floor().as_ivec2());
        let (first, last) = (cells.first, cells.first + cells.count - IVec2::ONE);
        for down in min.y.max(first.element_sum())..=max.y.min(last.element_sum()) {
            let [left, right] = [min.x, max.x].map(|across| (across + down).div_euclid(2));
            for x in left.max(first.x).max(down - last.y)..=right.min(last.x).min(down - first.y) {
                let place = ivec2(x, down - x);
                let bottom_left = offset + cells.layout.center_of(place) + vec2(-half.x, half.y);
                self.paint_cell(frame, cells, place, bottom_left, style);
            }
        }
    }

    fn paint_stamps(&self, frame: &mut Frame, batches: &[Batch], style: &Style, offset: Vec2) {
        let view = Rect::new(frame.view().center - offset, frame.view().size);
        for batch in batches.iter().filter(|batch| batch.reach.overlaps(view)) {
            for stamp in batch.stamps.iter().filter(|stamp| stamp.area.overlaps(view)) {
                let (Some(tile), [across, down, _]) = (stamp.cell.tile(), stamp.cell.flips()) else {
                    continue;
                };
                let sprite = frame.sprite(&self.tiles[tile].sprite, stamp.area.center + offset);
                style.apply(sprite.size(stamp.area.size).flip(across, down), stamp.opacity);
            }
        }
    }

    fn paint_cell(&self, frame: &mut Frame, cells: &Cells, place: IVec2, bottom_left: Vec2, style: &Style) {
        let (cell, cell_size) = (cells.get(place), cells.layout.cell_size);
        let Some(tile) = cell.tile().map(|index| &self.tiles[index]) else { return };
        let (sprite, [across, down, diagonal]) = (tile.sprite(frame.time()), cell.flips());
        let (room, size) = match tile.fit {
            None => (sprite.size(), sprite.size()),
            Some(false) => (cell_size, cell_size),
            Some(true) => (cell_size, sprite.size() * (cell_size / sprite.size()).min_element()),
        };
        let half = if diagonal { vec2(room.y, -room.x) } else { vec2(room.x, -room.y) } / 2.0;
        let sprite = frame.sprite(sprite, bottom_left + tile.offset + half).size(size);
        // The editor swaps the axes first, which is a flip and then a quarter turn.
        style.apply(
            if diagonal { sprite.flip(down, !across).heading(Vec2::Y) } else { sprite.flip(across, down) },
            1.0,
        );
    }
}

fn paint_image(frame: &mut Frame, sprite: &Sprite, repeats: [bool; 2], style: &Style, corner: Vec2) {
    let (view, size) = (frame.view(), sprite.size());
    let copies = |axis: usize| {
        let [first, last] = [view.min(), view.max()].map(|edge| ((edge - corner) / size).floor()[axis]);
        if repeats[axis] { first as i32..=last.min(first + MAX_REPEATS) as i32 } else { 0..=0 }
    };
    for y in copies(1) {
        for x in copies(0) {
            style.apply(frame.sprite(sprite, corner + ivec2(x, y).as_vec2() * size).pivot(Vec2::ZERO), 1.0);
        }
    }
}

impl Style {
    fn apply(&self, sprite: SpriteStyle, opacity: f32) {
        let [red, green, blue, alpha] = self.tint;
        let sprite = sprite.tint(Color::rgb(red, green, blue).alpha(alpha * opacity));
        if self.is_additive {
            sprite.additive();
        }
    }
}

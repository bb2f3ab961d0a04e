//! Draws the part of a map that is in view.

use super::{Cell, Cells, Content, Layer, Map, Object, Style};
use hotarubi_core::{Color, Frame, IVec2, Rect, Sprite, SpriteStyle, Vec2, ivec2, vec2};

/// Of a repeating image, each way. A view that takes more is too far out to make them out.
const MAX_REPEATS: f32 = 256.0;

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

    fn paint(&self, frame: &mut Frame, Layer { style, content, .. }: &Layer) {
        let drift = (frame.view().center - self.parallax_origin) * (1.0 - style.parallax);
        match content {
            Content::Nothing => {}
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
        let (view, time) = (frame.view().grown(self.overhang), frame.time());
        let cell_at = |point: Vec2| ((point - offset) / self.tile_size).floor().as_ivec2();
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
                let bottom_left = offset + vec2(x as f32, y as f32 + 1.0) * self.tile_size;
                self.paint_cell(frame, cells.get(ivec2(x, y)), bottom_left, time, style);
            }
        }
    }

    fn paint_cell(&self, frame: &mut Frame, cell: Cell, bottom_left: Vec2, time: f32, style: &Style) {
        let Some(tile) = cell.tile().map(|index| &self.tiles[index]) else { return };
        let (sprite, [across, down, diagonal]) = (tile.sprite(time), cell.flips());
        let (room, size) = match tile.fit {
            None => (sprite.size(), sprite.size()),
            Some(false) => (self.tile_size, self.tile_size),
            Some(true) => (self.tile_size, sprite.size() * (self.tile_size / sprite.size()).min_element()),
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

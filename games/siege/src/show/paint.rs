//! A small painter, since the game has no picture files. It paints each thing twice: its body, and what of it shines.

use hotarubi_core::prelude::*;

const OUTLINE: Color = Color::hex(0x17111c);
/// How far a shining shape's halo reaches.
const HALO: f32 = 2.6;

#[derive(Clone, Copy)]
pub enum Shape<'a> {
    Oval(Vec2, Vec2),
    Slab(Rect),
    Line(Vec2, Vec2, f32),
    Outline(&'a [(f32, f32)]),
}

pub fn oval(x: f32, y: f32, across: f32, down: f32) -> Shape<'static> {
    Shape::Oval(vec2(x, y), vec2(across, down))
}

pub fn slab(left: f32, top: f32, right: f32, bottom: f32) -> Shape<'static> {
    Shape::Slab(Rect::between(vec2(left, top), vec2(right, bottom)))
}

pub fn line(x: f32, y: f32, to_x: f32, to_y: f32, width: f32) -> Shape<'static> {
    Shape::Line(vec2(x, y), vec2(to_x, to_y), width)
}

pub fn outline(corners: &[(f32, f32)]) -> Shape<'_> {
    Shape::Outline(corners)
}

fn distance_to_line(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(1e-6);
    point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}

impl Shape<'_> {
    /// Negative inside.
    fn distance(self, point: Vec2) -> f32 {
        match self {
            Self::Oval(center, radii) => {
                let scaled = (point - center) / radii;
                (scaled.length() - 1.0) * scaled.length().max(1e-3) / (scaled / radii).length().max(1e-4)
            }
            Self::Slab(area) => ((point - area.center).abs() - area.size / 2.0).max_element(),
            Self::Line(from, to, width) => distance_to_line(point, from, to) - width / 2.0,
            Self::Outline(corners) => {
                let (mut nearest, mut is_inside) = (f32::MAX, false);
                for (index, &corner) in corners.iter().enumerate() {
                    let (from, to) = (Vec2::from(corner), Vec2::from(corners[(index + 1) % corners.len()]));
                    nearest = nearest.min(distance_to_line(point, from, to));
                    let is_beside = (from.y > point.y) != (to.y > point.y);
                    is_inside ^= is_beside
                        && point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x);
                }
                if is_inside { -nearest } else { nearest }
            }
        }
    }

    fn bounds(self) -> Rect {
        match self {
            Self::Oval(center, radii) => Rect::new(center, 2.0 * radii),
            Self::Slab(area) => area,
            Self::Line(from, to, width) => Rect::between(from.min(to), from.max(to)).grown(width / 2.0),
            Self::Outline(corners) => {
                let corners = corners.iter().map(|&corner| Vec2::from(corner));
                Rect::between(corners.clone().fold(Vec2::MAX, Vec2::min), corners.fold(Vec2::MIN, Vec2::max))
            }
        }
    }
}

/// Lengths are the world's, from where the thing stands. Colours are premultiplied.
pub struct Canvas {
    pub area: Rect,
    pub size: [u32; 2],
    /// Pixels to a unit.
    density: f32,
    pub body: Vec<[f32; 4]>,
    pub glow: Vec<[f32; 4]>,
    /// Of the dark edge around solid shapes.
    pub edge: f32,
}

fn cover(pixel: &mut [f32; 4], [red, green, blue, _]: [f32; 4], alpha: f32) {
    for (channel, value) in pixel.iter_mut().zip([red, green, blue, 1.0]) {
        *channel += (value - *channel) * alpha;
    }
}

impl Canvas {
    pub fn new(area: Rect, density: f32) -> Self {
        let size = (area.size * density).ceil().to_array().map(|side| side as u32);
        let clear = vec![[0.0; 4]; (size[0] * size[1]) as usize];
        Self { area, size, density, body: clear.clone(), glow: clear, edge: 0.8 }
    }

    /// Visits the pixels within `margin` of a shape's bounds, with their number, place and distance from the shape.
    fn near(&mut self, shape: Shape, margin: f32, mut visit: impl FnMut(&mut Self, usize, Vec2, f32)) {
        let bounds = shape.bounds().grown(margin + 1.0 / self.density);
        let [first, last] =
            [bounds.min(), bounds.max()].map(|corner| (corner - self.area.min()) * self.density);
        for y in first.y as u32..(last.y as u32 + 1).min(self.size[1]) {
            for x in first.x as u32..(last.x as u32 + 1).min(self.size[0]) {
                let point = self.area.min() + (vec2(x as f32, y as f32) + 0.5) / self.density;
                visit(self, (y * self.size[0] + x) as usize, point, shape.distance(point));
            }
        }
    }

    fn coverage(&self, distance: f32) -> f32 {
        (0.5 - distance * self.density).clamp(0.0, 1.0)
    }

    /// With no edge or shading.
    pub fn wash(&mut self, shape: Shape, color: Color) {
        self.near(shape, 0.0, |canvas, pixel, _, distance| {
            let alpha = canvas.coverage(distance) * color.to_array()[3];
            cover(&mut canvas.body[pixel], color.to_array(), alpha);
        });
    }

    pub fn flat(&mut self, shape: Shape, color: u32) {
        self.wash(shape, Color::hex(color));
    }

    /// With a dark edge, and lit from the top left.
    pub fn solid(&mut self, shape: Shape, color: u32) {
        let bounds = shape.bounds();
        self.near(shape, self.edge, |canvas, pixel, point, distance| {
            let (rim, alpha) = (canvas.coverage(distance - canvas.edge), canvas.coverage(distance));
            let light = 1.0 - ((point - bounds.center) / bounds.size).dot(vec2(0.22, 0.3));
            cover(&mut canvas.body[pixel], OUTLINE.to_array(), rim * 0.85);
            cover(
                &mut canvas.body[pixel],
                Color::hex(color).to_array().map(|channel| channel * light),
                alpha,
            );
            canvas.glow[pixel] = canvas.glow[pixel].map(|channel| channel * (1.0 - alpha));
        });
    }

    /// It stays bright at night.
    pub fn shine(&mut self, shape: Shape, color: u32) {
        self.flat(shape, color);
        self.haze(shape, Color::hex(color));
    }

    /// Light with no body.
    pub fn haze(&mut self, shape: Shape, color: Color) {
        self.near(shape, HALO, |canvas, pixel, _, distance| {
            let halo = (1.0 - distance / HALO).clamp(0.0, 1.0);
            let alpha = canvas.coverage(distance).max(0.4 * halo * halo) * color.to_array()[3];
            cover(&mut canvas.glow[pixel], color.to_array(), alpha);
        });
    }

    pub fn shadow(&mut self, x: f32, y: f32, across: f32, down: f32) {
        self.wash(oval(x, y, across, down), OUTLINE.alpha(0.3));
    }
}

/// Canvases, packed in rows into a texture of bodies and one of glows.
pub struct Atlas {
    width: u32,
    pixels: [Vec<u8>; 2],
    /// Each canvas's corner, size and pivot.
    parts: Vec<([u32; 2], [u32; 2], Vec2)>,
    next: [u32; 2],
}

impl Atlas {
    pub fn new(width: u32) -> Self {
        Self { width, pixels: [Vec::new(), Vec::new()], parts: Vec::new(), next: [1, 1] }
    }

    fn height(&self) -> u32 {
        self.pixels[0].len() as u32 / 4 / self.width
    }

    pub fn add(&mut self, canvas: &Canvas) {
        let [width, height] = canvas.size;
        if self.next[0] + width >= self.width {
            self.next = [1, self.height() + 1];
        }
        let ([left, top], rows) = (self.next, self.height().max(self.next[1] + height + 1));
        for (bytes, painted) in self.pixels.iter_mut().zip([&canvas.body, &canvas.glow]) {
            bytes.resize((4 * self.width * rows) as usize, 0);
            for (index, &[red, green, blue, alpha]) in
                painted.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0.0)
            {
                let at =
                    4 * ((top + index as u32 / width) * self.width + left + index as u32 % width) as usize;
                let straight = [red / alpha, green / alpha, blue / alpha, alpha];
                bytes[at..at + 4].copy_from_slice(&straight.map(|channel| (channel * 255.0 + 0.5) as u8));
            }
        }
        let pivot = -canvas.area.min() * canvas.density / vec2(width as f32, height as f32);
        self.parts.push((self.next, canvas.size, pivot));
        self.next[0] += width + 2;
    }

    /// The bodies and the glows, in the order that they were added.
    pub fn into_sprites(self) -> [Vec<Sprite>; 2] {
        let height = self.height();
        self.pixels.map(|bytes| {
            let texture = Texture::new(self.width, height, bytes);
            self.parts
                .iter()
                .map(|&(corner, size, pivot)| Sprite::part(&texture, corner, size).pivot(pivot))
                .collect()
        })
    }
}

//! The built-in shapes.

use super::frame::Frame;
use super::list::{Entry, Instance, Item, Kind, Plane};
use crate::art::palette::WHITE;
use crate::art::{Color, Shader};
use crate::math::{Blend, PI, cos};
use glam::{Vec2, vec2};
use hotarubi_crowd::Wall;

/// How far past the screen a shape can still be seen, by its glow and the shake, in logical pixels.
const REACH: f32 = 80.0;

/// Styles the shape that was just drawn. It can be ignored.
pub struct ShapeStyle<'a> {
    instance: &'a mut Instance,
    layer: &'a mut i8,
    zoom: f32,
    hit_flash: f32,
}

impl ShapeStyle<'_> {
    /// Makes it shine and cast a halo. 1 is a neon tube; 3 burns white.
    pub fn glow(self, strength: f32) -> Self {
        self.instance.glow = strength.max(0.0);
        self
    }

    /// Adds its light to what is behind, instead of covering that.
    pub fn additive(self) -> Self {
        self.instance.kind |= Instance::ADDITIVE;
        self
    }

    /// Higher layers are in front. The default is 0, and particles are on 100.
    pub fn layer(self, layer: i8) -> Self {
        *self.layer = layer;
        self
    }

    /// Turns it clockwise by `angle` radians.
    pub fn rotate(self, angle: f32) -> Self {
        self.instance.angle += angle;
        self
    }

    /// Draws only a line of this width, along the inside of its edge.
    pub fn stroke(self, width: f32) -> Self {
        self.instance.stroke = width * self.zoom;
        self
    }

    /// Rounds a box's corners.
    pub fn round(self, radius: f32) -> Self {
        if self.instance.kind & !Instance::ADDITIVE == Kind::Box as u32 {
            self.instance.params[0] = radius * self.zoom;
        }
        self
    }

    /// Whitens it by an amount from 0 to 1, such as `frame.now(flash)`.
    pub fn flash(self, amount: f32) -> Self {
        for channel in &mut self.instance.color[..3] {
            *channel = channel.blend(1.0, amount * self.hit_flash);
        }
        self
    }
}

impl Frame {
    /// A disc.
    pub fn circle(&mut self, center: Vec2, radius: f32, color: Color) -> ShapeStyle<'_> {
        self.rect(center, Vec2::splat(2.0 * radius), color).round(radius)
    }

    /// A circle's outline, `width` thick.
    pub fn ring(&mut self, center: Vec2, radius: f32, width: f32, color: Color) -> ShapeStyle<'_> {
        self.circle(center, radius + width / 2.0, color).stroke(width)
    }

    /// A box around `center`.
    pub fn rect(&mut self, center: Vec2, size: Vec2, color: Color) -> ShapeStyle<'_> {
        self.shape(Kind::Box, center, size / 2.0, color, [0.0; 4], Item::Shape)
    }

    /// A line with round ends.
    pub fn capsule(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) -> ShapeStyle<'_> {
        self.along(Kind::Box, from, to, width, color).round(width / 2.0)
    }

    /// One of a crowd's walls.
    pub fn wall(&mut self, wall: Wall, color: Color) -> ShapeStyle<'_> {
        let angle = Vec2::from(wall.heading()).to_angle();
        self.rect(wall.center().into(), wall.size().into(), color).round(wall.rounding()).rotate(angle)
    }

    /// A regular polygon, with a corner `radius` away on the right.
    pub fn polygon(&mut self, center: Vec2, radius: f32, sides: u32, color: Color) -> ShapeStyle<'_> {
        self.star(center, radius, radius * flat_sides(sides), sides.max(3), color)
    }

    /// A star, with a point `radius` away on the right and its notches `inner_radius` away.
    pub fn star(
        &mut self,
        center: Vec2,
        radius: f32,
        inner_radius: f32,
        points: u32,
        color: Color,
    ) -> ShapeStyle<'_> {
        let params = [points.max(2) as f32, inner_radius / radius, 0.0, 0.0];
        self.shape(Kind::Star, center, Vec2::splat(radius), color, params, Item::Shape)
    }

    /// A streak of light that is brightest at its head.
    pub fn spark(&mut self, tail: Vec2, head: Vec2, width: f32, color: Color) -> ShapeStyle<'_> {
        self.along(Kind::Spark, tail, head, width, color).additive()
    }

    /// A rippling ray with a white core.
    pub fn beam(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) -> ShapeStyle<'_> {
        self.along(Kind::Beam, from, to, width, color).additive()
    }

    /// A ring of light with a sharp front, which fades inward over `width`.
    pub fn shockwave(&mut self, center: Vec2, radius: f32, width: f32, color: Color) -> ShapeStyle<'_> {
        let params = [width * self.zoom(), 0.0, 0.0, 0.0];
        self.shape(Kind::Shockwave, center, Vec2::splat(radius), color, params, Item::Shape).additive()
    }

    /// A soft pool of light.
    pub fn light(&mut self, center: Vec2, radius: f32, color: Color) -> ShapeStyle<'_> {
        self.shape(Kind::Light, center, Vec2::splat(radius), color, [0.0; 4], Item::Shape).additive()
    }

    /// A box painted by the game's own `fn sprite(pixel: Pixel) -> vec4f`, which is given `color` and `params`.
    pub fn shader(
        &mut self,
        shader: Shader,
        center: Vec2,
        size: Vec2,
        color: Color,
        params: [f32; 4],
    ) -> ShapeStyle<'_> {
        self.shape(Kind::Custom, center, size / 2.0, color, params, |instance| Item::Shaded(instance, shader))
    }

    /// Paints the whole screen, behind everything, by the game's own `fn background(pixel: Pixel) -> vec3f`.
    pub fn background(&mut self, shader: Shader, params: [f32; 4]) {
        let half = self.screen() / 2.0;
        let (center, half_size) = (half.into(), (half + REACH).into());
        let kind = Kind::Custom as u32;
        let instance =
            Instance { center, half_size, color: WHITE.to_array(), params, kind, ..Instance::default() };
        let plane = self.world_plane();
        let entry = self.add(Item::Background(instance, shader), true);
        (entry.plane, entry.layer) = (plane, i8::MIN);
    }

    fn along(&mut self, kind: Kind, from: Vec2, to: Vec2, width: f32, color: Color) -> ShapeStyle<'_> {
        let half_size = vec2(from.distance(to) + width, width) / 2.0;
        self.shape(kind, from.midpoint(to), half_size, color, [0.0; 4], Item::Shape)
            .rotate((to - from).to_angle())
    }

    fn shape(
        &mut self,
        kind: Kind,
        center: Vec2,
        half_size: Vec2,
        color: Color,
        params: [f32; 4],
        wrap: impl FnOnce(Instance) -> Item,
    ) -> ShapeStyle<'_> {
        let (zoom, hit_flash, window) = (self.zoom(), self.list.hit_flash, self.target.window);
        let (center, half_size) = (self.to_screen(center), half_size * zoom);
        // Both tests fail on a NaN, which keeps it from the GPU, where bloom would spread it.
        let is_near =
            (center - window.center).abs().cmplt(window.size / 2.0 + half_size.element_sum() + REACH).all();
        let is_visible =
            half_size.cmpgt(Vec2::ZERO).all() && (is_near || self.target.plane == Plane::Overlay);
        let (center, half_size, color) = (center.into(), half_size.into(), color.to_array());
        let instance =
            Instance { center, half_size, color, params, kind: kind as u32, ..Instance::default() };
        match self.add(wrap(instance), is_visible) {
            Entry { item: Item::Shape(instance) | Item::Shaded(instance, _), layer, .. } => {
                ShapeStyle { instance, layer, zoom, hit_flash }
            }
            _ => unreachable!("`wrap` makes a shape, shaded or not"),
        }
    }
}

/// The inner radius, over the outer, at which a star's notches lie flat and make a polygon.
pub(super) fn flat_sides(sides: u32) -> f32 {
    cos(PI / sides.max(3) as f32)
}

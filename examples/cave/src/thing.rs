//! What the map's objects become.

use hotarubi::assets::Object;
use hotarubi::prelude::*;

#[derive(Clone, Copy, PartialEq, Checksum)]
pub enum Kind {
    Firefly,
    Beetle { range: f32, speed: f32 },
    Spring { power: f32 },
    Lantern,
    Shrine,
}

/// A map object that the hero can touch.
#[derive(Checksum)]
pub struct Thing {
    pub kind: Kind,
    /// Its place in `map.objects()`, which has its picture and its home.
    pub index: u32,
    pub at: Smooth<Vec2>,
    /// Gathered, stomped, lit or reached.
    pub is_done: bool,
}

impl Thing {
    pub fn new((index, object): (usize, &Object)) -> Option<Self> {
        let number = |name| object.properties.number(name).expect(name);
        let kind = match object.class.as_str() {
            "firefly" => Kind::Firefly,
            "beetle" => Kind::Beetle { range: number("range"), speed: number("speed") },
            "spring" => Kind::Spring { power: number("power") },
            "lantern" => Kind::Lantern,
            "shrine" => Kind::Shrine,
            _ => return None,
        };
        Some(Self { kind, index: index as u32, at: Smooth::new(object.area.center), is_done: false })
    }

    pub fn area(&self) -> Rect {
        match self.kind {
            Kind::Firefly => Rect::new(*self.at, vec2(16.0, 16.0)),
            // These two fill only the lower half of their tile.
            Kind::Beetle { .. } | Kind::Spring { .. } => {
                Rect::new(*self.at + vec2(0.0, 4.0), vec2(12.0, 8.0))
            }
            // Too tall to jump over.
            Kind::Lantern | Kind::Shrine => Rect::new(*self.at, vec2(8.0, 400.0)),
        }
    }
}

/// Where a beetle is, in pixels from its home, and whether it is walking left.
pub fn patrol(range: f32, speed: f32, seconds: f32) -> (f32, bool) {
    let lap = (seconds * speed) % (4.0 * range) - 2.0 * range;
    (lap.abs() - range, lap < 0.0)
}

//! The horde among obstacles.

use hotarubi_bench::{DT, Horde, RADIUS, target};
use hotarubi_crowd::{FlowField, Wall};

/// In pixels.
const FIELD_CELL: f32 = 48.0;
const FIELD_BUDGET: u32 = 2_000;

/// Of the disc that the agents start on.
fn start_radius(agents: u32) -> f32 {
    RADIUS * (2.0 * agents as f32).sqrt()
}

/// A horde with circles, boxes and capsules, 32 to 96 px long, spread evenly through it.
pub fn horde(agents: u32, count: u32) -> Horde {
    let mut horde = Horde::new(agents as usize);
    for index in 0..count {
        // As a sunflower's seeds, each is a golden angle round from the last.
        let (sin, cos) = libm::sincosf(index as f32 * 2.399_963);
        let distance = start_radius(agents) * ((index as f32 + 0.5) / count as f32).sqrt();
        let (at, length) = ([cos * distance, sin * distance], 32.0 + (index * 37 % 65) as f32);
        horde.crowd.add_wall(match index % 3 {
            0 => Wall::circle(at, length / 2.0),
            1 => Wall::rect(at, [length, 40.0]),
            _ => Wall::capsule(at, [at[0] - sin * length, at[1] + cos * length], 16.0),
        });
    }
    horde
}

/// That horde, following a flow field to the target.
pub struct Guided {
    horde: Horde,
    field: FlowField,
}

impl Guided {
    pub fn new(agents: u32, count: u32) -> Self {
        let (horde, reach) = (horde(agents, count), start_radius(agents) + 200.0);
        let mut field = FlowField::new([-reach; 2], [reach; 2], FIELD_CELL);
        field.update(&horde.crowd, &[target(0)], u32::MAX);
        Self { horde, field }
    }

    pub fn step(&mut self, step: u32) {
        self.field.update(&self.horde.crowd, &[target(step)], FIELD_BUDGET);
        self.horde.crowd.follow(&self.field, DT);
    }
}

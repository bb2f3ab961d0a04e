//! A scene for each way that an army is used. They use only the public API, with no setting that a game would not make.

mod battle;
mod calm;
mod door;
mod idle;
mod march;
mod maze;

pub use battle::{Battle, Shot, battle_hashes, plan};
pub use calm::Calm;
pub use door::{Door, Room};
pub use idle::Idle;
pub use march::March;
pub use maze::Maze;

use hotarubi_crowd::{Agent, Army, Handle};

/// Twelve bytes of a game's own, as the horde's agents carry.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unit {
    /// It dies at 0.
    pub health: i32,
    /// Which of a battle's soldiers it is.
    pub number: u32,
    /// How it is drawn.
    pub look: u32,
}

/// What can be timed, and watched.
pub trait Scene {
    /// One tick.
    fn step(&mut self);

    /// Its agents and walls.
    fn army(&self) -> &Army<Unit>;

    /// Its shots in flight.
    fn shots(&self) -> &[Shot] {
        &[]
    }

    /// Where the agents are, by slot.
    fn positions(&self) -> Vec<[f32; 2]> {
        let mut positions = vec![[0.0; 2]; self.army().slots()];
        self.army().for_each(|agent| positions[agent.slot()] = agent.position());
        positions
    }

    /// Stands for where the agents are, and what they mean to do.
    fn hash(&self) -> u64 {
        crate::hash_of(&self.positions()) ^ self.army().digest()
    }
}

fn enlist(army: &mut Army<Unit>, agent: Agent, look: u32) -> Handle {
    army.spawn(agent, Unit { look, ..Unit::default() }).expect("the army was made for its scene")
}

/// Gives `count` places in ranks of `width` agents, `pitch` apart, that reach back from `front` along x.
fn ranks(count: usize, width: usize, front: [f32; 2], pitch: [f32; 2]) -> impl Iterator<Item = [f32; 2]> {
    (0..count).map(move |place| {
        let (rank, file) = ((place / width) as f32, (place % width) as f32 - (width - 1) as f32 / 2.0);
        [front[0] - rank * pitch[0], front[1] + file * pitch[1]]
    })
}

/// The same numbers on every platform.
#[derive(Clone)]
pub struct Dice(pub u64);

impl Dice {
    /// A number from `least` up to `most`.
    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        least + (most - least) * ((self.0 >> 40) as f32 / (1 << 24) as f32)
    }
}

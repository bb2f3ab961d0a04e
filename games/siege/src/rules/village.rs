//! The buildings that stand, and the horde's wear on them.

use super::battle::Battle;
use super::boons::{Boon, Boons};
use super::buildings::{Building, Plan};
use super::kinds::{self, FLYERS, GHOSTS, Harm, Kind, Unit, WALKERS};
use super::land::{CELL, REACH};
use hotarubi_core::prelude::*;
use hotarubi_core::{Army, Order, Restore, Teams};

/// The field that leads the horde to the keep.
pub const HORDE_FIELD: u8 = 0;
const SIDE: i32 = 2 * REACH + 1;
/// The horde would as soon walk a cell further as wear away this much wall.
const HEALTH_A_CELL: f32 = 60.0;
/// Buildings are worn, and the field told of it, once in this many steps.
const WEAR_STEPS: u32 = 6;
const NONE: u16 = u16::MAX;

#[derive(Checksum, Restore)]
pub struct Village {
    /// The keep is first.
    pub buildings: Vec<Building>,
    /// The number of the building in each cell, and of the one that is each of the army's walls.
    by_cell: Vec<u16>,
    by_wall: Vec<u16>,
    /// Where and on which step something last fell.
    pub breach: Option<(Vec2, u32)>,
}

fn place(cell: IVec2) -> usize {
    ((cell.y + REACH) * SIDE + cell.x + REACH) as usize
}

pub fn is_in_reach(cell: IVec2) -> bool {
    cell.as_vec2().length() <= REACH as f32
}

pub fn full_health(building: &Building, boons: &Boons) -> f32 {
    building.plan.figures().health[usize::from(building.level)] * boons.more(Boon::Masonry, 0.4)
}

impl Village {
    pub fn new() -> Self {
        let cells = (SIDE * SIDE) as usize;
        let (by_cell, by_wall) = (vec![NONE; cells], vec![NONE; 2 * cells]);
        Self { buildings: Vec::with_capacity(cells), by_cell, by_wall, breach: None }
    }

    pub fn clear(&mut self) {
        self.buildings.clear();
        self.by_cell.fill(NONE);
        self.by_wall.fill(NONE);
        self.breach = None;
    }

    pub fn keep(&self) -> &Building {
        &self.buildings[0]
    }

    fn number_at(&self, cell: IVec2) -> Option<usize> {
        let cell = if cell.abs().max_element() <= 1 { IVec2::ZERO } else { cell };
        let number = if is_in_reach(cell) { self.by_cell[place(cell)] } else { NONE };
        (number != NONE).then_some(number.into())
    }

    /// The building there, unless it is a ruin.
    pub fn at(&self, cell: IVec2) -> Option<&Building> {
        self.number_at(cell).map(|number| &self.buildings[number]).filter(|building| building.stands())
    }

    pub fn standing(&self) -> impl Iterator<Item = &Building> + Clone {
        self.buildings.iter().filter(|building| building.stands())
    }

    pub fn count(&self, plan: Plan) -> usize {
        self.standing().filter(|building| building.plan == plan).count()
    }

    /// A ruin in the cell makes way.
    pub fn build(&mut self, plan: Plan, cell: IVec2, worth: u32, army: &mut Army<Unit>, boons: &Boons) {
        self.remove(cell, army);
        let (wall, target) = (None, None);
        let building =
            Building { plan, cell, level: 0, health: 1.0, wall, worth, charge: 0.0, target, struck_on: 0 };
        self.by_cell[place(cell)] = self.buildings.len() as u16;
        self.buildings.push(building);
        self.raise(self.buildings.len() - 1, army, boons);
    }

    pub fn upgrade(&mut self, cell: IVec2, price: u32, army: &mut Army<Unit>, boons: &Boons) {
        if let Some(number) = self.number_at(cell) {
            self.buildings[number].level += 1;
            self.buildings[number].worth += price;
            self.raise(number, army, boons);
        }
    }

    pub fn remove(&mut self, cell: IVec2, army: &mut Army<Unit>) {
        let Some(number) = self.number_at(cell) else { return };
        self.raze(number, army);
        self.buildings.swap_remove(number);
        self.by_cell[place(cell)] = NONE;
        if let Some(moved) = self.buildings.get(number) {
            self.by_cell[place(moved.cell)] = number as u16;
            if let Some(wall) = moved.wall {
                self.by_wall[wall.slot()] = number as u16;
            }
        }
    }

    /// Makes it whole.
    fn raise(&mut self, number: usize, army: &mut Army<Unit>, boons: &Boons) {
        let building = &mut self.buildings[number];
        building.health = 1.0;
        if !building.stands() {
            let shape = building.plan.shape_at(building.cell);
            building.wall = army.add_wall(shape.open_to(kinds::ours()).breakable());
        }
        if let Some(wall) = building.wall {
            self.by_wall[wall.slot()] = number as u16;
        }
        tell_field(building, army, boons);
    }

    fn raze(&mut self, number: usize, army: &mut Army<Unit>) {
        let building = &mut self.buildings[number];
        if let Some(wall) = building.wall.take() {
            army.remove_wall(wall);
            self.by_wall[wall.slot()] = NONE;
            army.field_mut(HORDE_FIELD).set_cost(cost_area(building), 1.0);
        }
        building.health = 0.0;
    }

    /// At dawn walls are raised again and the keep is patched. Gives the number of other ruins, and their salvage.
    pub fn mend(&mut self, army: &mut Army<Unit>, boons: &Boons) -> (u32, u32) {
        let (mut lost, mut salvage) = (0, 0);
        for number in (1..self.buildings.len()).rev() {
            let building = self.buildings[number];
            if building.stands() || building.plan == Plan::Wall {
                self.raise(number, army, boons);
            } else {
                (lost, salvage) = (lost + 1, salvage + building.worth / 2);
                self.remove(building.cell, army);
            }
        }
        self.buildings[0].health = (self.buildings[0].health + 1.0 / 3.0).min(1.0);
        self.breach = None;
        (lost, salvage)
    }

    pub fn wear(&mut self, battle: &mut Battle, boons: &Boons, tick: &mut Tick) {
        let Battle { army, tally, steps, giant, .. } = battle;
        if !steps.is_multiple_of(WEAR_STEPS) {
            return;
        }
        let (seconds, thorns) = (WEAR_STEPS as f32 * DT, 0.9 * boons.rank(Boon::Thorns));
        let strike = |building: &mut Building, damage: f32| {
            building.health -= damage / full_health(building, boons);
            building.struck_on = *steps;
        };
        army.for_each_at_wall(WALKERS, 1.5, |mut foe, wall| {
            if let Some(building) = self.buildings.get_mut(usize::from(self.by_wall[wall.slot()])) {
                let (kind, width) = (foe.data().kind, tally.width_of(foe.data().kind));
                strike(building, kind.traits().batter * width * seconds);
                if thorns > 0.0 && building.plan == Plan::Wall {
                    tally.hurt(&mut foe, thorns * width * seconds, Harm::Steel, tick);
                }
            }
        });
        if let Some(mut giant) = giant.and_then(|giant| army.get_mut(giant)) {
            let (foot, mut order) = (Circle::new(giant.at(), giant.radius()), Order::rush(Vec2::ZERO));
            for building in self.buildings.iter_mut().filter(|building| building.stands()) {
                let size = building.plan.shape_at(building.cell).size().into();
                if foot.contains(Rect::new(building.at(), size).nearest(foot.center)) {
                    strike(building, Kind::Giant.traits().batter * seconds);
                    order = Order::REST;
                }
            }
            giant.set_order(order);
        }
        // Moths dive into whatever has a light, and wraiths into whatever has people.
        for building in self.buildings.iter_mut().filter(|each| each.stands() && each.plan != Plan::Wall) {
            let is_home = matches!(building.plan, Plan::Keep | Plan::House);
            let teams = if is_home { Teams::only(FLYERS) | GHOSTS.into() } else { FLYERS.into() };
            let radius = if building.plan == Plan::Keep { 1.5 * CELL } else { 0.6 * CELL };
            army.in_circle_mut(teams, building.at(), radius, |mut foe| {
                let kind = foe.data().kind;
                strike(building, kind.traits().batter * tally.bulk_of(kind));
                tally.kill(&mut foe, tick);
            });
        }
        for number in 0..self.buildings.len() {
            let building = self.buildings[number];
            if building.stands() && building.health <= 0.0 {
                self.raze(number, army);
                self.breach = Some((building.at(), *steps));
                tick.burst(building.at(), Burst::sparks(36, ORANGE).speed(240.0).size(5.0));
                tick.ripple(building.at(), 130.0, RED);
                tick.shake_up_to(0.25, 0.45);
                tick.play(Sound::BOOM.gain(0.5).pitch(1.3));
            } else if building.stands() && building.struck_on == *steps {
                tell_field(&building, army, boons);
            }
        }
    }
}

/// A little inside the cell, so that it covers no other.
fn cost_area(building: &Building) -> Wall {
    Wall::block(building.at(), Vec2::splat(CELL / 2.0))
}

fn tell_field(building: &Building, army: &mut Army<Unit>, boons: &Boons) {
    if building.plan != Plan::Keep {
        let cost = 1.0 + building.health.max(0.0) * full_health(building, boons) / HEALTH_A_CELL;
        army.field_mut(HORDE_FIELD).set_cost(cost_area(building), cost);
    }
}

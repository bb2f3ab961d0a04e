//! Seven days and nights: the phases, and the order of a step.

use super::battle::{Battle, DRIFTERS, MARCHERS};
use super::boons::{self, Boon, Boons, TREASURE};
use super::buildings::Plan;
use super::career::{Career, FOLKS, MOONS};
use super::kinds::{self, Kind, Unit, WALKERS};
use super::land::{CELL, CORNER, Land, PASSES, Pass, cell_at};
use super::nights::{self, CROWDS, NIGHTS, Night};
use super::squads::{SQUADS, Squads};
use super::towers;
use super::village::{HORDE_FIELD, Village};
use hotarubi_core::prelude::*;
use hotarubi_core::{Field, Order, Restore, WallId};

/// What killing all of a night's foes pays.
const PURSES: [f32; NIGHTS] = [120.0, 180.0, 280.0, 400.0, 550.0, 750.0, 1_200.0];
/// What the fields pay at each dawn, so that a bad night does not ruin the next.
const HARVESTS: [u32; NIGHTS - 1] = [320, 360, 560, 700, 1_000, 1_250];
const FIRST_DAY_SECONDS: f32 = 110.0;
const DAY_SECONDS: f32 = 45.0;
const SUNRISE_SECONDS: f32 = 3.0;
/// For each second of day that the bell cuts off.
const BELL_SCORE: u32 = 10;
const NIGHT_SCORE: u64 = 2_000;
/// Where the first squad stands.
pub const FIRST_FLAG: Vec2 = vec2(0.0, 3.2 * CELL);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub enum Phase {
    /// The moon and the folk are being chosen.
    Muster,
    Day,
    Night,
    /// Light spreads from the keep, and burns what is left.
    Sunrise,
    Dawn([Boon; 3]),
    Over(Outcome),
    Sandbox,
}

/// Of the latest dawn.
#[derive(Clone, Copy, Default, Checksum, Restore)]
pub struct News {
    /// From the fields, the houses and the ruins.
    pub income: u32,
    /// Buildings, walls aside.
    pub lost: u32,
    pub has_new_pass: bool,
    pub new_folk: Option<u8>,
}

#[derive(Checksum, Restore)]
pub struct Siege {
    pub phase: Phase,
    /// Steps into the phase.
    pub clock: u32,
    /// From 0. A day has the number of the night that follows it.
    pub number: u8,
    pub nights: [Night; NIGHTS],
    pub land: Land,
    /// Across the passes that have yet to open.
    pub ropes: [Option<WallId>; PASSES],
    pub village: Village,
    pub battle: Battle,
    pub squads: Squads,
    pub boons: Boons,
    /// Each kill pays a part of a coin.
    pub purse: f32,
    pub news: News,
    /// Runs until the next firework is ready.
    pub fuse: Timer,
    pub has_lit_fuse: bool,
    pub moon: u8,
    pub career: Career,
    /// Whether this run can add to the career.
    pub counts: bool,
    bonus: u64,
}

impl Siege {
    pub fn new(capacity: usize, bulk: u32) -> Self {
        let mut battle = Battle::new(capacity, bulk);
        let radius = Kind::Shade.traits().radius * battle.tally.width_of(Kind::Shade);
        let walker = Agent::new(Vec2::ZERO).radius(radius).team(WALKERS);
        battle.army.add_field(Field::new(-CORNER, CORNER, CELL).walked_by(walker).budget(600));
        Self {
            phase: Phase::Muster,
            clock: 0,
            number: 0,
            nights: [Night::default(); NIGHTS],
            land: Land::new(),
            ropes: [None; PASSES],
            village: Village::new(),
            squads: Squads::new(&mut battle.army),
            battle,
            boons: Boons::default(),
            purse: 0.0,
            news: News::default(),
            fuse: Timer::default(),
            has_lit_fuse: false,
            moon: 0,
            career: Career::default(),
            counts: false,
            bonus: 0,
        }
    }

    /// Back to bare ground.
    pub fn clear(&mut self, career: Career) {
        self.battle.clear();
        self.village.clear();
        self.land.level();
        self.ropes = [None; PASSES];
        self.squads.clear(&mut self.battle.army);
        let field = self.battle.army.field_mut(HORDE_FIELD);
        field.clear_goals();
        field.set_cost(Wall::block(Vec2::ZERO, 2.0 * CORNER), 1.0);
        (self.phase, self.clock, self.number, self.moon) = (Phase::Muster, 0, 0, 0);
        (self.boons, self.purse, self.news, self.fuse) =
            (Boons::default(), 0.0, News::default(), Timer::default());
        (self.career, self.counts, self.bonus, self.has_lit_fuse) = (career, false, 0, false);
    }

    /// A new map, with only the keep on it.
    pub fn settle(&mut self, rng: &mut Rng) {
        self.land.raise(rng);
        self.nights = nights::foretell(rng);
        let army = &mut self.battle.army;
        self.land.walls().for_each(|wall| _ = army.add_wall(wall));
        self.ropes = self.land.passes.map(|pass| {
            let [from, to] = pass.rope();
            army.add_wall(Wall::line(from, to, CELL / 2.0).open_to(kinds::ours()))
        });
        self.village.build(Plan::Keep, IVec2::ZERO, 0, army, &self.boons);
        army.field_mut(HORDE_FIELD).add_goal_area(Wall::block(Vec2::ZERO, Vec2::splat(CELL / 2.0)));
        army.command(MARCHERS, Order::follow(HORDE_FIELD));
        army.command(DRIFTERS, Order::rush(Vec2::ZERO));
        self.turn_to(0);
    }

    /// Makes `number` the night to come, and breaks the ropes of its passes.
    pub fn turn_to(&mut self, number: u8) {
        self.number = number;
        for pass in self.night().passes() {
            if let Some(rope) = self.ropes[pass].take() {
                self.battle.army.remove_wall(rope);
            }
        }
    }

    pub fn begin(&mut self, moon: u8, folk: u8, rng: &mut Rng) {
        let folk = &FOLKS[usize::from(folk)];
        (self.moon, self.purse) = (moon, folk.coins as f32);
        self.battle.toughness = MOONS[usize::from(moon)];
        folk.boons.iter().for_each(|&boon| self.grant(boon));
        self.squads.hire(Kind::Spear, FIRST_FLAG, &mut self.battle, rng);
        self.enter(Phase::Day);
    }

    pub fn enter(&mut self, phase: Phase) {
        (self.phase, self.clock) = (phase, 0);
    }

    pub fn night(&self) -> &Night {
        &self.nights[usize::from(self.number)]
    }

    pub fn giant(&self) -> Option<AgentRef<'_, Unit>> {
        self.battle.army.get(self.battle.giant?)
    }

    pub fn barred_passes(&self) -> impl Iterator<Item = Pass> {
        self.land.passes.into_iter().zip(self.ropes).filter(|(_, rope)| rope.is_some()).map(|(pass, _)| pass)
    }

    /// Those of the army's walls that are made of crags, and so are no buildings.
    pub fn crag_walls(&self) -> impl Iterator<Item = Wall> {
        self.battle.army.walls().map(|(_, wall)| wall).filter(|wall| self.land.is_crag(cell_at(wall.at())))
    }

    pub fn coins(&self) -> u32 {
        self.purse as u32
    }

    pub fn score(&self) -> u64 {
        (self.battle.tally.slain + self.bonus) * (2 + u64::from(self.moon)) / 2
    }

    /// In steps. Those that wait for the player have none.
    pub fn length(&self) -> u32 {
        match self.phase {
            Phase::Day => ticks(if self.number == 0 { FIRST_DAY_SECONDS } else { DAY_SECONDS }),
            Phase::Night => self.night().ticks,
            Phase::Sunrise => ticks(SUNRISE_SECONDS),
            _ => 0,
        }
    }

    /// How far from the keep the sunrise has reached.
    pub fn sunlight(&self) -> f32 {
        1.5 * CORNER.x * self.clock as f32 / ticks(SUNRISE_SECONDS) as f32
    }

    pub fn grant(&mut self, boon: Boon) {
        self.boons.take(boon);
        self.battle.valour = self.boons.more(Boon::Drill, 0.6);
        if boon == Boon::Treasure {
            self.purse += TREASURE as f32;
        }
    }

    pub fn take(&mut self, boon: Boon, rng: &mut Rng) {
        self.receive(boon, rng);
        self.enter(Phase::Day);
    }

    /// The dawn's boon, and then its recruits, who may be the stronger for that.
    pub fn receive(&mut self, boon: Boon, rng: &mut Rng) {
        self.grant(boon);
        (0..SQUADS).for_each(|squad| self.squads.refill(squad, &mut self.battle, rng));
    }

    /// Night falls, early or on time.
    pub fn ring_bell(&mut self, tick: &mut Tick) {
        self.bonus += u64::from((self.length() - self.clock) / ticks(1.0) * BELL_SCORE);
        self.fuse = Timer::default();
        self.enter(Phase::Night);
        tick.play(Sound::new(Wave::Sine, 147.0).length(3.0).gain(0.6).echo(0.4));
        tick.play(Sound::new(Wave::Triangle, 401.0).length(1.6).gain(0.2).echo(0.4));
        tick.ripple(Vec2::ZERO, 900.0, VIOLET);
    }

    /// While `is_held` the day's clock stands, though squads still walk, and the night stands altogether.
    pub fn step(&mut self, is_held: bool, stopwatch: fn(&str), tick: &mut Tick) {
        if is_held && self.phase == Phase::Night {
            return self.battle.army.rest();
        }
        self.clock += u32::from(!is_held || self.phase != Phase::Day);
        stopwatch("solver");
        self.battle.march();
        stopwatch("soldiers and shots");
        let slain = self.battle.tally.slain;
        self.squads.drill(&mut self.battle);
        self.battle.fight(tick);
        stopwatch("village");
        match self.phase {
            Phase::Day if self.clock >= self.length() => self.ring_bell(tick),
            Phase::Night => self.besiege(tick),
            Phase::Sunrise => self.rise(tick),
            _ => {}
        }
        // The sun's kills pay half.
        let number = usize::from(self.number);
        let bounty =
            PURSES[number] / CROWDS[number] as f32 * if self.phase == Phase::Night { 1.0 } else { 0.5 };
        self.purse += (self.battle.tally.slain - slain) as f32 * bounty * self.boons.more(Boon::Bounty, 0.4);
    }

    fn besiege(&mut self, tick: &mut Tick) {
        self.fuse.step();
        let night = &mut self.nights[usize::from(self.number)];
        night.send(self.clock, false, &self.land, &mut self.battle, tick.rng);
        towers::work(&mut self.village.buildings, &mut self.battle, &self.boons, tick);
        self.village.wear(&mut self.battle, &self.boons, tick);
        let is_cleared = self.battle.tally.foes() == 0 && night.have_all_come(&self.battle);
        if !self.village.keep().stands() {
            tick.burst(Vec2::ZERO, Burst::embers(300, ORANGE).speed(420.0).life(2.0).size(7.0));
            tick.shake(1.0);
            tick.play(Sound::LOSE);
            self.enter(Phase::Over(Outcome::Lost));
        } else if is_cleared || self.clock >= self.length() {
            tick.play(Sound::CLEAR);
            self.enter(Phase::Sunrise);
        }
    }

    fn rise(&mut self, tick: &mut Tick) {
        let is_up = self.clock >= self.length();
        let reach = if is_up { 100.0 * CORNER.x } else { self.sunlight() };
        let Battle { army, tally, .. } = &mut self.battle;
        army.in_circle_mut(kinds::foes(), Vec2::ZERO, reach, |mut foe| tally.kill(&mut foe, tick));
        if !is_up {
            return;
        }
        let (outlasted, has_won) = (self.number + 1, usize::from(self.number) + 1 == NIGHTS);
        self.bonus += NIGHT_SCORE * u64::from(outlasted);
        let is_record = self.counts && outlasted > self.career.nights;
        if self.counts {
            self.career.nights = self.career.nights.max(outlasted);
            self.career.moons_won = self.career.moons_won.max(if has_won { self.moon + 1 } else { 0 });
            tick.save(&self.career).expect("a career is two bytes");
        }
        if has_won {
            tick.play(Sound::WIN);
            return self.enter(Phase::Over(Outcome::Won));
        }
        let houses = self.village.standing().filter(|building| building.plan == Plan::House);
        let rent: u32 = houses.map(|house| house.power() as u32).sum();
        let (lost, salvage) = self.village.mend(&mut self.battle.army, &self.boons);
        let (income, fronts) = (HARVESTS[usize::from(self.number)] + rent + salvage, self.night().fronts);
        self.purse += income as f32;
        self.turn_to(self.number + 1);
        let new_folk =
            FOLKS.iter().position(|folk| is_record && folk.needs == outlasted).map(|folk| folk as u8);
        self.news = News { income, lost, has_new_pass: fronts != self.night().fronts, new_folk };
        tick.play(Sound::LEVEL_UP);
        self.enter(Phase::Dawn(boons::offer(&self.night().counts, tick.rng)));
    }
}

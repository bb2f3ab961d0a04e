//! Who comes, when, and from where.

use crate::enemy::{self, Enemy, Kind};
use crate::hero::Spots;
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

pub const TITAN_TICK: u32 = ticks(300.0);
pub const HORDE_SIZE: usize = 100_000;
/// The horde mode's enemies enter between these distances from the player, outside the usual view.
const HORDE_RIM: [f32; 2] = [3700.0, 4700.0];
/// They are this much faster, or they would seem to stand still from so far off.
const HORDE_PACE: f32 = 2.2;
/// Half the diagonal of the screen, in either layout.
const VIEW_RADIUS: f32 = 552.0;

/// No number of players meets more at once than one does, so that a tick costs each machine no more.
const MOST_ALIVE: usize = 17_000;

/// How much harder a run is for the number of players present. Each is a factor, and 1 for a player alone.
#[derive(Clone, Copy)]
pub struct Pressure {
    /// On the number of enemies. Experience is divided by it, so that levels come at the same pace.
    pub numbers: f32,
    pub health: f32,
    pub titan_armor: f32,
}

impl Pressure {
    pub fn on(players: usize) -> Self {
        let others = players.saturating_sub(1) as f32;
        Self { numbers: 1.0 + 0.6 * others, health: 1.0 + 0.6 * others, titan_armor: 1.0 + others }
    }
}

pub struct Wave {
    /// Enemies enter while fewer than this are alive, at `rate` a second.
    population: u32,
    rate: f32,
    /// The streams that they come in, or 0 for all around.
    streams: u32,
    /// The shares of mites and of spores. The rest are grunts.
    shares: [f32; 2],
    /// The elites that enter in turn, and the seconds between them.
    elites: (&'static [Kind], f32),
    pub name: Option<Phrase>,
}

const fn wave(population: u32, rate: f32, streams: u32, shares: [f32; 2]) -> Wave {
    Wave { population, rate, streams, shares, elites: (&[], 1.0), name: None }
}

impl Wave {
    const fn with(self, elites: &'static [Kind], seconds: f32) -> Self {
        Self { elites: (elites, seconds), ..self }
    }

    const fn named(self, english: &'static str, japanese: &'static str) -> Self {
        Self { name: Some(Phrase::new(english, japanese)), ..self }
    }
}

const ALL_ELITES: &[Kind] = &[Kind::Charger, Kind::Brute, Kind::Spitter];

/// The waves with no name are lulls.
#[rustfmt::skip]
const WAVES: &[(f32, Wave)] = &[
    (0.0, wave(130, 16.0, 0, [0.0, 0.0]).named("SURVIVE FOR FIVE MINUTES", "5分間、生きのびろ")),
    (20.0, wave(330, 20.0, 2, [0.4, 0.0]).named("THE MITES", "羽虫の群れ")),
    (42.0, wave(220, 6.0, 0, [0.1, 0.0]).with(&[Kind::Brute], 7.0)),
    (52.0, wave(750, 36.0, 3, [0.1, 0.14]).with(&[Kind::Charger], 5.0).named("SPORES: KILL ONE, BURST MANY", "胞子は誘爆する")),
    (82.0, wave(500, 10.0, 0, [0.2, 0.05]).with(&[Kind::Spitter], 4.0)),
    (94.0, wave(1700, 76.0, 0, [0.15, 0.05]).with(ALL_ELITES, 3.0).named("ENCIRCLED", "包囲網")),
    (128.0, wave(1100, 16.0, 0, [0.1, 0.1]).with(&[Kind::Brute], 4.0)),
    (140.0, wave(3200, 150.0, 4, [0.3, 0.06]).with(ALL_ELITES, 2.2).named("FOUR RIVERS", "四つの大河")),
    (178.0, wave(2400, 30.0, 0, [0.1, 0.1]).with(&[Kind::Brute], 3.0)),
    (190.0, wave(6500, 330.0, 5, [0.12, 0.07]).with(ALL_ELITES, 1.7).named("THE MAELSTROM", "大渦")),
    (220.0, wave(17_000, 900.0, 7, [0.1, 0.06]).with(ALL_ELITES, 1.4).named("THE RED SEA", "紅の海")),
    (300.0, wave(7000, 260.0, 6, [0.15, 0.05]).with(ALL_ELITES, 2.5).named("THE SWARM TITAN", "群れの巨神")),
];

/// The camera's zoom at some seconds into a run. It is linear between them.
const ZOOMS: [(f32, f32); 4] = [(0.0, 1.15), (90.0, 0.85), (170.0, 0.62), (235.0, 0.42)];

#[derive(Checksum, Restore)]
pub struct Waves {
    timeline: Timeline<Wave>,
    /// The part of an enemy that is owed.
    owed: f32,
    /// Runs while the wave's name is shown.
    pub banner: Timer,
}

impl Waves {
    pub fn new() -> Self {
        Self { timeline: Timeline::new(WAVES), owed: 0.0, banner: Timer::default() }
    }

    /// The ticks of fighting so far. It stands still during a choice.
    pub fn clock(&self) -> u32 {
        self.timeline.elapsed()
    }

    pub fn current(&self) -> &'static Wave {
        self.timeline.current().unwrap_or(&WAVES[0].1)
    }

    pub fn advance(&mut self) {
        self.banner.step();
        if self.timeline.step().any(|wave| wave.name.is_some()) {
            self.banner = Timer::after(3.0);
        }
    }

    pub fn zoom(&self) -> f32 {
        let seconds = self.clock() as f32 * DT;
        let span = ZOOMS.windows(2).find(|span| seconds < span[1].0);
        span.map_or(ZOOMS[3].1, |span| {
            span[0].1.blend(span[1].1, (seconds - span[0].0) / (span[1].0 - span[0].0))
        })
    }

    /// What multiplies a new enemy's health.
    pub fn toughness(&self) -> f32 {
        1.0 + 1.5 * self.clock().min(TITAN_TICK) as f32 / TITAN_TICK as f32
    }

    /// The distance from the player past which nothing is on screen.
    pub fn horizon(&self) -> f32 {
        VIEW_RADIUS / self.zoom() + 70.0
    }

    /// The elite that enters on this tick, if any.
    pub fn elite_due(&self) -> Option<Kind> {
        let ((kinds, seconds), clock) = (self.current().elites, self.clock());
        let turn = (clock / ticks(seconds)) as usize;
        (!kinds.is_empty() && clock.is_multiple_of(ticks(seconds))).then(|| kinds[turn % kinds.len()])
    }

    /// Brings in this tick's enemies, and brings round those that were left behind.
    pub fn reinforce(&mut self, crowd: &mut Crowd<Enemy>, players: &Spots, rng: &mut Rng) {
        let (wave, horizon) = (self.current(), self.horizon());
        let pressure = Pressure::on(players.len());
        let population = MOST_ALIVE.min((wave.population as f32 * pressure.numbers) as usize);
        self.owed += wave.rate * pressure.numbers * DT;
        while self.owed >= 1.0 {
            self.owed -= 1.0;
            if crowd.len() < population {
                let distance = horizon * rng.range(1.0..1.2);
                let way = heading(wave.streams, self.clock() as f32 * DT * 0.09, rng);
                let around = players.in_turn(self.clock() as usize + crowd.len()).at;
                let at = out_of_sight(around + way * distance, way, players, horizon);
                self.enter(crowd, at, pressure.health, rng);
            }
        }
        self.bring_round(crowd, players, horizon, rng);
    }

    /// Fills the field at once, as if the wave had been coming for a while.
    pub fn fill(&self, crowd: &mut Crowd<Enemy>, rng: &mut Rng) {
        while crowd.len() < self.current().population as usize {
            let distance = rng.range(0.03..1.5).sqrt() * self.horizon();
            let at = heading(self.current().streams, distance * 0.0012, rng) * distance;
            self.enter(crowd, at, 1.0, rng);
        }
    }

    fn enter(&self, crowd: &mut Crowd<Enemy>, at: Vec2, health: f32, rng: &mut Rng) {
        let kind = pick(self.current().shares, rng);
        enemy::spawn(crowd, kind, at, self.toughness() * health, rng.range(0.85..1.15));
    }

    /// Keeps the horde mode's crowd whole. At the start it is a spiral over the whole field.
    pub fn reinforce_horde(&self, crowd: &mut Crowd<Enemy>, players: &Spots, rng: &mut Rng) {
        let (nearest, turn) =
            (if crowd.is_empty() { 700.0 } else { HORDE_RIM[0] }, self.clock() as f32 * DT * 0.04);
        while crowd.len() < HORDE_SIZE {
            let distance = rng.range(nearest * nearest..HORDE_RIM[1] * HORDE_RIM[1]).sqrt();
            let at = players[0].at + heading(5, turn + distance * 0.0007, rng) * distance;
            enemy::spawn(crowd, pick([0.12, 0.03], rng), at, 1.0, HORDE_PACE * rng.range(0.9..1.1));
        }
        self.bring_round(crowd, players, HORDE_RIM[1], rng);
    }

    fn bring_round(&self, crowd: &mut Crowd<Enemy>, players: &Spots, horizon: f32, rng: &mut Rng) {
        if !self.clock().is_multiple_of(12) {
            return;
        }
        crowd.for_each_mut(|mut enemy| {
            let player = players.nearest(enemy.position().into()).at;
            let behind = Vec2::from(enemy.position()) - player;
            if behind.length_squared() > 2.0 * horizon * horizon && enemy.data().kind != Kind::Titan {
                let back = behind.normalize();
                let ahead = player - back * horizon * rng.range(1.0..1.3);
                enemy.teleport(out_of_sight(ahead, -back, players, horizon).into());
            }
        });
    }
}

/// Moves a point that is past one player's horizon on along `way`, until it is on no other's screen either.
pub fn out_of_sight(mut at: Vec2, way: Vec2, players: &Spots, horizon: f32) -> Vec2 {
    while players.nearest(at).at.distance(at) < 0.95 * horizon {
        at += way * 0.1 * horizon;
    }
    at
}

fn heading(streams: u32, turn: f32, rng: &mut Rng) -> Vec2 {
    if streams == 0 {
        return rng.direction();
    }
    let aside = rng.range(-0.17..0.17) + rng.range(-0.17..0.17);
    Vec2::from_angle(turn + (rng.below(streams) as f32 + aside) * TAU / streams as f32)
}

fn pick([mites, spores]: [f32; 2], rng: &mut Rng) -> Kind {
    match rng.range(0.0..1.0) {
        roll if roll < mites => Kind::Mite,
        roll if roll < mites + spores => Kind::Spore,
        _ => Kind::Grunt,
    }
}

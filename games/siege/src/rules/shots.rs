//! What is in the air, and the marks that it leaves for a moment.

use super::battle::Tally;
use super::kinds::{self, Harm, Unit};
use hotarubi_core::prelude::*;
use hotarubi_core::{Army, Restore};

/// An arrow hits the nearest foe within this of where it lands.
const ARROW_LUCK: f32 = 26.0;

#[derive(Clone, Copy, PartialEq, Eq, Checksum, Restore)]
pub enum Missile {
    Arrow,
    Brand,
    Pot,
    Bolt,
    Firework,
}

impl Missile {
    pub fn seconds_over(self, distance: f32) -> f32 {
        match self {
            Self::Arrow => 0.7 + distance / 330.0,
            Self::Brand => 0.45,
            Self::Pot | Self::Firework => 0.9,
            Self::Bolt => 0.05 + distance / 1_100.0,
        }
    }

    /// The height of its arc, as a share of the distance.
    fn loft(self) -> f32 {
        match self {
            Self::Bolt => 0.02,
            Self::Arrow | Self::Brand => 0.3,
            Self::Pot | Self::Firework => 0.45,
        }
    }
}

#[derive(Checksum, Restore)]
pub struct Shot {
    pub missile: Missile,
    /// Where it is seen, which is above where it is.
    pub seen_at: Smooth<Vec2>,
    pub heading: Vec2,
    from: Vec2,
    to: Vec2,
    flight: Timer,
    damage: f32,
    radius: f32,
}

#[derive(Clone, Copy, PartialEq, Checksum, Restore)]
pub enum Trace {
    Lightning { to: Vec2 },
    Ray { to: Vec2 },
    Blaze { radius: f32 },
    Starburst { radius: f32 },
}

#[derive(Checksum, Restore)]
pub struct Mark {
    pub at: Vec2,
    pub trace: Trace,
    pub life: Timer,
}

#[derive(Checksum, Restore)]
pub struct Shots {
    pub flying: Pool<Shot>,
    pub marks: Pool<Mark>,
}

impl Shots {
    pub fn new() -> Self {
        Self { flying: Pool::new(8_000), marks: Pool::new(400) }
    }

    pub fn clear(&mut self) {
        self.flying.clear();
        self.marks.clear();
    }

    /// With a `radius`, it hurts all that are within that of where it lands.
    pub fn launch(&mut self, missile: Missile, from: Vec2, to: Vec2, damage: f32, radius: f32) {
        let flight = Timer::after(missile.seconds_over(from.distance(to)));
        let (seen_at, heading) = (Smooth::new(from), Vec2::NEG_Y);
        self.flying.add(Shot { missile, seen_at, heading, from, to, flight, damage, radius });
    }

    pub fn fly(&mut self, army: &mut Army<Unit>, tally: &mut Tally, tick: &mut Tick) {
        let Self { flying, marks } = self;
        marks.retain(|mark| !mark.life.step());
        flying.retain(|shot| {
            if shot.flight.step() {
                land(shot, army, tally, marks, tick);
                return false;
            }
            let along = shot.flight.progress();
            let height = 4.0 * along * (1.0 - along) * shot.missile.loft() * shot.from.distance(shot.to);
            let at = shot.from.lerp(shot.to, along) - vec2(0.0, height);
            shot.heading = at - *shot.seen_at;
            shot.seen_at.move_to(at, tick);
            true
        });
    }
}

pub fn mark(marks: &mut Pool<Mark>, at: Vec2, trace: Trace) {
    let seconds = match trace {
        Trace::Lightning { .. } => 0.3,
        Trace::Ray { .. } => 0.2,
        Trace::Blaze { .. } => 1.1,
        Trace::Starburst { .. } => 2.2,
    };
    marks.add(Mark { at, trace, life: Timer::after(seconds) });
}

fn land(shot: &Shot, army: &mut Army<Unit>, tally: &mut Tally, marks: &mut Pool<Mark>, tick: &mut Tick) {
    let Shot { to, damage, radius, .. } = *shot;
    let harm = match shot.missile {
        Missile::Arrow => Harm::Arrow,
        Missile::Bolt => Harm::Bolt,
        Missile::Pot => Harm::Fire,
        Missile::Brand | Missile::Firework => Harm::Light,
    };
    if shot.missile == Missile::Arrow {
        let target = army.nearest(kinds::solid(), to, ARROW_LUCK).map(|foe| foe.handle());
        if let Some(mut foe) = target.and_then(|handle| army.get_mut(handle)) {
            tally.hurt(&mut foe, damage, harm, tick);
        }
        return;
    }
    army.in_circle_mut(kinds::foes(), to, radius, |mut foe| {
        let bulk = tally.bulk_of(foe.data().kind);
        // A wide foe that only grazes the blast would otherwise take its whole bulk's worth.
        if bulk == 1.0 || foe.at().distance(to) < radius + foe.data().kind.traits().radius {
            tally.hurt(&mut foe, damage * bulk, harm, tick);
        }
    });
    match shot.missile {
        Missile::Pot => {
            mark(marks, to, Trace::Blaze { radius });
            tick.burst(to, Burst::embers(14, ORANGE).speed(radius * 2.4).life(0.9).size(4.0));
            tick.play(Sound::EXPLOSION.gain(0.16).pitch(0.8));
        }
        Missile::Firework => {
            mark(marks, to, Trace::Starburst { radius });
            for (color, speed) in [(GOLD, 5.0), (PINK, 3.6), (CYAN, 2.2)] {
                tick.burst(to, Burst::sparks(70, color).speed(radius * speed).life(1.3).size(4.0));
            }
            tick.ripple(to, radius * 1.5, GOLD);
            tick.shake(0.3);
            tick.play(Sound::BOOM.gain(0.7));
        }
        Missile::Bolt => tick.burst(to, Burst::sparks(6, GOLD).speed(160.0).size(3.0)),
        Missile::Arrow | Missile::Brand => {}
    }
}

//! The kinds of enemy.

use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Checksum, Restore)]
pub enum Kind {
    /// The body of the horde.
    Grunt,
    /// Small and quick.
    Mite,
    /// Bursts when it dies, and takes its neighbours along.
    Spore,
    /// Wades through the rest.
    Brute,
    /// Stops, aims and dashes.
    Charger,
    /// Keeps its distance and shoots.
    Spitter,
    Titan,
}

pub struct Traits {
    pub radius: f32,
    pub mass: f32,
    /// Pixels a second.
    pub speed: f32,
    pub health: f32,
    /// What its touch takes from the player.
    pub damage: f32,
    pub experience: u32,
    pub color: Color,
}

const fn traits(body: [f32; 3], health: f32, damage: f32, experience: u32, color: Color) -> Traits {
    let [radius, mass, speed] = body;
    Traits { radius, mass, speed, health, damage, experience, color }
}

/// In the order of [`Kind`].
const TRAITS: [Traits; 7] = [
    traits([8.0, 1.0, 54.0], 22.0, 8.0, 10, RED),
    traits([6.0, 0.5, 92.0], 9.0, 5.0, 6, Color::hex(0xff7a45)),
    traits([8.0, 1.6, 44.0], 16.0, 8.0, 12, Color::hex(0xffb020)),
    traits([22.0, 24.0, 44.0], 260.0, 18.0, 150, Color::hex(0xa855f7)),
    traits([14.0, 12.0, 80.0], 90.0, 15.0, 70, PINK),
    traits([13.0, 8.0, 66.0], 70.0, 8.0, 70, Color::hex(0x818cf8)),
    traits([66.0, 3000.0, 92.0], 66_000.0, 30.0, 0, Color::hex(0xe935c1)),
];

pub const SKINS: [Skin; 7] = [
    Skin::circle(TRAITS[0].color).eyes(),
    Skin::polygon(3, TRAITS[1].color).glow(0.2),
    Skin::star(7, 0.68, TRAITS[2].color).glow(0.1),
    Skin::polygon(6, TRAITS[3].color).eyes().glow(1.6),
    Skin::star(3, 0.42, TRAITS[4].color).glow(2.2),
    Skin::star(4, 0.62, TRAITS[5].color).eyes().glow(2.0),
    Skin::circle(TRAITS[6].color),
];

impl Kind {
    pub fn traits(self) -> &'static Traits {
        &TRAITS[self as usize]
    }

    /// Whether it has a mind of its own, rather than only the crowd's steering.
    pub fn is_elite(self) -> bool {
        !matches!(self, Self::Grunt | Self::Mite | Self::Spore)
    }
}

/// The game's own columns in the crowd.
#[derive(Clone, Copy, Debug, Checksum, Restore)]
pub struct Enemy {
    pub kind: Kind,
    pub health: f32,
    pub flash: Flash,
    /// The number of the last shockwave to hit it, which throws it ahead of the wave's own front. Players
    /// in a shared run have two bits each.
    pub last_wave: u8,
}

/// Adds an enemy with `toughness` times its kind's health and `pace` times its speed, if there is room.
pub fn spawn(crowd: &mut Crowd<Enemy>, kind: Kind, at: Vec2, toughness: f32, pace: f32) -> Option<Handle> {
    let Traits { radius, mass, speed, health, .. } = *kind.traits();
    let enemy = Enemy { kind, health: health * toughness, flash: Flash::default(), last_wave: 0 };
    crowd.spawn(Agent::at(at.into()).radius(radius).mass(mass).speed(speed * pace), enemy).ok()
}

//! The game's own sounds.

use hotarubi_core::prelude::*;

pub const TITLE: Track = Track::new(11, Genre::Ambient, Scale::YonanukiMinor, 70.0);
pub const BOSS: Track = Track::new(29, Genre::Techno, Scale::Minor, 160.0);

pub const RING: Sound = Sound::new(Wave::Triangle, 1500.0).sweep_to(420.0).length(0.11).gain(0.13).echo(0.12);
pub const ORB: Sound = Sound::new(Wave::Saw, 900.0)
    .sweep_to(55.0)
    .length(0.7)
    .gain(0.2)
    .detune(30.0)
    .drive(0.3)
    .filter(Filter::LowPass, 7000.0)
    .filter_to(300.0)
    .echo(0.3)
    .layer(Sound::new(Wave::Sine, 140.0).sweep_to(40.0).length(0.45).gain(0.25));
pub const CHARGED: Sound =
    Sound::new(Wave::Bell, 1568.0).notes(&[0, 5], 0.05).length(0.3).gain(0.1).echo(0.2);
pub const SHIELD_UP: Sound =
    Sound::new(Wave::Bell, 523.25).notes(&[0, 7, 14], 0.03).length(0.3).gain(0.12).detune(12.0).echo(0.25);
pub const OVERHEAT: Sound = Sound::new(Wave::Square, 330.0)
    .notes(&[0, -6, -12], 0.07)
    .length(0.12)
    .gain(0.1)
    .filter(Filter::LowPass, 1800.0);
pub const WIND_UP: Sound = Sound::new(Wave::Saw, 110.0)
    .sweep_to(660.0)
    .attack(0.3)
    .length(0.6)
    .gain(0.1)
    .filter(Filter::LowPass, 2000.0);
pub const BOLT: Sound = Sound::SHOOT.pitch(0.45);

/// Loops, and their channels.
pub const CHARGE: (usize, Sound) = (0, Sound::new(Wave::Triangle, 220.0).vibrato(14.0, 0.6).gain(0.06));
pub const SHIELD_HUM: (usize, Sound) = (1, Sound::HUM);

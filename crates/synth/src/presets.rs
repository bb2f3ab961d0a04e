//! Ready-made sounds. Those that a game plays often are short and quiet.

use crate::Filter::{BandPass, HighPass, LowPass};
use crate::Sound;
use crate::Wave::{Bell, Noise, Saw, Sine, Square, Triangle};

impl Sound {
    /// A blow lands on an enemy.
    pub const HIT: Self = Self::new(Triangle, 320.0).sweep_to(60.0).length(0.08).gain(0.2);

    /// Something small is picked up.
    pub const GEM: Self = Self::new(Sine, 880.0).sweep_to(1320.0).length(0.06).gain(0.12);

    /// A rising C major arpeggio.
    pub const LEVEL_UP: Self =
        Self::new(Triangle, 523.25).notes(&[0, 4, 7, 12], 0.07).length(0.25).gain(0.25);

    /// Two bright bells, for a point scored.
    pub const CHIME: Self =
        Self::new(Bell, 1046.5).notes(&[0, 7], 0.06).length(0.45).gain(0.13).detune(4.0).echo(0.3);

    /// A light shot, fit for rapid fire.
    pub const SHOOT: Self = Self::new(Square, 1100.0)
        .sweep_to(280.0)
        .length(0.08)
        .gain(0.07)
        .filter(LowPass, 5000.0)
        .filter_to(1200.0);

    /// A heavy beam.
    pub const LASER: Self = Self::new(Saw, 2200.0)
        .sweep_to(160.0)
        .length(0.26)
        .gain(0.16)
        .detune(25.0)
        .filter(LowPass, 8000.0)
        .filter_to(700.0)
        .resonance(0.6)
        .echo(0.2);

    /// A crackle of electricity.
    pub const ZAP: Self = Self::new(Saw, 1500.0)
        .sweep_to(380.0)
        .vibrato(65.0, 9.0)
        .noise(0.3)
        .length(0.17)
        .gain(0.17)
        .filter(HighPass, 500.0)
        .echo(0.15)
        .layer(Self::new(Noise, 9000.0).length(0.035).gain(0.1));

    /// Something bursts.
    pub const EXPLOSION: Self = Self::new(Noise, 7000.0)
        .sweep_to(1200.0)
        .length(0.5)
        .gain(0.18)
        .filter(LowPass, 5000.0)
        .filter_to(220.0)
        .drive(0.25)
        .detune(30.0)
        .echo(0.1)
        .layer(Self::new(Sine, 150.0).sweep_to(40.0).length(0.3).gain(0.2).drive(0.2));

    /// Something huge bursts.
    pub const BOOM: Self = Self::new(Noise, 5000.0)
        .sweep_to(400.0)
        .hold(0.06)
        .length(1.5)
        .gain(0.35)
        .filter(LowPass, 3500.0)
        .filter_to(90.0)
        .drive(0.45)
        .detune(30.0)
        .echo(0.25)
        .layer(
            Self::new(Sine, 130.0).sweep_to(36.0).sweep_time(0.4).hold(0.08).length(1.2).gain(0.3).drive(0.3),
        );

    /// The player is hit.
    pub const HURT: Self = Self::new(Saw, 330.0)
        .sweep_to(75.0)
        .vibrato(32.0, 2.0)
        .noise(0.2)
        .hold(0.03)
        .length(0.28)
        .gain(0.22)
        .filter(LowPass, 3600.0)
        .filter_to(500.0)
        .drive(0.4)
        .layer(Self::new(Sine, 170.0).sweep_to(50.0).length(0.16).gain(0.22));

    /// A ball meets a wall.
    pub const BOUNCE: Self =
        Self::new(Triangle, 294.0).sweep_to(440.0).sweep_time(0.025).length(0.11).gain(0.24);

    /// A cursor moves.
    pub const BLIP: Self = Self::new(Square, 880.0).length(0.045).gain(0.07).filter(LowPass, 3200.0);

    /// A choice is made.
    pub const SELECT: Self = Self::new(Square, 659.25)
        .notes(&[0, 7], 0.055)
        .length(0.13)
        .gain(0.09)
        .filter(LowPass, 3400.0)
        .echo(0.15);

    /// A choice is undone.
    pub const BACK: Self =
        Self::new(Square, 523.25).notes(&[0, -5], 0.055).length(0.11).gain(0.09).filter(LowPass, 1900.0);

    /// Something heavy lands.
    pub const THUD: Self = Self::new(Sine, 190.0)
        .sweep_to(55.0)
        .sweep_time(0.07)
        .length(0.17)
        .gain(0.3)
        .drive(0.3)
        .layer(Self::new(Noise, 5000.0).length(0.05).gain(0.2).filter(LowPass, 1400.0));

    /// Something rushes past.
    pub const WHOOSH: Self = Self::new(Noise, 20_000.0)
        .attack(0.12)
        .length(0.38)
        .gain(0.45)
        .filter(BandPass, 450.0)
        .filter_to(4200.0)
        .resonance(0.45)
        .detune(30.0)
        .echo(0.15);

    /// A new power is gained.
    pub const POWER_UP: Self = Self::new(Square, 392.0)
        .notes(&[0, 4, 7, 12, 16, 19, 24], 0.042)
        .length(0.14)
        .gain(0.08)
        .filter(LowPass, 2200.0)
        .detune(8.0)
        .echo(0.3)
        .layer(Self::new(Triangle, 196.0).sweep_to(784.0).hold(0.2).length(0.38).gain(0.1));

    /// A row or a wave is cleared.
    pub const CLEAR: Self = Self::new(Bell, 783.99)
        .notes(&[0, 4, 7, 12, 16], 0.04)
        .length(0.35)
        .gain(0.1)
        .detune(6.0)
        .echo(0.35)
        .layer(
            Self::new(Noise, 20_000.0)
                .attack(0.03)
                .length(0.4)
                .gain(0.12)
                .filter(BandPass, 2000.0)
                .filter_to(9000.0),
        );

    /// Danger is coming. It also makes a good loop.
    pub const ALARM: Self = Self::new(Saw, 740.0)
        .notes(&[0, -5, 0, -5], 0.2)
        .attack(0.008)
        .hold(0.14)
        .length(0.22)
        .gain(0.13)
        .filter(LowPass, 2400.0)
        .detune(10.0)
        .echo(0.15);

    /// A fanfare.
    pub const WIN: Self = Self::new(Saw, 523.25)
        .notes(&[-5, 0, 4, 7, 4, 7, 12, 16], 0.1)
        .hold(0.04)
        .length(0.5)
        .gain(0.15)
        .filter(LowPass, 4000.0)
        .filter_to(1200.0)
        .detune(9.0)
        .echo(0.35)
        .layer(
            Self::new(Triangle, 130.81).notes(&[0, 7, 12], 0.3).hold(0.1).length(0.9).gain(0.16).echo(0.2),
        );

    /// A sinking phrase.
    pub const LOSE: Self = Self::new(Saw, 392.0)
        .notes(&[0, -2, -4, -7], 0.22)
        .hold(0.08)
        .length(0.6)
        .gain(0.16)
        .vibrato(5.5, 0.2)
        .filter(LowPass, 2000.0)
        .filter_to(400.0)
        .detune(10.0)
        .echo(0.3)
        .layer(Self::new(Triangle, 147.0).sweep_to(73.5).attack(0.05).hold(0.6).length(1.4).gain(0.12));

    /// An engine or a force field, for a loop.
    pub const HUM: Self = Self::new(Saw, 110.0)
        .attack(0.06)
        .length(0.6)
        .gain(0.07)
        .filter(LowPass, 650.0)
        .resonance(0.4)
        .detune(9.0)
        .vibrato(6.0, 0.1)
        .layer(Self::new(Sine, 55.0).attack(0.06).length(0.6).gain(0.04));
}

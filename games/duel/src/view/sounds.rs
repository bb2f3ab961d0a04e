//! The duel's own sounds, and the voice's calls.

use hotarubi_core::Filter::{BandPass, HighPass, LowPass};
use hotarubi_core::Wave::{Bell, Noise, Saw, Square, Triangle};
use hotarubi_core::prelude::*;

pub const BRUSH: Sound = Sound::new(Noise, 12_000.0).attack(0.03).gain(0.05).filter(BandPass, 2600.0);
pub const UNREAD: Sound = Sound::new(Triangle, 260.0).notes(&[0, -3], 0.09).length(0.14).gain(0.16);
pub const REFUSED: Sound =
    Sound::new(Square, 140.0).notes(&[0, 0], 0.1).length(0.08).gain(0.12).filter(LowPass, 1200.0);
/// It rises for as long as a beam charges.
pub const CHARGE: Sound = Sound::new(Saw, 110.0)
    .sweep_to(880.0)
    .attack(0.5)
    .hold(0.22)
    .length(0.85)
    .gain(0.1)
    .detune(18.0)
    .filter(LowPass, 500.0)
    .filter_to(5000.0)
    .resonance(0.6);
pub const LAUNCH: Sound = Sound::LASER.length(0.7).sweep_to(90.0).layer(Sound::THUD);
pub const FLIGHT: Sound = Sound::HUM.pitch(0.8);
pub const SHIELD: Sound = Sound::new(Triangle, 330.0)
    .sweep_to(990.0)
    .sweep_time(0.08)
    .length(0.45)
    .gain(0.16)
    .vibrato(18.0, 0.4)
    .detune(12.0)
    .echo(0.25);
pub const WASTED: Sound = Sound::new(Triangle, 660.0).sweep_to(140.0).length(0.3).gain(0.12);
pub const GUARD: Sound = Sound::new(Bell, 392.0)
    .length(0.55)
    .gain(0.24)
    .detune(20.0)
    .echo(0.2)
    .layer(Sound::new(Noise, 9000.0).length(0.22).gain(0.2).filter(HighPass, 1500.0));
pub const REFLECT: Sound = Sound::new(Bell, 1046.5)
    .notes(&[0, 7, 12, 19], 0.035)
    .length(0.7)
    .gain(0.16)
    .detune(8.0)
    .echo(0.4)
    .layer(Sound::LASER);
pub const CLASH: Sound = Sound::ZAP.length(0.35).layer(Sound::THUD);
pub const GRIND: Sound =
    Sound::new(Saw, 95.0).noise(0.45).vibrato(31.0, 3.0).drive(0.5).gain(0.12).filter(LowPass, 3000.0);

pub const SAY_PA: Sound = Sound::say("paa").pitch(1.3).echo(0.2);
pub const SAY_DO: Sound = Sound::say("doo").pitch(1.15).echo(0.2);
pub const SAY_FIGHT: Sound = Sound::say("faito").length(0.65).pitch(1.1).detune(8.0).echo(0.3);
pub const SAY_PERFECT: Sound = Sound::say("paafekuto").length(0.75).pitch(1.25).detune(8.0).echo(0.3);
pub const SAY_KO: Sound = Sound::say("kei ou").length(1.1).pitch(0.8).detune(8.0).echo(0.4);
pub const SAY_TIME: Sound = Sound::say("taimu").length(0.8).pitch(0.9).detune(8.0).echo(0.4);
pub const SAY_WIN: Sound = Sound::say("wiin").length(0.8).pitch(1.2).detune(8.0).echo(0.4);

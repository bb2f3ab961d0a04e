//! The drum kit, and the fills and builds that the dance genres share.
//!
//! Instruments have a gain of 1 and are levelled by volume, so that each decays by a full 40 dB.

use super::rhythm::{Pattern, pattern};
use super::{BAR_STEPS, Moment, Out, Part, Section};
use crate::Filter::{BandPass, HighPass};
use crate::Sound;
use crate::Wave::{Noise, Sine, Triangle};

const HISS: Sound = Sound::new(Noise, 24_000.0).gain(1.0);

pub(super) const KICK: Sound = Sound::new(Sine, 190.0)
    .sweep_to(50.0)
    .sweep_time(0.055)
    .hold(0.05)
    .length(0.33)
    .gain(1.0)
    .drive(0.12)
    .layer(Sound::new(Triangle, 1800.0).sweep_to(200.0).length(0.018).gain(0.4))
    .volume(0.2);

/// Three quick slaps, then a tail.
pub(super) const CLAP: Sound = HISS
    .length(0.24)
    .attack(0.02)
    .filter(BandPass, 1700.0)
    .resonance(0.2)
    .detune(20.0)
    .echo(0.12)
    .layer(HISS.notes(&[0, 1, -1], 0.01).length(0.03).filter(BandPass, 1300.0).resonance(0.4))
    .volume(0.2);

pub(super) const SNARE: Sound = HISS
    .length(0.18)
    .filter(BandPass, 3200.0)
    .echo(0.12)
    .layer(Sound::new(Triangle, 260.0).sweep_to(170.0).sweep_time(0.03).length(0.1).gain(0.6))
    .volume(0.13);

pub(super) const HAT: Sound = HISS.length(0.06).filter(HighPass, 7500.0).volume(0.05);
pub(super) const OPEN_HAT: Sound = HISS.length(0.24).filter(HighPass, 6500.0).detune(20.0).volume(0.05);
pub(super) const SHAKER: Sound =
    HISS.attack(0.015).length(0.11).filter(BandPass, 6500.0).resonance(0.4).volume(0.04);
pub(super) const RIM: Sound =
    Sound::new(Triangle, 820.0).sweep_to(520.0).noise(0.25).length(0.05).gain(1.0).echo(0.4).volume(0.07);

const TOM: Sound =
    Sound::new(Sine, 260.0).sweep_to(130.0).noise(0.04).length(0.25).gain(1.0).echo(0.15).volume(0.14);
const CRASH: Sound = HISS.length(2.4).filter(HighPass, 4200.0).detune(20.0).echo(0.3).volume(0.055);

/// Each is played on the last two beats of a section.
const FILLS: [Pattern; 4] =
    [pattern("x..x.xxx"), pattern("..x.xxxx"), pattern("x.xx.xx."), pattern(".xx.x.xx")];

/// Whether the kick and bass play: not in the break, and not on a section's last beat, to make room for the fill.
pub(super) fn is_driving(now: &Moment) -> bool {
    now.section != Section::Break && !now.in_last(3)
}

/// Noise that rises for this many steps.
pub(super) fn riser(now: &Moment, steps: u32) -> Sound {
    let seconds = now.seconds(steps);
    HISS.attack(seconds * 0.97)
        .length(seconds)
        .filter(BandPass, 350.0)
        .filter_to(7000.0)
        .resonance(0.5)
        .detune(20.0)
        .echo(0.4)
}

/// Marks the joins between sections: a fill or a build before each, and a crash after.
pub(super) fn transitions(now: &Moment, out: Out) {
    if now.elapsed() == 0 {
        out(Part::Front, CRASH);
    }
    if now.section == Section::Break {
        return build(now, out);
    }
    let dice = now.dice.about("fill").at(now.section as u32);
    if now.in_last(8) && now.hits(dice.pick(&FILLS)) {
        // Toms fall in pitch, from left to right.
        let along = (now.step - 8) as f32 / 7.0;
        let tom = TOM.pitch(1.3 - 0.6 * along).pan(along - 0.5);
        out(Part::Front, dice.about("drum").pick(&[tom, SNARE.volume(0.55 + 0.45 * along)]));
    } else if now.bar == 3 && now.step == 15 {
        out(Part::Front, SNARE.volume(0.5));
    }
}

/// Four bars of snare roll, ever faster, higher and louder, then a beat's rest before the drop.
fn build(now: &Moment, out: Out) {
    let Some(bar) = now.bar.checked_sub(4) else { return };
    if bar == 0 && now.step == 0 {
        out(Part::Back, riser(now, 4 * BAR_STEPS).volume(0.1));
    }
    let along = 2.0 * now.progress() - 1.0;
    if now.step.is_multiple_of([4, 2, 2, 1][bar as usize]) && !now.in_last(3) {
        out(Part::Front, SNARE.pitch(0.9 + 0.5 * along).volume(0.3 + 0.6 * along));
    }
}

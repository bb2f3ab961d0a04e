//! Slow pads, a harp-like figure and bells in a large room, over a heartbeat.

use super::Section::{Break, Lift, Peak, Theme};
use super::drums::{self, KICK, RIM, SHAKER};
use super::harmony::hz;
use super::rhythm::{Pattern, pattern};
use super::{Arrangement, BAR_STEPS, Mixing, Moment, Out, Part, SECTION_STEPS};
use crate::Filter::LowPass;
use crate::Sound;
use crate::Wave::{Bell, Saw, Sine, Triangle};

pub(super) const ARRANGEMENT: Arrangement = Arrangement {
    mixing: Mixing { duck: 0.2, reverb_seconds: 4.5 },
    bars_per_chord: 1,
    motif_rhythms: &[
        pattern("x.....x.x...x...x.....x........."),
        pattern("x...x.x.x.......x...x...x......."),
        pattern("x.......x...x.x.x.......x......."),
        pattern("x..x..x.....x...x..............."),
        pattern("x.x.x.......x...x.....x.x......."),
    ],
    play,
};

const HEARTBEATS: [Pattern; 3] =
    [pattern("x.........x....."), pattern("x..x....x......."), pattern("x.....x...x.....")];
const FIGURES: [[usize; 8]; 3] =
    [[0, 1, 2, 3, 4, 3, 2, 1], [0, 2, 1, 3, 2, 4, 3, 1], [0, 2, 3, 4, 1, 3, 2, 3]];

fn play(now: &Moment, out: Out) {
    pulse(now, out);
    if now.chord_changes {
        pad(now, out);
    }
    harp(now, out);
    bells(now, out);
}

fn pulse(now: &Moment, out: Out) {
    if now.elapsed() == SECTION_STEPS - BAR_STEPS {
        out(Part::Back, drums::riser(now, BAR_STEPS).length(now.seconds(BAR_STEPS) + 1.5).volume(0.02));
    }
    if now.section == Break {
        return;
    }
    if now.hits(now.dice.about("heartbeat").pick(&HEARTBEATS)) {
        let level = if now.step == 0 { 0.65 } else { 0.45 };
        out(Part::Kick, KICK.attack(0.004).drive(0.0).pitch(0.9).volume(level));
    }
    if now.section != Theme && now.step % 8 == 4 {
        out(Part::Front, RIM.volume(0.6).pan(-0.25));
    }
    let every = if now.section == Peak { 1 } else { 2 };
    if (now.section != Theme || now.bar >= 4) && now.step.is_multiple_of(every) {
        out(Part::Front, SHAKER.volume([0.6, 0.45, 1.2, 0.5][now.step as usize % 4]).pan(0.45));
    }
}

fn pad(now: &Moment, out: Out) {
    let bar = now.seconds(BAR_STEPS);
    let cutoff = match now.section {
        Theme => 700.0,
        Lift => 1000.0,
        Break => 600.0 + 900.0 * now.progress(),
        Peak => 1500.0,
    };
    // Each chord dies away as the next swells, and the filter breathes in and out over two bars.
    let (from, to) =
        if now.bar.is_multiple_of(2) { (cutoff, 1.8 * cutoff) } else { (1.6 * cutoff, 0.8 * cutoff) };
    for (voice, pitch) in now.chord.rich_voicing(52).into_iter().enumerate() {
        let saws = Sound::new(Saw, hz(pitch)).attack(bar * 0.2).hold(bar * 0.78).length(bar * 1.6).gain(1.0);
        let saws = saws.detune(4.0 + 1.5 * voice as f32).filter(LowPass, from).filter_to(to);
        out(Part::Back, saws.echo(0.5).volume(0.026));
    }
    let bass =
        Sound::new(Triangle, hz(now.chord.bass())).attack(0.06).hold(bar * 0.6).length(bar * 1.25).gain(1.0);
    out(
        Part::Back,
        bass.layer(bass.pitch(2.0).gain(0.3)).volume(if now.section == Break { 0.04 } else { 0.06 }),
    );
}

fn harp(now: &Moment, out: Out) {
    if now.step % 2 == 1 || (now.section == Theme && now.step % 4 == 2) {
        return;
    }
    let rung =
        now.dice.about("figure").at(u32::from(now.section == Break)).pick(&FIGURES)[now.step as usize / 2];
    let string = Sound::new(Triangle, hz(now.chord.arpeggio(57, rung))).attack(0.004).length(1.1).gain(1.0);
    let touch = now.dice.about("touch").at(now.elapsed()).pick(&[0.042, 0.051, 0.06]);
    out(Part::Back, string.echo(0.5).volume(touch).pan(0.3 * rung as f32 - 0.6));
}

fn bells(now: &Moment, out: Out) {
    let Some(note) = now.note else { return };
    let gate = now.seconds(note.steps);
    let bell =
        |pitch| Sound::new(Bell, hz(pitch)).attack(0.003).length(gate + 1.5).gain(1.0).detune(2.0).echo(0.55);
    if now.section == Break {
        let flute =
            Sound::new(Sine, hz(note.pitch + 12)).attack(0.12).hold(gate * 0.6).length(gate + 0.9).gain(1.0);
        return out(Part::Front, flute.drive(0.1).vibrato(4.8, 0.1).echo(0.6).volume(0.04));
    }
    let octave = if now.section == Peak { 12 } else { 0 };
    out(Part::Front, bell(note.pitch + octave).volume(0.09));
    if now.section != Theme && note.steps >= 4 {
        out(Part::Front, bell(note.harmony + octave).volume(0.04).pan(0.3));
    }
}

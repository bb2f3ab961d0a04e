//! Four on the floor, pumping saw chords, an arpeggio and a wide lead.

use super::Section::{Break, Lift, Peak, Theme};
use super::drums::{self, CLAP, HAT, KICK, OPEN_HAT};
use super::harmony::{A440, hz, ratio};
use super::rhythm::{Pattern, pattern};
use super::{Arrangement, BAR_STEPS, Mixing, Moment, Out, Part};
use crate::Filter::LowPass;
use crate::Sound;
use crate::Wave::{Bell, Saw, Sine, Square};

pub(super) const ARRANGEMENT: Arrangement = Arrangement {
    mixing: Mixing { duck: 0.7, reverb_seconds: 2.0 },
    bars_per_chord: 1,
    motif_rhythms: &[
        pattern("x..x..x.x.x.x...x..x..x.x......."),
        pattern("x..x..x...x.x...x..x..x...x....."),
        pattern("x.x.x..x..x.x...x.x.x..x..x....."),
        pattern("x...x.x.x..x..x.x...x.x.x......."),
        pattern("x..x..x..x..x.x.x..x..x.....x.x."),
        pattern("x.....x.x.x.x...x.....x.x..x...."),
    ],
    play,
};

const BASS_LINES: [Pattern; 4] =
    [pattern("..x."), pattern("..xx"), pattern("..x..xx...x..xx."), pattern("..x...x..x.x..x.")];
const ARPEGGIOS: [[usize; 8]; 4] =
    [[0, 1, 2, 3, 4, 3, 2, 1], [0, 2, 3, 0, 2, 3, 1, 2], [3, 2, 0, 3, 2, 0, 4, 2], [0, 3, 1, 3, 2, 3, 1, 4]];
const CHORD_STABS: [Pattern; 3] =
    [pattern("x..x..x...x..x.."), pattern("..x..x....x..x.x"), pattern("x..x..x.")];

fn play(now: &Moment, out: Out) {
    drums::transitions(now, out);
    if drums::is_driving(now) {
        beat(now, out);
        bass(now, out);
    }
    chords(now, out);
    arpeggio(now, out);
    lead(now, out);
}

fn beat(now: &Moment, out: Out) {
    if now.step.is_multiple_of(4) {
        out(Part::Kick, KICK);
    }
    if now.step % 8 == 4 {
        out(Part::Front, CLAP);
    }
    match (now.step % 4, now.section) {
        (2, Theme) => out(Part::Front, HAT.pan(0.2)),
        (2, _) => out(Part::Front, OPEN_HAT),
        (1, Peak) => out(Part::Front, HAT.volume(0.45).pan(0.4)),
        (3, Lift | Peak) => out(Part::Front, HAT.volume(0.65).pan(-0.4)),
        _ => {}
    }
}

fn bass(now: &Moment, out: Out) {
    let line = now.dice.about("bass").at(u32::from(now.section == Peak)).pick(&BASS_LINES);
    if !now.hits(line) {
        return;
    }
    let steps = line.gap_after(now.step).min(2);
    let shaped = |sound: Sound| {
        sound.attack(0.003).hold(now.seconds(steps) * 0.6).length(now.seconds(steps) * 1.5).gain(1.0)
    };
    let root = now.chord.bass();
    // Every second bar ends with a hop up the octave.
    let hop = if now.bar % 2 == 1 && now.step >= 13 { 12 } else { 0 };
    let growl = shaped(Sound::new(Saw, hz(root + hop)))
        .filter(LowPass, 1900.0)
        .filter_to(300.0)
        .resonance(0.3)
        .drive(0.2);
    let sub = shaped(Sound::new(Sine, hz(root))).gain(0.7);
    out(Part::Back, growl.layer(sub).volume(0.1));
}

fn chords(now: &Moment, out: Out) {
    let saws =
        |pitch: i32| Sound::new(Saw, hz(pitch)).gain(1.0).detune(9.0 + (pitch % 4) as f32 * 2.0).echo(0.25);
    if now.chord_changes {
        let (from, to, volume) = match now.section {
            Theme => (1200.0, 1500.0, 0.036),
            Lift => (1800.0, 2600.0, 0.034),
            Break => (700.0 + 2500.0 * now.progress(), 1000.0 + 3200.0 * now.progress(), 0.032),
            Peak => (4200.0, 4200.0, 0.032),
        };
        let bar = now.seconds(BAR_STEPS);
        let pad = |pitch| {
            saws(pitch).attack(0.03).hold(bar - 0.05).length(bar + 0.3).filter(LowPass, from).filter_to(to)
        };
        for pitch in now.chord.voicing(53) {
            out(Part::Back, pad(pitch).volume(volume));
        }
        if now.section == Break {
            let root = Sound::new(Sine, hz(now.chord.bass())).attack(0.05).hold(bar * 0.7).length(bar + 0.1);
            out(Part::Back, root.gain(1.0).drive(0.2).volume(0.05));
        }
    }
    if now.section == Peak && now.hits(now.dice.about("stabs").pick(&CHORD_STABS)) {
        for pitch in now.chord.voicing(62) {
            let stab = saws(pitch).hold(0.03).length(now.seconds(3)).filter(LowPass, 7000.0).filter_to(900.0);
            out(Part::Back, stab.volume(0.028));
        }
    }
}

fn arpeggio(now: &Moment, out: Out) {
    if now.section == Theme || (now.section == Break && now.bar < 4 && now.step % 2 == 1) {
        return;
    }
    let rung = now.dice.about("arpeggio").pick(&ARPEGGIOS)[now.step as usize % 8];
    let pluck = Sound::new(Square, hz(now.chord.arpeggio(67, rung))).length(now.seconds(2)).gain(1.0);
    let pluck = pluck.filter(LowPass, 2200.0 + 3000.0 * now.progress()).filter_to(700.0).echo(0.45);
    out(Part::Back, pluck.volume(0.03).pan(if now.step % 4 < 2 { -0.55 } else { 0.55 }));
}

fn lead(now: &Moment, out: Out) {
    let Some(note) = now.note else { return };
    let gate = now.seconds(note.steps.min(6));
    let voice =
        |wave| Sound::new(wave, A440).attack(0.004).hold(gate * 0.6).length(gate + 0.25).gain(1.0).echo(0.4);
    let wave = now.dice.about("lead").pick(&[Saw, Square]);
    let level = if wave == Saw { 1.0 } else { 0.65 };
    let wide = voice(Saw).detune(13.0).vibrato(5.5, 0.08).filter(LowPass, 5200.0).filter_to(2200.0);
    let sound = match now.section {
        Theme => voice(wave)
            .hold(gate * 0.3)
            .detune(5.0)
            .filter(LowPass, 3200.0)
            .filter_to(600.0)
            .volume(0.085 * level),
        Lift => wide.layer(voice(Square).filter(LowPass, 1800.0).gain(0.3)).volume(0.062),
        Break => voice(Bell).hold(0.0).length(gate + 1.0).echo(0.6).pitch(2.0).volume(0.07),
        Peak => wide.layer(wide.detune(19.0).pitch(2.0).gain(0.55)).volume(0.066),
    };
    out(Part::Front, sound.pitch(ratio(note.pitch)));
}

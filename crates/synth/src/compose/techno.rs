//! A rolling bass whose filter opens and closes over the loop, dubbed chord stabs and busy percussion.

use super::Section::{Break, Lift, Peak, Theme};
use super::drums::{self, CLAP, HAT, KICK, OPEN_HAT, RIM, SHAKER};
use super::harmony::{A440, hz, ratio};
use super::rhythm::{Pattern, pattern};
use super::{Arrangement, BAR_STEPS, Mixing, Moment, Out, Part};
use crate::Filter::LowPass;
use crate::Sound;
use crate::Wave::{Bell, Saw, Sine, Square};

const BARS_PER_CHORD: u32 = 2;

pub(super) const ARRANGEMENT: Arrangement = Arrangement {
    mixing: Mixing { duck: 0.6, reverb_seconds: 2.6 },
    bars_per_chord: BARS_PER_CHORD,
    motif_rhythms: &[
        pattern("x..x..x.....x...x..x..x........."),
        pattern("x.x...x..x..x...x.x...x........."),
        pattern("x..x....x.xx....x..x....x......."),
        pattern("x.....x..x..x.x.x.....x..x......"),
        pattern("x..x.x..x..x....x..x.x..x......."),
    ],
    play,
};

const BASS_LINES: [Pattern; 4] =
    [pattern(".xxx"), pattern("x.xx.xx.x.xx.x.x"), pattern("..xx.xxx..xx.x.x"), pattern(".xx.x.xx.xx.x.xx")];
const STABS: [Pattern; 4] = [
    pattern("..x......x......"),
    pattern("...x..x........."),
    pattern("..x...x....x...."),
    pattern("......x......x.."),
];
const RIMS: [Pattern; 3] =
    [pattern("...x......x..x.."), pattern(".......x.x....x."), pattern("...x..x....x....")];

fn play(now: &Moment, out: Out) {
    drums::transitions(now, out);
    percussion(now, out);
    bass(now, out);
    chords(now, out);
    lead(now, out);
}

fn percussion(now: &Moment, out: Out) {
    if now.section != Lift && now.hits(now.dice.about("rim").pick(&RIMS)) {
        out(Part::Front, RIM.pan(if now.bar.is_multiple_of(2) { -0.5 } else { 0.5 }));
    }
    if !drums::is_driving(now) {
        return;
    }
    if now.step.is_multiple_of(4) {
        out(Part::Kick, KICK.drive(0.25).length(0.38).volume(0.95));
    }
    if now.step % 8 == 4 && (now.section != Theme || now.bar >= 4) {
        out(Part::Front, CLAP.echo(0.25).volume(0.85));
    }
    let accent = [0.35, 0.5, 1.0, 0.6][now.step as usize % 4];
    let open = now.step % 4 == 2 && now.section != Theme;
    out(Part::Front, if open { OPEN_HAT } else { HAT.volume(accent).pan(0.3) });
    if now.section == Peak {
        out(Part::Front, SHAKER.volume(1.4 - accent).pan(-0.5));
    }
}

fn bass(now: &Moment, out: Out) {
    let root = now.chord.bass();
    if drums::is_driving(now) && now.step % 4 == 2 {
        let sub =
            Sound::new(Sine, hz(root)).attack(0.005).hold(now.seconds(1)).length(now.seconds(3)).gain(1.0);
        out(Part::Back, sub.volume(0.1));
    }
    if !now.hits(now.dice.about("bass").pick(&BASS_LINES)) || (now.section == Break && now.bar < 2) {
        return;
    }
    // One bar of leaps and accents, repeated: the filter supplies the change.
    let dice = now.dice.about("bass notes").at(now.step);
    let leap = dice.pick(&[0, 0, 0, 0, 12, 12, 7, 19]);
    let accent = dice.about("accent").pick(&[1.0, 1.0, 1.7]);
    let (from, to) = match now.section {
        Theme => (500.0, 1000.0),
        Lift => (1000.0, 2000.0),
        Break => (300.0, 2200.0),
        Peak => (2400.0, 600.0),
    };
    let cutoff = accent * (from + (to - from) * now.progress());
    let acid = Sound::new(Saw, hz(root + leap))
        .attack(0.002)
        .hold(now.seconds(1) * 0.55)
        .length(now.seconds(1) * 1.7);
    let acid = acid.gain(1.0).filter(LowPass, cutoff).filter_to(180.0).resonance(0.85).drive(0.35).echo(0.1);
    out(Part::Back, acid.volume(if now.section == Break { 0.06 } else { 0.08 }));
}

fn chords(now: &Moment, out: Out) {
    let saws = |pitch: i32| Sound::new(Saw, hz(pitch)).gain(1.0).detune(7.0 + (pitch % 3) as f32 * 2.0);
    if now.chord_changes {
        let span = now.seconds(BARS_PER_CHORD * BAR_STEPS);
        let volume = if matches!(now.section, Break | Peak) { 0.028 } else { 0.017 };
        for pitch in now.chord.voicing(55) {
            let pad = saws(pitch).attack(span * 0.15).hold(span * 0.82).length(span + 0.6);
            out(Part::Back, pad.filter(LowPass, 700.0).filter_to(2000.0).echo(0.4).volume(volume));
        }
    }
    if now.section != Break && now.hits(now.dice.about("stabs").pick(&STABS)) {
        for pitch in now.chord.rich_voicing(55) {
            let stab =
                saws(pitch).hold(0.03).length(0.3).filter(LowPass, 3200.0).filter_to(450.0).resonance(0.35);
            out(Part::Back, stab.echo(0.7).volume(0.042));
        }
    }
}

fn lead(now: &Moment, out: Out) {
    let Some(note) = now.note else { return };
    let gate = now.seconds(note.steps.min(4));
    let voice =
        |wave| Sound::new(wave, A440).attack(0.002).hold(gate * 0.25).length(gate + 0.3).gain(1.0).echo(0.55);
    let bleep = voice(Square).detune(6.0).filter(LowPass, 3000.0).filter_to(600.0).resonance(0.45);
    let sound = match now.section {
        Theme => voice(Bell).volume(0.06),
        Lift => bleep.volume(0.052),
        Break => voice(Bell).length(gate + 1.2).detune(5.0).volume(0.07),
        Peak => {
            bleep.layer(voice(Saw).detune(14.0).filter(LowPass, 3000.0).pitch(2.0).gain(0.6)).volume(0.052)
        }
    };
    out(Part::Front, sound.pitch(ratio(note.pitch)));
}

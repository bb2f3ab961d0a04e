//! Performs tracks, on two decks so that one can fade into the next.

use crate::Track;
use crate::bus::{BLOCK, Fader, SILENCE, Stereo, mix};
use crate::clip::{Clip, Playhead};
use crate::compose::{LOOP_STEPS, Part, Score};
use crate::space::Space;
use crate::voices::Voices;

const VOICES_PER_POOL: usize = 28;
/// The echo repeats every dotted eighth note, which falls between the beats.
const ECHO_STEPS: f32 = 3.0;
/// That echo at the slowest tempo, in seconds.
const LONGEST_ECHO: f32 = 1.125;
/// Steps that the backing takes to swell back after a kick.
const DUCK_STEPS: f32 = 3.0;
/// A clip at full scale then stays under the music's limiter.
const CLIP_GAIN: f32 = 0.42;

struct Deck {
    /// `None` when silent.
    track: Option<Track>,
    score: Option<Score>,
    head: Playhead,
    /// A track and its fade, waiting for the deck to fall silent.
    queued: Option<(Track, f32)>,
    fader: Fader,
    step: u32,
    frames_per_step: f64,
    frames_to_step: f64,
    front: Voices,
    back: Voices,
    space: Space,
    steps_since_kick: f32,
    back_gain: f32,
    sample_rate: f32,
}

impl Deck {
    fn new(sample_rate: f32) -> Self {
        Self {
            track: None,
            score: None,
            head: Playhead::new(0),
            queued: None,
            fader: Fader::at(0.0),
            step: 0,
            frames_per_step: 0.0,
            frames_to_step: 0.0,
            front: Voices::new(VOICES_PER_POOL, sample_rate),
            back: Voices::new(VOICES_PER_POOL, sample_rate),
            space: Space::new(LONGEST_ECHO, sample_rate),
            steps_since_kick: DUCK_STEPS,
            back_gain: 1.0,
            sample_rate,
        }
    }

    fn load(&mut self, track: Track, fade: f32) {
        let score = Score::new(track);
        self.front.clear();
        self.back.clear();
        self.space.reset(ECHO_STEPS * track.step_seconds(), 0.5, score.mixing().reverb_seconds);
        // Notes start without a click of their own, so a cut need not blunt the first beat.
        self.fader = Fader::at(if fade > 0.0 { 0.0 } else { 1.0 });
        self.fader.glide_to(1.0, fade, self.sample_rate);
        self.frames_per_step = f64::from(self.sample_rate) * 15.0 / f64::from(track.tempo_bpm);
        (self.step, self.frames_to_step, self.steps_since_kick) = (0, 0.0, DUCK_STEPS);
        (self.track, self.head) = (Some(track), Playhead::new(track.clip));
        self.score = (track.clip == 0).then_some(score);
    }

    fn render(&mut self, clips: &[Clip], out: &mut Stereo) {
        if self.fader.gain() == 0.0
            && let Some((track, fade)) = self.queued.take()
        {
            self.load(track, fade);
        }
        let (from, to) = self.fader.advance();
        if from == 0.0 && to == 0.0 {
            (self.track, self.score) = (None, None);
        }
        if self.track.is_some()
            && let Some(block) = self.head.read(clips, 1.0 / f64::from(self.sample_rate), true)
        {
            mix(out, &block, CLIP_GAIN * equal_power(from), CLIP_GAIN * equal_power(to));
        }
        let Some(score) = &self.score else { return };

        // The loop's end is just another step: notes and echoes ring on across it.
        if self.frames_to_step < BLOCK as f64 {
            let (wait, mut seed) = (self.frames_to_step as usize, self.step << 16);
            score.play(self.step, &mut |part, sound| {
                seed += 0x100;
                if part == Part::Kick {
                    self.steps_since_kick = 0.0;
                }
                if part == Part::Back { &mut self.back } else { &mut self.front }.play(&sound.0, wait, seed);
            });
            self.step = (self.step + 1) % LOOP_STEPS;
            self.frames_to_step += self.frames_per_step;
        }
        self.frames_to_step -= BLOCK as f64;

        let (mut front, mut back, mut send) = (SILENCE, SILENCE, [0.0; BLOCK]);
        self.front.render(&mut front, &mut send);
        self.back.render(&mut back, &mut send);
        self.space.render(&send, &mut back);

        let swell = (self.steps_since_kick / DUCK_STEPS).min(1.0);
        self.steps_since_kick += BLOCK as f32 / self.frames_per_step as f32;
        let wanted = 1.0 - score.mixing().duck * (1.0 - swell * swell * (3.0 - 2.0 * swell));
        let back_gain = self.back_gain + 0.25 * (wanted - self.back_gain);
        mix(&mut front, &back, self.back_gain, back_gain);
        self.back_gain = back_gain;

        // Two tracks are unrelated, so it is their powers that must sum to one in a crossfade.
        mix(out, &front, equal_power(from), equal_power(to));
    }
}

fn equal_power(position: f32) -> f32 {
    crate::oscillator::sine(position / 4.0)
}

pub(crate) struct Music {
    decks: [Deck; 2],
    wanted: Option<Track>,
}

impl Music {
    pub fn new(sample_rate: f32) -> Self {
        Self { decks: [Deck::new(sample_rate), Deck::new(sample_rate)], wanted: None }
    }

    pub fn change(&mut self, track: Option<Track>, fade: f32) {
        // Silence is not skipped, so that a cut can hurry a long fade.
        if track.is_some() && track == self.wanted {
            return;
        }
        self.wanted = track;
        for deck in &mut self.decks {
            deck.queued = None;
            deck.fader.glide_to(0.0, fade, deck.sample_rate);
        }
        let Some(track) = track else { return };
        let has_it = |deck: &&mut Deck| deck.track == Some(track);
        if let Some(deck) = self.decks.iter_mut().find(has_it) {
            return deck.fader.glide_to(1.0, fade, deck.sample_rate);
        }
        let [first, second] = &mut self.decks;
        let quieter = if first.fader.gain() <= second.fader.gain() { first } else { second };
        quieter.fader.glide_to(0.0, 0.0, quieter.sample_rate);
        quieter.queued = Some((track, fade));
    }

    pub fn render(&mut self, clips: &[Clip]) -> Stereo {
        let mut out = SILENCE;
        for deck in &mut self.decks {
            deck.render(clips, &mut out);
        }
        out
    }
}

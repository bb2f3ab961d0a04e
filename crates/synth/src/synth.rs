//! The mixer: effects and music, each with its own voices, limiter and volume.

use crate::bus::{BLOCK, Fader, SILENCE, Stereo, bounded, mix};
use crate::effects::Effects;
use crate::limiter::Limiter;
use crate::music::Music;
use crate::{Clip, Command};

/// The two ceilings sum to under 1. So nothing can clip, and no din of effects turns the music down.
const EFFECTS_CEILING: f32 = 0.55;
const MUSIC_CEILING: f32 = 0.44;
/// Seconds for a change of volume.
const VOLUME_GLIDE: f32 = 0.02;
const LONGEST_FADE: f32 = 60.0;

/// Turns [`Command`]s into samples. It allocates only in [`new`](Self::new) and [`add_clip`](Self::add_clip).
pub struct Synth {
    effects: Effects,
    music: Music,
    clips: Vec<Clip>,
    /// For the effects, then the music.
    channels: [(Limiter, Fader); 2],
    /// Mixing in whole blocks makes the output the same however the device slices it.
    block: Stereo,
    frames_taken: usize,
    sample_rate: f32,
}

impl Synth {
    /// The rate is in frames a second, clamped to between 8,000 and 384,000.
    pub fn new(sample_rate: f32) -> Self {
        let sample_rate = bounded(sample_rate, 8_000.0, 384_000.0);
        Self {
            effects: Effects::new(sample_rate),
            music: Music::new(sample_rate),
            clips: Vec::new(),
            channels: [EFFECTS_CEILING, MUSIC_CEILING]
                .map(|ceiling| (Limiter::new(ceiling, sample_rate), Fader::at(1.0))),
            block: SILENCE,
            frames_taken: BLOCK,
            sample_rate,
        }
    }

    /// Makes a clip playable. It replaces any of the same name.
    pub fn add_clip(&mut self, clip: Clip) {
        self.clips.retain(|known| known.id != clip.id);
        self.clips.push(clip);
    }

    /// Takes effect within 64 frames. Plays of one sound between two renders merge into a bigger one.
    pub fn apply(&mut self, command: Command) {
        match command {
            Command::Play(sound) => self.effects.play(sound.0),
            Command::StartLoop { id, sound } => self.effects.start_loop(id, sound.0),
            Command::StopLoop { id } => self.effects.stop_loops(|held| held == id),
            Command::StopLoops => self.effects.stop_loops(|_| true),
            Command::Music { track, fade } => self.music.change(track, bounded(fade, 0.0, LONGEST_FADE)),
            Command::Volume { effects, music } => {
                for ((_, fader), volume) in self.channels.iter_mut().zip([effects, music]) {
                    if !volume.is_nan() {
                        fader.glide_to(volume.clamp(0.0, 1.0), VOLUME_GLIDE, self.sample_rate);
                    }
                }
            }
        }
    }

    /// Overwrites `out` with the next frames, left then right, each within ±1.
    pub fn render(&mut self, out: &mut [[f32; 2]]) {
        for frame in out {
            if self.frames_taken == BLOCK {
                self.mix_block();
            }
            *frame = self.block[self.frames_taken];
            self.frames_taken += 1;
        }
    }

    fn mix_block(&mut self) {
        (self.block, self.frames_taken) = (SILENCE, 0);
        let sources = [self.effects.render(&self.clips), self.music.render(&self.clips)];
        for ((limiter, fader), source) in self.channels.iter_mut().zip(&sources) {
            let (from, to) = fader.advance();
            mix(&mut self.block, &limiter.process(source), from, to);
        }
    }
}

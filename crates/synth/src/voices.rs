//! A fixed pool of voices.

use crate::bus::{Mono, Stereo, flush};
use crate::sound::Recipe;
use crate::voice::{Life, Voice, semitones_to_ratio};

pub(crate) struct Voices {
    /// Never grows past its first capacity.
    playing: Vec<Voice>,
    /// Where dropped voices left off. Easing from there to zero avoids a click.
    remainder: [f32; 2],
    sample_rate: f32,
}

impl Voices {
    pub fn new(capacity: usize, sample_rate: f32) -> Self {
        Self { playing: Vec::with_capacity(capacity), remainder: [0.0; 2], sample_rate }
    }

    /// Starts a voice for each note of each layer, after `wait` frames. `seed` picks its noise.
    pub fn play(&mut self, recipe: &Recipe, wait: usize, seed: u32) {
        for layer in recipe.audible_layers() {
            for (index, &semitones) in layer.notes().iter().enumerate() {
                let wait = wait + (index as f32 * layer.note_spacing * self.sample_rate) as usize;
                let layer = layer.transposed(semitones_to_ratio(semitones.into()));
                self.add(Voice::new(layer, recipe.volume, recipe.pan, Life::Once, wait, seed ^ index as u32));
            }
        }
    }

    /// Starts loop `id`, or changes it in place so that its pitch and level can follow the game.
    pub fn hold(&mut self, id: u32, recipe: &Recipe) {
        let mut count = 0;
        for layer in recipe.audible_layers() {
            let life = Life::Held(id, count);
            match self.playing.iter_mut().find(|voice| voice.life == life) {
                Some(voice) => (voice.layer, voice.volume, voice.pan) = (layer, recipe.volume, recipe.pan),
                None => self.add(Voice::new(layer, recipe.volume, recipe.pan, life, 0, id ^ count as u32)),
            }
            count += 1;
        }
        self.release(|held, layer| held == id && layer >= count);
    }

    /// Fades out the held voices that `chosen` picks by loop id and layer.
    pub fn release(&mut self, chosen: impl Fn(u32, usize) -> bool) {
        for voice in &mut self.playing {
            if matches!(voice.life, Life::Held(id, layer) if chosen(id, layer)) {
                voice.life = Life::Released(1.0);
            }
        }
    }

    pub fn clear(&mut self) {
        self.playing.clear();
        self.remainder = [0.0; 2];
    }

    pub fn render(&mut self, dry: &mut Stereo, send: &mut Mono) {
        self.playing.retain_mut(|voice| voice.render(dry, send, self.sample_rate));
        if self.remainder != [0.0; 2] {
            for frame in dry {
                self.remainder = self.remainder.map(|sample| flush(sample * 0.99));
                frame[0] += self.remainder[0];
                frame[1] += self.remainder[1];
            }
        }
    }

    fn add(&mut self, voice: Voice) {
        if self.playing.len() < self.playing.capacity() {
            return self.playing.push(voice);
        }
        let least = self.playing.iter_mut().min_by(|a, b| a.worth().total_cmp(&b.worth()));
        if let Some(least) = least.filter(|least| least.worth() < voice.worth()) {
            let [left, right] = core::mem::replace(least, voice).last_frame();
            self.remainder = [self.remainder[0] + left, self.remainder[1] + right];
        }
    }
}

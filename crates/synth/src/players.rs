//! Clips that are playing as effects.

use crate::bus::{BLOCK, Fader, Mono, Stereo};
use crate::clip::{Clip, Playhead};
use crate::sound::Recipe;
use crate::voice::{RELEASE, pan_gains};

const AUDIBLE: usize = 24;
/// The rest is room for those that are fading out.
const MOST: usize = 2 * AUDIBLE;
/// A clip at full scale then stays under the effects' limiter.
const GAIN: f32 = 0.5;

struct Player {
    head: Playhead,
    recipe: Recipe,
    /// The id of the loop that it is.
    held: Option<u32>,
    is_stopping: bool,
    fader: Fader,
    /// Left and right, as the last block ended.
    gains: [f32; 2],
}

impl Player {
    fn stop(&mut self, seconds: f32, sample_rate: f32) {
        self.is_stopping = true;
        self.fader.glide_to(0.0, seconds, sample_rate);
    }
}

fn levels(recipe: &Recipe) -> [f32; 2] {
    pan_gains(recipe.pan).map(|gain| gain * recipe.volume * GAIN)
}

pub(crate) struct Players {
    /// Oldest first. Never grows past its first capacity.
    playing: Vec<Player>,
    sample_rate: f32,
}

impl Players {
    pub fn new(sample_rate: f32) -> Self {
        Self { playing: Vec::with_capacity(MOST), sample_rate }
    }

    /// With `held`, it starts that loop, or changes it in place.
    pub fn play(&mut self, recipe: Recipe, held: Option<u32>) {
        let is_it = |player: &&mut Player| held.is_some() && player.held == held && !player.is_stopping;
        match self.playing.iter_mut().find(is_it) {
            Some(player) if player.head.clip == recipe.clip => return player.recipe = recipe,
            Some(player) => player.stop(RELEASE, self.sample_rate),
            None => {}
        }
        if recipe.clip == 0 || self.playing.len() == MOST {
            return;
        }
        let audible = self.playing.iter_mut().filter(|player| player.held.is_none() && !player.is_stopping);
        audible.rev().skip(AUDIBLE - 1).for_each(|oldest| oldest.stop(0.0, self.sample_rate));
        let (head, fader, gains) = (Playhead::new(recipe.clip), Fader::at(1.0), levels(&recipe));
        self.playing.push(Player { head, recipe, held, is_stopping: false, fader, gains });
    }

    pub fn stop_loops(&mut self, chosen: impl Fn(u32) -> bool) {
        let loops = self.playing.iter_mut().filter(|player| player.held.is_some_and(&chosen));
        loops.for_each(|player| player.stop(RELEASE, self.sample_rate));
    }

    pub fn render(&mut self, clips: &[Clip], dry: &mut Stereo, send: &mut Mono) {
        self.playing.retain_mut(|Player { head, recipe, held, fader, gains, .. }| {
            let pace = f64::from(recipe.pitch) / f64::from(self.sample_rate);
            let Some(block) = head.read(clips, pace, held.is_some()) else { return false };
            let (_, fade) = fader.advance();
            let from = std::mem::replace(gains, levels(recipe).map(|gain| gain * fade));
            for (index, frame) in block.into_iter().enumerate() {
                let part = (index + 1) as f32 / BLOCK as f32;
                let [left, right] =
                    [0, 1].map(|side| frame[side] * (from[side] + (gains[side] - from[side]) * part));
                dry[index] = [dry[index][0] + left, dry[index][1] + right];
                send[index] += 0.5 * recipe.layers[0].echo * (left + right);
            }
            fade > 0.0
        });
    }
}

//! The game's sounds and loops. Those asked for together are merged before they take voices.

use crate::bus::{BLOCK, SILENCE, Stereo};
use crate::clip::Clip;
use crate::players::Players;
use crate::sound::Recipe;
use crate::space::Space;
use crate::voices::Voices;

const VOICES: usize = 48;
/// Loops have their own, so that no flood of hits can end one.
const LOOP_VOICES: usize = 16;
/// Different sounds that can start together.
const MAX_GROUPS: usize = 32;
/// Pitches at which one sound can start together. More would only blur.
const PITCHES_PER_SOUND: usize = 3;
const ECHO_SECONDS: f32 = 0.14;
const REVERB_SECONDS: f32 = 1.1;

/// Plays of one sound, merged. Adding identical waves would make them louder and no bigger.
struct Group {
    /// With the volume of its loudest play, and the mean pan.
    recipe: Recipe,
    /// The sum of the squared volumes.
    power: f32,
}

impl Group {
    fn absorb(&mut self, play: &Recipe) {
        let power = play.volume * play.volume;
        self.power += power;
        self.recipe.pan += (play.pan - self.recipe.pan) * power / self.power;
        self.recipe.volume = self.recipe.volume.max(play.volume);
    }

    /// Each doubling of the count makes it a little louder, longer, wider and rougher.
    fn merged(&self) -> Recipe {
        let mut recipe = self.recipe;
        let doublings = libm::log2f(self.power / (recipe.volume * recipe.volume)).clamp(0.0, 10.0);
        recipe.volume *= 1.0 + 0.15 * doublings;
        for layer in &mut recipe.layers {
            layer.length *= 1.0 + 0.07 * doublings;
            layer.detune_cents += 2.5 * doublings;
            layer.drive = layer.drive.max(0.02 * doublings);
            layer.echo = layer.echo.max(0.012 * doublings);
        }
        recipe
    }
}

pub(crate) struct Effects {
    /// What has been asked for since the last block. Never grows past its first capacity.
    starting: Vec<Group>,
    voices: Voices,
    loops: Voices,
    players: Players,
    space: Space,
    noise_seed: u32,
}

impl Effects {
    pub fn new(sample_rate: f32) -> Self {
        let mut space = Space::new(ECHO_SECONDS, sample_rate);
        space.reset(ECHO_SECONDS, 0.3, REVERB_SECONDS);
        Self {
            starting: Vec::with_capacity(MAX_GROUPS),
            voices: Voices::new(VOICES, sample_rate),
            loops: Voices::new(LOOP_VOICES, sample_rate),
            players: Players::new(sample_rate),
            space,
            noise_seed: 0,
        }
    }

    pub fn play(&mut self, recipe: Recipe) {
        let Some(recipe) = recipe.checked() else { return };
        let distance = |group: &Group| (group.recipe.pitch - recipe.pitch).abs();
        let mut pitches = 0;
        let alike = self
            .starting
            .iter_mut()
            .filter(|group| group.recipe.clip == recipe.clip && group.recipe.layers == recipe.layers);
        let nearest = alike.inspect(|_| pitches += 1).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        if let Some(nearest) = nearest.filter(|group| distance(group) == 0.0 || pitches >= PITCHES_PER_SOUND)
        {
            return nearest.absorb(&recipe);
        }
        let group = Group { recipe, power: recipe.volume * recipe.volume };
        if self.starting.len() < MAX_GROUPS {
            return self.starting.push(group);
        }
        let worth = |Group { recipe, .. }: &Group| {
            recipe.volume
                * if recipe.clip == 0 { recipe.layers[0].gain * recipe.layers[0].length } else { 1.0 }
        };
        let least = self.starting.iter_mut().min_by(|a, b| worth(a).total_cmp(&worth(b)));
        if let Some(least) = least.filter(|least| worth(least) < worth(&group)) {
            *least = group;
        }
    }

    pub fn start_loop(&mut self, id: u32, recipe: Recipe) {
        match recipe.checked() {
            Some(recipe) => {
                self.loops.hold(id, &recipe);
                self.players.play(recipe, Some(id));
            }
            None => self.stop_loops(|held| held == id),
        }
    }

    pub fn stop_loops(&mut self, chosen: impl Fn(u32) -> bool) {
        self.loops.release(|id, _| chosen(id));
        self.players.stop_loops(chosen);
    }

    pub fn render(&mut self, clips: &[Clip]) -> Stereo {
        for group in self.starting.drain(..) {
            self.noise_seed = self.noise_seed.wrapping_add(0x100);
            let recipe = group.merged();
            self.voices.play(&recipe, 0, self.noise_seed);
            self.players.play(recipe, None);
        }
        let (mut out, mut send) = (SILENCE, [0.0; BLOCK]);
        self.voices.render(&mut out, &mut send);
        self.loops.render(&mut out, &mut send);
        self.players.render(clips, &mut out, &mut send);
        self.space.render(&send, &mut out);
        out
    }
}

//! A run's effects together, and those on the whole screen: shake, flashes and hit-stop.

use super::audio::AudioWishes;
use super::echoes::Echoes;
use super::particles::Particles;
use super::particles3d::Particles3d;
use crate::art::Color;
use crate::draw::Frame;
use crate::math::{DT, TICK_RATE, sin, ticks};
use glam::{Vec2, vec2};

const TRAUMA_DECAY_PER_SECOND: f32 = 1.8;
const FULL_SHAKE_PIXELS: f32 = 18.0;
const LONGEST_HIT_STOP: f32 = 0.25;
/// More than a third of a second, so that no second holds four flashes.
const FLASH_GAP_TICKS: u32 = TICK_RATE / 3 + 1;
const FLASH_TICKS: f32 = 14.0;

pub struct Effects {
    pub(crate) particles: Particles,
    pub(crate) particles3d: Particles3d,
    pub audio: AudioWishes,
    /// In a run that is played together.
    pub(crate) echoes: Option<Box<Echoes>>,
    screen: Screen,
}

#[derive(Default)]
struct Screen {
    /// Effects keep their own time, which runs on after the rules have ended.
    clock: u32,
    trauma: f32,
    frozen_ticks: u32,
    flash: Option<(u32, Color)>,
}

impl Effects {
    pub fn new(max_particles: usize) -> Self {
        Self {
            particles: Particles::new(max_particles),
            particles3d: Particles3d::new(max_particles),
            audio: AudioWishes::new(),
            echoes: None,
            screen: Screen::default(),
        }
    }

    pub fn reset(&mut self) {
        self.particles.reset();
        self.particles3d.reset();
        self.audio.begin_tick();
        self.screen = Screen::default();
    }

    /// Begins a tick of the rules. One that has been run before takes none of the effects' own time.
    pub(crate) fn begin(&mut self, tick: u32, is_repeat: bool) {
        let is_later = self.echoes.as_mut().is_none_or(|echoes| echoes.begin(tick));
        if is_later && !is_repeat { self.begin_tick() } else { self.audio.begin_tick() }
    }

    pub fn begin_tick(&mut self) {
        let screen = &mut self.screen;
        screen.clock += 1;
        screen.trauma = (screen.trauma - TRAUMA_DECAY_PER_SECOND * DT).max(0.0);
        screen.frozen_ticks = screen.frozen_ticks.saturating_sub(1);
        self.particles.clock = screen.clock;
        self.audio.begin_tick();
    }

    pub fn add_trauma(&mut self, trauma: f32, limit: f32) {
        // `max` and `min` drop a NaN, and a hit never calms a shake that is already past its limit.
        let raised = (self.screen.trauma + trauma.max(0.0)).min(limit).min(1.0);
        self.screen.trauma = self.screen.trauma.max(raised);
    }

    pub fn particle_count(&self) -> usize {
        self.particles.usage()
    }

    pub fn trauma(&self) -> f32 {
        self.screen.trauma
    }

    pub fn hit_stop(&mut self, seconds: f32) {
        // A stop cannot be lengthened, or a stream of hits would freeze the picture for good. The two extra
        // ticks keep the next one off until a moving picture has been shown.
        if self.screen.frozen_ticks == 0 && ticks(seconds) > 0 {
            self.screen.frozen_ticks = ticks(seconds.min(LONGEST_HIT_STOP)) + 2;
        }
    }

    /// The tick that the hit-stop in force ends on, which tells it from the next.
    pub fn frozen_until(&self) -> Option<u32> {
        (self.screen.frozen_ticks > 2).then(|| self.screen.clock + self.screen.frozen_ticks - 2)
    }

    pub fn flash(&mut self, color: Color) {
        if self.screen.flash.is_none_or(|(last, _)| self.screen.clock - last >= FLASH_GAP_TICKS) {
            self.screen.flash = Some((self.screen.clock, color));
        }
    }

    /// The camera's offset in logical pixels. Its direction wanders; its length is exact.
    pub fn shake(&self, blend: f32) -> Vec2 {
        let time = (self.screen.clock % 100_000) as f32 + blend;
        let wobble =
            vec2(sin(time * 1.9) + 0.6 * sin(time * 0.83), sin(time * 1.53 + 1.0) + 0.6 * sin(time * 2.3));
        wobble.normalize_or(Vec2::X) * self.screen.trauma * self.screen.trauma * FULL_SHAKE_PIXELS
    }

    pub fn draw(&self, frame: &mut Frame, blend: f32) {
        frame.enter_world();
        self.particles.draw(frame, blend);
        frame.in_each_scene_inset(|frame| self.particles.draw(frame, blend));
        self.particles3d.draw(frame, self.screen.clock, blend);
        frame.list.shake = self.shake(blend);
        if let Some((start, color)) = self.screen.flash {
            let left = (1.0 - (self.screen.clock - start) as f32 / FLASH_TICKS).max(0.0);
            frame.list.flash = color.alpha(0.4 * left * left);
        }
    }
}

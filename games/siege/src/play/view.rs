//! The camera, and how dark it is.

use super::actions::{ZOOM_IN, ZOOM_OUT};
use crate::rules::siege::{Phase, Siege};
use crate::rules::{land, sandbox};
use hotarubi_core::prelude::*;
use hotarubi_core::{Player, Restore};
use std::ops::RangeInclusive;

/// Of the screen, a second.
const PAN_SPEED: f32 = 460.0;
/// It shows the whole ring of crags.
pub const OVERVIEW: f32 = 0.36;

#[derive(Default, Checksum, Restore)]
pub struct View {
    pub center: Smooth<Vec2>,
    pub zoom: Smooth<f32>,
    /// From 0 by day to 1 at night.
    pub darkness: Smooth<f32>,
    /// Where the story leads the camera, with what zoom, until the player takes it.
    lead: Option<(Vec2, f32)>,
}

/// The corner of the world.
pub fn corner(siege: &Siege) -> Vec2 {
    if siege.phase == Phase::Sandbox { sandbox::CORNER } else { land::CORNER }
}

fn zooms(siege: &Siege) -> RangeInclusive<f32> {
    if siege.phase == Phase::Sandbox { 0.1..=1.8 } else { 0.2..=1.8 }
}

impl View {
    pub fn opening(siege: &Siege) -> Self {
        let front = siege.night().passes().next().map_or(Vec2::ZERO, |pass| siege.land.passes[pass].at(9.5));
        let (center, zoom, darkness) = match siege.phase {
            Phase::Sandbox => (Vec2::ZERO, 0.4, 0.0),
            Phase::Night => (Vec2::ZERO, OVERVIEW, 1.0),
            _ => (front, 0.62, 0.0),
        };
        Self {
            center: Smooth::new(center),
            zoom: Smooth::new(zoom),
            darkness: Smooth::new(darkness),
            lead: None,
        }
    }

    pub fn camera(&self) -> Camera {
        Camera::new(*self.center, *self.zoom)
    }

    fn move_to(&mut self, center: Vec2, zoom: f32, siege: &Siege, tick: &Tick) {
        let (zooms, corner) = (zooms(siege), corner(siege) * 0.9);
        self.center.move_to(center.clamp(-corner, corner), tick);
        self.zoom.move_to(zoom.clamp(*zooms.start(), *zooms.end()), tick);
    }

    pub fn look_at(&mut self, point: Vec2) {
        self.lead = Some((point, *self.zoom));
    }

    /// By the stick, the zoom keys, a pinch, and whatever `carried` the ground across the screen.
    pub fn steer(&mut self, input: Player, carried: Vec2, siege: &Siege, tick: &Tick) {
        let mut camera = self.camera();
        if let Some(pinch) = input.pinch() {
            camera = camera.pinched(pinch, input.screen(), zooms(siege));
        }
        let center = camera.center + (input.stick() * PAN_SPEED * DT - carried) / camera.zoom;
        let zoom = match (input.held(ZOOM_IN), input.held(ZOOM_OUT)) {
            (true, false) => camera.zoom * 1.025,
            (false, true) => camera.zoom / 1.025,
            _ => camera.zoom,
        };
        if (center, zoom) != (*self.center, *self.zoom) {
            self.lead = None;
            self.move_to(center, zoom, siege, tick);
        }
    }

    /// Dusk and dawn. Each dawn draws back to show where the next night comes from.
    pub fn follow_story(&mut self, siege: &Siege, tick: &Tick) {
        let darkness = match siege.phase {
            Phase::Night | Phase::Over(Outcome::Lost) => 1.0,
            Phase::Day if siege.length() - siege.clock < ticks(8.0) => 0.35,
            Phase::Sunrise => 1.0 - siege.clock as f32 / siege.length() as f32,
            _ => 0.0,
        };
        self.darkness.move_to(self.darkness.blend(darkness, 0.03), tick);
        if siege.phase == Phase::Sunrise && siege.clock < 5 {
            self.lead = Some((vec2(0.0, 30.0), OVERVIEW));
        }
        if let Some((center, zoom)) = self.lead {
            self.move_to(self.center.lerp(center, 0.1), self.zoom.blend(zoom, 0.06), siege, tick);
        }
    }
}

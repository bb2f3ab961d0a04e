//! Drawing within a part of the screen: clips, and second views of the world.

use super::frame::{Frame, MAX_CLIPS, REACH, Target};
use super::list::{Inset, Plane};
use crate::art::Camera;
use crate::math::Rect;

const MAX_INSETS: usize = 8;

impl Frame {
    /// Keeps all that `draw` draws within `area`, which is seen through the camera in use. Clips nest. Past 1,024 in
    /// a frame, `draw` is not called.
    pub fn clip(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) {
        if let Some(outer) = self.begin_clip(area) {
            draw(self);
            self.target.clip = outer;
        }
    }

    /// Gives the clip to go back to.
    pub(crate) fn begin_clip(&mut self, area: Rect) -> Option<u16> {
        let (mut area, outer) = (self.area_on_screen(area), self.target.clip);
        if let Some(&outer) = self.list.clips.get(usize::from(outer).wrapping_sub(1)) {
            area = area.within(outer);
        }
        (self.list.clips.len() < MAX_CLIPS).then(|| {
            self.list.clips.push(area);
            self.target.clip = self.list.clips.len() as u16;
            outer
        })
    }

    /// A second view of the world, in `area` of the screen: `draw` draws it through `camera`, which looks at the middle
    /// of that area. The web build needs the feature `views`.
    ///
    /// After [`hud`](Self::hud) it is a part of the HUD, as a minimap is. Otherwise it lies over the rest of the scene,
    /// with bloom, shake and particles, as half of a split screen does. 3D is not drawn in it.
    ///
    /// A crowd or a sprite set that this picture has drawn is not packed again: its agents keep the skin numbers or the
    /// poses that they were given. Figures too small to make out are drawn as dots.
    ///
    /// # Panics
    /// Past eight in a frame, or within another.
    pub fn inset(&mut self, area: Rect, camera: Camera, draw: impl FnOnce(&mut Self)) {
        assert!(
            self.target.inset == 0 && self.list.insets.len() < MAX_INSETS,
            "a frame takes eight insets, side by side"
        );
        let inset =
            Inset { area, plane: self.target.plane, camera: self.list.camera, first_entry: self.mark() };
        self.list.insets.push(inset);
        self.within_inset(self.list.insets.len() - 1, |frame| {
            frame.rect(area.center, area.size + 2.0 * REACH, frame.list.look.backdrop).layer(i8::MIN);
            frame.camera(camera);
            draw(frame);
            frame.list.insets.last_mut().expect("it was pushed").camera = frame.list.camera;
        });
    }

    /// Calls `draw` through the last camera of each inset in the scene.
    pub(crate) fn in_each_scene_inset(&mut self, draw: impl Fn(&mut Self)) {
        for index in 0..self.list.insets.len() {
            let Inset { plane, camera, .. } = self.list.insets[index];
            if plane == Plane::Scene {
                self.within_inset(index, |frame| {
                    frame.list.camera = camera;
                    frame.enter_world();
                    draw(frame);
                });
            }
        }
    }

    /// `draw` starts in logical pixels.
    fn within_inset(&mut self, index: usize, draw: impl FnOnce(&mut Self)) {
        let (Inset { area, plane, .. }, outer, outer_camera) =
            (self.list.insets[index], self.target, self.list.camera);
        let camera = Camera::new(self.list.screen / 2.0, 1.0);
        self.target = Target { plane, camera, window: area, clip: outer.clip, inset: index as u8 + 1 };
        self.clip(area, draw);
        self.target = outer;
        self.list.camera = outer_camera;
    }
}

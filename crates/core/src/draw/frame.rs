//! What `draw` is given: a list of shapes, sprites, texts and crowds that is refilled for each picture.

use super::list::{DrawList, Entry, Item, MAX_COSTUMES, MAX_SKINS, Plane};
use super::packing::Packed;
use super::space::Space;
use crate::art::{Camera, Color, Font, Look};
use crate::language::{Language, Phrase};
use crate::math::{Animated, Moment, Rect};
use crate::state::reuse;
use glam::Vec2;

/// Room that the game cannot use up, so that menus are drawn even over a full frame.
const MENU_ENTRIES: usize = 1024;
pub(super) const MENU_BYTES: usize = 8 << 10;
pub(super) const GAME_BYTES: usize = 64 << 10;
pub(super) const MAX_GAUGES: usize = 16;
/// How far past the screen a sprite can still be seen, by the shake, in logical pixels.
pub(super) const REACH: f32 = 20.0;

/// A name, how much is used, and the capacity.
pub type Gauge = (&'static str, usize, usize);

/// What a game's frames are made for.
pub struct FramePlan {
    pub screen: Vec2,
    pub look: Look,
    pub accent: Color,
    pub is_pixel_perfect: bool,
    pub max_shapes: usize,
    pub max_sprites: usize,
    pub max_agents: usize,
    pub max_meshes: usize,
}

/// One picture. Positions are in logical pixels, with y down, until a [`camera`](Self::camera) is set.
/// Things are drawn by layer, and within a layer in the order given.
pub struct Frame {
    #[doc(hidden)]
    pub list: DrawList,
    pub(crate) moment: Moment,
    #[doc(hidden)]
    pub language: Language,
    #[doc(hidden)]
    pub fps: Option<u32>,
    #[doc(hidden)]
    pub accent: Color,
    pub(crate) plane: Plane,
    /// Whether F3 is on, and what its panel lists.
    #[doc(hidden)]
    pub is_inspected: bool,
    #[doc(hidden)]
    pub gauges: Vec<Gauge>,
    /// The last that the game set. The engine's headings take it too.
    #[doc(hidden)]
    pub font: Option<Font>,
    overlay_camera: Camera,
    pub(crate) packed: Packed,
    max_shapes: usize,
    pub(super) max_agents: usize,
    /// Takes the styling of whatever did not fit.
    pub(super) overflow: Entry,
}

impl Frame {
    /// It takes over what memory it can from `old`.
    #[doc(hidden)]
    pub fn new(plan: &FramePlan, mut old: DrawList) -> Self {
        old.agents.clear();
        old.agents.reserve_exact(plan.max_agents);
        let entries = plan.max_shapes + MENU_ENTRIES;
        let list = DrawList {
            entries: reuse(&mut old.entries, entries),
            order: reuse(&mut old.order, entries),
            strings: String::with_capacity(GAME_BYTES + MENU_BYTES),
            agents: old.agents,
            // It goes on counting, so that the renderer does not take these agents for the last game's.
            agents_version: old.agents_version,
            skins: Vec::with_capacity(MAX_SKINS),
            costumes: Vec::with_capacity(MAX_COSTUMES),
            places: reuse(&mut old.places, plan.max_sprites),
            sprites: reuse(&mut old.sprites, plan.max_sprites),
            is_pixel_perfect: plan.is_pixel_perfect,
            space: Space::new(plan.max_meshes, old.space),
            screen: plan.screen,
            camera: (Vec2::ZERO, 1.0),
            time: 0.0,
            blend: 1.0,
            shake: Vec2::ZERO,
            flash: Color::default(),
            hit_flash: 1.0,
            look: plan.look,
        };
        Self {
            list,
            moment: Moment::default(),
            language: Language::default(),
            fps: None,
            accent: plan.accent,
            plane: Plane::Scene,
            is_inspected: false,
            gauges: Vec::with_capacity(MAX_GAUGES),
            font: None,
            overlay_camera: Camera::new(Vec2::ZERO, 1.0),
            packed: Packed::default(),
            max_shapes: plan.max_shapes,
            max_agents: plan.max_agents,
            overflow: Entry { plane: Plane::Scene, layer: 0, item: Item::Crowd(0..0) },
        }
    }

    pub(crate) fn begin(&mut self, screen: Vec2, moment: Moment, time: f32, look: Look) {
        let list = &mut self.list;
        list.entries.clear();
        list.strings.clear();
        list.skins.clear();
        list.costumes.clear();
        list.places.clear();
        list.sprites.clear();
        list.space.clear();
        (list.screen, list.camera, list.time, list.look) = (screen, (screen / 2.0, 1.0), time, look);
        (list.blend, list.flash) = (moment.blend, Color::default());
        (self.moment, self.plane, self.font) = (moment, Plane::Scene, None);
        self.packed.begin();
        self.gauges.clear();
    }

    /// What has been drawn, as the renderer reads it. This is not a stable interface.
    #[doc(hidden)]
    pub fn list(&self) -> &DrawList {
        &self.list
    }

    /// The size of the logical screen in use.
    pub fn screen(&self) -> Vec2 {
        self.list.screen
    }

    /// Whether that screen is taller than it is wide.
    pub fn is_portrait(&self) -> bool {
        self.list.screen.y > self.list.screen.x
    }

    /// Seconds since the run began, for things that only look alive. It runs on behind the result screen.
    pub fn time(&self) -> f32 {
        self.list.time
    }

    /// How far this picture is from the tick before the last (0) to the last (1).
    pub fn blend(&self) -> f32 {
        self.list.blend
    }

    /// Reads a [`Smooth`](crate::Smooth), [`Tween`](crate::Tween) or [`Flash`](crate::Flash) at this picture's moment.
    pub fn now<T: Animated>(&self, value: T) -> T::Value {
        value.at(self.moment)
    }

    /// The measured frames a second, once there are any.
    pub fn fps(&self) -> Option<u32> {
        self.fps
    }

    /// A phrase in the player's language.
    pub fn say(&self, phrase: Phrase) -> &'static str {
        phrase.get(self.language)
    }

    /// This picture's whole-screen effects, which start as [`Config::look`](crate::Config::look) has them.
    pub fn look(&mut self) -> &mut Look {
        &mut self.list.look
    }

    /// Draws what follows in the scene, through `camera`. Particles are seen through the last one set.
    pub fn camera(&mut self, camera: Camera) {
        (self.plane, self.list.camera) = (Plane::Scene, (camera.center, camera.zoom));
    }

    /// Draws what follows on top of the scene, in logical pixels: sharp, and with no shake or bloom.
    /// The engine's pause button takes the top left 56 × 56 px of a 960 × 540 screen. None of it is drawn behind the
    /// engine's title, pause screen or result.
    pub fn hud(&mut self) {
        self.plane = Plane::Hud;
    }

    /// What can be seen through the camera in use, with room for the shake.
    pub fn view(&self) -> Rect {
        self.plane_camera().view(self.list.screen + 2.0 * REACH)
    }

    pub(crate) fn zoom(&self) -> f32 {
        self.plane_camera().zoom
    }

    #[inline]
    pub(super) fn plane_camera(&self) -> Camera {
        match self.plane {
            Plane::Scene => Camera::new(self.list.camera.0, self.list.camera.1),
            Plane::Hud => Camera::new(self.list.screen / 2.0, 1.0),
            Plane::Overlay => self.overlay_camera,
        }
    }

    /// Draws what follows above the HUD, through `camera`.
    #[doc(hidden)]
    pub fn above_hud(&mut self, camera: Camera) {
        (self.plane, self.overlay_camera) = (Plane::Overlay, camera);
    }

    pub(super) fn to_screen(&self, point: Vec2) -> Vec2 {
        self.plane_camera().to_screen(point, self.list.screen)
    }

    /// Lists `item` if it is visible and there is room, and either way gives an entry to style.
    pub(crate) fn add(&mut self, item: Item, is_visible: bool) -> &mut Entry {
        let entry = Entry { plane: self.plane, layer: 0, item };
        let room = self.max_shapes + if self.plane == Plane::Overlay { MENU_ENTRIES } else { 0 };
        if is_visible && self.list.entries.len() < room {
            return self.list.entries.push_mut(entry);
        }
        self.overflow = entry;
        &mut self.overflow
    }
}

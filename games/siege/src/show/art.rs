//! Every picture in the game, painted at the first set-up.

use super::paint::{Atlas, Canvas};
use super::{folk_art, village_art};
use crate::rules::buildings::Plan;
use crate::rules::kinds::Kind;
use crate::rules::shots::Missile;
use hotarubi_core::prelude::*;
use hotarubi_core::{Pose, SpriteSet};
use std::cell::LazyCell;

/// An arcade that never starts the game never paints it.
pub type LazyArt = LazyCell<Art>;

/// Pixels to a unit of the world. Sprites have no mipmaps, so more would only shimmer.
const DENSITY: f32 = 1.5;
/// The longer side of an icon, in pixels.
const ICON_SIDE: f32 = 112.0;
pub const CRAGS: usize = 5;
const PLANS: [Plan; 8] = [
    Plan::Wall,
    Plan::Arrows,
    Plan::Fire,
    Plan::Thunder,
    Plan::Ballista,
    Plan::Lantern,
    Plan::House,
    Plan::Keep,
];
const MISSILES: [Missile; 5] =
    [Missile::Arrow, Missile::Brand, Missile::Pot, Missile::Bolt, Missile::Firework];

#[derive(Clone, Copy)]
pub enum Picture {
    /// With which of the two steps of its walk.
    Unit(Kind, usize),
    /// One of the swarm, with a step. Most lurk, with eyes that hardly shine, or the horde would be a red carpet.
    Swarm {
        kind: Kind,
        step: usize,
        is_lurking: bool,
        is_large: bool,
    },
    /// With its level.
    Building(Plan, usize),
    Missile(Missile),
    Crag(usize),
    Pine,
    Cherry,
    Rubble,
    Banner,
    Coin,
    Starburst,
    Cross,
}

const FIRST_BUILDING: usize = 20;
const FIRST_MISSILE: usize = FIRST_BUILDING + 7 * 3 + 1;
const FIRST_CRAG: usize = FIRST_MISSILE + MISSILES.len();
const FIRST_SINGLE: usize = FIRST_CRAG + CRAGS;
const FIRST_SWARM: usize = FIRST_SINGLE + 7;

impl Picture {
    /// In the order of their numbers.
    fn all() -> impl Iterator<Item = Self> {
        let units = Kind::FOES
            .into_iter()
            .chain(Kind::SOLDIERS)
            .flat_map(|kind| [0, 1].map(|step| Self::Unit(kind, step)));
        let buildings = PLANS.into_iter().flat_map(|plan| [0, 1, 2].map(|level| Self::Building(plan, level)));
        units
            .chain(buildings.take(FIRST_MISSILE - FIRST_BUILDING))
            .chain(MISSILES.map(Self::Missile))
            .chain((0..CRAGS).map(Self::Crag))
            .chain([
                Self::Pine,
                Self::Cherry,
                Self::Rubble,
                Self::Banner,
                Self::Coin,
                Self::Starburst,
                Self::Cross,
            ])
            .chain((0..5 * 8).map(|number| Self::Swarm {
                kind: Kind::FOES[number / 8],
                step: number & 1,
                is_lurking: number & 2 != 0,
                is_large: number & 4 != 0,
            }))
    }

    #[inline]
    fn number(self) -> usize {
        match self {
            Self::Unit(kind, step) => 2 * kind as usize + step,
            Self::Swarm { kind, step, is_lurking, is_large } => {
                FIRST_SWARM
                    + 8 * kind as usize
                    + 4 * usize::from(is_large)
                    + 2 * usize::from(is_lurking)
                    + step
            }
            Self::Building(plan, level) => FIRST_BUILDING + 3 * plan as usize + level,
            Self::Missile(missile) => FIRST_MISSILE + missile as usize,
            Self::Crag(variant) => FIRST_CRAG + variant,
            Self::Pine => FIRST_SINGLE,
            Self::Cherry => FIRST_SINGLE + 1,
            Self::Rubble => FIRST_SINGLE + 2,
            Self::Banner => FIRST_SINGLE + 3,
            Self::Coin => FIRST_SINGLE + 4,
            Self::Starburst => FIRST_SINGLE + 5,
            Self::Cross => FIRST_SINGLE + 6,
        }
    }

    /// At its size in the world.
    #[inline]
    pub fn pose(self) -> Pose {
        Pose::new(self.number()).scale(self.pixel())
    }

    /// The size of one of its pixels. The swarm of a small siege is drawn larger, so is painted finer.
    #[inline]
    fn pixel(self) -> f32 {
        if matches!(self, Self::Swarm { is_large: true, .. }) { 0.4 / DENSITY } else { 1.0 / DENSITY }
    }

    fn area(self) -> Rect {
        let (min, max) = match self {
            Self::Unit(kind, _) | Self::Swarm { kind, .. } => return folk_art::area(kind),
            Self::Building(plan, _) => return village_art::area(plan),
            Self::Missile(Missile::Arrow | Missile::Brand) => (vec2(-11.0, -3.0), vec2(10.0, 3.0)),
            Self::Missile(_) => (vec2(-27.0, -7.0), vec2(21.0, 7.0)),
            Self::Crag(_) => (vec2(-34.0, -58.0), vec2(34.0, 26.0)),
            Self::Pine | Self::Cherry => (vec2(-30.0, -68.0), vec2(30.0, 11.0)),
            Self::Banner => (vec2(-3.0, -50.0), vec2(17.0, 2.0)),
            Self::Rubble | Self::Coin | Self::Starburst | Self::Cross => {
                (Vec2::splat(-21.0), Vec2::splat(21.0))
            }
        };
        Rect::between(min, max)
    }

    fn paint(self, density: f32) -> Canvas {
        let mut painted = Canvas::new(self.area(), density);
        let canvas = &mut painted;
        match self {
            Self::Unit(kind, step) => folk_art::paint(kind, [1.0, -1.0][step], canvas),
            Self::Swarm { kind, step, is_lurking, .. } => {
                folk_art::paint(kind, [1.0, -1.0][step], canvas);
                if is_lurking {
                    canvas.glow.iter_mut().for_each(|pixel| *pixel = pixel.map(|channel| 0.045 * channel));
                }
            }
            Self::Building(plan, level) => village_art::building(plan, level, canvas),
            Self::Missile(missile) => village_art::missile(missile, canvas),
            Self::Crag(variant) => village_art::crag(variant as u64, canvas),
            Self::Pine => village_art::pine(canvas),
            Self::Cherry => village_art::cherry(canvas),
            Self::Rubble => village_art::rubble(canvas),
            Self::Banner => village_art::banner(canvas),
            Self::Coin => village_art::coin(canvas),
            Self::Starburst => village_art::starburst(canvas),
            Self::Cross => village_art::cross(canvas),
        }
        painted
    }
}

pub struct Art {
    pub bodies: SpriteSet,
    /// Eyes, windows and flames, to draw over the night.
    pub glows: SpriteSet,
    sprites: Vec<Sprite>,
    /// Each kind, sharp enough for the HUD.
    portraits: Vec<Sprite>,
}

impl Art {
    pub fn paint() -> Self {
        let (mut world, mut portraits) = (Atlas::new(1024), Atlas::new(1024));
        for picture in Picture::all() {
            world.add(&picture.paint(1.0 / picture.pixel()));
            if let Picture::Unit(_, 0) = picture {
                portraits.add(&picture.paint(ICON_SIDE / picture.area().size.max_element()));
            }
        }
        let ([sprites, glows], [portraits, _]) = (world.into_sprites(), portraits.into_sprites());
        Self { bodies: SpriteSet::new(&sprites), glows: SpriteSet::new(&glows), sprites, portraits }
    }

    /// Centred, and with its longer side `side` long.
    pub fn icon(&self, frame: &mut Frame, picture: Picture, at: Vec2, side: f32, tint: Color) {
        let sprite = match picture {
            Picture::Unit(kind, _) => &self.portraits[kind as usize],
            _ => &self.sprites[picture.number()],
        };
        frame.sprite(sprite, at).pivot(Vec2::splat(0.5)).scale(side / sprite.size().max_element()).tint(tint);
    }

    /// As it would stand in the world.
    pub fn preview(&self, frame: &mut Frame, picture: Picture, at: Vec2, tint: Color, layer: i8) {
        frame.sprite(&self.sprites[picture.number()], at).scale(1.0 / DENSITY).tint(tint).layer(layer);
    }
}

#[test]
fn each_picture_has_the_number_of_its_place_in_the_atlas() {
    for (place, picture) in Picture::all().enumerate() {
        assert_eq!(picture.number(), place);
    }
}

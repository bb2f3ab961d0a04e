//! The colours, fonts, art and sounds of menus.

use super::list::{Entry, Instance, Item, Kind};
use super::nine_slice::{Slicer, slices};
use crate::art::palette::{BLACK, GOLD, GREEN, GREY, NIGHT, ORANGE, RED, WHITE};
use crate::art::{Color, Font, Sprite};
use crate::math::Blend;
use glam::Vec2;
use hotarubi_synth::Sound;

/// A part of a menu that a [`Theme`] can give its own art.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// Behind a button or any other widget.
    Panel,
    /// Behind the one that has the focus.
    FocusedPanel,
    /// Behind a key's name.
    KeyCap,
    /// Points right. It is flipped to point left.
    Arrow,
    /// On the button that mutes.
    Sound,
    /// On that button, while it is muted.
    Muted,
    /// On the button for full screen.
    FullScreen,
    /// On the button that pauses.
    Pause,
    /// The base of the on-screen stick, and each touch button.
    TouchPad,
    /// The stick's knob, and a touch button that is held.
    TouchKnob,
}

const PARTS: usize = Part::TouchKnob as usize + 1;

#[derive(Clone, Debug)]
pub(super) struct Art {
    pub sprite: Sprite,
    pub border: f32,
    /// Through this and `Flattener`, only a game that asks links that code.
    pub slicer: Slicer,
}

/// Is told whether to keep to whole pixels.
type Flattener = fn(&mut [Entry], bool);

/// How the engine's screens, a game's [widgets](crate::Ui) and [`Frame::panel`](crate::Frame::panel) look and sound.
/// Start from the default, and hand it to [`Config::theme`](crate::Config::theme). Their main colour is
/// [`Config::accent`](crate::Config::accent).
#[derive(Clone, Debug)]
#[must_use]
pub struct Theme {
    #[doc(hidden)]
    pub colors: Colors,
    pub(super) font: Option<Font>,
    #[doc(hidden)]
    pub heading_font: Option<Font>,
    pub(super) art: [Option<Art>; PARTS],
    pub(super) flattener: Option<Flattener>,
    #[doc(hidden)]
    pub sounds: Sounds,
}

#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Colors {
    pub text: Color,
    pub dim: Color,
    pub plate: Color,
    pub veil: Color,
    pub highlight: Color,
    pub warning: Color,
    pub good: Color,
    pub bad: Color,
}

#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Sounds {
    pub moved: Sound,
    pub chosen: Sound,
    pub back: Sound,
    pub adjusted: Sound,
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            colors: Colors {
                text: WHITE,
                dim: GREY,
                plate: NIGHT,
                veil: NIGHT.blend(BLACK, 0.5),
                highlight: GOLD,
                warning: ORANGE,
                good: GREEN,
                bad: RED,
            },
            font: None,
            heading_font: None,
            art: [const { None }; PARTS],
            flattener: None,
            sounds: Sounds {
                moved: Sound::BLIP,
                chosen: Sound::SELECT,
                back: Sound::BACK,
                adjusted: Sound::GEM,
            },
        }
    }
}

impl Theme {
    /// The colour of text, and of text that matters less.
    pub fn text(self, text: Color, dim: Color) -> Self {
        Self { colors: Colors { text, dim, ..self.colors }, ..self }
    }

    /// The colour of panels and of text's outlines, and of what covers the game behind a menu.
    pub fn ground(self, plate: Color, veil: Color) -> Self {
        Self { colors: Colors { plate, veil, ..self.colors }, ..self }
    }

    /// The colour of best results and prompts, and of notices.
    pub fn notes(self, highlight: Color, warning: Color) -> Self {
        Self { colors: Colors { highlight, warning, ..self.colors }, ..self }
    }

    /// The colour of a win, and of a loss.
    pub fn outcomes(self, good: Color, bad: Color) -> Self {
        Self { colors: Colors { good, bad, ..self.colors }, ..self }
    }

    /// The font of all text, the game's too, until [`Frame::font`](crate::Frame::font) sets another.
    pub fn font(self, font: &Font) -> Self {
        Self { font: Some(font.clone()), ..self }
    }

    /// Another font for headings.
    pub fn heading_font(self, font: &Font) -> Self {
        Self { heading_font: Some(font.clone()), ..self }
    }

    /// Draws a part as this sprite. With a `border`, it is stretched as by [`Frame::nine_slice`](crate::Frame::nine_slice);
    /// with 0, it keeps its own size. The web build needs the feature `sprites`.
    pub fn art(mut self, part: Part, sprite: &Sprite, border: f32) -> Self {
        self.art[part as usize] = Some(Art { sprite: sprite.clone(), border, slicer: slices });
        self
    }

    /// Takes away the glow, the round corners and the spaced letters. In a
    /// [pixel-perfect](crate::Config::pixel_perfect) game, boxes then lie on whole pixels.
    pub fn flat(self) -> Self {
        Self { flattener: Some(flatten), ..self }
    }

    /// The sounds of moving the focus, choosing, going back and changing a value.
    pub fn sounds(self, moved: Sound, chosen: Sound, back: Sound, adjusted: Sound) -> Self {
        Self { sounds: Sounds { moved, chosen, back, adjusted }, ..self }
    }
}

fn flatten(entries: &mut [Entry], is_pixel_perfect: bool) {
    for entry in entries {
        match &mut entry.item {
            Item::Text(run) => {
                run.glow = 0.0;
                run.spacing = 0.0;
            }
            Item::Shape(shape) => {
                shape.glow = 0.0;
                if shape.kind == Kind::Box as u32 {
                    shape.params[0] = 0.0;
                    if is_pixel_perfect && shape.angle == 0.0 {
                        snap(shape);
                    }
                }
            }
            _ => {}
        }
    }
}

fn snap(shape: &mut Instance) {
    let (center, half) = (Vec2::from(shape.center), Vec2::from(shape.half_size));
    let size = (2.0 * half).round().max(Vec2::ONE);
    shape.center = ((center - size / 2.0 + 0.01).round() + size / 2.0).into();
    shape.half_size = (size / 2.0).into();
    shape.stroke = shape.stroke.ceil();
}

//! Text in a frame. The renderer lays it out, so that no font's metrics can reach the rules.

use super::frame::{Frame, GAME_BYTES, MENU_BYTES};
use super::list::{Entry, Item, Plane, TextRun};
use crate::art::palette::{GREY, WHITE};
use crate::art::{Color, Font};
use crate::language::Phrase;
use glam::{Vec2, vec2};
use std::fmt::{self, Display, Write};

/// Styles the text that was just drawn. It can be ignored.
pub struct TextStyle<'a> {
    run: &'a mut TextRun,
    layer: &'a mut i8,
    zoom: f32,
}

impl TextStyle<'_> {
    /// The height of an em, 20 by default. In the engine's font, a Latin letter is 0.6 of that wide.
    pub fn size(self, size: f32) -> Self {
        self.run.size = size * self.zoom;
        self
    }

    /// White by default.
    pub fn color(self, color: Color) -> Self {
        self.run.color = color;
        self
    }

    /// Centres each line on the position.
    pub fn center(self) -> Self {
        self.run.anchor = 0.5;
        self
    }

    /// Ends each line at the position.
    pub fn right(self) -> Self {
        self.run.anchor = 1.0;
        self
    }

    /// Breaks lines to stay within `width`: between words, or between Japanese characters.
    pub fn wrap(self, width: f32) -> Self {
        self.run.wrap_width = width * self.zoom;
        self
    }

    /// Shrinks the text if it would be wider than `width`.
    pub fn fit(self, width: f32) -> Self {
        self.run.fit_width = width * self.zoom;
        self
    }

    /// Adds room between characters, in ems.
    pub fn spacing(self, ems: f32) -> Self {
        self.run.spacing = ems;
        self
    }

    /// Sets this text alone in a game's own font.
    pub fn font(self, font: &Font) -> Self {
        self.run.font = Some(font.clone());
        self
    }

    /// Thickens the strokes.
    pub fn bold(self) -> Self {
        self.run.bold = true;
        self
    }

    /// A dark border, which keeps it readable over anything. It is at most a sixth of the size.
    pub fn outline(self, width: f32) -> Self {
        self.run.outline = width * self.zoom;
        self
    }

    /// Makes it shine and cast a halo. 1 is a neon sign.
    pub fn glow(self, strength: f32) -> Self {
        self.run.glow = strength.max(0.0);
        self
    }

    /// Higher layers are in front. The default is 0.
    pub fn layer(self, layer: i8) -> Self {
        *self.layer = layer;
        self
    }
}

/// Writes into a string without letting it grow past `limit` bytes.
struct Bounded<'a> {
    text: &'a mut String,
    limit: usize,
}

impl Write for Bounded<'_> {
    fn write_str(&mut self, part: &str) -> fmt::Result {
        let fitting = part.floor_char_boundary(self.limit.saturating_sub(self.text.len()));
        self.text.push_str(&part[..fitting]);
        if fitting == part.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

impl Frame {
    /// Sets the text that follows in this picture in a game's own font, and the headings of the engine's menus too.
    /// Letters that it lacks are drawn as usual.
    pub fn font(&mut self, font: &Font) {
        self.font = Some(font.clone());
    }

    /// Text in any script, starting at `at`, which is halfway up its first line. Pass `format_args!` to
    /// build it without allocating. A frame holds 64 KiB of text, and cuts off the rest.
    pub fn text(&mut self, at: Vec2, text: impl Display) -> TextStyle<'_> {
        let (zoom, at, start) = (self.zoom(), self.to_screen(at), self.list.strings.len());
        let limit = GAME_BYTES + if self.plane == Plane::Overlay { MENU_BYTES } else { 0 };
        // The only error is the cut that the limit makes.
        let _ = write!(Bounded { text: &mut self.list.strings, limit }, "{text}");
        let run = TextRun {
            bytes: start..self.list.strings.len(),
            at,
            size: 20.0 * zoom,
            color: WHITE,
            wrap_width: f32::INFINITY,
            fit_width: f32::INFINITY,
            font: self.font.clone().filter(|_| self.plane != Plane::Overlay),
            ..TextRun::default()
        };
        match self.add(Item::Text(run), at.is_finite()) {
            Entry { item: Item::Text(run), layer, .. } => TextStyle { run, layer, zoom },
            _ => unreachable!("`add` returns the item that it was given"),
        }
    }

    /// A figure for the HUD, such as the score: centred on `at`, under a small label. The style is the figure's.
    pub fn stat(&mut self, at: Vec2, label: impl Into<Phrase>, figure: impl Display) -> TextStyle<'_> {
        let label = self.say(label.into());
        self.text(at - vec2(0.0, 30.0), label).size(16.0).color(GREY).center().spacing(0.12).outline(2.0);
        self.text(at, figure).size(32.0).center().bold().outline(2.5)
    }
}

//! Text in a frame. Only `draw` can measure it, so no font's metrics can reach the rules.

use super::frame::{Frame, GAME_BYTES, MENU_BYTES};
use super::lines::LINE_HEIGHT;
use super::list::{Entry, Item, TextRun};
use crate::art::{Color, Font};
use crate::language::{Phrase, Words};
use glam::{Vec2, vec2};
use std::fmt::{self, Display, Write};
use std::ops::Range;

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

    /// White by default, or the colour of the [`Theme`](crate::Theme)'s text.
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

    /// Starts each line at the position if `way` is 1, and ends it there if that is -1.
    #[doc(hidden)]
    pub fn toward(self, way: f32) -> Self {
        self.run.anchor = 0.5 - way / 2.0;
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

impl TextRun {
    /// The size to lay it out at.
    pub fn drawn_size(&self) -> f32 {
        self.font.as_ref().map_or(self.size, |font| font.snap(self.size))
    }
}

impl Frame {
    /// Sets the text that follows in this picture in a game's own font, and the headings of the engine's menus too.
    /// Letters that it lacks are drawn as usual.
    pub fn font(&mut self, font: &Font) {
        self.font = Some(font.clone());
    }

    /// Text in any script, starting at `at`, which is halfway up its first line. A [`Phrase`] is translated. Pass
    /// `format_args!` to build text without allocating. A frame holds 64 KiB of text, and cuts off the rest.
    pub fn text(&mut self, at: Vec2, text: impl Words) -> TextStyle<'_> {
        self.words(at, &text)
    }

    /// The width and height that `text` would take at this size, in the font in use, if it were wrapped at `width`.
    pub fn measure(&mut self, text: impl Words, size: f32, width: f32) -> Vec2 {
        self.measure_words(&text, size, width)
    }

    pub(crate) fn measure_words(&mut self, text: &dyn Words, size: f32, width: f32) -> Vec2 {
        let (bytes, size) = (self.write(text), self.drawn_size(size));
        let text = &self.list.strings[bytes.clone()];
        let widest = self.lines.set(text, self.font.as_ref(), width / size, 0.0, &mut *self.ruler);
        self.list.strings.truncate(bytes.start);
        vec2(widest, self.lines.lines.len() as f32 * LINE_HEIGHT) * size
    }

    /// 1, or -1 if the text that was last measured runs from right to left.
    pub(crate) fn way_of_measured(&self) -> f32 {
        if self.lines.is_right_to_left { -1.0 } else { 1.0 }
    }

    /// A pixel font has only some sizes.
    #[doc(hidden)]
    pub fn drawn_size(&self, size: f32) -> f32 {
        self.font.as_ref().map_or(size, |font| font.snap(size * self.zoom()) / self.zoom())
    }

    fn write(&mut self, text: &dyn Words) -> Range<usize> {
        let (start, limit) = (self.list.strings.len(), GAME_BYTES + self.spare_room().min(1) * MENU_BYTES);
        // The only error is the cut that the limit makes.
        let _ = text.write(self.locale, &mut Bounded { text: &mut self.list.strings, limit });
        start..self.list.strings.len()
    }

    pub(crate) fn words(&mut self, at: Vec2, text: &dyn Words) -> TextStyle<'_> {
        let (zoom, at) = (self.zoom(), self.to_screen(at));
        let run = TextRun {
            bytes: self.write(text),
            at,
            size: 20.0 * zoom,
            color: self.theme.colors.text,
            outline_color: self.theme.colors.plate,
            wrap_width: f32::INFINITY,
            fit_width: f32::INFINITY,
            font: self.font.clone(),
            ..TextRun::default()
        };
        match self.add(Item::Text(run), at.is_finite()) {
            Entry { item: Item::Text(run), layer, .. } => TextStyle { run, layer, zoom },
            _ => unreachable!("`add` returns the item that it was given"),
        }
    }

    /// A figure for the HUD, such as the score: centred on `at`, under a small label. The style is the figure's.
    pub fn stat(&mut self, at: Vec2, label: impl Into<Phrase>, figure: impl Display) -> TextStyle<'_> {
        let dim = self.theme.colors.dim;
        self.text(at - vec2(0.0, 30.0), label.into())
            .size(16.0)
            .color(dim)
            .center()
            .spacing(0.12)
            .outline(2.0);
        self.text(at, figure).size(32.0).center().bold().outline(2.5)
    }
}

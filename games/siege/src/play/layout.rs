//! Where the HUD's parts are, on either shape of screen.

use super::actions::TOOLS;
use hotarubi_core::prelude::*;

pub struct Layout {
    pub screen: Vec2,
    pub is_portrait: bool,
    /// Multiplies text and icons, since a phone shows its logical pixels smaller.
    pub scale: f32,
    pub status: Rect,
    pub forecast: Rect,
    /// The first day's lessons.
    pub lesson: Rect,
    /// About tonight, or the tool in hand. It is clear of the passes when the whole ring is in view.
    pub advice: Rect,
    pub minimap: Rect,
    /// About the building that is picked.
    pub about: Rect,
    pub hold: Rect,
    pub hurry: Rect,
}

fn rect(left: f32, top: f32, width: f32, height: f32) -> Rect {
    Rect::between(vec2(left, top), vec2(left + width, top + height))
}

impl Layout {
    pub fn of(screen: Vec2) -> Self {
        let (right, bottom, middle) = (screen.x, screen.y, screen.x / 2.0);
        if screen.y > screen.x {
            Self {
                screen,
                is_portrait: true,
                scale: 1.25,
                status: rect(62.0, 8.0, right - 206.0, 72.0),
                forecast: rect(8.0, 86.0, right - 152.0, 52.0),
                lesson: rect(8.0, 144.0, right - 16.0, 62.0),
                advice: rect(8.0, 144.0, right - 16.0, 62.0),
                minimap: rect(right - 138.0, 8.0, 130.0, 130.0),
                about: rect(8.0, bottom - 330.0, right - 16.0, 98.0),
                hold: rect(8.0, bottom - 226.0, 170.0, 58.0),
                hurry: rect(right - 218.0, bottom - 226.0, 210.0, 58.0),
            }
        } else {
            Self {
                screen,
                is_portrait: false,
                scale: 1.0,
                status: rect(62.0, 8.0, 270.0, 56.0),
                forecast: rect(340.0, 8.0, right - 484.0, 38.0),
                lesson: rect(340.0, 52.0, right - 484.0, 50.0),
                advice: rect(right - 228.0, 144.0, 220.0, 100.0),
                minimap: rect(right - 136.0, 8.0, 128.0, 128.0),
                about: rect(middle - 290.0, bottom - 122.0, 580.0, 48.0),
                hold: rect(8.0, bottom - 58.0, 120.0, 52.0),
                hurry: rect(right - 128.0, bottom - 58.0, 120.0, 52.0),
            }
        }
    }

    pub fn tool(&self, number: usize) -> Rect {
        if self.is_portrait {
            let (row, column) = (number / 6, (number % 6) as f32 + if number < 6 { 0.0 } else { 0.5 });
            rect(8.0 + 88.0 * column, self.screen.y - 162.0 + 80.0 * row as f32, 84.0, 76.0)
        } else {
            rect(self.screen.x / 2.0 - 345.0 + 63.0 * number as f32, self.screen.y - 70.0, 60.0, 64.0)
        }
    }

    pub fn squad(&self, number: usize) -> Rect {
        let (side, top) = if self.is_portrait { (58.0, 214.0) } else { (46.0, 72.0) };
        rect(8.0, top + (side + 4.0) * number as f32, side, side)
    }

    /// The two buttons at the end of `about`: upgrade, and sell.
    pub fn about_button(&self, number: usize) -> Rect {
        let (area, width) = (self.about, 108.0 * self.scale);
        let left = area.max().x - (width + 4.0) * (2 - number) as f32;
        rect(left, area.min().y + 4.0, width, if self.is_portrait { 58.0 } else { 40.0 })
    }

    /// Whether a press there is the HUD's, and not the world's.
    pub fn covers(&self, point: Vec2, squads: usize, has_buttons: bool) -> bool {
        [self.status, self.minimap, self.hold, self.hurry].iter().any(|area| area.contains(point))
            || (has_buttons && self.about.contains(point))
            || (0..TOOLS.len()).any(|tool| self.tool(tool).grown(3.0).contains(point))
            || (0..squads).any(|squad| self.squad(squad).grown(2.0).contains(point))
    }
}

//! Which picture stands for what in the HUD.

use super::art::{Art, Picture};
use crate::play::tools::Tool;
use crate::rules::boons::Boon;
use crate::rules::buildings::Plan;
use crate::rules::kinds::Kind;
use hotarubi_core::prelude::*;

/// Foes are dark, so they get a pale moon behind them.
pub fn unit(frame: &mut Frame, art: &Art, kind: Kind, at: Vec2, side: f32, tint: Color) {
    if kind.is_foe() {
        frame.circle(at, 0.52 * side, Color::hex(0x9088b4));
    }
    art.icon(frame, Picture::Unit(kind, 0), at, side, tint);
}

pub fn tool(frame: &mut Frame, art: &Art, tool: Tool, at: Vec2, side: f32, tint: Color) {
    match tool {
        Tool::Build(plan) => art.icon(frame, Picture::Building(plan, 0), at, 1.12 * side, tint),
        Tool::Hire(kind) | Tool::Paint(kind) => unit(frame, art, kind, at, side, tint),
        Tool::Firework => art.icon(frame, Picture::Starburst, at, side, tint),
        Tool::Erase => art.icon(frame, Picture::Cross, at, side, tint),
    }
}

pub fn boon(frame: &mut Frame, art: &Art, boon: Boon, at: Vec2, side: f32) {
    let picture = match boon {
        Boon::Fletching => Picture::Building(Plan::Arrows, 2),
        Boon::Oil => Picture::Building(Plan::Fire, 2),
        Boon::Storm => Picture::Building(Plan::Thunder, 2),
        Boon::Winch => Picture::Building(Plan::Ballista, 2),
        Boon::Masonry => Picture::Building(Plan::Wall, 1),
        Boon::Thorns => Picture::Building(Plan::Wall, 0),
        Boon::Bounty | Boon::Treasure => Picture::Coin,
        Boon::Drill => Picture::Unit(Kind::Spear, 0),
        Boon::Fireworks => Picture::Starburst,
        Boon::Bright => Picture::Building(Plan::Lantern, 2),
        Boon::Watch => Picture::Building(Plan::Arrows, 0),
    };
    art.icon(frame, picture, at, side, WHITE);
}

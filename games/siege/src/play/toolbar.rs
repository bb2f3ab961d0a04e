//! The HUD's buttons: tools, squads, time, and what can be done to the picked building.

use super::actions::TOOL_KEYS;
use super::hands::{self, Pointing};
use super::layout::Layout;
use super::seat::Seat;
use super::tools::{self, Tool};
use crate::parade::Viewpoint;
use crate::rules::deeds::Deed;
use crate::rules::siege::{Phase, Siege};
use crate::rules::squads;
use crate::show::colors::{COIN, DIM, FRIEND, INK, LANTERN, PAPER, WARNING};
use crate::show::icons;
use crate::words;
use hotarubi_core::Ui;
use hotarubi_core::prelude::*;

#[derive(Clone, Copy)]
pub enum Press {
    Take(usize),
    PutDown,
    Squad(usize),
    Upgrade,
    Sell,
    Hold,
    Hurry,
}

fn price(tool: Tool, siege: &Siege) -> Option<u32> {
    match tool {
        Tool::Build(plan) => Some(siege.price_of(plan)),
        Tool::Hire(kind) => Some(squads::price(kind)),
        _ => None,
    }
}

fn outline(frame: &mut Frame, area: Rect, color: Color) {
    frame.rect(area.center, area.size, color.alpha(0.2)).round(3.0);
    frame.rect(area.center, area.size - 2.0, color).round(3.0).stroke(2.5);
}

pub fn show(game: Viewpoint, ui: &mut Ui) -> Option<Press> {
    let layout = Layout::of(ui.screen().size);
    let presses =
        [tool_buttons, time_buttons, squad_buttons, building_buttons].map(|part| part(game, &layout, ui));
    presses.into_iter().flatten().next()
}

fn tool_buttons(game: Viewpoint, layout: &Layout, ui: &mut Ui) -> Option<Press> {
    let (siege, scale, mut press) = (&game.siege, layout.scale, None);
    for (number, &tool) in tools::all(siege).iter().enumerate() {
        let (area, is_in_hand) = (layout.tool(number), game.hands.tool == Some(tool));
        if ui.at(area).button("") {
            press = Some(if is_in_hand { Press::PutDown } else { Press::Take(number) });
        }
        let Some(frame) = ui.frame() else { continue };
        if is_in_hand {
            outline(frame, area, LANTERN);
        }
        let price = price(tool, siege);
        let is_ready = match tool {
            Tool::Firework => siege.check(Deed::Firework(Vec2::ZERO)).is_ok(),
            Tool::Hire(_) if siege.squads.is_full() => false,
            _ => price.is_none_or(|price| price <= siege.coins()),
        };
        let tint = if is_ready { WHITE } else { WHITE.alpha(0.35) };
        icons::tool(frame, &game.art, tool, area.center - vec2(0.0, 10.0 * scale), 36.0 * scale, tint);
        let name = area.center + vec2(0.0, area.size.y / 2.0 - 10.0 * scale);
        frame.text(name, words::tool(tool).0).size(11.5 * scale).color(PAPER).center().fit(area.size.x - 6.0);
        if let Some(price) = price {
            let color = if is_ready { COIN } else { WARNING };
            let at = vec2(area.max().x - 4.0, name.y - 14.0 * scale);
            frame.text(at, price).size(12.5 * scale).color(color).bold().right().outline(2.0);
        }
        if tool == Tool::Firework && siege.fuse.is_running() {
            let bar = Rect::new(name - vec2(0.0, 12.0 * scale), vec2(area.size.x - 14.0, 4.0));
            frame.bar(bar, siege.fuse.progress(), LANTERN);
        }
        if game.hands.pointing != Pointing::Finger && !layout.is_portrait {
            frame.text(area.min() + vec2(5.0, 10.0), TOOL_KEYS[number]).size(10.0).color(DIM);
        }
    }
    press
}

fn time_buttons(game: Viewpoint, layout: &Layout, ui: &mut Ui) -> Option<Press> {
    let (siege, hands) = (&game.siege, game.hands);
    let party = &game.party;
    let hold = if party.is_shared {
        words::CALL_OTHERS
    } else if hands.is_held {
        words::GO_ON
    } else {
        words::STOP_TIME
    };
    let (agreed, all) = party.tally(Seat::agrees);
    let (hurry, can_hurry) = match siege.phase {
        Phase::Sandbox => (words::CLEAR, true),
        Phase::Day if party.is_shared => (words::READY, true),
        Phase::Day => (words::CALL_NIGHT, true),
        Phase::Night if !hands::can_hurry(siege) => (words::TOO_MANY, false),
        _ if party.is_shared => (words::HURRY_TOGETHER, hands::can_hurry(siege)),
        _ => (words::HURRY, hands::can_hurry(siege)),
    };
    let buttons = [
        (layout.hold, hold, "Space", true, hands.is_held, Press::Hold),
        (layout.hurry, hurry, "N", can_hurry, party.seats[game.seat].agrees(), Press::Hurry),
    ];
    let mut pressed = None;
    for (area, label, key, is_enabled, is_on, press) in buttons {
        if ui.at(area).enable(is_enabled).button("") {
            pressed = Some(press);
        }
        let Some(frame) = ui.frame() else { continue };
        if is_on {
            outline(frame, area, LANTERN);
        }
        let color = if is_enabled { PAPER } else { DIM.alpha(0.5) };
        frame
            .text(area.center, label.with("n", &agreed).with("all", &all))
            .size(15.0 * layout.scale)
            .color(color)
            .bold()
            .center()
            .fit(area.size.x - 14.0);
        if hands.pointing != Pointing::Finger && !layout.is_portrait {
            frame.text(area.min() + vec2(5.0, 10.0), key).size(10.0).color(DIM);
        }
    }
    pressed
}

fn squad_buttons(game: Viewpoint, layout: &Layout, ui: &mut Ui) -> Option<Press> {
    let mut press = None;
    for (number, kind, squad) in game.siege.squads.hired() {
        let area = layout.squad(number);
        if ui.at(area).button("") {
            press = Some(Press::Squad(number));
        }
        let Some(frame) = ui.frame() else { continue };
        if game.hands.has_chosen(number) {
            outline(frame, area, FRIEND);
        }
        icons::unit(frame, &game.art, kind, area.center - vec2(0.0, 4.0), 0.66 * area.size.y, WHITE);
        let bar = Rect::new(vec2(area.center.x, area.max().y - 7.0), vec2(area.size.x - 12.0, 4.0));
        frame.bar(bar, squad.members.len() as f32 / squads::strength(kind) as f32, FRIEND);
    }
    press
}

fn building_buttons(game: Viewpoint, layout: &Layout, ui: &mut Ui) -> Option<Press> {
    let (siege, cell) = (&game.siege, game.hands.picked?);
    siege.quote(Deed::Sell(cell)).ok()?;
    let upgrade = siege.quote(Deed::Upgrade(cell)).ok();
    let buttons = [
        (upgrade.map_or(words::FINISHED, |_| words::UPGRADE), upgrade, Press::Upgrade),
        (words::SELL, Some(siege.refund(cell)), Press::Sell),
    ];
    let mut pressed = None;
    for (number, (label, coins, press)) in buttons.into_iter().enumerate() {
        let area = layout.about_button(number);
        if ui.at(area).enable(coins.is_some()).button("") {
            pressed = Some(press);
        }
        let Some(frame) = ui.frame() else { continue };
        let is_short = number == 0 && coins.is_none_or(|coins| coins > siege.coins());
        if number == 0 && !is_short {
            frame.rect(area.center, area.size - 4.0, LANTERN).round(3.0);
        }
        let color = if is_short { DIM } else { [INK, PAPER][number] };
        let coins = coins.unwrap_or(0);
        let text = frame.text(area.center, label.with("coins", &coins));
        text.size(14.0 * layout.scale).color(color).bold().center().fit(area.size.x - 10.0);
    }
    pressed
}

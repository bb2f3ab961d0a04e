//! Does what the planner says as a player would: by panning, a hotkey and a click.

use super::actions::{CANCEL, HURRY, NEXT_SQUAD, TOOLS, ZOOM_OUT};
use super::tools::Tool;
use super::view::OVERVIEW;
use super::{cards, planner};
use crate::parade::Viewpoint;
use crate::rules::deeds::Deed;
use crate::rules::kinds::Kind;
use crate::rules::land::center_of;
use crate::rules::siege::Phase;
use hotarubi_core::prelude::*;

/// It acts once in this many steps.
const PACE: u32 = 7;
/// In a shared village, the bots take turns of this many steps, since all would do the same deed at once.
const TURN: u32 = 150;

pub fn play(game: Viewpoint, bot: &mut Bot) {
    let (siege, screen) = (&game.siege, bot.screen());
    if let Some(ballot) = game.party.ballot_before(game.seat) {
        if siege.clock % 90 == 59 + 10 * game.seat as u32 {
            bot.click(cards::boon_area(planner::favourite(ballot.offers), screen).center);
        }
        return;
    }
    match siege.phase {
        Phase::Muster if siege.clock.is_multiple_of(60) => bot.click(cards::begin_area(screen).center),
        Phase::Dawn(offers) if siege.clock % 90 == 89 => {
            bot.click(cards::boon_area(planner::favourite(offers), screen).center);
        }
        Phase::Sandbox => paint(game, bot),
        Phase::Day | Phase::Night if *game.view.zoom > OVERVIEW * 1.03 => bot.hold(ZOOM_OUT),
        Phase::Day | Phase::Night if siege.battle.steps.is_multiple_of(PACE) => {
            match planner::next(siege, game.bot_tower) {
                Some(deed) if has_turn(game) => act(deed, game, bot),
                Some(_) => {}
                None if siege.phase == Phase::Day && game.party.is_shared => get_ready(game, bot),
                None if siege.phase == Phase::Day => bot.tap(HURRY),
                None if game.hands.tool.is_some() => bot.tap(CANCEL),
                None => {}
            }
        }
        Phase::Day | Phase::Night if game.view.center.length() > 130.0 => {
            bot.stick(-game.view.center.normalize())
        }
        _ => {}
    }
}

fn has_turn(game: Viewpoint) -> bool {
    let turn = (game.siege.battle.steps / TURN) as usize % game.party.present().count().max(1);
    game.party.present().nth(turn).is_some_and(|(number, _)| number == game.seat)
}

/// Seldom, since a second press that is made before the first is seen would take it back.
fn get_ready(game: Viewpoint, bot: &mut Bot) {
    if !game.party.seats[game.seat].is_ready && game.siege.battle.steps.is_multiple_of(8 * PACE) {
        bot.tap(HURRY);
    }
}

fn act(deed: Deed, game: Viewpoint, bot: &mut Bot) {
    let (siege, hands) = (&game.siege, game.hands);
    let (tool, point) = match deed {
        Deed::Build(plan, cell) => (Some(Tool::Build(plan)), center_of(cell)),
        Deed::Upgrade(cell) | Deed::Sell(cell) => {
            (siege.village.at(cell).map(|each| Tool::Build(each.plan)), center_of(cell))
        }
        Deed::Hire(kind, flag) => (Some(Tool::Hire(kind)), flag),
        Deed::Firework(at) => (Some(Tool::Firework), at),
        Deed::Send(squad, _) if hands.chosen != 1 << squad => return bot.tap(NEXT_SQUAD),
        Deed::Send(_, flag) => (None, flag),
    };
    let screen = bot.screen();
    let at = game.view.camera().to_screen(point, screen);
    if let Some(tool) = tool.filter(|&tool| hands.tool != Some(tool)) {
        bot.tap(TOOLS[tool.number(siege)]);
    } else if !Rect::between(Vec2::splat(4.0), screen - 4.0).contains(at)
        || hands.is_over_hud(at, siege, screen)
    {
        bot.stick((point - *game.view.center).normalize_or_zero());
    } else {
        bot.click(at);
    }
}

/// Reinforces whichever side is the weaker, behind its line.
fn paint(game: Viewpoint, bot: &mut Bot) {
    let (battle, screen) = (&game.siege.battle, bot.screen());
    let (kind, side) =
        if battle.tally.foes() < battle.tally.soldiers() { (Kind::Shade, 0.85) } else { (Kind::Spear, 0.15) };
    if game.hands.tool != Some(Tool::Paint(kind)) {
        bot.tap(TOOLS[Tool::Paint(kind).number(&game.siege)]);
    } else if battle.steps % 120 < 30 && battle.army.len() < 30_000 {
        bot.drag(screen * vec2(side, 0.3 + (battle.steps % 120) as f32 / 90.0));
    }
}

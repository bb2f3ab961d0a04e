//! The first day's lessons. Each is read from the village as it stands, so they can be done in any order.

use super::colors::{INK, PAPER};
use super::trail;
use crate::parade::Viewpoint;
use crate::play::layout::Layout;
use crate::play::tools::{Tool, WALL};
use crate::rules::buildings::Plan;
use crate::rules::land::{CELL, RING};
use crate::rules::siege::{FIRST_FLAG, Phase};
use hotarubi_core::prelude::*;

pub enum Cue {
    Button(Rect),
    /// In the world.
    Tap(Vec2),
    Drag(Vec2, Vec2),
}

pub fn lesson<'a>(game: impl Into<Viewpoint<'a>>, layout: &Layout) -> Option<(Phrase, Cue)> {
    let game = game.into();
    let (siege, hands) = (&game.siege, game.hands);
    if !siege.counts || siege.career.nights > 1 || siege.number > 0 {
        return None;
    }
    let pass = siege.land.passes[siege.night().passes().next()?];
    let button = |tool: Tool| Cue::Button(layout.tool(tool.number(siege)));
    let has_tower = Plan::TOWERS.iter().any(|&plan| siege.village.count(plan) > 0);
    let (english, japanese, cue) = if siege.phase == Phase::Night {
        if siege.clock < ticks(14.0) || siege.has_lit_fuse {
            return None;
        }
        let cue = if hands.tool == Some(Tool::Firework) {
            Cue::Tap(pass.at(RING + 2.5))
        } else {
            button(Tool::Firework)
        };
        (
            "Fireworks are free. Take one, and aim it at the thick of them.",
            "花火は無料。選んで、群れの真ん中を狙おう。",
            cue,
        )
    } else if siege.phase != Phase::Day {
        return None;
    } else if !trail::follow(pass, siege, |_, _| {}) {
        let (middle, across) = (pass.at(RING + 0.8), pass.way.perp() * (pass.width / 2.0 + 0.8) * CELL);
        if hands.tool == Some(WALL) {
            let cue = Cue::Drag(middle - across, middle + across);
            (
                "Drag across the pass, from rock to rock. Leave no gap for the red trail.",
                "岩から岩までなぞろう。赤い道が通る隙間を残さずに。",
                cue,
            )
        } else {
            (
                "Sacred ropes bar all passes but one. Take the Wall, to cut the red trail.",
                "しめ縄のない道から敵が来る。「塀」を選んで赤い道をふさごう。",
                button(WALL),
            )
        }
    } else if !has_tower {
        if hands.tool.is_some_and(|tool| Plan::TOWERS.map(Tool::Build).contains(&tool)) {
            ("Put it just behind the wall.", "塀のすぐ後ろに置こう。", Cue::Tap(pass.at(RING - 1.8)))
        } else {
            (
                "A wall only holds them. Take a tower, such as Arrows.",
                "塀だけでは倒せない。「矢倉」を選ぼう。",
                button(Tool::Build(Plan::Arrows)),
            )
        }
    } else if siege.squads.0[0].flag == FIRST_FLAG {
        if hands.chosen == 0 {
            (
                "You have a squad of spears. Choose it.",
                "槍隊がひとつある。選んでみよう。",
                Cue::Button(layout.squad(0)),
            )
        } else {
            (
                "Send it behind the wall, in case that breaks.",
                "破られたときに備えて、塀の後ろへ送ろう。",
                Cue::Tap(pass.at(RING - 0.8)),
            )
        }
    } else if game.party.is_shared {
        let english = "Spend the rest: the purse is shared. Night falls when all are ready.";
        (english, "財布はみんなで一つ。全員が準備完了で夜になる。", Cue::Button(layout.hurry))
    } else {
        let english = "Spend the rest: a Fire tower, or a House for income. Then start the night.";
        (english, "残りは火櫓や、収入になる家に。できたら夜を呼ぼう。", Cue::Button(layout.hurry))
    };
    Some((Phrase::new(english, japanese), cue))
}

pub fn point_out(game: Viewpoint, frame: &mut Frame) {
    let Some((_, cue)) = lesson(game, &Layout::of(frame.screen())) else { return };
    let camera = game.view.camera();
    let (screen, beat) = (frame.screen(), (frame.time() / 1.5).fract());
    let finger = match cue {
        Cue::Button(area) => {
            frame
                .rect(area.center, area.size + 4.0 + 14.0 * beat, GOLD.alpha(1.0 - beat))
                .round(5.0)
                .stroke(3.0);
            frame.rect(area.center, area.size + 3.0, GOLD).round(4.0).stroke(2.5);
            let is_low = area.center.y > screen.y / 2.0;
            // On a phone an arrow would lie on the next row of buttons, so the button itself flashes.
            if is_low && frame.is_portrait() {
                frame.rect(area.center, area.size, GOLD.alpha(0.25 + 0.2 * sin(TAU * beat)));
                return;
            }
            let (way, reach) = if is_low { (Vec2::NEG_Y, area.size.y) } else { (Vec2::X, area.size.x) };
            let at = area.center + way * (reach / 2.0 + 20.0 + 5.0 * sin(TAU * beat));
            frame.polygon(at, 13.0, 3, GOLD).rotate(if is_low { PI / 2.0 } else { PI });
            return;
        }
        Cue::Tap(at) => camera.to_screen(at, screen),
        Cue::Drag(from, to) => {
            let [from, to] = [from, to].map(|end| camera.to_screen(end, screen));
            frame.capsule(from, to, 16.0, GOLD.alpha(0.45));
            from.lerp(to, (1.4 * beat - 0.2).clamp(0.0, 1.0))
        }
    };
    frame.ring(finger, 12.0 + 20.0 * beat, 3.0, GOLD.alpha(1.0 - beat));
    frame.circle(finger, 11.0, INK.alpha(0.7));
    frame.circle(finger, 8.5, PAPER);
}

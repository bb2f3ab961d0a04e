//! The HUD's figures and words. Its buttons are `play::toolbar`.

use super::art::Picture;
use super::colors::{COIN, DIM, FRIEND, INK, LANTERN, PAPER, WARNING};
use super::{company, guide, icons, minimap};
use crate::parade::Viewpoint;
use crate::play::hands::Pointing;
use crate::play::layout::Layout;
use crate::play::tools::{self, Tool};
use crate::rules::buildings::{Building, Plan, TOP_LEVEL};
use crate::rules::kinds::Kind;
use crate::rules::nights::NIGHTS;
use crate::rules::siege::{Phase, Siege};
use crate::words;
use hotarubi_core::Words;
use hotarubi_core::prelude::*;

const DAY: Phrase = Phrase::new("Night {n} in {time}", "第{n}夜まで {time}");
const NIGHT: Phrase = Phrase::new("Dawn in {time}", "夜明けまで {time}");
const NIGHTFALL: Phrase = Phrase::new("NIGHT {n} OF 7", "第{n}夜");
const LAST_NIGHT: Phrase = Phrase::new("THE LAST NIGHT", "最後の夜");
const TONIGHT: Phrase = Phrase::new("Tonight", "今夜");
const STAR: Phrase = Phrase::new("{name}: {about}", "{name}：{about}");
const BREACH: Phrase = Phrase::new("BREACH!", "破られた！");
const HELD: Phrase = Phrase::new("The clock is stopped. You can build.", "時は止まっている。建てられる。");
const SEND: Phrase = Phrase::new("Where should they go?", "どこへ送る？");
const SANDBOX: Phrase =
    Phrase::new("Take a kind below, and drag to paint an army.", "下から選び、なぞって軍勢を描く。");
const LEVEL: Phrase = Phrase::new("{name}, level {n} of 3", "{name} 段階 {n}/3");

pub fn draw(game: Viewpoint, frame: &mut Frame) {
    let (siege, hands, layout) = (&game.siege, game.hands, Layout::of(frame.screen()));
    let scale = layout.scale;
    minimap::draw(game, layout.minimap, frame);
    frame.panel(layout.status, LANTERN, false);
    if siege.phase == Phase::Sandbox {
        armies(siege, &layout, frame);
    } else {
        status(game, &layout, frame);
        forecast(game, frame, layout.forecast, scale);
        alarms(game, &layout, frame);
    }
    let lesson = guide::lesson(game, &layout);
    if let Some((words, _)) = lesson {
        note(frame, layout.lesson, words, GOLD, 16.0 * scale);
    }
    let below = if lesson.is_some() && layout.is_portrait { layout.lesson.size.y } else { 0.0 };
    advice(
        game,
        Rect::new(layout.advice.center + vec2(0.0, below), layout.advice.size),
        lesson.is_some(),
        &layout,
        frame,
    );
    if let Some(building) = hands.picked.and_then(|cell| siege.village.at(cell)) {
        about(building, &layout, frame);
    }
    if game.party.is_shared {
        company::draw(game, &layout, frame);
    }
    if let Some((from, to)) = hands.boxed {
        frame.rect((from + to) / 2.0, (to - from).abs(), FRIEND.alpha(0.15));
        frame.rect((from + to) / 2.0, (to - from).abs(), FRIEND).stroke(1.5);
    }
    if hands.pointing == Pointing::Reticle {
        frame.ring(hands.cursor, 8.0, 5.0, INK.alpha(0.6));
        frame.ring(hands.cursor, 8.0, 2.0, PAPER);
    }
}

/// A line or two, on a dark strip.
fn note(frame: &mut Frame, area: Rect, words: impl Words + Copy, color: Color, size: f32) {
    let width = area.size.x - 20.0;
    let text = frame.measure(words, size, width);
    frame.rect(area.center, vec2(text.x + 20.0, text.y + 10.0), INK.alpha(0.85)).round(4.0);
    let first_line = area.center - vec2(0.0, (text.y - frame.measure("M", size, width).y).max(0.0) / 2.0);
    frame.text(first_line, words).size(size).color(color).center().wrap(width);
}

fn status(game: Viewpoint, layout: &Layout, frame: &mut Frame) {
    let (siege, area, scale) = (&game.siege, layout.status, layout.scale);
    let (left, right) = (area.min().x + 10.0, area.max().x - 12.0);
    let [upper, lower] = [0.33, 0.74].map(|share| area.min().y + share * area.size.y);
    game.art.icon(frame, Picture::Coin, vec2(left + 10.0 * scale, upper), 22.0 * scale, WHITE);
    frame
        .text(vec2(left + 25.0 * scale, upper), commas(siege.coins().into()))
        .size(23.0 * scale)
        .color(COIN)
        .bold();
    let (number, time) = (siege.number + 1, minutes(siege.length().saturating_sub(siege.clock) + 59));
    if siege.phase != Phase::Sunrise {
        let words = if siege.phase == Phase::Day { DAY } else { NIGHT };
        let text = frame.text(vec2(right, upper), words.with("n", &number).with("time", &time));
        text.size(16.0 * scale).color(PAPER).bold().right().fit(0.58 * area.size.x);
    }
    game.art.icon(
        frame,
        Picture::Building(Plan::Keep, 0),
        vec2(left + 10.0 * scale, lower),
        22.0 * scale,
        WHITE,
    );
    let health = siege.village.keep().health;
    let bar =
        Rect::between(vec2(left + 25.0 * scale, lower - 4.0), vec2(left + 0.5 * area.size.x, lower + 4.0));
    frame.bar(bar, health, if health < 0.4 { WARNING } else { LIME });
    for night in 0..NIGHTS as u8 {
        let at = vec2(right - 5.0 - 14.0 * scale * f32::from(NIGHTS as u8 - 1 - night), lower);
        frame.circle(at, 4.5 * scale, if night < siege.number { LANTERN } else { DIM.alpha(0.3) });
        if night == siege.number {
            frame.ring(at, 4.5 * scale, 1.6, PAPER);
        }
    }
}

fn armies(siege: &Siege, layout: &Layout, frame: &mut Frame) {
    let (tally, area) = (&siege.battle.tally, layout.status.grown(-12.0));
    let (size, upper) = (21.0 * layout.scale, area.min().y + 8.0 * layout.scale);
    frame.text(vec2(area.min().x, upper), commas(tally.soldiers().into())).size(size).color(FRIEND).bold();
    frame
        .text(vec2(area.max().x, upper), commas(tally.foes().into()))
        .size(size)
        .color(WARNING)
        .bold()
        .right();
    let bar = Rect::new(vec2(area.center.x, area.max().y - 2.0), vec2(area.size.x, 6.0));
    frame.bar(bar, 1.0, WARNING);
    frame.bar(bar, tally.soldiers() as f32 / siege.battle.army.len().max(1) as f32, FRIEND);
}

/// Who will come tonight; or, at night, who is here.
pub fn forecast(game: Viewpoint, frame: &mut Frame, area: Rect, scale: f32) {
    let (siege, tally) = (&game.siege, &game.siege.battle.tally);
    let is_night = matches!(siege.phase, Phase::Night | Phase::Sunrise);
    let kinds = Kind::FOES.into_iter().filter(|&kind| siege.night().counts[kind as usize] > 0);
    let has_label = !is_night && kinds.clone().count() < 5;
    let cells = kinds.clone().count() as f32 + f32::from(has_label);
    let width = (area.size.x / cells).min(84.0 * scale);
    let is_tight = width < 66.0 * scale;
    frame.rect(area.center, vec2(width * cells + 6.0, area.size.y), INK.alpha(0.85)).round(4.0);
    let mut at = area.center - vec2(width * (cells - 1.0) / 2.0, 0.0);
    if has_label {
        frame.text(at, TONIGHT).size(15.0 * scale).color(WARNING).bold().center().fit(width - 8.0);
        at.x += width;
    }
    for kind in kinds {
        let here = tally.alive[kind as usize] * tally.bulk_of(kind) as u32;
        let count = commas(if is_night { here } else { siege.night().counts[kind as usize] }.into());
        if is_tight {
            icons::unit(frame, &game.art, kind, at - vec2(0.0, 0.19 * area.size.y), 0.5 * area.size.y, WHITE);
            frame
                .text(at + vec2(0.0, 0.28 * area.size.y), count)
                .size(12.0 * scale)
                .color(PAPER)
                .center()
                .fit(width - 4.0);
        } else {
            let left = at - vec2(width / 2.0, 0.0);
            icons::unit(frame, &game.art, kind, left + vec2(15.0 * scale, 0.0), 24.0 * scale, WHITE);
            frame
                .text(left + vec2(30.0 * scale, 0.0), count)
                .size(14.0 * scale)
                .color(PAPER)
                .fit(width - 31.0 * scale);
        }
        at.x += width;
    }
}

/// What is new tonight, and its answer.
pub fn star_advice(game: Viewpoint, frame: &mut Frame, area: Rect, scale: f32) {
    if let Some((name, about)) = game.siege.night().star.map(words::kind) {
        note(frame, area, STAR.with("name", &name).with("about", &about), PAPER, 14.5 * scale);
    }
}

fn about(building: &Building, layout: &Layout, frame: &mut Frame) {
    let (area, size) = (layout.about, 15.0 * layout.scale);
    let ((name, about), level) = (words::plan(building.plan), building.level + 1);
    let (left, button) = (area.min().x + 12.0, layout.about_button(0));
    let width = button.min().x - left - 8.0;
    let (upper, lower, lower_width) = if layout.is_portrait {
        (button.center.y, area.max().y - 19.0, area.size.x - 24.0)
    } else {
        (area.center.y - 0.6 * size, area.center.y + 0.7 * size, width)
    };
    frame.panel(area, LANTERN, false);
    let (title, line) = match building.plan {
        Plan::Keep => (name, about),
        _ if building.level == TOP_LEVEL => (LEVEL, about),
        plan => (LEVEL, words::upgrade(plan)),
    };
    frame
        .text(vec2(left, upper), title.with("name", &name).with("n", &level))
        .size(size)
        .color(PAPER)
        .bold()
        .fit(width);
    frame.text(vec2(left, lower), line).size(0.9 * size).color(DIM).fit(lower_width);
}

/// The one thing that is most worth saying.
fn advice(game: Viewpoint, area: Rect, has_lesson: bool, layout: &Layout, frame: &mut Frame) {
    let (hands, phase, size) = (game.hands, game.siege.phase, 14.5 * layout.scale);
    if let Some((refusal, _)) = hands.refusal {
        note(frame, area, words::refusal(refusal), WARNING, 1.1 * size);
    } else if let Some((boon, _)) = game.party.verdict {
        let (name, about) = words::boon(boon);
        note(frame, area, words::VERDICT.with("name", &name).with("about", &about), COIN, size);
    } else if has_lesson && layout.is_portrait {
        // A phone has room for one note.
    } else if let Some((name, about)) = hovered_tool(game, layout).or(hands.tool).map(words::tool) {
        note(frame, area, STAR.with("name", &name).with("about", &about), PAPER, size);
    } else if hands.chosen != 0 {
        note(frame, area, SEND, FRIEND, size);
    } else if game.party.ballot.is_some() {
        note(frame, area, words::VOTING, FRIEND, size);
    } else if hands.is_held {
        note(frame, area, HELD, FRIEND, size);
    } else if phase == Phase::Sandbox {
        note(frame, area, SANDBOX, PAPER, size);
    } else if phase == Phase::Day && !has_lesson {
        star_advice(game, frame, area, layout.scale);
    }
}

fn hovered_tool(game: Viewpoint, layout: &Layout) -> Option<Tool> {
    let tools = tools::all(&game.siege);
    let number = (0..tools.len()).find(|&number| layout.tool(number).contains(game.hands.cursor))?;
    (game.hands.pointing == Pointing::Mouse).then_some(tools[number])
}

/// Nightfall, and the latest breach, which is pointed to from the edge if it is out of sight.
fn alarms(game: Viewpoint, layout: &Layout, frame: &mut Frame) {
    let (siege, screen) = (&game.siege, layout.screen);
    if siege.phase != Phase::Night {
        return;
    }
    let fade = (3.0 - siege.clock as f32 * DT).min(siege.clock as f32 * 0.1).min(1.0);
    if fade > 0.0 && !game.hands.is_held {
        let (number, words) =
            (siege.number + 1, if usize::from(siege.number) + 1 == NIGHTS { LAST_NIGHT } else { NIGHTFALL });
        let text = frame.text(screen * vec2(0.5, 0.3), words.with("n", &number));
        text.size(52.0)
            .color(PAPER.alpha(fade))
            .bold()
            .center()
            .spacing(0.1)
            .outline(4.0)
            .fit(screen.x - 40.0);
    }
    if let Some((at, _)) = siege.village.breach.filter(|&(_, step)| siege.battle.steps - step < ticks(3.0)) {
        let open = Rect::between(
            vec2(110.0, layout.lesson.max().y + 30.0),
            vec2(screen.x - 110.0, layout.about.min().y - 20.0),
        );
        let at = open.nearest(game.view.camera().to_screen(at, screen) - vec2(0.0, 34.0));
        frame.text(at, BREACH).size(21.0 * layout.scale).color(GOLD).bold().center().outline(3.5);
    }
}

//! Draws what only a shared run has: who is where and how they fare, and the cards beside the fight.

use crate::hero::{COLORS, Hero, Presence};
use crate::hud::icon;
use crate::offer::{OPENING, Offer, PATIENCE};
use crate::survivor::Survivor;
use hotarubi_core::prelude::*;

const NAMES: [&str; 4] = ["P1", "P2", "P3", "P4"];
const HELP: Phrase = Phrase::new("HELP!", "たすけて！");
/// The default key and button of each card.
const CARD_KEYS: [&str; 3] = ["1 / X", "2 / Y", "3 / B"];

/// `watched` is the seat that the camera follows: the viewer's own, unless they are away.
pub fn draw(game: &Survivor, watched: usize, frame: &mut Frame) {
    let own = &game.team.heroes[watched];
    let is_own = watched == frame.player() && own.is_here();
    roster(game, watched, frame);
    if game.outcome() != Outcome::Playing {
        return;
    }
    let has_cards = is_own && own.offer.is_some();
    // Those who need help are drawn over the others.
    for spot in game.team.standing().iter().chain(game.team.downed().iter()) {
        let hero = &game.team.heroes[spot.seat];
        let offset = (frame.now(hero.player.at) - frame.now(own.camera)) * frame.now(game.zoom);
        marker(hero, spot.seat, offset, has_cards, frame);
    }
    if is_own {
        advice(game, own, frame);
        if let Some(offer) = &own.offer {
            cards(own, offer, frame);
        }
    }
}

fn badge(seat: usize, at: Vec2, opacity: f32, frame: &mut Frame) {
    frame.rect(at, vec2(28.0, 18.0), NIGHT.alpha(0.85 * opacity)).round(6.0);
    frame.rect(at, vec2(28.0, 18.0), COLORS[seat].alpha(opacity)).round(6.0).stroke(1.3);
    frame.text(at, NAMES[seat]).size(13.0).color(COLORS[seat].alpha(opacity)).center().bold();
}

/// The others' health, under the viewer's own.
fn roster(game: &Survivor, watched: usize, frame: &mut Frame) {
    badge(watched, vec2(268.0, 27.0), 1.0, frame);
    let mut at = vec2(28.0, 76.0);
    for (seat, hero) in game.team.heroes.iter().enumerate() {
        if seat == watched || hero.presence == Presence::NeverCame {
            continue;
        }
        badge(seat, at, if hero.is_here() { 1.0 } else { 0.45 }, frame);
        let beside = at + vec2(22.0, 0.0);
        if hero.is_standing() {
            let share = hero.player.health / hero.player.max_health();
            frame.bar(Rect::new(beside + vec2(42.0, 0.0), vec2(84.0, 6.0)), share, COLORS[seat]);
        } else if hero.is_down() {
            frame.text(beside, Phrase::new("DOWN", "ダウン")).size(14.0).color(ORANGE).bold().outline(2.5);
        } else {
            frame.text(beside, Phrase::new("AWAY", "離席中")).size(14.0).color(GREY).outline(2.5);
        }
        at.y += 23.0;
    }
}

/// A name over a hero who is in view, or an arrow at the edge to one who is not. `offset` is from the screen's middle.
fn marker(hero: &Hero, seat: usize, offset: Vec2, has_cards: bool, frame: &mut Frame) {
    let (middle, beat) = (frame.screen() / 2.0, 0.5 + 0.5 * sin(frame.time() * 9.0));
    // One who is down at the very edge would be missed among the gauges.
    let in_view = if hero.is_down() { middle - vec2(30.0, 90.0) } else { middle };
    if (offset.abs() / in_view).max_element() < 1.0 {
        let above = middle + offset - vec2(0.0, 36.0);
        badge(seat, above, 1.0, frame);
        if hero.is_down() {
            frame.text(above - vec2(0.0, 21.0 + 3.0 * beat), HELP).size(15.0).center().bold().outline(3.0);
        }
        return;
    }
    // Arrows keep clear of the gauges and the cards.
    let (top, bottom) = match (frame.is_portrait(), has_cards) {
        (true, true) => (335.0, 175.0),
        (true, false) => (185.0, 175.0),
        (false, true) => (155.0, 210.0),
        (false, false) => (155.0, 115.0),
    };
    let reach = middle - vec2(58.0, if offset.y < 0.0 { top } else { bottom });
    let (at, way) = (middle + offset / (offset.abs() / reach).max_element(), offset.normalize());
    let (radius, color) = if hero.is_down() { (24.0, WHITE) } else { (15.0, COLORS[seat]) };
    if hero.is_down() {
        let spread = (frame.time() * 1.2).fract();
        frame.ring(at, radius + 30.0 * spread, 3.0, COLORS[seat].alpha(1.0 - spread)).glow(1.0);
        let side = if way.y > 0.5 { -1.0 } else { 1.0 };
        frame.text(at + vec2(0.0, side * 40.0), HELP).size(17.0).center().bold().outline(3.5);
    }
    let tip = at + way * (1.3 * radius + if hero.is_down() { 6.0 * beat } else { 0.0 });
    frame.polygon(tip, 0.6 * radius + 4.0, 3, NIGHT).rotate(way.to_angle());
    frame.polygon(tip, 0.6 * radius, 3, color).rotate(way.to_angle()).glow(0.8);
    frame.circle(at, radius, NIGHT.alpha(0.92));
    frame.ring(at, radius, radius / 8.0, COLORS[seat]).glow(0.6);
    frame.text(at, NAMES[seat]).size(0.85 * radius).color(COLORS[seat]).center().bold();
}

fn advice(game: &Survivor, own: &Hero, frame: &mut Frame) {
    let words = if own.is_down() {
        frame.look().vignette = 2.2;
        Phrase::new("You are down. Crawl to a teammate!", "ダウン中。仲間のそばへ這っていこう！")
    } else if !game.team.downed().is_empty() {
        Phrase::new("Stay in a fallen teammate's ring to revive them", "倒れた仲間の輪の中にいると復活できる")
    } else {
        return;
    };
    let screen = frame.screen();
    // Above the Titan's gauge, the cards or the upgrades, whichever is highest.
    let up = if frame.is_portrait() {
        114.0
    } else if own.offer.is_some() {
        162.0
    } else {
        62.0
    };
    let at = vec2(screen.x / 2.0, screen.y - up);
    frame.rect(at, vec2(440.0, 28.0), NIGHT.alpha(0.78)).round(14.0);
    frame.text(at, words).size(17.0).center().bold().fit(416.0);
}

fn cards(hero: &Hero, offer: &Offer, frame: &mut Frame) {
    let (is_portrait, areas) = (frame.is_portrait(), Offer::areas(frame.screen()));
    let opened = (offer.age as f32 / OPENING as f32).min(1.0);
    let favourite = hero.player.favourite(offer.cards);
    let title = frame.text(areas[0].min() + vec2(4.0, -13.0), Phrase::new("LEVEL UP", "レベルアップ"));
    title.size(17.0).color(CYAN.alpha(opened)).bold().spacing(0.12).outline(3.0);
    let seconds = PATIENCE.saturating_sub(offer.age).div_ceil(ticks(1.0));
    let note = Phrase::new("Tap one or press its key. Auto in {n}", "タップかキーで選択。自動まで{n}秒");
    let note = frame.text(vec2(areas[2].max().x - 4.0, areas[2].min().y - 13.0), note.with("n", &seconds));
    note.size(15.0).color(WHITE.alpha(opened)).right().outline(3.0);
    for (index, (mut area, upgrade)) in areas.into_iter().zip(offer.cards).enumerate() {
        let card = upgrade.card();
        let slide = 1.0 - Ease::OutCubic.apply(1.4 * opened - 0.2 * index as f32);
        area.center.y += slide * if is_portrait { -300.0 } else { 130.0 };
        frame.panel(area, card.color, index == favourite);
        let corner = area.min();
        let (emblem, name, effect, width) = match is_portrait {
            true => (vec2(24.0, 26.0), vec2(46.0, 26.0), vec2(10.0, 58.0), 148.0),
            false => (vec2(28.0, 26.0), vec2(56.0, 16.0), vec2(56.0, 36.0), 158.0),
        };
        icon(frame, upgrade, corner + emblem, 15.0);
        frame.text(corner + name, card.name).size(18.0).color(card.color).bold().fit(114.0);
        frame.text(corner + effect, card.effect).size(if is_portrait { 15.0 } else { 13.0 }).wrap(width);
        frame
            .text(corner + vec2(28.0, area.size.y - 14.0), CARD_KEYS[index])
            .size(12.0)
            .color(GREY)
            .center()
            .bold();
        let last_pip = corner + vec2(area.size.x - 12.0, if is_portrait { area.size.y - 14.0 } else { 16.0 });
        for pip in 0..u32::from(card.ranks) {
            let color = if pip <= hero.player.ranks.of(upgrade) { card.color } else { GREY.alpha(0.3) };
            let back = 8.5 * (u32::from(card.ranks) - 1 - pip) as f32;
            frame.polygon(last_pip - vec2(back, 0.0), 3.6, 4, color);
        }
        if index == favourite {
            let left = 1.0 - offer.age as f32 / PATIENCE as f32;
            let from = corner + vec2(10.0, area.size.y - 3.0);
            frame.capsule(from, from + vec2((area.size.x - 20.0) * left, 0.0), 3.0, card.color).glow(0.8);
        }
    }
}

//! Draws the gauges, the banners and the cards of a level-up.

use crate::enemy::Kind;
use crate::hero::Hero;
use crate::player::Player;
use crate::survivor::{Phase, Rules, Survivor};
use crate::upgrades::{CARDS, Choice, Upgrade};
use hotarubi_core::prelude::*;

/// Zoom in, then zoom out.
pub fn zoom_buttons(screen: Vec2) -> [Rect; 2] {
    [110.0, 44.0].map(|up| Rect::new(screen - vec2(44.0, up), Vec2::splat(56.0)))
}

pub fn draw(game: &Survivor, hero: &Hero, frame: &mut Frame) {
    frame.hud();
    counters(game, frame);
    if game.rules == Rules::Horde {
        for (area, label) in zoom_buttons(frame.screen()).into_iter().zip(["+", "-"]) {
            frame.button(area, label, false);
        }
        return;
    }
    gauges(game, hero, frame);
    match &game.phase {
        Phase::Choosing(choice) => cards(&hero.player, choice, frame),
        _ => banner(game, frame),
    }
}

fn counters(game: &Survivor, frame: &mut Frame) {
    let (width, is_portrait) = (frame.screen().x, frame.is_portrait());
    let (fps, entities) = (frame.fps(), commas(game.entities() as u64));
    let rate = std::fmt::from_fn(|out| fps.map_or(Ok(()), |fps| write!(out, "{fps} FPS")));
    let word = frame.say(Phrase::new("ENTITIES", "体"));
    frame.text(vec2(width - 14.0, 26.0), format_args!("{entities} {word}")).size(15.0).right().outline(2.5);
    frame.text(vec2(width - 14.0, 46.0), rate).size(15.0).color(LIME).right().outline(2.5);
    let top = vec2(width / 2.0, if is_portrait { 92.0 } else { 34.0 });
    // Lightning behind it would drown gold letters.
    frame.rect(top + vec2(0.0, 10.0), vec2(156.0, 60.0), NIGHT.alpha(0.72)).round(10.0);
    frame.text(top, minutes(game.waves.clock())).size(32.0).center().bold().outline(4.0);
    let (kills, word) = (commas(game.combat.kills), frame.say(Phrase::new("KILLS", "撃破")));
    frame
        .text(top + vec2(0.0, 27.0), format_args!("{kills} {word}"))
        .size(15.0)
        .color(GOLD)
        .center()
        .outline(2.5);
}

fn gauges(game: &Survivor, hero: &Hero, frame: &mut Frame) {
    let (player, screen) = (&hero.player, frame.screen());
    frame.bar(
        Rect::new(vec2(screen.x / 2.0, 5.0), vec2(screen.x - 8.0, 5.0)),
        player.experience / player.needed,
        CYAN,
    );
    let share = player.health / player.max_health();
    frame.bar(
        Rect::new(vec2(152.0, 27.0), vec2(180.0, 11.0)),
        share,
        if share < 0.3 { ORANGE } else { GREEN },
    );
    let most = player.max_health().round() as u32;
    let health = most.min(player.health.ceil() as u32);
    frame.text(vec2(242.0, 47.0), format_args!("{health}/{most}")).size(15.0).right().outline(2.5);
    frame
        .text(vec2(62.0, 47.0), format_args!("LV {}", player.level))
        .size(15.0)
        .color(CYAN)
        .bold()
        .outline(2.5);
    if share < 0.3 {
        frame.look().vignette = 1.6 + 0.3 * sin(frame.time() * 6.0);
    }
    let owned = CARDS.iter().filter(|card| player.ranks.of(card.upgrade) > 0);
    for (place, card) in owned.enumerate() {
        let at = vec2(26.0 + 36.0 * place as f32, screen.y - 26.0);
        frame.rect(at, Vec2::splat(32.0), NIGHT.alpha(0.85)).round(7.0);
        icon(frame, card.upgrade, at, 11.0);
        frame.text(at + 11.0, player.ranks.of(card.upgrade)).size(12.0).center().bold().outline(2.0);
    }
    if let Some(titan) = game.titan() {
        // In a shared run on a wide screen, the cards have the bottom.
        let height =
            if game.rules == Rules::Together && !frame.is_portrait() { 108.0 } else { screen.y - 62.0 };
        let (area, traits) =
            (Rect::new(vec2(screen.x / 2.0, height), vec2(440.0, 12.0)), Kind::Titan.traits());
        frame.bar(area, titan.data().health / traits.health, traits.color);
        let name = frame.say(Phrase::new("SWARM TITAN", "群れの巨神"));
        frame.text(area.center - vec2(0.0, 21.0), name).size(16.0).center().bold().spacing(0.25).outline(2.6);
        // A pointer at the screen's edge, while it is out of view.
        let (offset, edge) =
            ((Vec2::from(titan.position()) - *hero.camera) * *game.zoom, screen / 2.0 - 24.0);
        let overshoot = (offset.abs() / edge).max_element();
        if overshoot > 1.15 {
            frame
                .polygon(screen / 2.0 + offset / overshoot, 15.0, 3, traits.color)
                .rotate(offset.to_angle())
                .glow(1.5);
        }
    }
}

fn banner(game: &Survivor, frame: &mut Frame) {
    let Some(name) = game.waves.current().name.filter(|_| game.waves.banner.is_running()) else { return };
    let (progress, screen, name) = (game.waves.banner.progress(), frame.screen(), frame.say(name));
    let height = if game.rules == Rules::Together { 0.33 } else { 0.24 };
    let (opacity, at) = ((progress * 10.0).min((1.0 - progress) * 5.0), screen * vec2(0.5, height));
    frame.rect(at, vec2(screen.x, 50.0), BLACK.alpha(0.5 * opacity.min(1.0)));
    let text = frame.text(at, name).size(27.0).color(WHITE.alpha(opacity)).center().bold();
    text.spacing(0.1 + 0.12 * Ease::OutCubic.apply(progress)).glow(0.4).fit(screen.x - 40.0);
}

fn cards(player: &Player, choice: &Choice, frame: &mut Frame) {
    let (screen, is_portrait, opened) = (frame.screen(), frame.is_portrait(), choice.opening.progress());
    frame.rect(screen / 2.0, screen, NIGHT.alpha(0.72 * Ease::OutCubic.apply(2.0 * opened)));
    let title = frame.say(Phrase::new("LEVEL UP", "レベルアップ"));
    let at = vec2(screen.x / 2.0, if is_portrait { 190.0 } else { 120.0 });
    frame
        .text(at, title)
        .size(42.0 * Ease::OutBack.apply(opened))
        .color(CYAN)
        .center()
        .bold()
        .spacing(0.15)
        .glow(1.0);
    let keys = match is_portrait {
        true => Phrase::new("Tap a card, or ↑ ↓ and Enter", "カードをタップ、または ↑ ↓ と Enter"),
        false => Phrase::new(
            "← → and Enter or (A), or tap a card",
            "← → でえらんで Enter か (A)、またはカードをタップ",
        ),
    };
    let (keys, below) = (frame.say(keys), Choice::areas(screen)[2].max().y + 30.0);
    let text = frame.text(vec2(screen.x / 2.0, below), keys).color(WHITE.alpha(0.85 * opened));
    text.size(if is_portrait { 20.0 } else { 17.0 }).center().outline(2.5);
    for (index, (mut area, upgrade)) in Choice::areas(screen).into_iter().zip(choice.offers).enumerate() {
        let (card, rank) = (upgrade.card(), player.ranks.of(upgrade));
        area.center.y += screen.y * (1.0 - Ease::OutCubic.apply(1.4 * opened - 0.2 * index as f32));
        frame.panel(area, card.color, opened >= 1.0 && index == choice.menu.focus());
        let place =
            |landscape: Vec2, portrait: Vec2| area.center + if is_portrait { portrait } else { landscape };
        let emblem = place(vec2(0.0, -66.0), vec2(-152.0, 0.0));
        frame.ring(emblem, 46.0, 1.5, card.color.alpha(0.4));
        icon(frame, upgrade, emblem, 30.0);
        let (name, effect) = (frame.say(card.name), frame.say(card.effect));
        frame
            .text(place(vec2(0.0, 12.0), vec2(62.0, -44.0)), name)
            .size(26.0)
            .color(card.color)
            .center()
            .bold();
        let width = if is_portrait { 290.0 } else { 206.0 };
        frame
            .text(place(vec2(0.0, 48.0), vec2(62.0, -6.0)), effect)
            .size(if is_portrait { 19.0 } else { 16.0 })
            .center()
            .wrap(width);
        for pip in 0..u32::from(card.ranks) {
            let across = 20.0 * (pip as f32 - f32::from(card.ranks - 1) / 2.0);
            let color = if pip <= rank { card.color } else { GREY.alpha(0.3) };
            let glow = if pip == rank { 1.0 + sin(frame.time() * 6.0) } else { 0.0 };
            frame.polygon(place(vec2(across, 110.0), vec2(62.0 + across, 56.0)), 6.0, 4, color).glow(glow);
        }
    }
}

pub fn icon(frame: &mut Frame, upgrade: Upgrade, at: Vec2, radius: f32) {
    let (color, width) = (upgrade.card().color, 0.17 * radius);
    let mut line = |points: &[[f32; 2]]| {
        for pair in points.windows(2) {
            frame.capsule(at + Vec2::from(pair[0]) * radius, at + Vec2::from(pair[1]) * radius, width, color);
        }
    };
    match upgrade {
        Upgrade::Lightning => line(&[[0.35, -1.0], [-0.45, 0.1], [0.45, -0.1], [-0.35, 1.0]]),
        Upgrade::Pierce => {
            line(&[[-0.9, 0.0], [0.9, 0.0], [0.5, -0.4], [0.9, 0.0], [0.5, 0.4]]);
            line(&[[-0.45, -0.6], [-0.45, 0.6]]);
            line(&[[0.0, -0.6], [0.0, 0.6]]);
        }
        Upgrade::Haste => {
            [-0.7, 0.1].into_iter().for_each(|x| line(&[[x, -0.65], [x + 0.65, 0.0], [x, 0.65]]))
        }
        Upgrade::Might => {
            [-0.1, 0.7].into_iter().for_each(|y| line(&[[-0.65, y], [0.0, y - 0.65], [0.65, y]]))
        }
        Upgrade::Wings => {
            line(&[[0.0, 0.2], [-0.95, -0.7], [-0.7, 0.6], [0.0, 0.2], [0.7, 0.6], [0.95, -0.7], [0.0, 0.2]])
        }
        Upgrade::Magnet => {
            line(&[[-0.6, -0.75], [-0.6, 0.3], [-0.3, 0.72], [0.3, 0.72], [0.6, 0.3], [0.6, -0.75]])
        }
        Upgrade::Heart | Upgrade::Nectar => {
            for side in [-1.0, 1.0] {
                line(&[
                    [0.0, 0.85],
                    [0.85 * side, -0.1],
                    [0.75 * side, -0.6],
                    [0.35 * side, -0.72],
                    [0.0, -0.35],
                ]);
            }
        }
        Upgrade::Blade => _ = frame.star(at, radius, 0.38 * radius, 4, color).rotate(0.4).glow(0.5),
        Upgrade::Reach => {
            frame.ring(at, 0.72 * radius, 0.6 * width, color);
            frame.star(at + vec2(0.5, -0.5) * radius, 0.55 * radius, 0.2 * radius, 4, color).glow(0.5);
        }
        Upgrade::Dagger => {
            for side in [-1.0, 0.0, 1.0] {
                frame
                    .star(at + vec2(0.55 * side * radius, 0.0), 0.9 * radius, 0.2 * radius, 2, color)
                    .rotate(PI / 2.0 + 0.3 * side);
            }
        }
        Upgrade::Shockwave => {
            [0.3, 0.85].into_iter().for_each(|part| _ = frame.ring(at, part * radius, width, color))
        }
        Upgrade::Comet => {
            line(&[[-0.3, 0.3], [0.8, -0.8]]);
            line(&[[-0.6, 0.1], [0.1, -0.65]]);
            line(&[[-0.1, 0.6], [0.65, -0.1]]);
            frame.circle(at + vec2(-0.4, 0.4) * radius, 0.42 * radius, color).glow(0.8);
        }
    }
}

//! The cave's own title, pause, result and help. The settings are the engine's, in the cave's theme.

use crate::look::{AMBER, EMBER, FADED, INK, PAPER, TEXT};
use crate::{Cave, GLOW, TAGLINE, TITLE};
use hotarubi::assets::{Asset, Sheet};
use hotarubi::prelude::*;
use hotarubi::{MenuItem, Menus, Plural, Screen, Ui, Words};

const ROW: f32 = 15.0;
const PITCH: f32 = 18.0;
const HELP: Phrase = Phrase::plain("HOW TO PLAY");
const FIREFLIES: Plural = Phrase::plain("{n} firefly came home.").plural("{n} fireflies came home.");
const FALLS: Plural = Phrase::plain("{n} fall").context("into a pond, or onto a beetle").plural("{n} falls");

type Show = fn(&mut Ui, &mut Menus, &Sheet);

pub fn add_to(mut config: Config, art: &Asset<Sheet>) -> Config {
    let help = MenuItem::open("help", HELP);
    let screens: [(Screen, Show); 4] = [
        (Screen::Title, title),
        (Screen::Pause, pause),
        (Screen::Result, result),
        (Screen::Own("help"), how_to_play),
    ];
    for (screen, show) in screens {
        let art = art.clone();
        config = config.own_screen(screen, move |ui, menus| show(ui, menus, &art.get()));
    }
    let leave = MenuItem::TITLE.label(Phrase::plain("SAVE AND QUIT"));
    config
        .items(Screen::Title, &[MenuItem::CONTINUE, MenuItem::MODES, help, MenuItem::SETTINGS])
        .items(Screen::Pause, &[MenuItem::RESUME, MenuItem::RETRY, help, MenuItem::SETTINGS, leave])
        .items(Screen::Result, &[MenuItem::RETRY, MenuItem::WATCH, MenuItem::TITLE])
}

/// Pale above and flame below, over a shadow.
fn heading(frame: &mut Frame, at: Vec2, words: impl Words + Copy, size: f32) {
    frame.text(at + vec2(0.0, 2.0), words).size(size).center().color(INK).outline(1.0).fit(300.0);
    frame.text(at, words).size(size).center().color(EMBER).outline(1.0).fit(300.0);
    for (color, bottom) in [(AMBER, 0.2), (PAPER, -0.1)] {
        let band = Rect::between(vec2(0.0, at.y - size), vec2(320.0, (at.y + bottom * size).round()));
        frame.clip(band, |frame| _ = frame.text(at, words).size(size).center().color(color).fit(300.0));
    }
}

/// A lantern hangs beside whichever has the focus.
fn buttons(ui: &mut Ui, menus: &mut Menus, art: &Sheet, top: Vec2) {
    let height = menus.count() as f32 * PITCH;
    ui.column(Rect::new(top + vec2(0.0, height / 2.0), vec2(126.0, height)), ROW, |ui| menus.items(ui));
    let (focused, way) = (ui.focused_area(), ui.way());
    if let (Some(frame), Some(area)) = (ui.frame(), focused) {
        let at = area.center + vec2(-way * (area.size.x / 2.0 + 7.0), sin(4.0 * menus.age()));
        frame.light(at, 16.0, AMBER.alpha(0.4));
        frame.sprite(art.frame("lantern"), at);
    }
}

fn board(frame: &mut Frame, art: &Sheet, size: Vec2) {
    frame.rect(frame.screen() / 2.0, frame.screen(), INK.alpha(0.45));
    frame.nine_slice(art.frame("board"), 5.0, Rect::new(frame.screen() / 2.0, size));
}

fn title(ui: &mut Ui, menus: &mut Menus, art: &Sheet) {
    if let Some(frame) = ui.frame() {
        frame.rect(frame.screen() / 2.0, frame.screen(), INK.alpha(0.4));
        heading(frame, vec2(160.0, 42.0), TITLE, 3.0 * TEXT);
        frame.text(vec2(160.0, 71.0), TAGLINE).size(TEXT).center().outline(1.0);
        for index in 0..22 {
            let (own, time) = (index as f32 * 2.4, menus.age());
            let at = vec2(160.0 + 145.0 * sin(own * 1.7 + 0.11 * time), 44.0 + 34.0 * sin(own + 0.3 * time))
                .floor()
                + 0.5;
            let color = GLOW.alpha(0.6 + 0.6 * sin(own * 3.0 + 1.7 * time));
            frame.light(at, 6.0, color.alpha(0.5));
            frame.rect(at, Vec2::ONE, color);
        }
        if let Some(best) = menus.best(None) {
            let words = Phrase::plain("Most fireflies: {count}");
            frame
                .text(vec2(160.0, 170.0), words.with("count", &best))
                .size(TEXT)
                .color(AMBER)
                .center()
                .outline(1.0);
        }
    }
    buttons(ui, menus, art, vec2(160.0, 86.0));
    let corner = Rect::new(vec2(160.0 + 137.0 * ui.way(), 167.0), vec2(37.0, 17.0));
    ui.at(corner).row(2, |ui| {
        [MenuItem::MUTE, MenuItem::FULL_SCREEN].into_iter().for_each(|item| menus.item(ui, item))
    });
}

fn pause(ui: &mut Ui, menus: &mut Menus, art: &Sheet) {
    if let Some(frame) = ui.frame() {
        board(frame, art, vec2(170.0, 140.0));
        heading(frame, vec2(160.0, 41.0), Phrase::plain("A SHORT REST"), 2.0 * TEXT);
    }
    buttons(ui, menus, art, vec2(160.0, 62.0));
}

fn result(ui: &mut Ui, menus: &mut Menus, art: &Sheet) {
    if let Some(frame) = ui.frame() {
        let cave: &Cave = menus.game();
        board(frame, art, vec2(230.0, 156.0));
        let verdict =
            if menus.outcome() == Outcome::Won { Phrase::plain("THE SHRINE IS LIT") } else { TITLE };
        heading(frame, vec2(160.0, 33.0), verdict, 2.0 * TEXT);
        frame.text(vec2(160.0, 58.0), FIREFLIES.count(cave.score())).size(TEXT).color(GLOW).center();
        let (time, falls) = (minutes(cave.ticks), FALLS.count(cave.falls));
        let summary = Phrase::plain("In {time}, with {falls}").with("time", &time).with("falls", &falls);
        frame.text(vec2(160.0, 73.0), summary).size(TEXT).color(FADED).center();
        if menus.is_new_best() {
            frame
                .text(vec2(160.0, 91.0), Phrase::plain("More than ever before!"))
                .size(TEXT)
                .color(AMBER)
                .center();
        }
    }
    buttons(ui, menus, art, vec2(160.0, 105.0));
}

fn how_to_play(ui: &mut Ui, menus: &mut Menus, art: &Sheet) {
    if let Some(frame) = ui.frame() {
        board(frame, art, vec2(300.0, 138.0));
        heading(frame, vec2(160.0, 42.0), HELP, 2.0 * TEXT);
        let advice = Phrase::plain(
            "Gather fireflies on your way to the shrine. Land on beetles from above, and stay out of the ponds. \
             After a fall, you start from the last lantern that you lit.",
        );
        frame.text(vec2(160.0, 70.0), advice).size(TEXT).center().wrap(270.0);
    }
    buttons(ui, menus, art, vec2(160.0, 130.0));
    menus.show_hints();
}

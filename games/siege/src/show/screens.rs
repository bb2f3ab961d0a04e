//! The game's own title, and the lacquer that the engine's screens are given.

use super::colors::{COIN, DIM, INK, LANTERN, PAPER, WARNING};
use super::paint::{Atlas, Canvas, line, slab};
use crate::rules::career::Career;
use crate::words;
use hotarubi_core::prelude::*;
use hotarubi_core::{MenuItem, Menus, Part, Screen, Theme, Ui};

const RECORD: Phrase = Phrase::new("Most nights outlasted: {n} of 7", "越えた夜の最高：七夜のうち{n}夜");
const SMALL: Phrase =
    Phrase::new("SMALL suits phones: one foe stands for ten.", "「小」はスマホ向け。敵一体が十体ぶん。");
/// Of a panel's art, in pixels.
const BORDER: f32 = 8.0;

pub fn add_to(config: Config) -> Config {
    let items =
        &[MenuItem::CONTINUE, MenuItem::MODES, MenuItem::BOARDS, MenuItem::SETTINGS, MenuItem::ALL_GAMES];
    // With no RETRY, which one stray click after Esc would otherwise find.
    let paused = &[MenuItem::RESUME, MenuItem::SETTINGS, MenuItem::TITLE, MenuItem::ALL_GAMES];
    config
        .theme(theme)
        .items(Screen::Title, items)
        .items(Screen::Pause, paused)
        .own_screen(Screen::Title, title)
}

fn lacquer(ground: Color, rim: Color) -> Canvas {
    let mut canvas = Canvas::new(Rect::new(Vec2::ZERO, Vec2::splat(24.0)), 1.0);
    canvas.wash(slab(-12.0, -12.0, 12.0, 12.0), rim);
    canvas.wash(slab(-11.0, -11.0, 11.0, 11.0), ground);
    for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
        canvas.wash(line(11.0 * x, 11.0 * y, 6.5 * x, 11.0 * y, 2.0), COIN.blend(rim, 0.4));
        canvas.wash(line(11.0 * x, 11.0 * y, 11.0 * x, 6.5 * y, 2.0), COIN.blend(rim, 0.4));
    }
    canvas
}

fn theme() -> Theme {
    let mut atlas = Atlas::new(64);
    atlas.add(&lacquer(Color::hex(0x1e1626), Color::hex(0x6a4a3c)));
    atlas.add(&lacquer(Color::hex(0x8a2820), LANTERN));
    let [panels, _] = atlas.into_sprites();
    let clapper = |hertz| Sound::new(Wave::Triangle, hertz).sweep_to(0.7 * hertz).length(0.06).gain(0.35);
    Theme::default()
        .flat()
        .text(PAPER, DIM)
        .ground(Color::hex(0x1e1626), INK)
        .notes(COIN, WARNING)
        .outcomes(COIN, WARNING)
        .art(Part::Panel, &panels[0], BORDER)
        .art(Part::FocusedPanel, &panels[1], BORDER)
        .sounds(clapper(900.0).gain(0.15), clapper(1_300.0), clapper(600.0), clapper(1_050.0))
}

fn title(ui: &mut Ui, menus: &mut Menus) {
    let screen = ui.screen().size;
    let is_portrait = screen.y > screen.x;
    let (middle, top, row) = if is_portrait { (screen.x / 2.0, 96.0, 48.0) } else { (196.0, 70.0, 33.0) };
    // A long menu stays clear of the tagline.
    let row = f32::min(row, (screen.y - top - 146.0) / (menus.count() as f32 * 1.2));
    let height = menus.count() as f32 * row * 1.2;
    let buttons = Rect::new(
        vec2(middle, screen.y - 14.0 - height / 2.0),
        vec2(if is_portrait { 400.0 } else { 300.0 }, height),
    );
    if let Some(frame) = ui.frame() {
        // Ink that thins toward the village.
        for band in 0..24 {
            let (reach, ink) = (5.0 * band as f32, INK.alpha(0.075));
            if is_portrait {
                frame.rect(vec2(middle, 0.0), vec2(4.0 * screen.x, 2.0 * (190.0 + reach)), ink);
            } else {
                frame.rect(vec2(0.0, screen.y / 2.0), vec2(2.0 * (330.0 + reach), 4.0 * screen.y), ink);
            }
        }
        let (at, width) = (vec2(middle, top), if is_portrait { 480.0 } else { 340.0 });
        frame.circle(at, 54.0, Color::hex(0xc8302a));
        frame.text(at, words::TITLE).size(58.0).color(PAPER).bold().center().outline(3.0).fit(width);
        let size = if is_portrait { 20.0 } else { 16.0 };
        frame.text(at + vec2(0.0, 74.0), words::TAGLINE).size(size).color(PAPER).center().wrap(width - 20.0);
        let note = vec2(middle, buttons.min().y - 0.8 * size);
        frame.text(note, SMALL).size(0.85 * size).color(PAPER).center().outline(3.0).fit(width);
        let nights = menus.load::<Career>().nights;
        if nights > 0 {
            let at = if is_portrait { at + vec2(0.0, 126.0) } else { vec2(0.7 * screen.x, screen.y - 20.0) };
            frame.text(at, RECORD.with("n", &nights)).size(size).color(COIN).center().outline(3.0);
        }
    }
    ui.column(buttons, row, |ui| menus.items(ui));
    ui.at(Rect::new(vec2(screen.x - 58.0, 30.0), vec2(96.0, 44.0))).row(2, |ui| {
        [MenuItem::MUTE, MenuItem::FULL_SCREEN].into_iter().for_each(|item| menus.item(ui, item));
    });
}

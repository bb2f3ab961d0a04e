//! Ink on paper for every menu, with "Save and quit" in the pause and a page of credits. It needs `serde`.

use hotarubi::prelude::*;
use hotarubi::{MenuItem, Part, Screen, Theme};
use serde::{Deserialize, Serialize};

const PAPER: Color = Color::hex(0xf2e8d5);
const INK: Color = Color::hex(0x2b2118);
const SEAL: Color = Color::hex(0xb5311f);
const SAVE: Action = Action::new("save", Phrase::plain("Save"));

#[derive(Default, Checksum, Serialize, Deserialize)]
struct Stroll(u32);

impl Save for Stroll {
    const VERSION: u32 = 1;
}

impl Game for Stroll {
    fn update(&mut self, tick: &mut Tick) {
        self.0 += 1;
        if tick.input.pressed(SAVE) {
            tick.save(self).expect("it is small");
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.circle(vec2(720.0, 170.0), 90.0, SEAL.alpha(0.85));
        frame.hud();
        frame.stat(vec2(300.0, 200.0), "STEPS", commas(self.0.into()));
        frame.button(Rect::new(vec2(300.0, 330.0), vec2(360.0, 64.0)), "Esc shows the menus", true);
        frame.bar(Rect::new(vec2(300.0, 410.0), vec2(360.0, 14.0)), (self.0 % 100) as f32 / 100.0, SEAL);
    }
}

/// A double rule, eleven pixels a side. A sheet's frame would do as well.
fn frame_art(rule: [u8; 4]) -> Sprite {
    let depth = |pixel: u32| [pixel % 11, pixel / 11].map(|along| along.min(10 - along)).into_iter().min();
    let rgba = (0..121)
        .flat_map(|pixel| if matches!(depth(pixel), Some(0 | 1 | 4)) { rule } else { [250, 244, 230, 255] });
    Sprite::new(&Texture::new(11, 11, rgba.collect()).nearest())
}

fn theme() -> Theme {
    Theme::default()
        .flat()
        .text(INK, INK.alpha(0.6))
        .ground(PAPER, PAPER)
        .notes(SEAL, SEAL)
        .art(Part::Panel, &frame_art([43, 33, 24, 255]), 5.0)
        .art(Part::FocusedPanel, &frame_art([181, 49, 31, 255]), 5.0)
}

fn main() {
    let save_and_quit = MenuItem::TITLE.label(Phrase::plain("SAVE AND QUIT")).press(SAVE);
    let credits = MenuItem::open("credits", Phrase::plain("CREDITS"));
    let config = Config::new("theme")
        .accent(SEAL)
        .look(Look::PLAIN.backdrop(PAPER))
        .theme(theme)
        .save::<Stroll>()
        .items(Screen::Title, &[MenuItem::MODES, credits, MenuItem::SETTINGS])
        .items(Screen::Pause, &[MenuItem::RESUME, MenuItem::SETTINGS, save_and_quit])
        .own_screen(Screen::Own("credits"), |ui, menus| {
            ui.column(Rect::new(vec2(300.0, 300.0), vec2(400.0, 200.0)), 56.0, |ui| {
                ui.label(Phrase::plain("Made by you"));
                menus.items(ui);
            });
        });
    run(config, |setup| setup.load::<Stroll>());
}

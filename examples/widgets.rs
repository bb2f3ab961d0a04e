//! A shop, of every widget. It works by mouse, touch, keys and pad, on a wide screen or a tall one.

use hotarubi::prelude::*;
use hotarubi::{Form, Line, Plural, Ui};

const TABS: [Phrase; 2] = [Phrase::plain("GEMS"), Phrase::plain("YOUR HERO")];
const COINS: Plural = Phrase::plain("{n} coin").plural("{n} coins");
const GEMS: u32 = 40;

#[derive(Default, Checksum)]
struct Shop {
    form: Form,
    tab: u8,
    spent: u64,
    /// A bit for each gem.
    owned: u64,
    name: Line,
    height: i32,
    glows: bool,
}

enum Choice {
    Tab(usize),
    Buy(u32),
    Name(Line),
    Height(i32),
    Glow(bool),
}

fn price(gem: u32) -> u64 {
    10 + 15 * u64::from(gem)
}

fn draw_gem(frame: &mut Frame, gem: u32, at: Vec2, radius: f32) {
    frame
        .star(at, radius, 0.62 * radius, 3 + gem % 5, Color::hue(gem as f32 / 13.0))
        .rotate(-PI / 2.0)
        .glow(0.8);
}

impl Shop {
    fn coins(&self) -> u64 {
        400 - self.spent
    }

    fn show(&self, ui: &mut Ui) -> Option<Choice> {
        let mut choice = None;
        let [hero, counter] = ui.split(ui.screen().grown(-28.0), 0.32);
        ui.column(counter, 50.0, |ui| {
            choice = ui.tabs(&TABS, self.tab.into()).map(Choice::Tab);
            let shelf = ui.rest(0);
            let change = if self.tab == 0 { self.show_gems(ui, shelf) } else { self.show_options(ui, shelf) };
            choice = choice.take().or(change);
        });
        if let Some(frame) = ui.frame() {
            self.draw_hero(frame, hero);
        }
        choice
    }

    fn show_gems(&self, ui: &mut Ui, area: Rect) -> Option<Choice> {
        let mut choice = None;
        ui.grid(area, vec2(105.0, 110.0), |ui| {
            for gem in (0..GEMS).filter(|gem| self.owned >> gem & 1 == 0) {
                if ui.enable(price(gem) <= self.coins()).button("") {
                    choice = Some(Choice::Buy(gem));
                }
                let at = ui.last_area().center;
                if let Some(frame) = ui.frame() {
                    draw_gem(frame, gem, at - vec2(0.0, 14.0), 28.0);
                    let color = if price(gem) <= self.coins() { GOLD } else { RED };
                    frame.text(at + vec2(0.0, 35.0), price(gem)).color(color).center().bold();
                }
                ui.tooltip(
                    Phrase::plain("It circles you, for {price}.").with("price", &COINS.count(price(gem))),
                );
            }
        });
        choice
    }

    fn show_options(&self, ui: &mut Ui, area: Rect) -> Option<Choice> {
        let mut choice = None;
        ui.column(area, 56.0, |ui| {
            let name = ui.entry(Phrase::plain("Name"), &self.name, 12).map(Choice::Name);
            let height = ui.slider(Phrase::plain("Height"), self.height, 0..=100).map(Choice::Height);
            let glow = ui.toggle(Phrase::plain("Glow"), self.glows).map(Choice::Glow);
            choice = name.or(height).or(glow);
        });
        choice
    }

    fn draw_hero(&self, frame: &mut Frame, area: Rect) {
        let (at, reach) = (area.center, 0.4 * area.size.min_element());
        let size = vec2(56.0, 70.0 + self.height as f32);
        frame.rect(at, size, CYAN).round(28.0).glow(if self.glows { 2.0 } else { 0.0 });
        for gem in (0..GEMS).filter(|gem| self.owned >> gem & 1 == 1) {
            draw_gem(frame, gem, at + Vec2::from_angle(2.4 * gem as f32 + frame.time()) * reach, 14.0);
        }
        frame.text(vec2(at.x, area.min().y + 50.0), self.name).size(28.0).center().bold();
        frame
            .text(vec2(at.x, area.max().y - 24.0), COINS.count(self.coins()))
            .size(26.0)
            .color(GOLD)
            .center();
    }
}

impl Game for Shop {
    fn update(&mut self, tick: &mut Tick) {
        match self.form.update(tick, |ui| self.show(ui)) {
            Some(Choice::Tab(tab)) => self.tab = tab as u8,
            Some(Choice::Buy(gem)) => {
                self.spent += price(gem);
                self.owned |= 1 << gem;
            }
            Some(Choice::Name(name)) => self.name = name,
            Some(Choice::Height(height)) => self.height = height,
            Some(Choice::Glow(glows)) => self.glows = glows,
            None => {}
        }
    }

    fn draw(&self, frame: &mut Frame) {
        self.form.draw(frame, |ui| self.show(ui));
    }

    fn bot(&self, bot: &mut Bot) {
        bot.tap(if self.form.focus() == 0 {
            Action::DOWN
        } else if self.spent < 200 {
            Action::CONFIRM
        } else {
            Action::LEFT
        });
    }
}

fn main() {
    let config = Config::new("widgets").portrait(540.0, 960.0).touch(Touch::Pointer);
    run(config, |_| Shop { name: Line::new("Hotaru"), height: 30, ..Shop::default() });
}

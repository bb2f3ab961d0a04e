//! Phrases with values, plurals and a context, from languages/pl.po. Try `--language pl`.

use hotarubi::Plural;
use hotarubi::prelude::*;

const GREETING: Phrase = Phrase::plain("Good evening, {name}!");
const LAMPS: Plural = Phrase::plain("{n} lamp is lit").plural("{n} lamps are lit");
const LIGHT_VERB: Phrase = Phrase::plain("Light").context("a verb: to set alight");
const LIGHT_WEIGHT: Phrase = Phrase::plain("Light").context("not heavy");

#[derive(Checksum)]
struct Words;

impl Game for Words {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, frame: &mut Frame) {
        let greeting = GREETING.with("name", &"Hotaru");
        let size = frame.measure(greeting, 44.0, f32::INFINITY);
        frame.panel(Rect::new(vec2(480.0, 100.0), size + 40.0), GOLD, false);
        frame.text(vec2(480.0, 100.0), greeting).size(44.0).color(GOLD).center();
        for (row, count) in [1, 2, 5, 22].into_iter().enumerate() {
            frame.text(vec2(480.0, 210.0 + 50.0 * row as f32), LAMPS.count(count)).size(30.0).center();
        }
        frame.text(vec2(340.0, 460.0), LIGHT_VERB).size(30.0).color(ORANGE).center();
        frame.text(vec2(620.0, 460.0), LIGHT_WEIGHT).size(30.0).color(CYAN).center();
    }
}

fn main() {
    run(Config::new("words").languages(hotarubi::languages!()), |_| Words);
}

//! Text in any script, at any size, in the player's language.

use hotarubi::prelude::*;

const POEM: Phrase = Phrase::new(
    "A summer night: by the river the fireflies rise, one and then a thousand, until the dark is full.",
    "夏の夜、川辺に蛍が舞い上がる。ひとつ、やがて千、闇が光で満ちるまで。",
);

#[derive(Checksum)]
struct Words;

impl Game for Words {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, frame: &mut Frame) {
        let (size, poem) = (150.0 + 20.0 * sin(frame.time()), frame.say(POEM));
        frame.text(vec2(480.0, 170.0), "蛍火").size(size).color(LIME).center().bold().glow(1.0);
        frame.text(vec2(480.0, 330.0), poem).size(26.0).center().wrap(680.0);
        frame
            .text(vec2(900.0, 480.0), format_args!("{} points", commas(1_234_567)))
            .size(34.0)
            .color(GOLD)
            .right()
            .outline(3.0);
    }
}

fn main() {
    run(Config::new("text"), |_| Words);
}

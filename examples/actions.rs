//! Named actions for two players. The engine shows them, and lets players rebind them.

use hotarubi::prelude::*;

const DASH: Action =
    Action::new("dash", Phrase::new("Dash", "ダッシュ")).keys(&[Key::Space]).buttons(&[Button::South]);
const COLORS: [Color; 2] = [CYAN, PINK];

#[derive(Checksum)]
struct Tag([Smooth<Vec2>; 2]);

impl Game for Tag {
    fn update(&mut self, tick: &mut Tick) {
        for (index, runner) in self.0.iter_mut().enumerate() {
            let player = tick.input.player(index);
            let speed = if player.held(DASH) { 700.0 } else { 250.0 };
            runner.move_by(player.stick() * speed * DT, tick);
            tick.burst(**runner, Burst::embers(2, COLORS[index]).life(1.0));
        }
    }

    fn draw(&self, frame: &mut Frame) {
        for (runner, color) in self.0.into_iter().zip(COLORS) {
            frame.ring(frame.now(runner), 26.0, 6.0, color).glow(1.5);
        }
    }

    fn bot(&self, bot: &mut Bot) {
        bot.stick((*self.0[0] - *self.0[1]).perp().normalize_or_zero());
        bot.hold(DASH);
    }
}

fn main() {
    let config = Config::new("actions")
        .players(2)
        .actions(&[Action::UP, Action::LEFT, Action::DOWN, Action::RIGHT, DASH])
        .touch_button(DASH, "»", vec2(860.0, 450.0), vec2(450.0, 860.0));
    run(config, |_| Tag([300.0, 480.0].map(|x| Smooth::new(vec2(x, 270.0)))));
}

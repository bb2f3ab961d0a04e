//! Drag a box to select, and tap where they go. Two fingers, or the middle button and the wheel, pan and zoom.

use hotarubi::prelude::*;
use hotarubi::{Army, Order};

const ADD: Action =
    Action::new("add", Phrase::plain("Add to selection")).keys(&[Key::ControlLeft, Key::ShiftLeft]);
const ALL: Action = Action::new("all", Phrase::plain("Select all")).keys(&[Key::Tab]);
const DISMISS: Action = Action::new("dismiss", Phrase::plain("Dismiss")).keys(&[Key::Delete]);

#[derive(Checksum)]
struct Drill {
    /// Whether each is selected.
    army: Army<bool>,
    camera: Camera,
    selecting: Option<Rect>,
}

impl Drill {
    fn new(_: &mut Setup) -> Self {
        let mut army = Army::new(3_000);
        for index in 0..3_000 {
            let at = vec2(
                (index % 75 + index % 75 / 15 * 4 - 45) as f32,
                (index / 75 + index / 750 * 3 - 24) as f32,
            ) * 16.0;
            army.spawn(Agent::new(at).speed(140.0), at.length() < 200.0).expect("there is room");
        }
        army.command(0, Order::REST);
        Self { army, camera: Camera::new(Vec2::ZERO, 0.6), selecting: None }
    }
}

impl Game for Drill {
    fn update(&mut self, tick: &mut Tick) {
        let (input, screen) = (tick.input, tick.screen());
        if let Some(pinch) = input.pinch() {
            self.camera = self.camera.pinched(pinch, screen, 0.2..=3.0);
        }
        let in_world = |point| self.camera.to_world(point, screen);
        self.selecting = input.drag().map(|drag| Rect::between(in_world(drag.from), in_world(drag.to)));
        let selected = self.selecting.filter(|_| input.drag().is_some_and(|drag| drag.is_done));
        self.army.for_each_mut(|mut soldier| {
            if let Some(area) = selected {
                *soldier.data_mut() = area.contains(soldier.at()) || input.held(ADD) && *soldier.data();
            }
            *soldier.data_mut() |= input.pressed(ALL);
            if let (true, Some(at)) = (*soldier.data(), input.tap()) {
                soldier.set_order(Order::go(in_world(at)));
            }
            if *soldier.data() && input.pressed(DISMISS) {
                soldier.despawn();
            }
        });
        self.army.step(DT);
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(self.camera);
        let skins = [Skin::circle(VIOLET), Skin::circle(LIME).glow(0.8)];
        frame.crowd(&self.army, &skins, |&is_selected| (is_selected.into(), Flash::default()));
        if let Some(Rect { center, size }) = self.selecting {
            frame.rect(center, size, LIME).stroke(2.0 / self.camera.zoom);
        }
    }
}

fn main() {
    run(Config::new("strategy").touch(Touch::Pointer).actions(&[ADD, ALL, DISMISS]), Drill::new);
}

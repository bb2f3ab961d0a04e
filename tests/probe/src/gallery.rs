//! A picture of each thing that is drawn only by a feature, or through a clip, for comparing backends. Its last mode takes
//! text and pinches.

use hotarubi::prelude::*;
use hotarubi::{Army, Form, Line, Order, Part, Pose, SpriteSet, Theme, Ui};

const MODES: &[Mode] = &[
    Mode::new("figures", Phrase::plain("Figures")),
    Mode::new("night", Phrase::plain("Night")),
    Mode::new("views", Phrase::plain("Views")),
    Mode::new("widgets", Phrase::plain("Widgets")),
];
const GROUP: Action = Action::new("group", Phrase::plain("Group")).keys(&[Key::ControlLeft]);
const FIRST: Action = Action::new("first", Phrase::plain("First")).keys(&[Key::Digit1, Key::Tab]);
const FLOOR: Shader = Shader::new(
    "floor",
    "fn background(pixel: Pixel) -> vec3f { return vec3f(0.2, 0.3 * abs(sin(pixel.world / 40.0))); }",
);

#[derive(Checksum)]
struct Gallery {
    #[checksum(skip)]
    mode: &'static str,
    army: Army<()>,
    art: SpriteSet,
    form: Form,
    name: Line,
    camera: Camera,
    groups: u32,
}

fn tile(side: u32, blue: u8) -> Sprite {
    let pixel =
        |index: u32| [(index % side * 255 / side) as u8, (index * 255 / side / side) as u8, blue, 255];
    Sprite::new(&Texture::new(side, side, (0..side * side).flat_map(pixel).collect()))
}

impl Gallery {
    fn show(&self, ui: &mut Ui) -> Option<Line> {
        let mut name = None;
        ui.column(Rect::new(vec2(300.0, 270.0), vec2(500.0, 300.0)), 54.0, |ui| {
            name = ui.entry("Name", &self.name, 8);
            ui.tabs(&["One".into(), "Two".into()], 1);
            ui.slider("Slider", 30, 0..=100);
            ui.toggle("Toggle", true);
            (0..9).for_each(|number| _ = ui.button(number));
        });
        name
    }

    fn draw_world(&self, frame: &mut Frame) {
        frame.background(FLOOR, [0.0; 4]);
        if self.mode == "views" {
            frame.crowd(&self.army, &[Skin::circle(GOLD)], |()| (0, Flash::default()));
        }
        let pose = |agent: AgentRef<()>| {
            let pose = Pose::new(agent.slot() % 2).tint(Color::hue(agent.slot() as f32 / 50.0));
            pose.heading(agent.motion()).scale(agent.radius() / 6.0).hide(agent.slot().is_multiple_of(3))
        };
        frame.figures(&self.art).crowd(&self.army, pose).by_y();
        if self.mode != "figures" {
            frame.night(GREY, self.army.walls().map(|(_, wall)| wall));
            frame.lamp(Vec2::ZERO, 400.0, WHITE);
            frame.lamp(vec2(-300.0, 100.0), 300.0, ORANGE).cone(Vec2::NEG_Y, 1.0);
            let cells: [u8; 35] = std::array::from_fn(|cell| if cell % 6 == 0 { 0 } else { 255 });
            frame.fog_of_war(Rect::new(Vec2::ZERO, vec2(900.0, 500.0)), 7, &cells, BLACK);
        }
    }
}

impl Game for Gallery {
    fn update(&mut self, tick: &mut Tick) {
        self.army.step(DT);
        if self.mode == "widgets" {
            self.name = self.form.update(tick, |ui| self.show(ui)).unwrap_or(self.name);
            self.groups += u32::from(tick.input.held(GROUP) && tick.input.pressed(FIRST));
            if let Some(pinch) = tick.input.pinch() {
                self.camera = self.camera.pinched(pinch, tick.screen(), 0.1..=10.0);
            }
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(self.camera);
        match self.mode {
            "widgets" => self.form.draw(frame, |ui| self.show(ui)),
            "views" => {
                for x in [240.0, 720.0] {
                    let half = Rect::new(vec2(x, 270.0), vec2(480.0, 540.0));
                    frame.inset(half, Camera::new(Vec2::ZERO, x / 500.0), |frame| self.draw_world(frame));
                }
                frame.hud();
                let minimap = Rect::new(vec2(480.0, 420.0), vec2(300.0, 180.0));
                frame.inset(minimap, Camera::new(Vec2::ZERO, 0.15), |frame| self.draw_world(frame));
            }
            _ => self.draw_world(frame),
        }
        #[cfg(target_arch = "wasm32")]
        crate::probe::tell(&format!(
            r#"{{"name": "{}", "groups": {}, "x": {}, "zoom": {}}}"#,
            self.name,
            self.groups,
            self.camera.center.x as i32,
            (100.0 * self.camera.zoom) as i32
        ));
    }
}

pub fn cartridge() -> Cartridge {
    let theme = || Theme::default().art(Part::Panel, &tile(24, 90), 8.0);
    let config =
        Config::new("gallery").modes(MODES).touch(Touch::Pointer).actions(&[GROUP, FIRST]).theme(theme);
    Cartridge::new(config, |setup| {
        let mut army = Army::new(400);
        army.add_wall(Wall::disc(vec2(90.0, 40.0), 25.0));
        army.add_wall(Wall::line(vec2(-120.0, -90.0), vec2(-20.0, -120.0), 14.0));
        for _ in 0..400 {
            let at = setup.rng.direction() * setup.rng.range(60.0..420.0);
            army.spawn(Agent::new(at).radius(setup.rng.range(4.0..9.0)), ()).expect("there is room");
        }
        army.command(0, Order::rush(Vec2::ZERO));
        let (art, camera) = (SpriteSet::new(&[tile(16, 255), tile(22, 0)]), Camera::new(Vec2::ZERO, 1.0));
        Gallery {
            mode: setup.mode(),
            army,
            art,
            form: Form::default(),
            name: Line::default(),
            camera,
            groups: 0,
        }
    })
}

//! The input that strategy games and co-op need.

use crate::rig::*;
use hotarubi_core::host::PointerPhase;
use hotarubi_core::prelude::*;
use hotarubi_core::{Form, Line, Ui};

const GROUP: Action =
    Action::new("group", Phrase::plain("Group")).keys(&[Key::ControlLeft, Key::MouseMiddle, Key::Tab]);
const SPEED: Dial = Dial::new("speed", Phrase::plain("Speed"), 5);

#[derive(Checksum)]
struct Map {
    camera: Camera,
    reads_pinches: bool,
    groups: u32,
    sticks: [Vec2; 2],
    screens: [(Vec2, i32); 2],
}

impl Game for Map {
    fn update(&mut self, tick: &mut Tick) {
        if let Some(pinch) = self.reads_pinches.then(|| tick.input.pinch()).flatten() {
            self.camera = self.camera.pinched(pinch, tick.screen(), 0.1..=10.0);
        }
        self.groups += u32::from(tick.input.pressed(GROUP));
        let players = [0, 1].map(|index| tick.input.player(index));
        self.sticks = players.map(|player| player.stick());
        self.screens = players.map(|player| (player.screen(), player.dial(SPEED).into()));
    }

    fn draw(&self, _: &mut Frame) {}
}

fn play(config: Config, reads_pinches: bool) -> Rig {
    let build = move |_: &mut Setup| Map {
        camera: Camera::new(Vec2::ZERO, 1.0),
        reads_pinches,
        groups: 0,
        sticks: Default::default(),
        screens: Default::default(),
    };
    let mut rig = Rig::playing(Cartridge::new(config.actions(&[GROUP]).dials(&[SPEED]), build));
    rig.frames(1);
    rig
}

fn after_a_tick(rig: &mut Rig) -> &Map {
    rig.frames(1);
    rig.shell.run().game()
}

#[test]
fn the_rest_of_the_keyboard_binds_and_is_taken_from_the_page_only_then() {
    let mut rig = play(Config::new("map"), false);
    rig.play(&[Key::ControlLeft, Key::Tab, Key::MouseMiddle, Key::Delete]);
    assert_eq!(after_a_tick(&mut rig).groups, 3);
    assert_eq!(
        [Key::Tab, Key::F5, Key::AltLeft, Key::WheelUp].map(|key| rig.shell.uses_key(key)),
        [true, false, false, false]
    );
}

#[test]
fn the_middle_button_pans_and_the_wheel_zooms_until_the_focus_is_lost() {
    let mut rig = play(Config::new("map"), true);
    assert!(rig.shell.uses_key(Key::WheelUp));
    rig.mouse(PointerPhase::Move, vec2(400.0, 270.0));
    rig.frames(1);
    rig.key(Key::MouseMiddle, true);
    rig.mouse(PointerPhase::Move, vec2(480.0, 270.0));
    assert_eq!(after_a_tick(&mut rig).camera, Camera::new(vec2(-80.0, 0.0), 1.0));
    rig.shell.lose_focus();
    rig.tap(Key::Escape);
    rig.mouse(PointerPhase::Move, vec2(100.0, 100.0));
    rig.frames(1);
    rig.mouse(PointerPhase::Move, vec2(480.0, 270.0));
    rig.tap(Key::WheelUp);
    assert_eq!(after_a_tick(&mut rig).camera, Camera::new(vec2(-80.0, 0.0), 1.15));
}

#[test]
fn with_the_keyboard_apart_a_lone_pad_is_the_second_player_whatever_its_slot() {
    for slot in 0..4 {
        let mut rig = play(Config::new("map").players(2).keyboard_apart(), false);
        rig.key(Key::A, true);
        rig.pad(slot, &[Button::Down], Vec2::ZERO);
        assert_eq!(after_a_tick(&mut rig).sticks, [Vec2::NEG_X, Vec2::Y]);
        rig.key(Key::A, false);
        rig.pad((slot + 1) % 4, &[Button::Up], Vec2::ZERO);
        assert_eq!(after_a_tick(&mut rig).sticks, [Vec2::NEG_Y, Vec2::Y]);
    }
}

#[test]
fn players_who_share_a_screen_share_its_shape_and_dials() {
    let mut rig = play(Config::new("map").players(2).portrait(540.0, 960.0), false);
    rig.shell.open_settings();
    rig.click("Speed");
    rig.taps(&[Key::Right, Key::Escape, Key::Escape]);
    rig.resize(540.0, 960.0);
    assert_eq!(after_a_tick(&mut rig).screens, [(vec2(540.0, 960.0), 6); 2]);
}

#[derive(Default, Checksum)]
struct Naming {
    form: Form,
    name: Line,
    steps: u32,
}

impl Naming {
    fn show(&self, ui: &mut Ui) -> Option<Line> {
        ui.entry("Name", &self.name, 6)
    }
}

impl Game for Naming {
    fn update(&mut self, tick: &mut Tick) {
        self.steps += u32::from(tick.input.pressed(Action::UP));
        if let Some(name) = self.form.update(tick, |ui| self.show(ui)) {
            self.name = Line::new(&name.to_uppercase());
        }
    }

    fn draw(&self, frame: &mut Frame) {
        self.form.draw(frame, |ui| self.show(ui));
    }
}

#[test]
fn typing_in_a_run_is_recorded_presses_nothing_and_follows_what_the_game_makes_of_it() {
    let mut rig = Rig::playing(Cartridge::new(Config::new("naming"), |_| Naming::default()));
    rig.play(&[Key::Enter, Key::W, Key::P]);
    rig.shell.set_typed("wp", 2, 2..2);
    assert_eq!(&*rig.shell.typing().unwrap().line, "wp", "the host is not set back before the next tick");
    rig.shell.set_typed("wäp-long", 3, 3..3);
    // One tick gives the game the text, and the next shows the entry what the game made of it.
    rig.frames(2);
    assert_eq!(&*rig.shell.typing().unwrap().line, "WÄP-LO");
    rig.play(&[Key::Escape, Key::W]);
    assert_eq!((rig.shell.typing(), rig.shell.run().game::<Naming>().steps), (None, 1));

    let (recording, end) = (rig.shell.last_recording().unwrap(), rig.moment());
    rig.shell.replay(recording).unwrap();
    for _ in 0..10 {
        rig.frames(1);
        assert_eq!(rig.shell.typing(), None, "a replay opens no keyboard");
    }
    assert_eq!(rig.moment(), end);
}

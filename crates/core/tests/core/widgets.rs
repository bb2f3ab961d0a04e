//! Each widget, by mouse, touch, keys and pad.

use hotarubi_core::host::Item;
use hotarubi_core::prelude::*;
use hotarubi_core::{Form, Line, Restore, Ui, languages};
use proptest::prelude::*;

const LIST: Rect = Rect::new(vec2(250.0, 300.0), vec2(400.0, 300.0));
const OPTIONS: Rect = Rect::new(vec2(720.0, 300.0), vec2(460.0, 300.0));
const ITEMS: u32 = 1000;

#[derive(Default, Checksum, Restore)]
struct Shop {
    form: Form,
    tab: u8,
    bought: Option<u32>,
    is_on: bool,
    level: i32,
    name: Line,
}

type Change = Box<dyn Fn(&mut Shop)>;

impl Shop {
    fn show(&self, ui: &mut Ui) -> Option<Change> {
        let mut change: Option<Change> = None;
        if let Some(tab) =
            ui.tabs(&[Phrase::plain("Open").context("a verb"), "B".into(), "C".into()], self.tab.into())
        {
            change = Some(Box::new(move |shop| shop.tab = tab as u8));
        }
        ui.grid(LIST, vec2(190.0, 50.0), |ui| {
            for item in 0..ITEMS {
                if ui.enable(item != 3).button(item) {
                    change = Some(Box::new(move |shop| shop.bought = Some(item)));
                }
                ui.tooltip(format_args!("About {item}"));
            }
        });
        ui.column(OPTIONS, 50.0, |ui| {
            if let Some(is_on) = ui.toggle("Toggle", self.is_on) {
                change = Some(Box::new(move |shop| shop.is_on = is_on));
            }
            if let Some(level) = ui.slider("Slider", self.level, -100..=100) {
                change = Some(Box::new(move |shop| shop.level = level));
            }
            if let Some(name) = ui.entry("Entry", &self.name, 5) {
                change = Some(Box::new(move |shop| shop.name = name));
            }
        });
        change
    }
}

impl Game for Shop {
    fn update(&mut self, tick: &mut Tick) {
        if let Some(change) = self.form.update(tick, |ui| self.show(ui)) {
            change(self);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        self.form.draw(frame, |ui| self.show(ui));
    }
}

struct Rig(Run);

impl Rig {
    fn new() -> Self {
        let config = Config::new("shop").portrait(540.0, 960.0).restore::<Shop>();
        Self(Run::new(&Cartridge::new(config, |_| Shop::default()), Start::new(1)))
    }

    fn shop(&self) -> &Shop {
        self.0.game()
    }

    fn place(&self, text: &str) -> Option<Vec2> {
        let mut frame = self.0.frame();
        self.0.draw(&mut frame, 1.0);
        let list = frame.list();
        list.items().find_map(|(_, item)| match item {
            Item::Text(run) if list.strings[run.bytes.clone()] == *text => Some(run.at),
            _ => None,
        })
    }

    fn click_at(&mut self, at: Vec2) {
        self.0.click(at);
        self.0.step();
    }

    fn click(&mut self, text: &str) {
        self.click_at(self.place(text).unwrap());
    }

    /// Each letter is a direction, or `!` for the button that confirms.
    fn keys(&mut self, keys: &str) {
        for key in keys.chars() {
            let actions = [Action::UP, Action::LEFT, Action::DOWN, Action::RIGHT, Action::CONFIRM];
            self.0.tap(actions["uldr!".find(key).unwrap()]);
            self.0.step();
        }
    }

    /// A finger at each point for a tick, and then lifted.
    fn swipe(&mut self, points: &[Vec2]) {
        for fingers in points.chunks(1).chain([&[][..]]) {
            self.0.touch(fingers);
            self.0.step();
        }
    }
}

#[test]
fn the_mouse_works_every_widget_but_a_disabled_one() {
    let mut rig = Rig::new();
    for text in ["C", "2", "3", "Toggle", "Slider"] {
        rig.click(text);
    }
    let shop = rig.shop();
    assert_eq!((shop.tab, shop.bought, shop.is_on, shop.level), (2, Some(2), true, 0));
    let track = vec2(826.0, rig.place("Slider").unwrap().y);
    rig.click_at(track + vec2(40.0, 0.0));
    assert_eq!(rig.shop().level, 50);
    rig.click_at(track - vec2(100.0, 0.0));
    assert_eq!(rig.shop().level, 46);
    rig.0.stroke([rig.place("4").unwrap(), rig.place("4").unwrap() + vec2(200.0, 0.0)]);
    rig.0.step();
    assert_eq!(rig.shop().bought, Some(2), "a click starts and ends in one widget");
}

#[test]
fn directions_reach_every_widget_and_keep_the_focus_in_view() {
    let mut rig = Rig::new();
    rig.keys("rrrl");
    assert_eq!(rig.shop().tab, 1);
    rig.keys("dl");
    rig.keys(&"d".repeat(40));
    rig.keys("r!");
    assert_eq!(rig.shop().bought, Some(81));
    assert!(LIST.grown(-25.0).contains(rig.place("81").unwrap()) && rig.place("2").is_none());
    assert!(rig.place("About 81").is_some());
    rig.keys("ruu!dll");
    assert_eq!((rig.shop().is_on, rig.shop().level), (true, -8));
}

#[test]
fn a_held_direction_repeats() {
    let mut rig = Rig::new();
    rig.keys("dl");
    rig.0.press(Action::DOWN);
    rig.0.steps(24);
    assert_eq!(rig.shop().form.focus(), 3);
    rig.0.steps(100);
    assert_eq!(rig.shop().form.focus(), 3 + 2 * 20);
}

#[test]
fn a_list_scrolls_by_wheel_finger_and_bar_and_chooses_nothing_that_way() {
    let mut rig = Rig::new();
    let start = rig.place("6").unwrap();
    rig.0.point(start);
    rig.0.scroll(1);
    rig.0.step();
    assert_eq!(rig.place("6").unwrap().y, start.y - 60.0);
    rig.swipe(&[0.0, -20.0, -40.0, -40.0].map(|y| start + vec2(0.0, y)));
    rig.0.steps(60);
    assert_eq!(rig.place("6").unwrap().y, start.y - 100.0);
    rig.swipe(&[0.0, -30.0].map(|y| start + vec2(0.0, y)));
    rig.0.steps(120);
    assert!(rig.place("6").is_none() && rig.place("22").is_some(), "it was flung");
    rig.swipe(&[160.0, 440.0, 500.0].map(|y| vec2(457.0, y)));
    assert_eq!((rig.place("999").unwrap().y, rig.shop().bought), (425.0, None));
    rig.click("B");
    assert!(rig.place("0").is_some(), "another tab starts from the top");
}

#[test]
fn what_has_scrolled_out_of_a_list_cannot_be_clicked() {
    let mut rig = Rig::new();
    rig.click_at(vec2(150.0, 470.0));
    assert_eq!(rig.shop().bought, None);
    rig.click_at(vec2(150.0, 448.0));
    assert_eq!(rig.shop().bought, Some(10));
}

#[test]
fn a_finger_taps_slides_and_rests_to_read_a_tooltip() {
    let mut rig = Rig::new();
    let at = rig.place("5").unwrap();
    rig.swipe(&[at; 40]);
    assert!(rig.shop().bought.is_none() && rig.place("About 5").is_some());
    rig.swipe(&[at; 5]);
    let y = rig.place("Slider").unwrap().y;
    rig.swipe(&[vec2(826.0, y), vec2(800.0, y), vec2(100.0, 20.0)]);
    assert_eq!((rig.shop().bought, rig.shop().level), (Some(5), -100));
}

#[test]
fn an_entry_takes_text_only_while_it_is_open_and_a_pad_can_spell() {
    let mut rig = Rig::new();
    let typed = |rig: &mut Rig, text: &str| {
        rig.0.type_text(text);
        rig.0.step();
        rig.shop().name.to_string()
    };
    assert_eq!(typed(&mut rig, "no"), "");
    rig.click("Entry");
    assert_eq!(typed(&mut rig, "蛍\t🙂abcdef"), "蛍🙂abc");
    assert_eq!(typed(&mut rig, "A\n"), "A");
    assert_eq!(typed(&mut rig, "no"), "A");
    rig.keys("!uurrdlrdd!u");
    assert_eq!((&*rig.shop().name, rig.0.typing()), ("CA.", None));
    assert_eq!(Line::new(&"蛍".repeat(50)).chars().count(), 42);
}

#[test]
fn a_mirrored_form_runs_from_the_right_and_replays_so_in_any_language() {
    let mut rig = Rig::new();
    let plain = ["Open", "0", "Slider"].map(|text| rig.place(text).unwrap());
    rig.0.set_mirrored(true);
    rig.0.step();
    let mirrored = ["Open", "0", "Slider"].map(|text| rig.place(text).unwrap());
    assert_eq!(
        [0, 1, 2].map(|index| (plain[index].x + mirrored[index].x).round() / 2.0),
        [480.0, 250.0, 720.0]
    );
    rig.keys("l");
    rig.click_at(plain[1]);
    assert_eq!((rig.shop().tab, rig.shop().bought), (1, Some(1)));

    let (mut again, mut frame) = (Rig::new(), rig.0.frame());
    again.0.replay(rig.0.recording()).unwrap();
    frame.locale = languages!().find("ar").unwrap();
    while !again.0.is_over() {
        again.0.step();
        again.0.draw(&mut frame, 1.0);
    }
    assert!(frame.list().texts().any(|text| text == "افتح"));
    assert_eq!(again.0.checksum(), rig.0.checksum());
}

proptest! {
    #![proptest_config(crate::checks::seeded(12))]

    #[test]
    fn any_input_replays_and_restores(inputs in prop::collection::vec((0..9u8, 0.0f32..960.0, 0.0f32..540.0), 60)) {
        let mut rig = Rig::new();
        for (kind, x, y) in inputs {
            match kind {
                0 => rig.0.click(vec2(x, y)),
                1 | 2 => rig.0.touch(&[vec2(x, y), vec2(y, x)][..kind.into()]),
                3 => rig.0.touch(&[]),
                4 => rig.0.scroll((y - 270.0) as i8),
                5 => rig.0.type_text(&"é".repeat(x as usize % 9)),
                6 => rig.0.set_portrait(x < 200.0),
                _ => rig.keys(&"uldr!"[x as usize % 5..][..1]),
            }
            rig.0.step();
            rig.place("");
        }
        let mut again = Rig::new();
        again.0.replay(rig.0.recording()).unwrap();
        prop_assert!(again.0.check_restore(rig.0.ticks()).is_ok());
        prop_assert_eq!(again.0.checksum(), rig.0.checksum());
    }
}

#[test]
fn a_form_for_pointers_leaves_the_keys_alone() {
    let mut rig = Rig::new();
    rig.0.game_mut::<Shop>().form = Form::default().pointer_only();
    rig.keys("dr!");
    assert_eq!((rig.shop().bought, rig.shop().tab), (None, 0));
    rig.click("4");
    assert!(rig.shop().bought == Some(4) && rig.place("About 4").is_some());
    rig.swipe(&[rig.place("2").unwrap()]);
    assert!(rig.shop().bought == Some(2) && rig.place("About 2").is_none());
}

//! The settings and controls screens, and what the engine's screens show on a phone.

use crate::probe::*;
use crate::rig::*;
use hotarubi_core::host::{Command, Item, Plane};
use hotarubi_core::prelude::*;
use hotarubi_shell::{Screen, System};

fn music(rig: &mut Rig) -> Option<f32> {
    rig.frames(1);
    let mut volumes = rig.audio().into_iter().filter_map(|command| match command {
        Command::Volume { music, .. } => Some(music),
        _ => None,
    });
    volumes.next_back()
}

#[test]
fn a_level_is_set_by_its_segments_and_arrows_and_not_by_its_label() {
    let mut rig = Rig::visit(&Disk::default());
    rig.click("SETTINGS");
    music(&mut rig);
    let label = rig.find("Music");
    rig.click_at(label);
    assert_eq!(music(&mut rig), None);
    // The fifth segment, the left arrow and the last segment.
    for (x, volume) in [(608.0, 0.25), (516.0, 0.16), (688.0, 1.0)] {
        rig.click_at(vec2(x, label.y));
        assert_near(music(&mut rig).unwrap(), volume, 1e-6);
    }
    rig.tap(Key::Enter);
    assert_eq!(music(&mut rig), None, "a full bar stays full");
}

#[test]
fn mute_is_shown_and_setting_a_volume_ends_it() {
    let mut rig = Rig::visit(&Disk::default());
    rig.tap(Key::M);
    rig.click("SETTINGS");
    assert!(rig.shows("Muted"));
    rig.tap(Key::Right);
    assert!(!rig.shows("Muted") && music(&mut rig) > Some(0.0));
}

fn controls(disk: &Disk) -> Rig {
    let mut rig = Rig::visit(disk);
    rig.click("SETTINGS");
    rig.click("CONTROLS");
    rig
}

fn presses_on_next_visit(disk: &Disk, keys: &[Key], buttons: &[Button]) -> Vec<Action> {
    let mut rig = Rig::visit(disk);
    rig.tap(Key::Enter);
    rig.taps(keys);
    rig.buttons(buttons);
    rig.frames(5);
    rig.probe().presses()
}

#[test]
fn a_rebinding_lasts_takes_its_key_from_a_rival_and_can_be_reset() {
    let disk = Disk::default();
    let mut rig = controls(&disk);
    rig.click("Fire");
    rig.tap(Key::W);
    rig.click("Bank");
    rig.buttons(&[Button::East]);
    assert_eq!(rig.shell.screen(), Screen::Controls);
    let keys = [Key::W, Key::Z, Key::Up];
    assert_eq!(presses_on_next_visit(&disk, &keys, &[Button::East]), [FIRE, Action::UP, BANK]);
    rig.click("RESET");
    assert_eq!(presses_on_next_visit(&disk, &keys[..2], &[Button::East]), [Action::UP, FIRE]);
}

#[test]
fn a_rival_that_has_no_other_key_takes_the_old_one() {
    let disk = Disk::default();
    let mut rig = controls(&disk);
    rig.click("Fire");
    rig.tap(Key::B);
    assert_eq!(presses_on_next_visit(&disk, &[Key::B, Key::Z], &[]), [FIRE, BANK]);
}

#[test]
fn the_key_that_began_a_rebinding_is_not_taken_and_escape_or_a_click_elsewhere_cancels() {
    let cancels: [fn(&mut Rig); 3] =
        [|rig| rig.tap(Key::Escape), |rig| rig.click("BACK"), |rig| rig.click("RESET")];
    for cancel in cancels {
        let disk = Disk::default();
        let mut rig = controls(&disk);
        rig.key(Key::Enter, true);
        rig.key(Key::Enter, true);
        assert!(["Press a key or button", "Esc", "Cancel"].iter().all(|text| rig.shows(text)));
        cancel(&mut rig);
        assert!(!rig.shows("Press a key or button") && rig.shell.screen() == Screen::Controls);
        assert_eq!(disk.writes.get(), 0);
    }
}

#[test]
fn the_mouse_is_bound_by_a_click_on_the_row_and_a_reserved_key_is_answered() {
    let disk = Disk::default();
    let mut rig = controls(&disk);
    assert!(!rig.shell.refuse_key());
    rig.click("Fire");
    assert!(rig.shell.refuse_key() && rig.shows("That key is reserved"));
    rig.click("Fire");
    assert!(!rig.shows("That key is reserved") && !rig.shows("Press a key or button"));
    assert_eq!(presses_on_next_visit(&disk, &[Key::MouseLeft], &[]), [FIRE]);
}

#[test]
fn a_player_cannot_bind_a_function_key() {
    for key in [Key::F1, Key::F3, Key::F12] {
        let disk = Disk::default();
        let mut rig = controls(&disk);
        rig.click("Fire");
        rig.key(key, true);
        assert!(rig.shows("That key is reserved"), "{key:?}");
        assert_eq!(disk.writes.get(), 0);
    }
}

fn phone(width: f32, height: f32, disk: &Disk) -> Rig {
    let system = System { is_touch: true, lacks_full_screen: true, ..System::default() };
    let mut rig = Rig::on(system, probe(config()), disk);
    rig.resize(width, height);
    rig
}

/// In the canvas's pixels.
fn height_of(rig: &mut Rig, text: &str, canvas: Vec2) -> f32 {
    rig.frames(30);
    let list = rig.shell.picture();
    let sizes = list.items().filter_map(|(_, item)| match item {
        Item::Text(run) if list.strings[run.bytes.clone()] == *text => Some(run.size),
        _ => None,
    });
    sizes.last().unwrap() * (canvas / list.screen).min_element()
}

#[test]
fn on_a_phone_rows_are_large_enough_to_tap_and_small_print_to_read() {
    let mut rig = phone(750.0, 340.0, &Disk::default());
    rig.shell.open_settings();
    assert!(rig.find("Music").y - rig.find("Sound effects").y >= 44.0);

    let (disk, upright) = (Disk::default(), vec2(390.0, 844.0));
    Rig::visit(&disk).score(1);
    let mut rig = phone(upright.x, upright.y, &disk);
    assert!(height_of(&mut rig, "BEST 10", upright) >= 14.0);
    rig.tap(Key::F3);
    assert!(height_of(&mut rig, "update", upright) >= 14.0);
}

#[test]
fn there_is_no_button_for_a_full_screen_that_cannot_be_had() {
    let buttons = |mut rig: Rig| {
        rig.frames(30);
        let shapes = rig.shell.picture().items().filter(|(plane, _)| *plane == Plane::Overlay);
        shapes.filter(|(_, item)| matches!(item, Item::Shape(shape) if shape.center[1] < 70.0)).count()
    };
    let lacking = System { lacks_full_screen: true, ..System::default() };
    let [with, without] = [System::default(), lacking]
        .map(|system| buttons(Rig::on(system, probe(config()), &Disk::default())));
    assert!(0 < without && without < with, "{without} {with}");
}

#[test]
fn turning_a_phone_pauses_and_a_count_runs_before_the_rules_go_on() {
    let system = System { is_touch: true, ..System::default() };
    let mut rig = Rig::on(system, probe(config().count_in(1.2)), &Disk::default());
    rig.shell.start_mode(false);
    rig.frames(5);
    rig.resize(540.0, 960.0);
    assert_eq!(rig.shell.screen(), Screen::Paused);
    rig.taps(&[Key::Escape, Key::Z]);
    for digit in ["3", "2", "1"] {
        rig.frames(20);
        assert!(rig.shows(digit) && rig.shell.run().ticks() == 5, "{digit}");
    }
    rig.tap(Key::Left);
    rig.frames(20);
    assert_eq!(rig.probe().presses(), [Action::LEFT], "only a press at the count's very end is kept");
}

#[test]
fn a_mode_s_pause_lists_only_its_own_controls_and_its_win_leads_on_by_name() {
    const MODES: &[Mode] = &[
        Mode::new("lesson", Phrase::plain("LESSON")).without(&[BANK]).leads_to("hard"),
        Mode::new("easy", Phrase::plain("EASY")),
        Mode::new("hard", Phrase::plain("HARD")),
    ];
    let mut rig = Rig::new(probe(config().modes(MODES).mouse_hint("Mouse", "Aim")), &Disk::default());
    assert!(rig.shows("Bank") && rig.shows("Aim"));
    rig.taps(&[Key::Enter, Key::Escape]);
    assert!(rig.shows("Fire") && !rig.shows("Bank"));
    rig.taps(&[Key::Escape, Key::V]);
    rig.frames(60);
    assert!(rig.shows("SCORE"));
    rig.click("HARD");
    rig.tap(Key::Escape);
    assert!(rig.shows("Bank"));
}

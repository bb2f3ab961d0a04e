//! Co-op and boards, through the panel and the shell.

use super::tally::{self, DAILY_SEED, Tally};
use super::world::{Health, World};
use crate::online::Event;
use hotarubi_core::{Key, Recording};
use hotarubi_shell::{DeviceEvent, Screen};

fn tap(world: &mut World, tab: usize, key: Key) {
    for down in [true, false] {
        world.tabs[tab].shell.handle(DeviceEvent::Key { key, down });
    }
    world.wait(500);
}

fn game(world: &World, tab: usize) -> &Tally {
    world.tabs[tab].shell.run().game()
}

fn in_run() -> World {
    let mut world = World::of(tally::cartridge, 1);
    world.open(0);
    assert!(!world.says(0, "RANDOM MATCH"));
    world.press(0, "INVITE A FRIEND");
    assert!(!world.says(0, "START"));
    world.open(1);
    world.tabs[1].form.code = world.tabs[0].view().share.join(" ");
    world.press(1, "JOIN");
    world.press(1, "START");
    world.wait(1_000);
    assert!(world.tabs.iter().all(|tab| tab.shell.is_in_match() && tab.shell.screen() == Screen::Playing));
    world
}

/// It starts a run alone to find out.
fn stored_total(world: &mut World, tab: usize) -> u64 {
    world.tabs[tab].shell.start_mode(false);
    game(world, tab).total
}

#[test]
fn two_play_one_run_through_a_reload_and_each_save_gains_only_what_its_player_was_there_for() {
    let mut world = in_run();
    tap(&mut world, 0, Key::Up);
    tap(&mut world, 1, Key::Up);
    world.tabs[1].shell.lose_focus();
    world.reload(1, None);
    world.wait(1_000);
    tap(&mut world, 1, Key::Up);
    world.wait(10_000);
    assert!(world.tabs.iter().all(|tab| tab.shell.screen() == Screen::Finished));
    assert_eq!([0, 1].map(|tab| game(&world, tab).presses), [[1, 2]; 2]);
    for tab in 0..2 {
        world.open(tab);
        world.press(tab, "DOWNLOAD THE RECORDING");
    }
    assert_eq!(world.downloads[0], world.downloads[1]);
    assert_eq!(Recording::from_bytes(&world.downloads[0].1).unwrap().ticks(), 600);
    assert_eq!([0, 1].map(|tab| stored_total(&mut world, tab)), [3, 3]);
    world.open(0);
    world.press(0, "TODAY'S SEED");
    assert_eq!((world.tabs[1].shell.run().recording().seed(), game(&world, 1).total), (DAILY_SEED, 0));
}

#[test]
fn when_one_leaves_the_other_plays_on() {
    let mut world = in_run();
    world.open(0);
    world.press(0, "LEAVE");
    tap(&mut world, 1, Key::Up);
    world.wait(10_000);
    assert_eq!((world.tabs[1].shell.screen(), game(&world, 1).presses), (Screen::Finished, [0, 1]));
}

#[test]
fn a_split_is_said_with_a_recording_and_another_run_can_start() {
    let mut world = in_run();
    world.tabs[0].shell.advance_sharing(0.0, &mut |run, _, _| {
        run.game_mut::<Tally>().total = 5;
        false
    });
    world.wait(2_000);
    for tab in 0..2 {
        world.assert_says(tab, "went different ways");
        world.press(tab, "DOWNLOAD THE RECORDING");
    }
    assert_ne!(world.downloads[0], world.downloads[1]);
    world.press(0, "START");
    assert!(world.tabs.iter().all(|tab| tab.shell.is_in_match()));
}

#[test]
fn a_server_that_restarts_in_a_run_is_told_of() {
    let mut world = in_run();
    world.set_health(Health::Down);
    world.wait(1_000);
    world.assert_says(0, "Reconnecting");
    world.set_health(Health::Up);
    world.wait(3_000);
    world.assert_says(0, "the server restarted");
    assert!(!world.tabs[0].shell.is_in_match());
}

fn play_alone(world: &mut World, presses: usize) {
    world.tabs[0].shell.start_mode(false);
    finish(world, presses);
}

fn finish(world: &mut World, presses: usize) {
    (0..presses).for_each(|_| tap(world, 0, Key::Up));
    while world.tabs[0].shell.screen() != Screen::Finished {
        world.wait(250);
    }
}

fn open_board(world: &mut World) {
    world.reload(0, None);
    tap(world, 0, Key::Enter);
    world.assert_says(0, "ALL TIME");
}

fn named() -> World {
    let mut world = World::of(tally::cartridge, 1);
    open_board(&mut world);
    world.tabs[0].form.name = "Ao".into();
    world.press(0, "REGISTER");
    world.press(0, "BACK");
    world
}

fn scores(world: &World) -> Vec<u64> {
    world.listed.iter().map(|(finding, _)| finding.score).collect()
}

#[test]
fn a_run_waits_for_a_name_and_can_then_be_watched_from_the_board_or_its_link() {
    let mut world = World::of(tally::cartridge, 1);
    play_alone(&mut world, 2);
    open_board(&mut world);
    world.assert_says(0, "One is waiting");
    world.tabs[0].form.name = "Ao".into();
    world.press(0, "REGISTER");
    assert_eq!(world.tabs[0].view().rows[0].figure, "2");
    world.tell(0, Event::Pressed("link 1", Default::default()));
    assert_eq!(world.tabs[0].view().share[1], "?game=tally&run=1");
    world.tell(0, Event::Pressed("watch 1", Default::default()));
    world.tell(1, Event::Loaded { seat: "", invitation: None, run: Some("1") });
    assert!(
        world.tabs.iter().all(|tab| tab.shell.run().is_replay() && tab.shell.screen() == Screen::Playing)
    );
    world.wait(30_000);
    assert_eq!((game(&world, 1).presses, scores(&world)), ([2, 0], vec![2]));
    world.tell(1, Event::Loaded { seat: "", invitation: None, run: Some("9") });
    assert!(world.tabs[1].shell.notice().unwrap().contains("not on the boards"));
}

#[test]
fn only_a_better_run_is_sent_and_none_that_began_with_a_save_which_is_not_accepted() {
    let mut world = named();
    for presses in [3, 2, 5, 6] {
        play_alone(&mut world, presses);
    }
    assert_eq!(scores(&world), [3, 5]);
    assert!(world.tabs[0].shell.notice().unwrap().contains("do not accept"));
}

#[test]
fn a_failed_upload_is_kept_over_a_reload_and_one_whose_answer_was_lost_is_listed_once() {
    let mut world = named();
    world.set_health(Health::Down);
    play_alone(&mut world, 1);
    assert!(world.tabs[0].shell.notice().unwrap().contains("will be sent again"));
    world.reload(0, None);
    world.set_health(Health::Up);
    world.loses_replies = true;
    world.wait(8_000);
    assert!(scores(&world) == [1] && world.tabs[0].shell.unsent_run().is_some());
    world.loses_replies = false;
    world.wait(30_000);
    assert!(scores(&world) == [1] && world.tabs[0].shell.unsent_run().is_none());
}

#[test]
fn the_days_run_starts_from_no_save_keeps_its_seed_on_a_retry_and_has_its_own_best() {
    let mut world = named();
    play_alone(&mut world, 4);
    open_board(&mut world);
    world.press(0, "TODAY");
    world.press(0, "PLAY TODAY'S SEED");
    assert_eq!(game(&world, 0).total, 0);
    finish(&mut world, 1);
    tap(&mut world, 0, Key::R);
    finish(&mut world, 2);
    assert_eq!(scores(&world), [4, 1, 2]);
    assert!(world.listed[1..].iter().all(|(finding, _)| finding.seed == DAILY_SEED));
    world.reload(0, None);
    assert_eq!(stored_total(&mut world, 0), 7);
}

#[test]
fn a_name_and_its_key_are_kept_apart_for_each_server() {
    let mut world = named();
    let shell = &mut world.tabs[0].shell;
    let secrets = shell.secrets([[1; 16]; 3]);
    assert!(shell.identity().is_some());
    shell.use_local_server("https://other.example".into());
    assert!(shell.identity().is_none() && shell.secrets([[1; 16]; 3]) != secrets);
}

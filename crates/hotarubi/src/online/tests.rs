//! Real panels, shells, rooms and a real waiting room, with players and a network that do anything at any time.

mod page;
mod tally;
mod together;
mod world;

use hotarubi_core::Rng;
use world::{Health, World};

fn in_room(world: &mut World) {
    world.open(0);
    world.press(0, "INVITE A FRIEND");
    let invitation = world.tabs[0].view().share.join(" ");
    world.open(1);
    world.tabs[1].form.code = invitation;
    world.press(1, "JOIN");
    assert!(world.tabs.iter().all(|tab| tab.shell.is_in_match()));
}

fn at_random(world: &mut World) {
    for tab in 0..2 {
        world.open(tab);
        world.press(tab, "RANDOM MATCH");
    }
}

#[test]
fn a_reload_gets_the_seat_back_whatever_invitation_is_in_the_address() {
    let mut world = World::new(1);
    at_random(&mut world);
    world.reload(0, Some("AC34"));
    world.wait(15_000);
    assert!(world.tabs.iter().all(|tab| tab.shell.is_in_match()));
}

#[test]
fn a_reload_between_matches_keeps_the_seat_though_its_first_socket_is_late() {
    let mut world = World::new(1);
    world.open(0);
    world.press(0, "INVITE A FRIEND");
    world.set_cut(0, true);
    world.reload(0, None);
    world.wait(5_000);
    world.set_cut(0, false);
    world.wait(5_000);
    assert!(world.tabs[0].view().has("room"));
}

#[test]
fn a_reload_keeps_a_place_in_the_queue_and_a_second_tab_takes_it_over() {
    let mut world = World::new(1);
    world.open(0);
    world.press(0, "RANDOM MATCH");
    world.reload(0, None);
    world.assert_says(0, "Looking for an opponent");
    world.share_storage();
    world.open(1);
    world.press(1, "RANDOM MATCH");
    world.assert_says(0, "Another tab has taken your place");
    world.assert_says(1, "Looking for an opponent");
}

#[test]
fn a_server_that_is_down_or_hangs_is_told_of_within_seconds() {
    for (health, button) in [Health::Down, Health::Hanging]
        .into_iter()
        .zip(["RANDOM MATCH"; 2])
        .chain([(Health::Hanging, "INVITE A FRIEND")])
    {
        let mut world = World::new(1);
        world.open(0);
        world.set_health(health);
        world.press(0, button);
        assert!(!world.says(0, "Looking"));
        world.wait(5_000);
        world.assert_says(0, "The server cannot be reached");
    }
}

#[test]
fn a_site_with_no_server_says_so() {
    let mut world = World::new(1);
    world.set_health(Health::Static);
    world.open(0);
    world.assert_says(0, "this site has no game server");
}

#[test]
fn a_restart_voids_the_match() {
    let mut world = World::new(1);
    in_room(&mut world);
    world.set_health(Health::Down);
    world.wait(2_000);
    world.set_health(Health::Up);
    world.wait(3_000);
    (0..2).for_each(|tab| world.assert_says(tab, "The server restarted, and the match is void"));
}

#[test]
fn a_random_opponent_who_hides_goes_or_leaves_is_told_of_and_another_is_offered() {
    for (way, words) in [(0, "not answering"), (1, "has gone"), (2, "has gone")] {
        let mut world = World::new(1);
        world.open(1);
        world.press(1, "RANDOM MATCH");
        world.tabs[1].is_hidden = way < 2;
        world.open(0);
        world.press(0, "RANDOM MATCH");
        match way {
            1 => world.set_cut(1, true),
            2 => {
                world.tabs[1].shell.open_online();
                world.press(1, "LEAVE");
            }
            _ => {}
        }
        world.wait(12_000);
        world.assert_says(0, words);
        world.press(0, "FIND ANOTHER OPPONENT");
        world.assert_says(0, "Looking for an opponent");
    }
}

#[test]
fn a_friend_who_comes_back_calls_the_host_from_the_cpu() {
    let mut world = World::new(1);
    in_room(&mut world);
    let code = world.tabs[0].view().text("code").unwrap().to_owned();
    world.tabs[1].shell.open_online();
    world.press(1, "LEAVE");
    world.press(0, "FIGHT THE CPU MEANWHILE");
    world.tabs[1].form.code = code;
    world.press(1, "JOIN");
    world.assert_says(0, "wants to fight");
    world.press(0, "REMATCH");
    assert!(world.tabs.iter().all(|tab| tab.shell.is_in_match()));
}

#[test]
fn a_ranking_that_was_open_hides_no_result_and_a_cut_is_given_as_the_reason() {
    let mut world = World::new(1);
    world.open(0);
    world.press(0, "INVITE A FRIEND");
    world.tabs[1].form.code = world.tabs[0].view().text("code").unwrap().into();
    world.press(0, "RANKING");
    world.open(1);
    world.press(1, "JOIN");
    world.set_cut(0, true);
    world.wait(13_000);
    world.set_cut(0, false);
    world.wait(5_000);
    world.assert_says(0, "YOU LOSE");
    world.assert_says(0, "Your connection was lost");
    world.assert_says(1, "YOU WIN");
}

#[test]
fn a_typed_name_is_played_under_though_its_first_reply_is_lost_and_other_tabs_take_it_up() {
    let mut world = World::new(1);
    world.share_storage();
    (0..2).for_each(|tab| world.open(tab));
    world.tabs[0].form.name = "Dave".into();
    world.loses_replies = true;
    world.press(0, "INVITE A FRIEND");
    world.wait(5_000);
    world.assert_says(0, "cannot be reached");
    world.loses_replies = false;
    world.press(0, "INVITE A FRIEND");
    world.tell(1, super::Event::Stored);
    world.assert_says(1, "Playing as Dave");
    world.tabs[1].form =
        super::Form { name: "Dave2".into(), code: world.tabs[0].view().text("code").unwrap().into() };
    world.press(1, "JOIN");
    assert_eq!(world.names.len(), 1);
    assert_eq!(
        ["own", "rival"].map(|name| world.tabs[1].view().text(name).map(String::from)),
        [(); 2].map(|()| Some("Dave".into()))
    );
}

fn do_anything(world: &mut World, rng: &mut Rng) {
    let tab = rng.below(2) as usize;
    match rng.below(40) {
        0 => world.set_health([Health::Down, Health::Hanging][tab]),
        1..5 => world.set_health(Health::Up),
        5 => world.set_cut(tab, true),
        6..9 => world.set_cut(tab, false),
        9 => world.tabs[tab].is_hidden = true,
        10..13 => world.tabs[tab].is_hidden = false,
        13 => world.reload(tab, rng.chance(0.3).then_some("AC34")),
        14 => world.tabs[tab].form.name = ["", "Ao", "Beni"][rng.below(3) as usize].into(),
        15..18 => world.tabs[tab].form.code = world.tabs[1 - tab].view().share.join(" "),
        18 => world.wait(40_000),
        19..22 => world.wait(rng.below(12_000).into()),
        22..25 => world.tabs[tab].shell.open_online(),
        _ => {
            let buttons = world.tabs[tab].page().buttons;
            if let Some((label, _)) = buttons.get(rng.below(buttons.len() as u32) as usize) {
                world.press(tab, label);
            }
        }
    }
    world.wait(250);
}

#[test]
fn every_state_says_something_true_and_has_a_way_on() {
    let mut seen = std::collections::BTreeSet::new();
    for seed in 0..90 {
        let (mut world, mut rng) = (World::new(seed), Rng::new(seed));
        [in_room, at_random, |_: &mut World| {}][seed as usize % 3](&mut world);
        for _ in 0..100 {
            do_anything(&mut world, &mut rng);
            for tab in 0..2 {
                world.check_truth(tab, seed);
                seen.extend(world.tabs[tab].view().facts);
            }
        }
        // From wherever that has left them, the buttons on show lead to a match.
        world.set_health(Health::Up);
        for tab in 0..2 {
            world.set_cut(tab, false);
            world.tabs[tab].is_hidden = false;
            world.tabs[tab].form = super::Form::default();
        }
        world.wait(6_000);
        for tab in 0..2 {
            world.open(tab);
            for _ in 0..3 {
                let ways = ["TRY AGAIN", "LEAVE", "CANCEL", "BACK"];
                let way =
                    ways.into_iter().find(|way| world.tabs[tab].page().buttons.iter().any(|it| it.0 == *way));
                if !world.tabs[tab].view().has("home") {
                    world.press(tab, way.unwrap());
                }
            }
        }
        at_random(&mut world);
        assert!(world.tabs.iter().all(|tab| tab.shell.is_in_match()), "seed {seed}");
    }
    for fact in [
        "off",
        "asking",
        "entering",
        "ranking",
        "gone",
        "silent",
        "challenged",
        "cut",
        "won",
        "lost",
        "drawn",
    ] {
        assert!(seen.contains(fact), "no run came to {fact}");
    }
}

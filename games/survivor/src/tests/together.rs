use super::*;
use crate::offer::{OPENING, Offer, PATIENCE, PICKS};
use crate::team::REVIVE_SECONDS;
use crate::upgrades::{CARDS, Upgrade};

fn party(seats: &[usize]) -> Run {
    let mut run = Run::new(&crate::cartridge(), Start::new(1).mode("together"));
    game_mut(&mut run).crowd.clear_walls();
    seats.iter().for_each(|&seat| set_present(&mut run, seat, true));
    run.step();
    run
}

fn set_present(run: &mut Run, seat: usize, is_present: bool) {
    run.play_as(seat);
    run.set_present(is_present);
}

fn hero(run: &Run, seat: usize) -> &Hero {
    &game(run).team.heroes[seat]
}

fn hero_mut(run: &mut Run, seat: usize) -> &mut Hero {
    &mut game_mut(run).team.heroes[seat]
}

fn place(run: &mut Run, seat: usize, x: f32) {
    hero_mut(run, seat).player.at.teleport(vec2(x, 0.0));
}

fn upgrades(run: &Run, seat: usize) -> u32 {
    CARDS.iter().map(|card| hero(run, seat).player.ranks.of(card.upgrade)).sum()
}

fn shows(run: &mut Run, seat: usize, words: &str) -> bool {
    run.play_as(seat);
    let mut frame = run.frame();
    run.draw(&mut frame, 1.0);
    frame.list().texts().any(|text| text.contains(words))
}

#[test]
fn an_empty_run_waits_and_any_seat_can_play_it() {
    let mut run = party(&[]);
    run.steps(600);
    assert_eq!((game(&run).waves.clock(), run.outcome()), (0, Outcome::Playing));
    assert!(!shows(&mut run, 1, "P3"));
    set_present(&mut run, 2, true);
    run.step();
    let from = *hero(&run, 2).player.at;
    run.press(Action::RIGHT);
    run.steps(60);
    assert_near(hero(&run, 2).player.at.x - from.x, 165.0);
    assert!(shows(&mut run, 0, "P3"), "one who has never come watches the others");
}

#[test]
fn the_horde_chases_the_nearest_who_stands_and_is_here() {
    let mut run = party(&[0, 1, 2, 3]);
    for (seat, x) in [(0, -900.0), (1, 900.0), (2, 100.0), (3, 150.0)] {
        place(&mut run, seat, x);
    }
    hero_mut(&mut run, 2).player.health = 0.0;
    set_present(&mut run, 3, false);
    steps_alone(&mut run, 60, &[]);
    let chasers = [-200.0, 200.0]
        .map(|x| enemy::spawn(&mut game_mut(&mut run).crowd, Kind::Grunt, vec2(x, 0.0), 1.0, 1.0).unwrap());
    steps_alone(&mut run, 60, &chasers);
    let [left, right] = chasers.map(|chaser| game(&run).crowd.get(chaser).unwrap().position()[0]);
    assert!(left < -230.0 && right > 230.0, "{left} {right}");
}

#[test]
fn more_players_meet_more_enemies_and_see_none_appear() {
    let [alone, four] = [&[1][..], &[0, 1, 2, 3]].map(|seats| {
        let mut run = party(seats);
        place(&mut run, 1, 500.0);
        run.steps(30);
        for spot in game(&run).team.present().iter() {
            assert!(game(&run).crowd.nearest(spot.at.into(), 470.0).is_none());
        }
        game(&run).crowd.len()
    });
    assert!(four > 2 * alone, "{alone} {four}");
}

#[test]
fn a_teammate_who_stays_near_revives_and_one_far_off_does_not() {
    let mut run = party(&[0, 1]);
    place(&mut run, 0, 0.0);
    place(&mut run, 1, 900.0);
    hero_mut(&mut run, 0).player.health = 0.0;
    steps_alone(&mut run, 300, &[]);
    assert!(hero(&run, 0).is_down() && shows(&mut run, 1, "HELP!") && shows(&mut run, 0, "You are down"));
    place(&mut run, 1, 70.0);
    steps_alone(&mut run, ticks(REVIVE_SECONDS) - 2, &[]);
    assert!(hero(&run, 0).is_down());
    run.check_restore(4).unwrap();
    assert_eq!((hero(&run, 0).player.health, game(&run).team.revives), (50.0, 1));
}

#[test]
fn the_run_is_lost_when_everyone_present_is_down() {
    let mut run = party(&[1, 3]);
    hero_mut(&mut run, 1).player.health = 0.0;
    run.step();
    assert_eq!(run.outcome(), Outcome::Playing);
    hero_mut(&mut run, 3).player.health = 0.0;
    run.step();
    assert_eq!(run.outcome(), Outcome::Lost);
}

#[test]
fn each_picks_a_card_by_key_tap_or_waiting_while_all_still_steer() {
    let mut run = party(&[0, 1, 2]);
    run.play_as(1);
    run.set_portrait(true);
    game_mut(&mut run).team.gain(100.0);
    steps_alone(&mut run, OPENING + 2, &[]);
    let cards = [0, 1].map(|seat| hero(&run, seat).offer.as_ref().unwrap().cards);
    let (clock, from) = (game(&run).waves.clock(), *hero(&run, 2).player.at);
    run.click(Offer::areas(vec2(540.0, 960.0))[2].center);
    run.play_as(0);
    run.tap(PICKS[1]);
    run.play_as(2);
    run.press(Action::DOWN);
    steps_alone(&mut run, 60, &[]);
    assert_eq!([0, 1].map(|seat| hero(&run, seat).player.ranks.of(cards[seat][seat + 1])), [1, 1]);
    assert_eq!((upgrades(&run, 2), game(&run).waves.clock()), (0, clock + 60));
    assert_near(hero(&run, 2).player.at.y - from.y, 165.0);
    assert!(shows(&mut run, 2, "LEVEL UP") && !shows(&mut run, 0, "LEVEL UP"));
    run.check_restore(3).unwrap();
    steps_alone(&mut run, PATIENCE - 60, &[]);
    assert_eq!(upgrades(&run, 2), 1);
}

#[test]
fn a_card_that_heals_raises_nobody() {
    let mut run = party(&[0, 1]);
    place(&mut run, 1, 900.0);
    hero_mut(&mut run, 0).player.health = 0.0;
    hero_mut(&mut run, 0).offer = Some(Offer::new(0, [Upgrade::Heart; 3]));
    steps_alone(&mut run, PATIENCE, &[]);
    assert!(hero(&run, 0).is_down() && upgrades(&run, 0) == 1);
}

#[test]
fn a_late_arrival_is_near_and_as_strong_and_one_who_left_keeps_what_they_had() {
    let mut run = party(&[1]);
    place(&mut run, 1, 1_000.0);
    game_mut(&mut run).team.gain(3_400.0);
    set_present(&mut run, 0, true);
    steps_alone(&mut run, 1, &[]);
    assert!(hero(&run, 0).player.at.distance(*hero(&run, 1).player.at) < 100.0);
    assert_eq!((hero(&run, 0).player.level, upgrades(&run, 0)), (11, 9));
    hero_mut(&mut run, 0).player.health = 37.0;
    set_present(&mut run, 0, false);
    let at = *hero(&run, 0).player.at;
    let biter = dummy(&mut run, Kind::Grunt, at, 1e6);
    steps_alone(&mut run, 600, &[biter]);
    set_present(&mut run, 0, true);
    run.check_restore(2).unwrap();
    assert_eq!((hero(&run, 0).player.health, upgrades(&run, 0)), (37.0, 9));
}

#[test]
fn shockwaves_that_overlap_each_hit_once() {
    let damage = |seats: &[usize]| {
        let mut run = party(seats);
        for &seat in seats {
            place(&mut run, seat, 0.0);
            hero_mut(&mut run, seat).player.take(Upgrade::Shockwave);
        }
        steps_alone(&mut run, ticks(3.2) - 3, &[]);
        // Out of the blades' reach, and gone before a dagger can get there.
        let target = dummy(&mut run, Kind::Brute, vec2(150.0, 0.0), 1_000.0);
        for _ in 0..28 {
            game_mut(&mut run).team.heroes.iter_mut().for_each(|hero| hero.weapons.daggers.clear());
            steps_alone(&mut run, 1, &[target]);
        }
        1_000.0 - health(&run, target)
    };
    assert!(damage(&[0]) > 10.0);
    assert_near(damage(&[0, 3]), 2.0 * damage(&[0]));
}

#[test]
fn a_hit_shakes_only_its_own_screen_and_the_rules_are_the_same_on_all() {
    let [hit, other] = [0, 1].map(|viewer| {
        let mut run = party(&[0, 1]);
        run.play_as(viewer);
        place(&mut run, 0, 0.0);
        place(&mut run, 1, 900.0);
        steps_alone(&mut run, 130, &[]);
        dummy(&mut run, Kind::Grunt, Vec2::ZERO, 1_000.0);
        run.step();
        (run.trauma(), run.checksum())
    });
    assert!(hit.0 > 0.1 && other.0 == 0.0 && hit.1 == other.1, "{hit:?} {other:?}");
}

#[test]
fn four_bots_pick_their_cards_and_go_to_revive_each_other() {
    let mut run = Run::new(&crate::cartridge(), Start::new(1).mode("together").bot());
    run.steps(ticks(30.0));
    assert!((0..4).all(|seat| upgrades(&run, seat) >= 3));
    hero_mut(&mut run, 0).player.health = 0.0;
    run.check_restore(5).unwrap();
    run.steps(ticks(10.0));
    assert!(hero(&run, 0).is_standing());
}

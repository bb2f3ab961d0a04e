//! A shared village.

use super::*;
use crate::play::actions::{HOLD, HURRY, TOOLS};
use crate::play::ballot::Ballot;
use crate::play::cards::boon_area;
use crate::play::layout::Layout;
use crate::play::tools::Tool;
use crate::rules::career::Career;
use hotarubi_core::Saves;

const UPRIGHT: Vec2 = vec2(540.0, 960.0);

fn party(seats: &[usize]) -> Run {
    let mut run = Run::new(&crate::cartridge(), Start::new(1).mode("together"));
    seats.iter().for_each(|&seat| set_present(&mut run, seat, true));
    run.steps(30);
    run
}

fn set_present(run: &mut Run, seat: usize, is_present: bool) {
    run.play_as(seat);
    run.set_present(is_present);
}

fn press(run: &mut Run, seat: usize, action: Action) {
    run.play_as(seat);
    run.tap(action);
    run.steps(2);
}

fn click(run: &mut Run, seat: usize, at: Vec2) {
    run.play_as(seat);
    run.click(at);
    run.steps(2);
}

fn seat(run: &Run, number: usize) -> &Seat {
    &game(run).party.seats[number]
}

fn shows(run: &mut Run, seat: usize, words: &str) -> bool {
    run.play_as(seat);
    let mut frame = run.frame();
    run.draw(&mut frame, 1.0);
    frame.list().texts().any(|text| text.contains(words))
}

fn dawn(seats: &[usize]) -> Run {
    let mut run = party(seats);
    siege_mut(&mut run).enter(Phase::Sunrise);
    run.steps(ticks(4.0));
    run
}

#[test]
fn an_empty_village_waits_and_one_who_comes_late_looks_where_the_others_do() {
    let mut run = party(&[]);
    assert_eq!((siege(&run).phase, siege(&run).clock), (Phase::Day, 0));
    assert!(shows(&mut run, 0, "READY 0/0"));
    set_present(&mut run, 2, true);
    run.step();
    run.press(Action::RIGHT);
    run.steps(30);
    run.release(Action::RIGHT);
    assert!(*seat(&run, 2).view.center != *seat(&run, 1).view.center && shows(&mut run, 1, "P3"));
    set_present(&mut run, 1, true);
    run.check_restore(2).unwrap();
    assert_eq!(*seat(&run, 2).view.center, *seat(&run, 1).view.center);
}

#[test]
fn each_builds_with_their_own_tool_and_screen_from_one_purse() {
    let mut run = party(&[1, 3]);
    run.set_portrait(true);
    press(&mut run, 1, TOOLS[1]);
    click(&mut run, 3, Layout::of(UPRIGHT).tool(6).center);
    assert_eq!(
        [1, 3].map(|number| seat(&run, number).hands.tool),
        [Plan::Arrows, Plan::House].map(|plan| Some(Tool::Build(plan)))
    );
    let price = siege(&run).price_of(Plan::Arrows) + siege(&run).price_of(Plan::House);
    for (number, screen, site) in [(1, SCREEN, front(&run).at(9.0)), (3, UPRIGHT, front(&run).at(7.0))] {
        let at = seat(&run, number).view.camera().to_screen(site, screen);
        click(&mut run, number, at);
        assert!(siege(&run).village.at(crate::rules::land::cell_at(site)).is_some());
        assert!(seat(&run, number).aim.distance(site) < 2.0);
    }
    assert_eq!(siege(&run).coins(), 320 - price);
}

#[test]
fn nobody_stops_time_and_the_night_is_called_and_hurried_only_by_all() {
    let mut run = party(&[0, 1, 2]);
    press(&mut run, 0, HOLD);
    press(&mut run, 0, HURRY);
    press(&mut run, 1, HURRY);
    assert_eq!((siege(&run).phase, siege(&run).clock), (Phase::Day, 36));
    assert!(shows(&mut run, 2, "READY 2/3") && shows(&mut run, 2, "HERE!"));
    set_present(&mut run, 2, false);
    run.check_restore(2).unwrap();
    assert_eq!(siege(&run).phase, Phase::Night);
    run.steps(60);
    for (number, pace) in [(0, 1), (1, 3)] {
        press(&mut run, number, HURRY);
        let clock = siege(&run).clock;
        run.step();
        assert_eq!(siege(&run).clock - clock, pace);
    }
}

#[test]
fn the_boon_with_most_votes_is_taken_and_whoever_has_voted_builds_meanwhile() {
    let mut run = dawn(&[0, 1, 2]);
    let offers = game(&run).party.ballot.as_ref().unwrap().offers;
    click(&mut run, 0, boon_area(0, SCREEN).center);
    click(&mut run, 1, boon_area(2, SCREEN).center);
    press(&mut run, 1, TOOLS[1]);
    click(&mut run, 1, SCREEN / 2.0 + vec2(70.0, 0.0));
    assert_eq!((siege(&run).phase, siege(&run).village.count(Plan::Arrows)), (Phase::Day, 1));
    assert!(shows(&mut run, 2, "Vote") && !shows(&mut run, 1, "Vote"));
    run.check_restore(2).unwrap();
    click(&mut run, 2, boon_area(2, SCREEN).center);
    assert_eq!(offers.map(|boon| siege(&run).boons.rank(boon)), [0.0, 0.0, 1.0]);
    assert_eq!(run.saves().load::<Career>().unwrap().nights, 1);
}

#[test]
fn a_ballot_closes_without_those_who_do_not_vote() {
    let mut run = dawn(&[0, 1]);
    let offers = game(&run).party.ballot.as_ref().unwrap().offers;
    click(&mut run, 1, boon_area(1, SCREEN).center);
    run.steps(Ballot::TICKS);
    assert_eq!(offers.map(|boon| siege(&run).boons.rank(boon)), [0.0, 1.0, 0.0]);
}

#[test]
fn four_bots_outlast_two_nights_alike_on_any_screen() {
    let [first, last] = [0, 3].map(|viewer| {
        let mut run = Run::new(&crate::cartridge(), Start::new(1).mode("together").bot());
        run.play_as(viewer);
        while siege(&run).number < 2 {
            assert!(!run.is_over() && run.ticks() < ticks(200.0));
            run.steps(60);
        }
        run.checksum()
    });
    assert_eq!(first, last);
}

#[test]
fn the_boards_accept_only_a_career_that_play_can_lead_to() {
    let accepts = crate::cartridge().spec().boards_accept.unwrap();
    assert!(accepts(&Saves::new()));
    for (nights, moons_won, is_fair) in
        [(5, 0, true), (7, 4, true), (8, 0, false), (7, 5, false), (3, 1, false)]
    {
        let mut saves = Saves::new();
        saves.save(&Career { nights, moons_won }).unwrap();
        assert_eq!(accepts(&saves), is_fair, "{nights} {moons_won}");
    }
}

//! Playing through real input.

use super::*;
use crate::play::actions::{CANCEL, HOLD, HURRY, NEXT_SQUAD, NEXT_TOOL, SELL, TOOLS, UPGRADE, USE};
use crate::play::layout::Layout;
use crate::rules::deeds::Refusal;
use crate::rules::land::{RING, cell_at, center_of};
use crate::show::guide::{self, Cue};

fn on_screen(run: &Run, point: Vec2) -> Vec2 {
    game(run).view.camera().to_screen(point, SCREEN)
}

fn click(run: &mut Run, at: Vec2) {
    run.click(at);
    run.steps(2);
}

fn click_world(run: &mut Run, point: Vec2) {
    click(run, on_screen(run, point));
}

fn press(run: &mut Run, action: Action) {
    run.tap(action);
    run.steps(2);
}

fn swipe(run: &mut Run, from: Vec2, to: Vec2) {
    for step in 0..=8 {
        run.touch(&[from.lerp(to, step as f32 / 8.0)]);
        run.steps(1);
    }
    run.touch(&[]);
    run.steps(2);
}

#[test]
fn doing_what_the_guide_points_at_outlasts_the_first_night() {
    for (seed, is_portrait) in (1..=8).zip([false, true].into_iter().cycle()) {
        let mut run = start(seed);
        run.set_portrait(is_portrait);
        let screen = if is_portrait { vec2(540.0, 960.0) } else { SCREEN };
        for _ in 0..100 {
            run.steps(40);
            let place = |point| game(&run).view.camera().to_screen(point, screen);
            let (from, to) = match guide::lesson(game(&run), &Layout::of(screen)) {
                Some((_, Cue::Button(area))) => (area.center, area.center),
                Some((_, Cue::Tap(at))) => (place(at), place(at)),
                Some((_, Cue::Drag(from, to))) => (place(from), place(to)),
                None => continue,
            };
            swipe(&mut run, from, to);
        }
        assert_eq!((siege(&run).number, run.outcome()), (1, Outcome::Playing), "seed {seed}");
    }
}

#[test]
fn a_quick_drag_lays_a_wall_with_no_gap_and_a_second_strengthens_it() {
    let mut run = start(1);
    let ends = [-1.0, 1.0].map(|side| front(&run).at(7.0) + side * vec2(100.0, -70.0));
    let cells = (cell_at(ends[1]) - cell_at(ends[0])).abs().element_sum() as usize + 1;
    press(&mut run, TOOLS[0]);
    for level in 0..2 {
        run.stroke(ends.map(|end| on_screen(&run, end)));
        run.steps(2);
        let walls = siege(&run).village.standing().filter(|wall| wall.plan == Plan::Wall);
        assert_eq!((walls.clone().count(), walls.filter(|wall| wall.level == level).count()), (cells, cells));
    }
    assert_eq!(siege(&run).coins(), 320 - 20 * cells as u32);
}

#[test]
fn a_double_click_builds_one_tower_which_can_be_upgraded_and_sold() {
    let mut run = start(1);
    let cell = cell_at(front(&run).at(9.0));
    click(&mut run, Layout::of(SCREEN).tool(1).center);
    (0..2).for_each(|_| click_world(&mut run, center_of(cell)));
    assert_eq!((siege(&run).coins(), game(&run).hands.picked), (260, Some(cell)));
    (0..3).for_each(|_| press(&mut run, UPGRADE));
    assert_eq!((siege(&run).coins(), siege(&run).village.at(cell).unwrap().level), (80, 2));
    press(&mut run, SELL);
    assert_eq!((siege(&run).coins(), siege(&run).village.buildings.len()), (320, 1));
}

#[test]
fn what_cannot_be_built_costs_nothing_and_says_why() {
    let mut run = start(1);
    press(&mut run, TOOLS[0]);
    for (purse, point, refusal) in
        [(7.0, front(&run).at(9.0), Refusal::Coins), (99.0, Vec2::ZERO, Refusal::Taken)]
    {
        siege_mut(&mut run).purse = purse;
        run.game_mut::<Parade>().view.center.teleport(point);
        click_world(&mut run, point);
        assert_eq!((game(&run).hands.refusal.unwrap().0, siege(&run).purse), (refusal, purse));
    }
    assert_eq!(siege(&run).check(Deed::Build(Plan::Wall, ivec2(900, -900))), Err(Refusal::TooFar));
}

#[test]
fn building_works_while_the_night_is_held() {
    let mut run = start(1);
    [HURRY, HOLD, TOOLS[2]].into_iter().for_each(|action| press(&mut run, action));
    let site = front(&run).at(9.0);
    click_world(&mut run, site);
    assert_eq!((siege(&run).phase, siege(&run).village.count(Plan::Fire)), (Phase::Night, 1));
}

#[test]
fn a_boxed_squad_goes_where_the_right_button_sends_it() {
    let mut run = start(1);
    run.game_mut::<Parade>().view.center.teleport(Vec2::ZERO);
    run.stroke([vec2(-80.0, 40.0), vec2(80.0, 200.0)].map(|corner| on_screen(&run, corner)));
    run.steps(2);
    let post = vec2(-200.0, -150.0);
    run.point(on_screen(&run, post));
    press(&mut run, CANCEL);
    run.steps(ticks(8.0));
    assert!(siege(&run).squads.0[0].middle.distance(post) < 30.0);
}

#[test]
fn a_finger_pans_and_two_zoom() {
    let mut run = start(1);
    let before = game(&run).view.camera();
    swipe(&mut run, vec2(500.0, 300.0), vec2(376.0, 300.0));
    assert!((game(&run).view.center.x - before.center.x - 124.0 / before.zoom).abs() < 30.0);
    for reach in [40.0, 60.0, 80.0] {
        run.touch(&[SCREEN / 2.0 - vec2(reach, 0.0), SCREEN / 2.0 + vec2(reach, 0.0)]);
        run.steps(1);
    }
    assert!((*game(&run).view.zoom / before.zoom - 2.0).abs() < 0.1);
}

#[test]
fn a_gamepad_builds_and_commands_at_the_reticle() {
    let mut run = start(1);
    let pass = front(&run);
    run.game_mut::<Parade>().view.center.teleport(pass.at(RING - 5.0));
    press(&mut run, NEXT_TOOL);
    run.press(USE);
    run.tilt(pass.way.perp());
    run.steps(10);
    run.release(USE);
    run.tilt(Vec2::ZERO);
    run.steps(2);
    assert!(siege(&run).village.count(Plan::Wall) >= 4);
    [NEXT_SQUAD, USE].into_iter().for_each(|action| press(&mut run, action));
    assert!(siege(&run).squads.0[0].flag.distance(*game(&run).view.center) < 1.0);
}

#[test]
fn a_second_drag_from_rock_to_rock_strengthens_the_wall() {
    let mut run = start(1);
    press(&mut run, TOOLS[0]);
    let Some((_, Cue::Drag(from, to))) = guide::lesson(game(&run), &Layout::of(SCREEN)) else { panic!() };
    let [from, to] = [from, to].map(|end| on_screen(&run, end));
    for level in 0..2 {
        swipe(&mut run, from, to);
        let walls = &siege(&run).village.buildings[1..];
        assert!(walls.len() > 3 && walls.iter().all(|wall| wall.level == level));
    }
}

#[test]
fn a_tower_that_is_put_on_a_wall_stands_inside_it_and_is_picked_by_its_roof() {
    let mut run = start(1);
    let gate: Vec<_> = front(&run).gate(0).collect();
    gate.iter().for_each(|&cell| build(&mut run, Plan::Wall, cell));
    press(&mut run, TOOLS[1]);
    let outer_edge = center_of(gate[1]) + front(&run).way * 15.0;
    click_world(&mut run, outer_edge);
    let tower = *siege(&run).village.buildings.last().unwrap();
    assert!(tower.plan == Plan::Arrows && tower.cell.as_vec2().length() < RING);
    click_world(&mut run, tower.at() - vec2(0.0, 44.0));
    assert_eq!(game(&run).hands.picked, Some(tower.cell));
}

#[test]
fn a_finger_drags_a_squad() {
    let mut run = start(1);
    run.game_mut::<Parade>().view.center.teleport(Vec2::ZERO);
    run.steps(120);
    let [from, to] = [siege(&run).squads.0[0].middle, vec2(250.0, 0.0)].map(|end| on_screen(&run, end));
    swipe(&mut run, from, to);
    assert!(siege(&run).squads.0[0].flag.distance(vec2(250.0, 0.0)) < 2.0);
}

//! The game against `falling-blocks.json`, in the folder that `HOTARUBI_TEST_DATA` names.

use super::*;
use crate::rules::{ROW, gravity};
use serde_json::Value;

const STATES: [&str; 4] = ["0", "R", "2", "L"];

macro_rules! reference {
    () => {{
        let Some(path) = hotarubi_test_support::data("falling-blocks.json") else { return };
        let text = std::fs::read(path).unwrap();
        serde_json::from_slice::<Value>(&text).unwrap()
    }};
}

fn points(list: &Value) -> Vec<IVec2> {
    serde_json::from_value::<Vec<[i32; 2]>>(list.clone()).unwrap().into_iter().map(IVec2::from).collect()
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

#[test]
fn every_computed_rotation_has_the_listed_cells() {
    let data = reference!();
    for kind in Kind::all() {
        for (state, name) in (0..).zip(STATES) {
            let mut cells = piece(kind, state, 0, 0).cells();
            cells.sort_by_key(IVec2::to_array);
            assert_eq!(
                cells[..],
                points(&data["shapes"]["cells"][format!("{kind:?}")][name]),
                "{kind:?} {name}"
            );
        }
    }
}

#[test]
fn every_kick_is_tried_in_order() {
    let data = reference!();
    let (mut run, mut played) = (staged(&[], Piece::spawn(Kind::T)), 0);
    for kind in Kind::all().into_iter().filter(|&kind| kind != Kind::O) {
        for (from, turn, key, by) in
            (0..4).flat_map(|from| [(from, Turn::Right, TURN_RIGHT, 1), (from, Turn::Left, TURN_LEFT, 3)])
        {
            let (start, to) = (piece(kind, from, 3, 8), (from + by) % 4);
            let name = format!("{}->{}", STATES[usize::from(from)], STATES[usize::from(to)]);
            let kicks = points(&data["srs_kicks"][if kind == Kind::I { "I" } else { "JLSTZ" }][&name]);
            let places = Vec::from_iter(kicks.iter().map(|kick| piece(kind, to, 3 + kick.x, 8 - kick.y)));
            assert_eq!(start.turns(turn)[..], places, "{kind:?} {name}");

            // Played in solid rock, with room for only the piece and one kick.
            for target in &places {
                let room = [start.cells(), target.cells()].concat();
                stage(&mut run, &[], start);
                for cell in (TOP..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| ivec2(x, y))) {
                    run.game_mut::<Blocks>().field.set(cell, (!room.contains(&cell)).then_some(Kind::O));
                }
                taps(&mut run, &[key]);
                let first = places.iter().find(|place| place.cells().iter().all(|cell| room.contains(cell)));
                assert_eq!(Some(&in_play(&run)), first, "{kind:?} {name}");
                played += 1;
            }
        }
    }
    assert_eq!(played, 6 * 8 * 5);
}

/// Plays the feat of this name, and returns its points.
fn perform(run: &mut Run, name: &str) -> u64 {
    let (rows, start, turn): (&[&str], _, _) = match name {
        "single" => return clear(run, 1, false),
        "double" => return clear(run, 2, false),
        "triple" => return clear(run, 3, false),
        "tspin_0" => (&["...#......", "##.....###", "####.####."], piece(Kind::T, 1, 3, 17), TURN_RIGHT),
        "tspin_1" => (&["...#......", "###...####", "####.####."], piece(Kind::T, 1, 3, 17), TURN_RIGHT),
        "tspin_2" => (&["...#......", "###...####", "####.#####"], piece(Kind::T, 1, 3, 17), TURN_RIGHT),
        "tspin_3" => (
            &["##........", "#.........", "#.########", "#..#######", "#.########"],
            piece(Kind::T, 0, 1, 15),
            TURN_RIGHT,
        ),
        "tspin_mini_0" => (&[".########."], piece(Kind::T, 0, 0, 17), TURN_RIGHT),
        "tspin_mini_1" => (&[".#########"], piece(Kind::T, 0, 0, 17), TURN_RIGHT),
        "tspin_mini_2" => (&["####.#####", "####..####", "####...###"], piece(Kind::T, 0, 4, 18), TURN_RIGHT),
        _ => return clear(run, 4, false),
    };
    stage(run, rows, start);
    taps(run, &[turn, HARD_DROP])
}

fn at_level(level: u64) -> Run {
    let mut run = staged(&[], Piece::spawn(Kind::T));
    run.game_mut::<Blocks>().lines = 10 * (level as u32 - 1);
    run
}

#[test]
fn every_score_at_several_levels_and_back_to_back() {
    let data = reference!();
    let (scores, bonus) = (&data["scoring"]["times_level"], &data["scoring"]["back_to_back"]["multiplier"]);
    assert_eq!(scores.as_object().unwrap().len(), 11);
    for (name, points) in scores.as_object().unwrap() {
        let (is_plain, clears) = (["single", "double", "triple"].contains(&&**name), !name.ends_with("_0"));
        for level in [1, 2, 7] {
            let points = number(points) * level;
            assert_eq!(perform(&mut at_level(level), name), points, "{name}");

            // After four lines, with a piece between them to end the combo.
            let mut run = at_level(level);
            clear(&mut run, 4, false);
            clear(&mut run, 0, false);
            let factor = if clears && !is_plain { bonus.as_f64().unwrap() } else { 1.0 };
            assert_eq!(perform(&mut run, name) as f64, points as f64 * factor, "{name} after four lines");
            clear(&mut run, 0, false);
            assert_eq!(clear(&mut run, 4, false), level * if is_plain { 800 } else { 1200 }, "after {name}");
        }
    }
}

#[test]
fn perfect_clears_and_drops() {
    let scoring = &reference!()["scoring"];
    let feats: [(&[&str], _, _); 4] = [
        (&["....######"], piece(Kind::I, 0, 0, 18), 100),
        (&["..########", "..########"], piece(Kind::O, 0, -1, 18), 300),
        (&["..########", ".#########", ".#########"], piece(Kind::J, 1, -1, 17), 500),
        (&[".#########"; 4], piece(Kind::I, 1, -2, 16), 800),
    ];
    for (rows, last, plain) in feats {
        let mut run = at_level(3);
        stage(&mut run, rows, last);
        let bonus = number(&scoring["perfect_clear_bonus_times_level"][rows.len().to_string()]);
        assert_eq!(taps(&mut run, &[HARD_DROP]), 3 * (plain + bonus));
    }
    let mut run = at_level(3);
    assert_eq!(taps(&mut run, &[SOFT_DROP]), number(&scoring["soft_drop_per_cell"]));
    assert_eq!(taps(&mut run, &[HARD_DROP]), 19 * number(&scoring["hard_drop_per_cell"]));
}

#[test]
fn gravity_follows_the_table() {
    let data = &reference!()["gravity"];
    for row in data["table"].as_array().unwrap() {
        let expected =
            row["rows_per_frame_60hz"].as_f64().unwrap().min(number(&data["cap_rows_per_frame"]) as f64);
        let rows = gravity(number(&row["level"]) as u32) as f64 / ROW as f64;
        assert!((rows - expected).abs() < 1e-6, "{row}: {rows}");
    }
}

#[test]
fn the_lock_delay_restarts_only_so_often() {
    let data = &reference!()["lock_delay"];
    let (delay, resets) = (number(&data["ms"]) as u32 * 60 / 1000, number(&data["max_resets"]) as u32);
    for moves in [0, 1, resets, resets + 2] {
        let mut run = staged(&[], piece(Kind::T, 0, 3, 18));
        run.step();
        for index in 0..moves as usize {
            run.steps(9);
            taps(&mut run, &[[Action::LEFT, Action::RIGHT][index % 2]]);
        }
        while game(&run).field.stack_height() == 0 {
            run.step();
        }
        assert_eq!(run.ticks(), 1 + 10 * moves.min(resets) + delay, "{moves} moves");
    }
}

#[test]
fn a_spin_is_full_when_both_front_corners_are_filled() {
    let data = reference!();
    let corners = [ivec2(0, 0), ivec2(2, 0), ivec2(0, 2), ivec2(2, 2)];
    for (state, name) in (0..).zip(STATES) {
        let front = points(&data["t_spin"]["front_corners_y_down"][name]);
        for filled in 0..16_u32 {
            let mut field = Field::default();
            let cells = Vec::from_iter((0..4).filter(|bit| filled >> bit & 1 == 1).map(|bit| corners[bit]));
            cells.iter().for_each(|&corner| field.set(corner + 5, Some(Kind::O)));
            let expected = match front.iter().all(|corner| cells.contains(corner)) {
                _ if cells.len() < 3 => crate::score::Spin::None,
                true => crate::score::Spin::Full,
                false => crate::score::Spin::Mini,
            };
            let turned = field.turned(piece(Kind::T, (state + 3) % 4, 5, 5), Turn::Right);
            assert_eq!(turned, Some((piece(Kind::T, state, 5, 5), expected)));
        }
    }
}

use super::*;

#[test]
fn pieces_appear_in_rows_21_and_22_in_their_colours() {
    let colours = [0x00f0f0, 0xf0f000, 0xa000f0, 0x00f000, 0xf00000, 0x0000f0, 0xf0a000];
    for (kind, rgb) in
        [Kind::I, Kind::O, Kind::T, Kind::S, Kind::Z, Kind::J, Kind::L].into_iter().zip(colours)
    {
        let cells = Piece::spawn(kind).cells().map(|cell| ivec2(cell.x + 1, HEIGHT - cell.y));
        let corners = [IVec2::min, IVec2::max].map(|pick| cells.into_iter().reduce(pick).unwrap().to_array());
        let expected = match kind {
            Kind::I => [[4, 21], [7, 21]],
            Kind::O => [[5, 21], [6, 22]],
            _ => [[4, 21], [6, 22]],
        };
        assert_eq!((corners, kind.color()), (expected, Color::hex(rgb)));
    }
}

#[test]
fn each_seven_pieces_are_all_different_and_come_as_previewed() {
    let mut run = Run::new(&crate::cartridge(), Start::new(5));
    let (mut dealt, mut previews) = (Vec::new(), Vec::new());
    for _ in 0..70 {
        dealt.push(in_play(&run).kind);
        previews.push(game(&run).bag.previews().to_vec());
        run.game_mut::<Blocks>().field = Field::default();
        taps(&mut run, &[HARD_DROP]);
    }
    assert!(dealt.chunks(7).all(|bag| Kind::all().iter().all(|kind| bag.contains(kind))));
    assert_ne!(dealt[..7], dealt[7..14]);
    assert!(dealt[1..].windows(5).zip(&previews).all(|(next, shown)| next == shown));
}

#[test]
fn a_piece_falls_a_row_a_second_at_first_and_faster_each_ten_lines() {
    for (lines, ticks, rows) in [(0, 59, 0), (0, 60, 1), (9, 180, 3), (10, 48, 1), (140, 4, 9)] {
        let mut run = staged(&[], Piece::spawn(Kind::T));
        run.game_mut::<Blocks>().lines = lines;
        run.steps(ticks);
        assert_eq!(in_play(&run).at.y + 2, rows, "{lines} lines");
    }
}

#[test]
fn a_new_lowest_row_restores_the_resets() {
    let mut run = staged(&["#####....."], piece(Kind::O, 0, 2, 17));
    let wiggle = |run: &mut Run, count: usize| {
        for index in 0..count {
            run.steps(5);
            taps(run, &[[Action::RIGHT, Action::LEFT][index % 2]]);
        }
    };
    wiggle(&mut run, 15);
    taps(&mut run, &[Action::RIGHT, SOFT_DROP]);
    wiggle(&mut run, 15);
    run.steps(29);
    assert_eq!(in_play(&run), piece(Kind::O, 0, 5, 18));
    run.step();
    assert_eq!(game(&run).field.stack_height(), 2);
}

#[test]
fn endless_turning_cannot_keep_a_piece_in_play() {
    for kind in Kind::all() {
        let mut run = staged(&[], Field::default().dropped(Piece::spawn(kind)));
        taps(&mut run, &[TURN_RIGHT; 400]);
        assert!(game(&run).field.stack_height() > 0, "{kind:?}");
    }
}

#[test]
fn o_never_kicks_and_a_turn_with_no_room_does_nothing() {
    let mut run = staged(&["#..#######"; 2], piece(Kind::O, 0, 0, 18));
    taps(&mut run, &[TURN_LEFT]);
    assert_eq!(in_play(&run).at, ivec2(0, 18));
    stage(&mut run, &["####.#####"; 9], piece(Kind::I, 1, 2, 16));
    taps(&mut run, &[TURN_RIGHT]);
    assert_eq!(in_play(&run), piece(Kind::I, 1, 2, 16));
}

#[test]
fn combos_add_fifty_a_step_times_the_level() {
    let mut run = staged(&[], Piece::spawn(Kind::T));
    run.game_mut::<Blocks>().lines = 10;
    assert_eq!([1, 1, 2, 0, 1].map(|lines| clear(&mut run, lines, false)), [200, 300, 800, 0, 200]);
}

#[test]
fn the_fifth_kick_makes_a_mini_full() {
    let rows = ["##........", "#.........", "#.#######.", "#..######.", "#..######."];
    assert_eq!(taps(&mut staged(&rows, piece(Kind::T, 0, 1, 15)), &[TURN_RIGHT, HARD_DROP]), 400);
}

#[test]
fn it_is_no_spin_unless_the_last_motion_was_a_turn() {
    let rows = [".#########"];
    assert_eq!(taps(&mut staged(&rows, piece(Kind::T, 1, -1, 17)), &[HARD_DROP]), 100);
    // Turned between three corners, then dropped a row.
    let mut run = staged(&["#.#.......", "..........", "#.........", "#.#......."], piece(Kind::T, 0, 0, 16));
    assert_eq!(taps(&mut run, &[TURN_RIGHT, HARD_DROP]), 2);
}

#[test]
fn rows_above_a_split_clear_keep_their_order() {
    let mut run =
        staged(&[".#........", ".#########", "..#.......", ".#########"], piece(Kind::I, 1, -2, 16));
    taps(&mut run, &[HARD_DROP]);
    let row =
        |y| String::from_iter((0..3).map(|x| if game(&run).field.is_free(ivec2(x, y)) { '.' } else { '#' }));
    assert_eq!([17, 18, 19].map(row), ["...", "##.", "#.#"]);
}

#[test]
fn hold_swaps_once_a_piece() {
    let mut run = staged(&[], piece(Kind::T, 1, 0, 9));
    let next = game(&run).bag.previews()[0];
    taps(&mut run, &[HOLD, HOLD]);
    assert_eq!((in_play(&run), game(&run).held), (Piece::spawn(next), Some(Kind::T)));
    taps(&mut run, &[HARD_DROP, HOLD]);
    assert_eq!(in_play(&run), Piece::spawn(Kind::T));
}

#[test]
fn it_is_lost_by_locking_above_the_well_or_blocking_the_next_piece() {
    for (height, last, outcome) in [
        (19, piece(Kind::O, 0, -1, -1), Outcome::Playing),
        (20, piece(Kind::O, 0, -1, -2), Outcome::Lost),
        (19, piece(Kind::O, 0, 3, -1), Outcome::Lost),
    ] {
        let mut run = staged(&vec!["#########."; height], last);
        taps(&mut run, &[HARD_DROP]);
        assert_eq!(run.outcome(), outcome);
    }
}

#[test]
fn a_sprint_is_40_lines_and_a_marathon_150() {
    for (mode, goal, level) in [("sprint", 40, 1), ("marathon", 150, 15)] {
        let mut run = Run::new(&crate::cartridge(), Start::new(1).mode(mode));
        run.game_mut::<Blocks>().lines = goal - 2;
        clear(&mut run, 1, false);
        assert_eq!(run.outcome(), Outcome::Playing);
        clear(&mut run, 1, false);
        assert_eq!((run.outcome(), game(&run).level()), (Outcome::Won, level));
    }
}

#[test]
fn the_bot_plays_well_on_any_seed_and_its_run_replays() {
    for (seed, mode) in (0..24).zip(["marathon", "sprint"].into_iter().cycle()) {
        let mut run = Run::new(&crate::cartridge(), Start::new(seed).mode(mode).bot());
        let mut frame = run.frame();
        while !run.is_over() {
            run.steps(13);
            run.draw(&mut frame, 0.5);
        }
        let (lines, checksum) = (game(&run).lines, run.checksum());
        println!("{mode} {seed}: {lines} lines, {} points, {} ticks", run.score(), run.ticks());
        assert!(lines >= game(&run).goal().min(100), "seed {seed} cleared {lines} lines");
        run.replay(run.recording()).unwrap();
        run.steps(u32::MAX);
        assert_eq!(run.checksum(), checksum);
    }
}

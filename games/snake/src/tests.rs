use super::*;

const STEP: u32 = ticks(STEP_SECONDS);

/// A snake on these cells, head first, that is under way.
fn staged(cells: &[IVec2], food: IVec2, seed: u64) -> Run {
    let mut run = Run::new(&cartridge(), Start::new(seed));
    let snake = run.game_mut::<Snake>();
    snake.body[..cells.len()].copy_from_slice(cells);
    (snake.length, snake.heading) = (cells.len() as u32, cells[0] - cells[1]);
    (snake.food, snake.ready) = (food, Timer::default());
    run
}

fn heading_right() -> Run {
    staged(&[ivec2(5, 10), ivec2(4, 10), ivec2(3, 10), ivec2(2, 10)], IVec2::ZERO, 1)
}

fn snake(run: &Run) -> &Snake {
    run.game()
}

/// Where the head is after each of the next steps, given these presses at once.
fn path<const STEPS: usize>(presses: &[Action]) -> [(i32, i32); STEPS] {
    let mut run = heading_right();
    presses.iter().for_each(|&action| run.tap(action));
    std::array::from_fn(|_| {
        run.steps(STEP);
        assert_eq!(run.outcome(), Outcome::Playing);
        snake(&run).body[0].into()
    })
}

/// Every cell, in the order of the tour.
fn whole_tour() -> Vec<IVec2> {
    let mut cells = Vec::from_iter((0..SIDE * SIDE).map(|index| ivec2(index % SIDE, index / SIDE)));
    cells.sort_by_key(|&cell| tour(cell));
    cells
}

#[test]
fn it_steps_every_100_ms() {
    let mut run = heading_right();
    for tick in 1..=60 {
        run.step();
        assert_eq!(snake(&run).body[0].x, 5 + tick / 6);
    }
}

#[test]
fn it_waits_two_seconds_or_for_a_direction() {
    let mut run = Run::new(&cartridge(), Start::new(1));
    let start = snake(&run).body[0];
    run.steps(120 + STEP - 1);
    assert_eq!(snake(&run).body[0], start);
    run.step();
    assert_eq!(snake(&run).body[0], start + IVec2::X);

    run.restart(Start::new(1));
    run.tap(Action::UP);
    run.steps(STEP);
    assert_eq!(snake(&run).body[0], start + IVec2::NEG_Y);
}

#[test]
fn up_then_left_within_a_step_is_a_u_turn() {
    assert_eq!(path(&[Action::UP, Action::LEFT]), [(5, 9), (4, 9), (3, 9)]);
}

#[test]
fn a_reversal_or_a_repeat_is_dropped() {
    assert_eq!(path(&[Action::LEFT]), [(6, 10), (7, 10)]);
    assert_eq!(path(&[Action::RIGHT, Action::UP]), [(5, 9), (5, 8)]);
    assert_eq!(path(&[Action::UP, Action::DOWN]), [(5, 9), (5, 8)]);
    assert_eq!(path(&[Action::UP, Action::UP, Action::RIGHT]), [(5, 9), (6, 9)]);
}

#[test]
fn a_fourth_waiting_turn_is_dropped() {
    let presses = [Action::UP, Action::RIGHT, Action::DOWN, Action::LEFT];
    assert_eq!(path(&presses), [(5, 9), (6, 9), (6, 10), (6, 11)]);
}

#[test]
fn the_cell_that_the_tail_leaves_is_safe_and_the_body_is_not() {
    let coil = [ivec2(5, 5), ivec2(4, 5), ivec2(4, 6), ivec2(5, 6), ivec2(6, 6)];
    for (length, outcome) in [(4, Outcome::Playing), (5, Outcome::Lost)] {
        let mut run = staged(&coil[..length], IVec2::ZERO, 1);
        run.tap(Action::DOWN);
        run.steps(STEP);
        assert_eq!(run.outcome(), outcome);
    }
}

#[test]
fn each_wall_kills() {
    for (_, way) in WAYS {
        let edge = (ivec2(7, 7) + way * SIDE).clamp(IVec2::ZERO, IVec2::splat(SIDE - 1));
        let mut run = staged(&[edge - way, edge - 2 * way], IVec2::ZERO, 1);
        run.steps(STEP);
        assert_eq!(run.outcome(), Outcome::Playing);
        run.steps(STEP);
        assert_eq!((run.outcome(), snake(&run).body[0]), (Outcome::Lost, edge));
    }
}

#[test]
fn quick_meals_multiply_and_a_slow_one_starts_over() {
    let mut run = heading_right();
    let eat = |run: &mut Run| {
        let snake = run.game_mut::<Snake>();
        snake.food = snake.body[0] + snake.heading;
        let before = run.score();
        run.steps(STEP);
        assert!(!run.sounds().is_empty());
        run.score() - before
    };
    assert_eq!([(); 9].map(|()| eat(&mut run)), [10, 20, 30, 40, 50, 60, 70, 80, 80]);
    assert_eq!(snake(&run).length, 13);
    run.game_mut::<Snake>().food = IVec2::ZERO;
    for (turn, steps) in [(Action::DOWN, 8), (Action::LEFT, 12), (Action::UP, 10)] {
        run.tap(turn);
        run.steps(steps * STEP);
    }
    assert_eq!(eat(&mut run), 10);
}

#[test]
fn food_lands_on_any_free_cell_and_no_other() {
    let tour = whole_tour();
    let body = Vec::from_iter(tour[..CELLS - 4].iter().rev().copied());
    let mut seen = [false; 3];
    for seed in 0..40 {
        let mut run = staged(&body, tour[CELLS - 4], seed);
        run.steps(STEP);
        seen[tour[CELLS - 3..].iter().position(|&cell| cell == snake(&run).food).expect("a free cell")] =
            true;
    }
    assert_eq!(seen, [true; 3]);
}

#[test]
fn the_bot_fills_the_board_and_that_wins() {
    let mut run = Run::new(&cartridge(), Start::new(1).bot());
    while !run.is_over() {
        assert!(!snake(&run).cells().contains(&snake(&run).food) && run.ticks() < 1_000_000);
        run.steps(STEP);
    }
    assert_eq!((run.outcome(), snake(&run).length), (Outcome::Won, 400));
    run.draw(&mut run.frame(), 0.5);
}

#[test]
fn the_bot_scores_on_any_seed_and_its_run_replays() {
    for seed in 0..50 {
        let mut run = Run::new(&cartridge(), Start::new(seed).bot());
        run.steps(3600);
        assert!(run.score() >= 150 && !run.is_over(), "seed {seed} scored {}", run.score());
        let checksum = run.checksum();
        run.replay(run.recording()).unwrap();
        run.steps(3600);
        assert_eq!(run.checksum(), checksum);
    }
}

#[test]
fn the_head_is_drawn_at_an_even_pace() {
    let mut run = heading_right();
    run.steps(STEP);
    let (mut frame, mut places) = (run.frame(), Vec::new());
    for _ in 0..3 * STEP {
        run.step();
        for blend in [0.0, 0.5] {
            run.draw(&mut frame, blend);
            places.push(snake(&run).draw_body(&mut frame).x);
        }
    }
    assert!(places.windows(2).all(|pair| (pair[1] - pair[0] - CELL / 12.0).abs() < 0.01), "{places:?}");
}

use crate::LAUNCH;
use crate::ball::{Ball, RADIUS};
use crate::levels::LEVELS;
use crate::power::Power;
use crate::rules::*;
use crate::wall::{Wall, *};
use hotarubi_core::prelude::*;

fn fresh() -> Run {
    Run::new(&crate::cartridge(), Start::new(1))
}

/// A rally against `rows`, with one ball.
fn staged(rows: &[&str], at: Vec2, heading: Vec2) -> Run {
    let mut run = fresh();
    let game = run.game_mut::<Breakout>();
    (game.wall, game.phase, game.speed) = (Wall::new(rows), Phase::Flying, 360.0);
    game.balls[0] = Some(Ball::new(at, heading));
    run
}

/// A ball that goes straight up and down over the middle of the paddle.
fn rally(rows: &[&str]) -> Run {
    staged(rows, Vec2::ZERO, Vec2::NEG_Y)
}

fn game(run: &Run) -> &Breakout {
    run.game()
}

fn balls(run: &Run) -> usize {
    game(run).balls.iter().flatten().count()
}

fn bricks(run: &Run) -> usize {
    game(run).wall.bricks().count()
}

fn catch(run: &mut Run, power: Power) {
    let game = run.game_mut::<Breakout>();
    game.drop(power, game.paddle().center);
    run.step();
}

#[test]
fn levels_are_well_formed_and_all_different() {
    for (index, level) in LEVELS.iter().enumerate() {
        assert!(level.rows.len() <= ROWS && level.rows.iter().all(|row| row.len() == COLUMNS));
        assert!(Wall::new(level.rows).targets().count() >= 40);
        assert!(LEVELS[..index].iter().all(|earlier| earlier.rows != level.rows));
    }
}

#[test]
fn a_serve_waits_for_a_key_a_click_or_five_seconds() {
    let launches: [fn(&mut Run); 3] =
        [|run| run.tap(LAUNCH), |run| run.click(vec2(480.0, 300.0)), |run| run.steps(199)];
    for launch in launches {
        let mut run = fresh();
        run.steps(100);
        launch(&mut run);
        assert_eq!(balls(&run), 0);
        run.step();
        assert_eq!(balls(&run), 1);
    }
}

#[test]
fn keys_stick_and_pointer_move_the_paddle_within_the_court() {
    let (mut run, reach) = (fresh(), (COURT.size.x - PADDLE_WIDTH) / 2.0);
    let mut settles_at = |act: &dyn Fn(&mut Run), x: f32| {
        act(&mut run);
        run.steps(50);
        assert!((*game(&run).paddle_x - x).abs() < 0.2, "{:?} is not {x}", game(&run).paddle_x);
    };
    settles_at(&|run| run.press(Action::LEFT), -reach);
    settles_at(&|run| run.release(Action::LEFT), -reach);
    settles_at(&|run| run.point(vec2(567.0, 10.0)), 100.0);
    settles_at(&|run| run.set_portrait(true), 100.0);
    settles_at(&|run| run.point(vec2(87.0, 900.0)), -200.0);
    settles_at(&|run| run.tilt(Vec2::X), reach);
}

#[test]
fn speed_is_kept_off_the_paddle() {
    let mut run = staged(&["r............"], vec2(30.0, 200.0), Vec2::Y);
    run.steps(12);
    let before = game(&run).balls[0].unwrap().flight;
    run.step();
    let moved = game(&run).balls[0].unwrap().flight.at - before.at;
    assert!(moved.x > 0.0 && moved.y < 0.0 && (moved.length() - 6.0).abs() < 1e-3);
}

#[test]
fn a_tough_brick_takes_its_hits_and_steel_takes_any() {
    for (mark, hits, points) in [("r", 1, 10), ("2", 2, 30), ("3", 3, 30), ("#", 9, 0)] {
        let mut run = rally(&[&format!("r.....{mark}......")]);
        for _ in 0..hits {
            assert_eq!(bricks(&run), 2);
            run.game_mut::<Breakout>().balls[0] = Some(Ball::new(vec2(0.0, -200.0), Vec2::NEG_Y));
            run.steps(5);
        }
        assert_eq!((bricks(&run), run.score()), (if mark == "#" { 2 } else { 1 }, points));
    }
}

#[test]
fn bombs_chain_and_spare_steel_and_what_is_out_of_reach() {
    let mut run = rally(&["...r3*#......", "....rr*rr...."]);
    run.steps(50);
    assert_eq!(Vec::from_iter(game(&run).wall.bricks().map(|brick| brick.0)), [3, 6, COLUMNS + 8]);
}

#[test]
fn a_combo_multiplies_until_the_paddle_ends_it() {
    let mut run = rally(&["r.....r......", "......3......", "......r......"]);
    catch(&mut run, Power::Fireball);
    run.steps(60);
    assert_eq!((bricks(&run), game(&run).combo, run.score()), (1, 3, 100 + 10 + 60 + 30));
    run.steps(90);
    assert_eq!((game(&run).combo, game(&run).lives), (0, 3));
}

#[test]
fn three_missed_balls_lose() {
    let mut run = fresh();
    for lives in [2, 1, 0] {
        assert_eq!(run.outcome(), Outcome::Playing);
        run.tap(LAUNCH);
        run.step();
        run.game_mut::<Breakout>().balls[0] = Some(Ball::new(vec2(200.0, 280.0), Vec2::Y));
        run.steps(10);
        assert_eq!(game(&run).lives, lives);
    }
    assert_eq!(run.outcome(), Outcome::Lost);
}

#[test]
fn multiball_triples_up_to_twelve_and_only_the_last_ball_costs_a_life() {
    let mut run = rally(&["r............"]);
    let counts = [(); 3].map(|()| {
        catch(&mut run, Power::Multiball);
        balls(&run)
    });
    assert_eq!(counts, [3, 9, 12]);
    run.game_mut::<Breakout>().balls[1..].fill(Some(Ball::new(vec2(200.0, 280.0), Vec2::Y)));
    run.steps(10);
    assert_eq!((balls(&run), game(&run).lives), (1, 3));
}

#[test]
fn wide_wears_off_and_lives_stop_at_five() {
    let mut run = rally(&["r............"]);
    catch(&mut run, Power::Wide);
    run.steps(900);
    assert!(*game(&run).paddle_width > 1.5 * PADDLE_WIDTH);
    run.steps(120);
    assert!(*game(&run).paddle_width < 1.01 * PADDLE_WIDTH);
    let lives = [(); 3].map(|()| {
        catch(&mut run, Power::Life);
        game(&run).lives
    });
    assert_eq!(lives, [4, 5, 5]);
}

#[test]
fn a_long_wait_drops_a_laser_which_reaches_past_steel() {
    let mut run = rally(&["r....r.r.....", ".....#......."]);
    run.steps(ticks(9.0) - 1);
    assert!(game(&run).capsules.iter().all(Option::is_none) && bricks(&run) == 4);
    run.steps(ticks(5.0));
    assert_eq!(bricks(&run), 2);
}

#[test]
fn a_ball_escapes_from_between_steel_and_the_ceiling() {
    let mut run = staged(&["r.....#......"], vec2(0.0, -280.0), Vec2::Y);
    run.steps(ticks(20.0));
    assert!(game(&run).balls[0].is_none_or(|ball| ball.flight.at.x.abs() > BRICK.x));
}

#[test]
fn the_last_brick_brings_the_next_level_and_the_last_level_wins() {
    for (level, next, outcome) in [(0, 1, Outcome::Playing), (5, 5, Outcome::Won)] {
        let mut run = rally(&["#.....r......"]);
        run.game_mut::<Breakout>().level = level;
        run.steps(180);
        assert_eq!((game(&run).level, run.outcome(), run.score()), (next, outcome, 10 + 1500));
    }
}

#[test]
fn at_any_speed_a_ball_stays_in_the_court_and_out_of_bricks() {
    let mut rng = Rng::new(9);
    for case in 0..300 {
        let mut run = staged(LEVELS[case % 6].rows, vec2(rng.range(-270.0..270.0), 100.0), rng.direction());
        run.game_mut::<Breakout>().speed = [500.0, 5e3, 5e4, 5e6, 1e9][case % 5];
        for _ in 0..120 {
            run.step();
            for at in game(&run).balls.iter().flatten().map(|ball| ball.flight.at) {
                let ball = Circle::new(at, RADIUS - 0.05);
                assert!(
                    at.x.abs() + ball.radius < COURT.max().x && at.y - ball.radius > COURT.min().y,
                    "{case}: {at}"
                );
                assert!(
                    game(&run).wall.bricks().all(|(index, _)| !ball.overlaps_rect(Wall::area(index))),
                    "{case}: {at}"
                );
            }
        }
    }
}

#[test]
fn the_bot_plays_well_on_any_seed_and_its_run_replays() {
    for seed in 0..24 {
        let mut run = Run::new(&crate::cartridge(), Start::new(seed).bot());
        let mut frame = run.frame();
        while !run.is_over() {
            assert!(run.ticks() < ticks(900.0), "seed {seed} is stuck on level {}", game(&run).level + 1);
            run.steps(29);
            run.draw(&mut frame, 0.5);
        }
        let (level, checksum) = (game(&run).level + 1, run.checksum());
        println!(
            "{seed}: level {level}, {} lives, {} points, {} ticks",
            game(&run).lives,
            run.score(),
            run.ticks()
        );
        assert!(level >= 3, "seed {seed} ended on level {level}");
        assert!(seed != 1 || run.outcome() == Outcome::Won, "the bot no longer wins seed 1");
        run.replay(run.recording()).unwrap();
        run.steps(u32::MAX);
        assert_eq!(run.checksum(), checksum);
    }
}

//! The whole game, through the input that a person makes.

use crate::coach::Lesson;
use crate::game::{Dopagaki, Phase};
use crate::hand::{FIRE, GUARD};
use crate::kana::templates;
use crate::rules::{Fighter, Move, Shield, Side};
use crate::{cartridge, seated};
use hotarubi_core::prelude::*;

fn game(run: &Run) -> &Dopagaki {
    run.game()
}

fn mine(run: &Run) -> &Fighter {
    game(run).duel.fighter(game(run).me)
}

fn fighting(mode: &str) -> Run {
    let mut run = Run::new(&cartridge(), Start::new(1).mode(mode));
    run.steps(72);
    assert!(matches!(game(&run).phase, Phase::Fighting));
    run
}

/// Writes a stroke on each tick, so the last ends on the last tick that has been run.
fn write(run: &mut Run, kind: Move) {
    for stroke in templates().find(|template| template.0 == kind).unwrap().1 {
        run.stroke(stroke.into_iter().map(|point| 2.0 * Vec2::from(point) + vec2(600.0, 200.0)));
        run.step();
    }
}

fn ticks_until(run: &mut Run, is_done: impl Fn(&Run) -> bool) -> u32 {
    let start = run.ticks();
    while !is_done(run) {
        assert!(run.ticks() < start + 2000 && !run.is_over(), "it never happened");
        run.step();
    }
    run.ticks() - start
}

fn is_shielded(run: &Run) -> bool {
    matches!(mine(run).shield, Shield::Up { .. })
}

#[test]
fn a_character_casts_0_4_seconds_after_its_last_stroke() {
    let mut run = fighting("easy");
    write(&mut run, Move::Fire);
    assert_eq!(ticks_until(&mut run, |run| mine(run).mp < 100), 24);
    assert_eq!(mine(&run).beams().next().unwrap().power, 28);
    write(&mut run, Move::Guard);
    assert_eq!(ticks_until(&mut run, is_shielded), 24);
}

#[test]
fn a_scribble_or_a_click_casts_nothing_and_is_answered() {
    for stroke in [&[[300.0, 300.0]][..], &[[100.0, 100.0], [300.0, 110.0], [100.0, 200.0], [300.0, 210.0]]] {
        let mut run = fighting("tutorial");
        run.stroke(stroke.iter().copied());
        run.steps(25);
        assert_eq!((run.sounds().len(), game(&run).tally.casts), (1, 0));
    }
}

#[test]
fn a_character_finished_before_the_start_casts_on_the_first_tick() {
    let mut run = Run::new(&cartridge(), Start::new(1));
    write(&mut run, Move::Guard);
    ticks_until(&mut run, is_shielded);
    assert_eq!(game(&run).duel.tick(), 1);
}

#[test]
fn a_key_writes_as_slowly_as_a_hand_and_can_hold_its_last_stroke() {
    let mut run = fighting("tutorial");
    run.tap(FIRE);
    assert_eq!(ticks_until(&mut run, |run| mine(run).mp < 100), 85);
    assert_eq!(mine(&run).beams().next().unwrap().power, 19);
    run.press(GUARD);
    run.steps(200);
    run.release(GUARD);
    assert_eq!(ticks_until(&mut run, is_shielded), 25);
}

#[test]
fn a_pen_interrupts_a_key() {
    let mut run = fighting("tutorial");
    run.tap(FIRE);
    run.steps(30);
    write(&mut run, Move::Guard);
    run.steps(100);
    assert_eq!((game(&run).tally.casts, mine(&run).mp), (1, 100));
}

#[test]
fn a_player_who_does_nothing_loses() {
    for mode in ["easy", "normal", "hard"] {
        let mut run = Run::new(&cartridge(), Start::new(1).mode(mode));
        run.steps(ticks(104.0));
        assert_eq!((run.outcome(), mine(&run).hp, run.score()), (Outcome::Lost, 0, 0));
    }
}

#[test]
fn the_tutorial_waits_for_each_drill_and_cannot_be_lost() {
    let mut run = fighting("tutorial");
    let lesson = |run: &Run| game(run).opponent.lesson().unwrap();
    for (now, kind, next) in
        [(Lesson::Fire, Move::Fire, Lesson::Shield), (Lesson::Shield, Move::Guard, Lesson::Block)]
    {
        run.steps(ticks(120.0));
        assert_eq!(lesson(&run), now);
        write(&mut run, kind);
        ticks_until(&mut run, |run| lesson(run) == next);
    }
    // The shield rises 24 ticks after the four strokes.
    let mut guard = |lead: u32| {
        run.steps(ticks(120.0));
        let before = lesson(&run);
        ticks_until(&mut run, |run| {
            game(run).duel.next_landing(Side::First) == Some(game(run).duel.tick() + 28 + lead)
        });
        write(&mut run, Move::Guard);
        run.steps(ticks(6.0));
        (before, lesson(&run), run.outcome())
    };
    assert_eq!(guard(19), (Lesson::Block, Lesson::Reflect, Outcome::Playing));
    assert_eq!(guard(19), (Lesson::Reflect, Lesson::Reflect, Outcome::Playing));
    assert_eq!(guard(18), (Lesson::Reflect, Lesson::Reflect, Outcome::Won));
}

#[test]
fn the_bot_wins_by_writing_on_either_screen() {
    for (mode, least) in [("tutorial", 10), ("easy", 10), ("normal", 8), ("hard", 3)] {
        let wins = (0..10).filter(|&seed| {
            let mut run = Run::new(&cartridge(), Start::new(seed).mode(mode).bot());
            run.set_portrait(seed % 2 == 1);
            run.steps(ticks(104.0));
            run.outcome() == Outcome::Won
        });
        let wins = wins.count();
        println!("the bot wins {wins} of 10 in {mode}");
        assert!(wins >= least);
    }
}

#[test]
fn either_seat_plays_sounds_and_looks_the_same() {
    for mode in ["hard", "tutorial"] {
        let mut runs = Side::BOTH.map(|me| Run::new(&seated(me), Start::new(3).mode(mode).bot()));
        let mut frame = runs[0].frame();
        while !runs[0].is_over() {
            let [first, second] = runs.each_mut().map(|run| {
                run.step();
                run.draw(&mut frame, 1.0);
                (*mine(run), run.score(), run.sounds().len(), frame.list().strings.clone())
            });
            assert_eq!(first, second);
        }
        assert_eq!(runs[0].outcome(), runs[1].outcome());
    }
}

#[test]
fn moves_and_calls_are_heard_and_impacts_shake() {
    use crate::view::sounds::*;
    let left = [CHARGE, SAY_PA, LAUNCH, SHIELD, SAY_DO, GUARD, Sound::HURT].map(|sound| sound.pan(-0.45));
    let middle = [SAY_FIGHT, SAY_PERFECT, CLASH, SAY_KO, SAY_WIN];
    let mut unheard = [&left[..], &middle[..]].concat();
    for seed in 0..5 {
        let mut run = Run::new(&cartridge(), Start::new(seed).mode("hard").bot());
        while !run.is_over() {
            run.step();
            unheard.retain(|sound| !run.sounds().contains(sound));
            let is_impact = [SAY_PERFECT, CLASH, SAY_KO].iter().any(|sound| run.sounds().contains(sound));
            assert!(!is_impact || run.trauma() >= 0.4);
        }
    }
    assert_eq!(unheard, []);
}

#[test]
fn a_character_with_long_pauses_between_its_strokes_is_told_why_it_was_not_read() {
    let mut run = fighting("tutorial");
    let mut frame = run.frame();
    for stroke in templates().find(|template| template.0 == Move::Fire).unwrap().1 {
        run.stroke(stroke.into_iter().map(|point| 2.0 * Vec2::from(point) + vec2(600.0, 200.0)));
        run.steps(ticks(0.55));
    }
    run.draw(&mut frame, 1.0);
    assert!(frame.list().texts().any(|text| text == "Too long between strokes"));
}

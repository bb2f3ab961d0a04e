use super::*;
use crate::player::{Shield, ShieldState};
use crate::{SHIELD, sounds};

fn shield(run: &Run) -> &Shield {
    &state(run).player.shield
}

fn gauge(run: &Run) -> f32 {
    shield(run).gauge as f32 / Shield::FULL as f32
}

#[test]
fn it_cancels_every_hit_and_throws_off_enemies_for_their_points() {
    for (kind, score, left) in
        [(Kind::Invader, 100, 0), (Kind::Meteor, 200, 0), (Kind::Bolt, 0, 0), (Kind::Pillar, 0, 1)]
    {
        let mut run = empty();
        send(&mut run, kind, vec2(0.4, 0.0), 0.5);
        run.press(SHIELD);
        run.steps(35);
        assert_eq!(
            (run.outcome(), run.score(), count(&run, kind)),
            (Outcome::Playing, score, left),
            "{kind:?}"
        );
        let is_thrown = state(&run).blasts.wrecks[0]
            .is_some_and(|wreck| wreck.velocity.x > 0.0 && wreck.velocity.z < 0.0);
        assert_eq!(is_thrown, score > 0);
    }
}

#[test]
fn behind_it_she_cannot_fire_and_the_charge_waits() {
    let mut run = empty();
    run.press(SHIELD);
    hold_fire(&mut run, 0);
    hold_fire(&mut run, 70);
    assert_eq!(shots(&run), []);

    for (after, weapon) in [(19, Weapon::Ring), (20, Weapon::Orb)] {
        let mut run = empty();
        run.press(FIRE);
        run.steps(40);
        run.press(SHIELD);
        run.steps(50);
        run.release(SHIELD);
        run.steps(after);
        run.release(FIRE);
        run.step();
        assert_eq!(shots(&run), [weapon]);
    }
}

#[test]
fn raising_costs_a_quarter_and_it_drains_in_three_seconds_and_refills_in_six() {
    let mut run = empty();
    run.press(SHIELD);
    run.step();
    assert_eq!(gauge(&run), 0.75);
    run.steps(ticks(1.5));
    assert_eq!(gauge(&run), 0.25);
    run.steps(ticks(0.75));
    assert_eq!((gauge(&run), shield(&run).state), (0.0, ShieldState::Overheated));
    run.release(SHIELD);
    run.steps(ticks(3.0));
    assert_eq!(gauge(&run), 0.5);
    run.steps(ticks(3.0) - 1);
    assert!(gauge(&run) < 1.0);
    run.steps(60);
    assert_eq!(gauge(&run), 1.0);
}

#[test]
fn tapping_covers_less_than_holding() {
    let covered = |period: u32, down: u32| {
        let mut run = empty();
        let is_up = |tick: &u32| {
            if tick % period < down {
                run.press(SHIELD)
            } else {
                run.release(SHIELD)
            }
            run.step();
            shield(&run).is_up()
        };
        (0..180).filter(is_up).count()
    };
    assert_eq!(covered(180, 180), 135);
    assert!([(2, 1), (6, 3), (12, 10)].into_iter().all(|(period, down)| covered(period, down) < 60));
}

#[test]
fn held_down_it_rises_once_and_not_again_until_released() {
    for (start, raisings) in [(Shield::FULL, 1), (Shield::RAISING, 0)] {
        let (mut run, mut openings, mut changes) = (empty(), 0, 0);
        staged(&mut run).player.shield.gauge = start;
        run.press(SHIELD);
        for _ in 0..ticks(20.0) {
            let was_up = shield(&run).is_up();
            run.step();
            changes += usize::from(was_up != shield(&run).is_up());
            openings += run.sounds().iter().filter(|&&sound| sound == sounds::SHIELD_UP).count();
        }
        assert_eq!((openings, changes), (raisings, 2 * raisings));
        assert!(shows(&run, "< OVERHEATED >") && !shows(&run, "SHIELD"));
        run.release(SHIELD);
        run.press(SHIELD);
        run.steps(2);
        assert!(shield(&run).is_up() && shows(&run, "SHIELD"));
    }
}

#[test]
fn the_gauge_turns_from_cyan_to_red() {
    let mut run = empty();
    assert_eq!(crate::look::hud::gauge_color(shield(&run)), Color::hex(0x00ffff));
    run.press(SHIELD);
    run.steps(ticks(2.5));
    assert_eq!(crate::look::hud::gauge_color(shield(&run)), Color::hex(0xff0055));
}

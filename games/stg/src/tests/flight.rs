use super::*;
use crate::look::view::View;
use crate::player::FIELD;

#[test]
fn she_glides_to_each_corner_and_stays_in_view_with_padding() {
    for (across, down, corner) in [
        (Action::LEFT, Action::DOWN, FIELD.min()),
        (Action::RIGHT, Action::UP, FIELD.max()),
        (Action::LEFT, Action::UP, vec2(FIELD.min().x, FIELD.max().y)),
        (Action::RIGHT, Action::DOWN, vec2(FIELD.max().x, FIELD.min().y)),
    ] {
        let mut run = empty();
        run.press(across);
        run.press(down);
        run.step();
        let first_step = state(&run).player.at.distance(HOME);
        run.steps(120);
        assert!(first_step > 0.0 && first_step < 0.5 * crate::player::SPEED * DT);
        assert_eq!(*state(&run).player.at, corner);
        for screen in [vec2(960.0, 540.0), vec2(540.0, 960.0)] {
            let shown = View::following(corner, corner.x.signum(), screen)
                .camera()
                .to_screen(corner.extend(0.0), screen);
            assert!(Rect::new(screen / 2.0, screen - 120.0).contains(shown.unwrap()), "{shown:?}");
        }
    }
}

#[test]
fn she_banks_into_a_turn() {
    for way in [-1.0, 0.0, 1.0] {
        let mut run = empty();
        run.tilt(Vec2::X * way);
        run.steps(20);
        let top = crate::look::bank(*state(&run).player.velocity / crate::player::SPEED) * Vec3::Y;
        assert!((top.x - 0.5 * way).abs() < 0.1, "{top}");
    }
}

#[test]
fn an_unshielded_hit_ends_the_run_and_a_near_miss_does_not() {
    for (kind, hit, miss) in [
        (Kind::Meteor, vec2(1.0, 0.999), vec2(1.0, 1.0)),
        (Kind::Invader, vec2(0.0, 1.19), vec2(0.0, 1.21)),
        (Kind::Bolt, vec2(-0.94, 0.0), vec2(-0.96, 0.0)),
        (Kind::Pillar, vec2(1.54, -3.5), vec2(1.56, 0.0)),
    ] {
        for (offset, outcome, length) in [(hit, Outcome::Lost, 60), (miss, Outcome::Playing, 120)] {
            let mut run = empty();
            send(&mut run, kind, offset, 1.0);
            run.steps(120);
            assert_eq!((run.outcome(), run.ticks()), (outcome, length), "{kind:?} {offset}");
        }
    }
}

#[test]
fn no_speed_carries_anything_through_her_or_a_ring() {
    for speed in [3.0, 25.0, 333.0, 2000.0] {
        for fires in [false, true] {
            let mut run = empty();
            add(&mut run, Hazard::new(Kind::Invader, HOME.extend(-speed * 0.5), HOME, 0.5));
            if fires {
                run.tap(FIRE);
            }
            run.steps(40);
            assert_eq!(
                (run.outcome() == Outcome::Lost, run.score()),
                (!fires, 100 * u64::from(fires)),
                "{speed}"
            );
        }
    }
}

use super::*;
use crate::stages::NAMES;

/// Each hazard of a stage's first `seconds` as it was spawned, with the time of that.
fn spawned(mode: &str, seed: u64, seconds: f32) -> Vec<(f32, Hazard)> {
    let (mut run, mut all) = (Run::new(&crate::cartridge(), Start::new(seed).mode(mode)), Vec::new());
    let mut known = Vec::new();
    watch(&mut run, ticks(seconds), |run| {
        for hazard in game(run).hazards.iter().filter(|hazard| hazard.due > 1) {
            let name = (run.ticks() as i32 + hazard.due, hazard.landing);
            if !known.contains(&name) {
                known.push(name);
                all.push((run.ticks() as f32 * DT, *hazard));
            }
        }
    });
    all
}

fn times(all: &[(f32, Hazard)], kind: Kind, span: std::ops::Range<f32>) -> Vec<f32> {
    all.iter()
        .filter(|(time, hazard)| hazard.kind == kind && span.contains(&(time + DT / 2.0)))
        .map(|found| found.0)
        .collect()
}

#[test]
fn stage_one_follows_its_timeline() {
    let all = spawned("1", 1, 70.0);
    let counts = |span: std::ops::Range<f32>| {
        [Kind::Invader, Kind::Pillar, Kind::Meteor].map(|kind| times(&all, kind, span.clone()).len())
    };
    assert_eq!(
        [0.0..20.0, 20.0..40.0, 40.0..55.0, 55.0..70.0].map(counts),
        [[20, 29, 0], [0, 0, 15], [28, 41, 0], [0, 0, 0]]
    );
    let storm = times(&all, Kind::Meteor, 0.0..70.0);
    assert!((0..).zip(storm).all(|(nth, time)| ticks(time) == ticks(20.0 + 1.4 * nth as f32)));
}

#[test]
fn pillars_come_at_speed_25_over_40_units() {
    let pillars: Vec<_> = (0..4)
        .flat_map(|seed| spawned("1", seed, 20.0))
        .map(|found| found.1)
        .filter(|it| it.kind == Kind::Pillar)
        .collect();
    assert!(
        pillars.iter().all(|it| it.landing.x.abs() <= 20.0 && it.velocity.abs_diff_eq(Vec3::Z * 25.0, 1e-4))
    );
    assert!([-1.0, 1.0].into_iter().all(|side| pillars.iter().any(|it| it.landing.x * side > 18.0)));
}

#[test]
fn meteors_fall_from_the_upper_right_through_the_centre_in_two_seconds() {
    let all = (0..6).flat_map(|seed| spawned("1", seed, 40.0));
    let meteors: Vec<_> = all.map(|found| found.1).filter(|it| it.kind == Kind::Meteor).collect();
    for meteor in &meteors {
        let (start, arrival, after) = (*meteor.at, meteor.place(120.0), meteor.place(130.0));
        assert!((-4.7..=-2.2).contains(&meteor.velocity.x) && meteor.health == 2);
        assert!(start.x > 4.0 && start.y > arrival.y + 4.0 && start.z < -50.0);
        assert!((arrival.x, arrival.z) == (0.0, 0.0) && after.x < 0.0 && after.y < arrival.y);
    }
    assert!(
        [-4.6, -2.3].into_iter().all(|speed| meteors.iter().any(|it| (it.velocity.x - speed).abs() < 0.15))
    );
    assert_eq!(Kind::Meteor.radius(), 0.85);
}

#[test]
fn a_full_pool_takes_no_more_and_later_stages_have_larger_ones() {
    let held = NAMES.map(|mode| {
        let mut run = Run::new(&crate::cartridge(), Start::new(1).mode(mode));
        [Kind::Invader, Kind::Pillar, Kind::Meteor].map(|kind| {
            (0..100).for_each(|_| send(&mut run, kind, Vec2::ZERO, 2.0));
            count(&run, kind)
        })
    });
    assert_eq!(held, [[10, 15, 20], [20, 36, 20], [32, 44, 30]]);
}

#[test]
fn no_stage_fills_a_pool_so_no_gate_has_a_second_gap() {
    for mode in NAMES {
        let mut run = Run::new(&crate::cartridge(), Start::new(2).mode(mode));
        watch(&mut run, ticks(100.0), |run| {
            for kind in Kind::ALL {
                assert!(
                    count(run, kind) < state(run).stage().capacity.of(kind),
                    "{mode} {kind:?} {}",
                    run.ticks()
                );
            }
        });
    }
}

#[test]
fn each_stage_sends_more_than_the_last() {
    let sent = NAMES.map(|mode| spawned(mode, 1, 54.0).len());
    assert!(sent[0] < sent[1] && sent[1] < sent[2], "{sent:?}");
}

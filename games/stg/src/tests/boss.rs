use super::*;
use crate::boss::{ARRIVAL, Boss, HIGH, Move};
use crate::player::FIELD;
use crate::stages::{NAMES, STAGES};

fn boss(run: &Run) -> &Boss {
    state(run).boss.as_ref().unwrap()
}

/// A boss that sits in front of her.
fn sitting(health: u32) -> Run {
    let (mut run, mut boss) = (empty(), Boss::new(&[Move(9.0, HOME, None)], health, &mut Rng::new(0)));
    boss.age = ARRIVAL;
    staged(&mut run).boss = Some(boss);
    run
}

#[test]
fn it_comes_at_55_seconds_with_40_health_and_strafes() {
    let mut run = Run::new(&crate::cartridge(), Start::new(1));
    watch(&mut run, ticks(55.0) - 1, |run| assert!(state(run).boss.is_none()));
    assert!(!shows(&run, "WARNING: BOSS_IDENTIFIED"));
    let (mut least, mut most) = (0.0f32, 0.0f32);
    watch(&mut run, ticks(15.0), |run| (least, most) = (least.min(boss(run).at.x), most.max(boss(run).at.x)));
    assert!(
        boss(&run).health == 40 && least < -10.0 && most > 10.0 && shows(&run, "WARNING: BOSS_IDENTIFIED")
    );
}

#[test]
fn it_is_the_invader_at_eight_times_the_size_at_depth_45() {
    use hotarubi_core::host::{Form, MeshInstance};
    let mut run = sitting(40);
    send(&mut run, Kind::Invader, Vec2::ZERO, 1.0);
    run.step();
    let frame = picture(&run);
    let solids = &frame.list().space.solids;
    let at_depth = |z: f32| {
        let solid = solids
            .iter()
            .find(|solid| {
                (solid.instance.rows[2][3] - z).abs() < 0.4 && solid.instance.flags & MeshInstance::LIT != 0
            })
            .unwrap();
        let Form::Mesh(mesh) = &solid.form else { panic!("it is no mesh") };
        (mesh.clone(), Vec3::from(solid.instance.rows.map(|row| row[0])).length())
    };
    let ((small, one), (large, eight)) = (at_depth(-19.7), at_depth(-45.0));
    assert!(std::sync::Arc::ptr_eq(small.geometry(), large.geometry()) && (eight / one - 8.0).abs() < 1e-3);
    assert!((large.bounds().1.x - large.bounds().0.x) * eight > 7.0);
}

#[test]
fn a_ring_takes_one_and_an_orb_ten_once() {
    let mut run = sitting(40);
    for (length, left) in [(0, 39), (60, 29)] {
        hold_fire(&mut run, length);
        run.steps(120);
        assert_eq!(boss(&run).health, left);
    }
}

#[test]
fn its_death_wins_unless_she_is_hit_on_that_tick() {
    let mut won = sitting(1);
    hold_fire(&mut won, 0);
    won.steps(120);
    assert_eq!(won.outcome(), Outcome::Won);
    assert!(won.score() > u64::from(crate::rules::BOSS_POINTS));

    let mut lost = sitting(1);
    send(&mut lost, Kind::Bolt, Vec2::ZERO, won.ticks() as f32 * DT);
    hold_fire(&mut lost, 0);
    lost.steps(120);
    assert_eq!((lost.outcome(), lost.ticks(), boss(&lost).health), (Outcome::Lost, won.ticks(), 0));
}

#[test]
fn every_script_loops_with_no_jump_and_is_out_of_reach_up_high() {
    assert!(!Weapon::Orb.touches_boss(vec2(0.0, FIELD.max().y), vec2(0.0, HIGH)));
    for stage in &STAGES {
        let boss = Boss::new(stage.boss_script, 1, &mut Rng::new(0));
        assert!((0..ticks(60.0)).all(|age| boss.place(age).distance(boss.place(age + 1)) < 0.8));
    }
}

#[test]
fn every_bolt_is_announced_and_takes_over_a_second() {
    for mode in NAMES {
        let (mut run, mut bolts) = (Run::new(&crate::cartridge(), Start::new(1).mode(mode)), 0);
        watch(&mut run, ticks(90.0), |run| {
            if state(run).boss.as_ref().is_some_and(|boss| boss.age > ARRIVAL)
                && run.sounds().contains(&crate::sounds::BOLT)
            {
                let newest =
                    game(run).hazards.iter().filter(|it| it.kind == Kind::Bolt).map(|it| it.due).max();
                assert_eq!((boss(run).menace(), newest), (1.0, Some(84)));
                bolts += 1;
            }
        });
        assert!(bolts > 20);
    }
}

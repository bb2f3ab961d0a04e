//! Crowds, armies and all else that the engine lets a game keep go on with the same bits.

use crate::world::{World, world};
use hotarubi_core::prelude::*;
use hotarubi_core::{Army, Field, Order, RestoreError, Snapshot};

fn after(seed: u64, ticks: u32) -> Run {
    let mut run = Run::new(&world(), Start::new(seed).bot());
    run.steps(ticks);
    run
}

#[test]
fn every_tick_goes_on_alike_from_its_snapshot() {
    for seed in 0..2 {
        let mut run = after(seed, 0);
        run.check_restore(500).unwrap();
        let World { army, crowd, .. } = run.game();
        assert!(army.asleep() > 5 && army.len() > 100 && crowd.len() > 10, "the scene tests too little");
    }
}

#[test]
fn nothing_that_a_value_held_before_shows_through_later() {
    for seed in 0..12 {
        let tick = 1 + 53 * seed as u32;
        let (mut run, mut used) = (after(seed, tick), after(seed, 900));
        // Not even a run of the same seed.
        Snapshot::of(after(99, 300).game::<World>()).restore(used.game_mut::<World>()).unwrap();
        let mut snapshot = Snapshot::default();
        run.snapshot(&mut snapshot).unwrap();
        used.restore(&snapshot).unwrap();
        for _ in 0..200 {
            run.step();
            used.step();
        }
        assert_eq!(Snapshot::of(run.game::<World>()), Snapshot::of(used.game::<World>()), "seed {seed}");
    }
}

#[test]
fn a_crowd_of_another_capacity_is_refused_untouched() {
    let mut small = Crowd::new(2);
    let handle = small.spawn(Agent::at([1.0, 2.0]), 3_u8).unwrap();
    let refusal = Snapshot::of(&Crowd::<u8>::new(3)).restore(&mut small);
    assert_eq!(refusal, Err(RestoreError::Mismatch("a crowd of this capacity")));
    assert_eq!(small.get(handle).unwrap().position(), [1.0, 2.0]);
}

#[test]
fn an_army_gains_and_loses_fields_to_match() {
    let (mut bare, mut led) = (Army::<()>::new(1), Army::<()>::new(1));
    let field = led.add_field(Field::new([0.0; 2], [500.0, 300.0], 50.0));
    led.field_mut(field).add_goal([400.0, 100.0]);
    led.step(DT);
    let [without, with] = [&bare, &led].map(Snapshot::of);
    with.restore(&mut bare).unwrap();
    assert_eq!(bare.field(field).heading([0.0, 100.0]), [1.0, 0.0]);
    without.restore(&mut led).unwrap();
    assert_eq!(led.add_field(Field::new([0.0; 2], [1.0; 2], 1.0)), 0);
}

#[test]
fn an_army_that_is_cleared_in_mid_refresh_is_as_new() {
    let [mut used, mut fresh] = [(); 2].map(|()| {
        let mut army = Army::<()>::new(1);
        army.add_field(Field::new([0.0; 2], [900.0; 2], 30.0).budget(100));
        army
    });
    let begin = |army: &mut Army<()>, goal, steps| {
        army.field_mut(0).add_goal(goal);
        army.command(0, Order::follow(0));
        (0..steps).for_each(|_| _ = army.step(DT));
    };
    begin(&mut used, [800.0, 800.0], 5);
    used.clear();
    for army in [&mut used, &mut fresh] {
        begin(army, [100.0, 100.0], 1);
    }
    assert_eq!(used.checksum(0), fresh.checksum(0));
}

/// It must open for ever: add fixtures, and never replace one.
#[test]
fn a_version_1_snapshot_goes_on_whole() {
    let mut run = after(1, 0);
    run.restore(&Snapshot::from_bytes(include_bytes!("fixtures/v1/world.snapshot")).unwrap()).unwrap();
    assert_eq!((run.ticks(), run.checksum()), (400, 0x66e6_7665_8128_1b81));
    run.steps(200);
    assert_eq!((run.checksum(), run.recording()), (0x0a1c_8157_d9c7_3cdc, after(1, 600).recording()));
}

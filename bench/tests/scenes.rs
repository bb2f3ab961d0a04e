//! The army's scenes, small enough to be tests. They measure no time.

use hotarubi_bench::scenes::{Battle, Door, March, Room, Scene, battle_hashes};

/// `cargo xtask parity` holds wasm to the same hashes.
#[test]
fn the_battle_has_its_golden_hash() {
    assert_eq!(battle_hashes(1).last(), Some(&0xa958cc35fe15a5b5));
}

#[test]
fn the_battle_gives_the_same_bits_on_any_number_of_threads() {
    let play = |uses_threads: bool| {
        // Large enough to be cut into several parts.
        let mut battle = Battle::new(9_001, 2);
        if uses_threads {
            battle.army.use_threads();
        }
        (0..120).for_each(|_| battle.step());
        assert!(battle.kills > 0 && battle.hits > 0);
        battle.hash()
    };
    let alone = play(false);
    for threads in [2, 3] {
        let pool = rayon_core::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| play(true)), alone, "{threads} threads");
    }
}

#[test]
fn no_door_jams() {
    for (radius, seed) in
        [10.0, 12.0, 14.0, 15.0].into_iter().flat_map(|radius| (0..8).map(move |seed| (radius, seed)))
    {
        let mut door = Door::new(Room { width: 32.0, radius, agents: 20 }, seed);
        let drains = (0..120 * 60).any(|_| {
            door.step();
            door.army().is_empty()
        });
        assert!(drains, "radius {radius}, seed {seed}");
    }
}

#[test]
fn two_columns_get_past_each_other_in_a_corridor() {
    let mut march = March::corridor(160.0, 1);
    (0..100 * 60).for_each(|_| march.step());
    march.army().for_each(|agent| {
        let ahead = if agent.group() == 0 { agent.position()[0] } else { -agent.position()[0] };
        assert!(ahead > March::CORRIDOR, "{agent:?}");
    });
}

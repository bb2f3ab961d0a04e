use crate::checks::assert_near;
use hotarubi_core::Rng;
use std::collections::BTreeMap;

/// These are simulation version 1. The first three are SplitMix64's published sequence.
#[test]
fn the_sequence_never_changes() {
    let mut rng = Rng::new(1_234_567);
    assert_eq!([(); 3].map(|()| rng.bits()), [6457827717110365317, 3203168211198807973, 9817491932198370423]);
    let mut rng = Rng::new(1);
    assert_eq!(rng.range(0.0..16_777_216.0), 9_505_325.0);
    assert_eq!([(); 4].map(|()| rng.below(100)), [74, 97, 44, 44]);
    let mut bag = [0, 1, 2, 3, 4, 5, 6];
    rng.shuffle(&mut bag);
    assert_eq!(bag, [3, 0, 4, 1, 2, 6, 5]);
    assert_eq!(Rng::new(1).direction().to_array().map(f32::to_bits), [3211390902, 3201298606]);
}

#[test]
fn a_range_never_gives_its_end() {
    // So narrow that rounding alone would reach the end half the time.
    let (mut rng, range) = (Rng::new(2), 1000.0..1000f32.next_up());
    assert!((0..1000).all(|_| range.contains(&rng.range(range.clone()))));
    assert_eq!((rng.range(5.0..5.0), rng.below(0), rng.below(1)), (5.0, 0, 0));
}

#[test]
fn chances_directions_and_shuffles_are_even() {
    let mut rng = Rng::new(3);
    let mut share = |probability| (0..20_000).filter(|_| rng.chance(probability)).count() as f32 / 20_000.0;
    assert_eq!((share(0.0), share(1.0)), (0.0, 1.0));
    assert_near(share(0.3), 0.3, 0.01);

    let directions: Vec<_> = (0..20_000).map(|_| rng.direction()).collect();
    directions.iter().for_each(|way| assert_near(way.length(), 1.0, 1e-6));
    assert!(directions.iter().sum::<hotarubi_core::Vec2>().length() < 400.0);

    let mut orders = BTreeMap::new();
    for _ in 0..6000 {
        let mut items = [1, 2, 3];
        rng.shuffle(&mut items);
        *orders.entry(items).or_insert(0) += 1;
    }
    assert!(orders.len() == 6 && orders.values().all(|count| (900..1100).contains(count)), "{orders:?}");
}

#[test]
fn a_reversed_range_runs_down_from_its_start() {
    let (mut rng, reversed) = (Rng::new(1), std::ops::Range { start: 5.0, end: 1.0 });
    let values = Vec::from_iter((0..1000).map(|_| rng.range(reversed.clone())));
    assert!(
        values.iter().all(|&value| value > 1.0 && value <= 5.0) && values.iter().any(|&value| value < 1.1)
    );
}

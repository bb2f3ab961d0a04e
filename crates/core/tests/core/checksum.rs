use crate::probe::*;
use hotarubi_core::prelude::*;
use std::collections::{HashSet, VecDeque};

fn sum(value: impl Checksum) -> u64 {
    value.checksum(0)
}

/// These are simulation version 1: recordings hold sums made of them.
#[test]
fn the_sums_never_change() {
    assert_eq!(sum(7u8), 0xf1bb_cdcc_778d_8ef7);
    assert_eq!((-1i8).checksum(5), u64::MAX.checksum(5));
    assert_eq!(sum(1.5f32), 0x8faa_461b_c758_4ce8);
    assert_eq!(sum(1.5f64), 0xfd8f_79be_9331_b1de);
    assert_eq!(sum("蛍"), 0xd44a_a2e3_abf8_6a7f);
    assert_eq!(sum(vec2(1.0, -2.0)), 0x460d_16dc_2f79_2b95);
    assert_eq!(sum(Some(9u32)), 0x6376_c7e9_2ef2_e688);
    assert_eq!([sum(vec![1u32, 2]), sum(VecDeque::from([1u32, 2]))], [0x4c66_2c37_2905_5699; 2]);
    assert_eq!([sum([1u32, 2]), sum((1u8, 2i64)), sum(ivec2(1, 2))], [0x2fd9_02e3_d3b0_39d5; 3]);
}

/// A new field in one of these would make every recording of a game that holds one diverge.
#[test]
fn the_sums_of_the_engine_s_types_never_change() {
    assert_eq!(sum(Timer::every(0.5)), 0x484f_56f6_fe3b_85cf);
    assert_eq!(sum(Camera::new(vec2(1.0, 2.0), 3.0)), 0x2363_e78b_3d1f_009b);
    assert_eq!(sum(Color::hex(0xff0000)), 0xc62b_b2c4_1098_05ea);
    assert_eq!((sum(Outcome::Lost), sum(Ease::OutBounce)), (0xdaa6_6d2a_a8ec_1d5c, 0xa708_a821_ce57_8801));
    assert_eq!((sum(Smooth::new(1.5f32)), sum(Rng::new(7))), (sum(1.5f32), sum(7u64)));
    assert_eq!(sum(Rect::new(Vec2::X, Vec2::Y)), sum([Vec2::X, Vec2::Y]));
    assert_eq!(sum(Circle::new(Vec2::X, 2.0)), sum((Vec2::X, 2f32)));
    assert_eq!([sum(Menu::default()), sum(Timeline::<u8>::new(&[]))], [sum([0u32; 2]); 2]);
    assert_eq!(sum(Tween::<f32>::default()), sum([0u32; 5]));

    let mut pool = Pool::new(4);
    let first = pool.add(5u32).unwrap();
    pool.add(6);
    pool.remove(first);
    assert_eq!(sum(pool), 0xc585_9082_06d1_1f2c);

    let mut crowd = Crowd::new(4);
    crowd.spawn(Agent::at([1.0, 2.0]), 5u32).unwrap();
    assert_eq!(sum(crowd), 0xafdd_6c11_f75f_80d7);
}

#[test]
fn both_zeros_and_all_nans_are_one_value_each() {
    assert_eq!((sum(0f32), sum(0f64)), (sum(-0f32), sum(-0f64)));
    assert_eq!((sum(f32::NAN), sum(f64::NAN)), (sum(f32::from_bits(0xffc0_0123)), sum(-f64::NAN)));
    assert_ne!(sum(f32::NAN), sum(f32::INFINITY));
}

#[test]
fn order_and_grouping_count() {
    assert_ne!(sum([1u8, 2]), sum([2u8, 1]));
    assert_ne!(sum((vec![1u8], vec![2u8])), sum((vec![1u8, 2], Vec::<u8>::new())));
    assert_ne!(sum(None::<u8>), sum(Some(0u8)));
}

#[derive(Checksum)]
struct Unit;

#[derive(Checksum)]
struct Pair<T>(T, #[checksum(skip)] usize, u8);

#[derive(Checksum)]
enum Phase {
    Title,
    Paused,
    Playing(u32),
    Over { sum: u32, r#type: Pair<bool> },
}

#[test]
fn the_derive_hashes_each_variant_and_field_but_the_skipped() {
    let over = |sum, flag, last| Phase::Over { sum, r#type: Pair(flag, 0, last) };
    let phases = [Phase::Title, Phase::Paused, Phase::Playing(0), Phase::Playing(1)];
    let overs = [over(0, false, 0), over(1, false, 0), over(0, true, 0), over(0, false, 1)];
    assert_eq!(phases.iter().chain(&overs).map(sum).collect::<HashSet<_>>().len(), 8);
    let pair = Pair(1u32, 99, 2);
    assert_eq!((sum(&pair), pair.1), (sum((1u32, 2u8)), 99));
    assert_eq!(sum(Phase::Playing(8)), sum((2u32, 8u32)));
    assert_eq!(Unit.checksum(41), 41);
}

#[test]
fn a_run_s_sum_follows_its_seed_and_a_retry_equals_a_first_run() {
    let cartridge = probe(config().bot_reaction(0.1));
    let [mut first, mut retry] = [1, 2].map(|seed| Run::new(&cartridge, Start::new(seed).bot()));
    first.steps(100);
    retry.steps(100);
    assert_ne!(first.checksum(), retry.checksum());
    retry.restart(Start::new(1).bot());
    retry.steps(100);
    assert_eq!((first.checksum(), first.recording()), (retry.checksum(), retry.recording()));
}

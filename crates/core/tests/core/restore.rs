//! The derive, and what a snapshot refuses.

use hotarubi_core::prelude::*;
use hotarubi_core::{Restore, RestoreError, Snapshot};

const NAMES: [&str; 2] = ["wisp", "ogre"];

#[derive(Clone, Debug, Default, PartialEq, Restore)]
enum Mood {
    #[default]
    Calm,
    Angry(f32, Vec<u8>),
    Hunting {
        prey: Option<Box<Mood>>,
    },
}

#[derive(Debug, PartialEq, Restore)]
#[restore(check = |it: &Self| it.legs <= 8)]
struct Beast<T> {
    kind: u8,
    #[restore(skip, from = *NAMES.get(usize::from(*kind))?)]
    name: &'static str,
    legs: usize,
    moods: [T; 2],
}

fn beast(kind: u8, legs: usize, mood: Mood) -> Beast<Mood> {
    Beast { kind, name: NAMES[usize::from(kind) % 2], legs, moods: [mood, Mood::Calm] }
}

fn from_file(snapshot: &Snapshot) -> Snapshot {
    Snapshot::from_bytes(&snapshot.to_bytes()).unwrap()
}

#[test]
fn any_value_becomes_any_other() {
    let moods = [
        Mood::Calm,
        Mood::Angry(-0.0, vec![1, 2]),
        Mood::Hunting { prey: Some(Box::new(Mood::Angry(2.0, vec![]))) },
    ];
    let herd = |size: usize| {
        Vec::from_iter((0..size).map(|place| beast(place as u8 % 2, size, moods[(size + place) % 3].clone())))
    };
    for (from, to) in (0..4).flat_map(|from| (0..4).map(move |to| (from, to))) {
        let mut value = herd(from);
        from_file(&Snapshot::of(&herd(to))).restore(&mut value).unwrap();
        assert_eq!(value, herd(to));
    }
}

#[test]
fn a_skipped_field_stays_and_bars_its_type_from_being_built() {
    #[derive(Debug, PartialEq, Restore)]
    struct Boss(u32, #[restore(skip)] &'static str);
    let (snapshot, mut there) = (Snapshot::of(&Some(Boss(5, "old"))), Some(Boss(1, "new")));
    snapshot.restore(&mut there).unwrap();
    assert_eq!(there, Some(Boss(5, "new")));
    assert_eq!(snapshot.restore(&mut None::<Boss>), Err(RestoreError::Unbuilt("Boss")));
}

#[test]
fn a_refused_file_leaves_the_value_as_it_was() {
    for stored in [beast(1, 9, Mood::Calm), beast(7, 2, Mood::Calm)] {
        let mut value = beast(0, 4, Mood::Angry(1.0, vec![3]));
        assert_eq!(
            from_file(&Snapshot::of(&stored)).restore(&mut value),
            Err(RestoreError::Mismatch("Beast"))
        );
        assert_eq!(value, beast(0, 4, Mood::Angry(1.0, vec![3])));
    }
}

#[test]
fn a_type_whose_fields_have_changed_is_not_misread() {
    #[derive(Default, Restore)]
    struct Hero {
        gold: u32,
        health: u32,
    }
    #[derive(Default, Restore)]
    struct Renamed {
        gold: u32,
        health: u32,
    }
    #[derive(Default, Restore)]
    struct Swapped {
        health: u32,
        gold: u32,
    }
    #[derive(Default, Restore)]
    struct Retyped {
        gold: u32,
        health: f32,
    }
    #[derive(Restore)]
    enum Reordered {
        Sad,
        Calm,
    }
    let hero = Snapshot::of(&Hero { gold: 1, health: 2 });
    assert_eq!(hero.restore(&mut Renamed::default()), Ok(()));
    assert!(hero.restore(&mut Swapped::default()).is_err() && hero.restore(&mut Retyped::default()).is_err());
    assert!(hero.restore(&mut 0_u32).is_err() && hero.restore(&mut [0_u32; 9]).is_err());
    assert!(Snapshot::of(&Mood::Calm).restore(&mut Reordered::Calm).is_err());
}

#[test]
fn a_timeline_takes_only_its_own_cues_unless_it_is_told_how_to_find_them() {
    const STAGES: [&[(f32, u8)]; 2] = [&[(0.0, 1)], &[(0.0, 2), (0.5, 3)]];
    #[derive(Restore)]
    struct Level {
        stage: usize,
        #[restore(from = Timeline::new(STAGES.get(*stage)?))]
        script: Timeline<u8>,
    }
    let mut second = Level { stage: 1, script: Timeline::new(STAGES[1]) };
    second.script.step().count();
    assert!(Snapshot::of(&second.script).restore(&mut Timeline::new(STAGES[0])).is_err());
    for mut level in [None, Some(Level { stage: 0, script: Timeline::new(STAGES[0]) })] {
        Snapshot::of(&Some(Level { ..second })).restore(&mut level).unwrap();
        assert_eq!(level.unwrap().script.current(), Some(&2));
    }
}

#[test]
fn a_restored_pool_hands_out_the_same_ids() {
    let (mut pool, mut other) = (Pool::new(4), Pool::new(1));
    let ids = [1_u8, 2, 3].map(|item| pool.add(item).unwrap());
    pool.remove(ids[0]);
    pool.remove(ids[2]);
    other.add(9_u8);
    Snapshot::of(&pool).restore(&mut other).unwrap();
    assert_eq!([4, 5, 6, 7].map(|item| other.add(item)), [4, 5, 6, 7].map(|item| pool.add(item)));
    assert_eq!((other.get(ids[0]), other.get(ids[1])), (None, Some(&2)));
}

#[test]
fn a_cut_flipped_foreign_or_newer_file_is_refused_by_name() {
    let mut bytes = Snapshot::of(&beast(1, 2, Mood::Calm)).to_bytes();
    for length in 0..bytes.len() {
        assert_eq!(Snapshot::from_bytes(&bytes[..length]), Err(RestoreError::CutOff));
    }
    for bit in 0..8 * bytes.len() {
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(Snapshot::from_bytes(&bytes).is_err(), "bit {bit}");
        bytes[bit / 8] ^= 1 << (bit % 8);
    }
    assert_eq!(Snapshot::from_bytes(b"{}"), Err(RestoreError::NotASnapshot));
    bytes[0] += 1;
    assert_eq!(Snapshot::from_bytes(&bytes), Err(RestoreError::Newer));
}

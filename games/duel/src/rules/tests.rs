//! Each rule, at the tick where it changes. Times are written out, so that a changed constant is noticed.

use super::Side::{First, Second};
use super::*;
use hotarubi_core::Rng;

type Log = Vec<(u32, Event)>;

fn fire(tick: u32, side: Side, penmanship: u8) -> (u32, Cast) {
    (tick, Cast { side, kind: Move::Fire, penmanship })
}

fn guard(tick: u32, side: Side) -> (u32, Cast) {
    (tick, Cast { side, kind: Move::Guard, penmanship: 50 })
}

fn play_from(mut duel: Duel, script: &[(u32, Cast)], until: u32) -> (Duel, Log) {
    let mut log = Log::new();
    for tick in duel.tick() + 1..=until {
        let casts: Vec<Cast> = script.iter().filter(|each| each.0 == tick).map(|each| each.1).collect();
        duel.step(&casts, |event| log.push((tick, event)));
    }
    (duel, log)
}

fn play(script: &[(u32, Cast)], until: u32) -> (Duel, Log) {
    play_from(Duel::new(), script, until)
}

fn landings(script: &[(u32, Cast)]) -> Log {
    play(script, 2000).1.into_iter().filter(|(_, event)| event.landed_on().is_some()).collect()
}

/// What became of the script's last cast.
fn refusal(script: &[(u32, Cast)]) -> Option<Refusal> {
    let &(tick, cast) = script.last().unwrap();
    let answer = play(script, tick).1.into_iter().rev().find_map(|entry| match entry {
        (at, Event::Cast(each)) if (at, each) == (tick, cast) => Some(None),
        (at, Event::Refused(each, why)) if (at, each) == (tick, cast) => Some(Some(why)),
        _ => None,
    });
    answer.expect("every cast is answered")
}

#[test]
fn a_beam_charges_and_lands_2_3_seconds_after_its_cast() {
    let script = [fire(10, First, 100)];
    let hit = Event::Hit { side: Second, power: 28 };
    assert_eq!(
        play(&script, 999).1,
        [(10, Event::Cast(script[0].1)), (58, Event::Launched(First)), (148, hit)]
    );
    assert_eq!([147, 148].map(|until| play(&script, until).0.fighter(Second).hp), [100, 72]);
}

#[test]
fn every_flight_time_is_exact_down_to_the_fastest() {
    for flight in 0..=255 {
        let (duel, _) = play_from(Duel::with_flights([flight, 90]), &[fire(1, First, 0)], 1);
        assert_eq!(duel.next_landing(Second), Some(49 + u32::from(flight.max(72))));
    }
}

#[test]
fn penmanship_sets_the_power_up_to_its_limit() {
    for (penmanship, power) in [(0, 14), (50, 21), (100, 28), (255, 28)] {
        assert_eq!(landings(&[fire(1, Second, penmanship)]), [(139, Event::Hit { side: First, power })]);
    }
}

#[test]
fn a_beam_costs_30_mp_which_refills() {
    let script = |fourth| [fire(1, First, 0), fire(49, First, 0), fire(97, First, 0), fire(fourth, First, 0)];
    assert_eq!([1, 6, 7].map(|until| play(&script(999), until).0.fighter(First).mp), [70, 70, 71]);
    let five = |fifth| [&script(145)[..], &[fire(fifth, First, 0)]].concat();
    assert_eq!([349, 350].map(|tick| refusal(&five(tick))), [Some(Refusal::NoMp), None]);
    assert_eq!(play(&[fire(1, First, 0)], 999).0.fighter(First).mp, 100);
    assert_eq!(play(&[guard(1, First)], 1).0.fighter(First).mp, 100);
}

#[test]
fn one_beam_charges_at_a_time() {
    let answers = [48, 49].map(|tick| refusal(&[fire(1, First, 0), fire(tick, First, 0)]));
    assert_eq!(answers, [Some(Refusal::Busy), None]);
}

#[test]
fn a_shield_reflects_for_0_3_seconds_and_guards_for_1_2() {
    let (hit, reflected) =
        (Event::Hit { side: Second, power: 14 }, Event::Reflected { side: Second, returns: 1 });
    let guarded = Event::Guarded(Second);
    for (raised, expected) in [
        (140, hit),
        (139, reflected),
        (139 - 18, reflected),
        (139 - 19, guarded),
        (139 - 71, guarded),
        (139 - 72, hit),
    ] {
        assert_eq!(landings(&[fire(1, First, 0), guard(raised, Second)])[0], (139, expected), "{raised}");
    }
}

#[test]
fn guarding_on_sight_is_a_plain_guard() {
    let script = [fire(1, First, 100), guard(1 + 102, Second)];
    assert_eq!(landings(&script), [(139, Event::Guarded(Second))]);
    assert_eq!(play(&script, 999).0.fighter(Second).hp, 100);
}

#[test]
fn a_shield_that_stopped_nothing_is_followed_by_a_wait() {
    let answers = [2, 72, 73, 162, 163].map(|tick| refusal(&[guard(1, First), guard(tick, First)]));
    let (up, waiting) = (Some(Refusal::Shielded), Some(Refusal::Waiting));
    assert_eq!(answers, [up, up, waiting, waiting, None]);
    assert_eq!(
        play(&[guard(1, First)], 999).1[1..],
        [(73, Event::Wasted(First)), (163, Event::Recovered(First))]
    );
    assert_eq!(refusal(&[guard(1, First), fire(100, First, 0)]), None);
}

#[test]
fn a_shield_that_stopped_a_beam_stays_up_and_needs_no_wait() {
    let script = |again| [fire(1, First, 0), guard(100, Second), guard(again, Second)];
    assert_eq!([139, 140, 172].map(|tick| refusal(&script(tick))), [Some(Refusal::Shielded), None, None]);
    let two = landings(&[fire(1, First, 0), fire(49, First, 0), guard(116, Second)]);
    assert_eq!(two, [(139, Event::Guarded(Second)), (187, Event::Guarded(Second))]);
}

#[test]
fn a_reflection_ends_the_shield_with_no_wait() {
    let script = [fire(1, First, 0), guard(130, Second)];
    let shields = [138, 139].map(|until| play(&script, until).0.fighter(Second).shield);
    assert_eq!(shields, [Shield::Up { age: 8, has_stopped: false }, Shield::Ready]);
}

#[test]
fn each_return_is_stronger_and_faster_down_to_1_2_seconds() {
    let (mut duel, _) = play(&[fire(1, First, 100)], 1);
    let mut rally = Vec::new();
    for side in [Second, First].repeat(4) {
        let lands = duel.next_landing(side).unwrap();
        duel = play_from(duel, &[guard(lands, side)], lands).0;
        let beam = duel.fighter(side).beams().next().unwrap();
        rally.push((beam.returns, duel.next_landing(side.other()).unwrap() - lands, beam.power));
    }
    assert_eq!(rally[..5], [(1, 108, 35), (2, 96, 44), (3, 84, 55), (4, 72, 60), (5, 72, 60)]);
    assert_eq!(rally[7], (8, 72, 60));
}

#[test]
fn near_equal_beams_push_and_cancel() {
    let script = [fire(1, First, 100), fire(1, Second, 86)];
    let (duel, log) = play(&script, 999);
    let distances = [LANE / 2; 2];
    assert_eq!(
        log[4..],
        [(94, Event::Clashed { distances }), (130, Event::ClashEnded { winner: None, distances })]
    );
    assert!(!duel.has_beams());
    assert_eq!(
        [93, 94, 129, 130].map(|until| play(&script, until).0.clash()),
        [None, Some(36), Some(1), None]
    );
}

#[test]
fn the_stronger_beam_pushes_forward_and_drives_through_weakened() {
    let script = [fire(1, First, 100), fire(1, Second, 85)];
    let distances = [LANE / 2 + 36 * PUSH, LANE / 2 - 36 * PUSH];
    assert_eq!(
        play(&script, 130).1.last(),
        Some(&(130, Event::ClashEnded { winner: Some(First), distances }))
    );
    assert_eq!(landings(&script), [(167, Event::Hit { side: Second, power: 28 - 25 / 2 })]);
}

#[test]
fn a_beam_clashes_from_the_tick_that_it_leaves() {
    assert_eq!(landings(&[fire(1, First, 0), fire(139 - 48, Second, 0)]), []);
    let late = landings(&[fire(1, First, 0), fire(139 - 47, Second, 0)]);
    assert_eq!(late.iter().map(|each| each.0).collect::<Vec<_>>(), [139, 230]);
}

#[test]
fn a_later_beam_joins_a_clash() {
    let script = [fire(1, First, 100), fire(100, First, 100), guard(139, Second), fire(110, Second, 50)];
    assert_eq!(landings(&script[..3])[1].1, Event::Hit { side: First, power: 35 - 14 });
    assert!(play(&script, 999).1.iter().any(|each| each.1 == Event::Reinforced(Second)));
    assert_eq!(landings(&script)[1].1, Event::Hit { side: First, power: 35 + 21 - 14 });
}

#[test]
fn the_round_ends_with_the_last_hp_and_nothing_follows() {
    let script = [1, 201, 401, 601, 700].map(|tick| fire(tick, Second, 100));
    assert_eq!(play(&script, 738).0.verdict(), None);
    let (duel, log) = play(&script, 999);
    assert_eq!(log.last(), Some(&(739, Event::Ended(Verdict { winner: Some(Second), knockout: true }))));
    assert_eq!((duel, duel.fighter(First).hp, duel.next_landing(First)), (play(&script, 739).0, 0, None));
}

#[test]
fn after_99_seconds_more_hp_wins() {
    let verdict = |script, until| play(script, until).0.verdict();
    let script = [fire(1, First, 0)];
    assert_eq!(verdict(&script, 5939), None);
    assert_eq!(verdict(&script, 5940), Some(Verdict { winner: Some(First), knockout: false }));
    assert_eq!(verdict(&[], 5940), Some(Verdict { winner: None, knockout: false }));
}

#[test]
fn only_the_first_cast_of_a_side_in_a_tick_counts() {
    assert_eq!(play(&[guard(1, First), fire(1, First, 9)], 300), play(&[guard(1, First)], 300));
}

fn random_casts(rng: &mut Rng, chance: f32) -> Vec<Cast> {
    let mut cast = |side| {
        let kind = if rng.chance(0.5) { Move::Fire } else { Move::Guard };
        let penmanship = rng.range(0.0..120.0) as u8;
        rng.chance(chance).then_some(Cast { side, kind, penmanship })
    };
    Side::BOTH.into_iter().filter_map(&mut cast).collect()
}

#[test]
fn neither_the_seat_nor_the_order_of_casts_matters() {
    for seed in 0..200 {
        let (mut rng, [mut duel, mut reordered, mut mirrored]) = (Rng::new(seed), [Duel::new(); 3]);
        while duel.verdict().is_none() {
            let mut casts = random_casts(&mut rng, [0.01, 0.05, 1.0][seed as usize % 3]);
            let mut events = [Vec::new(), Vec::new()];
            duel.step(&casts, |event| events[0].push(event));
            casts.reverse();
            reordered.step(&casts, |event| events[1].push(event));
            assert_eq!((duel, &events[0]), (reordered, &events[1]));
            casts.iter_mut().for_each(|cast| cast.side = cast.side.other());
            mirrored.step(&casts, |_| {});
            assert_eq!(duel.fighters, [mirrored.fighters[1], mirrored.fighters[0]], "seed {seed}");
            let clashing = duel.fighters.map(|mut fighter| fighter.clashing().is_some());
            assert_eq!(clashing, [duel.clash().is_some(); 2]);
        }
        assert_eq!(duel.verdict().unwrap().winner.map(Side::other), mirrored.verdict().unwrap().winner);
    }
}

#[test]
fn forecasts_come_true_and_a_late_beam_changes_nothing_already_seen() {
    let (mut rng, mut duel, mut foreseen) = (Rng::new(1), Duel::new(), [0; 3]);
    for _ in 0..4000 {
        duel = if duel.verdict().is_some() { Duel::new() } else { duel };
        duel.step(&random_casts(&mut rng, 0.02), |_| {});
        let (_, log) = play_from(duel, &[], duel.tick() + 600);
        let first =
            |wanted: &dyn Fn(Event) -> bool| log.iter().find(|each| wanted(each.1)).map(|each| each.0);
        let forecast = [duel.next_landing(First), duel.next_landing(Second), duel.next_clash()];
        assert_eq!(forecast[0], first(&|event| event.landed_on() == Some(First)));
        assert_eq!(forecast[1], first(&|event| event.landed_on() == Some(Second)));
        assert_eq!(forecast[2], first(&|event| matches!(event, Event::Clashed { .. })));
        (0..3).for_each(|index| foreseen[index] += u32::from(forecast[index].is_some()));

        let seen = |script| {
            let mut log = play_from(duel, script, duel.tick() + 48).1;
            log.retain(|each| !matches!(each.1, Event::Cast(_) | Event::Refused(..)));
            log
        };
        let late = [fire(duel.tick() + 1, Second, 100)];
        assert_eq!(seen(&late), seen(&[]));
    }
    assert!(foreseen.iter().all(|&count| count > 50), "{foreseen:?}");
}

#[test]
fn the_state_is_small() {
    assert!(size_of::<Duel>() <= 128, "{}", size_of::<Duel>());
}

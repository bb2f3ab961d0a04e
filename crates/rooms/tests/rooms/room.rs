use crate::table::{EPOCH, Race, Table};
use hotarubi_rooms::Ending::{self, Winner};
use hotarubi_rooms::host::{Answer, Effect, Event, Machine, Question, Room};
use hotarubi_rooms::protocol::{Down, Play, Ranked, Reason, Up, Word};
use proptest::prelude::*;

/// Sockets 1 and 2 are playing, and it is tick 60.
pub fn playing() -> Table<Room<Race>> {
    let mut table = Table::new(Room::new(7, EPOCH));
    for player in [1, 2] {
        table.join(player.into(), player);
        table.say(player.into(), Up::Ready);
    }
    table.wait(4_000);
    table.errands.clear();
    (1..=2).for_each(|socket| _ = table.take(socket));
    table
}

pub fn moves(tick: u32, code: u32) -> Up {
    Up::Play { number: 1, play: Play::Move { tick, code } }
}

fn passes(tick: u32) -> Up {
    Up::Play { number: 1, play: Play::Passed(tick) }
}

#[test]
fn a_stamp_may_be_400_ms_old_and_never_from_the_future() {
    for (tick, is_accepted) in [(35, false), (36, true), (60, true), (61, false), (u32::MAX, false)] {
        let mut table = playing();
        table.say(1, moves(tick, 1));
        let moved = Word::Moved { side: 0, tick, code: 1 };
        assert_eq!(table.words(1), [if is_accepted { moved } else { Word::Refused { tick } }]);
        assert_eq!(table.words(2), Vec::from_iter(is_accepted.then_some(moved)));
    }
}

#[test]
fn a_tick_that_was_passed_takes_no_move() {
    let mut table = playing();
    table.say(1, passes(55));
    table.say(1, moves(55, 1));
    assert_eq!(table.words(1).last(), Some(&Word::Refused { tick: 55 }));
}

#[test]
fn the_other_sides_word_settles_a_verdict_at_once_and_silence_after_400_ms() {
    let mut table = playing();
    table.say(1, moves(60, 10));
    assert_eq!(table.ending(1), None);
    table.say(2, passes(60));
    assert_eq!(table.ending(1), Some((Winner(0), false)));

    let mut table = playing();
    table.say(1, moves(60, 10));
    for (wait, ending) in [(416, None), (1, Some((Winner(0), false)))] {
        table.wait(wait);
        table.say(1, passes(60));
        assert_eq!(table.ending(1), ending);
    }
}

#[test]
fn a_move_that_was_earlier_on_its_own_screen_wins_though_it_comes_later() {
    let mut table = playing();
    table.say(1, moves(60, 10));
    table.wait(200);
    table.say(2, moves(59, 10));
    assert_eq!(table.ending(1), Some((Winner(1), false)));
}

#[test]
fn a_player_who_drops_loses_after_ten_seconds_even_across_hibernation() {
    let mut table = playing();
    table.handle(Event::Closed(2));
    table.hibernate(Room::restore);
    table.wait(9_999);
    assert_eq!(table.ending(1), None);
    table.wait(1);
    assert_eq!(table.ending(1), Some((Winner(0), true)));
}

#[test]
fn a_player_who_is_back_in_time_gets_the_seat_and_the_match_so_far() {
    let mut table = playing();
    table.say(1, moves(50, 3));
    table.handle(Event::Closed(2));
    table.wait(9_999);
    table.join(3, 3);
    table.join(4, 2);
    table.wait(20_000);
    assert_eq!(table.closed[&3], Reason::Full);
    assert!(table.words(4).contains(&Word::Moved { side: 0, tick: 50, code: 3 }));
    assert_eq!(table.ending(1), None);
}

#[test]
fn when_both_drop_nobody_wins() {
    let mut table = playing();
    table.handle(Event::Closed(1));
    table.handle(Event::Closed(2));
    table.wait(60_000);
    assert_eq!(table.errands, []);
}

#[test]
fn a_match_that_nobody_ends_is_a_draw_at_its_limit() {
    let mut table = playing();
    table.wait(5 * 60_000);
    assert_eq!(table.ending(1), Some((Ending::Draw, false)));
}

#[test]
fn a_win_is_reported_under_one_id_until_it_is_acknowledged() {
    let mut table = playing();
    table.say(2, Up::Leave);
    table.hibernate(Room::restore);
    table.wait(5_000);
    let [Effect::Ask(Question::Record(first)), Effect::Ask(Question::Record(again))] = &table.errands[..]
    else {
        panic!("{:?}", table.errands)
    };
    assert_eq!(first, again);
    let answer = Answer::Recorded(first.id.clone(), Ranked::Counted);
    assert!(!table.take(1).contains(&Down::Ranked(Ranked::Counted)));
    table.handle(Event::Answered(answer));
    table.wait(60_000);
    assert_eq!((table.take(1), table.errands.len()), (vec![Down::Ranked(Ranked::Counted)], 2));
}

#[test]
fn an_idle_room_goes_away_after_twenty_minutes() {
    let mut table = Table::new(Room::<Race>::new(7, EPOCH));
    table.join(1, 1);
    table.wait(20 * 60_000 - 1);
    assert!(!table.machine.is_gone());
    table.wait(1);
    assert_eq!((table.machine.is_gone(), table.closed[&1]), (true, Reason::Idle));
}

#[test]
fn a_reader_that_stalls_is_closed_and_the_other_is_not() {
    let mut table = playing();
    let mut heard = 0;
    for _ in 0..300 {
        table.wait(100);
        table.say(1, passes(0));
        heard += table.take(1).len() as u32;
        table.say(1, Up::Ping { sent: 0, heard });
    }
    assert_eq!(Vec::from_iter(table.closed), [(2, Reason::Stalled)]);
}

#[test]
fn sockets_that_never_greet_keep_nobody_out() {
    let mut table = Table::new(Room::<Race>::new(7, EPOCH));
    (100..300).for_each(|socket| table.handle(Event::Opened(socket)));
    table.join(1, 1);
    table.wait(10_000);
    assert_eq!((table.machine.sockets(), table.closed.len()), (vec![1], 200));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), cases: 2_000, ..Default::default() })]

    #[test]
    fn whatever_one_player_sends_the_other_stays_and_does_not_lose(
        messages in prop::collection::vec(prop::collection::vec(prop_oneof![0..6u8, any::<u8>()], 0..6), 1..4),
    ) {
        let mut table = playing();
        for message in messages {
            table.handle(Event::Message(2, &[&[1], &message[..]].concat()));
        }
        prop_assert!(!table.closed.contains_key(&1));
        prop_assert_ne!(table.ending(1), Some((Winner(1), true)));
    }
}

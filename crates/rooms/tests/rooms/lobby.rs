use crate::table::{Race, Table};
use hotarubi_rooms::Code;
use hotarubi_rooms::host::{Answer, Effect, Event, Lobby};
use hotarubi_rooms::protocol::{Down, Reason, Up};

fn waiting() -> Table<Lobby<Race>> {
    let mut table = Table::new(Lobby::default());
    table.join(1, 1);
    table
}

#[test]
fn the_wait_survives_ten_silent_minutes() {
    let mut table = waiting();
    table.wait(10 * 60_000);
    table.hibernate(Lobby::restore);
    table.join(2, 2);
    (1..=2).for_each(|socket| table.say(socket, Up::Here));
    assert_eq!(table.errands, [Effect::Pair([2, 1])]);
    let code = Code::from_bits(5);
    table.handle(Event::Answered(Answer::Paired([2, 1], Some(code))));
    assert_eq!(
        [1, 2].map(|socket| table.take(socket)),
        [1, 2].map(|_| vec![Down::Call, Down::Matched(code)])
    );
}

#[test]
fn one_who_left_with_the_socket_open_is_never_paired() {
    let mut table = waiting();
    table.join(2, 2);
    table.say(2, Up::Here);
    table.wait(3_000);
    assert_eq!((table.errands.len(), table.closed[&1]), (0, Reason::Silent));
    table.join(3, 3);
    (2..=3).for_each(|socket| table.say(socket, Up::Here));
    assert_eq!(table.errands, [Effect::Pair([3, 2])]);
}

#[test]
fn one_who_leaves_while_the_room_is_made_sends_the_other_nowhere() {
    let mut table = waiting();
    table.join(2, 2);
    (1..=2).for_each(|socket| table.say(socket, Up::Here));
    table.handle(Event::Closed(1));
    table.handle(Event::Answered(Answer::Paired([2, 1], Some(Code::from_bits(5)))));
    assert_eq!((table.take(2), table.closed.len()), (vec![Down::Call], 0));
}

#[test]
fn one_who_reconnects_does_not_meet_their_own_old_socket() {
    let mut table = waiting();
    table.join(2, 1);
    assert_eq!((table.take(2), table.closed[&1]), (vec![], Reason::Replaced));
}

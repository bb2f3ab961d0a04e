//! What a Durable Object stored under one release must open under the next.

use crate::table::{EPOCH, Race, Table};
use hotarubi_rooms::host::{Lobby, Room};
use hotarubi_rooms::protocol::{Down, Word};

#[test]
fn a_room_of_version_1_carries_on_its_match() {
    let mut table = Table::new(Room::<Race>::restore(include_bytes!("fixtures/v1/room.bin")).unwrap());
    table.now = EPOCH + 5_000;
    table.join(9, 2);
    assert_eq!(table.words(9), [Word::Moved { side: 0, tick: 50, code: 3 }, Word::Closed([95; 2])]);
}

#[test]
fn a_waiting_room_of_version_1_still_has_its_waiter() {
    let mut table = Table::new(Lobby::<Race>::restore(include_bytes!("fixtures/v1/lobby.bin")).unwrap());
    table.join(2, 2);
    assert_eq!(table.take(1), [Down::Call]);
}

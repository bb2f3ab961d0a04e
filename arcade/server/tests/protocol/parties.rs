//! A party's room on a real host. `bench/together` tests the room itself.

use crate::client::Client;
use crate::host::Host;
use hotarubi_rooms::party::messages::{Ask, Deed, End, Entry, News, PART_BYTES, Part};
use hotarubi_rooms::protocol::{Down, Reason, Up};

fn news<T>(client: &mut Client, wanted: impl Fn(&News) -> Option<T>) -> T {
    client.until(|message| if let Down::Party(news) = message { wanted(news) } else { None })
}

fn enter(host: &Host, room: &str, token: u8, run: u32) -> Client {
    let mut client = Client::open(host, room);
    client.say(Up::Hello { game: "survivor".into(), version: 1, token: [token; 16], key: None });
    client.say(Up::Party(Ask::Enter { run, heard: 0 }));
    assert_eq!(
        news(&mut client, |news| if let News::Roster(roster) = news { Some(roster.seat) } else { None }),
        token
    );
    client
}

/// Two who are both in its first run.
fn party(host: &Host) -> (String, [Client; 2]) {
    let made = host.post("/api/rooms?game=survivor&mode=together", "").1;
    let room = format!("rooms/{}", made["code"].as_str().unwrap());
    let mut pair = [0, 1].map(|token| enter(host, &room, token, 0));
    pair[1].say(Up::Party(Ask::Start { after: 0, seed: None }));
    for client in &mut pair {
        news(client, |news| matches!(news, News::Run { number: 1, .. }).then_some(()));
        client.say(Up::Party(Ask::Here { run: 1 }));
    }
    (room, pair)
}

#[test]
fn the_room_keeps_time_by_itself_and_puts_a_late_input_on_an_open_tick() {
    let host = Host::start();
    let (_, [mut first, mut second]) = party(&host);
    let closed = news(&mut first, |news| {
        if let News::Ticks { closed: closed @ 6.., .. } = news { Some(*closed) } else { None }
    });
    first.say(Up::Party(Ask::Input { tick: 1, events: vec![7] }));
    let tick = news(&mut second, |news| {
        let News::Ticks { log, .. } = news else { return None };
        postcard::from_bytes(log)
            .ok()
            .filter(|it: &Entry| (it.seat, it.deed) == (0, Deed::Input(&[7])))
            .map(|it| it.tick)
    });
    assert!(tick > closed);
}

#[test]
fn a_part_of_a_snapshot_is_passed_on_and_nothing_else_may_be_as_large() {
    let host = Host::start();
    let (_, [mut giver, mut taker]) = party(&host);
    news(&mut giver, |news| {
        matches!(news, News::Roster(roster) if roster.seats[0].as_ref()?.is_ready).then_some(())
    });
    taker.say(Up::Party(Ask::WantSnapshot));
    let transfer =
        news(
            &mut giver,
            |news| if let News::GiveSnapshot { transfer } = news { Some(*transfer) } else { None },
        );
    let part = Part { transfer, tick: u32::MAX, total: 60 << 20, bytes: vec![9; PART_BYTES] };
    giver.say(Up::Party(Ask::Part(part.clone())));
    assert_eq!(
        news(&mut taker, |news| if let News::Part(part) = news { Some(part.clone()) } else { None }),
        part
    );
    giver.say(Up::Party(Ask::Input { tick: 1, events: vec![0; 300] }));
    assert_eq!(giver.closed(), Some(Reason::TooLarge));
}

#[test]
fn a_room_is_only_for_a_mode_that_is_played_together_and_only_for_its_game() {
    let host = Host::start();
    for query in ["game=survivor&mode=normal", "game=other&mode=together", "game=survivor", "mode=together"] {
        assert_eq!(host.post(&format!("/api/rooms?{query}"), "").1["error"], "mode", "{query}");
    }
    let mut stranger = Client::open(&host, &party(&host).0);
    stranger.say(crate::client::hello(5, None));
    assert_eq!(stranger.closed(), Some(Reason::Reload));
}

#[test]
fn after_a_kill_its_players_are_told_that_the_run_is_gone() {
    let mut host = Host::start();
    let (room, _pair) = party(&host);
    host.kill();
    host.restart();
    if crate::host::is_workerd() {
        let ended = |news: &News| if let News::Ended { run: 1, end } = news { Some(*end) } else { None };
        assert_eq!(news(&mut enter(&host, &room, 1, 1), ended), End::Lost);
    } else {
        assert_eq!(Client::open(&host, &room).closed(), Some(Reason::NoSuchRoom));
    }
}

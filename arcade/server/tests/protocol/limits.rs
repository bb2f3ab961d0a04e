use crate::client::{Client, hello};
use crate::host::{Host, LIMITS, from, request};
use hotarubi_rooms::protocol::{Down, Play, Reason, Up, encode};
use std::time::{Duration, SystemTime};
use tungstenite::Message;

const NEIGHBOUR: &str = "192.0.2.2";

/// Counts start again on the hour, and a pair's at midnight.
pub fn keep_clear_of_the_hour() {
    while SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() % 3600 > 3570 {
        std::thread::sleep(Duration::from_secs(1));
    }
}

#[test]
fn a_bad_message_closes_its_own_socket_with_the_reason() {
    let host = Host::start();
    let room = host.new_room();
    let mut bystander = Client::seat(&host, &room, 1, None);
    let plays = |code| Message::binary(encode(&Up::Play { number: 1, play: Play::Move { tick: 1, code } }));
    let cases = [
        (Message::binary(vec![1, 99]), Reason::Malformed),
        (Message::binary(vec![]), Reason::Malformed),
        (Message::text("ready"), Reason::Malformed),
        (Message::binary(vec![1; 257]), Reason::TooLarge),
        (Message::binary(vec![1; 20_000]), Reason::TooLarge),
        (Message::binary(vec![2, 2]), Reason::Reload),
        (Message::binary(encode(&hello(2, None))), Reason::OutOfTurn),
        (plays(100), Reason::OutOfTurn),
        // Better than the best penmanship.
        (plays(101), Reason::Malformed),
    ];
    for (case, (message, reason)) in cases.into_iter().enumerate() {
        let mut client = Client::seat(&host, &room, 2, None);
        client.socket.send(message).unwrap();
        assert_eq!(client.closed(), Some(reason), "case {case}");
    }
    let old = Up::Hello { game: "duel".into(), version: 0, token: [2; 16], key: None };
    for (first, reason) in [(Up::Ready, Reason::OutOfTurn), (old, Reason::Reload)] {
        let mut client = Client::open(&host, &room);
        client.say(first);
        assert_eq!(client.closed(), Some(reason));
    }
    assert!(bystander.tick() > 0);
}

#[test]
fn a_flood_is_closed() {
    let host = Host::start();
    let mut client = Client::seat(&host, &host.new_room(), 1, None);
    (0..1000).for_each(|_| _ = client.socket.write(Message::binary(encode(&Up::Ready))));
    let _ = client.socket.flush();
    assert_eq!(client.closed(), Some(Reason::TooFast));
}

#[test]
fn each_address_has_its_own_allowances() {
    keep_clear_of_the_hour();
    let (host, [(_, names), (_, rooms), (_, guesses), _]) = (Host::start(), LIMITS);
    let room = host.new_room();
    assert!((1..rooms).all(|_| host.post("/api/rooms", "").0 == 201));
    assert!((0..names).all(|_| host.try_name("Ao").0 != 429));
    assert_eq!([host.post("/api/rooms", "").0, host.try_name("Beni").0], [429; 2]);
    assert_eq!(Client::open(&host, "lobby").closed(), Some(Reason::TooManyTries));
    for _ in 0..guesses {
        assert_eq!(Client::open(&host, "rooms/0000").closed(), Some(Reason::NoSuchRoom));
    }
    // A right guess is refused too, or the limit would hinder no search.
    assert_eq!(Client::open(&host, &room).closed(), Some(Reason::TooManyTries));

    assert_eq!(request(&host.address, "POST", "/api/rooms", &from(NEIGHBOUR), "").unwrap().0, 201);
    let mut neighbour = Client::open_with(&host, &room, &from(NEIGHBOUR)).unwrap();
    neighbour.say(hello(1, None));
    neighbour.until(|message| matches!(message, Down::Seats(_)).then_some(()));
}

#[test]
fn a_page_from_elsewhere_is_refused() {
    let host = Host::start();
    for (origin, status) in [("https://elsewhere.example", 403), (&format!("http://{}", host.address), 201)] {
        assert_eq!(
            request(&host.address, "POST", "/api/rooms", &[("origin", origin)], "").unwrap().0,
            status
        );
        assert_eq!(Client::open_with(&host, "lobby", &[("origin", origin)]).is_ok(), status == 201);
    }
}

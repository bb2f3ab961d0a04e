use crate::client::{Client, hello};
use crate::host::{Host, is_workerd};
use hotarubi_rooms::Ending::Winner;
use hotarubi_rooms::protocol::{Down, Play, Ranked, Reason, Up, Word};
use serde_json::json;
use std::time::Duration;

#[test]
fn the_site_and_the_status_are_served() {
    let host = Host::start();
    assert_eq!(host.get("/?game=duel"), (200, json!("<p>arcade")));
    let (code, mut status) = host.get("/api/status");
    let games = status.as_object_mut().unwrap().remove("games").unwrap();
    assert_eq!((code, status), (200, json!({ "game": "duel", "version": 1, "protocol": 1 })));
    let boards = ["normal", "horde", "together"];
    assert_eq!(
        games[0],
        json!({ "game": "survivor", "version": 1, "boards": boards, "together": ["together"] })
    );
    let statuses = ["/missing", "/api/missing", "/api/players", "/api/lobby"].map(|path| host.get(path).0);
    assert_eq!(statuses, [404, 404, 405, 426]);
}

#[test]
fn a_code_seats_two_however_it_is_typed_and_a_third_is_told_it_is_full() {
    let host = Host::start();
    let (room, key) = (host.new_room(), host.register("わかめ"));
    let _first = Client::seat(&host, &room, 1, Some(&key));
    let wide: String =
        room.bytes().skip(6).map(|letter| format!("%EF%BC%{:02X}%20", letter + 0x60)).collect();
    let mut second = Client::open(&host, &format!("rooms/{wide}"));
    second.say(hello(2, None));
    let name = second
        .until(|message| if let Down::Seats([_, Some(other)]) = message { other.name.clone() } else { None });
    assert_eq!(name, "わかめ");
    let mut third = Client::open(&host, &room.to_lowercase());
    third.say(hello(3, None));
    assert_eq!(third.closed(), Some(Reason::Full));
}

#[test]
fn the_waiting_room_sends_two_to_a_new_room_and_skips_one_who_left() {
    let host = Host::start();
    let mut gone = Client::open(&host, "lobby");
    gone.say(hello(9, None));
    gone.tick();
    drop(gone);
    let wait = |token| {
        let mut client = Client::open(&host, "lobby");
        client.say(hello(token, None));
        loop {
            match client.until(|message| Some(message.clone())) {
                Down::Matched(code) => return code,
                _ => client.say(Up::Here),
            }
        }
    };
    let codes = std::thread::scope(|scope| {
        [1, 2].map(|token| scope.spawn(move || wait(token))).map(|waiter| waiter.join().unwrap())
    });
    assert_eq!(codes[0], codes[1]);
    Client::pair(&host, &format!("rooms/{}", codes[0]), [None; 2]);
}

#[test]
fn a_match_outlasts_a_hibernation_is_ranked_and_leads_to_a_rematch() {
    let host = Host::start();
    let (keys, room) = (["Ao", "Beni"].map(|name| host.register(name)), host.new_room());
    let [mut first, mut second] = Client::pair(&host, &room, keys.each_ref().map(|key| Some(&**key)));
    std::thread::sleep(Duration::from_millis(3_100));
    let cast = loop {
        let tick = first.tick() as u32;
        first.play(Play::Move { tick, code: 100 });
        if first.word(|word| (!matches!(word, Word::Closed(_))).then_some(*word)) != (Word::Refused { tick })
        {
            break tick;
        }
    };
    if is_workerd() {
        let restores = || host.log().matches("restored from storage").count();
        let before = restores();
        let has_hibernated = (0..4).any(|_| {
            std::thread::sleep(Duration::from_secs(12));
            first.tick();
            std::thread::sleep(Duration::from_millis(300));
            restores() > before
        });
        assert!(has_hibernated);
    }
    // The first socket is still open, as it is when a phone changes networks.
    let mut back = Client::seat(&host, &room, 0, Some(&keys[0]));
    assert_eq!((back.started().1, first.closed()), (0, Some(Reason::Replaced)));
    assert_eq!(back.word(|word| Some(*word)), Word::Moved { side: 0, tick: cast, code: 100 });

    back.fire_until_the_end(&mut second);
    for client in [&mut back, &mut second] {
        assert_eq!((client.ended(), client.try_ranked()), ((Winner(0), false), Some(Ranked::Counted)));
    }
    assert_eq!(host.ranking(), json!([{ "rank": 1, "name": "Ao", "wins": 1 }]));
    assert!(keys.iter().all(|key| !host.log().contains(key)));

    back.say(Up::Ready);
    second.until(|message| matches!(message, Down::Seats([_, Some(other)]) if other.is_ready).then_some(()));
    second.say(Up::Ready);
    let (starts, again) = (back.started(), second.started());
    assert_eq!((starts.0, starts.1, again), (2, 0, (2, 1, starts.2)));
}

#[test]
fn a_player_whose_socket_drops_loses_when_the_grace_is_over() {
    let host = Host::start();
    let [gone, mut stays] = Client::pair(&host, &host.new_room(), [None; 2]);
    drop(gone);
    assert_eq!((stays.ended(), stays.try_ranked()), ((Winner(1), true), Some(Ranked::Unregistered)));
    assert!(stays.tick() >= 7 * 60);
}

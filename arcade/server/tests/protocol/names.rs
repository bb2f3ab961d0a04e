use crate::client::walkover;
use crate::host::Host;
use hotarubi_rooms::protocol::Ranked::{Counted, DailyLimit, Unregistered};
use serde_json::json;

#[test]
fn a_name_is_given_once_and_a_bad_one_is_refused_with_the_reason() {
    let host = Host::start();
    assert_ne!(host.register("Wakame"), host.register("Kombu"));
    for name in ["wakame", "ｗａｋａｍｅ", " Wakame ", "Wak\u{200b}ame", "W\u{430}kame"] {
        assert_eq!(host.try_name(name).0, 409, "{name}");
    }
    for (name, error) in
        [("", "empty"), ("\u{200b}", "empty"), (&"x".repeat(25), "too-long"), ("a\0b", "unprintable")]
    {
        let (status, body) = host.try_name(name);
        assert_eq!((status, body["error"].as_str(), body["reason"].is_string()), (422, Some(error), true));
    }
    for body in ["{", "[]", r#"{"name":7}"#, &"[".repeat(4000)] {
        assert_eq!(host.post("/api/players", body).0, 422);
    }
    assert_eq!(host.try_name(&"x".repeat(5000)).0, 413);
}

#[test]
fn only_one_of_many_at_once_gets_a_name() {
    let host = Host::start();
    let mut statuses = std::thread::scope(|scope| {
        [(); 8].map(|()| scope.spawn(|| host.try_name("Nori").0)).map(|thread| thread.join().unwrap())
    });
    statuses.sort();
    assert_eq!(statuses, [201, 409, 409, 409, 409, 409, 409, 409]);
}

#[test]
fn a_win_counts_between_two_registered_players_three_times_a_day() {
    let (host, odd) = (Host::start(), "<b>'); DROP TABLE wins");
    let keys = [odd, "Beni", "Cha"].map(|name| host.register(name));
    let [first, second, third] = keys.each_ref().map(|key| Some(&**key));
    for pair in [[first, None], [first, Some("made up")], [first, first]] {
        assert_eq!(walkover(&host, pair), Unregistered);
    }
    crate::limits::keep_clear_of_the_hour();
    let pairs = [[first, second], [second, first], [first, second], [second, first], [third, first]];
    assert_eq!(pairs.map(|pair| walkover(&host, pair)), [Counted, Counted, Counted, DailyLimit, Counted]);
    let expected = [(1, odd, 2), (2, "Beni", 1), (2, "Cha", 1)];
    assert_eq!(
        host.ranking(),
        json!(expected.map(|(rank, name, wins)| json!({ "rank": rank, "name": name, "wins": wins })))
    );
}

#[test]
fn the_ranking_comes_in_pages_of_fifty() {
    let host = Host::start();
    let loser = host.register("Loser");
    for place in 0..51 {
        let winner = host.register(&format!("player {place}"));
        assert_eq!(walkover(&host, [Some(&winner), Some(&loser)]), Counted);
    }
    let [first, second] = [1, 2].map(|page| host.get(&format!("/api/ranking?page={page}")).1);
    assert_eq!((first["players"].as_array().unwrap().len(), &first["more"]), (50, &json!(true)));
    assert_eq!(
        second,
        json!({ "page": 2, "more": false, "players": [{ "rank": 1, "name": "player 50", "wins": 1 }] })
    );
    assert_eq!(
        ["0", "x", "99999999999999999999"].map(|page| host.get(&format!("/api/ranking?page={page}")).0),
        [400; 3]
    );
}

#[test]
fn a_second_try_with_the_same_key_gets_the_name_of_the_first() {
    let host = Host::start();
    let register =
        |name: &str, key: &str| host.post("/api/players", &json!({ "name": name, "key": key }).to_string());
    let key = "5a".repeat(32);
    for name in ["Dave", "Dave", "Dave2"] {
        assert_eq!(register(name, &key), (201, json!({ "name": "Dave", "key": key })));
    }
    assert_eq!([register("Dave", &"6b".repeat(32)).0, register("Eve", "short").0], [409, 422]);
    assert_eq!(host.try_name("Dave2").0, 201);
}

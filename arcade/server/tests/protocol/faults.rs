use crate::boards::{snake, upload};
use crate::client::{Client, walkover};
use crate::host::{Host, command, from, is_workerd, request, send};
use hotarubi_core::{Recording, Rng};
use hotarubi_rooms::protocol::{Ranked, Up};
use serde_json::json;
use std::time::Duration;

#[test]
fn a_kill_at_any_moment_loses_nothing_acknowledged_and_doubles_nothing() {
    let (mut host, mut rng) = (Host::start(), Rng::new(1));
    let (mut names, mut wins) = (Vec::new(), Vec::new());
    for round in 0..12 {
        let winner = format!("winner {round}");
        let keys = [host.register(&winner), host.register(&format!("loser {round}"))];
        let [mut first, mut second] = Client::pair(&host, &host.new_room(), [Some(&keys[0]), Some(&keys[1])]);
        let address = host.address.clone();
        let registering = std::thread::spawn(move || {
            let register = |name: &String| {
                let (body, client) = (json!({ "name": name }).to_string(), format!("192.0.2.{}", 10 + round));
                request(&address, "POST", "/api/players", &from(&client), &body)
                    .is_ok_and(|reply| reply.0 == 201)
            };
            (0..4).map(|count| format!("name {round} {count}")).take_while(register).collect::<Vec<_>>()
        });
        second.say(Up::Leave);
        // From before the win is heard of to after it is acknowledged, on any machine.
        match round % 4 {
            3 => wins.push((winner.clone(), first.try_ranked().is_some())),
            _ => std::thread::sleep(Duration::from_micros(64 << rng.below(10))),
        }
        host.kill();
        wins.push((winner, first.try_ranked() == Some(Ranked::Counted)));
        names.extend(registering.join().unwrap());
        host.restart();
    }
    // A Durable Object reports again any win that it had no answer for.
    std::thread::sleep(Duration::from_secs(if is_workerd() { 6 } else { 0 }));
    let ranking = host.ranking();
    let ranking = ranking.as_array().unwrap();
    assert!(ranking.iter().all(|row| row["wins"] == 1), "{ranking:?}");
    wins.retain(|win| win.1);
    assert!(wins.len() >= 3 && wins.iter().all(|win| ranking.iter().any(|row| row["name"] == win.0)));
    for name in names {
        let body = json!({ "name": name }).to_string();
        assert_eq!(request(&host.address, "POST", "/api/players", &from("192.0.2.9"), &body).unwrap().0, 409);
    }
}

fn folder_with(database: &[u8]) -> Option<tempfile::TempDir> {
    if is_workerd() {
        hotarubi_test_support::skip(
            "workerd opens no database file, and the native server has the same schema",
        );
        return None;
    }
    let dir = tempfile::tempdir().unwrap();
    std::fs::create_dir(dir.path().join("data")).unwrap();
    std::fs::write(dir.path().join("data/ranking.sqlite"), database).unwrap();
    Some(dir)
}

#[test]
fn a_database_of_version_1_opens_with_its_names_keys_and_wins_and_gains_boards() {
    let Some(dir) = folder_with(include_bytes!("fixtures/v1/ranking.sqlite")) else { return };
    let host = Host::start_in(dir);
    assert_eq!(host.try_name("ﾄﾞﾊﾟ").0, 409);
    let keys = [include_str!("fixtures/v1/key.txt"), &host.register("Nori")];
    assert_eq!(walkover(&host, keys.map(Some)), Ranked::Counted);
    assert_eq!(
        host.ranking(),
        json!(["Wakame", "ドパ"].map(|name| json!({ "rank": 1, "name": name, "wins": 1 })))
    );
    assert_eq!(upload(&host, keys[0].trim(), &snake(1, 600)).0, 201);
    assert_eq!(host.get("/api/boards/snake/normal").1["runs"].as_array().unwrap().len(), 1);
}

#[test]
fn a_database_of_version_2_opens_with_its_runs_recordings_and_seeds() {
    let Some(dir) = folder_with(include_bytes!("fixtures/v2/ranking.sqlite")) else { return };
    let host = Host::start_in(dir);
    let run = json!({ "id": 1, "name": "ドパ", "rank": 1, "score": 100, "ticks": 900 });
    assert_eq!(host.get("/api/boards/snake/normal").1["runs"], json!([run]));
    assert_eq!(host.get("/api/boards/snake/normal?day=20000").1["seed"], "56415136366921423");
    let file = send(&host.address, "GET", "/api/runs/1", &[], &[]).unwrap();
    assert_eq!(Recording::from_bytes(file.body()).unwrap().ticks(), 900);
}

#[test]
fn a_newer_or_foreign_database_is_refused_and_left_untouched() {
    let Some(dir) = folder_with(include_bytes!("fixtures/v1/ranking.sqlite")) else { return };
    let file = dir.path().join("data/ranking.sqlite");
    rusqlite::Connection::open(&file).unwrap().execute_batch("INSERT INTO schema VALUES (99)").unwrap();
    for (bytes, cause) in [(std::fs::read(&file).unwrap(), "newer server"), (vec![7; 4096], "not a database")]
    {
        std::fs::write(&file, &bytes).unwrap();
        let output = command(dir.path()).output().unwrap();
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause));
        assert_eq!(std::fs::read(&file).unwrap(), bytes);
    }
}

#[test]
fn an_emptied_damaged_or_unwritable_database_is_refused_with_the_cause() {
    let whole = include_bytes!("fixtures/v1/ranking.sqlite");
    let mut zeroed = whole.to_vec();
    zeroed[2 * 4096..5 * 4096].fill(0);
    for (bytes, cause) in
        [(&[][..], "it is empty"), (&zeroed, "it is damaged"), (whole, "cannot be written to")]
    {
        let Some(dir) = folder_with(bytes) else { return };
        // Root may write to any folder, so the journal is blocked another way.
        #[cfg(unix)]
        std::os::unix::fs::symlink("gone/journal", dir.path().join("data/ranking.sqlite-journal")).unwrap();
        let output = command(dir.path()).output().unwrap();
        let log = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && log.contains(cause), "{log}");
        assert_eq!(std::fs::read(dir.path().join("data/ranking.sqlite")).unwrap(), bytes);
    }
}

#[test]
fn a_match_and_the_ranking_outlast_panics_in_the_worker() {
    if !is_workerd() {
        return hotarubi_test_support::skip("a panic in the native server ends only its own request");
    }
    let host = Host::start();
    let keys = ["Ao", "Beni"].map(|name| host.register(name));
    let [mut first, mut second] = Client::pair(&host, &host.new_room(), [Some(&keys[0]), Some(&keys[1])]);
    for _ in 0..3 {
        assert_eq!(host.get("/api/panic").0, 500);
    }
    second.say(Up::Leave);
    assert_eq!(first.try_ranked(), Some(Ranked::Counted));
    assert_eq!(host.ranking()[0]["name"], "Ao");
    assert!(host.log().contains("restored from storage"), "the room was not made again");
}

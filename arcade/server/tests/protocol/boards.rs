//! Scores that the server finds for itself.

use crate::client::Client;
use crate::fragile;
use crate::host::{ADMIN, HOME, Host, PAGE, RUN_MINUTES, from, is_workerd, send};
use hotarubi_core::{Action, Cartridge, Checksum, Config, Recording, Run, Saves, Start};
use hotarubi_rooms::protocol::{Ranked, Up};
use serde_json::{Value, json};

const SNAKE: &str = "/api/boards/snake/normal";

pub fn played(cartridge: &Cartridge, start: Start, ticks: u32) -> Run {
    let mut run = Run::new(cartridge, start);
    run.steps(ticks);
    run
}

pub fn snake(seed: u64, ticks: u32) -> Run {
    played(&snake::cartridge(), Start::new(seed).bot(), ticks)
}

fn try_upload(address: &str, key: &str, bytes: &[u8]) -> Option<(u16, Value)> {
    let authorization = format!("Bearer {key}");
    let headers = [&from(HOME)[..], &[("authorization", &*authorization)]].concat();
    let answer = send(address, "POST", "/api/boards", &headers, bytes).ok()?;
    Some((answer.status().as_u16(), serde_json::from_slice(answer.body()).unwrap()))
}

pub fn upload(host: &Host, key: &str, run: &Run) -> (u16, Value) {
    try_upload(&host.address, key, &run.recording().to_bytes()).unwrap()
}

fn refusal(host: &Host, key: &str, bytes: &[u8]) -> (u16, String) {
    let (status, body) = try_upload(&host.address, key, bytes).unwrap();
    (status, body["error"].as_str().unwrap_or_else(|| panic!("{body}")).into())
}

fn column(host: &Host, path: &str, name: &str) -> Vec<Value> {
    host.get(path).1["runs"].as_array().unwrap().iter().map(|run| run[name].clone()).collect()
}

fn fragile_run(saves: &Saves, press: Option<Action>) -> Run {
    let cartridge = fragile::cartridge(false);
    let page = &cartridge.loads().0[0];
    page.receive(&page.next_wanted().unwrap(), Ok(PAGE.into()));
    let mut run = Run::new(&cartridge, Start::new(1).saves(saves));
    press.into_iter().for_each(|action| run.tap(action));
    run.steps(3);
    run
}

#[test]
fn a_run_is_played_ranked_listed_and_can_be_watched() {
    let host = Host::start();
    let keys = ["Ao", "<b>Beni"].map(|name| host.register(name));
    let [short, long] = [snake(1, 600), snake(2, 2400)];
    assert!(0 < short.score() && short.score() < long.score());
    let (status, first) = upload(&host, &keys[0], &short);
    assert_eq!((status, &first["score"], &first["rank"]), (201, &json!(short.score()), &json!(1)), "{first}");
    assert_eq!(upload(&host, &keys[1], &long).1["rank"], 1);
    assert_eq!(column(&host, SNAKE, "name"), ["<b>Beni", "Ao"]);
    assert_eq!(column(&host, SNAKE, "score"), [long.score(), short.score()]);
    assert_eq!(column(&host, SNAKE, "rank"), [1, 2]);
    let listed = send(&host.address, "GET", &format!("/api/runs/{}", first["id"]), &[], &[]).unwrap();
    assert_eq!(Recording::from_bytes(listed.body()).unwrap(), short.recording());
    for other in ["/api/boards/breakout/normal", "/api/boards/snake/normal?version=9"] {
        assert_eq!(host.get(other).1["runs"], json!([]));
    }
    for (path, error) in [("snake/other", "board"), ("duel/online", "board"), ("snake/normal?page=0", "page")]
    {
        assert_eq!(host.get(&format!("/api/boards/{path}")).1["error"], error);
    }
}

#[test]
fn equal_scores_share_a_rank_across_pages() {
    let host = Host::start();
    let key = host.register("Ao");
    upload(&host, &key, &snake(0, 600));
    (1..=52).for_each(|seed| assert_eq!(upload(&host, &key, &snake(seed, 1)).1["rank"], 2));
    assert_eq!((column(&host, SNAKE, "rank").len(), &host.get(SNAKE).1["more"]), (50, &json!(true)));
    assert_eq!(column(&host, &format!("{SNAKE}?page=2"), "rank"), [2; 3]);
}

#[test]
fn a_run_on_the_days_seed_is_on_both_tables_and_tomorrows_is_not_told() {
    let host = Host::start();
    let (key, today) = (host.register("Ao"), host.get(&format!("{SNAKE}?day=today")).1);
    let (seed, day) = (today["seed"].as_str().unwrap().parse().unwrap(), today["day"].as_u64().unwrap());
    assert_eq!(upload(&host, &key, &snake(1, 2400)).1["day_rank"], Value::Null);
    let listed = upload(&host, &key, &snake(seed, 60)).1;
    assert_eq!((&listed["rank"], &listed["day_rank"]), (&json!(2), &json!(1)));
    assert_eq!(column(&host, &format!("{SNAKE}?day={day}"), "id"), [listed["id"].clone()]);
    assert_ne!(host.get(&format!("{SNAKE}?day={}", day - 1)).1["seed"], today["seed"]);
    assert_eq!(host.get(&format!("{SNAKE}?day={}", day + 2)).0, 400);
}

#[test]
fn a_race_is_ranked_by_its_time_and_only_if_it_was_won() {
    let host = Host::start();
    let (key, cartridge) = (host.register("Ao"), blocks::cartridge());
    let race = cartridge.spec().modes.iter().find(|mode| mode.is_race).unwrap().name;
    let runs = [1, 2].map(|seed| played(&cartridge, Start::new(seed).mode(race).bot(), 18_000));
    runs.iter().for_each(|run| assert_eq!(upload(&host, &key, run).0, 201));
    let mut times = runs.each_ref().map(Run::ticks);
    times.sort();
    assert_eq!(column(&host, &format!("/api/boards/blocks/{race}"), "ticks"), times);
    let unfinished = played(&cartridge, Start::new(3).mode(race).bot(), 60);
    assert_eq!(upload(&host, &key, &unfinished).1["error"], "unfinished");
}

#[test]
fn each_bad_recording_is_refused_by_name_and_lists_nothing() {
    let host = Host::start();
    let (key, listed) = (host.register("Ao"), snake(1, 600));
    assert_eq!(upload(&host, &key, &listed).0, 201);
    let bytes = |run: &Run| run.recording().to_bytes();
    let whole = bytes(&snake(2, 600));
    let mut damaged = whole.clone();
    *damaged.last_mut().unwrap() ^= 1;
    let stranger = Cartridge::new(Config::new("stranger"), |_| Idle);
    let newer_rules = Cartridge::new(Config::new("snake").rules_version(99), |_| Idle);
    // It says that it is Snake, and its checksums are of something else.
    let forged = Cartridge::new(Config::new("snake"), |_| Idle);
    // The listed run again, in a file with more checksums.
    let mut padded = Run::new(&snake::cartridge(), Start::new(1).bot());
    padded.check_every_tick();
    padded.steps(600);
    for (body, status, error) in [
        (whole[..whole.len() / 2].to_vec(), 422, "cut-off"),
        (Vec::new(), 422, "cut-off"),
        (damaged, 422, "damaged"),
        (b"{\"score\": 999999}".to_vec(), 422, "foreign"),
        (bytes(&played(&stranger, Start::new(1), 60)), 422, "foreign"),
        (bytes(&played(&newer_rules, Start::new(1), 60)), 422, "rules"),
        (bytes(&played(&duel::cartridge(), Start::new(1).mode("online"), 60)), 422, "mode"),
        (bytes(&played(&forged, Start::new(1), RUN_MINUTES * 3600 + 1)), 422, "too-long"),
        (vec![1; (4 << 20) + 1], 413, "too-large"),
        (bytes(&played(&forged, Start::new(1), 120)), 422, "checksum"),
        (bytes(&listed), 409, "duplicate"),
        (bytes(&padded), 409, "duplicate"),
    ] {
        assert_eq!(refusal(&host, &key, &body), (status, error.into()));
    }
    assert_eq!(refusal(&host, &"0".repeat(64), &whole), (401, "key".into()));
    assert_eq!(host.post("/api/boards", "x").1["error"], "key");
    assert_eq!(column(&host, SNAKE, "score"), [listed.score()]);
}

#[derive(Checksum)]
struct Idle;

impl hotarubi_core::Game for Idle {
    fn update(&mut self, _: &mut hotarubi_core::Tick) {}

    fn draw(&self, _: &mut hotarubi_core::Frame) {}
}

#[test]
fn only_the_admin_removes_a_run_and_it_cannot_be_sent_again() {
    let host = Host::start();
    let (key, run) = (host.register("Ao"), snake(1, 600));
    let path = format!("/api/runs/{}", upload(&host, &key, &run).1["id"]);
    let remove = |key: &str| {
        let headers = [("authorization", &*format!("Bearer {key}"))];
        send(&host.address, "DELETE", &path, &headers, &[]).unwrap().status().as_u16()
    };
    assert_eq!([&key, "", ADMIN, ADMIN].map(remove), [403, 403, 200, 404]);
    assert_eq!((&host.get(SNAKE).1["runs"], host.get(&path).0), (&json!([]), 404));
    assert_eq!(upload(&host, &key, &run).0, 409);
}

#[test]
fn a_game_that_panics_or_never_ends_harms_no_match_and_no_later_check() {
    let host = Host::start_fragile();
    let keys = ["Ao", "Beni"].map(|name| host.register(name));
    let [mut first, mut second] = Client::pair(&host, &host.new_room(), [Some(&keys[0]), Some(&keys[1])]);
    let refused = |saves, press| upload(&host, &keys[0], &fragile_run(saves, press)).1["error"].clone();
    let (none, mut saved) = (Saves::new(), Saves::new());
    saved.save(&fragile::Coins(9_999)).unwrap();
    assert_eq!(refused(&none, Some(Action::UP)), "panic");
    assert_eq!(refused(&saved, None), "save");
    // A local workerd has no limit on the processor's time.
    if !is_workerd() {
        assert_eq!(refused(&none, Some(Action::DOWN)), "too-costly");
    }
    assert_eq!(upload(&host, &keys[0], &fragile_run(&none, None)).1["score"], PAGE.len());
    second.say(Up::Leave);
    assert_eq!(first.try_ranked(), Some(Ranked::Counted));
}

#[test]
fn no_acknowledged_score_is_lost_to_a_kill() {
    let mut host = Host::start();
    let (key, mut acknowledged) = (host.register("Ao"), Vec::new());
    for round in 0..3 {
        let recordings: Vec<_> =
            (0..12).map(|run| snake(12 * round + run, 120).recording().to_bytes()).collect();
        let (address, key, (tell, told)) = (host.address.clone(), key.clone(), std::sync::mpsc::channel());
        let uploads = std::thread::spawn(move || {
            let answers = recordings.iter().map_while(|bytes| try_upload(&address, &key, bytes));
            answers.for_each(|(_, answer)| tell.send(answer["id"].as_u64().unwrap()).unwrap());
        });
        // The next is then on its way.
        acknowledged.extend(told.iter().take(2 + round as usize));
        host.kill();
        uploads.join().unwrap();
        acknowledged.extend(told);
        host.restart();
    }
    let listed = column(&host, SNAKE, "id");
    assert!(acknowledged.len() >= 9 && acknowledged.iter().all(|&id| listed.contains(&id.into())));
    assert!(listed.iter().all(|id| host.get(&format!("/api/runs/{id}")).0 == 200));
}

#[test]
fn a_page_on_an_allowed_origin_may_read_every_answer_and_no_other_may() {
    let host = Host::start();
    let ask = |method, path, origin| {
        let answer = send(&host.address, method, path, &[("origin", origin)], &[]).unwrap();
        let header = |name| answer.headers().get(name).map(|value| value.to_str().unwrap().to_owned());
        (
            answer.status().as_u16(),
            header("access-control-allow-origin"),
            header("access-control-allow-headers"),
        )
    };
    let allowed = crate::host::ALLOWED_ORIGIN;
    for (method, path, status) in
        [("OPTIONS", "/api/boards", 200), ("GET", SNAKE, 200), ("GET", "/api/runs/7", 404)]
    {
        assert_eq!(
            ask(method, path, allowed),
            (status, Some(allowed.into()), Some("authorization, content-type".into()))
        );
        assert_eq!(ask(method, path, "https://other.example"), (403, None, None));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_check_takes_only_idle_time() {
    let mut check = std::process::Command::new(env!("CARGO_BIN_EXE_arcade-server"));
    let mut check = check.arg("--check-stdin").stdin(std::process::Stdio::piped()).spawn().unwrap();
    // The 41st field is the scheduling policy, and 5 is SCHED_IDLE.
    let is_idle = |_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        std::fs::read_to_string(format!("/proc/{}/stat", check.id())).unwrap().split(' ').nth(40) == Some("5")
    };
    let became_idle = (0..1_200).any(is_idle);
    check.kill().and_then(|()| check.wait()).unwrap();
    assert!(became_idle);
}

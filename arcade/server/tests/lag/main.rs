//! Whole duels between two real clients and a real room, over a simulated network.
//! `HOTARUBI_MATCHES=10000` runs more of them, and `--nocapture` shows the counts.

mod player;
mod venue;

use hotarubi_core::Rng;
use hotarubi_together::link::Weather;
use player::Player;
use venue::Venue;

#[derive(Debug, Default)]
struct Tally {
    seconds: u64,
    verdicts: usize,
    shields: usize,
    refused_shields: usize,
    reconnections: u64,
    messages: usize,
    writes: usize,
    alarms: usize,
}

fn play(seed: u64, longest_stall: u32, tally: &mut Tally) {
    let mut rng = Rng::new(seed);
    let mut venue = Venue::new();
    let mut players = [0, 1].map(|side| {
        let weather = Weather { one_way: rng.below(151), jitter: rng.below(31), longest_stall };
        Player::new(side, weather, Rng::new(rng.bits()))
    });
    let mut now = 0;
    while !players.iter().all(|player| player.replica.ending().is_some()) {
        now += 1;
        assert!(now < 150_000, "seed {seed}: the match never ended");
        venue.pass_time(now, &mut players, rng.below(5_000) == 0);
        players.iter_mut().for_each(|player| player.pass_time(now));
    }

    let (truth, shown, ending) = venue.replay(now);
    for player in &players {
        assert_eq!(player.replica.ending(), Some(ending), "seed {seed}");
        assert_eq!(player.shown, shown, "seed {seed}: a verdict on screen was not the room's");
        assert_eq!(player.replica.settled(), &truth, "seed {seed}");
        tally.shields += player.shields.len();
        tally.refused_shields += player.refused_shields;
        tally.reconnections += player.sockets - 1;
    }
    tally.seconds += now / 1000;
    tally.verdicts += shown.len();
    tally.messages += venue.messages;
    tally.writes += venue.writes;
    tally.alarms += venue.alarms;
}

fn play_many(share: u64, longest_stall: u32) -> Tally {
    let matches = std::env::var("HOTARUBI_MATCHES").map_or(500, |count| count.parse().unwrap()) / share;
    let mut tally = Tally::default();
    (0..matches).for_each(|seed| play(seed, longest_stall, &mut tally));
    println!("{matches} matches, stalls of up to {longest_stall} ms: {tally:?}");
    assert!(tally.verdicts as u64 > 4 * matches && tally.shields as u64 > 2 * matches);
    tally
}

#[test]
fn everyone_agrees_and_timely_shields_count() {
    let tally = play_many(1, 240);
    assert!(tally.refused_shields * 1000 < tally.shields, "{tally:?}");
}

#[test]
fn everyone_still_agrees_through_stalls_of_seconds() {
    let tally = play_many(4, 5_000);
    assert!(tally.refused_shields > 0 && tally.reconnections > 0, "{tally:?}");
}

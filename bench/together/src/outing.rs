//! One run with everything going wrong, and whether all its players ended with the same one.

use crate::client::{Client, Machine};
use crate::link::Weather;
use crate::venue::Venue;
use hotarubi_core::{Cartridge, Rng, Run, Start};
use hotarubi_rooms::party::messages::End;

/// Each player has a mishap about this often.
const MISHAP_GAP: u32 = 15_000;
/// After the last of those, everyone has this long to be back in the run.
const CALM: u64 = 30_000;
/// The last messages then arrive and are played within this, which is before a client would give its socket up.
const LAST_WORDS: u64 = 1_500;

#[derive(Clone, Copy)]
pub struct Plan {
    pub players: u8,
    pub seconds: u32,
    /// Whether the game's real cost decides who rolls back. Otherwise it is free, but on the slow machines.
    pub is_timed: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub runs: u32,
    /// Runs in which the room saw two checksums, two recordings differ, or one does not replay.
    pub splits: u32,
    /// Runs that somebody was still not back in at the end.
    pub stranded: u32,
    pub ticks: u64,
    /// The most for one player over one run, both ways, snapshots aside.
    pub bytes_per_second: f64,
    pub snapshot_bytes: usize,
    pub snapshots: u32,
    pub rollbacks: u64,
    pub reconnections: u64,
}

impl Tally {
    pub fn add(&mut self, other: Self) {
        self.runs += other.runs;
        self.splits += other.splits;
        self.stranded += other.stranded;
        self.ticks += other.ticks;
        self.bytes_per_second = self.bytes_per_second.max(other.bytes_per_second);
        self.snapshot_bytes += other.snapshot_bytes;
        self.snapshots += other.snapshots;
        self.rollbacks += other.rollbacks;
        self.reconnections += other.reconnections;
    }
}

fn seat_clients(cartridge: &Cartridge, plan: Plan, rng: &mut Rng) -> Vec<Client> {
    // In one run of three all is calm but the lag, which is when the most is sent.
    let longest_stall = [240, 240, 5_000][rng.below(3) as usize];
    let mut clients = Vec::new();
    for token in 0..plan.players {
        let weather = Weather { one_way: rng.below(151), jitter: rng.below(31), longest_stall };
        let frames_a_second = [30.0, 60.0, 60.0, 144.0][rng.below(4) as usize];
        let slowness = if rng.chance(0.5) { 0.004 } else { 0.0 };
        let machine = Machine { frames_a_second, slowness, is_timed: plan.is_timed };
        let client = clients.push_mut(Client::new(cartridge, token, weather, machine, rng));
        if token >= 2 && rng.chance(0.2) {
            client.gone_until = rng.below(plan.seconds * 700).into();
        }
    }
    clients
}

fn have_mishap(client: &mut Client, now: u64, rng: &mut Rng, tally: &mut Tally) {
    match rng.below(3) {
        0 => client.cut(),
        1 => client.hidden_until = now + u64::from(rng.below(10_000)),
        _ => {
            tally.snapshots += std::mem::take(&mut client.lockstep.snapshots);
            tally.rollbacks += u64::from(std::mem::take(&mut client.lockstep.rollbacks));
            client.reload(now + u64::from(300 + rng.below(2_000)));
        }
    }
}

/// One who came back only after the end has no run, and nothing to wait for.
fn is_settled(client: &Client, now: u64) -> bool {
    let (party, is_awake) = (&client.session.party, now > client.hidden_until.max(client.gone_until));
    match (&client.run, &party.course) {
        (Some(run), Some(course)) if course.end.is_none() && !run.is_over() => {
            is_awake && client.session.is_open() && course.is_present() && run.ticks() + 30 > course.closed()
        }
        (Some(run), Some(course)) => run.is_over() || run.ticks() >= course.closed(),
        _ => false,
    }
}

pub fn play(cartridge: &Cartridge, plan: Plan, seed: u64) -> Tally {
    let (mut rng, mut tally) = (Rng::new(seed), Tally { runs: 1, ..Tally::default() });
    let clients = seat_clients(cartridge, plan, &mut rng);
    let mut venue = Venue::new(cartridge, 4, rng.bits(), clients);
    venue.start();
    let (has_mishaps, began) = (rng.chance(2.0 / 3.0), venue.now);
    let end_of = |client: &Client| client.session.party.course.as_ref().and_then(|course| course.end);
    let has_ended = |venue: &Venue| venue.clients.iter().any(|client| end_of(client).is_some());
    while venue.now < began + 1000 * u64::from(plan.seconds) && !has_ended(&venue) {
        venue.pass_millisecond(true);
        if has_mishaps && rng.below(MISHAP_GAP) < plan.players.into() {
            let client = &mut venue.clients[rng.below(plan.players.into()) as usize];
            have_mishap(client, venue.now, &mut rng, &mut tally);
        }
    }
    let seconds = (venue.now - began) as f64 / 1000.0;
    tally.bytes_per_second =
        venue.clients.iter().map(|client| client.bytes as f64 / seconds).fold(0.0, f64::max);

    venue.clients.iter_mut().for_each(|client| client.link.calm(venue.now));
    venue.wait(6_000);
    let are_settled = |venue: &Venue| {
        venue
            .clients
            .iter()
            .all(|client| is_settled(client, venue.now) || client.run.is_none() && has_ended(venue))
    };
    tally.stranded = venue.wait_for(CALM, are_settled).is_none().into();
    (0..LAST_WORDS).for_each(|_| venue.pass_millisecond(false));

    let recordings: Vec<_> =
        venue.clients.iter().flat_map(|client| &client.run).map(Run::recording).collect();
    let mut replay = Run::new(cartridge, Start::new(0));
    replay.replay(recordings[0].clone()).expect("it is this game's");
    replay.steps(u32::MAX);
    let was_said = venue.clients.iter().any(|client| matches!(end_of(client), Some(End::Split(_))));
    let differ = recordings.iter().any(|recording| *recording != recordings[0]);
    tally.splits = (was_said || differ || replay.diverged_by().is_some()).into();
    if tally.splits > 0 {
        let ends = Vec::from_iter(
            venue.clients.iter().flat_map(|client| &client.run).map(|run| (run.ticks(), run.checksum())),
        );
        eprintln!(
            "seed {seed}: said {was_said}, diverged by {:?}, ticks and checksums {ends:?}",
            replay.diverged_by()
        );
    }
    tally.ticks = replay.ticks().into();
    for client in &venue.clients {
        tally.snapshot_bytes += client.snapshot_bytes;
        tally.snapshots += client.lockstep.snapshots;
        tally.rollbacks += u64::from(client.lockstep.rollbacks);
        tally.reconnections += client.sockets - 1;
    }
    tally
}

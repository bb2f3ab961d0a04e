//! The clock and the log of one run: it puts every input on a tick, and compares checksums.

use crate::clock::{TICK_RATE, tick_at};
use crate::party::messages::{BEAT_TICKS, Deed, End, Entry, News, Report, SLOW_BEAT_TICKS};
use hotarubi_core::host::MAX_PLAYERS;
use std::collections::VecDeque;

/// Milliseconds from the first player's coming to the first tick, in which the others build their games.
const LEAD_MS: u64 = 1_000;
/// An input is for at most this many ticks after the room's own.
const MAX_EARLY: u32 = 60;
/// A player whose last checksum is this many ticks old is away. They send one each second.
const MAX_BEHIND: u32 = 240;
const KEPT_CHECKSUMS: usize = 16;
/// An hour and a half of four thumbs that never rest.
const MAX_LOG_BYTES: usize = 8 << 20;
const MAX_TICKS: u32 = 6 * 3600 * TICK_RATE as u32;
const ABANDONED_MS: u64 = 5 * 60_000;
/// While it stands still a host is still kept awake this often, since the run is only in memory.
const IDLE_BEAT_MS: u64 = 1_000;
const HISTORY_PIECE_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Default)]
struct Player {
    is_present: bool,
    /// The tick of their last entry, and of their last checksum.
    last_tick: u32,
    reached: u32,
    has_finished: bool,
    foresees: bool,
}

pub struct Relay {
    pub number: u32,
    pub end: Option<End>,
    seed: u64,
    at: Option<u64>,
    closed: u32,
    log: Vec<u8>,
    players: [Player; MAX_PLAYERS],
    /// The first that came for each of the latest ticks.
    checksums: VecDeque<(u32, u64)>,
    /// What the clients have been told: the time of tick 0, how much of the log, and the closed tick.
    told_at: Option<u64>,
    told_bytes: usize,
    told_closed: u32,
    played_at: u64,
    woken_at: u64,
}

fn time_of(tick: u32) -> u64 {
    (u64::from(tick) * 1000).div_ceil(TICK_RATE as u64)
}

impl Relay {
    pub fn new(number: u32, seed: u64, now: u64) -> Self {
        Self {
            number,
            end: None,
            seed,
            at: None,
            closed: 0,
            log: Vec::new(),
            players: Default::default(),
            checksums: VecDeque::new(),
            told_at: None,
            told_bytes: 0,
            told_closed: 0,
            played_at: now,
            woken_at: now,
        }
    }

    /// Whether the seat's player is in the run, and has yet to see its end.
    pub fn is_playing(&self, seat: usize) -> bool {
        self.end.is_none() && self.players[seat].is_present && !self.players[seat].has_finished
    }

    pub fn has_players(&self) -> bool {
        (0..MAX_PLAYERS).any(|seat| self.is_playing(seat))
    }

    /// Closes the ticks that are due, and sends away whoever has fallen behind.
    pub fn pass_time(&mut self, now: u64) {
        self.woken_at = now;
        if self.end.is_some() {
            return;
        }
        if let Some(at) = self.at {
            self.closed = self.closed.max(tick_at(at, now).clamp(0, MAX_TICKS.into()) as u32);
            self.played_at = now;
        }
        for seat in 0..MAX_PLAYERS {
            if self.is_playing(seat) && self.players[seat].reached + MAX_BEHIND < self.closed {
                self.send_away(seat);
            }
        }
        if self.closed == MAX_TICKS || self.log.len() > MAX_LOG_BYTES {
            self.end = Some(End::TooLong);
        } else if now > self.played_at + ABANDONED_MS {
            self.end = Some(End::Abandoned);
        }
    }

    fn write(&mut self, seat: usize, wanted: u32, deed: Deed) {
        let player = &mut self.players[seat];
        player.last_tick = wanted.clamp(self.closed + 1, self.closed + MAX_EARLY).max(player.last_tick);
        let entry = Entry { seat: seat as u8, tick: player.last_tick, deed };
        self.log =
            postcard::to_extend(&entry, std::mem::take(&mut self.log)).expect("an entry can be written");
    }

    pub fn let_in(&mut self, seat: usize, now: u64) {
        if self.end.is_some() || self.players[seat].is_present {
            return;
        }
        let lead = if self.closed == 0 { LEAD_MS } else { 0 };
        self.at.get_or_insert((now + lead).saturating_sub(time_of(self.closed)));
        self.players[seat] = Player {
            is_present: true,
            reached: self.closed,
            has_finished: false,
            foresees: false,
            ..self.players[seat]
        };
        self.write(seat, 0, Deed::Came);
    }

    pub fn send_away(&mut self, seat: usize) {
        if self.end.is_none() && std::mem::take(&mut self.players[seat].is_present) {
            self.write(seat, 0, Deed::Went);
            self.stop_if_empty();
        }
    }

    /// One client's word does not end a run that others are still playing.
    fn stop_if_empty(&mut self) {
        if !self.has_players() {
            self.at = None;
            if self.players.iter().any(|player| player.has_finished) {
                self.end.get_or_insert(End::Over);
            }
        }
    }

    pub fn input(&mut self, seat: usize, tick: u32, events: &[u8]) {
        if self.is_playing(seat) {
            self.write(seat, tick, Deed::Input(events));
        }
    }

    pub fn report(&mut self, seat: usize, Report { tick, checksum, is_last, foresees, .. }: Report) {
        if self.end.is_some() || tick > self.closed {
            return;
        }
        match self.checksums.iter().find(|known| known.0 == tick) {
            Some(known) if known.1 != checksum => self.end = Some(End::Split(tick)),
            Some(_) => {}
            None => self.checksums.push_back((tick, checksum)),
        }
        if self.checksums.len() > KEPT_CHECKSUMS {
            self.checksums.pop_front();
        }
        let player = &mut self.players[seat];
        player.foresees = foresees;
        player.reached = player.reached.max(tick);
        if is_last {
            player.has_finished = true;
            self.stop_if_empty();
        }
    }

    fn beat(&self) -> u32 {
        let is_awaited = (0..MAX_PLAYERS).any(|seat| self.is_playing(seat) && !self.players[seat].foresees);
        if is_awaited { BEAT_TICKS } else { SLOW_BEAT_TICKS }
    }

    pub fn heading(&self) -> News {
        News::Run { number: self.number, seed: self.seed, at: self.at }
    }

    /// What every client has yet to be told.
    pub fn news(&mut self) -> [Option<News>; 2] {
        let heading = (std::mem::replace(&mut self.told_at, self.at) != self.at).then(|| self.heading());
        let gap = if self.at.is_some() && self.end.is_none() { self.beat() } else { 1 };
        if self.told_bytes == self.log.len() && self.closed < self.told_closed + gap {
            return [heading, None];
        }
        let ticks = News::Ticks { closed: self.closed, log: self.log[self.told_bytes..].into() };
        self.told_bytes = self.log.len();
        self.told_closed = self.closed;
        [heading, Some(ticks)]
    }

    /// What the others have been told, for a client that has `heard` bytes of it.
    pub fn history(&self, heard: usize) -> Vec<News> {
        let missed = self.log.get(heard..self.told_bytes).unwrap_or_default();
        let pieces =
            missed.chunks(HISTORY_PIECE_BYTES).map(|piece| News::Ticks { closed: 0, log: piece.into() });
        pieces.chain([News::Ticks { closed: self.told_closed, log: Vec::new() }]).collect()
    }

    pub fn beat_at(&self) -> Option<u64> {
        let due =
            self.at.map_or(self.woken_at + IDLE_BEAT_MS, |at| at + time_of(self.told_closed + self.beat()));
        self.end.is_none().then_some(due)
    }
}

//! One run as a client has been told it, with its own input that the room has yet to place.

use super::messages::{Deed, End, Entry, Report};
use hotarubi_core::Run;
use hotarubi_core::host::{Event, MAX_PLAYERS};
use std::collections::VecDeque;

pub struct Course {
    pub number: u32,
    pub seed: u64,
    pub seat: u8,
    pub end: Option<End>,
    pub(super) at: Option<u64>,
    pub(super) closed: u32,
    pub(super) log: Vec<u8>,
    /// How much of the log has been read. A long one comes in pieces, which may end within an entry.
    read: usize,
    /// For each seat, the tick of each of its entries, and where that is in the log.
    entries: [Vec<(u32, u32)>; MAX_PLAYERS],
    /// Whether the player is in the run, by the room's last word.
    pub(super) is_present: bool,
    /// Whether they have come since the run was last told what they hold down.
    pub(super) has_come: bool,
    /// Each with the tick that was asked for.
    pub(super) unplaced: VecDeque<(u32, Vec<u8>)>,
    /// The first tick for which something has come that was not foreseen.
    pub(super) surprise: Option<u32>,
    /// It is sent again on each new socket.
    pub(super) last_report: Option<Report>,
}

impl Course {
    pub(super) fn new(number: u32, seed: u64, seat: u8) -> Self {
        Self {
            number,
            seed,
            seat,
            end: None,
            at: None,
            closed: 0,
            log: Vec::new(),
            read: 0,
            entries: Default::default(),
            is_present: false,
            has_come: false,
            unplaced: VecDeque::new(),
            surprise: None,
            last_report: None,
        }
    }

    /// The last tick whose input is final.
    pub fn closed(&self) -> u32 {
        self.closed
    }

    pub fn is_present(&self) -> bool {
        self.is_present
    }

    pub(super) fn hear(&mut self, closed: u32, more: &[u8]) {
        self.closed = self.closed.max(closed);
        self.log.extend_from_slice(more);
        while let Ok((entry, rest)) = postcard::take_from_bytes::<Entry>(&self.log[self.read..]) {
            let Entry { seat, tick, deed } = entry;
            if let Some(entries) = self.entries.get_mut(usize::from(seat)) {
                entries.push((tick, self.read as u32));
            }
            self.read = self.log.len() - rest.len();
            let mut was_foreseen = false;
            match deed {
                _ if seat != self.seat => {}
                Deed::Input(events) => {
                    let own = self.unplaced.pop_front_if(|(_, own)| own == events);
                    was_foreseen = own.is_some_and(|(asked, _)| asked == tick);
                }
                Deed::Came | Deed::Went => {
                    self.is_present = deed == Deed::Came;
                    self.has_come = self.is_present;
                    // The room has dropped these, and some may have been shown.
                    if let Some((asked, _)) = self.unplaced.drain(..).next() {
                        self.surprise = Some(self.surprise.map_or(asked, |first| first.min(asked)));
                    }
                }
            }
            if !was_foreseen {
                // A late input was shown on an earlier tick than it has been given.
                let shown = if seat == self.seat { 0 } else { tick };
                self.surprise = Some(self.surprise.map_or(shown, |first| first.min(shown)));
            }
        }
    }

    /// Fills `events` with what the room has put on `tick`, seat by seat.
    pub(super) fn placed(&self, tick: u32, run: &Run, events: &mut Vec<Event>) {
        events.clear();
        for (player, entries) in (0..).zip(&self.entries) {
            let first = entries.partition_point(|entry| entry.0 < tick);
            for &(_, start) in entries[first..].iter().take_while(|entry| entry.0 == tick) {
                match postcard::from_bytes(&self.log[start as usize..]).map(|entry: Entry| entry.deed) {
                    Ok(Deed::Input(bytes)) => read_events(bytes, player, run, events),
                    Ok(deed) => events.push(Event::Presence { player, is_present: deed == Deed::Came }),
                    Err(_) => {}
                }
            }
        }
    }

    /// The same with the player's own guess. Input that is overdue goes on the first tick that is open.
    pub(super) fn foreseen(&self, tick: u32, run: &Run, events: &mut Vec<Event>) {
        self.placed(tick, run, events);
        for (asked, bytes) in &self.unplaced {
            if tick == (*asked).max(self.closed + 1) {
                read_events(bytes, self.seat, run, events);
            }
        }
    }
}

/// Whatever the bytes say, they are this seat's, and every client passes over the same bad ones.
fn read_events(mut bytes: &[u8], seat: u8, run: &Run, events: &mut Vec<Event>) {
    while let Ok((event, rest)) = postcard::take_from_bytes(bytes) {
        events.extend(run.claim_event(event, seat));
        bytes = rest;
    }
}

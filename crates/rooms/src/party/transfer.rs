//! A snapshot's way from one player to another. Either side gives up by the clock, and the taker asks again.

use super::messages::{Ask, MAX_SNAPSHOT_BYTES, PART_BYTES, Part, WINDOW_PARTS};
use hotarubi_core::{Run, Snapshot};

/// Milliseconds between parts, which makes 2 MB a second. Any faster would queue in front of the giver's own input.
const PART_MS: u64 = 8;
const PARTS_AN_ANSWER: u32 = 8;
/// With no progress for this many milliseconds, the taker asks again. The giver waits for twice as long.
const PATIENCE_MS: u64 = 3_000;

struct Giving {
    transfer: u32,
    tick: u32,
    bytes: Vec<u8>,
    sent: u32,
    taken: u32,
    began_at: u64,
    heard_at: u64,
}

#[derive(Default)]
pub struct Transfers {
    /// The room wants a snapshot, which the next frame takes.
    pub asked: Option<u32>,
    giving: Option<Giving>,
    /// The parts so far, joined, and how many they are.
    taking: Option<(Part, u32)>,
    /// When to ask again.
    ask_at: u64,
}

impl Transfers {
    pub fn give(&mut self, run: &Run, now: u64, asks: &mut Vec<Ask>) {
        let mut snapshot = Snapshot::default();
        if let Some(transfer) = self.asked.take()
            && run.snapshot(&mut snapshot).is_ok()
        {
            let (tick, bytes) = (run.ticks(), snapshot.to_bytes());
            self.giving =
                Some(Giving { transfer, tick, bytes, sent: 0, taken: 0, began_at: now, heard_at: now });
        }
        let Some(giving) = &mut self.giving else { return };
        let due = (now.saturating_sub(giving.began_at) / PART_MS) as u32 + 1;
        let Giving { transfer, tick, .. } = *giving;
        let mut parts = giving.bytes.chunks(PART_BYTES).skip(giving.sent as usize);
        while giving.sent < due.min(giving.taken.saturating_add(WINDOW_PARTS))
            && let Some(bytes) = parts.next()
        {
            asks.push(Ask::Part(Part {
                transfer,
                tick,
                total: giving.bytes.len() as u32,
                bytes: bytes.into(),
            }));
            giving.sent += 1;
        }
        if parts.next().is_none() || now > giving.heard_at + 2 * PATIENCE_MS {
            self.giving = None;
        }
    }

    pub fn note_taken(&mut self, transfer: u32, parts: u32, now: u64) {
        if let Some(giving) = self.giving.as_mut().filter(|giving| giving.transfer == transfer) {
            giving.taken = parts;
            giving.heard_at = now;
        }
    }

    /// Asks for a snapshot, unless one is on its way.
    pub fn want(&mut self, now: u64, asks: &mut Vec<Ask>) {
        if now >= self.ask_at {
            self.ask_at = now + PATIENCE_MS;
            asks.push(Ask::WantSnapshot);
        }
    }

    pub fn take(&mut self, part: Part, now: u64, asks: &mut Vec<Ask>) {
        self.ask_at = now + PATIENCE_MS;
        self.taking.take_if(|(whole, _)| whole.transfer != part.transfer);
        let (whole, parts) = self.taking.get_or_insert_with(|| (Part { bytes: Vec::new(), ..part }, 0));
        if whole.bytes.len() < whole.total.min(MAX_SNAPSHOT_BYTES) as usize {
            whole.bytes.extend(part.bytes);
            *parts += 1;
        }
        if parts.is_multiple_of(PARTS_AN_ANSWER) {
            asks.push(Ask::Took { transfer: whole.transfer, parts: *parts });
        }
    }

    /// One that has come whole, and its tick.
    pub fn arrived(&mut self) -> Option<(u32, Snapshot)> {
        let (whole, _) = self.taking.take_if(|(whole, _)| whole.bytes.len() >= whole.total as usize)?;
        Some((whole.tick, Snapshot::from_bytes(&whole.bytes).ok()?))
    }
}

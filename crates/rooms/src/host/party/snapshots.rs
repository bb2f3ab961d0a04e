//! Who is sending a snapshot to whom. The room passes each part on, and keeps none.

use crate::host::Socket;
use crate::party::messages::{MAX_SNAPSHOT_BYTES, News, PART_BYTES, Part, WINDOW_PARTS};

/// A giver is left to one transfer, and a taker to one request, until it has stood still for this many milliseconds.
const REST_MS: u64 = 2_000;

struct Transfer {
    number: u32,
    giver: Socket,
    taker: Socket,
    passed: u32,
    taken: u32,
    is_done: bool,
    moved_at: u64,
}

#[derive(Default)]
pub struct Snapshots {
    transfers: Vec<Transfer>,
    count: u32,
}

/// A message, and who it is for.
type Letter = Option<(Socket, News)>;

impl Snapshots {
    /// `players` are those who are up to date. Each request goes to the next, in case one is at fault.
    pub fn ask(&mut self, taker: Socket, mut players: Vec<Socket>, now: u64) -> Letter {
        self.transfers.retain(|transfer| now < transfer.moved_at + REST_MS);
        let is_giving = |player| self.transfers.iter().any(|it| it.giver == player && !it.is_done);
        players.retain(|&player| player != taker && !is_giving(player));
        if players.is_empty() || self.transfers.iter().any(|transfer| transfer.taker == taker) {
            return None;
        }
        self.count += 1;
        let (number, giver) = (self.count, players[self.count as usize % players.len()]);
        self.transfers.push(Transfer {
            number,
            giver,
            taker,
            passed: 0,
            taken: 0,
            is_done: false,
            moved_at: now,
        });
        Some((giver, News::GiveSnapshot { transfer: number }))
    }

    pub fn pass_on(&mut self, giver: Socket, part: Part, now: u64) -> Letter {
        let transfer =
            self.transfers.iter_mut().find(|it| (it.number, it.giver) == (part.transfer, giver))?;
        if transfer.is_done || transfer.passed >= transfer.taken + WINDOW_PARTS {
            return None;
        }
        transfer.passed += 1;
        transfer.is_done = transfer.passed * PART_BYTES as u32 >= part.total.min(MAX_SNAPSHOT_BYTES);
        transfer.moved_at = now;
        Some((transfer.taker, News::Part(part)))
    }

    pub fn note_taken(&mut self, taker: Socket, number: u32, parts: u32, now: u64) -> Letter {
        let transfer = self.transfers.iter_mut().find(|it| (it.number, it.taker) == (number, taker))?;
        transfer.taken = parts.min(transfer.passed);
        transfer.moved_at = now;
        Some((transfer.giver, News::Took { transfer: number, parts: transfer.taken }))
    }
}

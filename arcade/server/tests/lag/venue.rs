//! A room as a Durable Object hosts it, counting what Cloudflare would bill.

use crate::player::{Player, verdicts};
use duel::rules::{Duel, Event as Happening};
use hotarubi_rooms::host::{Effect, Event, Machine, Room, Socket};
use hotarubi_rooms::protocol::{Down, Reason, Up, Word, decode, encode};
use hotarubi_rooms::{Ending, Rules};
use hotarubi_together::link::{DOWN, UP};

const EPOCH: u64 = 1_800_000_000_000;

pub struct Venue {
    room: Room<Duel>,
    stored: Vec<u8>,
    alarm: Option<u64>,
    /// Each player's newest socket. The room is never told that an older one dropped.
    sockets: [Socket; 2],
    pub messages: usize,
    pub writes: usize,
    pub alarms: usize,
}

impl Venue {
    pub fn new() -> Self {
        let (room, stored) = (Room::new(1, EPOCH), Vec::new());
        Self { room, stored, alarm: None, sockets: [0; 2], messages: 0, writes: 0, alarms: 0 }
    }

    pub fn pass_time(&mut self, now: u64, players: &mut [Player; 2], loses_memory: bool) {
        if loses_memory && let Some(room) = Room::restore(&self.stored) {
            self.room = room;
        }
        if self.alarm.take_if(|at| *at <= EPOCH + now).is_some() {
            self.handle(Event::Wake, now, players);
        }
        for seat in 0..2 {
            while let Some(bytes) = players[seat].link.receive(UP, now) {
                let socket = 2 * players[seat].sockets + seat as u64;
                if std::mem::replace(&mut self.sockets[seat], socket) != socket {
                    self.handle(Event::Opened(socket), now, players);
                }
                self.messages += 1;
                self.handle(Event::Message(socket, &bytes), now, players);
            }
        }
    }

    fn handle(&mut self, event: Event, now: u64, players: &mut [Player; 2]) {
        for effect in self.room.handle(event, EPOCH + now) {
            match effect {
                Effect::Send(socket, bytes) if socket / 2 == players[socket as usize % 2].sockets => {
                    players[socket as usize % 2].link.send(DOWN, now, bytes);
                }
                Effect::Close(_, reason) => assert_eq!(reason, Reason::Replaced),
                _ => {}
            }
        }
        let snapshot = self.room.snapshot();
        self.writes += usize::from(snapshot != self.stored);
        self.stored = snapshot;
        if let Some(at) = self.room.wake_at().filter(|&at| self.alarm.is_none_or(|set| at < set)) {
            (self.alarm, self.alarms) = (Some(at), self.alarms + 1);
        }
    }

    /// Runs the moves that the room kept from the start: the last state, the verdicts, and the room's ending.
    pub fn replay(&mut self, now: u64) -> (Duel, Vec<(u32, Happening)>, Ending) {
        let hello = encode(&Up::Hello { game: "duel".into(), version: 1, token: [0; 16], key: None });
        self.room.handle(Event::Opened(0), EPOCH + now);
        let told = self.room.handle(Event::Message(0, &hello), EPOCH + now).into_iter().find_map(|effect| {
            match effect {
                Effect::Send(0, bytes) => {
                    decode(&bytes).ok().filter(|message| matches!(message, Down::Words(_)))
                }
                _ => None,
            }
        });
        let Some(Down::Words(words)) = told else { panic!("no history") };
        let Some(&Word::Ended { tick: last, ending, is_forfeit: false }) = words.last() else {
            panic!("{words:?}")
        };
        let mut moves = vec![[None; 2]; last as usize + 1];
        for word in words {
            if let Word::Moved { side, tick, code } = word
                && tick <= last
            {
                moves[tick as usize][usize::from(side)] = Some(code);
            }
        }
        let (mut duel, mut shown) = (Duel::default(), Vec::new());
        for tick in 1..=last {
            shown.extend(verdicts(tick, &Rules::step(&mut duel, moves[tick as usize])));
        }
        assert_eq!(duel.ending(), Some(ending));
        (duel, shown, ending)
    }
}

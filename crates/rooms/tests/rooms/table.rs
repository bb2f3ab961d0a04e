//! A tiny game, and a host with no sockets.

use hotarubi_rooms::host::{Effect, Event, Machine, Socket};
use hotarubi_rooms::protocol::{Down, Reason, Up, Word, decode, encode};
use hotarubi_rooms::{Ending, Rules};
use std::collections::BTreeMap;

/// A move adds its code to its side's points, and the first to ten wins.
#[derive(Clone, Default)]
pub struct Race([u32; 2]);

impl Rules for Race {
    const GAME: &'static str = "race";
    type Events = ();

    fn is_move(code: u32) -> bool {
        code <= 10
    }

    fn step(&mut self, moves: [Option<u32>; 2]) {
        (0..2).for_each(|side| self.0[side] += moves[side].unwrap_or(0));
    }

    fn ending(&self) -> Option<Ending> {
        self.0.iter().position(|&points| points >= 10).map(Ending::Winner)
    }
}

pub const EPOCH: u64 = 1_800_000_000_000;

pub struct Table<M> {
    pub machine: M,
    pub now: u64,
    pub closed: BTreeMap<Socket, Reason>,
    pub errands: Vec<Effect>,
    inboxes: BTreeMap<Socket, Vec<Down>>,
}

impl<M: Machine> Table<M> {
    pub fn new(machine: M) -> Self {
        Self { machine, now: EPOCH, closed: BTreeMap::new(), errands: Vec::new(), inboxes: BTreeMap::new() }
    }

    pub fn handle(&mut self, event: Event) {
        for effect in self.machine.handle(event, self.now) {
            match effect {
                Effect::Send(to, bytes) => self.inboxes.entry(to).or_default().push(decode(&bytes).unwrap()),
                Effect::Close(socket, reason) => assert!(self.closed.insert(socket, reason).is_none()),
                errand => self.errands.push(errand),
            }
        }
    }

    pub fn say(&mut self, socket: Socket, message: Up) {
        self.handle(Event::Message(socket, &encode(&message)));
    }

    /// `player` stands for both a token and a key.
    pub fn join(&mut self, socket: Socket, player: u8) {
        self.handle(Event::Opened(socket));
        let key = Some(format!("key {player}"));
        self.say(socket, Up::Hello { game: "race".into(), version: 1, token: [player; 16], key });
    }

    /// Wakes the machine only when it has asked, as a host does.
    pub fn wait(&mut self, milliseconds: u64) {
        let end = self.now + milliseconds;
        while let Some(at) = self.machine.wake_at().filter(|&at| at <= end) {
            self.now = self.now.max(at);
            self.handle(Event::Wake);
        }
        self.now = end;
    }

    pub fn hibernate(&mut self, restore: fn(&[u8]) -> Option<M>) {
        self.machine = restore(&self.machine.snapshot()).unwrap();
    }

    pub fn take(&mut self, socket: Socket) -> Vec<Down> {
        self.inboxes.remove(&socket).unwrap_or_default()
    }

    pub fn words(&mut self, socket: Socket) -> Vec<Word> {
        let words = |message| if let Down::Words(words) = message { words } else { Vec::new() };
        self.take(socket).into_iter().flat_map(words).collect()
    }

    /// The ending that `socket` has been told of since the last look, and whether it was a forfeit.
    pub fn ending(&mut self, socket: Socket) -> Option<(Ending, bool)> {
        self.words(socket).into_iter().find_map(|word| match word {
            Word::Ended { ending, is_forfeit, .. } => Some((ending, is_forfeit)),
            _ => None,
        })
    }
}

//! A client's side of a room or of the waiting room: all that the game itself must not see.

use crate::clock::{Clock, tick_at};
use crate::party::Party;
use crate::protocol::{Down, Play, Ranked, Seat, Token, Up, Word, decode, encode, with_bytes};
use crate::{Code, Ending};
use std::collections::VecDeque;

/// Milliseconds between pings: for the first few, in a match, and otherwise.
const PING_GAPS: [u64; 3] = [100, 2_000, 20_000];
const FIRST_PINGS: usize = 6;
/// A socket that leaves a ping unanswered this long is dead. That leaves half of the grace to reconnect in.
const DEAD_MS: u64 = 3_000;
/// A host closes a socket that is far behind in saying what it has heard.
const HEARD_GAP: u32 = 64;
/// A reconnection brings the whole match, which the game is given in parts.
const WORDS_A_FRAME: usize = 24;

/// One match in a room.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Bout {
    pub number: u32,
    pub side: u8,
    pub at: u64,
    pub ending: Option<Ending>,
    pub is_forfeit: bool,
    pub ranked: Option<Ranked>,
}

/// It outlives its sockets. Times are milliseconds on any steady clock.
pub struct Session {
    hello: Vec<u8>,
    outbox: Vec<Vec<u8>>,
    words: VecDeque<Word>,
    clock: Clock,
    is_open: bool,
    /// Messages received on this socket, and how many of them the host knows of.
    heard: (u32, u32),
    last_ping: u64,
    unanswered_since: Option<u64>,
    /// Own moves that the room may not have had. They are sent again on a new socket.
    unanswered_moves: Vec<Play>,
    wants_match: bool,
    /// The player's own seat, then the other.
    pub seats: [Option<Seat>; 2],
    /// The latest match.
    pub bout: Option<Bout>,
    /// The room that the waiting room has sent the player to.
    pub matched: Option<Code>,
    /// In place of the seats and the match, if the room is a party's.
    pub party: Party,
}

impl Session {
    /// `token` should be random, and the same for as long as the player means to keep the seat.
    pub fn new(game: &str, version: u32, token: Token, key: Option<String>) -> Self {
        Self {
            hello: encode(&Up::Hello { game: game.into(), version, token, key }),
            outbox: Vec::new(),
            words: VecDeque::new(),
            clock: Clock::default(),
            is_open: false,
            heard: (0, 0),
            last_ping: 0,
            unanswered_since: None,
            unanswered_moves: Vec::new(),
            wants_match: false,
            seats: [None, None],
            bout: None,
            matched: None,
            party: Party::default(),
        }
    }

    /// A socket has opened.
    pub fn opened(&mut self, now: u64) {
        (self.is_open, self.heard, self.unanswered_since) = (true, (0, 0), None);
        self.party.closed();
        self.outbox = vec![self.hello.clone()];
        if let Some(Bout { number, .. }) = self.bout {
            self.outbox.extend(self.unanswered_moves.iter().map(|&play| encode(&Up::Play { number, play })));
        }
        self.ping(now);
    }

    /// The socket is gone.
    pub fn closed(&mut self) {
        self.is_open = false;
        self.wants_match = false;
        self.outbox.clear();
        self.party.closed();
    }

    /// Whether there is a socket.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    fn say(&mut self, message: &Up) {
        if self.is_open {
            self.outbox.push(encode(message));
        }
    }

    fn ping(&mut self, now: u64) {
        self.say(&Up::Ping { sent: now as u32, heard: self.heard.0 });
        (self.last_ping, self.heard.1) = (now, self.heard.0);
        self.unanswered_since.get_or_insert(now);
    }

    /// Takes a message from the socket.
    pub fn receive(&mut self, message: &[u8], now: u64) {
        (self.heard.0, self.unanswered_since) = (self.heard.0 + 1, None);
        match decode(message) {
            Ok(Down::Pong { sent, now: host }) => {
                self.clock.observe((now as u32).wrapping_sub(sent), host, now)
            }
            Ok(Down::Seats(seats)) => self.seats = seats,
            Ok(Down::Start { number, side, at }) if self.bout.is_none_or(|bout| bout.number != number) => {
                self.bout = Some(Bout { number, side, at, ending: None, is_forfeit: false, ranked: None });
                self.wants_match = false;
                self.words.clear();
                self.unanswered_moves.clear();
            }
            Ok(Down::Words(words)) => words.into_iter().for_each(|word| self.hear(word)),
            Ok(Down::Ranked(ranked)) => self.bout.iter_mut().for_each(|bout| bout.ranked = Some(ranked)),
            Ok(Down::Call) => self.say(&Up::Here),
            Ok(Down::Matched(code)) => self.matched = Some(code),
            Ok(Down::Party(news)) => self.party.hear(news, now),
            Ok(Down::Start { .. }) | Err(_) => {}
        }
        if self.heard.0 - self.heard.1 >= HEARD_GAP {
            self.ping(now);
        }
    }

    fn hear(&mut self, word: Word) {
        let Some(bout) = &mut self.bout else { return };
        let answered = match word {
            Word::Moved { side, tick, .. } if side == bout.side => tick,
            Word::Refused { tick } => tick,
            Word::Closed(ticks) => ticks[usize::from(bout.side & 1)],
            Word::Ended { ending, is_forfeit, .. } => {
                (bout.ending, bout.is_forfeit) = (Some(ending), is_forfeit);
                u32::MAX
            }
            _ => 0,
        };
        self.unanswered_moves.retain(|play| matches!(play, Play::Move { tick, .. } if *tick > answered));
        self.words.push_back(word);
    }

    /// Whether a match has been announced and has not ended.
    pub fn is_in_match(&self) -> bool {
        self.bout.is_some_and(|bout| bout.ending.is_none())
    }

    /// Lets time pass. False if the socket seems dead, and should be replaced.
    pub fn poll(&mut self, now: u64) -> bool {
        let is_playing = self.is_in_match() || self.party.is_in_run();
        let pace = if self.clock.samples() < FIRST_PINGS { 0 } else { 2 - usize::from(is_playing) };
        let is_dead = self.unanswered_since.is_some_and(|since| now > since + DEAD_MS);
        if self.is_open && self.unanswered_since.is_none() && now >= self.last_ping + PING_GAPS[pace] {
            self.ping(now);
        }
        !(self.is_open && is_dead)
    }

    /// Asks for a match. It starts when both players have.
    pub fn ready(&mut self) {
        if self.is_open && !self.is_in_match() && !std::mem::replace(&mut self.wants_match, true) {
            self.say(&Up::Ready);
        }
    }

    /// Pings now, so that a socket which has died is soon found out.
    pub fn check(&mut self, now: u64) {
        if self.is_open && self.unanswered_since.is_none() {
            self.ping(now);
        }
    }

    /// Whether the player has asked for a match that has not started.
    pub fn is_ready(&self) -> bool {
        self.wants_match
    }

    /// Gives up the seat, and any match in progress.
    pub fn leave(&mut self) {
        self.say(&Up::Leave);
    }

    /// Takes what the game has sent.
    pub fn relay(&mut self, message: &[u8]) {
        let (Ok(play), Some(Bout { number, ending: None, .. })) = (postcard::from_bytes(message), self.bout)
        else {
            return;
        };
        if let Play::Move { tick: newest, .. } = play {
            let is_live = |play: &Play| matches!(play, Play::Move { tick, .. } if newest.abs_diff(*tick) <= crate::MAX_LATE_TICKS);
            self.unanswered_moves.retain(is_live);
            self.unanswered_moves.push(play);
        }
        self.say(&Up::Play { number, play });
    }

    /// Hands `deliver` the messages for the game. Call it once a frame, before that frame's ticks.
    pub fn deliver(&mut self, now: u64, mut deliver: impl FnMut(&[u8])) {
        let (Some(bout), Some(host)) = (self.bout, self.clock.host_time(now)) else { return };
        let tick = tick_at(bout.at, host).clamp(-1_000_000, 1_000_000_000) as i32;
        let words = self.words.drain(..self.words.len().min(WORDS_A_FRAME));
        for word in [Word::Clock { side: bout.side, tick }].into_iter().chain(words) {
            with_bytes(&word, &mut deliver);
        }
    }

    /// The host's time, and the quickest round trip to it.
    pub(crate) fn host_clock(&self, now: u64) -> Option<(u64, u32)> {
        self.clock.host_time(now).zip(self.clock.round_trip())
    }

    /// Takes the messages for the socket.
    pub fn outgoing(&mut self) -> std::vec::Drain<'_, Vec<u8>> {
        for ask in std::mem::take(&mut self.party.asks) {
            self.say(&Up::Party(ask));
        }
        self.outbox.drain(..)
    }
}

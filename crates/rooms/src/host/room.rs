//! Two seats, and the matches between them.

use super::bout::Bout;
use super::lines::{Greeting, Lines};
use super::{Answer, Effect, Event, IDLE_MS, KeyHash, Machine, Question, Socket, Win, hash_key};
use crate::protocol::{self, Down, Play, Ranked, Reason, Token, Up, Word};
use crate::{Ending, Rules};
use serde::{Deserialize, Serialize};

/// A seat is kept this long for a player whose socket has gone.
const GRACE_MS: u64 = 10_000;
const COUNTDOWN_MS: u64 = 3_000;
const RETRY_MS: u64 = 5_000;

#[derive(Serialize, Deserialize)]
struct Seat {
    token: Token,
    key: Option<KeyHash>,
    name: Option<String>,
    presence: Presence,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Presence {
    Here { socket: Socket, is_ready: bool },
    Away { until: u64 },
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "R: Default")]
pub struct Room<R> {
    /// Random, since codes are used again.
    id: u64,
    lines: Lines,
    seats: [Option<Seat>; 2],
    bout: Option<Bout<R>>,
    /// Wins that the ranking has yet to acknowledge, and when to report them again.
    unrecorded: (Vec<Win>, u64),
    /// `None` once it has passed.
    idle_at: Option<u64>,
}

impl<R: Rules> Room<R> {
    pub fn new(id: u64, now: u64) -> Self {
        let (lines, unrecorded) = Default::default();
        Self { id, lines, seats: [None, None], bout: None, unrecorded, idle_at: Some(now + IDLE_MS) }
    }

    pub fn restore(snapshot: &[u8]) -> Option<Self> {
        super::restore(snapshot)
    }

    fn socket(&self, side: usize) -> Option<Socket> {
        match self.seats[side].as_ref()?.presence {
            Presence::Here { socket, .. } => Some(socket),
            Presence::Away { .. } => None,
        }
    }

    fn live_bout(&mut self) -> Option<&mut Bout<R>> {
        self.bout.as_mut().filter(|bout| bout.ended.is_none())
    }

    /// Tells those who played the latest match, and are here.
    fn tell_players(&mut self, message: &Down) {
        for side in 0..2 {
            if let Some(socket) = self.socket(side).filter(|_| self.side_played(side).is_some()) {
                self.lines.send(socket, message);
            }
        }
    }

    /// The side that whoever is in a seat played in the latest match.
    fn side_played(&self, seat: usize) -> Option<usize> {
        let token = self.seats[seat].as_ref()?.token;
        self.bout.as_ref()?.players.iter().position(|player| player.0 == token)
    }

    fn views(&self) -> [Option<protocol::Seat>; 2] {
        self.seats.each_ref().map(|seat| {
            seat.as_ref().map(|Seat { name, presence, .. }| protocol::Seat {
                name: name.clone(),
                is_here: matches!(presence, Presence::Here { .. }),
                is_ready: matches!(presence, Presence::Here { is_ready: true, .. }),
            })
        })
    }

    fn show_seats(&mut self, side: usize) {
        let mut views = self.views();
        views.rotate_left(side);
        if let Some(socket) = self.socket(side) {
            self.lines.send(socket, &Down::Seats(views));
        }
    }

    fn greet(&mut self, socket: Socket, token: Token, key: Option<String>, now: u64) {
        let own = self.seats.iter().position(|seat| seat.as_ref().is_some_and(|seat| seat.token == token));
        let Some(side) = own.or_else(|| self.seats.iter().position(Option::is_none)) else {
            return self.lines.close(socket, Reason::Full);
        };
        if let Some(old) = self.socket(side) {
            self.lines.close(old, Reason::Replaced);
        }
        let key = key.as_deref().map(hash_key);
        let name = self.seats[side].take().filter(|seat| seat.key == key).and_then(|seat| seat.name);
        self.lines.effects.extend(key.filter(|_| name.is_none()).map(|key| Effect::Ask(Question::Name(key))));
        let presence = Presence::Here { socket, is_ready: false };
        self.seats[side] = Some(Seat { token, key, name, presence });
        self.idle_at = Some(now + IDLE_MS);
        self.show_seats(side);
        if let (Some(side), Some(bout)) = (self.side_played(side), &self.bout) {
            let start = Down::Start { number: bout.number, side: side as u8, at: bout.at };
            for message in
                [start, Down::Words(bout.history())].into_iter().chain(bout.ranked.map(Down::Ranked))
            {
                self.lines.send(socket, &message);
            }
        }
    }

    fn hear(&mut self, socket: Socket, message: Up, now: u64) {
        let side = (0..2).find(|&side| self.socket(side) == Some(socket));
        let latest = self.bout.as_ref().map_or(0, |bout| bout.number);
        match (message, side) {
            (Up::Hello { token, key, .. }, _) => self.greet(socket, token, key, now),
            (Up::Ping { .. }, _) => {
                if let Some(words) = self.live_bout().map(|bout| bout.standing()) {
                    self.lines.send(socket, &Down::Words(words));
                }
            }
            (Up::Ready, Some(side)) => self.ready(side, socket, now),
            (Up::Leave, Some(side)) => {
                self.lines.close(socket, Reason::Done);
                self.forfeit(Ending::Winner(1 - side), now);
                self.seats[side] = None;
            }
            (Up::Play { play: Play::Move { code, .. }, .. }, _) if !R::is_move(code) => {
                self.lines.close(socket, Reason::Malformed);
            }
            (Up::Play { number, play }, Some(side)) if (1..=latest).contains(&number) => {
                // One for a match that has just ended crossed the word of that on the way.
                let bout = self.live_bout().filter(|bout| bout.number == number);
                match bout.map(|bout| bout.play(side, play, now)) {
                    Some(word @ Word::Refused { .. }) => self.lines.send(socket, &Down::Words(vec![word])),
                    Some(word) => self.tell_players(&Down::Words(vec![word])),
                    None => {}
                }
            }
            _ => self.lines.close(socket, Reason::OutOfTurn),
        }
    }

    fn ready(&mut self, side: usize, socket: Socket, now: u64) {
        let (None, Some(seat)) = (self.live_bout().map(drop), &mut self.seats[side]) else { return };
        seat.presence = Presence::Here { socket, is_ready: true };
        let is_ready = |seat: &Seat| matches!(seat.presence, Presence::Here { is_ready: true, .. });
        let [Some(first), Some(second)] = &mut self.seats else { return };
        if !(is_ready(first) && is_ready(second)) {
            return;
        }
        let (number, at) = (self.bout.as_ref().map_or(0, |bout| bout.number) + 1, now + COUNTDOWN_MS);
        self.bout = Some(Bout::new(number, at, [(first.token, first.key), (second.token, second.key)]));
        for (side, seat) in (0..).zip([first, second]) {
            if let Presence::Here { socket, is_ready } = &mut seat.presence {
                *is_ready = false;
                self.lines.send(*socket, &Down::Start { number, side, at });
            }
        }
    }

    fn forfeit(&mut self, ending: Ending, now: u64) {
        if let Some((tick, _)) = self.live_bout().map(|bout| bout.judge(now)) {
            self.end((tick, ending, true), now);
        }
    }

    fn end(&mut self, ended: (u32, Ending, bool), now: u64) {
        let id = self.match_id();
        let Some(bout) = &mut self.bout else { return };
        (bout.ended, self.idle_at) = (Some(ended), Some(now + IDLE_MS));
        if let Ending::Winner(side) = ended.1 {
            match [side, 1 - side].map(|side| bout.players[side].1) {
                [Some(winner), Some(loser)] => {
                    self.unrecorded.0.push(Win { id, winner, loser, at: now });
                    self.unrecorded.1 = now;
                }
                _ => bout.ranked = Some(Ranked::Unregistered),
            }
        }
        for message in [Down::Words(bout.standing())].into_iter().chain(bout.ranked.map(Down::Ranked)) {
            self.tell_players(&message);
        }
    }

    fn match_id(&self) -> String {
        format!("{:016x}-{}", self.id, self.bout.as_ref().map_or(0, |bout| bout.number))
    }

    fn take_answer(&mut self, answer: Answer) {
        match answer {
            Answer::Name(key, name) => {
                let seats = self.seats.iter_mut().flatten();
                seats.filter(|seat| seat.key == Some(key)).for_each(|seat| seat.name.clone_from(&name));
            }
            Answer::Recorded(id, ranked) => {
                self.unrecorded.0.retain(|win| win.id != id);
                if let (true, Some(bout)) = (id == self.match_id(), &mut self.bout)
                    && bout.ranked.replace(ranked).is_none()
                {
                    self.tell_players(&Down::Ranked(ranked));
                }
            }
            Answer::Paired(..) => {}
        }
    }

    /// Does whatever the time, or a socket's going, calls for.
    fn settle(&mut self, now: u64) {
        self.lines.expire(now);
        if let Some((tick, Some(ending))) = self.live_bout().map(|bout| bout.judge(now)) {
            self.end((tick, ending, false), now);
        }
        for side in 0..2 {
            let Some(seat) = &mut self.seats[side] else { continue };
            match seat.presence {
                Presence::Here { socket, .. } if !self.lines.is_open(socket) => {
                    seat.presence = Presence::Away { until: now + GRACE_MS };
                }
                Presence::Away { until } if until <= now => {
                    // With both away, it is likelier the server's fault than either's.
                    let winner = self.socket(1 - side).map(|_| Ending::Winner(1 - side));
                    self.forfeit(winner.unwrap_or(Ending::Draw), now);
                    self.seats[side] = None;
                }
                _ => {}
            }
        }
        if !self.unrecorded.0.is_empty() && self.unrecorded.1 <= now {
            self.unrecorded.1 = now + RETRY_MS;
            let questions = self.unrecorded.0.iter().cloned().map(Question::Record);
            self.lines.effects.extend(questions.map(Effect::Ask));
        }
        if self.live_bout().is_none() && self.idle_at.is_none_or(|at| at <= now) {
            (self.idle_at, self.seats) = (None, [None, None]);
            self.lines.sockets().into_iter().for_each(|socket| self.lines.close(socket, Reason::Idle));
        }
    }
}

impl<R: Rules> Machine for Room<R> {
    fn handle(&mut self, event: Event, now: u64) -> Vec<Effect> {
        let before = self.views();
        self.settle(now);
        match event {
            Event::Opened(socket) => self.lines.open(socket, now),
            Event::Message(socket, bytes) => {
                if let Some(message) = self.lines.read(socket, bytes, Greeting::of::<R>(), now) {
                    self.hear(socket, message, now);
                }
            }
            Event::Closed(socket) => self.lines.forget(socket),
            Event::Wake => {}
            Event::Answered(answer) => self.take_answer(answer),
        }
        self.settle(now);
        if self.views() != before {
            (0..2).for_each(|side| self.show_seats(side));
        }
        std::mem::take(&mut self.lines.effects)
    }

    fn wake_at(&self) -> Option<u64> {
        let seats = self.seats.iter().flatten().filter_map(|seat| match seat.presence {
            Presence::Away { until } => Some(until),
            // Its socket was closed in the course of the last event.
            Presence::Here { socket, .. } => (!self.lines.is_open(socket)).then_some(0),
        });
        let end = self.bout.as_ref().filter(|bout| bout.ended.is_none()).map(Bout::deadline).or(self.idle_at);
        let retry = (!self.unrecorded.0.is_empty()).then_some(self.unrecorded.1);
        seats.chain(end).chain(retry).chain(self.lines.wake_at()).min()
    }

    fn sockets(&self) -> Vec<Socket> {
        self.lines.sockets()
    }

    fn is_gone(&self) -> bool {
        self.idle_at.is_none() && self.unrecorded.0.is_empty()
    }

    fn snapshot(&self) -> Vec<u8> {
        super::snapshot(self)
    }
}

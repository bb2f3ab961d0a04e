//! A party's seats, and the runs that they share.

use super::relay::Relay;
use super::snapshots::Snapshots;
use crate::host::lines::{Greeting, Lines};
use crate::host::{Answer, Effect, Event, IDLE_MS, KeyHash, Machine, Question, Socket, hash_key};
use crate::party::messages::{Ask, End, MAX_INPUT_BYTES, News, Roster};
use crate::protocol::{self, Down, Reason, Token, Up};
use hotarubi_core::Rng;
use serde::{Deserialize, Serialize};

/// Nobody else gets a seat for this long after its socket has gone. In a run it is then kept until somebody needs it.
const GRACE_MS: u64 = 10_000;
/// The first byte of its snapshot, where a duel's has 1.
const FORMAT: u8 = 2;

#[derive(Serialize, Deserialize)]
struct Seat {
    token: Token,
    key: Option<KeyHash>,
    name: Option<String>,
    presence: Presence,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Presence {
    /// It is told of runs once it has entered.
    Here {
        socket: Socket,
        has_entered: bool,
    },
    Away {
        until: u64,
    },
}

/// A run is not in its snapshot: storing each input would cost a write, and eight milliseconds.
#[derive(Serialize, Deserialize)]
pub struct PartyRoom {
    game: String,
    version: u32,
    mode: String,
    /// Random. The seeds come from it.
    id: u64,
    lines: Lines,
    seats: Vec<Option<Seat>>,
    runs: u32,
    /// Whether the clients believe that the latest goes on.
    is_running: bool,
    /// `None` once it has passed.
    idle_at: Option<u64>,
    #[serde(skip)]
    relay: Option<Relay>,
    #[serde(skip)]
    snapshots: Snapshots,
    /// The seats as they were last shown.
    #[serde(skip)]
    shown: Vec<Option<protocol::Seat>>,
}

impl PartyRoom {
    pub fn new((game, version): (&str, u32), mode: &str, seats: u8, id: u64, now: u64) -> Self {
        Self {
            game: game.into(),
            version,
            mode: mode.into(),
            id,
            lines: Lines::default(),
            seats: (0..seats).map(|_| None).collect(),
            runs: 0,
            is_running: false,
            idle_at: Some(now + IDLE_MS),
            relay: None,
            snapshots: Snapshots::default(),
            shown: Vec::new(),
        }
    }

    pub fn restore(snapshot: &[u8]) -> Option<Self> {
        postcard::from_bytes(snapshot.strip_prefix(&[FORMAT])?).ok()
    }

    fn socket(&self, seat: usize) -> Option<Socket> {
        match self.seats[seat].as_ref()?.presence {
            Presence::Here { socket, .. } => Some(socket),
            Presence::Away { .. } => None,
        }
    }

    fn is_playing(&self, seat: usize) -> bool {
        self.relay.as_ref().is_some_and(|relay| relay.is_playing(seat))
    }

    fn tell(&mut self, socket: Socket, news: News) {
        self.lines.send(socket, &Down::Party(news));
    }

    fn tell_all(&mut self, news: News) {
        let message = Down::Party(news);
        for seat in self.seats.iter().flatten() {
            if let Presence::Here { socket, has_entered: true } = seat.presence {
                self.lines.send(socket, &message);
            }
        }
    }

    fn show_seats(&mut self) {
        let view = |(index, seat): (usize, &Option<Seat>)| {
            let (is_here, is_ready) = (self.socket(index).is_some(), self.is_playing(index));
            seat.as_ref().map(|seat| protocol::Seat { name: seat.name.clone(), is_here, is_ready })
        };
        let seats: Vec<_> = self.seats.iter().enumerate().map(view).collect();
        if seats == self.shown {
            return;
        }
        for seat in 0..self.seats.len() {
            if let Some(socket) = self.socket(seat) {
                let (mode, seats) = (self.mode.clone(), seats.clone());
                self.tell(socket, News::Roster(Roster { mode, seat: seat as u8, seats, runs: self.runs }));
            }
        }
        self.shown = seats;
    }

    fn send_away(&mut self, seat: usize) {
        self.relay.iter_mut().for_each(|relay| relay.send_away(seat));
    }

    fn greet(&mut self, socket: Socket, token: Token, key: Option<String>, now: u64) {
        let find =
            |is_fit: &dyn Fn(&Seat) -> bool| self.seats.iter().position(|it| it.as_ref().is_some_and(is_fit));
        let own = find(&|seat| seat.token == token);
        let lapsed = find(&|seat| matches!(seat.presence, Presence::Away { until } if until <= now));
        let Some(seat) = own.or(self.seats.iter().position(Option::is_none)).or(lapsed) else {
            return self.lines.close(socket, Reason::Full);
        };
        if let Some(old) = self.socket(seat) {
            self.lines.close(old, Reason::Replaced);
        }
        self.send_away(seat);
        let key = key.as_deref().map(hash_key);
        let name = self.seats[seat].take().filter(|seat| seat.key == key).and_then(|seat| seat.name);
        if let (Some(key), None) = (key, &name) {
            self.lines.effects.push(Effect::Ask(Question::Name(key)));
        }
        self.seats[seat] =
            Some(Seat { token, key, name, presence: Presence::Here { socket, has_entered: false } });
        self.idle_at = Some(now + IDLE_MS);
        self.shown.clear();
    }

    fn enter(&mut self, seat: usize, socket: Socket, run: u32, heard: u32) {
        let entered = Presence::Here { socket, has_entered: true };
        if self.seats[seat]
            .as_mut()
            .is_none_or(|seat| std::mem::replace(&mut seat.presence, entered) == entered)
        {
            return self.lines.close(socket, Reason::OutOfTurn);
        }
        let mut news = Vec::new();
        match &self.relay {
            // One that ended before the client came is nothing to it.
            Some(relay) if relay.end.is_none() || relay.number == run => {
                news.push(relay.heading());
                news.extend(relay.history(if relay.number == run { heard as usize } else { 0 }));
                news.extend(relay.end.map(|end| News::Ended { run, end }));
            }
            _ => news.push(News::Ended { run, end: End::Lost }),
        }
        news.into_iter().for_each(|news| self.tell(socket, news));
    }

    /// Two who press at once name the same run, and begin one.
    fn start(&mut self, after: u32, seed: Option<u64>, now: u64) {
        let here = (0..self.seats.len()).filter_map(|seat| self.socket(seat)).count();
        if after != self.runs || here < 2 || self.relay.as_ref().is_some_and(Relay::has_players) {
            return;
        }
        self.runs += 1;
        let seed = seed.unwrap_or_else(|| Rng::new(self.id ^ u64::from(self.runs)).bits());
        let relay = Relay::new(self.runs, seed, now);
        self.tell_all(relay.heading());
        self.relay = Some(relay);
        self.snapshots = Snapshots::default();
        self.is_running = true;
        self.shown.clear();
    }

    fn hear(&mut self, socket: Socket, message: Up, now: u64) {
        let seat = (0..self.seats.len()).find(|&seat| self.socket(seat) == Some(socket));
        match (message, seat) {
            (Up::Hello { token, key, .. }, _) => self.greet(socket, token, key, now),
            (Up::Ping { .. }, _) => {}
            (Up::Leave, Some(seat)) => {
                self.lines.close(socket, Reason::Done);
                self.send_away(seat);
                self.seats[seat] = None;
            }
            (Up::Party(ask), Some(seat)) => self.answer(seat, socket, ask, now),
            _ => self.lines.close(socket, Reason::OutOfTurn),
        }
    }

    fn answer(&mut self, seat: usize, socket: Socket, ask: Ask, now: u64) {
        let mut letter = None;
        match (ask, &mut self.relay) {
            (Ask::Enter { run, heard }, _) => self.enter(seat, socket, run, heard),
            (Ask::Start { after, seed }, _) => self.start(after, seed, now),
            (Ask::Input { events, .. }, _) if events.len() > MAX_INPUT_BYTES => {
                self.lines.close(socket, Reason::TooLarge)
            }
            (Ask::Input { tick, events }, Some(relay)) => relay.input(seat, tick, &events),
            (Ask::Here { run }, Some(relay)) if run == relay.number => relay.let_in(seat, now),
            (Ask::Reached(report), Some(relay)) if report.run == relay.number => relay.report(seat, report),
            (Ask::WantSnapshot, Some(_)) => {
                let players = (0..self.seats.len()).filter(|&seat| self.is_playing(seat));
                let players = players.filter_map(|seat| self.socket(seat)).collect();
                letter = self.snapshots.ask(socket, players, now);
            }
            (Ask::Part(part), _) => letter = self.snapshots.pass_on(socket, part, now),
            (Ask::Took { transfer, parts }, _) => {
                letter = self.snapshots.note_taken(socket, transfer, parts, now)
            }
            // It crossed the word that its run had ended.
            _ => {}
        }
        if let Some((to, news)) = letter {
            self.tell(to, news);
        }
    }

    /// Follows the sockets that have gone, and tells the others all that has changed.
    fn settle(&mut self, now: u64) {
        self.lines.expire(now);
        for index in 0..self.seats.len() {
            let Some(seat) = &mut self.seats[index] else { continue };
            match seat.presence {
                Presence::Here { socket, .. } if !self.lines.is_open(socket) => {
                    seat.presence = Presence::Away { until: now + GRACE_MS };
                    self.send_away(index);
                }
                Presence::Away { until } if until <= now && !self.is_running => self.seats[index] = None,
                _ => {}
            }
        }
        for news in self.relay.as_mut().map(Relay::news).into_iter().flatten().flatten() {
            self.tell_all(news);
        }
        let end = self.relay.as_ref().map_or(Some(End::Lost), |relay| relay.end);
        if let (true, Some(end)) = (self.is_running, end) {
            self.is_running = false;
            self.idle_at = Some(now + IDLE_MS);
            self.tell_all(News::Ended { run: self.runs, end });
        }
        if !self.is_running && self.idle_at.is_none_or(|at| at <= now) {
            self.idle_at = None;
            self.seats.fill_with(|| None);
            self.lines.sockets().into_iter().for_each(|socket| self.lines.close(socket, Reason::Idle));
        }
        self.show_seats();
    }
}

impl Machine for PartyRoom {
    fn handle(&mut self, event: Event, now: u64) -> Vec<Effect> {
        self.relay.iter_mut().for_each(|relay| relay.pass_time(now));
        match event {
            Event::Opened(socket) => self.lines.open(socket, now),
            Event::Message(socket, bytes) => {
                let greeting = Greeting { game: &self.game, version: self.version, is_party: true };
                if let Some(message) = self.lines.read(socket, bytes, greeting, now) {
                    self.hear(socket, message, now);
                }
            }
            Event::Closed(socket) => self.lines.forget(socket),
            Event::Answered(Answer::Name(key, name)) => {
                let seats = self.seats.iter_mut().flatten();
                seats.filter(|seat| seat.key == Some(key)).for_each(|seat| seat.name.clone_from(&name));
            }
            Event::Wake | Event::Answered(_) => {}
        }
        self.settle(now);
        std::mem::take(&mut self.lines.effects)
    }

    fn wake_at(&self) -> Option<u64> {
        let seats = self.seats.iter().flatten().filter_map(|seat| match seat.presence {
            Presence::Away { until } => (!self.is_running).then_some(until),
            // Its socket was closed in the course of the last event.
            Presence::Here { socket, .. } => (!self.lines.is_open(socket)).then_some(0),
        });
        // In a run this only finds a room whose host has restarted, so it need not be soon.
        let idle = self.idle_at.map(|at| at.max(self.beat_at().map_or(0, |beat| beat + IDLE_MS)));
        seats.chain(idle).chain(self.lines.wake_at()).min()
    }

    fn beat_at(&self) -> Option<u64> {
        self.relay.as_ref()?.beat_at()
    }

    fn sockets(&self) -> Vec<Socket> {
        self.lines.sockets()
    }

    fn is_gone(&self) -> bool {
        self.idle_at.is_none()
    }

    fn snapshot(&self) -> Vec<u8> {
        postcard::to_extend(self, vec![FORMAT]).expect("a room can be written")
    }
}

//! Every room and the waiting room, with their sockets. An event takes microseconds, so one lock serves all.

use super::database::Database;
use crate::random;
use hotarubi_rooms::host::{Answer, AnyMachine, Effect, Event, Purpose, Question, Socket};
use hotarubi_rooms::protocol::Reason;
use hotarubi_rooms::{Code, Games};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};
use tokio::sync::mpsc;

/// A fifth of the codes, so that a free one is found at once.
const MAX_ROOMS: usize = 20_000;
/// No deadline is more urgent than this: verdicts are driven by messages, and a run has a timer of its own.
const SWEEP: Duration = Duration::from_millis(250);
/// A run that stands still may go on at any time, so its timer looks this often.
const LONGEST_BEAT_MS: u64 = 50;

#[derive(Clone, Copy)]
pub enum Place {
    Lobby,
    Room(Code),
}

/// A message, or the reason to close. Its machine closes a socket before many of these pile up unread.
pub type Outbox = mpsc::UnboundedReceiver<Result<Vec<u8>, Reason>>;

struct Room {
    machine: AnyMachine,
    has_timer: bool,
}

#[derive(Default)]
struct Machines {
    lobby: Option<AnyMachine>,
    rooms: HashMap<Code, Room>,
    sockets: HashMap<Socket, mpsc::UnboundedSender<Result<Vec<u8>, Reason>>>,
    last_socket: Socket,
}

pub struct Hub {
    pub games: Arc<Games>,
    pub database: Database,
    machines: Mutex<Machines>,
    /// Time is counted from here, so that setting the system's clock upsets no match.
    started: (Instant, Duration),
}

impl Hub {
    pub fn start(games: Games, database: Database) -> Arc<Self> {
        let started = (Instant::now(), SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default());
        let machines = Mutex::new(Machines { lobby: games.lobby(&[]), ..Machines::default() });
        let hub = Arc::new(Self { games: Arc::new(games), database, machines, started });
        tokio::spawn(hub.clone().keep_time());
        hub
    }

    pub fn now(&self) -> u64 {
        (self.started.1 + self.started.0.elapsed()).as_millis() as u64
    }

    fn machines(&self) -> MutexGuard<'_, Machines> {
        self.machines.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn new_room(&self, purpose: Purpose) -> Option<Code> {
        self.machines().new_room(purpose, self.now())
    }

    pub fn has_room(&self, code: Code) -> bool {
        self.machines().rooms.contains_key(&code)
    }

    pub fn connect(self: &Arc<Self>, place: Place) -> (Socket, Outbox) {
        let ((sender, outbox), mut machines) = (mpsc::unbounded_channel(), self.machines());
        machines.last_socket += 1;
        let socket = machines.last_socket;
        machines.sockets.insert(socket, sender);
        self.drive(&mut machines, place, Event::Opened(socket));
        (socket, outbox)
    }

    pub fn handle(self: &Arc<Self>, place: Place, event: Event) {
        self.drive(&mut self.machines(), place, event);
    }

    fn drive(self: &Arc<Self>, machines: &mut Machines, place: Place, event: Event) {
        if let Event::Closed(socket) = event {
            machines.sockets.remove(&socket);
        }
        let now = self.now();
        let machine = match place {
            Place::Lobby => machines.lobby.as_mut(),
            Place::Room(code) => machines.rooms.get_mut(&code).map(|room| &mut room.machine),
        };
        let effects = match (machine, event) {
            (Some(machine), event) => machine.handle(event, now),
            (None, Event::Opened(socket)) => vec![Effect::Close(socket, Reason::NoSuchRoom)],
            (None, _) => Vec::new(),
        };
        if let Place::Room(code) = place
            && let Some(room) = machines.rooms.get_mut(&code)
            && room.machine.beat_at().is_some()
            && !std::mem::replace(&mut room.has_timer, true)
        {
            tokio::spawn(self.clone().beat(code));
        }
        for effect in effects {
            match effect {
                Effect::Send(socket, bytes) => _ = machines.sockets.get(&socket).map(|to| to.send(Ok(bytes))),
                Effect::Close(socket, reason) => {
                    _ = machines.sockets.remove(&socket).map(|to| to.send(Err(reason)))
                }
                Effect::Ask(question) => _ = tokio::spawn(self.clone().ask(place, question)),
                Effect::Pair(pair) => {
                    let answer = Answer::Paired(
                        pair,
                        self.games.purpose("").ok().and_then(|duel| machines.new_room(duel, now)),
                    );
                    self.drive(machines, place, Event::Answered(answer));
                }
            }
        }
    }

    async fn ask(self: Arc<Self>, place: Place, question: Question) {
        if let Ok(answer) = self.database.registry(|registry| registry.answer(question)).await {
            self.handle(place, Event::Answered(answer));
        }
    }

    /// Wakes a room for as long as it is a run's clock.
    async fn beat(self: Arc<Self>, code: Code) {
        while let Some(wait) = self.beat_once(code) {
            tokio::time::sleep(Duration::from_millis(wait.clamp(1, LONGEST_BEAT_MS))).await;
        }
    }

    /// Gives the milliseconds until the next.
    fn beat_once(self: &Arc<Self>, code: Code) -> Option<u64> {
        let (mut machines, now) = (self.machines(), self.now());
        if machines.rooms.get(&code)?.machine.beat_at().is_some_and(|at| at <= now) {
            self.drive(&mut machines, Place::Room(code), Event::Wake);
        }
        let room = machines.rooms.get_mut(&code)?;
        room.has_timer = room.machine.beat_at().is_some();
        Some(room.machine.beat_at()?.saturating_sub(now))
    }

    async fn keep_time(self: Arc<Self>) {
        loop {
            tokio::time::sleep(SWEEP).await;
            let (mut machines, now) = (self.machines(), self.now());
            machines.rooms.retain(|_, room| !room.machine.is_gone());
            let due =
                machines.rooms.iter().filter(|(_, room)| room.machine.wake_at().is_some_and(|at| at <= now));
            for place in due.map(|(&code, _)| Place::Room(code)).chain([Place::Lobby]).collect::<Vec<_>>() {
                self.drive(&mut machines, place, Event::Wake);
            }
        }
    }
}

impl Machines {
    fn new_room(&mut self, purpose: Purpose, now: u64) -> Option<Code> {
        if self.rooms.len() >= MAX_ROOMS {
            return None;
        }
        let mut codes = std::iter::repeat_with(|| Code::from_bits(u32::from_le_bytes(random())));
        let code = codes.find(|code| !self.rooms.contains_key(code))?;
        self.rooms.insert(
            code,
            Room { machine: purpose.new_room(u64::from_le_bytes(random()), now), has_timer: false },
        );
        Some(code)
    }
}

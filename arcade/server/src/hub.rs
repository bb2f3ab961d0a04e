//! Every room and the waiting room, with their sockets. An event takes microseconds, so one lock serves all.

use crate::database::Database;
use crate::random;
use hotarubi_rooms::host::{Answer, Effect, Event, Lobby, Machine, Question, Room, Socket};
use hotarubi_rooms::protocol::Reason;
use hotarubi_rooms::{Code, Rules};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};
use tokio::sync::mpsc;

/// A fifth of the codes, so that a free one is found at once.
const MAX_ROOMS: usize = 20_000;
/// No deadline is more urgent than this: verdicts are driven by messages.
const SWEEP: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
pub enum Place {
    Lobby,
    Room(Code),
}

/// A message, or the reason to close. Its machine closes a socket before many of these pile up unread.
pub type Outbox = mpsc::UnboundedReceiver<Result<Vec<u8>, Reason>>;

#[derive(Default)]
struct Machines<R> {
    lobby: Lobby<R>,
    rooms: HashMap<Code, Box<Room<R>>>,
    sockets: HashMap<Socket, mpsc::UnboundedSender<Result<Vec<u8>, Reason>>>,
    last_socket: Socket,
}

pub struct Hub<R> {
    pub database: Database,
    machines: Mutex<Machines<R>>,
    /// Time is counted from here, so that setting the system's clock upsets no match.
    started: (Instant, Duration),
}

impl<R: Rules + Send + 'static> Hub<R> {
    pub fn start(database: Database) -> Arc<Self> {
        let started = (Instant::now(), SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default());
        let hub = Arc::new(Self { database, machines: Mutex::default(), started });
        tokio::spawn(hub.clone().keep_time());
        hub
    }

    pub fn now(&self) -> u64 {
        (self.started.1 + self.started.0.elapsed()).as_millis() as u64
    }

    fn machines(&self) -> MutexGuard<'_, Machines<R>> {
        self.machines.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn new_room(&self) -> Option<Code> {
        self.machines().new_room(self.now())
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

    fn drive(self: &Arc<Self>, machines: &mut Machines<R>, place: Place, event: Event) {
        if let Event::Closed(socket) = event {
            machines.sockets.remove(&socket);
        }
        let now = self.now();
        let effects = match place {
            Place::Lobby => machines.lobby.handle(event, now),
            Place::Room(code) => match (machines.rooms.get_mut(&code), event) {
                (Some(room), event) => room.handle(event, now),
                (None, Event::Opened(socket)) => vec![Effect::Close(socket, Reason::NoSuchRoom)],
                (None, _) => Vec::new(),
            },
        };
        for effect in effects {
            match effect {
                Effect::Send(socket, bytes) => _ = machines.sockets.get(&socket).map(|to| to.send(Ok(bytes))),
                Effect::Close(socket, reason) => {
                    _ = machines.sockets.remove(&socket).map(|to| to.send(Err(reason)))
                }
                Effect::Ask(question) => _ = tokio::spawn(self.clone().ask(place, question)),
                Effect::Pair(pair) => {
                    let answer = Answer::Paired(pair, machines.new_room(now));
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

    async fn keep_time(self: Arc<Self>) {
        loop {
            tokio::time::sleep(SWEEP).await;
            let (mut machines, now) = (self.machines(), self.now());
            machines.rooms.retain(|_, room| !room.is_gone());
            let due = machines.rooms.iter().filter(|(_, room)| room.wake_at().is_some_and(|at| at <= now));
            for place in due.map(|(&code, _)| Place::Room(code)).chain([Place::Lobby]).collect::<Vec<_>>() {
                self.drive(&mut machines, place, Event::Wake);
            }
        }
    }
}

impl<R: Rules> Machines<R> {
    fn new_room(&mut self, now: u64) -> Option<Code> {
        if self.rooms.len() >= MAX_ROOMS {
            return None;
        }
        let mut codes = std::iter::repeat_with(|| Code::from_bits(u32::from_le_bytes(random())));
        let code = codes.find(|code| !self.rooms.contains_key(code))?;
        self.rooms.insert(code, Box::new(Room::new(u64::from_le_bytes(random()), now)));
        Some(code)
    }
}

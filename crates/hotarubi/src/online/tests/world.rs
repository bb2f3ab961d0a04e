//! Two tabs and a server, with a hand-turned clock. Times are milliseconds.

use super::page::{Page, page};
use super::tally::DAILY_SEED;
use crate::online::{Call, Effect, Event, Failure, Form, Hosted, Online, Reply, Row, Table, View};
use hotarubi_core::prelude::*;
use hotarubi_rooms::host::{self, Answer, AnyMachine, Check, Finding, Lobby, Machine, Question};
use hotarubi_rooms::protocol::{self, Ranked, Reason};
use hotarubi_rooms::{Code, Ending, Games, Replica, Rules};
use hotarubi_shell::{Catalog, Launch, Pending, Shell, Storage, StorageError, System};
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::rc::Rc;

const STEP: u64 = 250;
const CALL_TIME: u64 = 5_000;

/// The first side wins after 20 s.
#[derive(Clone, Default)]
struct Wait(u32);

impl Rules for Wait {
    const GAME: &'static str = "wait";
    type Events = ();

    fn is_move(_: u32) -> bool {
        false
    }

    fn step(&mut self, _: [Option<u32>; 2]) {
        self.0 += 1;
    }

    fn ending(&self) -> Option<Ending> {
        (self.0 >= ticks(20.0)).then_some(Ending::Winner(0))
    }

    fn hinges_on((): &()) -> Option<[bool; 2]> {
        None
    }
}

#[derive(Default, Checksum)]
struct Waiting(#[checksum(skip)] Replica<Wait>);

impl Game for Waiting {
    fn update(&mut self, tick: &mut Tick) {
        tick.input.messages().for_each(|message| self.0.receive(message));
        self.0.advance(None, |_| {}).for_each(|message| tick.send(message));
    }

    fn draw(&self, _: &mut Frame) {}

    fn outcome(&self) -> Outcome {
        if self.0.ending().is_some() { Outcome::Won } else { Outcome::Playing }
    }
}

#[derive(Clone, Default)]
struct Disk(Rc<RefCell<BTreeMap<String, Vec<u8>>>>);

impl Storage for Disk {
    fn read(&self, key: &str) -> Result<Option<Vec<u8>>, StorageError> {
        self.0.borrow().read(key)
    }

    fn write(&mut self, key: &str, bytes: Option<&[u8]>) -> Result<(), StorageError> {
        self.0.borrow_mut().write(key, bytes)
    }

    fn fetch(&mut self, prefix: &str) -> Pending {
        self.0.borrow_mut().fetch(prefix)
    }

    fn put(&mut self, key: &str, bytes: Option<Vec<u8>>) -> Pending {
        self.0.borrow_mut().put(key, bytes)
    }
}

pub struct Tab {
    pub shell: Shell,
    pub form: Form,
    pub is_hidden: bool,
    online: Online,
    disk: Disk,
    seat: String,
    is_cut: bool,
    socket: Option<(u64, Option<Code>)>,
    /// Each call that will get no reply, and when it is given up.
    unanswered: Vec<(u32, u64)>,
    /// When it could last reach the server.
    reached_at: u64,
}

fn waiting() -> Cartridge {
    const MODES: &[Mode] =
        &[Mode::new("cpu", Phrase::plain("")), Mode::new("net", Phrase::plain("")).online()];
    let config = Config::new("wait").modes(MODES).max_agents(0).max_sprites(0).max_shapes(0).max_meshes(0);
    Cartridge::new(config, |_| Waiting::default())
}

impl Tab {
    fn new(game: Cartridge, disk: Disk, seed: u64) -> Self {
        let catalog = Catalog { games: vec![game], lobby: None };
        let mut rng = Rng::new(seed);
        Self {
            shell: Shell::new(catalog, Launch::default(), System::default(), Box::new(disk.clone())),
            form: Form::default(),
            is_hidden: false,
            online: Online::new(move || u128::from(rng.bits()).to_le_bytes()),
            disk,
            seat: String::new(),
            is_cut: false,
            socket: None,
            unanswered: Vec::new(),
            reached_at: 0,
        }
    }

    pub fn view(&self) -> View {
        self.online.view(&self.shell)
    }

    pub fn page(&self) -> Page {
        page(&self.view())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Health {
    Up,
    /// It comes up again with no rooms.
    Down,
    /// It takes connections, and answers nothing.
    Hanging,
    /// It has only the site's files.
    Static,
}

enum Delivery {
    Opened(u64),
    Message(u64, Vec<u8>),
    Closed(u64, Option<Reason>),
    Reply(usize, u32, Result<Reply, Failure>),
}

pub struct World {
    pub tabs: [Tab; 2],
    /// Each key, and its name.
    pub names: Vec<(String, String)>,
    pub loses_replies: bool,
    /// Each run on the boards, with its file.
    pub listed: Vec<(Finding, Vec<u8>)>,
    /// Each file that a player was handed, and its name.
    pub downloads: Vec<(String, Vec<u8>)>,
    games: Games,
    health: Health,
    lobby: Lobby<Wait>,
    rooms: HashMap<Code, AnyMachine>,
    deliveries: VecDeque<Delivery>,
    rng: Rng,
    now: u64,
}

impl World {
    pub fn new(seed: u64) -> Self {
        Self::of(waiting, seed)
    }

    pub fn of(game: fn() -> Cartridge, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let mut world = Self {
            tabs: [(); 2].map(|()| Tab::new(game(), Disk::default(), rng.bits())),
            names: Vec::new(),
            loses_replies: false,
            listed: Vec::new(),
            downloads: Vec::new(),
            games: Games::new().duel::<Wait>().game(game),
            health: Health::Up,
            lobby: Lobby::default(),
            rooms: HashMap::new(),
            deliveries: VecDeque::new(),
            rng,
            now: 0,
        };
        (0..2).for_each(|tab| world.tell(tab, Event::Loaded { seat: "", invitation: None, run: None }));
        world
    }

    /// Makes the second tab one of the first's browser.
    pub fn share_storage(&mut self) {
        self.tabs[1].disk = self.tabs[0].disk.clone();
        self.reload(1, None);
    }

    pub fn reload(&mut self, tab: usize, invitation: Option<&str>) {
        self.disconnect(tab);
        let fresh =
            Tab::new(self.tabs[tab].shell.games()[0].clone(), self.tabs[tab].disk.clone(), self.rng.bits());
        let old = std::mem::replace(&mut self.tabs[tab], fresh);
        self.tabs[tab].is_cut = old.is_cut;
        self.tabs[tab].reached_at = self.now;
        self.tabs[tab].seat.clone_from(&old.seat);
        self.tell(tab, Event::Loaded { seat: &old.seat, invitation, run: None });
        self.wait(2 * STEP);
    }

    pub fn set_health(&mut self, health: Health) {
        if std::mem::replace(&mut self.health, health) != health && health != Health::Hanging {
            (0..2).for_each(|tab| self.drop_socket(tab));
        }
        if health == Health::Down {
            self.lobby = Lobby::default();
            self.rooms.clear();
        }
    }

    pub fn set_cut(&mut self, tab: usize, is_cut: bool) {
        if std::mem::replace(&mut self.tabs[tab].is_cut, is_cut) != is_cut {
            self.drop_socket(tab);
        }
    }

    pub fn open(&mut self, tab: usize) {
        self.tabs[tab].shell.open_online();
        self.wait(STEP);
    }

    #[track_caller]
    pub fn press(&mut self, tab: usize, label: &str) {
        let Page { buttons, text, .. } = self.tabs[tab].page();
        let Some((_, action)) = buttons.iter().find(|button| button.0 == label) else {
            panic!("no {label} in {text}")
        };
        self.tell(tab, Event::Pressed(action, self.tabs[tab].form.clone()));
        self.wait(4 * STEP);
    }

    pub fn says(&self, tab: usize, words: &str) -> bool {
        self.tabs[tab].page().text.contains(words)
    }

    #[track_caller]
    pub fn assert_says(&self, tab: usize, words: &str) {
        assert!(self.says(tab, words), "{words:?} is not in {}", self.tabs[tab].page().text);
    }

    pub fn check_truth(&self, index: usize, seed: u64) {
        let tab = &self.tabs[index];
        let (view, Page { text, buttons, sections }) = (tab.view(), tab.page());
        let check = |holds: bool, what: &str| assert!(holds, "seed {seed}: {what}: {:?}\n{text}", view.facts);
        let (says, silence) = (|words: &str| text.contains(words), self.now - tab.reached_at);
        let is_held_by = |machine: Vec<u64>| tab.socket.is_some_and(|socket| machine.contains(&socket.0));
        if view.has("open") {
            check(sections == 1 && !buttons.is_empty(), "one screen, with a button");
            check(!view.has("off") || view.text("message") != Some(""), "a reason for being off");
        }
        // A socket that only goes silent is found out at the next ping.
        if says("Looking for an opponent") && silence == 0 {
            check(is_held_by(self.lobby.sockets()), "in the queue");
        }
        if says("Waiting for a second player") && silence == 0 {
            let room = tab.socket.and_then(|socket| self.rooms.get(&socket.1?));
            check(
                room.is_some_and(|room| is_held_by(room.sockets())) && !view.has("random"),
                "in a friend's room",
            );
        }
        if silence > 65_000 {
            check(
                !view.has("queue") && !view.has("room") && !view.has("fighting") || view.has("cut"),
                "no endless wait",
            );
        }
        check(
            !(says("wants to fight") && (says("has gone") || says("left") || says("Waiting"))),
            "one story",
        );
        check(
            !(says("YOU LOSE") && view.has("forfeit")) || says("Your connection"),
            "a reason for a forfeit",
        );
        check(!tab.shell.is_in_match() || view.has("room"), "a match has its room, and nothing over it");
    }

    pub fn wait(&mut self, time: u64) {
        for _ in 0..time.div_ceil(STEP) {
            self.now += STEP;
            if self.health == Health::Up {
                let places = Vec::from_iter(self.rooms.keys().copied().map(Some).chain([None]));
                places.into_iter().for_each(|place| self.drive(place, host::Event::Wake));
            }
            (0..2).for_each(|tab| self.run_tab(tab));
        }
    }

    fn run_tab(&mut self, tab: usize) {
        let now = self.now;
        if self.reaches(tab) {
            self.tabs[tab].reached_at = now;
        }
        for (number, _) in Vec::from_iter(self.tabs[tab].unanswered.extract_if(.., |call| call.1 <= now)) {
            self.tell(tab, Event::Replied(number, Err(Failure::Unreachable)));
        }
        self.tell(tab, Event::Timer);
        if !self.tabs[tab].is_hidden {
            self.tell(tab, Event::BeforeTicks);
            let Tab { online, shell, .. } = &mut self.tabs[tab];
            online.advance(shell, now as f64 / 1000.0, now);
            self.tell(tab, Event::AfterTicks);
        }
    }

    fn reaches(&self, tab: usize) -> bool {
        self.health == Health::Up && !self.tabs[tab].is_cut
    }

    /// Gives a tab an event, then delivers all that follows from it.
    pub fn tell(&mut self, tab: usize, event: Event) {
        self.handle(tab, event);
        while let Some(delivery) = self.deliveries.pop_front() {
            let owner =
                |socket| self.tabs.iter().position(|tab| tab.socket.is_some_and(|own| own.0 == socket));
            let (owner, event) = match delivery {
                Delivery::Opened(socket) => (owner(socket), Event::SocketOpened),
                Delivery::Message(socket, ref bytes) => (owner(socket), Event::SocketMessage(bytes)),
                Delivery::Closed(socket, reason) => (owner(socket), Event::SocketClosed(reason)),
                Delivery::Reply(tab, number, reply) => (Some(tab), Event::Replied(number, reply)),
            };
            if let Some(owner) = owner {
                self.handle(owner, event);
            }
        }
    }

    fn handle(&mut self, tab: usize, event: Event) {
        let Tab { online, shell, .. } = &mut self.tabs[tab];
        for effect in online.handle(event, shell, self.now) {
            match effect {
                Effect::Call(number, call) => self.call(tab, number, call),
                Effect::Connect(place) => self.connect(tab, place),
                Effect::Send(bytes) => {
                    if let Some((socket, place)) = self.tabs[tab].socket.filter(|_| self.reaches(tab)) {
                        self.drive(place, host::Event::Message(socket, &bytes));
                    }
                }
                Effect::Disconnect => self.disconnect(tab),
                Effect::Remember(seat) => self.tabs[tab].seat = seat,
                Effect::Fill("name", text) => self.tabs[tab].form.name = text,
                Effect::Fill(_, text) => self.tabs[tab].form.code = text,
                Effect::Download(name, bytes) => self.downloads.push((name, bytes)),
                Effect::Copy => {}
            }
        }
    }

    fn call(&mut self, tab: usize, number: u32, call: Call) {
        let reply = match call {
            _ if self.health == Health::Static => Err(Failure::NoServer),
            _ if !self.reaches(tab) => Err(Failure::Unreachable),
            Call::Status => Ok(Reply::Status {
                duel: Hosted { game: "wait".into(), version: 1 },
                games: vec![Hosted { game: "tally".into(), version: 1 }],
                protocol: protocol::VERSION.into(),
            }),
            Call::Board { is_daily, page, .. } => {
                let row = |((finding, _), id): (&(Finding, _), u64)| Row {
                    rank: id,
                    name: String::new(),
                    figure: finding.score.to_string(),
                    run: Some(id),
                };
                let (rows, seed) =
                    (self.listed.iter().zip(1..).map(row).collect(), is_daily.then_some(DAILY_SEED));
                Ok(Reply::Board(Table { page, has_more: false, rows, seed }))
            }
            Call::Recording(id) => match self.listed.get(id as usize - 1) {
                Some((_, bytes)) => Ok(Reply::Recording(bytes.clone())),
                None => Err(Failure::Refused("run".into())),
            },
            Call::Upload { recording, .. } if self.listed.iter().any(|listed| listed.1 == recording) => {
                Err(Failure::Refused("duplicate".into()))
            }
            Call::Upload { recording, .. } => {
                let finding =
                    Check::new(&self.games, &recording).unwrap().advance(u32::MAX).unwrap().unwrap();
                let is_daily = self.listed.push_mut((finding, recording)).0.seed == DAILY_SEED;
                Ok(Reply::Listed { rank: self.listed.len() as u64, is_daily })
            }
            Call::NewRoom(mode) => {
                let query = mode.map(|(game, mode)| format!("game={game}&mode={mode}"));
                Ok(Reply::Room(self.new_room(&query.unwrap_or_default())))
            }
            Call::Ranking { page } => {
                Ok(Reply::Ranking(Table { page, has_more: page < 2, rows: Vec::new(), seed: None }))
            }
            Call::Register { name, key } => {
                if !name.is_empty() && self.names.iter().all(|known| known.0 != key && known.1 != name) {
                    self.names.push((key.clone(), name));
                }
                let name = self.names.iter().find(|known| known.0 == key).map(|known| known.1.clone());
                name.map(|name| Reply::Registered { name, key }).ok_or(Failure::Refused("taken".into()))
            }
        };
        if self.loses_replies || self.health == Health::Hanging {
            self.tabs[tab].unanswered.push((number, self.now + CALL_TIME));
        } else {
            self.deliveries.push_back(Delivery::Reply(tab, number, reply));
        }
    }

    fn new_room(&mut self, query: &str) -> Code {
        let code = Code::from_bits(self.rng.bits() as u32);
        self.rooms.insert(code, self.games.purpose(query).unwrap().new_room(self.rng.bits(), self.now));
        code
    }

    fn connect(&mut self, tab: usize, place: Option<Code>) {
        let socket = self.rng.bits();
        self.tabs[tab].socket = Some((socket, place));
        if self.reaches(tab) {
            self.deliveries.push_back(Delivery::Opened(socket));
            self.drive(place, host::Event::Opened(socket));
        } else if self.health != Health::Hanging {
            self.deliveries.push_back(Delivery::Closed(socket, None));
        }
    }

    fn disconnect(&mut self, tab: usize) {
        if let Some((socket, place)) = self.tabs[tab].socket.take() {
            self.drive(place, host::Event::Closed(socket));
        }
    }

    fn drop_socket(&mut self, tab: usize) {
        if let Some((socket, place)) = self.tabs[tab].socket {
            self.deliveries.push_back(Delivery::Closed(socket, None));
            self.drive(place, host::Event::Closed(socket));
        }
    }

    fn drive(&mut self, place: Option<Code>, event: host::Event) {
        let effects = match (place.map(|code| self.rooms.get_mut(&code)), event) {
            (None, event) => self.lobby.handle(event, self.now),
            (Some(Some(room)), event) => room.handle(event, self.now),
            (Some(None), host::Event::Opened(socket)) => {
                vec![host::Effect::Close(socket, Reason::NoSuchRoom)]
            }
            (Some(None), _) => Vec::new(),
        };
        for effect in effects {
            let answer = match effect {
                host::Effect::Send(socket, bytes) => {
                    self.deliveries.push_back(Delivery::Message(socket, bytes));
                    continue;
                }
                host::Effect::Close(socket, reason) => {
                    self.deliveries.push_back(Delivery::Closed(socket, Some(reason)));
                    continue;
                }
                host::Effect::Pair(pair) => Answer::Paired(pair, Some(self.new_room(""))),
                host::Effect::Ask(Question::Record(win)) => Answer::Recorded(win.id, Ranked::Counted),
                host::Effect::Ask(Question::Name(hash)) => {
                    let known = self.names.iter().find(|known| host::hash_key(&known.0) == hash);
                    Answer::Name(hash, known.map(|known| known.1.clone()))
                }
            };
            self.drive(place, host::Event::Answered(answer));
        }
    }
}

//! Meeting, names, the ranking and the boards, as a state machine: events and the time go in, and effects and a [`View`] come out.
//! The browser's part is in `web/online`. The game sees only its match's messages, so no key can reach a recording.

mod actions;
mod board;
mod calls;
mod link;
mod outing;
mod seat;
#[cfg(test)]
mod tests;
mod uploads;
mod view;
mod visit;
mod words;

pub use actions::Form;
pub use calls::{Call, Failure, Hosted, Reply, Row, Table};
pub use view::View;

use board::Board;
use calls::Pending;
use hotarubi_core::Phrase;
use hotarubi_rooms::Code;
use hotarubi_rooms::protocol::{Reason, Token};
use hotarubi_shell::{Errand, Screen, Shell};
use link::{End, Link};
use seat::Seat;
use uploads::Uploads;
use visit::Visit;

pub enum Event<'a> {
    /// The page has loaded, with what [`Effect::Remember`] last gave, and the code of any invitation or the id of any
    /// listed run in its address.
    Loaded {
        seat: &'a str,
        invitation: Option<&'a str>,
        run: Option<&'a str>,
    },
    /// With a `data-do` of `panel.html`.
    Pressed(&'a str, Form),
    /// With the number of its [`Effect::Call`].
    Replied(u32, Result<Reply, Failure>),
    SocketOpened,
    SocketMessage(&'a [u8]),
    SocketClosed(Option<Reason>),
    /// Another tab has written to storage.
    Stored,
    /// Time has passed. A hidden tab gets these, and no frames.
    Timer,
    BeforeTicks,
    AfterTicks,
}

pub enum Effect {
    Call(u32, Call),
    /// Open a socket to a room, or with `None` to the waiting room.
    Connect(Option<Code>),
    Send(Vec<u8>),
    /// Drop the socket, and tell of it no more.
    Disconnect,
    /// Keep this for a reload of the tab.
    Remember(String),
    /// Put text in the field of this name.
    Fill(&'static str, String),
    Copy,
    /// Hand the player a file of this name.
    Download(String, Vec<u8>),
}

enum State {
    /// The panel is closed, and the player is in no queue or room.
    Idle,
    /// The server has been asked whether it is there.
    Checking,
    /// It is not, and the message says why.
    Off,
    Home,
    Queue(Link),
    Room(Link, Box<Visit>),
}

pub struct Online {
    state: State,
    /// A name and its key.
    identity: Option<(String, String)>,
    /// A stored key that this server does not know, as when its database was replaced.
    unknown_key: Option<String>,
    /// It covers the home screen, or a room's.
    ranking: Option<Table>,
    /// It covers any screen.
    board: Option<Board>,
    /// The mode that a new room is for, if that is played together.
    together: Option<usize>,
    /// The game that all this is about.
    game: Option<usize>,
    /// A listed run that the address names, until the game has loaded.
    linked_run: Option<u64>,
    uploads: Uploads,
    /// A reply to any earlier call is dropped.
    pending: Option<Pending>,
    calls: u32,
    message: Option<Phrase>,
    remembered: String,
    /// In milliseconds.
    now: u64,
    random: Box<dyn FnMut() -> Token>,
    effects: Vec<Effect>,
}

impl Online {
    pub fn new(random: impl FnMut() -> Token + 'static) -> Self {
        Self {
            state: State::Idle,
            identity: None,
            unknown_key: None,
            ranking: None,
            board: None,
            together: None,
            game: None,
            linked_run: None,
            uploads: Uploads::default(),
            pending: None,
            calls: 0,
            message: None,
            remembered: String::new(),
            now: 0,
            random: Box::new(random),
            effects: Vec::new(),
        }
    }

    pub fn handle(&mut self, event: Event, shell: &mut Shell, now: u64) -> Vec<Effect> {
        self.now = now;
        self.follow_player(shell);
        match event {
            Event::Loaded { seat, invitation, run } => {
                self.linked_run = run.map(|id| id.parse().unwrap_or(0));
                self.come_back(seat, invitation, shell);
            }
            Event::Pressed(action, form) => self.act(action, &form, shell),
            Event::Replied(number, reply) if self.uploads.awaits(number) => self.take_verdict(reply, shell),
            Event::Replied(number, reply) => self.take_reply(number, reply, shell),
            Event::SocketOpened | Event::SocketMessage(_) | Event::SocketClosed(_) => {
                if let State::Queue(link) | State::Room(link, _) = &mut self.state {
                    link.hear(&event, now, &mut self.effects);
                }
            }
            Event::Stored => self.read_identity(shell),
            Event::Timer => {}
            Event::BeforeTicks => self.feed_game(shell),
            Event::AfterTicks => shell.drain_sent(|message| {
                if let State::Room(link, _) = &mut self.state {
                    link.session.relay(message);
                }
            }),
        }
        self.settle(shell);
        std::mem::take(&mut self.effects)
    }

    /// Takes up the game that the player has gone to, and what they have asked for there.
    fn follow_player(&mut self, shell: &mut Shell) {
        if std::mem::replace(&mut self.game, shell.game()) != shell.game() {
            self.change_state(State::Idle, shell);
            self.message = None;
            self.linked_run = None;
            let modes = shell.spec().modes;
            self.together =
                modes.iter().position(|mode| mode.is_online).filter(|&mode| modes[mode].seats > 0);
            self.uploads.wake();
        }
        match shell.take_errand() {
            Some(Errand::Meet(mode)) if matches!(self.state, State::Idle) => {
                self.together = (shell.spec().modes[mode].seats > 0).then_some(mode);
            }
            Some(Errand::Boards(mode)) => {
                self.message = None;
                self.read_identity(shell);
                self.open_board(mode, false, shell);
            }
            _ => {}
        }
    }

    /// An invitation waits for a tap, so that there is time to pick a name, and sound can start.
    fn come_back(&mut self, remembered: &str, invitation: Option<&str>, shell: &mut Shell) {
        shell.enable_online();
        if shell.online_game().is_none() {
            return;
        }
        self.remembered = remembered.into();
        self.read_identity(shell);
        let invited = invitation.map(Code::parse);
        match Seat::read(remembered) {
            Some(Seat::Room { code, token, is_random, is_fighting })
                if is_fighting || invited.is_none_or(|invited| invited == Some(code)) =>
            {
                let visit = Visit::resumed(code, is_random, is_fighting, self.now);
                // A slow device may spend the first socket's time in starting up.
                self.state = State::Room(self.link(Some(code), token, shell).patient(), Box::new(visit));
            }
            Some(Seat::Queue) if invited.is_none() => self.enter_queue(shell),
            _ => match invitation {
                Some(code) => self.effects.push(Effect::Fill("code", code.into())),
                None => return,
            },
        }
        shell.open_online();
    }

    fn read_identity(&mut self, shell: &mut Shell) {
        self.identity = shell.identity().filter(|(_, key)| Some(key) != self.unknown_key.as_ref());
    }

    /// The two halves of a key to register with, then a token for the queue. Every tab of a browser has the same, so a
    /// second try at a name is known for one, and a player never meets their own other tab.
    fn secrets(&mut self, shell: &mut Shell) -> [Token; 3] {
        shell.secrets(std::array::from_fn(|_| (self.random)()))
    }

    fn link(&self, room: Option<Code>, token: Token, shell: &Shell) -> Link {
        let key = self.identity.as_ref().map(|(_, key)| key.clone());
        Link::new(room, shell.online_game().unwrap_or_default(), token, key, self.now)
    }

    fn enter_queue(&mut self, shell: &mut Shell) {
        let [_, _, token] = self.secrets(shell);
        self.change_state(State::Queue(self.link(None, token, shell)), shell);
    }

    fn enter_room(&mut self, code: Code, is_random: bool, shell: &mut Shell) {
        let token = (self.random)();
        let room =
            State::Room(self.link(Some(code), token, shell), Box::new(Visit::new(code, is_random, self.now)));
        self.change_state(room, shell);
        self.effects.push(Effect::Fill("code", String::new()));
    }

    /// Gives up any place or seat, and all that belonged to the state before.
    fn change_state(&mut self, state: State, shell: &mut Shell) {
        if let State::Queue(link) | State::Room(link, _) = std::mem::replace(&mut self.state, state) {
            link.leave(&mut self.effects);
            shell.abandon_match();
        }
        self.drop_tables();
    }

    /// And whatever else was being asked for.
    fn drop_tables(&mut self) {
        self.ranking = None;
        self.board = None;
        self.pending = None;
    }

    /// Brings the player to the panel, whatever they were doing meanwhile.
    fn call_player(&mut self, shell: &mut Shell) {
        self.drop_tables();
        shell.open_online();
    }

    /// A hidden tab has no ticks, so it never starts a match unseen.
    fn feed_game(&mut self, shell: &mut Shell) {
        let State::Room(Link { session, .. }, visit) = &mut self.state else { return };
        if session.bout.is_none() && session.seats[1].as_ref().is_some_and(|seat| seat.is_here) {
            session.ready();
        }
        let begins_match = visit.begins_match(session);
        if begins_match {
            shell.start_mode(true);
        }
        let begins = visit.outing.begin(&session.party, shell) || begins_match;
        // The game may still be showing the last match's ending.
        if shell.is_in_match() && visit.has_begun(session) {
            session.deliver(self.now, |message| shell.receive(message));
        }
        if begins {
            self.message = None;
            self.drop_tables();
        }
    }

    /// Follows whatever the event, or the time, has changed.
    fn settle(&mut self, shell: &mut Shell) {
        let is_open = shell.screen() == Screen::Online;
        if !is_open && self.board.is_some() {
            self.message = None;
            self.drop_tables();
        }
        if let Some(id) = self.linked_run.take_if(|_| shell.is_loaded()) {
            self.call(Call::Recording(id), None);
        }
        self.send_runs(shell);
        match &mut self.state {
            State::Idle if is_open && self.board.is_none() => self.check_server(shell),
            State::Idle => {}
            State::Checking | State::Off | State::Home if is_open => {}
            State::Queue(link) if shell.online_game().is_some() => {
                if let Some(code) = link.session.matched {
                    self.enter_room(code, true, shell);
                    self.call_player(shell);
                }
            }
            State::Room(link, visit) if link.session.party.roster.is_some() => {
                let party = &link.session.party;
                visit.was_seated = true;
                self.together =
                    party.roster.as_ref().and_then(|roster| shell.spec().mode_index(&roster.mode));
                if let Some(why) = visit.outing.follow_end(party, shell) {
                    self.message = Some(why);
                    self.call_player(shell);
                }
            }
            State::Room(link, visit) if shell.online_game().is_some() => {
                self.together.take_if(|_| link.session.seats[0].is_some());
                if visit.has_news(&link.session, self.now) && !shell.is_in_match() {
                    self.call_player(shell);
                }
            }
            // The player has closed the panel, or gone to another game.
            _ => {
                self.change_state(State::Idle, shell);
                self.message = None;
            }
        }
        self.tend_link(shell);
        let seat = Seat::of(&self.state).map(|seat| seat.to_string()).unwrap_or_default();
        if seat != self.remembered {
            self.remembered.clone_from(&seat);
            self.effects.push(Effect::Remember(seat));
        }
    }

    fn tend_link(&mut self, shell: &mut Shell) {
        let (link, visit) = match &mut self.state {
            State::Queue(link) => (link, None),
            State::Room(link, visit) => (link, Some(&**visit)),
            _ => return,
        };
        link.poll(self.now, &mut self.effects);
        let Some(end) = link.end else { return };
        let (was_seated, was_fighting) =
            visit.map_or((false, false), |visit| (visit.was_seated, visit.is_fighting));
        self.message = Some(match end {
            End::Unreachable if was_fighting => words::CUT_IN_MATCH,
            End::Unreachable => words::UNREACHABLE,
            // A room never closes in a match.
            End::Refused(Reason::NoSuchRoom) if was_fighting => words::VOID,
            End::Refused(Reason::NoSuchRoom) if was_seated => words::ROOM_GONE,
            End::Refused(Reason::Reload) if !was_seated && visit.is_some() => words::OTHER_GAME,
            End::Refused(Reason::Replaced) if visit.is_none() => words::QUEUED_ELSEWHERE,
            End::Refused(reason) => words::closing(reason),
        });
        self.change_state(if end == End::Unreachable { State::Off } else { State::Home }, shell);
        self.call_player(shell);
    }
}

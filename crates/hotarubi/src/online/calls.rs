//! What is asked of the server by HTTP, and what comes of its replies.

use super::actions::Wish;
use super::{Effect, Online, State, words};
use hotarubi_core::Phrase;
use hotarubi_core::host::Spec;
use hotarubi_rooms::{Code, protocol};
use hotarubi_shell::{Screen, Shell};

#[derive(Clone, PartialEq)]
pub enum Call {
    Status,
    Register {
        name: String,
        key: String,
    },
    /// For the duel, or a game's mode that is played together.
    NewRoom(Option<(&'static str, &'static str)>),
    Ranking {
        page: u32,
    },
    Board {
        game: &'static str,
        mode: &'static str,
        version: u32,
        is_daily: bool,
        page: u32,
    },
    Recording(u64),
    Upload {
        key: String,
        recording: Vec<u8>,
    },
}

impl Call {
    pub(super) fn board(spec: &Spec, mode: usize, is_daily: bool, page: u32) -> Self {
        Self::Board {
            game: spec.id,
            mode: spec.modes[mode].name,
            version: spec.rules_version,
            is_daily,
            page,
        }
    }
}

/// A game that a server has.
pub struct Hosted {
    pub game: String,
    pub version: u32,
}

pub enum Reply {
    Status { duel: Hosted, games: Vec<Hosted>, protocol: u32 },
    Registered { name: String, key: String },
    Room(Code),
    Ranking(Table),
    Board(Table),
    Recording(Vec<u8>),
    Listed { rank: u64, is_daily: bool },
}

pub enum Failure {
    /// Nothing answered in time, or a proxy said that nothing is behind it.
    Unreachable,
    /// Something answered that is no game server.
    NoServer,
    /// With the `error` of the server's answer.
    Refused(String),
}

#[derive(Clone, PartialEq)]
pub struct Table {
    pub page: u32,
    pub has_more: bool,
    pub rows: Vec<Row>,
    /// That of a day's table.
    pub seed: Option<u64>,
}

#[derive(Clone, PartialEq)]
pub struct Row {
    pub rank: u64,
    pub name: String,
    /// Wins, a score or a time, as it is shown.
    pub figure: String,
    /// The id of a listed run.
    pub run: Option<u64>,
}

pub(super) struct Pending {
    number: u32,
    call: Call,
    /// What the player is taking a name for.
    then: Option<Wish>,
}

impl Online {
    /// The same call is not made again while it is on its way, so that a double tap makes one room.
    pub(super) fn call(&mut self, call: Call, then: Option<Wish>) {
        if let Some(pending) = self.pending.as_mut().filter(|pending| pending.call == call) {
            pending.then = then;
        } else {
            self.calls += 1;
            self.effects.push(Effect::Call(self.calls, call.clone()));
            self.pending = Some(Pending { number: self.calls, call, then });
        }
    }

    /// On the panel or, if that is closed, on the engine's own screen.
    fn say(&mut self, words: Phrase, shell: &mut Shell) {
        match shell.screen() {
            Screen::Online => self.message = Some(words),
            _ => shell.report_failure(words, String::new()),
        }
    }

    pub(super) fn check_server(&mut self, shell: &mut Shell) {
        self.read_identity(shell);
        self.change_state(State::Checking, shell);
        self.call(Call::Status, None);
    }

    pub(super) fn take_reply(&mut self, number: u32, reply: Result<Reply, Failure>, shell: &mut Shell) {
        // A name is the player's from now on, whatever they have gone on to.
        if let Ok(Reply::Registered { name, key }) = &reply {
            if !shell.save_identity(name.clone(), key.clone()) {
                self.message = Some(words::NOT_SAVED);
            }
            self.unknown_key = None;
            self.read_identity(shell);
            self.uploads.wake();
        }
        let Some(pending) = self.pending.take_if(|pending| pending.number == number) else { return };
        match reply {
            Ok(Reply::Status { duel, games, protocol }) => {
                let (spec, hosted) = (shell.spec(), if self.together.is_some() { games } else { vec![duel] });
                self.message = match hosted.iter().find(|hosted| hosted.game == spec.id) {
                    None => Some(words::NO_SERVER),
                    Some(own)
                        if own.version != spec.rules_version || protocol != u32::from(protocol::VERSION) =>
                    {
                        Some(words::RELOAD)
                    }
                    Some(_) => None,
                };
                self.state = if self.message.is_some() { State::Off } else { State::Home };
            }
            Ok(Reply::Registered { .. }) => pending.then.into_iter().for_each(|wish| self.grant(wish, shell)),
            Ok(Reply::Room(code)) => self.enter_room(code, false, shell),
            Ok(Reply::Ranking(ranking)) => self.ranking = Some(ranking),
            Ok(Reply::Board(table)) => match (&mut self.board, self.together.zip(table.seed)) {
                (Some(board), _) => board.table = Some(table),
                (None, Some((mode, seed))) => {
                    shell.note_daily_seed(mode, seed);
                    self.start_run(Some(seed));
                }
                (None, None) => {}
            },
            Ok(Reply::Recording(bytes)) => {
                if shell.watch_listed(&bytes).is_err() {
                    self.say(words::UNPLAYABLE, shell);
                }
            }
            Ok(Reply::Listed { .. }) => {}
            Err(failure) => {
                let why = match &failure {
                    Failure::Unreachable => words::UNREACHABLE,
                    Failure::NoServer => words::NO_SERVER,
                    Failure::Refused(error) => words::refusal(error),
                };
                self.say(why, shell);
                if matches!(self.state, State::Checking) {
                    self.state = State::Off;
                }
            }
        }
    }
}

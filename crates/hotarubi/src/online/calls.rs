//! What is asked of the server by HTTP, and what comes of its replies.

use super::actions::Wish;
use super::{Effect, Online, State, words};
use hotarubi_rooms::{Code, protocol};
use hotarubi_shell::Shell;

#[derive(Clone, PartialEq)]
pub enum Call {
    Status,
    Register { name: String, key: String },
    NewRoom,
    Ranking { page: u32 },
}

pub enum Reply {
    Status { game: String, version: u32, protocol: u32 },
    Registered { name: String, key: String },
    Room(Code),
    Ranking(Ranking),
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
pub struct Ranking {
    pub page: u32,
    pub has_more: bool,
    pub rows: Vec<Row>,
}

#[derive(Clone, PartialEq)]
pub struct Row {
    pub rank: u32,
    pub name: String,
    pub wins: u32,
}

pub(super) struct Pending {
    call: Call,
    /// What the player is taking a name for.
    then: Option<Wish>,
}

impl Online {
    /// The same call is not made again while it is on its way, so that a double tap makes one room.
    pub(super) fn call(&mut self, call: Call, then: Option<Wish>) {
        if self.pending.as_ref().is_none_or(|pending| pending.call != call) {
            self.calls += 1;
            self.effects.push(Effect::Call(self.calls, call.clone()));
        }
        self.pending = Some(Pending { call, then });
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
        }
        let Some(pending) = self.pending.take_if(|_| number == self.calls) else { return };
        match reply {
            Ok(Reply::Status { game, version, protocol }) => {
                self.message = match shell.online_game().filter(|own| own.0 == game) {
                    None => Some(words::NO_SERVER),
                    Some(own) if own.1 != version || protocol != u32::from(protocol::VERSION) => {
                        Some(words::RELOAD)
                    }
                    Some(_) => None,
                };
                self.state = if self.message.is_some() { State::Off } else { State::Home };
            }
            Ok(Reply::Registered { .. }) => pending.then.into_iter().for_each(|wish| self.grant(wish, shell)),
            Ok(Reply::Room(code)) => self.enter_room(code, false, shell),
            Ok(Reply::Ranking(ranking)) => self.ranking = Some(ranking),
            Err(failure) => {
                self.message = Some(match &failure {
                    Failure::Unreachable => words::UNREACHABLE,
                    Failure::NoServer => words::NO_SERVER,
                    Failure::Refused(error) => words::refusal(error),
                });
                if matches!(self.state, State::Checking) {
                    self.state = State::Off;
                }
            }
        }
    }
}

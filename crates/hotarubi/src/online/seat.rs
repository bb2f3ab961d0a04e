//! What a tab keeps over a reload, as a line of text.

use super::State;
use hotarubi_rooms::Code;
use hotarubi_rooms::protocol::Token;
use std::fmt;

pub enum Seat {
    Queue,
    Room { code: Code, token: Token, is_random: bool, is_fighting: bool },
}

impl Seat {
    pub(super) fn of(state: &State) -> Option<Self> {
        match state {
            State::Queue(_) => Some(Self::Queue),
            State::Room(link, visit) if visit.was_seated || visit.is_random => Some(Self::Room {
                code: visit.code,
                token: link.token,
                is_random: visit.is_random,
                is_fighting: visit.is_fighting,
            }),
            _ => None,
        }
    }

    pub fn read(line: &str) -> Option<Self> {
        if line == "queue" {
            return Some(Self::Queue);
        }
        let mut words = line.split(' ');
        Some(Self::Room {
            code: Code::parse(words.next()?)?,
            token: words.next()?.parse::<u128>().ok()?.to_le_bytes(),
            is_random: line.contains(" random"),
            is_fighting: line.contains(" fighting"),
        })
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let &Self::Room { code, token, is_random, is_fighting } = self else { return out.write_str("queue") };
        let random = if is_random { " random" } else { "" };
        let fighting = if is_fighting { " fighting" } else { "" };
        write!(out, "{code} {}{random}{fighting}", u128::from_le_bytes(token))
    }
}

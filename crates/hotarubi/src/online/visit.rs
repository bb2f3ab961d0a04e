//! What has happened to the player in one room.

use super::outing::Outing;
use hotarubi_rooms::{Code, Ending, Session};

/// An opponent from the queue has this many milliseconds to come and be ready.
const ARRIVAL_TIME: u64 = 6_000;

/// How things stand with the other seat, outside a match.
#[derive(Clone, Copy, PartialEq)]
pub enum Company {
    /// The room waits for a friend.
    Alone,
    /// The opponent is on the way, or has yet to ask for the match that the player has asked for.
    Awaited,
    /// Neither has asked for another match.
    Resting,
    Challenging,
    /// An opponent from the queue has left, or never came.
    Gone,
    /// They came, and do not answer: their tab is hidden, say.
    Silent,
}

pub struct Visit {
    pub code: Code,
    /// Whether the queue led here.
    pub is_random: bool,
    pub was_seated: bool,
    /// By the room's last word, or by what the tab remembered.
    pub is_fighting: bool,
    pub company: Company,
    /// The name of the last match's opponent, who may have left since.
    pub rival: Option<String>,
    /// Whether somebody has taken the other seat since that match and asked for one. The old result is then no longer shown.
    pub has_newcomer: bool,
    /// In place of a match, if the room is a party's.
    pub outing: Outing,
    has_had_company: bool,
    was_left: bool,
    entered_at: u64,
    /// The number of the last match that was started on this screen.
    begun: Option<u32>,
}

impl Visit {
    pub fn new(code: Code, is_random: bool, now: u64) -> Self {
        Self {
            code,
            is_random,
            was_seated: false,
            is_fighting: false,
            company: Company::Awaited,
            rival: None,
            has_newcomer: false,
            outing: Outing::default(),
            has_had_company: false,
            was_left: false,
            entered_at: now,
            begun: None,
        }
    }

    /// After a reload.
    pub fn resumed(code: Code, is_random: bool, is_fighting: bool, now: u64) -> Self {
        Self { was_seated: true, is_fighting, ..Self::new(code, is_random, now) }
    }

    /// True once for each match, when its game should start.
    pub fn begins_match(&mut self, session: &Session) -> bool {
        let begins = session.is_in_match() && !self.has_begun(session);
        if begins {
            self.begun = session.bout.map(|bout| bout.number);
        }
        begins
    }

    pub fn has_begun(&self, session: &Session) -> bool {
        session.bout.map(|bout| bout.number) == self.begun
    }

    /// Takes in the room's latest word, and says whether the player should be called to hear it.
    pub fn has_news(&mut self, session: &Session, now: u64) -> bool {
        let [Some(_), other] = &session.seats else { return false };
        self.was_seated = true;
        self.has_had_company |= other.is_some();
        let is_late = now > self.entered_at + ARRIVAL_TIME;
        // The room tells of a match just after it tells of the seats.
        if session.bout.is_some() || is_late {
            self.is_fighting = session.is_in_match();
        }
        if session.is_in_match() {
            self.rival = other.as_ref().and_then(|seat| seat.name.clone());
            self.was_left = false;
            self.has_newcomer = false;
        }
        if let Some(bout) = session.bout {
            let is_walkover = bout.is_forfeit && bout.ending == Some(Ending::Winner(bout.side.into()));
            self.was_left |= other.is_none() || is_walkover;
        }
        self.has_newcomer |= self.was_left && other.as_ref().is_some_and(|seat| seat.is_ready);

        let company = match other {
            None if !self.is_random => Company::Alone,
            None if is_late || self.has_had_company || session.bout.is_some() => Company::Gone,
            None => Company::Awaited,
            Some(seat) if session.bout.is_none() && self.is_random && is_late && !seat.is_ready => {
                Company::Silent
            }
            Some(_) if session.bout.is_none() || session.is_ready() => Company::Awaited,
            Some(seat) if seat.is_ready => Company::Challenging,
            Some(_) => Company::Resting,
        };
        let is_new = std::mem::replace(&mut self.company, company) != company;
        is_new && matches!(company, Company::Challenging | Company::Gone | Company::Silent)
    }
}

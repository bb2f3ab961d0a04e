//! A party's room: the runs that are played together in it, and what the panel says of it.

use super::view::{View, fill};
use super::{Online, State, words};
use hotarubi_core::{Phrase, Recording, TICK_RATE};
use hotarubi_rooms::party::messages::End;
use hotarubi_rooms::party::{FrameTime, Lockstep, Party};
use hotarubi_shell::Shell;

/// For each seat: the name of its text, and the facts that it is taken and that its player is away.
const SEATS: [[&str; 3]; 4] = [
    ["name-1", "seat-1", "away-1"],
    ["name-2", "seat-2", "away-2"],
    ["name-3", "seat-3", "away-3"],
    ["name-4", "seat-4", "away-4"],
];
/// Further behind than this many ticks, the player is told that they are catching up.
const NOTICED_LAG: u32 = 2 * TICK_RATE;

#[derive(Default)]
pub struct Outing {
    /// The number of the last run that was begun on this screen, and the seat that it was begun in.
    begun: Option<(u32, u8)>,
    lockstep: Lockstep,
    /// That run, once it has ended here.
    recording: Option<Recording>,
    has_told_end: bool,
}

impl Outing {
    fn has_begun(&self, party: &Party) -> bool {
        party.course.as_ref().is_some_and(|course| Some((course.number, course.seat)) == self.begun)
    }

    /// The run that has ended, or the one in play as far as it is confirmed.
    pub fn recording(&self, shell: &Shell) -> Option<Recording> {
        if shell.is_in_match() { Some(shell.run().recording()) } else { self.recording.clone() }
    }

    /// Starts the room's run if it is new, and says whether it did.
    pub fn begin(&mut self, party: &Party, shell: &mut Shell) -> bool {
        let (Some(roster), Some(course)) = (&party.roster, &party.course) else { return false };
        let begins = party.is_in_run()
            && !self.has_begun(party)
            && shell.play_together(&roster.mode, course.seed, course.seat);
        if begins {
            *self = Self { begun: Some((course.number, course.seat)), ..Self::default() };
        }
        begins
    }

    /// Stops a run that the room has ended short of its outcome, and says why.
    pub fn follow_end(&mut self, party: &Party, shell: &mut Shell) -> Option<Phrase> {
        let (run, course) = (shell.run(), party.course.as_ref().filter(|_| self.has_begun(party))?);
        let is_played_out = !shell.is_in_match() || run.ticks() >= course.closed();
        let is_stopped = course.end.is_some_and(|end| end != End::Over || is_played_out);
        if self.recording.is_none() && run.shared().is_some() && (is_stopped || run.is_over()) {
            self.recording = Some(run.recording());
        }
        if !is_stopped || std::mem::replace(&mut self.has_told_end, true) {
            return None;
        }
        let why = match course.end? {
            End::Split(_) => words::SPLIT,
            _ if !shell.is_in_match() => return None,
            // The others reached an outcome that this game did not.
            End::Over => words::SPLIT,
            End::Abandoned => words::ABANDONED,
            End::TooLong => words::TOO_LONG,
            End::Lost => words::RUN_LOST,
        };
        shell.abandon_match();
        Some(why)
    }

    pub fn view(&self, party: &Party, code: String, shell: &Shell, view: &mut View) {
        let (Some(roster), locale) = (&party.roster, shell.locale()) else { return };
        for (seat, [name, taken, away]) in roster.seats.iter().zip(SEATS) {
            let Some(seat) = seat else { continue };
            view.facts.push(taken);
            view.note(away, !seat.is_here || party.is_in_run() && !seat.is_ready);
            view.texts.push((name, seat.name.as_deref().unwrap_or(locale.say(words::GUEST)).into()));
        }
        let here = roster.seats.iter().flatten().filter(|seat| seat.is_here).count();
        let is_held_up = roster.seats.iter().flatten().any(|seat| seat.is_ready);
        view.facts.push(match () {
            () if shell.is_in_match() => "underway",
            () if here < 2 => "alone",
            () if is_held_up || party.is_in_run() => "held-up",
            () => "startable",
        });
        view.note("recorded", self.recording.is_some() || shell.is_in_match());
        view.note("boards", shell.spec().boards_accept.is_some());
        let closed = party.course.as_ref().map_or(0, |course| course.closed());
        if shell.is_in_match() && closed > shell.run().ticks() + NOTICED_LAG {
            view.facts.push("behind");
            view.texts
                .push(("progress", format!("{}%", 100 * u64::from(shell.run().ticks()) / u64::from(closed))));
        }
        let sentence = fill(locale.say(words::JOIN_ME), [shell.title(), &code]);
        view.share = [sentence, format!("?game={}&room={code}", shell.spec().id)];
        view.texts.extend([("code", code), ("place", (roster.seat + 1).to_string())]);
    }
}

impl Online {
    /// [`Shell::advance`], with the ticks of a run that is played together. `now` is the same time in milliseconds, on the
    /// clock that events have.
    pub fn advance(&mut self, shell: &mut Shell, seconds: f64, now: u64) {
        shell.advance_sharing(seconds, &mut |run, elapsed, stopwatch| match &mut self.state {
            State::Room(link, visit) if visit.outing.has_begun(&link.session.party) => {
                visit.outing.lockstep.advance(run, &mut link.session, &FrameTime { now, elapsed, stopwatch })
            }
            _ => false,
        });
    }
}

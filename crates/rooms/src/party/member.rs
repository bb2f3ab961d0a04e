//! What a client knows of its party's room.

use super::course::Course;
use super::messages::{Ask, News, Roster};
use super::transfer::Transfers;

#[derive(Default)]
pub struct Party {
    /// `None` until a room has said that it is a party's.
    pub roster: Option<Roster>,
    /// The latest run.
    pub course: Option<Course>,
    pub(super) transfers: Transfers,
    pub(crate) asks: Vec<Ask>,
    pub(super) has_entered: bool,
}

impl Party {
    /// The socket is gone, and the next must enter again.
    pub(crate) fn closed(&mut self) {
        self.has_entered = false;
        self.transfers = Transfers::default();
        self.asks.clear();
    }

    pub(crate) fn hear(&mut self, news: News, now: u64) {
        match news {
            News::Roster(roster) => self.take_roster(roster),
            News::Run { number, seed, at } => {
                let seat = self.roster.as_ref().map_or(0, |roster| roster.seat);
                if self.course.take_if(|course| course.number != number).is_some() {
                    self.transfers = Transfers::default();
                }
                self.course.get_or_insert_with(|| Course::new(number, seed, seat)).at = at;
            }
            News::Ticks { closed, log } => {
                self.course.iter_mut().for_each(|course| course.hear(closed, &log))
            }
            News::Ended { run, end } => {
                if let Some(course) = self.course.as_mut().filter(|course| course.number == run) {
                    course.end.get_or_insert(end);
                }
            }
            News::GiveSnapshot { transfer } => self.transfers.asked = Some(transfer),
            News::Part(part) => self.transfers.take(part, now, &mut self.asks),
            News::Took { transfer, parts } => self.transfers.note_taken(transfer, parts, now),
        }
    }

    fn take_roster(&mut self, roster: Roster) {
        // The seat was given to somebody else meanwhile, so the run is entered afresh from another.
        self.course.take_if(|course| course.seat != roster.seat);
        self.roster = Some(roster);
        if !std::mem::replace(&mut self.has_entered, true) {
            let (run, heard) = self.course.as_ref().map_or((0, 0), |it| (it.number, it.log.len() as u32));
            self.asks.push(Ask::Enter { run, heard });
            self.asks.extend(self.course.as_ref().and_then(|course| course.last_report).map(Ask::Reached));
        }
    }

    /// Whether a run has been announced, and has ended neither in the room nor here.
    pub fn is_in_run(&self) -> bool {
        self.course.as_ref().is_some_and(|course| course.end.is_none() && course.last_report.is_none())
    }

    /// Begins a run for all who are in the room, on this seed or one of the room's.
    pub fn start(&mut self, seed: Option<u64>) {
        if let Some(roster) = self.roster.as_ref().filter(|_| self.has_entered) {
            self.asks.push(Ask::Start { after: roster.runs, seed });
        }
    }
}

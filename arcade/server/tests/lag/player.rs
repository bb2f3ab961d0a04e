//! A client as the engine drives it, with someone at it who fires often and guards late.

use duel::rules::{Cast, Duel, Event, Move, Side};
use hotarubi_core::Rng;
use hotarubi_rooms::protocol::{Down, Word, decode};
use hotarubi_rooms::{Replica, Session};
use hotarubi_together::link::{DOWN, Link, UP, Weather};

/// What must never be shown and taken back: landings, and how clashes came out.
pub fn verdicts(tick: u32, events: &[Event]) -> impl Iterator<Item = (u32, Event)> {
    let is_verdict =
        |event: &&Event| event.landed_on().is_some() || matches!(event, Event::ClashEnded { .. });
    events.iter().filter(is_verdict).map(move |&event| (tick, event))
}

pub struct Player {
    pub link: Link,
    /// How many it has opened.
    pub sockets: u64,
    pub replica: Replica<Duel>,
    pub shown: Vec<(u32, Event)>,
    /// The ticks on which it guarded.
    pub shields: Vec<u32>,
    pub refused_shields: usize,
    session: Session,
    rng: Rng,
    /// Its clock's reading at the start, and its drift in parts per million.
    clock: (u64, u64),
    next_frame: f64,
    /// The next move, and the tick by which it will have been written.
    writing: Option<(Move, i32)>,
}

impl Player {
    pub fn new(token: u8, weather: Weather, mut rng: Rng) -> Self {
        Self {
            link: Link::new(weather, Rng::new(rng.bits())),
            sockets: 0,
            replica: Replica::default(),
            shown: Vec::new(),
            shields: Vec::new(),
            refused_shields: 0,
            session: Session::new("duel", 1, [token; 16], None),
            clock: (rng.below(1 << 30).into(), (999_900 + rng.below(201)).into()),
            next_frame: rng.range(0.0..17.0).into(),
            writing: None,
            rng,
        }
    }

    pub fn pass_time(&mut self, now: u64) {
        let local = self.clock.0 + now * self.clock.1 / 1_000_000;
        while let Some(bytes) = self.link.receive(DOWN, now) {
            if let Ok(Down::Words(words)) = decode(&bytes) {
                let is_refused_shield =
                    |word: &&Word| matches!(word, Word::Refused { tick } if self.shields.contains(tick));
                self.refused_shields += words.iter().filter(is_refused_shield).count();
            }
            self.session.receive(&bytes, local);
        }
        if now as f64 >= self.next_frame {
            self.next_frame += 1000.0 / 60.0;
            if !self.session.is_open() || !self.session.poll(local) {
                self.link.cut();
                self.sockets += 1;
                self.session.closed();
                self.session.opened(local);
            }
            if self.session.bout.is_none() {
                self.session.ready();
            }
            self.frame(local);
        }
        self.session.outgoing().for_each(|bytes| self.link.send(UP, now, bytes));
    }

    fn frame(&mut self, local: u64) {
        self.session.deliver(local, |word| self.replica.receive(word));
        let (side, tick) = (Side::BOTH[self.replica.side()], self.replica.tick().unwrap_or(0));
        let written = self.writing.take_if(|writing| writing.1 <= tick).map(|writing| writing.0);
        let code = written.map(|kind| Cast { side, kind, penmanship: self.rng.below(101) as u8 }.code());
        let outgoing = self.replica.advance(code, |step| {
            if step.is_news {
                self.shown.extend(verdicts(step.tick, step.events));
            }
        });
        outgoing.for_each(|message| self.session.relay(message));
        if written == Some(Move::Guard) {
            self.shields.extend(self.replica.tick().map(|tick| tick as u32));
        }
        if self.writing.is_none() && tick > 0 && self.rng.chance(0.05) {
            self.writing = Some(match self.replica.foreseen().next_landing(side) {
                Some(lands) if self.rng.chance(0.6) => {
                    (Move::Guard, lands as i32 - self.rng.below(36) as i32)
                }
                _ => (Move::Fire, tick + 40 + self.rng.below(120) as i32),
            });
        }
    }
}

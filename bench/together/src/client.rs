//! A client as the engine drives it: a session over as many sockets as it takes, and a run for each of the room's.

use crate::link::{DOWN, Link, UP, Weather};
use hotarubi_core::host::Event;
use hotarubi_core::{Bot, Cartridge, Rng, Run, Start};
use hotarubi_rooms::Session;
use hotarubi_rooms::party::messages::{Ask, News};
use hotarubi_rooms::party::{FrameTime, Lockstep};
use hotarubi_rooms::protocol::{Down, Up, decode};
use std::cell::Cell;
use std::time::Instant;

/// A WebSocket's own bytes on a short message, up and down.
const FRAMING: [usize; 2] = [6, 2];

/// What a player's device is like.
#[derive(Clone, Copy)]
pub struct Machine {
    pub frames_a_second: f64,
    /// The seconds that each timed piece of work seems to take, beyond any that it really does.
    pub slowness: f64,
    /// Whether that real time counts, which makes a run differ from one day to the next.
    pub is_timed: bool,
}

pub struct Client {
    pub link: Link,
    pub session: Session,
    pub run: Option<Run>,
    pub lockstep: Lockstep,
    /// How many it has opened.
    pub sockets: u64,
    /// It has no frames until then.
    pub hidden_until: u64,
    /// Its page is closed until then.
    pub gone_until: u64,
    pub has_bot: bool,
    /// Both ways, with the parts of snapshots apart.
    pub bytes: usize,
    pub snapshot_bytes: usize,
    pub sounds: usize,
    cartridge: Cartridge,
    machine: Machine,
    token: u8,
    begun: Option<(u32, u8)>,
    bot: Option<Bot>,
    /// Its clock's reading at the start, and its rate in parts per million.
    clock: (u64, u64),
    last_frame: f64,
    next_frame: f64,
}

fn session(cartridge: &Cartridge, token: u8) -> Session {
    Session::new(cartridge.id(), cartridge.spec().rules_version, [token; 16], None)
}

impl Client {
    pub fn new(cartridge: &Cartridge, token: u8, weather: Weather, machine: Machine, rng: &mut Rng) -> Self {
        Self {
            link: Link::new(weather, Rng::new(rng.bits())),
            session: session(cartridge, token),
            run: None,
            lockstep: Lockstep::default(),
            sockets: 0,
            hidden_until: 0,
            gone_until: 0,
            has_bot: true,
            bytes: 0,
            snapshot_bytes: 0,
            sounds: 0,
            cartridge: cartridge.clone(),
            machine,
            token,
            begun: None,
            bot: None,
            clock: (rng.below(1 << 30).into(), (999_900 + rng.below(201)).into()),
            last_frame: 0.0,
            next_frame: rng.range(0.0..17.0).into(),
        }
    }

    /// The socket is lost with all that was on its way, and the room is not told.
    pub fn cut(&mut self) {
        self.link.cut();
        self.session.closed();
        self.sockets += 1;
    }

    /// Nothing is kept but the seat's token.
    pub fn reload(&mut self, back_at: u64) {
        self.cut();
        self.session = session(&self.cartridge, self.token);
        self.run = None;
        self.begun = None;
        self.gone_until = back_at;
    }

    pub fn is_present(&self) -> bool {
        self.session.party.course.as_ref().is_some_and(|course| course.is_present())
    }

    fn count(&mut self, lane: usize, bytes: &[u8], is_part: bool) {
        *if is_part { &mut self.snapshot_bytes } else { &mut self.bytes } += bytes.len() + FRAMING[lane];
    }

    pub fn pass_time(&mut self, now: u64) {
        if now < self.gone_until {
            return;
        }
        let local = self.clock.0 + now * self.clock.1 / 1_000_000;
        while let Some(bytes) = self.link.receive(DOWN, now) {
            self.count(DOWN, &bytes, matches!(decode(&bytes), Ok(Down::Party(News::Part(_)))));
            self.session.receive(&bytes, local);
        }
        if now as f64 >= self.next_frame {
            self.next_frame = self.next_frame.max(now as f64 - 1.0) + 1000.0 / self.machine.frames_a_second;
            if !self.session.is_open() || !self.session.poll(local) {
                self.cut();
                self.session.opened(local);
            }
            if now >= self.hidden_until {
                let elapsed = (now as f64 - std::mem::replace(&mut self.last_frame, now as f64)) / 1000.0;
                self.frame(local, elapsed);
            }
        }
        for bytes in self.session.outgoing().collect::<Vec<_>>() {
            self.count(UP, &bytes, matches!(decode(&bytes), Ok(Up::Party(Ask::Part(_)))));
            self.link.send(UP, now, bytes);
        }
    }

    fn frame(&mut self, now: u64, elapsed: f64) {
        let party = &self.session.party;
        let (Some(roster), Some(course)) = (&party.roster, &party.course) else { return };
        if party.is_in_run()
            && self.begun.replace((course.number, course.seat)) != Some((course.number, course.seat))
        {
            let run = self.run.insert(Run::new(&self.cartridge, Start::new(course.seed).mode(&roster.mode)));
            run.share(course.seat);
            self.bot = Some(run.new_bot());
            self.lockstep = Lockstep::default();
        }
        let Some(run) = self.run.as_mut().filter(|run| !run.is_over()) else { return };
        let (began, readings, Machine { slowness, is_timed, .. }) =
            (Instant::now(), Cell::new(0.0), self.machine);
        let stopwatch = || {
            readings.set(readings.get() + slowness);
            readings.get() + if is_timed { began.elapsed().as_secs_f64() } else { 0.0 }
        };
        let before = run.shown().ticks();
        if self.lockstep.advance(run, &mut self.session, &FrameTime { now, elapsed, stopwatch: &stopwatch }) {
            run.inlet().0.push(Event::layout(0, self.token % 2 == 1));
            self.bot = Some(run.new_bot());
        }
        if let Some(bot) = self.bot.as_mut().filter(|_| self.has_bot && run.shown().ticks() > before) {
            run.ask_bot(bot);
        }
        self.sounds += run.shared_mut().map_or(0, |shared| shared.sounds.drain(..).count());
    }
}

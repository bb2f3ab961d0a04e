//! A room as a host runs it, with its clients.

use crate::client::Client;
use crate::link::{DOWN, UP};
use hotarubi_core::Cartridge;
use hotarubi_rooms::host::{Effect, Event, Machine, PartyRoom, Socket};
use hotarubi_rooms::protocol::Reason;

const EPOCH: u64 = 1_800_000_000_000;
/// A socket's number is its client's, and this many times how many that has opened.
const MAX_CLIENTS: u64 = 8;

pub struct Venue {
    pub room: PartyRoom,
    pub clients: Vec<Client>,
    pub now: u64,
    /// Why the room closed each socket that was still in use.
    pub closings: Vec<Reason>,
    /// Each client's newest. The room is never told that an older one dropped.
    sockets: [Socket; MAX_CLIENTS as usize],
}

impl Venue {
    pub fn new(cartridge: &Cartridge, seats: u8, id: u64, clients: Vec<Client>) -> Self {
        let game = (cartridge.id(), cartridge.spec().rules_version);
        let room = PartyRoom::new(game, "together", seats, id, EPOCH);
        Self { room, clients, now: 0, closings: Vec::new(), sockets: Default::default() }
    }

    /// The room goes on only if it `is_heard`.
    pub fn pass_millisecond(&mut self, is_heard: bool) {
        self.now += 1;
        if is_heard {
            self.serve();
        }
        self.clients.iter_mut().for_each(|client| client.pass_time(self.now));
    }

    pub fn wait(&mut self, milliseconds: u64) {
        (0..milliseconds).for_each(|_| self.pass_millisecond(true));
    }

    /// Gives how long that took, or `None` if it had not come in time.
    pub fn wait_for(&mut self, most: u64, has_come: impl Fn(&Self) -> bool) -> Option<u64> {
        (0..most).find(|_| {
            self.pass_millisecond(true);
            has_come(self)
        })
    }

    /// The first client starts a run as soon as it can, and the run's first tick is waited for.
    pub fn start(&mut self) {
        while self.clients[0].run.as_ref().is_none_or(|run| run.ticks() == 0) {
            if self.clients[0].session.party.course.is_none() {
                self.clients[0].session.party.start(None);
            }
            self.wait(200);
            assert!(self.now < 60_000, "no run began");
        }
    }

    fn serve(&mut self) {
        if self.room.beat_at().into_iter().chain(self.room.wake_at()).any(|at| at <= EPOCH + self.now) {
            self.handle(Event::Wake);
        }
        for index in 0..self.clients.len() {
            while let Some(bytes) = self.clients[index].link.receive(UP, self.now) {
                let socket = MAX_CLIENTS * self.clients[index].sockets + index as u64;
                if std::mem::replace(&mut self.sockets[index], socket) != socket {
                    self.handle(Event::Opened(socket));
                }
                self.handle(Event::Message(socket, &bytes));
            }
        }
    }

    fn handle(&mut self, event: Event) {
        for effect in self.room.handle(event, EPOCH + self.now) {
            let (Effect::Send(socket, _) | Effect::Close(socket, _)) = effect else { continue };
            let client = &mut self.clients[(socket % MAX_CLIENTS) as usize];
            match effect {
                _ if socket / MAX_CLIENTS != client.sockets => {}
                Effect::Send(_, bytes) => client.link.send(DOWN, self.now, bytes),
                Effect::Close(_, reason) => {
                    self.closings.push(reason);
                    client.cut();
                }
                _ => {}
            }
        }
    }
}

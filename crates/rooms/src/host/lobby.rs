//! The waiting room. A dead socket can look open for hours, so two are paired only on answering a call.

use super::lines::{Greeting, Lines};
use super::{Answer, Effect, Event, Machine, Socket};
use crate::Rules;
use crate::protocol::{Down, Reason, Token, Up};
use serde::{Deserialize, Serialize};
use std::marker::PhantomData;

const CALL_MS: u64 = 3_000;
const MAX_WAITING: usize = 2_000;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Stage {
    Waiting,
    /// Called together with `partner`, both to answer by `until`.
    Called {
        partner: Socket,
        until: u64,
        is_here: bool,
    },
    /// A room is being made.
    Paired {
        until: u64,
    },
}

#[derive(Serialize, Deserialize)]
struct Waiter {
    socket: Socket,
    token: Token,
    stage: Stage,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Lobby<R> {
    lines: Lines,
    /// Oldest first.
    waiters: Vec<Waiter>,
    rules: PhantomData<R>,
}

impl<R: Rules> Lobby<R> {
    pub fn restore(snapshot: &[u8]) -> Option<Self> {
        super::restore(snapshot)
    }

    fn stage(&mut self, socket: Socket) -> Option<&mut Stage> {
        self.waiters.iter_mut().find(|waiter| waiter.socket == socket).map(|waiter| &mut waiter.stage)
    }

    fn set_stage(&mut self, socket: Socket, stage: Stage) {
        self.stage(socket).into_iter().for_each(|old| *old = stage);
    }

    fn hear(&mut self, socket: Socket, message: Up, now: u64) {
        match message {
            Up::Hello { .. } if self.waiters.len() >= MAX_WAITING => self.lines.close(socket, Reason::Busy),
            Up::Hello { token, .. } => match self.waiters.iter_mut().find(|waiter| waiter.token == token) {
                // One who comes back keeps their place, and never meets their own ghost.
                Some(waiter) => {
                    self.lines.close(waiter.socket, Reason::Replaced);
                    (waiter.socket, waiter.stage) = (socket, Stage::Waiting);
                }
                None => self.waiters.push(Waiter { socket, token, stage: Stage::Waiting }),
            },
            Up::Here => {
                let Some(Stage::Called { partner, is_here, .. }) = self.stage(socket) else { return };
                *is_here = true;
                let partner = *partner;
                if matches!(self.stage(partner), Some(Stage::Called { is_here: true, .. })) {
                    for each in [socket, partner] {
                        self.set_stage(each, Stage::Paired { until: now + CALL_MS });
                    }
                    self.lines.effects.push(Effect::Pair([socket, partner]));
                }
            }
            Up::Ping { .. } => {}
            Up::Leave => self.lines.close(socket, Reason::Done),
            Up::Ready | Up::Play { .. } | Up::Party(_) => self.lines.close(socket, Reason::OutOfTurn),
        }
    }

    fn send_off(&mut self, pair: [Socket; 2], code: Option<crate::Code>) {
        let is_whole = pair.iter().all(|&socket| matches!(self.stage(socket), Some(Stage::Paired { .. })));
        for socket in pair {
            match code {
                _ if !is_whole => self.set_stage(socket, Stage::Waiting),
                Some(code) => {
                    self.lines.send(socket, &Down::Matched(code));
                    self.lines.close(socket, Reason::Done);
                }
                None => self.lines.close(socket, Reason::Busy),
            }
        }
    }

    fn settle(&mut self, now: u64) {
        self.lines.expire(now);
        for waiter in &self.waiters {
            if matches!(waiter.stage, Stage::Called { until, is_here: false, .. } if until <= now) {
                self.lines.close(waiter.socket, Reason::Silent);
            }
        }
        self.waiters.retain(|waiter| self.lines.is_open(waiter.socket));
        for waiter in &mut self.waiters {
            match waiter.stage {
                Stage::Called { partner, .. } if !self.lines.is_open(partner) => {
                    waiter.stage = Stage::Waiting
                }
                Stage::Called { until, .. } | Stage::Paired { until } if until <= now => {
                    waiter.stage = Stage::Waiting
                }
                _ => {}
            }
        }
        let mut waiting = self.waiters.iter_mut().filter(|waiter| waiter.stage == Stage::Waiting);
        while let (Some(first), Some(second)) = (waiting.next(), waiting.next()) {
            for (partner, waiter) in [second.socket, first.socket].into_iter().zip([first, second]) {
                waiter.stage = Stage::Called { partner, until: now + CALL_MS, is_here: false };
                self.lines.send(waiter.socket, &Down::Call);
            }
        }
    }
}

impl<R: Rules> Machine for Lobby<R> {
    fn handle(&mut self, event: Event, now: u64) -> Vec<Effect> {
        match event {
            Event::Opened(socket) => self.lines.open(socket, now),
            Event::Message(socket, bytes) => {
                if let Some(message) = self.lines.read(socket, bytes, Greeting::of::<R>(), now) {
                    self.hear(socket, message, now);
                }
            }
            Event::Closed(socket) => self.lines.forget(socket),
            Event::Answered(Answer::Paired(pair, code)) => self.send_off(pair, code),
            Event::Wake | Event::Answered(_) => {}
        }
        self.settle(now);
        std::mem::take(&mut self.lines.effects)
    }

    fn wake_at(&self) -> Option<u64> {
        let deadlines = self.waiters.iter().filter_map(|waiter| match waiter.stage {
            Stage::Waiting => None,
            Stage::Called { until, .. } | Stage::Paired { until } => Some(until),
        });
        deadlines.chain(self.lines.wake_at()).min()
    }

    fn sockets(&self) -> Vec<Socket> {
        self.lines.sockets()
    }

    fn is_gone(&self) -> bool {
        false
    }

    fn snapshot(&self) -> Vec<u8> {
        super::snapshot(self)
    }
}

//! Plays a run by its room's word: the confirmed ticks once each and, for a cheap game, a guess at those after.

use super::course::Course;
use super::member::Party;
use super::messages::{Ask, MAX_INPUT_BYTES, Report};
use super::pace::Pace;
use crate::Session;
use hotarubi_core::host::Event;
use hotarubi_core::{Run, TICK_RATE};

/// A guess reaches this many ticks past the last confirmed one, and then the picture waits.
const MAX_AHEAD: u32 = 40;
/// Within this many ticks of the room, a player has caught up.
const NEAR: u32 = TICK_RATE;
/// A snapshot is asked for when the ticks to go would take this many seconds. Past `FAR` it is asked for anyway, since
/// a run's early ticks are often its cheapest.
const LONG_WAIT: f64 = 1.0;
const FAR: u32 = 20 * TICK_RATE;
/// The room keeps no checksum that is older, in ticks.
const REPORTED: u32 = 10 * TICK_RATE;
/// Milliseconds between inputs: with a press among them, and with only motion. A room takes 40 messages a second.
const PRESS_GAP: u64 = 30;
const MOTION_GAP: u64 = 47;
const HERE_GAP: u64 = 500;
/// While this many are unanswered, input waits. So those that a stall has held are no flood when it ends.
const MAX_UNPLACED: usize = 48;
/// The seconds of a frame that ticks may take: at least, at most, and as a share of a slow frame.
const BUDGET: [f64; 2] = [0.04, 0.25];
const BUDGET_SHARE: f64 = 0.7;

pub struct FrameTime<'a> {
    /// The session's clock, in milliseconds.
    pub now: u64,
    /// Seconds since the last frame.
    pub elapsed: f64,
    /// In seconds, for timing the game.
    pub stopwatch: &'a dyn Fn() -> f64,
}

/// One for each run. The run has been made the player's by `Run::share`.
#[derive(Default)]
pub struct Lockstep {
    pace: Pace,
    events: Vec<Event>,
    input_at: u64,
    here_at: u64,
    has_caught_up: bool,
    /// How many snapshots the run has gone on from.
    pub snapshots: u32,
    pub rollbacks: u32,
}

impl Lockstep {
    /// Runs a frame's ticks. It says whether the player has just come, so that the run must be told what they hold down.
    pub fn advance(&mut self, run: &mut Run, session: &mut Session, time: &FrameTime) -> bool {
        let clock = session.host_clock(time.now);
        let Party { course: Some(course), transfers, asks, has_entered, .. } = &mut session.party else {
            return false;
        };
        if let Some(shared) = run.shared_mut() {
            shared.is_joining &= !self.has_caught_up;
        }
        if let Some((tick, snapshot)) = transfers.arrived()
            && (run.ticks() + 1..=course.closed).contains(&tick)
        {
            // One that is refused leaves the run at its start, from where the log still leads.
            self.snapshots += u32::from(run.restore(&snapshot).is_ok());
            stop_showing_ahead(run);
        }
        transfers.give(run, time.now, asks);

        match (course.at.filter(|_| course.end.is_none()), clock) {
            (Some(at), Some((host, round_trip))) => {
                let in_ticks = |milliseconds: f64| milliseconds * f64::from(TICK_RATE) / 1000.0;
                let one_way = in_ticks(f64::from(round_trip) / 2.0);
                self.pace.choose(one_way, run.ticks());
                self.pace.follow(in_ticks(host.wrapping_sub(at) as i64 as f64), one_way, time.elapsed);
            }
            _ => self.pace.place = self.pace.place.max(course.closed.into()),
        }
        if course.is_present && *has_entered && course.end.is_none() {
            self.send_input(run, course, asks, time.now);
        } else {
            run.inlet().0.clear();
        }
        self.confirm(run, course, asks, time);
        self.foresee(run, course, time);

        let behind = course.closed.saturating_sub(run.ticks());
        self.has_caught_up |= behind < NEAR && *has_entered;
        self.set_picture(run, behind);
        if *has_entered && course.end.is_none() && !run.is_over() {
            if behind > FAR || behind > 3 * NEAR && f64::from(behind) * self.pace.step.mean > LONG_WAIT {
                transfers.want(time.now, asks);
            } else if behind < NEAR && !course.is_present && time.now >= self.here_at {
                self.here_at = time.now + HERE_GAP;
                asks.push(Ask::Here { run: course.number });
            }
        }
        std::mem::take(&mut course.has_come)
    }

    /// The tick that the picture is leading up to.
    fn goal(&self) -> u32 {
        self.pace.place.ceil() as u32
    }

    fn send_input(&mut self, run: &mut Run, course: &mut Course, asks: &mut Vec<Ask>, now: u64) {
        let tick = run.shown().ticks() + 1;
        let queue = run.inlet().0;
        let gap = if queue.is_only_motion() { MOTION_GAP } else { PRESS_GAP };
        if queue.is_empty() || now < self.input_at + gap || course.unplaced.len() >= MAX_UNPLACED {
            return;
        }
        let (mut events, mut room) = (Vec::new(), [0; 32]);
        while events.len() + room.len() <= MAX_INPUT_BYTES
            && let Some(event) = queue.pop()
        {
            events.extend_from_slice(postcard::to_slice(&event, &mut room).expect("an event is short"));
        }
        self.input_at = now;
        course.unplaced.push_back((tick, events.clone()));
        asks.push(Ask::Input { tick, events });
    }

    fn confirm(&mut self, run: &mut Run, course: &mut Course, asks: &mut Vec<Ask>, time: &FrameTime) {
        let mut started = (time.stopwatch)();
        let deadline = started + (BUDGET_SHARE * time.elapsed).clamp(BUDGET[0], BUDGET[1]);
        while run.ticks() < self.goal().min(course.closed) && !run.is_over() && started < deadline {
            course.placed(run.ticks() + 1, run, &mut self.events);
            let checksum = run.step_confirmed(&self.events);
            let before = std::mem::replace(&mut started, (time.stopwatch)());
            self.pace.step.note(started - before);
            let tick = run.ticks();
            if let Some(checksum) = checksum.filter(|_| course.closed - tick < REPORTED) {
                asks.push(Ask::Reached(Report {
                    run: course.number,
                    tick,
                    checksum,
                    is_last: false,
                    foresees: self.pace.wants_to_foresee,
                }));
            }
        }
        if run.is_over() && course.last_report.is_none() {
            let (tick, checksum) = (run.ticks(), run.checksum());
            course.last_report =
                Some(Report { run: course.number, tick, checksum, is_last: true, foresees: false });
            asks.extend(course.last_report.map(Ask::Reached));
        }
    }

    fn foresee(&mut self, run: &mut Run, course: &mut Course, time: &FrameTime) {
        let (surprise, shown) = (course.surprise.take(), run.shown().ticks());
        let is_ahead = run.shared().is_some_and(|shared| shared.is_ahead);
        let is_current = run.ticks() >= course.closed;
        if run.is_over() || course.end.is_some() {
            return stop_showing_ahead(run);
        }
        if !(self.pace.wants_to_foresee && is_current) {
            // The picture stands until the confirmed run has come up to it, and so never goes back.
            course.surprise = surprise.filter(|_| is_ahead);
            if run.ticks() >= shown {
                stop_showing_ahead(run);
            }
            return;
        }
        let is_wrong = surprise.is_some_and(|tick| tick <= shown);
        if !is_ahead || is_wrong || shown < run.ticks() {
            run.prepare_ahead();
            let started = (time.stopwatch)();
            if run.rewind_ahead().is_err() {
                return self.pace.stop_foreseeing(run.ticks());
            }
            self.pace.copy.note((time.stopwatch)() - started);
            self.rollbacks += u32::from(is_wrong);
        }
        while run.shown().ticks() < self.goal().min(run.ticks() + MAX_AHEAD) && !run.shown().is_over() {
            course.foreseen(run.shown().ticks() + 1, run, &mut self.events);
            run.step_ahead(&self.events);
        }
    }

    fn set_picture(&self, run: &mut Run, behind: u32) {
        let blend = self.pace.place + 1.0 - f64::from(run.shown().ticks());
        let Some(shared) = run.shared_mut() else { return };
        shared.blend = if blend < 0.0 { 1.0 } else { blend.min(1.0) as f32 };
        if behind > NEAR {
            shared.sounds.clear();
        }
    }
}

fn stop_showing_ahead(run: &mut Run) {
    if let Some(shared) = run.shared_mut() {
        shared.is_ahead = false;
    }
}

//! Tap faster than your opponent.

use hotarubi::prelude::*;
use hotarubi_rooms::{Ending, Replica, Rules};
use tug::{GOAL, Rope};

const MODES: &[Mode] =
    &[Mode::new("cpu", Phrase::plain("CPU")), Mode::new("online", Phrase::plain("ONLINE")).online()];

#[derive(Checksum)]
struct Tug {
    /// `None` against the CPU.
    #[checksum(skip)]
    replica: Option<Replica<Rope>>,
    /// How far this player is ahead.
    lead: i32,
    outcome: Outcome,
}

impl Game for Tug {
    fn update(&mut self, tick: &mut Tick) {
        let pull = (tick.input.pressed(Action::CONFIRM) || tick.input.pointer().pressed).then_some(0);
        let (side, rope, ending) = if let Some(replica) = &mut self.replica {
            tick.input.messages().for_each(|message| replica.receive(message));
            replica.advance(pull, |_| {}).for_each(|message| tick.send(message));
            (replica.side(), *replica.foreseen(), replica.ending())
        } else {
            let mut rope = Rope(self.lead);
            rope.step([pull, tick.rng.chance(0.08).then_some(0)]);
            (0, rope, rope.ending())
        };
        self.lead = if side == 0 { rope.0 } else { -rope.0 };
        if let Some(ending) = ending {
            self.outcome = if ending == Ending::Winner(side) { Outcome::Won } else { Outcome::Lost };
        }
        if pull.is_some() {
            tick.play(Sound::THUD);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let knot = vec2(480.0 - 400.0 * self.lead as f32 / GOAL as f32, 270.0);
        frame.beam(vec2(80.0, 270.0), knot, 30.0, CYAN);
        frame.beam(vec2(880.0, 270.0), knot, 30.0, PINK);
        frame.circle(knot, 24.0, WHITE).glow(2.0);
        let is_early = self.replica.as_ref().is_some_and(|replica| replica.tick() < Some(1));
        frame.text(vec2(480.0, 130.0), if is_early { "READY" } else { "TAP!" }).size(64.0).center().bold();
    }

    fn outcome(&self) -> Outcome {
        self.outcome
    }

    fn bot(&self, bot: &mut Bot) {
        bot.tap(Action::CONFIRM);
    }
}

fn build(setup: &mut Setup) -> Tug {
    Tug { replica: (setup.mode() == "online").then(Replica::default), lead: 0, outcome: Outcome::Playing }
}

fn main() {
    run(Config::new(Rope::GAME).modes(MODES).actions(&[Action::CONFIRM]).touch(Touch::Pointer), build);
}

#[test]
fn two_runs_and_a_room_agree_on_the_winner() {
    use hotarubi_rooms::Session;
    use hotarubi_rooms::host::{Effect, Event, Machine, Room};
    let (game, mut room) = (Cartridge::new(Config::new("tug").modes(MODES), build), Room::<Rope>::new(0, 0));
    let mut players = [0, 1].map(|seat| {
        let mut session = Session::new("tug", 1, [seat; 16], None);
        room.handle(Event::Opened(seat.into()), 0);
        session.opened(0);
        session.ready();
        (session, Run::new(&game, Start::new(1).mode("online")))
    });
    for (tick, seat) in (0..600).flat_map(|tick| [(tick, 0), (tick, 1)]) {
        let (now, (session, run)) = (tick * 1000 / 60, &mut players[seat]);
        if tick % [12, 6][seat] == 0 {
            run.tap(Action::CONFIRM);
        }
        session.poll(now);
        session.deliver(now, |message| run.receive(message));
        run.step();
        run.sent().for_each(|message| session.relay(message));
        for message in session.outgoing().collect::<Vec<_>>() {
            for effect in room.handle(Event::Message(seat as u64, &message), now) {
                if let Effect::Send(to, bytes) = effect {
                    players[to as usize].0.receive(&bytes, now);
                }
            }
        }
    }
    assert_eq!(players.map(|(_, run)| run.outcome()), [Outcome::Lost, Outcome::Won]);
}

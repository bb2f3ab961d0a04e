use duel::rules::Duel;
use hotarubi_core::{Rng, Run, Start};
use hotarubi_fuzz::{fuzz, mutate};
use hotarubi_rooms::host::{Effect, Event, Lobby, Machine, Room};
use hotarubi_rooms::protocol::{Down, Play, Reason, Seat, Up, Word, decode, encode};
use hotarubi_rooms::{Code, Ending, Session};

const EPOCH: u64 = 1_800_000_000_000;
/// Milliseconds between two messages.
const GAP: u64 = 300;

/// A conversation in which a message or two are damaged or out of place. Each comes after four bytes of length.
fn garbled(script: &[Vec<u8>], rng: &mut Rng) -> Vec<u8> {
    let mut messages = script.to_vec();
    for _ in 0..=rng.below(2) {
        let at = rng.below(messages.len() as u32) as usize;
        messages[at] = if rng.chance(0.2) {
            mutate::pick(script, rng).clone()
        } else {
            mutate::bytes(&messages[at], rng)
        };
    }
    messages
        .iter()
        .flat_map(|message| [&(message.len() as u32).to_le_bytes()[..], message].concat())
        .collect()
}

fn messages(mut conversation: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = u32::from_le_bytes(conversation.split_off(..4)?.try_into().unwrap());
        conversation.split_off(..length as usize)
    })
}

/// Two clients take turns to speak. Returns whether both were found well formed.
fn hosts(mut machine: impl Machine, conversation: &[u8]) -> bool {
    let mut effects = Vec::new();
    (0..2).for_each(|socket| effects.extend(machine.handle(Event::Opened(socket), EPOCH)));
    let mut now = EPOCH;
    for (turn, message) in (0..).zip(messages(conversation)) {
        now += GAP;
        effects.extend(machine.handle(Event::Wake, now));
        effects.extend(machine.handle(Event::Message(turn % 2, message), now));
    }
    effects.extend(machine.handle(Event::Wake, now + 600_000));
    assert!(
        effects
            .iter()
            .all(|effect| !matches!(effect, Effect::Send(_, bytes) if decode::<Down>(bytes).is_err()))
    );
    !effects.iter().any(|effect| {
        matches!(effect, Effect::Close(_, Reason::Malformed | Reason::TooLarge | Reason::Reload))
    })
}

fn hello(player: u8) -> Up {
    Up::Hello { game: "duel".into(), version: 1, token: [player; 16], key: Some(format!("key {player}")) }
}

#[test]
fn a_room_takes_or_refuses_any_message() {
    let mut script = vec![hello(1), hello(2), Up::Ready, Up::Ready];
    script.extend((0..10).map(|sent| Up::Ping { sent, heard: 1 }));
    script.extend((0..24).map(|turn| {
        let play = if turn % 3 == 0 {
            Play::Passed(18 * turn)
        } else {
            Play::Move { tick: 18 * turn + 10, code: 90 + 128 * (turn % 2) }
        };
        Up::Play { number: 1, play }
    }));
    script.extend([Up::Leave, Up::Ready]);
    let script = Vec::from_iter(script.iter().map(encode));
    fuzz(
        "room",
        3_000,
        move |rng| garbled(&script, rng),
        || |input: &[u8]| hosts(Room::<Duel>::new(7, EPOCH), input),
    );
}

#[test]
fn the_waiting_room_takes_or_refuses_any_message() {
    let script = [hello(1), hello(2), Up::Ping { sent: 1, heard: 0 }, Up::Here, Up::Here, Up::Leave]
        .map(|up| encode(&up));
    fuzz(
        "lobby",
        3_000,
        move |rng| garbled(&script, rng),
        || |input: &[u8]| hosts(Lobby::<Duel>::default(), input),
    );
}

#[test]
fn a_client_and_its_game_take_or_ignore_any_message() {
    let seat = Some(Seat { name: Some("わかめ".into()), is_here: true, is_ready: true });
    let mut script = vec![
        Down::Pong { sent: 0, now: EPOCH },
        Down::Seats([seat, None]),
        Down::Start { number: 1, side: 1, at: EPOCH + 600 },
    ];
    script.extend((0..8).map(|turn| {
        Down::Words(vec![
            Word::Moved { side: turn as u8 % 2, tick: 18 * turn + 9, code: 80 },
            Word::Closed([18 * turn; 2]),
        ])
    }));
    let ended = Word::Ended { tick: 150, ending: Ending::Winner(0), is_forfeit: true };
    script.extend([
        Down::Words(vec![Word::Refused { tick: 140 }, ended]),
        Down::Call,
        Down::Matched(Code::parse("AC34").unwrap()),
    ]);
    let script = Vec::from_iter(script.iter().map(encode));
    fuzz(
        "client",
        1_000,
        move |rng| garbled(&script, rng),
        || {
            let mut run = Run::new(&duel::cartridge(), Start::new(1));
            let mut frame = run.frame();
            move |input: &[u8]| {
                let mut session = Session::new("duel", 1, [1; 16], None);
                run.restart(Start::new(1).mode("online"));
                session.opened(0);
                for (now, message) in (0..).step_by(GAP as usize).zip(messages(input)) {
                    session.receive(message, now);
                    session.poll(now);
                    session.deliver(now, |word| run.receive(word));
                    run.steps(4);
                    run.sent().for_each(|play| session.relay(play));
                    run.draw(&mut frame, 0.5);
                    _ = session.matched.map(|code| code.to_string());
                }
                messages(input).all(|message| decode::<Down>(message).is_ok())
            }
        },
    );
}

//! Strokes, from devices to a game and through a recording.

use crate::rig::Rig;
use hotarubi_core::host::PointerPhase::{self, Cancel, Down, Move, Up};
use hotarubi_core::prelude::*;
use hotarubi_core::{Ink, Recording};

type Character = Vec<Vec<[f32; 2]>>;

#[derive(Default, Checksum)]
struct Slate {
    ink: Ink,
    ticks: u32,
    /// Each with the tick that it was read on.
    read: Vec<(u32, Character)>,
}

impl Game for Slate {
    fn update(&mut self, tick: &mut Tick) {
        self.ticks = tick.count();
        if self.ink.gather(tick.input) {
            self.read.push((tick.count(), self.ink.strokes().map(<[_]>::to_vec).collect()));
        }
    }

    fn draw(&self, _: &mut Frame) {}

    fn bot(&self, bot: &mut Bot) {
        if self.ticks < 3 {
            bot.drag(vec2(self.ticks as f32, 5.0));
        }
    }
}

fn slate() -> Cartridge {
    Cartridge::new(Config::new("slate").touch(Touch::Write), |_| Slate::default())
}

fn line(points: u16) -> Vec<[f32; 2]> {
    (0..points).map(|index| [100.0 + f32::from(index) / 8.0, 200.0]).collect()
}

fn write(stroke: &[[f32; 2]], mut send: impl FnMut(PointerPhase, Vec2)) {
    send(Down, stroke[0].into());
    stroke[1..].iter().for_each(|&at| send(Move, at.into()));
    send(Up, stroke[stroke.len() - 1].into());
}

fn characters(rig: &mut Rig) -> Vec<Character> {
    rig.frames(70);
    rig.shell.run().game::<Slate>().read.iter().map(|read| read.1.clone()).collect()
}

#[test]
fn every_point_within_one_tick_arrives_and_is_recorded() {
    let mut rig = Rig::playing(slate());
    write(&line(100), |phase, at| rig.mouse(phase, at));
    rig.mouse(Move, vec2(500.0, 500.0));
    write(&line(50), |phase, at| rig.finger(7, phase, at.x, at.y));
    assert_eq!(characters(&mut rig), [[line(100), line(50)]]);

    let mut replay = Run::new(&slate(), Start::new(0));
    replay.replay(Recording::from_bytes(&rig.shell.run().recording().to_bytes()).unwrap()).unwrap();
    replay.steps(999);
    assert_eq!(replay.game::<Slate>().read, rig.shell.run().game::<Slate>().read);
}

#[test]
fn a_character_is_read_once_0_4_seconds_after_its_last_stroke() {
    let reads = |pause| {
        let mut run = Run::new(&slate(), Start::new(0));
        for ticks in [pause, 99] {
            run.stroke(line(3));
            run.steps(ticks);
        }
        run.game::<Slate>().read.iter().map(|(tick, strokes)| (*tick, strokes.len())).collect::<Vec<_>>()
    };
    assert_eq!(reads(24), [(49, 2)]);
    assert_eq!(reads(25), [(25, 1), (50, 1)]);
}

#[test]
fn a_resting_palm_and_a_second_finger_write_nothing() {
    let mut rig = Rig::playing(slate());
    rig.finger(1, Down, 700.0, 400.0);
    rig.finger(2, Down, 100.0, 100.0);
    rig.finger(1, Move, 702.0, 400.0);
    rig.finger(2, Move, 100.0, 200.0);
    rig.finger(3, Down, 300.0, 300.0);
    rig.finger(2, Up, 100.0, 250.0);
    rig.finger(3, Move, 400.0, 300.0);
    assert_eq!(characters(&mut rig), [[[[100.0, 100.0], [100.0, 200.0], [100.0, 250.0]]]]);
}

#[test]
fn a_cancelled_touch_or_a_pause_in_mid_stroke_wipes_the_character() {
    let interruptions: [fn(&mut Rig); 2] =
        [|rig| rig.finger(1, Cancel, 0.0, 0.0), |rig| rig.taps(&[Key::Escape, Key::Escape])];
    for interrupt in interruptions {
        let mut rig = Rig::playing(slate());
        write(&line(9), |phase, at| rig.finger(1, phase, at.x, at.y));
        rig.finger(1, Down, 300.0, 300.0);
        rig.frames(5);
        interrupt(&mut rig);
        rig.finger(1, Up, 400.0, 300.0);
        assert!(characters(&mut rig).is_empty());
    }
}

#[test]
fn an_endless_scribble_keeps_its_ends_and_is_still_read() {
    let (mut rig, long) = (Rig::playing(slate()), line(6000));
    // So many in one frame would fill the queue, and the lift must not be what is lost.
    write(&long, |phase, at| rig.mouse(phase, at));
    rig.frames(30);
    write(&long, |phase, at| {
        rig.mouse(phase, at);
        rig.frames(u32::from(at.x % 10.0 == 0.0));
    });
    for character in characters(&mut rig) {
        let [stroke] = &character[..] else { panic!("{} strokes", character.len()) };
        assert!((500..=1024).contains(&stroke.len()));
        assert_eq!((stroke[0], stroke.last()), (long[0], long.last()));
    }
    (0..40).for_each(|_| write(&line(2), |phase, at| rig.mouse(phase, at)));
    assert_eq!(characters(&mut rig).iter().map(Vec::len).collect::<Vec<_>>(), [1, 1, 32]);
}

#[test]
fn a_bot_writes_by_dragging() {
    let mut run = Run::new(&slate(), Start::new(0).bot());
    run.steps(60);
    assert_eq!(run.game::<Slate>().read, [(28, vec![vec![[0.0, 5.0], [1.0, 5.0], [2.0, 5.0]]])]);
}

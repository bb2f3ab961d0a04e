//! The game as one player sees it, with the test speaking for the room.

use crate::game::Dopagaki;
use crate::rules::{Beam, CHARGE_TICKS, Cast, LANE, Move, Shield, Side, Stage};
use hotarubi_core::prelude::*;
use hotarubi_rooms::Ending;
use hotarubi_rooms::protocol::{Play, Word, with_bytes};

/// A パ cast on tick 1 lands on this one.
const LANDS: u32 = 139;

/// The player is on side 1.
struct Screen {
    run: Run,
    tick: i32,
    said: Vec<Vec<u8>>,
}

impl Screen {
    fn new() -> Self {
        Self { run: Run::new(&crate::cartridge(), Start::new(1).mode("online")), tick: -5, said: Vec::new() }
    }

    fn hear(&mut self, word: Word) {
        with_bytes(&word, |bytes| self.run.receive(bytes));
    }

    fn moved(&mut self, side: Side, tick: u32, kind: Move) {
        self.hear(Word::Moved { side: side as u8, tick, code: Cast { side, kind, penmanship: 100 }.code() });
    }

    fn until(&mut self, tick: u32) -> &Dopagaki {
        while self.tick < tick as i32 {
            self.tick += 1;
            self.hear(Word::Clock { side: 1, tick: self.tick });
            self.run.step();
            self.said.extend(self.run.sent().map(Vec::from));
        }
        self.run.game()
    }

    fn beams(&mut self, tick: u32, side: Side) -> Vec<Beam> {
        self.until(tick).duel.fighter(side).beams().collect()
    }

    fn has_said(&self, play: Play) -> bool {
        let mut found = false;
        with_bytes(&play, |bytes| found = self.said.iter().any(|said| said == bytes));
        found
    }
}

#[test]
fn an_own_cast_shows_at_once_and_a_late_one_already_advanced() {
    let mut screen = Screen::new();
    screen.until(10);
    screen.run.tap(crate::hand::FIRE);
    let cast = (11..200).find(|&tick| !screen.beams(tick, Side::Second).is_empty()).unwrap();
    assert!(screen.has_said(Play::Move { tick: cast, code: 40 }));
    screen.moved(Side::First, cast - 19, Move::Fire);
    assert_eq!(screen.beams(cast + 1, Side::First)[0].stage, Stage::Charging(CHARGE_TICKS - 20));
    assert_eq!(screen.until(cast + 30).tally.casts, 1);
}

#[test]
fn a_beam_waits_at_the_point_of_impact_and_does_no_damage_until_the_room_has_spoken() {
    let mut screen = Screen::new();
    screen.moved(Side::First, 1, Move::Fire);
    assert_eq!(screen.beams(LANDS + 10, Side::First)[0].distance, LANE);
    assert_eq!(screen.until(LANDS + 11).duel.fighter(Side::Second).hp, 100);
    assert!(screen.has_said(Play::Passed(LANDS)));
    screen.hear(Word::Closed([LANDS - 20, LANDS]));
    assert_eq!(screen.beams(LANDS + 12, Side::First), []);
    assert_eq!(screen.until(LANDS + 13).duel.fighter(Side::Second).hp, 72);
}

#[test]
fn a_late_shield_turns_a_waiting_beam_into_a_reflection() {
    let mut screen = Screen::new();
    screen.moved(Side::Second, 1, Move::Fire);
    screen.until(LANDS + 15);
    screen.moved(Side::First, LANDS - 2, Move::Guard);
    assert_eq!(screen.beams(LANDS + 16, Side::First), []);
    assert!(matches!(screen.until(LANDS + 17).duel.fighter(Side::First).shield, Shield::Up { .. }));
    screen.hear(Word::Closed([LANDS; 2]));
    assert_eq!(screen.beams(LANDS + 18, Side::First)[0].returns, 1);
    assert_eq!((screen.until(LANDS + 19).duel.fighter(Side::First).hp, screen.run.score()), (100, 0));
}

#[test]
fn a_clash_is_shown_once_however_often_its_tick_is_run() {
    let mut screen = Screen::new();
    screen.moved(Side::Second, 1, Move::Fire);
    screen.until(40);
    screen.moved(Side::First, 20, Move::Fire);
    assert_eq!(screen.until(400).tally.points, 50);
}

#[test]
fn only_the_room_ends_a_match() {
    let mut screen = Screen::new();
    [1, 50, 100, 160].into_iter().for_each(|tick| screen.moved(Side::Second, tick, Move::Fire));
    screen.until(900);
    assert_eq!(screen.run.outcome(), Outcome::Playing);
    screen.hear(Word::Closed([298; 2]));
    screen.hear(Word::Ended { tick: 298, ending: Ending::Winner(1), is_forfeit: false });
    assert_eq!(screen.until(1200).duel.fighter(Side::First).hp, 0);
    assert_eq!(screen.run.outcome(), Outcome::Won);

    let mut screen = Screen::new();
    screen.hear(Word::Ended { tick: 0, ending: Ending::Winner(0), is_forfeit: true });
    screen.until(0);
    assert_eq!(screen.run.outcome(), Outcome::Lost);
}

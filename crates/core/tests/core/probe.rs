//! Two games for tests: one that notes what reaches it, and one that runs closures.

use hotarubi_core::Pointer;
use hotarubi_core::prelude::*;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Scores 10.
pub const FIRE: Action = Action::new("fire", Phrase::plain("Fire")).keys(&[Key::Z]).buttons(&[Button::West]);
/// Saves one more coin.
pub const BANK: Action = Action::new("bank", Phrase::plain("Bank")).keys(&[Key::B]);
pub const WIN: Action = Action::new("win", Phrase::plain("Win")).keys(&[Key::V]);
pub const LOSE: Action =
    Action::new("lose", Phrase::plain("Lose")).keys(&[Key::L]).buttons(&[Button::Select]);
pub const ACTIONS: &[Action] =
    &[Action::UP, Action::LEFT, Action::DOWN, Action::RIGHT, FIRE, BANK, WIN, LOSE];
pub const SPEED: Dial = Dial::new("speed", Phrase::plain("Speed"), 4).range(2, 8, 2);
const MODES: &[Mode] = &[
    Mode::new("normal", Phrase::new("PLAY", "プレイ")),
    Mode::new("sprint", Phrase::plain("SPRINT")).race(),
];

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Purse {
    pub coins: u32,
}

impl Save for Purse {
    const VERSION: u32 = 1;
}

/// What one tick read.
#[derive(Clone, Debug, PartialEq)]
pub struct Seen {
    pub presses: Vec<Action>,
    pub held: Vec<Action>,
    pub released: Vec<Action>,
    pub stick: Vec2,
    pub second_player: (Vec<Action>, Vec2),
    pub pointers: Vec<Pointer>,
    pub screen: Vec2,
    pub speed: i16,
}

/// The recording among the fixtures holds this game's checksums, so its rules must stay as they are.
#[derive(Default, Checksum)]
pub struct Probe {
    pub coins: u32,
    pub trail: u64,
    score: u64,
    outcome: Outcome,
    #[checksum(skip)]
    pub seen: Vec<Seen>,
}

impl Game for Probe {
    fn update(&mut self, tick: &mut Tick) {
        let (input, second) = (tick.input, tick.input.player(1));
        let those = |test: &dyn Fn(Action) -> bool| ACTIONS.iter().copied().filter(|&it| test(it)).collect();
        let seen = Seen {
            presses: input.presses().collect(),
            held: those(&|action| input.held(action)),
            released: those(&|action| input.released(action)),
            stick: input.stick(),
            second_player: (second.presses().collect(), second.stick()),
            pointers: input.pointers().collect(),
            screen: tick.screen(),
            speed: input.dial(SPEED),
        };
        let all = [(seen.stick, seen.screen), (second.stick(), input.pointer().position)];
        self.trail = (all, seen.speed, tick.rng.bits()).checksum(self.trail);
        self.score += 10 * u64::from(input.pressed(FIRE));
        if input.pressed(BANK) {
            self.coins += 1;
            tick.save(&Purse { coins: self.coins }).unwrap();
        }
        if input.pressed(WIN) || input.pressed(LOSE) {
            self.outcome = if input.pressed(WIN) { Outcome::Won } else { Outcome::Lost };
        }
        self.seen.push(seen);
    }

    fn draw(&self, _: &mut Frame) {}

    fn score(&self) -> u64 {
        self.score
    }

    fn outcome(&self) -> Outcome {
        self.outcome
    }

    fn report(&self, report: &mut Report) {
        report.count(Phrase::plain("Coins"), 1000 + u64::from(self.coins));
    }

    fn bot(&self, bot: &mut Bot) {
        bot.stick(Vec2::from_angle(self.trail as u8 as f32));
        match self.seen.len() {
            3 => bot.tap(BANK),
            5..=7 => bot.hold(FIRE),
            200 => bot.tap(LOSE),
            _ => {}
        }
    }
}

impl Probe {
    pub fn presses(&self) -> Vec<Action> {
        self.seen.iter().flat_map(|seen| seen.presses.clone()).collect()
    }
}

pub fn config_named(id: &'static str) -> Config {
    Config::new(id).actions(ACTIONS).dials(&[SPEED]).modes(MODES).portrait(540.0, 960.0).save::<Purse>()
}

pub fn config() -> Config {
    config_named("probe")
}

pub fn probe(config: Config) -> Cartridge {
    Cartridge::new(config, |setup| Probe { coins: setup.load::<Purse>().coins, ..Probe::default() })
}

type Update<S> = dyn Fn(&mut S, &mut Tick);
type Draw<S> = dyn Fn(&S, &mut Frame);

#[derive(Checksum)]
pub struct Stage<S> {
    pub state: S,
    #[checksum(skip)]
    script: (Rc<Update<S>>, Rc<Draw<S>>),
}

impl<S: Checksum + 'static> Game for Stage<S> {
    fn update(&mut self, tick: &mut Tick) {
        self.script.0(&mut self.state, tick);
    }

    fn draw(&self, frame: &mut Frame) {
        self.script.1(&self.state, frame);
    }
}

pub fn stage<S: Checksum + Default + 'static>(
    config: Config,
    update: impl Fn(&mut S, &mut Tick) + 'static,
    draw: impl Fn(&S, &mut Frame) + 'static,
) -> Cartridge {
    let script: (Rc<Update<S>>, Rc<Draw<S>>) = (Rc::new(update), Rc::new(draw));
    Cartridge::new(config, move |_| Stage { state: S::default(), script: script.clone() })
}

/// A game with no state, whose picture shows the number of its tick.
pub fn scripted(config: Config, update: impl Fn(&mut Tick) + 'static) -> Cartridge {
    let update = move |count: &mut u32, tick: &mut Tick| {
        *count = tick.count();
        update(tick);
    };
    stage(config, update, |count, frame| _ = frame.text(Vec2::ZERO, format_args!("tick {count}")))
}

pub fn start(cartridge: &Cartridge) -> Run {
    Run::new(cartridge, Start::new(1))
}

pub fn picture(run: &Run, blend: f32) -> Frame {
    let mut frame = run.frame();
    run.draw(&mut frame, blend);
    frame
}

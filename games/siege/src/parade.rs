//! One run: how each mode starts, and the order of a tick.

use crate::play::cards::{self, Cards};
use crate::play::hands::Hands;
use crate::play::party::Party;
use crate::play::seat::{SEATS, Seat};
use crate::play::view::View;
use crate::play::{bot, planner, toolbar};
use crate::rules::buildings::Plan;
use crate::rules::career::Career;
use crate::rules::nights::{CROWDS, NIGHTS};
use crate::rules::siege::{Phase, Siege};
use crate::rules::{sandbox, squads};
use crate::show::art::LazyArt;
use crate::show::minimap::Census;
use crate::show::music::Mood;
use crate::show::{guide, hud, scene};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;
use std::ops::Deref;
use std::rc::Rc;

/// In a small siege, each of the swarm stands for this many.
const SMALL_BULK: u32 = 10;
/// Steps in a hurried tick.
const HURRY: u32 = 3;

#[derive(Restore)]
pub struct Parade {
    pub siege: Siege,
    pub party: Party,
    pub cards: Cards,
    pub census: Census,
    mood: Mood,
    pub is_demo: bool,
    /// The one kind of tower that the bot keeps to, if it does.
    pub bot_tower: Option<Plan>,
    #[restore(skip)]
    pub art: Rc<LazyArt>,
    #[restore(skip)]
    stopwatch: fn(&str),
}

/// Recordings of one player hold checksums in this order, and with no other seat.
impl Checksum for Parade {
    fn checksum(&self, mut sum: u64) -> u64 {
        let Self { siege, party, cards, census, mood, is_demo, bot_tower, art: _, stopwatch: _ } = self;
        let Seat { view, hands, toolbar, .. } = &party.seats[0];
        let parts: [&dyn Checksum; 9] =
            [siege, view, hands, toolbar, cards, census, mood, is_demo, bot_tower];
        for part in parts {
            sum = part.checksum(sum);
        }
        if party.is_shared { party.checksum(sum) } else { sum }
    }
}

/// The game as one seat sees it. It dereferences to what is the same for all.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    game: &'a Parade,
    pub seat: usize,
    pub view: &'a View,
    pub hands: &'a Hands,
}

impl Deref for Viewpoint<'_> {
    type Target = Parade;

    fn deref(&self) -> &Parade {
        self.game
    }
}

/// The army's capacity, and the swarm's bulk.
fn size(setup: &Setup) -> (usize, u32) {
    if setup.mode() == "sandbox" {
        return (sandbox::CAPACITY, 1);
    }
    let is_small = setup.is_demo() || setup.mode().ends_with("small") || setup.mode() == "together";
    let bulk = if is_small { SMALL_BULK } else { 1 };
    ((CROWDS[NIGHTS - 1] / bulk) as usize + squads::SQUADS * squads::MOST_MEMBERS + 200, bulk)
}

impl Parade {
    pub fn new(setup: &mut Setup, art: Rc<LazyArt>, stopwatch: fn(&str)) -> Self {
        // Now, so that no picture waits for it.
        LazyArt::force(&art);
        let (capacity, bulk) = size(setup);
        let mut game = Self {
            siege: Siege::new(capacity, bulk),
            party: Party::default(),
            cards: Cards::default(),
            census: Census::new(),
            mood: Mood::Day,
            is_demo: false,
            bot_tower: None,
            art,
            stopwatch,
        };
        game.siege.battle.army.run_on(setup.threads());
        game.restart(setup);
        game
    }

    /// One who is not here looks through the camera of one who is.
    pub fn seen_by(&self, seat: usize) -> Viewpoint<'_> {
        let own = &self.party.seats[seat];
        let watched =
            if own.is_here { own } else { self.party.present().next().map_or(own, |(_, other)| other) };
        Viewpoint { game: self, seat, view: &watched.view, hands: &own.hands }
    }

    fn play(&mut self, tick: &mut Tick) {
        for seat in 0..SEATS {
            if self.party.seats[seat].is_here {
                self.take_input(seat, tick);
            }
        }
        let is_held = self.party.seats[0].hands.is_held;
        if self.siege.phase == Phase::Sandbox {
            return sandbox::step(&mut self.siege.battle, is_held, self.stopwatch, tick);
        }
        let phase = self.siege.phase;
        for _ in 0..if self.party.all_wish(|seat| seat.hands.is_hurried) { HURRY } else { 1 } {
            if self.siege.phase == phase {
                self.siege.step(is_held, self.stopwatch, tick);
            }
        }
        if self.party.is_shared {
            self.party.confer(&mut self.siege, tick);
        }
    }

    fn take_input(&mut self, number: usize, tick: &mut Tick) {
        if let Some(ballot) = &mut self.party.ballot
            && ballot.votes[number].is_none()
        {
            return cards::vote(ballot, number, &self.siege, tick);
        }
        let seat = &self.party.seats[number];
        let clicked = seat.toolbar.update(tick, |ui| toolbar::show(self.seen_by(number), ui));
        let mut press = clicked.or(seat.hands.key_press(&self.siege, tick.input.player(number)));
        if self.party.is_shared {
            press = self.party.hear(number, press, &self.siege, tick);
        }
        let Seat { hands, view, .. } = &mut self.party.seats[number];
        hands.update(press, &mut self.siege, view, tick);
    }
}

impl Game for Parade {
    fn update(&mut self, tick: &mut Tick) {
        if self.party.is_shared {
            self.party.take_roll(tick);
        }
        match self.siege.phase {
            _ if self.party.present().next().is_none() => self.siege.battle.army.rest(),
            Phase::Muster | Phase::Dawn(_) => {
                self.siege.battle.army.rest();
                self.siege.battle.shots.clear();
                self.party.seats[0].hands.let_go();
                self.cards.update(&mut self.siege, tick);
            }
            Phase::Over(_) => self.siege.battle.army.rest(),
            _ => self.play(tick),
        }
        for seat in &mut self.party.seats[..if self.party.is_shared { SEATS } else { 1 }] {
            seat.view.follow_story(&self.siege, tick);
        }
        (self.stopwatch)("minimap");
        self.census.update(&self.siege, tick);
        self.mood.update(&self.siege, tick);
        (self.stopwatch)("engine");
    }

    fn draw(&self, frame: &mut Frame) {
        (self.stopwatch)("scene");
        let game = self.seen_by(if self.party.is_shared { frame.player() } else { 0 });
        scene::draw(game, frame);
        frame.hud();
        match self.siege.phase {
            Phase::Muster | Phase::Dawn(_) => cards::draw(game, frame),
            _ if self.party.ballot_before(game.seat).is_some() => cards::draw(game, frame),
            Phase::Over(_) => {}
            _ => {
                hud::draw(game, frame);
                self.party.seats[game.seat].toolbar.draw(frame, |ui| toolbar::show(game, ui));
                guide::point_out(game, frame);
            }
        }
        (self.stopwatch)("engine");
    }

    fn score(&self) -> u64 {
        self.siege.score()
    }

    fn outcome(&self) -> Outcome {
        if let Phase::Over(outcome) = self.siege.phase { outcome } else { Outcome::Playing }
    }

    fn report(&self, report: &mut Report) {
        let nights = u64::from(self.siege.number) + u64::from(self.outcome() == Outcome::Won);
        report.count(Phrase::new("NIGHTS OUTLASTED", "越えた夜"), nights);
        report.count(Phrase::new("SPIRITS LAID TO REST", "鎮めた妖怪"), self.siege.battle.tally.slain);
    }

    fn bot(&self, bot: &mut Bot) {
        bot::play(self.seen_by(bot.player()), bot);
    }

    fn restart(&mut self, setup: &mut Setup) -> bool {
        if size(setup) != (self.siege.battle.army.capacity(), self.siege.battle.tally.bulk) {
            return false;
        }
        let (siege, career) = (&mut self.siege, setup.load::<Career>());
        let is_shared = setup.mode() == "together";
        siege.clear(career);
        if setup.mode() == "sandbox" {
            siege.enter(Phase::Sandbox);
            sandbox::deploy(&mut siege.battle, setup.rng);
        } else if setup.is_demo() || setup.mode().starts_with("last") {
            siege.settle(setup.rng);
            planner::stage_last_night(siege, setup.rng);
        } else {
            siege.settle(setup.rng);
            siege.counts = true;
            if is_shared || !career.has_folk(1) {
                siege.begin(0, 0, setup.rng);
            }
        }
        self.party = Party::new(is_shared, siege);
        self.cards = Cards::default();
        self.mood = Mood::Day;
        (self.is_demo, self.bot_tower) = (setup.is_demo(), None);
        self.census.take(&self.siege);
        true
    }
}

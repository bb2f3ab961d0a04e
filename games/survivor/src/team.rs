//! The heroes as a team: they come and go, share experience, and raise each other. A player alone is a team of one.

use crate::enemy::Enemy;
use crate::hero::{COLORS, Hero, Presence, SEATS, Spots};
use crate::offer::Offer;
use crate::player;
use crate::upgrades::Upgrade;
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;

/// A teammate within this distance revives a hero.
pub const REVIVE_RADIUS: f32 = 80.0;
/// With one helper. Two take half as long.
pub const REVIVE_SECONDS: f32 = 2.0;
/// With no helper, the progress drains at this share of the pace at which it fills.
const REVIVE_DRAIN: f32 = 0.4;
/// The share of its health with which a hero rises.
const RISEN_HEALTH: f32 = 0.5;
/// Seconds in which one who has arrived or risen cannot be hurt.
const SHELTER: f32 = 2.0;
/// How far around them the crowd is thrown back.
const CLEARING: f32 = 190.0;
const ARRIVAL_GAP: f32 = 70.0;
/// One who comes back further than this from the others is brought to them.
const LEFT_BEHIND: f32 = 600.0;

#[derive(Checksum, Restore)]
pub struct Team {
    pub heroes: [Hero; SEATS],
    pub revives: u32,
}

impl Team {
    pub fn new() -> Self {
        Self { heroes: std::array::from_fn(|_| Hero::new()), revives: 0 }
    }

    pub fn reset(&mut self) {
        self.heroes.iter_mut().for_each(Hero::reset);
        self.revives = 0;
    }

    pub fn present(&self) -> Spots {
        Spots::of(&self.heroes, Hero::is_here)
    }

    pub fn standing(&self) -> Spots {
        Spots::of(&self.heroes, Hero::is_standing)
    }

    pub fn downed(&self) -> Spots {
        Spots::of(&self.heroes, Hero::is_down)
    }

    /// The seat to join or to watch: one that fights, or else one that is here, or else one that has been.
    pub fn leader(&self) -> usize {
        let first = |is_wanted: fn(&Hero) -> bool| self.heroes.iter().position(is_wanted);
        first(Hero::is_standing)
            .or(first(Hero::is_here))
            .or(first(|hero| hero.presence == Presence::Away))
            .unwrap_or(0)
    }

    /// Notes who has come and who has gone.
    pub fn take_roll(&mut self, crowd: &mut Crowd<Enemy>, tick: &mut Tick) {
        for (seat, hero) in self.heroes.iter_mut().enumerate() {
            if hero.is_here() && !tick.input.player(seat).is_present() {
                hero.presence = Presence::Away;
                tick.burst(*hero.player.at, Burst::embers(24, COLORS[seat]));
            }
        }
        for seat in 0..SEATS {
            if !self.heroes[seat].is_here() && tick.input.player(seat).is_present() {
                self.admit(seat, crowd, tick);
            }
        }
    }

    fn admit(&mut self, seat: usize, crowd: &mut Crowd<Enemy>, tick: &mut Tick) {
        let leader = &self.heroes[self.leader()];
        let (beside, has_company) = (*leader.player.at, leader.is_here());
        let hero = &mut self.heroes[seat];
        let is_left_behind = has_company && hero.player.at.distance(beside) > LEFT_BEHIND;
        if hero.presence == Presence::NeverCame || is_left_behind {
            let wanted = beside + Vec2::from_angle(PI + seat as f32 * TAU / SEATS as f32) * ARRIVAL_GAP;
            let at = crowd.slide_to(beside.into(), wanted.into(), player::RADIUS).into();
            hero.player.at.teleport(at);
            hero.camera.teleport(at);
        }
        hero.presence = Presence::Here;
        // Of the levels that the team has earned meanwhile, only the last is left to choose.
        while hero.player.is_owed_two_levels() {
            hero.player.level_up();
            let offers = hero.player.ranks.offer(tick.rng);
            take(hero, offers[hero.player.favourite(offers)]);
        }
        shelter(hero, seat, crowd, tick);
    }

    /// Every gem counts for every seat, taken or empty, so that nobody steals and nobody falls behind.
    pub fn gain(&mut self, experience: f32) {
        for hero in &mut self.heroes {
            hero.player.experience += experience;
        }
    }

    pub fn revive(&mut self, crowd: &mut Crowd<Enemy>, tick: &mut Tick) {
        let standing = self.standing();
        for fallen in self.downed().iter() {
            let hero = &mut self.heroes[fallen.seat];
            let helpers = standing.iter().filter(|helper| helper.at.distance(fallen.at) <= REVIVE_RADIUS);
            let pace = match helpers.count() {
                0 => -REVIVE_DRAIN,
                count => count as f32,
            };
            hero.revival = (hero.revival + pace * DT / REVIVE_SECONDS).max(0.0);
            if pace > 0.0 && tick.count().is_multiple_of(10) {
                tick.play(Sound::GEM.pitch(0.5 + 0.6 * hero.revival).volume(0.7));
            }
            if hero.revival >= 1.0 {
                hero.revival = 0.0;
                hero.player.health = RISEN_HEALTH * hero.player.max_health();
                self.revives += 1;
                shelter(hero, fallen.seat, crowd, tick);
                tick.play(Sound::POWER_UP);
                tick.float_text(fallen.at, Phrase::new("REVIVED", "復活"), COLORS[fallen.seat]);
            }
        }
    }

    /// Deals each player's cards and takes their picks, while the fight goes on.
    pub fn deal(&mut self, tick: &mut Tick) {
        for spot in self.present().iter() {
            let hero = &mut self.heroes[spot.seat];
            if let Some(offer) = &mut hero.offer {
                if let Some(upgrade) = offer.update(spot.seat, &hero.player, tick) {
                    hero.offer = None;
                    take(hero, upgrade);
                    tick.ripple(spot.at, 130.0, upgrade.card().color);
                    tick.float_text(spot.at, upgrade.card().name, upgrade.card().color);
                }
            } else if hero.player.level_up() {
                hero.offer = Some(Offer::new(spot.seat, hero.player.ranks.offer(tick.rng)));
                tick.only_for(spot.seat, |tick| tick.play(Sound::LEVEL_UP));
            }
        }
    }
}

/// A card that heals does not raise one who is down.
fn take(hero: &mut Hero, upgrade: Upgrade) {
    if hero.player.health > 0.0 {
        hero.player.take(upgrade);
    } else {
        hero.player.ranks.raise(upgrade);
    }
}

/// Gives a hero who enters the fight a moment and some room.
fn shelter(hero: &mut Hero, seat: usize, crowd: &mut Crowd<Enemy>, tick: &mut Tick) {
    let at = *hero.player.at;
    hero.weapons.reset();
    hero.player.mercy = Timer::after(SHELTER);
    player::throw_back(crowd, at, CLEARING);
    tick.ripple(at, CLEARING, COLORS[seat]);
    tick.burst(at, Burst::sparks(30, COLORS[seat]));
}

//! One run: its phases, and the order of a tick.

use crate::arena::Arena;
use crate::combat::{Blow, Combat};
use crate::elites::Elites;
use crate::enemy::{Enemy, Kind};
use crate::hero::{COLORS, Hero, Presence, SEATS, Spot, Spots};
use crate::player;
use crate::team::Team;
use crate::upgrades::{Choice, Upgrade};
use crate::waves::{HORDE_SIZE, Pressure, TITAN_TICK, Waves, out_of_sight};
use crate::weapons::Wielder;
use crate::{TITAN_MUSIC, ZOOM_IN, ZOOM_OUT, bot, hud, scene, team_hud};
use hotarubi_core::Restore;
use hotarubi_core::prelude::*;
use serde::{Deserialize, Serialize};

/// The horde mode's least, first and greatest zoom.
const HORDE_ZOOMS: [f32; 3] = [0.09, 0.15, 1.0];
const HEART_HEALING: f32 = 20.0;
const VICTORY_SCORE: u64 = 100_000;
/// The demo behind the title starts this many seconds in, well armed and with no levels to pause for.
const DEMO_START: f32 = 225.0;

/// What lasts from run to run.
#[derive(Clone, Copy, Default, Serialize, Deserialize, Checksum, Restore)]
pub struct Career {
    pub kills: u64,
}

impl Save for Career {
    const VERSION: u32 = 1;

    fn merge(&mut self, base: &Self, stored: &Self) {
        self.kills = self.kills.saturating_add(stored.kills.saturating_sub(base.kills));
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Checksum, Restore)]
pub enum Rules {
    Normal,
    /// Invulnerable among 100,000.
    Horde,
    /// Up to four, who revive each other and never pause.
    Together,
}

#[derive(Clone, Copy, Checksum, Restore)]
pub enum Phase {
    Fighting,
    Choosing(Choice),
    /// The Titan is dead, and a wave from where it fell sweeps the field.
    Triumph {
        center: Vec2,
        radius: Smooth<f32>,
    },
    Over(Outcome),
}

#[derive(Restore)]
pub struct Survivor {
    pub rules: Rules,
    pub phase: Phase,
    pub team: Team,
    pub crowd: Crowd<Enemy>,
    pub arena: Arena,
    pub waves: Waves,
    pub elites: Elites,
    pub combat: Combat,
    pub zoom: Smooth<f32>,
    wanted_zoom: f32,
    career: Career,
    #[restore(skip)]
    pub stopwatch: fn(&str),
}

/// Recordings of one player hold checksums in this order, and with no other seat.
impl Checksum for Survivor {
    fn checksum(&self, mut sum: u64) -> u64 {
        let Self {
            rules,
            phase,
            team,
            crowd,
            arena,
            waves,
            elites,
            combat,
            zoom,
            wanted_zoom,
            career,
            stopwatch: _,
        } = self;
        let Hero { player, weapons, camera, .. } = &team.heroes[0];
        let parts: [&dyn Checksum; 13] = [
            rules,
            phase,
            player,
            crowd,
            arena,
            waves,
            elites,
            weapons,
            combat,
            camera,
            zoom,
            wanted_zoom,
            career,
        ];
        for part in parts {
            sum = part.checksum(sum);
        }
        if *rules == Rules::Together { team.checksum(sum) } else { sum }
    }
}

impl Survivor {
    pub fn new(setup: &mut Setup, stopwatch: fn(&str)) -> Self {
        let mut game = Self {
            rules: Rules::Normal,
            phase: Phase::Fighting,
            team: Team::new(),
            crowd: Crowd::new(HORDE_SIZE),
            arena: Arena::new(),
            waves: Waves::new(),
            elites: Elites::new(),
            combat: Combat::new(),
            zoom: Smooth::default(),
            wanted_zoom: 0.0,
            career: Career::default(),
            stopwatch,
        };
        game.crowd.run_on(setup.threads());
        game.restart(setup);
        game
    }

    /// How much larger than usual the player's lengths are: in horde mode they keep their size on screen.
    pub fn scale(&self) -> f32 {
        if self.rules == Rules::Horde { (0.6 / *self.zoom).max(1.0) } else { 1.0 }
    }

    pub fn titan(&self) -> Option<AgentRef<'_, Enemy>> {
        self.crowd.get(self.elites.titan?)
    }

    pub fn wielder_at(&self, seat: usize) -> Wielder {
        let boss = self.titan().map(|titan| titan.position().into());
        let wave_bits = if self.rules == Rules::Together { 0b11 << (2 * seat) } else { u8::MAX };
        let player = &self.team.heroes[seat].player;
        Wielder { seat, wave_bits, at: *player.at, ranks: player.ranks, scale: self.scale(), boss }
    }

    pub fn entities(&self) -> usize {
        let gems = &self.combat.gems;
        let mut count = self.crowd.len() + gems.gems.len() + gems.hearts.len() + self.elites.shots.len();
        for hero in self.team.heroes.iter().filter(|hero| hero.is_here()) {
            count += 1 + hero.weapons.daggers.len() + hero.weapons.comets.len();
        }
        count
    }

    fn arm(&mut self, upgrades: &[(Upgrade, u32)]) {
        for &(upgrade, rank) in upgrades {
            (0..rank).for_each(|_| self.team.heroes[0].player.take(upgrade));
        }
    }

    fn fight(&mut self, tick: &mut Tick) {
        if self.rules == Rules::Together {
            self.team.take_roll(&mut self.crowd, tick);
        }
        if self.team.present().is_empty() {
            return self.crowd.rest();
        }
        if self.team.standing().is_empty() {
            self.crowd.rest();
            return self.lose(tick);
        }
        self.waves.advance();
        self.fly(tick);
        self.adjust_zoom(tick);
        let (present, standing) = (self.team.present(), self.team.standing());
        let pressure = Pressure::on(present.len());
        (self.stopwatch)("field");
        let field = self.arena.lead_to(&standing, &self.crowd);
        self.elites.steer(&mut self.crowd, field, &standing, tick);
        (self.stopwatch)("solver");
        self.crowd.follow(field, DT);

        (self.stopwatch)("weapons and deaths");
        let wielders: [Wielder; SEATS] = std::array::from_fn(|seat| self.wielder_at(seat));
        self.combat.titan_armor = pressure.titan_armor;
        self.combat.begin_tick(&mut self.crowd, *self.zoom, tick);
        for spot in standing.iter() {
            let weapons = &mut self.team.heroes[spot.seat].weapons;
            weapons.update(&wielders[spot.seat], &mut self.crowd, &mut self.combat, tick);
        }
        (self.stopwatch)("gems");
        let gained = self.combat.gems.collect(&standing, wielders[0].scale, tick);
        (self.stopwatch)("spawns");
        if self.rules == Rules::Horde {
            return self.waves.reinforce_horde(&mut self.crowd, &present, tick.rng);
        }
        self.team.gain(gained as f32 / pressure.numbers);
        if let Some(center) = wielders[0].boss.filter(|_| self.titan().is_none()) {
            return self.triumph(center, tick);
        }
        self.suffer(&standing, tick);
        self.reinforce(&present, tick);
        if self.team.standing().is_empty() {
            self.lose(tick);
        } else if self.rules == Rules::Together {
            self.team.revive(&mut self.crowd, tick);
            self.team.deal(tick);
        } else if self.team.heroes[0].player.level_up() {
            tick.play(Sound::LEVEL_UP);
            self.phase = Phase::Choosing(Choice::new(self.team.heroes[0].player.ranks.offer(tick.rng)));
        }
    }

    fn fly(&mut self, tick: &mut Tick) {
        let scale = self.scale();
        for spot in self.team.present().iter() {
            let Hero { player, camera, .. } = &mut self.team.heroes[spot.seat];
            let stick = tick.input.player(spot.seat).stick();
            let wanted = self.arena.within_ward(spot.at + stick * player.speed() * scale * DT);
            // Seen from the horde mode's height, a gate is too small to thread, so there the firefly flies over.
            let to = match self.rules {
                Rules::Horde => wanted,
                _ => self.crowd.slide_to(spot.at.into(), wanted.into(), player::RADIUS).into(),
            };
            player.fly(spot.seat, to, scale, tick);
            camera.move_to(camera.lerp(to, 0.14), tick);
        }
    }

    fn adjust_zoom(&mut self, tick: &mut Tick) {
        if self.rules == Rules::Horde {
            let (input, areas) = (tick.input, hud::zoom_buttons(tick.screen()));
            for (action, area, step) in [(ZOOM_IN, areas[0], 1.03), (ZOOM_OUT, areas[1], 1.0 / 1.03)] {
                tick.claim_for_taps(area);
                let is_touched =
                    input.pointers().any(|pointer| pointer.held && area.contains(pointer.position));
                // A notch of the wheel is a press of no length, so a press counts for several ticks.
                let count =
                    4 * u32::from(input.pressed(action)) + u32::from(input.held(action) || is_touched);
                (0..count).for_each(|_| self.wanted_zoom *= step);
            }
            self.wanted_zoom = self.wanted_zoom.clamp(HORDE_ZOOMS[0], HORDE_ZOOMS[2]);
        } else {
            self.wanted_zoom = self.waves.zoom();
        }
        self.zoom.move_to(self.zoom.blend(self.wanted_zoom, 0.15), tick);
    }

    fn suffer(&mut self, standing: &Spots, tick: &mut Tick) {
        let shots = self.elites.fly_shots(&self.crowd, standing, tick);
        let hearts = self.combat.gems.take_hearts(standing);
        for &Spot { seat, at, .. } in standing.iter() {
            let (player, mut damage) = (&mut self.team.heroes[seat].player, shots[seat]);
            self.crowd.in_circle(at.into(), player::RADIUS, |enemy| {
                damage = damage.max(enemy.data().kind.traits().damage)
            });
            player.hurt(seat, damage, &mut self.crowd, tick);
            if player.health <= 0.0 {
                tick.burst(at, Burst::sparks(160, COLORS[seat]).speed(620.0).life(1.3).size(3.0));
                tick.ripple(at, 420.0, COLORS[seat]);
                tick.only_for(seat, |tick| tick.shake(0.8));
                if standing.len() > 1 {
                    tick.play(Sound::ALARM.pitch(1.4).volume(0.6));
                }
            } else if hearts[seat] > 0 {
                player.heal(HEART_HEALING * hearts[seat] as f32);
                tick.only_for(seat, |tick| tick.play(Sound::POWER_UP));
                tick.float_text(at, "+20", GREEN);
            }
        }
    }

    fn reinforce(&mut self, present: &Spots, tick: &mut Tick) {
        let horizon = self.waves.horizon();
        let entrance = |turn: usize, rng: &mut Rng| {
            let way = rng.direction();
            out_of_sight(present.in_turn(turn).at + way * horizon, way, present, horizon)
        };
        self.waves.reinforce(&mut self.crowd, present, tick.rng);
        if let Some(kind) = self.waves.elite_due() {
            let toughness = self.waves.toughness() * Pressure::on(present.len()).health;
            // One for every two players.
            for _ in 0..present.len().div_ceil(2) {
                let at = entrance(self.crowd.len(), tick.rng);
                self.elites.spawn(&mut self.crowd, kind, at, toughness);
            }
        }
        if self.waves.clock() == TITAN_TICK {
            self.elites.spawn(&mut self.crowd, Kind::Titan, entrance(0, tick.rng), 1.0);
            tick.music(TITAN_MUSIC, 0.0);
            tick.play(Sound::BOOM);
            tick.play(Sound::ALARM);
            tick.shake(0.9);
            tick.flash_screen(PINK);
        }
    }

    fn triumph(&mut self, center: Vec2, tick: &mut Tick) {
        self.phase = Phase::Triumph { center, radius: Smooth::default() };
        self.combat.score += VICTORY_SCORE;
        for hero in self.team.heroes.iter_mut().filter(|hero| hero.is_here()) {
            self.combat.score += 500 * hero.player.health as u64;
            hero.weapons.reset();
            hero.offer = None;
        }
        self.elites.shots.clear();
        tick.burst(center, Burst::sparks(400, PINK).speed(1500.0).life(1.6).size(5.0));
        tick.hit_stop(0.25);
        tick.shake(1.0);
        tick.flash_screen(WHITE);
        tick.music(None, 0.2);
        tick.play(Sound::BOOM);
    }

    pub fn career_so_far(&self) -> Career {
        Career { kills: self.career.kills.saturating_add(self.combat.kills) }
    }

    fn lose(&mut self, tick: &mut Tick) {
        tick.play(Sound::LOSE);
        self.end(Outcome::Lost, tick);
    }

    fn end(&mut self, outcome: Outcome, tick: &mut Tick) {
        self.phase = Phase::Over(outcome);
        self.career = self.career_so_far();
        tick.save(&self.career).expect("a career is a few bytes");
    }
}

impl Game for Survivor {
    fn update(&mut self, tick: &mut Tick) {
        match &mut self.phase {
            Phase::Fighting => self.fight(tick),
            Phase::Choosing(choice) => {
                self.crowd.rest();
                if let Some(upgrade) =
                    if tick.is_unattended() { Some(choice.offers[0]) } else { choice.update(tick) }
                {
                    let player = &mut self.team.heroes[0].player;
                    player.take(upgrade);
                    self.phase = Phase::Fighting;
                    tick.ripple(*player.at, 130.0, upgrade.card().color);
                }
            }
            Phase::Triumph { center, radius } => {
                radius.move_by(900.0 * DT, tick);
                self.crowd.step((*self.team.heroes[self.team.leader()].player.at).into(), DT);
                self.combat.begin_tick(&mut self.crowd, *self.zoom, tick);
                self.combat.blast(
                    &mut self.crowd,
                    **radius,
                    Blow { from: *center, damage: 1e6, knock: 0.0, by: None },
                    tick,
                );
                if **radius > 1900.0 {
                    tick.play(Sound::WIN);
                    self.end(Outcome::Won, tick);
                }
            }
            Phase::Over(_) => {}
        }
        // A run may be given up, and the horde never ends.
        if self.outcome() == Outcome::Playing && self.combat.kills > 0 {
            tick.save_later(&self.career_so_far()).expect("a career is a few bytes");
        }
        (self.stopwatch)("engine");
    }

    fn draw(&self, frame: &mut Frame) {
        (self.stopwatch)("scene");
        let is_here = self.team.heroes[frame.player()].is_here();
        let watched = if is_here { frame.player() } else { self.team.leader() };
        scene::draw(self, watched, frame);
        hud::draw(self, &self.team.heroes[watched], frame);
        if self.rules == Rules::Together {
            team_hud::draw(self, watched, frame);
        }
        (self.stopwatch)("engine");
    }

    fn score(&self) -> u64 {
        self.combat.score
    }

    fn outcome(&self) -> Outcome {
        if let Phase::Over(outcome) = self.phase { outcome } else { Outcome::Playing }
    }

    fn report(&self, report: &mut Report) {
        report.time(Phrase::new("TIME", "時間"), self.waves.clock());
        let level = self.team.heroes.iter().map(|hero| hero.player.level).max().unwrap_or(1);
        report.count(Phrase::new("LEVEL", "レベル"), level.into());
        report.count(Phrase::new("KILLS", "撃破数"), self.combat.kills);
        if self.rules == Rules::Together {
            report.count(Phrase::new("REVIVES", "復活"), self.team.revives.into());
        } else {
            report.count(Phrase::new("ALL-TIME KILLS", "累計撃破数"), self.career.kills);
        }
    }

    fn bot(&self, bot: &mut Bot) {
        bot::play(self, bot);
    }

    fn restart(&mut self, setup: &mut Setup) -> bool {
        use Upgrade::*;
        self.crowd.clear();
        self.elites.reset();
        self.team.reset();
        self.combat.reset();
        self.phase = Phase::Fighting;
        self.waves = Waves::new();
        self.career = setup.load();
        if setup.mode() == "together" {
            self.rules = Rules::Together;
        } else {
            self.rules = Rules::Normal;
            self.team.heroes[0].presence = Presence::Here;
        }
        self.arena.scatter(setup.mode() == "horde", &mut self.crowd, setup.rng);
        if setup.mode() == "horde" {
            self.rules = Rules::Horde;
            self.arm(&[
                (Blade, 2),
                (Reach, 2),
                (Dagger, 4),
                (Pierce, 4),
                (Lightning, 4),
                (Shockwave, 3),
                (Comet, 3),
            ]);
            self.waves.reinforce_horde(&mut self.crowd, &self.team.present(), setup.rng);
        } else if setup.is_demo() {
            self.arm(&[
                (Blade, 4),
                (Reach, 3),
                (Dagger, 2),
                (Pierce, 2),
                (Lightning, 4),
                (Shockwave, 4),
                (Comet, 4),
            ]);
            self.arm(&[(Might, 3)]);
            self.team.heroes[0].player.needed = f32::MAX;
            (0..ticks(DEMO_START)).for_each(|_| self.waves.advance());
            self.waves.fill(&mut self.crowd, setup.rng);
        }
        self.wanted_zoom = if self.rules == Rules::Horde { HORDE_ZOOMS[1] } else { self.waves.zoom() };
        self.zoom.teleport(self.wanted_zoom);
        true
    }
}

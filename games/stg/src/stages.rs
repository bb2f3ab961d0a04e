//! The three stages, as data.

use crate::boss::Attack::*;
use crate::boss::{HIGH, Move};
use crate::hazard::Kind;
use crate::spawn::Spawn::{self, *};
use hotarubi_core::prelude::*;

pub enum Cue {
    /// Its name, and what comes from now on: each at once, and then every so many seconds.
    Wave(Phrase, &'static [(Spawn, f32)]),
    /// All spawning stops.
    Boss,
}

/// How many of each a stage holds at once. Any more are not spawned.
pub struct Capacity {
    pub rings: usize,
    pub invaders: usize,
    pub pillars: usize,
    pub meteors: usize,
    pub bolts: usize,
}

impl Capacity {
    pub fn of(&self, kind: Kind) -> usize {
        [self.invaders, self.pillars, self.meteors, self.bolts][kind as usize]
    }

    /// Over all stages, since going on to the next must take no memory.
    pub fn largest(part: impl Fn(&Self) -> usize) -> usize {
        STAGES.iter().map(|stage| part(&stage.capacity)).fold(0, usize::max)
    }
}

pub struct Stage {
    pub cues: &'static [(f32, Cue)],
    pub capacity: Capacity,
    pub boss_health: u32,
    pub boss_script: &'static [Move],
    pub music: Track,
}

pub const NAMES: [&str; 3] = ["1", "2", "3"];
pub const MODES: &[Mode] = &[
    Mode::new(NAMES[0], Phrase::new("1  NEON PLAIN", "1  ネオンの平原")).leads_on(),
    Mode::new(NAMES[1], Phrase::new("2  GATE CANYON", "2  ゲートの谷")).leads_on(),
    Mode::new(NAMES[2], Phrase::new("3  STARFALL", "3  星降る夜")),
];

const fn wave(english: &'static str, japanese: &'static str, spawns: &'static [(Spawn, f32)]) -> Cue {
    Cue::Wave(Phrase::new(english, japanese), spawns)
}

pub static STAGES: [Stage; 3] = [
    Stage {
        cues: &[
            (0.0, wave("FIRST CONTACT", "敵影接近", &[(Invader, 1.0), (Pillar, 0.7)])),
            (20.0, wave("METEOR STORM", "流星嵐", &[(Meteor, 1.4)])),
            (40.0, wave("FULL ASSAULT", "総攻撃", &[(Invader, 0.55), (Pillar, 0.37)])),
            (55.0, Cue::Boss),
        ],
        capacity: Capacity { rings: 30, invaders: 10, pillars: 15, meteors: 20, bolts: 40 },
        boss_health: 40,
        boss_script: &[
            Move(3.8, vec2(14.0, HIGH), Some(Stream)),
            Move(0.7, vec2(18.0, 8.0), None),
            Move(3.0, vec2(-18.0, 5.5), None),
            Move(0.7, vec2(-13.0, HIGH), None),
            Move(2.6, vec2(0.0, HIGH), Some(Rows)),
            Move(2.0, vec2(-12.0, HIGH), Some(Halos)),
            Move(0.7, vec2(-18.0, 5.5), None),
            Move(3.0, vec2(18.0, 8.0), None),
            Move(1.0, vec2(0.0, HIGH), None),
        ],
        music: Track::new(4, Genre::Techno, Scale::Minor, 142.0),
    },
    Stage {
        cues: &[
            (0.0, wave("SINGLE FILE", "縦列編隊", &[(File, 2.2), (Pillar, 0.45)])),
            (14.0, wave("FIND THE GAP", "すき間をぬけろ", &[(Gate, 1.7), (Invader, 1.1)])),
            (32.0, wave("CROSSFIRE", "十字砲火", &[(Gunner, 0.7), (Comet, 1.3), (Pillar, 0.5)])),
            (46.0, wave("THE NARROWS", "最深部", &[(Gate, 1.4), (File, 2.8), (Gunner, 1.4)])),
            (62.0, Cue::Boss),
        ],
        capacity: Capacity { rings: 30, invaders: 20, pillars: 36, meteors: 20, bolts: 60 },
        boss_health: 60,
        boss_script: &[
            Move(3.8, vec2(-14.0, HIGH), Some(Stream)),
            Move(0.6, vec2(-18.0, 6.0), None),
            Move(3.4, vec2(18.0, 6.0), Some(Halos)),
            Move(0.6, vec2(13.0, HIGH), None),
            Move(3.2, vec2(-8.0, HIGH), Some(Crosses)),
            Move(0.8, vec2(0.0, 5.5), None),
            Move(2.5, vec2(18.0, 8.0), Some(Rows)),
            Move(0.9, vec2(0.0, HIGH), None),
        ],
        music: Track::new(17, Genre::Techno, Scale::Dorian, 148.0),
    },
    Stage {
        cues: &[
            (0.0, wave("STARFALL", "星降る夜", &[(Comet, 0.5), (Meteor, 0.9), (Invader, 1.0)])),
            (16.0, wave("GUN LINE", "砲列", &[(Gunner, 0.4), (File, 2.0), (Pillar, 0.25)])),
            (32.0, wave("FIRE IN THE GATES", "燃えるゲート", &[(Gate, 1.25), (Comet, 0.8)])),
            (48.0, wave("EVERYTHING", "全軍突撃", &[(Gate, 1.5), (Gunner, 0.6), (Comet, 0.7), (File, 3.0)])),
            (66.0, Cue::Boss),
        ],
        capacity: Capacity { rings: 40, invaders: 32, pillars: 44, meteors: 30, bolts: 80 },
        boss_health: 80,
        boss_script: &[
            Move(2.4, vec2(12.0, HIGH), Some(Crosses)),
            Move(3.8, vec2(-20.0, HIGH), Some(Stream)),
            Move(0.5, vec2(-20.0, 6.0), None),
            Move(3.1, vec2(18.0, 6.0), Some(Crosses)),
            Move(3.1, vec2(-18.0, 8.0), Some(Stream)),
            Move(0.5, vec2(-14.0, HIGH), None),
            Move(2.5, vec2(0.0, HIGH), Some(Halos)),
        ],
        music: Track::new(23, Genre::Techno, Scale::YonanukiMinor, 154.0),
    },
];

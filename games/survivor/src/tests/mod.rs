mod arena;
mod balance;
mod rules;
mod together;
mod weapons;

use crate::enemy::{self, Kind};
use crate::hero::Hero;
use crate::survivor::Survivor;
use crate::weapons::Wielder;
use hotarubi_core::prelude::*;
use std::ops::{Deref, DerefMut};

/// Tests of a player alone speak of the first hero's parts as the game's.
impl Deref for Survivor {
    type Target = Hero;

    fn deref(&self) -> &Hero {
        &self.team.heroes[0]
    }
}

impl DerefMut for Survivor {
    fn deref_mut(&mut self) -> &mut Hero {
        &mut self.team.heroes[0]
    }
}

impl Survivor {
    fn wielder(&self) -> Wielder {
        self.wielder_at(0)
    }
}

/// A run with no walls, whose own enemies start far off screen, so that for a few seconds only staged ones matter.
fn stage() -> Run {
    let mut run = Run::new(&crate::cartridge(), Start::new(1));
    game_mut(&mut run).crowd.clear_walls();
    run
}

fn game(run: &Run) -> &Survivor {
    run.game()
}

fn game_mut(run: &mut Run) -> &mut Survivor {
    run.game_mut()
}

/// An enemy that stands still, with `health`.
fn dummy(run: &mut Run, kind: Kind, at: Vec2, health: f32) -> Handle {
    let crowd = &mut game_mut(run).crowd;
    let handle = enemy::spawn(crowd, kind, at, 1.0, 0.0).unwrap();
    crowd.get_mut(handle).unwrap().data_mut().health = health;
    handle
}

fn health(run: &Run, handle: Handle) -> f32 {
    game(run).crowd.get(handle).unwrap().data().health
}

/// Steps with no enemies but those in `kept`.
fn steps_alone(run: &mut Run, count: u32, kept: &[Handle]) {
    for _ in 0..count {
        game_mut(run).crowd.for_each_mut(|mut enemy| {
            if !kept.contains(&enemy.handle()) {
                enemy.despawn();
            }
        });
        run.steps(1);
    }
}

#[track_caller]
fn assert_near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 0.01, "{actual} is not {expected}");
}

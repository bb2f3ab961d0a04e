//! A whole run, measured. `cargo xtask bench balance` plays many.

use crate::survivor::Survivor;
use crate::waves::TITAN_TICK;
use hotarubi_core::prelude::*;

/// How a run went.
#[derive(Debug)]
pub struct Played {
    /// It is still `Playing` after a quarter of an hour only if the rules have a fault.
    pub outcome: Outcome,
    /// The seconds from the Titan's arrival to the end, which are negative if it never came.
    pub fight: f32,
    /// The fewest enemies alive from 4:10 to 5:00.
    pub fewest_alive: usize,
    /// The mean number in view over that time.
    pub mean_in_view: usize,
}

/// Plays to the end.
pub fn play(start: Start) -> Played {
    let mut run = Run::new(&crate::cartridge(), start);
    let (mut alive, mut in_view) = (Vec::new(), 0);
    while !run.is_over() && run.ticks() < ticks(900.0) {
        run.steps(60);
        let game: &Survivor = run.game();
        if (ticks(250.0)..TITAN_TICK).contains(&game.waves.clock()) {
            let view = Camera::new(*game.team.heroes[0].camera, *game.zoom).view(vec2(960.0, 540.0));
            game.crowd.in_box(view.min().into(), view.max().into(), |_| in_view += 1);
            alive.push(game.crowd.len());
        }
    }
    Played {
        outcome: run.outcome(),
        fight: (run.game::<Survivor>().waves.clock() as f32 - TITAN_TICK as f32) * DT,
        fewest_alive: alive.iter().copied().min().unwrap_or(0),
        mean_in_view: in_view / alive.len().max(1),
    }
}

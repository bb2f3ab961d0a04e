//! Whole stages, measured. `cargo xtask bench balance` plays many.

use crate::boss::Boss;
use crate::rules::Stg;
use crate::shot::Weapon;
use crate::{FIRE, SHIELD};
use hotarubi_core::prelude::*;

const LONGEST_RUN: u32 = ticks(300.0);

/// How a stage went.
#[derive(Debug)]
pub struct Played {
    /// Whether it was cleared.
    pub is_won: bool,
    /// The seconds spent with the boss, if she got that far.
    pub fight: Option<f32>,
}

impl Played {
    fn of(run: &Run) -> Self {
        let fight = run.game::<Stg>().state.boss.as_ref().map(|boss| boss.age as f32 * DT);
        Self { is_won: run.outcome() == Outcome::Won, fight }
    }
}

/// The bot plays one stage.
pub fn by_bot(mode: &str, seed: u64) -> Played {
    let mut run = Run::new(&crate::cartridge(), Start::new(seed).mode(mode).bot());
    run.steps(LONGEST_RUN);
    Played::of(&run)
}

/// She stays where she starts in stage 1, and fires charges. She shields on exactly the ticks that she must, and
/// keeps the shield up between hits when that is cheaper.
pub fn standing_still(seed: u64) -> Played {
    let mut run = Run::new(&crate::cartridge(), Start::new(seed));
    let home = *run.game::<Stg>().state.player.at;
    while !run.is_over() && run.ticks() < LONGEST_RUN {
        let game: &Stg = run.game();
        let player = &game.state.player;
        let threats = game.hazards.iter().filter(|hazard| hazard.due > 0 && hazard.threatens(home));
        let notice = if player.shield.is_up() { 30 } else { 1 };
        let shields = threats.map(|hazard| hazard.due).min().is_some_and(|due| due <= notice);
        let can_hit = |boss: &Boss| Weapon::Orb.touches_boss(home, boss.place(Weapon::Orb.ticks_to_boss()));
        let fires =
            player.gathered() == Some(1.0) && !shields && game.state.boss.as_ref().is_none_or(can_hit);
        for (action, is_down) in [(SHIELD, shields), (FIRE, !fires)] {
            if is_down { run.press(action) } else { run.release(action) }
        }
        run.step();
    }
    Played::of(&run)
}

use super::*;
use crate::SHIELD;

/// The length in seconds of each boss fight that the bot wins, over 20 seeds, in order.
fn wins(mode: &str) -> Vec<f32> {
    let cartridge = crate::cartridge();
    let fight = |seed| {
        let mut run = Run::new(&cartridge, Start::new(seed).mode(mode).bot());
        run.steps(ticks(300.0));
        (run.outcome() == Outcome::Won).then(|| state(&run).boss.as_ref().unwrap().age as f32 * DT)
    };
    let mut fights: Vec<_> = (1..=20).filter_map(fight).collect();
    fights.sort_by(f32::total_cmp);
    println!("stage {mode}: {} wins, boss fights {fights:.1?}", fights.len());
    fights
}

#[test]
fn the_bot_clears_stage_one_on_most_seeds_and_each_later_stage_on_some() {
    let [first, second, third] = crate::stages::NAMES.map(wins);
    assert!(first.len() >= 15 && (15.0..=40.0).contains(&first[first.len() / 2]));
    assert!(!second.is_empty() && !third.is_empty());
}

/// It shields on exactly the ticks that it must, and keeps the shield up between hits when that is cheaper.
#[test]
fn standing_still_with_charges_and_a_perfect_shield_does_not_clear_stage_one() {
    let (cartridge, mut outcomes) = (crate::cartridge(), Vec::new());
    for seed in 1..=20 {
        let mut run = Run::new(&cartridge, Start::new(seed));
        while !run.is_over() && run.ticks() < ticks(300.0) {
            let (player, due) = (
                &state(&run).player,
                game(&run).hazards.iter().filter(|it| it.due > 0 && it.threatens(HOME)),
            );
            let shields = due
                .map(|it| it.due)
                .min()
                .is_some_and(|due| due <= if player.shield.is_up() { 30 } else { 1 });
            let can_hit = |boss: &crate::boss::Boss| {
                Weapon::Orb.touches_boss(HOME, boss.place(Weapon::Orb.ticks_to_boss()))
            };
            let fires =
                player.gathered() == Some(1.0) && !shields && state(&run).boss.as_ref().is_none_or(can_hit);
            for (action, is_down) in [(SHIELD, shields), (FIRE, !fires)] {
                if is_down { run.press(action) } else { run.release(action) }
            }
            run.step();
        }
        outcomes.push((run.outcome(), state(&run).boss.is_some()));
    }
    let (won, met_boss) = (
        outcomes.iter().filter(|it| it.0 == Outcome::Won).count(),
        outcomes.iter().filter(|it| it.1).count(),
    );
    println!("standing still: {met_boss} meet the boss, and {won} win");
    assert!(won <= 2 && met_boss > 0);
}

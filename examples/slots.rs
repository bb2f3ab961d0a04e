//! A battle that is saved in three slots, and loaded again. It needs `serde` with `derive`.

use hotarubi::prelude::*;
use hotarubi::{Army, Order, Restore, Snapshot, Teams};
use serde::{Deserialize, Serialize};

const SLOTS: [&str; 3] = ["battle-1", "battle-2", "battle-3"];

#[derive(Default, Serialize, Deserialize)]
struct SavedBattle(Snapshot);

impl Save for SavedBattle {
    const VERSION: u32 = 1;
}

#[derive(Checksum, Restore)]
struct Battle {
    /// Each soldier's team and health.
    army: Army<(u8, i32)>,
    menu: Menu,
    are_filled: [bool; 3],
}

/// SAVE and then LOAD, for each slot.
fn buttons() -> [Rect; 6] {
    [0.0, 1.0, 2.2, 3.2, 4.4, 5.4]
        .map(|place| Rect::new(vec2(129.0 + 130.0 * place, 496.0), vec2(122.0, 48.0)))
}

impl Battle {
    fn new(setup: &mut Setup) -> Self {
        let mut army = Army::new(6_000);
        for team in (0..2).cycle().take(6_000) {
            let side = 2.0 * f32::from(team) - 1.0;
            let at = vec2(side * setup.rng.range(60.0..1_400.0), setup.rng.range(-500.0..500.0));
            army.spawn(Agent::new(at).team(team).group(team.into()), (team, 200)).expect("there is room");
            army.command(team.into(), Order::rush(vec2(-side * 300.0, 0.0)));
        }
        Self { army, menu: Menu::default(), are_filled: [false; 3] }
    }
}

impl Game for Battle {
    fn update(&mut self, tick: &mut Tick) {
        if let Some(button) = self.menu.update(tick, &buttons()) {
            let slot = SLOTS[button / 2];
            let is_done = match button % 2 {
                0 => tick.save_slot(slot, &SavedBattle(Snapshot::of(&self.army))).is_ok(),
                _ => tick
                    .load_slot(slot)
                    .is_some_and(|SavedBattle(saved)| saved.restore(&mut self.army).is_ok()),
            };
            tick.flash_screen(if is_done { GREEN } else { RED });
        }
        self.are_filled = SLOTS.map(|slot| tick.slots().any(|name| name == slot));
        self.army.step(DT);
        let mut combat = self.army.combat();
        for team in 0..2 {
            combat.for_each_touch(team, Teams::except(team), 2.0, |mut soldier, _| {
                soldier.data_mut().1 -= 1;
                if soldier.data().1 <= 0 {
                    soldier.despawn();
                }
            });
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::new(vec2(0.0, 90.0), 0.36));
        let skins = [Skin::circle(CYAN).glow(0.3), Skin::polygon(3, ORANGE).glow(0.3)];
        frame.crowd(&self.army, &skins, |&(team, _)| (team.into(), Flash::default()));
        frame.hud();
        for (button, area) in buttons().into_iter().enumerate() {
            let label = if button % 2 == 0 {
                "SAVE"
            } else if self.are_filled[button / 2] {
                "LOAD"
            } else {
                "EMPTY"
            };
            frame.button(area, label, button == self.menu.focus());
        }
    }
}

fn main() {
    run(
        Config::new("slots").touch(Touch::Pointer).slots::<SavedBattle>("battle").restore::<Battle>(),
        Battle::new,
    );
}

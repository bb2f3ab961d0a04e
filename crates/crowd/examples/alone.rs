//! The crowd with no engine: 20,000 agents close in on a point, a blast clears it, and the terminal shows it.

use hotarubi_crowd::{Agent, Army, Order, SpawnError, Teams};

/// The pixels that one character stands for.
const CHARACTER: [f32; 2] = [50.0, 100.0];

fn main() -> Result<(), SpawnError> {
    let mut army = Army::new(20_000);
    for index in 0..20_000 {
        let at = [(index % 200 - 100) as f32 * 20.0, (index / 200 - 50) as f32 * 20.0];
        army.spawn(Agent::new(at).speed(200.0), ())?;
    }
    army.command(0, Order::rush([0.0, 0.0]));
    for _ in 0..600 {
        army.step(1.0 / 60.0);
    }
    army.in_circle_mut(Teams::ALL, [400.0, 0.0], 450.0, |mut agent| _ = agent.despawn());

    for row in -14..=14 {
        let shade = |column: i32| {
            let (at, mut count) = ([column as f32 * CHARACTER[0], row as f32 * CHARACTER[1]], 0);
            army.in_circle(Teams::ALL, at, 30.0, |_| count += 1);
            [' ', '.', 'o', '#'][usize::min(count / 4, 3)]
        };
        println!("{}", (-36..=36).map(shade).collect::<String>());
    }
    println!("{} are left", army.len());
    Ok(())
}

mod avatar;
mod balance;
mod boss;
mod flight;
mod screens;
mod shield;
mod stages;
mod weapons;

use crate::FIRE;
use crate::hazard::{Hazard, Kind};
use crate::rules::{State, Stg};
use crate::shot::Weapon;
use hotarubi_core::prelude::*;

/// Where she starts.
const HOME: Vec2 = vec2(0.0, 3.5);

/// Stage 1 with nothing coming.
fn empty() -> Run {
    let mut run = Run::new(&crate::cartridge(), Start::new(1));
    staged(&mut run).timeline = Timeline::new(&[]);
    run
}

fn game(run: &Run) -> &Stg {
    run.game()
}

fn state(run: &Run) -> &State {
    &game(run).state
}

fn staged(run: &mut Run) -> &mut State {
    &mut run.game_mut::<Stg>().state
}

fn add(run: &mut Run, hazard: Hazard) {
    let game = run.game_mut::<Stg>();
    game.hazards.add(hazard, &game.state.stage().capacity);
}

/// Sends one straight down the track at speed 20, to pass `offset` from her home in `seconds`.
fn send(run: &mut Run, kind: Kind, offset: Vec2, seconds: f32) {
    add(run, Hazard::new(kind, (HOME + offset).extend(-20.0 * seconds), HOME + offset, seconds));
}

fn count(run: &Run, kind: Kind) -> usize {
    game(run).hazards.iter().filter(|hazard| hazard.kind == kind).count()
}

fn shots(run: &Run) -> Vec<Weapon> {
    game(run).shots.iter().map(|shot| shot.weapon).collect()
}

/// Holds fire for `length` ticks, and lets go on the next.
fn hold_fire(run: &mut Run, length: u32) {
    run.press(FIRE);
    run.steps(length);
    run.release(FIRE);
    run.step();
}

/// Steps through `length` ticks with her out of everything's way.
fn watch(run: &mut Run, length: u32, mut look: impl FnMut(&Run)) {
    for _ in 0..length {
        run.game_mut::<Stg>().hazards.retain(|hazard| {
            hazard.landing.x += if hazard.due == 1 { 100.0 } else { 0.0 };
            true
        });
        run.step();
        look(run);
    }
}

fn picture(run: &Run) -> Frame {
    let mut frame = run.frame();
    run.draw(&mut frame, 1.0);
    frame
}

fn shows(run: &Run, text: &str) -> bool {
    picture(run).list().texts().any(|shown| shown == text)
}

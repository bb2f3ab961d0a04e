use crate::world::{World, world};
use hotarubi_core::host::{Bytes, Envelope, Marks, Suspended, word_sum};
use hotarubi_core::{Config, Key, Rng, Run, Saves, Snapshot, Start, vec2};
use hotarubi_fuzz::{fuzz, mutate};
use hotarubi_shell::{Catalog, DeviceEvent, Launch, Shell, System};
use std::collections::BTreeMap;

const SNAPSHOT: Envelope = Envelope { version: 1, name: b"HOTARUBI-STATE", sum: word_sum };

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../crates/shell/tests/shell/fixtures/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

/// Damages a file and mends its checksum. The files within it have checksums of their own, which refuse nearly all
/// damage, so half of the cases are among the `marks` bytes after its name.
fn resealed(file: &[u8], marks: usize, rng: &mut Rng) -> Vec<u8> {
    let body = &file[..file.len() - 8];
    let part = if rng.chance(0.5) { 14..14 + marks } else { 0..body.len() };
    let mut bytes =
        [&body[..part.start], &mutate::bytes(&body[part.clone()], rng), &body[part.end..]].concat();
    bytes.extend(word_sum(&bytes).to_le_bytes());
    bytes
}

/// Damages what a snapshot holds. Half of the cases copy a word from close by, which a check of ranges lets through.
fn forged(snapshot: &Snapshot, rng: &mut Rng) -> Vec<u8> {
    let file = snapshot.to_bytes();
    let mut body = SNAPSHOT.open::<&[u8]>(&file).unwrap().to_vec();
    if rng.chance(0.5) {
        let at = rng.below(body.len() as u32 - 48) as usize;
        let from = at + 4 * rng.below(11) as usize;
        body.copy_within(from..from + 4, at);
    } else {
        body = mutate::bytes(&body, rng);
    }
    SNAPSHOT.seal(&Bytes(&body))
}

fn world_after(ticks: u32) -> Run {
    let mut run = Run::new(&world(), Start::new(1).bot());
    run.steps(ticks);
    run
}

/// No checksum of the game's stands behind this, so the crowd's own checks are all that there is.
#[test]
fn forged_state_of_any_of_the_engine_s_types_goes_on_or_is_refused() {
    let good = [40, 217, 400, 553].map(|ticks| Snapshot::of(world_after(ticks).game::<World>()));
    let damage = move |rng: &mut Rng| forged(mutate::pick(&good, rng), rng);
    fuzz("state", 1_500, damage, || {
        let mut run = world_after(100);
        let mut frame = run.frame();
        move |file: &[u8]| {
            run.restart(Start::new(1).bot());
            let is_taken = Snapshot::from_bytes(file).unwrap().restore(run.game_mut::<World>()).is_ok();
            run.steps(20);
            run.draw(&mut frame, 0.5);
            is_taken
        }
    });
}

#[test]
fn a_forged_snapshot_of_any_game_goes_on_or_is_refused() {
    for (index, game) in arcade::games().iter().enumerate() {
        let (mut run, mut good) = (Run::new(game, Start::new(1).bot()), Snapshot::default());
        run.steps(400);
        run.snapshot(&mut good).unwrap();
        fuzz(
            &format!("{}-snapshot", game.id()),
            300,
            move |rng| forged(&good, rng),
            move || {
                let mut run = Run::new(&arcade::games()[index], Start::new(1).bot());
                let mut frame = run.frame();
                move |file: &[u8]| {
                    let is_taken = run.restore(&Snapshot::from_bytes(file).unwrap()).is_ok();
                    run.steps(20);
                    run.draw(&mut frame, 0.5);
                    is_taken
                }
            },
        );
    }
}

#[test]
fn a_damaged_suspended_run_goes_on_or_is_refused() {
    let good = Suspended::of(&world_after(20), Marks::default(), &mut Snapshot::default()).to_bytes();
    let damage = move |rng: &mut Rng| resealed(&good, 6, rng);
    fuzz("suspended", 600, damage, || {
        let mut run = world_after(0);
        move |file: &[u8]| {
            let suspended = Suspended::from_bytes(file);
            let is_taken = suspended.is_ok_and(|it| run.resume(it, true, &Saves::new(), u32::MAX).is_ok());
            run.steps(25);
            is_taken
        }
    });
}

#[test]
fn a_damaged_slot_journal_or_checkpoint_is_used_or_reported() {
    let files = [
        ("slot-diary", "diary.hotarubi-save"),
        ("continue", "continue.save"),
        ("checkpoint", "checkpoint.save"),
    ];
    for (name, damaged) in files {
        let good = fixture(&format!("v1/{damaged}"));
        fuzz(
            name,
            600,
            move |rng| resealed(&good, 14, rng),
            move || {
                move |file: &[u8]| {
                    let stored = files.map(|(key, fixed)| {
                        (
                            format!("keep/{key}"),
                            if key == name { file.to_vec() } else { fixture(&format!("v1/{fixed}")) },
                        )
                    });
                    let catalog = Catalog {
                        games: vec![crate::keep::cartridge(small(crate::keep::config()))],
                        lobby: None,
                    };
                    let mut shell = Shell::new(
                        catalog,
                        Launch::default(),
                        System::default(),
                        Box::new(BTreeMap::from(stored)),
                    );
                    shell.resize(vec2(960.0, 540.0));
                    for (frame, key) in [Key::Enter, Key::O, Key::N, Key::Escape].into_iter().enumerate() {
                        [true, false]
                            .into_iter()
                            .for_each(|down| shell.handle(DeviceEvent::Key { key, down }));
                        shell.advance(frame as f64 * 2.0);
                    }
                    let is_taken = shell.notice().is_none() && shell.run().ticks() >= 104;
                    shell.import("file", file);
                    is_taken && (name != "checkpoint" || Suspended::from_bytes(file).is_ok())
                }
            },
        );
    }
}

#[test]
fn a_damaged_recording_with_slots_plays_or_is_refused() {
    let good = fixture("v2/run.hotarubi");
    fuzz(
        "slots-recording",
        600,
        move |rng| crate::stored::resealed(&good, rng),
        || {
            let mut run = Run::new(&crate::keep::cartridge(crate::keep::config()), Start::new(0));
            move |file: &[u8]| {
                let is_taken =
                    hotarubi_core::Recording::from_bytes(file).and_then(|it| run.replay(it)).is_ok();
                run.steps(120);
                is_taken
            }
        },
    );
}

fn small(config: Config) -> Config {
    config.max_agents(0).max_meshes(0).max_sprites(0)
}

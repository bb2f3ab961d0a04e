use hotarubi_core::{Checksum, Key, Recording, Rng, Run, Start, vec2};
use hotarubi_fuzz::{fuzz, mutate};
use hotarubi_shell::{Catalog, DeviceEvent, Launch, Shell, System};
use std::collections::BTreeMap;

/// Damages a file and mends its checksum, which would otherwise refuse nearly every case at the door.
pub fn resealed(file: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = mutate::bytes(&file[..file.len() - 8], rng);
    bytes.extend(bytes.checksum(0).to_le_bytes());
    bytes
}

#[test]
fn a_damaged_recording_of_any_game_plays_or_is_refused() {
    for (index, game) in arcade::games().iter().enumerate() {
        let mut run = Run::new(game, Start::new(1).bot());
        run.stroke([[100.0, 100.0], [200.0, 300.0], [90.0, 310.0]]);
        run.set_portrait(true);
        run.steps(120);
        let good = run.recording().to_bytes();
        fuzz(
            game.id(),
            400,
            move |rng| resealed(&good, rng),
            move || {
                let mut run = Run::new(&arcade::games()[index], Start::new(1));
                let mut frame = run.frame();
                move |file: &[u8]| {
                    let is_taken =
                        Recording::from_bytes(file).and_then(|recording| run.replay(recording)).is_ok();
                    if is_taken {
                        run.steps(150);
                        run.draw(&mut frame, 0.5);
                    }
                    is_taken
                }
            },
        );
    }
}

#[test]
fn a_damaged_save_loads_or_is_reported() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/shell/tests/shell/fixtures/v1");
    for (name, key) in [
        ("settings", "settings"),
        ("last-game", "last-game"),
        ("player", "player"),
        ("controls", "blocks/controls"),
        ("best", "blocks/best"),
    ] {
        let good = std::fs::read(format!("{folder}/{name}.save")).unwrap();
        // The body is a list of bytes, after the version, the format's name and the list's length.
        let damage = move |rng: &mut Rng| {
            let body = mutate::bytes(&good[15..good.len() - 8], rng);
            let length = [body.len() as u8 | 0x80, (body.len() >> 7) as u8];
            let file = [&good[..14], &length, &body].concat();
            if rng.chance(0.2) {
                resealed(&good, rng)
            } else {
                [&file[..], &file.checksum(0).to_le_bytes()].concat()
            }
        };
        fuzz(name, 400, damage, move || {
            let games = arcade::games();
            move |file: &[u8]| {
                let game = games.iter().position(|game| game.id() == "blocks");
                let (catalog, storage) = (
                    Catalog { games: games.clone(), lobby: None },
                    BTreeMap::from([(key.into(), file.into())]),
                );
                let mut shell = Shell::new(
                    catalog,
                    Launch { game, ..Launch::default() },
                    System::default(),
                    Box::new(storage),
                );
                shell.resize(vec2(960.0, 540.0));
                _ = (shell.last_game(), shell.identity(), shell.bests(game.unwrap()));
                let is_taken = shell.notice().is_none();
                shell.open_settings();
                let keys = [
                    Key::Right,
                    Key::Down,
                    Key::Left,
                    Key::Down,
                    Key::Right,
                    Key::Escape,
                    Key::Enter,
                    Key::Space,
                ];
                for (frame, key) in keys.into_iter().enumerate() {
                    [true, false].into_iter().for_each(|down| shell.handle(DeviceEvent::Key { key, down }));
                    shell.advance(frame as f64 / 30.0);
                }
                is_taken
            }
        });
    }
}

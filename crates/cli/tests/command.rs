//! The command, as far as it needs no compiler. `tests/browser/editing.test.mjs` and `cargo xtask shipping` go on.

use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use std::process::Command;

const PNG: &[u8] = include_bytes!("two-pixels.png");

/// The standard output of a success, or the errors of a failure.
fn hotarubi(dir: &Path, args: &[&str]) -> Result<String, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_hotarubi")).args(args).current_dir(dir).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn a_folder_of_any_name_becomes_a_package_that_cargo_takes() {
    let dir = tempfile::tempdir().unwrap();
    for (folder, name) in
        [("My Game", "my-game"), ("ほたる", "game"), ("2048", "game-2048"), ("hotarubi", "game-hotarubi")]
    {
        hotarubi(dir.path(), &["new", folder, "--template", "horde"]).unwrap();
        let game = dir.path().join(folder);
        assert_eq!(
            hotarubi_cli::Project::find(&game).unwrap().package_at(&game.canonicalize().unwrap()).unwrap(),
            name
        );
        assert!(id_of(&game).starts_with(&format!("{name}-")));
    }
}

fn id_of(game: &Path) -> String {
    let source = fs::read_to_string(game.join("src/main.rs")).unwrap();
    source.split_once("Config::new(\"").unwrap().1.split('"').next().unwrap().into()
}

#[test]
fn two_games_of_one_name_have_their_own_ids() {
    let [first, second] = [(); 2].map(|()| {
        let dir = tempfile::tempdir().unwrap();
        hotarubi(dir.path(), &["new", "my-game"]).unwrap();
        id_of(&dir.path().join("my-game"))
    });
    assert_ne!(first, second);
}

#[test]
fn inspect_names_a_class_whose_defaults_are_only_in_tiled_s_project() {
    let dir = tempfile::tempdir().unwrap();
    let members = json!([{"name": "locked", "value": true}, {"name": "hp", "value": 3}]);
    let project = json!({"propertyTypes": [{"name": "Door", "type": "class", "members": members}]});
    fs::write(dir.path().join("game.tiled-project"), project.to_string()).unwrap();
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><objectgroup>
        <object type="Door"><properties><property name="hp" value="9"/></properties></object></objectgroup></map>"#;
    fs::create_dir(dir.path().join("assets")).unwrap();
    fs::write(dir.path().join("assets/a.tmx"), map).unwrap();
    let facts: Value =
        serde_json::from_str(&hotarubi(dir.path(), &["inspect", "assets/a.tmx"]).unwrap()).unwrap();
    let [warning] = &facts["warnings"].as_array().unwrap()[..] else { panic!("{facts}") };
    assert!(warning.as_str().unwrap().starts_with(r#"the class "Door" has a default for "locked""#));
}

#[test]
fn new_never_overwrites() {
    let dir = tempfile::tempdir().unwrap();
    fs::create_dir(dir.path().join("src")).unwrap();
    fs::write(dir.path().join("src/main.rs"), "mine").unwrap();
    assert!(hotarubi(dir.path(), &["new", "."]).unwrap_err().contains("main.rs is there already"));
    assert_eq!(fs::read_to_string(dir.path().join("src/main.rs")).unwrap(), "mine");
    assert!(!dir.path().join("Cargo.toml").exists());
}

#[test]
fn the_engine_is_a_version_a_revision_or_a_folder() {
    let (dir, checkout) = (tempfile::tempdir().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    let cases = [
        ("0.3", r#"{ version = "0.3" }"#),
        ("file:///a#b", r#"{ git = "file:///a", rev = "b" }"#),
        (checkout, r#"crates/hotarubi" }"#),
    ];
    for ((engine, dependency), game) in cases.into_iter().zip(["a", "b", "c"]) {
        hotarubi(dir.path(), &["new", game, "--engine", engine]).unwrap();
        assert!(
            fs::read_to_string(dir.path().join(game).join("Cargo.toml")).unwrap().contains(dependency),
            "{engine}"
        );
    }
    assert!(
        hotarubi(dir.path(), &["new", "d", "--engine", "nowhere"]).unwrap_err().contains("nowhere is none")
    );
}

#[test]
fn a_name_that_differs_only_in_case_stops_the_build() {
    let dir = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(dir.path().join(name), text).unwrap();
    hotarubi(dir.path(), &["new", "."]).unwrap();
    fs::create_dir(dir.path().join("assets")).unwrap();
    write("assets/Ship.bin", "1234");
    write("src/extra.rs", r#"Asset::new("assets/ship.bin")"#);
    let error = hotarubi(dir.path(), &["build"]).unwrap_err();
    assert!(error.contains("src/extra.rs names assets/ship.bin, but the file is assets/Ship.bin"), "{error}");
    write("src/extra.rs", "");
    write(
        "assets/a.gltf",
        r#"{"asset": {"version": "2.0"}, "buffers": [{"uri": "SHIP.bin", "byteLength": 4}]}"#,
    );
    assert!(hotarubi(dir.path(), &["build"]).unwrap_err().contains("assets/a.gltf names assets/SHIP.bin"));
}

#[test]
fn inspect_gives_the_facts_or_the_error_that_a_game_would_get() {
    let dir = tempfile::tempdir().unwrap();
    let inspect = |name: &str, bytes: &[u8]| {
        fs::write(dir.path().join(name), bytes).unwrap();
        hotarubi(dir.path(), &["inspect", name]).map(|facts| serde_json::from_str::<Value>(&facts).unwrap())
    };
    let recording = include_bytes!("../../shell/tests/shell/fixtures/v1/run.hotarubi");
    assert_eq!(inspect("絵 1.PNG", PNG), Ok(json!({ "kind": "image", "width": 2, "height": 1 })));
    assert_eq!(
        inspect("run.bin", recording),
        Ok(json!({ "kind": "recording", "game": "probe", "ticks": 130 }))
    );
    assert!(
        inspect("cut.hotarubi", &recording[..40])
            .unwrap_err()
            .contains("cut.hotarubi: the recording is cut off")
    );
    assert!(inspect("page.png", b"<!doctype html>").unwrap_err().contains("page.png: it is an HTML page"));
    assert!(
        hotarubi(dir.path(), &["inspect", "gone.png"]).unwrap_err().contains("gone.png: it is not there")
    );
}

#[test]
fn words_lists_the_games_phrases_and_then_the_engines() {
    let cave = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/cave");
    let template = || fs::read_to_string(cave.join("languages/template.pot")).unwrap();
    let committed = template();
    hotarubi(&cave, &["words"]).unwrap();
    assert!(template() == committed, "the cave's template was out of date, and has been written again");
    let place = |entry| committed.find(entry).unwrap_or_else(|| panic!("{entry}"));
    let fall = "msgctxt \"into a pond, or onto a beetle\"\nmsgid \"{n} fall\"\nmsgid_plural \"{n} falls\"";
    assert!(place(fall) < place("msgid \"SETTINGS\""));
    assert!(!committed.contains("RANDOM MATCH"), "the cave has no online play");
}

#[test]
fn inspect_prints_each_kind_as_its_twin_or_says_what_to_export() {
    let dir = tempfile::tempdir().unwrap();
    let inspect = |name: &str, contents: &[u8]| {
        fs::write(dir.path().join(name), contents).unwrap();
        hotarubi(dir.path(), &["inspect", name]).map(|facts| serde_json::from_str::<Value>(&facts).unwrap())
    };
    let xml = br#"<map orientation="isometric" width="1" height="1" tilewidth="8" tileheight="4"><objectgroup name="a"/></map>"#;
    let json = json!({"orientation": "isometric", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 4, "layers": [{"type": "objectgroup", "name": "a"}]});
    assert_eq!(inspect("a.json", json.to_string().as_bytes()).unwrap(), inspect("a.tmx", xml).unwrap());
    let facts = inspect("a.ldtk", include_bytes!("../../../tests/browser/files/world.ldtk")).unwrap();
    assert_eq!((&facts["kind"], &facts["levels"]), (&json!("map"), &json!(["First", "Second"])));
    let facts = inspect("A.ASE", include_bytes!("../../../tests/browser/files/dot.aseprite")).unwrap();
    assert_eq!((&facts["kind"], &facts["sizes"]), (&json!("sheet"), &json!([[2, 1]])));
    for (name, advice) in [
        ("a.psd", "export it as PNG"),
        ("a.m4a", "as Ogg Vorbis, MP3 or WAV"),
        ("a.fbx", "as glTF"),
        ("a.odd", "export images as PNG"),
    ] {
        assert!(inspect(name, b"?").unwrap_err().contains(advice), "{name}");
    }
}

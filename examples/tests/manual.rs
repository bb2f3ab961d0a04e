//! The examples run, and the manual quotes them truly.

use hotarubi::{Texture, assets};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

#[test]
fn each_example_draws_something_and_is_in_the_manual() {
    let (dir, manifest) = (tempfile::tempdir().unwrap(), read("Cargo.toml"));
    let manual = read("README.md") + &read("../docs/tutorial.md");
    // The templates are built as tests instead.
    let listed =
        manifest.lines().filter(|line| line.starts_with("    { name") && !line.contains("test = true"));
    let examples: Vec<Vec<_>> = listed.map(|line| line.split('"').collect()).collect();
    assert!(examples.len() >= 12);
    for example in examples {
        let (name, shot) = (example[1], dir.path().join("shot.png"));
        assert!(manual.contains(&format!("{})", example[3])), "{name} is not in the manual");
        let program = env::current_exe().unwrap().ancestors().nth(2).unwrap().join("examples").join(name);
        let output =
            Command::new(program).args(["--bot", "--ticks", "30", "--shot"]).arg(&shot).output().unwrap();
        assert!(output.status.success(), "{name}: {output:?}");
        let picture = assets::open::<Texture>(shot.to_str().unwrap()).unwrap();
        let bright = picture.rgba().chunks(4).filter(|pixel| pixel[..3].iter().any(|&channel| channel > 150));
        assert!(bright.count() > 300, "{name} is dark");
    }
}

#[test]
fn every_line_of_the_tutorial_is_from_its_step() {
    let bare = |text: &str| text.replace([' ', '\n', '\r', ','], "");
    let (tutorial, mut source, mut quoted) = (read("../docs/tutorial.md"), String::new(), 0);
    for (index, part) in tutorial.split("```").enumerate() {
        if let Some(code) = part.strip_prefix("rust").filter(|_| index % 2 == 1) {
            code.lines().for_each(|line| assert!(source.contains(&bare(line)), "{line}"));
            quoted += 1;
        } else if let Some((_, link)) = part.rsplit_once("[The whole file](") {
            source = bare(&read(&format!("../docs/{}", link.split(')').next().unwrap())));
        }
    }
    assert!(quoted >= 6);
}

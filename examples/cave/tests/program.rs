//! The program, as its author runs it.

use std::process::Command;

#[test]
fn a_file_that_is_not_beside_the_program_is_named_with_the_place_that_was_tried() {
    let program = env!("CARGO_BIN_EXE_cave");
    let output = Command::new(program).arg("--headless").env_remove("CARGO_MANIFEST_DIR").output().unwrap();
    let tried = std::path::Path::new(program).with_file_name("assets/level.tmx");
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success());
    assert!(
        message.contains(&format!("assets/level.tmx: it is not there ({})", tried.display())),
        "{message}"
    );
}

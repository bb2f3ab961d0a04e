//! Imports run one way, in this crate and in the shell: down the order of `lib.rs`, and in no circle within a folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// The names that follow `prefix` in a file's code. Its comments and its own tests are left out.
fn named_after(prefix: &str, file: &Path) -> Vec<String> {
    let source = fs::read_to_string(file).unwrap();
    let lines = source.split("#[cfg(test)]").next().unwrap().lines();
    let is_doc = |line: &str| line.trim_start().starts_with("//") || line.contains("](crate::");
    let code: String = lines.filter(|line| !is_doc(line)).collect();
    let name =
        |rest: &str| rest.chars().take_while(|&letter| letter.is_alphanumeric() || letter == '_').collect();
    code.replace("$crate", "").split(prefix).skip(1).map(name).collect()
}

fn check(src: &Path) {
    let root = fs::read_to_string(src.join("lib.rs")).unwrap();
    let order: Vec<_> = root
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .collect();
    assert!(order.len() > 5);
    for (place, module) in order.iter().enumerate() {
        let files = match fs::read_dir(src.join(module)) {
            Ok(entries) => entries.map(|entry| entry.unwrap().path()).collect(),
            Err(_) => vec![src.join(format!("{module}.rs"))],
        };
        let mut needs = BTreeMap::new();
        for file in files {
            for name in named_after("crate::", &file) {
                assert!(order[..place].contains(&&*name), "{} imports crate::{name}", file.display());
            }
            needs.insert(
                file.file_stem().unwrap().to_str().unwrap().to_owned(),
                named_after("super::", &file),
            );
        }
        // Files that need nothing more are taken away, until only a circle could be left.
        while let Some((done, _)) = needs.iter().find(|(_, needed)| needed.is_empty()) {
            let done = done.clone();
            needs.remove(&done);
            needs.values_mut().for_each(|needed| needed.retain(|name| *name != done));
        }
        assert!(needs.is_empty(), "in {module}, these import in a circle, or through mod.rs: {needs:?}");
    }
}

#[test]
fn no_module_of_core_or_the_shell_is_in_an_import_cycle() {
    for src in ["src", "../shell/src"] {
        check(&Path::new(env!("CARGO_MANIFEST_DIR")).join(src));
    }
}

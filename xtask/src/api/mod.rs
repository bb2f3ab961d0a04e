//! `api`: lists the public interface as a Rust file that uses every part of it, for `tests/released`.
//!
//! The compiler then judges what is a break, so an item may move to another module or crate behind its old path.

mod items;
mod syntax;

use crate::unexpected;
use anyhow::{Context, Result};
use hotarubi_cli::{Project, cargo, run};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;

/// Those with a stable interface, each after any that it exports by `*`.
const LIBRARIES: [&str; 10] = [
    "hotarubi-crowd",
    "hotarubi-gesture",
    "hotarubi-synth",
    "hotarubi-derive",
    "hotarubi-core",
    "hotarubi-assets",
    "hotarubi-rooms",
    "hotarubi",
    "hotarubi-server",
    "arcade-server",
];

const HEAD: &str = "\
// Written by `cargo xtask api`. It must compile against every later version, so never edit it.
#![allow(warnings)]
";

/// For each item's path where it is defined, the paths by which users can name it.
type Names = BTreeMap<String, Vec<String>>;

pub fn api(project: &Project, mut args: lexopt::Parser) -> Result<()> {
    if let Some(arg) = args.next()? {
        return Err(unexpected(arg));
    }
    let mut rustdoc = cargo();
    rustdoc.args(["doc", "--no-deps", "--lib", "--features"]);
    rustdoc.arg("hotarubi-crowd/rayon,hotarubi-assets/all,hotarubi-rooms/host");
    rustdoc.args(LIBRARIES.into_iter().flat_map(|name| ["--package", name]));
    // rustdoc's JSON is not stable, which is why the tests read the listing instead.
    run(rustdoc.env("RUSTC_BOOTSTRAP", "1").env("RUSTDOCFLAGS", "-Zunstable-options --output-format=json"))?;

    let (mut libraries, mut names) = (Vec::new(), Names::new());
    for name in LIBRARIES.map(|name| name.replace('-', "_")) {
        let file = project.target_dir().join(format!("doc/{name}.json"));
        let text = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
        let library = Library(serde_json::from_slice(&text)?);
        library.add_names(&library.0["root"], &name, &mut names);
        libraries.push(library);
    }

    let mut paths: Vec<_> = names.values().flatten().collect();
    paths.sort();
    print!("{HEAD}");
    paths.iter().for_each(|path| println!("use {path} as _;"));
    for library in &libraries {
        items::uses(library, &names).iter().for_each(|line| println!("{line}"));
    }
    Ok(())
}

/// One crate, as rustdoc describes it. What is private or hidden is not there.
struct Library(Value);

impl Library {
    fn item(&self, id: &Value) -> &Value {
        &self.0["index"][id.to_string()]
    }

    fn defined_at(&self, id: &Value) -> String {
        let segments: Vec<_> = list(&self.0["paths"][id.to_string()]["path"]).iter().map(text).collect();
        segments.join("::")
    }

    fn add_names(&self, module: &Value, path: &str, names: &mut Names) {
        for id in list(&self.item(module)["inner"]["module"]["items"]) {
            let (item, import) = (self.item(id), &self.item(id)["inner"]["use"]);
            let (id, name) =
                if import.is_null() { (id, &item["name"]) } else { (&import["id"], &import["name"]) };
            let is_glob = import["is_glob"] == true;
            let inner = if is_glob { path.to_owned() } else { format!("{path}::{}", text(name)) };
            if !is_glob {
                // rustdoc gives no place for a derive macro.
                let defined = Some(self.defined_at(id)).filter(|place| !place.is_empty());
                names.entry(defined.unwrap_or_else(|| inner.clone())).or_default().push(inner.clone());
            }
            if self.item(id)["inner"]["module"].is_object() {
                self.add_names(id, &inner, names);
            } else if is_glob {
                add_again(&self.defined_at(id), path, names);
            }
        }
    }
}

/// Gives all that is in another crate's `module` a second name, under `path`.
fn add_again(module: &str, path: &str, names: &mut Names) {
    let prefix = format!("{module}::");
    for known in names.values_mut() {
        let rests: Vec<_> =
            known.iter().filter_map(|name| name.strip_prefix(&prefix)).map(String::from).collect();
        for name in rests.into_iter().map(|rest| format!("{path}::{rest}")) {
            if !known.contains(&name) {
                known.push(name);
            }
        }
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// One of rustdoc's enums: its variant's name, and what that holds.
fn variant(value: &Value) -> (&str, &Value) {
    match value.as_object().and_then(|object| object.iter().next()) {
        Some((name, inside)) => (name, inside),
        None => (text(value), &Value::Null),
    }
}

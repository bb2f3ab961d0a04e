//! Generates the JavaScript that connects a game's module to the browser.

use crate::files::{Files, hash};
use crate::process::status;
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;
use wasm_bindgen_cli_support::Bindgen;

/// Adds a module and its glue to `files` under `stem`, and returns what the loader must know of them.
/// `cache` keeps the result, so that an unchanged module is not processed again.
pub(crate) fn add(files: &mut Files, stem: &str, module: &Path, cache: &Path) -> Result<serde_json::Value> {
    let module = fs::read(module).with_context(|| format!("cannot read {}", module.display()))?;
    let stamp = cache.join(format!("{}.done", hash(&module)));
    if !stamp.exists() {
        status("Generating", format_args!("bindings for {stem}"));
        if cache.exists() {
            fs::remove_dir_all(cache)?;
        }
        Bindgen::new()
            .input_bytes("game", module)
            .web(true)?
            .typescript(false)
            .omit_default_module_path(true)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(cache)?;
        fs::write(stamp, "")?;
    }

    let mut glue = fs::read_to_string(cache.join("game.js"))?;
    // JavaScript that crates bring along gets hashed names too.
    while let Some(snippet) = first_snippet(&glue) {
        let name = files.add("snippet", "js", fs::read(cache.join(snippet))?);
        glue = glue.replace(snippet, &format!("./{name}"));
    }
    let wasm = fs::read(cache.join("game_bg.wasm"))?;
    Ok(serde_json::json!({
        "bytes": wasm.len(),
        "wasm": files.add(stem, "wasm", wasm),
        "glue": files.add(stem, "js", glue.into_bytes()),
    }))
}

fn first_snippet(glue: &str) -> Option<&str> {
    glue[glue.find("./snippets/")?..].split(['\'', '"']).next()
}

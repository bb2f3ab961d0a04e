//! Generates the JavaScript that connects a game's module to the browser.

use crate::files::{Files, hash};
use crate::process::status;
use crate::scripts::{renamed, stripped};
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use wasm_bindgen_cli_support::{Bindgen, Output};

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
        let mut output = Bindgen::new()
            .input_bytes("game", module)
            .web(true)?
            .typescript(false)
            .omit_default_module_path(true)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate_output()?;
        let names = shorten_names(&mut output);
        output.emit(cache)?;
        fs::write(cache.join("game.js"), stripped(&renamed(output.js(), &names)))?;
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

/// Numbers the imports and exports that the generator has named, and returns each one's new name by its old. Most old
/// ones end in a hash, which does not compress, and each is in both the module and the glue.
fn shorten_names(output: &mut Output) -> HashMap<String, String> {
    let (module, mut names) = (output.wasm_mut(), HashMap::new());
    let imports = module.imports.iter_mut().map(|import| &mut import.name);
    for name in imports.chain(module.exports.iter_mut().map(|export| &mut export.name)) {
        if ["__wbg_", "__wbindgen_cast_", "wasm_bindgen_"].iter().any(|prefix| name.starts_with(prefix)) {
            let short = format!("${}", names.len());
            *name = names.entry(name.clone()).or_insert(short).clone();
        }
    }
    names
}

fn first_snippet(glue: &str) -> Option<&str> {
    glue[glue.find("./snippets/")?..].split(['\'', '"']).next()
}

//! Turns a server's package into the modules of a Cloudflare Worker. It takes the place of `worker-build`, which takes
//! minutes to install.

use crate::process::status;
use crate::{Profile, Wasm};
use anyhow::Result;
use std::fs;
use std::path::Path;

/// Generated, as the bindings beside it are. `apart.js` is a copy of those, and so has an instance of its own.
const ENTRY: &str = r#"import module from "./server_bg.wasm";
import * as bindings from "./server.js";
import * as apart from "./apart.js";
import { checker } from "./checker.js";
import { recovering } from "./recovery.js";
bindings.initSync({ module });
apart.initSync({ module });
const extend = (env) => ({ ...env, GAMES: () => bindings.hotarubi_games(), CHECK: checker(apart, env.ASSETS) });
const { fetch, durable } = recovering(bindings, extend);
export const [Room, Lobby, Records] = [bindings.Room, bindings.Lobby, bindings.Records].map(durable);
export default { fetch };
"#;

/// Writes the modules into `out`, with `index.js` as the entry. `cargo_args` are added to the build.
pub fn build_worker(
    wasm: &Wasm,
    package: &str,
    profile: Profile,
    cargo_args: &[&str],
    out: &Path,
) -> Result<()> {
    status("Building", format_args!("{package} as a Worker"));
    // The bindings generator needs the sections that a full strip removes.
    let module = wasm.module(package, profile, cargo_args, &["-Cstrip=debuginfo"])?;
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("server").web(true)?.typescript(false).omit_default_module_path(true);
    bindgen.remove_name_section(true).reset_state_function(true).generate(out)?;
    fs::copy(out.join("server.js"), out.join("apart.js"))?;
    fs::write(out.join("checker.js"), include_str!("../web/worker/checker.js"))?;
    fs::write(out.join("recovery.js"), include_str!("../web/worker/recovery.js"))?;
    Ok(fs::write(out.join("index.js"), ENTRY)?)
}

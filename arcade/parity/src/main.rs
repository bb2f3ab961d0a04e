//! Run through `cargo xtask parity`, which builds the wasm module first.

use anyhow::{Context, Result, bail, ensure};
use hotarubi_parity::cases;
use lexopt::prelude::*;
use std::process::{Command, Stdio};

fn main() -> Result<()> {
    let (mut args, mut module, mut seed) = (lexopt::Parser::from_env(), None, 1u64);
    while let Some(arg) = args.next()? {
        match arg {
            Long("wasm-module") => module = Some(args.value()?),
            Long("seed") => seed = args.value()?.parse()?,
            other => bail!(other.unexpected()),
        }
    }
    let module = module.context("run this through `cargo xtask parity`")?;
    for (index, (name, play)) in cases().iter().enumerate() {
        let node = Command::new("node")
            .args(["--input-type=module", "--eval", include_str!("../parity.mjs"), "--"])
            .arg(&module)
            .args([index.to_string(), seed.to_string()])
            .stdout(Stdio::piped())
            .spawn()
            .context("parity needs Node.js, but `node` did not start")?;
        let native = play(seed);
        let output = node.wait_with_output()?;
        ensure!(output.status.success(), "{name}: the wasm build failed");
        let wasm =
            String::from_utf8(output.stdout)?.lines().map(str::parse).collect::<Result<Vec<u64>, _>>()?;
        if let Some(tick) = (0..native.len().max(wasm.len())).find(|&tick| native.get(tick) != wasm.get(tick))
        {
            bail!("{name}: native and wasm differ from tick {}, with seed {seed}", tick + 1);
        }
        println!("{name}: {} ticks agree", native.len());
    }
    Ok(())
}

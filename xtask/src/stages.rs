//! `test`: every check, cheapest first.

use crate::{measure, setup, unexpected, web, worker};
use anyhow::{Context, Result, ensure};
use hotarubi_cli::{Backend, Project, Wasm, cargo, run, status};
use std::{fs, process::Command, time::Instant};

type Stage = (&'static str, fn(&Project) -> Result<()>);

const STAGES: [Stage; 9] = [
    ("setup", setup::install_missing),
    ("fmt", |_| run(cargo().args(["fmt", "--all", "--check"]))),
    ("clippy", clippy),
    ("lint", |project| run(node(project).args(["node_modules/eslint/bin/eslint.js", "--max-warnings=0"]))),
    ("tsc", tsc),
    ("rust", |_| run(cargo().args(["test", "--workspace", "--no-fail-fast"]))),
    ("worker", protocol_on_workerd),
    ("parity", |project| measure::check_parity(project, measure::DEFAULT_SEED)),
    ("browser", browser),
];

pub fn test(project: &Project, mut args: lexopt::Parser) -> Result<()> {
    let mut chosen = Vec::new();
    while let Some(arg) = args.next()? {
        let stage = STAGES.iter().find(|(name, _)| arg == lexopt::Arg::Value(name.into()));
        chosen.push(*stage.ok_or_else(|| unexpected(arg))?);
    }
    if chosen.is_empty() {
        chosen = STAGES.into();
    }
    let mut times = Vec::new();
    let result = chosen.into_iter().try_for_each(|(name, stage)| {
        status("Stage", name);
        let start = Instant::now();
        let result = stage(project).with_context(|| format!("stage `{name}`"));
        let verdict = if result.is_ok() { "ok" } else { "FAILED" };
        times.push(format!("{name:>12} {:7.1} s  {verdict}", start.elapsed().as_secs_f32()));
        result
    });
    eprintln!("\n{}", times.join("\n"));
    result
}

fn node(project: &Project) -> Command {
    let mut node = Command::new("node");
    node.current_dir(project.root());
    node
}

fn clippy(project: &Project) -> Result<()> {
    let strict = ["--", "-D", "warnings"];
    run(cargo().args(["clippy", "--workspace", "--all-targets"]).args(strict))?;
    let wasm = Wasm::new(project)?;
    let packages = ["hotarubi", web::ARCADE, web::BENCH, web::PROBE, worker::PACKAGE]
        .into_iter()
        .flat_map(|name| ["--package", name]);
    run(wasm.cargo("clippy")?.args(packages).arg("--all-features").args(strict))?;
    run(wasm
        .cargo("clippy")?
        .args(["--package", "hotarubi-synth"])
        .args(strict)
        .args(["--cfg", "hotarubi_worklet"]))
}

/// The page, the audio thread and Node have different globals, so each has its own settings.
fn tsc(project: &Project) -> Result<()> {
    for settings in ["tsconfig.json", "tsconfig.worklet.json", "tsconfig.node.json"] {
        run(node(project).args(["node_modules/typescript/bin/tsc", "--project", settings]))?;
    }
    Ok(())
}

/// The suite that the `rust` stage ran against the native server.
fn protocol_on_workerd(project: &Project) -> Result<()> {
    let mut cargo = cargo();
    cargo.env("HOTARUBI_WORKERD", worker::workerd(project)?).env("HOTARUBI_WORKER", worker::build(project)?);
    run(cargo.args(["test", "--workspace", "--test", "protocol"]))
}

fn browser(project: &Project) -> Result<()> {
    let dir = project.root().join("tests/browser");
    let mut tests = Vec::new();
    for entry in fs::read_dir(&dir).with_context(|| format!("cannot read {}", dir.display()))? {
        tests.push(entry?.path());
    }
    tests.retain(|path| path.to_string_lossy().ends_with(".test.mjs"));
    tests.sort();
    ensure!(!tests.is_empty(), "there are no tests in {}", dir.display());
    let site = web::build_arcade(project)?;
    // Pictures are compared with the native arcade's. Built this way, it is the `rust` stage's own.
    run(cargo().args(["test", "--workspace", "--no-run", "--quiet"]))?;
    let [native, server] =
        [web::ARCADE, web::SERVER].map(|name| project.target_dir().join("debug").join(name));
    let mut node = node(project);
    node.args(["--test", "--test-concurrency=1", "--test-reporter=spec"]).args(tests);
    node.env("HOTARUBI_PROBE", web::build_rig(project, web::PROBE, Backend::WebGpu)?);
    node.env("HOTARUBI_COMMAND", project.target_dir().join("debug/hotarubi"));
    run(node.env("HOTARUBI_SITE", site).env("HOTARUBI_ARCADE", native).env("HOTARUBI_SERVER", server))
}

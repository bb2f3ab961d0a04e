//! `test`: every check, cheapest first.

use crate::workspace::{self, Build};
use crate::{measure, released, setup, skips, suites, unexpected, web, worker};
use anyhow::{Context, Result, ensure};
use hotarubi_cli::{Backend, Profile, Project, cargo, run, status};
use std::{fs, process::Command, sync::Mutex, thread, time::Instant};

type Stage = (&'static str, fn(&Project) -> Result<()>);

const STAGES: [Stage; 14] = [
    ("headers", |_| setup::install_for_building()),
    ("fmt", |_| run(cargo().args(["fmt", "--all", "--check"]))),
    ("setup", setup::install_missing),
    ("clippy", |_| Build::make()?.check_warnings()),
    ("lint", |project| run(node(project).args(["node_modules/eslint/bin/eslint.js", "--max-warnings=0"]))),
    ("tsc", tsc),
    ("rules", rules),
    ("rust", rust),
    ("worker", protocol_on_workerd),
    ("parity", measure::check_parity),
    ("released", released::check),
    ("benchmarks", clippy_benchmarks),
    ("browser", |project| browser(project, Profile::Quick)),
    ("shipped", |project| browser(project, Profile::Shipped)),
];
const QUICK: [&str; 4] = ["headers", "fmt", "clippy", "rules"];
/// Each of these leaves a core idle, while it waits on downloads, the rooms' clocks or one last crate. So those of a
/// group run two at a time.
const GROUPS: [&[&str]; 3] = [
    &["setup", "clippy"],
    &["lint", "tsc", "rust", "released", "worker", "parity"],
    &["benchmarks", "browser"],
];
/// A full run leaves these out: `rust` holds the first, and the second is `browser` with slower builds.
const ON_REQUEST: [&str; 2] = ["rules", "shipped"];

/// Where the rules are: the games, and the engine's crates that have no GPU code.
const RULES: [&str; 9] = [
    "games",
    "bench/together",
    "crates/assets",
    "crates/core",
    "crates/crowd",
    "crates/gesture",
    "crates/rooms",
    "crates/shell",
    "crates/synth",
];

pub fn test(project: &Project, mut args: lexopt::Parser) -> Result<()> {
    let mut chosen = Vec::new();
    while let Some(arg) = args.next()? {
        if arg == lexopt::Arg::Value("quick".into()) {
            chosen.extend(STAGES.iter().filter(|(name, _)| QUICK.contains(name)));
        } else {
            let stage = STAGES.iter().find(|(name, _)| arg == lexopt::Arg::Value(name.into()));
            chosen.push(stage.ok_or_else(|| unexpected(arg))?);
        }
    }
    if chosen.is_empty() {
        chosen.extend(STAGES.iter().filter(|(name, _)| !ON_REQUEST.contains(name)));
    }
    skips::clear(project)?;
    let outcomes = Mutex::new(Vec::new());
    let are_grouped =
        |a: &&Stage, b: &&Stage| GROUPS.iter().any(|group| group.contains(&a.0) && group.contains(&b.0));
    for group in chosen.chunk_by(are_grouped) {
        run_group(project, group, &outcomes);
    }
    let outcomes = outcomes.into_inner().expect("a stage does not panic");
    eprintln!();
    for Outcome { name, seconds, result } in &outcomes {
        eprintln!("{name:>12} {seconds:7.1} s  {}", if result.is_ok() { "ok" } else { "FAILED" });
    }
    skips::print(project)?;
    outcomes.into_iter().try_for_each(|outcome| outcome.result)
}

struct Outcome {
    name: &'static str,
    seconds: f32,
    result: Result<()>,
}

/// No stage starts once one has failed.
fn run_group(project: &Project, stages: &[&Stage], outcomes: &Mutex<Vec<Outcome>>) {
    let waiting = Mutex::new(stages.iter());
    let next = || waiting.lock().expect("a stage does not panic").next();
    let outcomes = || outcomes.lock().expect("a stage does not panic");
    let work = || {
        while let Some(stage) = next() {
            if outcomes().iter().all(|outcome| outcome.result.is_ok()) {
                let outcome = run_stage(project, stage);
                outcomes().push(outcome);
            }
        }
    };
    thread::scope(|scope| {
        scope.spawn(work);
        work();
    });
}

fn run_stage(project: &Project, &(name, stage): &Stage) -> Outcome {
    status("Stage", name);
    let start = Instant::now();
    let result = stage(project).with_context(|| format!("stage `{name}`"));
    Outcome { name, seconds: start.elapsed().as_secs_f32(), result }
}

fn node(project: &Project) -> Command {
    let mut node = Command::new("node");
    node.current_dir(project.root());
    node
}

/// No test runs the benchmarks' peers or their page, so no other stage lints them.
fn clippy_benchmarks(project: &Project) -> Result<()> {
    // These choices share the macros and build scripts of the native build.
    let peers = ["--workspace", "--profile=test", "--bin=hotarubi-bench", "--features=hotarubi-bench/peers"];
    run(cargo().arg("clippy").args(peers).args(["--", "-D", "warnings"]))?;
    web::build_rig(project, web::BENCH, Some(Backend::WebGpu), &[], Profile::Quick).map(drop)
}

/// The page, the audio thread and Node have different globals, so each has its own settings.
fn tsc(project: &Project) -> Result<()> {
    for settings in ["tsconfig.json", "tsconfig.worklet.json", "tsconfig.node.json"] {
        run(node(project).args(["node_modules/typescript/bin/tsc", "--project", settings]))?;
    }
    Ok(())
}

fn rules(project: &Project) -> Result<()> {
    let mut suites = Build::make()?.suites;
    suites.retain(|suite| {
        RULES.iter().any(|folder| suite.package_dir.starts_with(project.root().join(folder)))
    });
    suites::run(project, suites, &[])
}

fn rust(project: &Project) -> Result<()> {
    suites::run(project, Build::make()?.suites, &[])?;
    workspace::run_doc_tests()
}

/// The suite that the `rust` stage ran against the native server.
fn protocol_on_workerd(project: &Project) -> Result<()> {
    let (workerd, worker) = (worker::workerd(project)?, worker::build(project, Profile::Quick)?);
    let mut suites = Build::make()?.suites;
    suites.retain(|suite| suite.name == "protocol");
    let variables = [
        ("HOTARUBI_WORKERD", workerd.as_os_str()),
        ("HOTARUBI_WORKER", worker.as_os_str()),
        // They spend their time waiting for the rooms' clocks.
        ("RUST_TEST_THREADS", "6".as_ref()),
    ];
    suites::run(project, suites, &variables)
}

fn browser(project: &Project, profile: Profile) -> Result<()> {
    let dir = project.root().join("tests/browser");
    let mut tests = Vec::new();
    for entry in fs::read_dir(&dir).with_context(|| format!("cannot read {}", dir.display()))? {
        tests.push(entry?.path());
    }
    tests.retain(|path| path.to_string_lossy().ends_with(".test.mjs"));
    tests.sort();
    ensure!(!tests.is_empty(), "there are no tests in {}", dir.display());

    let mut node = node(project);
    node.args(["--test", "--test-concurrency=3", "--test-reporter=spec"]).args(tests);
    node.env("HOTARUBI_SITE", web::build_arcade(project, profile)?);
    node.env("HOTARUBI_PROBE", web::build_rig(project, web::PROBE, None, &[Backend::WebGpu], profile)?);
    node.env("HOTARUBI_WORKER", worker::build(project, profile)?)
        .env("HOTARUBI_WORKERD", worker::workerd(project)?);
    if matches!(profile, Profile::Quick) {
        // The games that the tests build then share the crates that were built above.
        node.env("HOTARUBI_QUICK", "1").env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver");
    }
    // Pictures are compared with those of the native games.
    let native = Build::make()?;
    for (variable, program) in [
        ("HOTARUBI_ARCADE", web::ARCADE),
        ("HOTARUBI_CAVE", "cave"),
        ("HOTARUBI_COMMAND", "hotarubi"),
        ("HOTARUBI_NATIVE_PROBE", web::PROBE),
        ("HOTARUBI_SERVER", web::SERVER),
    ] {
        node.env(variable, native.program(program)?);
    }
    run(node.env(skips::VARIABLE, skips::file(project)))
}

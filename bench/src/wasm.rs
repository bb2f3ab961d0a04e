//! Our crowd's wasm build, in a Node process that steps when told.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};

pub struct WasmHorde {
    node: Child,
    answers: BufReader<ChildStdout>,
}

impl WasmHorde {
    pub fn start(module: &Path, agents: u32) -> Result<Self> {
        ensure!(module.is_file(), "there is no wasm module at {}", module.display());
        let mut node = Command::new("node")
            .args(["--input-type=module", "--eval", include_str!("../horde-wasm.mjs"), "--"])
            .arg(module)
            .arg(agents.to_string())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context("--wasm needs Node.js, but `node` did not start")?;
        let answers = BufReader::new(node.stdout.take().context("node has no output")?);
        let mut horde = Self { node, answers };
        // Waits for its set-up, which would otherwise run during another contestant's turn.
        horde.time_steps(0)?;
        Ok(horde)
    }

    /// Runs steps, and returns the milliseconds that each took.
    pub fn time_steps(&mut self, steps: usize) -> Result<Vec<f64>> {
        self.ask(&steps.to_string())?.split_whitespace().map(|ms| Ok(ms.parse()?)).collect()
    }

    /// Ends the process, and returns the hash of its agents' positions.
    pub fn finish(mut self) -> Result<u64> {
        let hash = self.ask("hash")?.trim().parse()?;
        self.node.wait()?;
        Ok(hash)
    }

    fn ask(&mut self, question: &str) -> Result<String> {
        let input = self.node.stdin.as_mut().context("node has no input")?;
        writeln!(input, "{question}").context("node stopped early")?;
        let mut answer = String::new();
        ensure!(self.answers.read_line(&mut answer)? > 0, "node stopped early");
        Ok(answer)
    }
}

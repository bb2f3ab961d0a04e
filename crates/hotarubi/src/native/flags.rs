//! The command line.

use crate::options;
use hotarubi_shell::{Catalog, Launch};
use lexopt::prelude::*;
use std::error::Error;
use std::path::PathBuf;

#[derive(Default)]
pub struct Flags {
    pub launch: Launch,
    pub record: Option<PathBuf>,
    pub replay: Option<PathBuf>,
    pub suspend: Option<PathBuf>,
    pub resume: Option<PathBuf>,
    pub open: Option<PathBuf>,
    pub shot: Option<PathBuf>,
    pub headless: bool,
    pub threads: Option<usize>,
}

pub fn usage(catalog: &Catalog) -> String {
    let games = match catalog.games.len() > 1 || catalog.lobby.is_some() {
        true => format!("Usage: [GAME] [FLAGS]\n\nGames: {}", options::game_names(catalog)),
        false => "Usage: [FLAGS]".into(),
    };
    format!(
        "{games}

Flags:
  --seed N         Seed every run with N (by default 0 when headless, and otherwise at random)
  --mode NAME      Start playing in this mode
  --bot            Let the game's bot play
  --ticks N        Stop after N ticks, at 60 a second (a headless run stops after an hour's by default)
  --record FILE    Write the last run's recording
  --replay FILE    Play a recording, to its end
  --suspend FILE   Write the run as it stands at the end, to be continued
  --resume FILE    Continue such a run. --ticks still counts from its start
  --open FILE      Hand the game a file, as if it were dropped on the window
  --language CODE  Speak this language, such as ja
  --shot FILE.png  Run headless, then write a picture of the last tick
  --headless       Run at full speed with no window or GPU, then print one line of JSON
  --threads N      Offer the game N threads (by default one for each core, up to 8)
  --help           Print this"
    )
}

impl Flags {
    /// `None` if help was asked for.
    pub fn parse(mut parser: lexopt::Parser, catalog: &Catalog) -> Result<Option<Self>, Box<dyn Error>> {
        let mut flags = Self::default();
        while let Some(argument) = parser.next()? {
            let launch = &mut flags.launch;
            match argument {
                Value(name) if launch.game.is_none() => {
                    launch.game = Some(options::find_game(catalog, &name.string()?)?)
                }
                Long("seed") => launch.seed = Some(options::number("--seed", &parser.value()?.string()?)?),
                Long("ticks") => launch.ticks = Some(options::number("--ticks", &parser.value()?.string()?)?),
                Long("mode") => launch.mode = Some(parser.value()?.string()?),
                Long("language") => launch.language = Some(parser.value()?.string()?.trim().into()),
                Long("bot") => launch.bot = true,
                Long("record") => flags.record = Some(file(&mut parser, "--record")?),
                Long("replay") => flags.replay = Some(file(&mut parser, "--replay")?),
                Long("suspend") => flags.suspend = Some(file(&mut parser, "--suspend")?),
                Long("resume") => flags.resume = Some(file(&mut parser, "--resume")?),
                Long("open") => flags.open = Some(file(&mut parser, "--open")?),
                Long("shot") => flags.shot = Some(file(&mut parser, "--shot")?),
                Long("threads") => {
                    flags.threads = Some(options::number("--threads", &parser.value()?.string()?)?)
                }
                Long("headless") => flags.headless = true,
                Long("help") | Short('h') => return Ok(None),
                _ => return Err(argument.unexpected().into()),
            }
        }
        flags.launch.record = flags.record.is_some();
        if flags.replay.is_some() && flags.resume.is_some() {
            return Err("--replay and --resume each name the run to play, so give one of them".into());
        }
        // A file names its own game.
        if flags.replay.is_none() && flags.resume.is_none() || flags.launch.game.is_some() {
            let has_window = !flags.headless && flags.shot.is_none();
            options::settle(&mut flags.launch, catalog, !has_window || flags.open.is_some(), has_window)?;
        }
        Ok(Some(flags))
    }

    /// Why the run cannot be replayed or resumed, under its file's name.
    pub fn refusal(&self, why: impl std::fmt::Display) -> String {
        let verb = if self.resume.is_some() { "resume" } else { "replay" };
        let path = self.resume.as_deref().or(self.replay.as_deref()).unwrap_or("".as_ref());
        format!("cannot {verb} {}: {why}", path.display())
    }
}

fn file(parser: &mut lexopt::Parser, flag: &str) -> Result<PathBuf, Box<dyn Error>> {
    let name = parser.value()?;
    if name.as_encoded_bytes().starts_with(b"--") {
        return Err(format!("{flag} takes a file's name, not {}", name.display()).into());
    }
    Ok(name.into())
}

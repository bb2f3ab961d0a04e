//! Plays a recording that somebody has sent. A host runs this where a panic, or a game that never ends, harms nothing.

use crate::Games;
use crate::host::Reply;
use hotarubi_core::{Cartridge, Outcome, Recording, RecordingError, Run, Start, TICK_RATE};
use serde::{Deserialize, Serialize};

pub const MAX_RECORDING_BYTES: usize = 4 << 20;
/// The longest run, unless a host is told otherwise.
pub const USUAL_MINUTES: u32 = 60;

/// What the server saw when it played a recording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub game: String,
    pub version: u32,
    pub mode: String,
    pub is_race: bool,
    pub seed: u64,
    pub score: u64,
    pub ticks: u32,
    /// The checksum after its last tick.
    pub hash: u64,
}

pub struct Check {
    pub cartridge: Cartridge,
    recording: Recording,
    /// It is built once the host has loaded the game's files.
    run: Option<Run>,
}

fn refusal(error: RecordingError) -> Reply {
    let id = match error {
        RecordingError::NotARecording | RecordingError::OtherGame(_) => "foreign",
        RecordingError::CutOff => "cut-off",
        RecordingError::TooLong => "too-long",
        RecordingError::Newer => "newer",
        RecordingError::OtherRules(_) | RecordingError::Unknown(_) | RecordingError::OtherFiles => "rules",
        RecordingError::OtherSave => "save",
        _ => "damaged",
    };
    Reply::error(422, id, &error.to_string())
}

/// The recording, and how to make its game.
type Admitted = (Recording, fn() -> Cartridge);

fn admit(games: &Games, bytes: &[u8], most_minutes: u32) -> Result<Admitted, Reply> {
    let recording = Recording::from_bytes(bytes).map_err(refusal)?;
    let mut versions = games.versions(recording.game()).peekable();
    if versions.peek().is_none() {
        return Err(refusal(RecordingError::OtherGame(recording.game().chars().take(64).collect())));
    }
    let version = recording.rules_version();
    let listed = versions.find(|listed| listed.version == version);
    let listed = listed.ok_or_else(|| refusal(RecordingError::OtherRules(version)))?;
    if !listed.boards.iter().any(|mode| mode.name == recording.mode_name()) {
        return Err(Reply::error(422, "mode", "the recording's mode has no board here"));
    }
    if recording.ticks() > most_minutes.saturating_mul(60 * TICK_RATE) {
        let reason = format!("the recording is too long: a board takes runs of up to {most_minutes} minutes");
        return Err(Reply::error(422, "too-long", &reason));
    }
    let make = listed.make;
    drop(versions);
    Ok((recording, make))
}

impl Check {
    /// Refuses what can be refused with none of the game's own code.
    pub fn vet(games: &Games, bytes: &[u8], most_minutes: u32) -> Result<(), Reply> {
        admit(games, bytes, most_minutes).map(drop)
    }

    /// For a recording that has been vetted.
    pub fn new(games: &Games, bytes: &[u8]) -> Result<Self, Reply> {
        let (recording, make) = admit(games, bytes, u32::MAX)?;
        Ok(Self { cartridge: make(), recording, run: None })
    }

    fn begin(&self) -> Result<Run, Reply> {
        let spec = self.cartridge.spec();
        if !spec.loads.are_ready() {
            return Err(Reply::error(503, "files", "the server cannot load the game's files"));
        }
        let saves = self.recording.saves_for(spec).map_err(refusal)?;
        if !spec.boards_accept.is_some_and(|accepts| accepts(&saves)) {
            return Err(Reply::error(
                422,
                "save",
                "the run began with a save that this board does not accept",
            ));
        }
        let mut run = Run::new(&self.cartridge, Start::new(0));
        run.replay(self.recording.clone()).map_err(refusal)?;
        Ok(run)
    }

    /// Plays up to `ticks` more, and gives the finding if that was all.
    pub fn advance(&mut self, ticks: u32) -> Result<Option<Finding>, Reply> {
        let run = match &mut self.run {
            Some(run) => run,
            None => self.run.insert(self.begin()?),
        };
        for _ in 0..ticks {
            if run.is_over() || run.diverged_by().is_some() {
                break;
            }
            run.step();
        }
        if let Some(tick) = run.diverged_by() {
            let reason = format!("the recording's checksums disagree with the replay by tick {tick}");
            return Err(Reply::error(422, "checksum", &reason));
        }
        if !run.is_over() {
            return Ok(None);
        }
        let (spec, mode) = (run.spec(), run.chosen_mode());
        if mode.is_race && run.outcome() != Outcome::Won {
            return Err(Reply::error(422, "unfinished", "a race is listed only if it was won"));
        }
        Ok(Some(Finding {
            game: spec.id.into(),
            version: spec.rules_version,
            mode: mode.name.into(),
            is_race: mode.is_race,
            seed: self.recording.seed(),
            score: run.score(),
            ticks: run.ticks(),
            hash: run.checksum(),
        }))
    }
}

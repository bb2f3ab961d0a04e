//! The shell's part in loading: the wait for a game's files, and the file that a player brings.

use super::loading::NOT_LOADED;
use super::{Request, Shell};
use crate::game::{Load, Pick, Status};
use crate::language::{Language, Phrase};
use hotarubi_synth::Clip;
use std::rc::Rc;

const LOADED: Phrase = Phrase::new("Loaded", "読み込みました：");
const UNLOADED_CLIP: Phrase = Phrase::new(
    "A sound file was played that was not handed to Config::load.",
    "Config::load に渡されていない音声ファイルが再生されました。",
);

impl Shell {
    /// The loaded clips that the synthesiser has yet to be given. Call it before [`drain_audio`](Self::drain_audio).
    pub fn new_clips(&mut self) -> Vec<Clip> {
        let known = &mut self.mixer.clips;
        let loaded = self.cabinet.config.loads.needed.iter().filter_map(|load| load.clip());
        let new: Vec<_> = loaded.filter(|clip| !known.contains(&clip.id())).collect();
        known.extend(new.iter().map(Clip::id));
        let mut played = self.mixer.commands.iter().filter_map(|command| command.clip());
        if self.awaited.is_none() && played.any(|id| !known.contains(&id)) {
            self.report_failure(UNLOADED_CLIP, String::new());
        }
        new
    }

    /// What the game on show is waiting for. The host fetches the files that each wants.
    pub fn loads(&self) -> &[Rc<dyn Load>] {
        if self.awaited.is_some() { &self.cabinet.config.loads.needed } else { &[] }
    }

    /// The file that the game on show takes from the player, if it takes one.
    pub fn pick(&self) -> Option<Pick> {
        self.cabinet.config.loads.pick.clone()
    }

    /// Tells the player how their file has fared. A run pauses, so that this can be read.
    pub fn report_pick(&mut self, name: &str, status: Status) {
        self.pause();
        self.refocus(true);
        let (Status::Failed(fault), Some(Pick { extension, .. })) = (status, self.pick()) else {
            return self.report_success(LOADED, name.into());
        };
        // A cause is in English, and in a maker's terms.
        let subject = match self.language() {
            Language::English => format!("{fault}. Choose a whole .{extension} file."),
            Language::Japanese => format!("{name}　壊れていない .{extension} ファイルをえらんでください。"),
        };
        self.report_failure(NOT_LOADED, subject);
    }

    pub(super) fn has_picked(&self) -> bool {
        self.cabinet.config.loads.pick.as_ref().is_some_and(|pick| pick.load.status() == Status::Ready)
    }

    pub(super) fn end_wait_if_loaded(&mut self) {
        if let Some(game) = self.awaited.take_if(|game| game.config.loads.are_ready()) {
            self.cabinet.change_game(&game, &mut self.store, self.seeds.bits());
            let warnings = game.config.loads.needed.iter().flat_map(|load| load.warnings());
            self.requests.extend(warnings.map(Request::Warn));
            self.cabinet_age = 0.0;
            self.resize(self.canvas);
            self.play_if_launched();
            self.carry_on();
            if self.is_hurried {
                self.fast_forward();
            }
        }
    }
}

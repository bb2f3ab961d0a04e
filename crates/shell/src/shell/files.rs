//! The shell's part in loading: the wait for a game's files, and the file that a player brings.

use super::state::Shell;
use crate::host::Screen;
use crate::screens::NOT_LOADED;
use crate::stored::MAX_FILE_BYTES;
use hotarubi_core::host::{Load, Pick, Status};
use hotarubi_core::{Clip, Phrase, Words};
use std::{fmt, rc::Rc};

const LOADED: Phrase = Phrase::new("Loaded", "読み込みました：");
const CHANGING: Phrase =
    Phrase::new("Another tab is saving. Try again:", "別のタブが保存中です。もう一度お試しください：");
const UNLOADED_CLIP: Phrase = Phrase::new(
    "A sound file was played that was not handed to Config::load.",
    "Config::load に渡されていない音声ファイルが再生されました。",
);

impl Shell {
    /// The loaded clips that the synthesiser has yet to be given. Call it before [`drain_audio`](Self::drain_audio).
    pub fn new_clips(&mut self) -> Vec<Clip> {
        let is_loading = self.stage() == Screen::Loading;
        let known = &mut self.cx.mixer.clips;
        let loaded = self.cx.session.spec.loads.needed.iter().filter_map(|load| load.clip());
        let new: Vec<_> = loaded.filter(|clip| !known.contains(&clip.id())).collect();
        known.extend(new.iter().map(Clip::id));
        let mut played = self.cx.mixer.commands.iter().filter_map(|command| command.clip());
        if !is_loading && played.any(|id| !known.contains(&id)) {
            self.report_failure(UNLOADED_CLIP, String::new());
        }
        new
    }

    /// What the game on show is waiting for. The host fetches the files that each wants.
    pub fn loads(&self) -> &[Rc<dyn Load>] {
        if self.stage() == Screen::Loading { &self.cx.session.spec.loads.needed } else { &[] }
    }

    /// The file that the game on show takes from the player, if it takes one.
    pub fn pick(&self) -> Option<Pick> {
        self.cx.session.spec.loads.pick.clone()
    }

    /// No larger file need be read for [`import`](Self::import).
    pub const MAX_IMPORT_BYTES: usize = MAX_FILE_BYTES;

    /// Adds a slot that was exported to those of the game on show, and tells the player how that went.
    pub fn import(&mut self, name: &str, file: &[u8]) {
        let cx = &mut self.cx;
        if !cx.are_slots_current() {
            return self.report_failure(CHANGING, name.into());
        }
        let (slots, store) = cx.own_slots_mut();
        match slots.import(file, store) {
            // A failure of storage is the greater news.
            Ok(_) if cx.store.notice.as_ref().is_some_and(|notice| !notice.is_passing()) => {}
            Ok(slot) => self.report_success(LOADED, slot),
            Err(why) => self.report_failure(why, name.into()),
        }
    }

    /// Tells the player how their file has fared. A run pauses, so that this can be read.
    pub fn report_pick(&mut self, name: &str, status: Status) {
        self.pause();
        self.note_unasked_screen();
        let (Status::Failed(fault), Some(Pick { extension, .. })) = (status, self.pick()) else {
            return self.report_success(LOADED, name.into());
        };
        // A cause is in English, and in a maker's terms.
        let subject = fmt::from_fn(|out| {
            let advice = Phrase::new(
                "{cause}. Choose a whole .{kind} file.",
                "{cause}　壊れていない .{kind} ファイルをえらんでください。",
            );
            let cause = if self.locale().code() == "en" { &fault } else { name };
            advice.with("cause", &cause).with("kind", &extension).write(self.locale(), out)
        });
        self.report_failure(NOT_LOADED, subject.to_string());
    }
}

//! The screen of a game's boards.

use super::calls::{Call, Table};
use super::view::{View, fill};
use super::{Effect, Online, words};
use hotarubi_shell::Shell;

pub struct Board {
    /// An index into the game's modes.
    mode: usize,
    is_daily: bool,
    /// `None` until it has come.
    pub table: Option<Table>,
    /// The id of the run whose link is on show.
    linked: Option<u64>,
    has_unsent: bool,
}

impl Board {
    pub fn view(&self, shell: &Shell, view: &mut View) {
        let (spec, locale) = (shell.spec(), shell.locale());
        let mode = &spec.modes[self.mode];
        view.texts.push(("mode", locale.say(mode.label).into()));
        view.facts.push(if self.is_daily { "daily" } else { "all-time" });
        view.note("modes", spec.modes.iter().filter(|mode| spec.has_board(mode)).count() > 1);
        view.note("unsent", self.has_unsent);
        let Some(table) = &self.table else { return };
        view.facts.extend(["listed", if mode.is_race { "race" } else { "scores" }]);
        view.note("playable", table.seed.is_some() && !mode.is_online);
        view.note("previous", table.page > 1);
        view.note("next", table.has_more);
        view.rows.clone_from(&table.rows);
        if let Some(row) = table.rows.iter().find(|row| row.run.is_some() && row.run == self.linked) {
            view.facts.push("linked");
            let query = format!("?game={}&run={}", spec.id, self.linked.unwrap_or_default());
            view.share = [fill(locale.say(words::WATCH_THIS), [shell.title(), &row.name]), query];
        }
    }
}

impl Online {
    /// On the first mode, from that at this index on, that has a board.
    pub(super) fn open_board(&mut self, from: usize, is_daily: bool, shell: &mut Shell) {
        let spec = shell.spec().clone();
        let mut modes = (from..from + spec.modes.len()).map(|index| index % spec.modes.len());
        if let Some(mode) = modes.find(|&index| spec.has_board(&spec.modes[index])) {
            self.board = Some(Board { mode, is_daily, table: None, linked: None, has_unsent: false });
            self.fetch_board(1, shell);
        }
    }

    pub(super) fn fetch_board(&mut self, page: u32, shell: &mut Shell) {
        let Some(board) = &mut self.board else { return };
        board.has_unsent = shell.unsent_run().is_some();
        let call = Call::board(shell.spec(), board.mode, board.is_daily, page);
        self.call(call, None);
    }

    /// A button of the board's. A row's has its run's id after a space.
    pub(super) fn act_on_board(&mut self, action: &str, shell: &mut Shell) {
        let Some(board) = &mut self.board else { return };
        let Board { mode, is_daily, .. } = *board;
        let page = board.table.as_ref().map_or(1, |table| table.page);
        let (verb, id) = action.split_once(' ').map_or((action, None), |(verb, id)| (verb, id.parse().ok()));
        match (verb, id) {
            ("other-mode", _) => self.open_board(mode + 1, is_daily, shell),
            ("all-time" | "daily", _) => self.open_board(mode, verb == "daily", shell),
            ("next", _) => self.fetch_board(page + 1, shell),
            ("previous", _) => self.fetch_board(page.saturating_sub(1).max(1), shell),
            ("watch", Some(id)) => self.call(Call::Recording(id), None),
            ("link", id) => board.linked = id,
            ("copy", _) => self.effects.push(Effect::Copy),
            ("play-daily", _) => {
                if let Some(seed) = board.table.as_ref().and_then(|table| table.seed) {
                    shell.play_daily(mode, seed);
                }
            }
            _ => {}
        }
    }
}

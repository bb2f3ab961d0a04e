//! What a line typed at the terminal means. The page that shows it is `terminal.rs`.

use hotarubi_core::{Language, Phrase};

/// The terminal's own commands, and what each does.
pub const COMMANDS: [(&str, Phrase); 6] = [
    ("help", Phrase::new("show this list", "この一覧を表示")),
    ("ls", Phrase::new("list the games", "ゲームの一覧")),
    ("scores", Phrase::new("show your best results", "ベスト記録を表示")),
    ("settings", Phrase::new("volume, shake and flashes", "音量・揺れ・フラッシュの設定")),
    ("lang", Phrase::new("switch language: lang en, lang ja", "言語の切り替え: lang en, lang ja")),
    ("clear", Phrase::new("clear the screen", "画面を消去")),
];

const MAX_HISTORY: usize = 100;

/// What to do about a line.
#[derive(Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Command {
    Nothing,
    /// An index into the games.
    Play(usize),
    Help,
    List,
    Scores,
    Settings,
    /// `None` asks for the other language.
    Language(Option<Language>),
    UnknownLanguage,
    Clear,
    Unknown {
        nearest: &'static str,
    },
}

/// The names that the terminal knows, and the lines typed so far. Lines come to it in NFKC.
pub struct Console {
    games: Vec<&'static str>,
    history: Vec<String>,
    /// The index in `history` on show, and the unfinished line that it replaced.
    browsing: Option<(usize, String)>,
}

impl Console {
    /// Takes the games' ids.
    pub fn new(games: Vec<&'static str>) -> Self {
        Self { games, history: Vec::new(), browsing: None }
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        self.games.iter().copied().chain(COMMANDS.map(|command| command.0))
    }

    /// Reads a line, and keeps it in the history.
    pub fn enter(&mut self, line: &str) -> Command {
        self.browsing = None;
        let folded = line.to_ascii_lowercase();
        let mut words = folded.split_whitespace();
        let Some(name) = words.next() else { return Command::Nothing };
        if self.history.last().is_none_or(|last| last != line.trim()) {
            self.history.push(line.trim().into());
            self.history.drain(..self.history.len().saturating_sub(MAX_HISTORY));
        }
        match (name, words.next()) {
            ("help" | "?", _) => Command::Help,
            ("ls", _) => Command::List,
            ("scores", _) => Command::Scores,
            ("settings", _) => Command::Settings,
            ("clear", _) => Command::Clear,
            ("lang", None) => Command::Language(None),
            ("lang", Some("en" | "english" | "英語")) => Command::Language(Some(Language::English)),
            ("lang", Some("ja" | "jp" | "japanese" | "日本語")) => {
                Command::Language(Some(Language::Japanese))
            }
            ("lang", Some(_)) => Command::UnknownLanguage,
            _ => match self.games.iter().position(|&game| game == name) {
                Some(game) => Command::Play(game),
                None => {
                    let distance =
                        |known: &&str| (!known.starts_with(name), strsim::osa_distance(known, name));
                    Command::Unknown { nearest: self.names().min_by_key(distance).unwrap_or("help") }
                }
            },
        }
    }

    /// The names that begin with what has been typed.
    pub fn completions(&self, line: &str) -> Vec<&'static str> {
        let start = line.trim().to_ascii_lowercase();
        self.names().filter(|name| !start.is_empty() && name.starts_with(&start)).collect()
    }

    /// The line before the one on show, which is `shown`.
    pub fn older(&mut self, shown: &str) -> Option<String> {
        let (place, _) = self.browsing.get_or_insert_with(|| (self.history.len(), shown.into()));
        *place = place.checked_sub(1)?;
        Some(self.history[*place].clone())
    }

    /// The line after the one on show, and at last the unfinished one.
    pub fn newer(&mut self) -> Option<String> {
        let (place, _) = self.browsing.as_mut()?;
        *place += 1;
        self.history.get(*place).cloned().or_else(|| self.browsing.take().map(|(_, draft)| draft))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn console() -> Console {
        Console::new(vec!["survivor", "snake", "blocks", "breakout"])
    }

    #[test]
    fn case_and_spaces_make_no_difference() {
        assert_eq!(console().enter("  SnAkE \t"), Command::Play(1));
        assert_eq!(console().enter("LANG   Ja"), Command::Language(Some(Language::Japanese)));
        assert_eq!(console().enter("   "), Command::Nothing);
    }

    #[test]
    fn an_unknown_command_suggests_the_nearest() {
        for (typed, nearest) in
            [("snkae", "snake"), ("hlep", "help"), ("sur", "survivor"), ("bloks", "blocks")]
        {
            assert_eq!(console().enter(typed), Command::Unknown { nearest });
        }
        assert_eq!(console().enter("lang fr"), Command::UnknownLanguage);
    }

    #[test]
    fn completes_games_and_commands() {
        assert_eq!(console().completions("B"), ["blocks", "breakout"]);
        assert_eq!(console().completions(" sc"), ["scores"]);
        assert!(console().completions("").is_empty());
    }

    #[test]
    fn history_goes_back_and_returns_to_the_unfinished_line() {
        let mut console = console();
        ["ls", "help", "help"].into_iter().for_each(|line| _ = console.enter(line));
        let back = [console.older("sna"), console.older("help"), console.older("ls")];
        assert_eq!(back, [Some("help".into()), Some("ls".into()), None]);
        assert_eq!(
            [console.newer(), console.newer(), console.newer()],
            [Some("help".into()), Some("sna".into()), None]
        );
    }
}

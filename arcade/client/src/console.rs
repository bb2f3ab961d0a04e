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
    /// With the nearest name, if any is near.
    Unknown {
        nearest: Option<&'static str>,
    },
}

/// The names that the terminal knows, and the lines typed so far. Lines come to it in NFKC.
pub struct Console {
    /// Each one's id and title.
    games: Vec<(&'static str, Phrase)>,
    history: Vec<String>,
    /// The index in `history` on show, and the unfinished line that it replaced.
    browsing: Option<(usize, String)>,
}

impl Console {
    /// Takes each game's id and title.
    pub fn new(games: Vec<(&'static str, Phrase)>) -> Self {
        Self { games, history: Vec::new(), browsing: None }
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        self.games.iter().map(|game| game.0).chain(COMMANDS.map(|command| command.0))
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
            ("play" | "start" | "run" | "open", None) => Command::List,
            ("play" | "start" | "run" | "open", Some(_)) => {
                self.find_game(&folded.trim_start()[name.len()..])
            }
            _ => self.find_game(&folded),
        }
    }

    /// By its id or its title in either language, which may have more words after it.
    fn find_game(&self, typed: &str) -> Command {
        let whole = plain(typed);
        let first_word = plain(typed.split_whitespace().next().unwrap_or_default());
        let mut nearest = None;
        for (known, id) in self.spellings() {
            if let Some(game) = self.games.iter().position(|game| game.0 == id)
                && (known == whole || known == first_word)
            {
                return Command::Play(game);
            }
            let is_started = !first_word.is_empty() && known.starts_with(&first_word);
            let distance = if is_started { 0 } else { strsim::osa_distance(&known, &first_word) };
            // About one slip in three letters.
            if distance <= (known.chars().count() + 1) / 3
                && nearest.is_none_or(|(least, _)| distance < least)
            {
                nearest = Some((distance, id));
            }
        }
        Command::Unknown { nearest: nearest.map(|(_, id)| id) }
    }

    /// Each way to name a game or a command, with its id.
    fn spellings(&self) -> impl Iterator<Item = (String, &'static str)> {
        let titles = self.games.iter().flat_map(|&(id, title)| {
            [Language::English, Language::Japanese].map(|language| (plain(title.get(language)), id))
        });
        self.names().map(|id| (plain(id), id)).chain(titles)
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

/// With no case, spaces or punctuation, and with hiragana as katakana.
fn plain(name: &str) -> String {
    const TO_KATAKANA: u32 = 'ア' as u32 - 'あ' as u32;
    let fold = |letter: char| match letter {
        'ぁ'..='ゖ' => char::from_u32(u32::from(letter) + TO_KATAKANA).unwrap_or(letter),
        _ => letter.to_ascii_lowercase(),
    };
    name.chars()
        .filter(|letter| !letter.is_whitespace() && !letter.is_ascii_punctuation())
        .map(fold)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn console() -> Console {
        Console::new(crate::games().iter().map(|game| (game.id(), game.title())).collect())
    }

    #[test]
    fn a_game_goes_by_any_name_that_it_is_shown_under() {
        for typed in ["スネーク", "すねーく", "play snake", "PLAY  スネーク", "snake please"] {
            assert_eq!(console().enter(typed), Command::Play(1), "{typed}");
        }
        for (typed, game) in [("layer_stg", 4), ("Layer STG", 4), ("DOPAGAKI", 5), ("ブロックくずし", 3)]
        {
            assert_eq!(console().enter(typed), Command::Play(game), "{typed}");
        }
    }

    #[test]
    fn a_far_guess_is_not_offered() {
        for typed in ["テトリス", "quit", "cd", "play chess", "???"] {
            assert_eq!(console().enter(typed), Command::Unknown { nearest: None }, "{typed}");
        }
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
            assert_eq!(console().enter(typed), Command::Unknown { nearest: Some(nearest) });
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

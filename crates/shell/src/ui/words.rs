//! Words that several screens use.

use hotarubi_core::Phrase;

pub const SETTINGS: Phrase = Phrase::new("SETTINGS", "設定");
pub const CONTROLS: Phrase = Phrase::new("CONTROLS", "操作設定");
pub const SAVES: Phrase = Phrase::new("SAVES", "セーブデータ");
pub const CONTINUE: Phrase = Phrase::new("CONTINUE", "つづきから");
pub const RETRY: Phrase = Phrase::new("RETRY", "もう一度");
pub const TITLE: Phrase = Phrase::new("TITLE", "タイトルへ");
pub const BACK: Phrase = Phrase::new("BACK", "もどる");
pub const ALL_GAMES: Phrase = Phrase::new("ALL GAMES", "ゲーム一覧へ");
pub const BEST: Phrase = Phrase::new("BEST", "ベスト");
pub const OTHER_RULES: Phrase =
    Phrase::new("That run was recorded under other rules.", "このリプレイは別のルールで記録されています。");

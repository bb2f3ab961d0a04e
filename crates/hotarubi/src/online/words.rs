//! What the panel says that its HTML does not.

use hotarubi_core::Phrase;
use hotarubi_rooms::protocol::Reason;

pub const NO_SERVER: Phrase = Phrase::new(
    "Online play is off: this site has no game server. Everything else works.",
    "オンラインプレイはオフです：このサイトにはゲームサーバーがありません。ほかのモードは遊べます。",
);
pub const UNREACHABLE: Phrase = Phrase::new("The server cannot be reached.", "サーバーにつながりません。");
pub const CUT_IN_MATCH: Phrase = Phrase::new(
    "The server cannot be reached. The match is lost if your opponent stayed connected, and otherwise counts for nothing.",
    "サーバーにつながりません。相手の接続が続いていれば負け、そうでなければ無効試合です。",
);
pub const VOID: Phrase = Phrase::new(
    "The server restarted, and the match is void.",
    "サーバーが再起動したため、この対戦は無効です。",
);
pub const ROOM_GONE: Phrase = Phrase::new(
    "The room has closed: it was idle, or the server restarted.",
    "時間切れかサーバーの再起動で、ルームが閉じました。",
);
pub const QUEUED_ELSEWHERE: Phrase =
    Phrase::new("Another tab has taken your place in the queue.", "別のタブで対戦相手をさがしています。");
pub const RELOAD: Phrase = Phrase::new(
    "This page is out of date. Please reload it.",
    "ページが古くなっています。再読み込みしてください。",
);
pub const BAD_CODE: Phrase = Phrase::new(
    "A code is four of these: A C E F H J K M N P R T W X Y 3 4 7",
    "コードは次のうちの4文字です：A C E F H J K M N P R T W X Y 3 4 7",
);
pub const NOT_SAVED: Phrase = Phrase::new(
    "Saving is off, so this name lasts only until the page is closed.",
    "保存がオフのため、この名前はページを閉じるまで有効です。",
);
pub const UNKNOWN_KEY: Phrase = Phrase::new(
    "This server does not know your name. Register it again.",
    "このサーバーにはあなたの名前がありません。もう一度登録してください。",
);
pub const OTHER_GAME: Phrase = Phrase::new(
    "That room is for another game, or this page is out of date: reload it.",
    "別のゲームのルームか、ページが古くなっています。再読み込みしてください。",
);
pub const SPLIT: Phrase = Phrase::new(
    "The players' games went different ways, so the run has stopped. That is a fault in the game: please send its maker each player's recording.",
    "プレイヤー間でゲームの状態がずれたため、中止しました。ゲームの不具合です。全員の記録を作者に送ってください。",
);
pub const ABANDONED: Phrase = Phrase::new(
    "Nobody played for five minutes, so the run has ended.",
    "5分間だれもプレイしなかったため、終了しました。",
);
pub const TOO_LONG: Phrase =
    Phrase::new("The run is as long as a room allows.", "ルームで遊べる長さの上限に達しました。");
pub const RUN_LOST: Phrase = Phrase::new(
    "The server restarted, and the run is over.",
    "サーバーが再起動したため、このプレイは終了しました。",
);
pub const UNPLAYABLE: Phrase = Phrase::new(
    "That run was played in another version of the game.",
    "別のバージョンのプレイのため、再生できません。",
);
/// Each is followed by the rank.
pub const LISTED: Phrase =
    Phrase::new("Your run is on the board, at rank", "スコアボードにのりました。順位：");
pub const LISTED_TODAY: Phrase =
    Phrase::new("Your run is on the day's board, at rank", "今日のボードにのりました。順位：");
pub const KEPT: Phrase = Phrase::new(
    "Your run could not be sent. It is kept, and will be sent again.",
    "プレイを送れませんでした。保存してあり、あとで送り直します。",
);
/// It is followed by the server's word for why.
pub const NOT_LISTED: Phrase =
    Phrase::new("The board has refused your run:", "ボードに受け付けられませんでした：");
pub const COPIED: Phrase = Phrase::new("Copied.", "コピーしました。");
const TOO_MANY: Phrase =
    Phrase::new("Too many tries. Come back in the next hour.", "回数が多すぎます。1時間ほどあけてください。");
const BUSY: Phrase =
    Phrase::new("The server is busy. Try again.", "サーバーが混んでいます。もう一度どうぞ。");

/// `{}` is the game's title, the room's code or a player's name.
pub const INVITATION: Phrase = Phrase::new("Fight me in {}! Room {}", "{}で勝負しよう！ ルーム {}");
pub const JOIN_ME: Phrase = Phrase::new("Play {} with me! Room {}", "{}をいっしょに遊ぼう！ ルーム {}");
pub const WATCH_THIS: Phrase = Phrase::new("Watch this run of {} by {}!", "{}で{}のプレイを見よう！");
pub const WON: Phrase = Phrase::new("I won a match of {} against {}!", "{}で{}に勝ちました！");
pub const LOST: Phrase = Phrase::new("I lost a match of {} to {}.", "{}で{}に負けました。");
pub const DRAWN: Phrase = Phrase::new("I drew a match of {} with {}.", "{}で{}と引き分けました。");
pub const GUEST: Phrase = Phrase::new("a guest", "ゲスト");

/// For the `error` of an HTTP answer.
pub fn refusal(error: &str) -> Phrase {
    match error {
        "taken" => Phrase::new(
            "That name, or one like it, is taken.",
            "その名前（または似た名前）は使われています。",
        ),
        "empty" => Phrase::new("Type a name first.", "名前を入力してください。"),
        "too-long" | "too-large" => {
            Phrase::new("A name has at most 24 characters.", "名前は24文字までです。")
        }
        "unprintable" => {
            Phrase::new("That name has a character that cannot be shown.", "表示できない文字があります。")
        }
        "origin" => Phrase::new(
            "The server does not take players from this address.",
            "このアドレスからは対戦できません。",
        ),
        "run" => Phrase::new("That run is not on the boards.", "そのプレイはボードにありません。"),
        "limit" => TOO_MANY,
        "busy" | "slow" => BUSY,
        _ => NO_SERVER,
    }
}

pub fn closing(reason: Reason) -> Phrase {
    match reason {
        Reason::NoSuchRoom => {
            Phrase::new("There is no room with that code.", "そのコードのルームはありません。")
        }
        Reason::Full => Phrase::new("That room is full.", "そのルームは満員です。"),
        Reason::Idle => Phrase::new("The room was idle, and has closed.", "時間切れでルームが閉じました。"),
        Reason::Replaced => {
            Phrase::new("Another tab has taken your seat.", "別のタブがこの席を使っています。")
        }
        Reason::TooManyTries => TOO_MANY,
        Reason::Malformed | Reason::TooLarge | Reason::OutOfTurn | Reason::Reload => RELOAD,
        _ => BUSY,
    }
}

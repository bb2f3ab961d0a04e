//! What the game says, in English and Japanese.

use crate::play::tools::Tool;
use crate::rules::boons::Boon;
use crate::rules::buildings::Plan;
use crate::rules::deeds::Refusal;
use crate::rules::kinds::Kind;
use hotarubi_core::prelude::*;

const fn say(english: &'static str, japanese: &'static str) -> Phrase {
    Phrase::new(english, japanese)
}

pub const TITLE: Phrase = say("NIGHT PARADE", "百鬼夜行");
pub const TAGLINE: Phrase =
    say("Hold the village for seven nights. On the last, 50,000 come.", "七夜、村を守れ。最後の夜は五万。");

pub const STOP_TIME: Phrase = say("STOP TIME", "時を止める");
pub const GO_ON: Phrase = say("GO ON", "再開");
pub const CALL_NIGHT: Phrase = say("START NIGHT", "夜を呼ぶ");
pub const HURRY: Phrase = say("HURRY ×3", "早送り ×3");
pub const CALL_OTHERS: Phrase = say("LOOK HERE", "ここを見て");
pub const READY: Phrase = say("READY {n}/{all}", "準備完了 {n}/{all}");
pub const HURRY_TOGETHER: Phrase = say("HURRY {n}/{all}", "早送り {n}/{all}");
pub const TOO_MANY: Phrase = say("NO HURRYING", "早送り不可");
pub const CLEAR: Phrase = say("CLEAR ALL", "すべて消す");
pub const UPGRADE: Phrase = say("UPGRADE {coins}", "強化 {coins}");
pub const FINISHED: Phrase = say("AT ITS BEST", "強化済み");
pub const SELL: Phrase = say("SELL +{coins}", "売る +{coins}");

pub const MUSTER: Phrase = say("Choose a difficulty and your villagers", "難しさと村人を選ぶ");
pub const BEGIN: Phrase = say("BEGIN", "はじめる");
pub const WIN_FIRST: Phrase =
    say("LOCKED. Win under the moon before it.", "未開放。ひとつ前の月で勝つと開く。");
pub const OUTLAST_FIRST: Phrase =
    say("LOCKED. Outlast {n} nights in one run.", "未開放。{n}夜を越えると開く。");
pub const MOONS: [(Phrase, Phrase); 4] = [
    (say("Crescent", "三日月"), say("The usual difficulty.", "ふつうの難しさ。")),
    (say("Half moon", "半月"), say("Foes are 20% tougher. Score ×1.5.", "敵の体力 +20%。得点 1.5倍。")),
    (say("Full moon", "満月"), say("Foes are 45% tougher. Score ×2.", "敵の体力 +45%。得点 2倍。")),
    (say("Blood moon", "血の月"), say("Foes are 75% tougher. Score ×2.5.", "敵の体力 +75%。得点 2.5倍。")),
];
pub const FOLKS: [(Phrase, Phrase); 4] = [
    (say("Farmers", "農民"), say("100 more coins than the others.", "ほかの民より百文多い。")),
    (
        say("Masons", "石工"),
        say("Stronger buildings, and thorns on the walls.", "建物が堅く、塀に茨がある。"),
    ),
    (say("Hunters", "狩人"), say("Quicker arrows, and hardier soldiers.", "矢が速く、兵が強い。")),
    (say("Firemakers", "花火師"), say("Quicker fire, and greater fireworks.", "火が速く、花火が大きい。")),
];

pub const DAWN: Phrase = say("Night {n} is over", "第{n}夜が明けた");
pub const INCOME: Phrase =
    say("+{coins} coins. Walls are mended. Choose a boon.", "塀は直り、{coins}文が入った。恵みを選ぼう。");
pub const INCOME_AND_VOTE: Phrase = say(
    "+{coins} coins. Vote for a boon within {seconds} s.",
    "{coins}文が入った。恵みに投票しよう。あと{seconds}秒。",
);
pub const VOTING: Phrase = say("The others are still voting on the boon.", "仲間はまだ恵みを選んでいる。");
pub const VERDICT: Phrase = say("The vote goes to {name}. {about}", "恵みは「{name}」に決定。{about}");
pub const LOST: Phrase =
    say("Buildings lost: {n}. Half their price is salvaged.", "失った建物：{n}。値の半分は戻った。");
pub const NEW_PASS: Phrase =
    say("A sacred rope has snapped: a new pass is open!", "しめ縄が切れた。新しい道が開いた！");
pub const UNLOCKED: Phrase = say("Unlocked for later runs: {name}", "次から選べる村人：{name}");
pub const TAKEN: Phrase = say("You have {n}", "{n}つ所持");

/// Its name, and what it does.
pub fn boon(boon: Boon) -> (Phrase, Phrase) {
    match boon {
        Boon::Fletching => {
            (say("Hawk feathers", "鷹の羽"), say("Arrow towers shoot 35% faster.", "矢倉の連射 +35%。"))
        }
        Boon::Oil => (say("Camellia oil", "椿油"), say("Fire towers throw 30% faster.", "火櫓の連射 +30%。")),
        Boon::Storm => {
            (say("Storm drum", "雷太鼓"), say("Thunder strikes 40% more often.", "雷の頻度 +40%。"))
        }
        Boon::Winch => {
            (say("Iron winch", "鉄の巻き上げ"), say("Ballistas shoot 50% faster.", "大弩の連射 +50%。"))
        }
        Boon::Masonry => {
            (say("Masonry", "石積み"), say("All buildings are 40% stronger.", "すべての建物の耐久 +40%。"))
        }
        Boon::Thorns => {
            (say("Thorns", "茨"), say("Walls wound whatever tears at them.", "塀が、取りつく敵を傷つける。"))
        }
        Boon::Bounty => (say("Bounty", "賞金"), say("Kills pay 40% more.", "敵を倒して得る銭 +40%。")),
        Boon::Treasure => (say("Buried jar", "埋蔵金"), say("300 coins, now.", "今すぐ三百文。")),
        Boon::Drill => (say("Drill", "鍛錬"), say("Soldiers are 60% stronger.", "兵の体力と攻撃 +60%。")),
        Boon::Fireworks => (
            say("Festival", "祭り"),
            say("Fireworks are larger, and ready sooner.", "花火が大きくなり、早く撃てる。"),
        ),
        Boon::Bright => (
            say("Holy flame", "御神火"),
            say("Lanterns burn wraiths twice as fast.", "灯籠が幽霊を倍の速さで祓う。"),
        ),
        Boon::Watch => (
            say("Night watch", "夜番"),
            say("Towers and lanterns reach 15% further.", "櫓と灯籠の射程 +15%。"),
        ),
    }
}

/// Its name, and what to know of it.
pub fn kind(kind: Kind) -> (Phrase, Phrase) {
    match kind {
        Kind::Shade => (
            say("Shades", "影"),
            say(
                "Weak, and without number. Fire takes them by the heap.",
                "弱いが数が多い。火でまとめて焼く。",
            ),
        ),
        Kind::Hound => (
            say("Hounds", "山犬"),
            say("They run ahead of the rest. Spears stop them.", "真っ先に駆けてくる。槍で止める。"),
        ),
        Kind::Shell => (
            say("Shells", "甲羅"),
            say("Arrows and fire glance off them. Thunder does not.", "矢も火も効かない。雷が効く。"),
        ),
        Kind::Moth => (
            say("Moths", "蛾"),
            say("They fly over walls and crags. Arrows bring them down.", "塀も岩も飛び越える。矢で落とす。"),
        ),
        Kind::Wraith => (
            say("Wraiths", "幽霊"),
            say(
                "They drift through walls. Put lanterns by the keep.",
                "塀をすり抜ける。本丸のそばに灯籠を。",
            ),
        ),
        Kind::Ram => (
            say("Ox demons", "牛鬼"),
            say("They break a wall in seconds. Ballistas pierce them.", "塀をたちまち壊す。大弩で射抜く。"),
        ),
        Kind::Giant => (
            say("The Giant", "大入道"),
            say(
                "It tramples all on its road. Put ballistas beside that.",
                "道の上のものをすべて踏み潰す。道の脇に大弩を。",
            ),
        ),
        Kind::Spear => (
            say("Spears", "槍隊"),
            say("They hold a breach, and cut down hounds and ox demons.", "破れ目を守り、山犬と牛鬼に強い。"),
        ),
        Kind::Bow => (
            say("Bows", "弓隊"),
            say(
                "They shoot over walls, and at moths. Keep them behind.",
                "塀越しに射ち、蛾も落とす。後ろに置く。",
            ),
        ),
        Kind::Torch => (
            say("Torches", "松明隊"),
            say("They throw brands, which burn wraiths too.", "火を投げる。幽霊にも効く。"),
        ),
    }
}

pub fn plan(plan: Plan) -> (Phrase, Phrase) {
    match plan {
        Plan::Wall => (
            say("Wall", "塀"),
            say(
                "Drag to lay it. Drag along a wall to strengthen it.",
                "なぞって建てる。塀の上をなぞると強化。",
            ),
        ),
        Plan::Arrows => (
            say("Arrows", "矢倉"),
            say(
                "A long-reaching hail of arrows. The answer to moths, when they come.",
                "遠くまで届く矢の雨。蛾に強い。",
            ),
        ),
        Plan::Fire => (
            say("Fire", "火櫓"),
            say("Burns a whole heap at once. The answer to shades.", "群れをまとめて焼く。影に強い。"),
        ),
        Plan::Thunder => (
            say("Thunder", "雷の祠"),
            say("Leaps from foe to foe. The answer to shells.", "敵から敵へ跳ぶ。甲羅に強い。"),
        ),
        Plan::Ballista => (
            say("Ballista", "大弩"),
            say("One great bolt. The answer to ox demons and the Giant.", "重い一撃。牛鬼と大入道に強い。"),
        ),
        Plan::Lantern => (
            say("Lantern", "灯籠"),
            say("Lights the night. The answer to wraiths.", "夜を照らす。幽霊を祓う。"),
        ),
        Plan::House => (
            say("House", "家"),
            say("Pays 30 coins at each dawn, and more when upgraded.", "夜明けごとに三十文。強化で増える。"),
        ),
        Plan::Keep => (say("Keep", "本丸"), say("If it falls, all is lost.", "落ちれば負け。")),
    }
}

/// What an upgrade does.
pub fn upgrade(plan: Plan) -> Phrase {
    match plan {
        Plan::Wall => say("An upgrade: over twice as strong, and whole.", "強化で耐久は倍以上、傷も直る。"),
        Plan::House => {
            say("An upgrade pays 35 to 45 more at each dawn.", "強化で夜明けの収入が35〜45文増える。")
        }
        _ => say("An upgrade doubles its power, and mends it.", "強化で威力は倍、傷も直る。"),
    }
}

pub fn tool(tool: Tool) -> (Phrase, Phrase) {
    match tool {
        Tool::Build(built) => plan(built),
        Tool::Hire(each) | Tool::Paint(each) => kind(each),
        Tool::Firework => (
            say("Firework", "花火"),
            say("Free, at night. Aim it at the thick of them.", "夜だけ、無料。群れの真ん中を狙う。"),
        ),
        Tool::Erase => (say("Erase", "消す"), say("Drag over whatever should go.", "なぞって消す。")),
    }
}

pub fn refusal(refusal: Refusal) -> Phrase {
    match refusal {
        Refusal::Coins => say("Not enough coins", "銭が足りない"),
        Refusal::Taken => say("There is no room there", "そこには建てられない"),
        Refusal::TooFar => say("That is too far from the village", "村から遠すぎる"),
        Refusal::Overrun => say("Foes are standing there", "そこには敵がいる"),
        Refusal::Finished => say("It is at its best already", "これ以上は強化できない"),
        Refusal::NoMoreSquads => say("Six squads are the most", "隊は六つまで"),
        Refusal::NotReady => say("No firework is ready", "花火はまだ撃てない"),
        Refusal::NoSquad => say(
            "No squad is in that box. The right button or WASD moves the map.",
            "枠の中に隊がいない。地図は右ボタンかWASDで動かす。",
        ),
        Refusal::FieldFull => say("The field holds 100,000", "十万体まで"),
    }
}

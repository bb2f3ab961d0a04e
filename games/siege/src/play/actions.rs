//! The keys and buttons.

use hotarubi_core::prelude::*;

const fn tool(name: &'static str, english: &'static str, japanese: &'static str, key: Key) -> Action {
    Action::new(name, Phrase::new(english, japanese)).keys(&[key])
}

/// In the toolbar's order.
pub const TOOLS: [Action; 11] = [
    tool("wall", "Wall", "塀", Key::Digit1),
    tool("arrows", "Arrow tower", "矢倉", Key::Digit2),
    tool("fire", "Fire tower", "火櫓", Key::Digit3),
    tool("thunder", "Thunder shrine", "雷の祠", Key::Digit4),
    tool("ballista", "Ballista", "大弩", Key::Digit5),
    tool("lantern", "Lantern", "灯籠", Key::Digit6),
    tool("house", "House", "家", Key::Digit7),
    tool("spears", "Spears", "槍隊", Key::Digit8),
    tool("bows", "Bows", "弓隊", Key::Digit9),
    tool("torches", "Torches", "松明隊", Key::Digit0),
    tool("firework", "Firework", "花火", Key::F).buttons(&[Button::West]),
];
/// What those keys are by default, for the toolbar's corners.
pub const TOOL_KEYS: [&str; 11] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "F"];

/// A click, in the middle of the screen.
pub const USE: Action = Action::CONFIRM.keys(&[Key::Enter]).buttons(&[Button::South]);
pub const CANCEL: Action =
    Action::new("cancel", Phrase::new("Send a squad, or put down", "隊を送る・やめる"))
        .keys(&[Key::MouseRight, Key::X])
        .buttons(&[Button::East]);
pub const LAST_TOOL: Action =
    Action::new("last-tool", Phrase::new("Previous tool", "前の道具")).buttons(&[Button::LeftBumper]);
pub const NEXT_TOOL: Action =
    Action::new("next-tool", Phrase::new("Next tool", "次の道具")).buttons(&[Button::RightBumper]);
pub const NEXT_SQUAD: Action = Action::new("next-squad", Phrase::new("Next squad", "次の隊"))
    .keys(&[Key::Tab])
    .buttons(&[Button::North]);
/// A gamepad upgrades by using a building's own tool on it.
pub const UPGRADE: Action = Action::new("upgrade", Phrase::new("Upgrade", "強化")).keys(&[Key::U]);
pub const SELL: Action = Action::new("sell", Phrase::new("Sell", "売る"))
    .keys(&[Key::Delete, Key::Backspace])
    .buttons(&[Button::LeftStick]);
pub const HOLD: Action = Action::new("hold", Phrase::new("Stop time and build", "時を止めて建てる"))
    .keys(&[Key::Space])
    .buttons(&[Button::Select]);
pub const HURRY: Action = Action::new("hurry", Phrase::new("Call the night, or hurry", "夜を呼ぶ・早送り"))
    .keys(&[Key::N])
    .buttons(&[Button::RightStick]);
pub const ZOOM_IN: Action = Action::new("zoom-in", Phrase::new("Zoom in", "拡大"))
    .keys(&[Key::E, Key::Equal])
    .buttons(&[Button::RightTrigger]);
pub const ZOOM_OUT: Action = Action::new("zoom-out", Phrase::new("Zoom out", "縮小"))
    .keys(&[Key::Q, Key::Minus])
    .buttons(&[Button::LeftTrigger]);

#[rustfmt::skip]
pub const ALL: &[Action] = &[
    Action::UP, Action::LEFT, Action::DOWN, Action::RIGHT, ZOOM_IN, ZOOM_OUT, USE, CANCEL, HOLD, HURRY, UPGRADE, SELL,
    NEXT_SQUAD, LAST_TOOL, NEXT_TOOL,
    TOOLS[0], TOOLS[1], TOOLS[2], TOOLS[3], TOOLS[4], TOOLS[5], TOOLS[6], TOOLS[7], TOOLS[8], TOOLS[9], TOOLS[10],
];

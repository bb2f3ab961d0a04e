//! What every menu does with input.

use super::buttons::Buttons;
use super::choice::{Choice, Go};
use crate::host::Request;
use crate::play::Context;
use hotarubi_core::host::{BUILT_IN, MenuEvent};
use hotarubi_core::{Action, Button, Input, Key, Menu, Phrase, Sound};

const fn shortcut(name: &'static str, keys: &[Key], buttons: &[Button]) -> Action {
    Action::new(name, Phrase::plain("")).keys(keys).buttons(buttons)
}

pub const PAUSE: Action = shortcut("pause", &[Key::Escape, Key::P], &[Button::Start]);
pub const BACK: Action = shortcut("back", &[Key::Escape, Key::Backspace], &[Button::East]);
pub const RETRY: Action = shortcut("retry", &[Key::R], &[Button::North]);
const MUTE: Action = shortcut("mute", &[Key::M], &[]);
const FULL_SCREEN: Action = shortcut("full-screen", &[Key::F], &[]);

/// Menus keep these bindings whatever the player rebinds, so that no one is locked out.
pub fn actions() -> Vec<Action> {
    [BUILT_IN, [PAUSE, BACK, RETRY, MUTE, FULL_SCREEN]].concat()
}

/// Whether a shortcut was pressed by a key that the game has not bound.
pub fn is_freely_pressed(cx: &Context, input: &Input, shortcut: Action) -> bool {
    input.pressed(shortcut) && !cx.session.controls.has_taken(shortcut)
}

/// Moves the focus, or carries out a shortcut that every menu has. Anything else is the screen's to act on.
pub fn event(cx: &mut Context, input: &Input, menu: &mut Menu, buttons: &Buttons) -> Option<MenuEvent> {
    if input.pressed(MUTE) {
        choose(cx, Choice::Mute);
    } else if input.pressed(FULL_SCREEN) {
        choose(cx, Choice::FullScreen);
    } else {
        match menu.read(input, buttons.areas())? {
            MenuEvent::Moved => cx.mixer.play(Sound::BLIP),
            event => return Some(event),
        }
    }
    None
}

/// What was chosen from a menu of plain buttons.
pub fn read(cx: &mut Context, input: &Input, menu: &mut Menu, buttons: &Buttons) -> Option<Choice> {
    match event(cx, input, menu, buttons)? {
        MenuEvent::Chosen(index) | MenuEvent::Clicked(index, _) => Some(buttons.choice(index)),
        MenuEvent::Moved | MenuEvent::Nudged(..) => None,
    }
}

/// Sounds a choice, and does what is the same on every screen.
pub fn choose(cx: &mut Context, choice: Choice) -> Option<Go> {
    let is_back = matches!(choice, Choice::Go(Go::Back | Go::Title | Go::Lobby));
    cx.mixer.play(if is_back { Sound::BACK } else { Sound::SELECT });
    match choice {
        Choice::Go(go) => return Some(go),
        Choice::Mute => {
            let muted = !cx.settings.muted;
            cx.change_settings(|settings| settings.muted = muted);
        }
        Choice::FullScreen => cx.requests.push(Request::ToggleFullScreen),
        _ => {}
    }
    None
}

pub fn go(cx: &mut Context, go: Go) -> Option<Go> {
    choose(cx, Choice::Go(go))
}

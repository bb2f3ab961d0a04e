//! What every menu does: it reads input, carries out a choice, and is painted.

use super::choice::{Choice, Go};
use super::items::{Offer, Standing};
use super::layout::Layout;
use super::own;
use super::paint;
use super::setting;
use crate::host::{Request, Screen};
use crate::play::Context;
use hotarubi_core::host::{BUILT_IN, OwnScreen, Reading};
use hotarubi_core::{Action, Button, Form, Frame, Input, Key, Phrase, Ui};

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

/// Places a screen's widgets in the menus' own space, and puts in its last argument what is chosen.
pub type Show<'a> = &'a dyn Fn(&Context, &mut Ui, &mut Option<Offer>);

#[derive(Default)]
pub struct Menu {
    form: Form,
    /// For a screen that a game can make its own.
    pub standing: Option<Standing>,
}

impl Menu {
    pub fn new(standing: Standing) -> Self {
        Self { form: Form::default(), standing: Some(standing) }
    }

    pub fn start_over(&mut self) {
        self.form = Form::default();
    }

    fn own<'a>(&self, cx: &'a Context) -> Option<(&'a OwnScreen, Standing)> {
        let standing = self.standing?;
        Some((cx.session.spec.own_screen(standing.name)?, standing))
    }

    /// Whether the game draws it, on its own logical screen.
    pub fn is_own(&self, cx: &Context) -> bool {
        self.own(cx).is_some()
    }

    /// Moves the focus, or gives what was chosen, which may be by a shortcut that every menu has.
    pub fn read(&self, cx: &mut Context, input: &Input, show: Show) -> Option<Offer> {
        if input.pressed(MUTE) {
            return Some(Choice::Mute.into());
        } else if input.pressed(FULL_SCREEN) {
            return Some(Choice::FullScreen.into());
        }
        let (layout, own, mut chosen) = (Layout::of(cx), self.own(cx), None);
        let screen = if own.is_some() { cx.session.screen() } else { layout.size };
        let sounds = cx.session.run.theme().sounds;
        let reading = Reading { player: input.player(0), screen, is_mirrored: layout.way < 0.0, sounds };
        let heard = self.form.read(reading, &mut |ui| match own {
            Some((screen, standing)) => chosen = own::show(cx, ui, screen, standing).chosen.or(chosen),
            None => show(cx, ui, &mut chosen),
        });
        cx.typing = heard.typing;
        // A choice has its own sound.
        if let (Some(sound), None) = (heard.sound, chosen) {
            cx.mixer.play(sound);
        }
        chosen
    }

    /// Paints the game's own screen, and says whether there is one.
    pub fn paint_own(&self, cx: &Context, frame: &mut Frame) -> bool {
        let Some((screen, standing)) = self.own(cx) else { return false };
        let (layout, font, mut wants_hints) = (Layout::of(cx), frame.font.clone(), false);
        frame.hud();
        self.form.paint(frame, cx.session.screen(), layout.way < 0.0, &mut |ui| {
            wants_hints = own::show(cx, ui, screen, standing).wants_hints;
        });
        frame.font = font;
        frame.above_hud(layout.camera);
        let mark = frame.mark();
        if wants_hints {
            paint::footer(cx, frame, standing.stage != Screen::Title);
        } else {
            paint::notice(cx, frame);
        }
        frame.restyle(mark);
        true
    }

    pub fn paint(&self, cx: &Context, frame: &mut Frame, show: Show) {
        let layout = Layout::of(cx);
        self.form.paint(frame, layout.size, layout.way < 0.0, &mut |ui| show(cx, ui, &mut None));
    }
}

/// Sounds a choice, and does what is the same on every screen.
pub fn choose(cx: &mut Context, offer: impl Into<Offer>) -> Option<Go> {
    carry_out(cx, offer.into())
}

fn carry_out(cx: &mut Context, Offer { choice, press, .. }: Offer) -> Option<Go> {
    let sounds = cx.session.run.theme().sounds;
    cx.mixer.play(match choice {
        Choice::Go(Go::Back | Go::Title | Go::Lobby) => sounds.back,
        Choice::Set(..) => sounds.adjusted,
        _ => sounds.chosen,
    });
    if let Some(action) = press {
        let action = cx.session.spec.actions[usize::from(action)];
        cx.session.run.tap(action);
        // A second press of the same action would wait for a tick of its own.
        while cx.session.run.has_queued_input() && !cx.session.run.is_over() {
            cx.tick();
            cx.store_tick();
        }
        if cx.session.run.is_over() {
            return Some(Go::Finish);
        }
    }
    match (choice, &cx.session.spec.loads.pick) {
        (Choice::Go(go), _) => return Some(go),
        (Choice::Set(setting, value), _) => setting::change(cx, setting, value),
        (Choice::Mute, _) => {
            let muted = !cx.settings.muted;
            cx.change_settings(|settings| settings.muted = muted);
        }
        (Choice::FullScreen, _) => cx.requests.push(Request::ToggleFullScreen),
        (Choice::Pick, _) => cx.requests.push(Request::Pick),
        (Choice::Unpick, Some(pick)) => {
            pick.load.restart(None);
            cx.store.drop_passing_notice();
        }
        _ => {}
    }
    None
}

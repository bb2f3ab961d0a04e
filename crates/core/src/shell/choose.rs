//! What the engine's menus do with input.

use super::page::{Choice, Screen};
use super::phase::Phase;
use super::rebind::Capture;
use super::settings::Change;
use super::{Device, Dialog, Request, Shell};
use crate::input::{Action, BUILT_IN, Button, Key};
use crate::language::Phrase;
use crate::sim::MenuEvent;
use hotarubi_synth::Sound;

const fn shortcut(name: &'static str, keys: &[Key], buttons: &[Button]) -> Action {
    Action::new(name, Phrase::plain("")).keys(keys).buttons(buttons)
}

const PAUSE: Action = shortcut("pause", &[Key::Escape, Key::P], &[Button::Start]);
const BACK: Action = shortcut("back", &[Key::Escape, Key::Backspace], &[Button::East]);
const RETRY: Action = shortcut("retry", &[Key::R], &[Button::North]);
const MUTE: Action = shortcut("mute", &[Key::M], &[]);
const FULL_SCREEN: Action = shortcut("full-screen", &[Key::F], &[]);

/// Menus keep these bindings whatever the player rebinds, so that no one is locked out.
pub(super) fn menu_actions() -> Vec<Action> {
    [BUILT_IN, [PAUSE, BACK, RETRY, MUTE, FULL_SCREEN]].concat()
}

/// The result screen shows after the first figure and listens after the second, in seconds: the ending is
/// seen, and nothing is chosen before it can be.
pub(super) const RESULT_DELAY: f32 = 0.7;
const RESULT_DEAF: f32 = 0.9;

pub(super) const OTHER_RULES: Phrase =
    Phrase::new("That run was recorded under other rules.", "このリプレイは別のルールで記録されています。");

impl Shell {
    pub(super) fn read_menu(&mut self) {
        let (screen, page) = (self.screen(), self.page());
        let pressed = |action| self.menu_input.pressed(action);
        let is_deaf = screen == Screen::Finished && self.screen_age < RESULT_DEAF;
        // A game that binds a shortcut's key keeps it, until its result is on show.
        let is_free = |action| !self.cabinet.controls.has_taken(action);
        let can_retry = is_free(RETRY) || (screen == Screen::Finished && !is_deaf);
        let shortcut = match screen {
            Screen::Playing => {
                if pressed(PAUSE) && is_free(PAUSE) {
                    self.interrupt();
                }
                return;
            }
            Screen::Lobby if self.is_left_to_page() => return,
            Screen::Online if pressed(BACK) => return self.close_online(),
            Screen::Online => return self.steer_host(),
            Screen::Paused | Screen::Finished if pressed(RETRY) && can_retry => Some(Choice::Retry),
            _ if is_deaf => return,
            _ if pressed(MUTE) => Some(Choice::Mute),
            _ if pressed(FULL_SCREEN) => Some(Choice::FullScreen),
            Screen::Paused if pressed(PAUSE) || pressed(BACK) => Some(Choice::Resume),
            Screen::Settings | Screen::Controls if pressed(BACK) => Some(Choice::Back),
            Screen::Finished if pressed(BACK) => Some(Choice::Title),
            Screen::Title | Screen::Loading if pressed(BACK) => self.lobby.is_some().then_some(Choice::Lobby),
            Screen::Loading => return,
            Screen::Title if pressed(PAUSE) && self.device == Device::Gamepad => Some(Choice::Play(0)),
            _ => None,
        };
        if let Some(choice) = shortcut {
            return self.choose(choice);
        }
        let Some(event) = self.menu.read(&self.menu_input, page.areas()) else { return };
        match (event, page.choices()[self.menu.focus()]) {
            (MenuEvent::Moved, _) => self.mixer.play(Sound::BLIP),
            (MenuEvent::Nudged(_, step), Choice::Adjust(setting)) => self.adjust(setting, Change::By(step)),
            (MenuEvent::Nudged(..), _) => {}
            (MenuEvent::Clicked(index, at), Choice::Adjust(setting)) => {
                if let Some(change) = Change::of_click(setting, page.areas()[index], at) {
                    self.adjust(setting, change);
                }
            }
            (MenuEvent::Clicked(index, _) | MenuEvent::Chosen(index), _) => {
                self.choose(page.choices()[index])
            }
        }
    }

    fn choose(&mut self, choice: Choice) {
        let is_back = matches!(choice, Choice::Back | Choice::Title | Choice::Lobby);
        self.mixer.play(if is_back { Sound::BACK } else { Sound::SELECT });
        match choice {
            Choice::Launch(game) => self.open_game(game),
            Choice::Play(mode) | Choice::Next(mode) if self.cabinet.config.modes[mode].is_online => {
                self.open_online()
            }
            Choice::Play(mode) | Choice::Next(mode) => self.play(mode),
            Choice::Retry => self.play(self.cabinet.phase().run().mode),
            Choice::Pick => self.requests.push(Request::Pick),
            Choice::Unpick => {
                self.pick().iter().for_each(|pick| pick.load.restart(None));
                self.store.notice.take_if(|notice| notice.is_passing());
            }
            Choice::Resume => self.cabinet.resume(),
            Choice::WatchBest => {
                let recording = self.store.load_recording(&self.cabinet.best_recording_key());
                if recording.is_some_and(|recording| self.cabinet.replay(recording).is_err()) {
                    self.report_failure(OTHER_RULES, String::new());
                }
            }
            Choice::DownloadBest => {
                if let Some(recording) = self.store.load_recording(&self.cabinet.best_recording_key()) {
                    let name = format!("{}-{}-best.hotarubi", recording.0.game, recording.0.mode);
                    self.requests.push(Request::Download { name, bytes: recording.to_bytes() });
                }
            }
            Choice::Title => {
                self.leave_run();
                self.cabinet.show_title(self.seeds.bits());
            }
            Choice::Lobby => self.open_lobby(),
            Choice::Settings => self.open_settings(),
            Choice::Controls => self.dialog = Dialog::Controls { capturing: None },
            Choice::Back if self.dialog == Dialog::Settings => self.dialog = Dialog::None,
            Choice::Back => self.dialog = Dialog::Settings,
            Choice::Mute => {
                let muted = !self.settings.muted;
                self.change_settings(|settings| settings.muted = muted);
            }
            Choice::FullScreen => self.requests.push(Request::ToggleFullScreen),
            Choice::Adjust(setting) => self.adjust(setting, Change::By(1)),
            Choice::Rebind(listed) => {
                self.dialog = Dialog::Controls { capturing: Some(Capture { listed, has_refused: false }) }
            }
            Choice::ResetControls => {
                let defaults =
                    Vec::from_iter(self.cabinet.config.actions.iter().map(|action| action.binding));
                self.cabinet.retune(&mut self.store, |bindings, _| bindings.copy_from_slice(&defaults));
            }
        }
    }

    /// Stores what the run has earned, since a player who pauses may not come back.
    pub(super) fn pause(&mut self) {
        self.cabinet.keep_progress(&mut self.store);
        self.cabinet.pause();
    }

    /// A run that is given up still counts: some modes never end by themselves.
    pub(super) fn leave_run(&mut self) {
        self.cabinet.keep_progress(&mut self.store);
        if let Phase::Playing(run) | Phase::Paused(run) = self.cabinet.phase()
            && self.keeps_recordings
        {
            self.last_recording = Some(run.recording());
        }
    }

    /// A gamepad does nothing on a page, so the host is asked to move through its own screen.
    fn steer_host(&mut self) {
        for action in self.menu_input.presses().filter(|_| self.device == Device::Gamepad) {
            if action == Action::CONFIRM {
                self.requests.push(Request::PressFocused);
            } else if let Some(way) = BUILT_IN[..4].iter().position(|&way| way == action) {
                self.requests.push(Request::MoveFocus { is_forward: way >= 2 });
            }
        }
    }
}

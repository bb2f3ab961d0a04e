//! What the engine's menus do with input.

use super::cabinet::is_live;
use super::page::{Choice, Layout, Screen, Setting};
use super::phase::Phase;
use super::profile::{FULL, Settings};
use super::{Device, Dialog, Request, Shell, inspector};
use crate::input::{BUILT_IN, Binding, Button, DeviceEvent, Key, MAX_PADS, PointerPhase};
use crate::menu::MenuEvent;
use crate::{Action, Language, Menu, Phrase, Sound};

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
/// seen, and a key mashed in the last moment chooses nothing.
pub(super) const RESULT_DELAY: f32 = 0.7;
const RESULT_DEAF: f32 = 0.9;

pub(super) const OTHER_RULES: Phrase =
    Phrase::new("That run was recorded under other rules.", "このリプレイは別のルールで記録されています。");

impl Shell {
    /// Takes something that a device did. Positions are in canvas pixels.
    pub fn handle(&mut self, mut event: DeviceEvent) {
        match event {
            DeviceEvent::Key { key, down } if inspector::KEYS.contains(&key) => {
                if down {
                    self.inspector.press(key);
                }
                return;
            }
            _ if self.inspector.is_on => {}
            DeviceEvent::Key { down: true, .. } | DeviceEvent::Pointer { phase: PointerPhase::Down, .. } => {
                self.inspector.is_frozen = false;
            }
            DeviceEvent::Pad { pad, .. } if !pad.is_idle() => self.inspector.is_frozen = false,
            _ => {}
        }
        let (layout, screen) = (self.layout(), self.cabinet.screen());
        let mut on_menu = event;
        if let (DeviceEvent::Pointer { at, .. }, DeviceEvent::Pointer { at: menu_at, .. }) =
            (&mut event, &mut on_menu)
        {
            *at = super::Viewport::new(self.canvas, screen, self.cabinet.config.is_pixel_perfect)
                .to_logical(*at);
            *menu_at = layout.camera.to_world(*at, screen);
        }
        let is_capturing = matches!(self.dialog, Dialog::Controls { capturing: Some(_) });
        if is_capturing {
            self.capture(event);
        }
        // The button that brings up the engine's list of games chooses nothing from it.
        let is_deaf = is_capturing || self.is_left_to_page();
        self.note_device(event);
        if matches!(on_menu, DeviceEvent::Pointer { phase: PointerPhase::Down, at, .. } if Layout::PAUSE_BUTTON.contains(at))
        {
            self.interrupt();
        }
        self.cabinet.handle(event);
        self.menu_controls.handle(on_menu, &mut self.menu_queue);
        self.refocus();
        while !self.menu_queue.is_empty() {
            self.menu_input.begin_tick();
            while let Some(event) = self.menu_queue.pop_for(&self.menu_input) {
                self.menu_input.apply(event);
            }
            if !is_deaf {
                self.read_menu();
                self.refocus();
            }
        }
    }

    fn interrupt(&mut self) {
        if self.is_in_match() { self.open_online() } else { self.cabinet.pause() }
    }

    /// The window lost the keyboard or was hidden: all is released, and a person's run pauses.
    pub fn lose_focus(&mut self) {
        self.handle(DeviceEvent::ReleaseAll);
        if self.editing.is_some() && self.screen() == Screen::Playing {
            self.inspector.is_frozen = true;
        } else if is_live(self.cabinet.phase().run()) {
            self.cabinet.pause();
        }
        self.clock.suspend();
    }

    /// Whether a key does something now, so that the page should not act on it too.
    pub fn uses_key(&self, key: Key) -> bool {
        let binds = |binding: &Binding| binding.keys.contains(&Some(key));
        !self.is_left_to_page()
            && (self.screen() != Screen::Online || key == Key::Escape)
            && (key == Key::F3
                || (self.inspector.is_on && inspector::KEYS.contains(&key))
                || self.cabinet.controls.bindings.iter().any(binds)
                || self.menu_controls.bindings.iter().any(binds))
    }

    fn note_device(&mut self, event: DeviceEvent) {
        match event {
            DeviceEvent::Key { down: true, .. } => self.device = Device::Keyboard,
            DeviceEvent::Pointer { finger: Some(_), .. } => self.device = Device::Touch,
            DeviceEvent::Pad { slot, pad } => {
                self.pad_buttons[slot % MAX_PADS] = pad.buttons;
                if !pad.is_idle() {
                    self.device = Device::Gamepad;
                }
            }
            _ => {}
        }
    }

    /// Each screen opens with the focus on its first choice.
    pub(super) fn refocus(&mut self) {
        let screen = self.screen();
        if std::mem::replace(&mut self.shown, screen) != screen {
            (self.menu, self.screen_age) = (Menu::default(), 0.0);
        }
    }

    fn read_menu(&mut self) {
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
            Screen::Online => return,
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
            (MenuEvent::Nudged(_, step), Choice::Adjust(setting)) => self.adjust(setting, step, false),
            (MenuEvent::Nudged(..), _) => {}
            (MenuEvent::Clicked(index, at), Choice::Adjust(setting)) => {
                let value = super::paint::value_center(page.areas()[index]);
                self.adjust(setting, if at.x < value.x { -1 } else { 1 }, false);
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
            Choice::Play(mode) if self.cabinet.config.modes[mode].is_online => self.open_online(),
            Choice::Play(mode) => self.play(mode),
            Choice::Retry => self.play(self.cabinet.phase().run().mode),
            Choice::Next => self.play(self.cabinet.phase().run().mode + 1),
            Choice::Pick => self.requests.push(Request::Pick),
            Choice::Unpick => {
                self.pick().iter().for_each(|pick| pick.load.restart(None));
                self.forget_pick_notice();
            }
            Choice::Resume => self.cabinet.resume(),
            Choice::WatchBest => {
                let recording = self.store.load_recording(&self.cabinet.best_recording_key());
                if recording.is_some_and(|recording| self.cabinet.replay(recording).is_err()) {
                    self.store.notice = Some((OTHER_RULES, String::new()));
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
            Choice::Mute => self.change_settings(|settings| settings.muted = !settings.muted),
            Choice::FullScreen => self.requests.push(Request::ToggleFullScreen),
            Choice::Adjust(setting) => self.adjust(setting, 1, true),
            Choice::Rebind(listed) => self.dialog = Dialog::Controls { capturing: Some(listed) },
            Choice::ResetControls => {
                self.cabinet.controls.bindings =
                    self.cabinet.config.actions.iter().map(|action| action.binding).collect();
                self.cabinet.save_tuning(&mut self.store);
            }
        }
    }

    /// A run that is given up still counts: some modes never end by themselves.
    pub(super) fn leave_run(&mut self) {
        self.forget_pick_notice();
        if let Phase::Playing(run) | Phase::Paused(run) = self.cabinet.phase() {
            if self.keeps_recordings {
                self.last_recording = Some(run.recording());
            }
            if run.score() > 0 {
                self.cabinet.resume();
                self.cabinet.finish(&mut self.store);
            }
        }
    }

    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
        self.store.save(Settings::KEY, &self.settings);
    }

    fn adjust(&mut self, setting: Setting, step: i16, wraps: bool) {
        let turn = |value: i16, min: i16, max: i16, by: i16| match value.saturating_add(step * by) {
            _ if wraps && value >= max => min,
            next => next.clamp(min, max),
        };
        let level = |value: u8| turn(value.into(), 0, FULL.into(), 1) as u8;
        let (system, language) = (self.system, self.language());
        match setting {
            Setting::Effects => self.change_settings(|all| all.effects_volume = level(all.effects_volume)),
            Setting::Music => self.change_settings(|all| all.music_volume = level(all.music_volume)),
            Setting::Shake => self.change_settings(|all| all.shake = Some(level(all.shake(&system)))),
            Setting::Flashes => self.change_settings(|all| all.flashes = Some(!all.flashes(&system))),
            Setting::Language if language == Language::English => self.set_language(Language::Japanese),
            Setting::Language => self.set_language(Language::English),
            Setting::Dial(index) => {
                let (dial, value) = (self.cabinet.config.dials[index], &mut self.cabinet.dials[index]);
                *value = turn(*value, dial.min, dial.max, dial.step);
                self.cabinet.save_tuning(&mut self.store);
            }
        }
        self.mixer.play(Sound::GEM);
    }

    /// Gives the action that is being rebound the key or button that `event` presses.
    fn capture(&mut self, event: DeviceEvent) {
        let Dialog::Controls { capturing: Some(listed) } = self.dialog else { return };
        let config = self.cabinet.config.clone();
        let rivals = config.listed.iter().map(|action| usize::from(action.index_in(&config.actions)));
        let (target, bindings) =
            (rivals.clone().nth(listed).unwrap_or(0), &mut self.cabinet.controls.bindings);
        match event {
            DeviceEvent::Key { key, down: true } if self.menu_controls.is_down(key) => return,
            DeviceEvent::Key { key: Key::Escape, down: true }
            | DeviceEvent::Pointer { finger: Some(_), .. } => {}
            DeviceEvent::Key { key, down: true } => {
                rebind(bindings, target, rivals, key, |binding| &mut binding.keys)
            }
            DeviceEvent::Pad { slot, mut pad } => {
                pad.buttons &= !self.pad_buttons[slot % MAX_PADS];
                match pad.first_button() {
                    None => return,
                    Some(Button::Start) => {}
                    Some(button) => rebind(bindings, target, rivals, button, |binding| &mut binding.buttons),
                }
            }
            _ => return,
        }
        self.dialog = Dialog::Controls { capturing: None };
        self.cabinet.save_tuning(&mut self.store);
        self.mixer.play(Sound::SELECT);
    }
}

/// Makes `new` the target's first binding. Whoever had it gets the target's old one, so none is left empty.
fn rebind<T: Copy + PartialEq>(
    bindings: &mut [Binding],
    target: usize,
    rivals: impl Iterator<Item = usize>,
    new: T,
    places: fn(&mut Binding) -> &mut [Option<T>; 3],
) {
    let old = places(&mut bindings[target])[0];
    for rival in rivals {
        places(&mut bindings[rival])
            .iter_mut()
            .filter(|place| **place == Some(new))
            .for_each(|place| *place = old);
    }
    places(&mut bindings[target])[0] = Some(new);
}

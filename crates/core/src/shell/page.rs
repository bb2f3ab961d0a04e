//! What each of the engine's screens offers, and where.

use super::phase::Phase;
use super::{Device, Shell};
use crate::art::Camera;
use crate::math::Rect;
use glam::{Vec2, vec2};

/// The screen that the engine is showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Screen {
    /// The scene behind the list of games.
    Lobby,
    Title,
    Playing,
    Paused,
    Finished,
    Settings,
    Controls,
    /// A game waits for its files.
    Loading,
    /// The host shows its own screens for online play.
    Online,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Launch(usize),
    Play(usize),
    Resume,
    Retry,
    /// The mode that the one that was won leads to.
    Next(usize),
    Pick,
    Unpick,
    WatchBest,
    DownloadBest,
    Title,
    Lobby,
    Settings,
    Controls,
    Back,
    Mute,
    FullScreen,
    Adjust(Setting),
    /// An index into the listed actions.
    Rebind(usize),
    ResetControls,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setting {
    Effects,
    Music,
    Shake,
    Flashes,
    Language,
    Dial(usize),
}

/// Enough for a row for each of a game's actions.
const MAX_CHOICES: usize = 40;
/// The most for each of two columns.
const SPLIT_WIDTH: f32 = 455.0;

/// The menus' own space, 960 × 540 or 540 × 960, fitted into whatever logical screen the game has.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub size: Vec2,
    pub camera: Camera,
    pub is_portrait: bool,
}

impl Layout {
    pub fn new(screen: Vec2) -> Self {
        let is_portrait = screen.y > screen.x;
        let size = if is_portrait { vec2(540.0, 960.0) } else { vec2(960.0, 540.0) };
        Self { size, camera: Camera::new(size / 2.0, (screen / size).min_element()), is_portrait }
    }

    /// A point on the centre line, at its height in each layout.
    pub fn middle(&self, landscape_y: f32, portrait_y: f32) -> Vec2 {
        vec2(self.size.x / 2.0, self.pick(landscape_y, portrait_y))
    }

    pub fn pick<T>(&self, landscape: T, portrait: T) -> T {
        if self.is_portrait { portrait } else { landscape }
    }

    pub const PAUSE_BUTTON: Rect = Rect::new(vec2(28.0, 28.0), vec2(56.0, 56.0));
}

pub(super) struct Page {
    choices: [Choice; MAX_CHOICES],
    areas: [Rect; MAX_CHOICES],
    len: usize,
    /// Whether a column that is too long is cut in two, rather than packed closer.
    may_split: bool,
}

impl Page {
    pub fn choices(&self) -> &[Choice] {
        &self.choices[..self.len]
    }

    pub fn areas(&self) -> &[Rect] {
        &self.areas[..self.len]
    }

    pub fn choice_at(&self, at: Vec2) -> Option<Choice> {
        self.areas().iter().position(|area| area.contains(at)).map(|index| self.choices[index])
    }

    fn add(&mut self, choice: Choice, center: Vec2, size: Vec2) {
        (self.choices[self.len], self.areas[self.len]) = (choice, Rect::new(center, size));
        self.len += 1;
    }

    /// Stacks choices down from `top`, no further than `bottom`. Returns the next free y.
    fn column(
        &mut self,
        choices: impl Iterator<Item = Choice> + Clone,
        top: Vec2,
        bottom: f32,
        size: Vec2,
    ) -> f32 {
        let count = choices.clone().count().max(1);
        let is_split = self.may_split && count as f32 * size.y > bottom - top.y;
        let (rows, width) =
            if is_split { (count.div_ceil(2), size.x.min(SPLIT_WIDTH)) } else { (count, size.x) };
        let pitch = ((bottom - top.y) / rows as f32).min(size.y + 9.0);
        for (place, choice) in choices.enumerate() {
            let across = if is_split { ((place / rows) as f32 - 0.5) * (width + 9.0) } else { 0.0 };
            let down = ((place % rows) as f32 + 0.5) * pitch;
            self.add(choice, top + vec2(across, down), vec2(width, size.y.min(pitch - 4.0)));
        }
        top.y + rows as f32 * pitch
    }

    /// Shares a row's width between the choices.
    fn row(&mut self, choices: &[Choice], center: Vec2, size: Vec2) {
        let pitch = (size.x + 9.0) / choices.len() as f32;
        for (place, &choice) in choices.iter().enumerate() {
            let offset = (place as f32 - (choices.len() - 1) as f32 / 2.0) * pitch;
            self.add(choice, center + vec2(offset, 0.0), vec2(pitch - 9.0, size.y));
        }
    }
}

impl Shell {
    pub(super) fn layout(&self) -> Layout {
        Layout::new(self.cabinet.screen())
    }

    pub(super) fn page(&self) -> Page {
        let (layout, config, screen) = (self.layout(), &self.cabinet.config, self.screen());
        // A phone on its side shows the menus at under two thirds of their size.
        let is_low = self.has_finger_layout && !layout.is_portrait;
        let mut page = Page {
            choices: [Choice::Back; MAX_CHOICES],
            areas: [Rect::default(); MAX_CHOICES],
            len: 0,
            may_split: is_low,
        };
        let button =
            if is_low { vec2(250.0, 58.0) } else { layout.pick(vec2(290.0, 42.0), vec2(440.0, 60.0)) };
        let (top, bottom) = (layout.middle(204.0, 360.0), layout.pick(452.0, 740.0));
        let lobby = self.lobby.is_some().then_some(Choice::Lobby);
        let wide = vec2(layout.pick(520.0, 490.0), if is_low { 70.0 } else { layout.pick(52.0, 60.0) });
        match screen {
            Screen::Playing | Screen::Loading | Screen::Online => return page,
            Screen::Lobby if self.is_left_to_page() => return page,
            Screen::Lobby => {
                let games = (0..self.games.len()).map(Choice::Launch);
                page.column(games.chain([Choice::Settings]), top, layout.size.y - 24.0, button);
            }
            Screen::Title => {
                let modes = (0..config.modes.len()).map(Choice::Play);
                let pick = if self.has_picked() { Choice::Unpick } else { Choice::Pick };
                page.column(
                    modes
                        .chain(config.loads.pick.is_some().then_some(pick))
                        .chain([Choice::Settings])
                        .chain(lobby),
                    top + vec2(0.0, 16.0),
                    bottom,
                    button,
                );
            }
            Screen::Paused => {
                let choices = [Choice::Resume, Choice::Retry, Choice::Settings, Choice::Title];
                page.column(choices.into_iter().chain(lobby), top - vec2(0.0, 30.0), bottom, button);
            }
            Screen::Finished => {
                let (size, step) = (vec2(430.0, button.y), vec2(0.0, button.y + 9.0));
                let mut at = layout.middle(350.0, 610.0);
                let run = self.run();
                match config.sequel_of(run.mode) {
                    Some(next) if run.outcome() == crate::Outcome::Won => {
                        page.row(&[Choice::Next(next), Choice::Retry], at, size)
                    }
                    _ => page.row(&[Choice::Retry], at, size),
                }
                if matches!(self.cabinet.phase(), Phase::Finished(summary, _) if summary.has_best_recording) {
                    at += step;
                    page.row(&[Choice::WatchBest, Choice::DownloadBest], at, size);
                }
                page.row(
                    &[Choice::Title, Choice::Lobby][..1 + usize::from(lobby.is_some())],
                    at + step,
                    size,
                );
            }
            Screen::Settings => {
                let common =
                    [Setting::Effects, Setting::Music, Setting::Shake, Setting::Flashes, Setting::Language];
                let rows =
                    common.into_iter().chain((0..config.dials.len()).map(Setting::Dial)).map(Choice::Adjust);
                let end = page.column(rows, layout.middle(104.0, 190.0), layout.size.y - 90.0, wide);
                let can_rebind = self.game.is_some() && self.device != Device::Touch;
                let last = &[Choice::Controls, Choice::Back][usize::from(!can_rebind)..];
                page.row(last, vec2(top.x, end + wide.y / 2.0 + 8.0), wide);
            }
            Screen::Controls => {
                let rows = (0..config.listed.len()).map(Choice::Rebind);
                let end = page.column(rows, layout.middle(104.0, 190.0), layout.size.y - 114.0, wide);
                page.row(&[Choice::ResetControls, Choice::Back], vec2(top.x, end + wide.y / 2.0 + 8.0), wide);
            }
        }
        if matches!(screen, Screen::Lobby | Screen::Title | Screen::Paused) {
            let side = button.y.min(56.0);
            let corner =
                &[Choice::Mute, Choice::FullScreen][..2 - usize::from(self.system.lacks_full_screen)];
            let size = vec2(corner.len() as f32 * (side + 9.0) - 9.0, side);
            page.row(corner, vec2(layout.size.x - size.x / 2.0 - 16.0, side / 2.0 + 16.0), size);
        }
        page
    }
}

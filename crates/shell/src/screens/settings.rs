//! Volumes, comfort, language and the game's own dials.

use super::page::Page;
use crate::devices::Device;
use crate::host::Screen;
use crate::play::{Context, Session};
use crate::stored::FULL;
use crate::ui::{Button, Buttons, Choice, Go, menu, paint, words};
use hotarubi_core::host::MenuEvent;
use hotarubi_core::math::PI;
use hotarubi_core::palette::{GREY, ORANGE, WHITE};
use hotarubi_core::{Input, Language, Menu, Phrase, Rect, Sound, Vec2, vec2};

#[derive(Clone, Copy)]
enum Setting {
    Effects,
    Music,
    Shake,
    Flashes,
    Language,
    Dial(usize),
}

/// The rows that every game has. Its dials follow.
const COMMON: [(Setting, Phrase); 5] = [
    (Setting::Effects, Phrase::new("Sound effects", "効果音")),
    (Setting::Music, Phrase::new("Music", "音楽")),
    (Setting::Shake, Phrase::new("Screen shake", "画面の揺れ")),
    (Setting::Flashes, Phrase::new("Flashes", "フラッシュ")),
    (Setting::Language, Phrase::new("Language / 言語", "言語 / Language")),
];

fn setting_in(row: usize) -> Setting {
    COMMON.get(row).map_or_else(|| Setting::Dial(row - COMMON.len()), |common| common.0)
}

/// From the middle of a value to each of its arrows, and from one segment of a level to the next.
const ARROW_OFFSET: f32 = 100.0;
const SEGMENT_PITCH: f32 = 16.0;
/// A click counts as on an arrow this far past it.
const ARROW_REACH: f32 = 28.0;

fn value_center(row: Rect) -> Vec2 {
    vec2(row.max().x - 124.0, row.center.y)
}

#[derive(Clone, Copy)]
enum Change {
    /// So many steps.
    By(i16),
    /// For a level.
    To(u8),
}

impl Change {
    /// What a click in a row asks for. On the label of a number, it asks for nothing.
    fn of_click(setting: Setting, row: Rect, at: Vec2) -> Option<Self> {
        let offset = at.x - value_center(row).x;
        let segment = offset / SEGMENT_PITCH + f32::from(FULL) / 2.0;
        match setting {
            Setting::Flashes | Setting::Language => Some(Self::By(1)),
            _ if offset < -ARROW_OFFSET - ARROW_REACH => None,
            Setting::Effects | Setting::Music | Setting::Shake
                if (0.0..f32::from(FULL)).contains(&segment) =>
            {
                Some(Self::To(segment as u8 + 1))
            }
            _ => Some(Self::By(if offset < 0.0 { -1 } else { 1 })),
        }
    }

    fn level(self, level: u8) -> u8 {
        match self {
            Self::By(steps) => (i16::from(level) + steps).clamp(0, FULL.into()) as u8,
            Self::To(level) => level,
        }
    }
}

#[derive(Default)]
pub struct SettingsPage {
    menu: Menu,
}

fn buttons(cx: &Context) -> Buttons {
    let mut buttons = Buttons::new(cx);
    let dials = cx.session.spec.dials.iter().map(|dial| dial.label);
    for (row, label) in COMMON.iter().map(|common| common.1).chain(dials).enumerate() {
        buttons.add(Choice::Row(row), label);
    }
    let last_row = buttons.list(90.0);
    if cx.game.is_some() && cx.hands.device != Device::Touch {
        buttons.go(Go::Controls, words::CONTROLS);
    }
    if cx.game.is_some() && !cx.session.spec.slot_kinds.0.is_empty() {
        buttons.go(Go::Saves, words::SAVES);
    }
    buttons.go(Go::Back, words::BACK);
    buttons.row(last_row, buttons.wide_size());
    buttons
}

fn adjust(cx: &mut Context, setting: Setting, change: Change) {
    let (system, seen) = (cx.system, cx.settings.clone());
    match setting {
        // Whoever sets a volume wants to hear it.
        Setting::Effects => cx.change_settings(|all| {
            all.effects_volume = change.level(seen.effects_volume);
            all.muted = false;
        }),
        Setting::Music => cx.change_settings(|all| {
            all.music_volume = change.level(seen.music_volume);
            all.muted = false;
        }),
        Setting::Shake => cx.change_settings(|all| all.shake = Some(change.level(seen.shake(&system)))),
        Setting::Flashes => cx.change_settings(|all| all.flashes = Some(!seen.flashes(&system))),
        Setting::Language if cx.language() == Language::English => cx.set_language(Language::Japanese),
        Setting::Language => cx.set_language(Language::English),
        Setting::Dial(index) => {
            let (dial, Change::By(steps)) = (cx.session.spec.dials[index], change) else { return };
            let value = cx.session.dials[index].saturating_add(steps * dial.step).clamp(dial.min, dial.max);
            cx.session.retune(&mut cx.store, |_, dials| dials[index] = value);
        }
    }
    cx.mixer.play(Sound::GEM);
}

fn paint_setting(cx: &mut Context, setting: Setting, Button { label, area, is_focused, .. }: Button) {
    let (settings, language, center) = (&cx.settings, cx.language(), value_center(area));
    let Session { frame, spec, dials, .. } = &mut cx.session;
    paint::row(frame, area, label, is_focused);
    for (side, angle) in [(-ARROW_OFFSET, PI), (ARROW_OFFSET, 0.0)] {
        frame.polygon(center + vec2(side, 0.0), 8.0, 3, if is_focused { WHITE } else { GREY }).rotate(angle);
    }
    let is_muted = settings.muted && matches!(setting, Setting::Effects | Setting::Music);
    let mut level = |level: u8| {
        for step in 0..FULL {
            let color = if step < level { spec.accent } else { GREY.alpha(0.25) };
            let at = center + vec2((f32::from(step) - 4.5) * SEGMENT_PITCH, 0.0);
            frame.rect(at, vec2(11.0, 16.0), if is_muted { color.alpha(0.15) } else { color }).round(2.0);
        }
        if is_muted {
            let word = Phrase::new("Muted", "ミュート中").get(language);
            frame.text(center, word).size(18.0).color(ORANGE).center().bold().outline(3.0);
        }
    };
    let text = match setting {
        Setting::Effects => return level(settings.effects_volume),
        Setting::Music => return level(settings.music_volume),
        Setting::Shake => return level(settings.shake(&cx.system)),
        Setting::Flashes if settings.flashes(&cx.system) => {
            frame.text(center, Phrase::new("On", "オン").get(language))
        }
        Setting::Flashes => frame.text(center, Phrase::new("Off", "オフ").get(language)),
        Setting::Language => {
            frame.text(center, if language == Language::Japanese { "日本語" } else { "English" })
        }
        Setting::Dial(dial) => frame.text(center, format_args!("{} {}", dials[dial], spec.dials[dial].unit)),
    };
    text.size(18.0).center().bold();
}

impl Page for SettingsPage {
    fn screen(&self) -> Screen {
        Screen::Settings
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        if input.pressed(menu::BACK) {
            return menu::go(cx, Go::Back);
        }
        let buttons = buttons(cx);
        let event = menu::event(cx, input, &mut self.menu, &buttons)?;
        match (event, buttons.choice(self.menu.focus())) {
            (MenuEvent::Nudged(_, step), Choice::Row(row)) => adjust(cx, setting_in(row), Change::By(step)),
            (MenuEvent::Clicked(index, at), Choice::Row(row)) => {
                let setting = setting_in(row);
                adjust(cx, setting, Change::of_click(setting, buttons.areas()[index], at)?);
            }
            (MenuEvent::Chosen(_), Choice::Row(row)) => adjust(cx, setting_in(row), Change::By(1)),
            (MenuEvent::Chosen(_) | MenuEvent::Clicked(..), choice) => return menu::choose(cx, choice),
            (MenuEvent::Moved | MenuEvent::Nudged(..), _) => {}
        }
        None
    }

    fn paint(&self, cx: &mut Context) {
        paint::dialog(cx, words::SETTINGS, 58.0, 120.0);
        for button in buttons(cx).iter(self.menu) {
            match button.choice {
                Choice::Row(row) => paint_setting(cx, setting_in(row), button),
                _ => paint::button(cx, button),
            }
        }
        paint::notice(cx);
    }

    fn uncover(&mut self, _: &mut Context) {
        self.menu = Menu::default();
    }
}

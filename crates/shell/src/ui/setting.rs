//! The rows of the settings, and what a change to one does.

use super::choice::Setting;
use crate::play::Context;
use crate::stored::FULL;
use hotarubi_core::{Phrase, Ui, vec2};

/// Gives a new level, or a step.
pub fn show(cx: &Context, ui: &mut Ui, setting: Setting, name: Phrase) -> Option<i32> {
    let (settings, session) = (&cx.settings, &cx.session);
    let mut level = |level: u8, is_volume: bool| {
        let is_muted = is_volume && settings.muted;
        let accent = session.spec.accent;
        if let Some(frame) = ui.frame().filter(|_| is_muted) {
            frame.accent = accent.alpha(0.3);
        }
        let wanted = ui.slider(name, level.into(), 0..=FULL.into());
        let (area, way) = (ui.last_area(), ui.way());
        let unit = ui.screen().size.min_element() / 540.0;
        if let Some(frame) = ui.frame().filter(|_| is_muted) {
            frame.accent = accent;
            let (at, color) =
                (area.center + vec2((area.size.x / 2.0 - 124.0 * unit) * way, 0.0), frame.colors().warning);
            let word = frame.text(at, Phrase::new("Muted", "ミュート中"));
            word.size(18.0 * unit).color(color).center().bold().outline(3.0 * unit);
        }
        wanted
    };
    match setting {
        Setting::Effects => level(settings.effects_volume, true),
        Setting::Music => level(settings.music_volume, true),
        Setting::Shake => level(settings.shake(&cx.system), false),
        Setting::Flashes => ui.toggle(name, settings.flashes(&cx.system)).map(i32::from),
        // Whoever cannot read the row will click anywhere on it.
        Setting::Language => ui.stepper(name, cx.locale().name()).or(ui.was_clicked().then_some(1)),
        Setting::Dial(dial) => {
            ui.stepper(name, format_args!("{} {}", session.dials[dial], session.spec.dials[dial].unit))
        }
    }
}

pub fn change(cx: &mut Context, setting: Setting, value: i32) {
    let level = value as u8;
    match setting {
        // Whoever sets a volume wants to hear it.
        Setting::Effects | Setting::Music => cx.change_settings(|all| {
            *(if setting == Setting::Music { &mut all.music_volume } else { &mut all.effects_volume }) =
                level;
            all.muted = false;
        }),
        Setting::Shake => cx.change_settings(|all| all.shake = Some(level)),
        Setting::Flashes => cx.change_settings(|all| all.flashes = Some(value > 0)),
        Setting::Language => {
            let (languages, now) = (cx.session.spec.languages, cx.locale().code());
            let place = languages.offered().position(|locale| locale.code() == now).unwrap_or(0);
            let next = (place as i32 + value).rem_euclid(languages.offered().count() as i32);
            cx.set_language(languages.offered().nth(next as usize).unwrap_or_default().code());
        }
        Setting::Dial(index) => {
            let dial = cx.session.spec.dials[index];
            let value =
                cx.session.dials[index].saturating_add(value as i16 * dial.step).clamp(dial.min, dial.max);
            cx.session.retune(&mut cx.store, |_, dials| dials[index] = value);
        }
    }
}

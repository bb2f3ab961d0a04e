//! Draws the engine's screens over the game.

use super::cabinet::is_live;
use super::choose::RESULT_DELAY;
use super::notice::Tone;
use super::page::{Choice, Layout, Screen, Setting};
use super::phase::{Phase, Summary};
use super::profile::FULL;
use super::settings::{ARROW_OFFSET, SEGMENT_PITCH, value_center};
use super::{Device, Shell, hints};
use crate::art::Color;
use crate::art::palette::{BLACK, GOLD, GREEN, GREY, NIGHT, ORANGE, RED, WHITE};
use crate::draw::Frame;
use crate::game::{Figure, Outcome, Sequel};
use crate::language::{Language, Phrase};
use crate::math::{Blend, Ease, PI, Rect, sin};
use glam::{Vec2, vec2};

const BEST: Phrase = Phrase::new("BEST", "ベスト");
/// A game fades in over this many seconds.
const FADE_IN: f32 = 0.35;
/// A mode's button this wide has its best within it, and not beside it.
const WIDE_BUTTON: f32 = 400.0;
/// Large enough to cover any margin.
const EVERYWHERE: Vec2 = Vec2::splat(20_000.0);

fn label(choice: Choice) -> Phrase {
    match choice {
        Choice::Resume => Phrase::new("RESUME", "つづける"),
        Choice::Retry => Phrase::new("RETRY", "もう一度"),
        Choice::Next(_) => Phrase::new("NEXT STAGE", "次のステージ"),
        Choice::Unpick => Phrase::new("REMOVE MY FILE", "ファイルをはずす"),
        Choice::WatchBest => Phrase::new("WATCH BEST", "ベストを再生"),
        Choice::DownloadBest => Phrase::new("DOWNLOAD BEST", "ベストを保存"),
        Choice::Title => Phrase::new("TITLE", "タイトルへ"),
        Choice::Lobby => Phrase::new("ALL GAMES", "ゲーム一覧へ"),
        Choice::Settings => Phrase::new("SETTINGS", "設定"),
        Choice::Controls => Phrase::new("CONTROLS", "操作設定"),
        Choice::Back => Phrase::new("BACK", "もどる"),
        Choice::ResetControls => Phrase::new("RESET", "元にもどす"),
        Choice::Adjust(Setting::Effects) => Phrase::new("Sound effects", "効果音"),
        Choice::Adjust(Setting::Music) => Phrase::new("Music", "音楽"),
        Choice::Adjust(Setting::Shake) => Phrase::new("Screen shake", "画面の揺れ"),
        Choice::Adjust(Setting::Flashes) => Phrase::new("Flashes", "フラッシュ"),
        Choice::Adjust(Setting::Language) => Phrase::new("Language / 言語", "言語 / Language"),
        _ => Phrase::default(),
    }
}

impl Shell {
    pub(super) fn paint(&mut self) {
        let (screen, layout) = (self.screen(), self.layout());
        if screen == Screen::Playing {
            self.paint_play(layout);
        } else if !self.is_left_to_page() && !matches!(screen, Screen::Loading | Screen::Online) {
            self.paint_menu(screen, layout);
        }
        self.paint_editing(layout);
        if self.inspector.is_on {
            self.paint_inspector(layout);
        }
        if self.cabinet_age < FADE_IN {
            let frame = &mut self.cabinet.frame;
            frame.overlay(layout.camera);
            frame.rect(layout.size / 2.0, EVERYWHERE, BLACK.alpha(1.0 - self.cabinet_age / FADE_IN));
        }
    }

    fn paint_play(&mut self, layout: Layout) {
        let (run, cabinet_screen) = (self.cabinet.phase().run(), self.cabinet.screen());
        let (is_live, is_replay, is_new) = (is_live(run), run.playback.is_some(), run.ticks() < 180);
        let super::Cabinet { frame, controls, config, count_in, .. } = &mut self.cabinet;
        if is_live && self.device == Device::Touch {
            frame.overlay(crate::Camera::new(cabinet_screen / 2.0, 1.0));
            hints::touch_controls(frame, config, controls, is_new);
        }
        frame.overlay(layout.camera);
        if is_live || is_replay {
            let center = Layout::PAUSE_BUTTON.center;
            frame.rect(center, Vec2::splat(34.0), NIGHT.alpha(0.6)).round(9.0);
            for side in [-4.5, 4.5] {
                frame.rect(center + vec2(side, 0.0), vec2(4.5, 15.0), WHITE.alpha(0.7)).round(1.5);
            }
        }
        if is_replay {
            let (text, pulse) =
                (frame.say(Phrase::new("REPLAY", "リプレイ")), 0.7 + 0.3 * sin(frame.time() * 4.0));
            // Below the pause button, since games keep the other corners for themselves.
            let at = vec2(24.0, 78.0);
            frame.rect(at + vec2(40.0, 0.0), vec2(106.0, 28.0), NIGHT.alpha(0.8)).round(9.0);
            frame.circle(at, 6.0, RED.alpha(pulse)).glow(1.0);
            frame.text(at + vec2(16.0, 0.0), text).size(16.0).bold().outline(2.0);
        }
        if *count_in > 0.0 {
            // Clear of the middle, where the player is looking for their place.
            let (left, at) = (3.0 * *count_in / config.count_in, layout.middle(116.0, 210.0));
            let swell = if self.system.reduced_motion { 0.0 } else { left.fract() * left.fract() };
            frame.circle(at, 34.0, NIGHT.alpha(0.7));
            frame.ring(at, 34.0 + 8.0 * swell, 2.5, config.accent).glow(0.6);
            frame.text(at, (left.ceil() as u32).clamp(1, 3)).size(42.0).center().bold();
        }
    }

    fn paint_menu(&mut self, screen: Screen, layout: Layout) {
        let age = self.screen_age - if screen == Screen::Finished { RESULT_DELAY } else { 0.0 };
        if age < 0.0 {
            return;
        }
        let (page, config) = (self.page(), self.cabinet.config.clone());
        let is_title = matches!(screen, Screen::Lobby | Screen::Title);
        let rise = if self.system.reduced_motion { 0.0 } else { 1.0 - Ease::OutCubic.apply(age / 0.25) };
        let frame = &mut self.cabinet.frame;
        frame.overlay(layout.camera);
        frame.rect(
            layout.size / 2.0,
            EVERYWHERE,
            NIGHT.blend(BLACK, 0.5).alpha(if is_title { config.title_veil } else { 0.8 }),
        );
        frame.overlay(crate::Camera::new(layout.camera.center - vec2(0.0, 12.0 * rise), layout.camera.zoom));
        match (screen, self.cabinet.phase()) {
            (Screen::Finished, &Phase::Finished(summary, _)) => self.paint_result(summary, layout, age),
            (Screen::Lobby | Screen::Title, _) => {
                let (frame, width) = (&mut self.cabinet.frame, layout.size.x - 60.0);
                heading(frame, layout.middle(112.0, 200.0), config.title, 84.0, config.accent, width);
                let tagline = frame.say(config.tagline);
                frame
                    .text(layout.middle(178.0, 280.0), tagline)
                    .size(layout.pick(19.0, 22.0))
                    .center()
                    .wrap(width)
                    .outline(2.5);
            }
            _ => {
                let (text, at) = match screen {
                    Screen::Paused => (Phrase::new("PAUSED", "ポーズ"), layout.middle(112.0, 230.0)),
                    Screen::Controls => (label(Choice::Controls), layout.middle(58.0, 120.0)),
                    _ => (label(Choice::Settings), layout.middle(58.0, 120.0)),
                };
                heading(&mut self.cabinet.frame, at, text, 46.0, config.accent, layout.size.x - 60.0);
            }
        }
        for (index, (&choice, &area)) in page.choices().iter().zip(page.areas()).enumerate() {
            self.paint_choice(choice, area, index == self.menu.focus());
        }
        let notice = self.store.notice.as_ref().filter(|_| !self.launch.bot);
        let unused =
            if screen == Screen::Paused { config.modes[self.run().mode].unused_actions } else { &[] };
        let capture = self.capturing();
        let super::Cabinet { frame, controls, .. } = &mut self.cabinet;
        if let Some(notice) = notice.filter(|notice| notice.is_passing()) {
            // In place of the hints, where it covers nothing that the file has changed.
            let color = if notice.tone == Tone::Success { GREEN } else { ORANGE };
            let at = layout.middle(layout.size.y - 44.0, layout.size.y - 110.0);
            let text = frame.text(at, notice.text(frame.language));
            text.size(layout.pick(16.0, 19.0)).color(color).center().wrap(layout.size.x - 40.0).outline(3.0);
            return;
        }
        match (screen, capture) {
            (Screen::Title | Screen::Paused, _) => {
                hints::controls(frame, layout, &config, &controls.bindings, unused, self.device)
            }
            (Screen::Finished, _) => hints::retry(frame, layout, self.device),
            (_, Some(_)) => hints::capture(frame, layout, self.device),
            _ => {}
        }
        if let Some(notice) = notice {
            let text = frame.text(vec2(16.0, 22.0), notice.text(frame.language));
            text.size(layout.pick(14.0, 17.0)).color(ORANGE).wrap(layout.size.x - 170.0).outline(2.0);
        }
    }

    fn paint_result(&mut self, summary: Summary, layout: Layout, age: f32) {
        let mode = &self.cabinet.config.modes[self.cabinet.phase().run().mode];
        let (best, frame) = (self.cabinet.bests.get(mode), &mut self.cabinet.frame);
        let (verdict, color) = match summary.outcome {
            Outcome::Won => (self.cabinet.config.victory, GREEN),
            Outcome::Lost => (Phrase::new("GAME OVER", "ゲームオーバー"), RED),
            Outcome::Playing => (Phrase::new("END OF REPLAY", "リプレイ終了"), GREY),
        };
        heading(frame, layout.middle(62.0, 160.0), verdict, 58.0, color, layout.size.x - 60.0);
        let kind = frame.say(match summary.figure {
            Figure::Count(_) => Phrase::new("SCORE", "スコア"),
            Figure::Time(_) => Phrase::new("TIME", "タイム"),
        });
        frame
            .text(layout.middle(118.0, 236.0), kind)
            .size(layout.pick(15.0, 18.0))
            .color(GREY)
            .center()
            .spacing(0.1);
        let score = frame.text(layout.middle(156.0, 280.0), format_args!("{:#}", summary.figure));
        score.size(54.0).center().bold().glow(0.3).fit(layout.size.x - 60.0);
        let at = layout.middle(204.0, 335.0);
        if summary.is_new_best {
            let text = frame.say(Phrase::new("NEW BEST!", "ベスト更新！"));
            frame
                .text(at, text)
                .size(22.0)
                .color(GOLD)
                .center()
                .bold()
                .spacing(0.15)
                .glow(0.7 + 0.3 * sin(age * 6.0));
        } else if summary.was_slowed {
            let text =
                frame.say(Phrase::new("A slowed run is no best.", "スロー中の記録はベストになりません。"));
            frame.text(at, text).size(19.0).color(GREY).center();
        } else if let Some(best) = best {
            let text = frame.say(BEST);
            frame.text(at, format_args!("{text} {best:#}")).size(19.0).color(GREY).center();
        }
        let count = summary.report.lines.iter().flatten().count();
        let across = count.min(layout.pick(4, 2));
        for (index, &(label, figure)) in summary.report.lines.iter().flatten().enumerate() {
            let (row, pitch) = (index / across, layout.pick(170.0, 220.0));
            let column = (index % across) as f32 - ((count - row * across).min(across) - 1) as f32 / 2.0;
            let (at, label) =
                (layout.middle(252.0, 404.0) + vec2(column * pitch, row as f32 * 84.0), frame.say(label));
            frame
                .text(at, label)
                .size(layout.pick(15.0, 18.0))
                .color(GREY)
                .center()
                .spacing(0.1)
                .fit(pitch - 14.0);
            frame.text(at + vec2(0.0, 29.0), figure).size(27.0).center().bold().fit(pitch - 14.0);
        }
    }

    fn paint_choice(&mut self, choice: Choice, area: Rect, is_focused: bool) {
        let (config, language) = (self.cabinet.config.clone(), self.language());
        let (capture, sequel) = (self.capturing(), config.modes[self.run().mode].sequel);
        let (middle, is_for_fingers) = (self.layout().size.x / 2.0, self.has_finger_layout);
        let (frame, accent) = (&mut self.cabinet.frame, config.accent);
        match choice {
            Choice::Launch(game) => {
                frame.accent = self.games[game].config.accent;
                frame.button(area, self.games[game].config.title.get(language), is_focused);
                frame.accent = accent;
            }
            Choice::Play(mode) => {
                let (mode, best) =
                    (config.modes[mode].label.get(language), self.cabinet.bests.get(&config.modes[mode]));
                let Some(best) = best else { return frame.button(area, mode, is_focused) };
                let best = format_args!("{} {best:#}", BEST.get(language));
                if area.size.x < WIDE_BUTTON {
                    frame.button(area, mode, is_focused);
                    let side = if area.center.x < middle - 1.0 { -1.0 } else { 1.0 };
                    let beside = area.center + vec2(side * (area.size.x / 2.0 + 16.0), 0.0);
                    let text = frame.text(beside, best).size(if is_for_fingers { 21.0 } else { 15.0 });
                    let text = text.color(GOLD).outline(2.0).fit(190.0);
                    if side < 0.0 {
                        text.right();
                    }
                } else {
                    let (inset, width) = (vec2(area.size.x / 2.0 - 18.0, 0.0), area.size.x - 48.0);
                    frame.panel(area, accent, is_focused);
                    frame.text(area.center - inset, mode).size(22.0).bold().spacing(0.06).fit(0.56 * width);
                    frame.text(area.center + inset, best).size(20.0).color(GOLD).right().fit(0.44 * width);
                }
            }
            Choice::Next(mode) if sequel != Some(Sequel::Next) => {
                frame.button(area, config.modes[mode].label.get(language), is_focused)
            }
            Choice::Pick => frame.button(
                area,
                config.loads.pick.as_ref().map_or("", |pick| pick.label.get(language)),
                is_focused,
            ),
            Choice::Mute | Choice::FullScreen => {
                frame.panel(area, accent, is_focused);
                match choice {
                    Choice::Mute => speaker(frame, area.center, self.settings.muted),
                    _ => corners(frame, area.center),
                }
            }
            Choice::Adjust(setting) => self.paint_setting(setting, area, is_focused),
            Choice::Rebind(listed) => {
                let action = config.listed[listed];
                row(frame, area, action.label, is_focused);
                let end = vec2(area.max().x - 16.0, area.center.y);
                if let Some(capture) = capture.filter(|capture| capture.listed == listed) {
                    let (text, color) = match capture.has_refused {
                        true => (Phrase::new("That key is reserved", "そのキーは使えません"), ORANGE),
                        false => (Phrase::new("Press a key or button", "キーかボタンを押す"), GOLD),
                    };
                    frame.text(end, text.get(language)).size(17.0).color(color).right();
                } else {
                    let binding =
                        &self.cabinet.controls.bindings[usize::from(action.index_in(&config.actions))];
                    hints::caps_ending_at(frame, end, binding, self.device);
                }
            }
            _ => frame.button(area, label(choice).get(language), is_focused),
        }
    }

    fn paint_setting(&mut self, setting: Setting, area: Rect, is_focused: bool) {
        let (settings, language, center) = (&self.settings, self.language(), value_center(area));
        let super::Cabinet { frame, config, dials, .. } = &mut self.cabinet;
        let name = if let Setting::Dial(dial) = setting {
            config.dials[dial].label
        } else {
            label(Choice::Adjust(setting))
        };
        row(frame, area, name, is_focused);
        for (side, angle) in [(-ARROW_OFFSET, PI), (ARROW_OFFSET, 0.0)] {
            frame
                .polygon(center + vec2(side, 0.0), 8.0, 3, if is_focused { WHITE } else { GREY })
                .rotate(angle);
        }
        let is_muted = settings.muted && matches!(setting, Setting::Effects | Setting::Music);
        let mut level = |level: u8| {
            for step in 0..FULL {
                let color = if step < level { config.accent } else { GREY.alpha(0.25) };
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
            Setting::Shake => return level(settings.shake(&self.system)),
            Setting::Flashes if settings.flashes(&self.system) => {
                frame.text(center, Phrase::new("On", "オン").get(language))
            }
            Setting::Flashes => frame.text(center, Phrase::new("Off", "オフ").get(language)),
            Setting::Language => {
                frame.text(center, if language == Language::Japanese { "日本語" } else { "English" })
            }
            Setting::Dial(dial) => {
                frame.text(center, format_args!("{} {}", dials[dial], config.dials[dial].unit))
            }
        };
        text.size(18.0).center().bold();
    }
}

fn heading(frame: &mut Frame, at: Vec2, text: Phrase, size: f32, color: Color, width: f32) {
    let (text, font) = (frame.say(text), frame.font.clone());
    let style = frame.text(at, text).size(size).color(color).center().spacing(0.1).glow(1.0).fit(width);
    match font {
        Some(font) => style.font(&font),
        None => style.bold(),
    };
}

fn row(frame: &mut Frame, area: Rect, name: Phrase, is_focused: bool) {
    frame.panel(area, frame.accent, is_focused);
    let (at, name) = (vec2(area.min().x + 18.0, area.center.y), frame.say(name));
    frame.text(at, name).size((area.size.y * 0.6).min(19.0)).fit(area.size.x - 270.0);
}

fn speaker(frame: &mut Frame, center: Vec2, is_muted: bool) {
    let color = if is_muted { GREY } else { WHITE };
    frame.rect(center + vec2(-9.0, 0.0), vec2(6.0, 8.0), color);
    frame.polygon(center + vec2(-4.0, 0.0), 10.0, 3, color).rotate(PI);
    let strokes = match is_muted {
        true => [(vec2(5.0, -4.0), vec2(13.0, 4.0)), (vec2(5.0, 4.0), vec2(13.0, -4.0))],
        false => [(vec2(6.0, -3.0), vec2(6.0, 3.0)), (vec2(11.0, -7.0), vec2(11.0, 7.0))],
    };
    for (from, to) in strokes {
        frame.capsule(center + from, center + to, 2.2, if is_muted { RED } else { WHITE });
    }
}

fn corners(frame: &mut Frame, center: Vec2) {
    for way in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)] {
        let corner = center + way * 9.0;
        frame.capsule(corner, corner - way * vec2(5.0, 0.0), 2.2, WHITE);
        frame.capsule(corner, corner - way * vec2(0.0, 5.0), 2.2, WHITE);
    }
}

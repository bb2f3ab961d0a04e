//! A finished run's result, over what is left of it.

use super::page::Page;
use crate::host::{Pending, Request, Screen};
use crate::play::{Context, Session};
use crate::stored::{best_recording_key, best_slots_key};
use crate::ui::{Buttons, Choice, Go, Layout, hints, menu, paint, words};
use hotarubi_core::host::{Figure, Sequel, Suspended};
use hotarubi_core::math::sin;
use hotarubi_core::palette::{GOLD, GREEN, GREY, RED};
use hotarubi_core::{Input, Menu, Outcome, Phrase, Recording, Report, vec2};

/// The result shows after the first figure and listens after the second, in seconds: the ending is seen, and nothing is
/// chosen before it can be.
pub const RESULT_DELAY: f32 = 0.7;
const RESULT_DEAF: f32 = 0.9;
const LOST_SLOT: Phrase = Phrase::new(
    "A save that the best run had loaded is gone.",
    "ベストのプレイが読み込んだセーブがありません。",
);

pub struct ResultPage {
    menu: Menu,
    outcome: Outcome,
    /// The score, or the time of a race that was won.
    figure: Figure,
    report: Report,
    is_new_best: bool,
    /// Whether the F3 panel slowed it, so that it could be no best.
    was_slowed: bool,
    has_best_recording: bool,
    /// The best recording, what it is wanted for, and the contents of its slots, while those are on their way.
    fetching: Option<(Recording, Choice, Pending)>,
}

impl ResultPage {
    /// Stores what the run has earned.
    pub fn new(cx: &mut Context) -> Self {
        if cx.session.run.diverged_by().is_some() {
            cx.store.report_failure(words::OTHER_RULES, String::new());
        }
        let is_new_best = cx.keep_progress();
        let Session { run, progress, .. } = &cx.session;
        let is_timed = run.chosen_mode().is_race && run.outcome() == Outcome::Won;
        Self {
            menu: Menu::default(),
            outcome: run.outcome(),
            figure: if is_timed { Figure::Time(run.ticks()) } else { Figure::Count(run.score()) },
            report: run.result_lines(),
            is_new_best,
            was_slowed: progress.was_slowed && run.is_live(),
            has_best_recording: cx.store.load_recording(&best_recording_key(run)).is_some(),
            fetching: None,
        }
    }

    fn buttons(&self, cx: &Context) -> Buttons {
        let (mut buttons, Session { spec, run, .. }) = (Buttons::new(cx), &cx.session);
        let (size, step) = (vec2(430.0, buttons.size().y), vec2(0.0, buttons.size().y + 9.0));
        let mut at = buttons.layout.middle(350.0, 610.0);
        if let (Some(next), Outcome::Won) = (spec.sequel_of(run.mode_index()), self.outcome) {
            let is_stage = run.chosen_mode().sequel == Some(Sequel::Next);
            let label = if is_stage {
                Phrase::new("NEXT STAGE", "次のステージ")
            } else {
                spec.modes[next].label
            };
            buttons.go(Go::Play(next), label);
        }
        buttons.go(Go::Play(run.mode_index()), words::RETRY);
        buttons.row(at, size);
        if run.is_replay() {
            buttons.go(Go::Watch, Phrase::new("WATCH AGAIN", "もう一度見る"));
        } else if self.has_best_recording {
            buttons.add(Choice::WatchBest, Phrase::new("WATCH BEST", "ベストを再生"));
        }
        if self.has_best_recording {
            buttons.add(Choice::DownloadBest, Phrase::new("DOWNLOAD BEST", "ベストを保存"));
        }
        if run.is_replay() || self.has_best_recording {
            at += step;
            buttons.row(at, size);
        }
        buttons.go(Go::Title, words::TITLE);
        buttons.add_lobby(cx);
        buttons.row(at + step, size);
        buttons
    }

    fn paint_figures(&self, cx: &mut Context, age: f32) {
        let (layout, Session { frame, spec, run, bests, .. }) = (Layout::of(cx), &mut cx.session);
        let best = bests.get(run.chosen_mode());
        let (verdict, color) = match self.outcome {
            Outcome::Won => (spec.victory, GREEN),
            Outcome::Lost => (Phrase::new("GAME OVER", "ゲームオーバー"), RED),
            _ => (Phrase::new("END OF REPLAY", "リプレイ終了"), GREY),
        };
        paint::heading(frame, layout.middle(62.0, 160.0), verdict, 58.0, color, layout.size.x - 60.0);
        let kind = frame.say(match self.figure {
            Figure::Count(_) => Phrase::new("SCORE", "スコア"),
            Figure::Time(_) => Phrase::new("TIME", "タイム"),
        });
        frame
            .text(layout.middle(118.0, 236.0), kind)
            .size(layout.pick(15.0, 18.0))
            .color(GREY)
            .center()
            .spacing(0.1);
        let score = frame.text(layout.middle(156.0, 280.0), format_args!("{:#}", self.figure));
        score.size(54.0).center().bold().glow(0.3).fit(layout.size.x - 60.0);
        let at = layout.middle(204.0, 335.0);
        if self.is_new_best {
            let text = frame.say(Phrase::new("NEW BEST!", "ベスト更新！"));
            frame
                .text(at, text)
                .size(22.0)
                .color(GOLD)
                .center()
                .bold()
                .spacing(0.15)
                .glow(0.7 + 0.3 * sin(age * 6.0));
        } else if self.was_slowed {
            let text =
                frame.say(Phrase::new("A slowed run is no best.", "スロー中の記録はベストになりません。"));
            frame.text(at, text).size(19.0).color(GREY).center();
        } else if let Some(best) = best {
            let text = frame.say(words::BEST);
            frame.text(at, format_args!("{text} {best:#}")).size(19.0).color(GREY).center();
        }
        let count = self.report.lines.iter().flatten().count();
        let across = count.min(layout.pick(4, 2));
        for (index, &(label, figure)) in self.report.lines.iter().flatten().enumerate() {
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

    fn fetch_best(&mut self, cx: &mut Context, purpose: Choice) {
        let Some(recording) = cx.store.load_recording(&best_recording_key(&cx.session.run)) else { return };
        let slots = match recording.is_whole() {
            true => Pending::answered(Ok(Vec::new())),
            false => cx.store.fetch(&best_slots_key(&cx.session.run)),
        };
        self.fetching = Some((recording, purpose, slots));
    }

    /// Watches or downloads the best run, once all of it is here.
    fn use_best(&mut self, cx: &mut Context) -> Option<Go> {
        let files = self.fetching.as_ref()?.2.take()?;
        let (mut recording, purpose, _) = self.fetching.take()?;
        for (_, bytes) in files.unwrap_or_default() {
            if let Ok(holder) = Suspended::from_bytes(&bytes) {
                holder.recording.blobs().for_each(|blob| recording.offer(blob));
            }
        }
        if !recording.is_whole() {
            cx.store.report_failure(LOST_SLOT, String::new());
        } else if purpose == Choice::DownloadBest {
            let name = format!("{}-{}-best.hotarubi", recording.game(), recording.mode_name());
            cx.requests.push(Request::Download { name, bytes: recording.to_bytes() });
        } else if cx.session.replay(recording).is_ok() {
            return Some(Go::Watch);
        } else {
            cx.store.report_failure(words::OTHER_RULES, String::new());
        }
        None
    }
}

impl Page for ResultPage {
    fn screen(&self) -> Screen {
        Screen::Finished
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        let is_deaf = cx.screen_age < RESULT_DEAF;
        // A game that binds the key keeps it, until its result is on show.
        let choice =
            if menu::is_freely_pressed(cx, input, menu::RETRY) || input.pressed(menu::RETRY) && !is_deaf {
                Choice::Go(Go::Play(cx.session.run.mode_index()))
            } else if is_deaf {
                return None;
            } else if input.pressed(menu::BACK) {
                Choice::Go(Go::Title)
            } else {
                let buttons = self.buttons(cx);
                menu::read(cx, input, &mut self.menu, &buttons)?
            };
        if matches!(choice, Choice::WatchBest | Choice::DownloadBest) {
            self.fetch_best(cx, choice);
        }
        menu::choose(cx, choice).or_else(|| self.use_best(cx))
    }

    fn advance(&mut self, cx: &mut Context, elapsed: f64) -> Option<Go> {
        for _ in 0..cx.ticks_due(elapsed) {
            cx.session.run.idle();
        }
        self.use_best(cx)
    }

    fn paint(&self, cx: &mut Context) {
        let age = cx.screen_age - RESULT_DELAY;
        if age < 0.0 {
            return;
        }
        paint::veil(cx, paint::VEIL, age);
        self.paint_figures(cx, age);
        self.buttons(cx).iter(self.menu).for_each(|button| paint::button(cx, button));
        if paint::notice(cx) {
            let layout = Layout::of(cx);
            hints::retry(&mut cx.session.frame, layout, cx.hands.device);
        }
    }

    fn uncover(&mut self, _: &mut Context) {
        self.menu = Menu::default();
    }
}

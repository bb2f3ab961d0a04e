//! A finished run's result, over what is left of it.

use super::page::Page;
use crate::host::{Pending, Request, Screen};
use crate::play::{Context, Session};
use crate::stored::{best_recording_key, best_slots_key};
use crate::ui::{Choice, Go, Layout, Menu, Offer, Offers, Standing, hints, items, menu, paint, words};
use hotarubi_core::host::{Figure, Suspended};
use hotarubi_core::math::sin;
use hotarubi_core::{Frame, Input, Outcome, Phrase, Recording, Rect, Report, Screen as Name, Ui, vec2};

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
    standing: Standing,
    /// Whether the F3 panel slowed it, so that it could be no best.
    was_slowed: bool,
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
        let has_best_recording = cx.store.load_recording(&best_recording_key(run)).is_some();
        let standing =
            Standing { is_new_best, has_best_recording, ..Standing::new(Name::Result, Screen::Finished) };
        Self {
            menu: Menu::new(standing),
            outcome: run.outcome(),
            figure: if is_timed { Figure::Time(run.ticks()) } else { Figure::Count(run.score()) },
            report: run.result_lines(),
            standing,
            was_slowed: progress.was_slowed && run.is_live(),
            fetching: None,
        }
    }

    fn show(&self, cx: &Context, ui: &mut Ui, chosen: &mut Option<Offer>) {
        let (layout, offers) = (Layout::of(cx), Offers::on(cx, self.standing));
        let (top, height) = (layout.middle(350.0, 610.0), layout.button().y);
        let area =
            Rect::between(top - vec2(215.0, height / 2.0), layout.middle(520.0, 860.0) + vec2(215.0, 0.0));
        // Those of a kind share a row.
        let kind = |offer: &Offer| match offer.choice {
            Choice::Go(Go::Play(_)) => 0,
            Choice::Go(Go::Watch) | Choice::WatchBest | Choice::DownloadBest => 1,
            _ => 2,
        };
        ui.column(area, height, |ui| {
            for same in offers.chunk_by(|a, b| kind(a) == kind(b)) {
                // A fourth row would lie under the notices.
                let has_boards = same.iter().any(|offer| matches!(offer.choice, Choice::Go(Go::Boards)));
                for row in same.chunks(if has_boards { 3 } else { 2 }) {
                    items::show_row(cx, ui, row, chosen);
                }
            }
        });
    }

    fn paint_figures(&self, cx: &Context, frame: &mut Frame, age: f32) {
        let (layout, Session { spec, run, bests, .. }, colors) =
            (Layout::of(cx), &cx.session, frame.colors());
        let best = bests.get(run.chosen_mode());
        let (verdict, color) = match self.outcome {
            Outcome::Won => (spec.victory, colors.good),
            Outcome::Lost => (Phrase::new("GAME OVER", "ゲームオーバー"), colors.bad),
            _ => (Phrase::new("END OF REPLAY", "リプレイ終了"), colors.dim),
        };
        paint::heading(frame, layout.middle(62.0, 160.0), verdict, 58.0, color, layout.size.x - 60.0);
        let kind = frame.say(match self.figure {
            Figure::Count(_) => Phrase::new("SCORE", "スコア"),
            Figure::Time(_) => Phrase::new("TIME", "タイム"),
        });
        frame
            .text(layout.middle(118.0, 236.0), kind)
            .size(layout.pick(15.0, 18.0))
            .color(colors.dim)
            .center()
            .spacing(0.1);
        let score = frame.text(layout.middle(156.0, 280.0), format_args!("{:#}", self.figure));
        score.size(54.0).center().bold().glow(0.3).fit(layout.size.x - 60.0);
        let at = layout.middle(204.0, 335.0);
        if self.standing.is_new_best {
            let text = frame.say(Phrase::new("NEW BEST!", "ベスト更新！"));
            frame
                .text(at, text)
                .size(22.0)
                .color(colors.highlight)
                .center()
                .bold()
                .spacing(0.15)
                .glow(0.7 + 0.3 * sin(age * 6.0));
        } else if self.was_slowed {
            let text =
                frame.say(Phrase::new("A slowed run is no best.", "スロー中の記録はベストになりません。"));
            frame.text(at, text).size(19.0).color(colors.dim).center();
        } else if let Some(best) = best {
            let text = frame.say(words::BEST);
            frame.text(at, format_args!("{text} {best:#}")).size(19.0).color(colors.dim).center();
        }
        let count = self.report.lines.iter().flatten().count();
        let across = count.min(layout.pick(4, 2));
        for (index, &(label, figure)) in self.report.lines.iter().flatten().enumerate() {
            let (row, pitch) = (index / across, layout.pick(170.0, 220.0));
            let column = (index % across) as f32 - ((count - row * across).min(across) - 1) as f32 / 2.0;
            let (at, label) = (
                layout.middle(252.0, 404.0) + vec2(column * pitch * layout.way, row as f32 * 84.0),
                frame.say(label),
            );
            frame
                .text(at, label)
                .size(layout.pick(15.0, 18.0))
                .color(colors.dim)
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

    fn menu(&self) -> Option<&Menu> {
        Some(&self.menu)
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        let is_deaf = cx.screen_age < RESULT_DEAF;
        // A game that binds the key keeps it, until its result is on show.
        let retries =
            menu::is_freely_pressed(cx, input, menu::RETRY) || input.pressed(menu::RETRY) && !is_deaf;
        let offer = if retries && self.standing.has_retry(cx) {
            Go::Play(cx.session.run.mode_index()).into()
        } else if is_deaf {
            return None;
        } else if input.pressed(menu::BACK) {
            Go::Title.into()
        } else {
            self.menu.read(cx, input, &|cx, ui, chosen| self.show(cx, ui, chosen))?
        };
        if matches!(offer.choice, Choice::WatchBest | Choice::DownloadBest) {
            self.fetch_best(cx, offer.choice);
        }
        menu::choose(cx, offer).or_else(|| self.use_best(cx))
    }

    fn advance(&mut self, cx: &mut Context, elapsed: f64) -> Option<Go> {
        for _ in 0..cx.ticks_due(elapsed) {
            cx.session.run.idle();
        }
        self.use_best(cx)
    }

    fn paint(&self, cx: &Context, frame: &mut Frame) {
        let age = cx.screen_age - RESULT_DELAY;
        paint::veil(cx, frame, paint::VEIL, age);
        self.paint_figures(cx, frame, age);
        self.menu.paint(cx, frame, &|cx, ui, chosen| self.show(cx, ui, chosen));
        if paint::notice(cx, frame) && self.standing.has_retry(cx) {
            hints::retry(frame, Layout::of(cx), cx.hands.device);
        }
    }

    fn uncover(&mut self, _: &mut Context) {
        self.menu.start_over();
    }
}

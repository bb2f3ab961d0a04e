//! Brings back a run that was left: from its checkpoint where that can be read, and then by playing its input.

use super::page::Page;
use crate::host::{Answer, Pending, Screen};
use crate::play::{Context, hurry};
use crate::stored::{CHECKPOINT, Progress, key};
use crate::ui::{Go, Layout, Menu, menu, paint, words};
use hotarubi_core::host::{History, Suspended};
use hotarubi_core::{Frame, Input, Phrase, Rect, Saves, minutes, vec2};

const OTHER_VERSION: Phrase = Phrase::new(
    "That run was left in another version of the game, and cannot be continued.",
    "別のバージョンで中断したプレイのため、つづきから遊べません。",
);
const LOST_SLOT: Phrase = Phrase::new(
    "That run cannot be continued: a save that it had loaded is gone.",
    "読み込んだセーブがなくなったため、つづきから遊べません。",
);

pub struct Resuming {
    menu: Menu,
    /// The run's journal and its checkpoint, until that has come.
    fetching: Option<(Suspended, Pending)>,
    /// The ticks that it catches up from and to.
    first: u32,
    last: u32,
}

fn back_button(cx: &Context) -> Rect {
    let layout = Layout::of(cx);
    Rect::new(layout.middle(400.0, 640.0), layout.button())
}

/// The latest of the run that can be played, with all the help that the checkpoint can give.
fn assemble(mut journal: Suspended, answer: Answer, saves: &Saves) -> Option<Suspended> {
    let file = answer.ok().and_then(|mut files| files.pop());
    let checkpoint = file.and_then(|(_, bytes)| Suspended::from_bytes(&bytes).ok());
    saves.named.0.iter().for_each(|slot| journal.recording.offer(&slot.blob));
    if let Some(mut checkpoint) = checkpoint.filter(|checkpoint| checkpoint.marks.id == journal.marks.id) {
        // It is the later only where the program ended with no warning.
        if checkpoint.marks.serial > journal.marks.serial {
            return Some(checkpoint);
        }
        journal.borrow_from(&mut checkpoint);
        if !journal.recording.is_whole() {
            return Some(checkpoint);
        }
    }
    journal.recording.is_whole().then_some(journal)
}

fn give_up(cx: &mut Context, why: Phrase) -> Option<Go> {
    cx.store.report_failure(why, String::new());
    Some(Go::Title)
}

impl Resuming {
    pub fn from_storage(cx: &mut Context, journal: Suspended) -> Self {
        Self::new(journal, cx.store.fetch(&key(&cx.session.spec, CHECKPOINT)))
    }

    pub fn from_file(suspended: Suspended) -> Self {
        Self::new(suspended, Pending::answered(Ok(Vec::new())))
    }

    fn new(journal: Suspended, checkpoint: Pending) -> Self {
        Self {
            menu: Menu::default(),
            first: 0,
            last: journal.recording.ticks(),
            fetching: Some((journal, checkpoint)),
        }
    }

    fn begin(&mut self, cx: &mut Context, journal: Suspended, checkpoint: Answer) -> Result<(), Phrase> {
        let mut saves = Saves::new();
        saves.named.clone_from(&cx.own_slots().slots);
        let suspended = assemble(journal, checkpoint, &saves).ok_or(LOST_SLOT)?;
        let (session, limit) = (&mut cx.session, cx.launch.ticks.unwrap_or(u32::MAX));
        self.last = suspended.recording.ticks().min(limit);
        session.progress = Progress::continuing(&suspended);
        session.history = History::default();
        session.run.resume(suspended, cx.launch.bot, &saves, limit).map_err(|_| OTHER_VERSION)?;
        self.first = session.run.ticks();
        Ok(())
    }
}

impl Page for Resuming {
    fn screen(&self) -> Screen {
        Screen::Waiting
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        // Not by the key that confirms, which an impatient player may well press again.
        if input.pressed(menu::BACK) {
            return menu::choose(cx, Go::Title);
        }
        if input.presses().next().is_some() {
            return None;
        }
        let choice = self.menu.read(cx, input, &|cx, ui, chosen| {
            *chosen = ui.at(back_button(cx)).button("").then_some(Go::Title.into());
        })?;
        menu::choose(cx, choice)
    }

    fn advance(&mut self, cx: &mut Context, _: f64) -> Option<Go> {
        if let Some((_, checkpoint)) = &self.fetching {
            if !cx.are_slots_current() {
                return None;
            }
            let (answer, (journal, _)) = (checkpoint.take()?, self.fetching.take()?);
            if let Err(why) = self.begin(cx, journal, answer) {
                return give_up(cx, why);
            }
        }
        let has_arrived = hurry(cx, self.last, false);
        let run = &mut cx.session.run;
        if run.diverged_by().is_some() {
            return give_up(cx, OTHER_VERSION);
        }
        // What was to be saved later may never have been.
        let ledger = run.ledger();
        ledger.is_unstored = !ledger.latest.is_empty();
        has_arrived.then_some(Go::CaughtUp)
    }

    fn is_holding(&self) -> bool {
        true
    }

    fn paint(&self, cx: &Context, frame: &mut Frame) {
        let layout = Layout::of(cx);
        paint::dialog(cx, frame, words::CONTINUE, 190.0, 370.0);
        let reached = if self.fetching.is_some() { 0 } else { cx.session.run.ticks() };
        let done = (reached - self.first) as f32 / (self.last - self.first).max(1) as f32;
        let (at, colors) = (layout.middle(270.0, 470.0), frame.colors());
        paint::progress(frame, at, 320.0 * layout.way, done);
        let times = format_args!("{} / {}", minutes(reached), minutes(self.last));
        frame.text(at + vec2(0.0, 34.0), times).color(colors.dim).center();
        frame.button(back_button(cx), frame.say(words::BACK), false);
    }
}

//! A game's title, over its demo.

use super::page::Page;
use crate::devices::Device;
use crate::host::{Request, Screen};
use crate::play::Context;
use crate::stored::{Store, read_journal};
use crate::ui::{Button, Buttons, Choice, Go, Layout, menu, paint, words};
use hotarubi_core::host::{Spec, Status};
use hotarubi_core::palette::GOLD;
use hotarubi_core::{Input, Menu, Phrase, minutes, vec2};
use std::fmt::Arguments;

const UNPICK: Phrase = Phrase::new("REMOVE MY FILE", "ファイルをはずす");
/// A button this wide has its note within it, and not beside it.
const WIDE_BUTTON: f32 = 400.0;

pub struct Title {
    menu: Menu,
    /// The length of the run that was left, in ticks, and its mode.
    left_run: Option<(u32, usize)>,
}

impl Title {
    pub fn new(spec: &Spec, store: &mut Store) -> Self {
        let recording = read_journal(spec, store).ok().flatten().map(|journal| journal.recording);
        let left_run = recording.and_then(|it| Some((it.ticks(), spec.mode_index(it.mode_name())?)));
        Self { menu: Menu::default(), left_run }
    }

    fn buttons(&self, cx: &Context) -> Buttons {
        let (mut buttons, spec) = (Buttons::new(cx), &cx.session.spec);
        if self.left_run.is_some() {
            buttons.go(Go::Continue, words::CONTINUE);
        }
        for (index, mode) in spec.modes.iter().enumerate() {
            buttons.go(Go::Play(index), mode.label);
        }
        match &spec.loads.pick {
            Some(pick) if pick.load.status() == Status::Ready => buttons.add(Choice::Unpick, UNPICK),
            Some(pick) => buttons.add(Choice::Pick, pick.label),
            None => {}
        }
        buttons.go(Go::Settings, words::SETTINGS);
        buttons.add_lobby(cx);
        let layout = buttons.layout;
        buttons.column(layout.middle(220.0, 376.0), layout.pick(452.0, 740.0), buttons.size());
        buttons.add_corner(cx);
        buttons
    }
}

/// A button with a note in gold.
fn paint_noted(cx: &mut Context, Button { label, area, is_focused, .. }: Button, note: Arguments) {
    let (middle, frame) = (Layout::of(cx).size.x / 2.0, &mut cx.session.frame);
    let label = frame.say(label);
    if area.size.x < WIDE_BUTTON {
        frame.button(area, label, is_focused);
        let side = if area.center.x < middle - 1.0 { -1.0 } else { 1.0 };
        let beside = area.center + vec2(side * (area.size.x / 2.0 + 16.0), 0.0);
        let text = frame.text(beside, note).size(if cx.hands.has_finger_layout { 21.0 } else { 15.0 });
        let text = text.color(GOLD).outline(2.0).fit(190.0);
        if side < 0.0 {
            text.right();
        }
    } else {
        let (inset, width) = (vec2(area.size.x / 2.0 - 18.0, 0.0), area.size.x - 48.0);
        frame.panel(area, frame.accent, is_focused);
        frame.text(area.center - inset, label).size(22.0).bold().spacing(0.06).fit(0.56 * width);
        frame.text(area.center + inset, note).size(20.0).color(GOLD).right().fit(0.44 * width);
    }
}

impl Page for Title {
    fn screen(&self) -> Screen {
        Screen::Title
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        let buttons = self.buttons(cx);
        let choice = if input.pressed(menu::BACK) && cx.catalog.lobby.is_some() {
            Choice::Go(Go::Lobby)
        } else if input.pressed(menu::PAUSE) && cx.hands.device == Device::Gamepad {
            buttons.choice(0)
        } else {
            menu::read(cx, input, &mut self.menu, &buttons)?
        };
        match (choice, &cx.session.spec.loads.pick) {
            (Choice::Pick, _) => cx.requests.push(Request::Pick),
            (Choice::Unpick, Some(pick)) => {
                pick.load.restart(None);
                cx.store.drop_passing_notice();
            }
            _ => {}
        }
        menu::choose(cx, choice)
    }

    fn paint(&self, cx: &mut Context) {
        paint::masthead(cx);
        for button in self.buttons(cx).iter(self.menu) {
            if let Choice::Go(Go::Play(mode)) = button.choice
                && let Some(best) = cx.session.bests.get(&cx.session.spec.modes[mode])
            {
                paint_noted(cx, button, format_args!("{} {best:#}", words::BEST.get(cx.language())));
            } else if let (Choice::Go(Go::Continue), Some((ticks, mode))) = (button.choice, self.left_run) {
                // The first mode goes without saying.
                let mode = if mode == 0 { "" } else { cx.session.spec.modes[mode].label.get(cx.language()) };
                let gap = if mode.is_empty() { "" } else { " " };
                paint_noted(cx, button, format_args!("{}{gap}{mode}", minutes(ticks)));
            } else {
                paint::button(cx, button);
            }
        }
        paint::footer(cx, &[]);
    }

    fn advance(&mut self, cx: &mut Context, elapsed: f64) -> Option<Go> {
        cx.advance_demo(elapsed);
        None
    }

    fn reload(&mut self, cx: &mut Context) {
        let fresh = Self::new(&cx.session.spec, &mut cx.store);
        if fresh.left_run.is_some() == self.left_run.is_some() {
            self.left_run = fresh.left_run;
        } else {
            *self = fresh;
        }
    }

    fn uncover(&mut self, _: &mut Context) {
        self.menu = Menu::default();
    }
}

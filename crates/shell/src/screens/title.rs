//! A game's title, over its demo.

use super::page::Page;
use crate::devices::Device;
use crate::host::Screen;
use crate::play::Context;
use crate::stored::{Store, read_journal};
use crate::ui::{Choice, Go, Layout, Menu, Offer, Offers, Standing, items, menu, paint, words};
use hotarubi_core::host::Spec;
use hotarubi_core::{Frame, Input, Phrase, Screen as Name, Ui, minutes, vec2};
use std::fmt::Arguments;

/// A button this wide has its note within it, and not beside it.
const WIDE_BUTTON: f32 = 400.0;

pub struct Title {
    menu: Menu,
    /// The length of the run that was left, in ticks, and its mode.
    left_run: Option<(u32, usize)>,
}

fn standing(can_continue: bool) -> Standing {
    Standing { can_continue, ..Standing::new(Name::Title, Screen::Title) }
}

impl Title {
    pub fn new(spec: &Spec, store: &mut Store) -> Self {
        let recording = read_journal(spec, store).ok().flatten().map(|journal| journal.recording);
        let left_run = recording.and_then(|it| Some((it.ticks(), spec.mode_index(it.mode_name())?)));
        Self { menu: Menu::new(standing(left_run.is_some())), left_run }
    }

    fn offers(&self, cx: &Context) -> Offers {
        Offers::on(cx, standing(self.left_run.is_some()))
    }

    fn show(&self, cx: &Context, ui: &mut Ui, chosen: &mut Option<Offer>) {
        let (layout, offers, modes) = (Layout::of(cx), self.offers(cx), cx.session.spec.modes);
        let heights = layout.pick([220.0, 452.0], [376.0, 740.0]);
        layout.column(ui, heights, layout.button(), offers.len(), &mut |ui, index| {
            let (offer, say) = (offers[index], |phrase| cx.locale().say(phrase));
            if let Choice::Go(Go::Play(mode)) = offer.choice
                && let Some(best) = cx.session.bests.get(&modes[mode])
            {
                show_noted(cx, ui, offer, format_args!("{} {best:#}", say(words::BEST)), chosen);
            } else if let (Choice::Go(Go::Continue), Some((ticks, mode))) = (offer.choice, self.left_run) {
                // The first mode goes without saying.
                let (gap, mode) = if mode == 0 { ("", "") } else { (" ", say(modes[mode].label)) };
                show_noted(cx, ui, offer, format_args!("{}{gap}{mode}", minutes(ticks)), chosen);
            } else {
                items::show(cx, ui, offer, chosen);
            }
        });
        items::show_corner(cx, ui, chosen);
    }
}

/// A button with a note in gold.
fn show_noted(cx: &Context, ui: &mut Ui, offer: Offer, note: Arguments, chosen: &mut Option<Offer>) {
    let layout = Layout::of(cx);
    let is_wide = layout.button().x >= WIDE_BUTTON;
    items::show(
        cx,
        ui,
        Offer { label: if is_wide { Phrase::default() } else { offer.label }, ..offer },
        chosen,
    );
    let area = ui.last_area();
    let Some(frame) = ui.frame() else { return };
    let color = frame.colors().highlight;
    if is_wide {
        let (inset, width) = (vec2((area.size.x / 2.0 - 18.0) * layout.way, 0.0), area.size.x - 48.0);
        frame
            .text(area.center - inset, offer.label)
            .size(22.0)
            .toward(layout.way)
            .bold()
            .spacing(0.06)
            .fit(0.56 * width);
        frame.text(area.center + inset, note).size(20.0).color(color).toward(-layout.way).fit(0.44 * width);
    } else {
        let side = (area.center.x - layout.size.x / 2.0 + layout.way).signum();
        let beside = area.center + vec2(side * (area.size.x / 2.0 + 16.0), 0.0);
        let text = frame.text(beside, note).size(if cx.hands.has_finger_layout { 21.0 } else { 15.0 });
        text.color(color).toward(side).outline(2.0).fit(190.0);
    }
}

impl Page for Title {
    fn screen(&self) -> Screen {
        Screen::Title
    }

    fn menu(&self) -> Option<&Menu> {
        Some(&self.menu)
    }

    fn read(&mut self, cx: &mut Context, input: &Input) -> Option<Go> {
        let offer = if input.pressed(menu::BACK) && cx.catalog.lobby.is_some() {
            Go::Lobby.into()
        } else if input.pressed(menu::PAUSE) && cx.hands.device == Device::Gamepad {
            *self.offers(cx).first().filter(|offer| offer.is_button())?
        } else {
            self.menu.read(cx, input, &|cx, ui, chosen| self.show(cx, ui, chosen))?
        };
        menu::choose(cx, offer)
    }

    fn paint(&self, cx: &Context, frame: &mut Frame) {
        paint::masthead(cx, frame);
        self.menu.paint(cx, frame, &|cx, ui, chosen| self.show(cx, ui, chosen));
        paint::footer(cx, frame, false);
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
        self.menu.start_over();
    }
}

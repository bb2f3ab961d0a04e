//! Turns a player's input into a form's focus, its scrolling, and what is done to a widget.

use super::layout::BAR_ROOM;
use super::pass::{Act, Effect, Grab, State, Ui};
use super::survey::{Kind, MAX_LISTS, Probe, Survey};
use crate::draw::Sounds;
use crate::input::{Action, BUILT_IN, Player, Track, Typing};
use crate::math::Rect;
use glam::Vec2;
use hotarubi_synth::Sound;

/// In the order of the first four actions.
const DIRECTIONS: [Vec2; 4] = [Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y, Vec2::X];
/// On a screen 540 high: how far a pointer moves before it scrolls or slides, and a notch of the wheel scrolls.
const SLACK: f32 = 12.0;
const NOTCH: f32 = 60.0;
/// A finger that rests this many ticks on a widget with a tooltip is reading it, and chooses nothing.
const LONG_PRESS: u32 = 30;
/// A held direction repeats after the first of these ticks, and then at each of the second.
const REPEAT: (u32, u32) = (24, 5);
/// The part of its speed that a flung list keeps each tick.
const FLING_KEPT: f32 = 0.94;

/// What a form is read with. This is not a stable interface.
#[allow(missing_docs)]
pub struct Reading<'a> {
    pub player: Player<'a>,
    pub screen: Vec2,
    pub is_mirrored: bool,
    pub sounds: Sounds,
}

/// What came of it. This is not a stable interface.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Heard {
    pub sound: Option<Sound>,
    pub typing: Option<Typing>,
}

pub(super) struct Reader<'a, 'b> {
    pub with: Reading<'a>,
    pub state: State,
    pub show: &'b mut dyn FnMut(&mut Ui),
    pub seen: Survey,
    pub effect: Option<Effect>,
}

/// Brings the focus and the scrolling within what a pass has found.
pub(super) fn settle(state: &mut State, seen: &Survey) {
    state.focus = state.focus.min(seen.count.saturating_sub(1));
    for (scroll, list) in state.scrolls.iter_mut().zip(seen.lists) {
        *scroll = scroll.min(list.room).max(0.0);
    }
}

impl Reader<'_, '_> {
    fn unit(&self) -> f32 {
        self.with.screen.min_element() / 540.0
    }

    pub fn pass(&mut self, probe: Probe, act: Option<(u32, Act)>, claimed: Option<&mut Vec<Rect>>) {
        let mut ui = Ui::new(self.state, self.with.screen, self.with.is_mirrored);
        ui.player = Some(self.with.player);
        ui.probe = probe;
        ui.act = act;
        ui.claimed = claimed;
        (self.show)(&mut ui);
        self.state = ui.state;
        self.seen = ui.survey;
        self.effect = self.effect.or(ui.effect);
        settle(&mut self.state, &self.seen);
    }

    fn look_at(&mut self, point: Vec2) {
        self.pass(Probe { point: Some(point), step: None }, None, None);
    }

    fn scroll(&mut self, list: u8, by: f32) {
        self.state.scrolls[usize::from(list) % MAX_LISTS] += by;
        settle(&mut self.state, &self.seen);
    }

    /// What takes time: a fling, and a held direction. It gives any direction that repeats.
    pub fn let_a_tick_pass(&mut self) -> Option<Action> {
        if let Some((list, speed)) = self.state.fling.take_if(|_| self.state.grab.is_none())
            && speed.abs() > self.unit() / 2.0
        {
            self.scroll(list, speed);
            self.state.fling = Some((list, speed * FLING_KEPT));
        }
        let player = self.with.player;
        let held = BUILT_IN[..4].iter().copied().find(|&way| player.held(way));
        let goes_on = (held.is_some() || self.state.grab.is_some()) && player.presses().next().is_none();
        self.state.held_ticks = if goes_on { self.state.held_ticks.saturating_add(1) } else { 0 };
        held.filter(|_| self.state.held_ticks >= REPEAT.0 && self.state.held_ticks.is_multiple_of(REPEAT.1))
    }

    /// It follows a first pass.
    pub fn read(&mut self, repeated: Option<Action>) -> Heard {
        let (player, focus) = (self.with.player, self.state.focus);
        self.state.is_typing &= self.seen.typing.is_some();
        let mut act = None;
        if self.state.is_typing && player.typed().next().is_some() {
            act = Some((focus, Act::Type));
        }
        for (slot, track) in (0..).zip(player.tracks()) {
            act = act.or_else(|| self.read_pointer(slot, track));
        }
        if self.seen.lists.iter().any(|list| list.room > 0.0) && player.wheel() != 0 {
            self.look_at(player.tracks()[0].pointer.position);
            if let Some(list) = self.seen.list_under.or(self.seen.focused.and_then(|spot| spot.list)) {
                self.scroll(list, player.wheel() as f32 * NOTCH * self.unit());
            }
        }
        let is_pointed = self.state.is_pointed;
        for action in player.presses().chain(repeated).filter(|_| !is_pointed) {
            act = act.or_else(|| self.read_press(action, repeated.is_none()));
        }
        if act.is_some() || self.state.is_typing != self.seen.typing.is_some() {
            self.pass(Probe::default(), act, None);
        }
        self.state.is_typing &= !player.typed().any(|(_, letter)| letter == Some('\n'));
        let sounds = self.with.sounds;
        let sound = match self.effect {
            Some(Effect::Chosen) => Some(sounds.chosen),
            Some(Effect::Adjusted) => Some(sounds.adjusted),
            Some(Effect::Refused) => Some(sounds.back),
            None => (self.state.focus != focus).then_some(sounds.moved),
        };
        Heard { sound, typing: self.seen.typing.filter(|_| self.state.is_typing) }
    }

    fn read_pointer(
        &mut self,
        slot: u8,
        &Track { pointer, start, before, .. }: &Track,
    ) -> Option<(u32, Act)> {
        if pointer.pressed {
            self.press(slot, start);
        }
        let own = self.state.grab.take_if(|grab| grab.slot == slot);
        let (offset, step) = ((pointer.position - start).abs(), pointer.position - before);
        let mut grab = own.unwrap_or(Grab {
            slot,
            widget: None,
            list: None,
            rate: 0.0,
            is_scrolling: false,
            is_sliding: false,
        });
        if own.is_some()
            && !grab.is_scrolling
            && !grab.is_sliding
            && offset.max_element() > SLACK * self.unit()
        {
            grab.is_sliding =
                offset.x > offset.y && self.seen.focused.is_some_and(|spot| spot.kind == Kind::Value);
            grab.is_scrolling = !grab.is_sliding && grab.list.is_some();
        }
        if own.is_some() && pointer.held {
            self.state.grab = Some(grab);
        }
        if let (true, Some(list)) = (grab.is_scrolling, grab.list) {
            self.state.is_typing = false;
            self.state.shows_tooltip = false;
            self.scroll(list, step.y * grab.rate);
            if pointer.held {
                self.state.fling = (grab.rate < 0.0).then_some((list, -step.y));
            }
            return None;
        }
        if grab.is_sliding {
            return Some((grab.widget.filter(|_| pointer.moved)?, Act::Slide(start, pointer.position)));
        }
        let is_click = pointer.released && own.is_some();
        if !is_click && (!pointer.moved || self.state.is_typing) {
            return None;
        }
        self.look_at(pointer.position);
        self.state.shows_tooltip = self.seen.under.is_some();
        let under = self.seen.under.filter(|_| !self.state.is_typing)?;
        self.state.focus = under.index;
        // A finger that has been lifted points at nothing.
        self.state.shows_tooltip &= !self.state.is_pointed || slot == 0 || pointer.held;
        let was_read = slot > 0 && under.has_tooltip && self.state.held_ticks >= LONG_PRESS;
        (is_click && grab.widget == Some(under.index) && !was_read)
            .then_some((under.index, Act::Click(pointer.position)))
    }

    fn press(&mut self, slot: u8, at: Vec2) {
        self.look_at(at);
        let Survey { under, list_under, lists, .. } = self.seen;
        let list = list_under.map(|list| lists[usize::from(list)]);
        let is_on_bar =
            |area: Rect| (at.x - area.center.x).abs() > area.size.x / 2.0 + BAR_ROOM / 8.0 * self.unit();
        let rate =
            list.filter(|list| is_on_bar(list.area)).map_or(-1.0, |list| 1.0 + list.room / list.area.size.y);
        let widget = under.map(|spot| spot.index);
        self.state.grab =
            Some(Grab { slot, widget, list: list_under, rate, is_scrolling: false, is_sliding: false });
        self.state.fling = None;
        self.state.held_ticks = 0;
        self.state.focus = widget.unwrap_or(self.state.focus);
        self.seen.focused = under;
        // Already, since a phone shows its keyboard only while the finger is being lifted.
        self.state.is_typing = under.is_some_and(|spot| spot.kind == Kind::Entry);
    }

    fn read_press(&mut self, action: Action, wraps: bool) -> Option<(u32, Act)> {
        self.pass(Probe::default(), None, None);
        let from = self.seen.focused?;
        if action == Action::CONFIRM {
            self.state.is_typing = from.kind == Kind::Entry && !self.state.is_typing;
            return Some((from.index, Act::Choose));
        }
        let way = DIRECTIONS[BUILT_IN[..4].iter().position(|&each| each == action)?];
        if self.state.is_typing {
            return Some((from.index, Act::Spell(way)));
        }
        if from.kind == Kind::Value && way.y == 0.0 {
            return Some((from.index, Act::Nudge(way.x as i32)));
        }
        self.pass(Probe { point: None, step: Some((from, way)) }, None, None);
        // Past the bottom is the first widget, and past the top the lowest. A single row has nowhere to wrap to.
        let end = if way.y > 0.0 { Some((0, self.seen.top_of_first)) } else { self.seen.lowest };
        let end = end.filter(|end| wraps && way.x == 0.0 && (end.1 - from.area.center.y).abs() > 1.0);
        self.state.focus = self.seen.neighbour.or(end)?.0;
        self.state.shows_tooltip = true;
        self.state.fling = None;
        self.pass(Probe::default(), None, None);
        self.reveal_focus();
        None
    }

    /// Scrolls each list around the focus by the least that shows it, and a little of what is next.
    fn reveal_focus(&mut self) {
        let Some(spot) = self.seen.focused else { return };
        let (mut area, mut around) = (spot.area, spot.list);
        while let Some(index) = around {
            let (list, before) =
                (self.seen.lists[usize::from(index)], self.state.scrolls[usize::from(index)]);
            let slack = ((list.area.size.y - 1.8 * area.size.y) / 2.0).max(0.0);
            let offset = area.center.y - list.area.center.y;
            self.scroll(index, offset - offset.max(-slack).min(slack));
            area.center.y -= self.state.scrolls[usize::from(index)] - before;
            around = list.outer;
        }
    }
}

//! What the player holds and has picked, and what a press, a tap or a drag then does.

use super::actions::{self, CANCEL, HOLD, HURRY, LAST_TOOL, NEXT_SQUAD, NEXT_TOOL, SELL, UPGRADE, USE};
use super::layout::Layout;
use super::stroke::Stroke;
use super::toolbar::Press;
use super::tools::{self, Tool, WALL};
use super::view::{self, View};
use crate::rules::buildings::Plan;
use crate::rules::deeds::{Deed, Refusal};
use crate::rules::kinds;
use crate::rules::land::{cell_at, center_of};
use crate::rules::sandbox;
use crate::rules::siege::{Phase, Siege};
use hotarubi_core::prelude::*;
use hotarubi_core::{Drag, Player, Restore};

/// On the screen, as is the next.
pub const BRUSH_RADIUS: f32 = 34.0;
const SQUAD_TAP_RADIUS: f32 = 14.0;
/// A night can be hurried while there are fewer agents than this, since that triples the work.
const QUIET: u32 = 7_000;

#[derive(Clone, Copy, Default, PartialEq, Eq, Checksum, Restore)]
pub enum Pointing {
    #[default]
    NotYet,
    Mouse,
    Finger,
    /// Keys or a gamepad, at the middle of the screen.
    Reticle,
}

#[derive(Default, Checksum, Restore)]
pub struct Hands {
    /// Whose they are, which set-up decides.
    #[checksum(skip)]
    #[restore(skip)]
    seat: usize,
    pub tool: Option<Tool>,
    pub picked: Option<IVec2>,
    /// A bit for each squad.
    pub chosen: u8,
    pub is_held: bool,
    pub is_hurried: bool,
    pub pointing: Pointing,
    /// On the screen, as are the corners of the selection box.
    pub cursor: Vec2,
    pub boxed: Option<(Vec2, Vec2)>,
    pub refusal: Option<(Refusal, Timer)>,
    stroke: Option<Stroke>,
    /// During a drag, the squad that a finger started it on, if any.
    dragging: Option<Option<u8>>,
}

pub fn can_hurry(siege: &Siege) -> bool {
    siege.phase == Phase::Night && siege.battle.tally.foes() < QUIET
}

impl Hands {
    pub fn of(seat: usize) -> Self {
        Self { seat, ..Self::default() }
    }

    pub fn let_go(&mut self) {
        (self.tool, self.picked, self.chosen, self.boxed, self.stroke) = (None, None, 0, None, None);
    }

    pub fn has_chosen(&self, squad: usize) -> bool {
        self.chosen >> squad & 1 == 1
    }

    pub fn is_over_hud(&self, point: Vec2, siege: &Siege, screen: Vec2) -> bool {
        Layout::of(screen).covers(point, siege.squads.hired().count(), self.picked.is_some())
    }

    pub fn update(&mut self, press: Option<Press>, siege: &mut Siege, view: &mut View, tick: &mut Tick) {
        let input = tick.input.player(self.seat);
        self.refusal.take_if(|(_, shown)| shown.step());
        self.picked.take_if(|cell| siege.village.at(*cell).is_none());
        self.is_hurried &= can_hurry(siege);
        let mut carried = self.follow_pointer(input);
        if let Some(press) = press {
            self.press(press, siege, view, tick);
        }
        let (camera, screen) = (view.camera(), input.screen());
        let aim = camera.to_world(self.cursor, screen);
        self.boxed = None;
        if let Some(at) = input.tap() {
            if Layout::of(screen).minimap.contains(at) {
                view.look_at(on_minimap(at, siege, screen));
            } else if !self.is_over_hud(at, siege, screen) {
                self.tap(camera.to_world(at, screen), camera.zoom, siege, tick);
            }
        } else if let Some(drag) = input.drag() {
            carried += self.drag(drag, siege, view, tick);
        } else if input.held(USE) && self.tool.is_some_and(Tool::is_brush) {
            self.brush(aim, aim, camera.zoom, siege, tick);
        } else if input.pressed(USE) {
            self.tap(aim, camera.zoom, siege, tick);
        } else {
            self.stroke = None;
        }
        match input.drag() {
            Some(drag) if drag.is_done => (self.stroke, self.dragging) = (None, None),
            Some(_) => {}
            None => self.dragging = None,
        }
        if input.pressed(CANCEL) {
            if self.chosen != 0 && self.pointing == Pointing::Mouse {
                self.send(aim, siege, tick);
            } else {
                self.let_go();
            }
        }
        view.steer(input, carried, siege, tick);
    }

    /// Gives how far the mouse has carried the ground with its right button.
    fn follow_pointer(&mut self, input: Player) -> Vec2 {
        let (pointer, before, was) = (input.pointer(), self.cursor, self.pointing);
        let is_steering = self.pointing == Pointing::NotYet && input.stick() != Vec2::ZERO;
        if pointer.moved || pointer.pressed {
            self.pointing = if input.is_touching() { Pointing::Finger } else { Pointing::Mouse };
            self.cursor = pointer.position;
        } else if is_steering || [USE, LAST_TOOL, NEXT_TOOL].iter().any(|&action| input.pressed(action)) {
            self.pointing = Pointing::Reticle;
        }
        if matches!(self.pointing, Pointing::Reticle | Pointing::NotYet) {
            self.cursor = input.screen() / 2.0;
        }
        let is_carrying = input.held(CANCEL) && !input.pressed(CANCEL);
        if is_carrying && was == Pointing::Mouse && self.pointing == was {
            self.cursor - before
        } else {
            Vec2::ZERO
        }
    }

    pub fn key_press(&self, siege: &Siege, input: Player) -> Option<Press> {
        let (count, now) = (actions::TOOLS.len(), self.tool.map(|tool| tool.number(siege)));
        let squads = siege.squads.hired().count();
        let next_squad = (8 - self.chosen.leading_zeros() as usize) % squads.max(1);
        let presses = [
            (NEXT_TOOL, Press::Take(now.map_or(0, |now| (now + 1) % count))),
            (LAST_TOOL, Press::Take(now.map_or(count - 1, |now| (now + count - 1) % count))),
            (NEXT_SQUAD, Press::Squad(next_squad)),
            (UPGRADE, Press::Upgrade),
            (SELL, Press::Sell),
            (HOLD, Press::Hold),
            (HURRY, Press::Hurry),
        ];
        let tools =
            actions::TOOLS.into_iter().enumerate().map(|(number, action)| (action, Press::Take(number)));
        tools.chain(presses).find(|&(action, _)| input.pressed(action)).map(|(_, press)| press)
    }

    fn press(&mut self, press: Press, siege: &mut Siege, view: &mut View, tick: &mut Tick) {
        match press {
            Press::Take(number) => {
                self.let_go();
                self.tool = Some(tools::all(siege)[number]);
            }
            Press::PutDown => self.let_go(),
            Press::Squad(number) if siege.squads.0[number].kind.is_some() => {
                if self.chosen == 1 << number {
                    view.look_at(siege.squads.0[number].middle);
                }
                self.let_go();
                self.chosen = 1 << number;
            }
            Press::Squad(_) => {}
            Press::Upgrade => {
                if let Some(cell) = self.picked {
                    self.attempt(Deed::Upgrade(cell), siege, tick);
                }
            }
            Press::Sell => {
                if let Some(cell) = self.picked {
                    self.attempt(Deed::Sell(cell), siege, tick);
                }
            }
            Press::Hold => self.is_held = !self.is_held,
            Press::Hurry if siege.phase == Phase::Sandbox => {
                sandbox::erase(&mut siege.battle, Circle::new(Vec2::ZERO, 1e5), tick)
            }
            Press::Hurry if siege.phase == Phase::Day => {
                self.let_go();
                self.is_held = false;
                siege.ring_bell(tick);
            }
            // The second half of a double click on the bell.
            Press::Hurry if siege.clock < ticks(0.7) => {}
            Press::Hurry => (self.is_hurried, self.is_held) = (!self.is_hurried && can_hurry(siege), false),
        }
    }

    fn tap(&mut self, point: Vec2, zoom: f32, siege: &mut Siege, tick: &mut Tick) {
        if let Some(tool) = self.tool {
            match tool.deed_at(point, siege) {
                Some(deed) if self.attempt(deed, siege, tick) && tool != WALL => self.tool = None,
                Some(_) => {}
                None => self.brush(point, point, zoom, siege, tick),
            }
            return;
        }
        let (squad, building) = (squad_at(point, zoom, siege), building_at(point, siege));
        let is_on_building = building == Some(cell_at(point));
        if self.chosen != 0 && squad.is_none_or(|squad| self.has_chosen(squad)) {
            return self.send(point, siege, tick);
        }
        self.let_go();
        match squad {
            Some(squad) if !is_on_building => self.chosen = 1 << squad,
            _ => self.picked = building,
        }
        if self.chosen != 0 || self.picked.is_some() {
            tick.only_for(self.seat, |tick| tick.play(Sound::BLIP.gain(0.4)));
        }
    }

    /// Gives how far it carries the ground.
    fn drag(&mut self, drag: Drag, siege: &mut Siege, view: &mut View, tick: &mut Tick) -> Vec2 {
        let (screen, camera) = (tick.input.player(self.seat).screen(), view.camera());
        let layout = Layout::of(screen);
        let [from, to] = [drag.from, drag.to].map(|at| camera.to_world(at, screen));
        let is_by_finger = self.pointing == Pointing::Finger && self.tool.is_none();
        let under = || squad_at(from, camera.zoom, siege).filter(|_| is_by_finger).map(|squad| squad as u8);
        let dragged_squad = *self.dragging.get_or_insert_with(under);
        let is_dropped = drag.is_done && !self.is_over_hud(drag.to, siege, screen);
        if let Some(number) = (0..actions::TOOLS.len()).find(|&tool| layout.tool(tool).contains(drag.from)) {
            self.press(Press::Take(number), siege, view, tick);
            if is_dropped {
                self.tap(to, camera.zoom, siege, tick);
            }
        } else if layout.minimap.contains(drag.from) {
            view.look_at(on_minimap(drag.to, siege, screen));
        } else if self.is_over_hud(drag.from, siege, screen) {
            // A slip from a button.
        } else if self.tool.is_some_and(Tool::is_brush) {
            self.brush(from, to, camera.zoom, siege, tick);
        } else if let Some(squad) = dragged_squad {
            self.let_go();
            self.chosen = 1 << squad;
            if drag.is_done {
                self.send(to, siege, tick);
            }
        } else if self.pointing == Pointing::Finger || siege.phase == Phase::Sandbox {
            return drag.motion;
        } else if self.tool.is_some() {
            if is_dropped {
                self.tap(to, camera.zoom, siege, tick);
            }
        } else if drag.is_done {
            self.let_go();
            siege
                .battle
                .army
                .in_box(kinds::ours(), from.min(to), from.max(to), |each| self.chosen |= 1 << each.group());
            if self.chosen == 0 {
                self.refuse(Refusal::NoSquad, tick);
            }
        } else {
            self.boxed = Some((drag.from, drag.to));
        }
        Vec2::ZERO
    }

    fn brush(&mut self, from: Vec2, to: Vec2, zoom: f32, siege: &mut Siege, tick: &mut Tick) {
        let brush = Circle::new(to, BRUSH_RADIUS / zoom);
        match self.tool {
            Some(Tool::Paint(kind)) if !sandbox::paint(&mut siege.battle, kind, brush, tick.rng) => {
                self.refuse(Refusal::FieldFull, tick);
            }
            Some(Tool::Erase) => sandbox::erase(&mut siege.battle, brush, tick),
            Some(WALL) => self.lay_wall(cell_at(from), cell_at(to), siege, tick),
            _ => {}
        }
    }

    fn lay_wall(&mut self, first: IVec2, last: IVec2, siege: &mut Siege, tick: &mut Tick) {
        let mut stroke = self.stroke.unwrap_or(Stroke::new(first));
        while let Some(cell) = stroke.next_cell(last) {
            if let Some(deed) = stroke.deed_at(cell, siege) {
                self.attempt(deed, siege, tick);
            }
        }
        self.stroke = Some(stroke);
    }

    /// Several squads stand side by side, across the way to the keep.
    fn send(&mut self, point: Vec2, siege: &mut Siege, tick: &mut Tick) {
        let (across, count) = (point.try_normalize().unwrap_or(Vec2::Y).perp(), self.chosen.count_ones());
        let chosen = self.chosen;
        for (place, squad) in (0..8).filter(|squad| chosen >> squad & 1 == 1).enumerate() {
            let aside = 70.0 * (place as f32 - (count - 1) as f32 / 2.0);
            self.attempt(Deed::Send(squad, point + across * aside), siege, tick);
        }
        self.let_go();
    }

    fn refuse(&mut self, refusal: Refusal, tick: &mut Tick) {
        if self.refusal.is_none_or(|(_, shown)| shown.progress() > 0.2) {
            tick.only_for(self.seat, |tick| tick.play(Sound::BACK.gain(0.5)));
        }
        self.refusal = Some((refusal, Timer::after(3.0)));
    }

    fn attempt(&mut self, deed: Deed, siege: &mut Siege, tick: &mut Tick) -> bool {
        if let Err(refusal) = siege.perform(deed, tick.rng) {
            self.refuse(refusal, tick);
            return false;
        }
        let (at, color, sound) = match deed {
            Deed::Build(_, cell) => (center_of(cell), GOLD, Sound::THUD.pitch(tick.rng.range(1.0..1.4))),
            Deed::Upgrade(cell) => (center_of(cell), WHITE, Sound::POWER_UP),
            Deed::Sell(cell) => (center_of(cell), GOLD, Sound::GEM),
            Deed::Hire(_, flag) | Deed::Send(_, flag) => (flag, SKY, Sound::SELECT),
            Deed::Firework(at) => (at, PINK, Sound::WHOOSH),
        };
        tick.ripple(at, 46.0, color);
        tick.play(sound.gain(0.5));
        self.refusal = None;
        true
    }
}

fn on_minimap(at: Vec2, siege: &Siege, screen: Vec2) -> Vec2 {
    let map = Layout::of(screen).minimap;
    (at - map.center) / map.size * 2.0 * view::corner(siege).x
}

fn squad_at(point: Vec2, zoom: f32, siege: &Siege) -> Option<usize> {
    let soldier = siege.battle.army.nearest(kinds::ours(), point, SQUAD_TAP_RADIUS / zoom)?;
    (siege.phase != Phase::Sandbox).then_some(soldier.group().into())
}

/// A tower's roof is drawn over the cells behind it.
fn building_at(point: Vec2, siege: &Siege) -> Option<IVec2> {
    let tower =
        |down: f32| siege.village.at(cell_at(point + vec2(0.0, down))).filter(|each| each.plan != Plan::Wall);
    tower(0.0)
        .or(tower(28.0))
        .or(siege.village.at(cell_at(point)))
        .or(tower(56.0))
        .map(|building| building.cell)
}

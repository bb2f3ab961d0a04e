//! A host with a hand-turned clock and storage in memory.

pub use crate::checks::*;
use crate::keep::{self, Keep};
use crate::probe::{self, Probe, Seen};
use hotarubi_core::host::*;
use hotarubi_core::prelude::*;
use hotarubi_shell::*;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Clones share their contents, as two visits do.
#[derive(Clone, Default)]
pub struct Disk {
    pub files: Rc<RefCell<BTreeMap<String, Vec<u8>>>>,
    pub is_blocked: bool,
    pub is_full: bool,
    pub writes: Rc<Cell<u32>>,
    pub visits: Rc<Cell<u64>>,
    pub large: Large,
    /// Whether a fetch waits for `answer`.
    pub is_slow: bool,
    pub late: Rc<RefCell<Vec<(Pending, Answer)>>>,
}

/// What becomes of a large thing that is put.
#[derive(Clone, Copy, Default)]
pub enum Large {
    #[default]
    Written,
    /// As when the page closes first.
    Lost,
    Refused,
}

impl Disk {
    pub fn get(&self, key: &str) -> Vec<u8> {
        self.files.borrow()[key].clone()
    }

    pub fn answer(&self) {
        self.late.take().into_iter().for_each(|(pending, answer)| pending.answer(answer));
    }

    pub fn has(&self, key: &str) -> bool {
        self.files.borrow().contains_key(key)
    }

    pub fn put(&self, key: &str, bytes: &[u8]) {
        self.files.borrow_mut().insert(key.into(), bytes.into());
    }
}

impl Storage for Disk {
    fn read(&self, key: &str) -> Result<Option<Vec<u8>>, StorageError> {
        if self.is_blocked { Err(StorageError) } else { self.files.borrow().read(key) }
    }

    fn write(&mut self, key: &str, bytes: Option<&[u8]>) -> Result<(), StorageError> {
        self.writes.set(self.writes.get() + 1);
        if self.is_blocked || self.is_full && bytes.is_some() {
            Err(StorageError)
        } else {
            self.files.borrow_mut().write(key, bytes)
        }
    }

    fn fetch(&mut self, prefix: &str) -> Pending {
        let files =
            self.files.borrow().clone().into_iter().filter(|(key, _)| key.starts_with(prefix)).collect();
        let (pending, answer) =
            (Pending::default(), if self.is_blocked { Err(StorageError) } else { Ok(files) });
        self.late.borrow_mut().push((pending.clone(), answer));
        if !self.is_slow {
            self.answer();
        }
        pending
    }

    fn put(&mut self, key: &str, bytes: Option<Vec<u8>>) -> Pending {
        match self.large {
            Large::Written => Pending::answered(self.write(key, bytes.as_deref()).map(|()| Vec::new())),
            Large::Lost => Pending::default(),
            Large::Refused => Pending::answered(Err(StorageError)),
        }
    }
}

pub struct Rig {
    pub shell: Shell,
    pub now: f64,
    canvas: Vec2,
}

impl Rig {
    pub fn with(catalog: Catalog, launch: Launch, system: System, disk: &Disk) -> Self {
        // No two pages have the same luck.
        let system =
            System { entropy: system.entropy + disk.visits.replace(disk.visits.get() + 1), ..system };
        let shell = Shell::new(catalog, launch, system, Box::new(disk.clone()));
        let mut rig = Self { shell, now: 0.0, canvas: Vec2::ZERO };
        rig.resize(960.0, 540.0);
        rig.wait(0.0);
        // Half a tick in, no rounding can move a tick from one frame to the next.
        rig.wait(0.5 / 60.0);
        rig
    }

    pub fn on(system: System, cartridge: Cartridge, disk: &Disk) -> Self {
        let launch = Launch { record: true, ..Launch::default() };
        Self::with(Catalog { games: vec![cartridge], lobby: None }, launch, system, disk)
    }

    /// On the title of a game.
    pub fn new(cartridge: Cartridge, disk: &Disk) -> Self {
        Self::on(System::default(), cartridge, disk)
    }

    /// On the probe's title.
    pub fn visit(disk: &Disk) -> Self {
        Self::new(probe::probe(probe::config()), disk)
    }

    /// Before a game's first tick.
    pub fn playing(cartridge: Cartridge) -> Self {
        let mut rig = Self::new(cartridge, &Disk::default());
        rig.tap(Key::Enter);
        rig
    }

    pub fn probing(config: Config) -> Self {
        Self::playing(probe::probe(config))
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        self.canvas = vec2(width, height);
        self.shell.resize(self.canvas);
    }

    /// One frame, this many seconds after the last.
    pub fn wait(&mut self, seconds: f64) {
        self.now += seconds;
        self.shell.advance(self.now);
    }

    /// Frames of one tick each.
    pub fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.wait(1.0 / 60.0));
    }

    /// What the probe reads on the next tick.
    pub fn tick(&mut self) -> Seen {
        self.frames(1);
        self.probe().seen.last().unwrap().clone()
    }

    pub fn probe(&self) -> &Probe {
        self.shell.run().game()
    }

    pub fn key(&mut self, key: Key, down: bool) {
        self.shell.handle(DeviceEvent::Key { key, down });
    }

    pub fn tap(&mut self, key: Key) {
        self.key(key, true);
        self.key(key, false);
    }

    pub fn taps(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.tap(key));
    }

    pub fn pad(&mut self, slot: usize, buttons: &[Button], stick: Vec2) {
        let buttons = buttons.iter().map(|&button| 1 << button as u32).sum();
        self.shell.handle(DeviceEvent::Pad { slot, pad: Pad { buttons, stick } });
    }

    pub fn buttons(&mut self, buttons: &[Button]) {
        for &button in buttons {
            self.pad(0, &[button], Vec2::ZERO);
            self.pad(0, &[], Vec2::ZERO);
        }
    }

    pub fn finger(&mut self, id: u64, phase: PointerPhase, x: f32, y: f32) {
        self.shell.handle(DeviceEvent::Pointer { finger: Some(id), phase, at: vec2(x, y) });
    }

    pub fn mouse(&mut self, phase: PointerPhase, at: Vec2) {
        self.shell.handle(DeviceEvent::Pointer { finger: None, phase, at });
    }

    pub fn click_at(&mut self, at: Vec2) {
        self.mouse(PointerPhase::Down, at);
        self.key(Key::MouseLeft, true);
        self.mouse(PointerPhase::Up, at);
        self.key(Key::MouseLeft, false);
    }

    pub fn texts(&mut self) -> Vec<String> {
        self.wait(0.0);
        self.shell.picture().texts().map(String::from).collect()
    }

    pub fn shows(&mut self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown == text)
    }

    /// The canvas pixel where a text is drawn, once the menu has slid into place and a click would be a new one.
    pub fn find(&mut self, text: &str) -> Vec2 {
        self.frames(30);
        let list = self.shell.picture();
        let at = list.items().find_map(|(_, item)| match item {
            Item::Text(run) if list.strings[run.bytes.clone()] == *text => Some(run.at),
            _ => None,
        });
        let at = at.unwrap_or_else(|| panic!("{text} is not among {:?}", list.texts().collect::<Vec<_>>()));
        let view = Viewport::new(self.canvas, list.screen, list.is_pixel_perfect);
        view.origin + at * view.scale
    }

    pub fn click(&mut self, text: &str) {
        let at = self.find(text);
        self.click_at(at);
    }

    /// Plays the probe from its title or its result to a result that listens, with `10 * shots` points.
    pub fn score(&mut self, shots: u32) {
        self.tap(Key::Enter);
        for _ in 0..shots {
            self.tap(Key::Z);
            self.frames(1);
        }
        self.tap(Key::L);
        self.frames(60);
        assert_eq!(self.shell.screen(), Screen::Finished);
    }

    /// The probe's best results.
    pub fn bests(&mut self) -> Vec<String> {
        self.shell.bests(0).into_iter().map(|best| best.1).collect()
    }

    pub fn audio(&mut self) -> Vec<Command> {
        self.shell.drain_audio().collect()
    }
}

/// For the game in `keep`.
impl Rig {
    pub fn keep(disk: &Disk) -> Self {
        Self::new(keep::cartridge(keep::config()), disk)
    }

    pub fn game(&self) -> &Keep {
        self.shell.run().game()
    }

    /// The updates since this was last asked.
    pub fn updates(&self) -> u32 {
        self.game().updates.take()
    }

    /// The tick and the checksum.
    pub fn moment(&self) -> (u32, u64) {
        (self.shell.run().ticks(), self.shell.run().checksum())
    }

    /// Presses each key, a tick apart.
    pub fn play(&mut self, keys: &[Key]) {
        for &key in keys {
            self.tap(key);
            self.frames(1);
        }
    }

    /// From the title to a new run, whatever else is offered.
    pub fn start(&mut self) {
        self.click("PLAY");
        assert_eq!((self.shell.screen(), self.shell.run().ticks()), (Screen::Playing, 0));
    }

    /// From the title to the first moment of the count, and gives the updates that it took.
    pub fn go_on(&mut self) -> u32 {
        let at = self.find("CONTINUE");
        self.updates();
        self.click_at(at);
        while self.shell.screen() == Screen::Waiting {
            self.frames(1);
        }
        self.updates()
    }

    pub fn wait_out_the_count(&mut self) {
        let before = self.shell.run().ticks();
        while self.shell.run().ticks() == before {
            self.frames(1);
        }
    }
}

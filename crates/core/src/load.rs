//! Where files enter a game. Decoding them is `hotarubi-assets`' work, and fetching them the host's.

use crate::palette::{GREY, ORANGE, WHITE};
use crate::{Cartridge, Checksum, Clip, Config, Frame, Game, Phrase, Tick};
use glam::vec2;
use std::rc::Rc;

/// No file may be larger.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// The cause to give for a file that is.
pub const TOO_LARGE: &str = "it is larger than 256 MiB";
pub(crate) const NOT_LOADED: Phrase = Phrase::new("Could not load", "読み込めませんでした：");

/// How a [`Load`] stands.
#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// It has no file to load.
    Empty,
    /// From 0 to 1.
    Loading(f32),
    /// It can be used.
    Ready,
    /// The file's name, and what is wrong with it.
    Failed(Rc<str>),
}

/// Something made from a file, and from any others that the file names.
pub trait Load {
    /// Forgets what it holds, and starts on the file at `path`.
    fn restart(&self, path: Option<&str>);

    /// A file to fetch. Each is given once.
    fn next_wanted(&self) -> Option<String>;

    /// This part of a file, from 0 to 1, has come.
    fn note_progress(&self, path: &str, part: f32);

    /// A file has come, or will not for the cause given.
    fn receive(&self, path: &str, bytes: Result<Vec<u8>, String>);

    /// How it stands.
    fn status(&self) -> Status;

    /// What was loaded, if it is for the synthesiser.
    fn clip(&self) -> Option<Clip> {
        None
    }

    /// Stands for what was loaded, if a game's rules can read it.
    fn rules_hash(&self) -> Option<u64> {
        None
    }

    /// What the game's maker should know of what was loaded.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// A file that the player may bring.
#[derive(Clone)]
pub struct Pick {
    pub(crate) label: Phrase,
    /// Such as `vrm`.
    pub extension: &'static str,
    /// What it is loaded into.
    pub load: Rc<dyn Load>,
}

#[derive(Clone, Default)]
pub(crate) struct Loads {
    pub needed: Vec<Rc<dyn Load>>,
    /// Set with the first of them, so that a game with none links no progress screen.
    waiting_room: Option<fn(&Cartridge) -> Option<Cartridge>>,
    pub pick: Option<Pick>,
}

impl std::fmt::Debug for Loads {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Loads").finish_non_exhaustive()
    }
}

impl Loads {
    /// Eight bytes for each file that the rules can read.
    pub fn rules_hashes(&self) -> Vec<u8> {
        self.needed.iter().filter_map(|load| load.rules_hash()).flat_map(u64::to_le_bytes).collect()
    }

    pub fn are_ready(&self) -> bool {
        self.needed.iter().all(|load| load.status() == Status::Ready)
    }
}

impl Config {
    /// Loads an `Asset` of `hotarubi-assets` behind a progress screen, before the game is first built.
    pub fn load(mut self, asset: &(impl Load + Clone + 'static)) -> Self {
        self.loads.needed.push(Rc::new(asset.clone()));
        self.loads.waiting_room = Some(waiting_room);
        self
    }

    /// Lets the player fill a `Picked` of `hotarubi-assets` with a file of their own: by dropping it on the
    /// game, or by a button on the title. `extension` has no dot.
    pub fn pick(
        mut self,
        label: impl Into<Phrase>,
        extension: &'static str,
        into: &(impl Load + Clone + 'static),
    ) -> Self {
        self.loads.pick = Some(Pick { label: label.into(), extension, load: Rc::new(into.clone()) });
        self
    }
}

impl Cartridge {
    /// What stands in for the game until its files have loaded.
    pub(crate) fn waiting_room(&self) -> Option<Self> {
        self.config.loads.waiting_room?(self)
    }

    /// What it needs, and what the player may bring. This is not a stable interface.
    #[doc(hidden)]
    pub fn loads(&self) -> (&[Rc<dyn Load>], Option<&Pick>) {
        (&self.config.loads.needed, self.config.loads.pick.as_ref())
    }
}

fn waiting_room(game: &Cartridge) -> Option<Cartridge> {
    let config = game.config.clone();
    (!config.loads.are_ready())
        .then(|| Cartridge::new(Config::clone(&config), move |_| Progress(config.clone())))
}

#[derive(Checksum)]
struct Progress(#[checksum(skip)] Rc<Config>);

impl Game for Progress {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, frame: &mut Frame) {
        let (Config { title, accent, loads, .. }, screen) = (&*self.0, frame.screen());
        frame.overlay(crate::Camera::new(vec2(0.0, 0.0), screen.min_element() / 540.0));
        let title = frame.say(*title);
        frame.text(vec2(0.0, -60.0), title).size(46.0).color(*accent).center().bold().glow(1.0).fit(480.0);
        let mut done = 0.0;
        for load in &loads.needed {
            match load.status() {
                Status::Failed(fault) => {
                    let words = frame.say(NOT_LOADED);
                    frame
                        .text(vec2(0.0, 10.0), format_args!("{words} {fault}"))
                        .color(ORANGE)
                        .center()
                        .wrap(480.0);
                    return;
                }
                Status::Loading(part) => done += part / loads.needed.len() as f32,
                Status::Ready | Status::Empty => done += 1.0 / loads.needed.len() as f32,
            }
        }
        frame.rect(vec2(0.0, 10.0), vec2(320.0, 6.0), WHITE.alpha(0.12)).round(3.0);
        frame.rect(vec2(160.0 * (done - 1.0), 10.0), vec2(320.0 * done, 6.0), *accent).round(3.0).glow(1.0);
        frame.text(vec2(0.0, 44.0), format_args!("{}%", (100.0 * done) as u32)).color(GREY).center();
    }
}

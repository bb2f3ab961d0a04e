//! What a server is told of the games that it hosts.

use crate::host::{Lobby, Machine, PartyRoom, Reply, Room};
use crate::{Rules, protocol};
use hotarubi_core::{Cartridge, Mode};
use serde_json::json;

/// A machine of any kind.
#[doc(hidden)]
pub type AnyMachine = Box<dyn Machine + Send>;

/// The games of a server, which hosts their rooms and their boards.
#[derive(Clone, Default)]
#[must_use]
pub struct Games {
    listed: Vec<Listed>,
    duel: Option<Duel>,
}

/// A cartridge cannot pass between threads, so this keeps the way to make one.
#[derive(Clone)]
pub(crate) struct Listed {
    pub id: &'static str,
    pub version: u32,
    pub make: fn() -> Cartridge,
    modes: &'static [Mode],
    pub boards: Vec<Mode>,
}

#[derive(Clone, Copy)]
struct Duel {
    id: &'static str,
    version: u32,
    new_room: fn(u64, u64) -> AnyMachine,
    restore_room: fn(&[u8]) -> Option<AnyMachine>,
    /// From a snapshot, or else empty.
    lobby: fn(&[u8]) -> AnyMachine,
}

/// What a new room is for.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Purpose(Kind);

#[derive(Clone, Copy)]
enum Kind {
    Duel(Duel),
    Party { game: (&'static str, u32), mode: &'static Mode },
}

impl Games {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game: rooms for each mode that is played together, and its boards if its `Config` asks for them. A game
    /// may be added in several versions of its rules, the newest first, so that older runs can still be listed.
    pub fn game(mut self, make: fn() -> Cartridge) -> Self {
        let cartridge = make();
        let spec = cartridge.spec();
        let boards = spec.modes.iter().copied().filter(|mode| spec.has_board(mode)).collect();
        self.listed.push(Listed {
            id: spec.id,
            version: spec.rules_version,
            make,
            modes: spec.modes,
            boards,
        });
        self
    }

    /// Adds matches between two that the server referees, with a waiting room and a ranking.
    ///
    /// # Panics
    /// If it has some already: a server has one ranking.
    pub fn duel<R: Rules + Send + 'static>(mut self) -> Self {
        assert!(self.duel.is_none(), "a server has one ranking, so Games::duel is called once");
        self.duel = Some(Duel {
            id: R::GAME,
            version: R::VERSION,
            new_room: |id, now| Box::new(Room::<R>::new(id, now)),
            restore_room: |snapshot| Some(Box::new(Room::<R>::restore(snapshot)?)),
            lobby: |snapshot| Box::new(Lobby::<R>::restore(snapshot).unwrap_or_default()),
        });
        self
    }

    /// Each version of a game, newest first.
    pub(crate) fn versions(&self, id: &str) -> impl Iterator<Item = &Listed> {
        self.listed.iter().filter(move |listed| listed.id == id)
    }
}

/// For the hosts.
#[doc(hidden)]
impl Games {
    pub fn cartridges(&self) -> impl Iterator<Item = Cartridge> {
        self.listed.iter().map(|listed| (listed.make)())
    }

    /// `game` and `version` are the duel's, or else the first game's.
    pub fn status(&self) -> Reply {
        let first = self.listed.first().map(|listed| (listed.id, listed.version));
        let (game, version) = self.duel.map(|duel| (duel.id, duel.version)).or(first).unwrap_or_default();
        let mut games = Vec::new();
        for Listed { id, version, modes, boards, .. } in &self.listed {
            let together: Vec<_> = modes.iter().filter(|mode| mode.seats > 0).map(|mode| mode.name).collect();
            let boards: Vec<_> = boards.iter().map(|mode| mode.name).collect();
            games.push(json!({ "game": id, "version": version, "together": together, "boards": boards }));
        }
        Reply::new(
            200,
            json!({ "game": game, "version": version, "protocol": protocol::VERSION, "games": games }),
        )
    }

    /// By the query of `POST /api/rooms`, which names a game and a mode, or for the duel nothing.
    pub fn purpose(&self, query: &str) -> Result<Purpose, Reply> {
        let unknown = || Reply::error(404, "mode", "this server has no rooms for that game and mode");
        let [game, mode] = ["game", "mode"].map(|name| crate::host::parameter(query, name));
        let Some(name) = mode else {
            let duel = self.duel.filter(|duel| game.is_none_or(|game| game == duel.id));
            return duel.map(|duel| Purpose(Kind::Duel(duel))).ok_or_else(unknown);
        };
        let listed = self.versions(game.unwrap_or_default()).next().ok_or_else(unknown)?;
        let mode =
            listed.modes.iter().find(|mode| mode.name == name && mode.seats > 0).ok_or_else(unknown)?;
        Ok(Purpose(Kind::Party { game: (listed.id, listed.version), mode }))
    }

    pub fn restore_room(&self, snapshot: &[u8]) -> Option<AnyMachine> {
        match PartyRoom::restore(snapshot) {
            Some(room) => Some(Box::new(room)),
            None => (self.duel?.restore_room)(snapshot),
        }
    }

    /// The waiting room as it was stored, or an empty one. There is none without a duel.
    pub fn lobby(&self, snapshot: &[u8]) -> Option<AnyMachine> {
        self.duel.map(|duel| (duel.lobby)(snapshot))
    }
}

impl Purpose {
    /// `id` is random.
    pub fn new_room(self, id: u64, now: u64) -> AnyMachine {
        match self.0 {
            Kind::Duel(duel) => (duel.new_room)(id, now),
            Kind::Party { game, mode } => Box::new(PartyRoom::new(game, mode.name, mode.seats, id, now)),
        }
    }
}

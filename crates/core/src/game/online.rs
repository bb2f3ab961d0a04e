//! What a game says of its server.

use super::config::Config;
use super::spec::Spec;
use crate::save::Saves;

impl Config {
    /// Gives each mode a table of scores for all time, and one for today's seed. The server plays every recording that
    /// it is sent. A recording brings the saves that its run began with, which a player can make up, so `accepts` says
    /// which are fair: [`Saves::is_empty`], or `|_| true` if they never help. It needs the feature `online`.
    pub fn boards(self, accepts: fn(&Saves) -> bool) -> Self {
        Self(Spec { boards_accept: Some(accepts), ..self.0 })
    }

    /// Where the game's server is, such as `https://play.example.com/`. By default the page's own site is asked.
    pub fn server(self, address: &'static str) -> Self {
        assert_is_address("Config::server", address);
        Self(Spec { server: address, ..self.0 })
    }

    /// The page that invitations and shared runs link to. By default it is the one that the game is on. A game in a
    /// frame does not know that, and without this gives only a room's code.
    pub fn public_page(self, address: &'static str) -> Self {
        assert_is_address("Config::public_page", address);
        Self(Spec { public_page: address, ..self.0 })
    }
}

fn assert_is_address(call: &str, address: &str) {
    let is_whole = address.starts_with("https://") || address.starts_with("http://");
    assert!(is_whole, "{call} takes an address that starts with https://, not \"{address}\"");
}

//! The command line.

use hotarubi_rooms::host::{Limits, USUAL_MINUTES};
use std::net::IpAddr;
use std::path::PathBuf;

#[derive(clap::Parser)]
#[command(
    about = "Serves a site with its rooms and boards, and prints its address",
    after_help = "Whoever has the key in HOTARUBI_ADMIN_KEY can remove runs from the boards."
)]
pub struct Flags {
    /// The folder of the built site
    #[arg(long, value_name = "DIR", default_value = "site")]
    pub site: PathBuf,
    /// Serve only /api/, for a game that is hosted elsewhere. Checks still read its files from --site
    #[arg(long, conflicts_with = "open")]
    pub no_site: bool,
    /// Where the database is kept
    #[arg(long, value_name = "DIR", default_value = "data")]
    pub data: PathBuf,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    pub bind: IpAddr,
    /// 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8080)]
    pub port: u16,
    /// Open the site in a browser
    #[arg(long)]
    pub open: bool,
    /// Leave out the headers that threads need, which keep a page from embedding most other sites' files
    #[arg(long)]
    pub no_isolation: bool,
    /// How many proxies of yours, each adding to X-Forwarded-For, stand in front
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub trusted_proxies: usize,
    /// Another origin whose pages may play, such as https://example.com, or * for any; may be repeated
    #[arg(long, value_name = "ORIGIN")]
    pub allow_origin: Vec<String>,
    /// Tries at a name, for one address
    #[arg(long, value_name = "N", default_value_t = Limits::default().names)]
    names_per_hour: u32,
    /// Rooms made and visits to the waiting room, for one address
    #[arg(long, value_name = "N", default_value_t = Limits::default().rooms)]
    rooms_per_hour: u32,
    /// Wrong codes, for one address
    #[arg(long, value_name = "N", default_value_t = Limits::default().guesses)]
    guesses_per_hour: u32,
    /// Recordings sent to the boards, for one address
    #[arg(long, value_name = "N", default_value_t = Limits::default().runs)]
    runs_per_hour: u32,
    /// The longest run that a board takes
    #[arg(long, value_name = "N", default_value_t = USUAL_MINUTES)]
    pub run_minutes: u32,
    /// The processor's time that playing one may take
    #[arg(long, value_name = "N", default_value_t = 240, value_parser = clap::value_parser!(u64).range(1..))]
    pub check_seconds: u64,
    /// Play them at the usual priority, for a machine whose other work would leave them no time
    #[arg(long)]
    pub eager_checks: bool,
    /// What the server starts itself with
    #[arg(long, hide = true)]
    pub check_stdin: bool,
    /// So that it ends with `hotarubi run`, however that is ended
    #[arg(long, hide = true)]
    pub until_stdin_ends: bool,
}

impl Flags {
    pub fn limits(&self) -> Limits {
        Limits {
            names: self.names_per_hour,
            rooms: self.rooms_per_hour,
            guesses: self.guesses_per_hour,
            runs: self.runs_per_hour,
        }
    }
}

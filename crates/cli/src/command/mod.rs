pub mod build;
mod engine;
pub mod inspect;
pub mod new;
mod own_server;
mod phrases;
pub mod run;
mod spelling;
mod tiled_project;
mod watch;
pub mod words;

use anyhow::Result;
use hotarubi_cli::Project;

#[derive(clap::Args)]
pub struct Game {
    /// Which package of a workspace; by default the one that this folder is in
    #[arg(long, short, value_name = "NAME")]
    package: Option<String>,
}

impl Game {
    /// The project, and the game's package.
    fn find(&self) -> Result<(Project, String)> {
        let here = std::env::current_dir()?;
        let project = Project::find(&here)?;
        let package = self.package.clone().map_or_else(|| project.package_at(&here), Ok)?;
        Ok((project, package))
    }
}

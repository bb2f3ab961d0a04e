//! Edit and carry on: a run is played again under new code, and handed back to the player.

use super::state::{Editing, Shell};
use crate::host::Screen;
use crate::screens::Playing;
use crate::ui::Layout;
use hotarubi_core::host::Item;
use hotarubi_core::palette::{BLACK, GOLD};
use hotarubi_core::{Outcome, Recording, RecordingError, Shader, TICK_RATE, vec2};

impl Shell {
    /// The game is being written. Losing the focus now freezes it with no menu, and `carried` is played again at
    /// full speed.
    pub fn begin_editing(&mut self, shaders: Vec<(String, &'static str)>, carried: Option<Recording>) {
        self.editing = Some(Editing { shaders, news: String::new(), carried });
        if self.stage() != Screen::Loading {
            self.carry_on();
        }
    }

    /// What became of the run that was carried over.
    pub fn editing_news(&self) -> &str {
        self.editing.as_ref().map_or("", |editing| &editing.news)
    }

    pub(super) fn carry_on(&mut self) {
        let Some(recording) = self.editing.as_mut().and_then(|editing| editing.carried.take()) else {
            return;
        };
        // Its room has its own ways to go on.
        if self.spec().modes.iter().any(|mode| mode.is_online && mode.name == recording.mode_name()) {
            return;
        }
        let last = recording.ticks();
        let news = match self.play_again(&recording, last) {
            Err(why) => {
                return self.report_failure("The run could not be carried over:".into(), why.to_string());
            }
            Ok((None, _, false)) => format!("Back at tick {last}."),
            Ok((Some(tick), _, false)) => {
                format!("Back at tick {last}. The edit changes the run from tick {tick}.")
            }
            Ok((changed, reached, true)) => {
                let before = reached.saturating_sub(TICK_RATE);
                let _ = self.play_again(&recording, before);
                let change = changed.map(|tick| format!(" The edit changes the run from tick {tick}."));
                format!(
                    "Back at tick {before}, since the run ends at {reached}.{}",
                    change.unwrap_or_default()
                )
            }
        };
        self.cx.session.run.take_over();
        self.cx.session.brief_run();
        self.editing.iter_mut().for_each(|editing| editing.news.clone_from(&news));
        self.cx.inspector.is_frozen = true;
        self.game_age = 60.0;
    }

    /// Returns the first tick that differed, the last that was run, and whether the run has ended.
    fn play_again(
        &mut self,
        recording: &Recording,
        ticks: u32,
    ) -> Result<(Option<u32>, u32, bool), RecordingError> {
        let mut recording = recording.clone();
        // A map may be what was edited.
        recording.forget_files();
        self.cx.session.replay(recording)?;
        self.stack.set_stage(Box::new(Playing::default()));
        let run = &mut self.cx.session.run;
        run.check_every_tick();
        run.steps(ticks);
        Ok((run.diverged_by(), run.ticks(), run.outcome() != Outcome::Playing))
    }

    pub(super) fn paint_editing(&mut self, layout: Layout) {
        let is_waiting =
            self.cx.inspector.is_frozen && !self.cx.inspector.is_on && self.screen() == Screen::Playing;
        let (Some(editing), frame) = (&mut self.editing, &mut self.frame) else { return };
        for entry in &mut frame.list.entries {
            if let Item::Shaded(_, shader) | Item::Background(_, shader) = &mut entry.item {
                let name = shader.file().trim_start_matches(['.', '/']);
                let is_named =
                    |path: &str| path.strip_suffix(name).is_some_and(|folder| folder.ends_with('/'));
                if let Some((_, source)) = editing.shaders.iter().find(|newer| is_named(&newer.0)) {
                    *shader = Shader::new(shader.file(), source);
                }
            }
        }
        if is_waiting {
            let (at, width) = (vec2(layout.size.x / 2.0, 18.0), layout.size.x);
            frame.above_hud(layout.camera);
            frame.rect(at, vec2(width, 36.0), BLACK.alpha(0.8));
            let words = format_args!("{} Any key goes on.", editing.news);
            frame.text(at, words).size(16.0).color(GOLD).center().fit(width - 20.0);
        } else if !self.cx.inspector.is_frozen {
            editing.news.clear();
        }
    }
}

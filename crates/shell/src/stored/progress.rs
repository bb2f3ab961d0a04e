//! What a run earns: its game's own save, and a best result with its recording.

use super::profile::Bests;
use super::store::{Store, key};
use hotarubi_core::host::{Figure, Spec};
use hotarubi_core::{Phrase, Run};

const OTHER_TYPE: Phrase = Phrase::new(
    "A game has one save type, the last that Config::save names. This one was not stored:",
    "セーブの型は、最後に Config::save で指定したひとつだけです。保存しなかった型：",
);

#[derive(Default)]
pub struct Progress {
    pub bests: Bests,
    /// The game's own save, as the run last loaded or gave it.
    pub saved: Vec<u8>,
    /// Whether the F3 panel has slowed or stepped the run.
    pub was_slowed: bool,
    /// The score at which the run was last stored as the best, before its end.
    kept_score: Option<u64>,
}

impl Progress {
    /// Takes up the game's save for a new run.
    pub fn begin(&mut self, spec: &Spec, store: &mut Store) {
        self.saved =
            spec.save_type.map_or(Vec::new(), |own| store.load_encoded(&key(spec, "data"), own.check));
        self.was_slowed = false;
        self.kept_score = None;
    }

    pub fn best_recording_key(run: &Run) -> String {
        key(run.spec(), &format!("best-run-{}", run.chosen_mode().name))
    }

    /// Stores all that the run has earned so far, as if it ended here. It says whether the run is the best.
    pub fn keep(&mut self, run: &mut Run, store: &mut Store) -> bool {
        self.store_save(run, store);
        let (mode, bests_key) = (run.chosen_mode(), key(run.spec(), "best"));
        if !run.is_live() || mode.is_online || self.was_slowed {
            return false;
        }
        // Another tab may have done better meanwhile.
        self.bests = store.load(&bests_key);
        let is_better = self.bests.offer(mode, run.outcome(), run.score(), run.ticks());
        let is_still_best = self.kept_score == Some(run.score())
            && matches!(self.bests.get(mode), Some(Figure::Count(best)) if best == run.score());
        if !(is_better || is_still_best) {
            return false;
        }
        self.kept_score = Some(run.score());
        // Where the bests cannot be read or written, the stored recording may be of a better run than this.
        if store.save(&bests_key, &self.bests) {
            store.save_recording(&Self::best_recording_key(run), &run.recording());
        }
        true
    }

    /// Writes out what `update` asked to save, with what another tab has stored meanwhile.
    pub fn store_save(&mut self, run: &mut Run, store: &mut Store) {
        let (spec, is_live) = (run.spec().clone(), run.is_live());
        let unsaved = run.unsaved();
        let ours = &unsaved.encoded;
        if is_live {
            if let Some(name) = unsaved.refused {
                store.warn(OTHER_TYPE, name);
            }
            if let Some(own) = spec.save_type
                && !ours.is_empty()
                && *ours != self.saved
            {
                let data_key = key(&spec, "data");
                let stored = store.load_encoded(&data_key, own.check);
                let is_changed = !stored.is_empty() && stored != self.saved;
                let merged = if is_changed { (own.merge)([ours, &self.saved, &stored]) } else { None };
                store.save_encoded(&data_key, merged.as_ref().unwrap_or(ours), own.check);
                self.saved.clone_from(ours);
            }
        }
        unsaved.clear();
    }
}

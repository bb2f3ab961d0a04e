//! What a run leaves in storage: its game's own save, a best result with its recording, and the way to continue it.

use super::kept::Keeper;
use super::merge::Rewrite;
use super::profile::Bests;
use super::store::{Store, key};
use hotarubi_core::host::{Figure, MAX_SAVE_BYTES, Marks, Spec, Suspended};
use hotarubi_core::{Phrase, Run};

const OTHER_TYPE: Phrase = Phrase::new(
    "A game has one save type, the last that Config::save names. This one was not stored:",
    "セーブの型は、最後に Config::save で指定したひとつだけです。保存しなかった型：",
);
const LEFT_ALONE: Phrase = Phrase::new(
    "Another run has saved since this one was left, so this one does not save over:",
    "中断のあとで別のプレイが保存されたため、上書きしません：",
);

#[derive(Default)]
pub struct Progress {
    /// The game's own save, as the run last loaded or gave it.
    pub saved: Vec<u8>,
    /// Whether the F3 panel has slowed or stepped the run.
    pub was_slowed: bool,
    pub is_continued: bool,
    /// Whether it began from no save, whatever was stored.
    is_blank: bool,
    pub keeper: Keeper,
    /// The score at which the run was last stored as the best, before its end.
    kept_score: Option<u64>,
    /// The tick on which all of it was last stored.
    pub kept_tick: u32,
}

pub fn best_recording_key(run: &Run) -> String {
    key(run.spec(), &format!("best-run-{}", run.chosen_mode().name))
}

/// Where the contents of that recording's slots are, among the large things.
pub fn best_slots_key(run: &Run) -> String {
    key(run.spec(), &format!("best-slots-{}", run.chosen_mode().name))
}

impl Progress {
    /// Takes up the game's save for a new run.
    pub fn new(spec: &Spec, id: u64, store: &mut Store) -> Self {
        let saved =
            spec.save_type.map_or(Vec::new(), |own| store.load_encoded(&key(spec, "data"), own.check));
        Self { saved, keeper: Keeper::new(id), ..Self::default() }
    }

    /// For a run that begins from no save. Like a continued one, it must not undo what is stored.
    pub fn blank(id: u64) -> Self {
        Self { is_continued: true, is_blank: true, keeper: Keeper::new(id), ..Self::default() }
    }

    pub fn continuing(run: &Suspended) -> Self {
        Self {
            saved: run.marks.saved.clone(),
            was_slowed: run.marks.was_slowed || run.marks.is_bot,
            is_continued: true,
            is_blank: false,
            keeper: Keeper::continuing(&run.marks),
            kept_score: run.marks.best_score,
            kept_tick: run.recording.ticks(),
        }
    }

    pub fn marks(&self) -> Marks {
        Marks {
            id: self.keeper.id,
            was_slowed: self.was_slowed,
            best_score: self.kept_score,
            saved: self.saved.clone(),
            ..Marks::default()
        }
    }

    /// Stores the run's result, as if it ended here. It says whether the run is the best.
    pub fn keep_best(&mut self, run: &Run, bests: &mut Bests, store: &mut Store) -> bool {
        let (mode, bests_key) = (run.chosen_mode(), key(run.spec(), "best"));
        if self.was_slowed {
            return false;
        }
        // Another tab may have done better meanwhile.
        *bests = store.load(&bests_key);
        let is_better = bests.offer(mode, run.outcome(), run.score(), run.ticks());
        let is_still_best = self.kept_score == Some(run.score())
            && matches!(bests.get(mode), Some(Figure::Count(best)) if best == run.score());
        if !(is_better || is_still_best) {
            return false;
        }
        self.kept_score = Some(run.score());
        // Where the bests cannot be read or written, the stored recording may be of a better run than this.
        let best = Suspended::journal_of(run, Marks::default());
        if store.save(&bests_key, bests)
            && store.save_recording(&best_recording_key(run), &best.recording)
            && best.recording.blobs().next().is_some()
        {
            store.put(&best_slots_key(run), Some(best.to_bytes()));
        }
        true
    }

    /// Writes out what `update` asked to save, with what another run has stored meanwhile.
    pub fn store_save(&mut self, run: &mut Run, store: &mut Store) {
        let spec = run.spec().clone();
        let ledger = run.ledger();
        if let Some(name) = ledger.refused {
            store.warn(OTHER_TYPE, name);
        }
        if let Some(own) = spec.save_type
            && ledger.is_unstored
            && ledger.latest != self.saved
        {
            let data_key = key(&spec, "data");
            let stored = store.load_encoded(&data_key, own.check);
            let rewrite = Rewrite {
                ours: &ledger.latest,
                base: &self.saved,
                stored: &stored,
                is_continued: self.is_continued,
            };
            match rewrite.settle(own, MAX_SAVE_BYTES) {
                Some(encoded) => {
                    store.save_encoded(&data_key, &encoded, own.check);
                    self.saved.clone_from(&ledger.latest);
                }
                None if self.is_blank => {}
                None => store.report_failure(LEFT_ALONE, data_key),
            }
        }
        ledger.mark_stored();
    }
}

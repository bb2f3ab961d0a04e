//! The run that a game's title offers to continue.
//!
//! Its *journal* is small, and is written at once whenever the player may be leaving. A *checkpoint* has a snapshot too,
//! and is written now and then, since a closing page cannot wait for one.

use super::store::{Store, key};
use hotarubi_core::host::{Fault, Marks, ResumeError, Spec, Suspended};
use hotarubi_core::{RecordingError, Run, Snapshot};

const JOURNAL: &str = "continue";
pub const CHECKPOINT: &str = "checkpoint";
/// The least ticks between two checkpoints. A large one waits a tick for each of so many bytes.
const CHECKPOINT_TICKS: u32 = 600;
const BYTES_A_TICK: usize = 16 << 10;

/// `Err` if what is stored cannot be read, and must not be overwritten.
pub fn read_journal(spec: &Spec, store: &mut Store) -> Result<Option<Suspended>, ()> {
    let fault = |error| match error {
        ResumeError::File(fault) => fault,
        ResumeError::Recording(RecordingError::Newer) => Fault::Newer,
        _ => Fault::Damaged,
    };
    store.read(&key(spec, JOURNAL), |bytes| Suspended::from_bytes(bytes).map_err(fault))
}

/// Keeps one run.
#[derive(Default)]
pub struct Keeper {
    pub id: u64,
    serial: u32,
    /// Whether the stored journal has been this run's.
    has_journal: bool,
    /// The tick of the last checkpoint, what it held, and its size.
    checkpoint_tick: u32,
    snapshot: Snapshot,
    slots_read: usize,
    checkpoint_bytes: usize,
}

impl Keeper {
    pub fn new(id: u64) -> Self {
        Self { id, ..Self::default() }
    }

    pub fn continuing(marks: &Marks) -> Self {
        Self { serial: marks.serial, has_journal: true, ..Self::new(marks.id) }
    }

    /// The last checkpoint's tick and snapshot.
    pub fn last_snapshot(&self) -> Option<(u32, Snapshot)> {
        (!self.snapshot.is_empty()).then(|| (self.checkpoint_tick, self.snapshot.clone()))
    }

    /// The run goes on from an earlier tick, so its last checkpoint is of what will not now be.
    pub fn forget_snapshot(&mut self) {
        self.snapshot = Snapshot::default();
        self.checkpoint_tick = 0;
    }

    /// A slot that the run has read is kept at once, before the run can replace it.
    pub fn is_due(&self, run: &mut Run) -> bool {
        let wait = CHECKPOINT_TICKS.max((self.checkpoint_bytes / BYTES_A_TICK) as u32);
        run.ticks() >= self.checkpoint_tick + wait || run.ledger().slots_read() > self.slots_read
    }

    /// Writes a checkpoint, and the journal if the player `may_leave` or another run's is there. Where that cannot be
    /// written, the other run is left whole.
    pub fn keep(&mut self, run: &mut Run, marks: Marks, may_leave: bool, store: &mut Store) {
        self.checkpoint_tick = run.ticks();
        self.slots_read = run.ledger().slots_read();
        self.serial = self.serial.wrapping_add(1);
        let kept =
            Suspended::of(run, Marks { id: self.id, serial: self.serial, ..marks }, &mut self.snapshot);
        let Ok(stored) = read_journal(run.spec(), store) else { return };
        let mut is_ours = stored.is_some_and(|stored| stored.marks.id == self.id);
        if may_leave || !is_ours {
            is_ours |= store.write(&key(run.spec(), JOURNAL), Some(&kept.to_journal()));
        }
        if is_ours {
            let bytes = kept.to_bytes();
            self.has_journal = true;
            self.checkpoint_bytes = bytes.len();
            store.put(&key(run.spec(), CHECKPOINT), Some(bytes));
        }
    }

    /// The run has ended, or been given up for another.
    pub fn discard(&mut self, spec: &Spec, store: &mut Store) {
        if std::mem::take(&mut self.has_journal)
            && matches!(read_journal(spec, store), Ok(Some(stored)) if stored.marks.id == self.id)
        {
            store.write(&key(spec, JOURNAL), None);
            store.put(&key(spec, CHECKPOINT), None);
        }
    }
}

//! The best results that a game has kept for its boards, so that only a better run is sent. The fields' order is the
//! stored format.

use super::profile::Bests;
use super::store::{Store, key};
use hotarubi_core::host::Spec;
use hotarubi_core::{Mode, Save};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct Offered {
    rules_version: u32,
    pub all_time: Bests,
    /// On the seeds that follow.
    pub daily: Bests,
    /// Each mode's last.
    daily_seeds: Vec<(String, u64)>,
}

impl Save for Offered {
    const VERSION: u32 = 1;
}

impl Offered {
    /// New rules have new tables.
    pub fn load(spec: &Spec, store: &mut Store) -> Self {
        let stored: Self = store.load(&key(spec, "offered"));
        match stored.rules_version == spec.rules_version {
            true => stored,
            false => Self { rules_version: spec.rules_version, ..Self::default() },
        }
    }

    pub fn save(&self, spec: &Spec, store: &mut Store) {
        store.save(&key(spec, "offered"), self);
    }

    pub fn is_daily(&self, mode: &Mode, seed: u64) -> bool {
        self.daily_seeds.iter().any(|daily| daily.0 == mode.name && daily.1 == seed)
    }

    pub fn set_daily_seed(&mut self, mode: &Mode, seed: u64) {
        if !self.is_daily(mode, seed) {
            self.daily.forget(mode);
            self.daily_seeds.retain(|daily| daily.0 != mode.name);
            self.daily_seeds.push((mode.name.into(), seed));
        }
    }
}

#[test]
fn version_1_opens() {
    let stored = include_bytes!("../../tests/shell/fixtures/v1/offered.save").to_vec();
    let mut store = Store::new(Box::new(std::collections::BTreeMap::from([("a".to_owned(), stored)])));
    let mode = Mode::new("normal", hotarubi_core::Phrase::plain(""));
    let offered: Offered = store.load("a");
    let bests = [&offered.all_time, &offered.daily].map(|bests| bests.get(&mode));
    assert!(matches!(
        bests,
        [Some(hotarubi_core::host::Figure::Count(900)), Some(hotarubi_core::host::Figure::Count(500))]
    ));
    assert!(offered.rules_version == 3 && offered.is_daily(&mode, 77));
}

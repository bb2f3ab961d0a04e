//! How much one client address may do in an hour.

use super::{Sql, SqlError};
use serde::{Deserialize, Serialize};

const HOUR_MS: u64 = 3600 * 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Allowance {
    /// Tries at a well-formed name.
    Names,
    /// Rooms made, and visits to the waiting room.
    Rooms,
    /// Codes that named no room.
    Guesses,
    /// Recordings sent to the boards.
    Runs,
}

/// Each is for one address in one hour of the clock. A classroom shares an address.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub names: u32,
    pub rooms: u32,
    pub guesses: u32,
    pub runs: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { names: 200, rooms: 600, guesses: 60, runs: 300 }
    }
}

/// The counts are no users' data: they last an hour, and may be lost.
pub struct Allowances<S> {
    sql: S,
    limits: Limits,
}

impl<S: Sql> Allowances<S> {
    pub fn open(sql: S, limits: Limits) -> Result<Self, SqlError> {
        sql.script(
            "CREATE TABLE IF NOT EXISTS spent (
                hour INTEGER, address TEXT, kind TEXT, count INTEGER, PRIMARY KEY (hour, address, kind)
            ) WITHOUT ROWID",
        )?;
        Ok(Self { sql, limits })
    }

    pub fn has_left(&self, kind: Allowance, address: &str, now: u64) -> Result<bool, SqlError> {
        let limit = match kind {
            Allowance::Names => self.limits.names,
            Allowance::Rooms => self.limits.rooms,
            Allowance::Guesses => self.limits.guesses,
            Allowance::Runs => self.limits.runs,
        };
        let full = self.sql.query(
            "SELECT kind FROM spent WHERE hour = ?1 AND address = ?2 AND kind = ?3 AND count >= ?4",
            &[&(now / HOUR_MS).to_string(), address, &format!("{kind:?}"), &limit.to_string()],
        )?;
        Ok(limit > 0 && full.is_empty())
    }

    /// False, with nothing spent, if there was none left.
    pub fn spend(&self, kind: Allowance, address: &str, now: u64) -> Result<bool, SqlError> {
        let (has_left, hour) = (self.has_left(kind, address, now)?, (now / HOUR_MS).to_string());
        if has_left {
            self.sql.query("DELETE FROM spent WHERE hour < ?1", &[&hour])?;
            self.sql.query(
                "INSERT INTO spent VALUES (?1, ?2, ?3, 1) ON CONFLICT DO UPDATE SET count = count + 1",
                &[&hour, address, &format!("{kind:?}")],
            )?;
        }
        Ok(has_left)
    }
}

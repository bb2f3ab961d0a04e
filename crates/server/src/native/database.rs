//! SQLite: a file for names, the ranking and the boards, and memory for the hour's allowances.

use anyhow::{Context, Error, Result, ensure};
use hotarubi_rooms::host::{Allowances, Limits, Registry, Sql, SqlError};
use rusqlite::Connection;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub struct Sqlite(Connection);

impl Sql for Sqlite {
    fn query(&self, statement: &str, parameters: &[&str]) -> Result<Vec<Vec<String>>, SqlError> {
        let run = || -> rusqlite::Result<_> {
            let mut statement = self.0.prepare_cached(statement)?;
            let columns = 0..statement.column_count();
            let parameters = rusqlite::params_from_iter(parameters);
            statement
                .query_map(parameters, |row| columns.clone().map(|column| row.get(column)).collect())?
                .collect()
        };
        run().map_err(|error| error.to_string())
    }

    fn script(&self, statements: &str) -> Result<(), SqlError> {
        let run = || {
            let transaction = self.0.unchecked_transaction()?;
            transaction.execute_batch(statements)?;
            transaction.commit()
        };
        run().map_err(|error| error.to_string())
    }
}

/// A server that started on a broken file would give out names that are taken, or fail at each win.
fn open_registry(dir: &Path, file: &Path) -> Result<Registry<Sqlite>> {
    std::fs::create_dir_all(dir)?;
    // SQLite would take it for a new database.
    ensure!(
        !file.metadata().is_ok_and(|file| file.len() == 0),
        "it is empty: restore a backup, or delete it to start with no names"
    );
    let connection = Connection::open(file)?;
    let finding: String = connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    ensure!(finding == "ok", "it is damaged, so restore a backup: {finding}");
    let trial = connection.execute_batch("BEGIN; CREATE TABLE trial (x); ROLLBACK;");
    trial.context("it, or its folder, cannot be written to")?;
    Registry::open(Sqlite(connection)).map_err(Error::msg)
}

pub struct Database {
    registry: Arc<Mutex<Registry<Sqlite>>>,
    allowances: Mutex<Allowances<Sqlite>>,
}

impl Database {
    pub fn open(dir: &Path, limits: Limits) -> Result<Self> {
        let file = dir.join("ranking.sqlite");
        let registry =
            open_registry(dir, &file).with_context(|| format!("cannot open {}", file.display()))?;
        let allowances =
            Allowances::open(Sqlite(Connection::open_in_memory()?), limits).map_err(Error::msg)?;
        Ok(Self { registry: Arc::new(Mutex::new(registry)), allowances: Mutex::new(allowances) })
    }

    pub fn allowances(&self) -> MutexGuard<'_, Allowances<Sqlite>> {
        self.allowances.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs on a thread of its own, since a write waits for the disk.
    pub async fn registry<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Registry<Sqlite>) -> Result<T, SqlError> + Send + 'static,
    ) -> Result<T, SqlError> {
        let registry = self.registry.clone();
        let work = move || work(&registry.lock().unwrap_or_else(PoisonError::into_inner));
        let result = tokio::task::spawn_blocking(work).await.map_err(|error| error.to_string()).flatten();
        result.inspect_err(|error| eprintln!("the database failed: {error}"))
    }
}

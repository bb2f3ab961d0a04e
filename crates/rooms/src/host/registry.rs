//! The database's schema, and in it names and the ranking.

use super::{Answer, Name, Question, Reply, Sql, SqlError, Win, hash_key, parameter};
use crate::protocol::Ranked;
use serde_json::{Value, json};

/// Step N takes the schema from version N to N + 1. A released step is never edited.
const MIGRATIONS: [&str; 2] = ["
    CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        key_hash TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        folded_key TEXT NOT NULL UNIQUE,
        cased_key TEXT NOT NULL UNIQUE,
        wins INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX players_by_wins ON players (wins DESC, id) WHERE wins > 0;
    CREATE TABLE wins (
        match_id TEXT PRIMARY KEY,
        winner INTEGER NOT NULL REFERENCES players,
        loser INTEGER NOT NULL REFERENCES players,
        day INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX wins_by_pair ON wins (day, winner, loser);
    CREATE TRIGGER count_win AFTER INSERT ON wins BEGIN
        UPDATE players SET wins = wins + 1 WHERE id = NEW.winner;
    END;
", "
    CREATE TABLE secrets (salt TEXT NOT NULL);
    INSERT INTO secrets VALUES (hex(randomblob(16)));
    CREATE TABLE runs (
        id INTEGER PRIMARY KEY,
        hash TEXT NOT NULL UNIQUE,
        file_hash TEXT NOT NULL UNIQUE,
        board TEXT NOT NULL,
        day INTEGER NOT NULL,
        place TEXT NOT NULL,
        score TEXT NOT NULL,
        ticks INTEGER NOT NULL,
        player INTEGER NOT NULL REFERENCES players,
        is_removed INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX runs_of_all_time ON runs (board, place, id) WHERE NOT is_removed;
    CREATE INDEX runs_of_a_day ON runs (board, day, place, id) WHERE NOT is_removed;
    CREATE TABLE recordings (hash TEXT NOT NULL, piece INTEGER NOT NULL, bytes TEXT NOT NULL, UNIQUE (hash, piece));
"];

pub(super) const DAY_MS: u64 = 24 * 3600 * 1000;
pub(super) const PAGE_SIZE: usize = 50;
const MAX_PAGE: usize = 1000;

/// The body of `POST /api/players`.
pub struct Registration {
    name: Name,
    key: Option<String>,
}

impl Registration {
    pub fn read(body: &[u8]) -> Result<Self, Reply> {
        let malformed = |reason| Reply::error(422, "malformed", reason);
        let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
        let body = serde_json::from_slice::<Value>(body).unwrap_or_default();
        let typed = body["name"]
            .as_str()
            .ok_or_else(|| malformed(r#"the body must be JSON such as {"name": "Wakame"}"#))?;
        let name = Name::parse(typed).map_err(|error| Reply::error(422, error.id(), &error.to_string()))?;
        let key = match &body["key"] {
            Value::Null => None,
            Value::String(key) if hex::decode(key).is_ok_and(|bytes| bytes.len() == 32) => Some(key.clone()),
            _ => return Err(malformed("a key is 64 random hexadecimal digits")),
        };
        Ok(Self { name, key })
    }
}

pub struct Registry<S> {
    pub(super) sql: S,
}

impl<S: Sql> Registry<S> {
    /// Brings the schema up to date. A database from a newer server is refused, untouched.
    pub fn open(sql: S) -> Result<Self, SqlError> {
        sql.script("CREATE TABLE IF NOT EXISTS schema (version INTEGER NOT NULL)")?;
        let stored = sql.query("SELECT CAST(coalesce(max(version), 0) AS TEXT) FROM schema", &[])?;
        let version: usize = stored[0][0].parse().map_err(|_| "its schema version is damaged")?;
        let steps = MIGRATIONS.get(version..).ok_or(format!("a newer server made it (schema {version})"))?;
        for (reached, step) in (version + 1..).zip(steps) {
            sql.script(&format!("{step} INSERT INTO schema VALUES ({reached});"))?;
        }
        Ok(Self { sql })
    }

    /// `random` becomes the player's key, unless they bring one. A key that has a name gets that name again, so a
    /// client whose reply was lost can ask once more.
    pub fn register(
        &self,
        Registration { name, key }: &Registration,
        random: [u8; 32],
    ) -> Result<Reply, SqlError> {
        let key = key.clone().unwrap_or_else(|| hex::encode(random));
        let key_hash = hex::encode(hash_key(&key));
        self.sql.query(
            "INSERT INTO players (key_hash, name, folded_key, cased_key) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO NOTHING",
            &[&key_hash, &name.shown, &name.keys[0], &name.keys[1]],
        )?;
        Ok(match self.sql.query("SELECT name FROM players WHERE key_hash = ?1", &[&key_hash])?.first() {
            Some(row) => Reply::new(201, json!({ "name": row[0], "key": key })),
            None => Reply::error(409, "taken", "that name, or one that looks like it, is taken"),
        })
    }

    /// Players with equal wins share a rank, and are listed in the order that they registered.
    pub fn ranking(&self, query: &str) -> Result<Reply, SqlError> {
        let page = match page_in(query) {
            Ok(page) => page,
            Err(reply) => return Ok(reply),
        };
        let skipped = (page - 1) * PAGE_SIZE;
        let rows = self.sql.query(
            "SELECT name, CAST(wins AS TEXT) FROM players WHERE wins > 0 ORDER BY wins DESC, id LIMIT ?1 OFFSET ?2",
            &[&(PAGE_SIZE + 1).to_string(), &skipped.to_string()],
        )?;
        let (mut players, mut rank) = (Vec::new(), 0);
        for (place, row) in rows.iter().take(PAGE_SIZE).enumerate() {
            if place == 0 {
                let ahead = "SELECT CAST(count(*) AS TEXT) FROM players WHERE wins > 0 AND wins > CAST(?1 AS INTEGER)";
                rank = number::<usize>(&self.sql.query(ahead, &[&row[1]])?[0][0])? + 1;
            } else if row[1] != rows[place - 1][1] {
                rank = skipped + place + 1;
            }
            players.push(json!({ "rank": rank, "name": row[0], "wins": number::<u64>(&row[1])? }));
        }
        Ok(Reply::new(200, json!({ "page": page, "more": rows.len() > PAGE_SIZE, "players": players })))
    }

    pub fn answer(&self, question: Question) -> Result<Answer, SqlError> {
        match question {
            Question::Name(key) => {
                let rows =
                    self.sql.query("SELECT name FROM players WHERE key_hash = ?1", &[&hex::encode(key)])?;
                Ok(Answer::Name(key, rows.into_iter().flatten().next()))
            }
            Question::Record(win) => self.record(&win).map(|ranked| Answer::Recorded(win.id, ranked)),
        }
    }

    fn record(&self, win: &Win) -> Result<Ranked, SqlError> {
        let ids = self.sql.query(
            "SELECT CAST(winner.id AS TEXT), CAST(loser.id AS TEXT) FROM players winner, players loser
             WHERE winner.key_hash = ?1 AND loser.key_hash = ?2 AND winner.id != loser.id",
            &[&hex::encode(win.winner), &hex::encode(win.loser)],
        )?;
        let Some(ids) = ids.first() else { return Ok(Ranked::Unregistered) };
        self.sql.query(
            "INSERT INTO wins SELECT ?1, ?2, ?3, ?4
             WHERE (SELECT count(*) FROM wins WHERE day = ?4 AND winner IN (?2, ?3) AND loser IN (?2, ?3)) < 3
             ON CONFLICT DO NOTHING",
            &[&win.id, &ids[0], &ids[1], &(win.at / DAY_MS).to_string()],
        )?;
        let stored = self.sql.query("SELECT match_id FROM wins WHERE match_id = ?1", &[&win.id])?;
        Ok(if stored.is_empty() { Ranked::DailyLimit } else { Ranked::Counted })
    }
}

/// From 1.
pub(super) fn page_in(query: &str) -> Result<usize, Reply> {
    let page =
        parameter(query, "page").unwrap_or("1").parse().ok().filter(|page| (1..=MAX_PAGE).contains(page));
    page.ok_or_else(|| Reply::error(400, "page", &format!("page is a number from 1 to {MAX_PAGE}")))
}

pub(super) fn number<T: std::str::FromStr>(column: &str) -> Result<T, SqlError> {
    column.parse().map_err(|_| format!("{column:?} is no count"))
}

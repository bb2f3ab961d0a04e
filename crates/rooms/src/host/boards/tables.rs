//! The boards in the database. A run is on its mode's table for all time and, if it had a day's seed, on that day's.

use super::check::Finding;
use crate::Games;
use crate::host::registry::{DAY_MS, PAGE_SIZE, Registry, number, page_in};
use crate::host::{KeyHash, Reply, Sql, SqlError, parameter};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use sha2::{Digest, Sha256};

/// A Durable Object's row holds 2 MB.
const PIECE_BYTES: usize = 1 << 20;
/// The `day` of a run on any other seed, and the name of the table for all time.
const NO_DAY: &str = "-1";

fn board_name(game: &str, mode: &str, version: u32) -> String {
    format!("{game}/{mode}/{version}")
}

/// The condition for a table's runs, with its board as `?1` and its day as `?2`.
fn table(day: &str) -> &'static str {
    match day {
        NO_DAY => "board = ?1 AND ?2 = ?2 AND NOT is_removed",
        _ => "board = ?1 AND day = ?2 AND NOT is_removed",
    }
}

fn duplicate() -> Reply {
    Reply::error(409, "duplicate", "a run that ends on the same hash has been listed already")
}

fn no_run() -> Reply {
    Reply::error(404, "run", "there is no such run")
}

impl<S: Sql> Registry<S> {
    /// A secret of the database's own goes into it, so that nobody can practise tomorrow's.
    fn seed_of(&self, game: &str, mode: &str, day: u64) -> Result<u64, SqlError> {
        let salt = self.sql.query("SELECT salt FROM secrets", &[])?.concat().concat();
        let digest: [u8; 32] = Sha256::digest(format!("{salt}/{game}/{mode}/{day}")).into();
        Ok(u64::from_le_bytes(digest.as_chunks().0[0]))
    }

    fn has(&self, condition: &str, value: &str) -> Result<bool, SqlError> {
        Ok(!self.sql.query(&format!("SELECT '' FROM {condition} = ?1 LIMIT 1"), &[value])?.is_empty())
    }

    /// Refuses a recording that need not be played: one from nobody, or one that was sent before.
    pub fn vet_upload(&self, key: &KeyHash, recording: &[u8]) -> Result<Result<(), Reply>, SqlError> {
        if !self.has("players WHERE key_hash", &hex::encode(key))? {
            return Ok(Err(Reply::no_key()));
        }
        let is_listed = self.has("runs WHERE file_hash", &hex::encode(Sha256::digest(recording)))?;
        Ok(if is_listed { Err(duplicate()) } else { Ok(()) })
    }

    /// Equal results share a rank.
    fn rank(&self, board: &str, day: &str, place: &str) -> Result<usize, SqlError> {
        let ahead = format!("SELECT CAST(count(*) AS TEXT) FROM runs WHERE {} AND place < ?3", table(day));
        Ok(number::<usize>(&self.sql.query(&ahead, &[board, day, place])?[0][0])? + 1)
    }

    /// `sent_at` is when the recording came. Yesterday's seed counts too, for a run that went past midnight or had to be
    /// sent again.
    pub fn list(
        &self,
        key: &KeyHash,
        found: &Finding,
        recording: &[u8],
        sent_at: u64,
    ) -> Result<Reply, SqlError> {
        let board = board_name(&found.game, &found.mode, found.version);
        let hash = format!("{board}/{:016x}", found.hash);
        if self.has("runs WHERE hash", &hash)? {
            return Ok(duplicate());
        }
        let mut day = NO_DAY.to_owned();
        for recent in [sent_at / DAY_MS, (sent_at / DAY_MS).saturating_sub(1)] {
            if self.seed_of(&found.game, &found.mode, recent)? == found.seed {
                day = recent.to_string();
            }
        }
        // The recording goes first, so that a crash leaves no run without one.
        self.sql.query("DELETE FROM recordings WHERE hash = ?1", &[&hash])?;
        for (index, piece) in recording.chunks(PIECE_BYTES).enumerate() {
            let values = [&*hash, &index.to_string(), &BASE64_STANDARD.encode(piece)];
            self.sql.query("INSERT INTO recordings VALUES (?1, ?2, ?3)", &values)?;
        }
        // As text, since a score may not fit SQLite's integers. The best sorts first.
        let place =
            format!("{:020}", if found.is_race { found.ticks.into() } else { u64::MAX - found.score });
        let (file_hash, score) = (hex::encode(Sha256::digest(recording)), found.score.to_string());
        let inserted = self.sql.query(
            "INSERT INTO runs (hash, file_hash, board, day, place, score, ticks, player)
             SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, id FROM players WHERE key_hash = ?8 RETURNING CAST(id AS TEXT)",
            &[&hash, &file_hash, &board, &day, &place, &score, &found.ticks.to_string(), &hex::encode(key)],
        )?;
        let Some(row) = inserted.first() else { return Ok(Reply::no_key()) };
        let day_rank = if day == NO_DAY { None } else { Some(self.rank(&board, &day, &place)?) };
        let (id, rank) = (number::<u64>(&row[0])?, self.rank(&board, NO_DAY, &place)?);
        let (score, ticks) = (found.score, found.ticks);
        Ok(Reply::new(
            201,
            json!({ "id": id, "score": score, "ticks": ticks, "rank": rank, "day_rank": day_rank }),
        ))
    }

    /// `GET /api/boards/GAME/MODE`. Runs with equal results are listed in the order that they came.
    pub fn board(
        &self,
        games: &Games,
        game: &str,
        mode: &str,
        query: &str,
        now: u64,
    ) -> Result<Reply, SqlError> {
        let newest = games.versions(game).next();
        let Some((newest, chosen)) =
            newest.and_then(|it| Some((it, it.boards.iter().find(|it| it.name == mode)?)))
        else {
            return Ok(Reply::error(404, "board", "this server has no board for that game and mode"));
        };
        let page = match page_in(query) {
            Ok(page) => page,
            Err(reply) => return Ok(reply),
        };
        let Ok(version) = parameter(query, "version").map_or(Ok(newest.version), str::parse) else {
            return Ok(Reply::error(400, "version", "version is a whole number"));
        };
        let today = now / DAY_MS;
        let day = match parameter(query, "day")
            .map(|day| if day == "today" { Ok(today) } else { day.parse() })
        {
            None => None,
            Some(Ok(day)) if day <= today => Some(day),
            Some(_) => {
                return Ok(Reply::error(400, "day", "day is today, or an earlier day's number since 1970"));
            }
        };
        let (board, day_text) =
            (board_name(game, mode, version), day.map_or(NO_DAY.into(), |day| day.to_string()));
        let skipped = (page - 1) * PAGE_SIZE;
        let rows = self.sql.query(
            &format!(
                "SELECT place, name, CAST(runs.id AS TEXT), score, CAST(ticks AS TEXT)
                 FROM runs JOIN players ON players.id = player WHERE {} ORDER BY place, runs.id LIMIT ?3 OFFSET ?4",
                table(&day_text)
            ),
            &[&board, &day_text, &(PAGE_SIZE + 1).to_string(), &skipped.to_string()],
        )?;
        let (mut runs, mut rank) = (Vec::new(), 0);
        for (index, row) in rows.iter().take(PAGE_SIZE).enumerate() {
            if index == 0 {
                rank = self.rank(&board, &day_text, &row[0])?;
            } else if row[0] != rows[index - 1][0] {
                rank = skipped + index + 1;
            }
            let (id, score, ticks): (u64, u64, u32) = (number(&row[2])?, number(&row[3])?, number(&row[4])?);
            runs.push(json!({ "rank": rank, "name": row[1], "score": score, "ticks": ticks, "id": id }));
        }
        // A string, since it does not fit a JSON number.
        let seed = day.map(|day| self.seed_of(game, mode, day)).transpose()?.map(|seed| seed.to_string());
        let (more, race) = (rows.len() > PAGE_SIZE, chosen.is_race);
        let body = json!({
            "page": page, "more": more, "version": version, "race": race, "day": day, "seed": seed, "runs": runs,
        });
        Ok(Reply::new(200, body))
    }

    pub fn recording(&self, id: u64) -> Result<Result<Vec<u8>, Reply>, SqlError> {
        let pieces = self.sql.query(
            "SELECT bytes FROM runs JOIN recordings USING (hash) WHERE id = ?1 AND NOT is_removed ORDER BY piece",
            &[&id.to_string()],
        )?;
        let mut bytes = Vec::new();
        for piece in &pieces {
            BASE64_STANDARD.decode_vec(&piece[0], &mut bytes).map_err(|error| error.to_string())?;
        }
        Ok(if pieces.is_empty() { Err(no_run()) } else { Ok(bytes) })
    }

    /// Its row stays, so that it cannot be sent again. `admin` is the key of whoever runs the server, if they have set one.
    pub fn remove(&self, id: u64, key: Option<KeyHash>, admin: Option<KeyHash>) -> Result<Reply, SqlError> {
        if admin.is_none() || key != admin {
            return Ok(Reply::error(403, "admin", "removing a run takes the server's admin key"));
        }
        let removal = "UPDATE runs SET is_removed = 1 WHERE id = ?1 AND NOT is_removed RETURNING hash";
        let Some(row) = self.sql.query(removal, &[&id.to_string()])?.pop() else { return Ok(no_run()) };
        self.sql.query("DELETE FROM recordings WHERE hash = ?1", &[&row[0]])?;
        Ok(Reply::new(200, json!({ "id": id })))
    }
}

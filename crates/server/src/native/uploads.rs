//! `POST /api/boards`: a recording is read, vetted, played and listed.

use super::body::read_body;
use super::checker::Checker;
use super::hub::Hub;
use axum::extract::Request;
use hotarubi_rooms::host::{Allowance, Check, KeyHash, MAX_RECORDING_BYTES, Reply, Waiting};
use std::sync::Arc;
use std::time::Duration;

/// The largest recording then needs 35 KB a second.
const BODY_TIME: Duration = Duration::from_secs(120);

pub struct Uploads {
    pub checker: Checker,
    pub most_minutes: u32,
    pub waiting: Waiting,
}

pub async fn upload(
    request: Request,
    key: Option<KeyHash>,
    address: &str,
    hub: Arc<Hub>,
    uploads: Arc<Uploads>,
) -> Result<Reply, Reply> {
    let busy = |_| Reply::busy();
    let place = uploads.waiting.join(address);
    // One who is still sending would get a reset for an answer, so the body is read even to be refused.
    let recording = read_body(request, MAX_RECORDING_BYTES, BODY_TIME, place.is_ok()).await;
    let (place, recording, key, sent_at) =
        (place?, Arc::new(recording?), key.ok_or_else(Reply::no_key)?, hub.now());
    if !hub.database.allowances().spend(Allowance::Runs, address, sent_at).map_err(busy)? {
        return Err(Reply::too_many_tries());
    }
    let (vetted, games, most_minutes) = (recording.clone(), hub.games.clone(), uploads.most_minutes);
    let vetting = hub.database.registry(move |registry| {
        Ok(registry.vet_upload(&key, &vetted)?.and_then(|()| Check::vet(&games, &vetted, most_minutes)))
    });
    vetting.await.map_err(busy)??;
    // It goes on if the player has gone, whose next try is then told that the run is listed.
    let listing = tokio::spawn(async move {
        let _place = place;
        let finding = uploads.checker.check(&recording).await?;
        hub.database
            .registry(move |registry| registry.list(&key, &finding, &recording, sent_at))
            .await
            .map_err(busy)
    });
    listing.await.map_err(|_| Reply::busy())?
}

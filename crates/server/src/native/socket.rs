//! Carries messages between one WebSocket and its machine.

use super::hub::{Hub, Place};
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use hotarubi_rooms::host::Event;
use hotarubi_rooms::protocol::Reason;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::timeout;

/// The default of 128 KiB would be half a gigabyte for 4,000 players.
const READ_BUFFER_BYTES: usize = 512;
/// A part of a snapshot just fits. Past this, a message is not even read.
const MAX_READ_BYTES: usize = 16 << 10;
const WRITE_TIME: Duration = Duration::from_secs(5);

/// A browser cannot read why a handshake failed, so a refusal is an open socket that closes at once.
pub fn accept(upgrade: WebSocketUpgrade, hub: Arc<Hub>, place: Result<Place, Reason>) -> Response {
    let upgrade = upgrade.read_buffer_size(READ_BUFFER_BYTES).write_buffer_size(0);
    upgrade.max_frame_size(MAX_READ_BYTES).max_message_size(MAX_READ_BYTES).on_upgrade(
        async move |mut stream| {
            let reason = match place {
                Ok(place) => relay(&mut stream, &hub, place).await,
                Err(reason) => reason,
            };
            let _ = timeout(WRITE_TIME, close(stream, reason)).await;
        },
    )
}

async fn relay(stream: &mut WebSocket, hub: &Arc<Hub>, place: Place) -> Reason {
    let (socket, mut outbox) = hub.connect(place);
    let reason = loop {
        tokio::select! {
            biased;
            next = outbox.recv() => match next.unwrap_or(Err(Reason::Done)) {
                Ok(bytes) => match timeout(WRITE_TIME, stream.send(Message::Binary(bytes.into()))).await {
                    Ok(Ok(())) => {}
                    _ => break Reason::Stalled,
                },
                Err(reason) => break reason,
            },
            next = stream.recv() => match next {
                Some(Ok(Message::Binary(bytes))) => hub.handle(place, Event::Message(socket, &bytes)),
                Some(Ok(Message::Text(_))) => break Reason::Malformed,
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                Some(Err(error)) => match error.into_inner().downcast_ref() {
                    Some(tungstenite::Error::Capacity(_)) => break Reason::TooLarge,
                    _ => break Reason::Malformed,
                },
                Some(Ok(Message::Close(_))) | None => break Reason::Done,
            },
        }
    };
    hub.handle(place, Event::Closed(socket));
    reason
}

/// Reads on until the other side closes too: dropping a socket with unread data resets it, and the reason is lost.
async fn close(mut stream: WebSocket, reason: Reason) {
    let frame = CloseFrame { code: reason.code(), reason: reason.text().into() };
    let _ = stream.send(Message::Close(Some(frame))).await;
    while let Some(Ok(_)) = stream.recv().await {}
}

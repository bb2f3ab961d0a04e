//! Requests' bodies and headers, and replies, as the runtime has them.

use hotarubi_rooms::host::{Reply, client_address};
use hotarubi_rooms::protocol::Reason;
use std::net::Ipv4Addr;
use worker::{Request, Response, Result, WebSocketPair};

pub fn json(Reply { status, body }: Reply) -> Result<Response> {
    let response = Response::builder().with_status(status).with_header("cache-control", "no-cache")?;
    Ok(response.with_header("content-type", "application/json; charset=utf-8")?.fixed(body.into()))
}

/// It is refused as soon as it is past the limit.
pub async fn read_body(request: &mut Request, most: usize) -> Result<Vec<u8>, Reply> {
    use futures_util::TryStreamExt;
    let mut body = Vec::new();
    let Ok(mut chunks) = request.stream() else { return Ok(body) };
    while let Some(chunk) = chunks.try_next().await.map_err(|_| Reply::cut_off())? {
        body.extend(chunk);
        if body.len() > most {
            return Err(Reply::too_large(most));
        }
    }
    Ok(body)
}

/// Cloudflare is the proxy here, and sets the header itself.
pub fn address_of(request: &Request) -> Result<String> {
    let forwarded = request.headers().get("cf-connecting-ip")?.unwrap_or_default();
    Ok(client_address(Ipv4Addr::LOCALHOST.into(), &forwarded, 1))
}

/// What follows `/api/`.
pub fn route_path(request: &Request) -> Option<String> {
    let path = request.path();
    Some(percent_encoding::percent_decode_str(path.strip_prefix("/api/")?).decode_utf8_lossy().into())
}

pub fn query_of(request: &Request) -> Result<String> {
    Ok(request.url()?.query().unwrap_or_default().into())
}

/// A browser cannot read why a handshake failed, so a refusal is an open socket that closes at once.
pub fn refuse(reason: Reason) -> Result<Response> {
    let WebSocketPair { client, server } = WebSocketPair::new()?;
    server.accept()?;
    server.close(Some(reason.code()), Some(reason.text()))?;
    Response::from_websocket(client)
}

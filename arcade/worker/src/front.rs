//! HTTP: the routes under `/api/`, and the site's files for everything else.

use crate::records::{Call, call};
use crate::{Game, objects, setting};
use hotarubi_rooms::host::{Allowance, MAX_BODY_BYTES, Reply, Route, client_address, is_allowed_origin};
use hotarubi_rooms::protocol::Reason;
use percent_encoding::percent_decode_str;
use std::net::Ipv4Addr;
use worker::{Context, Env, Request, Response, Result, WebSocketPair, console_error, event};

#[event(fetch)]
async fn fetch(request: Request, env: Env, _: Context) -> Result<Response> {
    let Some(path) = request.path().strip_prefix("/api/").map(str::to_owned) else {
        return env.assets("ASSETS")?.fetch_request(request).await;
    };
    assert!(!(cfg!(feature = "panic-route") && path == "panic"), "the tests asked for a panic");
    let headers = request.headers();
    let others = setting(&env, "ALLOW_ORIGINS").unwrap_or_default();
    let others: Vec<_> = others.split(',').map(String::from).collect();
    if !is_allowed_origin(
        headers.get("origin")?.as_deref(),
        &headers.get("host")?.unwrap_or_default(),
        &others,
    ) {
        return json(Reply::foreign_origin());
    }
    // Cloudflare is the proxy here, and sets this header itself.
    let address =
        client_address(Ipv4Addr::LOCALHOST.into(), &headers.get("cf-connecting-ip")?.unwrap_or_default(), 1);
    match Route::parse(request.method().as_ref(), &percent_decode_str(&path).decode_utf8_lossy()) {
        Ok(route) => follow(route, request, address, &env).await.or_else(|error| {
            console_error!("a request failed: {error}");
            json(Reply::busy())
        }),
        Err(reply) => json(reply),
    }
}

fn json(Reply { status, body }: Reply) -> Result<Response> {
    let response = Response::builder().with_status(status).with_header("cache-control", "no-cache")?;
    Ok(response.with_header("content-type", "application/json; charset=utf-8")?.fixed(body.into()))
}

async fn follow(route: Route, mut request: Request, address: String, env: &Env) -> Result<Response> {
    let spend = async |kind| call::<bool>(env, Call::Spend(kind, address.clone())).await;
    let is_socket = request.headers().get("upgrade")?.is_some_and(|to| to.eq_ignore_ascii_case("websocket"));
    json(match route {
        Route::Status => Reply::status::<Game>(),
        Route::Register => match read_body(&mut request).await {
            Ok(body) => call(env, Call::Register(body, address.clone())).await?,
            Err(reply) => reply,
        },
        Route::Ranking => call(env, Call::Ranking(request.url()?.query().unwrap_or_default().into())).await?,
        Route::NewRoom if !spend(Allowance::Rooms).await? => Reply::too_many_tries(),
        Route::NewRoom => objects::new_room(env).await?.map_or_else(Reply::busy, Reply::room),
        Route::Lobby | Route::Room(_) if !is_socket => Reply::not_a_socket(),
        Route::Lobby if !spend(Allowance::Rooms).await? => return refuse(Reason::TooManyTries),
        Route::Lobby => return objects::lobby(env)?.fetch_with_request(request).await,
        Route::Room(code) => {
            let may_guess: bool = call(env, Call::HasLeft(Allowance::Guesses, address.clone())).await?;
            if let Some(code) = code.filter(|_| may_guess) {
                let response = objects::room(env, code)?.fetch_with_request(request).await?;
                if response.status_code() != 404 {
                    return Ok(response);
                }
            }
            return refuse(if spend(Allowance::Guesses).await? {
                Reason::NoSuchRoom
            } else {
                Reason::TooManyTries
            });
        }
    })
}

/// It is refused as soon as it is past the limit.
async fn read_body(request: &mut Request) -> Result<Vec<u8>, Reply> {
    use futures_util::TryStreamExt;
    let mut body = Vec::new();
    let Ok(mut chunks) = request.stream() else { return Ok(body) };
    while let Some(chunk) = chunks.try_next().await.map_err(|_| Reply::cut_off())? {
        body.extend(chunk);
        if body.len() > MAX_BODY_BYTES {
            return Err(Reply::too_large());
        }
    }
    Ok(body)
}

/// A browser cannot read why a handshake failed, so a refusal is an open socket that closes at once.
fn refuse(reason: Reason) -> Result<Response> {
    let WebSocketPair { client, server } = WebSocketPair::new()?;
    server.accept()?;
    server.close(Some(reason.code()), Some(reason.text()))?;
    Response::from_websocket(client)
}

//! HTTP: the routes under `/api/`, and the site's files for everything else.

use super::http::{address_of, json, query_of, refuse, route_path};
use super::records::{Call, call, records};
use super::{games, objects, setting};
use hotarubi_rooms::host::{Allowance, Reply, Route, is_allowed_origin, sharing_headers};
use hotarubi_rooms::protocol::Reason;
use worker::{Context, Env, Request, Response, Result, console_error, event};

#[event(fetch)]
async fn fetch(request: Request, env: Env, _: Context) -> Result<Response> {
    let Some(path) = route_path(&request) else {
        return env.assets("ASSETS")?.fetch_request(request).await;
    };
    assert!(!(cfg!(feature = "panic-route") && path == "panic"), "the tests asked for a panic");
    let (origin, host) =
        (request.headers().get("origin")?, request.headers().get("host")?.unwrap_or_default());
    let others = setting(&env, "ALLOW_ORIGINS").unwrap_or_default();
    let others: Vec<_> = others.split(',').map(String::from).collect();
    if !is_allowed_origin(origin.as_deref(), &host, &others) {
        return json(Reply::foreign_origin());
    }
    let response = match Route::parse(request.method().as_ref(), &path) {
        Ok(route) => follow(route, request, &env).await.or_else(|error| {
            console_error!("a request failed: {error}");
            json(Reply::busy())
        }),
        Err(reply) => json(reply),
    }?;
    let Some(origin) = origin.filter(|_| response.status_code() != 101) else { return Ok(response) };
    // An object's answer has headers that cannot be changed.
    let headers = response.headers().clone();
    for (name, value) in sharing_headers(&origin) {
        headers.set(name, value)?;
    }
    Ok(response.with_headers(headers))
}

async fn follow(route: Route<'_>, request: Request, env: &Env) -> Result<Response> {
    let (address, query) = (address_of(&request)?, query_of(&request)?);
    let spend = async |kind| call::<bool>(env, Call::Spend(kind, address.clone())).await;
    let is_socket = request.headers().get("upgrade")?.is_some_and(|to| to.eq_ignore_ascii_case("websocket"));
    json(match route {
        Route::Status => games(env).status(),
        Route::Preflight => Reply::nothing(),
        Route::Register
        | Route::Ranking
        | Route::Upload
        | Route::Board { .. }
        | Route::Recording(_)
        | Route::Remove(_) => {
            return records(env)?.fetch_with_request(request).await;
        }
        Route::NewRoom => match games(env).purpose(&query) {
            Err(reply) => reply,
            Ok(_) if !spend(Allowance::Rooms).await? => Reply::too_many_tries(),
            Ok(_) => objects::new_room(env, &query).await?.map_or_else(Reply::busy, Reply::room),
        },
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

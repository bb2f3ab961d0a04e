//! HTTP: the routes under `/api/`, and the site's files for everything else.

use super::body::read_body;
use super::flags::Flags;
use super::hub::{Hub, Place};
use super::socket;
use super::uploads::{Uploads, upload};
use crate::random;
use axum::Router;
use axum::extract::{ConnectInfo, FromRequest, Path, Request, State, WebSocketUpgrade};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use hotarubi_rooms::host::{
    Allowance, KeyHash, MAX_BODY_BYTES, Registration, Reply, Route, SqlError, bearer, client_address,
    hash_key, is_allowed_origin, sharing_headers,
};
use hotarubi_rooms::protocol::Reason;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use tower_http::compression::Compression;
use tower_http::services::ServeDir;

const BODY_TIME: Duration = Duration::from_secs(10);

struct Server {
    hub: Arc<Hub>,
    uploads: Arc<Uploads>,
    flags: Flags,
    admin: Option<KeyHash>,
}

pub fn router(hub: Arc<Hub>, uploads: Uploads, flags: Flags) -> Router {
    let mut router = Router::new().route("/api/{*path}", axum::routing::any(answer));
    if !flags.no_site {
        router = router.fallback_service(Compression::new(ServeDir::new(&flags.site)));
    }
    router = router.layer(axum::middleware::map_response(always_revalidate));
    if !flags.no_isolation {
        router = router.layer(axum::middleware::map_response(isolate));
    }
    // Not a flag, which every user of the machine could read.
    let admin = std::env::var("HOTARUBI_ADMIN_KEY").ok().filter(|key| !key.trim().is_empty());
    let admin = admin.as_deref().map(hash_key);
    router.with_state(Arc::new(Server { hub, uploads: Arc::new(uploads), flags, admin }))
}

/// A cached page would go on naming the files of an earlier release.
async fn always_revalidate(mut response: Response) -> Response {
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    response
}

/// A page may have threads only if it and its workers are sent with these.
async fn isolate(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert("cross-origin-opener-policy", HeaderValue::from_static("same-origin"));
    headers.insert("cross-origin-embedder-policy", HeaderValue::from_static("require-corp"));
    response
}

fn json(Reply { status, body }: Reply) -> Response {
    let status = StatusCode::from_u16(status).expect("a reply has a real status");
    (status, [(header::CONTENT_TYPE, "application/json; charset=utf-8")], body).into_response()
}

async fn answer(
    State(server): State<Arc<Server>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    Path(path): Path<String>,
    request: Request,
) -> Response {
    let flags = &server.flags;
    let [origin, host, forwarded, authorization] = ["origin", "host", "x-forwarded-for", "authorization"]
        .map(|name| {
            let lines =
                request.headers().get_all(name).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
            lines.collect::<Vec<_>>().join(",")
        });
    if !is_allowed_origin(Some(&*origin).filter(|origin| !origin.is_empty()), &host, &flags.allow_origin) {
        return json(Reply::foreign_origin());
    }
    let address = client_address(peer.ip(), &forwarded, flags.trusted_proxies);
    let mut response = match Route::parse(request.method().as_str(), &path) {
        Ok(route) => {
            let followed = follow(route, request, &address, bearer(&authorization), &server).await;
            followed.unwrap_or_else(|_| json(Reply::busy()))
        }
        Err(reply) => json(reply),
    };
    if !origin.is_empty() {
        for (name, value) in sharing_headers(&origin) {
            response
                .headers_mut()
                .extend(value.parse().ok().map(|value| (HeaderName::from_static(name), value)));
        }
    }
    response
}

async fn follow(
    route: Route<'_>,
    request: Request,
    address: &str,
    key: Option<KeyHash>,
    server: &Server,
) -> Result<Response, SqlError> {
    let (hub, query) = (server.hub.clone(), request.uri().query().unwrap_or_default().to_owned());
    let spend = |kind| hub.database.allowances().spend(kind, address, hub.now());
    Ok(json(match route {
        Route::Status => hub.games.status(),
        Route::Preflight => Reply::nothing(),
        Route::Register => match read_body(request, MAX_BODY_BYTES, BODY_TIME, true)
            .await
            .and_then(|body| Registration::read(&body))
        {
            Err(reply) => reply,
            Ok(_) if !spend(Allowance::Names)? => Reply::too_many_tries(),
            Ok(wish) => hub.database.registry(move |registry| registry.register(&wish, random())).await?,
        },
        Route::Ranking => hub.database.registry(move |registry| registry.ranking(&query)).await?,
        Route::Upload => {
            upload(request, key, address, hub, server.uploads.clone()).await.unwrap_or_else(|refusal| refusal)
        }
        Route::Board { game, mode } => {
            let (games, game, mode, now) = (hub.games.clone(), game.to_owned(), mode.to_owned(), hub.now());
            hub.database.registry(move |registry| registry.board(&games, &game, &mode, &query, now)).await?
        }
        Route::Recording(id) => match hub.database.registry(move |registry| registry.recording(id)).await? {
            Ok(bytes) => return Ok(bytes.into_response()),
            Err(reply) => reply,
        },
        Route::Remove(id) => {
            let admin = server.admin;
            hub.database.registry(move |registry| registry.remove(id, key, admin)).await?
        }
        Route::NewRoom => match hub.games.purpose(&query) {
            Err(reply) => reply,
            Ok(_) if !spend(Allowance::Rooms)? => Reply::too_many_tries(),
            Ok(purpose) => hub.new_room(purpose).map_or_else(Reply::busy, Reply::room),
        },
        Route::Lobby | Route::Room(_) => {
            let Ok(upgrade) = WebSocketUpgrade::from_request(request, &()).await else {
                return Ok(json(Reply::not_a_socket()));
            };
            let may_guess = hub.database.allowances().has_left(Allowance::Guesses, address, hub.now())?;
            let place = match route {
                Route::Lobby if spend(Allowance::Rooms)? => Ok(Place::Lobby),
                Route::Room(Some(code)) if may_guess && hub.has_room(code) => Ok(Place::Room(code)),
                Route::Room(_) if spend(Allowance::Guesses)? => Err(Reason::NoSuchRoom),
                _ => Err(Reason::TooManyTries),
            };
            return Ok(socket::accept(upgrade, hub, place));
        }
    }))
}

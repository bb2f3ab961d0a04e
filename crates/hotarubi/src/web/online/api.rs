//! The server's HTTP routes.

use crate::online::{Call, Failure, Hosted, Reply, Row, Table};
use crate::web::window;
use hotarubi_core::{commas, minutes};
use hotarubi_rooms::Code;
use js_sys::{Array, JSON, Object, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, RequestInit, Response};

/// In milliseconds: for most calls, for a recording to come, and for one to wait its turn and be played.
const TIME_LIMIT: u32 = 5_000;
const DOWNLOAD_LIMIT: u32 = 60_000;
const CHECK_LIMIT: u32 = 900_000;

/// `api` is what the routes' names follow.
pub async fn make(api: &str, call: Call) -> Result<Reply, Failure> {
    let get = async |route: &str| json(ask(api, route, RequestInit::new(), TIME_LIMIT).await?).await;
    Ok(match call {
        Call::Status => {
            let status = get("status").await?;
            let hosted =
                |game: &JsValue| Hosted { game: text(game, "game"), version: number(game, "version") as u32 };
            let games = items(&status, "games").iter().map(hosted).collect();
            Reply::Status { duel: hosted(&status), games, protocol: number(&status, "protocol") as u32 }
        }
        Call::Register { name, key } => {
            let body = JSON::stringify(&object(&[("name", &name), ("key", &key)])).unwrap_throw();
            let player = json(ask(api, "players", post(&body), TIME_LIMIT).await?).await?;
            Reply::Registered { name: text(&player, "name"), key: text(&player, "key") }
        }
        Call::NewRoom(purpose) => {
            let route =
                purpose.map_or("rooms".into(), |(game, mode)| format!("rooms?game={game}&mode={mode}"));
            let room = json(ask(api, &route, post(&"".into()), TIME_LIMIT).await?).await?;
            Reply::Room(Code::parse(&text(&room, "code")).ok_or(Failure::NoServer)?)
        }
        Call::Ranking { page } => {
            Reply::Ranking(table(&get(&format!("ranking?page={page}")).await?, "players", page))
        }
        Call::Board { game, mode, version, is_daily, page } => {
            let day = if is_daily { "&day=today" } else { "" };
            let board = get(&format!("boards/{game}/{mode}?version={version}&page={page}{day}")).await?;
            Reply::Board(table(&board, "runs", page))
        }
        Call::Recording(id) => {
            let response = ask(api, &format!("runs/{id}"), RequestInit::new(), DOWNLOAD_LIMIT).await?;
            let bytes = JsFuture::from(response.array_buffer().unwrap_throw()).await;
            Reply::Recording(Uint8Array::new(&bytes.map_err(|_| Failure::Unreachable)?).to_vec())
        }
        Call::Upload { key, recording } => {
            // A copy, since a browser refuses to send from shared memory.
            let init = post(&Uint8Array::from(&recording[..]));
            init.set_headers(&object(&[("authorization", &format!("Bearer {key}"))]));
            let listed = json(ask(api, "boards", init, CHECK_LIMIT).await?).await?;
            let is_daily = field(&listed, "day_rank").is_truthy();
            Reply::Listed { rank: number(&listed, if is_daily { "day_rank" } else { "rank" }), is_daily }
        }
    })
}

fn table(answer: &JsValue, list: &str, page: u32) -> Table {
    let row = |row: &JsValue| Row {
        rank: number(row, "rank"),
        name: text(row, "name"),
        figure: match list {
            "players" => number(row, "wins").to_string(),
            _ if field(answer, "race").is_truthy() => format!("{:#}", minutes(number(row, "ticks") as u32)),
            _ => commas(number(row, "score")).to_string(),
        },
        run: field(row, "id").as_f64().map(|id| id as u64),
    };
    let (rows, seed) = (items(answer, list).iter().map(row).collect(), text(answer, "seed").parse().ok());
    Table { page, has_more: field(answer, "more").is_truthy(), rows, seed }
}

fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

fn text(object: &JsValue, name: &str) -> String {
    field(object, name).as_string().unwrap_or_default()
}

fn number(object: &JsValue, name: &str) -> u64 {
    field(object, name).as_f64().unwrap_or_default() as u64
}

fn items(object: &JsValue, name: &str) -> Vec<JsValue> {
    field(object, name).dyn_ref::<Array>().map(Array::to_vec).unwrap_or_default()
}

fn object(fields: &[(&str, &str)]) -> Object {
    let object = Object::new();
    for &(name, value) in fields {
        Reflect::set(&object, &name.into(), &value.into()).unwrap_throw();
    }
    object
}

fn post(body: &JsValue) -> RequestInit {
    let init = RequestInit::new();
    init.set_method("POST");
    init.set_body(body);
    init
}

/// Gives only a success.
async fn ask(api: &str, route: &str, init: RequestInit, time_limit: u32) -> Result<Response, Failure> {
    init.set_signal(Some(&AbortSignal::timeout_with_u32(time_limit)));
    let fetched = JsFuture::from(window().fetch_with_str_and_init(&format!("{api}{route}"), &init));
    let response: Response = fetched.await.map_err(|_| Failure::Unreachable)?.unchecked_into();
    if response.ok() {
        return Ok(response);
    }
    let status = response.status();
    // The server gives a reason with each refusal, and a proxy does not.
    Err(match json(response).await {
        Ok(refusal) if field(&refusal, "reason").is_string() => Failure::Refused(text(&refusal, "error")),
        Err(Failure::Unreachable) => Failure::Unreachable,
        _ if status >= 500 => Failure::Unreachable,
        _ => Failure::NoServer,
    })
}

async fn json(response: Response) -> Result<JsValue, Failure> {
    let body = JsFuture::from(response.text().unwrap_throw()).await.map_err(|_| Failure::Unreachable)?;
    let parsed = JSON::parse(&body.as_string().unwrap_or_default()).ok();
    parsed.filter(JsValue::is_object).ok_or(Failure::NoServer)
}

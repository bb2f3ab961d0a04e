//! The server's HTTP routes.

use super::address;
use crate::online::{Call, Failure, Ranking, Reply, Row};
use crate::web::window;
use hotarubi_rooms::Code;
use js_sys::{JSON, Object, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, RequestInit, Response};

const TIME_LIMIT_MS: u32 = 5_000;

pub async fn make(call: Call) -> Result<Reply, Failure> {
    Ok(match call {
        Call::Status => {
            let status = fetch("status", None).await?;
            let [version, protocol] = ["version", "protocol"].map(|name| number(&status, name));
            Reply::Status { game: text(&status, "game"), version, protocol }
        }
        Call::Register { name, key } => {
            let body = Object::new();
            for (field, value) in [("name", name), ("key", key)] {
                Reflect::set(&body, &field.into(), &value.into()).unwrap_throw();
            }
            let player = fetch("players", Some(JSON::stringify(&body).unwrap_throw().into())).await?;
            Reply::Registered { name: text(&player, "name"), key: text(&player, "key") }
        }
        Call::NewRoom => {
            let room = fetch("rooms", Some("".into())).await?;
            Reply::Room(Code::parse(&text(&room, "code")).ok_or(Failure::NoServer)?)
        }
        Call::Ranking { page } => {
            let ranking = fetch(&format!("ranking?page={page}"), None).await?;
            let row = |player| Row {
                rank: number(&player, "rank"),
                name: text(&player, "name"),
                wins: number(&player, "wins"),
            };
            let rows = js_sys::Array::from(&field(&ranking, "players")).iter().map(row).collect();
            Reply::Ranking(Ranking { page, has_more: field(&ranking, "more").is_truthy(), rows })
        }
    })
}

fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

fn text(object: &JsValue, name: &str) -> String {
    field(object, name).as_string().unwrap_or_default()
}

fn number(object: &JsValue, name: &str) -> u32 {
    field(object, name).as_f64().unwrap_or_default() as u32
}

/// A POST if there is a body. Gives the JSON of a success.
async fn fetch(route: &str, body: Option<JsValue>) -> Result<JsValue, Failure> {
    let init = RequestInit::new();
    init.set_signal(Some(&AbortSignal::timeout_with_u32(TIME_LIMIT_MS)));
    if let Some(body) = body {
        init.set_method("POST");
        init.set_body(&body);
    }
    let fetched = JsFuture::from(window().fetch_with_str_and_init(&address(&format!("api/{route}")), &init));
    let response: Response = fetched.await.map_err(|_| Failure::Unreachable)?.unchecked_into();
    let body = JsFuture::from(response.text().unwrap_throw()).await.map_err(|_| Failure::Unreachable)?;
    let json = JSON::parse(&body.as_string().unwrap_or_default()).unwrap_or_default();
    match response.status() {
        200..300 if json.is_object() => Ok(json),
        // The server gives a reason with each refusal, and a proxy does not.
        _ if field(&json, "reason").is_string() => Err(Failure::Refused(text(&json, "error"))),
        500.. => Err(Failure::Unreachable),
        _ => Err(Failure::NoServer),
    }
}

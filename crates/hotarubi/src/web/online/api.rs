//! The server's HTTP routes.

use super::{address, words};
use crate::web::window;
use hotarubi_core::Phrase;
use js_sys::{JSON, Object, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, RequestInit, Response};

const TIME_LIMIT_MS: u32 = 15_000;

pub fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

pub fn text(object: &JsValue, name: &str) -> String {
    field(object, name).as_string().unwrap_or_default()
}

pub fn number(object: &JsValue, name: &str) -> u32 {
    field(object, name).as_f64().unwrap_or_default() as u32
}

pub fn registration(name: &str) -> JsValue {
    let body = Object::new();
    Reflect::set(&body, &"name".into(), &name.into()).unwrap_throw();
    JSON::stringify(&body).unwrap_throw().into()
}

/// A POST if there is a body. Returns the JSON of a success, or what to tell the player.
pub async fn call(route: &str, body: Option<JsValue>) -> Result<JsValue, Phrase> {
    let init = RequestInit::new();
    init.set_signal(Some(&AbortSignal::timeout_with_u32(TIME_LIMIT_MS)));
    if let Some(body) = body {
        init.set_method("POST");
        init.set_body(&body);
    }
    let fetched = JsFuture::from(window().fetch_with_str_and_init(&address(&format!("api/{route}")), &init));
    let response: Response = fetched.await.map_err(|_| words::UNREACHABLE)?.unchecked_into();
    let json = JsFuture::from(response.json().unwrap_throw()).await.map_err(|_| words::NO_SERVER)?;
    if response.ok() { Ok(json) } else { Err(words::refusal(&text(&json, "error"))) }
}

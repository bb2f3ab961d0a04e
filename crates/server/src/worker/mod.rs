//! The host for Cloudflare: a Worker in front, and Durable Objects for each room, the waiting room and the records.
#![allow(missing_docs, reason = "only the runtime calls what is public")]

mod checking;
mod front;
mod hosted;
mod http;
mod objects;
mod records;
mod sqlite;

use hotarubi_rooms::Games;
use wasm_bindgen::convert::TryFromJsValue;
use wasm_bindgen::prelude::*;
use worker::js_sys::{Function, Reflect};

/// The runtime makes the classes, and a class cannot be generic. So the games come to them through JavaScript.
#[wasm_bindgen]
pub struct GamesHandle(Games);

impl From<Games> for GamesHandle {
    fn from(games: Games) -> Self {
        Self(games)
    }
}

/// A function that the entry has added to the environment.
fn binding(env: &worker::Env, name: &str) -> Result<Function, JsValue> {
    Reflect::get(env, &name.into())?.dyn_into()
}

fn games(env: &worker::Env) -> Games {
    let handle = binding(env, "GAMES").and_then(|games| games.call0(&JsValue::NULL));
    handle.and_then(GamesHandle::try_from_js_value).expect("the server calls hotarubi_server::worker!").0
}

fn now() -> u64 {
    worker::Date::now().as_millis()
}

/// `Env::var` throws on the null that workerd gives for a variable that is not set.
fn setting(env: &worker::Env, name: &str) -> Option<String> {
    let value = Reflect::get(env, &name.into()).ok()?;
    value.as_string().or(value.as_f64().map(|number| number.to_string()))
}

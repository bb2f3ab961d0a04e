//! The two ends of `checker.js`, which plays each recording in a wasm instance of its own.

use super::{GamesHandle, binding};
use hotarubi_rooms::host::{Check, Finding, Reply};
use wasm_bindgen::prelude::*;
use worker::js_sys::{Promise, Uint8Array};
use worker::wasm_bindgen_futures::JsFuture;
use worker::{Env, Result};

/// In the instance that keeps the records.
pub async fn check_apart(env: &Env, recording: &[u8]) -> Result<Result<Finding, Reply>> {
    let verdict: Promise = binding(env, "CHECK")?.call1(&JsValue::NULL, &Uint8Array::from(recording))?.into();
    Ok(match JsFuture::from(verdict).await?.as_string() {
        Some(json) => serde_json::from_str(&json)?,
        None => Err(Reply::game_failed()),
    })
}

/// In the other.
#[wasm_bindgen]
pub struct Checking(Result<Check, Reply>);

#[wasm_bindgen]
impl Checking {
    #[wasm_bindgen(constructor)]
    pub fn new(games: GamesHandle, recording: &[u8]) -> Self {
        Self(Check::new(&games.0, recording))
    }

    /// One of the site's files that the game needs.
    pub fn wanted(&self) -> Option<String> {
        self.0.as_ref().ok()?.cartridge.loads().0.iter().find_map(|load| load.next_wanted())
    }

    pub fn give(&self, path: &str, bytes: Option<Vec<u8>>) {
        for load in self.0.iter().flat_map(|check| check.cartridge.loads().0) {
            load.receive(path, bytes.clone().ok_or_else(|| "it is not there".into()));
        }
    }

    /// The verdict as JSON, once there is one.
    pub fn advance(&mut self, ticks: u32) -> Option<String> {
        let verdict =
            self.0.as_mut().map_err(|refusal| refusal.clone()).and_then(|check| check.advance(ticks));
        serde_json::to_string(&verdict.transpose()?).ok()
    }
}

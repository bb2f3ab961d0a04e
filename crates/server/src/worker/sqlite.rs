//! A Durable Object's own SQLite.

use hotarubi_rooms::host::{Sql, SqlError};
use wasm_bindgen::prelude::*;
use worker::{Result, SqlStorageValue, Storage};

#[wasm_bindgen]
extern "C" {
    /// The `worker` crate lacks this method of a Durable Object's storage.
    type Transactional;

    #[wasm_bindgen(method, catch, js_name = transactionSync)]
    fn transaction_sync(
        this: &Transactional,
        work: &mut dyn FnMut() -> Result<(), JsValue>,
    ) -> Result<(), JsValue>;
}

pub struct Sqlite(pub Storage);

impl Sql for Sqlite {
    fn query(&self, statement: &str, parameters: &[&str]) -> Result<Vec<Vec<String>>, SqlError> {
        let text = |column| if let SqlStorageValue::String(text) = column { text } else { String::new() };
        let parameters: Vec<_> = parameters.iter().map(|&parameter| parameter.into()).collect();
        let cursor = self.0.sql().exec(statement, parameters).map_err(|error| error.to_string())?;
        let rows = cursor.raw().map(|row| Ok(row?.into_iter().map(text).collect()));
        rows.collect::<Result<_>>().map_err(|error| error.to_string())
    }

    fn script(&self, statements: &str) -> Result<(), SqlError> {
        let storage: &Transactional = self.0.as_raw().unchecked_ref();
        let mut work = || self.0.sql().exec(statements, None).map(drop).map_err(JsValue::from);
        storage.transaction_sync(&mut work).map_err(|error| worker::Error::from(error).to_string())
    }
}

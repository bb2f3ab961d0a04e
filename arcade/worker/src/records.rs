//! The one Durable Object that keeps names, the ranking and the hour's allowances.

use crate::{now, random, setting};
use hotarubi_rooms::host::{
    Allowance, Allowances, Limits, Question, Registration, Registry, Reply, Sql, SqlError,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;
use worker::{
    DurableObject, Env, Method, Request, RequestInit, Response, Result, SqlStorageValue, State, Storage,
    durable_object,
};

/// Each is answered in JSON. The strings at the end are client addresses.
#[derive(Serialize, Deserialize)]
pub enum Call {
    Register(Vec<u8>, String),
    Ranking(String),
    Ask(Question),
    HasLeft(Allowance, String),
    Spend(Allowance, String),
}

pub async fn call<T: DeserializeOwned>(env: &Env, call: Call) -> Result<T> {
    let mut init = RequestInit::new();
    init.with_method(Method::Post).with_body(Some(serde_json::to_string(&call)?.into()));
    let records = env.durable_object("RECORDS")?.get_by_name("records")?;
    Ok(serde_json::from_str(
        &records.fetch_with_request(Request::new_with_init("https://records/", &init)?).await?.text().await?,
    )?)
}

#[durable_object(fetch)]
pub struct Records {
    tables: Result<(Registry<Sqlite>, Allowances<Sqlite>), SqlError>,
}

impl DurableObject for Records {
    fn new(state: State, env: Env) -> Self {
        let open = || {
            let limit = |name, default| match setting(&env, name) {
                Some(text) => {
                    text.trim().parse().map_err(|_| format!("{name} takes a whole number, not {text:?}"))
                }
                None => Ok(default),
            };
            let Limits { names, rooms, guesses } = Limits::default();
            let limits = Limits {
                names: limit("NAMES_PER_HOUR", names)?,
                rooms: limit("ROOMS_PER_HOUR", rooms)?,
                guesses: limit("GUESSES_PER_HOUR", guesses)?,
            };
            Ok((Registry::open(Sqlite(state.storage()))?, Allowances::open(Sqlite(state.storage()), limits)?))
        };
        Self { tables: open() }
    }

    async fn fetch(&self, mut request: Request) -> Result<Response> {
        let (registry, allowances) = self.tables.as_ref().map_err(String::clone)?;
        match serde_json::from_str(&request.text().await?)? {
            Call::Register(body, address) => Response::from_json(&match Registration::read(&body) {
                Err(reply) => reply,
                Ok(_) if !allowances.spend(Allowance::Names, &address, now())? => Reply::too_many_tries(),
                Ok(wish) => registry.register(&wish, random())?,
            }),
            Call::Ranking(query) => Response::from_json(&registry.ranking(&query)?),
            Call::Ask(question) => Response::from_json(&registry.answer(question)?),
            Call::HasLeft(kind, address) => {
                Response::from_json(&allowances.has_left(kind, &address, now())?)
            }
            Call::Spend(kind, address) => Response::from_json(&allowances.spend(kind, &address, now())?),
        }
    }
}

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

struct Sqlite(Storage);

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

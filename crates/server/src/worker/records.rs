//! The one Durable Object that keeps names, the ranking, the boards and the hour's allowances.

use super::checking::check_apart;
use super::http::{address_of, json, query_of, read_body, route_path};
use super::sqlite::Sqlite;
use super::{games, now, setting};
use crate::random;
use hotarubi_rooms::Games;
use hotarubi_rooms::host::{
    Allowance, Allowances, Check, KeyHash, Limits, MAX_BODY_BYTES, MAX_RECORDING_BYTES, Question,
    Registration, Registry, Reply, Route, SqlError, USUAL_MINUTES, Waiting, bearer, hash_key,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use worker::{
    DurableObject, Env, Method, Request, RequestInit, Response, Result, State, Stub, durable_object,
};

/// What the front and the rooms ask, beside the players' own requests. Each is answered in JSON. The strings are client
/// addresses.
#[derive(Serialize, Deserialize)]
pub enum Call {
    Ask(Question),
    HasLeft(Allowance, String),
    Spend(Allowance, String),
}

pub fn records(env: &Env) -> Result<Stub> {
    env.durable_object("RECORDS")?.get_by_name("records")
}

pub async fn call<T: DeserializeOwned>(env: &Env, call: Call) -> Result<T> {
    let mut init = RequestInit::new();
    init.with_method(Method::Post).with_body(Some(serde_json::to_string(&call)?.into()));
    let mut answer =
        records(env)?.fetch_with_request(Request::new_with_init("https://records/", &init)?).await?;
    Ok(serde_json::from_str(&answer.text().await?)?)
}

#[durable_object(fetch)]
pub struct Records {
    tables: Result<Tables, SqlError>,
}

struct Tables {
    env: Env,
    games: Games,
    registry: Registry<Sqlite>,
    allowances: Allowances<Sqlite>,
    most_minutes: u32,
    waiting: Waiting,
}

impl DurableObject for Records {
    fn new(state: State, env: Env) -> Self {
        Self { tables: Tables::open(&state, env) }
    }

    async fn fetch(&self, mut request: Request) -> Result<Response> {
        let tables = self.tables.as_ref().map_err(String::clone)?;
        if let Some(path) = route_path(&request) {
            return match Route::parse(request.method().as_ref(), &path) {
                Ok(route) => tables.follow(route, request).await,
                Err(reply) => json(reply),
            };
        }
        let Tables { registry, allowances, .. } = tables;
        match serde_json::from_str(&request.text().await?)? {
            Call::Ask(question) => Response::from_json(&registry.answer(question)?),
            Call::HasLeft(kind, address) => {
                Response::from_json(&allowances.has_left(kind, &address, now())?)
            }
            Call::Spend(kind, address) => Response::from_json(&allowances.spend(kind, &address, now())?),
        }
    }
}

impl Tables {
    fn open(state: &State, env: Env) -> Result<Self, SqlError> {
        let limit = |name, default| match setting(&env, name) {
            Some(text) => {
                text.trim().parse().map_err(|_| format!("{name} takes a whole number, not {text:?}"))
            }
            None => Ok(default),
        };
        let Limits { names, rooms, guesses, runs } = Limits::default();
        let limits = Limits {
            names: limit("NAMES_PER_HOUR", names)?,
            rooms: limit("ROOMS_PER_HOUR", rooms)?,
            guesses: limit("GUESSES_PER_HOUR", guesses)?,
            runs: limit("RUNS_PER_HOUR", runs)?,
        };
        Ok(Self {
            most_minutes: limit("RUN_MINUTES", USUAL_MINUTES)?,
            registry: Registry::open(Sqlite(state.storage()))?,
            allowances: Allowances::open(Sqlite(state.storage()), limits)?,
            waiting: Waiting::default(),
            games: games(&env),
            env,
        })
    }

    async fn follow(&self, route: Route<'_>, mut request: Request) -> Result<Response> {
        let (address, query, registry) = (address_of(&request)?, query_of(&request)?, &self.registry);
        let key = request.headers().get("authorization")?.as_deref().and_then(bearer);
        json(match route {
            Route::Register => {
                match read_body(&mut request, MAX_BODY_BYTES).await.and_then(|body| Registration::read(&body))
                {
                    Err(reply) => reply,
                    Ok(_) if !self.allowances.spend(Allowance::Names, &address, now())? => {
                        Reply::too_many_tries()
                    }
                    Ok(wish) => registry.register(&wish, random())?,
                }
            }
            Route::Ranking => registry.ranking(&query)?,
            Route::Upload => self.upload(request, key, &address).await.unwrap_or_else(|refusal| refusal),
            Route::Board { game, mode } => registry.board(&self.games, game, mode, &query, now())?,
            Route::Recording(id) => match registry.recording(id)? {
                Ok(bytes) => return Response::from_bytes(bytes),
                Err(reply) => reply,
            },
            Route::Remove(id) => {
                let admin = setting(&self.env, "ADMIN_KEY").filter(|key| !key.trim().is_empty());
                registry.remove(id, key, admin.as_deref().map(hash_key))?
            }
            _ => return Err("the front answers that route".into()),
        })
    }

    async fn upload(
        &self,
        mut request: Request,
        key: Option<KeyHash>,
        address: &str,
    ) -> Result<Reply, Reply> {
        let _place = self.waiting.join(address)?;
        let recording = read_body(&mut request, MAX_RECORDING_BYTES).await?;
        let (key, sent_at) = (key.ok_or_else(Reply::no_key)?, now());
        if !self.allowances.spend(Allowance::Runs, address, sent_at).map_err(failed)? {
            return Err(Reply::too_many_tries());
        }
        self.registry.vet_upload(&key, &recording).map_err(failed)??;
        Check::vet(&self.games, &recording, self.most_minutes)?;
        let finding = check_apart(&self.env, &recording).await.map_err(failed)??;
        self.registry.list(&key, &finding, &recording, sent_at).map_err(failed)
    }
}

fn failed(error: impl std::fmt::Display) -> Reply {
    worker::console_error!("a run was not listed: {error}");
    Reply::busy()
}

//! The arcade on Cloudflare: a Worker in front, and Durable Objects for each room, the waiting room and the
//! ranking. `docs/deploying.md` says how to run it.
#![cfg(target_arch = "wasm32")]
#![allow(missing_docs, reason = "only the runtime calls what is public")]

mod front;
mod hosted;
mod objects;
mod records;

/// The game that the rooms referee.
type Game = duel::rules::Duel;

fn now() -> u64 {
    worker::Date::now().as_millis()
}

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the runtime has random numbers");
    bytes
}

/// `Env::var` throws on the null that workerd gives for a variable that is not set.
fn setting(env: &worker::Env, name: &str) -> Option<String> {
    let value = worker::js_sys::Reflect::get(env, &name.into()).ok()?;
    value.as_string().or(value.as_f64().map(|number| number.to_string()))
}

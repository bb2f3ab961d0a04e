//! The Durable Objects that hold sockets. Their names are in `wrangler.toml`.

use super::hosted::Hosted;
use super::http::{query_of, refuse};
use super::now;
use crate::random;
use hotarubi_rooms::protocol::Reason;
use hotarubi_rooms::{Code, Games};
use std::rc::Rc;
use worker::{
    DurableObject, Env, Error, Method, Request, Response, Result, State, Stub, WebSocket,
    WebSocketIncomingMessage, durable_object,
};

/// With even half of the codes in use, all of these fail once in 256 times.
const CODE_TRIES: usize = 8;

pub fn lobby(env: &Env) -> Result<Stub> {
    env.durable_object("LOBBY")?.get_by_name("lobby")
}

pub fn room(env: &Env, code: Code) -> Result<Stub> {
    env.durable_object("ROOMS")?.get_by_name(&code.to_string())
}

/// `query` says what it is for, as that of `POST /api/rooms` does.
pub async fn new_room(env: &Env, query: &str) -> Result<Option<Code>> {
    for _ in 0..CODE_TRIES {
        let code = Code::from_bits(u32::from_le_bytes(random()));
        let response = room(env, code)?
            .fetch_with_request(Request::new(&format!("https://room/?{query}"), Method::Put)?)
            .await?;
        if response.status_code() == 201 {
            return Ok(Some(code));
        }
    }
    Ok(None)
}

#[durable_object]
pub struct Room {
    hosted: Rc<Hosted>,
}

#[durable_object]
pub struct Lobby {
    hosted: Rc<Hosted>,
}

impl Room {
    async fn answer(&self, request: Request) -> Result<Response> {
        let status = match (request.method(), self.hosted.exists()?) {
            (Method::Put, true) => 409,
            (Method::Put, false) => {
                let purpose =
                    self.hosted.games.purpose(&query_of(&request)?).map_err(|refusal| refusal.body)?;
                self.hosted.create(purpose.new_room(u64::from_le_bytes(random()), now())).await?;
                201
            }
            (_, true) => return self.hosted.accept().await,
            (_, false) => 404,
        };
        Ok(Response::empty()?.with_status(status))
    }
}

impl Lobby {
    async fn answer(&self, _: Request) -> Result<Response> {
        if !self.hosted.exists()? {
            let Some(lobby) = self.hosted.games.lobby(&[]) else { return refuse(Reason::NoSuchRoom) };
            self.hosted.create(lobby).await?;
        }
        self.hosted.accept().await
    }
}

/// The runtime needs a class for each, and a class cannot be generic.
macro_rules! hosts_a_machine {
    ($object:ty, $restore:path) => {
        impl DurableObject for $object {
            fn new(state: State, env: Env) -> Self {
                Self { hosted: Hosted::new(state, env, $restore) }
            }

            async fn fetch(&self, request: Request) -> Result<Response> {
                self.answer(request).await
            }

            async fn alarm(&self) -> Result<Response> {
                self.hosted.alarm().await
            }

            async fn websocket_message(
                &self,
                from: WebSocket,
                message: WebSocketIncomingMessage,
            ) -> Result<()> {
                self.hosted.message(from, message).await
            }

            async fn websocket_close(&self, socket: WebSocket, _: usize, _: String, _: bool) -> Result<()> {
                self.hosted.closed(socket).await
            }

            async fn websocket_error(&self, socket: WebSocket, _: Error) -> Result<()> {
                self.hosted.closed(socket).await
            }
        }
    };
}

hosts_a_machine!(Room, Games::restore_room);
hosts_a_machine!(Lobby, Games::lobby);

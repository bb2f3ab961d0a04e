//! Runs a room or the waiting room in a Durable Object. Memory is only a cache: it goes after ten idle seconds,
//! while the sockets stay open, so the machine is stored whenever it changes.

use super::records::{Call, call};
use super::{games, now, objects};
use crate::random;
use hotarubi_rooms::Games;
use hotarubi_rooms::host::{Answer, AnyMachine, Effect, Event, Socket};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;
use worker::{
    Env, Response, Result, SqlStorageValue, State, WebSocket, WebSocketIncomingMessage, WebSocketPair,
    console_debug, console_error,
};

/// A run that stands still may go on at any time, so its timer looks this often.
const LONGEST_BEAT_MS: u64 = 50;

type Restore = fn(&Games, &[u8]) -> Option<AnyMachine>;

pub struct Hosted {
    pub games: Games,
    restore: Restore,
    has_timer: Cell<bool>,
    state: State,
    env: Env,
    /// The machine, and its snapshot as last stored.
    cache: RefCell<Option<(AnyMachine, Vec<u8>)>>,
    /// `None` until it has been read.
    alarm: Cell<Option<Option<u64>>>,
}

impl Hosted {
    pub fn new(state: State, env: Env, restore: Restore) -> Rc<Self> {
        Rc::new(Self {
            games: games(&env),
            restore,
            has_timer: Cell::new(false),
            state,
            env,
            cache: RefCell::new(None),
            alarm: Cell::new(None),
        })
    }

    /// Whether there is a machine, stored or in memory. Asking writes nothing, so a guessed code costs no storage.
    pub fn exists(&self) -> Result<bool> {
        let (mut cache, sql) = (self.cache.borrow_mut(), self.state.storage().sql());
        if cache.is_none()
            && sql.exec("SELECT 1 FROM sqlite_master WHERE name = 'machine'", None)?.raw().count() > 0
        {
            let row = sql.exec("SELECT snapshot FROM machine", None)?.raw().next().transpose()?;
            if let Some([SqlStorageValue::Blob(snapshot)]) = row.as_deref() {
                console_debug!("restored from storage");
                *cache = (self.restore)(&self.games, snapshot).map(|machine| (machine, snapshot.clone()));
            }
        }
        Ok(cache.is_some())
    }

    pub async fn create(self: &Rc<Self>, machine: AnyMachine) -> Result<()> {
        let table = "CREATE TABLE IF NOT EXISTS machine (id INTEGER PRIMARY KEY, snapshot BLOB NOT NULL)";
        self.state.storage().sql().exec(table, None)?;
        self.cache.replace(Some((machine, Vec::new())));
        self.handle(Event::Wake).await
    }

    pub async fn accept(self: &Rc<Self>) -> Result<Response> {
        let (WebSocketPair { client, server }, socket) =
            (WebSocketPair::new()?, Socket::from_le_bytes(random()));
        self.state.accept_websocket_with_tags(&server, &[&socket.to_string()]);
        self.forget_lost_sockets().await?;
        self.handle(Event::Opened(socket)).await?;
        Response::from_websocket(client)
    }

    pub async fn message(self: &Rc<Self>, from: WebSocket, message: WebSocketIncomingMessage) -> Result<()> {
        // Text is no part of the protocol, and an empty message is malformed.
        let bytes = if let WebSocketIncomingMessage::Binary(bytes) = message { bytes } else { Vec::new() };
        self.handle(Event::Message(self.socket_of(&from), &bytes)).await
    }

    pub async fn closed(self: &Rc<Self>, socket: WebSocket) -> Result<()> {
        // The runtime leaves the answer to us. It fails if this was the answer to our own close.
        let _ = socket.close(Some(1000), Some(""));
        self.handle(Event::Closed(self.socket_of(&socket))).await
    }

    pub async fn alarm(self: &Rc<Self>) -> Result<Response> {
        self.alarm.set(Some(None));
        self.forget_lost_sockets().await?;
        self.handle(Event::Wake).await?;
        Response::empty()
    }

    /// A deploy or a crash drops sockets with no event.
    async fn forget_lost_sockets(self: &Rc<Self>) -> Result<()> {
        self.exists()?;
        let sockets = self.cache.borrow().as_ref().map(|(machine, _)| machine.sockets()).unwrap_or_default();
        for socket in sockets.into_iter().filter(|&socket| self.find(socket).is_none()) {
            self.handle(Event::Closed(socket)).await?;
        }
        Ok(())
    }

    fn socket_of(&self, socket: &WebSocket) -> Socket {
        self.state.get_tags(socket).first().and_then(|tag| tag.parse().ok()).unwrap_or(0)
    }

    fn find(&self, socket: Socket) -> Option<WebSocket> {
        self.state.get_websockets_with_tag(&socket.to_string()).pop()
    }

    async fn handle(self: &Rc<Self>, event: Event<'_>) -> Result<()> {
        let mut errands = self.apply(event)?;
        if self.beat_at().is_some() && !self.has_timer.replace(true) {
            worker::wasm_bindgen_futures::spawn_local(self.clone().beat());
        }
        // Before any errand, so that one which is cut short is taken up again.
        self.schedule().await?;
        while let Some(errand) = errands.pop() {
            let answer = match errand {
                Effect::Ask(question) => call(&self.env, Call::Ask(question)).await,
                Effect::Pair(pair) => {
                    Ok(Answer::Paired(pair, objects::new_room(&self.env, "").await.unwrap_or(None)))
                }
                Effect::Send(..) | Effect::Close(..) => continue,
            };
            match answer {
                Ok(answer) => errands.extend(self.apply(Event::Answered(answer))?),
                Err(error) => console_error!("the ranking did not answer: {error}"),
            }
            self.schedule().await?;
        }
        Ok(())
    }

    fn beat_at(&self) -> Option<u64> {
        self.cache.borrow().as_ref()?.0.beat_at()
    }

    /// Wakes a room for as long as it is a run's clock. A timer keeps the object in memory, as an alarm would not.
    async fn beat(self: Rc<Self>) {
        while let Some(at) = self.beat_at() {
            if at <= now() && (self.apply(Event::Wake).is_err() || self.schedule().await.is_err()) {
                break;
            }
            let wait = self.beat_at().map_or(0, |at| at.saturating_sub(now()));
            worker::Delay::from(Duration::from_millis(wait.clamp(1, LONGEST_BEAT_MS))).await;
        }
        self.has_timer.set(false);
    }

    /// Does all that needs no waiting, and returns the effects. The runtime holds messages back until the write
    /// before them is safe, so no one hears of what a crash could undo.
    fn apply(&self, event: Event) -> Result<Vec<Effect>> {
        self.exists()?;
        let Some((machine, stored)) = &mut *self.cache.borrow_mut() else { return Ok(Vec::new()) };
        let (effects, snapshot) = (machine.handle(event, now()), machine.snapshot());
        if snapshot != *stored {
            let write = "INSERT INTO machine VALUES (1, ?1) ON CONFLICT DO UPDATE SET snapshot = ?1";
            self.state.storage().sql().exec(write, vec![snapshot.clone().into()])?;
            *stored = snapshot;
        }
        for effect in &effects {
            // A socket that has just gone refuses, and its own event follows.
            let _ = match effect {
                Effect::Send(to, bytes) => self.find(*to).map(|to| to.send_with_bytes(bytes)),
                Effect::Close(to, why) => {
                    self.find(*to).map(|to| to.close(Some(why.code()), Some(why.text())))
                }
                Effect::Ask(_) | Effect::Pair(_) => None,
            };
        }
        Ok(effects)
    }

    /// Each new alarm is billed as a write, so one that is too early is left to ring.
    async fn schedule(&self) -> Result<()> {
        let storage = self.state.storage();
        if self.cache.borrow_mut().take_if(|(machine, _)| machine.is_gone()).is_some() {
            return storage.delete_all().await;
        }
        if self.alarm.get().is_none() {
            self.alarm.set(Some(storage.get_alarm().await?.map(|at| at as u64)));
        }
        let wanted = self.cache.borrow().as_ref().and_then(|(machine, _)| machine.wake_at());
        if let Some(at) = wanted.filter(|&at| self.alarm.get().flatten().is_none_or(|set| at < set)) {
            self.alarm.set(Some(Some(at)));
            storage.set_alarm(at.saturating_sub(now()) as i64).await?;
        }
        Ok(())
    }
}

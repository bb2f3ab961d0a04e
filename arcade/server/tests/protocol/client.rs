//! A player that says exactly what a test tells it to.

use crate::host::{HOME, Host, from};
use hotarubi_rooms::Ending;
use hotarubi_rooms::protocol::{Down, Play, Ranked, Reason, Up, Word, decode, encode};
use std::net::TcpStream;
use std::time::Duration;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

/// Only so that a fault fails rather than hangs.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    /// Everything received, and how much of it has been looked at.
    inbox: (Vec<Down>, usize),
    /// The number of the latest match, and its start.
    bout: (u32, u64),
}

pub fn hello(token: u8, key: Option<&str>) -> Up {
    Up::Hello { game: "duel".into(), version: 1, token: [token; 16], key: key.map(String::from) }
}

impl Client {
    pub fn open_with(host: &Host, path: &str, headers: &[(&'static str, &str)]) -> Result<Self, String> {
        let mut request = format!("ws://{}/api/{path}", host.address).into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        let stream = TcpStream::connect(&host.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).and(stream.set_nodelay(true)).unwrap();
        let (socket, _) = tungstenite::client(request, stream).map_err(|error| error.to_string())?;
        Ok(Self { socket, inbox: (Vec::new(), 0), bout: (0, 0) })
    }

    pub fn open(host: &Host, path: &str) -> Self {
        Self::open_with(host, path, &from(HOME)).unwrap()
    }

    /// Returns once it has a seat.
    pub fn seat(host: &Host, room: &str, token: u8, key: Option<&str>) -> Self {
        let mut client = Self::open(host, room);
        client.say(hello(token, key));
        client.until(|message| matches!(message, Down::Seats(_)).then_some(()));
        client
    }

    /// Two players on sides 0 and 1, whose match is counting down.
    pub fn pair(host: &Host, room: &str, keys: [Option<&str>; 2]) -> [Self; 2] {
        let mut pair = [0, 1].map(|side| Self::seat(host, room, side as u8, keys[side]));
        pair.iter_mut().for_each(|client| client.say(Up::Ready));
        pair.iter_mut().for_each(|client| _ = client.started());
        pair
    }

    pub fn say(&mut self, message: Up) {
        self.socket.send(Message::binary(encode(&message))).unwrap();
    }

    pub fn play(&mut self, play: Play) {
        self.say(Up::Play { number: self.bout.0, play });
    }

    /// `Err` holds the reason that the host gave for closing, if it gave one.
    fn read(&mut self) -> Result<&Down, Option<Reason>> {
        match self.socket.read() {
            Ok(Message::Binary(bytes)) => Ok(self.inbox.0.push_mut(decode(&bytes).unwrap())),
            Ok(Message::Close(Some(frame))) => {
                let reason = Reason::from_code(frame.code.into());
                assert!(reason.is_none_or(|reason| reason.text() == frame.reason.as_str()));
                Err(reason)
            }
            _ => Err(None),
        }
    }

    pub fn try_until<T>(&mut self, wanted: impl Fn(&Down) -> Option<T>) -> Result<T, Option<Reason>> {
        loop {
            if self.inbox.1 == self.inbox.0.len() {
                self.read()?;
            }
            self.inbox.1 += 1;
            if let Some(found) = wanted(&self.inbox.0[self.inbox.1 - 1]) {
                return Ok(found);
            }
        }
    }

    pub fn until<T>(&mut self, wanted: impl Fn(&Down) -> Option<T>) -> T {
        self.try_until(wanted).unwrap_or_else(|reason| panic!("closed: {reason:?}, after {:?}", self.inbox))
    }

    pub fn word<T>(&mut self, wanted: impl Fn(&Word) -> Option<T>) -> T {
        self.until(
            |message| if let Down::Words(words) = message { words.iter().find_map(&wanted) } else { None },
        )
    }

    pub fn closed(&mut self) -> Option<Reason> {
        self.try_until(|_| None::<()>).unwrap_err()
    }

    /// The match's number, the client's side, and the start.
    pub fn started(&mut self) -> (u32, u8, u64) {
        let start = self.until(|message| match *message {
            Down::Start { number, side, at } => Some((number, side, at)),
            _ => None,
        });
        self.bout = (start.0, start.2);
        start
    }

    pub fn ended(&mut self) -> (Ending, bool) {
        self.word(|word| {
            if let Word::Ended { ending, is_forfeit, .. } = *word { Some((ending, is_forfeit)) } else { None }
        })
    }

    pub fn try_ranked(&mut self) -> Option<Ranked> {
        self.try_until(|message| if let Down::Ranked(ranked) = message { Some(*ranked) } else { None }).ok()
    }

    /// Asks the room for its tick. What came before the answer is kept for `until`.
    pub fn tick(&mut self) -> i64 {
        self.say(Up::Ping { sent: 0, heard: self.inbox.0.len() as u32 });
        loop {
            if let Down::Pong { now, .. } = *self.read().unwrap() {
                return (now as i64 - self.bout.1 as i64) * 60 / 1000;
            }
        }
    }

    /// Casts パ at its best, as often as the rules allow, until the room calls an end.
    pub fn fire_until_the_end(&mut self, other: &mut Self) {
        let is_end = |message: &Down| matches!(message, Down::Words(words) if matches!(words.last(), Some(Word::Ended { .. })));
        while !self.inbox.0[self.inbox.1..].iter().any(is_end) {
            std::thread::sleep(Duration::from_millis(200));
            if let tick @ 1.. = self.tick() {
                self.play(Play::Move { tick: tick as u32, code: 100 });
            }
            other.tick();
        }
    }
}

/// The loser walks out, which is the quickest way to a win.
pub fn walkover(host: &Host, keys: [Option<&str>; 2]) -> Ranked {
    let [mut winner, mut loser] = Client::pair(host, &host.new_room(), keys);
    loser.say(Up::Leave);
    assert_eq!(winner.ended(), (Ending::Winner(0), true));
    winner.try_ranked().unwrap()
}

//! Times inputs through many rooms of four while the boards are being checked, on loopback. Run it with
//! `cargo xtask bench parties`. The players run no game, and only keep up with the room.

mod served;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use futures_util::stream::{SplitSink, select_all};
use futures_util::{SinkExt, StreamExt};
use hotarubi_core::{Rng, Run, Start};
use hotarubi_rooms::party::messages::{Ask, Deed, Entry, News, Report};
use hotarubi_rooms::protocol::{Down, Up, decode, encode};
use serde_json::json;
use served::{Served, percentile};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use tokio::net::TcpStream;
use tokio::sync::Barrier;
use tokio::time::Instant;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;

const PLAYERS: usize = 4;
/// Rooms start over the first of these seconds, and are timed after the second.
const SPREAD: f64 = 2.0;
const WARM_UP: u64 = 4;
const HEARD_GAP: u32 = 64;
const RECORDED_TICKS: u32 = 2 * 3600;

#[derive(Parser)]
#[command(bin_name = "cargo xtask bench parties")]
struct Options {
    /// How many rooms of four at once
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u16).range(1..=5_000))]
    rooms: u16,
    /// Each player's inputs a second. Busy keys make about 5, and a thumb that never rests 20
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=30))]
    inputs: u8,
    /// Play as a game too dear to roll back does, for which the room closes ticks twice as often
    #[arg(long)]
    no_rollback: bool,
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=600))]
    seconds: u64,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

struct Player {
    sink: SplitSink<WebSocketStream<TcpStream>, Message>,
    seat: u8,
    heard: u32,
    closed: u32,
}

impl Player {
    async fn say(&mut self, message: Up) -> Result<()> {
        Ok(self.sink.send(Message::binary(encode(&message))).await?)
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    // A run takes as long to check as to make, so these are more than the server will have time for.
    let enough = Instant::now() + Duration::from_secs(WARM_UP + options.seconds) * 3 / 2;
    let recordings: Vec<_> = (0..).take_while(|_| Instant::now() < enough).map(recording).collect();
    let (server, is_done) = (Served::start()?, AtomicBool::new(false));
    let key = server.post("players", r#"{"name": "Checked"}"#, "key")?;
    let (begin, begun) = std::sync::mpsc::channel();
    let (played, checked) = std::thread::scope(|scope| {
        let (server, is_done, key) = (&server, &is_done, &key);
        let uploads = scope.spawn(move || {
            begun.recv()?;
            upload_until(server, key, &recordings, is_done)
        });
        let played = play_all(server, &options, move || _ = begin.send(()));
        is_done.store(true, Relaxed);
        (played, uploads.join().expect("an upload does not panic"))
    });
    let (mut delays, errors) = played?;
    delays.sort();
    let row = json!({
        "name": "parties", "rooms": options.rooms, "inputs_per_second": options.inputs, "rollback": !options.no_rollback,
        "relayed": delays.len(),
        "median_ms": percentile(&delays, 50), "p99_ms": percentile(&delays, 99), "runs_checked": checked?,
        "rss_mb": server.peak_mb(), "errors": errors,
    });
    if options.json {
        println!("{row}")
    } else {
        println!("{row:#}")
    }
    Ok(())
}

fn recording(seed: u64) -> Vec<u8> {
    let mut run = Run::new(&survivor::cartridge(), Start::new(seed).bot());
    run.steps(RECORDED_TICKS);
    run.recording().to_bytes()
}

/// One is being checked all the while. Gives how many were.
fn upload_until(server: &Served, key: &str, recordings: &[Vec<u8>], is_done: &AtomicBool) -> Result<usize> {
    for (count, recording) in recordings.iter().enumerate() {
        if is_done.load(Relaxed) {
            return Ok(count);
        }
        let request = server.agent.post(format!("{}api/boards", server.url));
        request.header("authorization", format!("Bearer {key}")).send(recording)?;
    }
    bail!("the recordings ran out before the rooms had finished: ask for fewer --seconds")
}

/// Returns how long each input took to reach each other player, and how many rooms failed.
#[tokio::main(flavor = "current_thread")]
async fn play_all(
    server: &Served,
    options: &Options,
    begin: impl FnOnce(),
) -> Result<(Vec<Duration>, usize)> {
    let mut rooms = Vec::new();
    for _ in 0..options.rooms {
        let (code, mut sockets) = (server.post("rooms?game=survivor&mode=together", "", "code")?, Vec::new());
        for token in 0..PLAYERS as u8 {
            let hello = Up::Hello { game: "survivor".into(), version: 1, token: [token; 16], key: None };
            sockets.push_mut(server.connect(&code).await?).send(Message::binary(encode(&hello))).await?;
        }
        rooms.push(sockets);
    }
    begin();
    let (began, count) = (Instant::now(), rooms.len());
    let timed = began + Duration::from_secs(WARM_UP)..began + Duration::from_secs(WARM_UP + options.seconds);
    let (mut tasks, finished) = (tokio::task::JoinSet::new(), Arc::new(Barrier::new(count)));
    for (index, sockets) in rooms.into_iter().enumerate() {
        let (timed, finished, rate) = (timed.clone(), finished.clone(), f32::from(options.inputs));
        let foresees = !options.no_rollback;
        tasks.spawn(async move {
            tokio::time::sleep(Duration::from_secs_f64(SPREAD * index as f64 / count as f64)).await;
            let played = play(sockets, rate, foresees, timed, Rng::new(index as u64)).await;
            finished.wait().await;
            played
        });
    }
    let (played, failed): (Vec<_>, Vec<_>) = tasks.join_all().await.into_iter().partition(Result::is_ok);
    failed.iter().take(3).for_each(|failure| eprintln!("{failure:?}"));
    Ok((played.into_iter().flatten().flatten().collect(), failed.len()))
}

async fn play(
    sockets: Vec<WebSocketStream<TcpStream>>,
    rate: f32,
    foresees: bool,
    timed: Range<Instant>,
    mut rng: Rng,
) -> Result<Vec<Duration>> {
    let (mut players, mut streams) = (Vec::new(), Vec::new());
    for (index, socket) in sockets.into_iter().enumerate() {
        let (sink, stream) = socket.split();
        players
            .push_mut(Player { sink, seat: 0, heard: 0, closed: 0 })
            .say(Up::Party(Ask::Enter { run: 0, heard: 0 }))
            .await?;
        streams.push(stream.map(move |message| (index, message)));
    }
    players[PLAYERS - 1].say(Up::Party(Ask::Start { after: 0, seed: None })).await?;
    // Each input is its place in this list of when they were sent.
    let (mut messages, mut sent, mut delays) = (select_all(streams), Vec::new(), Vec::new());
    let mut next_input = std::pin::pin!(tokio::time::sleep(Duration::ZERO));
    while Instant::now() < timed.end {
        let (index, message) = tokio::select! {
            message = messages.next() => message.context("the sockets ended")?,
            () = &mut next_input => {
                let player = &mut players[rng.below(PLAYERS as u32) as usize];
                let input = Ask::Input { tick: player.closed + 4, events: (sent.len() as u32).to_le_bytes().into() };
                sent.push(Instant::now());
                player.say(Up::Party(input)).await?;
                let gap = Duration::from_secs_f32(rng.range(0.0..2.0) / (rate * PLAYERS as f32));
                let due = next_input.deadline() + gap;
                next_input.as_mut().reset(due);
                continue;
            }
        };
        let Ok(Message::Binary(bytes)) = message else { bail!("a socket ended with {message:?}") };
        let player = &mut players[index];
        player.heard += 1;
        if player.heard.is_multiple_of(HEARD_GAP) {
            player.say(Up::Ping { sent: 0, heard: player.heard }).await?;
        }
        match decode(&bytes) {
            Ok(Down::Party(News::Roster(roster))) => player.seat = roster.seat,
            Ok(Down::Party(News::Run { number, at: None, .. })) => {
                player.say(Up::Party(Ask::Here { run: number })).await?
            }
            Ok(Down::Party(News::Ticks { closed, log })) => {
                let mut rest = &log[..];
                while let Ok((Entry { seat, deed, .. }, after)) = postcard::take_from_bytes(rest) {
                    rest = after;
                    ensure!(deed != Deed::Went || Instant::now() > timed.end, "a player was sent away");
                    if let (Deed::Input(number), true) = (deed, seat != player.seat) {
                        let sent_at = sent[u32::from_le_bytes(number.try_into()?) as usize];
                        delays.extend(timed.contains(&sent_at).then(|| sent_at.elapsed()));
                    }
                }
                if std::mem::replace(&mut player.closed, closed) / 60 < closed / 60 {
                    let report =
                        Report { run: 1, tick: closed / 60 * 60, checksum: 0, is_last: false, foresees };
                    player.say(Up::Party(Ask::Reached(report))).await?;
                }
            }
            _ => {}
        }
    }
    ensure!(!delays.is_empty(), "nothing was relayed");
    Ok(delays)
}

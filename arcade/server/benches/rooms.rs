//! Plays many ranked matches at once against the server, on loopback. Run it with `cargo xtask bench rooms`.

mod served;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use duel::rules::{Cast, Move, Side};
use futures_util::{SinkExt, StreamExt};
use hotarubi_rooms::Session;
use hotarubi_rooms::protocol::{Down, Play, Word, decode, with_bytes};
use serde_json::json;
use served::{Served, percentile};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::net::TcpStream;
use tokio::sync::Barrier;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;

/// The players act on every beat.
const BEAT: Duration = Duration::from_millis(250);
/// Beats between each side's casts: one fires about as fast as anyone writes, and the other guards.
const CAST_GAPS: [u64; 2] = [5, 17];
/// Beats between two words that a tick has passed.
const PASS_GAP: u64 = 6;

#[derive(Parser)]
#[command(bin_name = "cargo xtask bench rooms")]
struct Options {
    /// How many matches at once
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    matches: u16,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

struct Player {
    socket: WebSocketStream<TcpStream>,
    session: Session,
    /// Its last cast's tick, and when that was sent.
    cast: Option<(u32, Instant)>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let server = Served::start()?;
    let (mut delays, errors) = play_all(&server, options.matches.into())?;
    delays.sort();
    let row = json!({
        "name": "rooms", "matches": options.matches, "casts": delays.len(), "median_ms": percentile(&delays, 50),
        "p99_ms": percentile(&delays, 99), "rss_mb": server.peak_mb(), "errors": errors,
    });
    if options.json {
        println!("{row}")
    } else {
        println!("{row:#}")
    }
    Ok(())
}

/// Returns how long each cast took to reach the opponent, and how many matches failed.
#[tokio::main(flavor = "current_thread")]
async fn play_all(server: &Served, matches: usize) -> Result<(Vec<Duration>, usize)> {
    let mut rooms = Vec::new();
    for index in 0..matches {
        let key =
            |side| server.post("players", &json!({ "name": format!("{side} {index}") }).to_string(), "key");
        // With no body: one that the server does not read can end the connection.
        rooms.push((server.post("rooms", "", "code")?, [key("first")?, key("second")?]));
    }
    let seated = Arc::new(Barrier::new(matches));
    let mut tasks = tokio::task::JoinSet::new();
    for (index, (code, [first, second])) in rooms.into_iter().enumerate() {
        let (players, seated) =
            ([sit(server, &code, 0, first).await?, sit(server, &code, 1, second).await?], seated.clone());
        tasks.spawn(async move {
            seated.wait().await;
            // Matches start over two seconds, as real ones keep no common beat.
            tokio::time::sleep(Duration::from_secs_f64(2.0 * index as f64 / matches as f64)).await;
            tokio::time::timeout(Duration::from_secs(120), play(players)).await?
        });
    }
    let (played, failed): (Vec<_>, Vec<_>) = tasks.join_all().await.into_iter().partition(Result::is_ok);
    failed.iter().take(3).for_each(|failure| eprintln!("{failure:?}"));
    Ok((played.into_iter().flatten().flatten().collect(), failed.len()))
}

async fn sit(server: &Served, code: &str, token: u8, key: String) -> Result<Player> {
    let socket = server.connect(code).await?;
    let mut player = Player { socket, session: Session::new("duel", 1, [token; 16], Some(key)), cast: None };
    player.session.opened(0);
    // The hello alone: a ping now would be read too late to set the clock by.
    let hello = player.session.outgoing().next().context("no hello")?;
    player.socket.send(Message::binary(hello)).await?;
    Ok(player)
}

async fn play(mut players: [Player; 2]) -> Result<Vec<Duration>> {
    let (began, mut beats, mut beat, mut delays) =
        (Instant::now(), tokio::time::interval(BEAT), 0, Vec::new());
    players.iter_mut().for_each(|player| player.session.ready());
    while !players.iter().all(|player| player.session.bout.is_some_and(|bout| bout.ranked.is_some())) {
        let [first, second] = &mut players;
        let received = tokio::select! {
            message = first.socket.next() => Some((0, message)),
            message = second.socket.next() => Some((1, message)),
            _ = beats.tick() => None,
        };
        let now = began.elapsed().as_millis() as u64;
        if let Some((seat, message)) = received {
            let Some(Ok(Message::Binary(bytes))) = message else { bail!("a socket ended with {message:?}") };
            if let Ok(Down::Words(words)) = decode(&bytes) {
                let own = players[seat].session.bout.map(|bout| bout.side);
                match (&words[..], players[1 - seat].cast) {
                    ([Word::Refused { .. }], _) => bail!("a cast was refused"),
                    (&[Word::Moved { side, tick, .. }], Some(cast))
                        if Some(side) != own && tick == cast.0 =>
                    {
                        delays.push(cast.1.elapsed());
                    }
                    _ => {}
                }
            }
            players[seat].session.receive(&bytes, now);
        } else {
            beat += 1;
            (0..2).try_for_each(|seat| act(&mut players[seat], seat, beat, now))?;
        }
        for Player { socket, session, .. } in &mut players {
            for bytes in session.outgoing().collect::<Vec<_>>() {
                socket.send(Message::binary(bytes)).await?;
            }
        }
    }
    let [first, second] =
        players.map(|player| player.session.bout.map(|bout| (bout.ending, bout.is_forfeit)));
    ensure!(
        first == second && matches!(first, Some((_, false))),
        "the match ended as {first:?} and {second:?}"
    );
    Ok(delays)
}

fn act(player: &mut Player, seat: usize, beat: u64, now: u64) -> Result<()> {
    ensure!(player.session.poll(now), "a ping went unanswered");
    let mut clock = None;
    player.session.deliver(now, |word| {
        if let Ok(Word::Clock { tick: tick @ 3.., .. }) = postcard::from_bytes(word) {
            // A game's screen is a frame or two behind.
            clock = Some(tick as u32 - 2);
        }
    });
    let play = match clock {
        Some(tick) if beat.is_multiple_of(CAST_GAPS[seat]) => {
            let kind = [Move::Fire, Move::Guard][seat];
            player.cast = Some((tick, Instant::now()));
            Play::Move { tick, code: Cast { side: Side::BOTH[seat], kind, penmanship: 50 }.code() }
        }
        Some(tick) if beat.is_multiple_of(PASS_GAP) => Play::Passed(tick),
        _ => return Ok(()),
    };
    with_bytes(&play, |bytes| player.session.relay(bytes));
    Ok(())
}

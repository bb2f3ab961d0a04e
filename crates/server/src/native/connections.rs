//! Accepts connections, and lets go of those that do nothing. `axum::serve` sets no time-outs.

use axum::Router;
use axum::extract::ConnectInfo;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use std::net::SocketAddr;
use std::time::Duration;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::time::{sleep, timeout};
use tower_http::add_extension::AddExtension;

/// A burst of thousands of connections waits in the queue, where the default would drop most for a second.
const BACKLOG: u32 = 4096;
/// For a request's head to come, on a new connection or an idle one.
const HEAD_TIME: Duration = Duration::from_secs(10);
/// A connection takes new requests for the first time, and has the second for its last answer, which may wait for a check.
const OPEN_TIME: Duration = Duration::from_secs(60);
const LAST_ANSWER_TIME: Duration = Duration::from_secs(900);
const ACCEPT_PAUSE: Duration = Duration::from_secs(1);

pub fn listen(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

pub async fn serve(listener: TcpListener, app: Router) -> ! {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => _ = tokio::spawn(answer(stream, peer, app.clone())),
            // The client gave up while it was in the queue.
            Err(error) if error.kind() == std::io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                eprintln!("cannot accept a connection: {error}");
                sleep(ACCEPT_PAUSE).await;
            }
        }
    }
}

/// A WebSocket outlives this, and has limits of its own.
async fn answer(stream: TcpStream, peer: SocketAddr, app: Router) {
    // Messages are tiny and urgent: Nagle's algorithm would hold some for 40 ms.
    let _ = stream.set_nodelay(true);
    let service = TowerToHyperService::new(AddExtension::new(app, ConnectInfo(peer)));
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEAD_TIME);
    let mut connection = std::pin::pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    if timeout(OPEN_TIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(LAST_ANSWER_TIME, connection).await;
    }
}

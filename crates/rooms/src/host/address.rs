//! Who a request is from.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

/// The address that limits are counted by. Each trusted proxy adds its own client to the end of
/// `X-Forwarded-For`; whatever comes before those is the client's own claim.
pub fn client_address(peer: IpAddr, forwarded_for: &str, trusted_proxies: usize) -> String {
    let hop =
        trusted_proxies.checked_sub(1).and_then(|hops| forwarded_for.rsplit(',').nth(hops)).map(str::trim);
    let forwarded = hop.and_then(|hop| hop.parse().or(hop.parse().map(|full: SocketAddr| full.ip())).ok());
    match forwarded.unwrap_or(peer).to_canonical() {
        IpAddr::V4(address) => address.to_string(),
        // A household is given a whole /64.
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).to_string(),
    }
}

/// Whether a page at `origin` may use the server at `host`. Only browsers send an origin. Among
/// the `others`, `*` is any.
pub fn is_allowed_origin(origin: Option<&str>, host: &str, others: &[String]) -> bool {
    origin.is_none_or(|origin| {
        let own = ["http://", "https://"].iter().filter_map(|scheme| origin.strip_prefix(scheme));
        own.into_iter().any(|name| name.eq_ignore_ascii_case(host))
            || others
                .iter()
                .map(|other| other.trim())
                .any(|other| other == "*" || other.trim_end_matches('/').eq_ignore_ascii_case(origin))
    })
}

/// What lets a page at an allowed `origin` read an answer. No cookie is ever used, so none is allowed.
pub fn sharing_headers(origin: &str) -> [(&'static str, &str); 5] {
    [
        ("access-control-allow-origin", origin),
        ("access-control-allow-methods", "GET, POST, DELETE"),
        ("access-control-allow-headers", "authorization, content-type"),
        ("access-control-max-age", "7200"),
        ("vary", "origin"),
    ]
}

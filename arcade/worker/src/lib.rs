//! The arcade's server, on Cloudflare. `docs/deploying.md` says how to run it.

hotarubi_server::worker!(arcade_server::games);

# What wrangler.toml says, for a local workerd. The folders `site` and `data` are given on its command line.
using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "arcade")],
  services = [
    (name = "arcade", worker = .arcade),
    (name = "assets", worker = .assets),
    (name = "site", disk = ()),
    (name = "data", disk = (writable = true)),
    # Nothing goes out.
    (name = "internet", network = (allow = [])),
  ],
);

const arcade :Workerd.Worker = (
  modules = import "modules.capnp".modules,
  compatibilityDate = "2026-12-01",
  durableObjectNamespaces = [
    (className = "Room", uniqueKey = "room", enableSql = true),
    (className = "Lobby", uniqueKey = "lobby", enableSql = true),
    (className = "Records", uniqueKey = "records", enableSql = true),
  ],
  durableObjectStorage = (localDisk = "data"),
  bindings = [
    (name = "ASSETS", service = "assets"),
    (name = "ROOMS", durableObjectNamespace = "Room"),
    (name = "LOBBY", durableObjectNamespace = "Lobby"),
    (name = "RECORDS", durableObjectNamespace = "Records"),
    (name = "ALLOW_ORIGINS", fromEnvironment = "ALLOW_ORIGINS"),
    (name = "ADMIN_KEY", fromEnvironment = "HOTARUBI_ADMIN_KEY"),
    (name = "RUN_MINUTES", fromEnvironment = "RUN_MINUTES"),
    (name = "RUNS_PER_HOUR", fromEnvironment = "RUNS_PER_HOUR"),
    (name = "NAMES_PER_HOUR", fromEnvironment = "NAMES_PER_HOUR"),
    (name = "ROOMS_PER_HOUR", fromEnvironment = "ROOMS_PER_HOUR"),
    (name = "GUESSES_PER_HOUR", fromEnvironment = "GUESSES_PER_HOUR"),
  ],
);

const assets :Workerd.Worker = (
  modules = [(name = "assets.js", esModule = embed "assets.js")],
  compatibilityDate = "2026-12-01",
  bindings = [(name = "SITE", service = "site")],
);

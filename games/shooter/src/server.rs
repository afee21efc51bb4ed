//! The shooter's dedicated server.

use engine::prelude::*;
use engine::replication::rooms::RoomsModule;

fn main() -> Result {
    App::new(shooter::net::NAME)
        .version(env!("CARGO_PKG_VERSION"))
        .headless()
        .set("storage.enabled", false)
        .set("render.enabled", false)
        .set("audio.enabled", false)
        .flag("listen", "ADDR", "net.listen", "Listen here; 0.0.0.0:7777 serves other machines")
        .flag("http", "ADDR", "server.http", "Serve /health, /ready and /metrics here")
        .flag("record-matches", "DIR", "server.record_dir", "Record every match in this folder")
        .flag("replay-match", "FILE", "server.replay", "Check a recorded match, and exit")
        .flag("mod", "IDS", "mods.load", "Play every match with these mods, by id or path")
        // Each match loads them for itself; this finds a bad one before anybody joins.
        .with(shooter::net::mods().data_only())
        .run(RoomsModule::new(shooter::net::room_game()))
}

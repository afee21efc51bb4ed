//! What the server and its clients agree on. Single player uses the same, with no connection.

use engine::core::Runtime;
use engine::physics::PhysicsModule;
use engine::prelude::*;
use engine::replication::rooms::RoomGame;
use engine::resource::ResourceModule;

use crate::rules::{Cue, Enemy, Orb, Pickup, Progress, Rules, SEATS, Ship, Shot, fly};

/// The game's name, which recordings carry.
pub const NAME: &str = "Starlance";

/// Raise the number with every change to the [`protocol`] or to how a ship flies.
pub fn version() -> GameVersion {
    GameVersion::new("starlance", 1)
}

/// What is replicated, and how exactly.
pub fn protocol() -> Protocol {
    let rules_only = ["age", "speed", "points", "drop", "sway"];
    Protocol::new(fly)
        .seats(SEATS)
        .transform(0.25)
        .component::<Ship>("ship")
        .component_with::<Enemy>(
            "enemy",
            rules_only.into_iter().fold(Precision::exact(), Precision::omit),
        )
        .component_with::<Shot>("shot", Precision::exact().omit("damage"))
        .component::<Orb>("orb")
        .component::<Pickup>("pickup")
        .singleton_with::<Progress>("progress", Precision::exact().omit("clock").omit("rested"))
        .event_with::<Cue>("cue", Precision::step(1.0))
        .lag_compensated::<Enemy>()
        .lag_compensated::<Orb>()
        .budget(170)
        .capacity(1024, 32)
}

/// Adds the modules that a match runs on, wherever that is.
pub fn add_rules(server: &mut Runtime) {
    server.add(ResourceModule::default());
    server.add(PhysicsModule::default());
    server.add(Rules::default());
}

/// The game, for a server of rooms.
pub fn room_game() -> RoomGame {
    RoomGame::new(version(), protocol(), add_rules)
}

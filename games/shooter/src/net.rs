//! What the server and its clients agree on. Single player uses the same, with no connection.

use engine::core::Runtime;
use engine::physics::PhysicsModule;
use engine::prelude::*;
use engine::replication::rooms::RoomGame;
use engine::resource::ResourceModule;

use crate::rules::{
    Cue, Enemy, Look, Orb, Pickup, Progress, Rules, SEATS, Ship, Shot, fly, mod_api,
};

/// The game's name, which recordings carry.
pub const NAME: &str = "Starlance";

/// Raise the number with every change to the [`protocol`] or to how a ship flies.
pub fn version() -> GameVersion {
    GameVersion::new("starlance", 2)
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
        .component::<Look>("look")
        .singleton_with::<Progress>("progress", Precision::exact().omit("clock").omit("rested"))
        .event_with::<Cue>("cue", Precision::step(1.0))
        .lag_compensated::<Enemy>()
        .lag_compensated::<Orb>()
        .budget(170)
        .capacity(1024, 32)
}

/// The game's mods. None is on unless the player or the configuration says so.
pub fn mods() -> SandboxModule {
    SandboxModule::new(mod_api()).opt_in()
}

/// Adds the modules that a match runs on, wherever that is, with the mods that the configuration
/// names.
pub fn add_rules(server: &mut Runtime) {
    add_rules_with(server, mods());
}

/// The same with other mods.
pub fn add_rules_with(server: &mut Runtime, mods: SandboxModule) {
    server.add(ResourceModule::default());
    server.add(mods);
    server.add(PhysicsModule::default());
    server.add(Rules::default());
}

/// The game, for a server of rooms.
pub fn room_game() -> RoomGame {
    RoomGame::new(version(), protocol(), add_rules)
}

/// The same with the mods of the player who hosts.
pub fn room_game_with(chosen: Vec<ModPackage>) -> RoomGame {
    let rules = move |server: &mut Runtime| add_rules_with(server, mods().only(chosen.clone()));
    RoomGame::new(version(), protocol(), rules)
}

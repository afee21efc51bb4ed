//! What each row measures and should reach, in the order of the table.

use std::fmt;

use self::Target::{AtLeast, Ratio, Under};
use super::row::figure;

#[derive(Clone, Copy)]
pub(super) enum Target {
    /// Of the peer's cost to ours.
    Ratio(f64),
    /// Of our own figure.
    AtLeast(f64),
    Under(f64),
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Ratio(ratio) => write!(f, "{ratio}"),
            AtLeast(least) => write!(f, "≥ {}", figure(least)),
            Under(most) => write!(f, "< {}", figure(most)),
        }
    }
}

pub(super) struct Entry {
    /// A row's name, or what the names of a family have before a dot.
    pub(super) name: &'static str,
    pub(super) target: Option<Target>,
    pub(super) work: &'static str,
}

const fn aim(name: &'static str, target: Target, work: &'static str) -> Entry {
    Entry { name, target: Some(target), work }
}

const fn show(name: &'static str, work: &'static str) -> Entry {
    Entry { name, target: None, work }
}

#[rustfmt::skip]
const ENTRIES: &[Entry] = &[
    aim("sprites.build", Ratio(8.0), "100,000 moving sprites, from the draw calls to a finished batch"),
    aim("sprites.gl", Ratio(1.15), "the same, a whole frame at 1280x720"),
    aim("sprites.mixed", Ratio(1.0), "10,000 sprites from 8 interleaved images, a whole frame"),
    aim("sprites.software", Ratio(4.0), "100,000 translucent sprites on the software back end"),
    aim("text", Ratio(3.0), "1,000 labels, 100 of them changing"),
    aim("tilemap", Ratio(10.0), "scrolling a 1024x1024 map of three layers"),
    aim("particles", Ratio(3.0), "updating, batching and uploading 100,000"),
    aim("ecs.iterate", Ratio(1.0), "position += velocity on 1,000,000"),
    aim("ecs.spawn", Ratio(2.0), "spawning 100,000, one by one"),
    aim("ecs.churn", Ratio(2.0), "adding and removing a component on 100,000"),
    aim("ecs.snapshot", Ratio(5.0), "saving and restoring 100,000"),
    aim("events", Ratio(1.3), "firing and handling 1,000,000"),
    aim("spatial", Ratio(4.0), "100,000 moving boxes: update, 10,000 queries, all pairs"),
    aim("mixer", Ratio(6.0), "one second of 256 voices"),
    aim("storage.small", Ratio(1.3), "1,000 durable saves of 4 KB"),
    show("storage.small.wal", "the same"),
    aim("storage.large", Ratio(2.0), "one durable save of 10 MB"),
    show("storage.large.wal", "the same"),
    aim("net.bytes", Ratio(2.0), "a tick to each client, of 1,000 entities"),
    aim("net.tick", Ratio(3.0), "the server's tick for 16 such clients"),
    aim("net.shooter.bytes", Under(4500.0), "what each of the shooter's four players receives, with headers"),
    aim("net.shooter.rooms", AtLeast(250.0), "its full rooms that one core serves at 60 Hz; more is better"),
    show("physics.sensors", "a step of 100,000 moving sensors"),
    show("physics.bodies", "a step of 100,000 colliding bodies"),
    show("storage.scale", "one save of 4 KB among this many objects"),
    show("wait.first_frame", "from starting the README's program to its first picture"),
    show("wait.idle", "the stock main menu, left alone"),
    show("wait.pacing", "from one frame to the next, at 60 Hz"),
    show("wait.build.dev.cold", "the first build of the README's program"),
    show("wait.build.dev.again", "its build after a change"),
    show("wait.build.release.cold", "its first release build"),
    show("wait.build.release.size", "its executable, stripped"),
];

/// The rows that the README repeats, and what it calls them.
pub(super) const HEADLINES: &[(&str, &str)] = &[
    ("sprites.build", "batching 100,000 sprites"),
    ("particles", "updating and batching 100,000 particles"),
    ("mixer", "mixing 256 voices"),
    ("spatial", "indexing 100,000 moving boxes"),
    ("net.tick", "a server's tick for 1,000 entities and 16 clients"),
];

/// Of the entry with this name, or else of the narrowest family that has it.
pub(super) fn position(name: &str) -> Option<usize> {
    let has = |entry: &Entry| {
        name.strip_prefix(entry.name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    (0..ENTRIES.len()).filter(|&at| has(&ENTRIES[at])).max_by_key(|&at| ENTRIES[at].name.len())
}

pub(super) fn find(name: &str) -> Option<&'static Entry> {
    position(name).map(|at| &ENTRIES[at])
}

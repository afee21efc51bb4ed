//! The ECS beside hecs and bevy_ecs, and the event bus beside bevy_ecs messages.

mod entities;
mod events;

use harness::{Row, wanted};

/// Gives the times of ours, the peer and the floor.
type Measure = fn() -> [f64; 3];

fn main() {
    let rows: [(&str, &str, Measure); 5] = [
        ("ecs.iterate", "hecs", entities::iterate),
        ("ecs.spawn", "hecs", entities::spawn),
        ("ecs.churn", "bevy_ecs, sparse storage", entities::churn),
        ("ecs.snapshot", "hecs, cloned by column", entities::snapshot),
        ("events", "bevy_ecs messages", events::fire_and_handle),
    ];
    for (name, peer, measure) in rows.into_iter().filter(|(name, ..)| wanted(name)) {
        let [ours, theirs, floor] = measure();
        Row { name, unit: "ms", ours, peer: Some((peer, theirs)), floor: Some(floor) }.print();
    }
}

//! The components by which a game and replication speak about entities.

use engine_ecs::Entity;
use serde::{Deserialize, Serialize};

/// The player in this seat moves the entity, through the protocol's function. It is replicated,
/// and despawned when that player leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Controlled(pub u8);

/// On a client: this player controls the entity or spawned it, so it is shown ahead of the server.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Predicted;

/// On the server: the entity came from [`Step::spawn`](crate::Step::spawn).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SpawnedBy {
    /// Whose step spawned it.
    pub seat: u8,
    pub(crate) input: u64,
    pub(crate) index: u32,
}

/// On the server: the entity is not replicated, whatever components it has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ServerOnly;

/// On the server: how soon the entity's changes are sent when not all fit the budget. It is 1
/// without this component. What waits gains on the others, so nothing waits for ever.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Priority(pub f32);

/// On the server: this seat sees what is around the entity, as around those that it controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Viewpoint(pub u8);

/// Names a replicated entity alike on every machine. Clients have it as a component; put it into
/// input to tell the server which entity is meant.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct NetworkId(u64);

impl NetworkId {
    /// The id of an entity of the server's world.
    pub fn of(on_server: Entity) -> Self {
        Self(on_server.to_bits())
    }

    /// The entity of the server's world. The default id gives one that no world holds.
    pub fn on_server(self) -> Entity {
        Entity::from_bits(self.0).unwrap_or_default()
    }

    pub(crate) fn at(slot: usize, generation: u32) -> Self {
        Self(u64::from(generation) << 32 | u64::from((slot as u32).wrapping_sub(1)))
    }
}

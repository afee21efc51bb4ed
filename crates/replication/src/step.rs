//! What the game's movement function works with.

use engine_ecs::{Bundle, Entity, Query, World};
use engine_events::Events;
use serde::Serialize;

use crate::SpawnedBy;
use crate::authority::Audience;

/// One input being applied to one [`Controlled`](crate::Controlled) entity.
///
/// The server does it once. The entity's own client does it at once, and again for every snapshot
/// that does not include it yet, so all but changes to the entity's own replicated components
/// must go through [`spawn`](Self::spawn) and [`tell`](Self::tell).
pub struct Step<'a> {
    /// The server's world, or the client's, where other entities are slightly in the past.
    pub world: &'a mut World,
    /// The entity to move.
    pub entity: Entity,
    /// Who controls it.
    pub seat: u8,
    pub(crate) side: Side<'a>,
}

engine_core::opaque_debug!(Step<'_>);

pub(crate) enum Side<'a> {
    /// `input` is `None` for the default input that stands in for a silent player's.
    Server {
        audience: &'a mut Audience,
        input: Option<u64>,
        spawned: &'a mut u32,
    },
    /// Spawns go to `nursery`, of which the client keeps what would be replicated.
    Predicting {
        nursery: &'a mut World,
        events: &'a mut Events,
    },
    Repeating,
}

impl Step<'_> {
    /// Components of the entity, as in [`World::query_one`].
    pub fn get<Q: Query>(&mut self) -> Option<Q::Item<'_>> {
        self.world.query_one::<Q>(self.entity)
    }

    /// Whether this is the run that counts.
    pub fn is_server(&self) -> bool {
        matches!(self.side, Side::Server { .. })
    }

    /// Spawns something that its player sees at once, flying by its `Velocity`, until the
    /// server's entity takes its place. That one gets a [`SpawnedBy`].
    pub fn spawn(&mut self, components: impl Bundle) {
        match &mut self.side {
            Side::Server { input, spawned, .. } => {
                let entity = self.world.spawn(components);
                let (seat, input) = (self.seat, input.unwrap_or_default());
                self.world.insert(entity, SpawnedBy { seat, input, index: **spawned });
                self.world.set_owner(entity, self.world.owner(self.entity));
                **spawned += 1;
            }
            Side::Predicting { nursery, .. } => drop(nursery.spawn(components)),
            Side::Repeating => {}
        }
    }

    /// Fires one of the protocol's events on every client: at once on this player's, and in step
    /// with the picture on the others'. It is not fired on the server.
    pub fn tell<E: Serialize + 'static>(&mut self, event: E) {
        match &mut self.side {
            Side::Server { audience, input, .. } => {
                let knows = input.map(|_| self.seat);
                audience.tell(&event, |seat, direct| direct || Some(seat) != knows);
            }
            Side::Predicting { events, .. } => events.fire(event),
            Side::Repeating => {}
        }
    }
}

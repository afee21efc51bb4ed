//! Where entities were, for judging hits as their shooter saw them.

use engine_ecs::{Entity, Transform, World};
use glam::Vec2;

use crate::Protocol;

/// The most ticks that the world is turned back: half a second.
pub(super) const MAX_LAG: u64 = 30;

pub(super) struct Rewinder {
    /// A ring, by tick.
    past: Vec<Vec<(Entity, Vec2)>>,
}

impl Rewinder {
    pub(super) fn new(protocol: &Protocol) -> Self {
        let room = if protocol.compensated.is_empty() { 0 } else { protocol.entities };
        Self { past: (0..=MAX_LAG).map(|_| Vec::with_capacity(room)).collect() }
    }

    fn at(&mut self, tick: u64) -> &mut Vec<(Entity, Vec2)> {
        &mut self.past[(tick % (MAX_LAG + 1)) as usize]
    }

    pub(super) fn record(&mut self, protocol: &Protocol, world: &World, tick: u64) {
        let positions = self.at(tick);
        positions.clear();
        protocol.compensated.iter().for_each(|collect| collect(world, positions));
    }

    pub(super) fn visit<R>(
        &mut self,
        world: &mut World,
        tick: u64,
        look: impl FnOnce(&mut World) -> R,
    ) -> R {
        fn swap(world: &mut World, (entity, position): &mut (Entity, Vec2)) {
            if let Some(at) = world.get_mut::<Transform>(*entity) {
                std::mem::swap(&mut at.position, position);
            }
        }
        let positions = self.at(tick);
        positions.iter_mut().for_each(|entry| swap(world, entry));
        let result = look(world);
        // In reverse, since an entity with two compensated components is listed twice.
        positions.iter_mut().rev().for_each(|entry| swap(world, entry));
        result
    }
}

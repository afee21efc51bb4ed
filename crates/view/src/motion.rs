//! Where things were a tick ago, to draw them between ticks.

use engine_ecs::{Entity, Transform, World};
use engine_scene::Teleports;

#[derive(Default)]
pub(crate) struct Motion {
    /// By entity index.
    before: Vec<(Entity, Transform, u32)>,
    pub(crate) teleport_distance: f32,
}

impl Motion {
    pub(crate) fn remember(&mut self, world: &World) {
        const UNKNOWN: (Entity, Transform, u32) = (Entity::NONE, Transform::IDENTITY, 0);
        self.before.reserve(world.capacity().saturating_sub(self.before.len()));
        world.read::<(Entity, &Transform, Option<&Teleports>)>().for_each(
            |(entity, place, jumps)| {
                let index = entity.index() as usize;
                if index >= self.before.len() {
                    self.before.resize(index + 1, UNKNOWN);
                }
                self.before[index] = (entity, *place, jumps.map_or(0, |it| it.0));
            },
        );
    }

    #[inline]
    pub(crate) fn between(
        &self,
        entity: Entity,
        now: &Transform,
        jumps: Option<&Teleports>,
        alpha: f32,
    ) -> Transform {
        match self.before.get(entity.index() as usize) {
            Some((known, before, count))
                if *known == entity
                    && before != now
                    && *count == jumps.map_or(0, |it| it.0)
                    && before.position.distance_squared(now.position)
                        <= self.teleport_distance * self.teleport_distance =>
            {
                before.lerp(now, alpha)
            }
            _ => *now,
        }
    }

    pub(crate) fn of(&self, world: &World, entity: Entity, alpha: f32) -> Option<Transform> {
        Some(self.between(entity, world.get(entity)?, world.get(entity), alpha))
    }
}

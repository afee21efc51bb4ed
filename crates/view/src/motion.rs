//! Where things were a tick ago, to draw them between ticks.

use engine_ecs::{Entity, Transform, World};
use engine_scene::Teleports;
use glam::Vec2;

#[derive(Default)]
pub(crate) struct Motion {
    /// By entity index.
    before: Vec<(Entity, Transform, u32)>,
    pub(crate) teleport_distance: f32,
    /// The greatest factor in any scale of `before`.
    greatest_scale: f32,
}

impl Motion {
    pub(crate) fn remember(&mut self, world: &World) {
        const UNKNOWN: (Entity, Transform, u32) = (Entity::NONE, Transform::IDENTITY, 0);
        self.before.reserve(world.capacity().saturating_sub(self.before.len()));
        let mut greatest = Vec2::ZERO;
        world.read::<(Entity, &Transform, Option<&Teleports>)>().for_each(
            |(entity, place, jumps)| {
                let index = entity.index() as usize;
                if index >= self.before.len() {
                    self.before.resize(index + 1, UNKNOWN);
                }
                self.before[index] = (entity, *place, jumps.map_or(0, |it| it.0));
                greatest = place.scale.abs().max(greatest);
            },
        );
        self.greatest_scale = greatest.max_element();
    }

    /// How far from `now` something of this `radius` may be drawn, without looking its past up.
    #[inline]
    pub(crate) fn farthest(&self, now: &Transform, radius: f32) -> f32 {
        radius * now.scale.abs().max_element().max(self.greatest_scale)
            + self.teleport_distance.abs()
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
                if before.rotation != now.rotation {
                    return before.lerp(now, alpha);
                }
                // Finding the shorter way round costs more than all the rest.
                let scale = before.scale.lerp(now.scale, alpha);
                Transform { position: before.position.lerp(now.position, alpha), scale, ..*now }
            }
            _ => *now,
        }
    }

    pub(crate) fn of(&self, world: &World, entity: Entity, alpha: f32) -> Option<Transform> {
        Some(self.between(entity, world.get(entity)?, world.get(entity), alpha))
    }
}

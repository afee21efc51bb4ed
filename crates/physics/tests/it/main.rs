#![allow(clippy::unwrap_used)]
//! Tests of physics through its public API.

mod bodies;
mod casts;
mod characters;
mod contacts;
mod files;
mod replay;
#[cfg(feature = "rigid")]
mod rigid;

use engine_ecs::{Entity, Transform, Velocity, World};
use engine_physics::*;
use glam::{Vec2, vec2};

#[global_allocator]
static ALLOCATOR: engine_core::CountingAllocator = engine_core::CountingAllocator;

const DT: f32 = 1.0 / 60.0;
const TILE: Vec2 = Vec2::splat(16.0);
const HERO: Vec2 = vec2(12.0, 14.0);

struct Sim {
    world: World,
    physics: Physics,
    /// Every contact that has begun or ended.
    began: Vec<Contact>,
    ended: Vec<Contact>,
}

impl Sim {
    fn new() -> Self {
        Self { world: World::new(), physics: Physics::new(), began: vec![], ended: vec![] }
    }

    fn weightless() -> Self {
        Self { physics: Physics::new().with_gravity(Vec2::ZERO), ..Self::new() }
    }

    fn map(rows: &[&str]) -> Self {
        let mut sim = Self::new();
        sim.world.spawn((GridCollider::from_rows(rows, TILE).unwrap(),));
        sim
    }

    fn fixed(&mut self, collider: Collider, at: Vec2) -> Entity {
        self.world.spawn((Transform::at(at), collider))
    }

    fn moving(&mut self, collider: Collider, at: Vec2, velocity: Vec2) -> Entity {
        self.world.spawn((Transform::at(at), collider, Velocity::new(velocity)))
    }

    fn body(&mut self, collider: Collider, at: Vec2, velocity: Vec2) -> Entity {
        self.world.spawn((Transform::at(at), collider, Velocity::new(velocity), Body::dynamic()))
    }

    /// A character with its feet here, after one step.
    fn hero(&mut self, x: f32, feet: f32) -> Entity {
        let at = Transform::at(vec2(x, feet - HERO.y / 2.0));
        let hero = self.world.spawn((at, Collider::rect(HERO), Character::platformer()));
        self.run(1);
        hero
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.physics.step(&mut self.world, DT);
            self.began.extend(self.physics.began());
            self.ended.extend(self.physics.ended());
        }
    }

    fn walk(&mut self, hero: Entity, speed: f32, ticks: u32) {
        for _ in 0..ticks {
            self.velocity(hero).x = speed;
            self.run(1);
        }
    }

    fn at(&self, entity: Entity) -> Vec2 {
        self.world.get::<Transform>(entity).unwrap().position
    }

    fn feet(&self, hero: Entity) -> Vec2 {
        self.at(hero) + vec2(0.0, HERO.y / 2.0)
    }

    fn velocity(&mut self, entity: Entity) -> &mut Vec2 {
        &mut self.world.get_mut::<Velocity>(entity).unwrap().linear
    }

    fn character(&mut self, entity: Entity) -> &mut Character {
        self.world.get_mut(entity).unwrap()
    }
}

#[track_caller]
fn assert_near(actual: Vec2, expected: impl Into<Vec2>) {
    let expected = expected.into();
    assert!(actual.abs_diff_eq(expected, 0.04), "{actual} is not {expected}");
}

fn hexagon(radius: f32) -> Collider {
    let corners = [(1.0, 0.0), (0.5, 1.0), (-0.5, 1.0), (-1.0, 0.0), (-0.5, -1.0), (0.5, -1.0)];
    Collider::polygon(&corners.map(|corner| Vec2::from(corner) * radius)).unwrap()
}

/// A box, a circle and a polygon that fill a square of this size.
fn shapes(size: f32) -> [Collider; 3] {
    [Collider::rect(Vec2::splat(size)), Collider::circle(size / 2.0), hexagon(size / 2.0)]
}

//! The same 100,000 boxes as entities: the time of one whole physics step, with no peer.

use engine_ecs::{Transform, Velocity, World};
use engine_physics::{Body, Collider, Physics, PhysicsWorld};
use glam::Vec2;
use harness::{Row, alternate, time, wanted};

use crate::{BOXES, Scene, TICKS};

pub fn run(scene: &Scene) {
    for (name, sensor) in [("physics.sensors", true), ("physics.bodies", false)] {
        if !wanted(name) {
            continue;
        }
        let mut world = World::new();
        world.reserve::<(Transform, Velocity, Collider, Body)>(BOXES);
        for (rect, &velocity) in scene.boxes.iter().zip(&scene.velocities) {
            let (at, collider) = (Transform::at(rect.center()), Collider::rect(rect.size()));
            let velocity = Velocity::new(velocity * 60.0);
            if sensor {
                world.spawn((at, velocity, collider.sensor()));
            } else {
                world.spawn((at, velocity, collider.bounce(1.0), Body::dynamic()));
            }
        }
        let mut physics = Physics::new().with_gravity(Vec2::ZERO);
        let [ours] = alternate(TICKS / 3, [&mut || time(|| physics.step(&mut world, 1.0 / 60.0))]);
        assert!(world.contacts().len() > 1000, "the boxes should meet");
        Row { name, unit: "ms", ours, peer: None, floor: None }.print();
    }
}

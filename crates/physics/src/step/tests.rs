//! The step with its list of pairs against the plain one, which asks the index about everything.

use engine_core::{Rng, digest};
use engine_spatial::IRect;
use glam::{IVec2, vec2};

use super::*;
use crate::clearance::SLOP;
use crate::piece::each_collider;
use crate::{GridCollider, PhysicsWorld, TileShape};

const DT: f32 = 1.0 / 60.0;

/// A crowd of every kind of thing, some of it very fast, among scattered tiles.
fn crowd(seed: u64) -> World {
    let (mut world, mut rng) = (World::new(), Rng::new(seed));
    let origin = Vec2::splat(if seed % 3 == 2 { 60_000.0 } else { -100.0 });
    let mut grid = GridCollider::new(IRect::new(0, 0, 20, 20), Vec2::splat(16.0)).expect("a grid");
    grid.fill(IRect::new(0, 19, 20, 1), TileShape::SOLID);
    for shape in [TileShape::SOLID, TileShape::ONE_WAY].repeat(8) {
        grid.set(IVec2::new(rng.range(0..20), rng.range(0..20)), shape);
    }
    world.spawn((grid, Transform::at(origin)));
    for number in 0..200 {
        let size = vec2(rng.range(2.0..16.0), rng.range(2.0..16.0));
        let mut collider = match rng.range(0..3) {
            0 => Collider::rect(size),
            1 => Collider::circle(size.x / 2.0),
            _ => Collider::polygon(&[Vec2::ZERO, size, size.with_x(-3.0)]).expect("a triangle"),
        };
        (collider.sensor, collider.one_way) = (rng.chance(0.15), rng.chance(0.05));
        collider = collider.bounce(rng.f32()).layers(rng.range(1..4)).mask(rng.range(1..8) | 1);
        let speed = if rng.chance(0.1) { 4000.0 } else { 120.0 };
        let velocity = Velocity::new(rng.direction() * speed * rng.range(0..3) as f32);
        let at = Transform::at(origin + vec2(rng.f32(), rng.f32()) * 300.0);
        match number % 10 {
            0 => world.spawn((at.with_rotation(rng.f32()), collider)),
            1 => world.spawn((at, collider.offset(size), velocity.with_angular(1.0))),
            2 => world.spawn((at, collider, velocity, Character::platformer())),
            _ => world.spawn((at, collider, velocity, Body::dynamic().mass(rng.range(0.2..9.0)))),
        };
    }
    world
}

fn physics(seed: u64) -> Physics {
    Physics::new().with_gravity(vec2(0.0, 900.0 * (seed % 2) as f32))
}

#[test]
fn the_list_of_pairs_changes_nothing() {
    for seed in 0..6 {
        let (mut quick, mut plain) = (physics(seed), physics(seed).with_cell_size(11.0));
        let (mut world, mut twin) = (crowd(seed), crowd(seed));
        quick.reserve_contacts(10_000);
        plain.prepare(&mut twin);
        plain.space.pairs.reserve(0, 0);
        for tick in 0..25 {
            quick.step(&mut world, DT);
            plain.step(&mut twin, DT);
            assert!(quick.space.pairs.close().is_some() && plain.space.pairs.close().is_none());
            let events = |physics: &Physics| digest(&(physics.began(), physics.ended()));
            let outcome = (world.hash(), events(&quick));
            assert_eq!(outcome, (twin.hash(), events(&plain)), "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn no_overlap_is_missed_however_far_things_were_knocked() {
    let mut overlaps = 0;
    for seed in 0..4 {
        let (mut world, mut physics) = (crowd(seed), physics(seed));
        for tick in 0..8 {
            physics.step(&mut world, DT);
            let mut all = Vec::new();
            // What turns has its old shape in the step.
            each_collider(&world, |piece| {
                all.extend((piece.role != Role::Kinematic).then_some(*piece))
            });
            for (at, a) in all.iter().enumerate() {
                let own: Vec<_> = world.contacts_of(a.entity).collect();
                let listed = world.contacts().iter().filter(|it| it.other(a.entity).is_some());
                assert_eq!(own, listed.collect::<Vec<_>>());
                for b in all[..at].iter().filter(|b| a.meets(b) && !a.one_way && !b.one_way) {
                    let sunk = a.clearance(b).separation().gap < -2.0 * SLOP;
                    if sunk && !(a.is_scenery() && b.is_scenery()) {
                        overlaps += 1;
                        let known = own.iter().any(|it| it.other(a.entity) == Some(b.entity));
                        assert!(known, "seed {seed}, tick {tick}: {a:?} and {b:?}");
                    }
                }
            }
        }
    }
    assert!(overlaps > 300, "{overlaps}");
}

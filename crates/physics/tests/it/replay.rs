use engine_core::{Rng, allocations, digest};
use engine_ecs::Snapshot;
use engine_spatial::Ray;
use glam::ivec2;

use crate::*;

/// Some of everything, in a closed room.
fn playground(seed: u64) -> Sim {
    let wall = "#          #";
    let mut sim =
        Sim::map(&["############", wall, wall, "#  --   H  #", "#\\      H /#", "############"]);
    sim.world.reserve::<(Transform, Velocity, Collider, Body, Character)>(128);
    let mut rng = Rng::new(seed);
    for at in 0..12 {
        let velocity = vec2(rng.range(-300.0..300.0), 0.0);
        sim.body(
            shapes(9.0)[at % 3].bounce(rng.f32()),
            vec2(24.0 + at as f32 * 12.0, 24.0),
            velocity,
        );
    }
    sim.moving(Collider::rect(vec2(24.0, 4.0)), vec2(60.0, 64.0), vec2(20.0, -5.0));
    sim.hero(100.0, 80.0);
    sim
}

/// A tick whose input follows from its number.
fn play(world: &mut World, physics: &mut Physics, tick: u64) {
    let mut rng = Rng::new(tick / 8);
    for (character, velocity) in world.query::<(&mut Character, &mut Velocity)>() {
        velocity.linear.x = rng.range(-150.0..150.0);
        character.climb(rng.range(-1.0..1.0));
        if character.on_floor() && rng.chance(0.3) {
            velocity.linear.y = -250.0;
        }
    }
    world.retain::<(&Transform, &Collider)>(|(at, collider)| {
        !collider.sensor || at.position.x < 200.0
    });
    if tick.is_multiple_of(3) {
        let bullet = (Collider::circle(1.0).sensor(), Velocity::new(vec2(900.0, 0.0)));
        world.spawn((Transform::at(vec2(0.0, rng.range(16.0..80.0))), bullet.0, bullet.1));
    }
    physics.step(world, DT);
}

fn toggle_tile(world: &mut World, tick: u64) {
    let shape = if tick % 40 < 20 { TileShape::ONE_WAY } else { TileShape::EMPTY };
    world.query::<&mut GridCollider>().for_each(|grid| assert!(grid.set(ivec2(3, 3), shape)));
}

#[test]
fn a_restored_snapshot_runs_on_with_the_same_hashes_and_events() {
    for seed in 0..6 {
        let Sim { mut world, mut physics, .. } = playground(seed);
        let run =
            |world: &mut World, physics: &mut Physics, ticks: std::ops::Range<u64>| -> Vec<_> {
                let step = |tick| {
                    toggle_tile(world, tick);
                    play(world, physics, tick);
                    (world.hash(), digest(&(physics.began(), physics.ended())))
                };
                ticks.map(step).collect()
            };
        let (start, mut snapshot) = (seed * 17, Snapshot::new());
        run(&mut world, &mut physics, 0..start);
        world.save(&mut snapshot);
        let first = run(&mut world, &mut physics, start..start + 50);
        for mut physics in [physics, Physics::new().with_cell_size(7.0)] {
            world.restore(&snapshot);
            assert_eq!(run(&mut world, &mut physics, start..start + 50), first, "seed {seed}");
        }
    }
}

#[test]
fn the_hash_follows_a_grids_cells_and_not_their_history() {
    let mut grid = GridCollider::from_rows(&["# "], TILE).unwrap();
    let before = digest(&grid);
    grid.set(ivec2(1, 0), TileShape::LADDER);
    assert_ne!(digest(&grid), before);
    grid.set(ivec2(1, 0), TileShape::EMPTY);
    assert_eq!(digest(&grid), before);
}

#[test]
fn steps_casts_snapshots_and_tile_changes_allocate_nothing() {
    let Sim { mut world, mut physics, .. } = playground(1);
    let before = allocations();
    for tick in 0..200 {
        toggle_tile(&mut world, tick);
        play(&mut world, &mut physics, tick);
        let ray = Ray::new(vec2(90.0, 30.0), Vec2::from_angle(tick as f32));
        assert_eq!(
            world.cast_ray(ray, CastFilter::new()),
            physics.caster(&world).cast_ray(ray, CastFilter::new())
        );
    }
    assert_eq!(allocations(), before);

    let mut snapshot = Snapshot::new();
    world.save(&mut snapshot);
    let before = allocations();
    for tick in 0..100 {
        play(&mut world, &mut physics, tick);
        if tick % 10 == 0 { world.restore(&snapshot) } else { world.save(&mut snapshot) }
    }
    assert_eq!(allocations(), before);
}

/// Here, because the spatial crate lies below the counting allocator.
#[test]
fn reserved_indexes_and_grid_searches_allocate_nothing() {
    use engine_spatial::*;

    fn churn(mut index: impl SpatialIndex<usize>) {
        let (mut rng, mut keys, mut near) =
            (Rng::new(1), Vec::with_capacity(300), Vec::with_capacity(5));
        let mut place =
            || Rect::new(rng.range(-500.0..500.0), rng.range(0.0..90.0), rng.range(1.0..70.0), 9.0);
        index.reserve(300);
        let (before, mut found) = (allocations(), 0);
        for step in 0..2000 {
            if keys.len() == 300 {
                index.remove(keys.swap_remove(step % 300));
            }
            keys.push(index.insert(place(), step));
            index.update(keys[step * 7 % keys.len()], place());
            if step % 100 == 0 {
                index.query_circle(Circle::new(place().min, 50.0), |_| found += 1);
                index.query_ray(Ray::new(place().min, Vec2::X), |_| found += 1);
                index.pairs(|_, _| found += 1);
                index.nearest(place().min, 5, &mut near);
            }
        }
        index.rebuild((0..300).map(|id| (place(), id)));
        assert_eq!((allocations(), found > 0), (before, true));
    }
    churn(QuadTree::new());
    churn(UniformGrid::new(16.0));
    churn(LinearIndex::new());

    let mut finder = Pathfinder::new(IRect::new(0, 0, 30, 30), Topology::Eight);
    let (before, mut seen) = (allocations(), 0);
    assert!(
        finder.find(ivec2(0, 0), ivec2(29, 20), |_, to| Some((to.x * to.y % 7) as f32)).is_some()
    );
    field_of_view(ivec2(0, 0), 9, |cell| cell.x == 3, |_| seen += 1);
    assert_eq!((allocations(), seen > 0), (before, true));
}

#[test]
fn a_swarm_with_far_more_neighbours_than_contacts_allocates_nothing() {
    let Sim { mut world, mut physics, .. } = Sim::weightless();
    world.reserve::<(Transform, Velocity, Collider, Body)>(100);
    physics.step(&mut world, DT);
    for at in 0..100 {
        let place = Transform::at(ivec2(at % 10, at / 10).as_vec2() * 3.0);
        world.spawn((
            place,
            Velocity::new(vec2(900.0, 0.0)),
            Collider::circle(1.0),
            Body::dynamic(),
        ));
    }
    let before = allocations();
    physics.step(&mut world, DT);
    assert_eq!((allocations(), world.contacts().len()), (before, 0));
}

#[test]
fn what_happens_far_away_does_not_change_a_heap() {
    let heap = |disturbed: bool| {
        let mut sim = Sim::map(&["##############################"]);
        let crates: Vec<_> = (0..6)
            .map(|at| vec2(40.0 + 3.0 * at as f32, -9.0 - 17.0 * at as f32))
            .map(|at| sim.body(Collider::rect(TILE), at, Vec2::ZERO))
            .collect();
        for at in 0..u8::from(disturbed) * 5 {
            let place = vec2(300.0 + 20.0 * f32::from(at), -30.0 * f32::from(at + 1));
            sim.body(Collider::circle(4.0).bounce(1.0), place, Vec2::ZERO);
        }
        sim.run(90);
        crates.into_iter().map(|body| sim.at(body)).collect::<Vec<_>>()
    };
    assert_eq!(heap(true), heap(false));
}

#[test]
fn a_hundred_thousand_moving_colliders_step_without_allocating() {
    let (Sim { mut world, mut physics, .. }, mut rng) = (Sim::weightless(), Rng::new(1));
    world.reserve::<(Transform, Velocity, Collider, Body)>(100_000);
    physics.step(&mut world, DT);
    for at in 0..100_000 {
        let place = Transform::at(vec2(rng.f32(), rng.f32()) * 8192.0);
        let (velocity, collider) =
            (Velocity::new(vec2(90.0, 0.0) * rng.f32()), Collider::circle(4.0));
        match at % 10 {
            0 => world.spawn((place, velocity, collider, Body::dynamic())),
            _ => world.spawn((place, velocity, collider.sensor())),
        };
    }
    let before = allocations();
    physics.step(&mut world, DT);
    assert_eq!(allocations(), before);
    // Chance puts about 15,000 pairs within a diameter of each other.
    assert!((14_000..17_000).contains(&physics.began().len()), "{}", physics.began().len());
}

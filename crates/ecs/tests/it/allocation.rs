use engine_core::allocations;
use engine_ecs::Snapshot;
use engine_ecs::prelude::*;

use crate::{Frozen, Health, Label, Score};

#[test]
fn a_reserved_world_never_allocates_even_for_types_first_used_late() {
    let mut world = World::new();
    world.reserve::<(Health, Frozen)>(10);
    world.reserve::<(Transform, Velocity, Label)>(3000);
    world.reserve::<(Health, Frozen)>(10);
    world.set_singleton(Score(0));
    let mut snapshot = Snapshot::new();
    world.save(&mut snapshot);

    let before = allocations();
    for round in 0..30 {
        world.defer(|_, commands| {
            for _ in 0..100 {
                commands.spawn((Transform::default(), Health(round)));
            }
        });
        world.defer(|world, commands| {
            for (entity, _) in world.query::<(Entity, &mut Health)>().filter(|_| round > 25) {
                commands.insert_all(entity, (Frozen, Label(String::new())));
            }
        });
        world.singleton_or_default::<Score>().0 += 1;
        world.save(&mut snapshot);
        let hash = world.hash();
        world.retain::<&Health>(|health| health.0 % 2 == 0);
        world.restore(&snapshot);
        assert_eq!(world.hash(), hash);
    }
    assert_eq!((allocations() - before, world.count::<Frozen>()), (0, 3000));

    world.spawn((Score(1),));
    assert!(allocations() > before, "an undeclared type needs a column");
}

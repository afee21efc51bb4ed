use std::sync::Arc;

use engine_ecs::Transient;
use engine_ecs::prelude::*;
use glam::{Vec2, vec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::Serialize;

use crate::{Frozen, Health, Label, Score};

#[test]
fn a_stale_id_finds_nothing_after_its_index_is_reused() {
    let mut world = World::new();
    let old = world.spawn((Health(1), Frozen));
    assert!(world.despawn(old));
    let new = world.spawn((Health(2),));
    assert_eq!(new.index(), old.index());
    for gone in [old, Entity::NONE] {
        assert!(!world.despawn(gone) && !world.insert(gone, Frozen) && !world.contains(gone));
        assert_eq!(world.get_mut::<Health>(gone), None);
        assert_eq!(world.remove::<Health>(gone), None);
        assert_eq!(world.columns::<&Health>().get(gone), None);
    }
    assert_eq!(
        world.query_one::<(&mut Health, Option<&Frozen>)>(new),
        Some((&mut Health(2), None))
    );
    assert_eq!(Entity::from_bits(new.to_bits()), Some(new));
    assert_eq!(Entity::from_bits(0), None);
}

#[test]
fn a_type_that_was_never_used_is_on_no_entity() {
    let mut world = World::new();
    assert_eq!(world.query::<&mut Health>().count(), 0);
    world.spawn((Health(1),));
    assert_eq!(world.query::<(&Health, &mut Label)>().count(), 0);
    assert_eq!(world.query::<(&Health, Option<&mut Label>, Without<Frozen>)>().count(), 1);
}

#[test]
fn for_each_goes_on_where_next_stopped() {
    let mut world = World::new();
    for value in 0..2500 {
        world.spawn((Health(value),));
    }
    for taken in [0, 1, 63, 64, 65, 1023, 1024, 1025, 2499, 2500, 2501] {
        let mut query = world.query::<&mut Health>();
        let mut seen: Vec<u32> = (0..taken).filter_map(|_| Some(query.next()?.0)).collect();
        query.for_each(|health| seen.push(health.0));
        assert_eq!(seen, Vec::from_iter(0..2500));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// `for_each` takes full stretches of a page in one loop, where `for` goes slot by slot.
    #[test]
    fn for_each_gives_what_a_for_loop_gives(
        stretches in prop::collection::vec((1..400_u32, 0..16_u8), 1..16),
    ) {
        let (mut world, mut gone) = (World::new(), Vec::new());
        for (len, parts) in stretches {
            for _ in 0..len {
                let entity = world.spawn(());
                let number = entity.index();
                _ = parts & 1 != 0 && world.insert(entity, Health(number));
                _ = parts & 2 != 0 && world.insert(entity, Label(number.to_string()));
                _ = parts & 4 != 0 && number % 3 == 0 && world.insert(entity, Score(number));
                if parts == 15 {
                    gone.push(entity);
                }
            }
        }
        gone.into_iter().for_each(|entity| _ = world.despawn(entity));
        macro_rules! compare {
            ($($query:ty),*) => {$(
                let (mut by_run, mut by_slot) = (Vec::new(), Vec::new());
                world.query::<$query>().for_each(|item| by_run.push(format!("{item:?}")));
                for item in world.query::<$query>() {
                    by_slot.push(format!("{item:?}"));
                }
                prop_assert_eq!(by_run, by_slot);
            )*};
        }
        compare!(
            (Entity, &mut Health, &Label),
            (&Health, Option<&mut Label>, Without<Frozen>),
            (Entity, Option<(&mut Score, Entity, Option<&Health>)>)
        );
    }
}

#[test]
#[should_panic(expected = "Health` twice")]
fn a_query_that_aliases_a_column_fails_even_in_an_empty_world() {
    let _ = World::new().query::<(&mut Health, Option<&Health>)>();
}

#[test]
fn a_column_can_be_read_twice() {
    let mut world = World::new();
    world.spawn((Frozen, Health(3)));
    let items: Vec<_> = world.query::<(&Health, &mut Frozen, With<Health>, &Health)>().collect();
    assert_eq!(items, [(&Health(3), &mut Frozen, (), &Health(3))]);
}

#[test]
fn two_entities_of_a_column_are_borrowed_together() {
    let mut world = World::new();
    let all: Vec<_> = (0..2000).map(|n| world.spawn((Health(n), Label(n.to_string())))).collect();
    world.remove::<Health>(all[2]);
    let (mut health, mut labels) = world.columns::<(&mut Health, &mut Label)>();
    for (a, b) in [(0, 1), (1999, 5)] {
        let (first, second) = health.pair_mut(all[a], all[b]).unwrap();
        assert_eq!((first.0, second.0), (a as u32, b as u32));
        let (first, second) = labels.pair_mut(all[a], all[b]).unwrap();
        assert_eq!((&first.0, &second.0), (&a.to_string(), &b.to_string()));
    }
    assert!(health.pair_mut(all[0], all[0]).is_none());
    assert!(health.pair_mut(all[0], all[2]).is_none());
    health.iter_mut().for_each(|(entity, health)| health.0 -= entity.index());
    assert!(health.iter().all(|(_, health)| health.0 == 0));
}

#[test]
fn a_component_is_dropped_as_soon_as_it_goes() {
    #[derive(Clone, Serialize)]
    struct Holder {
        #[serde(skip)]
        _held: Arc<()>,
    }

    let counted = Arc::new(());
    let mut world = World::new();
    for _ in 0..100 {
        world.spawn(());
    }
    let entity = world.spawn((Holder { _held: counted.clone() }, Transient(counted.clone())));
    assert_eq!(Arc::strong_count(&counted), 3);
    world.despawn(entity);
    assert_eq!(Arc::strong_count(&counted), 1);
}

#[test]
fn commands_apply_in_order_and_skip_what_has_gone() {
    let mut world = World::new();
    let (kept, doomed) = (world.spawn((Frozen,)), world.spawn(()));
    world.defer(|world, commands| {
        commands.despawn(doomed);
        commands.insert(doomed, Health(1));
        commands.spawn((Health(2), Frozen));
        commands.remove::<Frozen>(doomed);
        commands.insert(kept, Health(3));
        commands.remove::<Frozen>(kept);
        assert_eq!(world.count::<Health>(), 0);
    });
    let items: Vec<_> = world.read::<(&Health, Option<&Frozen>)>().collect();
    assert_eq!(items, [(&Health(3), None), (&Health(2), Some(&Frozen))]);
    world.retain::<&Health>(|health| health.0 > 2);
    assert_eq!(Vec::from_iter(world.entities()), [kept]);
}

#[test]
fn a_singleton_is_usable_inside_a_query() {
    let mut world = World::new();
    world.spawn((Health(4),));
    world.set_singleton(Score(1));
    world.with_singleton(|world, score: &mut Score| {
        world.query::<&mut Health>().for_each(|health| score.0 += health.0);
    });
    assert_eq!(world.remove_singleton(), Some(Score(5)));
    assert_eq!(world.singleton::<Score>(), None);
}

#[test]
fn an_inspector_sees_names_and_values() {
    let mut world = World::new();
    world.spawn((Frozen,));
    let entity = world.spawn((Health(7), Transient(0_u8)));
    let views: Vec<_> = world.inspect(entity).collect();
    assert_eq!(Vec::from_iter(views.iter().map(|view| view.name())), ["Health", "Transient<u8>"]);
    assert_eq!(views[0].to_yaml().unwrap().trim(), "7");
    assert_eq!(views[0].downcast_ref(), Some(&Health(7)));
    assert_eq!(views[1].to_yaml(), None);
}

#[test]
fn transforms_compose_like_matrices_and_turn_the_short_way() {
    let child = Transform::at(vec2(3.0, 1.0)).with_rotation(0.4);
    for scale in [Vec2::splat(2.0), vec2(-2.0, 2.0)] {
        let parent = Transform::at(vec2(10.0, 5.0)).with_rotation(1.0).with_scale(scale);
        let expected = parent.to_affine() * child.to_affine();
        assert!(parent.compose(&child).to_affine().abs_diff_eq(expected, 1e-4));
    }
    let halfway = child.with_rotation(3.0).lerp(&child.with_rotation(-3.0), 0.5);
    assert!((halfway.rotation - std::f32::consts::PI).abs() < 1e-5);
}

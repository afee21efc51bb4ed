use std::collections::BTreeMap;

use engine_ecs::prelude::*;
use engine_ecs::{Snapshot, Transient};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{Frozen, Health, Label, Score};

#[derive(Clone, Debug)]
enum Op {
    Spawn { count: u32, parts: u8 },
    Despawn { first: u32, count: u32, stride: u32 },
    Insert { first: u32, count: u32, parts: u8 },
    Remove { first: u32, count: u32, parts: u8 },
    Heal,
    Score(Option<u32>),
    Clear,
}

fn ops() -> impl Strategy<Value = Vec<Op>> {
    let count = || prop_oneof![4 => 1..8_u32, 2 => 60..200_u32, 1 => 900..1200_u32];
    let op = prop_oneof![
        8 => (count(), 0..8_u8).prop_map(|(count, parts)| Op::Spawn { count, parts }),
        6 => (any::<u32>(), count(), 1..4_u32).prop_map(|(first, count, stride)| Op::Despawn { first, count, stride }),
        4 => (any::<u32>(), count(), 1..8_u8).prop_map(|(first, count, parts)| Op::Insert { first, count, parts }),
        4 => (any::<u32>(), count(), 1..8_u8).prop_map(|(first, count, parts)| Op::Remove { first, count, parts }),
        2 => Just(Op::Heal),
        2 => any::<Option<u32>>().prop_map(Op::Score),
        1 => Just(Op::Clear),
    ];
    prop::collection::vec(op, 0..12)
}

type Row = (Option<Health>, Option<Label>, bool);

/// The simplest world that could work.
#[derive(Clone, Default)]
struct Model {
    rows: BTreeMap<Entity, Row>,
    score: Option<Score>,
}

impl Model {
    fn pick(&self, first: u32, count: u32, stride: u32) -> Vec<Entity> {
        let first = first as usize % self.rows.len().max(1);
        self.rows
            .keys()
            .copied()
            .skip(first)
            .step_by(stride as usize)
            .take(count as usize)
            .collect()
    }

    fn insert(&mut self, world: &mut World, entity: Entity, parts: u8) {
        let row = self.rows.entry(entity).or_default();
        let value = entity.index() + u32::from(parts);
        if parts & 1 != 0 {
            world.insert(entity, *row.0.insert(Health(value)));
        }
        if parts & 2 != 0 {
            world.insert(entity, row.1.insert(Label(value.to_string())).clone());
        }
        if parts & 4 != 0 {
            row.2 = world.insert(entity, Frozen);
        }
    }

    /// Applies the operations to both, and gives the ids that were handed out.
    fn run(&mut self, world: &mut World, ops: &[Op]) -> Vec<Entity> {
        let mut spawned = Vec::new();
        for op in ops {
            match *op {
                Op::Spawn { count, parts } => {
                    let taken: Vec<u32> = self.rows.keys().map(|entity| entity.index()).collect();
                    for index in
                        (0..).filter(|n| taken.binary_search(n).is_err()).take(count as usize)
                    {
                        let entity = world.spawn(());
                        assert_eq!(entity.index(), index);
                        self.insert(world, entity, parts);
                        spawned.push(entity);
                    }
                }
                Op::Despawn { first, count, stride } => {
                    for entity in self.pick(first, count, stride) {
                        assert!(world.despawn(entity));
                        self.rows.remove(&entity);
                    }
                }
                Op::Insert { first, count, parts } => {
                    self.pick(first, count, 1)
                        .into_iter()
                        .for_each(|e| self.insert(world, e, parts));
                }
                Op::Remove { first, count, parts } => {
                    for entity in self.pick(first, count, 1) {
                        let row = self.rows.get_mut(&entity).unwrap();
                        if parts & 1 != 0 {
                            assert_eq!(world.remove(entity), row.0.take());
                        }
                        if parts & 2 != 0 {
                            assert_eq!(world.remove(entity), row.1.take());
                        }
                    }
                }
                Op::Heal => {
                    world
                        .query::<(&mut Health, Without<Frozen>)>()
                        .for_each(|(health, ())| health.0 += 1);
                    let thawed = self.rows.values_mut().filter(|row| !row.2);
                    thawed.filter_map(|row| row.0.as_mut()).for_each(|health| health.0 += 1);
                }
                Op::Score(score) => {
                    self.score = score.map(Score);
                    match self.score {
                        Some(score) => world.set_singleton(score),
                        None => world.remove_singleton(),
                    };
                }
                Op::Clear => {
                    world.clear();
                    self.rows.clear();
                }
            }
        }
        spawned
    }

    fn check(&self, world: &mut World) {
        assert_eq!((world.len(), world.singleton()), (self.rows.len(), self.score.as_ref()));
        let mut rows = Vec::new();
        world
            .query::<(Entity, Option<&mut Health>, Option<&Label>, Option<With<Frozen>>)>()
            .for_each(|(entity, health, label, frozen)| {
                rows.push((entity, (health.copied(), label.cloned(), frozen.is_some())))
            });
        assert_eq!(rows, Vec::from_iter(self.rows.clone()));

        let expected = self.rows.values().filter(|row| !row.2);
        let expected: Vec<_> = expected.filter_map(|row| row.0.zip(row.1.clone())).collect();
        let (mut one_by_one, mut in_runs) = (Vec::new(), Vec::new());
        for (health, label, ()) in world.query::<(&Health, &mut Label, Without<Frozen>)>() {
            one_by_one.push((*health, label.clone()));
        }
        world
            .read::<(&Health, &Label, Without<Frozen>)>()
            .for_each(|(health, label, ())| in_runs.push((*health, label.clone())));
        assert_eq!((&one_by_one, &in_runs), (&expected, &expected));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_restored_world_runs_on_as_if_nothing_had_happened(past in ops(), wrong in ops(), future in ops()) {
        let (mut straight, mut model) = (World::new(), Model::default());
        model.run(&mut straight, &past);
        let saved = model.clone();
        let ids = model.run(&mut straight, &future);
        model.check(&mut straight);

        // Another order of first use, another capacity, and a snapshot that held something else.
        let (mut detour, mut snapshot) = (World::new(), Snapshot::new());
        detour.reserve::<(Transform, Frozen, Label, Health)>(1500);
        let mut elsewhere = World::new();
        Model::default().run(&mut elsewhere, &wrong);
        elsewhere.save(&mut snapshot);
        Model::default().run(&mut detour, &past);
        detour.save(&mut snapshot);
        saved.clone().run(&mut detour, &wrong);

        for world in [&mut detour, &mut elsewhere] {
            world.restore(&snapshot);
            saved.check(world);
            prop_assert_eq!(world.hash(), snapshot.world().hash());
            prop_assert_eq!(&saved.clone().run(world, &future), &ids);
            model.check(world);
            prop_assert_eq!(world.hash(), straight.hash());
        }
    }
}

#[test]
fn every_kind_of_change_reaches_the_hash_under_its_name() {
    let mut world = World::new();
    let (a, b) = (world.spawn((Health(1), Label("a".into()))), world.spawn((Frozen,)));
    let mut snapshot = Snapshot::new();
    world.save(&mut snapshot);
    let digests = |world: &World| {
        let mut all = BTreeMap::new();
        world.digests(|name, digest| {
            all.insert(name, digest);
        });
        all
    };
    let mut changes = |name: &str, change: &dyn Fn(&mut World)| {
        world.restore(&snapshot);
        change(&mut world);
        assert_ne!(world.hash(), snapshot.world().hash(), "{name}");
        let (before, mut after) = (digests(snapshot.world()), digests(&world));
        after.retain(|name, digest| before.get(name) != Some(digest));
        assert_eq!(Vec::from_iter(after.into_keys()), [name]);
    };
    changes("Health", &|world| world.get_mut::<Health>(a).unwrap().0 = 2);
    changes("Label", &|world| world.get_mut::<Label>(a).unwrap().0.push('b'));
    changes("Score", &|world| world.singleton_or_default::<Score>().0 = 0);
    changes("Frozen", &|world| {
        world.remove::<Frozen>(b);
        world.insert(a, Frozen);
    });
    changes("entities", &|world| {
        let brief = world.spawn(());
        world.despawn(brief);
    });
}

#[test]
fn a_transient_is_outside_the_hash_and_stays_only_on_survivors() {
    struct Cache(u32);

    let mut world = World::new();
    let (survivor, replaced) = (world.spawn(()), world.spawn(()));
    let (mut snapshot, hash) = (Snapshot::new(), world.hash());
    world.insert(survivor, Transient(Cache(1)));
    world.set_singleton(Transient(Cache(1)));
    assert_eq!(world.hash(), hash);
    world.save(&mut snapshot);

    world.get_mut::<Transient<Cache>>(survivor).unwrap().0.0 = 2;
    world.despawn(replaced);
    world.spawn((Transient(Cache(3)),));
    world.spawn((Transient(Cache(4)),));
    world.restore(&snapshot);
    assert_eq!(Vec::from_iter(world.iter::<Transient<Cache>>().map(|cache| cache.0.0)), [2]);
    assert!(world.contains(replaced) && world.singleton::<Transient<Cache>>().is_some());
}

//! The `ecs.*` rows. Each gives the time of ours, the peer and the floor.

use std::hint::black_box;

use engine_core::glam::{Vec2, vec2};
use engine_ecs::{Snapshot, World};
use harness::{alternate, time};
use serde::Serialize;

const MANY: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, bevy_ecs::component::Component)]
struct Position(Vec2);

#[derive(Clone, Copy, Serialize, bevy_ecs::component::Component)]
struct Speed(Vec2);

#[derive(Clone, Copy, Serialize, bevy_ecs::component::Component)]
#[component(storage = "SparseSet")]
struct Burning(u32);

fn mover(number: usize) -> (Position, Speed) {
    (Position(vec2(number as f32, 0.0)), Speed(vec2(1.0, (number % 7) as f32)))
}

fn worlds(count: usize) -> (World, hecs::World) {
    let (mut ours, mut peer) = (World::new(), hecs::World::new());
    ours.reserve::<(Position, Speed)>(count);
    peer.reserve::<(Position, Speed)>(count as u32);
    for number in 0..count {
        ours.spawn(mover(number));
        peer.spawn(mover(number));
    }
    (ours, peer)
}

fn assert_same(ours: &World, peer: &mut hecs::World, count: usize) {
    assert_eq!(ours.count::<Speed>(), count);
    assert!(ours.iter::<Position>().eq(peer.query_mut::<&Position>()));
}

pub fn iterate() -> [f64; 3] {
    const COUNT: usize = 1_000_000;
    let (mut ours, mut peer) = worlds(COUNT);
    let (mut positions, speeds): (Vec<_>, Vec<_>) = (0..COUNT).map(mover).unzip();
    let step = |(position, speed): (&mut Position, &Speed)| position.0 += speed.0;
    // The first pass fetches what the other contenders pushed out of the cache.
    let warm = |pass: &mut dyn FnMut()| {
        pass();
        time(pass)
    };
    let times = alternate(
        101,
        [
            &mut || warm(&mut || ours.query::<(&mut Position, &Speed)>().for_each(step)),
            &mut || {
                warm(&mut || peer.query_mut::<(&mut Position, &Speed)>().into_iter().for_each(step))
            },
            &mut || warm(&mut || positions.iter_mut().zip(&speeds).for_each(step)),
        ],
    );
    assert_same(&ours, &mut peer, COUNT);
    assert!(ours.iter::<Position>().eq(&positions));
    times
}

/// Each round empties the reserved worlds, so that no side pays for fresh pages of memory.
pub fn spawn() -> [f64; 3] {
    let (mut ours, mut peer) = worlds(MANY);
    let mut bare: (Vec<Position>, Vec<Speed>) = Default::default();
    let times = alternate(
        41,
        [
            &mut || {
                ours.clear();
                time(|| (0..MANY).for_each(|number| _ = black_box(ours.spawn(mover(number)))))
            },
            &mut || {
                peer.clear();
                time(|| (0..MANY).for_each(|number| _ = black_box(peer.spawn(mover(number)))))
            },
            &mut || {
                bare.0.clear();
                bare.1.clear();
                time(|| black_box(&mut bare).extend((0..MANY).map(mover)))
            },
        ],
    );
    assert_same(&ours, &mut peer, MANY);
    times
}

pub fn churn() -> [f64; 3] {
    let (mut ours, _) = worlds(MANY);
    let our_entities: Vec<_> = ours.entities().collect();
    let mut peer = bevy_ecs::world::World::new();
    let peer_entities: Vec<_> = peer.spawn_batch((0..MANY).map(mover)).collect();
    let mut bare: Vec<Option<Burning>> = vec![None; MANY];
    alternate(
        21,
        [
            &mut || {
                let adding =
                    time(|| our_entities.iter().for_each(|&e| _ = ours.insert(e, Burning(3))));
                assert_eq!(ours.iter::<Burning>().filter(|b| b.0 == 3).count(), MANY);
                let removing =
                    time(|| our_entities.iter().for_each(|&e| _ = ours.remove::<Burning>(e)));
                assert_eq!(ours.count::<Burning>(), 0);
                adding + removing
            },
            &mut || {
                let adding = time(|| {
                    peer_entities.iter().for_each(|&e| _ = peer.entity_mut(e).insert(Burning(3)))
                });
                assert_eq!(peer.query::<&Burning>().iter(&peer).filter(|b| b.0 == 3).count(), MANY);
                let removing = time(|| {
                    peer_entities.iter().for_each(|&e| _ = peer.entity_mut(e).remove::<Burning>())
                });
                assert_eq!(peer.query::<&Burning>().iter(&peer).count(), 0);
                adding + removing
            },
            &mut || {
                time(|| {
                    for value in [Some(Burning(3)), None] {
                        let slots = black_box(&mut bare);
                        our_entities.iter().for_each(|e| slots[e.index() as usize] = value);
                    }
                })
            },
        ],
    )
}

/// The fast way to clone a hecs world: a column at a time, keeping the entities' ids.
fn clone_by_column(source: &hecs::World, into: &mut hecs::World) {
    fn copy<T: hecs::Component + Copy>(from: &hecs::Archetype, to: &hecs::ColumnBatchBuilder) {
        let mut writer = to.writer::<T>().unwrap();
        from.get::<&T>().unwrap().iter().for_each(|&value| _ = writer.push(value));
    }

    into.clear();
    for archetype in source.archetypes().filter(|archetype| !archetype.is_empty()) {
        let mut layout = hecs::ColumnBatchType::new();
        layout.add::<Position>().add::<Speed>();
        let batch = layout.into_batch(archetype.len());
        copy::<Position>(archetype, &batch);
        copy::<Speed>(archetype, &batch);
        // SAFETY: the ids are those of the archetype's living entities.
        let find = |&id| unsafe { source.find_entity_from_id(id) };
        let entities: Vec<_> = archetype.ids().iter().map(find).collect();
        into.spawn_column_batch_at(&entities, batch.build().unwrap());
    }
}

pub fn snapshot() -> [f64; 3] {
    let (mut ours, mut peer) = worlds(MANY);
    let (mut our_copy, mut peer_copy) = (Snapshot::new(), hecs::World::new());
    let mut bare: Vec<_> = (0..MANY).map(mover).collect();
    let mut bare_copy = bare.clone();
    let times = alternate(
        41,
        [
            &mut || {
                time(|| {
                    ours.save(&mut our_copy);
                    ours.restore(&our_copy);
                })
            },
            &mut || {
                time(|| {
                    clone_by_column(&peer, &mut peer_copy);
                    clone_by_column(&peer_copy, &mut peer);
                })
            },
            &mut || {
                time(|| {
                    black_box(&mut bare_copy).copy_from_slice(&bare);
                    black_box(&mut bare).copy_from_slice(&bare_copy);
                })
            },
        ],
    );
    assert_same(our_copy.world(), &mut peer_copy, MANY);
    assert_same(&ours, &mut peer, MANY);
    times
}

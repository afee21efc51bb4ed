use engine_core::{Cx, Launch, Module, Result, Runtime, Service, Setup};
use engine_ecs::prelude::*;
use engine_ecs::{EcsModule, Snapshot};

use crate::{Health, Score};

#[derive(Default)]
struct Level;

impl Module for Level {
    fn load(&mut self, cx: &mut Cx) -> Result {
        cx.world_mut().spawn((Health(1),));
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let world = cx.world_mut();
        let lasting = world.spawn((Health(2),));
        world.detach(lasting);
        world.defer(|_, commands| commands.spawn((Health(3),)));
        world.set_singleton(Score(9));
        Ok(())
    }
}

fn started() -> Runtime {
    let mut runtime = Runtime::new(Launch::new("test").headless(true));
    runtime.add(EcsModule::default());
    runtime.add(Level);
    runtime.start().unwrap();
    runtime
}

fn healths(runtime: &Runtime) -> Vec<u32> {
    runtime.cx().world().iter::<Health>().map(|health| health.0).collect()
}

#[test]
fn entities_and_singletons_go_with_the_scope_that_made_them() {
    let mut runtime = started();
    let level = runtime.cx().find::<Level>().unwrap();
    assert_eq!(runtime.cx().world().registrations(), 3);

    runtime.cx_mut().deactivate(level);
    runtime.step().unwrap();
    assert_eq!(healths(&runtime), [1, 2]);
    assert_eq!(runtime.cx().world().singleton::<Score>(), None);

    runtime.cx_mut().unload(level);
    runtime.step().unwrap();
    assert_eq!(healths(&runtime), [2]);
    assert_eq!(runtime.cx().world().registrations(), 0);
}

#[test]
fn owners_are_handed_on_and_restored_but_not_hashed() {
    let mut runtime = started();
    let level = runtime.cx().find::<Level>().unwrap();
    let world = runtime.cx_mut().world_mut();
    let active = world.entities().last().unwrap();
    let owner = world.owner(active);
    world.as_owner(owner, |world| world.spawn((Health(4),)));
    world.as_owner(None, |world| world.spawn((Health(5),)));

    let mut snapshot = Snapshot::new();
    world.save(&mut snapshot);
    world.detach(active);
    assert_eq!(world.hash(), snapshot.world().hash());
    world.restore(&snapshot);

    runtime.cx_mut().deactivate(level);
    runtime.step().unwrap();
    assert_eq!(healths(&runtime), [1, 2, 5]);
}

#[test]
fn the_state_hash_covers_the_world() {
    let mut runtime = started();
    let before = runtime.state_hash();
    runtime.cx_mut().world_mut().query::<&mut Health>().for_each(|health| health.0 += 1);
    assert_ne!(runtime.state_hash(), before);
}

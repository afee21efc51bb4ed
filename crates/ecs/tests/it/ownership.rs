use engine_core::{Cx, Launch, Module, ModuleInfo, Result, Rng, Runtime, Service, Setup};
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

struct Pair(u32);

impl Module for Pair {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().id(format!("pair {}", self.0))
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        cx.world_mut().spawn((Health(self.0),));
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.world_mut().spawn((Health(self.0),));
        Ok(())
    }
}

#[test]
fn hundreds_of_modules_that_come_and_go_take_only_their_own() {
    let (mut runtime, mut rng, mut living) = (started(), Rng::new(7), Vec::new());
    let mut snapshot = Snapshot::new();
    for number in 100..1100 {
        living.push((number, runtime.add(Pair(number))));
        runtime.step().unwrap();
        runtime.cx().world().save(&mut snapshot);
        runtime.cx_mut().world_mut().restore(&snapshot);
        if rng.chance(0.8) {
            let (_, module) = living.remove(rng.range(0..living.len()));
            runtime.cx_mut().unload(module);
            runtime.step().unwrap();
        }
        let mut found = healths(&runtime);
        found.sort_unstable();
        let pairs = living.iter().flat_map(|&(number, _)| [number; 2]);
        assert_eq!(found, [1, 2, 3].into_iter().chain(pairs).collect::<Vec<_>>());
    }
    assert!(living.len() > 128);
}

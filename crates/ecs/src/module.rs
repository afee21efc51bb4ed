//! The world as a service of the loop.

use engine_core::{
    ConfigSection, Cx, Error, Module, ModuleInfo, Owner, Result, Service, StateHash,
};
use serde::{Deserialize, Serialize};

use crate::{Transform, Velocity, World};

/// The `ecs` section of the configuration.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct EcsConfig {
    /// When false no memory is set aside, for a game that has no use for the world.
    pub enabled: bool,
    /// The number of entities that there is room for from the start.
    pub capacity: usize,
}

impl Default for EcsConfig {
    fn default() -> Self {
        Self { enabled: true, capacity: 4096 }
    }
}

impl ConfigSection for EcsConfig {
    const NAME: &'static str = "ecs";
}

const MAX_CONFIGURED_CAPACITY: usize = 1 << 24;

/// Provides the [`World`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct EcsModule;

impl Module for EcsModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("ecs")
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        let EcsConfig { enabled, capacity } = cx.config()?;
        if capacity > MAX_CONFIGURED_CAPACITY {
            return Err(Error::msg(format!(
                "ecs.capacity is {capacity}; set it to at most {MAX_CONFIGURED_CAPACITY}"
            )));
        }
        let mut world = World::new();
        if enabled {
            world.reserve::<(Transform, Velocity)>(capacity);
        }
        cx.provide(world)
    }
}

impl Service for World {
    fn borrowed_by(&mut self, owner: Owner) {
        self.entities.set_spawner(Some(owner));
    }

    fn release(&mut self, owner: Owner) {
        let owner = Some(owner);
        let (mut left, lowest) = self.entities.holdings(owner);
        for index in lowest..self.entities.span() {
            if left == 0 {
                break;
            }
            if let Some(entity) = self.entities.at(index)
                && self.entities.owner(index) == owner
            {
                left -= usize::from(self.despawn(entity));
            }
        }
        for slot in self.singletons.items.iter_mut().filter(|slot| slot.owner() == owner) {
            slot.copy_from(None);
        }
    }

    fn registrations(&self) -> usize {
        let singletons = self.singletons.items.iter().filter(|slot| slot.owner().is_some());
        self.len() - self.entities.count_of(None) + singletons.count()
    }

    fn state(&self, state: &mut StateHash) {
        self.digests(|name, digest| state.add_digest(name, digest));
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for engine_core::Cx {}
}

/// Reaches the world from a hook.
pub trait WorldCx: sealed::Sealed {
    /// The world, to read.
    fn world(&self) -> &World;

    /// The world, to change. What is spawned belongs to the calling module.
    fn world_mut(&mut self) -> &mut World;
}

impl WorldCx for Cx {
    fn world(&self) -> &World {
        self.stock()
    }

    fn world_mut(&mut self) -> &mut World {
        self.stock_mut()
    }
}

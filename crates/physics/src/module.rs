//! Physics in the loop.

use engine_core::{ConfigSection, Cx, Error, Module, ModuleInfo, Result, Service, Setup, order};
use engine_ecs::{Entity, World, WorldCx};
use engine_events::Events;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::body::Frozen;
use crate::{
    Body, Character, Collider, ContactBegan, ContactEnded, Gravity, GridCollider, Physics,
    Suspended,
};

const MAX_CONFIGURED_CONTACTS: usize = 1 << 24;

/// The `physics` section of the configuration.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PhysicsConfig {
    /// When false nothing moves or collides; casts still work.
    pub enabled: bool,
    /// Used while the world has no [`Gravity`] singleton.
    pub gravity: Vec2,
    /// The size of the index's cells, which affects only speed.
    pub cell_size: f32,
    /// Room for contacts, where four for each entity of the world's capacity are too few.
    pub contacts: usize,
}

impl Default for PhysicsConfig {
    fn default() -> Self {
        Self { enabled: true, gravity: Gravity::default().0, cell_size: 32.0, contacts: 0 }
    }
}

impl ConfigSection for PhysicsConfig {
    const NAME: &'static str = "physics";
}

impl PhysicsConfig {
    fn check(&self) -> Result {
        let Self { gravity, cell_size, contacts, .. } = *self;
        let problem = if !gravity.is_finite() {
            format!("physics.gravity is {gravity}; set it to two finite numbers")
        } else if !(cell_size > 0.0 && cell_size.is_finite()) {
            format!("physics.cell_size is {cell_size}; set it to a positive number")
        } else if contacts > MAX_CONFIGURED_CONTACTS {
            format!("physics.contacts is {contacts}; set it to at most {MAX_CONFIGURED_CONTACTS}")
        } else {
            return Ok(());
        };
        Err(Error::msg(problem))
    }
}

impl Service for Physics {}

/// Provides [`Physics`], steps the world in each tick, and fires [`ContactBegan`] and
/// [`ContactEnded`]. The entities of a frozen module stand still. It needs the world and events.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct PhysicsModule;

impl Module for PhysicsModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("physics")
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        let config: PhysicsConfig = cx.config()?;
        config.check()?;
        let mut physics =
            Physics::new().with_gravity(config.gravity).with_cell_size(config.cell_size);
        physics.reserve_contacts(config.contacts);
        if config.enabled {
            let world = cx.service_mut::<World>()?;
            world.reserve::<(Collider, Body, Character, Suspended, Frozen)>(world.capacity());
            cx.add_child(Step::default());
        }
        cx.provide(physics)
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on_config(|_, cx, config: PhysicsConfig| {
            config.check()?;
            cx.service_mut::<Physics>()?.gravity = Gravity(config.gravity);
            Ok(())
        });
        Ok(())
    }
}

#[derive(Default)]
struct Step {
    /// The entities to freeze or thaw.
    changed: Vec<Entity>,
    /// How many events of each kind there is room for.
    room: usize,
}

impl Step {
    /// Marks entities in the world, so that casts and a re-run of ticks agree with the step.
    fn follow_freezing(&mut self, cx: &mut Cx) {
        let world = cx.world();
        if world.count::<Frozen>() == 0 && !cx.modules().any(|id| cx.is_frozen(id)) {
            return;
        }
        let is_stale = |&entity: &Entity| {
            let physical = world.has::<Collider>(entity)
                || world.has::<Body>(entity)
                || world.has::<Character>(entity)
                || world.has::<GridCollider>(entity);
            let frozen =
                physical && world.owner(entity).is_some_and(|owner| cx.is_frozen(owner.module()));
            frozen != world.has::<Frozen>(entity)
        };
        self.changed.extend(world.entities().filter(is_stale));
        let world = cx.world_mut();
        for entity in self.changed.drain(..) {
            if world.remove::<Frozen>(entity).is_none() {
                world.insert(entity, Frozen);
            }
        }
    }

    fn make_room(&mut self, cx: &mut Cx) -> Result {
        let (physics, world, events) = cx.services::<(&mut Physics, &mut World, &mut Events)>()?;
        self.changed.reserve(world.capacity());
        let contacts = physics.prepare(world);
        if contacts > self.room {
            self.room = contacts;
            events.reserve::<ContactBegan>(contacts);
            events.reserve::<ContactEnded>(contacts);
        }
        Ok(())
    }
}

impl Module for Step {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("physics.step").order(order::PHYSICS)
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        self.make_room(cx)
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        self.make_room(cx)?;
        self.follow_freezing(cx);
        let dt = cx.dt();
        let (physics, world, events) = cx.services::<(&mut Physics, &mut World, &mut Events)>()?;
        physics.step(world, dt);
        let mut ended = events.writer();
        physics.ended().iter().for_each(|&contact| ended.fire(ContactEnded(contact)));
        drop(ended);
        let mut began = events.writer();
        physics.began().iter().for_each(|&contact| began.fire(ContactBegan(contact)));
        Ok(())
    }
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for engine_core::Cx {}
}

/// Reaches physics from a hook.
pub trait PhysicsCx: sealed::Sealed {
    /// The last step's changes of contact, and its index.
    fn physics(&self) -> &Physics;
}

impl PhysicsCx for Cx {
    fn physics(&self) -> &Physics {
        self.stock()
    }
}

//! Names, tags, parents and children.

use engine_core::Cx;
use engine_ecs::{Entity, Transform, Velocity, World, WorldCx};
use engine_physics::Character;
use engine_spatial::Bounded;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Label, List, TrackingCamera};

/// The longest line of parents that is followed.
pub(crate) const MAX_GENERATIONS: usize = 32;

/// What an entity is found by.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Name(pub Label);

/// The groups that an entity is in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tags(pub List<Label>);

/// Ties an entity to another. Its `Transform` stays in world space, and is set from the parent's at
/// the end of each tick. It is despawned with its parent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Parent {
    /// The parent.
    pub entity: Entity,
    /// Its place as seen from the parent.
    pub local: Transform,
}

/// Counts an entity's [teleports](SceneWorld::teleport), so that a view can tell them from motion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Teleports(pub u32);

/// Is on the entities of frozen modules, such as a level under a menu. A system that runs outside
/// the scene leaves them be with `Without<Frozen>`.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Frozen;

mod sealed {
    pub trait Sealed {}

    impl Sealed for engine_ecs::World {}
}

/// Names, tags, families and teleports, on the `World`.
pub trait SceneWorld: sealed::Sealed {
    /// The first entity of this name, preferring one that is not frozen. It looks at every name.
    fn named(&self, name: &str) -> Option<Entity>;

    /// The entities with this tag.
    fn tagged(&self, tag: &str) -> impl Iterator<Item = Entity>;

    /// Whether an entity has this tag.
    fn has_tag(&self, entity: Entity, tag: &str) -> bool;

    /// Whether an entity has this name or this tag.
    fn answers_to(&self, entity: Entity, name_or_tag: &str) -> bool;

    /// Makes `child` follow `parent` from where it stands now. It is refused if either has no
    /// `Transform`, or if it would close a circle. Removing [`Parent`] undoes it.
    fn attach(&mut self, child: Entity, parent: Entity) -> bool;

    /// An entity's children.
    fn children(&self, parent: Entity) -> impl Iterator<Item = Entity>;

    /// Moves an entity at a stroke, with its children and the cameras that track it, and stops it.
    /// It is not drawn in between.
    fn teleport(&mut self, entity: Entity, position: Vec2);

    /// Shakes the tracking cameras that are not frozen, by this many pixels at first.
    fn shake(&mut self, strength: f32);
}

impl SceneWorld for World {
    fn named(&self, name: &str) -> Option<Entity> {
        let found = self.read::<(Entity, &Name)>().filter(|(_, own)| own.0 == name);
        found.map(|(entity, _)| entity).min_by_key(|&entity| self.has::<Frozen>(entity))
    }

    fn tagged(&self, tag: &str) -> impl Iterator<Item = Entity> {
        self.read::<(Entity, &Tags)>()
            .filter_map(move |(entity, tags)| tags.0.iter().any(|it| *it == tag).then_some(entity))
    }

    fn has_tag(&self, entity: Entity, tag: &str) -> bool {
        self.get::<Tags>(entity).is_some_and(|tags| tags.0.iter().any(|it| *it == tag))
    }

    fn answers_to(&self, entity: Entity, name_or_tag: &str) -> bool {
        self.has_tag(entity, name_or_tag)
            || self.get::<Name>(entity).is_some_and(|name| name.0 == name_or_tag)
    }

    fn attach(&mut self, child: Entity, parent: Entity) -> bool {
        let (Some(own), Some(above)) =
            (self.get::<Transform>(child), self.get::<Transform>(parent))
        else {
            return false;
        };
        if lineage(self, parent).any(|it| it == child) {
            return false;
        }
        let scale = Vec2::select(above.scale.cmpeq(Vec2::ZERO), Vec2::ONE, above.scale);
        let offset = Vec2::from_angle(-above.rotation).rotate(own.position - above.position);
        let local = Transform::at(offset / scale)
            .with_rotation(own.rotation - above.rotation)
            .with_scale(own.scale / scale);
        self.insert(child, Parent { entity: parent, local })
    }

    fn children(&self, parent: Entity) -> impl Iterator<Item = Entity> {
        self.read::<(Entity, &Parent)>()
            .filter_map(move |(child, link)| (link.entity == parent).then_some(child))
    }

    fn teleport(&mut self, entity: Entity, position: Vec2) {
        let Some(transform) = self.get_mut::<Transform>(entity) else { return };
        transform.position = position;
        if let Some(velocity) = self.get_mut::<Velocity>(entity) {
            *velocity = Velocity::ZERO;
        }
        if let Some(character) = self.get_mut::<Character>(entity) {
            character.reset();
        }
        if let Some(link) = self.get::<Parent>(entity).copied() {
            self.attach(entity, link.entity);
        }
        mark_teleport(self, entity);
        if self.count::<Parent>() > 0 {
            self.defer(|world, commands| {
                for (child, _) in world.read::<(Entity, &Parent)>() {
                    if lineage(world, child).skip(1).any(|above| above == entity) {
                        commands.insert(child, next_teleport(world, child));
                    }
                }
            });
        }
    }

    fn shake(&mut self, strength: f32) {
        if self.count::<TrackingCamera>() > 0 {
            self.query::<(&mut TrackingCamera, engine_ecs::Without<Frozen>)>()
                .for_each(|(camera, ())| camera.shake = camera.shake.at_least(strength));
        }
    }
}

fn next_teleport(world: &World, entity: Entity) -> Teleports {
    Teleports(world.get::<Teleports>(entity).map_or(1, |count| count.0.wrapping_add(1)))
}

pub(crate) fn mark_teleport(world: &mut World, entity: Entity) {
    world.insert(entity, next_teleport(world, entity));
}

/// An entity, its parent, and so on.
fn lineage(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(entity), |&it| world.get::<Parent>(it).map(|link| link.entity))
        .take(MAX_GENERATIONS)
}

/// Where a child belongs, or nothing if a forebear is gone.
fn place_of(world: &World, child: Entity, generations: usize) -> Option<Transform> {
    match world.get::<Parent>(child).filter(|_| generations > 0) {
        Some(link) => Some(place_of(world, link.entity, generations - 1)?.compose(&link.local)),
        None => world.get(child).copied(),
    }
}

/// Puts children where their parents are, and despawns orphans.
pub(crate) fn follow_parents(world: &mut World, scratch: &mut Vec<Entity>) {
    scratch.extend(world.read::<(Entity, &Parent)>().map(|(child, _)| child));
    for child in scratch.drain(..) {
        match place_of(world, child, MAX_GENERATIONS) {
            Some(place) => world.insert(child, place),
            None => world.despawn(child),
        };
    }
}

/// Keeps [`Frozen`] on the entities of frozen modules, and on no others.
pub(crate) fn follow_freezing(cx: &mut Cx, scratch: &mut Vec<Entity>) {
    let world = cx.world();
    if world.count::<Frozen>() == 0 && !cx.modules().any(|id| cx.is_frozen(id)) {
        return;
    }
    let mut last = (None, false);
    scratch.extend(world.entities().filter(|&entity| {
        let owner = world.owner(entity);
        if owner != last.0 {
            last = (owner, owner.is_some_and(|owner| cx.is_frozen(owner.module())));
        }
        last.1 != world.has::<Frozen>(entity)
    }));
    let world = cx.world_mut();
    for entity in scratch.drain(..) {
        if world.remove::<Frozen>(entity).is_none() {
            world.insert(entity, Frozen);
        }
    }
}

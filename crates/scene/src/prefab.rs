//! Entities that are ready to be spawned.

use std::{any::Any, collections::BTreeMap, sync::Arc};

use engine_core::codec::Node;
use engine_ecs::{Entity, Transform, World};
use engine_sprite::Camera;
use glam::Vec2;

use crate::{Name, OnScreen, Parent, PlatformPlayer, TopDownPlayer, registry::Part};

pub(crate) type Library = BTreeMap<String, Arc<Prefab>>;

/// One component of a prefab, and what it was read from.
pub(crate) struct Piece {
    pub(crate) kind: &'static str,
    pub(crate) node: Node,
    pub(crate) part: Arc<dyn Part>,
}

/// An entity with its children, read from a file and ready to be copied into a world.
pub struct Prefab {
    /// Its description, with all that it inherits.
    pub(crate) node: Node,
    pub(crate) transform: Transform,
    pub(crate) name: Option<Name>,
    pub(crate) on_screen: bool,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) children: Vec<Prefab>,
}

impl Prefab {
    /// Makes a copy, moved by `position`. Once room is reserved, this allocates nothing.
    pub fn spawn(&self, world: &mut World, position: Vec2) -> Entity {
        let place = Transform { position: self.transform.position + position, ..self.transform };
        self.spawn_at(world, place)
    }

    /// Makes room in the world for its kinds of component. A scene does so for its own prefabs.
    pub fn reserve(&self, world: &mut World) {
        self.pieces.iter().for_each(|piece| Part::reserve(&*piece.part, world));
        self.children.iter().for_each(|child| child.reserve(world));
    }

    /// One of its components.
    pub fn get<T: 'static>(&self) -> Option<&T> {
        self.pieces.iter().find_map(|piece| (&*piece.part as &dyn Any).downcast_ref())
    }

    fn spawn_at(&self, world: &mut World, place: Transform) -> Entity {
        let entity = world.spawn((place,));
        if let Some(name) = &self.name {
            world.insert(entity, name.clone());
        }
        if self.on_screen {
            world.insert(entity, OnScreen);
        }
        self.pieces.iter().for_each(|piece| piece.part.add_to(world, entity));
        self.spawn_children(world, entity, place);
        entity
    }

    fn spawn_children(&self, world: &mut World, entity: Entity, place: Transform) {
        for prefab in &self.children {
            let child = prefab.spawn_at(world, place.compose(&prefab.transform));
            world.insert(child, Parent { entity, local: prefab.transform });
        }
    }

    /// Whether a reload leaves its entity where it is.
    pub(crate) fn is_kept(&self) -> bool {
        self.get::<PlatformPlayer>().is_some()
            || self.get::<TopDownPlayer>().is_some()
            || self.get::<Camera>().is_some()
            || self.node.get("keep").is_some_and(|keep| keep.read().unwrap_or(false))
    }

    /// Gives an entity that was made from `old` whatever differs here, but for its place.
    pub(crate) fn patch(&self, old: &Self, world: &mut World, entity: Entity) {
        for piece in &old.pieces {
            if self.pieces.iter().all(|it| it.kind != piece.kind) {
                piece.part.remove_from(world, entity);
            }
        }
        for piece in &self.pieces {
            if !old.pieces.iter().any(|it| it.kind == piece.kind && it.node == piece.node) {
                piece.part.add_to(world, entity);
            }
        }
        if self.node.get("children") != old.node.get("children") {
            world.retain::<&Parent>(|link| link.entity != entity);
            self.spawn_children(world, entity, world.get(entity).copied().unwrap_or_default());
        }
    }
}

impl std::fmt::Debug for Prefab {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Prefab({})", self.node)
    }
}

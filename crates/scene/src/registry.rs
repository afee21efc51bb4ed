//! The components that files can name.

use std::{
    any::Any,
    sync::{Arc, PoisonError, RwLock},
};

use engine_core::{
    Owner,
    codec::{CodecError, Node, same_name},
};
use engine_ecs::{Entity, Velocity, World};
use engine_physics::{Body, Character, Collider};
use engine_sprite::{Animation, Camera};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Animator, Backdrop, Controls, Emitter, Enemy, Light, Menu, OnTouch, Panel, PlatformPlayer,
    Route, Sprite, Tags, Text, Timer, TopDownPlayer, TrackingCamera, Tween,
};

/// A component's value, ready to be copied onto entities.
pub(crate) trait Part: Any + Send + Sync {
    fn add_to(&self, world: &mut World, entity: Entity);
    fn remove_from(&self, world: &mut World, entity: Entity);
    fn reserve(&self, world: &mut World);
    fn to_node(&self) -> Node;
}

impl<T: Clone + Serialize + Send + Sync + 'static> Part for T {
    fn add_to(&self, world: &mut World, entity: Entity) {
        world.insert(entity, self.clone());
    }

    fn to_node(&self) -> Node {
        Node::from_value(self).unwrap_or_default()
    }

    fn remove_from(&self, world: &mut World, entity: Entity) {
        world.remove::<T>(entity);
    }

    fn reserve(&self, world: &mut World) {
        world.reserve::<(T,)>(world.capacity());
    }
}

/// A named type of component.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub(crate) name: &'static str,
    pub(crate) owner: Option<Owner>,
    pub(crate) read: fn(&Node) -> Result<Arc<dyn Part>, CodecError>,
    /// The field that a lone value stands for.
    pub(crate) short: fn(&str) -> Option<&'static str>,
    /// Components that come with it, as YAML, unless the entity has its own.
    pub(crate) implies: &'static str,
}

impl Kind {
    pub(crate) fn of<T>(name: &'static str) -> Self
    where
        T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static,
    {
        let read = |node: &Node| Ok(Arc::new(node.read_strict::<T>()?) as Arc<dyn Part>);
        Self { name, owner: None, read, short: |_| None, implies: "" }
    }

    fn short(self, short: fn(&str) -> Option<&'static str>) -> Self {
        Self { short, ..self }
    }

    fn implies(self, implies: &'static str) -> Self {
        Self { implies, ..self }
    }
}

/// The kinds, shared with the threads that read files. Later ones hide earlier ones.
#[derive(Clone)]
pub(crate) struct Registry(Arc<RwLock<Vec<Kind>>>);

impl Registry {
    pub(crate) fn kinds(&self) -> Vec<Kind> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn edit<R>(&self, edit: impl FnOnce(&mut Vec<Kind>) -> R) -> R {
        edit(&mut self.0.write().unwrap_or_else(PoisonError::into_inner))
    }
}

pub(crate) fn find<'a>(kinds: &'a [Kind], name: &str) -> Option<&'a Kind> {
    kinds.iter().rev().find(|kind| same_name(kind.name, name))
}

fn picture_field(path: &str) -> Option<&'static str> {
    let extension = path.rsplit('.').next().unwrap_or_default().to_lowercase();
    Some(if matches!(&*extension, "png" | "jpg" | "jpeg") { "image" } else { "sheet" })
}

impl Default for Registry {
    fn default() -> Self {
        let walker = "{character: {}, velocity: {}, collider: {}}";
        Self(Arc::new(RwLock::new(vec![
            Kind::of::<Tags>("tags"),
            Kind::of::<Sprite>("sprite").short(picture_field),
            Kind::of::<Animation>("animation").short(|_| Some("clip")),
            Kind::of::<Animator>("animator").implies("{animation: {}}"),
            Kind::of::<Panel>("panel").short(|_| Some("color")),
            Kind::of::<Backdrop>("backdrop").short(|_| Some("image")),
            Kind::of::<Text>("text").short(|_| Some("text")),
            Kind::of::<Menu>("menu").implies("{text: {}}"),
            Kind::of::<Light>("light").short(|_| Some("radius")),
            Kind::of::<Emitter>("emitter").short(|_| Some("effect")),
            Kind::of::<Camera>("camera"),
            Kind::of::<Velocity>("velocity"),
            Kind::of::<Collider>("collider"),
            Kind::of::<Body>("body").short(|_| Some("kind")).implies("{velocity: {}}"),
            Kind::of::<Character>("character").implies("{velocity: {}}"),
            Kind::of::<Controls>("controls"),
            Kind::of::<PlatformPlayer>("platform_player").implies(walker),
            Kind::of::<TopDownPlayer>("top_down_player")
                .implies("{character: {top_down: true}, velocity: {}, collider: {}}"),
            Kind::of::<TrackingCamera>("tracking_camera")
                .short(|_| Some("target"))
                .implies("{camera: {}}"),
            Kind::of::<Enemy>("enemy").implies(walker),
            Kind::of::<Route>("route").implies("{velocity: {}}"),
            Kind::of::<Tween>("tween"),
            Kind::of::<Timer>("timer"),
            Kind::of::<OnTouch>("on_touch"),
        ])))
    }
}

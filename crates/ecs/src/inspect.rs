//! Looking at components without knowing their types.

use std::any::Any;

use crate::{Component, Entity, World};

/// A component or singleton of any type, for an inspector or a log.
#[derive(Clone, Copy)]
pub struct ComponentView<'w> {
    name: &'static str,
    value: &'w dyn Any,
    describe: fn(&dyn Any) -> Option<String>,
}

engine_core::opaque_debug!(ComponentView<'_>);

impl<'w> ComponentView<'w> {
    pub(crate) fn new<T: Component>(name: &'static str, value: &'w T) -> Self {
        Self { name, value, describe: |value| T::describe_component(value.downcast_ref()?) }
    }

    /// The type's name, without its module path.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The value as YAML; `None` for a [`Transient`](crate::Transient) or what YAML cannot hold.
    pub fn to_yaml(&self) -> Option<String> {
        (self.describe)(self.value)
    }

    /// The value, if it is a `T`.
    pub fn downcast_ref<T: Component>(&self) -> Option<&'w T> {
        self.value.downcast_ref()
    }
}

impl World {
    /// An entity's components, in the order in which their types were first used.
    pub fn inspect(&self, entity: Entity) -> impl Iterator<Item = ComponentView<'_>> {
        let index = self.entities.locate(entity);
        self.columns.items.iter().filter_map(move |column| column.view(index?))
    }

    /// The singletons, in the order in which their types were first used.
    pub fn inspect_singletons(&self) -> impl Iterator<Item = ComponentView<'_>> {
        self.singletons.items.iter().filter_map(|slot| slot.view())
    }
}

//! State that belongs to the world as a whole.

use std::any::{Any, TypeId};

use engine_core::{Digester, Owner};

use crate::component::short_name;
use crate::{Component, ComponentView, World};

struct Singleton<T> {
    name: &'static str,
    value: Option<T>,
    owner: Option<Owner>,
}

impl<T: Component> Singleton<T> {
    fn boxed() -> Box<dyn AnySingleton> {
        Box::new(Self { name: short_name::<T>(), value: None, owner: None })
    }
}

/// What the world does with a singleton without knowing its type.
pub(crate) trait AnySingleton: Any + Send {
    fn name(&self) -> &'static str;
    fn is_simulated(&self) -> bool;
    fn new_like(&self) -> Box<dyn AnySingleton>;
    /// The owner of the value, if there is a value.
    fn owner(&self) -> Option<Owner>;
    /// `None` stands for an absent value.
    fn copy_from(&mut self, source: Option<&dyn AnySingleton>);
    fn digest(&self) -> Option<u64>;
    fn view(&self) -> Option<ComponentView<'_>>;
}

impl<T: Component> AnySingleton for Singleton<T> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn is_simulated(&self) -> bool {
        T::SIMULATED
    }

    fn new_like(&self) -> Box<dyn AnySingleton> {
        Self::boxed()
    }

    fn owner(&self) -> Option<Owner> {
        self.value.as_ref().and(self.owner)
    }

    fn copy_from(&mut self, source: Option<&dyn AnySingleton>) {
        match source.and_then(|source| (source as &dyn Any).downcast_ref::<Self>()) {
            Some(source) => {
                T::copy_slot(source.value.as_ref(), &mut self.value);
                self.owner = source.owner;
            }
            None => self.value = None,
        }
    }

    fn digest(&self) -> Option<u64> {
        let mut digester = Digester::new();
        T::digest_component(self.value.as_ref().filter(|_| T::SIMULATED)?, &mut digester);
        Some(digester.finish())
    }

    fn view(&self) -> Option<ComponentView<'_>> {
        Some(ComponentView::new(self.name, self.value.as_ref()?))
    }
}

/// Singletons: at most one value of a type, such as the score. Snapshots and the hash cover them,
/// and like an entity each belongs to the module that made it.
impl World {
    /// Sets the singleton of this type, and gives the one it replaces, whose owner stays.
    pub fn set_singleton<T: Component>(&mut self, value: T) -> Option<T> {
        self.claim_singleton().replace(value)
    }

    /// The singleton of this type, if it is set.
    pub fn singleton<T: Component>(&self) -> Option<&T> {
        let slot: &dyn Any = self.singletons.get(TypeId::of::<T>())?;
        slot.downcast_ref::<Singleton<T>>()?.value.as_ref()
    }

    /// The singleton of this type, to change.
    pub fn singleton_mut<T: Component>(&mut self) -> Option<&mut T> {
        self.singleton_slot()?.value.as_mut()
    }

    /// The singleton of this type, set to its default first if it is absent.
    pub fn singleton_or_default<T: Component + Default>(&mut self) -> &mut T {
        self.claim_singleton().get_or_insert_default()
    }

    /// Takes the singleton of this type out of the world.
    pub fn remove_singleton<T: Component>(&mut self) -> Option<T> {
        self.singleton_slot()?.value.take()
    }

    /// Lends a singleton (its default, if it is absent) beside the rest of the world, so that it
    /// can be used inside a query. The world lacks it until `work` returns.
    pub fn with_singleton<T: Component + Default, R>(
        &mut self,
        work: impl FnOnce(&mut World, &mut T) -> R,
    ) -> R {
        let mut value = self.claim_singleton().take().unwrap_or_default();
        let result = work(self, &mut value);
        if let Some(slot) = self.singleton_slot() {
            slot.value = Some(value);
        }
        result
    }

    fn singleton_slot<T: Component>(&mut self) -> Option<&mut Singleton<T>> {
        let slot: &mut dyn Any = self.singletons.get_mut(TypeId::of::<T>())?;
        slot.downcast_mut()
    }

    /// The place for a value; an empty one passes to whoever is using the world.
    fn claim_singleton<T: Component>(&mut self) -> &mut Option<T> {
        let slot: &mut dyn Any =
            self.singletons.get_or_add(TypeId::of::<T>(), Singleton::<T>::boxed);
        let slot: &mut Singleton<T> =
            slot.downcast_mut().expect("a singleton is filed under its own type");
        if slot.value.is_none() {
            slot.owner = self.entities.spawner();
        }
        &mut slot.value
    }
}

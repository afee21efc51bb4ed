//! Services: values that modules provide and find by type.

use std::any::{Any, TypeId, type_name};

use crate::{CoreError, ModuleId, Owner, Result, StateHash, short_type_name};

/// A value that one module provides and others find by its type. Every method is optional.
///
/// A service that lets modules register things notes the owner that
/// [`borrowed_by`](Self::borrowed_by) gave it last, and drops them in [`release`](Self::release).
#[allow(unused_variables)]
pub trait Service: Any {
    /// Called whenever the service is borrowed mutably through the context.
    #[inline]
    fn borrowed_by(&mut self, owner: Owner) {}

    /// Drops all that this owner registered.
    fn release(&mut self, owner: Owner) {}

    /// How many things modules have registered, for leak checks.
    fn registrations(&self) -> usize {
        0
    }

    /// Declares its part of the simulation's state.
    fn state(&self, state: &mut StateHash) {}

    /// Whether this module's activation has to wait, as for assets that are still loading.
    fn holds(&self, module: ModuleId) -> bool {
        false
    }

    /// Blocks until it holds no module back. Called only in runs that must repeat, and at start-up.
    fn settle(&mut self) -> Result {
        Ok(())
    }
}

/// Empty while its service is lent to the canvas.
type Slot = Option<Box<dyn Service>>;

/// The services of one run. Three parallel lists keep the search by type within a cache line or two.
#[derive(Default)]
#[allow(unreachable_pub, reason = "named by the sealed tuple trait")]
pub struct Services {
    types: Vec<TypeId>,
    origins: Vec<(&'static str, Owner)>,
    pub(crate) slots: Vec<Slot>,
}

impl Services {
    pub(crate) fn insert<S: Service>(&mut self, service: S, owner: Owner) -> Result {
        if self.position(TypeId::of::<S>()).is_some() {
            let name = short_type_name(type_name::<S>());
            return Err(CoreError::DuplicateService { name }.into());
        }
        self.push(service, owner);
        Ok(())
    }

    pub(crate) fn push<S: Service>(&mut self, service: S, owner: Owner) {
        self.types.push(TypeId::of::<S>());
        self.origins.push((type_name::<S>(), owner));
        self.slots.push(Some(Box::new(service)));
    }

    #[inline]
    pub(crate) fn position(&self, type_id: TypeId) -> Option<usize> {
        self.types.iter().position(|known| *known == type_id)
    }

    #[inline]
    pub(crate) fn locate<S: Service>(&self) -> Result<usize> {
        let found = self.position(TypeId::of::<S>()).filter(|&index| self.slots[index].is_some());
        found.ok_or_else(|| self.missing(type_name::<S>()))
    }

    #[inline]
    pub(crate) fn get<S: Service>(&self) -> Option<&S> {
        let service: &dyn Any = self.slots[self.position(TypeId::of::<S>())?].as_deref()?;
        service.downcast_ref()
    }

    #[inline]
    pub(crate) fn get_mut<S: Service>(&mut self, owner: Owner) -> Option<&mut S> {
        let index = self.position(TypeId::of::<S>())?;
        <&mut S as sealed::Part>::take(&mut self.slots[index], owner)
    }

    #[cold]
    pub(crate) fn missing(&self, name: &str) -> crate::Error {
        let existing: Vec<String> = self.iter().map(|(name, ..)| short_type_name(name)).collect();
        CoreError::MissingService { name: short_type_name(name), existing: existing.join(", ") }
            .into()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&'static str, Owner, &dyn Service)> {
        let pairs = self.origins.iter().zip(&self.slots);
        pairs.filter_map(|(&(name, owner), slot)| Some((name, owner, slot.as_deref()?)))
    }

    pub(crate) fn provider(&self, slot: usize) -> ModuleId {
        self.origins[slot].1.module
    }

    pub(crate) fn hold(&self, module: ModuleId) -> bool {
        self.slots.iter().flatten().any(|service| service.holds(module))
    }

    pub(crate) fn settle(&mut self) -> Result {
        self.slots.iter_mut().flatten().try_for_each(|service| service.settle())
    }

    pub(crate) fn release(&mut self, owner: Owner) {
        self.slots.iter_mut().rev().flatten().for_each(|service| service.release(owner));
        for index in (0..self.slots.len()).rev() {
            if self.origins[index].1 == owner {
                self.types.remove(index);
                self.origins.remove(index);
                self.slots.remove(index);
            }
        }
    }
}

mod sealed {
    use super::{Any, Owner, Result, Service, Services, Slot};

    pub trait Part<'a>: Sized {
        type Target: Service;
        fn take(slot: &'a mut Slot, owner: Owner) -> Option<Self>;
    }

    impl<'a, S: Service> Part<'a> for &'a S {
        type Target = S;

        #[inline]
        fn take(slot: &'a mut Slot, _: Owner) -> Option<Self> {
            (slot.as_deref()? as &dyn Any).downcast_ref()
        }
    }

    impl<'a, S: Service> Part<'a> for &'a mut S {
        type Target = S;

        #[inline]
        fn take(slot: &'a mut Slot, owner: Owner) -> Option<Self> {
            let service: &mut S = (slot.as_deref_mut()? as &mut dyn Any).downcast_mut()?;
            service.borrowed_by(owner);
            Some(service)
        }
    }

    pub trait Tuple<'a>: Sized {
        fn borrow(services: &'a mut Services, owner: Owner) -> Result<Self>;
    }
}

/// A tuple of up to eight `&Service` and `&mut Service`, for [`Cx::services`](crate::Cx::services).
pub trait ServiceTuple<'a>: sealed::Tuple<'a> {}

impl<'a, T: sealed::Tuple<'a>> ServiceTuple<'a> for T {}

#[cold]
fn repeated(names: &str) -> crate::Error {
    CoreError::RepeatedBorrow { names: short_type_name(names) }.into()
}

macro_rules! tuples {
    () => {};
    ($first:ident $first_slot:ident $($part:ident $slot:ident)*) => {
        tuples!(@one $first $first_slot $($part $slot)*);
        tuples!($($part $slot)*);
    };
    (@one $($part:ident $slot:ident)+) => {
        impl<'a, $($part: sealed::Part<'a>),+> sealed::Tuple<'a> for ($($part,)+) {
            #[inline]
            fn borrow(services: &'a mut Services, owner: Owner) -> Result<Self> {
                let indices = [$(services.locate::<$part::Target>()?),+];
                let slots = services.slots.get_disjoint_mut(indices).ok();
                slots
                    .and_then(|[$($slot),+]| Some(($($part::take($slot, owner)?,)+)))
                    .ok_or_else(|| repeated(type_name::<Self>()))
            }
        }
    };
}
tuples!(A a B b C c D d E e F f G g H h);

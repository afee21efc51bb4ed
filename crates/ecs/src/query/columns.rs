//! Borrowed columns, for access in any order.

use super::QueryIter;
use crate::entity::Entities;
use crate::mask::PAGE;
use crate::page::Page;
use crate::{Component, Entity};

/// All components of one type, to read. It comes from [`World::columns`](crate::World::columns).
pub struct ColumnRef<'w, T> {
    pub(crate) pages: &'w [Page<T>],
    pub(crate) entities: &'w Entities,
}

engine_core::opaque_debug!([T] ColumnRef<'_, T>);

impl<T> Clone for ColumnRef<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for ColumnRef<'_, T> {}

impl<'w, T: Component> ColumnRef<'w, T> {
    /// The entity's component.
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<&'w T> {
        self.at(self.entities.locate(entity)?)
    }

    /// Whether the entity is alive and has this component.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.get(entity).is_some()
    }

    /// The entities that have this component, by index.
    #[inline]
    pub fn iter(&self) -> QueryIter<'w, (Entity, &'w T)> {
        QueryIter::new((self.entities, *self), self.entities)
    }

    #[inline]
    pub(crate) fn at(&self, index: usize) -> Option<&'w T> {
        self.pages.get(index / PAGE)?.get(index % PAGE)
    }
}

/// All components of one type, to change. It comes from [`World::columns`](crate::World::columns).
pub struct ColumnMut<'w, T> {
    pub(crate) pages: &'w mut [Page<T>],
    pub(crate) entities: &'w Entities,
}

engine_core::opaque_debug!([T] ColumnMut<'_, T>);

impl<T: Component> ColumnMut<'_, T> {
    /// The same column, only to read.
    #[inline]
    pub fn as_ref(&self) -> ColumnRef<'_, T> {
        ColumnRef { pages: self.pages, entities: self.entities }
    }

    /// The entity's component.
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<&T> {
        self.as_ref().get(entity)
    }

    /// The entity's component, to change.
    #[inline]
    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut T> {
        let index = self.entities.locate(entity)?;
        self.pages.get_mut(index / PAGE)?.get_mut(index % PAGE)
    }

    /// The components of two entities; `None` if either lacks it, or they are the same entity.
    pub fn pair_mut(&mut self, a: Entity, b: Entity) -> Option<(&mut T, &mut T)> {
        let (a, b) = (self.entities.locate(a)?, self.entities.locate(b)?);
        if a / PAGE == b / PAGE {
            return self.pages.get_mut(a / PAGE)?.pair_mut([a % PAGE, b % PAGE]);
        }
        let [first, second] = self.pages.get_disjoint_mut([a / PAGE, b / PAGE]).ok()?;
        first.get_mut(a % PAGE).zip(second.get_mut(b % PAGE))
    }

    /// Whether the entity is alive and has this component.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.get(entity).is_some()
    }

    /// The entities that have this component, by index.
    #[inline]
    pub fn iter(&self) -> QueryIter<'_, (Entity, &T)> {
        self.as_ref().iter()
    }

    /// The entities that have this component, by index, to change it.
    #[inline]
    pub fn iter_mut(&mut self) -> QueryIter<'_, (Entity, &mut T)> {
        let entities = self.entities;
        QueryIter::new((entities, ColumnMut { pages: self.pages, entities }), entities)
    }
}

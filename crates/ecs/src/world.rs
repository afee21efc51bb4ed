//! The world: entities and their components.

use std::any::{Any, TypeId};
use std::fmt;

use engine_core::Owner;

use crate::column::{AnyColumn, Column};
use crate::entity::Entities;
use crate::mask::PAGE;
use crate::page::Page;
use crate::query::Loans;
use crate::registry::Registry;
use crate::singleton::AnySingleton;
use crate::{Bundle, Commands, Component, Entity, Query, QueryIter, ReadQuery};

/// Entities, their components, and singletons that belong to no entity.
#[derive(Default)]
pub struct World {
    pub(crate) entities: Entities,
    pub(crate) columns: Registry<dyn AnyColumn>,
    pub(crate) singletons: Registry<dyn AnySingleton>,
    /// The lists that [`World::defer`] lends: one for each level of nesting.
    pub(crate) spare_commands: Vec<Commands>,
    /// Every column has memory for this many entities.
    pub(crate) capacity: usize,
}

impl World {
    /// An empty world.
    pub fn new() -> Self {
        Self::default()
    }

    /// Declares the component types in `B`, and makes room for `entities` entities in all.
    ///
    /// Within that number, nothing that is done with declared types allocates, however late they
    /// are first used. The capacity is the whole world's, and the largest asked for holds.
    pub fn reserve<B: Bundle>(&mut self, entities: usize) {
        self.raise_capacity(entities);
        B::declare_columns(self);
        let capacity = self.capacity;
        self.defer(|_, commands| commands.reserve::<B>(capacity));
    }

    pub(crate) fn raise_capacity(&mut self, entities: usize) {
        if entities > self.capacity {
            self.capacity = entities;
            self.entities.reserve(entities);
            self.columns.items.iter_mut().for_each(|column| column.reserve(entities));
        }
    }

    /// The number of entities that there is declared room for. The world grows past it if needed.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Makes an entity from a tuple of components. It takes the lowest free index.
    #[inline]
    pub fn spawn(&mut self, components: impl Bundle) -> Entity {
        let entity = self.entities.spawn();
        components.put_bundle(self, entity.index() as usize);
        entity
    }

    /// Removes an entity and drops its components. False if it had gone already.
    pub fn despawn(&mut self, entity: Entity) -> bool {
        let Some(index) = self.entities.locate(entity) else { return false };
        self.columns.items.iter_mut().for_each(|column| column.discard(index));
        self.entities.free(index);
        true
    }

    /// Despawns every entity. Singletons stay.
    pub fn clear(&mut self) {
        self.columns.items.iter_mut().for_each(|column| column.copy_from(None));
        for index in 0..self.entities.span() {
            if self.entities.at(index).is_some() {
                self.entities.free(index);
            }
        }
    }

    /// Whether the entity is alive.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.entities.locate(entity).is_some()
    }

    /// The number of entities.
    pub fn len(&self) -> usize {
        self.entities.len()
    }

    /// Whether there are no entities.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every entity, by index.
    pub fn entities(&self) -> QueryIter<'_, Entity> {
        self.read()
    }

    /// Adds a component, or replaces the one of its type. False if the entity has gone.
    #[inline]
    pub fn insert(&mut self, entity: Entity, component: impl Component) -> bool {
        self.insert_all(entity, (component,))
    }

    /// Adds or replaces a tuple of components. False if the entity has gone.
    #[inline]
    pub fn insert_all(&mut self, entity: Entity, components: impl Bundle) -> bool {
        self.entities.locate(entity).map(|index| components.put_bundle(self, index)).is_some()
    }

    /// Takes a component off an entity.
    #[inline]
    pub fn remove<T: Component>(&mut self, entity: Entity) -> Option<T> {
        let index = self.entities.locate(entity)?;
        self.columns.get_mut(TypeId::of::<T>())?.typed_mut().take(index)
    }

    /// An entity's component.
    #[inline]
    pub fn get<T: Component>(&self, entity: Entity) -> Option<&T> {
        self.read_one::<&T>(entity)
    }

    /// An entity's component, to change.
    #[inline]
    pub fn get_mut<T: Component>(&mut self, entity: Entity) -> Option<&mut T> {
        let index = self.entities.locate(entity)?;
        let column = self.columns.get_mut(TypeId::of::<T>())?.typed_mut();
        column.pages.get_mut(index / PAGE)?.get_mut(index % PAGE)
    }

    /// Whether the entity is alive and has this component.
    #[inline]
    pub fn has<T: Component>(&self, entity: Entity) -> bool {
        self.get::<T>(entity).is_some()
    }

    /// How many entities have this component.
    pub fn count<T: Component>(&self) -> usize {
        self.pages::<T>().iter().map(|page| page.mask.count()).sum()
    }

    /// The entities that match `Q`, by index. [`Iterator::for_each`] is faster than `for`.
    ///
    /// # Panics
    /// If `Q` names a component twice, once of them as `&mut`, or more than 24 components.
    #[inline]
    pub fn query<Q: Query>(&mut self) -> QueryIter<'_, Q> {
        let mut loans = Loans::new::<Q>(&mut self.columns, &self.entities);
        QueryIter::new(Q::borrow_columns(&mut loans), &self.entities)
    }

    /// A query that changes nothing, and so needs only `&World`, as in `draw`.
    #[inline]
    pub fn read<Q: ReadQuery>(&self) -> QueryIter<'_, Q> {
        QueryIter::new(Q::share_columns(self), &self.entities)
    }

    /// Every component of one type, by entity index.
    #[inline]
    pub fn iter<T: Component>(&self) -> QueryIter<'_, &T> {
        self.read()
    }

    /// Several parts of one entity, if it matches `Q`. Panics as [`query`](Self::query) does.
    #[inline]
    pub fn query_one<Q: Query>(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
        let index = self.entities.locate(entity)?;
        Q::item_at(self.columns::<Q>(), index)
    }

    /// [`query_one`](Self::query_one) for a query that changes nothing.
    #[inline]
    pub fn read_one<Q: ReadQuery>(&self, entity: Entity) -> Option<Q::Item<'_>> {
        Q::item_at(Q::share_columns(self), self.entities.locate(entity)?)
    }

    /// Despawns the entities that match `Q` and for which `keep` says false.
    pub fn retain<Q: Query>(&mut self, mut keep: impl FnMut(Q::Item<'_>) -> bool) {
        self.defer(|world, commands| {
            world.query::<(Entity, Q)>().for_each(|(entity, item)| {
                if !keep(item) {
                    commands.despawn(entity);
                }
            });
        });
    }

    /// Borrows whole columns side by side, to look entities up in any order: a
    /// [`ColumnRef`](crate::ColumnRef) for each `&T` and a [`ColumnMut`](crate::ColumnMut) for
    /// each `&mut T`. Panics as [`query`](Self::query) does.
    ///
    /// ```
    /// # use engine_ecs::{Entity, Transform, World};
    /// #[derive(Clone, serde::Serialize)]
    /// struct Follows(Entity);
    /// # let mut world = World::new();
    ///
    /// let (mut transforms, followers) = world.columns::<(&mut Transform, &Follows)>();
    /// for (follower, Follows(leader)) in followers.iter() {
    ///     if let Some((own, leaders)) = transforms.pair_mut(follower, *leader) {
    ///         own.position = own.position.lerp(leaders.position, 0.1);
    ///     }
    /// }
    /// ```
    #[inline]
    pub fn columns<Q: Query>(&mut self) -> Q::Columns<'_> {
        Q::borrow_columns(&mut Loans::new::<Q>(&mut self.columns, &self.entities))
    }

    /// The module scope whose end despawns the entity; `None` if it is detached or gone.
    pub fn owner(&self, entity: Entity) -> Option<Owner> {
        self.entities.owner(self.entities.locate(entity)?)
    }

    /// Hands an entity to another owner, or to none. False if the entity has gone.
    pub fn set_owner(&mut self, entity: Entity, owner: Option<Owner>) -> bool {
        self.entities.locate(entity).map(|index| self.entities.set_owner(index, owner)).is_some()
    }

    /// Lets an entity outlive the module that spawned it. False if the entity has gone.
    pub fn detach(&mut self, entity: Entity) -> bool {
        self.set_owner(entity, None)
    }

    /// Runs `work` on behalf of `owner`, who gets the entities and singletons that it makes.
    pub fn as_owner<R>(&mut self, owner: Option<Owner>, work: impl FnOnce(&mut World) -> R) -> R {
        let before = self.entities.set_spawner(owner);
        let result = work(self);
        self.entities.set_spawner(before);
        result
    }

    #[inline]
    pub(crate) fn pages<T: Component>(&self) -> &[Page<T>] {
        self.columns.get(TypeId::of::<T>()).map_or(&[], |column| &column.typed().pages)
    }

    #[inline]
    pub(crate) fn put<T: Component>(&mut self, index: usize, value: T) {
        let guess = self.columns.guess_mut(TypeId::of::<T>());
        match guess.and_then(|column| (column as &mut dyn Any).downcast_mut::<Column<T>>()) {
            Some(column) => column.insert(index, value),
            None => self.put_by_search(index, value),
        }
    }

    #[cold]
    fn put_by_search<T: Component>(&mut self, index: usize, value: T) {
        self.column_or_add().insert(index, value);
    }

    pub(crate) fn column_or_add<T: Component>(&mut self) -> &mut Column<T> {
        let capacity = &self.capacity;
        self.columns.get_or_add(TypeId::of::<T>(), || Column::<T>::boxed(*capacity)).typed_mut()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("entities", &self.len()).finish_non_exhaustive()
    }
}

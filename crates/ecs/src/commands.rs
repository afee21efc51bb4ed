//! Changes that wait until a query has ended.

use std::any::{Any, TypeId};
use std::collections::VecDeque;

use crate::entity::reserve_total;
use crate::registry::Registry;
use crate::{Bundle, Component, Entity, World};

/// A list of changes to a world, applied in the order they were made. A change to an entity that
/// has gone by then does nothing. The list keeps its memory between uses.
///
/// [`World::defer`] lends one and applies it; [`World::apply`] takes one of your own.
#[derive(Default)]
pub struct Commands {
    steps: Vec<Step>,
    /// The values that `Step::Put` takes, a queue for each type so that none needs a box.
    queues: Registry<dyn AnyQueue>,
}

engine_core::opaque_debug!(Commands);

enum Step {
    Spawn,
    Select(Entity),
    /// Moves the front of this queue to the entity that was last spawned or selected.
    Put(usize),
    Remove(Entity, TypeId),
    Despawn(Entity),
}

trait AnyQueue: Any + Send {
    fn put_next(&mut self, world: &mut World, entity: Entity);
}

impl<T: Component> AnyQueue for VecDeque<T> {
    fn put_next(&mut self, world: &mut World, entity: Entity) {
        if let Some(value) = self.pop_front() {
            world.insert(entity, value);
        }
    }
}

impl Commands {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Spawns an entity, which gets its id when the list is applied.
    pub fn spawn(&mut self, components: impl Bundle) {
        self.steps.push(Step::Spawn);
        components.queue_bundle(self);
    }

    /// Despawns an entity.
    pub fn despawn(&mut self, entity: Entity) {
        self.steps.push(Step::Despawn(entity));
    }

    /// Adds a component, or replaces the one of its type.
    pub fn insert(&mut self, entity: Entity, component: impl Component) {
        self.insert_all(entity, (component,));
    }

    /// Adds or replaces a tuple of components.
    pub fn insert_all(&mut self, entity: Entity, components: impl Bundle) {
        self.steps.push(Step::Select(entity));
        components.queue_bundle(self);
    }

    /// Removes a component.
    pub fn remove<T: Component>(&mut self, entity: Entity) {
        self.steps.push(Step::Remove(entity, TypeId::of::<T>()));
    }

    /// Whether nothing is waiting.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Makes room to spawn this many entities of the bundle `B` and despawn as many.
    pub fn reserve<B: Bundle>(&mut self, entities: usize) {
        reserve_total(&mut self.steps, entities * (B::LEN + 2));
        B::declare_queues(self, entities);
    }

    pub(crate) fn declare<T: Component>(&mut self, capacity: usize) {
        let (_, queue) = self.queue::<T>();
        queue.reserve_exact(capacity.saturating_sub(queue.len()));
    }

    pub(crate) fn put<T: Component>(&mut self, value: T) {
        let (position, queue) = self.queue::<T>();
        queue.push_back(value);
        self.steps.push(Step::Put(position));
    }

    fn queue<T: Component>(&mut self) -> (usize, &mut VecDeque<T>) {
        let position =
            self.queues.position_or_add(TypeId::of::<T>(), || Box::new(VecDeque::<T>::new()));
        let queue: &mut dyn Any = &mut *self.queues.items[position];
        (position, queue.downcast_mut().expect("a queue is filed under its own type"))
    }
}

impl World {
    /// Applies the commands and empties the list.
    pub fn apply(&mut self, commands: &mut Commands) {
        let mut target = Entity::NONE;
        for step in commands.steps.drain(..) {
            match step {
                Step::Spawn => target = self.spawn(()),
                Step::Select(entity) => target = entity,
                Step::Put(queue) => commands.queues.items[queue].put_next(self, target),
                Step::Remove(entity, id) => {
                    if let Some(index) = self.entities.locate(entity)
                        && let Some(column) = self.columns.get_mut(id)
                    {
                        column.discard(index);
                    }
                }
                Step::Despawn(entity) => {
                    self.despawn(entity);
                }
            }
        }
    }

    /// Runs `work`, then applies the commands that it made: the way to spawn and despawn from
    /// inside a query.
    ///
    /// ```
    /// # use engine_ecs::{Entity, Transform, World};
    /// # #[derive(Clone, serde::Serialize)] struct Health(i32);
    /// # #[derive(Clone, serde::Serialize)] struct Wreck;
    /// # let mut world = World::new();
    /// # world.spawn((Transform::default(), Health(0)));
    /// world.defer(|world, commands| {
    ///     for (ship, at, health) in world.query::<(Entity, &Transform, &Health)>() {
    ///         if health.0 <= 0 {
    ///             commands.despawn(ship);
    ///             commands.spawn((*at, Wreck));
    ///         }
    ///     }
    /// });
    /// assert_eq!((world.count::<Health>(), world.count::<Wreck>()), (0, 1));
    /// ```
    pub fn defer<R>(&mut self, work: impl FnOnce(&mut World, &mut Commands) -> R) -> R {
        let mut commands = self.spare_commands.pop().unwrap_or_default();
        let result = work(self, &mut commands);
        self.apply(&mut commands);
        self.spare_commands.push(commands);
        result
    }
}

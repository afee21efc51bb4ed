//! Entities, components, queries and snapshots.
//!
//! A [`World`] holds entities, and any type that is `Clone + Serialize + Send` can be a
//! component of one. Iteration order and new entity ids follow from what the world holds, never
//! from how it got there, so a world that is restored from a [`Snapshot`] runs on exactly as the
//! original did. Replay and prediction rest on that.
//!
//! ```
//! use engine_ecs::{Snapshot, Transform, Velocity, World};
//! use glam::vec2;
//!
//! let mut world = World::new();
//! let ship = world.spawn((Transform::default(), Velocity::new(vec2(60.0, 0.0))));
//!
//! let mut before = Snapshot::new();
//! world.save(&mut before);
//! for (transform, velocity) in world.query::<(&mut Transform, &Velocity)>() {
//!     transform.advance(velocity, 0.5);
//! }
//! assert_eq!(world.get::<Transform>(ship), Some(&Transform::at(vec2(30.0, 0.0))));
//!
//! world.restore(&before);
//! assert_eq!(world.get::<Transform>(ship), Some(&Transform::default()));
//! ```

mod bundle;
mod column;
mod commands;
mod component;
mod entity;
mod inspect;
mod mask;
mod module;
mod page;
mod query;
mod registry;
mod shares;
mod singleton;
mod snapshot;
mod transform;
mod world;

pub use bundle::Bundle;
pub use commands::Commands;
pub use component::{Component, Transient};
pub use entity::Entity;
pub use inspect::ComponentView;
pub use module::{EcsConfig, EcsModule, WorldCx};
pub use query::{ColumnMut, ColumnRef, Query, QueryIter, ReadQuery, With, Without};
pub use snapshot::Snapshot;
pub use transform::{Transform, Velocity};
pub use world::World;

/// The names that a game needs.
pub mod prelude {
    pub use crate::{Commands, Entity, Transform, Velocity, With, Without, World, WorldCx};
}

/// Calls a macro for every tuple size from one to sixteen.
macro_rules! for_each_tuple {
    ($apply:ident) => {
        for_each_tuple!($apply: A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l, M m, N n, O o, P p);
    };
    ($apply:ident: $Type:ident $value:ident $(, $Types:ident $values:ident)*) => {
        $apply!($Type $value $(, $Types $values)*);
        for_each_tuple!($apply: $($Types $values),*);
    };
    ($apply:ident:) => {};
}
pub(crate) use for_each_tuple;

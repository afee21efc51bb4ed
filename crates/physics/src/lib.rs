//! Bodies, characters and collision: swept, deterministic, and free of allocation.
//!
//! Everything is a component of the world, so a snapshot holds all of it. [`Physics`] steps a
//! world by itself; [`PhysicsModule`] does so in each tick and fires contact events.
//!
//! ```
//! use engine_ecs::{Transform, Velocity, World};
//! use engine_physics::{Character, Collider, GridCollider, Physics};
//! use glam::vec2;
//!
//! let mut world = World::new();
//! world.spawn((GridCollider::from_rows(&["    #", "#####"], vec2(16.0, 16.0))?,));
//! let body = (Collider::rect(vec2(12.0, 14.0)), Character::platformer());
//! let hero = world.spawn((Transform::at(vec2(8.0, 0.0)), Velocity::new(vec2(90.0, 0.0))));
//! world.insert_all(hero, body);
//!
//! let mut physics = Physics::new();
//! for _ in 0..60 {
//!     physics.step(&mut world, 1.0 / 60.0);
//! }
//! let at_the_wall = |at: &Transform| at.position.abs_diff_eq(vec2(58.0, 9.0), 0.01);
//! assert!(world.get(hero).is_some_and(at_the_wall));
//! assert!(world.get(hero).is_some_and(Character::on_floor));
//! # Ok::<(), engine_physics::PhysicsError>(())
//! ```

#![warn(clippy::disallowed_methods)]

mod body;
mod cast;
mod changes;
mod character;
mod clearance;
mod collider;
mod contact;
mod dynamics;
mod error;
mod grid;
mod lists;
mod module;
mod pairs;
mod piece;
#[cfg(feature = "rigid")]
mod rigid;
mod shape;
mod slim;
mod space;
mod step;

pub use body::{Body, BodyKind, Gravity, Suspended};
pub use cast::{CastFilter, CastHit, Caster, ColliderView, PhysicsWorld};
pub use character::{Character, Surface};
pub use collider::Collider;
pub use contact::{Contact, ContactBegan, ContactEnded};
pub use error::PhysicsError;
pub use grid::{GridCollider, TileShape};
pub use module::{PhysicsConfig, PhysicsCx, PhysicsModule};
#[cfg(feature = "rigid")]
pub use rigid::{Joint, JointKind, Motor, RigidBody};
pub use shape::{ConvexPolygon, Shape};
pub use step::Physics;

/// The names that most games need.
pub mod prelude {
    pub use crate::{
        Body, CastFilter, Character, Collider, ContactBegan, ContactEnded, Gravity, GridCollider,
        Physics, PhysicsCx, PhysicsWorld, Shape, TileShape,
    };
    #[cfg(feature = "rigid")]
    pub use crate::{Joint, JointKind, RigidBody};
}

//! The components that say how an entity moves.

use engine_spatial::Bounded;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BodyKind {
    /// Nothing.
    Static,
    /// Its velocity alone. Nothing stops it, and it pushes and carries others.
    Kinematic,
    /// Its velocity, gravity and what it hits. Collisions never turn it.
    #[default]
    Dynamic,
}

/// Makes an entity a body of some kind; dynamic unless set.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Body {
    /// What moves it. The other fields matter only to a dynamic body.
    pub kind: BodyKind,
    /// 1 unless set: a crate that a character pushes with ease.
    pub mass: f32,
    /// Multiplies gravity.
    pub gravity_scale: f32,
    /// Drag: about the share of its speed that it loses in a second.
    pub damping: f32,
}

impl Body {
    /// A body of any kind.
    pub const fn new(kind: BodyKind) -> Self {
        Self { kind, mass: 1.0, gravity_scale: 1.0, damping: 0.0 }
    }

    /// A body that falls, slides and bounces.
    pub const fn dynamic() -> Self {
        Self::new(BodyKind::Dynamic)
    }

    /// A body that follows its velocity through everything.
    pub const fn kinematic() -> Self {
        Self::new(BodyKind::Kinematic)
    }

    /// A static body, which ignores its velocity.
    pub const fn fixed() -> Self {
        Self::new(BodyKind::Static)
    }

    /// Sets [`mass`](field@Self::mass).
    #[must_use]
    pub const fn mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// Sets [`gravity_scale`](field@Self::gravity_scale).
    #[must_use]
    pub const fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// Sets [`damping`](field@Self::damping).
    #[must_use]
    pub const fn damping(self, damping: f32) -> Self {
        Self { damping, ..self }
    }

    pub(crate) fn inverse_mass(&self) -> f32 {
        1.0 / if self.mass > 1e-6 { self.mass.at_most(1e12) } else { 1e-6 }
    }

    /// The velocity after `dt` in free flight.
    pub(crate) fn accelerate(&self, velocity: Vec2, gravity: Vec2, dt: f32) -> Vec2 {
        let velocity = velocity + gravity * (self.gravity_scale * dt);
        if self.damping > 0.0 { velocity / (1.0 + self.damping * dt) } else { velocity }
    }
}

impl Default for Body {
    fn default() -> Self {
        Self::dynamic()
    }
}

/// A singleton of the world: the pull on bodies and characters, in pixels a second squared.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gravity(pub Vec2);

impl Default for Gravity {
    fn default() -> Self {
        Self(Vec2::new(0.0, 900.0))
    }
}

/// Takes an entity out of physics: it stands still, nothing meets it, and its contacts wait.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suspended;

/// The same as [`Suspended`], kept by the module on the entities of frozen owners.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Frozen;

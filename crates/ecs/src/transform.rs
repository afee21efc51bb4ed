//! The stock components: where a thing is and how it moves.

use glam::{Affine2, Vec2};
use serde::{Deserialize, Serialize};

/// Where an entity is. y points down, so a positive rotation turns clockwise on screen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Transform {
    /// In pixels.
    pub position: Vec2,
    /// In radians.
    pub rotation: f32,
    /// 1 is the natural size.
    pub scale: Vec2,
}

impl Transform {
    /// At the origin, unturned, at its natural size.
    pub const IDENTITY: Self = Self::at(Vec2::ZERO);

    /// At this position, unturned, at its natural size.
    pub const fn at(position: Vec2) -> Self {
        Self { position, rotation: 0.0, scale: Vec2::ONE }
    }

    /// The same with another rotation.
    #[must_use]
    pub const fn with_rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// The same with another scale.
    #[must_use]
    pub const fn with_scale(self, scale: Vec2) -> Self {
        Self { scale, ..self }
    }

    /// Where its x axis points, with length 1.
    pub fn forward(&self) -> Vec2 {
        Vec2::from_angle(self.rotation)
    }

    /// Moves and turns it for `dt` seconds.
    #[inline]
    pub fn advance(&mut self, velocity: &Velocity, dt: f32) {
        self.position += velocity.linear * dt;
        self.rotation += velocity.angular * dt;
    }

    /// A point of its own space in the space around it: scaled, turned, then moved.
    pub fn transform_point(&self, point: Vec2) -> Vec2 {
        self.position + self.forward().rotate(point * self.scale)
    }

    /// Where a child ends up that has `local` relative to this. Nothing is ever sheared.
    #[must_use]
    pub fn compose(&self, local: &Self) -> Self {
        let mirrored = self.scale.x * self.scale.y < 0.0;
        Self {
            position: self.transform_point(local.position),
            rotation: self.rotation + if mirrored { -local.rotation } else { local.rotation },
            scale: self.scale * local.scale,
        }
    }

    /// The way to `to`, from 0 to 1. It turns the shorter way round.
    #[must_use]
    pub fn lerp(&self, to: &Self, t: f32) -> Self {
        use std::f32::consts::{PI, TAU};
        let turn = (to.rotation - self.rotation + PI).rem_euclid(TAU) - PI;
        Self {
            position: self.position.lerp(to.position, t),
            rotation: self.rotation + turn * t,
            scale: self.scale.lerp(to.scale, t),
        }
    }

    /// The same as a matrix.
    pub fn to_affine(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(self.scale, self.rotation, self.position)
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<Vec2> for Transform {
    fn from(position: Vec2) -> Self {
        Self::at(position)
    }
}

/// How fast an entity moves. It is plain data: physics applies it to bodies, and
/// [`Transform::advance`] to anything else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Velocity {
    /// In pixels a second.
    pub linear: Vec2,
    /// In radians a second.
    pub angular: f32,
}

impl Velocity {
    /// At rest.
    pub const ZERO: Self = Self::new(Vec2::ZERO);

    /// Moving without turning.
    pub const fn new(linear: Vec2) -> Self {
        Self { linear, angular: 0.0 }
    }

    /// The same with another rate of turn.
    #[must_use]
    pub const fn with_angular(self, angular: f32) -> Self {
        Self { angular, ..self }
    }
}

impl From<Vec2> for Velocity {
    fn from(linear: Vec2) -> Self {
        Self::new(linear)
    }
}

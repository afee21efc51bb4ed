//! The component that gives an entity a shape.

use engine_spatial::Rect;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{PhysicsError, Shape};

/// The shape of an entity, placed at its `Transform`. Alone it is static; with a `Velocity` it is
/// kinematic; see also [`Body`](crate::Body) and [`Character`](crate::Character).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Collider {
    /// Its outline; a box of 16 by 16 unless set.
    pub shape: Shape,
    /// From the entity's position to the shape's origin.
    pub offset: Vec2,
    /// One bit for each layer that it is in; the first layer unless set.
    pub layers: u32,
    /// The layers that it meets; all unless set. Two colliders meet if both masks agree.
    pub mask: u32,
    /// Reports contacts and stops nothing.
    pub sensor: bool,
    /// Stops only what lands on it from above.
    pub one_way: bool,
    /// Characters can climb it and stand on its top.
    pub ladder: bool,
    /// 0 is ice; 0.6 unless set. A contact uses the geometric mean of both sides.
    pub friction: f32,
    /// The share of speed kept after an impact, from 0 to 1. A contact uses the greater one.
    pub bounce: f32,
}

impl Collider {
    /// With any shape.
    pub const fn new(shape: Shape) -> Self {
        Self {
            shape,
            offset: Vec2::ZERO,
            layers: 1,
            mask: u32::MAX,
            sensor: false,
            one_way: false,
            ladder: false,
            friction: 0.6,
            bounce: 0.0,
        }
    }

    /// A box of this width and height.
    pub const fn rect(size: Vec2) -> Self {
        Self::new(Shape::Box(size))
    }

    /// A box that covers `area`, measured from the entity's position.
    pub fn covering(area: Rect) -> Self {
        Self::rect(area.size()).offset(area.center())
    }

    /// A circle.
    pub const fn circle(radius: f32) -> Self {
        Self::new(Shape::Circle(radius))
    }

    /// A convex polygon of 3 to 8 corners.
    pub fn polygon(points: &[Vec2]) -> Result<Self, PhysicsError> {
        Shape::polygon(points).map(Self::new)
    }

    /// Sets [`offset`](field@Self::offset).
    #[must_use]
    pub const fn offset(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }

    /// Sets [`layers`](field@Self::layers).
    #[must_use]
    pub const fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Sets [`mask`](field@Self::mask).
    #[must_use]
    pub const fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Makes it a [`sensor`](field@Self::sensor).
    #[must_use]
    pub const fn sensor(self) -> Self {
        Self { sensor: true, ..self }
    }

    /// Makes it [`one_way`](field@Self::one_way).
    #[must_use]
    pub const fn one_way(self) -> Self {
        Self { one_way: true, ..self }
    }

    /// Makes it a [`ladder`](field@Self::ladder).
    #[must_use]
    pub const fn ladder(self) -> Self {
        Self { ladder: true, ..self }
    }

    /// Sets [`friction`](field@Self::friction).
    #[must_use]
    pub const fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Sets [`bounce`](field@Self::bounce).
    #[must_use]
    pub const fn bounce(self, bounce: f32) -> Self {
        Self { bounce, ..self }
    }

    /// The rectangle around it when its entity is at `position`, unturned.
    pub fn bounds(&self, position: Vec2) -> Rect {
        self.shape.bounds().translate(position + self.offset)
    }
}

impl Default for Collider {
    fn default() -> Self {
        Self::rect(Vec2::splat(16.0))
    }
}

//! Joints between rigid bodies.

use engine_ecs::Entity;
use engine_spatial::Bounded;
use glam::Vec2;
use rapier2d::prelude as rapier;
use serde::{Deserialize, Serialize};

use super::mirror::{pose, vector};

/// How a joint lets its two sides move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum JointKind {
    /// The anchors stay together, and the sides turn freely.
    Hinge,
    /// The anchors stay together, and both sides have the same rotation.
    Weld,
    /// `a` slides along this axis of `b`, without turning.
    Slider(Vec2),
    /// The anchors are at most this far apart.
    Rope(f32),
    /// The anchors are drawn toward a distance.
    Spring {
        /// The distance at rest.
        length: f32,
        /// The force for each pixel of stretch.
        stiffness: f32,
        /// The force for each pixel a second of motion.
        damping: f32,
    },
}

/// Drives a hinge or a slider.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Motor {
    /// Of `a` against `b`, in radians or pixels a second.
    pub speed: f32,
    /// The most torque or force that it spends.
    pub max_force: f32,
}

/// A component, on any entity: holds the rigid body `a` to `b`. It does nothing while either is
/// gone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Joint {
    /// What it allows.
    pub kind: JointKind,
    /// The body that is held.
    pub a: Entity,
    /// Where, in the space of `a`.
    pub anchor_a: Vec2,
    /// Any entity with a collider, or `None` for the world itself.
    pub b: Option<Entity>,
    /// Where, in the space of `b`.
    pub anchor_b: Vec2,
    /// The least and greatest angle of a hinge, or position of a slider.
    pub limits: Option<(f32, f32)>,
    /// For a hinge or a slider.
    pub motor: Option<Motor>,
    /// Whether the two sides collide with each other; not unless set.
    pub collide: bool,
}

impl Joint {
    /// Joins a point of one body to a point of another.
    pub const fn new(
        kind: JointKind,
        (a, anchor_a): (Entity, Vec2),
        (b, anchor_b): (Entity, Vec2),
    ) -> Self {
        Self { b: Some(b), ..Self::to_world(kind, (a, anchor_a), anchor_b) }
    }

    /// Joins a point of a body to a point of the world.
    pub const fn to_world(kind: JointKind, (a, anchor_a): (Entity, Vec2), point: Vec2) -> Self {
        Self {
            kind,
            a,
            anchor_a,
            b: None,
            anchor_b: point,
            limits: None,
            motor: None,
            collide: false,
        }
    }

    /// Sets [`limits`](field@Self::limits).
    #[must_use]
    pub const fn limits(self, least: f32, greatest: f32) -> Self {
        Self { limits: Some((least, greatest)), ..self }
    }

    /// Sets [`motor`](field@Self::motor).
    #[must_use]
    pub const fn motor(self, speed: f32, max_force: f32) -> Self {
        Self { motor: Some(Motor { speed, max_force }), ..self }
    }

    /// With `b` as its first body, since rapier measures the second against the first.
    pub(super) fn to_rapier(self) -> rapier::GenericJoint {
        let (mut joint, free_axis): (rapier::GenericJoint, _) = match self.kind {
            JointKind::Hinge => {
                (rapier::RevoluteJoint::new().into(), Some(rapier::JointAxis::AngX))
            }
            JointKind::Weld => (rapier::FixedJoint::new().into(), None),
            JointKind::Slider(_) => {
                (rapier::PrismaticJoint::new(vector(Vec2::X)).into(), Some(rapier::JointAxis::LinX))
            }
            JointKind::Rope(length) => (rapier::RopeJoint::new(length.at_least(1e-3)).into(), None),
            JointKind::Spring { length, stiffness, damping } => {
                (rapier::SpringJoint::new(length, stiffness, damping).into(), None)
            }
        };
        let angle = if let JointKind::Slider(axis) = self.kind { axis.to_angle() } else { 0.0 };
        joint
            .set_local_frame1(pose(self.anchor_b, angle))
            .set_local_frame2(pose(self.anchor_a, angle));
        joint.set_contacts_enabled(self.collide);
        if let Some((axis, (least, greatest))) = free_axis.zip(self.limits) {
            joint.set_limits(axis, [least.at_most(greatest), greatest.at_least(least)]);
        }
        if let Some((axis, motor)) = free_axis.zip(self.motor) {
            // So stiff that only `max_force` holds it back.
            joint
                .set_motor_velocity(axis, motor.speed, 1e4)
                .set_motor_max_force(axis, motor.max_force.abs());
        }
        joint
    }
}

//! Bodies that spin, and joints, from rapier.
//!
//! Rapier keeps a mirror of the colliders that its bodies may meet, and moves those bodies before
//! the rest of the step. The rest then treats them as kinematic.

mod joint;
mod mirror;

use engine_ecs::{Entity, Transform, Velocity, World};
use glam::Vec2;
use serde::{Deserialize, Serialize};

pub use self::joint::{Joint, JointKind, Motor};
use self::mirror::Mirror;
use crate::Collider;
use crate::contact::Contact;
use crate::piece::{Awake, Piece};
use crate::space::Space;
use crate::step::{add_velocities, motions};

/// Nearer than this, in pixels, rapier has a contact; deeper than this, a body has sunk in.
const SINKING: f32 = 0.5;

/// Makes an entity with a [`Collider`] a body that tumbles and rolls, and that
/// a [`Joint`] can hold. Use it in place of a [`Body`](crate::Body).
///
/// While there is one, steps and snapshots allocate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RigidBody {
    /// Spread evenly over its shape; 1 unless set.
    pub mass: f32,
    /// Multiplies gravity.
    pub gravity_scale: f32,
    /// Drag: about the share of its speed that it loses in a second.
    pub damping: f32,
    /// The same for its spin.
    pub angular_damping: f32,
    /// Swept against other rigid bodies too, so that it cannot pass through one.
    pub bullet: bool,
}

impl RigidBody {
    /// With a mass of 1 and no drag.
    pub const fn new() -> Self {
        Self { mass: 1.0, gravity_scale: 1.0, damping: 0.0, angular_damping: 0.0, bullet: false }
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

    /// Sets [`damping`](field@Self::damping) and [`angular_damping`](Self::angular_damping).
    #[must_use]
    pub const fn damping(self, damping: f32, angular_damping: f32) -> Self {
        Self { damping, angular_damping, ..self }
    }

    /// Makes it a [`bullet`](field@Self::bullet).
    #[must_use]
    pub const fn bullet(self) -> Self {
        Self { bullet: true, ..self }
    }
}

impl Default for RigidBody {
    fn default() -> Self {
        Self::new()
    }
}

/// Moves the rigid bodies, and leaves their pieces at the start of that move, as kinematic ones.
pub(crate) fn step(
    world: &mut World,
    space: &mut Space,
    found: &mut Vec<Contact>,
    gravity: Vec2,
    dt: f32,
) {
    if world.count::<RigidBody>() == 0 {
        world.remove_singleton::<Mirror>();
        return;
    }
    for (entity, _, _) in world.read::<(Entity, &RigidBody, Awake)>() {
        if let Some(at) = space.find(entity).filter(|&at| !space.pieces[at].role.yields()) {
            space.pieces[at].rigid = true;
        }
    }
    space.build_index();
    world.as_owner(None, |world| {
        world.with_singleton(|world, mirror: &mut Mirror| {
            mirror.step(world, space, found, gravity, dt);
            for at in 0..space.pieces.len() {
                if !space.pieces[at].rigid {
                    continue;
                }
                let start = space.pieces.whole(at);
                type Parts<'a> = (&'a mut Transform, &'a mut Velocity, &'a Collider, &'a RigidBody);
                let Some((transform, velocity, collider, body)) =
                    world.query_one::<Parts>(start.entity)
                else {
                    continue;
                };
                mirror.read_back(start.entity, transform, velocity);
                let end = Piece::new(
                    start.entity,
                    start.role,
                    collider,
                    transform.position,
                    transform.rotation,
                );
                let motion = end.position - start.position;
                let share = free_share(space, &start, &end, body.bullet);
                transform.position -= motion * (1.0 - share);
                let velocity = motion * (share / dt);
                space.pieces.set(at, &Piece { shape: end.shape, velocity, ..start });
            }
        });
    });
    space.forget_reaches();
    space.file(|piece| motions(piece, dt));
}

/// How much of a move lies before the first surface that it would sink into or pass. Rapier's own
/// sweep would stop a body at each join of a tiled floor.
fn free_share(space: &Space, start: &Piece, end: &Piece, bullet: bool) -> f32 {
    let motion = end.position - start.position;
    let mut first = (f32::INFINITY, 1.0);
    space.each_in(start.swept_bounds(motion), |other, _| {
        if !start.meets(other) || !start.is_rigid_with(other) || (other.rigid && !bullet) {
            return;
        }
        let Some(hit) = start.clearance(other).enter(motion, SINKING) else { return };
        let front =
            |piece: &Piece| hit.normal.dot(piece.shape.extreme_point(-hit.normal, Vec2::ZERO));
        // A body that turns as it moves may clear the surface after all.
        let end_gap = hit.gap + hit.normal.dot(motion) + front(end) - front(start);
        let is_open = other.one_way && hit.normal.y > -0.5;
        if hit.gap > SINKING && end_gap < -SINKING && !is_open && hit.order < first.0 {
            first = (hit.order, hit.time);
        }
    });
    first.1
}

pub(crate) fn prepare(world: &mut World) {
    add_velocities::<RigidBody>(world, |_| true);
}

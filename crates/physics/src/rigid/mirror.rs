//! Rapier's copy of the world.

use std::collections::{BTreeMap, BTreeSet};

use engine_ecs::{Entity, Transform, Velocity, World};
use engine_spatial::Bounded;
use glam::{IVec2, Vec2};
use rapier2d::prelude as rapier;
use serde::{Serialize, Serializer};

use super::{Joint, RigidBody};
use crate::contact::Contact;
use crate::piece::{Piece, Role};
use crate::space::Space;
use crate::{Collider, GridCollider, Shape};

/// The pixels that stand for a metre in rapier's tolerances.
const METRE: f32 = 32.0;
/// Rapier lets resting bodies hover or sink by about this much.
const TOUCHING: f32 = 0.25;
const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

pub(super) fn vector(value: Vec2) -> rapier::Vector {
    value.to_array().into()
}

pub(super) fn pose(position: Vec2, angle: f32) -> rapier::Pose {
    rapier::Pose::new(vector(position), angle)
}

fn parameters(dt: f32) -> rapier::IntegrationParameters {
    let mut parameters = rapier::IntegrationParameters {
        dt,
        length_unit: METRE,
        // The caller sweeps.
        max_ccd_substeps: 0,
        // A contact that is kept from an earlier step would escape the test for buried sides.
        contact_recycling: false,
        // Under a game's strong gravity, the defaults let a stack sag by whole pixels.
        num_solver_iterations: 8,
        normalized_allowed_linear_error: 0.001,
        warmstart_joints: true,
        ..Default::default()
    };
    parameters.contact_softness.natural_frequency = 120.0;
    parameters.static_contact_softness.natural_frequency = 120.0;
    parameters
}

/// An entity, and for a tile its cell and which of that cell's colliders it is.
type Key = (u64, [i32; 2], u32);

fn key_of(entity: Entity) -> Key {
    (entity.to_bits(), [0; 2], 0)
}

/// All that a rapier body is made from; when any of it changes, it is made anew.
#[derive(Clone, Copy, PartialEq)]
struct Recipe {
    collider: Collider,
    rigid: Option<RigidBody>,
    fixed: bool,
}

#[derive(Clone, Copy)]
struct Twin {
    recipe: Recipe,
    body: rapier::RigidBodyHandle,
    /// As last exchanged, to tell when the game has changed them.
    state: Option<(Transform, Velocity)>,
}

/// What the mirror should hold in this step.
struct Wanted {
    piece: Piece,
    recipe: Recipe,
    state: (Transform, Velocity),
    /// For each of `SIDES`, whether this full tile has another there.
    buried: [bool; 4],
}

type Ends = [rapier::RigidBodyHandle; 2];

/// A singleton of the world, so that snapshots hold rapier's state too.
#[derive(Default)]
pub(super) struct Mirror {
    rapier: Box<rapier::PhysicsWorld>,
    twins: BTreeMap<Key, Twin>,
    joints: BTreeMap<u64, (Joint, Ends, rapier::ImpulseJointHandle)>,
    /// What joints to the world hold on to.
    ground: Option<rapier::RigidBodyHandle>,
}

impl Clone for Mirror {
    fn clone(&self) -> Self {
        let from = &self.rapier;
        let rapier = Box::new(rapier::PhysicsWorld {
            islands: from.islands.clone(),
            broad_phase: from.broad_phase.clone(),
            narrow_phase: from.narrow_phase.clone(),
            bodies: from.bodies.clone(),
            colliders: from.colliders.clone(),
            impulse_joints: from.impulse_joints.clone(),
            ccd_solver: from.ccd_solver.clone(),
            ..rapier::PhysicsWorld::default()
        });
        Self { rapier, twins: self.twins.clone(), joints: self.joints.clone(), ground: self.ground }
    }
}

/// Rapier's state reaches the hash through the transforms and velocities that it writes.
impl Serialize for Mirror {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.twins.len() as u64, self.joints.len() as u64).serialize(serializer)
    }
}

impl Mirror {
    pub(super) fn step(
        &mut self,
        world: &World,
        space: &Space,
        found: &mut Vec<Contact>,
        gravity: Vec2,
        dt: f32,
    ) {
        let wanted = wanted(world, space, dt);
        self.follow_colliders(&wanted);
        self.follow_joints(world);
        let owners = wanted.iter().filter_map(|(key, wanted)| {
            let collider = self.rapier.bodies[self.twins.get(key)?.body].colliders().first()?;
            Some((collider.into_raw_parts(), wanted))
        });
        let surfaces = Surfaces { owners: owners.collect(), dt };
        self.rapier.gravity = vector(gravity);
        self.rapier.integration_parameters = parameters(dt);
        self.rapier.step_with_events(&surfaces, &());

        for pair in self.rapier.narrow_phase.contact_pairs() {
            let Some((a, b)) = surfaces.owner(pair.collider1).zip(surfaces.owner(pair.collider2))
            else {
                continue;
            };
            let pressed = pair.total_impulse_magnitude() > 0.0;
            for manifold in pair.solver_manifolds() {
                if manifold
                    .data
                    .solver_contacts
                    .iter()
                    .any(|point| pressed || point.dist < TOUCHING)
                {
                    let normal = Vec2::from(manifold.data.normal.to_array());
                    let (a, b, normal) =
                        if a.piece.rigid { (a, b, -normal) } else { (b, a, normal) };
                    let speed = normal.dot(b.state.1.linear - a.state.1.linear);
                    found.push(Contact::new(&a.piece, &b.piece, normal, speed, 0.0));
                }
            }
        }
    }

    pub(super) fn read_back(
        &mut self,
        entity: Entity,
        transform: &mut Transform,
        velocity: &mut Velocity,
    ) {
        let Some(twin) = self.twins.get_mut(&key_of(entity)) else { return };
        let body = &self.rapier.bodies[twin.body];
        transform.position = body.translation().to_array().into();
        transform.rotation = Vec2::new(body.rotation().re, body.rotation().im).to_angle();
        *velocity = Velocity::new(body.linvel().to_array().into()).with_angular(body.angvel());
        twin.state = Some((*transform, *velocity));
    }

    fn follow_colliders(&mut self, wanted: &BTreeMap<Key, Wanted>) {
        self.twins.retain(|key, twin| {
            let stays = wanted.get(key).is_some_and(|wanted| wanted.recipe == twin.recipe);
            if !stays {
                self.rapier.remove_body(twin.body);
            }
            stays
        });
        for (&key, &Wanted { recipe, state, .. }) in wanted {
            let twin = self.twins.entry(key).or_insert_with(|| {
                let (body, _) = self.rapier.insert(recipe.body(), recipe.collider());
                Twin { recipe, body, state: None }
            });
            let known = twin.state.replace(state);
            let (transform, velocity) = state;
            if known.is_none_or(|known| known.0 != transform) {
                self.rapier.bodies[twin.body]
                    .set_position(pose(transform.position, transform.rotation), true);
            }
            if known.is_none_or(|known| known.1 != velocity) {
                self.rapier.bodies[twin.body].set_linvel(vector(velocity.linear), true);
                self.rapier.bodies[twin.body].set_angvel(velocity.angular, true);
            }
        }
    }

    fn follow_joints(&mut self, world: &World) {
        let ground = *self
            .ground
            .get_or_insert_with(|| self.rapier.insert_body(rapier::RigidBodyBuilder::fixed()));
        let mut gone = std::mem::take(&mut self.joints);
        for (entity, &joint) in world.read::<(Entity, &Joint)>() {
            let body = |entity: Entity| self.twins.get(&key_of(entity)).map(|twin| twin.body);
            let Some(ends) = joint.b.map_or(Some(ground), body).zip(body(joint.a)).map(Ends::from)
            else {
                continue;
            };
            if ends[0] == ends[1] {
                continue;
            }
            let known = gone.get(&entity.to_bits()).filter(|known| known.1 == ends).copied();
            let handle = match known {
                Some((before, _, handle)) => {
                    gone.remove(&entity.to_bits());
                    if before != joint
                        && let Some(live) = self.rapier.impulse_joints.get_mut(handle, true)
                    {
                        live.data = joint.to_rapier();
                    }
                    handle
                }
                None => self.rapier.insert_impulse_joint(ends[0], ends[1], joint.to_rapier()),
            };
            self.joints.insert(entity.to_bits(), (joint, ends, handle));
        }
        for (_, _, handle) in gone.into_values() {
            self.rapier.remove_impulse_joint(handle);
        }
    }
}

/// Every entity's collider that is solid or may hold a joint, and the tiles near rigid bodies.
fn wanted(world: &World, space: &Space, dt: f32) -> BTreeMap<Key, Wanted> {
    let mut all = BTreeMap::new();
    let held: BTreeSet<Entity> = world.iter::<Joint>().filter_map(|joint| joint.b).collect();
    let pieces = (0..space.pieces.len()).map(|at| space.pieces.whole(at));
    for piece in pieces.filter(|piece| piece.rigid || !piece.sensor || held.contains(&piece.entity))
    {
        let Some((&transform, &collider)) = world.read_one::<(&Transform, &Collider)>(piece.entity)
        else {
            continue;
        };
        let angular = world.get::<Velocity>(piece.entity).map_or(0.0, |velocity| velocity.angular);
        if !piece.bounds().size().is_finite() || !angular.is_finite() {
            continue;
        }
        // Whatever can be stopped has not moved yet, and is a wall to rigid bodies.
        let state = match piece.role {
            Role::Static => (transform, Velocity::ZERO),
            Role::Kinematic => (transform, Velocity::new(piece.velocity).with_angular(angular)),
            _ => (transform.with_rotation(0.0), Velocity::ZERO),
        };
        let rigid = world.get::<RigidBody>(piece.entity).copied().filter(|_| piece.rigid);
        let recipe = Recipe { collider, rigid, fixed: piece.role == Role::Static };
        all.insert(key_of(piece.entity), Wanted { piece, recipe, state, buried: [false; 4] });
        if piece.rigid {
            // A blow may send it anywhere.
            let reach = piece.swept_bounds(piece.velocity * dt).expand(METRE);
            want_tiles(world, space, reach, &mut all);
        }
    }
    all
}

fn want_tiles(
    world: &World,
    space: &Space,
    area: engine_spatial::Rect,
    all: &mut BTreeMap<Key, Wanted>,
) {
    let mut last: Key = (0, [0; 2], 0);
    space.each_tile(area, |&piece| {
        let Some((cell, grid)) = piece.cell().zip(world.get::<GridCollider>(piece.entity)) else {
            return;
        };
        let (entity, place) = (piece.entity.to_bits(), cell.to_array());
        last = (entity, place, if (last.0, last.1) == (entity, place) { last.2 + 1 } else { 1 });
        if piece.sensor {
            return;
        }
        all.entry(last).or_insert_with(|| {
            let Piece { shape, layers, mask, friction, bounce, .. } = piece;
            let collider =
                Collider::new(shape).layers(layers).mask(mask).friction(friction).bounce(bounce);
            let fills = |other: &Collider| {
                (other.shape, other.layers, other.mask)
                    == (Shape::Box(grid.cell_size()), layers, mask)
                    && !(other.sensor || other.one_way || other.ladder)
            };
            let is_full = |cell: IVec2| grid.colliders(grid.get(cell)).iter().any(fills);
            Wanted {
                piece,
                recipe: Recipe { collider, rigid: None, fixed: true },
                state: (Transform::at(piece.position), Velocity::ZERO),
                buried: SIDES.map(|side| is_full(cell) && is_full(cell.saturating_add(side))),
            }
        });
    });
}

impl Recipe {
    fn body(&self) -> rapier::RigidBodyBuilder {
        match self.rigid {
            Some(rigid) => rapier::RigidBodyBuilder::dynamic()
                .gravity_scale(rigid.gravity_scale)
                .linear_damping(rigid.damping.at_least(0.0))
                .angular_damping(rigid.angular_damping.at_least(0.0))
                .can_sleep(false),
            None if self.fixed => rapier::RigidBodyBuilder::fixed(),
            None => rapier::RigidBodyBuilder::kinematic_velocity_based(),
        }
    }

    fn collider(&self) -> rapier::ColliderBuilder {
        let Collider { shape, offset, layers, mask, sensor, friction, bounce, .. } = self.collider;
        let half = (shape.bounds().size() * 0.5).max(Vec2::splat(0.01));
        let builder = match shape {
            Shape::Circle(_) => Some(rapier::ColliderBuilder::ball(half.x)),
            Shape::Polygon(polygon) => rapier::ColliderBuilder::convex_polyline(
                polygon.points().iter().copied().map(vector).collect(),
            ),
            Shape::Box(_) => None,
        };
        let [layers, mask] =
            [layers, if sensor { 0 } else { mask }].map(rapier::Group::from_bits_retain);
        builder
            .unwrap_or_else(|| rapier::ColliderBuilder::cuboid(half.x, half.y))
            .translation(vector(offset))
            .mass(self.rigid.map_or(1.0, |rigid| rigid.mass.at_least(1e-6)))
            .friction(friction.at_least(0.0))
            .friction_combine_rule(rapier::CoefficientCombineRule::GeometricMean)
            .restitution(bounce.at_least(0.0))
            .restitution_combine_rule(rapier::CoefficientCombineRule::Max)
            .collision_groups(rapier::InteractionGroups::new(
                layers,
                mask,
                rapier::InteractionTestMode::And,
            ))
            .active_hooks(
                rapier::ActiveHooks::MODIFY_SOLVER_CONTACTS
                    | rapier::ActiveHooks::FILTER_CONTACT_PAIRS,
            )
    }
}

/// Tells rapier which sides of a collider are real.
struct Surfaces<'a> {
    owners: BTreeMap<(u32, u32), &'a Wanted>,
    dt: f32,
}

impl Surfaces<'_> {
    fn owner(&self, collider: rapier::ColliderHandle) -> Option<&Wanted> {
        self.owners.get(&collider.into_raw_parts()).copied()
    }

    /// Whether `floor` is one-way and `body` began the step below its top.
    fn lets_through(&self, floor: &Piece, body: &Piece) -> bool {
        let near = body.clearance(floor).separation();
        let sunk = 1.0 + (body.velocity - floor.velocity).y.at_least(0.0) * self.dt;
        floor.one_way && body.rigid && (near.normal.y > -0.5 || near.gap < -sunk)
    }
}

impl rapier::PhysicsHooks for Surfaces<'_> {
    fn filter_contact_pair(
        &self,
        context: &rapier::PairFilterContext,
    ) -> Option<rapier::SolverFlags> {
        let (a, b) = (&self.owner(context.collider1)?.piece, &self.owner(context.collider2)?.piece);
        let passes =
            (a.one_way && self.lets_through(a, b)) || (b.one_way && self.lets_through(b, a));
        (!passes).then(rapier::SolverFlags::default)
    }

    fn modify_solver_contacts(&self, context: &mut rapier::ContactModificationContext) {
        let sides = [(self.owner(context.collider1), 1.0), (self.owner(context.collider2), -1.0)];
        let Some(contacts) = context.rigid_mut() else { return };
        let normal = Vec2::from(contacts.normal.to_array());
        let is_hidden = |(owner, sign): (Option<&Wanted>, f32)| {
            let faces =
                |(buried, side): (bool, IVec2)| buried && side.as_vec2().dot(normal * sign) > 0.01;
            owner.is_some_and(|owner| owner.buried.into_iter().zip(SIDES).any(faces))
        };
        if sides.into_iter().any(is_hidden) {
            contacts.solver_contacts.clear();
        }
    }
}

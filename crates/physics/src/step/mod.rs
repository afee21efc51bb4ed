//! One step of the simulation.

use engine_ecs::{Entity, Transform, Velocity, Without, World};
use engine_spatial::{Bounded, Rect, SpatialIndex};
use glam::Vec2;

use crate::body::Frozen;
use crate::changes::Changes;
use crate::character::{Push, Walker};
use crate::contact::Contacts;
use crate::dynamics::{Solver, leeway};
use crate::lists::{BATCH, reserve_total};
use crate::piece::{Awake, PlacedGrid, Role, each_source};
use crate::slim::{Slim, grown};
use crate::space::Space;
use crate::{Body, BodyKind, Caster, Character, Collider, Contact, Gravity, Suspended};

/// Room for this many contacts is made for each entity of the world's capacity.
const CONTACTS_PER_ENTITY: usize = 4;
/// And for this many pairs that are near each other, for each contact.
const PAIRS_PER_CONTACT: usize = 2;
/// Covers what a step may add to a character's own motion, such as a step up.
const CHARACTER_REACH: f32 = 8.0;

/// Steps a world. It holds only working memory: all that lasts is in the world, so a restored
/// snapshot goes on exactly as the original did.
#[derive(Debug)]
pub struct Physics {
    pub(crate) gravity: Gravity,
    space: Space,
    solver: Solver,
    changes: Changes,
    /// The pieces that are characters.
    characters: Vec<usize>,
    entity_capacity: usize,
    contact_capacity: usize,
}

impl Physics {
    /// With the default [`Gravity`] and index cells of 32 pixels.
    pub fn new() -> Self {
        Self {
            gravity: Gravity::default(),
            space: Space::new(32.0),
            solver: Solver::default(),
            changes: Changes::default(),
            characters: Vec::new(),
            entity_capacity: 0,
            contact_capacity: 0,
        }
    }

    /// Sets the gravity of a world that has no [`Gravity`] singleton.
    #[must_use]
    pub fn with_gravity(self, gravity: Vec2) -> Self {
        Self { gravity: Gravity(gravity), ..self }
    }

    /// The pull that is used while the world has no [`Gravity`] singleton.
    pub fn gravity(&self) -> Vec2 {
        self.gravity.0
    }

    /// Sets the size of the index's cells, at best about that of a moving collider and its path.
    #[must_use]
    pub fn with_cell_size(self, cell_size: f32) -> Self {
        Self { space: Space::new(cell_size), entity_capacity: 0, ..self }
    }

    /// Makes room for this many contacts, where four for each entity are too few.
    pub fn reserve_contacts(&mut self, contacts: usize) {
        self.contact_capacity = self.contact_capacity.max(contacts);
        self.entity_capacity = 0;
    }

    /// The contacts that began in the last step, in the order of impact.
    pub fn began(&self) -> &[Contact] {
        &self.changes.began
    }

    /// The contacts that ended in the last step.
    pub fn ended(&self) -> &[Contact] {
        &self.changes.ended
    }

    /// Visits the index's cells that hold colliders, for a debug view.
    pub fn index_cells(&self, visit: impl FnMut(Rect)) {
        self.space.index.cells(visit);
    }

    /// Indexes the world as it is now, so that each of many casts costs little.
    pub fn caster<'a>(&'a mut self, world: &'a World) -> Caster<'a> {
        self.space.clear();
        each_source(world, |source| _ = self.space.pieces.add(&source));
        self.space.file(|_| Rect::ZERO);
        self.space.build_index();
        Caster::indexed(world, &self.space)
    }

    /// Advances the world by `dt` seconds.
    pub fn step(&mut self, world: &mut World, dt: f32) {
        self.changes.began.clear();
        self.changes.ended.clear();
        if !(dt > 0.0 && dt.is_finite()) {
            return;
        }
        self.prepare(world);
        let gravity = world.singleton::<Gravity>().unwrap_or(&self.gravity).0;
        world.with_singleton(|world, contacts: &mut Contacts| {
            #[cfg(feature = "rigid")]
            crate::rigid::prepare(world);
            self.gather(world, gravity, dt);
            #[cfg(feature = "rigid")]
            crate::rigid::step(world, &mut self.space, &mut self.changes.found, gravity, dt);
            self.advance(world, contacts, dt);
            self.write_back(world, gravity, dt);

            self.changes.detect(&self.space, dt);
            let any_wait = world.count::<Suspended>() + world.count::<Frozen>() > 0;
            let waits =
                |entity: Entity| world.has::<Suspended>(entity) || world.has::<Frozen>(entity);
            self.changes.commit(contacts, |&Contact { a, b, .. }| {
                any_wait && (waits(a) || waits(b)) && world.contains(a) && world.contains(b)
            });
        });
        // A grid that is shared would be copied at its next change.
        self.space.grids.clear();
    }

    /// Takes all the memory that a world of this capacity needs; gives the room for contacts.
    pub(crate) fn prepare(&mut self, world: &mut World) -> usize {
        let entities = world.capacity().max(world.len().next_power_of_two() / 2).max(64);
        if entities > self.entity_capacity {
            self.entity_capacity = entities;
            self.contact_capacity = self.contact_capacity.max(CONTACTS_PER_ENTITY * entities);

            reserve_total(&mut self.characters, entities);
            let pairs = PAIRS_PER_CONTACT * self.contact_capacity;
            self.space.reserve(entities, pairs);
            self.solver.reserve(entities, self.contact_capacity, pairs);
        }
        // Every time, since one of these lists changes places with the world's.
        self.changes.reserve(self.contact_capacity);
        world.as_owner(None, |world| {
            world.singleton_or_default::<Contacts>().reserve(self.contact_capacity);
        });
        self.contact_capacity
    }

    fn gather(&mut self, world: &mut World, gravity: Vec2, dt: f32) {
        add_velocities::<Body>(world, |body| body.kind != BodyKind::Static);
        add_velocities::<Character>(world, |_| true);
        let Self { space, solver, characters, .. } = self;
        space.clear();
        solver.begin(gravity);
        characters.clear();
        space.grids.extend(PlacedGrid::all(world));
        let pull = gravity.length();
        each_source(world, |mut source| {
            let (at, velocity) = (space.pieces.len(), source.velocity);
            let body = source.body.filter(|_| source.role == Role::Dynamic);
            let velocity = match (body, source.character) {
                (Some(body), _) => body.accelerate(velocity, gravity, dt),
                (_, Some(character)) => character.accelerate(velocity, gravity, dt),
                _ => velocity,
            };
            source.velocity = if velocity.is_finite() { velocity } else { Vec2::ZERO };
            if !space.pieces.add(&source) {
                return;
            }
            if let Some(body) = body {
                solver.add(at, body.inverse_mass(), pull * body.gravity_scale.abs() * dt);
            } else if source.character.is_some() {
                characters.push(at);
            }
            // While they are still in the cache.
            if at % (4 * BATCH) == 0 {
                space.file(|piece| motions(piece, dt));
            }
        });
        space.file(|piece| motions(piece, dt));
    }

    /// Moves bodies, then what is kinematic, then characters, who see where the others ended.
    fn advance(&mut self, world: &mut World, contacts: &mut Contacts, dt: f32) {
        self.space.build_index();
        self.push_bodies(world, dt);
        let Self { space, solver, changes, .. } = self;
        space.pairs.list(&space.pieces, &space.index, dt);
        solver.step(space, &mut contacts.impulses, &mut changes.found, dt);
        if !self.characters.is_empty() {
            // Otherwise this waits for `write_back`, which saves a pass.
            space.pieces.iter_mut().for_each(|piece| piece.coast(dt));
        }
        for &at in &self.characters {
            let piece = space.pieces.whole(at);
            let Some(character) = world.get_mut::<Character>(piece.entity) else { continue };
            let end = Walker::new(space, character, piece, &mut changes.found, dt).run();
            space.pieces.set(at, &end);
            space.widen(at, end.swept_bounds(-end.moved));
            space.pairs.stir(at);
        }
        if solver.len() + self.characters.len() > 0 {
            space.pairs.review(&space.pieces);
        }
    }

    fn push_bodies(&mut self, world: &mut World, dt: f32) {
        for &at in &self.characters {
            let piece = &self.space.pieces.whole(at);
            let Some(character) = world.get::<Character>(piece.entity) else { continue };
            let Some((at, push)) = character.push(&self.space, piece, dt) else { continue };
            let (body, impulse) = (&mut self.space.pieces[at], character.push_force * dt);
            let speed_up = |velocity: &mut Vec2, inverse_mass: f32| match push {
                Push::Along { way, speed } => {
                    *velocity += way
                        * (speed - velocity.dot(way)).at_most(impulse * inverse_mass).at_least(0.0)
                }
                Push::IntoHole(_) => velocity.x = 0.0,
            };
            if let Push::IntoHole(offset) = push {
                body.advance(offset);
            }
            if let Some(inverse_mass) = world.get(body.entity).map(Body::inverse_mass) {
                speed_up(&mut body.velocity, inverse_mass);
            }
            #[cfg(feature = "rigid")]
            if let Some((rigid, velocity)) =
                world.query_one::<(&crate::RigidBody, &mut Velocity)>(body.entity)
            {
                speed_up(&mut velocity.linear, 1.0 / rigid.mass.at_least(1e-6));
            }
            let room = leeway(body.velocity * dt);
            self.space.widen(at, grown(self.space.pieces.padded_bounds(at), room));
        }
    }

    fn write_back(&mut self, world: &mut World, gravity: Vec2, dt: f32) {
        let mut pieces = self.space.pieces.iter_mut().peekable();
        world.query::<(Entity, &mut Transform, &mut Velocity, &Collider, Awake)>().for_each(
            |(entity, transform, velocity, collider, _)| {
                while pieces.next_if(|piece| piece.entity.index() < entity.index()).is_some() {}
                let Some(piece) = pieces.next_if(|piece| piece.entity == entity) else { return };
                piece.coast(dt);
                match piece.role {
                    Role::Static => return,
                    _ if piece.rigid => return,
                    Role::Kinematic => transform.position += piece.moved,
                    // Most colliders need not be fetched from memory a second time.
                    _ if !piece.has_offset => transform.position = piece.position,
                    _ => transform.position = piece.position - collider.offset,
                }
                transform.rotation += velocity.angular * dt;
                velocity.linear = piece.velocity;
            },
        );
        // With no collider, there is nothing to stop them.
        type Kind<'a> = (Option<&'a Body>, Option<&'a Character>, Without<Collider>);
        if world.count::<Body>() + world.count::<Character>()
            > self.solver.len() + self.characters.len()
        {
            for (transform, velocity, (body, character, ()), _) in
                world.query::<(&mut Transform, &mut Velocity, Kind, Awake)>()
            {
                velocity.linear = match (character, body) {
                    (Some(character), _) => character.accelerate(velocity.linear, gravity, dt),
                    (_, Some(body)) if body.kind == BodyKind::Dynamic => {
                        body.accelerate(velocity.linear, gravity, dt)
                    }
                    (_, Some(body)) if body.kind == BodyKind::Kinematic => velocity.linear,
                    _ => continue,
                };
                transform.advance(velocity, dt);
            }
        }
    }
}

impl Default for Physics {
    fn default() -> Self {
        Self::new()
    }
}

/// The motions that a piece's reach allows for at first.
#[inline]
pub(crate) fn motions(piece: &Slim, dt: f32) -> Rect {
    let motion = piece.velocity * dt;
    match piece.role {
        Role::Static | Role::Kinematic => Rect::from_corners(Vec2::ZERO, motion),
        Role::Dynamic => leeway(motion),
        Role::Character { .. } => Rect::from_corners(Vec2::ZERO, motion).expand(CHARACTER_REACH),
    }
}

pub(crate) fn add_velocities<T: engine_ecs::Component>(
    world: &mut World,
    moves: impl Fn(&T) -> bool,
) {
    if world.read::<(&T, Without<Velocity>)>().any(|(part, ())| moves(part)) {
        world.defer(|world, commands| {
            for (entity, part, ()) in world.read::<(Entity, &T, Without<Velocity>)>() {
                if moves(part) {
                    commands.insert(entity, Velocity::ZERO);
                }
            }
        });
    }
}

#[cfg(test)]
mod tests;

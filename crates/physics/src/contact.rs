//! Who touches whom, and when that begins and ends.

use std::ops::Deref;

use engine_ecs::{Component, Entity, World};
use engine_spatial::SpatialIndex;
use glam::{IVec2, Vec2};
use serde::Serialize;

use crate::clearance::{Clearance, SLOP};
use crate::piece::{Piece, Role};
use crate::space::{Space, reserve_total};

/// Two entities that touch or overlap.
///
/// A grid counts as one entity, which is always `b`. It has one contact for each side that is
/// touched (floor, ceiling, left and right) and for each of its sensor shapes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Contact {
    /// One of the two.
    pub a: Entity,
    /// The other.
    pub b: Entity,
    /// The direction from `b` to `a`, with a length of one.
    pub normal: Vec2,
    /// About where they meet.
    pub point: Vec2,
    /// How fast they closed along the normal.
    pub speed: f32,
    /// Whether they pass through each other.
    pub sensor: bool,
    /// The cell, if `b` is a grid.
    pub cell: Option<IVec2>,
    /// Tells a grid's contacts apart.
    part: u32,
    /// How far into the step they met.
    time: f32,
    /// How far apart they rest.
    gap: f32,
}

pub(crate) type ContactKey = (u64, u64, u32);

/// 0 for a floor, 1 for a ceiling, 2 and 3 for walls. A slope of 45 degrees is a floor.
pub(crate) fn side(normal: Vec2) -> u32 {
    if normal.x.abs() < 0.75 { u32::from(normal.y > 0.0) } else { 2 + u32::from(normal.x > 0.0) }
}

impl Contact {
    /// For two pieces where they are now; `normal` points to the first.
    pub(crate) fn new(a: &Piece, b: &Piece, normal: Vec2, speed: f32, time: f32) -> Self {
        let sensor = !a.is_stopped_by(b) && !b.is_stopped_by(a) && !a.is_rigid_with(b);
        let part =
            b.tile.map_or(0, |tile| if sensor { 4 + u32::from(tile.shape) } else { side(normal) });
        let swap = b.tile.is_none() && b.entity.index() < a.entity.index();
        let (a, b, normal) = if swap { (b, a, -normal) } else { (a, b, normal) };
        let on_b = b.position + b.shape.extreme_point(normal, a.position - b.position);
        let point = a.position + a.shape.extreme_point(-normal, on_b - a.position);
        let speed = speed.max(0.0);
        let (a, cell, b) = (a.entity, b.cell(), b.entity);
        Self { a, b, normal, point, speed, sensor, cell, part, time, gap: 0.0 }
    }

    fn key(&self) -> ContactKey {
        (self.a.to_bits(), self.b.to_bits(), self.part)
    }

    /// The other entity, if `entity` is one of the two.
    pub fn other(&self, entity: Entity) -> Option<Entity> {
        [(self.a, self.b), (self.b, self.a)]
            .into_iter()
            .find(|pair| pair.0 == entity)
            .map(|pair| pair.1)
    }

    /// The direction in which `entity` is pushed: up, for one that stands on the other.
    pub fn normal_for(&self, entity: Entity) -> Vec2 {
        if entity == self.b { -self.normal } else { self.normal }
    }

    /// The two entities in this order, if one has an `A` and the other a `B`. Once either has
    /// been despawned it is `None`, so a bullet that meets two enemies at once hits one.
    pub fn between<A: Component, B: Component>(&self, world: &World) -> Option<(Entity, Entity)> {
        [(self.a, self.b), (self.b, self.a)]
            .into_iter()
            .find(|&(a, b)| world.has::<A>(a) && world.has::<B>(b))
    }
}

/// An event: two entities have come into contact. A step's events are in the order of impact.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ContactBegan(pub Contact);

/// An event: two entities have parted, or one has gone. It holds their last contact.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ContactEnded(pub Contact);

impl Deref for ContactBegan {
    type Target = Contact;

    fn deref(&self) -> &Contact {
        &self.0
    }
}

impl Deref for ContactEnded {
    type Target = Contact;

    fn deref(&self) -> &Contact {
        &self.0
    }
}

/// The singleton that holds all that physics carries from one step to the next.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Contacts {
    /// By key.
    pub(crate) touching: Vec<Contact>,
    /// What held each resting contact, by key: the solver's first guess.
    pub(crate) impulses: Vec<(ContactKey, Vec2)>,
}

impl Clone for Contacts {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    /// Takes the capacity too, so that later snapshots need not allocate.
    fn clone_from(&mut self, source: &Self) {
        reserve_total(&mut self.touching, source.touching.capacity());
        reserve_total(&mut self.impulses, source.impulses.capacity());
        self.touching.clone_from(&source.touching);
        self.impulses.clone_from(&source.impulses);
    }
}

/// The contacts found in a step, and how they differ from those before.
#[derive(Debug, Default)]
pub(crate) struct Changes {
    pub(crate) found: Vec<Contact>,
    pub(crate) began: Vec<Contact>,
    pub(crate) ended: Vec<Contact>,
}

impl Changes {
    /// Adds what touches after the move, and what sensors passed through on their way.
    pub(crate) fn detect(&mut self, space: &Space, dt: f32) {
        space.index.pairs(|a, b| {
            let (a, b) = (a.value.min(b.value), a.value.max(b.value));
            self.found.extend(contact(&space.pieces[a as usize], &space.pieces[b as usize], dt));
        });
        if space.grids.is_empty() {
            return;
        }
        for piece in space.pieces.iter().filter(|piece| piece.role != Role::Static || piece.sensor)
        {
            let first = self.found.len();
            space.each_tile(piece.swept_bounds(-piece.moved), |tile| {
                let Some(new) = contact(piece, tile, dt) else { return };
                // Merged at once, so that a large body's many tiles take no room.
                let rank = |contact: &Contact| {
                    (contact.time, contact.gap, contact.point.distance(piece.position))
                };
                match self.found[first..].iter_mut().find(|known| known.key() == new.key()) {
                    Some(known) if rank(&new) < rank(known) => *known = new,
                    Some(_) => {}
                    None => self.found.push(new),
                }
            });
        }
    }

    /// Makes the found contacts current. Those for which `waits` holds stay, with no event.
    pub(crate) fn commit(&mut self, touching: &mut Vec<Contact>, waits: impl Fn(&Contact) -> bool) {
        self.found.extend(touching.iter().filter(|contact| waits(contact)));
        // Of several reports of one contact, the hardest impact tells most.
        self.found.sort_unstable_by(|a, b| {
            let rest = |c: &Contact| {
                [c.time, c.point.x, c.point.y, c.normal.x, c.normal.y].map(f32::to_bits)
            };
            let rest = |c: &Contact| (rest(c), c.cell.map(|cell| cell.to_array()));
            a.key()
                .cmp(&b.key())
                .then_with(|| b.speed.total_cmp(&a.speed).then(rest(a).cmp(&rest(b))))
        });
        self.found.dedup_by_key(|contact| contact.key());
        difference(&self.found, touching, &mut self.began);
        difference(touching, &self.found, &mut self.ended);
        self.began.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(a.key().cmp(&b.key())));
        std::mem::swap(touching, &mut self.found);
        self.found.clear();
    }
}

/// The contacts of one sorted list that another lacks.
fn difference(these: &[Contact], without: &[Contact], result: &mut Vec<Contact>) {
    let mut without = without.iter().map(Contact::key).peekable();
    result.clear();
    result.extend(these.iter().filter(|contact| {
        while without.next_if(|key| *key < contact.key()).is_some() {}
        without.peek() != Some(&contact.key())
    }));
}

fn contact(a: &Piece, b: &Piece, dt: f32) -> Option<Contact> {
    let scenery = |piece: &Piece| piece.role == Role::Static && !piece.sensor;
    if !a.meets(b) || (scenery(a) && scenery(b)) {
        return None;
    }
    if a.is_stopped_by(b) || b.is_stopped_by(a) {
        let (a, b) = if a.is_stopped_by(b) { (a, b) } else { (b, a) };
        let near = a.touch(b)?;
        let speed = near.normal.dot(b.moved - a.moved) / dt;
        return Some(Contact { gap: near.gap, ..Contact::new(a, b, near.normal, speed, 1.0) });
    }
    if a.is_rigid_with(b) {
        return None;
    }
    let motion = a.moved - b.moved;
    let hit =
        Clearance::new(&a.shape, &b.shape, b.position - a.position + motion).enter(motion, SLOP)?;
    let speed = |normal: Vec2| -normal.dot(motion) / dt;
    if hit.order > 0.0 {
        let then = |piece: &Piece| Piece {
            position: piece.position - piece.moved * (1.0 - hit.time),
            ..*piece
        };
        return Some(Contact::new(&then(a), &then(b), hit.normal, speed(hit.normal), hit.time));
    }
    let near = a.clearance(b).separation();
    (near.gap < -SLOP).then(|| Contact::new(a, b, near.normal, speed(near.normal), 0.0))
}

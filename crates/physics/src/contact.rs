//! Who touches whom.

use std::ops::Deref;

use engine_ecs::{Component, Entity, World};
use engine_spatial::Bounded;
use glam::{IVec2, Vec2};
use serde::Serialize;

use crate::lists::{halves, reserve_total};
use crate::piece::Piece;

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
    pub(crate) part: u32,
    /// How far into the step they met.
    pub(crate) time: f32,
    /// How far apart they rest.
    pub(crate) gap: f32,
}

pub(crate) type ContactKey = (Entity, Entity, u32);

/// 0 for a floor, 1 for a ceiling, 2 and 3 for walls. A slope of 45 degrees is a floor.
pub(crate) fn side(normal: Vec2) -> u32 {
    if normal.x.abs() < 0.75 { u32::from(normal.y > 0.0) } else { 2 + u32::from(normal.x > 0.0) }
}

impl Contact {
    /// For two pieces where they are now; `normal` points to the first.
    pub(crate) fn new(a: &Piece, b: &Piece, normal: Vec2, speed: f32, time: f32) -> Self {
        Self::at((a, a.position), (b, b.position), normal, speed, time)
    }

    /// For two pieces at these places.
    pub(crate) fn at(
        first @ (a, _): (&Piece, Vec2),
        second @ (b, _): (&Piece, Vec2),
        normal: Vec2,
        speed: f32,
        time: f32,
    ) -> Self {
        let sensor = !a.is_stopped_by(b) && !b.is_stopped_by(a) && !a.is_rigid_with(b);
        let part =
            b.tile.map_or(0, |tile| if sensor { 4 + u32::from(tile.shape) } else { side(normal) });
        let swap = b.tile.is_none() && b.entity.index() < a.entity.index();
        let ((a, a_at), (b, b_at), normal) =
            if swap { (second, first, -normal) } else { (first, second, normal) };
        let on_b = b_at + b.shape.extreme_point(normal, a_at - b_at);
        let point = a_at + a.shape.extreme_point(-normal, on_b - a_at);
        let speed = speed.at_least(0.0);
        let (a, cell, b) = (a.entity, b.cell(), b.entity);
        Self { a, b, normal, point, speed, sensor, cell, part, time, gap: 0.0 }
    }

    pub(crate) fn key(&self) -> ContactKey {
        (self.a, self.b, self.part)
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
    /// The index of each contact's `b`, joined to its place in `touching`; sorted.
    #[serde(skip)]
    pub(crate) by_b: Vec<u64>,
}

impl Contacts {
    pub(crate) fn reserve(&mut self, contacts: usize) {
        reserve_total(&mut self.touching, contacts);
        reserve_total(&mut self.impulses, contacts);
        reserve_total(&mut self.by_b, contacts);
    }

    pub(crate) fn of(&self, entity: Entity) -> impl Iterator<Item = &Contact> {
        let (touching, index) = (&self.touching, entity.index());
        let as_b = &self.by_b[self.by_b.partition_point(|&key| halves(key).0 < index)..];
        let as_b = as_b.iter().map(|&key| &touching[halves(key).1 as usize]);
        let as_a = &touching[touching.partition_point(|contact| contact.a < entity)..];
        as_b.take_while(move |contact| contact.b.index() == index)
            .filter(move |contact| contact.b == entity)
            .chain(as_a.iter().take_while(move |contact| contact.a == entity))
    }
}

impl Clone for Contacts {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    /// Takes the capacity too, so that later snapshots need not allocate.
    fn clone_from(&mut self, source: &Self) {
        self.reserve(source.touching.capacity().max(source.impulses.capacity()));
        self.by_b.clone_from(&source.by_b);
        self.touching.clone_from(&source.touching);
        self.impulses.clone_from(&source.impulses);
    }
}

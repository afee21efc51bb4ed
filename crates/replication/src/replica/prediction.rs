//! The player's own entities, shown ahead of the server.

use std::collections::VecDeque;

use engine_ecs::{Entity, Transform, Velocity, World};
use engine_events::Events;
use glam::Vec2;

use super::painter::{Painted, Painter, Pose};
use super::scenery::Scenery;
use crate::baseline::Update;
use crate::input::Input;
use crate::record::{Origin, Pool, Record, Ref};
use crate::step::Side;
use crate::value::Sample;
use crate::wire::{FIRST_INPUT, MAX_NUMBERS};
use crate::{NetworkId, Predicted, Protocol, ReplicationError, Step};

/// Inputs that are kept until the server has applied them: over four seconds.
const MAX_PENDING: usize = 256;
const MAX_OWN: usize = 4096;
/// The share of a correction that is still to be shown after a tick.
const SMOOTHING: f32 = 0.85;

#[derive(Clone, Copy, Default)]
struct Own {
    /// The default while it is only predicted; its record's ticks are then input numbers.
    id: NetworkId,
    slot: u32,
    entity: Entity,
    /// None once it has gone.
    record: Ref,
    painted: Painted,
    /// Where the prediction has it, and how far from there it is shown.
    position: Option<Vec2>,
    error: Vec2,
}

pub(super) struct Prediction {
    seat: u8,
    direct: bool,
    own: Vec<Own>,
    /// The inputs up to `newest` that the server has not applied.
    pub(super) pending: VecDeque<Input>,
    pub(super) newest: u64,
    /// The last input that the world here shows.
    predicted: u64,
    /// The latest snapshot's tick and last applied input, and whether it is yet to be used.
    confirmed: (u64, u64),
    has_news: bool,
    pub(super) corrections: u64,
    nursery: World,
    samples: Vec<Sample>,
    draft: Record,
}

impl Prediction {
    pub(super) fn new(protocol: &Protocol, seat: u8, direct: bool) -> Self {
        let (mut nursery, mut draft) = (World::new(), Record::default());
        nursery.reserve::<(Transform, Velocity)>(64);
        protocol.kinds.iter().for_each(|kind| (kind.with.reserve)(&mut nursery, 64));
        draft.lines.reserve(MAX_NUMBERS);
        Self {
            seat,
            direct,
            own: Vec::with_capacity(protocol.entities.min(MAX_OWN)),
            pending: VecDeque::with_capacity(MAX_PENDING + 1),
            newest: FIRST_INPUT,
            predicted: FIRST_INPUT,
            confirmed: (0, FIRST_INPUT),
            has_news: false,
            corrections: 0,
            nursery,
            samples: Vec::with_capacity(MAX_NUMBERS),
            draft,
        }
    }

    pub(super) fn find(&self, id: NetworkId) -> Option<Entity> {
        self.own.iter().find(|own| own.id == id && own.record.is_some()).map(|own| own.entity)
    }

    pub(super) fn push(&mut self, input: Input) {
        self.newest += 1;
        self.pending.push_back(input);
        if self.pending.len() > MAX_PENDING {
            self.pending.pop_front();
        }
    }

    pub(super) fn note(&mut self, update: Update, pool: &mut Pool) -> Result<(), ReplicationError> {
        let Update { slot, record, .. } = update;
        let id = NetworkId::at(slot as usize, pool[record].generation);
        let mut place = None;
        for (index, own) in self.own.iter_mut().enumerate().filter(|(_, own)| own.record.is_some())
        {
            let foreseen = own.slot == 0 && pool[own.record].origin == pool[record].origin;
            if pool[record].is_own() && (own.id == id || foreseen) && place.is_none() {
                place = Some(index);
            } else if own.slot == slot && slot > 0 {
                pool.replace(&mut own.record, Ref::NONE);
            }
        }
        if !pool[record].is_own() {
            return Ok(());
        }
        let index = place.unwrap_or(self.own.len());
        if index >= MAX_OWN {
            return Err(ReplicationError::Malformed);
        }
        self.own.extend(place.is_none().then(Own::default));
        let own = &mut self.own[index];
        own.painted.outdate(&pool[own.record], &pool[record]);
        (own.id, own.slot) = (id, slot);
        let held = pool.hold(record);
        pool.replace(&mut own.record, held);
        Ok(())
    }

    /// After a snapshot's updates. What was foreseen and has not come never happened, or is over.
    pub(super) fn confirm(&mut self, tick: u64, input: u64, pool: &mut Pool) {
        let input = input.clamp(self.confirmed.1, self.newest);
        (self.confirmed, self.has_news) = ((tick, input), true);
        let open = (self.newest - input) as usize;
        self.pending.drain(..self.pending.len().saturating_sub(open));
        for own in self.own.iter_mut().filter(|own| own.slot == 0) {
            if pool[own.record].origin.is_some_and(|origin| origin.input <= input) {
                pool.replace(&mut own.record, Ref::NONE);
            }
        }
    }

    pub(super) fn spawn_and_despawn(&mut self, world: &mut World) {
        self.own.retain_mut(|own| {
            if !own.record.is_some() {
                world.despawn(own.entity);
                return false;
            }
            if own.entity == Entity::NONE {
                own.entity = world.spawn((Predicted,));
            }
            if own.slot > 0 && !world.has::<NetworkId>(own.entity) {
                world.insert(own.entity, own.id);
            }
            true
        });
    }

    pub(super) fn advance(
        &mut self,
        (world, events): (&mut World, &mut Events),
        painter: &Painter,
        scenery: &Scenery,
        pool: &mut Pool,
    ) -> Result<(), ReplicationError> {
        let protocol = painter.protocol;
        for own in self.own.iter().filter(|own| pool[own.record].exact) {
            if let Some((at, position)) = world.get_mut::<Transform>(own.entity).zip(own.position) {
                at.position = position;
            }
        }
        let (has_news, shown) = (std::mem::take(&mut self.has_news), self.predicted);
        if has_news {
            self.reconcile(world, painter, scenery, pool)?;
        }
        for number in shown.max(self.first_pending() - 1) + 1..=self.newest {
            self.step(protocol, world, number, Some(events), pool);
            self.foresee(protocol, number, pool)?;
        }
        self.predicted = self.newest;
        self.spawn_and_despawn(world);

        for index in 0..self.own.len() {
            let record = &pool[self.own[index].record];
            if !record.exact {
                let (tick, input) = match record.origin.filter(|_| self.own[index].slot == 0) {
                    // The server moves a new entity in the tick that spawns it.
                    Some(origin) => (origin.input, origin.input - 1),
                    None => self.confirmed,
                };
                let pose = Pose { record, tick, ahead: (self.newest - input) as f64, next: None };
                self.paint(world, index, &pose, painter, (scenery, pool));
                if has_news {
                    let since = painter.heading(record) * (self.newest - shown) as f32;
                    self.own[index].absorb(world, since, protocol);
                }
            }
            let own = &mut self.own[index];
            own.error = if own.error.length() > 0.01 { own.error * SMOOTHING } else { Vec2::ZERO };
            if let Some(at) = world.get_mut::<Transform>(own.entity) {
                own.position = Some(at.position);
                at.position += own.error;
            }
            painter.trace(world, (own.entity, &mut own.painted), record);
        }
        Ok(())
    }

    fn first_pending(&self) -> u64 {
        self.newest + 1 - self.pending.len() as u64
    }

    fn paint(
        &mut self,
        world: &mut World,
        index: usize,
        pose: &Pose,
        painter: &Painter,
        (scenery, pool): (&Scenery, &Pool),
    ) {
        let Own { entity, mut painted, error, .. } = self.own[index];
        if pose.record.exact || error != Vec2::ZERO {
            painted.outdate_all();
        }
        let resolve = |theirs: Entity| scenery.resolve(theirs, self, pool);
        painter.paint(world, (entity, &mut painted), pose, &resolve);
        self.own[index].painted = painted;
    }

    /// Goes back to the server's state, and applies again the inputs that it lacks.
    fn reconcile(
        &mut self,
        world: &mut World,
        painter: &Painter,
        scenery: &Scenery,
        pool: &Pool,
    ) -> Result<(), ReplicationError> {
        let protocol = painter.protocol;
        let before = self.digest(protocol, world, pool)?;
        for index in 0..self.own.len() {
            let record = &pool[self.own[index].record];
            if record.exact {
                let pose = Pose { record, tick: self.confirmed.0, ahead: 0.0, next: None };
                self.paint(world, index, &pose, painter, (scenery, pool));
            }
        }
        if self.direct {
            return Ok(());
        }
        for number in self.first_pending()..=self.predicted {
            self.step(protocol, world, number, None, pool);
        }
        self.corrections += u64::from(self.digest(protocol, world, pool)? != before);
        for own in self.own.iter_mut().filter(|own| pool[own.record].exact) {
            own.absorb(world, Vec2::ZERO, protocol);
        }
        Ok(())
    }

    /// Of the controlled entities that have been shown.
    fn digest(
        &mut self,
        protocol: &Protocol,
        world: &World,
        pool: &Pool,
    ) -> Result<u64, ReplicationError> {
        let mut digester = engine_core::Digester::new();
        for own in self.own.iter().filter(|own| pool[own.record].exact && own.position.is_some()) {
            protocol.sample(world, own.entity, true, &mut self.samples)?;
            self.samples.iter().for_each(|sample| digester.add_u64(sample.fine as u64));
        }
        Ok(digester.finish())
    }

    /// Applies an input: for the first time if there are `events`.
    fn step(
        &mut self,
        protocol: &Protocol,
        world: &mut World,
        number: u64,
        mut events: Option<&mut Events>,
        pool: &Pool,
    ) {
        let input = &self.pending[(number - self.first_pending()) as usize];
        for own in self.own.iter().filter(|own| pool[own.record].exact) {
            let side = match events.as_deref_mut() {
                Some(events) => Side::Predicting { nursery: &mut self.nursery, events },
                None => Side::Repeating,
            };
            (protocol.step)(&mut Step { world, entity: own.entity, seat: self.seat, side }, input);
        }
    }

    /// Makes of what a step spawned the records that the server is expected to send.
    fn foresee(
        &mut self,
        protocol: &Protocol,
        input: u64,
        pool: &mut Pool,
    ) -> Result<(), ReplicationError> {
        for entity in self.nursery.entities() {
            let draft = &mut self.draft;
            draft.mask = protocol.sample(&self.nursery, entity, false, &mut self.samples)?;
            draft.origin = Some(Origin { input, index: entity.index() });
            let velocity = self.nursery.get(entity);
            protocol.first_lines((&self.samples, draft.mask), velocity, input, &mut draft.lines);
            if draft.mask != 0 && self.own.len() < MAX_OWN / 2 {
                self.own.push(Own { record: pool.add(draft), ..Own::default() });
            }
        }
        if !self.nursery.is_empty() {
            self.nursery.clear();
        }
        Ok(())
    }

    pub(super) fn clear(&self, world: &mut World) {
        for own in &self.own {
            world.despawn(own.entity);
        }
    }
}

impl Own {
    /// Keeps it where it is shown, although it has moved by more than the `expected`.
    fn absorb(&mut self, world: &World, expected: Vec2, protocol: &Protocol) {
        if let Some((at, before)) = world.get::<Transform>(self.entity).zip(self.position) {
            let error = self.error + (before + expected - at.position);
            self.error = if error.length() <= protocol.teleport { error } else { Vec2::ZERO };
        }
    }
}

//! Writing records into the client's world.

use engine_core::Time;
use engine_ecs::{Entity, Transform, Velocity, World};
use glam::Vec2;

use crate::Protocol;
use crate::record::{Line, Record, kinds};
use crate::value::{Blend, FRACTION, Rebuilder, Source};

/// Which components of an entity are in the world, and which of them are up to date.
#[derive(Clone, Copy, Default)]
pub(super) struct Painted {
    present: u64,
    current: u64,
    position: Option<Vec2>,
}

impl Painted {
    /// Notes the components that `new` changes.
    pub(super) fn outdate(&mut self, old: &Record, new: &Record) {
        for (kind, lines) in new.parts() {
            if old.exact != new.exact || old.part(kind) != Some(lines) {
                self.current &= !(1 << kind);
            }
        }
    }

    pub(super) fn outdate_all(&mut self) {
        self.current = 0;
    }
}

/// A record, and the moment at which to show it.
pub(super) struct Pose<'a> {
    pub(super) record: &'a Record,
    pub(super) tick: u64,
    pub(super) ahead: f64,
    /// The entity's state in the next snapshot, and that one's tick.
    pub(super) next: Option<(&'a Record, u64)>,
}

pub(super) struct Painter<'a> {
    pub(super) protocol: &'a Protocol,
    position: Option<(usize, f32)>,
    derives_velocity: bool,
}

impl<'a> Painter<'a> {
    pub(super) fn new(protocol: &'a Protocol) -> Self {
        let derives_velocity = protocol.kind_of::<Velocity>().is_none();
        Self { protocol, position: protocol.position(), derives_velocity }
    }

    pub(super) fn paint(
        &self,
        world: &mut World,
        (entity, painted): (Entity, &mut Painted),
        pose: &Pose,
        resolve: &dyn Fn(Entity) -> Entity,
    ) {
        let Pose { record, tick, ahead, next } = *pose;
        for kind in kinds(painted.present & !record.mask) {
            (self.protocol.kinds[kind].with.remove)(world, entity);
        }
        painted.current &= painted.present & record.mask;
        painted.present = record.mask;
        for (kind, lines) in record.parts() {
            let blend = next.and_then(|(next, later)| {
                let share = ahead / (later - tick) as f64;
                Some(Blend { lines: next.part(kind)?, tick: later, share })
            });
            let blend = blend.filter(|blend| !self.is_teleport(kind, lines, blend));
            let still = lines.iter().all(|line| line.slope == 0)
                && blend.is_none_or(|blend| blend.lines == lines);
            if still && painted.current >> kind & 1 == 1 {
                continue;
            }
            let (source, precision) =
                (Source { lines, tick, ahead, blend }, self.protocol.precision(kind, record.exact));
            let mut from = Rebuilder::new(source, precision, Some(resolve));
            (self.protocol.kinds[kind].with.write)(world, entity, &mut from);
            // What a reference names may come or go at any time.
            let stays = u64::from(still && !from.met_entity);
            painted.current = painted.current & !(1 << kind) | stays << kind;
        }
    }

    fn is_teleport(&self, kind: usize, lines: &[Line], blend: &Blend) -> bool {
        let Some((_, step)) = self.position.filter(|position| position.0 == kind) else {
            return false;
        };
        let mut pairs = lines.iter().zip(blend.lines).take(2);
        pairs.any(|(old, new)| {
            let miss = new.at(blend.tick).abs_diff(old.at(blend.tick));
            miss as f32 * step > self.protocol.teleport
        })
    }

    /// How far the record's lines move the position in a tick.
    pub(super) fn heading(&self, record: &Record) -> Vec2 {
        match self.position.and_then(|(kind, step)| Some((record.part(kind)?, step))) {
            Some(([x, y, ..], step)) => {
                Vec2::new(x.slope as f32, y.slope as f32) * (step / (1 << FRACTION) as f32)
            }
            _ => Vec2::ZERO,
        }
    }

    /// Sets `Velocity` to how the entity has moved since the last call.
    pub(super) fn trace(
        &self,
        world: &mut World,
        (entity, painted): (Entity, &mut Painted),
        record: &Record,
    ) {
        let at = world.get::<Transform>(entity).filter(|_| self.derives_velocity);
        let Some(position) = at.map(|at| at.position) else { return };
        let heading = self.heading(record);
        let moved = painted.position.replace(position).map(|before| position - before);
        let moved = moved.filter(|moved| moved.distance(heading) <= self.protocol.teleport);
        world.insert(entity, Velocity::new(moved.unwrap_or(heading) / Time::TICK));
    }
}

//! The entities of others, shown between two snapshots.

use engine_ecs::{Entity, World};

use super::painter::{Painted, Painter, Pose};
use super::prediction::Prediction;
use crate::baseline::{Frame, Log, Update};
use crate::record::{Pool, Record, Ref};
use crate::{NetworkId, Protocol};

/// With more snapshots waiting, the oldest is shown whatever the clock says.
const MAX_WAITING: usize = 96;

#[derive(Clone, Copy, Default)]
struct Shown {
    entity: Entity,
    record: Ref,
    painted: Painted,
    /// Its record in the next snapshot, if that has one; valid for one `show`.
    next: Ref,
}

pub(super) struct Scenery {
    waiting: Log,
    slots: Vec<Shown>,
    /// Of the last snapshot that the picture has passed.
    tick: u64,
}

impl Scenery {
    pub(super) fn new(protocol: &Protocol) -> Self {
        let slots = Vec::with_capacity(protocol.entities + 1);
        Self { waiting: Log::new(protocol.entities), slots, tick: 0 }
    }

    pub(super) fn is_overrun(&self) -> bool {
        self.waiting.frames.len() > 16 * MAX_WAITING || self.waiting.updates.len() > 1 << 21
    }

    pub(super) fn queue(&mut self, update: Update, pool: &mut Pool) {
        let record = if pool[update.record].is_own() { Ref::NONE } else { update.record };
        self.waiting.updates.push_back(Update { record: pool.hold(record), ..update });
    }

    pub(super) fn finish(&mut self, frame: Frame) {
        self.waiting.frames.push_back(frame);
    }

    pub(super) fn find(&self, id: NetworkId, pool: &Pool) -> Option<Entity> {
        let wanted = id.on_server();
        let shown = self.slots.get((wanted.index() as usize).checked_add(1)?)?;
        (pool[shown.record].generation == wanted.generation()).then_some(shown.entity)
    }

    /// Spawns and despawns what the snapshots up to `view` say.
    pub(super) fn catch_up(&mut self, world: &mut World, view: f64, pool: &mut Pool) {
        loop {
            let crowded = self.waiting.frames.len() > MAX_WAITING;
            let due = |frame: &Frame| crowded || frame.tick as f64 <= view;
            let Some((frame, updates)) = self.waiting.pop_if(due) else { return };
            self.tick = frame.tick;
            for Update { slot, record, .. } in updates {
                let slot = slot as usize;
                if self.slots.len() <= slot {
                    self.slots.resize(slot + 1, Shown::default());
                }
                let (shown, new) = (&mut self.slots[slot], &pool[record]);
                if slot > 0 && pool[shown.record].generation != new.generation {
                    world.despawn(std::mem::take(&mut shown.entity));
                    shown.painted = Painted::default();
                    if record.is_some() {
                        shown.entity = world.spawn((NetworkId::at(slot, new.generation),));
                    }
                }
                shown.painted.outdate(&pool[shown.record], new);
                pool.replace(&mut shown.record, record);
            }
        }
    }

    pub(super) fn show(
        &mut self,
        world: &mut World,
        view: f64,
        painter: &Painter,
        own: &Prediction,
        pool: &Pool,
    ) {
        let upcoming = self.waiting.frames.front().copied();
        for update in self.waiting.updates.iter().take(upcoming.map_or(0, |frame| frame.count)) {
            if let Some(shown) = self.slots.get_mut(update.slot as usize) {
                shown.next = update.record;
            }
        }
        let (tick, ahead) = (self.tick, (view - self.tick as f64).max(0.0));
        for slot in 0..self.slots.len() {
            let Shown { entity, record, mut painted, next } = self.slots[slot];
            if record.is_some() || slot == 0 {
                let (record, next) = (&pool[record], &pool[next]);
                // Its own lines are also the way to a snapshot that does not mention it.
                let next = if next.generation == record.generation { next } else { record };
                let pose = Pose { record, tick, ahead, next: upcoming.map(|it| (next, it.tick)) };
                let resolve = |theirs: Entity| self.resolve(theirs, own, pool);
                painter.paint(world, (entity, &mut painted), &pose, &resolve);
                painter.trace(world, (entity, &mut painted), record);
            }
            self.slots[slot] = Shown { entity, record, painted, next: Ref::NONE };
        }
    }

    pub(super) fn resolve(&self, theirs: Entity, own: &Prediction, pool: &Pool) -> Entity {
        let id = NetworkId::of(theirs);
        own.find(id).or_else(|| self.find(id, pool)).unwrap_or_default()
    }

    pub(super) fn clear(&self, world: &mut World, painter: &Painter) {
        for shown in &self.slots {
            world.despawn(shown.entity);
        }
        if let Some(mut singletons) = self.slots.first().map(|shown| shown.painted) {
            let pose = Pose { record: &Record::default(), tick: 0, ahead: 0.0, next: None };
            painter.paint(world, (Entity::NONE, &mut singletons), &pose, &|entity| entity);
        }
    }
}

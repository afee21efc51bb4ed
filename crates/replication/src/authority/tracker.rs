//! Fitting lines to the world, once for all clients.

use engine_ecs::{Entity, Transform, World};
use glam::Vec2;

use crate::delta::COARSE;
use crate::record::{Line, Pool, Record, Ref};
use crate::value::{FRACTION, Nature, Sample};
use crate::wire::{MAX_NUMBERS, MAX_SLOT};
use crate::{Controlled, Priority, Protocol, ReplicationError, ServerOnly, SpawnedBy, Viewpoint};

/// What every client's snapshot reads of one slot.
#[derive(Clone, Copy, Default)]
pub(super) struct Tracked {
    pub(super) record: Ref,
    /// For the controller.
    pub(super) exact: Ref,
    pub(super) controller: Option<u8>,
    pub(super) position: Option<Vec2>,
    pub(super) priority: f32,
}

#[derive(Clone, Copy)]
struct Past {
    fine: i64,
    rate: i64,
}

struct History {
    numbers: Vec<Past>,
    seen: u64,
    spawned_by: Option<SpawnedBy>,
}

pub(super) struct Tracker {
    pub(super) slots: Vec<Tracked>,
    pub(super) viewpoints: Vec<(u8, Vec2)>,
    histories: Vec<History>,
    samples: Vec<Sample>,
    draft: Record,
    tick: u64,
}

impl History {
    fn new(protocol: &Protocol) -> Self {
        Self { numbers: Vec::with_capacity(protocol.numbers), seen: 0, spawned_by: None }
    }
}

impl Tracker {
    pub(super) fn new(protocol: &Protocol) -> Self {
        let mut draft = Record::default();
        draft.lines.reserve(MAX_NUMBERS);
        Self {
            slots: Vec::with_capacity(protocol.entities + 1),
            viewpoints: Vec::with_capacity(usize::from(protocol.seats) * 4),
            histories: (0..=protocol.entities).map(|_| History::new(protocol)).collect(),
            samples: Vec::with_capacity(MAX_NUMBERS),
            draft,
            tick: 0,
        }
    }

    pub(super) fn spawned_by(&self, slot: usize) -> Option<SpawnedBy> {
        self.histories[slot].spawned_by
    }

    pub(super) fn sample(
        &mut self,
        protocol: &Protocol,
        world: &World,
        tick: u64,
        pool: &mut Pool,
    ) -> Result<(), ReplicationError> {
        let (any_hidden, any_priority) = (world.count::<ServerOnly>(), world.count::<Priority>());
        for entity in [Entity::NONE].into_iter().chain(world.entities()) {
            if any_hidden > 0 && world.has::<ServerOnly>(entity) {
                continue;
            }
            let mask = protocol.sample(world, entity, false, &mut self.samples)?;
            if mask == 0 {
                continue;
            }
            let slot = entity.index().wrapping_add(1) as usize;
            self.make_room(protocol, slot)?;
            self.draft.generation = if slot == 0 { 1 } else { entity.generation() };
            self.draft.mask = mask;
            self.fit(protocol, world, (entity, slot), tick, pool);
            self.copy_exactly(protocol, world, (entity, slot), pool)?;

            let tracked = &mut self.slots[slot];
            let priority = (any_priority > 0).then(|| world.get::<Priority>(entity)).flatten();
            tracked.priority = priority.map_or(1.0, |priority| priority.0.max(0.001));
            if protocol.interest.is_some() {
                tracked.position = world.get::<Transform>(entity).map(|at| at.position);
            }
        }
        for (tracked, history) in self.slots.iter_mut().zip(&self.histories) {
            if history.seen != tick {
                pool.release(tracked.record);
                pool.release(tracked.exact);
                *tracked = Tracked { priority: 1.0, ..Tracked::default() };
            }
        }
        self.viewpoints.clear();
        if protocol.interest.is_some() {
            let controlled = world.read::<(&Controlled, &Transform)>().map(|(by, at)| (by.0, at));
            let watched = world.read::<(&Viewpoint, &Transform)>().map(|(by, at)| (by.0, at));
            self.viewpoints.extend(controlled.chain(watched).map(|(seat, at)| (seat, at.position)));
        }
        self.tick = tick;
        Ok(())
    }

    fn make_room(&mut self, protocol: &Protocol, slot: usize) -> Result<(), ReplicationError> {
        if slot >= self.slots.len() {
            if slot > MAX_SLOT {
                let reason = "only the first 65,536 entities of a world replicate";
                return Err(ReplicationError::Value { name: "entity", reason });
            }
            self.slots.resize(slot + 1, Tracked::default());
            self.histories
                .resize_with(self.histories.len().max(slot + 1), || History::new(protocol));
        }
        Ok(())
    }

    /// Keeps the slot's record for as long as all its lines hold.
    fn fit(
        &mut self,
        protocol: &Protocol,
        world: &World,
        (entity, slot): (Entity, usize),
        tick: u64,
        pool: &mut Pool,
    ) {
        let Self { samples, draft, .. } = self;
        let (history, tracked) = (&mut self.histories[slot], &mut self.slots[slot]);
        let old = &pool[tracked.record];
        history.seen = tick;
        if (old.generation, old.mask, old.lines.len())
            == (draft.generation, draft.mask, samples.len())
        {
            let (elapsed, mut changed) = ((tick - self.tick).max(1) as i64, false);
            let numbers = samples.iter().zip(&mut history.numbers).zip(&old.lines);
            for (index, ((&sample, past), &line)) in numbers.enumerate() {
                if let Some(line) = refit(line, sample, past, tick, elapsed) {
                    if !std::mem::replace(&mut changed, true) {
                        draft.lines.clone_from(&old.lines);
                    }
                    draft.lines[index] = line;
                }
            }
            if !changed {
                return;
            }
        } else {
            protocol.first_lines((samples, draft.mask), world.get(entity), tick, &mut draft.lines);
            let past = |(sample, line): (&Sample, &Line)| Past {
                fine: sample.fine,
                rate: line.slope.into(),
            };
            history.numbers.clear();
            history.numbers.extend(samples.iter().zip(&draft.lines).map(past));
            history.spawned_by = world.get(entity).copied();
        }
        draft.exact = false;
        let record = pool.add(draft);
        pool.replace(&mut tracked.record, record);
    }

    /// A prediction that started from rounded numbers would never be right.
    fn copy_exactly(
        &mut self,
        protocol: &Protocol,
        world: &World,
        (entity, slot): (Entity, usize),
        pool: &mut Pool,
    ) -> Result<(), ReplicationError> {
        let (tracked, draft) = (&mut self.slots[slot], &mut self.draft);
        let controlled = (draft.mask & 1 == 1).then(|| world.get::<Controlled>(entity)).flatten();
        tracked.controller = controlled.map(|by| by.0);
        if controlled.is_none() {
            pool.replace(&mut tracked.exact, Ref::NONE);
            return Ok(());
        }
        protocol.sample(world, entity, true, &mut self.samples)?;
        protocol.first_lines((&self.samples, draft.mask), None, 0, &mut draft.lines);
        let old = &pool[tracked.exact];
        if (old.generation, old.mask, &old.lines) != (draft.generation, draft.mask, &draft.lines) {
            draft.exact = true;
            let record = pool.add(draft);
            pool.replace(&mut tracked.exact, record);
        }
        Ok(())
    }
}

/// A new line, if the old one no longer gives the sample.
#[inline]
fn refit(line: Line, sample: Sample, past: &mut Past, tick: u64, elapsed: i64) -> Option<Line> {
    let (value, moved) = (sample.rounded(), sample.fine - past.fine);
    if moved == 0 || sample.nature == Nature::Shape {
        *past = Past { fine: sample.fine, rate: 0 };
        return Some(Line::flat(value)).filter(|flat| *flat != line);
    }
    let rate = moved / elapsed;
    let before = std::mem::replace(past, Past { fine: sample.fine, rate }).rate;
    let tolerance = if sample.nature == Nature::Real { 1 << FRACTION } else { 0 };
    if ((i64::from(line.at(tick)) << FRACTION) - sample.fine).abs() <= tolerance {
        return None;
    }
    // One jump says nothing of the future; and a rate that is changing is not worth many bits.
    let slope = match sample.nature {
        _ if before == 0 => 0,
        Nature::Real if (rate - before).abs() <= 2 => rate,
        Nature::Real => (rate + (1 << (COARSE - 1))) >> COARSE << COARSE,
        _ if rate == before => rate,
        _ => 0,
    };
    Some(Line::through(value, tick, i32::try_from(slope).unwrap_or(0)))
}

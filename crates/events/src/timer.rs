//! Events that wait for a later tick. They are data, so starting one allocates nothing.

use engine_core::{Owner, Pump};

use crate::Events;
use crate::queue::{AnyQueue, make_room};

/// A running timer, for [`Events::cancel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimerId(u64);

pub(crate) struct Timer {
    id: TimerId,
    pub(crate) owner: Owner,
    pub(crate) left: u32,
    pub(crate) period: Option<u32>,
    channel: usize,
    /// Of its event, until it ends.
    slot: Option<usize>,
}

/// The timers of all types. Those that are cancelled stay until the next tick.
pub(crate) struct Timers {
    /// By id.
    list: Vec<Timer>,
    /// By module index: the ids between which its timers lie.
    spans: Vec<Option<(u64, u64)>>,
}

impl Timers {
    pub(crate) fn new() -> Self {
        Self { list: Vec::with_capacity(256), spans: Vec::with_capacity(256) }
    }

    pub(crate) fn grow(&mut self, more: usize) {
        self.list.reserve_exact(self.list.capacity() - self.list.len() + more);
    }

    pub(crate) fn make_room_for(&mut self, module_index: usize) {
        self.spans.resize(self.spans.len().max(module_index + 1), None);
    }

    pub(crate) fn running(&self) -> impl Iterator<Item = &Timer> {
        self.list.iter().filter(|timer| timer.slot.is_some())
    }

    fn push(&mut self, timer: Timer) {
        if self.list.len() == self.list.capacity() {
            self.list.retain(|timer| timer.slot.is_some());
        }
        let (index, id) = (timer.owner.module().index(), timer.id.0);
        self.make_room_for(index);
        self.spans[index] = Some((self.spans[index].map_or(id, |(first, _)| first), id));
        self.list.push(timer);
    }

    fn between(&mut self, first: u64, last: u64) -> impl Iterator<Item = &mut Timer> {
        let start = self.list.partition_point(|timer| timer.id.0 < first);
        self.list[start..].iter_mut().take_while(move |timer| timer.id.0 <= last)
    }
}

impl Timer {
    fn cancel(&mut self, queues: &mut [Box<dyn AnyQueue>]) {
        if let Some(slot) = self.slot.take() {
            queues[self.channel].drop_timer(slot);
        }
    }
}

enum Payload<E> {
    Free,
    Once(E),
    Repeated(E, fn(&E) -> E),
}

/// The waiting events of one type.
pub(crate) struct Payloads<E> {
    slots: Vec<Payload<E>>,
    free: Vec<usize>,
}

impl<E> Payloads<E> {
    pub(crate) fn new() -> Self {
        Self { slots: Vec::with_capacity(32), free: Vec::with_capacity(32) }
    }

    pub(crate) fn reserve(&mut self, count: usize) {
        make_room(&mut self.slots, count);
        make_room(&mut self.free, count);
    }

    fn insert(&mut self, payload: Payload<E>) -> usize {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Payload::Free);
            self.slots.len() - 1
        });
        self.slots[slot] = payload;
        slot
    }

    pub(crate) fn ring(&mut self, slot: usize) -> Option<E> {
        match &self.slots[slot] {
            Payload::Repeated(event, clone) => Some(clone(event)),
            _ => self.remove(slot),
        }
    }

    pub(crate) fn remove(&mut self, slot: usize) -> Option<E> {
        self.free.push(slot);
        match std::mem::replace(&mut self.slots[slot], Payload::Free) {
            Payload::Once(event) | Payload::Repeated(event, _) => Some(event),
            Payload::Free => None,
        }
    }
}

/// # Timers
/// A timer belongs to the calling module, and stands still while that is frozen.
impl Events {
    /// Fires an event at the start of the `ticks`-th tick from now.
    pub fn fire_after<E: 'static>(&mut self, ticks: u32, event: E) -> TimerId {
        self.start_timer(ticks.max(1), None, Payload::Once(event))
    }

    /// Fires an event every `ticks` ticks.
    pub fn fire_every<E: Clone + 'static>(&mut self, ticks: u32, event: E) -> TimerId {
        self.start_timer(ticks.max(1), Some(ticks.max(1)), Payload::Repeated(event, E::clone))
    }

    /// Stops a timer, if it is still running.
    pub fn cancel(&mut self, id: TimerId) {
        self.timers.between(id.0, id.0).for_each(|timer| timer.cancel(&mut self.queues));
    }

    fn start_timer<E: 'static>(
        &mut self,
        left: u32,
        period: Option<u32>,
        event: Payload<E>,
    ) -> TimerId {
        self.ids_made += 1;
        let id = TimerId(self.ids_made);
        if !self.muted {
            let channel = self.channel::<E>();
            let slot = Some(self.queue_at::<E>(channel).timers.insert(event));
            self.timers.push(Timer { id, owner: self.owner, left, period, channel, slot });
        }
        id
    }

    pub(crate) fn cancel_all(&mut self, owner: Owner) {
        let index = owner.module().index();
        let Some((first, last)) = self.timers.spans.get(index).copied().flatten() else { return };
        let mut keeps_some = false;
        for timer in self.timers.between(first, last) {
            if timer.owner == owner {
                timer.cancel(&mut self.queues);
            }
            keeps_some |= timer.slot.is_some() && timer.owner.module().index() == index;
        }
        self.timers.spans[index] = keeps_some.then_some((first, last));
    }
}

/// Counts one tick off every timer, and fires those that are due in the order of their start.
pub(crate) fn advance(pump: &mut Pump) {
    let mut timers = std::mem::take(&mut pump.stock_mut::<Events>().timers.list);
    for timer in timers.iter_mut().filter(|timer| !pump.is_frozen(timer.owner.module())) {
        timer.left -= 1;
    }
    let events = pump.stock_mut::<Events>();
    timers.retain_mut(|timer| {
        let Some(slot) = timer.slot else { return false };
        if timer.left == 0 {
            events.log.add(timer.channel, events.queues[timer.channel].ring(slot));
            timer.left = timer.period.unwrap_or(0);
        }
        timer.left > 0
    });
    events.timers.list = timers;
}

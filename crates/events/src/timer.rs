//! Events that wait for a later tick. They are data, so starting one allocates nothing.

use engine_core::{Owner, Pump};

use crate::Events;
use crate::queue::make_room;

/// A running timer, for [`Events::cancel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimerId(u64);

pub(crate) struct Timer {
    id: TimerId,
    pub(crate) owner: Owner,
    pub(crate) left: u32,
    pub(crate) period: Option<u32>,
    channel: usize,
    slot: usize,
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
        self.remove_timers(|timer| timer.id == id);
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
            let slot = self.queue_at::<E>(channel).timers.insert(event);
            self.timers.push(Timer { id, owner: self.owner, left, period, channel, slot });
        }
        id
    }

    pub(crate) fn remove_timers(&mut self, goes: impl Fn(&Timer) -> bool) {
        for timer in self.timers.extract_if(.., |timer| goes(timer)) {
            self.queues[timer.channel].drop_timer(timer.slot);
        }
    }
}

/// Counts one tick off every timer, and fires those that are due in the order of their start.
pub(crate) fn advance(pump: &mut Pump) {
    let mut timers = std::mem::take(&mut pump.stock_mut::<Events>().timers);
    for timer in timers.iter_mut().filter(|timer| !pump.is_frozen(timer.owner.module())) {
        timer.left -= 1;
    }
    let events = pump.stock_mut::<Events>();
    timers.retain_mut(|timer| {
        if timer.left == 0 {
            events.log.add(timer.channel, events.queues[timer.channel].ring(timer.slot));
            timer.left = timer.period.unwrap_or(0);
        }
        timer.left > 0
    });
    events.timers = timers;
}

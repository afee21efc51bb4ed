//! The events and handlers of one type.

use std::any::{Any, type_name};
use std::cell::Cell;
use std::rc::Rc;

use engine_core::{Pump, Result};

use crate::background::Outbox;
use crate::sender::Inbox;
use crate::timer::Payloads;
use crate::{Events, HandlerId};

/// Events of one type that fit in a round without allocating, unless the game reserves more.
const ROOM: usize = 256;

/// Makes room for `count` items in all, so that asking again changes nothing.
pub(crate) fn make_room<T>(list: &mut Vec<T>, count: usize) {
    list.reserve_exact(count.saturating_sub(list.len()));
}

/// Handles a run of events, for as long as the flag says that it is still registered.
pub(crate) type Call<E> = Box<dyn FnMut(&mut Pump, &[E], &Cell<bool>) -> Result>;

pub(crate) struct Handler<E> {
    pub(crate) id: HandlerId,
    /// Shared with the bus, which can then end a handler that is out of its queue and running.
    pub(crate) alive: Rc<Cell<bool>>,
    pub(crate) call: Call<E>,
}

pub(crate) struct Queue<E> {
    /// Fired, and waiting for the next round.
    pub(crate) pending: Vec<E>,
    /// The running round's events, of which `delivered` are done.
    pub(crate) round: Vec<E>,
    delivered: usize,
    /// The most that the game has asked room for.
    pub(crate) reserved: usize,
    /// As they were added. Removed ones are swept out together, so `removed` of them do nothing.
    pub(crate) handlers: Vec<Handler<E>>,
    removed: usize,
    pub(crate) timers: Payloads<E>,
    pub(crate) inbox: Option<Inbox<E>>,
    pub(crate) outbox: Option<Box<dyn Outbox<E>>>,
}

impl<E: 'static> Queue<E> {
    pub(crate) fn new() -> Self {
        Self {
            pending: Vec::with_capacity(ROOM),
            round: Vec::with_capacity(ROOM),
            delivered: 0,
            reserved: 0,
            handlers: Vec::new(),
            removed: 0,
            timers: Payloads::new(),
            inbox: None,
            outbox: None,
        }
    }

    fn deliver(pump: &mut Pump, channel: usize, count: usize) -> Result {
        let queue = pump.stock_mut::<Events>().queue_at::<E>(channel);
        let (round, first) = (std::mem::take(&mut queue.round), queue.delivered);
        let mut handlers = std::mem::take(&mut queue.handlers);
        let events = &round[first..first + count];
        let result = match handlers.as_mut_slice() {
            [only] => (only.call)(pump, events, &only.alive),
            several => events.chunks(1).try_for_each(|event| {
                several.iter_mut().try_for_each(|each| (each.call)(pump, event, &each.alive))
            }),
        };
        let queue = pump.stock_mut::<Events>().queue_at::<E>(channel);
        handlers.append(&mut queue.handlers);
        handlers.retain(|handler| handler.alive.get());
        queue.removed = 0;
        (queue.round, queue.handlers, queue.delivered) = (round, handlers, first + count);
        result
    }
}

/// A [`Queue`] of any type.
pub(crate) trait AnyQueue: Any {
    fn event_name(&self) -> &'static str;
    /// Makes the pending events this round's, unless it has some already.
    fn begin_round(&mut self);
    /// What delivers the next so many events; the queue itself is inside the pump.
    fn deliverer(&self) -> fn(&mut Pump, usize, usize) -> Result;
    /// Drops the round's events, or passes them on to the background.
    fn end_round(&mut self);
    fn remove_handler(&mut self, id: HandlerId);
    /// Trades with other threads, and gives the number of events that came in.
    fn exchange(&mut self) -> usize;
    /// Fires a timer's event.
    fn ring(&mut self, slot: usize) -> usize;
    fn drop_timer(&mut self, slot: usize);
}

impl<E: 'static> AnyQueue for Queue<E> {
    fn event_name(&self) -> &'static str {
        type_name::<E>()
    }

    fn begin_round(&mut self) {
        if self.round.is_empty() {
            std::mem::swap(&mut self.round, &mut self.pending);
        }
    }

    fn deliverer(&self) -> fn(&mut Pump, usize, usize) -> Result {
        Self::deliver
    }

    fn end_round(&mut self) {
        if let Some(outbox) = &mut self.outbox {
            outbox.post(&mut self.round);
        }
        self.round.clear();
        self.delivered = 0;
    }

    fn remove_handler(&mut self, id: HandlerId) {
        if let Ok(at) = self.handlers.binary_search_by_key(&id.serial, |known| known.id.serial) {
            self.handlers[at].call = Box::new(|_, _, _| Ok(()));
            self.removed += 1;
        }
        if 2 * self.removed > self.handlers.len() {
            self.handlers.retain(|handler| handler.alive.get());
            self.removed = 0;
        }
        if let Some(outbox) = &mut self.outbox {
            outbox.remove(id);
        }
    }

    fn exchange(&mut self) -> usize {
        if let Some(outbox) = &mut self.outbox {
            outbox.post(&mut Vec::new());
        }
        self.inbox.as_ref().map_or(0, |inbox| inbox.drain_into(&mut self.pending))
    }

    fn ring(&mut self, slot: usize) -> usize {
        self.timers.ring(slot).map_or(0, |event| {
            self.pending.push(event);
            1
        })
    }

    fn drop_timer(&mut self, slot: usize) {
        self.timers.remove(slot);
    }
}

/// A handler in the bus's own list.
pub(crate) struct Registration {
    pub(crate) channel: usize,
    pub(crate) alive: Rc<Cell<bool>>,
}

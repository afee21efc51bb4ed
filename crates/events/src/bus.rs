//! Firing events and registering handlers.

use std::any::{Any, TypeId, type_name};
use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use engine_core::{
    Channel, Command, Cx, Entry, Owner, Result, Service, StateHash, short_type_name,
};

use crate::EventsError;
use crate::background::Dispatcher;
use crate::queue::{AnyQueue, Call, Handler, Queue, Registration, make_room};
use crate::timer::Timers;

/// A registered handler, for [`Events::remove`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HandlerId {
    owner: Owner,
    pub(crate) serial: u64,
}

/// Events of one type that were fired one after another. A log of these keeps the order across
/// types without boxing.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(crate) channel: usize,
    pub(crate) count: usize,
}

pub(crate) struct Log(pub(crate) Vec<Run>);

impl Log {
    #[inline]
    pub(crate) fn add(&mut self, channel: usize, count: usize) {
        match self.0.last_mut() {
            Some(last) if last.channel == channel => last.count += count,
            _ if count > 0 => self.0.push(Run { channel, count }),
            _ => {}
        }
    }
}

/// A command type that becomes an event when it leaves the journal.
#[derive(Clone, Copy)]
pub(crate) struct Accepted {
    pub(crate) channel: Channel,
    type_name: &'static str,
    pub(crate) fire: fn(Entry, &mut Events),
}

/// The event bus, as a service.
pub struct Events {
    channels: HashMap<TypeId, usize, foldhash::fast::FixedState>,
    pub(crate) queues: Vec<Box<dyn AnyQueue>>,
    pub(crate) log: Log,
    pub(crate) spare_log: Vec<Run>,
    /// By owner and serial.
    registrations: BTreeMap<(Owner, u64), Registration>,
    pub(crate) timers: Timers,
    pub(crate) commands: Vec<Accepted>,
    pub(crate) dispatcher: Option<Dispatcher>,
    pub(crate) owner: Owner,
    pub(crate) ids_made: u64,
    enabled: bool,
    pub(crate) muted: bool,
    /// Whether modules are being activated, so that an event nobody knows may yet get a handler.
    /// At other times such an event is dropped at once, rather than allocate a queue.
    pub(crate) expects_handlers: bool,
    pub(crate) last_tick: Option<u64>,
    pub(crate) failure: Option<EventsError>,
}

engine_core::opaque_debug!(Events);

impl Default for Events {
    fn default() -> Self {
        Self::new()
    }
}

impl Events {
    /// A bus with no runtime around it, for code that fires events outside a game: a test, a tool or
    /// a loop of your own. Read them with [`drain`](Self::drain); handlers, timers and senders are
    /// served only by [`EventsModule`](crate::EventsModule).
    ///
    /// ```
    /// let mut events = engine_events::Events::new();
    /// events.fire(7_u32);
    /// events.fire("another type");
    /// assert_eq!(events.drain::<u32>().collect::<Vec<_>>(), [7]);
    /// ```
    pub fn new() -> Self {
        Self {
            channels: HashMap::default(),
            queues: Vec::new(),
            log: Log(Vec::with_capacity(4096)),
            spare_log: Vec::with_capacity(4096),
            registrations: BTreeMap::new(),
            timers: Timers::new(),
            commands: Vec::new(),
            dispatcher: None,
            owner: Owner::ROOT,
            ids_made: 0,
            enabled: true,
            muted: false,
            expects_handlers: true,
            last_tick: None,
            failure: None,
        }
    }

    pub(crate) fn disabled() -> Self {
        Self { enabled: false, muted: true, ..Self::new() }
    }

    /// Takes the waiting events of one type, oldest first. No handler sees them.
    pub fn drain<E: 'static>(&mut self) -> impl ExactSizeIterator<Item = E> {
        let channel = self.channel::<E>();
        self.log.0.retain(|run| run.channel != channel);
        self.queue_at::<E>(channel).pending.drain(..)
    }

    /// Queues an event; it is handled after the running stage's hooks.
    #[inline]
    pub fn fire<E: 'static>(&mut self, event: E) {
        self.writer().fire(event);
    }

    /// For firing many events of one type, several times faster than one by one.
    #[inline]
    pub fn writer<E: 'static>(&mut self) -> Writer<'_, E> {
        let known = self.channels.get(&TypeId::of::<E>()).copied();
        let channel = known.or_else(|| self.expects_handlers.then(|| self.channel::<E>()));
        let target = channel.filter(|_| !self.muted).map(|channel| {
            let pending = &mut downcast::<E>(&mut *self.queues[channel]).pending;
            Target { channel, first: pending.len(), pending }
        });
        Writer { target, log: &mut self.log }
    }

    /// Makes room for this many events of one type in a tick, and as many timers. Without it there
    /// is room for 256 events and 32 timers.
    pub fn reserve<E: 'static>(&mut self, count: usize) {
        let queue = self.queue::<E>();
        let more = count.saturating_sub(queue.reserved);
        queue.reserved += more;
        make_room(&mut queue.pending, count);
        make_room(&mut queue.round, count);
        queue.timers.reserve(count);
        // These are shared by all types.
        self.timers.grow(more);
        for log in [&mut self.log.0, &mut self.spare_log] {
            log.reserve_exact(log.capacity() - log.len() + more);
        }
    }

    /// While muted, events and new timers are dropped, as when ticks are run a second time.
    pub fn set_muted(&mut self, muted: bool) {
        self.muted = muted || !self.enabled;
    }

    /// Whether events are dropped just now.
    pub fn is_muted(&self) -> bool {
        self.muted
    }

    /// Adds a handler that needs no module. Modules use [`on`](crate::EventsSetup::on).
    pub fn listen<E: 'static>(
        &mut self,
        mut handler: impl FnMut(&mut Cx, &E) -> Result + 'static,
    ) -> HandlerId {
        let owner = self.owner;
        self.add_handler::<E>(Box::new(move |pump, events, alive| {
            let mut events = events.iter().take_while(|_| alive.get());
            let result = pump.on_behalf_of(owner, |cx| events.try_for_each(|e| handler(cx, e)));
            result.map_err(|error| {
                let module = pump.module_name(owner.module()).unwrap_or_default();
                let event = short_type_name(type_name::<E>());
                error.context(format!("module `{module}` failed in a handler of {event}"))
            })
        }))
    }

    /// Fires each `C` that enters a tick through the journal as an event, before that tick's hooks.
    pub fn accept<C: Command>(&mut self) {
        let (channel, type_name) = (Channel::of::<C>(), type_name::<C>());
        match self.commands.iter().find(|known| known.channel == channel) {
            Some(known) if known.type_name == type_name => {}
            Some(known) => {
                let (first, second) = (known.type_name.to_owned(), type_name.to_owned());
                self.failure = Some(EventsError::CommandName { name: C::NAME, first, second });
            }
            None => {
                let fire =
                    |entry: Entry, events: &mut Self| events.writer().extend(entry.decode::<C>());
                self.commands.push(Accepted { channel, type_name, fire });
            }
        }
    }

    /// Removes a handler; it never starts again. A background handler that is running just now is
    /// waited for.
    pub fn remove(&mut self, id: HandlerId) {
        if let Some(handler) = self.registrations.remove(&(id.owner, id.serial)) {
            handler.alive.set(false);
            self.queues[handler.channel].remove_handler(id);
        }
    }

    /// Removes every handler of one owner, in the same way.
    pub fn remove_all(&mut self, owner: Owner) {
        while let Some((&(_, serial), _)) =
            self.registrations.range((owner, 0)..=(owner, u64::MAX)).next()
        {
            self.remove(HandlerId { owner, serial });
        }
    }

    pub(crate) fn add_handler<E: 'static>(&mut self, call: Call<E>) -> HandlerId {
        let (id, alive) = self.register::<E>();
        self.queue::<E>().handlers.push(Handler { id, alive, call });
        id
    }

    pub(crate) fn register<E: 'static>(&mut self) -> (HandlerId, Rc<Cell<bool>>) {
        self.ids_made += 1;
        let (owner, serial, alive) = (self.owner, self.ids_made, Rc::new(Cell::new(true)));
        let (id, channel) = (HandlerId { owner, serial }, self.channel::<E>());
        self.registrations.insert((owner, serial), Registration { channel, alive: alive.clone() });
        (id, alive)
    }

    pub(crate) fn channel<E: 'static>(&mut self) -> usize {
        // Not the entry API, which grows a full table even when the key is there.
        if let Some(&channel) = self.channels.get(&TypeId::of::<E>()) {
            return channel;
        }
        self.channels.insert(TypeId::of::<E>(), self.queues.len());
        self.queues.push(Box::new(Queue::<E>::new()));
        self.queues.len() - 1
    }

    pub(crate) fn queue<E: 'static>(&mut self) -> &mut Queue<E> {
        let channel = self.channel::<E>();
        self.queue_at(channel)
    }

    pub(crate) fn queue_at<E: 'static>(&mut self, channel: usize) -> &mut Queue<E> {
        downcast(&mut *self.queues[channel])
    }
}

#[inline]
fn downcast<E: 'static>(queue: &mut dyn AnyQueue) -> &mut Queue<E> {
    (queue as &mut dyn Any).downcast_mut().expect("a channel is found by its event's type")
}

impl Service for Events {
    #[inline]
    fn borrowed_by(&mut self, owner: Owner) {
        self.owner = owner;
    }

    fn release(&mut self, owner: Owner) {
        self.remove_all(owner);
        self.cancel_all(owner);
    }

    fn registrations(&self) -> usize {
        self.registrations.len() + self.timers.running().count()
    }

    fn state(&self, state: &mut StateHash) {
        for timer in self.timers.running().filter(|timer| !timer.owner.is_presentation()) {
            state.add("timers", &(timer.left, timer.period));
        }
    }
}

struct Target<'a, E> {
    channel: usize,
    first: usize,
    pending: &'a mut Vec<E>,
}

/// Fires events of one type; from [`Events::writer`].
pub struct Writer<'a, E> {
    /// None when the events go nowhere.
    target: Option<Target<'a, E>>,
    log: &'a mut Log,
}

engine_core::opaque_debug!([E] Writer<'_, E>);

impl<E> Writer<'_, E> {
    /// Queues an event.
    #[inline]
    pub fn fire(&mut self, event: E) {
        if let Some(target) = &mut self.target {
            target.pending.push(event);
        }
    }
}

impl<E> Extend<E> for Writer<'_, E> {
    #[inline]
    fn extend<I: IntoIterator<Item = E>>(&mut self, events: I) {
        match &mut self.target {
            Some(target) => target.pending.extend(events),
            None => events.into_iter().for_each(drop),
        }
    }
}

impl<E> Drop for Writer<'_, E> {
    #[inline]
    fn drop(&mut self) {
        if let Some(target) = &self.target {
            self.log.add(target.channel, target.pending.len() - target.first);
        }
    }
}

//! Handlers that run off the game thread.
//!
//! One event thread takes the events in turn. It calls a lone handler itself, and spreads several
//! over a small pool and waits for them, so each handler sees its events in order.

use std::any::type_name;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use crossbeam::channel::{self, Sender};
use crossbeam::queue::ArrayQueue;
use crossbeam::sync::WaitGroup;
use engine_core::short_type_name;

use crate::{Events, HandlerId};

/// Events on their way to the event thread. More wait on the game thread, which then allocates.
const CAPACITY: usize = 4096;
const POOL_SIZE: usize = 3;

type Work = Box<dyn FnOnce() + Send>;
type Call<E> = Box<dyn FnMut(&E) + Send>;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Handler<E> {
    id: HandlerId,
    /// Set first, so that a backlog cannot keep the remover from the lock.
    removed: AtomicBool,
    call: Mutex<Option<Call<E>>>,
}

impl<E> Handler<E> {
    fn run(&self, event: &E) {
        if self.removed.load(Ordering::Acquire) {
            return;
        }
        let Some(call) = &mut *lock(&self.call) else { return };
        if catch_unwind(AssertUnwindSafe(|| call(event))).is_err() {
            let event = short_type_name(type_name::<E>());
            tracing::error!("a background handler of {event} panicked; the others go on");
        }
    }
}

/// One type's events and handlers, shared with the event thread.
struct Topic<E> {
    events: ArrayQueue<E>,
    handlers: Mutex<Vec<Arc<Handler<E>>>>,
}

trait AnyTopic: Send + Sync {
    fn dispatch_one(&self, pool: &Sender<Work>);
}

impl<E: Send + Sync + 'static> AnyTopic for Topic<E> {
    fn dispatch_one(&self, pool: &Sender<Work>) {
        let Some(event) = self.events.pop() else { return };
        let handlers = lock(&self.handlers).clone();
        if let [only] = handlers.as_slice() {
            return only.run(&event);
        }
        let (event, all_done) = (Arc::new(event), WaitGroup::new());
        for handler in handlers {
            let (event, done) = (event.clone(), all_done.clone());
            let work = move || {
                handler.run(&event);
                drop(done);
            };
            if let Err(unsent) = pool.send(Box::new(work)) {
                unsent.0();
            }
        }
        all_done.wait();
    }
}

/// The way to the event thread, which ends with its pool when the bus is dropped.
#[derive(Clone)]
pub(crate) struct Dispatcher(Sender<Arc<dyn AnyTopic>>);

impl Dispatcher {
    fn start() -> Self {
        let (pool, work) = channel::unbounded::<Work>();
        for _ in 0..POOL_SIZE {
            let work = work.clone();
            spawn("event-pool", move || work.iter().for_each(|work| work()));
        }
        let (turns, topics) = channel::bounded::<Arc<dyn AnyTopic>>(CAPACITY);
        spawn("events", move || topics.iter().for_each(|topic| topic.dispatch_one(&pool)));
        Self(turns)
    }
}

fn spawn(name: &str, run: impl FnOnce() + Send + 'static) {
    if let Err(error) = thread::Builder::new().name(name.into()).spawn(run) {
        tracing::error!("cannot start a thread for background handlers: {error}");
    }
}

/// The game thread's end of a [`Topic`], without the `Send` bounds that ordinary events lack.
pub(crate) trait Outbox<E> {
    fn add(&mut self, id: HandlerId, call: Call<E>);
    fn remove(&mut self, id: HandlerId);
    /// Takes the events, and passes on as many as fit.
    fn post(&mut self, events: &mut Vec<E>);
}

struct TopicOutbox<E> {
    topic: Arc<Topic<E>>,
    dispatcher: Dispatcher,
    handler_count: usize,
    backlog: VecDeque<E>,
}

impl<E: Send + Sync + 'static> Outbox<E> for TopicOutbox<E> {
    fn add(&mut self, id: HandlerId, call: Call<E>) {
        let handler = Handler { id, removed: AtomicBool::new(false), call: Mutex::new(Some(call)) };
        lock(&self.topic.handlers).push(Arc::new(handler));
        self.handler_count += 1;
    }

    fn remove(&mut self, id: HandlerId) {
        let removed = lock(&self.topic.handlers).extract_if(.., |handler| handler.id == id).next();
        if let Some(handler) = removed {
            handler.removed.store(true, Ordering::Release);
            *lock(&handler.call) = None;
            self.handler_count -= 1;
        }
    }

    fn post(&mut self, events: &mut Vec<E>) {
        if self.handler_count == 0 {
            return self.backlog.clear();
        }
        self.backlog.extend(events.drain(..));
        while !self.dispatcher.0.is_full()
            && let Some(event) = self.backlog.pop_front()
        {
            if let Err(event) = self.topic.events.push(event) {
                return self.backlog.push_front(event);
            }
            // There is room, and only this thread sends.
            let _ = self.dispatcher.0.try_send(self.topic.clone());
        }
    }
}

impl Events {
    /// Adds a handler that runs off the game thread, after the ordinary ones. It cannot reach the
    /// simulation; a panic in it is logged, and everything goes on.
    pub fn listen_in_background<E: Send + Sync + 'static>(
        &mut self,
        handler: impl FnMut(&E) + Send + 'static,
    ) -> HandlerId {
        let (id, _) = self.register::<E>();
        let dispatcher = self.dispatcher.get_or_insert_with(Dispatcher::start).clone();
        let outbox = self.queue::<E>().outbox.get_or_insert_with(|| {
            let topic = Topic { events: ArrayQueue::new(CAPACITY), handlers: Mutex::default() };
            let backlog = VecDeque::with_capacity(CAPACITY);
            Box::new(TopicOutbox { topic: Arc::new(topic), dispatcher, handler_count: 0, backlog })
        });
        outbox.add(id, Box::new(handler));
        id
    }
}

//! Firing events from other threads.

use std::fmt;

use crossbeam::channel::{self, Receiver, TrySendError};

use crate::Events;
use crate::queue::make_room;

/// Events of one type that can wait for the next frame.
const CAPACITY: usize = 4096;

/// Fires events from any thread, without waiting.
///
/// They are handled at the start of the next frame, outside the simulation: a handler that wants
/// to change the game submits a command.
pub struct Sender<E>(channel::Sender<E>);

engine_core::opaque_debug!([E] Sender<E>);

impl<E> Sender<E> {
    /// Queues an event, or gives it back.
    pub fn send(&self, event: E) -> Result<(), SendError<E>> {
        self.0.try_send(event).map_err(|error| match error {
            TrySendError::Full(event) => SendError::Full(event),
            TrySendError::Disconnected(event) => SendError::Closed(event),
        })
    }
}

impl<E> Clone for Sender<E> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// An event that could not be sent.
#[derive(thiserror::Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum SendError<E> {
    /// 4,096 events of its type wait already; try again after the next frame.
    #[error("too many events wait for the next frame")]
    Full(E),
    /// The run has ended.
    #[error("the run has ended")]
    Closed(E),
}

impl<E> fmt::Debug for SendError<E> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

pub(crate) struct Inbox<E>(channel::Sender<E>, Receiver<E>);

impl<E> Inbox<E> {
    /// Takes only what is there now, so that a busy sender cannot hold the frame.
    pub(crate) fn drain_into(&self, events: &mut Vec<E>) -> usize {
        let before = events.len();
        events.extend(self.1.try_iter().take(self.1.len()));
        events.len() - before
    }
}

impl Events {
    /// A way for other threads to fire events of this type.
    pub fn sender<E: Send + 'static>(&mut self) -> Sender<E> {
        let queue = self.queue::<E>();
        make_room(&mut queue.pending, CAPACITY);
        make_room(&mut queue.round, CAPACITY);
        let inbox = queue.inbox.get_or_insert_with(|| {
            let (sender, receiver) = channel::bounded(CAPACITY);
            Inbox(sender, receiver)
        });
        Sender(inbox.0.clone())
    }
}

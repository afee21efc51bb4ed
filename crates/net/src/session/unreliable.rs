//! The two unreliable channels: their queues, and putting fragments back together.

use std::collections::VecDeque;
use std::time::Duration;

use crate::wire::{MAX_UNFRAGMENTED, MAX_UNRELIABLE};
use crate::{Channel, DisconnectReason, Message, MessageId};

/// The limits of a queue, in each direction.
const QUEUE_BYTES: usize = 2 * MAX_UNRELIABLE;
const QUEUE_MESSAGES: usize = 1024;
/// An unreliable message that could not be sent for this long is dropped.
const SHELF_LIFE: Duration = Duration::from_millis(250);
/// Fragmented messages that can be on their way at once.
const ASSEMBLIES: usize = 4;
const MAX_FRAGMENTS: usize = MAX_UNRELIABLE.div_ceil(MAX_UNFRAGMENTED);

/// Messages end to end in one block of memory, each with a note.
struct Queue<T> {
    bytes: Vec<u8>,
    read: usize,
    entries: VecDeque<(T, u32)>,
}

impl<T: Copy> Queue<T> {
    fn new() -> Self {
        Self {
            bytes: Vec::with_capacity(QUEUE_BYTES),
            read: 0,
            entries: VecDeque::with_capacity(QUEUE_MESSAGES),
        }
    }

    fn push(&mut self, note: T, message: &[u8]) -> bool {
        self.bytes.drain(..std::mem::take(&mut self.read));
        let fits =
            self.bytes.len() + message.len() <= QUEUE_BYTES && self.entries.len() < QUEUE_MESSAGES;
        if fits {
            self.bytes.extend_from_slice(message);
            self.entries.push_back((note, message.len() as u32));
        }
        fits
    }

    fn pop(&mut self) -> Option<(T, &[u8])> {
        let (note, len) = self.entries.pop_front()?;
        let message = &self.bytes[self.read..][..len as usize];
        self.read += message.len();
        Some((note, message))
    }
}

/// Messages that wait for a packet.
pub(crate) struct Outbox {
    queue: Queue<(MessageId, Option<Duration>)>,
    latest: Vec<u8>,
    latest_id: Option<MessageId>,
}

impl Outbox {
    pub(crate) fn new() -> Self {
        Self { queue: Queue::new(), latest: Vec::with_capacity(MAX_UNRELIABLE), latest_id: None }
    }

    pub(crate) fn push(&mut self, channel: Channel, id: MessageId, message: &[u8]) -> bool {
        if channel != Channel::Latest {
            return self.queue.push((id, None), message);
        }
        message.clone_into(&mut self.latest);
        self.latest_id = Some(id);
        true
    }

    /// A message's age counts from the first flush that it sees.
    pub(crate) fn expire(&mut self, now: Duration) {
        let unseen = self.queue.entries.iter_mut().rev().map(|((_, since), _)| since);
        unseen.take_while(|since| since.is_none()).for_each(|since| *since = Some(now));
        while let Some(&((_, Some(since)), _)) = self.queue.entries.front()
            && now > since + SHELF_LIFE
        {
            self.queue.pop();
        }
    }

    /// The channel and size of the oldest message, so that neither channel can starve the other.
    pub(crate) fn peek(&self) -> Option<(Channel, usize)> {
        match self.queue.entries.front() {
            Some(&((id, _), len)) if self.latest_id.is_none_or(|latest| id < latest) => {
                Some((Channel::Unreliable, len as usize))
            }
            _ => self.latest_id.map(|_| (Channel::Latest, self.latest.len())),
        }
    }

    pub(crate) fn pop(&mut self) -> Option<(Channel, MessageId, &[u8])> {
        match self.peek()?.0 {
            Channel::Latest => Some((Channel::Latest, self.latest_id.take()?, &self.latest)),
            channel => self.queue.pop().map(|((id, _), message)| (channel, id, message)),
        }
    }
}

/// A fragmented message in the making, known by the number of its first packet.
struct Assembly {
    first: u64,
    channel: Channel,
    count: u8,
    /// A bit for each fragment that is still to come; none if the place is free.
    missing: u32,
    bytes: Vec<u8>,
}

/// Messages that wait for the game. Its methods say false for what they had to throw away. That
/// packet is then not acknowledged, which is what makes a receipt a promise.
pub(crate) struct Inbox {
    queue: Queue<Channel>,
    /// The packet of the newest message on the latest-only channel.
    newest: u64,
    assemblies: [Assembly; ASSEMBLIES],
    /// No message that began at or before this packet can start an assembly.
    given_up: u64,
}

impl Inbox {
    pub(crate) fn new() -> Self {
        let assembly = |_| Assembly {
            first: 0,
            channel: Channel::Unreliable,
            count: 0,
            missing: 0,
            bytes: Vec::with_capacity(MAX_UNRELIABLE),
        };
        Self {
            queue: Queue::new(),
            newest: 0,
            assemblies: std::array::from_fn(assembly),
            given_up: 0,
        }
    }

    pub(crate) fn accept(&mut self, channel: Channel, packet: u64, message: &[u8]) -> bool {
        deliver(&mut self.queue, &mut self.newest, channel, packet, message)
    }

    pub(crate) fn accept_fragment(
        &mut self,
        channel: Channel,
        packet: u64,
        index: u8,
        count: u8,
        bytes: &[u8],
    ) -> Result<bool, DisconnectReason> {
        let start = usize::from(index) * MAX_UNFRAGMENTED;
        let end = start + bytes.len();
        if index >= count
            || usize::from(count) > MAX_FRAGMENTS
            || end > MAX_UNRELIABLE
            || bytes.len() > MAX_UNFRAGMENTED
            || index + 1 < count && bytes.len() < MAX_UNFRAGMENTED
        {
            return Err(DisconnectReason::ProtocolError);
        }
        let first = packet - u64::from(index);
        let Some(place) = self.assembly(first, channel, count) else { return Ok(false) };
        let assembly = &mut self.assemblies[place];
        if (assembly.channel, assembly.count) != (channel, count) {
            return Err(DisconnectReason::ProtocolError);
        }
        if assembly.bytes.len() < end {
            assembly.bytes.resize(end, 0);
        }
        assembly.bytes[start..end].copy_from_slice(bytes);
        assembly.missing &= !(1 << index);
        Ok(assembly.missing != 0
            || deliver(&mut self.queue, &mut self.newest, channel, first, &assembly.bytes))
    }

    /// Finds the message's place, or takes a free one, or that of the oldest message.
    fn assembly(&mut self, first: u64, channel: Channel, count: u8) -> Option<usize> {
        let age = |assembly: &Assembly| (assembly.missing != 0).then_some(assembly.first);
        if let Some(place) =
            self.assemblies.iter().position(|assembly| age(assembly) == Some(first))
        {
            return Some(place);
        }
        let (place, assembly) =
            self.assemblies.iter_mut().enumerate().min_by_key(|(_, assembly)| age(assembly))?;
        let given_up = self.given_up.max(age(assembly).unwrap_or(0));
        if first <= given_up {
            return None;
        }
        self.given_up = given_up;
        (assembly.first, assembly.channel, assembly.count) = (first, channel, count);
        assembly.missing = (1 << count) - 1;
        assembly.bytes.clear();
        Some(place)
    }

    pub(crate) fn next(&mut self) -> Option<Message<'_>> {
        self.queue.pop().map(|(channel, bytes)| Message { channel, bytes })
    }
}

fn deliver(
    queue: &mut Queue<Channel>,
    newest: &mut u64,
    channel: Channel,
    packet: u64,
    message: &[u8],
) -> bool {
    if channel == Channel::Latest {
        if packet <= *newest {
            return false;
        }
        *newest = packet;
    }
    queue.push(channel, message)
}

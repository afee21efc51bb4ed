//! Two wait-free rings of packets, between a connection and whatever carries its packets: a
//! network thread, or another connection.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use rtrb::{Consumer, Producer, RingBuffer};

use crate::DisconnectReason;
use crate::wire::MAX_PACKET;

/// Bytes in each ring. A packet that finds no room is lost, as it would be on the network.
const RING: usize = 96 * 1024;

/// Wakes a network thread, with at most one system call until it has woken.
pub(crate) struct Bell {
    waker: mio::Waker,
    rung: AtomicBool,
}

impl Bell {
    pub(crate) fn new(poll: &mio::Poll, token: mio::Token) -> std::io::Result<Arc<Self>> {
        Ok(Arc::new(Self {
            waker: mio::Waker::new(poll.registry(), token)?,
            rung: AtomicBool::new(false),
        }))
    }

    pub(crate) fn ring(&self) {
        if !self.rung.swap(true, Ordering::AcqRel) {
            // Should this fail, the thread still wakes by its timer.
            let _ = self.waker.wake();
        }
    }

    pub(crate) fn take(&self) -> bool {
        self.rung.swap(false, Ordering::AcqRel)
    }
}

/// What the two ends tell each other besides packets.
#[derive(Default)]
pub(crate) struct Signals {
    /// Set by a client's thread when the tunnel is open: whether it runs over IPv6.
    pub(crate) opened: OnceLock<bool>,
    /// Set by the carrier, after the last packet that it passes on.
    pub(crate) ended: OnceLock<DisconnectReason>,
    /// Set by the connection, after its last packet.
    pub(crate) finished: AtomicBool,
}

impl Signals {
    pub(crate) fn is_finished(&self) -> bool {
        self.finished.load(Ordering::Acquire)
    }
}

pub(crate) struct Pipe {
    outgoing: Producer<u8>,
    incoming: Consumer<u8>,
    pub(crate) signals: Arc<Signals>,
    buffer: Vec<u8>,
}

impl Pipe {
    pub(crate) fn pair() -> (Self, Self) {
        let (there, back) = (RingBuffer::new(RING), RingBuffer::new(RING));
        let signals = Arc::<Signals>::default();
        let end = |outgoing, incoming| Self {
            outgoing,
            incoming,
            signals: signals.clone(),
            buffer: Vec::with_capacity(MAX_PACKET + 2),
        };
        (end(there.0, back.1), end(back.0, there.1))
    }

    pub(crate) fn push(&mut self, packet: &[u8]) {
        (packet.len() as u16).to_le_bytes()[..].clone_into(&mut self.buffer);
        self.buffer.extend_from_slice(packet);
        let _ = self.outgoing.push_entire_slice(&self.buffer);
    }

    pub(crate) fn pop(&mut self) -> Option<&[u8]> {
        let mut len = [0; 2];
        self.incoming.pop_entire_slice(&mut len).ok()?;
        self.buffer.resize(u16::from_le_bytes(len).into(), 0);
        self.incoming.pop_entire_slice(&mut self.buffer).ok()?;
        Some(&self.buffer)
    }

    pub(crate) fn end(&self, reason: DisconnectReason) {
        let _ = self.signals.ended.set(reason);
    }
}

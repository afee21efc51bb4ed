//! One end of a connection, whatever carries it.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread::JoinHandle;
use std::time::Duration;

use serde::Serialize;

use crate::pipe::{Bell, Pipe};
use crate::reason::GOODBYES;
use crate::session::Session;
use crate::tunnel::overhead;
use crate::wire::MAX_PACKET;
use crate::{
    Channel, DisconnectReason, Link, LinkConfig, Login, Message, MessageId, NetConfig, NetError,
    Peer, Stats, socket,
};

/// One poll takes in no more packets, so that it ends however fast they come.
const MAX_PACKETS_A_POLL: usize = 4096;

/// Where a connection is in its life. It only ever moves down this list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// The login is under way. Messages can be sent already, and wait.
    Connecting,
    /// Messages flow.
    Connected,
    /// It has ended. What arrived before can still be received.
    Closed(DisconnectReason),
}

/// One end of a connection: the same type on client and server, over sockets and in memory.
///
/// Each tick, call [`poll`](Self::poll), [`receive`](Self::receive) and [`send`](Self::send) at
/// will, then [`flush`](Self::flush). None of them waits or allocates. The time that they take
/// is from any clock that never runs back. A connection can move to any thread; dropping it
/// says goodbye.
pub struct Connection(Box<End>);

struct End {
    state: State,
    peer: Peer,
    session: Session,
    pipe: Pipe,
    bell: Option<Arc<Bell>>,
    thread: Option<JoinHandle<()>>,
    incoming: Link,
    outgoing: Link,
    timeout: Duration,
    heard_at: Option<Duration>,
    now: Duration,
    scratch: Vec<u8>,
    epoch: u8,
}

impl Connection {
    /// Starts to connect to `host`, `host:port`, `1.2.3.4:port` or `[::1]:port`, and returns at
    /// once. A failure of any kind shows as [`State::Closed`].
    pub fn connect(address: &str, login: Login, config: &NetConfig) -> Self {
        if let Err(error) = config.validate_for_sockets() {
            return Self::failed(DisconnectReason::Unreachable(error.to_string()));
        }
        let (near, far) = Pipe::pair();
        match socket::client::spawn(address, login, config, far) {
            Ok((bell, thread)) => {
                let mut client =
                    Self::over_socket(near, bell, config, overhead(false), Peer::default());
                client.0.state = State::Connecting;
                client.0.thread = Some(thread);
                client
            }
            Err(error) => Self::failed(DisconnectReason::Unreachable(error.to_string())),
        }
    }

    /// A client and its server end, joined in memory with no login, through `config.link`. With
    /// no thread and no clock of their own, they repeat exactly.
    pub fn pair(config: &NetConfig) -> (Self, Self) {
        Self::in_memory(config, config.link, Peer::default())
    }

    pub(crate) fn in_memory(config: &NetConfig, link: LinkConfig, peer: Peer) -> (Self, Self) {
        if let Err(error) = config.validate() {
            let reason = DisconnectReason::Unreachable(error.to_string());
            return (Self::failed(reason.clone()), Self::failed(reason));
        }
        let ((near, far), (up, down)) = (Pipe::pair(), overhead(false));
        let mut client = Self::new(near, config, (up, down), Peer::default());
        let mut server = Self::new(far, config, (down, up), peer);
        client.simulate(link.reseeded(0), LinkConfig::PERFECT);
        server.simulate(link.reseeded(1), LinkConfig::PERFECT);
        (client, server)
    }

    pub(crate) fn over_socket(
        pipe: Pipe,
        bell: Arc<Bell>,
        config: &NetConfig,
        overhead: (usize, usize),
        peer: Peer,
    ) -> Self {
        let mut connection = Self::new(pipe, config, overhead, peer);
        let salt = connection.peer().address().map_or(0, |address| u64::from(address.port()) * 2);
        connection.simulate(config.link.reseeded(salt), config.link.reseeded(salt + 1));
        connection.0.bell = Some(bell);
        connection
    }

    pub(crate) fn failed(reason: DisconnectReason) -> Self {
        let mut connection =
            Self::new(Pipe::pair().0, &NetConfig::default(), (0, 0), Peer::default());
        connection.0.state = State::Closed(reason);
        connection
    }

    fn new(pipe: Pipe, config: &NetConfig, overhead: (usize, usize), peer: Peer) -> Self {
        let session = Session::new(config, overhead);
        let largest = session.limit(Channel::Reliable).max(session.limit(Channel::Latest));
        Self(Box::new(End {
            state: State::Connected,
            peer,
            session,
            pipe,
            bell: None,
            thread: None,
            incoming: Link::new(LinkConfig::PERFECT),
            outgoing: Link::new(LinkConfig::PERFECT),
            timeout: config.timeout(),
            heard_at: None,
            now: Duration::ZERO,
            scratch: Vec::with_capacity(largest.max(MAX_PACKET)),
            epoch: 0,
        }))
    }

    /// Takes in what has arrived, and notices a finished login, a goodbye or a time-out.
    pub fn poll(&mut self, now: Duration) {
        if self.disconnect_reason().is_none() {
            self.0.poll(now);
        }
    }

    /// The next message that [`poll`](Self::poll) took in. Reliable ones come first.
    pub fn receive(&mut self) -> Option<Message<'_>> {
        self.0.session.receive()
    }

    /// The next unreliable or latest-only message that is known to have reached the other end's
    /// [`receive`](Self::receive) queue: a safe base for a delta. One that is never named here
    /// may still have arrived. The last 1,024 are kept.
    pub fn next_delivered(&mut self) -> Option<MessageId> {
        self.0.session.next_delivered()
    }

    /// Queues a message for the next [`flush`](Self::flush).
    ///
    /// A reliable message that finds its queue full cannot be given up, so it ends the connection
    /// with [`DisconnectReason::TooSlow`]. Pace bulk data by [`reliable_room`](Self::reliable_room).
    pub fn send(&mut self, channel: Channel, message: &[u8]) -> Result<MessageId, NetError> {
        if self.disconnect_reason().is_some() {
            return Err(NetError::Closed);
        }
        let result = self.0.session.send(channel, message);
        if channel == Channel::Reliable && matches!(result, Err(NetError::QueueFull)) {
            self.close(DisconnectReason::TooSlow);
        }
        result
    }

    /// Sends a value in the postcard format, for [`Message::decode`] to read.
    pub fn send_value<T: Serialize + ?Sized>(
        &mut self,
        channel: Channel,
        value: &T,
    ) -> Result<MessageId, NetError> {
        let mut bytes = std::mem::take(&mut self.0.scratch);
        bytes.clear();
        let encoded = postcard::to_io(value, &mut bytes).map(drop);
        let result =
            encoded.map_err(|_| NetError::Encoding).and_then(|()| self.send(channel, &bytes));
        self.0.scratch = bytes;
        result
    }

    /// Sends what is queued, as far as the send rate allows, and any acks and repeats that are due.
    pub fn flush(&mut self, now: Duration) {
        if self.is_connected() {
            self.0.flush(now);
        }
    }

    /// Where it is in its life, as of the last [`poll`](Self::poll).
    pub fn state(&self) -> &State {
        &self.0.state
    }

    /// Whether messages flow.
    pub fn is_connected(&self) -> bool {
        matches!(self.0.state, State::Connected)
    }

    /// Why it ended, if it has.
    pub fn disconnect_reason(&self) -> Option<&DisconnectReason> {
        match &self.0.state {
            State::Closed(reason) => Some(reason),
            _ => None,
        }
    }

    /// On a server, the client that logged in.
    pub fn peer(&self) -> &Peer {
        &self.0.peer
    }

    /// Counts the uses of this end, such as matches, so that each can mark its unreliable
    /// messages and tell them from the stragglers of the one before. It wraps.
    #[doc(hidden)]
    pub fn next_epoch(&mut self) -> u8 {
        self.0.epoch = self.0.epoch.wrapping_add(1);
        self.0.epoch
    }

    /// Round trip, loss and bandwidth.
    pub fn stats(&self) -> Stats {
        self.0.session.stats()
    }

    /// How many more bytes the reliable queue takes now.
    pub fn reliable_room(&self) -> usize {
        self.0.session.reliable_room()
    }

    /// Whether all that was queued has been sent, and all that is reliable acknowledged.
    pub fn is_drained(&self) -> bool {
        self.0.session.is_drained()
    }

    /// Passes this end's packets through simulated links from now on, in place of those that
    /// `net.link` set up. A link allocates until it has held its most packets at once.
    pub fn simulate(&mut self, incoming: LinkConfig, outgoing: LinkConfig) {
        self.0.incoming.configure(incoming);
        self.0.outgoing.configure(outgoing);
    }

    /// Flushes once more, and ends the connection with a reason that the other end is told. Nothing
    /// is repeated after that: wait for [`is_drained`](Self::is_drained) if it must all arrive.
    pub fn close(&mut self, reason: DisconnectReason) {
        self.flush(self.0.now);
        self.0.close(reason, true);
    }

    /// Ends the connection with no goodbye, as a crash would.
    pub fn abandon(mut self) {
        self.0.close(DisconnectReason::Left, false);
    }

    /// Closes a client and waits the moment that its goodbye takes to leave. For use just before
    /// the process exits, which would otherwise cut the network thread short.
    pub fn finish(mut self) {
        self.close(DisconnectReason::Left);
        // A thread that is still logging in has nothing to say, and may be stuck on a socket.
        if let Some(thread) =
            self.0.thread.take().filter(|_| self.0.pipe.signals.opened.get().is_some())
        {
            let _ = thread.join();
        }
    }
}

impl End {
    fn poll(&mut self, now: Duration) {
        self.now = now;
        // Read first: all that the carrier passed on before it set this is then in the ring.
        let ended = self.pipe.signals.ended.get().is_some();
        if self.state == State::Connecting
            && let Some(&ipv6) = self.pipe.signals.opened.get()
        {
            self.session.overhead = overhead(ipv6);
            self.state = State::Connected;
        }
        if self.state == State::Connected {
            if let Err(reason) = self.take_in(now) {
                let is_our_verdict = matches!(
                    reason,
                    DisconnectReason::ProtocolError | DisconnectReason::MessageTooLarge
                );
                return self.close(reason, is_our_verdict);
            }
            self.release(now, false);
            if now >= *self.heard_at.get_or_insert(now) + self.timeout && !ended {
                return self.close(DisconnectReason::TimedOut, true);
            }
        }
        if let Some(reason) =
            self.pipe.signals.ended.get().filter(|_| ended && self.incoming.is_empty())
        {
            self.close(reason.clone(), false);
        }
    }

    fn take_in(&mut self, now: Duration) -> Result<(), DisconnectReason> {
        let direct = self.incoming.is_transparent();
        for _ in 0..MAX_PACKETS_A_POLL {
            let Some(packet) = self.pipe.pop() else { break };
            if direct {
                self.heard_at = Some(now);
                self.session.handle_packet(now, packet)?;
            } else {
                self.incoming.send_with_headers(now, packet, self.session.overhead.1);
            }
        }
        while let Some(packet) = self.incoming.receive(now) {
            self.heard_at = Some(now);
            self.session.handle_packet(now, packet)?;
        }
        Ok(())
    }

    fn flush(&mut self, now: Duration) {
        self.now = now;
        let (direct, headers, mut pushed) =
            (self.outgoing.is_transparent(), self.session.overhead.0, false);
        self.session.transmit(now, &mut |packet| {
            if direct {
                self.pipe.push(packet);
                pushed = true;
            } else {
                self.outgoing.send_with_headers(now, packet, headers);
            }
        });
        self.release(now, pushed);
    }

    /// Hands over what has come through the outgoing link, and wakes the carrier if need be.
    fn release(&mut self, until: Duration, mut wake: bool) {
        while let Some(packet) = self.outgoing.receive(until) {
            self.pipe.push(packet);
            wake = true;
        }
        if let Some(bell) = self.bell.as_ref().filter(|_| wake) {
            bell.ring();
        }
    }

    fn close(&mut self, reason: DisconnectReason, say_goodbye: bool) {
        if matches!(self.state, State::Closed(_)) {
            return;
        }
        if say_goodbye {
            // Nobody will drive the simulated link any more, so it is emptied and passed by.
            self.release(Duration::MAX, false);
            reason.write_packet(&mut self.scratch);
            (0..GOODBYES).for_each(|_| self.pipe.push(&self.scratch));
        }
        self.pipe.signals.finished.store(true, Ordering::Release);
        self.release(Duration::ZERO, true);
        self.state = State::Closed(reason);
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.close(DisconnectReason::Left);
    }
}

impl fmt::Debug for Connection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Connection")
            .field("state", &self.0.state)
            .field("peer", &self.0.peer.name())
            .finish_non_exhaustive()
    }
}

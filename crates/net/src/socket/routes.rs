//! A server's table of clients: who has a place, and where each packet goes.

use std::collections::HashMap;
use std::io::{ErrorKind, Read};
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use mio::net::{TcpStream, UdpSocket};

use super::{address, send};
use crate::pipe::{Bell, Pipe};
use crate::reason::GOODBYES;
use crate::server::Door;
use crate::tunnel::{self, Arrival, Cipher, ServerTunnel, Ticket};
use crate::{Connection, DisconnectReason, Peer};

/// When a client's TCP stream ends, its process has probably gone, but a router may also have
/// cut the idle stream. A datagram this long after it shows that the client lives.
const ALIVE_AFTER: Duration = Duration::from_millis(500);
/// With no such datagram, the client is dropped this long after the stream ended.
const GONE_AFTER: Duration = Duration::from_secs(2);

pub(super) struct Applicant {
    pub(super) peer: Peer,
    pub(super) address: SocketAddr,
    pub(super) cipher: Cipher,
}

struct Route {
    tunnel: ServerTunnel,
    origin: IpAddr,
    /// The login, until the tunnel opens and the game gets a connection.
    peer: Option<Peer>,
    pipe: Option<Pipe>,
    stream: Option<TcpStream>,
    hung_up_at: Option<Duration>,
}

impl Route {
    /// Since when the client has seemed to be gone.
    fn suspect_since(&self) -> Option<Duration> {
        self.hung_up_at.filter(|&at| self.tunnel.heard_at() < at + ALIVE_AFTER)
    }
}

pub(super) struct Routes {
    table: HashMap<u32, Route>,
    door: Arc<Door>,
    bell: Arc<Bell>,
    datagram: Vec<u8>,
}

impl Routes {
    pub(super) fn new(door: Arc<Door>, bell: Arc<Bell>) -> Self {
        Self { table: HashMap::new(), door, bell, datagram: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.table.len()
    }

    pub(super) fn admit(
        &mut self,
        socket: &UdpSocket,
        now: Duration,
        applicant: Applicant,
    ) -> Result<Ticket, DisconnectReason> {
        let origin = address::origin(applicant.address);
        let (per_address, in_all) =
            (self.door.config.max_per_address, self.door.config.max_connections);
        if !self.make_room(socket, per_address, |route| route.origin == origin) {
            return Err(DisconnectReason::TooManyConnections);
        }
        if !self.make_room(socket, in_all, |_| true) {
            return Err(DisconnectReason::ServerFull);
        }
        let ticket = loop {
            let no_entropy =
                || DisconnectReason::Other("the server has no source of randomness".into());
            let (id, token) = tunnel::random().zip(tunnel::random()).ok_or_else(no_entropy)?;
            let id = u32::from_le_bytes(id);
            if !self.table.contains_key(&id) {
                break Ticket { id, token };
            }
        };
        let tunnel = ServerTunnel::new(now, applicant.cipher, ticket, &self.door.config);
        let route = Route {
            tunnel,
            origin,
            peer: Some(applicant.peer),
            pipe: None,
            stream: None,
            hung_up_at: None,
        };
        self.table.insert(ticket.id, route);
        Ok(ticket)
    }

    /// At a limit, a client that seems to be gone gives up its place at once.
    fn make_room(
        &mut self,
        socket: &UdpSocket,
        limit: usize,
        counts: impl Fn(&Route) -> bool,
    ) -> bool {
        let counted = || self.table.iter().filter(|(_, route)| counts(route));
        if counted().count() < limit {
            return true;
        }
        let gone = counted().filter_map(|(&id, route)| Some((route.suspect_since()?, id))).min();
        gone.map(|(_, id)| self.dismiss(socket, id, DisconnectReason::TimedOut)).is_some()
    }

    pub(super) fn watch(&mut self, id: u32, stream: TcpStream) {
        if let Some(route) = self.table.get_mut(&id) {
            route.stream = Some(stream);
        }
    }

    /// A client sends nothing on its stream after the login, so anything readable is its end.
    pub(super) fn check_stream(&mut self, now: Duration, id: u32) {
        let Some(route) = self.table.get_mut(&id) else { return };
        let is_quiet = |stream: &mut TcpStream| {
            stream.read(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
        };
        if route.stream.take_if(|stream| !is_quiet(stream)).is_some() {
            route.hung_up_at = Some(now);
        }
    }

    pub(super) fn receive(
        &mut self,
        socket: &UdpSocket,
        now: Duration,
        from: SocketAddr,
        datagram: &mut [u8],
    ) {
        let count_junk = || _ = self.door.counters.junk_datagrams.fetch_add(1, Ordering::Relaxed);
        let Some(id) = tunnel::claimed_id(datagram) else { return count_junk() };
        let Some(route) = self.table.get_mut(&id) else { return count_junk() };
        let arrival = route.tunnel.receive(now, from, datagram, &mut self.datagram);
        send(socket, &self.datagram, from);
        match arrival {
            Arrival::Junk => count_junk(),
            Arrival::Control => {}
            Arrival::Packet(packet) => route.pipe.iter_mut().for_each(|pipe| pipe.push(packet)),
            Arrival::Opened => {
                let (near, far) = Pipe::pair();
                let (up, down) = tunnel::overhead(from.ip().to_canonical().is_ipv6());
                let peer = route.peer.take().unwrap_or_default();
                route.pipe = Some(near);
                self.door.hand_over(Connection::over_socket(
                    far,
                    self.bell.clone(),
                    &self.door.config,
                    (down, up),
                    peer,
                ));
            }
            Arrival::Closed(reason) => {
                if let Some(pipe) = self.table.remove(&id).and_then(|route| route.pipe) {
                    pipe.end(reason);
                }
            }
            Arrival::Flood => self.dismiss(socket, id, DisconnectReason::Flooding),
        }
    }

    /// Sends what the connections have flushed, and forgets those that have closed.
    pub(super) fn transmit(&mut self, socket: &UdpSocket) {
        self.table.retain(|_, route| {
            let Some(pipe) = &mut route.pipe else { return true };
            let finished = pipe.signals.is_finished();
            while let Some(packet) = pipe.pop() {
                if let Some(to) = route.tunnel.seal(packet, &mut self.datagram) {
                    send(socket, &self.datagram, to);
                }
            }
            !finished
        });
    }

    pub(super) fn expire(&mut self, socket: &UdpSocket, now: Duration) {
        let is_gone = |route: &Route| {
            route.tunnel.has_expired(now)
                || route.suspect_since().is_some_and(|at| now >= at + GONE_AFTER)
        };
        self.dismiss_all(socket, DisconnectReason::TimedOut, is_gone);
    }

    pub(super) fn stop(&mut self, socket: &UdpSocket) {
        self.transmit(socket);
        self.dismiss_all(socket, DisconnectReason::ServerStopped, |_| true);
    }

    fn dismiss_all(
        &mut self,
        socket: &UdpSocket,
        reason: DisconnectReason,
        chosen: impl Fn(&Route) -> bool,
    ) {
        let ids: Vec<u32> =
            self.table.iter().filter(|(_, route)| chosen(route)).map(|(&id, _)| id).collect();
        ids.into_iter().for_each(|id| self.dismiss(socket, id, reason.clone()));
    }

    /// Frees a place, and tells both the client and the game why.
    fn dismiss(&mut self, socket: &UdpSocket, id: u32, reason: DisconnectReason) {
        let Some(mut route) = self.table.remove(&id) else { return };
        let mut goodbye = Vec::new();
        reason.write_packet(&mut goodbye);
        for _ in 0..GOODBYES {
            if let Some(to) = route.tunnel.seal(&goodbye, &mut self.datagram) {
                send(socket, &self.datagram, to);
            }
        }
        if let Some(pipe) = route.pipe {
            pipe.end(reason);
        }
    }
}

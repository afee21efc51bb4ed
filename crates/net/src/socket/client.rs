//! A client's network thread: it logs in, then carries packets between the pipe and the socket.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use mio::net::UdpSocket;
use mio::{Events, Interest, Poll, Token};
use rustls::pki_types::ServerName;

use super::{TICK, address, read_batch, send};
use crate::login::files::Pin;
use crate::login::{decode_reply, tls};
use crate::pipe::{Bell, Pipe};
use crate::reason::GOODBYES;
use crate::tunnel::{Arrival, Cipher, ClientTunnel};
use crate::{DisconnectReason, Fingerprint, Login, NetConfig};

/// The pause before another try at a server that is too busy for a login.
const RETRY: Duration = Duration::from_millis(250);

pub(crate) fn spawn(
    address: &str,
    mut login: Login,
    config: &NetConfig,
    pipe: Pipe,
) -> io::Result<(Arc<Bell>, JoinHandle<()>)> {
    let poll = Poll::new()?;
    let bell = Bell::new(&poll, Token(0))?;
    login.password = login.password.or_else(|| config.password.clone());
    let mut client = Client {
        address: address.to_owned(),
        config: config.clone(),
        vouched: login.trust,
        pipe,
        poll,
        bell: bell.clone(),
    };
    let thread = thread::Builder::new().name("net client".into()).spawn(move || {
        let ending = client.log_in(&login).and_then(|admitted| client.carry(admitted));
        client.pipe.end(match ending {
            Ok(reason) | Err(Failure::Refused(reason)) => reason,
            Err(Failure::Io(error)) => {
                DisconnectReason::Unreachable(format!("{}: {error}", client.address))
            }
        });
    })?;
    Ok((bell, thread))
}

enum Failure {
    Io(io::Error),
    Refused(DisconnectReason),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<DisconnectReason> for Failure {
    fn from(reason: DisconnectReason) -> Self {
        Self::Refused(reason)
    }
}

struct Client {
    address: String,
    config: NetConfig,
    /// The login's own trust. It may come from a stranger's lobby, so it replaces no pin.
    vouched: Option<Fingerprint>,
    pipe: Pipe,
    poll: Poll,
    bell: Arc<Bell>,
}

struct Admitted {
    tunnel: ClientTunnel,
    /// Stays open and silent: its end tells the server that this process has gone.
    stream: TcpStream,
    server: SocketAddr,
}

impl Client {
    fn log_in(&self, login: &Login) -> Result<Admitted, Failure> {
        let request = login.encode()?;
        let (host, port) = address::split(&self.address)?;
        let pin = Pin::new(&self.config, host, port);
        let candidates = address::resolve(host, port)?;
        let deadline = Instant::now() + self.config.login_timeout();
        loop {
            let stream = dial(&candidates, deadline)?;
            let mut sent = false;
            match self.exchange(stream, deadline, &pin, &request, &mut sent) {
                Err(Failure::Io(error)) if !sent && is_hang_up(&error) => {
                    if Instant::now() + RETRY * 2 > deadline || self.pipe.signals.is_finished() {
                        return Err(io::Error::other("the server is too busy for a login").into());
                    }
                    thread::sleep(RETRY);
                }
                outcome => return outcome,
            }
        }
    }

    fn exchange(
        &self,
        stream: TcpStream,
        deadline: Instant,
        pin: &Pin,
        request: &[u8],
        sent: &mut bool,
    ) -> Result<Admitted, Failure> {
        stream.set_nodelay(true)?;
        let server = stream.peer_addr()?;
        let expected = match self.vouched.or(self.config.trust) {
            Some(trusted) => Some(trusted),
            None => pin.read().map_err(io::Error::other)?,
        };
        let pinned = tls::Pinned::new(expected);
        let mut session = tls::client_config(pinned.clone())
            .and_then(|config| rustls::ClientConnection::new(config, ServerName::from(server.ip())))
            .map_err(io::Error::other)?;
        let mut socket = tls::Limited::new(&stream, deadline);
        let handshake = session.complete_io(&mut socket);

        let found = pinned.found.get().copied();
        if let Some((known, found)) = expected.zip(found).filter(|(known, found)| known != found) {
            return Err(DisconnectReason::IdentityChanged { known, found }.into());
        }
        handshake?;
        let [to_server, from_server] = tls::export_keys(&session)?;
        let stays = |known: Fingerprint| self.vouched.is_some() || Some(known) == found;
        if let Some(found) = found.filter(|_| !pin.read().ok().flatten().is_some_and(stays))
            && let Err(error) = pin.write(found)
        {
            tracing::warn!("the server's identity will not be remembered: {error}");
        }

        *sent = true;
        let mut secure = rustls::Stream::new(&mut session, &mut socket);
        tls::write_frame(&mut secure, request)?;
        let ticket = decode_reply(&tls::read_frame(&mut secure)?)?;
        let tunnel = ClientTunnel::new(Cipher::new(&to_server, &from_server), ticket);
        Ok(Admitted { tunnel, stream, server })
    }

    fn carry(&mut self, admitted: Admitted) -> Result<DisconnectReason, Failure> {
        let Admitted { mut tunnel, stream: _open, server } = admitted;
        // Not connected, and not bound to one interface, so that it follows a change of network.
        let local: IpAddr = match (server.is_ipv6(), server.ip().is_loopback()) {
            (false, false) => Ipv4Addr::UNSPECIFIED.into(),
            (false, true) => Ipv4Addr::LOCALHOST.into(),
            (true, false) => Ipv6Addr::UNSPECIFIED.into(),
            (true, true) => Ipv6Addr::LOCALHOST.into(),
        };
        let mut socket = UdpSocket::bind((local, 0).into())?;
        self.poll.registry().register(&mut socket, Token(1), Interest::READABLE)?;

        let (mut events, mut datagram) = (Events::with_capacity(4), Vec::new());
        let (started, mut hello_due) = (Instant::now(), Instant::now());
        loop {
            let mut ending = None;
            let more = read_batch(&socket, |_, incoming| {
                match tunnel.receive(incoming, &mut datagram) {
                    Arrival::Packet(packet) => self.pipe.push(packet),
                    Arrival::Closed(reason) => ending = Some(reason),
                    _ => {}
                }
                send(&socket, &datagram, server);
            });
            if tunnel.is_open() {
                let _ = self.pipe.signals.opened.set(server.is_ipv6());
            }
            if let Some(reason) = ending {
                return Ok(reason);
            }

            self.bell.take();
            let finished = self.pipe.signals.is_finished();
            while let Some(packet) = self.pipe.pop() {
                tunnel.seal(packet, &mut datagram);
                send(&socket, &datagram, server);
            }
            if finished {
                return Ok(DisconnectReason::Left);
            }

            if !tunnel.is_open() && started.elapsed() > self.config.login_timeout() {
                let mut goodbye = Vec::new();
                DisconnectReason::TimedOut.write_packet(&mut goodbye);
                for _ in 0..GOODBYES {
                    tunnel.seal(&goodbye, &mut datagram);
                    send(&socket, &datagram, server);
                }
                let problem = format!(
                    "the login worked, but UDP gets no answer; is UDP port {} open?",
                    server.port()
                );
                return Err(io::Error::other(problem).into());
            }
            if !tunnel.is_open() && Instant::now() >= hello_due {
                tunnel.hello(&mut datagram);
                send(&socket, &datagram, server);
                hello_due = Instant::now() + TICK;
            }
            match self.poll.poll(&mut events, Some(if more { Duration::ZERO } else { TICK })) {
                Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error.into()),
                _ => {}
            }
        }
    }
}

/// Tries a name's addresses in turn, each with its share of the time.
fn dial(candidates: &[SocketAddr], deadline: Instant) -> io::Result<TcpStream> {
    let mut first_error = None;
    for (tried, candidate) in candidates.iter().enumerate() {
        let share =
            deadline.saturating_duration_since(Instant::now()) / (candidates.len() - tried) as u32;
        match TcpStream::connect_timeout(candidate, share.max(Duration::from_millis(1))) {
            Ok(stream) => return Ok(stream),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.unwrap_or_else(|| ErrorKind::NotFound.into()))
}

fn is_hang_up(error: &io::Error) -> bool {
    use ErrorKind::*;
    matches!(
        error.kind(),
        UnexpectedEof | ConnectionReset | ConnectionAborted | BrokenPipe | NotConnected
    )
}

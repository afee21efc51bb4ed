//! A server's network thread: one UDP socket for all clients, and the listener for logins.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use mio::net::{TcpListener, TcpStream, UdpSocket};
use mio::{Events, Interest, Poll, Token};
use socket2::{Domain, Socket, Type};

use super::greeter::{Greeter, Note};
use super::routes::Routes;
use super::{TICK, address, read_batch};
use crate::login::files::Identity;
use crate::login::tls;
use crate::pipe::Bell;
use crate::server::Door;
use crate::{Fingerprint, NetError};

// A client's stream has its connection id as its token. Every event is only a hint to look, so
// an id that happens to equal one of these does no harm.
const BELL: Token = Token(0);
const LISTENER: Token = Token(1);
const DATAGRAMS: Token = Token(2);

/// Streams accepted in one go, so that a flood of them cannot hold up the datagrams.
const ACCEPT_BATCH: usize = 16;
/// Asked of the system for each direction of the UDP socket; it may give less.
const SOCKET_BUFFER: usize = 4 << 20;
/// With this many clients the thread naps between rounds: waking costs more than a packet does.
const CROWD: usize = 32;
const NAP: Duration = Duration::from_millis(1);

/// The running thread. Dropping this stops it.
pub(crate) struct Listening {
    pub(crate) address: SocketAddr,
    pub(crate) fingerprint: Fingerprint,
    stop: Arc<AtomicBool>,
    bell: Arc<Bell>,
    thread: Option<JoinHandle<()>>,
}

impl Listening {
    pub(crate) fn start(door: Arc<Door>) -> Result<Self, NetError> {
        let identity = Identity::load(&door.config)?;
        let fingerprint = Fingerprint::of(&identity.chain[0]);
        let tls = tls::server_config(identity)?;
        let start = || -> io::Result<Self> {
            let (host, port) = address::split(&door.config.listen)?;
            let (mut listener, mut socket) = bind_both(address::resolve(host, port)?[0])?;
            let address = socket.local_addr()?;
            let poll = Poll::new()?;
            poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
            poll.registry().register(&mut socket, DATAGRAMS, Interest::READABLE)?;
            let (bell, stop) = (Bell::new(&poll, BELL)?, Arc::<AtomicBool>::default());
            let (sender, notes) = channel();
            let hub = Hub {
                routes: Routes::new(door.clone(), bell.clone()),
                greeter: Greeter { door: door.clone(), tls, notes: sender, bell: bell.clone() },
                poll,
                listener,
                socket,
                notes,
                pending: Vec::new(),
            };
            let stopped = stop.clone();
            let thread = thread::Builder::new()
                .name("net server".into())
                .spawn(move || hub.run(&stopped))?;
            tracing::info!("listening on {address}, TCP and UDP, with fingerprint {fingerprint}");
            Ok(Self { address, fingerprint, stop, bell, thread: Some(thread) })
        };
        start().map_err(|cause| NetError::Listen { address: door.config.listen.clone(), cause })
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Release);
        self.bell.ring();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

/// With port 0, the one that TCP is given may be taken for UDP; then another is tried.
fn bind_both(wanted: SocketAddr) -> io::Result<(TcpListener, UdpSocket)> {
    let open = |kind| -> io::Result<Socket> {
        let socket = Socket::new(Domain::for_address(wanted), kind, None)?;
        socket.set_nonblocking(true)?;
        if wanted.is_ipv6() {
            // `[::]` then serves IPv4 too, on the systems that can.
            let _ = socket.set_only_v6(false);
        }
        Ok(socket)
    };
    let mut tries = if wanted.port() == 0 { 20 } else { 1 };
    loop {
        let (tcp, udp) = (open(Type::STREAM)?, open(Type::DGRAM)?);
        // Lets a restarted server have its port at once. On Windows it would let others share it.
        tcp.set_reuse_address(cfg!(unix))?;
        tcp.bind(&wanted.into())?;
        tcp.listen(1024)?;
        let _ = udp.set_recv_buffer_size(SOCKET_BUFFER);
        let _ = udp.set_send_buffer_size(SOCKET_BUFFER);
        tries -= 1;
        match udp.bind(&tcp.local_addr()?) {
            Ok(()) => {
                return Ok((TcpListener::from_std(tcp.into()), UdpSocket::from_std(udp.into())));
            }
            Err(error) if tries == 0 => return Err(error),
            Err(_) => {}
        }
    }
}

struct Hub {
    poll: Poll,
    listener: TcpListener,
    socket: UdpSocket,
    routes: Routes,
    greeter: Greeter,
    notes: Receiver<Note>,
    /// Where each login in progress comes from.
    pending: Vec<IpAddr>,
}

impl Hub {
    fn run(mut self, stop: &AtomicBool) {
        let (start, mut events) = (Instant::now(), Events::with_capacity(256));
        let (mut more_datagrams, mut more_streams, mut next_tick) = (false, false, TICK);
        while !stop.load(Ordering::Acquire) {
            let wait = if more_datagrams || more_streams { Duration::ZERO } else { TICK };
            if let Err(error) = self.poll.poll(&mut events, Some(wait))
                && error.kind() != ErrorKind::Interrupted
            {
                tracing::error!("the server's sockets have failed: {error}");
                break;
            }
            let now = start.elapsed();
            for event in &events {
                more_streams |= event.token() == LISTENER;
                more_datagrams |= event.token() == DATAGRAMS;
                self.routes.check_stream(now, event.token().0 as u32);
            }
            if more_datagrams {
                more_datagrams = read_batch(&self.socket, |from, datagram| {
                    self.routes.receive(&self.socket, now, from, datagram);
                });
            }
            let is_tick = now >= next_tick;
            if self.greeter.bell.take() || is_tick {
                self.routes.transmit(&self.socket);
                self.read_notes(now);
            }
            // Also by the timer, since an accept that failed for lack of files is not announced again.
            if more_streams || is_tick {
                more_streams = self.accept();
            }
            if is_tick {
                self.routes.expire(&self.socket, now);
                next_tick = now + TICK;
            }
            let counters = &self.greeter.door.counters;
            counters.connections.store(self.routes.len() as u64, Ordering::Relaxed);
            counters.pending_logins.store(self.pending.len() as u64, Ordering::Relaxed);
            if self.routes.len() >= CROWD && !more_datagrams && !more_streams {
                thread::sleep(NAP);
            }
        }
        self.routes.stop(&self.socket);
    }

    /// Says whether more streams may be waiting. One over a limit is closed unread.
    fn accept(&mut self) -> bool {
        for _ in 0..ACCEPT_BATCH {
            let Ok((stream, from)) = self.listener.accept() else { return false };
            let from = SocketAddr::new(from.ip().to_canonical(), from.port());
            let (origin, config) = (address::origin(from), &self.greeter.door.config);
            if self.pending.len() < config.max_pending_logins
                && self.pending.iter().filter(|&&other| other == origin).count()
                    < config.max_per_address
                && self.greeter.clone().spawn(stream.into(), from).is_ok()
            {
                self.pending.push(origin);
            } else {
                self.count_failure();
            }
        }
        true
    }

    fn read_notes(&mut self, now: Duration) {
        while let Ok(note) = self.notes.try_recv() {
            match note {
                Note::Admit(applicant, answer) => {
                    let _ = answer.send(self.routes.admit(&self.socket, now, *applicant));
                }
                Note::Done(from, admitted) => {
                    if let Some(at) =
                        self.pending.iter().position(|&other| other == address::origin(from))
                    {
                        self.pending.swap_remove(at);
                    }
                    match admitted {
                        // Without the watch, a client that vanishes is still noticed by its silence.
                        Some((id, stream)) => _ = self.watch(id, stream),
                        None => self.count_failure(),
                    }
                }
            }
        }
    }

    fn watch(&mut self, id: u32, stream: std::net::TcpStream) -> io::Result<()> {
        stream.set_nonblocking(true)?;
        let mut stream = TcpStream::from_std(stream);
        self.poll.registry().register(&mut stream, Token(id as usize), Interest::READABLE)?;
        self.routes.watch(id, stream);
        Ok(())
    }

    fn count_failure(&self) {
        self.greeter.door.counters.failed_logins.fetch_add(1, Ordering::Relaxed);
    }
}

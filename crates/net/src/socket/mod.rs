//! The edge: real sockets, the real clock, and the threads that serve them.

mod address;
pub(crate) mod client;
mod greeter;
pub(crate) mod hub;
mod routes;

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use mio::net::UdpSocket;

/// How often a network thread looks at its timers.
const TICK: Duration = Duration::from_millis(100);
/// Datagrams read in one go, so that a flood cannot keep a thread from sending.
const BATCH: usize = 256;
/// Larger than any valid datagram, so that an oversized one is not cut down to a valid length.
const RECEIVE_BUFFER: usize = 2048;

/// Reads a batch of datagrams, and says whether more may be waiting.
fn read_batch(socket: &UdpSocket, mut each: impl FnMut(SocketAddr, &mut [u8])) -> bool {
    let mut buffer = [0; RECEIVE_BUFFER];
    for _ in 0..BATCH {
        match socket.recv_from(&mut buffer) {
            Ok((len, from)) => each(from, &mut buffer[..len]),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return false,
            // Windows reports here what went wrong with one earlier datagram.
            Err(_) => {}
        }
    }
    true
}

/// A datagram that the system will not take is lost like any other.
fn send(socket: &UdpSocket, datagram: &[u8], to: SocketAddr) {
    if !datagram.is_empty() {
        let _ = socket.send_to(datagram, to);
    }
}

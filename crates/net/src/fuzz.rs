//! The decoders behind the cipher, for this crate's own fuzzing. Not part of the API.

use std::time::Duration;

use crate::login::{Gate, decode_reply};
use crate::session::Session;
use crate::tunnel::{Arrival, Cipher, ClientTunnel, ServerTunnel, Ticket};
use crate::{Channel, DisconnectReason, GameVersion, Login, MAX_DATAGRAM, NetConfig, tunnel};

/// A session, with its packets in the open.
pub struct RawSession(Session);

impl RawSession {
    pub fn new(config: &NetConfig) -> Self {
        Self(Session::new(config, (0, 0)))
    }

    pub fn send(&mut self, channel: Channel, message: &[u8]) {
        let _ = self.0.send(channel, message);
    }

    pub fn transmit(&mut self, now: Duration, emit: &mut dyn FnMut(&[u8])) {
        self.0.transmit(now, emit);
    }

    pub fn handle(&mut self, now: Duration, packet: &[u8]) -> Result<(), DisconnectReason> {
        self.0.handle_packet(now, packet)
    }

    pub fn receive(&mut self) -> Option<&[u8]> {
        self.0.receive().map(|message| message.bytes())
    }
}

/// A valid login request.
pub fn login_request() -> Vec<u8> {
    Login::new(GameVersion::new("fuzz", 3), "Ada")
        .password("open")
        .data([7; 20])
        .encode()
        .unwrap_or_default()
}

/// Reads the bytes as a login request and as a reply, and says whether a server would let them in.
pub fn login(bytes: &[u8]) -> bool {
    let _ = decode_reply(bytes);
    Gate::new(GameVersion::new("fuzz", 3), Some("open".into()), None).judge(bytes, None).is_ok()
}

/// Gives the bytes to both ends of a tunnel: bare, as a stranger can, and sealed, as a peer can.
///
/// # Panics
/// If a stranger is believed or answered, or an unproved address gets more than it sent.
pub fn tunnel(bytes: &[u8]) {
    let (ticket, now, from) =
        (Ticket { id: 1, token: [0; 16] }, Duration::ZERO, ([127, 0, 0, 1], 1).into());
    let mut client = ClientTunnel::new(Cipher::new(&[1; 32], &[2; 32]), ticket);
    let mut server =
        ServerTunnel::new(now, Cipher::new(&[2; 32], &[1; 32]), ticket, &NetConfig::default());
    let (mut datagram, mut reply) = (Vec::with_capacity(MAX_DATAGRAM), Vec::new());
    tunnel::claimed_id(bytes);
    assert!(
        server.receive(now, from, &mut bytes.to_vec(), &mut reply) == Arrival::Junk
            && reply.is_empty()
    );
    assert!(client.receive(&mut bytes.to_vec(), &mut reply) == Arrival::Junk && reply.is_empty());

    client.seal(bytes, &mut datagram);
    server.receive(now, from, &mut datagram, &mut reply);
    assert!(reply.len() <= datagram.len());
    Cipher::new(&[2; 32], &[1; 32]).seal(&[], bytes, &mut datagram);
    client.receive(&mut datagram, &mut reply);
}

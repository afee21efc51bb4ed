//! The encrypted path between two ends: the UDP handshake, address checks and the rate limit.
//!
//! ```text
//! client: hello (token) ->            -> response ->
//! server:                  challenge                 welcome
//! ```
//!
//! A tunnel has no socket or clock. It lets only authentic, fresh packets through to a session.

mod cipher;
#[cfg(test)]
mod tests;

use std::net::SocketAddr;
use std::time::Duration;

use ring::rand::{SecureRandom, SystemRandom};

pub(crate) use self::cipher::{Cipher, KEY_LEN};
use crate::bucket::Bucket;
use crate::wire::{COUNTER_LEN, ID_LEN, TAG_LEN, kind};
use crate::{DisconnectReason, NetConfig};

/// What a login gives the client, to open its tunnel with.
#[derive(Clone, Copy)]
pub(crate) struct Ticket {
    pub(crate) id: u32,
    pub(crate) token: [u8; 16],
}

/// What a datagram turned out to be.
#[derive(Debug, PartialEq)]
pub(crate) enum Arrival<'a> {
    /// Not from the other end, or seen before. It has had no effect.
    Junk,
    /// The tunnel's own business.
    Control,
    /// The handshake is complete.
    Opened,
    Packet(&'a [u8]),
    Closed(DisconnectReason),
    /// The client is over its packet rate.
    Flood,
}

/// What UDP, IP and the tunnel add to a packet: towards the server, and from it.
pub(crate) fn overhead(ipv6: bool) -> (usize, usize) {
    let down = if ipv6 { 48 } else { 28 } + COUNTER_LEN + TAG_LEN;
    (down + ID_LEN, down)
}

pub(crate) fn random<const N: usize>() -> Option<[u8; N]> {
    let mut bytes = [0; N];
    SystemRandom::new().fill(&mut bytes).ok().map(|()| bytes)
}

/// The connection that a datagram to the server claims to belong to.
pub(crate) fn claimed_id(datagram: &[u8]) -> Option<u32> {
    datagram.first_chunk().copied().map(u32::from_le_bytes)
}

const CHALLENGE_PACKET: usize = 9;
/// How many seconds' worth of packets a client may send at once, as after a stall.
const FLOOD_DEPTH: f64 = 2.0;

pub(crate) struct ServerTunnel {
    cipher: Cipher,
    token: [u8; 16],
    /// Where the client has proved that it receives. Nothing but challenges goes anywhere else.
    address: Option<SocketAddr>,
    challenge: Option<(SocketAddr, [u8; CHALLENGE_PACKET])>,
    heard_at: Duration,
    token_expires: Duration,
    timeout: Duration,
    allowance: Bucket,
    packet_rate: f64,
}

impl ServerTunnel {
    pub(crate) fn new(now: Duration, cipher: Cipher, ticket: Ticket, config: &NetConfig) -> Self {
        Self {
            cipher,
            token: ticket.token,
            address: None,
            challenge: None,
            heard_at: now,
            token_expires: now + config.login_timeout(),
            timeout: config.timeout(),
            allowance: Bucket::new(),
            packet_rate: config.max_packet_rate.into(),
        }
    }

    pub(crate) fn heard_at(&self) -> Duration {
        self.heard_at
    }

    pub(crate) fn has_expired(&self, now: Duration) -> bool {
        now >= if self.address.is_some() {
            self.heard_at + self.timeout
        } else {
            self.token_expires
        }
    }

    /// Leaves in `reply` what to send back to `from`, if anything. Until that address is proved,
    /// the reply is no larger than the datagram.
    pub(crate) fn receive<'a>(
        &mut self,
        now: Duration,
        from: SocketAddr,
        datagram: &'a mut [u8],
        reply: &mut Vec<u8>,
    ) -> Arrival<'a> {
        reply.clear();
        let size = datagram.len();
        if self.address.is_none() && self.has_expired(now) {
            return Arrival::Junk;
        }
        let Some(opened) = self.cipher.open(ID_LEN, datagram) else { return Arrival::Junk };
        self.heard_at = now;
        self.allowance.fill(now, self.packet_rate, FLOOD_DEPTH);
        if !self.allowance.has_tokens() {
            return Arrival::Flood;
        }
        self.allowance.spend(1);

        let arrival = match opened.packet {
            [kind::CLOSE, reason @ ..] => return Arrival::Closed(DisconnectReason::decode(reason)),
            [kind::RESPONSE, answer @ ..] => return self.check_response(from, answer, reply),
            [kind::HELLO, token @ ..] if *token == self.token => {
                if self.address == Some(from) {
                    self.cipher.seal(&[], &[kind::WELCOME], reply);
                }
                Arrival::Control
            }
            [0..=kind::LAST_DATA, ..] if self.address.is_some() => Arrival::Packet(opened.packet),
            _ => return Arrival::Control,
        };
        if self.address != Some(from)
            && opened.is_newest
            && size >= COUNTER_LEN + CHALLENGE_PACKET + TAG_LEN
        {
            self.challenge(from, reply);
        }
        arrival
    }

    fn challenge(&mut self, address: SocketAddr, reply: &mut Vec<u8>) {
        if self.challenge.is_none_or(|(asked, _)| asked != address) {
            self.challenge = random().map(|packet| (address, packet));
        }
        if let Some((_, packet)) = &mut self.challenge {
            packet[0] = kind::CHALLENGE;
            self.cipher.seal(&[], packet, reply);
        }
    }

    fn check_response(
        &mut self,
        from: SocketAddr,
        answer: &[u8],
        reply: &mut Vec<u8>,
    ) -> Arrival<'static> {
        let answered =
            self.challenge.take_if(|(asked, packet)| *asked == from && packet[1..] == *answer);
        if answered.is_none() || self.address.replace(from).is_some() {
            return Arrival::Control;
        }
        self.cipher.seal(&[], &[kind::WELCOME], reply);
        Arrival::Opened
    }

    /// Gives where to send `out`; `None` while the client has proved no address.
    pub(crate) fn seal(&mut self, packet: &[u8], out: &mut Vec<u8>) -> Option<SocketAddr> {
        self.address.inspect(|_| self.cipher.seal(&[], packet, out))
    }
}

pub(crate) struct ClientTunnel {
    cipher: Cipher,
    ticket: Ticket,
    is_open: bool,
}

impl ClientTunnel {
    pub(crate) fn new(cipher: Cipher, ticket: Ticket) -> Self {
        Self { cipher, ticket, is_open: false }
    }

    pub(crate) fn is_open(&self) -> bool {
        self.is_open
    }

    /// To be sent again and again until the tunnel is open.
    pub(crate) fn hello(&mut self, out: &mut Vec<u8>) {
        let mut packet = [kind::HELLO; 17];
        packet[1..].copy_from_slice(&self.ticket.token);
        self.seal(&packet, out);
    }

    pub(crate) fn seal(&mut self, packet: &[u8], out: &mut Vec<u8>) {
        self.cipher.seal(&self.ticket.id.to_le_bytes(), packet, out);
    }

    /// Leaves in `reply` what to send to the server, if anything.
    pub(crate) fn receive<'a>(
        &mut self,
        datagram: &'a mut [u8],
        reply: &mut Vec<u8>,
    ) -> Arrival<'a> {
        reply.clear();
        let Some(opened) = self.cipher.open(0, datagram) else { return Arrival::Junk };
        match opened.packet {
            [kind::CLOSE, reason @ ..] => Arrival::Closed(DisconnectReason::decode(reason)),
            [kind::CHALLENGE, ..] => {
                if let Ok(mut packet) = <[u8; CHALLENGE_PACKET]>::try_from(opened.packet) {
                    packet[0] = kind::RESPONSE;
                    self.seal(&packet, reply);
                }
                Arrival::Control
            }
            [kind::WELCOME] => {
                self.is_open = true;
                Arrival::Opened
            }
            [0..=kind::LAST_DATA, ..] => {
                self.is_open = true;
                Arrival::Packet(opened.packet)
            }
            _ => Arrival::Control,
        }
    }
}

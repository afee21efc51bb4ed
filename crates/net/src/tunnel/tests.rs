//! The tunnel's rules that need the keys to test. `tests/it/datagrams.rs` has those that do not.

use std::collections::HashSet;

use super::*;

const TICKET: Ticket = Ticket { id: 7, token: [9; 16] };
const DATA: &[u8] = &[0, 1, 2, 3, 4, 5];
const NOW: Duration = Duration::ZERO;

fn address(port: u16) -> SocketAddr {
    ([127, 0, 0, 1], port).into()
}

fn ends(ticket: Ticket) -> (ClientTunnel, ServerTunnel) {
    let server =
        ServerTunnel::new(NOW, Cipher::new(&[2; 32], &[1; 32]), TICKET, &NetConfig::default());
    (ClientTunnel::new(Cipher::new(&[1; 32], &[2; 32]), ticket), server)
}

fn opened() -> (ClientTunnel, ServerTunnel) {
    let (mut client, mut server) = ends(TICKET);
    let (mut up, mut down) = (Vec::new(), Vec::new());
    client.hello(&mut up);
    for _ in 0..2 {
        server.receive(NOW, address(1), &mut up, &mut down);
        client.receive(&mut down, &mut up);
    }
    assert!(client.is_open());
    (client, server)
}

fn sealed(client: &mut ClientTunnel, packet: &[u8]) -> Vec<u8> {
    let mut datagram = Vec::new();
    client.seal(packet, &mut datagram);
    datagram
}

#[test]
fn no_nonce_repeats_across_the_wrap_or_between_directions() {
    // Equal plaintext gives equal ciphertext exactly when key and nonce are equal.
    let (mut client, mut server) = opened();
    let (mut seen, mut down) = (HashSet::new(), Vec::new());
    for step in 0..2000 {
        let mut up = sealed(&mut client, &[0; 16]);
        server.seal(&[0; 16], &mut down);
        assert!(seen.insert(up[7..23].to_vec()) && seen.insert(down[3..19].to_vec()));
        assert_eq!(client.receive(&mut down, &mut Vec::new()), Arrival::Packet(&[0; 16]));
        let now = Duration::from_millis(step * 10);
        assert_eq!(server.receive(now, address(1), &mut up, &mut down), Arrival::Packet(&[0; 16]));
    }
}

#[test]
fn any_flipped_bit_or_cut_is_junk_and_spoils_nothing() {
    let (mut client, mut server) = opened();
    let (mut genuine, mut reply) = (sealed(&mut client, DATA), Vec::new());
    for bit in 0..genuine.len() * 8 {
        let mut altered = genuine.clone();
        altered[bit / 8] ^= 1 << (bit % 8);
        for mut datagram in [altered, genuine[..bit / 8].to_vec()] {
            assert_eq!(server.receive(NOW, address(2), &mut datagram, &mut reply), Arrival::Junk);
            assert!(reply.is_empty());
        }
    }
    assert_eq!(server.receive(NOW, address(1), &mut genuine, &mut reply), Arrival::Packet(DATA));
}

#[test]
fn a_token_must_be_right_and_fresh() {
    let late = NetConfig::default().login_timeout();
    for (ticket, now) in [(Ticket { token: [0; 16], ..TICKET }, NOW), (TICKET, late)] {
        let (mut client, mut server) = ends(ticket);
        let (mut up, mut reply) = (Vec::new(), Vec::new());
        client.hello(&mut up);
        server.receive(now, address(1), &mut up, &mut reply);
        assert!(reply.is_empty() && server.has_expired(late));
    }
}

#[test]
fn an_unproved_address_gets_no_more_than_it_sent_and_no_traffic() {
    let (mut client, mut server) = opened();
    let mut reply = Vec::new();
    for first in 0..=u8::MAX {
        for len in [1, 4, 5, 9, 17] {
            let mut packet = vec![9; len];
            packet[0] = first;
            let mut datagram = sealed(&mut client, &packet);
            server.receive(NOW, address(2), &mut datagram, &mut reply);
            assert!(reply.len() <= datagram.len());
        }
    }
    assert_eq!(server.seal(DATA, &mut Vec::new()), Some(address(1)));

    // The right answer counts only from the address that was asked.
    server.receive(NOW, address(2), &mut sealed(&mut client, DATA), &mut reply);
    let mut response = Vec::new();
    client.receive(&mut reply, &mut response);
    server.receive(NOW, address(3), &mut response, &mut reply);
    assert_eq!(server.seal(DATA, &mut Vec::new()), Some(address(1)));
}

//! What is on the wire, seen and disturbed from a relay between a real client and server.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream, UdpSocket};

use engine_net::{Channel, Connection, MAX_DATAGRAM, Server};

use crate::loopback::*;

fn udp(address: impl std::net::ToSocketAddrs) -> Option<UdpSocket> {
    UdpSocket::bind(address).ok().inspect(|socket| socket.set_nonblocking(true).unwrap())
}

/// Stands where a home router would. It moves bytes only while it is pumped.
struct Relay {
    server: SocketAddr,
    client: Option<SocketAddr>,
    inside: UdpSocket,
    outside: UdpSocket,
    streams: Option<[TcpStream; 2]>,
    up: Vec<Vec<u8>>,
    down: Vec<Vec<u8>>,
    stream_bytes: Vec<u8>,
}

impl Relay {
    fn start(server: &Server, config: &engine_net::NetConfig) -> (Self, Connection) {
        let (listener, inside) = wait_for(|| {
            let listener = TcpListener::bind("127.0.0.1:0").unwrap();
            udp(listener.local_addr().unwrap()).map(|inside| (listener, inside))
        });
        let client = Connection::connect(
            &listener.local_addr().unwrap().to_string(),
            ada().password("top secret"),
            config,
        );
        let server = server.local_addr().unwrap();
        let streams = [listener.accept().unwrap().0, TcpStream::connect(server).unwrap()];
        streams.iter().for_each(|stream| stream.set_nonblocking(true).unwrap());
        let outside = udp("127.0.0.1:0").unwrap();
        (
            Self {
                server,
                client: None,
                inside,
                outside,
                streams: Some(streams),
                up: vec![],
                down: vec![],
                stream_bytes: vec![],
            },
            client,
        )
    }

    fn pump_streams(&mut self) {
        let mut buffer = [0; 4096];
        let Some([a, b]) = &self.streams else { return };
        for (mut from, mut to) in [(a, b), (b, a)] {
            while let Ok(len @ 1..) = from.read(&mut buffer) {
                to.write_all(&buffer[..len]).unwrap();
                self.stream_bytes.extend(&buffer[..len]);
            }
        }
    }

    fn pump(&mut self) {
        self.pump_streams();
        let mut buffer = [0; 4096];
        while let Ok((len, from)) = self.inside.recv_from(&mut buffer) {
            self.client = Some(from);
            self.outside.send_to(&buffer[..len], self.server).unwrap();
            self.up.push(buffer[..len].to_vec());
        }
        while let Ok(len) = self.outside.recv(&mut buffer) {
            self.inside.send_to(&buffer[..len], self.client.unwrap()).unwrap();
            self.down.push(buffer[..len].to_vec());
        }
    }
}

struct Setting {
    relay: Relay,
    client: Connection,
    seat: Connection,
}

impl Setting {
    fn new(server: &mut Server) -> Self {
        let (mut relay, client) = Relay::start(server, &config());
        let seat = wait_for(|| {
            relay.pump();
            server.accept()
        });
        Self { relay, client, seat }
    }

    fn serve(&mut self) {
        serve(&mut self.client);
        serve(&mut self.seat);
        self.relay.pump();
    }

    fn echo(&mut self, message: &[u8]) {
        self.client.send(Channel::Reliable, message).unwrap();
        let echo = wait_for(|| {
            self.serve();
            if let Some(heard) = self.seat.receive().map(|heard| heard.bytes().to_vec()) {
                self.seat.send(Channel::Reliable, &heard).unwrap();
            }
            self.client.receive().map(|echo| echo.bytes().to_vec())
        });
        assert!(echo == message);
    }
}

#[test]
fn nothing_is_readable_or_over_1200_bytes_and_the_counted_bytes_are_the_real_ones() {
    let (mut server, _) = bind(&config());
    let mut setting = Setting::new(&mut server);
    setting.echo(&b"top secret".repeat(6000));
    let Setting { relay, client, .. } = &mut setting;
    for bytes in relay.up.iter().chain(&relay.down).chain([&relay.stream_bytes]) {
        assert!(!bytes.windows(10).any(|window| window == b"top secret"));
    }
    assert!(relay.up.iter().chain(&relay.down).all(|datagram| datagram.len() <= MAX_DATAGRAM));

    let counted = wait_for(|| {
        let _ = client.send(Channel::Latest, &[0; 333]);
        let before = client.stats();
        client.flush(now());
        let after = client.stats();
        (after.packets_sent == before.packets_sent + 1
            && after.bytes_sent > before.bytes_sent + 333)
            .then(|| after.bytes_sent - before.bytes_sent)
    });
    wait_for(|| {
        relay.pump();
        relay.up.iter().find(|datagram| datagram.len() as u64 + 28 == counted).map(drop)
    });
}

#[test]
fn altered_replayed_and_foreign_datagrams_draw_nothing_and_cost_the_client_nothing() {
    let (mut host, mut attempts) = (config(), 0);
    host.max_packet_rate = 200;
    let (mut server, _) = bind(&host);
    let (mut victim, mut other) = (Setting::new(&mut server), Setting::new(&mut server));
    victim.echo(b"pay 10");
    other.echo(b"pay 99");

    let (genuine, stranger) = (victim.relay.up.clone(), udp("127.0.0.1:0").unwrap());
    let junk_before = server.stats().junk_datagrams;
    // Far more than the packet rate allows, from the victim's own address and from another.
    while attempts < 4000 {
        let replayed = genuine[attempts as usize / 10 % genuine.len()].clone();
        let mut altered = replayed.clone();
        altered[4] = altered[4].wrapping_add(100);
        let foreign = [&replayed[..4], &other.relay.up.last().unwrap()[4..]].concat();
        for datagram in [&replayed, &altered, &foreign, &replayed[..3], &[0; 1400]] {
            for socket in [&victim.relay.outside, &stranger] {
                socket.send_to(datagram, victim.relay.server).unwrap();
                attempts += 1;
            }
        }
        wait_for(|| (server.stats().junk_datagrams == junk_before + attempts).then_some(()));
    }
    for replayed in victim.relay.down.clone() {
        victim.relay.inside.send_to(&replayed, victim.relay.client.unwrap()).unwrap();
    }
    victim.echo(b"still here");
    assert!(victim.seat.receive().is_none() && victim.client.receive().is_none());
    assert!(stranger.recv(&mut [0; 2048]).is_err());
}

#[test]
fn a_client_keeps_its_session_when_its_address_changes_and_its_stream_is_cut() {
    let (mut server, _) = bind(&config());
    let mut setting = Setting::new(&mut server);
    setting.echo(b"at home");
    setting.relay.outside = udp("127.0.0.1:0").unwrap();
    setting.relay.streams = None;
    setting.echo(b"on the train");
    let past_suspicion = now() + std::time::Duration::from_millis(2500);
    wait_for(|| {
        setting.serve();
        (now() > past_suspicion).then_some(())
    });
    setting.echo(b"still on the train");
    assert!(server.accept().is_none());
}

#[test]
fn blocked_udp_is_named_and_the_unused_token_expires() {
    let mut impatient = config();
    impatient.login_timeout_ms = 3000;
    let (mut server, _) = bind(&impatient);
    let (mut relay, mut client) = Relay::start(&server, &impatient);
    let reason = wait_for(|| {
        relay.pump_streams();
        serve(&mut client);
        client.disconnect_reason().cloned()
    });
    assert!(reason.to_string().contains("UDP port"), "{reason}");
    wait_for(|| (server.stats().connections == 0).then_some(()));
    assert!(server.accept().is_none());
}

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use engine_net::DisconnectReason::*;
use engine_net::{Channel, Connection};

use crate::loopback::*;

#[test]
fn the_seventeenth_from_one_address_and_the_one_past_full_are_refused() {
    for (max_connections, joined, reason) in [(1000, 16, TooManyConnections), (3, 3, ServerFull)] {
        let mut host = config();
        host.max_connections = max_connections;
        let (mut server, address) = bind(&host);
        let mut all: Vec<_> = (0..joined).map(|_| join(&mut server, &address, &config())).collect();
        assert_eq!(ending(&mut Connection::connect(&address, ada(), &config())), reason);
        all.pop().unwrap().0.finish();
        join(&mut server, &address, &config());
    }
}

#[test]
fn a_thousand_rounds_of_coming_and_going_leak_no_place() {
    let mut host = config();
    let (mut server, address) = bind(&host);
    host.listen = address.clone();
    let mut seats = Vec::new();
    for round in 0..1000 {
        let (mut client, seat) = join(&mut server, &address, &config());
        seats.push(seat);
        if round % 300 == 299 {
            drop(server);
            server = bind(&host).0;
            assert_eq!(ending(&mut client), ServerStopped);
        } else if round % 3 == 0 {
            client.abandon();
        }
        seats.retain_mut(|seat| {
            seat.poll(now());
            seat.is_connected()
        });
        assert!(seats.len() <= 17);
    }
    // Long before the time-out, which is two minutes here.
    seats.iter_mut().for_each(|seat| assert!(matches!(ending(seat), Left | TimedOut)));
    wait_for(|| (server.stats().connections == 0).then_some(()));
}

#[test]
fn a_flooding_client_is_dropped_and_the_others_play_on() {
    let (mut host, mut polite, mut greedy) = (config(), config(), config());
    (host.max_packet_rate, polite.max_packet_rate, greedy.max_packet_rate) = (100, 100, 100_000);
    let (mut server, address) = bind(&host);
    let (mut good, mut good_seat) = join(&mut server, &address, &polite);
    let (mut bad, mut bad_seat) = join(&mut server, &address, &greedy);
    let reason = wait_for(|| {
        // Both try the same; the one with the right settings is paced by its own end.
        for client in [&mut good, &mut bad] {
            for _ in 0..20 {
                let _ = client.send(Channel::Latest, &[0]);
                serve(client);
            }
        }
        bad.disconnect_reason().cloned()
    });
    assert_eq!((reason, ending(&mut bad_seat)), (Flooding, Flooding));
    converse(&mut good, &mut good_seat, b"unharmed");
}

#[test]
fn a_silent_client_loses_its_place_even_if_the_game_never_looks() {
    let mut host = config();
    host.timeout_ms = 1000;
    let (server, address) = bind(&host);
    let mut client = Connection::connect(&address, ada(), &config());
    let reason = wait_for(|| {
        client.poll(now());
        client.disconnect_reason().cloned()
    });
    assert_eq!(reason, TimedOut);
    wait_for(|| (server.stats().connections == 0).then_some(()));
}

#[test]
fn logins_past_the_limit_are_turned_away_and_a_real_client_tries_again() {
    let mut host = config();
    host.max_pending_logins = 2;
    let (mut server, address) = bind(&host);
    let idle = [(); 2].map(|()| TcpStream::connect(&address).unwrap());
    wait_for(|| (server.stats().pending_logins == 2).then_some(()));
    let client = Connection::connect(&address, ada(), &config());
    wait_for(|| (server.stats().failed_logins > 0).then_some(()));
    assert_eq!(server.stats().pending_logins, 2);
    drop(idle);
    settle(&mut server, client);
}

#[test]
fn a_login_that_trickles_or_is_not_tls_is_cut_off() {
    let mut host = config();
    host.login_timeout_ms = 300;
    let (server, address) = bind(&host);
    let mut trickle = TcpStream::connect(&address).unwrap();
    trickle.write_all(&[22, 3, 3, 60, 0]).unwrap();
    wait_for(|| {
        std::thread::sleep(Duration::from_millis(20));
        trickle.write_all(&[0]).err()
    });

    let mut browser = TcpStream::connect(&address).unwrap();
    browser.write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
    let _ = browser.read_to_end(&mut Vec::new());
    wait_for(|| {
        (server.stats().failed_logins == 2 && server.stats().pending_logins == 0).then_some(())
    });
}

#[test]
fn a_message_over_the_receivers_limit_ends_the_connection() {
    let mut host = config();
    host.max_message = 2000;
    let (mut server, address) = bind(&host);
    let (mut client, mut seat) = join(&mut server, &address, &config());
    client.send(Channel::Reliable, &[0; 2001]).unwrap();
    serve(&mut client);
    assert_eq!((ending(&mut seat), ending(&mut client)), (MessageTooLarge, MessageTooLarge));
}

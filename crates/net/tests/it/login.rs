use std::net::UdpSocket;
use std::sync::Mutex;
use std::sync::mpsc::channel;

use engine_core::{Launch, Runtime, allocations};
use engine_net::DisconnectReason::*;
use engine_net::{Channel, Connection, GameVersion, Login, NetConfig, NetCx, NetModule, Server};

use crate::loopback::*;

#[test]
fn clients_connect_by_ipv4_ipv6_and_name_and_are_served_on_other_threads() {
    for (listen, host) in
        [("127.0.0.1:0", "127.0.0.1"), ("[::1]:0", "[::1]"), ("localhost:0", " LocalHost")]
    {
        if host == "[::1]" && UdpSocket::bind(listen).is_err() {
            println!("skipped: this machine has no IPv6 loopback");
            continue;
        }
        let mut config = config();
        config.listen = listen.into();
        let (mut server, _) = bind(&config);
        let address = format!("{host}:{}", server.local_addr().unwrap().port());
        let mut client =
            Connection::connect(&address, Login::new(game(), " Åsa 李 ").data([1, 2]), &config);
        client.send(Channel::Reliable, b"sent early").unwrap();
        let (mut client, mut seat) = settle(&mut server, client);
        assert_eq!((seat.peer().name(), seat.peer().data()), ("Åsa 李", &[1, 2][..]));
        assert!(seat.peer().address().unwrap().ip().is_loopback());

        let room = std::thread::spawn(move || {
            (ending(&mut seat), seat.receive().unwrap().bytes().to_vec())
        });
        wait_for(|| {
            serve(&mut client);
            client.is_drained().then_some(())
        });
        client.finish();
        assert_eq!(room.join().unwrap(), (Left, b"sent early".to_vec()));
    }
}

#[test]
fn each_refusal_has_its_reason_over_sockets_and_in_memory() {
    let mut locked = config();
    locked.password = Some("sesame".into());
    let check = |peer: &engine_net::Peer| match peer.name() {
        "Mallory" => Err("banned".into()),
        "Crash" => panic!("a faulty check"),
        _ => Ok(()),
    };
    let mut server = Server::builder(game(), &locked).check(check).bind().unwrap();
    let address = server.local_addr().unwrap().to_string();
    let named = |name: &str| Login::new(game(), name).password("sesame");
    for (login, reason) in [
        (Login::new(GameVersion::new("test", 4), "Ada"), UpdateRequired),
        (Login::new(GameVersion::new("test", 6), "Ada"), ServerOutdated),
        (Login::new(GameVersion::new("other", 5), "Ada"), WrongGame),
        (ada().password("Sesame"), WrongPassword),
        (named(" "), BadName),
        (named("a\nb"), BadName),
        (named(&"x".repeat(33)), BadName),
        (named("Ada").data(vec![0; 2049]), MessageTooLarge),
        (named("Mallory"), Refused("banned".into())),
        (named("Crash"), Refused("the login could not be checked".into())),
    ] {
        assert_eq!(ending(&mut server.connector().connect(login.clone())), reason);
        assert_eq!(ending(&mut Connection::connect(&address, login, &config())), reason);
    }
    assert_eq!(ending(&mut Connection::connect(&address, ada(), &config())), WrongPassword);
    assert!(server.accept().is_none());
    join(&mut server, &address, &locked);
}

#[test]
fn a_check_that_blocks_delays_nobody_else() {
    let (release, released) = channel::<()>();
    let released = Mutex::new(released);
    let check = move |peer: &engine_net::Peer| match peer.name() {
        "Slow" => released.lock().unwrap().recv().map_err(|_| "gave up".into()),
        _ => Ok(()),
    };
    let mut server = Server::builder(game(), &config()).check(check).bind().unwrap();
    let address = server.local_addr().unwrap().to_string();
    let slow = Connection::connect(&address, Login::new(game(), "Slow"), &config());
    wait_for(|| (server.stats().pending_logins == 1).then_some(()));
    let (mut client, mut seat) = join(&mut server, &address, &config());
    converse(&mut client, &mut seat, b"meanwhile");
    release.send(()).unwrap();
    assert_eq!(settle(&mut server, slow).1.peer().name(), "Slow");
}

#[test]
fn a_draining_server_refuses_logins_and_a_dropped_one_says_goodbye() {
    let (mut server, address) = bind(&config());
    let (mut client, mut seat) = join(&mut server, &address, &config());
    server.set_accepting(false);
    assert_eq!(ending(&mut Connection::connect(&address, ada(), &config())), ServerStopped);
    converse(&mut client, &mut seat, b"still playing");
    drop(server);
    assert_eq!((ending(&mut client), ending(&mut seat)), (ServerStopped, ServerStopped));
}

#[test]
fn bad_addresses_and_settings_are_explained() {
    for address in ["", "localhost:port", "localhost:70000", "udp://localhost:1", "[::1", "7777"] {
        let reason = ending(&mut Connection::connect(address, ada(), &config())).to_string();
        assert!(reason.contains("HOST:PORT"), "{address}: {reason}");
    }
    let (_server, address) = bind(&config());
    let error = |change: &dyn Fn(&mut NetConfig)| {
        let mut config = config();
        change(&mut config);
        Server::builder(game(), &config).bind().unwrap_err().to_string()
    };
    assert!(
        error(&|config| config.listen = address.clone())
            .contains(&format!("cannot listen on {address}"))
    );
    assert_eq!(
        error(&|config| config.link.loss = 5.0),
        "net.link.loss is 5, but must be from 0 to 1"
    );
    assert_eq!(error(&|config| config.enabled = false), "net.enabled is false");
    assert!(NetConfig::default().listen.starts_with("127.0.0.1:"));
}

#[test]
fn the_command_line_can_worsen_a_real_connection() {
    let dir = tempfile::tempdir().unwrap();
    let (mut server, address) = bind(&config());
    let launch = Launch::new("test")
        .set("net.dir", dir.path().to_str().unwrap())
        .set("net.trust", &server.fingerprint().unwrap().to_string())
        .set("net.password", "1234")
        .set("net.link.delay_ms", "60")
        .set("net.link.loss", "0.1");
    let mut runtime = Runtime::new(launch);
    runtime.add(NetModule::default());
    runtime.start().unwrap();
    let (mut client, mut seat) = settle(&mut server, runtime.cx().net().connect(&address, ada()));
    converse(&mut client, &mut seat, &[7; 20_000]);
    assert!(seat.stats().rtt.as_millis() >= 120);
}

#[test]
fn the_game_thread_allocates_nothing_over_sockets() {
    let (mut server, address) = bind(&config());
    let (mut client, mut seat) = join(&mut server, &address, &config());
    let (before, mut received) = (allocations(), 0);
    wait_for(|| {
        assert!(server.accept().is_none());
        client.send(Channel::Latest, &[0; 2000]).unwrap();
        serve(&mut client);
        serve(&mut seat);
        received += usize::from(seat.receive().is_some());
        (received == 30).then_some(())
    });
    assert_eq!(allocations() - before, 0);
}

#[test]
fn a_login_of_4096_bytes_is_the_largest_that_is_sent() {
    let mut locked = config();
    // The rest of Ada's login takes 15 bytes.
    locked.password = Some("x".repeat(4096 - 15));
    let (mut server, address) = bind(&locked);
    join(&mut server, &address, &locked);
    let longer = ada().password("x".repeat(4097 - 15));
    assert_eq!(ending(&mut Connection::connect(&address, longer, &config())), MessageTooLarge);
}

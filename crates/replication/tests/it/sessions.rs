//! The modules: playing alone, recordings, and handing connections on.

use std::time::Duration;

use engine_core::prelude::*;
use engine_core::{Launch, Runtime, allocations};
use engine_ecs::prelude::*;
use engine_net::{Channel, GameVersion, LinkConfig, Login, NetModule};
use engine_replication::LOBBY_KINDS;
use engine_replication::prelude::*;

use crate::arena::*;

fn rules(server: &mut Runtime) {
    server.add(Rules { drones: 5, ..Rules::default() });
}

fn alone(launch: Launch) -> Runtime {
    let script =
        |cx: &mut Cx| Pad { direction: Vec2::from_angle(cx.tick() as f32 * 0.05), fire: true };
    let mut game = runtime(launch);
    game.add(ClientModule::local(protocol(), rules).input(script));
    game
}

fn finish(mut game: Runtime, rate: u32) -> u64 {
    game.start().unwrap();
    while game.is_running() {
        game.frame(Duration::from_secs(1) / rate).unwrap();
    }
    game.shutdown().unwrap();
    game.state_hash()
}

#[test]
fn alone_the_server_answers_within_the_tick_and_nothing_allocates() {
    let mut game = client(Launch::new("arena"), ClientModule::local(protocol(), rules));
    desk(&mut game).pad = Pad { direction: vec2(0.1, 0.1), fire: true };
    (0..61).for_each(|_| game.step().unwrap());
    let before = allocations();
    for _ in 0..300 {
        let ship = own_ship(&game).unwrap();
        game.step().unwrap();
        assert_eq!(own_ship(&game), Some(ship + vec2(0.1, 0.1) * 2.3));
        let (seen, real) = (game.cx().world(), game.cx().session().server().unwrap().cx().world());
        assert_eq!((seen.len(), seen.singleton::<Clock>()), (real.len(), real.singleton()));
        let fired = real.iter::<Pilot>().next().unwrap().shots;
        assert_eq!(desk(&mut game).shots[0], fired);
    }
    assert_eq!(allocations() - before, 0);
}

#[test]
fn alone_a_run_is_the_same_at_any_frame_rate_and_replays() {
    let dir = tempfile::tempdir().unwrap();
    let (file, launch) = (dir.path().join("run"), || Launch::new("arena").stop_after(200));
    let hash = finish(alone(launch().with_seed(3).record(&file)), 144);
    assert_eq!(finish(alone(launch().with_seed(3)), 25), hash);
    assert_eq!(finish(alone(launch().replay(&file)), 60), hash);
    assert_ne!(finish(alone(launch().with_seed(4)), 60), hash);
}

#[test]
fn both_ends_of_a_match_replay_with_no_connection() {
    let dir = tempfile::tempdir().unwrap();
    let (on_server, on_client) = (dir.path().join("server"), dir.path().join("client"));
    let launch = || Launch::new("arena");
    let mut game = Match::new(protocol(), 0, LinkConfig::new(60, 0.1));
    game.server = server(launch().record(&on_server), protocol(), 5);
    let module = ClientModule::join(protocol(), game.connect("Ada").0);
    game.clients.push(client(launch().record(&on_client), module));
    desk(&mut game.clients[0]).pad = Pad { direction: Vec2::X, fire: true };
    game.run(50);
    game.join("Bo");
    game.run(150);
    let hashes = [game.server.state_hash(), game.clients[0].state_hash()];
    drop(game);

    assert_eq!(finish(server(launch().replay(&on_server), protocol(), 5), 30), hashes[0]);
    let mut again = client(launch().replay(&on_client), ClientModule::remote(protocol()));
    desk(&mut again).pad = Pad { direction: Vec2::X, fire: true };
    assert_eq!(finish(again, 30), hashes[1]);
}

#[test]
fn a_guest_joins_a_host_over_sockets_and_the_host_replays() {
    let dir = tempfile::tempdir().unwrap();
    let (file, version) = (dir.path().join("host"), GameVersion::new("arena", 1));
    let start = |launch: Launch, module: ClientModule| {
        let launch = launch.set("net.dir", dir.path().to_str().unwrap());
        let mut game = runtime(launch.set("net.listen", "127.0.0.1:0"));
        game.add(NetModule::default());
        game.add(module);
        game.start().unwrap();
        game
    };
    let hosting = || ClientModule::host(protocol(), version.clone(), rules).name("Ada");
    let mut host = start(Launch::new("arena").record(&file), hosting());
    let players = host.cx().session().server().unwrap().cx().players();
    let address = players.listener().unwrap().local_addr().unwrap().to_string();
    let joining = ClientModule::connect(protocol(), address, Login::new(version.clone(), "Bo"));
    let mut guest =
        start(Launch::new("arena"), joining.input(|_| Pad { direction: Vec2::X, fire: true }));
    let met = (0..20_000).any(|_| {
        host.step().unwrap();
        guest.step().unwrap();
        std::thread::sleep(Duration::from_millis(3));
        host.cx().world().count::<Bolt>() > 0 && guest.cx().session().roster().len() == 2
    });
    assert!(met && guest.cx().session().seat() == Some(1));
    host.shutdown().unwrap();
    assert_eq!(finish(start(Launch::new("arena").replay(&file), hosting()), 60), host.state_hash());
}

#[test]
fn a_connection_carries_a_lobby_and_moves_on_to_the_next_match() {
    let mut game = Match::new(protocol(), 8, LinkConfig::new(40, 0.05));
    game.join("Ada");
    game.play(90);
    let connection = game.clients[0].cx_mut().session_mut().connection_mut().unwrap();
    connection.send(Channel::Reliable, &[LOBBY_KINDS, 7]).unwrap();
    game.play(60);
    let players = game.server.cx_mut().players_mut();
    assert_eq!(players.receive(), Some((0, &[LOBBY_KINDS, 7][..])));
    let mut connection = players.release(0).unwrap();
    connection.send(Channel::Reliable, &[LOBBY_KINDS, 8]).unwrap();

    game.server = server(Launch::new("arena"), protocol(), 2);
    game.server.cx_mut().players_mut().join(connection).unwrap();
    game.play(90);
    desk(&mut game.clients[0]).pings.clear();
    game.settle();
    assert_eq!(game.clients[0].cx_mut().session_mut().receive(), Some(&[LOBBY_KINDS, 8][..]));
}

#[test]
fn a_client_is_told_of_another_protocol_and_of_a_stopped_server() {
    let mut game = Match::new(protocol(), 0, LinkConfig::PERFECT);
    game.join("Ada");
    game.protocol = protocol().component::<Velocity>("velocity");
    game.join("Bo");
    game.run(20);
    let update = "the server runs another version of the game: update the game to join";
    assert_eq!(desk(&mut game.clients[1]).notices, [update]);
    game.server.shutdown().unwrap();
    game.clients[0].step().unwrap();
    assert_eq!(desk(&mut game.clients[0]).notices.last().unwrap(), "the server is shutting down");
}

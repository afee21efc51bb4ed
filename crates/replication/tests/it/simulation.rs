//! Whole matches on bad links.

use std::time::Duration;

use engine_core::prelude::*;
use engine_core::{allocated_bytes, allocations};
use engine_ecs::prelude::*;
use engine_net::LinkConfig;
use engine_replication::prelude::*;
use engine_replication::{Priority, ServerOnly};

use crate::arena::*;

fn poor() -> LinkConfig {
    let mut link = LinkConfig::new(75, 0.05);
    link.jitter_ms = 10;
    link
}

#[test]
fn clients_converge_and_hear_each_event_once_on_any_link() {
    for seed in 0..200 {
        println!("seed {seed}");
        simulate(seed, 4, 160);
    }
}

#[test]
fn a_second_of_delay_and_a_quarter_lost_still_converges() {
    let mut link = LinkConfig::new(1000, 0.25);
    (link.jitter_ms, link.duplicate) = (100, 0.25);
    let mut game = Match::new(protocol(), 6, link);
    game.join("Ada");
    game.play(1200);
    game.settle();
    assert_eq!(desk(&mut game.clients[0]).pings.len(), game.rules().pings as usize);
}

#[test]
fn an_outage_longer_than_the_window_heals() {
    let mut game = Match::new(protocol(), 6, LinkConfig::PERFECT);
    game.join("Ada");
    for (loss, ticks) in [(0.0, 60), (1.0, 330), (0.0, 60)] {
        let connection = game.clients[0].cx_mut().session_mut().connection_mut().unwrap();
        connection.simulate(LinkConfig::new(0, loss), LinkConfig::PERFECT);
        game.play(ticks);
    }
    game.settle();
}

#[test]
fn the_own_ship_answers_at_once_and_is_never_corrected() {
    let mut game = Match::new(protocol().budget(170), 10, poor());
    game.join("Ada");
    game.join("Bo");
    game.run(90);
    for _ in 0..900 {
        let before = own_ship(&game.clients[0]).unwrap();
        game.play(1);
        let moved = before + desk(&mut game.clients[0]).pad.direction * 2.3;
        assert_eq!(own_ship(&game.clients[0]), Some(moved.clamp(Vec2::ZERO, vec2(480.0, 270.0))));
    }
    game.settle();
    game.run(120);
    let fired: Vec<u32> = game.server.cx().world().iter::<Pilot>().map(|it| it.shots).collect();
    for client in &mut game.clients {
        assert_eq!(client.cx().session().stats().corrections, 0);
        assert_eq!(desk(client).shots[..2], fired, "each shot is heard once");
    }
}

#[test]
fn a_push_on_the_server_is_corrected_smoothly() {
    let mut game = Match::new(protocol(), 0, poor());
    game.join("Ada");
    game.run(90);
    let start = own_ship(&game.clients[0]).unwrap();
    game.server.cx_mut().world_mut().query::<&mut Transform>().for_each(|at| at.position.x += 20.0);
    let mut last = start;
    for _ in 0..120 {
        game.run(1);
        let now = own_ship(&game.clients[0]).unwrap();
        assert!((0.0..4.0).contains(&(now.x - last.x)), "{last} to {now}");
        last = now;
    }
    assert_eq!(last, start + vec2(20.0, 0.0));
    assert_eq!(game.clients[0].cx().session().stats().corrections, 1);
}

#[test]
fn an_own_shot_appears_at_once_and_becomes_the_servers() {
    let mut game = Match::new(protocol(), 0, poor());
    game.join("Ada");
    game.run(90);
    desk(&mut game.clients[0]).pad.fire = true;
    game.run(1);
    desk(&mut game.clients[0]).pad.fire = false;
    let bolts = |game: &Match| -> Vec<(Entity, f32)> {
        let found = game.clients[0].cx().world().read::<(Entity, &Transform, &Bolt)>();
        found.map(|(entity, at, _)| (entity, at.position.x)).collect()
    };
    let [(bolt, mut x)] = bolts(&game)[..] else { panic!("one bolt") };
    assert!(!game.clients[0].cx().world().has::<NetworkId>(bolt));
    for _ in 0..40 {
        game.run(1);
        let [(same, next)] = bolts(&game)[..] else { panic!("one bolt") };
        assert!(same == bolt && (next - x - 460.0 / 60.0).abs() < 2.0, "{x} to {next}");
        x = next;
    }
    assert!(game.clients[0].cx().world().has::<NetworkId>(bolt));
    game.run(60);
    assert!(bolts(&game).is_empty());
}

fn spawn_cruiser(game: &mut Match) -> Entity {
    let moving = (Transform::default(), Velocity::new(vec2(45.0, 0.0)), Drone::default());
    game.server.cx_mut().world_mut().spawn(moving)
}

fn seen_at(game: &Match, entity: Entity) -> Option<Vec2> {
    let cx = game.clients[0].cx();
    Some(cx.world().get::<Transform>(cx.session().entity(NetworkId::of(entity))?)?.position)
}

#[test]
fn others_glide_and_the_delay_follows_the_link() {
    let delays = [LinkConfig::PERFECT, LinkConfig::new(75, 0.2)].map(|link| {
        let mut game = Match::new(protocol(), 0, link);
        game.join("Ada");
        let cruiser = spawn_cruiser(&mut game);
        game.run(240);
        for _ in 0..300 {
            let before = seen_at(&game, cruiser).unwrap();
            game.run(1);
            let step = seen_at(&game, cruiser).unwrap().x - before.x;
            assert!((0.5..1.0).contains(&step), "{step} is far from 0.75");
        }
        game.clients[0].cx().session().stats().delay
    });
    assert!(delays[0] <= 4.0 && delays[1] > delays[0] + 2.0, "{delays:?}");
}

#[test]
fn rewinding_puts_targets_where_the_shooter_saw_them() {
    let mut game = Match::new(protocol(), 0, poor());
    game.join("Ada");
    let cruiser = spawn_cruiser(&mut game);
    game.run(240);
    desk(&mut game.clients[0]).pad.fire = true;
    game.run(1);
    let aimed_at = seen_at(&game, cruiser).unwrap();
    while game.server.cx().world().count::<Bolt>() == 0 {
        game.run(1);
    }
    let (players, world) = game.server.cx_mut().services::<(&mut Players, &mut World)>().unwrap();
    let place = |world: &mut World| world.get::<Transform>(cruiser).unwrap().position;
    let present = place(world);
    assert!(players.rewind(world, 0, place).distance(aimed_at) < 0.75);
    assert!(present.distance(aimed_at) > 8.0);
    assert_eq!(place(world), present);
}

#[test]
fn rewinding_stops_at_half_a_second() {
    let mut game = Match::new(protocol(), 0, LinkConfig::new(300, 0.0));
    game.join("Ada");
    let cruiser = spawn_cruiser(&mut game);
    game.run(300);
    let seen = seen_at(&game, cruiser).unwrap().x;
    let (players, world) = game.server.cx_mut().services::<(&mut Players, &mut World)>().unwrap();
    let place = |world: &mut World| world.get::<Transform>(cruiser).unwrap().position.x;
    let ticks_ago = |world: &mut World, x: f32| ((place(world) - x) / 0.75).round();
    // The client's word of what it saw takes 18 ticks more to arrive.
    assert!(ticks_ago(world, seen) + 18.0 > 31.0);
    let rewound = players.rewind(world, 0, place);
    assert_eq!(ticks_ago(world, rewound), 30.0);
}

#[test]
fn ticks_stay_in_step_when_a_clock_drifts() {
    for rate in [0.98, 1.02] {
        let mut game = Match::new(protocol(), 0, poor());
        game.join("Ada");
        let mut client = game.clients.remove(0);
        for tick in 0..3600 {
            game.run(1);
            desk(&mut client).pad.direction = Vec2::from_angle(tick as f32 * 0.03);
            client.cx_mut().session_mut().set_time(game.now());
            client.frame(Duration::from_secs_f64(rate / 60.0)).unwrap();
        }
        let stats = client.cx().session().stats();
        assert!(client.cx().tick().abs_diff(3600) < 12, "{} ticks", client.cx().tick());
        assert!(stats.corrections == 0 && stats.lead < 22, "{stats:?}");
    }
}

#[test]
fn a_large_world_arrives_in_small_packets_by_priority() {
    let mut game = Match::new(protocol(), 0, poor());
    let world = game.server.cx_mut().world_mut();
    for _ in 0..2000 {
        world.spawn((Transform::at(game.rng.direction() * 900.0), Drone::default()));
    }
    let urgent = world.spawn((Transform::default(), Priority(50.0)));
    game.join("Ada");
    while game.clients[0].cx().world().count::<Drone>() == 0 {
        game.run(1);
    }
    assert!(seen_at(&game, urgent).is_some() && game.clients[0].cx().world().len() < 400);
    game.settle();
    let link = game.clients[0].cx().session().connection().unwrap().stats();
    assert!(link.bytes_received / link.packets_received < 1100);
}

#[test]
fn a_client_gets_only_what_is_near_and_not_hidden() {
    let mut game = Match::new(protocol().interest(100.0), 0, poor());
    game.join("Ada");
    let world = game.server.cx_mut().world_mut();
    let [near, far] = [0.0, 400.0].map(|x| world.spawn((Transform::at(vec2(x, 50.0)),)));
    let hidden = world.spawn((Transform::at(vec2(60.0, 50.0)), ServerOnly));
    game.run(90);
    assert_eq!([near, far, hidden].map(|it| seen_at(&game, it).is_some()), [true, false, false]);
    desk(&mut game.clients[0]).pad.direction = Vec2::X;
    game.run(200);
    assert_eq!([near, far].map(|it| seen_at(&game, it).is_some()), [false, true]);
}

#[test]
fn an_entity_that_idled_for_40_000_ticks_moves() {
    let mut game = Match::new(protocol(), 0, LinkConfig::PERFECT);
    game.rules().frozen = true;
    game.join("Ada");
    let idler = game.server.cx_mut().world_mut().spawn((Transform::default(),));
    game.run(40_000);
    game.server.cx_mut().world_mut().insert(idler, Transform::at(vec2(7.0, 9.0)));
    game.run(20);
    assert_eq!(seen_at(&game, idler), Some(vec2(7.0, 9.0)));
}

#[test]
fn a_busy_match_is_small_and_allocates_nothing() {
    let mut game = Match::new(protocol(), 50, LinkConfig::PERFECT);
    for name in ["Ada", "Bo", "Cy", "Di"] {
        game.join(name);
    }
    game.play(61);
    let received =
        |game: &Match| game.clients[0].cx().session().connection().unwrap().stats().bytes_received;
    let (bytes, allocated) = (received(&game), allocations());
    game.play(600);
    assert_eq!(allocations() - allocated, 0);
    let rate = (received(&game) - bytes) / 10;
    println!("{rate} B/s for {} entities", game.server.cx().world().len());
    assert!(rate < 4500 && game.clients[0].cx().session().stats().snapshots >= 219);
}

#[test]
fn a_crashed_player_gets_the_same_seat_and_ship_back() {
    let mut game = Match::new(protocol().hold_seats(5), 2, poor());
    let seats = ["Ada", "Bo", "Cy", "Di"].map(|name| game.join(name));
    game.play(90);
    game.crash(2);
    game.crash(1);
    drop(game.clients.pop());
    game.run(660);
    let ships = |game: &Match| -> Vec<Entity> {
        game.server.cx().world().read::<(Entity, &Pilot)>().map(|ship| ship.0).collect()
    };
    let held = ships(&game);
    assert_eq!((game.join("Bo"), held.len()), (seats[1], 3));
    game.play(330);
    game.settle();
    assert_eq!(ships(&game), held[..2]);
    let mut notices = desk(&mut game.clients[0]).notices.split_off(4);
    notices[1..3].sort();
    assert_eq!(notices, ["left 3", "dropped 1", "dropped 2", "returned 1", "left 2"]);
    let roster = game.clients[1].cx().session().roster();
    assert_eq!(roster.iter().map(|it| it.1.name()).collect::<Vec<_>>(), ["Ada", "Bo"]);
}

#[test]
fn a_thousand_joins_and_leaves_leak_nothing() {
    let mut game = Match::new(protocol().hold_seats(0), 2, LinkConfig::PERFECT);
    let mut warm = 0;
    for round in 0..1000 {
        let (connection, _) = game.connect(&format!("guest {}", round % 2));
        game.run(round % 4);
        if round % 100 == 50 {
            connection.abandon();
            game.run(620);
        } else {
            drop(connection);
        }
        game.run(3);
        let cx = game.server.cx();
        assert_eq!((cx.players().occupied(), cx.world().count::<Pilot>()), (0, 0), "round {round}");
        if round == 100 {
            warm = allocated_bytes();
        }
    }
    assert!(allocated_bytes() - warm < 1024, "{} more bytes", allocated_bytes() - warm);
}

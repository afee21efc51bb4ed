//! Replicating 1,000 entities to 16 clients, beside bevy_replicon.
//!
//! A quarter of them move, each on a circle, so that no path is a straight line, which would cost
//! us nothing. Both sides send every tick, and positions to an eighth of a pixel: the peer as two
//! `u16`, its smallest ordinary form. Neither has a transport; bytes are those of the messages.
//! The peer's time is a turn of its app, so ours includes a turn of the engine's loop.

use std::time::Duration;

use harness::{Row, alternate, wanted};

const ENTITIES: usize = 1000;
const CLIENTS: usize = 16;
const TICKS: u32 = 60;
const ROUNDS: usize = 9;
const STEP: f32 = 0.125;

fn moves(index: usize) -> bool {
    index.is_multiple_of(4)
}

fn place(index: usize, tick: u32) -> [f32; 2] {
    let angle = index as f32 + if moves(index) { tick as f32 * 0.04 } else { 0.0 };
    let centre = [(index % 40) as f32, (index / 40) as f32].map(|cell| 60.0 + cell * 45.0);
    [centre[0] + 50.0 * angle.cos(), centre[1] + 50.0 * angle.sin()]
}

/// Every client must show every entity where it is.
fn check(tick: u32, seen: impl Iterator<Item = [f32; 2]>) {
    let seen: Vec<[f32; 2]> = seen.collect();
    assert_eq!(seen.len(), ENTITIES);
    for [x, y] in (0..ENTITIES).map(|index| place(index, tick)) {
        assert!(seen.iter().any(|at| (at[0] - x).abs().max((at[1] - y).abs()) <= STEP * 1.1));
    }
}

trait Contender {
    /// The server's time, and the bytes that it sent.
    fn tick(&mut self, tick: u32) -> (Duration, usize);
    fn check(&mut self, tick: u32);
}

mod ours {
    use engine_core::{Launch, Runtime};
    use engine_ecs::{Entity, Transform, World};
    use engine_events::{EventsCx, EventsModule};
    use engine_replication::{Authority, Protocol, Replica, Step};

    use super::*;

    pub struct Ours {
        server: Authority,
        world: World,
        bus: Runtime,
        entities: Vec<Entity>,
        clients: Vec<(Replica, World)>,
        /// For each client: the input that it last sent, and the server's messages.
        mail: Vec<(Vec<u8>, Vec<Vec<u8>>)>,
    }

    impl Ours {
        pub fn new() -> Self {
            let protocol = Protocol::new(|_: &mut Step, (): &()| {})
                .seats(CLIENTS as u8)
                .transform(STEP)
                .capacity(ENTITIES, 8);
            let (mut world, mut bus) =
                (World::new(), Runtime::new(Launch::new("bench").headless(true)));
            bus.add(EventsModule::default());
            bus.start().unwrap();
            let events = bus.cx_mut().events();
            let mut server = Authority::new(protocol.clone(), &mut world, events).unwrap();
            let spawn = |index| world.spawn((Transform::at(place(index, 0).into()),));
            let entities = (0..ENTITIES).map(spawn).collect();
            let join = |seat| {
                // Sent every tick and shown as it comes, like the peer's; the bytes are the same.
                server.join_direct(seat, "client");
                let mut seen = World::new();
                (Replica::new(protocol.clone(), &mut seen, events).unwrap(), seen)
            };
            let clients = (0..CLIENTS as u8).map(join).collect();
            Self { server, world, bus, entities, clients, mail: vec![Default::default(); CLIENTS] }
        }
    }

    impl Contender for Ours {
        fn tick(&mut self, tick: u32) -> (Duration, usize) {
            let Self { server, world, mail, .. } = self;
            for (index, &entity) in self.entities.iter().enumerate().filter(|it| moves(it.0)) {
                world.insert(entity, Transform::at(place(index, tick).into()));
            }
            let elapsed = harness::time(|| {
                self.bus.step().unwrap();
                let events = self.bus.cx_mut().events();
                for (seat, (input, _)) in (0..).zip(&*mail).filter(|it| !it.1.0.is_empty()) {
                    server.receive(seat, input).unwrap();
                }
                server.begin_tick(world, events).unwrap();
                let send =
                    |seat: u8, _, bytes: &[u8]| mail[usize::from(seat)].1.push(bytes.to_vec());
                server.end_tick(world, send).unwrap();
            });
            let (events, mut bytes) = (self.bus.cx_mut().events(), 0);
            for ((client, seen), (input, messages)) in self.clients.iter_mut().zip(mail) {
                for message in messages.drain(..) {
                    bytes += message.len();
                    client.receive(&message).unwrap();
                }
                *input = client.send_input(&()).unwrap().unwrap_or_default().to_vec();
                client.tick(seen, events).unwrap();
            }
            (elapsed, bytes)
        }

        fn check(&mut self, tick: u32) {
            for (_, seen) in &self.clients {
                check(tick, seen.iter::<Transform>().map(|at| at.position.into()));
            }
        }
    }
}

mod peer {
    use bevy::prelude::*;
    use bevy::state::app::StatesPlugin;
    use bevy_replicon::prelude::*;
    use bevy_replicon::test_app::ServerTestAppExt;
    use serde::{Deserialize, Serialize};

    use super::{CLIENTS, Contender, Duration, ENTITIES, STEP, check, moves, place};

    #[derive(Component, Serialize, Deserialize)]
    struct Position([u16; 2]);

    fn position(index: usize, tick: u32) -> Position {
        Position(place(index, tick).map(|value| (value / STEP).round() as u16))
    }

    fn app() -> App {
        let mut app = App::new();
        let replicon = RepliconPlugins.set(ServerPlugin::new(PostUpdate));
        app.add_plugins((MinimalPlugins, StatesPlugin, replicon)).replicate::<Position>().finish();
        app
    }

    pub struct Peer {
        server: App,
        entities: Vec<Entity>,
        clients: Vec<App>,
    }

    impl Peer {
        pub fn new() -> Self {
            let (mut server, mut clients) = (app(), Vec::from_iter((0..CLIENTS).map(|_| app())));
            clients.iter_mut().for_each(|client| server.connect_client(client));
            let spawn = |index| server.world_mut().spawn((Replicated, position(index, 0))).id();
            let entities = (0..ENTITIES).map(spawn).collect();
            Self { server, entities, clients }
        }
    }

    impl Contender for Peer {
        fn tick(&mut self, tick: u32) -> (Duration, usize) {
            for (index, &entity) in self.entities.iter().enumerate().filter(|it| moves(it.0)) {
                *self.server.world_mut().get_mut::<Position>(entity).unwrap() =
                    position(index, tick);
            }
            let elapsed = harness::time(|| self.server.update());
            let sent = self.server.world().resource::<ServerMessages>().iter_sent();
            let bytes = sent.map(|(_, _, message)| message.len()).sum();
            for client in &mut self.clients {
                self.server.exchange_with_client(client);
                client.update();
                // Its acknowledgements reach the server before the next tick, as ours do.
                self.server.exchange_with_client(client);
            }
            (elapsed, bytes)
        }

        fn check(&mut self, tick: u32) {
            for client in &mut self.clients {
                let mut query = client.world_mut().query::<&Position>();
                let seen = query.iter(client.world());
                check(tick, seen.map(|at| at.0.map(|value| f32::from(value) * STEP)));
            }
        }
    }
}

struct Run<C> {
    contender: C,
    tick: u32,
    /// To each client in a tick, in the last round.
    bytes: f64,
}

impl<C: Contender> Run<C> {
    fn round(&mut self) -> Duration {
        let (mut elapsed, mut bytes) = (Duration::ZERO, 0);
        for _ in 0..TICKS {
            self.tick += 1;
            let (time, sent) = self.contender.tick(self.tick);
            (elapsed, bytes) = (elapsed + time, bytes + sent);
        }
        self.contender.check(self.tick);
        self.bytes = bytes as f64 / f64::from(TICKS) / CLIENTS as f64;
        elapsed / TICKS
    }
}

fn main() {
    let mut ours = Run { contender: ours::Ours::new(), tick: 0, bytes: 0.0 };
    let mut peer = Run { contender: peer::Peer::new(), tick: 0, bytes: 0.0 };
    let times = alternate(ROUNDS, [&mut || ours.round(), &mut || peer.round()]);
    let rows = [("net.bytes", "B", [ours.bytes, peer.bytes]), ("net.tick", "ms", times)];
    for (name, unit, [ours, peer]) in rows.into_iter().filter(|row| wanted(row.0)) {
        Row { name, unit, ours, peer: Some(("bevy_replicon", peer)), floor: None }.print();
    }
}

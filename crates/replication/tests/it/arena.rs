//! A small shooter, and a match of it over simulated links. The soaks use it too.

use std::time::Duration;

use engine_core::prelude::*;
use engine_core::{Launch, Runtime};
use engine_ecs::EcsModule;
use engine_ecs::prelude::*;
use engine_events::EventsModule;
use engine_events::prelude::*;
use engine_net::{GameVersion, LinkConfig, Login, NetConfig, Server};
use engine_replication::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) const STEP: f32 = 0.125;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Pad {
    pub(crate) direction: Vec2,
    pub(crate) fire: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pilot {
    pub(crate) shots: u32,
    reload: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Drone {
    pub(crate) age: u32,
    pub(crate) sway: f32,
    pub(crate) target: Entity,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Bolt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Clock(pub(crate) u32);

#[derive(Serialize, Deserialize)]
pub(crate) struct Ping(pub(crate) u32);

#[derive(Serialize, Deserialize)]
pub(crate) struct Fired(u8, u32);

fn fly(step: &mut Step, pad: &Pad) {
    let seat = step.seat;
    let Some((at, pilot)) = step.get::<(&mut Transform, &mut Pilot)>() else { return };
    at.position = (at.position + pad.direction * 2.3).clamp(Vec2::ZERO, vec2(480.0, 270.0));
    pilot.reload = pilot.reload.saturating_sub(1);
    if pad.fire && pilot.reload == 0 {
        (pilot.shots, pilot.reload) = (pilot.shots + 1, 10);
        let (at, shots) = (*at, pilot.shots);
        step.spawn((at, Velocity::new(vec2(460.0, 0.0)), Bolt));
        step.tell(Fired(seat, shots));
    }
}

pub(crate) fn protocol() -> Protocol {
    Protocol::new(fly)
        .transform(STEP)
        .component::<Pilot>("pilot")
        .component_with::<Drone>("drone", Precision::exact().omit("sway"))
        .component::<Bolt>("bolt")
        .singleton::<Clock>("clock")
        .event::<Ping>("ping")
        .event::<Fired>("fired")
        .lag_compensated::<Drone>()
        .capacity(256, 24)
}

/// Keeps so many drones crossing the field, a third of them weaving.
#[derive(Default)]
pub(crate) struct Rules {
    pub(crate) drones: usize,
    pub(crate) frozen: bool,
    pub(crate) pings: u32,
}

impl Module for Rules {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.world_mut().reserve::<(Pilot, Drone, Bolt)>(256);
        cx.on(|_, cx, &PlayerJoined { seat, .. }| {
            let at = Transform::at(vec2(60.3, 50.1 * f32::from(seat + 1)));
            cx.world_mut().spawn((at, Pilot::default(), Controlled(seat)));
            Ok(())
        });
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        if self.frozen {
            return Ok(());
        }
        let (world, random) = cx.services::<(&mut World, &mut Random)>()?;
        let rng = random.stream("drones");
        if world.count::<Drone>() < self.drones {
            let target = world.read::<(Entity, &Pilot)>().last().map_or(Entity::NONE, |it| it.0);
            let drone = Drone { age: 0, sway: if rng.chance(0.33) { 85.0 } else { 0.0 }, target };
            let at = Transform::at(vec2(490.0, rng.range(0.0..270.0)));
            world.spawn((at, Velocity::new(vec2(-rng.range::<f32>(60.0..200.0), 0.0)), drone));
        }
        for (drone, velocity) in world.query::<(&mut Drone, &mut Velocity)>() {
            drone.age += 1;
            velocity.linear.y = Vec2::from_angle(drone.age as f32 * 0.048).x * drone.sway;
        }
        world.retain::<(&mut Transform, &Velocity)>(|(at, velocity)| {
            at.advance(velocity, Time::TICK);
            (-10.0..500.0).contains(&at.position.x)
        });
        world.singleton_or_default::<Clock>().0 += 1;
        if cx.tick().is_multiple_of(7) {
            self.pings += 1;
            cx.fire(Ping(self.pings));
        }
        Ok(())
    }
}

/// What a client holds and hears.
#[derive(Default)]
pub(crate) struct Desk {
    pub(crate) pad: Pad,
    pub(crate) pings: Vec<u32>,
    pub(crate) shots: [u32; 4],
    pub(crate) notices: Vec<String>,
}

impl Service for Desk {}

pub(crate) struct Listener;

impl Module for Listener {
    fn load(&mut self, cx: &mut Cx) -> Result {
        cx.provide(Desk { pings: Vec::with_capacity(4096), ..Desk::default() })
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        fn note(cx: &mut Cx, notice: String) -> Result {
            cx.stock_mut::<Desk>().notices.push(notice);
            Ok(())
        }
        cx.on(|_, cx, ping: &Ping| {
            cx.stock_mut::<Desk>().pings.push(ping.0);
            Ok(())
        });
        cx.on(|_, cx, &Fired(seat, _)| {
            cx.stock_mut::<Desk>().shots[usize::from(seat)] += 1;
            Ok(())
        });
        cx.on(|_, cx, it: &PlayerJoined| note(cx, format!("joined {}", it.seat)));
        cx.on(|_, cx, it: &PlayerDropped| note(cx, format!("dropped {}", it.seat)));
        cx.on(|_, cx, it: &PlayerReturned| note(cx, format!("returned {}", it.seat)));
        cx.on(|_, cx, it: &PlayerLeft| note(cx, format!("left {}", it.seat)));
        cx.on(|_, cx, it: &SessionEnded| note(cx, it.reason.clone()));
        Ok(())
    }
}

pub(crate) fn runtime(launch: Launch) -> Runtime {
    let mut runtime = Runtime::new(launch.headless(true).set("ecs.capacity", "256"));
    runtime.add(EventsModule::default());
    runtime.add(EcsModule::default());
    runtime
}

/// For the plain types, which need an event bus.
pub(crate) fn bus() -> Runtime {
    let mut runtime = Runtime::new(Launch::new("bus"));
    runtime.add(EventsModule::default());
    runtime.start().unwrap();
    runtime
}

pub(crate) fn server(launch: Launch, protocol: Protocol, drones: usize) -> Runtime {
    let mut server = runtime(launch);
    server.add(ServerModule::new(protocol));
    server.add(Rules { drones, ..Rules::default() });
    server.start().unwrap();
    server
}

pub(crate) fn client(launch: Launch, module: ClientModule) -> Runtime {
    let mut client = runtime(launch);
    client.add(Listener);
    client.add(module.input(|cx| cx.stock::<Desk>().pad));
    client.start().unwrap();
    client
}

pub(crate) fn desk(client: &mut Runtime) -> &mut Desk {
    client.cx_mut().stock_mut()
}

pub(crate) fn own_ship(client: &Runtime) -> Option<Vec2> {
    let mut ships = client.cx().world().read::<(&Transform, &Pilot, &Predicted)>();
    ships.next().map(|ship| ship.0.position)
}

pub(crate) struct Match {
    pub(crate) server: Runtime,
    pub(crate) clients: Vec<Runtime>,
    pub(crate) protocol: Protocol,
    pub(crate) door: Server,
    pub(crate) rng: Rng,
    pub(crate) ticks: u32,
}

impl Match {
    pub(crate) fn new(protocol: Protocol, drones: usize, link: LinkConfig) -> Self {
        let mut config = NetConfig::default();
        config.link = link;
        Self {
            server: server(Launch::new("arena").with_seed(link.seed), protocol.clone(), drones),
            clients: Vec::new(),
            protocol,
            door: Server::builder(GameVersion::new("arena", 1), &config).in_memory(),
            rng: Rng::new(link.seed),
            ticks: 0,
        }
    }

    pub(crate) fn connect(&mut self, name: &str) -> (engine_net::Connection, u8) {
        let near = self.door.connector().connect(Login::new(GameVersion::new("arena", 1), name));
        (near, self.server.cx_mut().players_mut().join(self.door.accept().unwrap()).unwrap())
    }

    pub(crate) fn join(&mut self, name: &str) -> u8 {
        let (connection, seat) = self.connect(name);
        let module = ClientModule::join(self.protocol.clone(), connection);
        self.clients.push(client(Launch::new("arena"), module));
        seat
    }

    pub(crate) fn crash(&mut self, client: usize) {
        self.clients.remove(client).cx_mut().session_mut().detach().unwrap().abandon();
    }

    pub(crate) fn now(&self) -> Duration {
        Duration::from_secs(self.ticks.into()) / 60
    }

    pub(crate) fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.ticks += 1;
            let now = self.now();
            self.server.cx_mut().players_mut().set_time(now);
            self.server.step().unwrap();
            for client in &mut self.clients {
                client.cx_mut().session_mut().set_time(now);
                client.step().unwrap();
            }
        }
    }

    /// Runs with every player at the controls.
    pub(crate) fn play(&mut self, ticks: u32) {
        for _ in 0..ticks {
            for client in &mut self.clients {
                if self.rng.chance(0.08) {
                    desk(client).pad =
                        Pad { direction: self.rng.direction(), fire: self.rng.chance(0.7) };
                }
            }
            self.run(1);
        }
    }

    pub(crate) fn rules(&mut self) -> &mut Rules {
        self.server.module_mut().unwrap()
    }

    /// Stops everything, and waits until every client has the server's world and all its events.
    pub(crate) fn settle(&mut self) {
        self.rules().frozen = true;
        self.clients.iter_mut().for_each(|client| desk(client).pad = Pad::default());
        let pings = self.rules().pings;
        let mut verdict = Ok(());
        for _ in 0..200 {
            self.run(10);
            verdict = self.clients.iter().try_for_each(|client| {
                let heard = &client.cx().stock::<Desk>().pings;
                if heard.last().is_some_and(|&last| last != pings) {
                    return Err(format!("pings up to {:?} of {pings}", heard.last()));
                }
                compare(self.server.cx().world(), client)
            });
            if verdict.is_ok() {
                break;
            }
        }
        verdict.unwrap();
        for client in &mut self.clients {
            let heard = &desk(client).pings;
            assert!(heard.windows(2).all(|pair| pair[1] == pair[0] + 1), "{heard:?}");
        }
    }
}

pub(crate) fn compare(real: &World, client: &Runtime) -> std::result::Result<(), String> {
    let (seen, session) = (client.cx().world(), client.cx().session());
    if (seen.len(), seen.singleton::<Clock>()) != (real.len(), real.singleton()) {
        return Err(format!("{} entities of {}, or another clock", seen.len(), real.len()));
    }
    let copy_of = |entity: Entity| session.entity(NetworkId::of(entity)).unwrap_or_default();
    for (entity, at) in real.read::<(Entity, &Transform)>() {
        let copy = copy_of(entity);
        let near = |it: &Transform| it.position.abs_diff_eq(at.position, STEP * 0.51);
        let drone = |it: &Drone| Drone { sway: 0.0, target: copy_of(it.target), ..*it };
        let same = seen.get(copy).is_some_and(near)
            && seen.get::<Pilot>(copy) == real.get(entity)
            && seen.get::<Controlled>(copy) == real.get(entity)
            && seen.has::<Bolt>(copy) == real.has::<Bolt>(entity)
            && seen.get(copy).copied() == real.get(entity).map(drone);
        if !same {
            return Err(format!("{entity} at {at:?} is seen at {:?}", seen.get::<Transform>(copy)));
        }
    }
    Ok(())
}

/// One match on a random link of up to 300 ms and 20% loss, long enough for every counter to wrap.
pub(crate) fn simulate(seed: u64, drones: usize, ticks: u32) {
    let mut rng = Rng::new(seed);
    let mut link = LinkConfig::new(rng.range(0..=150), rng.range(0.0..0.2));
    link.jitter_ms = rng.range(0..=link.delay_ms / 3);
    (link.burst, link.seed) = (rng.range(1.0..3.0), seed);
    (link.duplicate, link.reorder) = (rng.range(0.0..0.1), rng.range(0.0..0.1));
    let budget = *rng.pick(&[60, 170, 1000]).unwrap();
    let mut game = Match::new(protocol().budget(budget), drones, link);
    game.join("Ada");
    let late = rng.range(0..ticks / 2);
    game.play(late);
    game.join("Bo");
    game.play(ticks - late);
    game.settle();
    let pings = game.rules().pings as usize;
    assert_eq!(desk(&mut game.clients[0]).pings.len(), pings);
}

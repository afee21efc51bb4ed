//! Rooms, with a game in which each player has a token that goes where it is pushed.

#[cfg(feature = "agones")]
mod agones;
mod lobby;
mod matches;
mod sockets;

use std::time::Duration;

use engine_core::prelude::*;
use engine_core::{Launch, Runtime};
use engine_ecs::EcsModule;
use engine_ecs::prelude::*;
use engine_events::EventsModule;
use engine_events::prelude::*;
use engine_net::{GameVersion, LinkConfig, Login, NetConfig, Server};
use engine_replication::rooms::*;
use engine_replication::{ClientModule, Controlled, PlayerJoined, Protocol, Session, Step};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Push {
    #[default]
    Rest,
    Forward,
    Win,
    Panic,
    Fail,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Token(Push, u32);

fn push(step: &mut Step, input: &Push) {
    if let Some(token) = step.get::<&mut Token>() {
        *token = Token(*input, token.1 + u32::from(*input == Push::Forward));
    }
}

fn protocol() -> Protocol {
    Protocol::new(push).seats(3).component::<Token>("token").hold_seats(20)
}

struct Rules;

impl Module for Rules {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|_, cx, joined: &PlayerJoined| {
            cx.world_mut().spawn((Token(Push::Rest, 0), Controlled(joined.seat)));
            Ok(())
        });
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        cx.rng("noise").u32();
        let pushed = |push| cx.world().iter::<Token>().any(|token| token.0 == push);
        assert!(!pushed(Push::Panic), "the game has a bug");
        if pushed(Push::Fail) {
            return Err(Error::msg("the game gives up"));
        }
        if pushed(Push::Win) {
            cx.quit();
        }
        Ok(())
    }
}

fn version() -> GameVersion {
    GameVersion::new("tokens", 1)
}

fn game() -> RoomGame {
    RoomGame::new(version(), protocol(), |server| {
        server.add(Rules);
    })
}

struct Hand(Push);

impl Service for Hand {}

#[derive(Default)]
struct Screens(Option<ModuleId>);

impl Module for Screens {
    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|screens, cx, _: &MatchBegan| {
            let client = ClientModule::remote(protocol()).input(|cx| {
                let push = cx.stock::<Hand>().0;
                cx.journal_mut().observe("hand", || push).unwrap()
            });
            screens.0 = Some(cx.add_child(client));
            Ok(())
        });
        cx.on(|screens, cx, _: &MatchEnded| {
            cx.unload(screens.0.take().unwrap());
            cx.stock_mut::<Hand>().0 = Push::Rest;
            Ok(())
        });
        cx.provide(Hand(Push::Rest))
    }
}

struct Client(Runtime);

impl Client {
    fn new(launch: Launch) -> Self {
        let mut runtime = Runtime::new(launch.headless(true));
        runtime.add(EventsModule::default());
        runtime.add(EcsModule::default());
        runtime.add(engine_net::NetModule::default());
        runtime.add(LobbyModule::default());
        runtime.add(Screens::default());
        runtime.start().unwrap();
        Self(runtime)
    }

    fn lobby(&self) -> &Lobby {
        self.0.cx().lobby()
    }

    fn ask(&mut self) -> &mut Lobby {
        self.0.cx_mut().lobby_mut()
    }

    fn push(&mut self, push: Push) {
        self.0.cx_mut().stock_mut::<Hand>().0 = push;
    }

    fn seat(&self) -> Option<u8> {
        self.0.cx().try_service::<Session>()?.seat()
    }

    fn tokens(&self) -> Vec<u32> {
        let mut tokens: Vec<_> = self.0.cx().world().iter::<Token>().map(|one| one.1).collect();
        tokens.sort_unstable();
        tokens
    }

    fn names(&self) -> Vec<&str> {
        self.lobby().room().iter().flat_map(|room| &room.members).map(|one| &*one.name).collect()
    }

    fn crash(&mut self) {
        self.0.cx_mut().stock_mut::<Session>().detach().unwrap().abandon();
    }
}

/// A server and its clients in memory, on a simulated clock and a lossy link.
struct Town {
    rooms: Rooms,
    clients: Vec<Client>,
    ticks: u64,
}

impl Town {
    fn new(configure: impl FnOnce(&mut RoomsConfig)) -> Self {
        let (mut net, mut config) = (NetConfig::default(), RoomsConfig::default());
        (net.link, config.threads) = (LinkConfig::new(30, 0.05), Some(0));
        configure(&mut config);
        let server = Server::builder(version(), &net).in_memory();
        let rooms = Rooms::new(&game(), server, &Launch::new("tokens"), config, Duration::ZERO);
        Self { rooms: rooms.unwrap(), clients: Vec::new(), ticks: 0 }
    }

    fn arrive(&mut self, name: &str) -> &mut Lobby {
        self.arrive_as(name, Launch::new("tokens"))
    }

    fn arrive_as(&mut self, name: &str, launch: Launch) -> &mut Lobby {
        let mut client = Client::new(launch);
        client.ask().enter(self.rooms.server().connector().connect(Login::new(version(), name)));
        self.clients.push(client);
        self.clients.last_mut().unwrap().ask()
    }

    fn play(&mut self, names: &[&str]) {
        names.iter().for_each(|name| self.arrive(name).join_any());
        self.until(|all| all.iter().rev().take(names.len()).all(|one| one.seat().is_some()));
    }

    fn now(&self) -> Duration {
        Duration::from_secs(self.ticks) / 60
    }

    fn run(&mut self, ticks: u64) {
        for _ in 0..ticks {
            self.ticks += 1;
            self.rooms.update(self.now());
            self.clients.iter_mut().for_each(|client| client.0.step().unwrap());
        }
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&[Client]) -> bool) {
        let limit = self.ticks + 2400;
        while !done(&self.clients) {
            assert!(self.ticks < limit, "it never happened: {:?}", self.rooms);
            self.run(1);
        }
    }
}

fn all_at(place: Place) -> impl Fn(&[Client]) -> bool {
    move |clients| clients.iter().all(|client| client.lobby().place() == place)
}

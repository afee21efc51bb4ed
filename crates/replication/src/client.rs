//! The client in the loop.

use engine_core::{Cx, Journal, Launch, Module, ModuleInfo, Result, Runtime, Stage, order};
use engine_ecs::{EcsModule, World};
use engine_events::{Events, EventsModule};
use engine_net::{Connection, GameVersion, Login, Net};
use serde::Serialize;

use crate::input::Input;
use crate::server::{LinkClock, open};
use crate::session::Host;
use crate::{Protocol, Replica, ReplicationCx, ServerModule, Session, SessionEnded};

type ReadInput = Box<dyn FnMut(&mut Cx) -> Result<Input>>;

enum Way {
    Later,
    Connection(Connection),
    Address(String, Login),
    InProcess(Box<dyn FnOnce(&mut Runtime)>, Option<GameVersion>),
}

/// Plays a match: sends the player's input, and keeps the world like the server's. It provides
/// [`Session`], and its entities go when it does.
///
/// It runs at [`order::CONTROLS`], so the game's modules see this tick's world.
#[must_use]
pub struct ClientModule {
    protocol: Protocol,
    way: Way,
    name: String,
    input: ReadInput,
    clock: LinkClock,
    went_online: bool,
}

engine_core::opaque_debug!(ClientModule);

impl ClientModule {
    /// Plays alone, against a server in this process that is stepped within each tick.
    ///
    /// `rules` adds the game's modules, and the subsystems that they need, to the server's runtime.
    /// That has events, a world and a [`ServerModule`] already, and this run's configuration.
    pub fn local(protocol: Protocol, rules: impl FnOnce(&mut Runtime) + 'static) -> Self {
        Self::new(protocol, Way::InProcess(Box::new(rules), None))
    }

    /// Like [`local`](Self::local), and lets others in at `net.listen`.
    pub fn host(
        protocol: Protocol,
        game: GameVersion,
        rules: impl FnOnce(&mut Runtime) + 'static,
    ) -> Self {
        Self::new(protocol, Way::InProcess(Box::new(rules), Some(game)))
    }

    /// Connects to a server. If that fails, [`SessionEnded`] says why.
    pub fn connect(protocol: Protocol, address: impl Into<String>, login: Login) -> Self {
        Self::new(protocol, Way::Address(address.into(), login))
    }

    /// Plays over a connection that is there, as from a lobby or in memory.
    pub fn join(protocol: Protocol, connection: Connection) -> Self {
        Self::new(protocol, Way::Connection(connection))
    }

    /// Waits for [`Session::attach`], or plays a recording.
    pub fn remote(protocol: Protocol) -> Self {
        Self::new(protocol, Way::Later)
    }

    fn new(protocol: Protocol, way: Way) -> Self {
        let (name, input) = ("Player".to_owned(), Box::new(|_: &mut Cx| Ok(Input::default())));
        Self { protocol, way, name, input, clock: LinkClock::new(), went_online: false }
    }

    /// Gives the protocol's input for each tick. Without this it is always the default.
    pub fn input<I: Serialize + 'static>(
        self,
        mut read: impl FnMut(&mut Cx) -> I + 'static,
    ) -> Self {
        let input = move |cx: &mut Cx| {
            let input = read(cx);
            Ok(cx.session_mut().replica.encode(&input)?)
        };
        Self { input: Box::new(input), ..self }
    }

    /// The player's name on a server in this process.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    fn start_server(&self, cx: &mut Cx, rules: Box<dyn FnOnce(&mut Runtime)>) -> Result<Runtime> {
        let (seed, outer) = (cx.rng("server").u64(), cx.launch());
        let config = outer.config().clone();
        // Headless, so that it waits for its assets and repeats exactly.
        let mut launch =
            Launch::new(outer.name()).headless(true).with_seed(seed).with_config(config);
        if let Some(dir) = outer.project_dir() {
            launch = launch.with_project_dir(dir);
        }
        let mut runtime = Runtime::new(launch.with_version(outer.version()));
        runtime.add(EventsModule::default());
        runtime.add(EcsModule::default());
        runtime.add(ServerModule::new(self.protocol.clone()));
        rules(&mut runtime);
        runtime.start()?;
        Ok(runtime)
    }
}

impl Module for ClientModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().id("replication client").order(order::CONTROLS)
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        let was_online = cx.launch().is_online();
        let (world, events) = cx.services::<(&mut World, &mut Events)>()?;
        let mut session = Session::new(Replica::new(self.protocol.clone(), world, events)?);
        events.writer::<SessionEnded>();
        match std::mem::replace(&mut self.way, Way::Later) {
            Way::InProcess(rules, game) => {
                let mut runtime = self.start_server(cx, rules)?;
                let players = runtime.cx_mut().players_mut();
                players.seat_host();
                players.listener = game.map_or(Ok(None), |game| open(cx, game))?;
                session.host = Some(Host { runtime, name: Some(self.name.clone()), hash: 0 });
            }
            _ if cx.launch().is_replay() => {}
            Way::Later => {}
            Way::Connection(connection) => session.attach(connection),
            Way::Address(address, login) => {
                session.attach(cx.service::<Net>()?.connect(&address, login));
                cx.set_online(true);
            }
        }
        self.went_online = cx.launch().is_online() && !was_online;
        cx.provide(session)
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let (input, now) = ((self.input)(cx)?, self.clock.now(cx));
        let (session, world, events, journal) =
            cx.services::<(&mut Session, &mut World, &mut Events, &mut Journal)>()?;
        session.tick(input, now, (world, events, journal))?;
        if session.connection().is_some() {
            let pace = session.replica.pace();
            cx.time_mut().set_scale(pace);
        }
        Ok(())
    }

    fn unload(&mut self, cx: &mut Cx) -> Result {
        let session = cx.session_mut();
        let (stats, connection, host) = (session.stats(), session.detach(), session.host.take());
        let link = connection.as_ref().map(Connection::stats).unwrap_or_default();
        cx.report("snapshots", stats.snapshots);
        cx.report("players", stats.most_players as u64);
        cx.report("bytes_down", link.bytes_received);
        cx.report("bytes_up", link.bytes_sent);
        if self.went_online {
            cx.set_online(false);
        }
        if let Some(connection) = connection.filter(|_| cx.stage() == Stage::Stop) {
            connection.finish();
        }
        match host {
            Some(mut host) => host.runtime.shutdown(),
            None => {
                cx.time_mut().set_scale(1.0);
                Ok(())
            }
        }
    }
}

//! The server in the loop.

use std::time::{Duration, Instant};

use engine_core::{Cx, Journal, Module, ModuleInfo, Result, Setup, Time, order};
use engine_ecs::World;
use engine_events::Events;
use engine_net::{GameVersion, Net};

use crate::{Authority, Players, Protocol, ReplicationCx};

/// Makes its runtime the server of one match, and provides [`Players`].
///
/// It applies the players' input at [`order::CONTROLS`], and sends the world as it is when the tick
/// and its events are over.
#[must_use]
pub struct ServerModule {
    protocol: Protocol,
    listen: Option<GameVersion>,
    clock: LinkClock,
}

engine_core::opaque_debug!(ServerModule);

impl ServerModule {
    /// A server whose connections come from [`Players::join`].
    pub fn new(protocol: Protocol) -> Self {
        Self { protocol, listen: None, clock: LinkClock::new() }
    }

    /// Opens the port `net.listen`, and seats whoever logs in while there is room.
    pub fn listen(self, game: GameVersion) -> Self {
        Self { listen: Some(game), ..self }
    }
}

impl Module for ServerModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().id("replication server").order(order::CONTROLS)
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        let (world, events) = cx.services::<(&mut World, &mut Events)>()?;
        let mut players = Players::new(Authority::new(self.protocol.clone(), world, events)?);
        if let Some(game) = self.listen.clone() {
            players.listener = open(cx, game)?;
        }
        cx.provide(players)
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        self.protocol.events.iter().for_each(|kind| (kind.with.forward)(cx));
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let now = self.clock.now(cx);
        let (players, world, events, journal) =
            cx.services::<(&mut Players, &mut World, &mut Events, &mut Journal)>()?;
        // In a frame of several ticks, this is where the one before is over.
        players.send(world)?;
        if !players.hosted {
            players.gather(now);
            players.arrivals.pass_through(journal);
        }
        players.admit();
        players.unsent = true;
        Ok(players.authority.begin_tick(world, events)?)
    }

    fn end_frame(&mut self, cx: &mut Cx) -> Result {
        let (players, world) = cx.services::<(&mut Players, &World)>()?;
        Ok(players.send(world)?)
    }

    fn unload(&mut self, cx: &mut Cx) -> Result {
        cx.players_mut().stop();
        Ok(())
    }
}

/// Listens, unless this is a replay.
pub(crate) fn open(cx: &mut Cx, game: GameVersion) -> Result<Option<engine_net::Server>> {
    if cx.launch().is_replay() {
        return Ok(None);
    }
    let server = cx.service::<Net>()?.server(game).bind()?;
    cx.set_online(true);
    Ok(Some(server))
}

/// The time for connections: real in a run that is online, and otherwise counted in steps.
pub(crate) struct LinkClock(Instant);

impl LinkClock {
    pub(crate) fn new() -> Self {
        Self(Instant::now())
    }

    pub(crate) fn now(&self, cx: &Cx) -> Duration {
        match cx.launch().is_online() {
            true => cx.try_service().map_or_else(|| self.0.elapsed(), Net::now),
            false => Duration::from_secs(cx.time().steps()) / Time::RATE,
        }
    }
}

//! Puts the lobby into a client's loop.

use engine_core::{Command, Cx, Module, ModuleInfo, Result, Setup, Time, order};
use engine_events::Events;
use engine_net::{Connection, Login, Net, NetCx, Server};
use serde::{Deserialize, Serialize};

use super::{Lobby, Place, RoomGame, Rooms, RoomsConfig};
use crate::Session;

/// The room's match has begun: go to the screen that has `ClientModule::remote`. An event.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchBegan;

impl Command for MatchBegan {
    const NAME: &'static str = "match began";
}

/// The match is over for this client, however that came: leave its screen. An event.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchEnded;

impl Command for MatchEnded {
    const NAME: &'static str = "match ended";
}

/// Provides [`Lobby`], and fires [`MatchBegan`] and [`MatchEnded`] through the journal, so that
/// a recording of an online game replays with no server. The report's `snapshots`, `players`,
/// `bytes_down` and `bytes_up` then cover the whole run.
#[derive(Debug, Default)]
pub struct LobbyModule {
    /// The match that the game has been told of.
    announced: Option<u64>,
    online: bool,
    snapshots: Total,
    bytes_down: Total,
    bytes_up: Total,
    most_players: usize,
}

/// The sum over a counter that starts again with each match, or each connection.
#[derive(Debug, Default)]
struct Total {
    sum: u64,
    last: u64,
}

impl Total {
    fn follow(&mut self, count: u64) {
        self.sum += count.checked_sub(self.last).unwrap_or(count);
        self.last = count;
    }
}

impl LobbyModule {
    fn count(&mut self, cx: &Cx) {
        let session = cx.try_service::<Session>().filter(|session| session.connection().is_some());
        let replica = session.map(Session::stats).unwrap_or_default();
        self.snapshots.follow(replica.snapshots);
        self.most_players = self.most_players.max(replica.most_players);
        let connection = session.map_or(cx.lobby().connection.as_ref(), Session::connection);
        let link = connection.map(Connection::stats).unwrap_or_default();
        self.bytes_down.follow(link.bytes_received);
        self.bytes_up.follow(link.bytes_sent);
    }
}

impl Module for LobbyModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().order(order::CONTROLS - 1)
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        cx.config::<RoomsConfig>()?.validate()?;
        cx.provide(Lobby::default())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let events = cx.service_mut::<Events>()?;
        events.accept::<MatchBegan>();
        events.accept::<MatchEnded>();
        Ok(())
    }

    fn begin_frame(&mut self, cx: &mut Cx) -> Result {
        self.count(cx);
        let online = cx.lobby().on_real_clock;
        if std::mem::replace(&mut self.online, online) != online {
            cx.set_online(online);
        }
        let now = match cx.try_service::<Net>() {
            Some(net) if online => net.now(),
            _ => std::time::Duration::from_secs(cx.time().steps()) / Time::RATE,
        };
        let playing = |lobby: &Lobby| (lobby.place() == Place::Playing).then_some(lobby.matches);
        if cx.try_service::<Session>().is_some() {
            let (lobby, session) = cx.services::<(&mut Lobby, &mut Session)>()?;
            lobby.update(now, Some(session));
        } else {
            cx.lobby_mut().update(now, None);
        }
        let current = playing(cx.lobby());
        match (std::mem::replace(&mut self.announced, current), current) {
            (None, Some(_)) => cx.submit(&MatchBegan),
            (Some(_), None) => cx.submit(&MatchEnded),
            _ => {}
        }
        Ok(())
    }

    fn unload(&mut self, cx: &mut Cx) -> Result {
        cx.lobby_mut().finish();
        if self.bytes_up.sum > 0 {
            cx.report("snapshots", self.snapshots.sum);
            cx.report("players", self.most_players as u64);
            cx.report("bytes_down", self.bytes_down.sum);
            cx.report("bytes_up", self.bytes_up.sum);
        }
        Ok(())
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for engine_core::Cx {}
}

/// Reaches the [`Lobby`] from a hook.
pub trait LobbyCx: sealed::Sealed {
    /// The lobby, to read.
    fn lobby(&self) -> &Lobby;

    /// The lobby, to make requests.
    fn lobby_mut(&mut self) -> &mut Lobby;

    /// Starts to connect to a server of rooms. In a replay it does nothing.
    fn connect(&mut self, address: &str, login: Login);

    /// Starts a server of rooms in this process, listening on `address`, and enters it. It stops
    /// when this client disconnects. In a replay it does nothing.
    fn host(&mut self, address: &str, game: &RoomGame, login: Login) -> Result;
}

impl LobbyCx for Cx {
    fn lobby(&self) -> &Lobby {
        self.stock()
    }

    fn lobby_mut(&mut self) -> &mut Lobby {
        self.stock_mut()
    }

    fn connect(&mut self, address: &str, login: Login) {
        if !self.launch().is_replay() {
            let connection = self.net().connect(address.trim(), login);
            self.lobby_mut().enter(connection);
            self.lobby_mut().on_real_clock = true;
            self.set_online(true);
        }
    }

    fn host(&mut self, address: &str, game: &RoomGame, login: Login) -> Result {
        if self.launch().is_replay() {
            return Ok(());
        }
        self.lobby_mut().disconnect();
        let mut config: RoomsConfig = self.config()?;
        config.threads.get_or_insert(1);
        let mut net = self.net().config().clone();
        net.listen = address.trim().into();
        let server = Server::builder(game.version.clone(), &net).bind()?;
        let connection = server.connector().connect(login);
        let rooms = Rooms::new(game, server, self.launch(), config, self.net().now())?;
        let lobby = self.lobby_mut();
        lobby.enter(connection);
        (lobby.hosted, lobby.on_real_clock) = (Some(rooms), true);
        self.set_online(true);
        Ok(())
    }
}

//! Finding each other through Steam. A Steam lobby only carries the host's address and
//! fingerprint; the game itself runs over the same connection as when the address is typed.

mod screen;

use std::net::{IpAddr, SocketAddr};

use engine::net::{DEFAULT_PORT, Fingerprint};
use engine::prelude::*;
use engine::replication::rooms::Place;
use engine::steam::{
    LobbyFilter, LobbyOptions, LobbyVisibility, SteamError, SteamLobby, SteamLobbyId, SteamRequest,
};

pub(super) use self::screen::SteamScreen;
use super::Pilot;
use crate::rules::SEATS;

/// Tells this game's lobbies from others under a shared app id, such as Valve's example.
const GAME: &str = "starlance";

/// What the screen asks of the [`Matchmaker`], whose lobby outlasts the screen. An event.
#[derive(Clone, Copy)]
enum Wish {
    Host(LobbyVisibility),
    Join(SteamLobbyId),
}

/// What the hangar shows of Steam.
#[derive(Default)]
pub(super) struct SteamDesk {
    /// Whether Steam's screen stands in for the one that asks for an address.
    pub(super) is_open: bool,
    /// A translation key, and details in English.
    failure: Option<(&'static str, String)>,
}

impl Service for SteamDesk {}

impl SteamDesk {
    /// Opens Steam's screen, with a fresh list.
    pub(super) fn open(cx: &mut Cx) -> Result {
        *cx.stock_mut() = Self { is_open: true, failure: None };
        Ok(cx.steam_mut().find_lobbies(LobbyFilter::new().equal("game", GAME).worldwide())?)
    }
}

/// Keeps the player in a Steam lobby for as long as they are on its host's server.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Matchmaker {
    #[default]
    Idle,
    /// Until the lobby has said where its host is.
    Joining,
    Connected,
}

/// Where to listen so that others can come to `announced`: on this machine only, if that is all
/// that the address reaches.
fn listen_address(announced: &str, configured: &str) -> String {
    let port = |address: &str| address.rsplit_once(':')?.1.parse::<u16>().ok();
    let ip = announced.parse().ok().or(announced.parse::<SocketAddr>().ok().map(|it| it.ip()));
    let own_port = port(announced).filter(|_| announced.parse::<IpAddr>().is_err());
    let port = own_port.or(port(configured)).unwrap_or(DEFAULT_PORT);
    match ip {
        Some(ip) if ip.is_loopback() => SocketAddr::new(ip, port).to_string(),
        Some(IpAddr::V6(_)) => format!("[::]:{port}"),
        _ => format!("0.0.0.0:{port}"),
    }
}

fn with_port(announced: &str, port: u16) -> String {
    match announced.parse() {
        Ok(ip) => SocketAddr::new(ip, port).to_string(),
        Err(_) if announced.contains(':') => announced.into(),
        Err(_) => format!("{announced}:{port}"),
    }
}

fn host_of(lobby: &SteamLobby) -> Option<(String, Fingerprint)> {
    let address = lobby.data("address").filter(|_| lobby.data("game") == Some(GAME))?;
    Some((address.into(), lobby.data("fingerprint")?.parse().ok()?))
}

impl Matchmaker {
    fn host(&mut self, cx: &mut Cx, visibility: LobbyVisibility) -> Result {
        let announced = cx.stock::<Pilot>().own_address.trim().to_owned();
        Pilot::host(cx, &listen_address(&announced, &cx.net().config().listen))?;
        let server = cx.lobby().hosted().map(|rooms| rooms.server());
        // A replay starts no server.
        let Some((local, fingerprint)) =
            server.and_then(|it| it.local_addr().zip(it.fingerprint()))
        else {
            return Ok(());
        };
        let options = LobbyOptions::new(SEATS.into())
            .visibility(visibility)
            .data("game", GAME)
            .data("name", &cx.stock::<Pilot>().name)
            .data("address", with_port(&announced, local.port()))
            .data("fingerprint", fingerprint);
        cx.lobby_mut().create("");
        *self = Self::Connected;
        Ok(cx.steam_mut().create_lobby(options)?)
    }

    fn join(&mut self, cx: &mut Cx, lobby: SteamLobbyId) -> Result {
        if cx.steam().lobby().is_some_and(|current| current.id() == lobby) {
            return Ok(());
        }
        cx.lobby_mut().disconnect();
        *cx.stock_mut() = SteamDesk { is_open: true, failure: None };
        cx.steam_mut().join_lobby(lobby);
        *self = Self::Joining;
        // The overlay, where invitations are accepted, has paused; and scenes change in ticks.
        cx.time_mut().set_paused(false);
        if cx.scenes().current() == Some("hangar") { Ok(()) } else { cx.switch_scene("hangar") }
    }

    fn connect(&mut self, cx: &mut Cx) -> Result {
        // A lobby's data comes a moment after the lobby.
        let lobby = cx.steam().lobby().filter(|lobby| lobby.data("fingerprint").is_some());
        match lobby.map(host_of) {
            None => {}
            Some(None) => self.fail(cx, "why.no-lobby", String::new()),
            Some(Some((address, fingerprint))) => {
                Pilot::visit(cx, &address, fingerprint)?;
                cx.lobby_mut().join_any();
                *self = Self::Connected;
            }
        }
        Ok(())
    }

    fn fail(&mut self, cx: &mut Cx, key: &'static str, details: String) {
        *self = Self::Idle;
        cx.steam_mut().leave_lobby();
        cx.lobby_mut().disconnect();
        cx.stock_mut::<SteamDesk>().failure = Some((key, details));
    }

    fn hear(&mut self, cx: &mut Cx, event: &SteamEvent) -> Result {
        match event {
            SteamEvent::JoinRequested { lobby, .. } => self.join(cx, *lobby)?,
            SteamEvent::LobbyEntered | SteamEvent::LobbyChanged if *self == Self::Joining => {
                self.connect(cx)?;
            }
            SteamEvent::Failed { request, error, .. } => match (request, error) {
                (SteamRequest::JoinLobby, SteamError::LobbyFull) => {
                    self.fail(cx, "why.room-full", String::new());
                }
                (SteamRequest::JoinLobby, SteamError::NoSuchLobby) => {
                    self.fail(cx, "why.no-lobby", String::new());
                }
                (SteamRequest::JoinLobby | SteamRequest::CreateLobby, _) => {
                    self.fail(cx, "why.steam", error.to_string());
                }
                (SteamRequest::FindLobbies, _) => {
                    cx.stock_mut::<SteamDesk>().failure = Some(("why.steam", error.to_string()));
                }
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }
}

impl Module for Matchmaker {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        cx.provide(SteamDesk::default())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(Self::hear);
        cx.on(|matchmaker, cx, wish: &Wish| match *wish {
            Wish::Join(lobby) => matchmaker.join(cx, lobby),
            Wish::Host(visibility) => {
                cx.stock_mut::<SteamDesk>().failure = None;
                if let Err(error) = matchmaker.host(cx, visibility) {
                    matchmaker.fail(cx, "why.cannot-host", error.to_string());
                }
                Ok(())
            }
        });
        Ok(())
    }

    fn update(&mut self, cx: &mut Cx) -> Result {
        if *self == Self::Connected && cx.lobby().place() == Place::Offline {
            *self = Self::Idle;
            cx.steam_mut().leave_lobby();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::{listen_address, with_port};

    #[test]
    fn every_form_of_address_is_listened_for_and_announced() {
        for (typed, listens, announced) in [
            ("127.0.0.1", "127.0.0.1:7000", "127.0.0.1:7000"),
            ("::1", "[::1]:7000", "[::1]:7000"),
            ("192.0.2.7:81", "0.0.0.0:81", "192.0.2.7:81"),
            ("2001:db8::5", "[::]:7000", "[2001:db8::5]:7000"),
            ("[2001:db8::5]:81", "[::]:81", "[2001:db8::5]:81"),
            ("host.example", "0.0.0.0:7000", "host.example:7000"),
        ] {
            assert_eq!(listen_address(typed, "127.0.0.1:7000"), listens);
            assert_eq!(with_port(typed, 7000), announced);
        }
    }
}

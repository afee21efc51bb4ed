//! Playing with others: the flags that connect, and the way between lobby and match.

mod crew;
mod graph;
mod pilot;
mod reasons;
mod screens;
mod steam;

use engine::prelude::*;
use engine::replication::rooms::{LobbyModule, MatchBegan, MatchEnded, Place};
use serde::{Deserialize, Serialize};

use self::pilot::Pilot;
pub(super) use self::{crew::Crew, graph::Graph, screens::Hangar, screens::chat_box};

/// The section `play`, which the flags set.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Launch {
    connect: Option<String>,
    host: bool,
    name: Option<String>,
    pub(super) bot: bool,
}

impl ConfigSection for Launch {
    const NAME: &'static str = "play";
}

impl Service for Launch {}

/// Follows the room from the hangar into each match, and back.
pub(super) struct Online;

impl Module for Online {
    fn load(&mut self, cx: &mut Cx) -> Result {
        let launch: Launch = cx.config()?;
        if launch.host && launch.connect.is_some() {
            return Err(Error::msg("--host and --connect exclude each other; give one"));
        }
        cx.add_child(LobbyModule::default());
        cx.add_child(Usher::default());
        cx.add_child(steam::Matchmaker::default());
        cx.provide(launch)
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        cx.on(|_, cx, _: &MatchBegan| cx.switch_scene("match"));
        cx.on(|_, cx, _: &MatchEnded| cx.switch_scene("hangar"));
        Ok(())
    }
}

/// Does for `--connect`, `--host` and `--bot` what a player would do in the menus.
#[derive(Default)]
struct Usher {
    /// Whether the flags asked for a server.
    is_leading: bool,
    has_played: bool,
}

impl Usher {
    fn enter(&mut self, cx: &mut Cx) -> Result {
        let Launch { connect, host, .. } = cx.stock::<Launch>().clone();
        match connect {
            Some(address) => Pilot::connect(cx, &address)?,
            None if host => Pilot::host(cx, &cx.net().config().listen.clone())?,
            None => return Ok(()),
        }
        (self.is_leading, self.has_played) = (true, false);
        cx.lobby_mut().join_any();
        cx.switch_scene("hangar")
    }

    /// With nobody to read a menu, the run ends with its connection.
    fn carry_on(&mut self, cx: &mut Cx) -> Result {
        match cx.lobby().disconnect_reason() {
            Some(DisconnectReason::ServerStopped) if self.has_played => {
                engine::tracing::info!("the server has shut down");
                cx.quit();
                Ok(())
            }
            Some(_) if self.has_played => self.enter(cx),
            Some(reason) => Err(Error::msg(reason.to_string())),
            None => Ok(()),
        }
    }
}

impl Module for Usher {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        let pilot = Pilot::load(cx)?;
        cx.provide(pilot)?;
        if cx.launch().is_replay() { Ok(()) } else { self.enter(cx) }
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        if !(self.is_leading && (cx.stock::<Launch>().bot || cx.launch().is_headless())) {
            return Ok(());
        }
        match cx.lobby().place() {
            Place::Offline => return self.carry_on(cx),
            Place::Browsing if cx.tick().is_multiple_of(60) => cx.lobby_mut().join_any(),
            Place::Waiting => cx.lobby_mut().set_ready(true),
            Place::Playing => self.has_played = true,
            _ => {}
        }
        Ok(())
    }
}

//! Steam in the game loop.

use engine_core::{Command, ConfigSection, Cx, Launch, Module, ModuleInfo, Result};
use engine_events::Events;
use engine_resource::{Assets, Resources};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::steam::EVENTS_RESERVED;
use crate::{FakeUser, Steam, SteamEvent, SteamLobbyId, Subscription, WorkshopId};

/// The `steam` section of the configuration.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SteamConfig {
    /// By default, on unless the run is headless. Scripts and replays never reach Valve's Steam.
    pub enabled: Option<bool>,
    /// The game's number, for a run that Steam has not started.
    pub app_id: Option<u32>,
    /// A lobby that the player has asked to join, as `+connect_lobby` says.
    pub connect_lobby: Option<SteamLobbyId>,
    /// Whether the Workshop items that the player subscribes to lie over the game's data.
    pub mount_workshop: bool,
    /// Whether the overlay opens the stock pause menu.
    pub pause_on_overlay: bool,
}

impl Default for SteamConfig {
    fn default() -> Self {
        Self {
            enabled: None,
            app_id: None,
            connect_lobby: None,
            mount_workshop: true,
            pause_on_overlay: true,
        }
    }
}

impl ConfigSection for SteamConfig {
    const NAME: &'static str = "steam";
}

/// The journal's word that an item lies over the data, so that a replay has the same files.
#[derive(Serialize, Deserialize)]
struct Mounted {
    item: WorkshopId,
    folder: String,
}

impl Command for Mounted {
    const NAME: &'static str = "steam.mounted";
}

#[derive(Debug, Default)]
enum Source {
    #[default]
    Valve,
    Absent,
    Fake(FakeUser),
}

/// Provides [`Steam`], mounts the player's Workshop items, and fires [`SteamEvent`]s. The default
/// connects to the Steam client, in a build that has Valve's library.
#[derive(Debug, Default)]
pub struct SteamModule(Source);

impl SteamModule {
    /// Never connects, whatever the configuration says.
    pub fn absent() -> Self {
        Self(Source::Absent)
    }

    /// Plays as a user of a [`FakeSteam`](crate::FakeSteam), also headless and from a script.
    pub fn fake(user: &FakeUser) -> Self {
        Self(Source::Fake(user.clone()))
    }

    fn open(&self, config: &SteamConfig, launch: &Launch) -> Steam {
        match &self.0 {
            _ if config.enabled == Some(false) => Steam::absent("steam.enabled is false"),
            _ if launch.is_replay() => Steam::absent("this is a replay"),
            Source::Fake(user) => Steam::fake(user),
            Source::Absent => Steam::absent("this run leaves it out"),
            Source::Valve if launch.is_scripted() => Steam::absent("a script is playing"),
            Source::Valve if launch.is_headless() && config.enabled.is_none() => {
                Steam::absent("the run is headless; set steam.enabled=true to connect all the same")
            }
            Source::Valve => {
                let steam = Steam::connect(config.app_id);
                let is_expected = cfg!(feature = "steamworks")
                    || config.enabled.is_some()
                    || config.connect_lobby.is_some();
                if let Some(absence) = steam.absence().filter(|_| is_expected) {
                    tracing::warn!("{absence}");
                }
                steam
            }
        }
    }
}

/// Gives the items that it has mounted.
fn mount(cx: &mut Cx, subscriptions: &[Subscription]) -> Vec<Subscription> {
    let installed = |it: &Subscription| {
        Some(Mounted { item: it.item(), folder: it.dir()?.to_str()?.to_owned() })
    };
    for mounted in subscriptions.iter().filter_map(installed) {
        cx.journal_mut().admit(&mounted);
    }
    let admitted: Vec<Mounted> = cx.journal().entries().collect();
    let Some(assets) = cx.try_service_mut::<Assets>() else { return Vec::new() };
    let mount = |Mounted { item, folder }| {
        let warn = |error| tracing::warn!("leaving out Workshop item {item}: {error}");
        assets.mount(&format!("workshop {item}"), Resources::open(&folder).map_err(warn).ok()?);
        tracing::info!("using Workshop item {item}");
        Some(Subscription { item, folder: Some(folder.into()) })
    };
    admitted.into_iter().filter_map(mount).collect()
}

impl Module for SteamModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("steam")
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        let config: SteamConfig = cx.config()?;
        let mut steam = self.open(&config, cx.launch());
        let wanted = if config.mount_workshop { steam.subscriptions() } else { &[] };
        steam.workshop.mounted = mount(cx, wanted);
        if let Some(lobby) = config.connect_lobby.filter(|_| steam.is_available()) {
            steam.events.push_back(SteamEvent::JoinRequested { lobby });
        }
        if let Some(events) = cx.try_service_mut::<Events>() {
            events.reserve::<SteamEvent>(EVENTS_RESERVED);
        }
        cx.provide(steam)
    }

    fn begin_frame(&mut self, cx: &mut Cx) -> Result {
        let now = cx.time().elapsed();
        cx.steam_mut().update(now);
        while let Some(event) = cx.steam_mut().next_event() {
            if let Some(events) = cx.try_service_mut::<Events>() {
                events.fire(event);
            }
        }
        Ok(())
    }
}

/// Steam on the context. Needs the [`SteamModule`].
pub trait SteamCx: sealed::Sealed {
    /// To read, for menus and drawing. The simulation uses [`observe_steam`](Self::observe_steam).
    fn steam(&self) -> &Steam;

    /// To make requests, from anywhere.
    fn steam_mut(&mut self) -> &mut Steam;

    /// Reads Steam in a way that replays: the value is recorded, and a replay gets it back.
    fn observe_steam<T: Serialize + DeserializeOwned>(
        &mut self,
        read: impl FnOnce(&Steam) -> T,
    ) -> Result<T>;
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for engine_core::Cx {}
}

impl SteamCx for Cx {
    fn steam(&self) -> &Steam {
        self.stock()
    }

    fn steam_mut(&mut self) -> &mut Steam {
        self.stock_mut()
    }

    fn observe_steam<T: Serialize + DeserializeOwned>(
        &mut self,
        read: impl FnOnce(&Steam) -> T,
    ) -> Result<T> {
        let (journal, steam) = self.services::<(&mut engine_core::Journal, &Steam)>()?;
        journal.observe("steam", || read(steam))
    }
}

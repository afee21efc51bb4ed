//! Steam: the player, the overlay, achievements, presence, lobbies, the Workshop and tickets.
//!
//! [`Steam`] is the one interface, over three connectors: Valve's library, with the Cargo feature
//! `steamworks`; none at all, so that the same game runs anywhere; and [`FakeSteam`], for tests.
//! [`SteamModule`] puts it into the loop.
//!
//! ```
//! use engine_steam::{FakeSteam, LobbyFilter, LobbyOptions, Steam, SteamEvent};
//! use std::time::Duration;
//!
//! let service = FakeSteam::new();
//! let [mut ada, mut bo] = ["Ada", "Bo"].map(|name| Steam::fake(&service.user(name)));
//! ada.create_lobby(LobbyOptions::new(4).data("map", "moon"))?;
//! ada.update(Duration::ZERO);
//!
//! bo.find_lobbies(LobbyFilter::new().equal("map", "moon"))?;
//! bo.update(Duration::ZERO);
//! assert_eq!(bo.next_event(), Some(SteamEvent::LobbiesFound));
//! bo.join_lobby(bo.found_lobbies()[0].id());
//! bo.update(Duration::ZERO);
//! assert_eq!(bo.lobby().map(|lobby| lobby.members()[0].name()), Some("Ada"));
//! # Ok::<(), engine_steam::SteamError>(())
//! ```

mod connector;
mod error;
mod event;
mod fake;
mod ids;
mod language;
mod lobby;
mod module;
mod overlay;
mod presence;
mod stats;
mod steam;
mod text;
mod ticket;
#[cfg(feature = "steamworks")]
mod valve;
mod workshop;

pub use error::SteamError;
pub use event::{SteamEvent, SteamRequest};
pub use fake::{FakeSteam, FakeUser};
pub use ids::{SteamId, SteamLobbyId, SteamUser, WorkshopId};
pub use lobby::{LobbyFilter, LobbyOptions, LobbyVisibility, SteamLobby};
pub use module::{SteamConfig, SteamCx, SteamModule};
pub use overlay::OverlayPage;
pub use steam::Steam;
pub use ticket::{Ticket, TicketChecker};
pub use workshop::{ItemUpdate, ItemVisibility, Subscription, UploadProgress, UploadStage};

/// The names that game code uses.
pub mod prelude {
    pub use crate::{OverlayPage, Steam, SteamCx, SteamEvent, SteamId};
}

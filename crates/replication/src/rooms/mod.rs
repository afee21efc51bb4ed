//! A server of many rooms, and the client's side of its lobby.
//!
//! [`Rooms`] takes in clients, lets them list, create and join rooms, and runs each room's match
//! as a [`Runtime`](engine_core::Runtime) of its own on one of several threads. [`RoomsModule`]
//! makes a dedicated server of it. On the client, [`Lobby`] is what the menus read, and it hands
//! the connection to the [`Session`](crate::Session) for as long as a match lasts.

#[cfg(feature = "agones")]
mod agones;
mod config;
mod directory;
mod error;
mod game;
mod guest;
mod hall;
mod http;
mod lobby;
mod lobby_module;
mod metrics;
mod module;
mod room;
mod server;
mod wire;

pub use config::RoomsConfig;
pub use error::RoomsError;
pub use game::RoomGame;
pub use lobby::{Lobby, Place};
pub use lobby_module::{LobbyCx, LobbyModule, MatchBegan, MatchEnded};
pub use metrics::RoomsStats;
pub use module::RoomsModule;
pub use server::Rooms;
pub use wire::{ChatLine, MAX_CHAT, MAX_ROOM_NAME, Member, Refusal, RoomId, RoomListing, RoomView};

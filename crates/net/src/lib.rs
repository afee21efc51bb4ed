//! Connections for online play: a login over TLS, then encrypted messages over UDP.
//!
//! A [`Server`] hands the game a [`Connection`] for each client that logs in. A connection is the
//! same whether sockets carry it or memory does, with or without a simulated bad [`Link`]. It
//! takes the time as an argument, so a test can run minutes of play in a moment:
//!
//! ```
//! use std::time::Duration;
//!
//! use engine_net::{Channel, GameVersion, LinkConfig, Login, NetConfig, Server};
//!
//! let game = GameVersion::new("chess", 1);
//! let mut config = NetConfig::default();
//! config.link = LinkConfig::new(75, 0.2); // 75 ms each way, a fifth of the packets lost
//!
//! // With sockets: `.bind()?`, and `Connection::connect("host:7777", login, &config)`.
//! let mut server = Server::builder(game.clone(), &config).in_memory();
//! let mut client = server.connector().connect(Login::new(game, "Ada"));
//! let mut seat = server.accept().expect("Ada has logged in");
//!
//! client.send_value(Channel::Reliable, "e2e4")?;
//! for tick in 0..180 {
//!     let now = Duration::from_secs(tick) / 60;
//!     for end in [&mut client, &mut seat] {
//!         end.poll(now);
//!         end.flush(now);
//!     }
//! }
//! assert_eq!(seat.receive().expect("it was repeated until it arrived").decode::<&str>()?, "e2e4");
//! # Ok::<(), engine_net::NetError>(())
//! ```

mod bucket;
mod config;
mod connection;
mod error;
#[doc(hidden)]
pub mod fuzz;
mod link;
mod login;
mod message;
mod module;
mod pipe;
mod reason;
mod server;
mod session;
mod socket;
mod stats;
mod tunnel;
mod wire;

pub use config::{DEFAULT_PORT, NetConfig};
pub use connection::{Connection, State};
pub use error::NetError;
pub use link::{Link, LinkConfig};
pub use login::{Fingerprint, GameVersion, Login, Peer};
pub use message::{Channel, Message, MessageId};
pub use module::{Net, NetCx, NetModule};
pub use reason::DisconnectReason;
pub use server::{Connector, Server, ServerBuilder, ServerStats};
pub use stats::Stats;
pub use wire::{MAX_DATAGRAM, MAX_UNFRAGMENTED, MAX_UNRELIABLE};

/// The names that a game needs.
pub mod prelude {
    pub use crate::{DisconnectReason, GameVersion, Login, NetCx};
}

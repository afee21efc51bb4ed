//! Online play on top of `engine-net`: an authoritative server, snapshots, prediction and
//! interpolation.
//!
//! A game declares a [`Protocol`]. [`ServerModule`] and [`ClientModule`] do the rest; under them,
//! [`Authority`] and [`Replica`] are plain values with no socket and no clock:
//!
//! ```
//! use engine_ecs::{Transform, World};
//! use engine_events::{EventsCx, EventsModule};
//! use engine_replication::{Authority, Controlled, Protocol, Replica, Step};
//!
//! fn walk(step: &mut Step, direction: &i8) {
//!     if let Some(at) = step.get::<&mut Transform>() {
//!         at.position.x += f32::from(direction.signum());
//!     }
//! }
//! let protocol = Protocol::new(walk).transform(0.125);
//!
//! # let mut runtime = engine_core::Runtime::new(engine_core::Launch::new("walk"));
//! # runtime.add(EventsModule::default());
//! # runtime.start()?;
//! # let cx = runtime.cx_mut();
//! let (mut real, mut seen, events) = (World::new(), World::new(), cx.events());
//! let mut server = Authority::new(protocol.clone(), &mut real, events)?;
//! let mut client = Replica::new(protocol, &mut seen, events)?;
//! server.join(0, "Ada", 0);
//! real.spawn((Transform::default(), Controlled(0)));
//!
//! for _ in 0..60 {
//!     server.begin_tick(&mut real, events)?;
//!     server.end_tick(&real, |_seat, _channel, message| client.receive(message).unwrap())?;
//!     if let Some(message) = client.send_input(&1_i8)? {
//!         server.receive(0, message)?;
//!     }
//!     client.tick(&mut seen, events)?;
//! }
//! let x = |world: &World| world.iter::<Transform>().next().unwrap().position.x;
//! assert!(x(&seen) > x(&real) && x(&real) > 50.0); // the client is ahead
//! # engine_core::Result::<()>::Ok(())
//! ```

mod authority;
mod baseline;
mod bits;
mod client;
mod components;
mod delta;
mod error;
mod input;
mod mail;
mod players;
mod protocol;
mod record;
mod replica;
pub mod rooms;
mod roster;
mod server;
mod session;
mod step;
mod value;
mod wire;

use engine_core::Cx;

pub use authority::Authority;
pub use client::ClientModule;
pub use components::{
    Controlled, NetworkId, Predicted, Priority, ServerOnly, SpawnedBy, Viewpoint,
};
pub use error::ReplicationError;
pub use players::Players;
pub use protocol::Protocol;
pub use replica::{Replica, ReplicaStats};
pub use roster::{Player, PlayerDropped, PlayerJoined, PlayerLeft, PlayerReturned, Roster};
pub use server::ServerModule;
pub use session::{Session, SessionEnded};
pub use step::Step;
pub use value::Precision;
pub use wire::LOBBY_KINDS;

/// The names that a game needs.
pub mod prelude {
    pub use crate::rooms::LobbyCx;
    pub use crate::{
        ClientModule, Controlled, NetworkId, PlayerDropped, PlayerJoined, PlayerLeft,
        PlayerReturned, Players, Precision, Predicted, Protocol, ReplicationCx, ServerModule,
        Session, SessionEnded, SpawnedBy, Step,
    };
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for engine_core::Cx {}
}

/// Reaches the match from a hook. Each panics while its module is not loaded; where that can be,
/// use [`Cx::try_service`].
pub trait ReplicationCx: sealed::Sealed {
    /// On a server with a [`ServerModule`].
    fn players(&self) -> &Players;

    /// The same, to change it.
    fn players_mut(&mut self) -> &mut Players;

    /// On a client with a [`ClientModule`].
    fn session(&self) -> &Session;

    /// The same, to change it.
    fn session_mut(&mut self) -> &mut Session;
}

impl ReplicationCx for Cx {
    fn players(&self) -> &Players {
        self.stock()
    }

    fn players_mut(&mut self) -> &mut Players {
        self.stock_mut()
    }

    fn session(&self) -> &Session {
        self.stock()
    }

    fn session_mut(&mut self) -> &mut Session {
        self.stock_mut()
    }
}

//! The `server` section of the configuration.

use std::path::PathBuf;

use engine_core::ConfigSection;
use serde::{Deserialize, Serialize};

use super::RoomsError;

/// How a server of rooms behaves. Start from the default and change fields.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RoomsConfig {
    /// The threads that run rooms; by default one for each core. With 0, each
    /// [`Rooms::update`](super::Rooms::update) is one tick of every room, on any clock.
    pub threads: Option<usize>,
    /// The most rooms.
    pub max_rooms: usize,
    /// Seconds after which a room starts with only half of its members ready; 0 waits for all.
    pub countdown_s: u16,
    /// Seconds that running matches get to end when the server is told to stop.
    pub drain_s: u16,
    /// Where to serve health and metrics over HTTP, such as `127.0.0.1:9100`.
    pub http: Option<String>,
    /// A folder in which every match is recorded.
    pub record_dir: Option<PathBuf>,
    /// Plays this recorded match to its end, instead of serving.
    pub replay: Option<PathBuf>,
    /// The port of Agones' sidecar, on loopback; by default `AGONES_SDK_HTTP_PORT`.
    pub agones_port: Option<u16>,
    /// Seconds with no player after which a server that Agones has allocated stops.
    pub idle_s: u16,
}

impl Default for RoomsConfig {
    fn default() -> Self {
        Self {
            threads: None,
            max_rooms: 250,
            countdown_s: 20,
            drain_s: 5,
            http: None,
            record_dir: None,
            replay: None,
            agones_port: None,
            idle_s: 60,
        }
    }
}

impl ConfigSection for RoomsConfig {
    const NAME: &'static str = "server";
}

impl RoomsConfig {
    pub(super) fn validate(&self) -> Result<(), RoomsError> {
        let wrong = |key, reason: &str| Err(RoomsError::Config { key, reason: reason.into() });
        if self.threads.is_some_and(|threads| threads > 1024) {
            return wrong("threads", "must be at most 1024");
        }
        if !(1..=100_000).contains(&self.max_rooms) {
            return wrong("max_rooms", "must be from 1 to 100000");
        }
        if self.agones_port.is_some() && !cfg!(feature = "agones") {
            return wrong(
                "agones_port",
                "needs the Cargo feature `agones`, which this build lacks",
            );
        }
        Ok(())
    }
}

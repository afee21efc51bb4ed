//! The `net` section of the configuration.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use engine_core::ConfigSection;
use serde::{Deserialize, Serialize};

use crate::{Fingerprint, LinkConfig, NetError};

/// The port of an address that names none.
pub const DEFAULT_PORT: u16 = 7777;

/// How servers and connections behave. Start from the default and change fields.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct NetConfig {
    /// When false no socket is opened; connections in memory still work.
    pub enabled: bool,
    /// Where a server listens, for both TCP and UDP. Port 0 takes any free one.
    pub listen: String,
    /// What a server asks for; and what a client gives, if its login has none.
    pub password: Option<String>,
    /// A PEM file with the server's certificate chain. Without it the server makes its own.
    pub certificate: Option<PathBuf>,
    /// A PEM file with the certificate's key, if that is not in the same file.
    pub private_key: Option<PathBuf>,
    /// Where a self-made certificate and pinned fingerprints are kept. Without it neither is
    /// remembered. [`NetModule`](crate::NetModule) sets it to a folder of the user's, unless it is
    /// given as an empty text.
    pub dir: Option<PathBuf>,
    /// The client accepts only a server with this fingerprint, and pins it.
    pub trust: Option<Fingerprint>,
    /// A server's most connections over sockets.
    pub max_connections: usize,
    /// The most connections, and the most logins in progress, from one IPv4 address or IPv6 /64.
    pub max_per_address: usize,
    /// The most logins in progress.
    pub max_pending_logins: usize,
    /// The largest reliable message, in bytes. Give both ends the same.
    pub max_message: usize,
    /// The most bytes of reliable messages that may wait for the other side.
    pub max_queue: usize,
    /// A server drops a client that sends more packets a second. Senders keep to half of it.
    pub max_packet_rate: u32,
    /// The most bytes a second that a connection sends.
    pub max_send_rate: u32,
    /// A connection ends after this much silence.
    pub timeout_ms: u32,
    /// The time for a login, and again for using its token.
    pub login_timeout_ms: u32,
    /// A simulated bad link, applied in each direction.
    pub link: LinkConfig,
}

impl Default for NetConfig {
    fn default() -> Self {
        Self {
            enabled: true,
            listen: format!("127.0.0.1:{DEFAULT_PORT}"),
            password: None,
            certificate: None,
            private_key: None,
            dir: None,
            trust: None,
            max_connections: 1000,
            max_per_address: 16,
            max_pending_logins: 64,
            max_message: 256 * 1024,
            max_queue: 512 * 1024,
            max_packet_rate: 1000,
            max_send_rate: 512_000,
            timeout_ms: 10_000,
            login_timeout_ms: 10_000,
            link: LinkConfig::default(),
        }
    }
}

impl ConfigSection for NetConfig {
    const NAME: &'static str = "net";
}

impl NetConfig {
    /// Checks that every value is within its range. Servers and connections do so themselves.
    pub fn validate(&self) -> Result<(), NetError> {
        within("max_connections", self.max_connections, 1..=100_000)?;
        within("max_per_address", self.max_per_address, 1..=100_000)?;
        within("max_pending_logins", self.max_pending_logins, 1..=4096)?;
        within("max_message", self.max_message, 1024..=1 << 26)?;
        within("max_queue", self.max_queue, self.max_message..=1 << 27)?;
        within("max_packet_rate", self.max_packet_rate, 50..=1_000_000)?;
        within("max_send_rate", self.max_send_rate, 1000..=1_000_000_000)?;
        within("timeout_ms", self.timeout_ms, 500..=600_000)?;
        within("login_timeout_ms", self.login_timeout_ms, 100..=600_000)?;
        self.link.validate()
    }

    pub(crate) fn validate_for_sockets(&self) -> Result<(), NetError> {
        if !self.enabled {
            return Err(NetError::Config { key: "enabled", reason: "is false".into() });
        }
        self.validate()
    }

    pub(crate) fn timeout(&self) -> Duration {
        Duration::from_millis(self.timeout_ms.into())
    }

    pub(crate) fn login_timeout(&self) -> Duration {
        Duration::from_millis(self.login_timeout_ms.into())
    }
}

pub(crate) fn within<T: PartialOrd + Display>(
    key: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), NetError> {
    if range.contains(&value) {
        return Ok(());
    }
    let reason = format!("is {value}, but must be from {} to {}", range.start(), range.end());
    Err(NetError::Config { key, reason })
}

//! The network's settings and clock as a service of the loop.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use engine_core::{Cx, Module, ModuleInfo, Result, Service};
use etcetera::BaseStrategy;

use crate::{Connection, GameVersion, Login, NetConfig, Server, ServerBuilder};

/// Opens connections and servers with this run's configuration. The module that asks keeps
/// them, and they end when it drops them.
#[derive(Debug)]
pub struct Net {
    config: NetConfig,
    start: Instant,
}

impl Net {
    /// The `net` section, with `dir` filled in.
    pub fn config(&self) -> &NetConfig {
        &self.config
    }

    /// The real time since the start, for [`Connection::poll`] and [`Connection::flush`].
    pub fn now(&self) -> Duration {
        self.start.elapsed()
    }

    /// [`Connection::connect`] with this run's configuration.
    pub fn connect(&self, address: &str, login: Login) -> Connection {
        Connection::connect(address, login, &self.config)
    }

    /// [`Server::builder`] with this run's configuration.
    pub fn server(&self, game: GameVersion) -> ServerBuilder {
        Server::builder(game, &self.config)
    }
}

impl Service for Net {}

/// Provides [`Net`]. It opens no socket and starts no thread.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct NetModule;

impl Module for NetModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("net")
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        let mut config: NetConfig = cx.config()?;
        config.validate()?;
        config.dir = config.dir.or_else(|| user_dir(cx.launch().name()));
        config.dir.take_if(|dir| dir.as_os_str().is_empty());
        cx.provide(Net { config, start: Instant::now() })
    }
}

/// Apart from the saves, so that a private key is never synced or shared along with them.
fn user_dir(game: &str) -> Option<PathBuf> {
    let game = game.replace(|c: char| !c.is_alphanumeric(), "-").to_lowercase();
    let base = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(base.data_dir().join(format!("{game}-net")))
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for engine_core::Cx {}
}

/// Reaches the network from a hook.
pub trait NetCx: sealed::Sealed {
    /// The network's settings and clock.
    fn net(&self) -> &Net;
}

impl NetCx for Cx {
    fn net(&self) -> &Net {
        self.stock()
    }
}

//! What a server needs to know of a game.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use engine_core::{Launch, Result, Runtime};
use engine_ecs::EcsModule;
use engine_events::EventsModule;
use engine_net::GameVersion;

use crate::{Protocol, ServerModule};

/// A game that rooms can play.
#[derive(Clone)]
pub struct RoomGame {
    pub(super) version: GameVersion,
    protocol: Protocol,
    rules: Arc<dyn Fn(&mut Runtime) + Send + Sync>,
}

impl RoomGame {
    /// `rules` adds the game's modules to each match's runtime, which has events, a world and a
    /// [`ServerModule`] already. They end the match with `cx.quit()`.
    pub fn new(
        version: GameVersion,
        protocol: Protocol,
        rules: impl Fn(&mut Runtime) + Send + Sync + 'static,
    ) -> Self {
        Self { version, protocol, rules: Arc::new(rules) }
    }

    /// Plays a recorded match to its end, and fails at the first tick that differs. `launch` gives
    /// the game's name, data and configuration. The runtime is returned in its last state.
    pub fn replay(&self, launch: &Launch, file: &Path) -> Result<Runtime> {
        let mut runtime = self.start(match_launch(launch).replay(file))?;
        while runtime.is_running() {
            runtime.step()?;
        }
        Ok(runtime)
    }

    pub(super) fn seats(&self) -> usize {
        self.protocol.seat_count().into()
    }

    pub(super) fn start(&self, launch: Launch) -> Result<Runtime> {
        let mut runtime = Runtime::new(launch);
        runtime.add(EventsModule::default());
        runtime.add(EcsModule::default());
        runtime.add(ServerModule::new(self.protocol.clone()));
        (self.rules)(&mut runtime);
        runtime.start()?;
        Ok(runtime)
    }
}

/// The same game, data and configuration as `outer`, without its recording or its tick limit.
pub(super) fn match_launch(outer: &Launch) -> Launch {
    let launch = Launch::new(outer.name())
        .with_version(outer.version())
        .with_seed(outer.seed())
        .with_config(outer.config().clone())
        .headless(true);
    match outer.project_dir() {
        Some(dir) => launch.with_project_dir(dir),
        None => launch,
    }
}

impl fmt::Debug for RoomGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RoomGame").field("version", &self.version).finish_non_exhaustive()
    }
}

//! A dedicated server, as a module.

use engine_core::{Cx, Error, Module, ModuleInfo, Result, Rng, Setup, Time};
use engine_net::{NetCx, Peer};

#[cfg(feature = "agones")]
use super::agones::Agones;
use super::{RoomGame, Rooms, RoomsConfig};

type Check = Box<dyn Fn(&Peer) -> Result<(), String> + Send + Sync>;

/// Serves rooms on `net.listen` for as long as the run lasts, and drains them at its end. It
/// reads the `server` section, and needs `NetModule`.
pub struct RoomsModule {
    game: RoomGame,
    config: RoomsConfig,
    check: Option<Check>,
    rooms: Option<Rooms>,
    most_players: usize,
    #[cfg(feature = "agones")]
    agones: Option<Agones>,
}

engine_core::opaque_debug!(RoomsModule);

impl RoomsModule {
    /// A server of this game.
    pub fn new(game: RoomGame) -> Self {
        Self {
            game,
            config: RoomsConfig::default(),
            check: None,
            rooms: None,
            most_players: 0,
            #[cfg(feature = "agones")]
            agones: None,
        }
    }

    /// Adds the game's own check of each login; see `ServerBuilder::check`.
    #[must_use]
    pub fn check(
        self,
        check: impl Fn(&Peer) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        Self { check: Some(Box::new(check)), ..self }
    }

    /// The server, while it runs.
    pub fn rooms(&self) -> Option<&Rooms> {
        self.rooms.as_ref()
    }

    /// False when the server has no more to do.
    fn serve(&mut self, cx: &Cx) -> bool {
        let Some(rooms) = &mut self.rooms else { return false };
        rooms.update(cx.net().now());
        self.most_players = self.most_players.max(rooms.stats().players);
        #[cfg(feature = "agones")]
        if self.agones.as_mut().is_some_and(|agones| agones.update(rooms, cx.net().now())) {
            rooms.drain();
        }
        !rooms.is_drained()
    }
}

impl Module for RoomsModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().presentation()
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        if cx.launch().is_replay() {
            return Err(Error::msg(
                "a server has no one simulation to replay: record its matches with \
                 server.record_dir, and play one with server.replay",
            ));
        }
        self.config = cx.config()?;
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        if let Some(file) = &self.config.replay {
            let mut played = self.game.replay(cx.launch(), file)?;
            let (ticks, hash) = (played.cx().tick(), format!("{:016x}", played.state_hash()));
            tracing::info!("the match replays to its end: {ticks} ticks, state {hash}");
            cx.report("match_ticks", ticks);
            cx.report("match_hash", hash);
            cx.quit();
            return Ok(());
        }
        cx.set_online(true);
        let builder = cx.net().server(self.game.version.clone());
        let server = match self.check.take() {
            Some(check) => builder.check(check).bind()?,
            None => builder.bind()?,
        };
        // A headless run's default seed is 0, which would give the same matches after each start.
        let seed = Some(cx.launch().seed()).filter(|&seed| seed != 0);
        let seed = seed.unwrap_or_else(|| Rng::from_entropy().u32().into());
        let (launch, config) = (cx.launch().clone().with_seed(seed), self.config.clone());
        self.rooms = Some(Rooms::new(&self.game, server, &launch, config, cx.net().now())?);
        #[cfg(feature = "agones")]
        {
            self.agones = Agones::start(&self.config)?;
        }
        Ok(())
    }

    fn begin_frame(&mut self, cx: &mut Cx) -> Result {
        if !self.serve(cx) {
            cx.quit();
        }
        Ok(())
    }

    fn deactivate(&mut self, cx: &mut Cx) -> Result {
        if let Some(rooms) = &mut self.rooms {
            tracing::info!("stopping; running matches have {} s to end", self.config.drain_s);
            rooms.drain();
        }
        while self.serve(cx) {
            std::thread::sleep(std::time::Duration::from_secs(1) / Time::RATE);
        }
        if let Some(stats) = self.rooms.take().map(|rooms| rooms.stats()) {
            cx.report("players", self.most_players as u64);
            cx.report("matches", stats.matches);
            cx.report("room_failures", stats.failures);
            cx.report("bytes_down", stats.bytes_sent);
            cx.report("bytes_up", stats.bytes_received);
        }
        #[cfg(feature = "agones")]
        drop(self.agones.take());
        Ok(())
    }
}

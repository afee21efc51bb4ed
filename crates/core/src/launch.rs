//! How a run was started, and what it can do.

use std::path::{Path, PathBuf};

use crate::BlackBox;
use crate::config::Config;

/// Which game runs, and how: everything that is decided before the first module loads.
#[derive(Clone, Debug)]
pub struct Launch {
    pub(crate) name: String,
    pub(crate) version: String,
    pub(crate) seed: u64,
    pub(crate) config: Config,
    pub(crate) record: Option<PathBuf>,
    pub(crate) replay: Option<PathBuf>,
    pub(crate) seek: Option<u64>,
    pub(crate) black_box: Option<BlackBox>,
    pub(crate) tick_limit: Option<u64>,
    pub(crate) online: bool,
    project_dir: Option<PathBuf>,
    headless: bool,
    scripted: bool,
}

impl Launch {
    /// A windowed run of the game with this name, with seed 0.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            version: "0".into(),
            seed: 0,
            config: Config::default(),
            record: None,
            replay: None,
            seek: None,
            black_box: None,
            tick_limit: None,
            online: false,
            project_dir: None,
            headless: false,
            scripted: false,
        }
    }

    /// Sets the game's version, which recordings carry.
    #[must_use]
    pub fn with_version(self, version: impl Into<String>) -> Self {
        Self { version: version.into(), ..self }
    }

    /// Seeds the simulation.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Names the folder of the game's `Cargo.toml`, in development.
    #[must_use]
    pub fn with_project_dir(self, dir: impl Into<PathBuf>) -> Self {
        Self { project_dir: Some(dir.into()), ..self }
    }

    /// Replaces the whole configuration.
    #[must_use]
    pub fn with_config(self, config: Config) -> Self {
        Self { config, ..self }
    }

    /// Sets one configuration key, as `--set` does.
    #[must_use]
    pub fn set(mut self, key: &str, value: &str) -> Self {
        self.config.set(key, value);
        self
    }

    /// Runs with no window and no sound device.
    #[must_use]
    pub fn headless(self, headless: bool) -> Self {
        Self { headless, ..self }
    }

    /// Says that a script plays the game, on a simulated clock.
    #[must_use]
    pub fn scripted(self, scripted: bool) -> Self {
        Self { scripted, ..self }
    }

    /// Ends the run after this many fixed steps, paused ones included.
    #[must_use]
    pub fn stop_after(self, ticks: u64) -> Self {
        Self { tick_limit: Some(ticks), ..self }
    }

    /// Records the run to this file.
    #[must_use]
    pub fn record(self, file: impl Into<PathBuf>) -> Self {
        Self { record: Some(file.into()), ..self }
    }

    /// Replays this recording, with its seed.
    #[must_use]
    pub fn replay(self, file: impl Into<PathBuf>) -> Self {
        Self { replay: Some(file.into()), ..self }
    }

    /// Starts the replay by [seeking](crate::Cx::seek) this tick.
    #[must_use]
    pub fn seek(self, tick: u64) -> Self {
        Self { seek: Some(tick), ..self }
    }

    /// Keeps a recording that can be saved at any time, unless the run is a replay.
    #[doc(hidden)]
    #[must_use]
    pub fn with_black_box(self, black_box: BlackBox) -> Self {
        Self { black_box: Some(black_box), ..self }
    }

    /// The game's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The game's version.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// The simulation's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The configuration.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The folder of the game's `Cargo.toml`; a shipped game has none.
    pub fn project_dir(&self) -> Option<&Path> {
        self.project_dir.as_deref()
    }

    /// Whether there is no window and no sound device.
    pub fn is_headless(&self) -> bool {
        self.headless
    }

    /// Whether a script plays the game.
    pub fn is_scripted(&self) -> bool {
        self.scripted
    }

    /// Whether a recording plays the game.
    pub fn is_replay(&self) -> bool {
        self.replay.is_some()
    }

    /// The tick that the replay was told to start at.
    #[doc(hidden)]
    pub fn start_tick(&self) -> Option<u64> {
        self.seek
    }

    /// Whether the run talks to other machines; see [`Cx::set_online`](crate::Cx::set_online).
    pub fn is_online(&self) -> bool {
        self.online
    }

    /// Whether ticks wait for loads and jobs, so that the run repeats.
    pub fn waits_for_work(&self) -> bool {
        self.is_replay() || self.is_simulated()
    }

    /// Whether frames are timed by a simulated clock, and run as fast as they can.
    pub fn is_simulated(&self) -> bool {
        (self.headless || self.scripted) && (!self.online || self.is_replay())
    }
}

/// What this run can do. Subsystems fill it in as they load.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Capabilities {
    /// There is no window.
    pub headless: bool,
    /// The render back end in use, or `"none"`.
    pub backend: &'static str,
    /// The longest side that a texture can have, in pixels; 0 with no back end.
    pub max_texture_size: u32,
    /// A sound device is playing.
    pub sound: bool,
}

impl Capabilities {
    pub(crate) fn new(headless: bool) -> Self {
        Self { headless, backend: "none", max_texture_size: 0, sound: false }
    }
}

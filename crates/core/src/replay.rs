//! Moving about in a replay, and saving the run so far as one.

use std::path::Path;

use crate::{Cx, Error, Result};

/// The recording that is being played; from [`Cx::replay`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Replay {
    pub(crate) ticks: u64,
    pub(crate) ends_in_failure: bool,
}

impl Replay {
    /// How many whole ticks it holds.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Whether the tick after those is one in which the run failed or panicked.
    pub fn ends_in_failure(&self) -> bool {
        self.ends_in_failure
    }
}

/// A wish to go back in a replay. Modules hold any state at all, so that takes a fresh start, which
/// `App` makes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Rewind {
    tick: u64,
    config: Vec<(String, String)>,
}

impl Rewind {
    /// Where to.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Sets a configuration key for the fresh start, as a tool does to reopen as it was.
    pub fn set(&mut self, key: &str, value: impl ToString) {
        self.config.push((key.into(), value.to_string()));
    }

    /// The keys that were set, with their values.
    pub fn config(&self) -> impl Iterator<Item = (&str, &str)> {
        self.config.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }
}

/// # Replays
impl Cx {
    /// The recording that is being played, unless there is none or it comes through a pipe.
    pub fn replay(&self) -> Option<Replay> {
        self.replay
    }

    /// Moves a replay to where `tick` ticks are finished, or to its end.
    ///
    /// Forwards, frames of one tick follow as fast as they can, and few are drawn. Backwards, this
    /// run ends and leaves a `Rewind`.
    pub fn seek(&mut self, tick: u64) -> Result {
        if !self.launch.is_replay() {
            return Err(Error::msg("only a replay can seek; start the game with --replay FILE"));
        }
        let tick = self.replay.map_or(tick, |replay| tick.min(replay.ticks));
        if tick < self.tick() {
            self.rewind = Some(Rewind { tick, config: Vec::new() });
            self.quit();
        }
        self.time.seek(tick);
        Ok(())
    }

    /// The wish to go back that is ending this run, if any.
    #[doc(hidden)]
    pub fn rewind_mut(&mut self) -> Option<&mut Rewind> {
        self.rewind.as_mut()
    }

    /// Writes the run so far as a recording, from its [black box](crate::BlackBox). This waits for
    /// the disk.
    pub fn save_replay(&mut self, file: impl AsRef<Path>) -> Result {
        let journal = self.services.get().ok_or_else(|| self.services.missing("Journal"))?;
        match &mut self.black_box {
            Ok(tape) => Ok(tape.save(journal, file.as_ref())?),
            Err(reason) => Err(Error::msg(format!("there is no recording of this run: {reason}"))),
        }
    }
}

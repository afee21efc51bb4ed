//! The one door by which the outside reaches the simulation.

mod black_box;
mod entries;
mod format;
mod player;
mod recorder;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use black_box::BlackBox;
pub(crate) use black_box::Tape;
pub(crate) use entries::Entries;
pub use entries::{Channel, Entry};
pub(crate) use format::Header;
pub(crate) use player::Player;
pub(crate) use recorder::Recorder;

use crate::{CoreError, Owner, Result, Service};

/// A value that enters the simulation from outside: a menu's choice, a job's result.
///
/// Recordings hold commands in postcard's format, so avoid serde's `flatten`, `untagged` and
/// `skip_serializing_if`.
pub trait Command: Serialize + DeserializeOwned + 'static {
    /// What recordings call it; unique in the game. They hold its fields by position and its
    /// variants by number, so a type whose layout changes needs a new name.
    const NAME: &'static str;
}

/// What came from outside, tick by tick. A service; see [`Cx::submit`](crate::Cx::submit).
///
/// In a replay, whatever is submitted or admitted is dropped, and the recorded entries arrive.
pub struct Journal {
    queued: Entries,
    pub(crate) current: Entries,
    /// Where each observation that this tick has replayed lies in `current`.
    observed: Vec<usize>,
    pub(crate) replaying: bool,
    pub(crate) recording: bool,
    /// The running tick; start-up counts as tick 0.
    open: Option<u64>,
    borrower: Owner,
    failure: Option<CoreError>,
}

crate::opaque_debug!(Journal);

impl Journal {
    pub(crate) fn new() -> Self {
        Self {
            queued: Entries::with_room(),
            current: Entries::with_room(),
            observed: Vec::with_capacity(64),
            replaying: false,
            recording: false,
            open: None,
            borrower: Owner::ROOT,
            failure: None,
        }
    }

    /// Whether the entries come from a recording.
    pub fn is_replaying(&self) -> bool {
        self.replaying
    }

    /// Whether a tick or the start-up is running, so that what is admitted enters at once.
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Lets a command in at the next tick.
    pub fn submit<C: Command>(&mut self, command: &C) {
        if !self.replaying
            && let Err(error) = self.queued.push_command(command)
        {
            self.failure.get_or_insert(error);
        }
    }

    /// Lets a command into the running tick, for a subsystem that then reads it back from
    /// [`entries`](Self::entries). Outside a tick it is submitted.
    pub fn admit<C: Command>(&mut self, command: &C) {
        if self.open.is_none() {
            self.submit(command);
        } else if !self.replaying
            && let Err(error) = self.current.push_command(command)
        {
            self.failure.get_or_insert(error);
        }
    }

    pub(crate) fn admit_encoded(&mut self, entries: &Entries) {
        self.current.append(entries);
    }

    /// This tick's commands of one type, in order.
    pub fn entries<C: Command>(&self) -> impl Iterator<Item = C> {
        self.iter().filter_map(|entry| entry.decode())
    }

    /// All of this tick's entries, in order.
    pub fn iter(&self) -> impl Iterator<Item = Entry<'_>> {
        self.current.iter().map(|(_, entry)| entry)
    }

    /// Reads the outside, as from a save, in a way that replays: the value is recorded, and a
    /// replay gets it back without calling `read`. Outside the simulation this only calls `read`.
    pub fn observe<T: Serialize + DeserializeOwned>(
        &mut self,
        name: &str,
        read: impl FnOnce() -> T,
    ) -> Result<T> {
        let Some(tick) = self.open.filter(|_| !self.borrower.is_presentation()) else {
            return Ok(read());
        };
        let channel = Channel::observing(name);
        if self.replaying {
            let mut recorded = self.current.iter().filter(|(_, entry)| entry.channel() == channel);
            let found = recorded.find(|(offset, _)| !self.observed.contains(offset));
            let value = found.and_then(|(offset, entry)| {
                self.observed.push(offset);
                entry.value()
            });
            let detail = || match found {
                Some(_) => format!("it reads `{name}` as another type than the recorded run did"),
                None => format!("it reads `{name}`, which the recorded run did not"),
            };
            return value.ok_or_else(|| CoreError::Diverged { tick, detail: detail() }.into());
        }
        let value = read();
        if self.recording {
            self.current.push(channel, &value)?;
        }
        Ok(value)
    }

    pub(crate) fn open_start_up(&mut self) {
        self.open = Some(0);
    }

    pub(crate) fn open_tick(&mut self, tick: u64) {
        self.open = Some(tick);
        if !self.replaying {
            self.current.append(&self.queued);
            self.queued.clear();
        }
    }

    pub(crate) fn close(&mut self) -> Result {
        self.open = None;
        self.current.clear();
        self.observed.clear();
        self.failure.take().map_or(Ok(()), |error| Err(error.into()))
    }
}

impl Service for Journal {
    fn borrowed_by(&mut self, owner: Owner) {
        self.borrower = owner;
    }
}

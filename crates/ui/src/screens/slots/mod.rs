//! Save slots: where they are, what is in them, and what the game hears of them.

mod menu;

pub use menu::SlotMenu;

use std::{rc::Rc, time::SystemTime};

use engine_core::{Command, Cx, Result};
use engine_storage::{Storage, StorageCx, StorageError, StoragePath, Versioned};
use serde::{Deserialize, Serialize};

const MOST_SLOTS: u32 = 100;

type Describe = Rc<dyn Fn(&Cx, &Storage, &StoragePath) -> Result<Option<String>, StorageError>>;

/// An event: the player wants the game saved at [`path`](Self::path).
///
/// It comes outside the simulation, during a pause too, so its handler only writes. Use one of
/// storage's `save` calls, and the screen shows how it ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveSlot(StoragePath);

impl SaveSlot {
    /// Where to save.
    pub fn path(&self) -> &StoragePath {
        &self.0
    }
}

/// A command: the player wants the save at [`path`](Self::path) loaded. Its handler runs in a
/// tick, so what that reads is recorded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LoadSlot(StoragePath);

impl LoadSlot {
    /// The command that loads this path, for a quick-load key.
    pub fn new(path: impl Into<StoragePath>) -> Self {
        Self(path.into())
    }

    /// What to load.
    pub fn path(&self) -> &StoragePath {
        &self.0
    }
}

impl Command for LoadSlot {
    const NAME: &'static str = "ui.load_slot";
}

/// A game's save slots: the objects `slots/1`, `slots/2` and so on, in a format of the game's own.
#[derive(Clone)]
#[must_use]
pub struct SaveSlots {
    folder: StoragePath,
    count: u32,
    has_autosave: bool,
    describe: Describe,
}

engine_core::opaque_debug!(SaveSlots);

impl SaveSlots {
    /// This many slots, up to 100.
    pub fn new(count: u32) -> Self {
        Self {
            folder: "slots".into(),
            count: count.min(MOST_SLOTS),
            has_autosave: false,
            describe: Rc::new(|_, storage, path| {
                Ok(storage.load_bytes(path)?.map(|_| String::new()))
            }),
        }
    }

    /// Keeps them in another folder of the storage.
    pub fn folder(self, folder: impl Into<StoragePath>) -> Self {
        Self { folder: folder.into(), ..self }
    }

    /// Also offers what the game saves at [`autosave_path`](Self::autosave_path), for loading only.
    pub fn autosave(self) -> Self {
        Self { has_autosave: true, ..self }
    }

    /// Gives each save a line of text. A save that does not load as `T` is then not offered.
    pub fn describe<T: Versioned>(self, describe: impl Fn(&Cx, &T) -> String + 'static) -> Self {
        let describe: Describe = Rc::new(move |cx, storage, path| {
            Ok(storage.load_versioned(path)?.map(|save| describe(cx, &save)))
        });
        Self { describe, ..self }
    }

    /// The path of a slot, counting from 1.
    pub fn path(&self, number: u32) -> StoragePath {
        self.folder.join(number.to_string())
    }

    /// The path of the autosave: `slots/auto`.
    pub fn autosave_path(&self) -> StoragePath {
        self.folder.join("auto")
    }

    /// Reads every slot, since only that shows damage.
    fn read(&self, cx: &mut Cx) -> Vec<Slot> {
        let storage = cx.storage().unrecorded();
        let numbers = self.has_autosave.then_some(None).into_iter();
        let read = |number: Option<u32>| {
            let path = number.map_or_else(|| self.autosave_path(), |number| self.path(number));
            Slot { state: self.state_of(cx, &storage, &path), number, path }
        };
        numbers.chain((1..=self.count).map(Some)).map(read).collect()
    }

    fn state_of(&self, cx: &Cx, storage: &Storage, path: &StoragePath) -> State {
        let described = (self.describe)(cx, storage, path);
        match described.and_then(|summary| Ok(summary.zip(storage.entry(path)?))) {
            Ok(None) => State::Empty,
            Ok(Some((summary, entry))) => State::Whole { summary, saved: entry.modified() },
            Err(StorageError::Damaged { has_previous, .. }) => {
                let previous = storage.previous_entry(path).ok().flatten().filter(|_| has_previous);
                State::Damaged { previous: previous.map(|entry| entry.modified()) }
            }
            Err(StorageError::Newer { .. }) => State::Newer,
            Err(error) => State::Unreadable(error.to_string()),
        }
    }

    pub(super) fn newest(&self, cx: &mut Cx) -> Option<LoadSlot> {
        let whole = self.read(cx).into_iter().filter_map(|slot| match slot.state {
            State::Whole { saved, .. } => Some((saved, slot.path)),
            _ => None,
        });
        whole.max_by_key(|(saved, _)| *saved).map(|(_, path)| LoadSlot(path))
    }
}

#[derive(Clone)]
struct Slot {
    /// None for the autosave.
    number: Option<u32>,
    path: StoragePath,
    state: State,
}

#[derive(Clone, PartialEq)]
enum State {
    Empty,
    Whole { summary: String, saved: SystemTime },
    Damaged { previous: Option<SystemTime> },
    Newer,
    Unreadable(String),
}

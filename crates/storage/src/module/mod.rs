//! Saves in the game loop.

mod background;
mod events;
mod location;
mod saves;
mod settings;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use engine_core::{Command, ConfigSection, Cx, Module, ModuleInfo, Result, Service};
use engine_events::Events;
use serde::{Deserialize, Serialize};

use self::background::{Audience, Background, Finished};
pub use self::events::{SaveFailed, Saved};
pub use self::saves::{Saves, StorageCx};
use self::settings::StoredSettings;
use crate::disk::SystemDisk;
use crate::storage::Storage;

#[derive(Serialize, Deserialize)]
struct StorageConfig {
    /// Off, saves and settings last only as long as the run.
    enabled: bool,
    dir: Option<PathBuf>,
    /// Keep saves beside the executable.
    portable: bool,
}

impl Default for StorageConfig {
    fn default() -> Self {
        Self { enabled: true, dir: None, portable: false }
    }
}

impl ConfigSection for StorageConfig {
    const NAME: &'static str = "storage";
}

impl Command for Finished {
    const NAME: &'static str = "storage.finished";
}

/// Settings and saves go through one queue, so that they keep their order.
type Shared = Rc<RefCell<Background>>;

struct SaveQueue(Shared);

impl Service for SaveQueue {}

/// Opens the player's saves for [`cx.storage()`](StorageCx::storage), and keeps the settings there.
#[derive(Debug, Default)]
pub struct StorageModule {
    given: Option<Storage>,
}

impl StorageModule {
    /// Uses this storage in place of the configured folder, such as one on a simulated disk.
    pub fn with_storage(storage: Storage) -> Self {
        Self { given: Some(storage) }
    }

    /// The folder that the configuration gives this run's saves, whether or not it is in use.
    pub fn dir(cx: &mut Cx) -> Result<PathBuf> {
        Ok(location::choose(&cx.config()?, cx.launch()))
    }

    fn open(&mut self, config: &StorageConfig, cx: &Cx) -> Storage {
        if !config.enabled || cx.launch().is_replay() {
            return Storage::in_memory();
        }
        self.given.take().unwrap_or_else(|| {
            // A game whose folder is unusable still plays, and each save says why it fails.
            let storage = Storage::unopened(SystemDisk, location::choose(config, cx.launch()));
            match storage.check() {
                Ok(()) => tracing::debug!("saves are in {}", storage.dir().display()),
                Err(error) => tracing::error!("{error}"),
            }
            storage
        })
    }
}

fn queue(cx: &Cx) -> Shared {
    cx.stock::<SaveQueue>().0.clone()
}

fn fire(cx: &mut Cx, Finished { paths, error }: Finished) {
    let Some(events) = cx.try_service_mut::<Events>() else { return };
    match error {
        None => events.fire(Saved { paths }),
        Some(error) => events.fire(SaveFailed { paths, error }),
    }
}

impl Module for StorageModule {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::subsystem("storage")
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        let config = cx.config()?;
        let background = Rc::new(RefCell::new(Background::new(self.open(&config, cx))));
        cx.settings_mut().attach(StoredSettings::new(background.clone()));
        cx.provide(SaveQueue(background))
    }

    fn begin_frame(&mut self, cx: &mut Cx) -> Result {
        let queue = queue(cx);
        let mut queue = queue.borrow_mut();
        if cx.launch().waits_for_work() {
            queue.flushed();
        }
        while let Some((audience, finished)) = queue.take(|it| it != Audience::Simulation) {
            if audience == Audience::Frame || finished.error.is_some() {
                fire(cx, finished);
            }
        }
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        let queue = queue(cx);
        let mut queue = queue.borrow_mut();
        if cx.launch().waits_for_work() {
            queue.flushed();
        }
        while let Some((_, finished)) = queue.take(|it| it == Audience::Simulation) {
            cx.journal_mut().admit(&finished);
        }
        let arrived: Vec<Finished> = cx.journal().entries().collect();
        arrived.into_iter().for_each(|finished| fire(cx, finished));
        Ok(())
    }

    /// No event can be handled any more, so a failure becomes the run's error.
    fn unload(&mut self, cx: &mut Cx) -> Result {
        let queue = queue(cx);
        let mut queue = queue.borrow_mut();
        queue.flushed();
        let failure = std::iter::from_fn(|| queue.take(|_| true)).find_map(|(_, it)| it.error);
        failure.map_or(Ok(()), |error| Err(error.into()))
    }
}

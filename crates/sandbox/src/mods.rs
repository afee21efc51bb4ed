//! The mods that a run knows.

use std::collections::BTreeMap;
use std::path::Path;

use engine_core::{ModuleId, Owner, Service};

use crate::error::{ModError, Result, advice};
use crate::package::ModPackage;

/// How far a mod is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModState {
    /// Known, and not in use.
    Unloaded,
    /// Its data is in use, but the game has deactivated its module.
    Loaded,
    /// Its data is in use, and its code runs.
    Active,
    /// Its code has failed. Its data stays in use until it is unloaded.
    Stopped,
}

/// One mod of [`Mods`].
#[derive(Debug)]
pub struct ModEntry {
    pub(crate) package: ModPackage,
    pub(crate) state: ModState,
    pub(crate) problem: Option<String>,
    pub(crate) module: Option<ModuleId>,
    pub(crate) data_owner: Option<Owner>,
}

impl ModEntry {
    /// The id in its manifest.
    pub fn id(&self) -> &str {
        self.package.id()
    }

    /// Its manifest and files.
    pub fn package(&self) -> &ModPackage {
        &self.package
    }

    /// How far it is.
    pub fn state(&self) -> ModState {
        self.state
    }

    /// Whether its data is in use.
    pub fn is_loaded(&self) -> bool {
        self.state != ModState::Unloaded
    }

    /// Why it was stopped, or why its last load or reload failed, in English.
    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    /// Its module while it is loaded, to freeze, deactivate and activate like any other. Each
    /// activation starts its code afresh.
    pub fn module(&self) -> Option<ModuleId> {
        self.module
    }
}

#[derive(Debug)]
pub(crate) enum Request {
    Load(String),
    Reload(String),
    Unload(String),
}

/// The mods that were found or added. A service: `cx.mods()`.
///
/// Loading, reloading and unloading happen in the next tick and are recorded, so a menu may ask for
/// them. Which mods are installed differs between machines: the simulation may depend only on those
/// that are loaded.
#[derive(Debug, Default)]
pub struct Mods {
    /// Sorted by id.
    entries: Vec<ModEntry>,
    /// The ids of those that have a module, in the order of loading.
    order: Vec<String>,
    pub(crate) rejected: Vec<ModError>,
    pub(crate) requests: Vec<Request>,
    pub(crate) unsaved_choices: BTreeMap<String, bool>,
}

impl Service for Mods {}

impl Mods {
    /// All of them, by id.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &ModEntry> {
        self.entries.iter()
    }

    /// The one with this id.
    pub fn get(&self, id: &str) -> Option<&ModEntry> {
        self.entries.iter().find(|entry| entry.id() == id)
    }

    /// The loaded ones in their order, as [`SandboxModule::only`](crate::SandboxModule::only) takes
    /// them.
    pub fn selection(&self) -> Vec<ModPackage> {
        self.loaded().map(|entry| entry.package.clone()).collect()
    }

    /// What lies in the folder of mods, and cannot be read as one.
    pub fn rejected(&self) -> &[ModError] {
        &self.rejected
    }

    /// Makes a folder or zip archive known, such as a Workshop item, and gives its id. This waits
    /// for the disk, and does not load it.
    pub fn add(&mut self, location: impl AsRef<Path>) -> Result<String> {
        self.insert(ModPackage::open(location)?)
    }

    /// Loads a mod after those that are loaded, and before it those that it requires. A failure is
    /// logged, and is its [`problem`](ModEntry::problem).
    pub fn load(&mut self, id: &str) {
        self.requests.push(Request::Load(id.into()));
    }

    /// Reads a mod again and restarts it, in its place. If it no longer reads, the old one goes on.
    pub fn reload(&mut self, id: &str) {
        self.requests.push(Request::Reload(id.into()));
    }

    /// Removes a mod with its data, translations, handlers and entities, and before it the mods
    /// that require it.
    pub fn unload(&mut self, id: &str) {
        self.requests.push(Request::Unload(id.into()));
    }

    /// Loads or unloads a mod, and saves that as the player's choice for later runs.
    pub fn choose(&mut self, id: &str, is_on: bool) {
        if is_on {
            self.load(id)
        } else {
            self.unload(id)
        }
        self.unsaved_choices.insert(id.into(), is_on);
    }

    pub(crate) fn insert(&mut self, package: ModPackage) -> Result<String> {
        let id = package.id().to_owned();
        let real = |package: &ModPackage| package.location().canonicalize().ok();
        match self.entries.binary_search_by(|entry| entry.id().cmp(&id)) {
            Ok(place) if real(&self.entries[place].package) == real(&package) => {}
            Ok(place) => {
                let other = self.entries[place].package.location().display();
                let reason = format!("the mod `{id}` is in {other} already; remove one of the two");
                return Err(ModError::refused(package.location(), reason));
            }
            Err(place) => {
                let (state, problem, module, data_owner) = (ModState::Unloaded, None, None, None);
                self.entries
                    .insert(place, ModEntry { package, state, problem, module, data_owner });
            }
        }
        Ok(id)
    }

    pub(crate) fn require(&self, id: &str) -> Result<&ModEntry> {
        self.get(id).ok_or_else(|| ModError::Unknown {
            id: id.into(),
            advice: advice(id, self.iter().map(ModEntry::id)),
        })
    }

    pub(crate) fn get_mut(&mut self, id: &str) -> Option<&mut ModEntry> {
        self.entries.iter_mut().find(|entry| entry.id() == id)
    }

    pub(crate) fn loaded(&self) -> impl DoubleEndedIterator<Item = &ModEntry> {
        self.order.iter().filter_map(|id| self.get(id))
    }

    pub(crate) fn remember(&mut self, id: &str, module: ModuleId) {
        if let Some(entry) = self.get_mut(id) {
            (entry.module, entry.data_owner) = (Some(module), None);
            self.order.push(id.into());
        }
    }

    /// Unless the mod has been given a newer module meanwhile.
    pub(crate) fn forget(&mut self, id: &str, module: ModuleId) {
        if let Some(entry) = self.get_mut(id).filter(|entry| entry.module == Some(module)) {
            (entry.module, entry.data_owner) = (None, None);
            self.order.retain(|known| known != id);
        }
    }
}

//! The cache of loaded assets.

mod loading;
mod mounts;
mod ownership;

use std::any::TypeId;
use std::sync::Arc;

use engine_core::Owner;
use foldhash::HashMap;

pub use self::loading::{Progress, load_file};
use crate::error::ResourceError;
use crate::events::Notice;
use crate::handle::Handle;
use crate::path::{ResourcePath, normal};
use crate::resources::Resources;
use crate::source::{Asset, Files, Key, Kind, Loader, Value};
use crate::watcher::Watcher;
use crate::workers::Workers;

/// Loaded assets, found by [`Handle`]. In a game it is a service: `cx.assets()`.
///
/// Each file is loaded once, and stays while a module that asked for it does.
#[derive(Default)]
pub struct Assets {
    resources: Resources,
    mounts: Vec<mounts::Mount>,
    mount_revision: u64,
    slots: Vec<Option<Entry>>,
    vacant: Vec<u32>,
    index: HashMap<Key, u32>,
    /// The source of revisions and tickets.
    clock: u64,
    revision: u64,
    loaders: Vec<(Option<Owner>, Loader)>,
    workers: Workers,
    watcher: Option<Watcher>,
    progress: Progress,
    /// Who has borrowed the service. Without a runtime, nobody.
    owner: Option<Owner>,
    has_garbage: bool,
    /// What the simulation has asked for and not yet been told about, in the order of asking.
    awaited: Vec<Awaited>,
    /// The first failure that nobody has been told about.
    failure: Option<ResourceError>,
    /// Events to fire outside the simulation.
    pub(crate) notices: Vec<Notice>,
}

struct Entry {
    kind: Kind,
    id: u64,
    path: Arc<str>,
    value: Option<Value>,
    error: Option<Arc<str>>,
    revision: u64,
    /// The load that is running.
    ticket: Option<u64>,
    /// Kept from view until the journal says that it has arrived.
    hidden: bool,
    /// A presentation module waits for the event.
    announce: bool,
    owners: Vec<Option<Owner>>,
    needs: Vec<Key>,
    files: Files,
}

struct Awaited {
    key: Key,
    submitted: bool,
}

impl Entry {
    fn key(&self) -> Key {
        (self.kind.type_id, self.id)
    }

    fn visible(&self) -> Option<&Value> {
        self.value.as_ref().filter(|_| !self.hidden)
    }

    fn is_first_load_running(&self) -> bool {
        self.ticket.is_some() && self.value.is_none()
    }

    fn status(&self) -> Status {
        match self.visible() {
            Some(_) => Status::Ready,
            None if self.hidden || self.ticket.is_some() => Status::Loading,
            None => Status::Failed,
        }
    }
}

/// How far an asset is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Nobody has asked for it, or it has been freed.
    Absent,
    /// It is on its way.
    Loading,
    /// [`Assets::get`] gives it.
    Ready,
    /// [`Assets::error`] says why it is not there.
    Failed,
}

/// Where a ready asset is kept, for those who keep something beside each, such as a texture.
///
/// Slots differ from run to run: never let one reach the simulation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slot {
    /// Small and dense among the assets of all types. A freed asset's index is used again.
    pub index: u32,
    /// Changes with the content. No two contents have the same, even in one slot; never 0.
    pub revision: u64,
}

fn key_of<T: Asset>(handle: Handle<T>) -> Key {
    (TypeId::of::<T>(), handle.id())
}

impl Assets {
    /// An empty cache over these files.
    pub fn new(resources: Resources) -> Self {
        Self { resources, ..Self::default() }
    }

    /// The files that assets are loaded from.
    pub fn resources(&self) -> &Resources {
        &self.resources
    }

    /// The asset, if it is ready.
    #[inline]
    pub fn get<T: Asset>(&self, handle: Handle<T>) -> Option<&T> {
        self.entry(key_of(handle))?.visible()?.downcast_ref()
    }

    /// The asset as it is now, for another thread. It outlives a reload and being freed.
    pub fn share<T: Asset>(&self, handle: Handle<T>) -> Option<Arc<T>> {
        self.entry(key_of(handle))?.visible()?.clone().downcast().ok()
    }

    /// The asset, to be changed in memory. It gets a new revision.
    pub fn modify<T: Asset + Clone>(&mut self, handle: Handle<T>) -> Option<&mut T> {
        self.get(handle)?;
        let entry = self.touch(key_of(handle))?;
        let value = entry.value.as_mut()?;
        if Arc::get_mut(value).is_none() {
            *value = Arc::new(value.downcast_ref::<T>()?.clone());
        }
        Arc::get_mut(value)?.downcast_mut()
    }

    /// Adds an asset that was made in code, or replaces the one with this name.
    pub fn insert<T: Asset>(&mut self, name: impl ResourcePath, value: T) -> Handle<T> {
        let name = normal(&name).unwrap_or_else(|_| name.joined());
        let key = self.reserve(Kind::of::<T>(), &name);
        self.claim(key);
        self.abandon_load(key);
        self.set_files(key, Files::new());
        if let Some(entry) = self.touch(key) {
            entry.value = Some(Arc::new(value));
            (entry.error, entry.hidden) = (None, false);
        }
        Handle::from_id(key.1)
    }

    /// The path or name of an asset that is loaded or loading.
    pub fn path<T: Asset>(&self, handle: Handle<T>) -> Option<&str> {
        Some(&self.entry(key_of(handle))?.path)
    }

    /// How far an asset is.
    pub fn status<T: Asset>(&self, handle: Handle<T>) -> Status {
        self.entry(key_of(handle)).map_or(Status::Absent, Entry::status)
    }

    /// Why the asset's last load or reload failed.
    pub fn error<T: Asset>(&self, handle: Handle<T>) -> Option<&str> {
        self.entry(key_of(handle)).filter(|entry| !entry.hidden)?.error.as_deref()
    }

    /// The slot and revision of a ready asset.
    #[inline]
    pub fn slot<T: Asset>(&self, handle: Handle<T>) -> Option<Slot> {
        let index = *self.index.get(&key_of(handle))?;
        let entry = self.slots[index as usize].as_ref()?;
        entry.visible().map(|_| Slot { index, revision: entry.revision })
    }

    /// Changes whenever any asset is added, changed or freed.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The ready assets of one type, in an order that differs from run to run.
    pub fn iter<T: Asset>(&self) -> impl Iterator<Item = (Handle<T>, &T)> {
        self.entries()
            .filter_map(|entry| Some((Handle::from_id(entry.id), entry.visible()?.downcast_ref()?)))
    }

    /// How many assets are loaded or loading.
    pub fn len(&self) -> usize {
        self.index.len()
    }

    /// Whether no asset is loaded or loading.
    pub fn is_empty(&self) -> bool {
        self.index.is_empty()
    }

    fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.slots.iter().flatten()
    }

    #[inline]
    fn entry(&self, key: Key) -> Option<&Entry> {
        self.slots[*self.index.get(&key)? as usize].as_ref()
    }

    fn entry_mut(&mut self, key: Key) -> Option<&mut Entry> {
        self.slots[*self.index.get(&key)? as usize].as_mut()
    }

    fn tick(&mut self) -> u64 {
        self.clock += 1;
        self.clock
    }

    /// The entry, with a new revision.
    fn touch(&mut self, key: Key) -> Option<&mut Entry> {
        let revision = self.tick();
        self.revision = revision;
        let entry = self.entry_mut(key)?;
        entry.revision = revision;
        Some(entry)
    }

    /// Makes sure that there is an entry.
    fn reserve(&mut self, kind: Kind, path: &str) -> Key {
        let key = kind.key(path);
        if !self.index.contains_key(&key) {
            let index = self.vacant.pop().unwrap_or_else(|| {
                self.slots.push(None);
                self.slots.len() as u32 - 1
            });
            self.slots[index as usize] = Some(Entry {
                kind,
                id: key.1,
                path: path.into(),
                value: None,
                error: None,
                revision: 0,
                ticket: None,
                hidden: false,
                announce: false,
                owners: Vec::new(),
                needs: Vec::new(),
                files: Files::new(),
            });
            self.index.insert(key, index);
        }
        key
    }

    fn set_files(&mut self, key: Key, files: Files) {
        let Some(entry) = self.index.get(&key).and_then(|&at| self.slots[at as usize].as_mut())
        else {
            return;
        };
        if let Some(watcher) = self.watcher.as_ref().filter(|_| files != entry.files) {
            watcher.watch(key, files.clone());
        }
        entry.files = files;
    }
}

impl std::fmt::Debug for Assets {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_map().entries(self.entries().map(|it| (&it.path, it.status()))).finish()
    }
}

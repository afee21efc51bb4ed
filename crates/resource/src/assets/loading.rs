//! Starting loads, taking in their results, and reloading.

use std::any::TypeId;
use std::path::Path;
use std::sync::Arc;

use super::{Assets, Awaited, Entry, Status};
use crate::error::{ResourceError, Result};
use crate::events::Notice;
use crate::handle::Handle;
use crate::path::{ResourcePath, normal};
use crate::resources::Resources;
use crate::source::{Asset, Files, Key, Kind, LoadFn, Loaded, Loader, Source};
use crate::watcher::Watcher;
use crate::workers::{Done, Job};

/// How many of the assets asked for since the loader was last idle have finished.
///
/// It depends on timing: draw it, but keep it out of the simulation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Loaded or failed.
    pub finished: usize,
    /// Asked for.
    pub total: usize,
}

impl Progress {
    /// From 0 to 1; 1 when nothing is loading.
    pub fn fraction(self) -> f32 {
        if self.is_done() { 1.0 } else { self.finished as f32 / self.total as f32 }
    }

    /// Whether nothing is loading.
    pub fn is_done(self) -> bool {
        self.finished == self.total
    }
}

/// Loads any file on disk, and the assets that it refers to, into a cache of their own. For tools.
pub fn load_file<T: Asset>(file: impl AsRef<Path>) -> Result<(Assets, Handle<T>)> {
    let (resources, path) = Resources::around(file.as_ref())?;
    let mut assets = Assets::new(resources);
    let handle = assets.load_now(path)?;
    Ok((assets, handle))
}

impl Assets {
    /// Starts to load an asset in the background, unless it is there. A missing file fails at once.
    ///
    /// In a game, prefer [`cx.load`](crate::ResourceCx::load), which also records whether the
    /// asset was there already.
    pub fn load<T: Asset>(&mut self, path: impl ResourcePath) -> Result<Handle<T>> {
        let (key, is_new) = self.request(Kind::of::<T>(), &normal(&path)?)?;
        match self.owner.filter(|owner| is_new && owner.is_active_scope()) {
            Some(owner) if owner.is_presentation() => self.announce(key),
            Some(_) => self.await_arrival(key, self.is_ready(key)),
            None => {}
        }
        Ok(Handle::from_id(key.1))
    }

    /// Loads an asset and waits for it.
    pub fn load_now<T: Asset>(&mut self, path: impl ResourcePath) -> Result<Handle<T>> {
        let (kind, path) = (Kind::of::<T>(), normal(&path)?);
        let key = kind.key(&path);
        self.check_unique(key, &path)?;
        self.finish(key);
        if self.entry(key).is_none_or(|entry| entry.value.is_none()) {
            let done = self.job(kind, &path).run();
            let loaded = done.result?;
            self.install(loaded, done.others);
        }
        self.claim(key);
        // The simulation must not see what it waits for at a time that the UI chooses.
        if !self.owner.is_some_and(|owner| owner.is_presentation()) {
            self.reveal(key);
        }
        Ok(Handle::from_id(key.1))
    }

    /// Teaches an asset type a further file extension, or overrides its own loader for one.
    pub fn add_loader<T: Asset>(
        &mut self,
        extension: &str,
        load: impl Fn(&mut Source) -> engine_core::Result<T> + Send + Sync + 'static,
    ) {
        let extension = format!(".{}", extension.trim_start_matches('.').to_lowercase());
        let load: Arc<LoadFn> = Arc::new(move |file| Ok(Arc::new(load(file)?)));
        self.loaders.push((self.owner, Loader { type_id: TypeId::of::<T>(), extension, load }));
    }

    /// Puts a folder or zip archive over the files for good. Loaded assets stay as they are; see
    /// also [`mount`](Self::mount).
    pub fn add_layer(&mut self, location: impl AsRef<Path>) -> Result {
        self.resources = self.resources.clone().with_layer(location)?;
        self.set_hot_reload(self.watcher.is_some());
        Ok(())
    }

    /// Starts or stops reloading assets whose files change.
    pub fn set_hot_reload(&mut self, enabled: bool) {
        self.watcher = None;
        if enabled {
            match Watcher::start(self.resources.clone()) {
                Ok(watcher) => {
                    self.entries().for_each(|it| watcher.watch(it.key(), it.files.clone()));
                    self.watcher = Some(watcher);
                }
                Err(error) => tracing::warn!("hot reload is off: {error}"),
            }
        }
    }

    /// How far the running loads are, for a loading screen.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Takes in finished loads, starts reloads and frees unused assets. In a game, this happens
    /// every frame. Fails with the first load that failed since the last call.
    pub fn poll(&mut self) -> Result {
        while let Some(key) = self.watcher.as_ref().and_then(Watcher::poll) {
            self.start(key);
        }
        while let Some(done) = self.workers.poll() {
            self.receive(done);
        }
        self.free_unused();
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Waits for every running load. Fails with the first that failed since the last call.
    pub fn wait(&mut self) -> Result {
        while let Some(done) = self.workers.wait() {
            self.receive(done);
        }
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Claims an asset and sees that it gets loaded. Says whether the borrower had not done so yet.
    pub(crate) fn request(&mut self, kind: Kind, path: &str) -> Result<(Key, bool)> {
        let key = kind.key(path);
        self.check_unique(key, path)?;
        let idle = self.entry(key).is_none_or(|entry| entry.status() == Status::Failed);
        let claimed = self.entry(key).is_some_and(|entry| entry.owners.contains(&self.owner));
        if claimed {
            return Ok((key, false));
        }
        if idle {
            self.resources.require(path)?;
            self.reserve(kind, path);
            self.start(key);
        }
        self.claim(key);
        // An activation cannot wait for the journal, since some runs do not let it wait at all.
        let holds = self.owner.is_some_and(|it| !it.is_presentation() && !it.is_active_scope());
        if holds && self.entry(key).is_some_and(|entry| entry.hidden) {
            self.finish(key);
            self.reveal(key);
        }
        Ok((key, true))
    }

    fn check_unique(&self, key: Key, path: &str) -> Result {
        match self.entry(key).filter(|entry| *entry.path != *path) {
            None => Ok(()),
            Some(other) => {
                let complaint = format!("it has the same handle as `{}`; rename one", other.path);
                Err(ResourceError::invalid(path, complaint))
            }
        }
    }

    /// Has an event fired outside the simulation once the asset is ready or has failed.
    pub(crate) fn announce(&mut self, key: Key) {
        let Some(entry) = self.entry_mut(key) else { return };
        entry.announce = entry.status() == Status::Loading;
        if !entry.announce {
            let notice = entry.outcome();
            self.notices.push(notice);
        }
    }

    fn job(&mut self, kind: Kind, path: &str) -> Job {
        let loaders = || self.loaders.iter().map(|(_, loader)| loader.clone()).collect();
        let source = Source::new(self.resources.clone(), loaders());
        let unmounted =
            (!self.mounts.is_empty()).then(|| Source::new(self.resources.unmounted(), loaders()));
        Job { kind, path: path.to_owned(), ticket: self.tick(), source, unmounted }
    }

    /// Replaces a loaded asset at once, so that the simulation sees the change in a known tick.
    pub(super) fn read_again(&mut self, key: Key) {
        let Some(entry) = self.entry(key) else { return };
        let (kind, path) = (entry.kind, entry.path.clone());
        if entry.value.is_none() {
            return self.start(key);
        }
        let job = self.job(kind, &path);
        if let Some(entry) = self.entry_mut(key) {
            entry.ticket = Some(job.ticket);
        }
        self.receive(job.run());
    }

    fn start(&mut self, key: Key) {
        let Some((kind, path)) = self.entry(key).map(|it| (it.kind, it.path.clone())) else {
            return;
        };
        self.abandon_load(key);
        if self.progress.is_done() {
            self.progress = Progress::default();
        }
        let job = self.job(kind, &path);
        let Some(entry) = self.entry_mut(key) else { return };
        entry.ticket = Some(job.ticket);
        let is_first = entry.is_first_load_running();
        self.progress.total += usize::from(is_first);
        self.workers.start(job);
    }

    /// Stops waiting for an asset's running load; its result will be ignored.
    pub(super) fn abandon_load(&mut self, key: Key) {
        let Some(entry) = self.entry_mut(key) else { return };
        let counted = entry.is_first_load_running();
        entry.ticket = None;
        self.progress.finished += usize::from(counted);
    }

    /// Waits for one asset's first load.
    fn finish(&mut self, key: Key) {
        while self.entry(key).is_some_and(Entry::is_first_load_running) {
            let Some(done) = self.workers.wait() else { return };
            self.receive(done);
        }
    }

    fn receive(&mut self, done: Done) {
        let Done { key, ticket, mut result, others, files } = done;
        let Some(entry) = self.entry(key).filter(|entry| entry.ticket == Some(ticket)) else {
            return;
        };
        let is_reload = entry.value.is_some() || entry.error.is_some();
        if entry.value.is_some() && result.is_ok() {
            result = self.check_whole(&files).and(result);
        }
        self.abandon_load(key);
        match result {
            Ok(loaded) => self.install(loaded, others),
            Err(error) => self.fail(key, error, files),
        }
        let Some(entry) = self.entry_mut(key).filter(|entry| !entry.hidden) else { return };
        let announce = std::mem::take(&mut entry.announce);
        let notice = match entry.error {
            None if is_reload && !announce => Notice::reloaded(entry.id, &entry.path),
            _ if is_reload || announce => entry.outcome(),
            _ => return,
        };
        // Without a runtime, nobody takes the notices away.
        if self.owner.is_some() {
            self.notices.push(notice);
        }
    }

    /// A file that an editor is still writing can be valid by accident, above all an empty one.
    fn check_whole(&self, files: &Files) -> Result {
        let is_empty = files.first().and_then(|(_, stamp)| *stamp).is_some_and(|it| it.size == 0);
        let changing = files.iter().find(|(path, stamp)| self.resources.stamp(path) != *stamp);
        match changing.or(files.first().filter(|_| is_empty)) {
            Some((path, _)) => Err(ResourceError::invalid(path, "it is still being written")),
            None => Ok(()),
        }
    }

    fn fail(&mut self, key: Key, error: ResourceError, files: Files) {
        self.set_files(key, files);
        let Some(entry) = self.entry_mut(key) else { return };
        entry.error = Some(error.to_string().into());
        let is_needed =
            entry.owners.iter().any(|owner| owner.is_none_or(|it| !it.is_active_scope()));
        if entry.value.is_some() {
            tracing::warn!("keeping the old asset: {error}");
        } else if is_needed {
            self.failure.get_or_insert(error);
        } else {
            tracing::error!("{error}");
        }
    }

    /// Stores an asset, its parts, and those of its dependencies that are missing.
    fn install(&mut self, loaded: Loaded, others: Vec<Loaded>) {
        for other in others {
            let key = other.kind.key(&other.path);
            // One with files of its own is reloaded by their watch, with its own event.
            let is_part = other.files.is_empty();
            if is_part || self.entry(key).is_none_or(|entry| entry.value.is_none()) {
                self.store(other);
                self.announce_if_wanted(key);
            }
        }
        self.store(loaded);
    }

    fn store(&mut self, loaded: Loaded) {
        let key = self.reserve(loaded.kind, &loaded.path);
        self.abandon_load(key);
        self.set_files(key, loaded.files);
        let Some(entry) = self.touch(key) else { return };
        (entry.value, entry.error) = (Some(loaded.value), None);
        entry.needs = loaded.needs;
        self.has_garbage = true;
    }

    fn announce_if_wanted(&mut self, key: Key) {
        if self.entry(key).is_some_and(|entry| entry.announce) {
            self.announce(key);
        }
    }

    fn reveal(&mut self, key: Key) {
        if self.entry(key).is_some_and(|entry| entry.hidden)
            && let Some(entry) = self.touch(key)
        {
            entry.hidden = false;
        }
    }

    pub(crate) fn is_ready(&self, key: Key) -> bool {
        self.entry(key).is_some_and(|entry| entry.status() == Status::Ready)
    }

    /// Has the journal announce an asset. Until then it is hidden, unless it `was_ready`.
    pub(crate) fn await_arrival(&mut self, key: Key, was_ready: bool) {
        if was_ready {
            self.finish(key);
            self.reveal(key);
        } else if let Some(entry) = self.touch(key) {
            entry.hidden = true;
        }
        if self.awaited.iter().all(|awaited| awaited.key != key) {
            self.awaited.push(Awaited { key, submitted: false });
        }
    }

    /// The id of an awaited asset that has finished, for the journal.
    pub(crate) fn next_arrival(&mut self) -> Option<u64> {
        let finished = |key| !self.entry(key).is_some_and(Entry::is_first_load_running);
        let at = self.awaited.iter().position(|it| !it.submitted && finished(it.key))?;
        self.awaited[at].submitted = true;
        Some(self.awaited[at].key.1)
    }

    /// Shows the simulation an asset that the journal has announced. A replay may have to wait.
    pub(crate) fn arrive(&mut self, id: u64) -> Option<Notice> {
        let at = self.awaited.iter().position(|awaited| awaited.key.1 == id)?;
        let key = self.awaited.remove(at).key;
        self.finish(key);
        self.reveal(key);
        let entry = self.entry_mut(key)?;
        entry.announce = false;
        let notice = entry.outcome();
        self.has_garbage |= self.entry(key).is_some_and(|entry| entry.owners.is_empty());
        Some(notice)
    }
}

impl Entry {
    fn outcome(&self) -> Notice {
        match &self.error {
            Some(error) => Notice::failed(self.id, &self.path, error),
            None => Notice::loaded(self.id, &self.path),
        }
    }
}

//! Layers that come and go while the game runs.

use std::sync::Arc;

use engine_core::Owner;

use super::Assets;
use crate::resources::Resources;
use crate::source::Key;

#[derive(Clone)]
pub(super) struct Mount {
    name: String,
    owner: Option<Owner>,
    files: Resources,
    /// Sorted, and from when it was mounted: by the time that it goes, some may have been deleted.
    paths: Vec<String>,
}

impl Mount {
    fn covers(&self, path: &str) -> bool {
        self.paths.binary_search_by(|known| known.as_str().cmp(path)).is_ok()
            || self.files.exists(path)
    }
}

impl Assets {
    /// Lays files over all others, for as long as the calling module lasts. Mounting under the same
    /// name again replaces them, in their place.
    ///
    /// Loaded assets that they cover are read again before this returns. If one of the files does
    /// not load, the log says so and the game's own is used.
    pub fn mount(&mut self, name: &str, files: Resources) {
        let paths = files.list_all("").unwrap_or_default();
        let mount = Mount { name: name.to_owned(), owner: self.owner, files, paths };
        let mut changed = vec![mount.clone()];
        match self.mounts.iter_mut().find(|known| known.name == name) {
            Some(known) => changed.push(std::mem::replace(known, mount)),
            None => self.mounts.push(mount),
        }
        self.restack(&changed);
    }

    /// Takes [mounted](Self::mount) files away early.
    pub fn unmount(&mut self, name: &str) {
        self.unmount_if(|mount| mount.name == name);
    }

    /// The files of each mount alone, the lowest first.
    pub fn mounts(&self) -> impl Iterator<Item = &Resources> {
        self.mounts.iter().map(|mount| &mount.files)
    }

    /// Changes whenever files are mounted or unmounted; it starts at 0.
    #[doc(hidden)]
    pub fn mount_revision(&self) -> u64 {
        self.mount_revision
    }

    pub(super) fn release_mounts(&mut self, owner: Owner) {
        self.unmount_if(|mount| mount.owner == Some(owner));
    }

    fn unmount_if(&mut self, goes: impl Fn(&Mount) -> bool) {
        let changed: Vec<Mount> = self.mounts.extract_if(.., |mount| goes(mount)).collect();
        if !changed.is_empty() {
            self.restack(&changed);
        }
    }

    fn restack(&mut self, changed: &[Mount]) {
        self.resources = self.mounts().fold(self.resources.unmounted(), Resources::with_mounted);
        self.mount_revision += 1;
        self.free_unused();
        let is_changed = |path: &str| changed.iter().any(|mount| mount.covers(path));
        let mut stale: Vec<(Arc<str>, Key)> = Vec::new();
        for entry in self.entries() {
            // A running load has not yet said which files it reads.
            let is_stale =
                entry.ticket.is_some() || entry.files.iter().any(|(path, _)| is_changed(path));
            if is_stale && self.resources.exists(&*entry.path) {
                stale.push((entry.path.clone(), entry.key()));
            }
        }
        stale.sort_by(|a, b| a.0.cmp(&b.0));
        stale.into_iter().for_each(|(_, key)| self.read_again(key));
        self.set_hot_reload(self.watcher.is_some());
    }
}

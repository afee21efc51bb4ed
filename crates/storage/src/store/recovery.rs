//! Clearing up after a crash, and rebuilding the index from `data/`.

use std::collections::BTreeMap;

use uuid::Uuid;

use super::folder::optional;
use super::index::Known;
use super::{Folder, Name, Store, at, commit};
use crate::disk::{Access, FileInfo, read_range};
use crate::entry::StorageEntry;
use crate::error::{Result, StorageError};
use crate::object::{Flaw, Summary};

/// A commit record of 2 million steps.
const MAX_RECORD: u64 = 64 << 20;

pub(crate) type Listing = BTreeMap<Name, FileInfo>;

impl Folder {
    pub(crate) fn list(&self) -> Result<Listing> {
        let Some(files) = at(&self.data, optional(self.disk.list(&self.data)))? else {
            return self.create().map(|()| Listing::new());
        };
        Ok(files.into_iter().filter_map(|(name, info)| Some((Name::parse(&name)?, info))).collect())
    }
}

impl Store {
    /// Finishes or undoes what was interrupted, and makes the index agree with the files.
    ///
    /// Unless `distrust` is set, a header is read only if its file differs from the index.
    pub(crate) fn recover(&mut self, distrust: bool) -> Result {
        self.trusted = false;
        let mut files = self.folder.list()?;
        // A killed process leaves names that are not durable yet; nothing may be built on those.
        match self.folder.sync() {
            Ok(()) | Err(StorageError::ReadOnly { .. }) => {}
            Err(error) => return Err(error),
        }
        if finish_transactions(&self.folder, &files)? {
            files = self.folder.list()?;
        }
        undo_unfinished(&self.folder, &mut files)?;
        self.rebuild_index(&files, distrust).inspect_err(|_| self.index.forget_position())?;
        self.trusted = true;
        Ok(())
    }

    fn rebuild_index(&mut self, files: &Listing, distrust: bool) -> Result {
        let mut cached = self.index.drain();
        let mut changed = !self.index.is_on_disk();
        for (&name, &info) in files {
            let Name::Current(id) = name else { continue };
            let known = match cached.remove(&id) {
                Some(known) if known.info == info && !distrust => known,
                old => {
                    let new = identify(&self.folder, id, old.as_ref())?;
                    let new = new.map(|entry| Known { entry, info });
                    changed |= new != old;
                    let Some(new) = new else { continue };
                    new
                }
            };
            changed |= self.admit(known)?;
        }
        if changed || !cached.is_empty() {
            self.index.rewrite(&self.folder);
        }
        Ok(())
    }

    /// Adds an object. Merged folders can have two at one path: then the older is set aside.
    fn admit(&mut self, known: Known) -> Result<bool> {
        let rival = self.index.by_path.get(&known.entry.path).map(|id| &self.index.by_id[id]);
        let Some(rival) = rival.cloned() else {
            self.index.insert(known);
            return Ok(false);
        };
        let is_newer = known.entry.saved_at > rival.entry.saved_at;
        let (newer, older) = if is_newer { (known, rival) } else { (rival, known) };
        let id = older.entry.id;
        tracing::warn!("two objects have the path `{}`; {id} is set aside", older.entry.path);
        for name in [Name::Previous(id), Name::Current(id)] {
            let _ = self.folder.rename(name, Name::SetAside(id, self.folder.random_id()?));
        }
        self.index.by_id.remove(&id);
        self.index.insert(newer);
        Ok(true)
    }
}

/// Says whether there were any.
fn finish_transactions(folder: &Folder, files: &Listing) -> Result<bool> {
    let mut any = false;
    for (&name, info) in files {
        let Name::Commit(token) = name else { continue };
        any = true;
        let mut file = folder.open(name, Access::Read)?;
        let bytes = read_range(&mut *file, 0, info.size.min(MAX_RECORD) as usize);
        drop(file);
        match commit::read_record(&at(&folder.location(name), bytes)?, token)? {
            Some(steps) => commit::finish(folder, token, &steps)?,
            None => {
                tracing::error!("{} is damaged and set aside", folder.location(name).display());
                folder.rename(name, Name::SetAside(token, folder.random_id()?))?;
            }
        }
    }
    Ok(any)
}

/// Removes staged files, and brings back each previous version that has no current one.
fn undo_unfinished(folder: &Folder, files: &mut Listing) -> Result {
    let mut orphans = Vec::new();
    for (&name, &info) in files.iter() {
        match name {
            Name::Staged(_) => {
                // A stream that is still being written holds its file's lock.
                let file = folder.open(name, Access::Read);
                if file.is_ok_and(|mut file| file.try_lock().unwrap_or(false)) {
                    let _ = folder.remove(name);
                }
            }
            Name::Previous(id) if !files.contains_key(&Name::Current(id)) => {
                orphans.push((id, info));
            }
            _ => {}
        }
    }
    for &(id, info) in &orphans {
        let file = folder.location(Name::Current(id));
        tracing::warn!("{} is missing; its previous version takes its place", file.display());
        folder.rename(Name::Previous(id), Name::Current(id))?;
        files.insert(Name::Current(id), info);
    }
    if orphans.is_empty() { Ok(()) } else { folder.sync() }
}

/// Whose file this is. For a damaged header, the index or the previous version may know.
fn identify(folder: &Folder, id: Uuid, cached: Option<&Known>) -> Result<Option<StorageEntry>> {
    for name in [Name::Current(id), Name::Previous(id)] {
        match folder.open_object(name) {
            Ok(file) => return Ok(Some(StorageEntry::new(id, file.path, &file.summary))),
            Err(Flaw::Newer { path, .. }) => {
                return Ok(Some(StorageEntry::new(id, path, &Summary::default())));
            }
            Err(Flaw::Io(error)) if error.kind() == std::io::ErrorKind::NotFound => {}
            _ if cached.is_some() => return Ok(cached.map(|known| known.entry.clone())),
            Err(Flaw::Io(error)) => return Err(StorageError::io(&folder.location(name), &error)),
            Err(Flaw::Damaged(_)) => {}
        }
    }
    let file = folder.location(Name::Current(id));
    tracing::error!("{} is damaged, and its path is not known", file.display());
    Ok(None)
}

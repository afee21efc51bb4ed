//! Working out what a list of operations does to each object, before anything is written.

use std::collections::BTreeMap;

use uuid::Uuid;

use super::{Name, Store};
use crate::error::{Result, StorageError};
use crate::object::{Flaw, ObjectFile, Summary};
use crate::path::{StorageKey, StoragePath};

pub(crate) enum Operation {
    /// With `keep_version`, the content takes the data version of what it replaces.
    Put {
        path: StoragePath,
        summary: Summary,
        content: Content,
        keep_version: bool,
    },
    Delete(StorageKey),
    Rename(StorageKey, StoragePath),
    Restore(StorageKey),
}

pub(crate) enum Content {
    Frames(Vec<Vec<u8>>),
    /// The body of another file.
    CopyOf(Name),
    /// A stream has written and synced the whole file, under this token.
    Staged(Uuid),
}

/// The object that an operation touched, if there was one.
pub(crate) type Outcome = Option<Uuid>;

pub(super) struct Write {
    pub(super) path: StoragePath,
    pub(super) summary: Summary,
    pub(super) content: Content,
    /// The file that it replaces is damaged, and must not become the previous version.
    pub(super) replaces_damage: bool,
}

/// Each touched object's final state; `None` deletes it.
#[derive(Default)]
pub(super) struct Plan {
    pub(super) changes: BTreeMap<Uuid, Option<Write>>,
    paths: BTreeMap<StoragePath, Uuid>,
}

impl Store {
    pub(super) fn plan(&mut self, operations: Vec<Operation>) -> Result<(Plan, Outcome)> {
        for operation in &operations {
            match operation {
                Operation::Put { path, .. } => self.check_entry(&path.into())?,
                Operation::Delete(key) | Operation::Rename(key, _) | Operation::Restore(key) => {
                    self.check_entry(key)?;
                }
            }
        }
        let (mut plan, mut outcome) = (Plan::default(), None);
        for operation in operations {
            outcome = match operation {
                Operation::Put { path, summary, content, keep_version } => {
                    let write = Write { path, summary, content, replaces_damage: false };
                    Some(self.plan_put(&mut plan, write, keep_version)?)
                }
                Operation::Delete(key) => self.plan_delete(&mut plan, &key)?,
                Operation::Rename(key, path) => Some(self.plan_rename(&mut plan, &key, path)?),
                Operation::Restore(key) => Some(self.plan_restore(&mut plan, &key)?),
            };
        }
        Ok((plan, outcome))
    }

    /// The object that a key will name once the plan so far is carried out.
    fn resolve(&self, plan: &Plan, key: &StorageKey) -> Option<(Uuid, StoragePath)> {
        let planned = match key {
            StorageKey::Path(path) => plan.paths.get(path),
            StorageKey::Id(id) => Some(id),
        };
        if let Some((id, Some(write))) = planned.and_then(|id| plan.changes.get_key_value(id)) {
            return Some((*id, write.path.clone()));
        }
        let entry = &self.index.find(key)?.entry;
        (!plan.changes.contains_key(&entry.id)).then(|| (entry.id, entry.path.clone()))
    }

    fn require(&self, plan: &Plan, key: &StorageKey) -> Result<(Uuid, StoragePath)> {
        self.resolve(plan, key).ok_or_else(|| StorageError::NotFound { key: key.to_string() })
    }

    /// The data version of an object that is about to be replaced, and whether it is damaged.
    fn inspect(&self, plan: &Plan, id: Uuid, path: &StoragePath) -> Result<(u32, bool)> {
        if let Some(Some(write)) = plan.changes.get(&id) {
            return Ok((write.summary.version, write.replaces_damage));
        }
        match self.folder.open_object(Name::Current(id)).and_then(ObjectFile::checked) {
            Ok(file) => Ok((file.summary.version, false)),
            Err(Flaw::Damaged(_)) => {
                Ok((self.index.by_id.get(&id).map_or(1, |known| known.entry.version), true))
            }
            Err(flaw) => Err(self.folder.explain(Name::Current(id), path, flaw)),
        }
    }

    fn plan_put(&self, plan: &mut Plan, mut write: Write, keep_version: bool) -> Result<Uuid> {
        let Some((id, path)) = self.resolve(plan, &(&write.path).into()) else {
            return Ok(plan.write(self.folder.random_id()?, write));
        };
        let (found, is_damaged) = self.inspect(plan, id, &path)?;
        if keep_version {
            write.summary.version = found;
        } else if found > write.summary.version {
            let (path, known) = (path.to_string(), write.summary.version);
            return Err(StorageError::Newer { path, found, known });
        }
        Ok(plan.write(id, Write { replaces_damage: is_damaged, ..write }))
    }

    fn plan_delete(&self, plan: &mut Plan, key: &StorageKey) -> Result<Outcome> {
        let Some((id, path)) = self.resolve(plan, key) else { return Ok(None) };
        plan.paths.remove(&path);
        plan.changes.insert(id, None);
        Ok(Some(id))
    }

    fn plan_rename(&self, plan: &mut Plan, key: &StorageKey, to: StoragePath) -> Result<Uuid> {
        to.check()?;
        let (id, from) = self.require(plan, key)?;
        if from == to {
            return Ok(id);
        }
        if self.resolve(plan, &(&to).into()).is_some() {
            return Err(StorageError::Exists { path: to.to_string() });
        }
        plan.paths.remove(&from);
        let write = match plan.changes.remove(&id).flatten() {
            Some(write) => write,
            None => self.copy_of(Name::Current(id), from)?,
        };
        Ok(plan.write(id, Write { path: to, ..write }))
    }

    fn plan_restore(&self, plan: &mut Plan, key: &StorageKey) -> Result<Uuid> {
        let (id, path) = self.require(plan, key)?;
        if !self.folder.exists(Name::Previous(id))? {
            return Err(StorageError::NotFound { key: format!("{path} (previous version)") });
        }
        let (_, replaces_damage) = self.inspect(plan, id, &path)?;
        Ok(plan.write(id, Write { replaces_damage, ..self.copy_of(Name::Previous(id), path)? }))
    }

    fn copy_of(&self, name: Name, path: StoragePath) -> Result<Write> {
        let file = self.folder.open_object(name).and_then(ObjectFile::checked);
        let summary = file.map_err(|flaw| self.folder.explain(name, &path, flaw))?.summary;
        Ok(Write { path, summary, content: Content::CopyOf(name), replaces_damage: false })
    }
}

impl Plan {
    fn write(&mut self, id: Uuid, write: Write) -> Uuid {
        self.paths.insert(write.path.clone(), id);
        self.changes.insert(id, Some(write));
        id
    }
}

//! Carrying out a plan, so that a crash at any point leaves all of it or none.
//!
//! A commit record is `"SCMT" | format: u32 | steps | CRC: u32`, and a step is
//! `kind: u8 | object: uuid | token: uuid`.

use uuid::Uuid;

use super::index::{Known, Record};
use super::plan::{Content, Operation, Outcome, Plan, Write};
use super::{Folder, Name, Store, at};
use crate::disk::{Access, DiskFile, FileInfo};
use crate::entry::StorageEntry;
use crate::error::{Result, StorageError};
use crate::object::{self, Flaw, SMALL_FILE};
use crate::wire::{Fields, seal, unseal};

const SIGNATURE: [u8; 4] = *b"SCMT";
const FORMAT: u32 = 1;

/// What happens to one object's files.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Delete(Uuid),
    Replace { id: Uuid, token: Uuid, replaces_damage: bool },
}

impl Store {
    /// Applies the operations as one. Gives the last one's outcome.
    pub(crate) fn commit(&mut self, operations: Vec<Operation>) -> Result<Outcome> {
        let (plan, outcome) = self.plan(operations)?;
        if plan.changes.is_empty() {
            return Ok(outcome);
        }
        if !self.ancestors_synced {
            self.folder.sync_ancestors()?;
            self.ancestors_synced = true;
        }
        // Whatever fails from here on is cleared up as if the process had died there.
        self.trusted = false;
        let result = self.carry_out(&plan);
        if !self.trusted {
            let _ = self.recover(false);
        }
        result.map(|()| outcome)
    }

    fn carry_out(&mut self, plan: &Plan) -> Result {
        let is_moved = |(id, write): (&Uuid, &Option<Write>)| {
            (self.index.by_id.get(id)?.entry.path != write.as_ref()?.path).then_some(*id)
        };
        let moved: Vec<Uuid> = plan.changes.iter().filter_map(is_moved).collect();
        self.index.begin(&self.folder, &moved)?;

        let recycles = plan.changes.len() == 1 && plan.changes.values().flatten().any(is_small);
        if !recycles {
            self.discard_spare();
        }
        let folder = &self.folder;
        let (mut steps, mut records) = (Vec::new(), Vec::new());
        for (&id, write) in &plan.changes {
            let Some(write) = write else {
                steps.push(Step::Delete(id));
                records.push(Record::Remove(id));
                continue;
            };
            let (token, info) = stage(folder, write, self.spare.take())?;
            let entry = StorageEntry::new(id, write.path.clone(), &write.summary);
            steps.push(Step::Replace { id, token, replaces_damage: write.replaces_damage });
            records.push(Record::Put(Known { entry, info }));
        }

        // Cut short, a lone step is undone at the cost of the previous version: not for a restore.
        let restores = |write: &Write| matches!(write.content, Content::CopyOf(Name::Previous(_)));
        if let [step] = steps[..]
            && !plan.changes.values().flatten().any(restores)
        {
            let spare = if recycles { step.retire_previous(folder)? } else { None };
            step.apply_alone(folder)?;
            // Only now is it certain that no power cut gives the file its old name back.
            self.spare = spare;
        } else {
            let token = write_record(folder, &steps)?;
            if let Err(error) = finish(folder, token, &steps) {
                tracing::warn!("a transaction is saved, but its files are not in place: {error}");
                return Ok(());
            }
        }
        self.index.end(&self.folder, records);
        self.trusted = true;
        Ok(())
    }
}

/// Writes an object's next file under a token, and syncs it.
fn stage(folder: &Folder, write: &Write, spare: Option<Uuid>) -> Result<(Uuid, FileInfo)> {
    let (token, mut file) = match write.content {
        Content::Staged(token) => (token, folder.open(Name::Staged(token), Access::Read)?),
        _ => reuse_or_create(folder, spare)?,
    };
    let location = folder.location(Name::Staged(token));
    let mut offset = 0;
    let mut append = |bytes: &[u8]| {
        offset += bytes.len() as u64;
        file.write_at(offset - bytes.len() as u64, bytes)
    };
    let mut header = object::header(&write.path, &write.summary);
    match &write.content {
        Content::Staged(_) => return Ok((token, at(&location, file.info())?)),
        Content::Frames(frames) => {
            header.extend(frames.first().into_iter().flatten());
            at(&location, append(&header))?;
            at(&location, frames.iter().skip(1).try_for_each(|frame| append(frame)))?;
        }
        Content::CopyOf(name) => {
            at(&location, append(&header))?;
            let copied = folder.open_object(*name).and_then(|mut from| from.read_body(append));
            copied.map_err(|flaw| folder.explain(*name, &write.path, flaw))?;
        }
    }
    if spare == Some(token) {
        at(&location, file.truncate(offset))?;
    }
    at(&location, file.sync())?;
    Ok((token, at(&location, file.info())?))
}

fn is_small(write: &Write) -> bool {
    matches!(write.content, Content::Frames(_)) && write.summary.body_size < SMALL_FILE
}

fn reuse_or_create(folder: &Folder, spare: Option<Uuid>) -> Result<(Uuid, Box<dyn DiskFile>)> {
    if let Some(token) = spare {
        if let Ok(mut file) = folder.open(Name::Staged(token), Access::Write)
            && file.info().is_ok_and(|info| info.size <= SMALL_FILE)
            && file.is_sole_link().unwrap_or(false)
        {
            return Ok((token, file));
        }
        let _ = folder.remove(Name::Staged(token));
    }
    let token = folder.random_id()?;
    Ok((token, folder.open(Name::Staged(token), Access::Create)?))
}

impl Step {
    /// Keeps the previous version that this step would replace as a staged file, and gives its token.
    fn retire_previous(self, folder: &Folder) -> Result<Option<Uuid>> {
        let Self::Replace { id, replaces_damage: false, .. } = self else { return Ok(None) };
        let token = folder.random_id()?;
        Ok(folder.rename(Name::Previous(id), Name::Staged(token))?.then_some(token))
    }

    /// One object needs no commit record: a rename or a removal is the commit.
    fn apply_alone(self, folder: &Folder) -> Result {
        // A previous version with no current one is taken for a save that was cut short.
        if let Self::Delete(id) = self
            && folder.remove(Name::Previous(id))?
        {
            folder.sync()?;
        }
        self.apply(folder)?;
        folder.sync()
    }

    fn apply(self, folder: &Folder) -> Result {
        match self {
            Self::Delete(id) => {
                folder.remove(Name::Previous(id))?;
                folder.remove(Name::Current(id))?;
            }
            Self::Replace { id, token, replaces_damage } => {
                let old =
                    if replaces_damage { Name::SetAside(id, token) } else { Name::Previous(id) };
                folder.rename(Name::Current(id), old)?;
                if !folder.rename(Name::Staged(token), Name::Current(id))? {
                    let gone = Flaw::Io(std::io::ErrorKind::NotFound.into());
                    return Err(folder.explain(Name::Staged(token), id, gone));
                }
            }
        }
        Ok(())
    }
}

/// When this returns, the transaction has happened.
fn write_record(folder: &Folder, steps: &[Step]) -> Result<Uuid> {
    let mut bytes = [SIGNATURE, FORMAT.to_le_bytes()].concat();
    for step in steps {
        let (kind, id, token) = match *step {
            Step::Delete(id) => (1, id, Uuid::nil()),
            Step::Replace { id, token, replaces_damage } => {
                (2 + u8::from(replaces_damage), id, token)
            }
        };
        bytes.push(kind);
        bytes.extend(id.as_bytes().iter().chain(token.as_bytes()));
    }
    seal(&mut bytes, 0);

    let token = folder.random_id()?;
    let mut file = folder.open(Name::Staged(token), Access::Create)?;
    at(&folder.location(Name::Staged(token)), file.write_at(0, &bytes).and_then(|()| file.sync()))?;
    drop(file);
    // The staged files' names must be durable before the record that points at them can be.
    folder.sync()?;
    folder.rename(Name::Staged(token), Name::Commit(token))?;
    folder.sync()?;
    Ok(token)
}

/// The steps of a commit record; `None` if it is damaged.
pub(super) fn read_record(bytes: &[u8], token: Uuid) -> Result<Option<Vec<Step>>> {
    let Some(content) = unseal(bytes).and_then(|content| content.strip_prefix(&SIGNATURE)) else {
        return Ok(None);
    };
    let mut fields = Fields(content);
    if let Some(found) = fields.u32().filter(|&found| found > FORMAT) {
        return Err(StorageError::Newer { path: format!("{token}.commit"), found, known: FORMAT });
    }
    let step = |bytes| {
        let mut fields = Fields(bytes);
        match (fields.u8()?, fields.uuid()?, fields.uuid()?) {
            (1, id, _) => Some(Step::Delete(id)),
            (kind @ (2 | 3), id, token) => {
                Some(Step::Replace { id, token, replaces_damage: kind == 3 })
            }
            _ => None,
        }
    };
    Ok(fields.0.chunks(33).map(step).collect())
}

/// Puts a committed transaction's files in place. Doing so twice changes nothing.
pub(super) fn finish(folder: &Folder, record: Uuid, steps: &[Step]) -> Result {
    for step in steps {
        match *step {
            Step::Replace { token, .. } if !folder.exists(Name::Staged(token))? => {}
            step => step.apply(folder)?,
        }
    }
    folder.sync()?;
    folder.remove(Name::Commit(record)).map(drop)
}

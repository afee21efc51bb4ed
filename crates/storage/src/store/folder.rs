//! The storage's folder: what its files are called, and operations on them by name.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use uuid::Uuid;

use crate::disk::{Access, Disk, DiskFile};
use crate::error::{Result, StorageError};
use crate::object::{FORMAT, Flaw, ObjectFile};

/// A file in `data/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Name {
    Current(Uuid),
    Previous(Uuid),
    /// Being written, under a random token. It counts only once it is renamed.
    Staged(Uuid),
    /// A transaction that has happened, though its files may not be in place yet.
    Commit(Uuid),
    /// Kept for people to look at, and never read again: the old name's UUID and a token.
    SetAside(Uuid, Uuid),
}

impl Name {
    pub(crate) fn parse(name: &str) -> Option<Self> {
        let (id, suffix) = name.split_at_checked(36)?;
        let id = Uuid::try_parse(id).ok()?;
        let parsed = match suffix {
            "" => Self::Current(id),
            ".prev" => Self::Previous(id),
            ".new" => Self::Staged(id),
            ".commit" => Self::Commit(id),
            _ => Self::SetAside(id, suffix.strip_prefix('.')?.strip_suffix(".bad")?.parse().ok()?),
        };
        (!name.bytes().any(|byte| byte.is_ascii_uppercase())).then_some(parsed)
    }

    fn text(self) -> String {
        match self {
            Self::Current(id) => id.to_string(),
            Self::Previous(id) => format!("{id}.prev"),
            Self::Staged(token) => format!("{token}.new"),
            Self::Commit(token) => format!("{token}.commit"),
            Self::SetAside(id, token) => format!("{id}.{token}.bad"),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Folder {
    pub(crate) disk: Arc<dyn Disk>,
    pub(crate) root: PathBuf,
    pub(crate) data: PathBuf,
}

/// Turns "there is no such file" into `None`.
pub(crate) fn optional<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

/// Names the file in an error.
pub(crate) fn at<T>(file: &Path, result: io::Result<T>) -> Result<T> {
    result.map_err(|error| StorageError::io(file, &error))
}

impl Folder {
    pub(crate) fn new(disk: Arc<dyn Disk>, root: PathBuf) -> Self {
        Self { disk, data: root.join("data"), root }
    }

    pub(crate) fn location(&self, name: Name) -> PathBuf {
        self.data.join(name.text())
    }

    pub(crate) fn random_id(&self) -> Result<Uuid> {
        let mut bytes = [0; 16];
        let filled = getrandom::fill(&mut bytes);
        at(&self.root, filled.map_err(|error| io::Error::other(error.to_string())))?;
        Ok(uuid::Builder::from_random_bytes(bytes).into_uuid())
    }

    /// Creates the folders that are missing.
    pub(crate) fn create(&self) -> Result {
        at(&self.root, self.create_dir(&self.data))
    }

    fn create_dir(&self, dir: &Path) -> io::Result<()> {
        let mut result = self.disk.create_dir(dir);
        if let (Err(ErrorKind::NotFound), Some(parent)) =
            (result.as_ref().map_err(io::Error::kind), dir.parent())
        {
            self.create_dir(parent)?;
            result = self.disk.create_dir(dir);
        }
        result.or_else(|error| match error.kind() {
            ErrorKind::AlreadyExists => Ok(()),
            _ => Err(error),
        })
    }

    /// Makes the way to `data/` durable: whoever created it may have been killed right after.
    pub(crate) fn sync_ancestors(&self) -> Result {
        for dir in self.root.ancestors() {
            match at(dir, self.disk.sync_dir(dir)) {
                // Folders that we may not touch are not ones that we made.
                Err(StorageError::ReadOnly { .. }) => break,
                result => result?,
            }
        }
        Ok(())
    }

    /// Waits until no other process uses the storage.
    pub(crate) fn lock(&self) -> Result<Option<Box<dyn DiskFile>>> {
        let path = self.root.join("lock");
        let opened = at(&path, optional(self.disk.open(&path, Access::Create)));
        let file = match opened {
            Ok(Some(file)) => Some(file),
            Ok(None) => {
                self.create()?;
                Some(at(&path, self.disk.open(&path, Access::Create))?)
            }
            // What cannot be written can still be read.
            Err(StorageError::ReadOnly { .. } | StorageError::Full { .. }) => {
                at(&path, optional(self.disk.open(&path, Access::Read)))?
            }
            Err(error) => return Err(error),
        };
        file.map(|mut file| at(&path, file.lock()).map(|()| file)).transpose()
    }

    pub(crate) fn open(&self, name: Name, access: Access) -> Result<Box<dyn DiskFile>> {
        let path = self.location(name);
        at(&path, self.disk.open(&path, access))
    }

    pub(crate) fn exists(&self, name: Name) -> Result<bool> {
        let path = self.location(name);
        Ok(at(&path, optional(self.disk.open(&path, Access::Read)))?.is_some())
    }

    pub(crate) fn open_object(&self, name: Name) -> std::result::Result<ObjectFile, Flaw> {
        ObjectFile::open(self.disk.open(&self.location(name), Access::Read)?)
    }

    /// Says whether there was such a file.
    pub(crate) fn rename(&self, from: Name, to: Name) -> Result<bool> {
        let (from, to) = (self.location(from), self.location(to));
        Ok(at(&to, optional(self.disk.rename(&from, &to)))?.is_some())
    }

    /// Says whether there was such a file.
    pub(crate) fn remove(&self, name: Name) -> Result<bool> {
        let path = self.location(name);
        Ok(at(&path, optional(self.disk.remove(&path)))?.is_some())
    }

    pub(crate) fn sync(&self) -> Result {
        at(&self.data, self.disk.sync_dir(&self.data))
    }

    /// The error for a flaw in one of an object's files.
    pub(crate) fn explain(&self, name: Name, path: impl ToString, flaw: Flaw) -> StorageError {
        let (file, path) = (self.location(name), path.to_string());
        match flaw {
            Flaw::Io(error) => StorageError::io(&file, &error),
            Flaw::Newer { format, .. } => {
                StorageError::Newer { path, found: format, known: FORMAT }
            }
            Flaw::Damaged(reason) => {
                let is_whole = |name| self.open_object(name).and_then(ObjectFile::checked).is_ok();
                let has_previous =
                    matches!(name, Name::Current(id) if is_whole(Name::Previous(id)));
                let file = file.display().to_string();
                StorageError::Damaged { path, file, reason: reason.into(), has_previous }
            }
        }
    }
}

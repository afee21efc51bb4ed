//! Checking every file of a storage.

use std::path::PathBuf;
use std::{fmt, io};

use crate::error::{Result, StorageError};
use crate::object::{Flaw, ObjectFile};
use crate::storage::Storage;
use crate::store::Name;

/// What [`Storage::verify`] found.
#[derive(Clone, Debug, Default)]
pub struct Verification {
    checked: usize,
    problems: Vec<Problem>,
    set_aside: Vec<PathBuf>,
}

impl Verification {
    /// How many objects there are.
    pub fn checked(&self) -> usize {
        self.checked
    }

    /// The files that cannot be read.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Whether every file can be read.
    pub fn is_ok(&self) -> bool {
        self.problems.is_empty()
    }

    /// Damaged and duplicate files that were replaced and kept. They can be deleted at any time.
    pub fn set_aside(&self) -> &[PathBuf] {
        &self.set_aside
    }
}

/// A file that cannot be read.
#[derive(Clone, Debug)]
pub struct Problem {
    error: StorageError,
    is_previous: bool,
}

impl Problem {
    /// What reading it gives.
    pub fn error(&self) -> &StorageError {
        &self.error
    }

    /// Whether the file is only the previous version of an object.
    pub fn is_previous(&self) -> bool {
        self.is_previous
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.error {
            StorageError::Damaged { path, file, reason, .. } if self.is_previous => {
                write!(formatter, "the previous version of `{path}` is damaged: {reason} ({file})")
            }
            error => error.fmt(formatter),
        }
    }
}

impl Storage {
    /// Reads and unpacks every object and previous version, and rebuilds the index from them.
    pub fn verify(&self) -> Result<Verification> {
        self.with(|store| {
            store.recover(true)?;
            let mut report = Verification::default();
            for name in store.folder.list()?.into_keys() {
                let (id, is_previous) = match name {
                    Name::Current(id) => (id, false),
                    Name::Previous(id) => (id, true),
                    Name::SetAside(..) => {
                        report.set_aside.push(store.folder.location(name));
                        continue;
                    }
                    Name::Staged(_) | Name::Commit(_) => continue,
                };
                report.checked += usize::from(!is_previous);
                if let Err(flaw) = store.folder.open_object(name).and_then(unpack) {
                    let known = store.index.by_id.get(&id);
                    let path = known.map_or(id.to_string(), |known| known.entry.path.to_string());
                    let error = store.folder.explain(name, path, flaw);
                    report.problems.push(Problem { error, is_previous });
                }
            }
            Ok(report)
        })
    }
}

fn unpack(file: ObjectFile) -> std::result::Result<(), Flaw> {
    let size = file.summary.size;
    let unpacked = io::copy(&mut file.checked()?.into_content()?, &mut io::sink())?;
    if unpacked == size { Ok(()) } else { Err(Flaw::Damaged("its content is too short")) }
}

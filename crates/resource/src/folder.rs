//! A layer that is a folder on disk.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::error::{ResourceError, Result};
use crate::resources::check_size;
use crate::stream::Stream;

#[derive(Debug)]
pub(crate) struct Folder {
    /// With every link resolved, so that a file's real place can be compared with it.
    pub(crate) root: PathBuf,
}

/// What tells one state of a file from the next without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    modified: Option<SystemTime>,
    pub(crate) size: u64,
}

impl Folder {
    /// Where `path` really is, if it exists in exactly this letter case.
    pub(crate) fn find(&self, path: &str) -> Result<Option<PathBuf>> {
        let location = self.location(path);
        let real = match location.canonicalize() {
            Ok(real) => real,
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                return Err(ResourceError::Io { location, cause: error });
            }
            Err(_) => return Ok(None),
        };
        if !real.starts_with(&self.root) {
            return Err(ResourceError::OutsideRoot { path: path.to_owned() });
        }
        // On these systems the real path is spelled as it is stored.
        let confirmed = cfg!(any(windows, target_os = "macos")) && real == location;
        Ok((confirmed || self.has_exact_case(path)).then_some(real))
    }

    fn location(&self, path: &str) -> PathBuf {
        let mut location = self.root.clone();
        location.extend(path.split('/').filter(|segment| !segment.is_empty()));
        location
    }

    fn has_exact_case(&self, path: &str) -> bool {
        let mut folder = self.root.clone();
        path.split('/').filter(|segment| !segment.is_empty()).all(|segment| {
            let exact = is_listed(&folder, segment);
            folder.push(segment);
            exact
        })
    }

    pub(crate) fn stamp(&self, path: &str) -> Option<Stamp> {
        let metadata = fs::metadata(self.location(path)).ok()?;
        Some(Stamp { modified: metadata.modified().ok(), size: metadata.len() })
    }

    pub(crate) fn size(&self, path: &str) -> Result<Option<u64>> {
        Ok(self.open(path)?.map(|(_, size)| size))
    }

    fn open(&self, path: &str) -> Result<Option<(File, u64)>> {
        let Some(real) = self.find(path)?.filter(|real| real.is_file()) else { return Ok(None) };
        let file = File::open(real).map_err(|error| self.failure(path, error))?;
        let size = file.metadata().map_err(|error| self.failure(path, error))?.len();
        Ok(Some((file, size)))
    }

    pub(crate) fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let Some((mut file, size)) = self.open(path)? else { return Ok(None) };
        check_size(path, size)?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(|error| self.failure(path, error))?;
        Ok(Some(bytes))
    }

    pub(crate) fn stream(&self, path: &str) -> Result<Option<Stream>> {
        let Some((file, size)) = self.open(path)? else { return Ok(None) };
        Stream::range(file, 0, size).map(Some).map_err(|error| self.failure(path, error))
    }

    /// The names in a folder, each with whether it is a folder itself.
    pub(crate) fn list(&self, path: &str) -> Result<Option<Vec<(String, bool)>>> {
        let Some(real) = self.find(path)?.filter(|real| real.is_dir()) else { return Ok(None) };
        let mut names = Vec::new();
        for entry in fs::read_dir(&real).map_err(|error| self.failure(path, error))? {
            let entry = entry.map_err(|error| self.failure(path, error))?;
            let (Ok(name), Ok(mut kind)) = (entry.file_name().into_string(), entry.file_type())
            else {
                continue;
            };
            if kind.is_symlink() {
                // A link out of the root cannot be read, and one to an ancestor has no end.
                let Ok(target) = entry.path().canonicalize() else { continue };
                let Ok(metadata) = target.metadata() else { continue };
                if !target.starts_with(&self.root) || self.passes_through(path, &target) {
                    continue;
                }
                kind = metadata.file_type();
            }
            names.push((name, kind.is_dir()));
        }
        Ok(Some(names))
    }

    fn passes_through(&self, path: &str, folder: &Path) -> bool {
        let location = self.location(path);
        location.ancestors().any(|step| step.canonicalize().is_ok_and(|real| real == folder))
    }

    fn failure(&self, path: &str, error: io::Error) -> ResourceError {
        ResourceError::Io { location: self.location(path), cause: error }
    }
}

/// Whether a name that the system accepts in `folder` is spelled as it is stored.
fn is_listed(folder: &Path, name: &str) -> bool {
    let upper = name.to_ascii_uppercase();
    let other_case = if upper == name { name.to_ascii_lowercase() } else { upper };
    // A folder that tells the cases apart need not be read through.
    !folder.join(other_case).exists()
        || fs::read_dir(folder)
            .is_ok_and(|entries| entries.flatten().any(|entry| entry.file_name() == name))
}

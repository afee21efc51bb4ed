//! A layer that is a zip archive.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use zip::{CompressionMethod, ZipArchive};

use crate::error::{ResourceError, Result};
use crate::path;
use crate::resources::check_size;
use crate::stream::Stream;

#[derive(Debug)]
pub(crate) struct Archive {
    /// The file, and then the folder in it that is the root.
    pub(crate) location: PathBuf,
    file: PathBuf,
    zip: Arc<Mutex<ZipArchive<BufReader<File>>>>,
    /// Each file's normal path, with its number in the archive.
    files: BTreeMap<String, usize>,
}

impl Archive {
    pub(crate) fn open(location: &Path) -> Result<Self> {
        let refuse = |reason: String| ResourceError::Layer { location: location.into(), reason };
        let file = File::open(location).map_err(|error| refuse(error.to_string()))?;
        let zip = ZipArchive::new(BufReader::new(file)).map_err(|error| {
            refuse(format!("it is neither a folder nor a whole zip archive ({error})"))
        })?;
        let mut files = BTreeMap::new();
        for (number, name) in zip.file_names().enumerate() {
            let name = name.map_err(|error| refuse(error.to_string()))?;
            let normal = path::resolve("", &name)
                .map_err(|_| refuse(format!("its entry `{name}` leads out of it")))?;
            if !name.ends_with(['/', '\\']) && !normal.starts_with("__MACOSX/") {
                files.insert(normal, number);
            }
        }
        let zip = Arc::new(Mutex::new(zip));
        Ok(Self { location: location.into(), file: location.into(), zip, files })
    }

    pub(crate) fn within(&self, folder: &str) -> Option<Self> {
        let number = |rest: &str| self.files[&path::child(folder, rest)];
        self.has_folder(folder).then(|| Self {
            location: self.location.join(folder),
            file: self.file.clone(),
            zip: self.zip.clone(),
            files: self.below(folder).map(|rest| (rest.to_owned(), number(rest))).collect(),
        })
    }

    pub(crate) fn size(&self, path: &str) -> Result<Option<u64>> {
        let Some(&number) = self.files.get(path) else { return Ok(None) };
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = zip.by_index(number).map_err(|error| self.failure(path, error.into()))?;
        Ok(Some(entry.size()))
    }

    pub(crate) fn has_file(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    pub(crate) fn has_folder(&self, path: &str) -> bool {
        path.is_empty() || self.below(path).next().is_some()
    }

    /// The paths of all files below a folder, relative to it.
    fn below(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = path::child(folder, "");
        let from = (Bound::Included(prefix.as_str()), Bound::Unbounded);
        self.files.range::<str, _>(from).map_while(move |(path, _)| path.strip_prefix(&prefix))
    }

    pub(crate) fn list(&self, folder: &str) -> Option<Vec<(String, bool)>> {
        let first_segment = |rest: &str| match rest.split_once('/') {
            Some((name, _)) => (name.to_owned(), true),
            None => (rest.to_owned(), false),
        };
        self.has_folder(folder).then(|| self.below(folder).map(first_segment).collect())
    }

    pub(crate) fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let Some(&number) = self.files.get(path) else { return Ok(None) };
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = zip.by_index(number).map_err(|error| self.failure(path, error.into()))?;
        let size = entry.size();
        check_size(path, size)?;
        // One byte more reaches the checksum, and shows an entry that lies about its size.
        let mut bytes = Vec::new();
        entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| self.failure(path, error))?;
        if bytes.len() as u64 != size {
            return Err(self.failure(path, io::Error::other("its size is not the declared one")));
        }
        Ok(Some(bytes))
    }

    pub(crate) fn stream(&self, path: &str) -> Result<Option<Stream>> {
        let Some((start, size)) = self.stored_range(path) else {
            return Ok(self.read(path)?.map(Stream::from));
        };
        File::open(&self.file)
            .and_then(|file| Stream::range(file, start, size))
            .map(Some)
            .map_err(|error| self.failure(path, error))
    }

    /// Where an uncompressed entry lies, so that it can be read in place.
    fn stored_range(&self, path: &str) -> Option<(u64, u64)> {
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = zip.by_index(*self.files.get(path)?).ok()?;
        let range = (entry.data_start()?, entry.compressed_size());
        (entry.compression() == CompressionMethod::Stored).then_some(range)
    }

    fn failure(&self, path: &str, error: io::Error) -> ResourceError {
        ResourceError::Io { location: self.location.join(path), cause: error }
    }
}

//! Read-only files from a stack of folders and archives.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use engine_core::codec;
use serde::de::DeserializeOwned;

use crate::archive::Archive;
use crate::error::{ResourceError, Result};
use crate::folder::{Folder, Stamp};
use crate::path::{self, ResourcePath, normal};
use crate::stream::Stream;

/// The most bytes that are read into memory from one file: 1 GiB.
pub const MAX_FILE_SIZE: u64 = 1 << 30;

pub(crate) fn check_size(path: &str, size: u64) -> Result {
    if size > MAX_FILE_SIZE {
        return Err(ResourceError::TooLarge { path: path.to_owned(), size });
    }
    Ok(())
}

/// A game's files: folders and zip archives, each layered over the ones before it.
///
/// Cloning is cheap, and clones can be used on any thread.
#[derive(Clone, Debug, Default)]
pub struct Resources {
    /// The lowest first.
    layers: Arc<Vec<Arc<Layer>>>,
    /// How many of the topmost layers are mounted.
    mounted: usize,
    /// Places where a data folder was sought in vain, for error messages.
    absent: Arc<Vec<PathBuf>>,
    /// The folder of a file that is read on its own, with the whole disk as the root.
    loose: Option<Arc<str>>,
}

#[derive(Debug)]
enum Layer {
    Folder(Folder),
    Archive(Archive),
}

impl Layer {
    fn location(&self) -> &Path {
        match self {
            Self::Folder(folder) => &folder.root,
            Self::Archive(archive) => &archive.location,
        }
    }

    fn size(&self, path: &str) -> Result<Option<u64>> {
        match self {
            Self::Folder(folder) => folder.size(path),
            Self::Archive(archive) => archive.size(path),
        }
    }
}

/// A file or folder in a listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ResourceEntry {
    path: String,
    is_dir: bool,
}

impl ResourceEntry {
    /// The path from the root.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The last segment of the path.
    pub fn name(&self) -> &str {
        path::split(&self.path).1
    }

    /// Whether this is a folder.
    pub fn is_dir(&self) -> bool {
        self.is_dir
    }
}

impl Resources {
    /// No files at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// The files of one folder or zip archive.
    pub fn open(location: impl AsRef<Path>) -> Result<Self> {
        Self::new().with_layer(location)
    }

    /// Puts a folder or zip archive on top: its files hide those of the same path below.
    pub fn with_layer(mut self, location: impl AsRef<Path>) -> Result<Self> {
        let location = location.as_ref();
        let real = location.canonicalize().map_err(|error| ResourceError::Layer {
            location: location.into(),
            reason: error.to_string(),
        })?;
        let layer = if real.is_dir() {
            Layer::Folder(Folder { root: real })
        } else {
            Layer::Archive(Archive::open(&real)?)
        };
        let place = self.layers.len() - self.mounted;
        Arc::make_mut(&mut self.layers).insert(place, Arc::new(layer));
        Ok(self)
    }

    /// Puts other files above all layers, as [`Assets::mount`](crate::Assets::mount) does. Messages
    /// call them by their place on disk.
    #[must_use]
    pub(crate) fn with_mounted(mut self, files: &Self) -> Self {
        Arc::make_mut(&mut self.layers).extend(files.layers.iter().cloned());
        self.mounted += files.layers.len();
        self
    }

    pub(crate) fn unmounted(&self) -> Self {
        Self { layers: Arc::new(self.own_layers().to_vec()), mounted: 0, ..self.clone() }
    }

    fn own_layers(&self) -> &[Arc<Layer>] {
        &self.layers[..self.layers.len() - self.mounted]
    }

    /// The files below a folder, with that as their root. If there is no such folder, none.
    pub fn within(&self, folder: impl ResourcePath) -> Result<Self> {
        let folder = normal(&folder)?;
        let mut layers = Vec::new();
        for layer in self.layers.iter() {
            let inner = match &**layer {
                Layer::Folder(outer) => {
                    let root = outer.find(&folder)?.filter(|real| real.is_dir());
                    root.map(|root| Layer::Folder(Folder { root }))
                }
                Layer::Archive(archive) => archive.within(&folder).map(Layer::Archive),
            };
            layers.extend(inner.map(Arc::new));
        }
        Ok(Self { layers: Arc::new(layers), ..Self::default() })
    }

    /// The files of each of the [`layers`](Self::layers) alone, the lowest first.
    pub fn split(&self) -> impl Iterator<Item = Self> {
        let alone = |layer: &Arc<Layer>| Arc::new(vec![layer.clone()]);
        self.own_layers().iter().map(move |layer| Self { layers: alone(layer), ..Self::default() })
    }

    /// The first of `places` that exists, or no files at all.
    pub(crate) fn first_of(places: Vec<PathBuf>) -> Result<Self> {
        match places.iter().find(|place| place.exists()) {
            Some(place) => Self::open(place),
            None => Ok(Self { absent: Arc::new(places), ..Self::default() }),
        }
    }

    /// The files around one given by its place on disk, and its path among them.
    ///
    /// Inside a folder named `data`, that is the root, as it is for the game. Elsewhere the file
    /// may refer to any other.
    pub(crate) fn around(file: &Path) -> Result<(Self, String)> {
        let failure = |error| ResourceError::Io { location: file.into(), cause: error };
        let file = file.canonicalize().map_err(failure)?;
        let data = file.ancestors().skip(1).find(|folder| folder.ends_with("data"));
        let root = data.or(file.ancestors().last()).unwrap_or(&file);
        let segments = file.strip_prefix(root).unwrap_or(&file).iter();
        let path = segments.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        let loose = data.is_none().then(|| path::split(&path).0.into());
        Ok((Self { loose, ..Self::open(root)? }, path))
    }

    /// Where each layer is, the lowest first, without the mounted ones.
    pub fn layers(&self) -> impl Iterator<Item = &Path> {
        self.own_layers().iter().map(|layer| layer.location())
    }

    /// Whether a file or folder has this path, in exactly this letter case.
    pub fn exists(&self, path: impl ResourcePath) -> bool {
        let Ok(path) = normal(&path) else { return false };
        self.layers.iter().any(|layer| match &**layer {
            Layer::Folder(folder) => matches!(folder.find(&path), Ok(Some(_))),
            Layer::Archive(archive) => archive.has_file(&path) || archive.has_folder(&path),
        })
    }

    /// A file's size in bytes, without reading it.
    pub fn size(&self, path: impl ResourcePath) -> Result<u64> {
        let path = normal(&path)?;
        self.topmost(&path, |layer| layer.size(&path))
    }

    /// A file's bytes.
    pub fn read(&self, path: impl ResourcePath) -> Result<Vec<u8>> {
        let path = normal(&path)?;
        self.topmost(&path, |layer| match layer {
            Layer::Folder(folder) => folder.read(&path),
            Layer::Archive(archive) => archive.read(&path),
        })
    }

    /// A text file, in UTF-8 or UTF-16, with or without a byte order mark.
    pub fn text(&self, path: impl ResourcePath) -> Result<String> {
        let path = normal(&path)?;
        let (bytes, label) = (self.read(&*path)?, self.label(&path));
        let text = codec::decode_text(&bytes, &label);
        Ok(text.map_err(|error| ResourceError::invalid(&label, error))?.into_owned())
    }

    /// A YAML file as a value. A field that `T` does not have is an error, as it is likely a typo.
    pub fn yaml<T: DeserializeOwned>(&self, path: impl ResourcePath) -> Result<T> {
        let path = normal(&path)?;
        let (bytes, label) = (self.read(&*path)?, self.label(&path));
        codec::from_yaml_strict(&bytes, &label)
            .map_err(|error| ResourceError::invalid(&label, error))
    }

    /// Opens a file to read it piece by piece. A compressed entry of an archive is unpacked first.
    pub fn stream(&self, path: impl ResourcePath) -> Result<Stream> {
        let path = normal(&path)?;
        self.topmost(&path, |layer| match layer {
            Layer::Folder(folder) => folder.stream(&path),
            Layer::Archive(archive) => archive.stream(&path),
        })
    }

    /// What a folder holds in all layers together, sorted by name. `""` is the root.
    pub fn list(&self, folder: impl ResourcePath) -> Result<Vec<ResourceEntry>> {
        let folder = normal(&folder)?;
        let names = self.names(&folder)?.ok_or_else(|| self.not_found(&folder))?;
        let entry = |(name, is_dir): (String, bool)| ResourceEntry {
            path: path::child(&folder, &name),
            is_dir,
        };
        Ok(names.into_iter().map(entry).collect())
    }

    /// The paths of all files below a folder, at any depth, sorted.
    pub fn list_all(&self, folder: impl ResourcePath) -> Result<Vec<String>> {
        let mut files = Vec::new();
        let mut unvisited = self.list(folder)?;
        while let Some(entry) = unvisited.pop() {
            if entry.is_dir {
                unvisited.extend(self.list(&entry.path)?);
            } else {
                files.push(entry.path);
            }
        }
        files.sort();
        Ok(files)
    }

    fn names(&self, path: &str) -> Result<Option<BTreeMap<String, bool>>> {
        let mut merged = path.is_empty().then(BTreeMap::new);
        for layer in self.layers.iter() {
            let names = match &**layer {
                Layer::Folder(folder) => folder.list(path)?,
                Layer::Archive(archive) => archive.list(path),
            };
            if let Some(names) = names {
                merged.get_or_insert_default().extend(names);
            }
        }
        Ok(merged)
    }

    /// Fails as reading the file would if it is missing.
    pub(crate) fn require(&self, path: &str) -> Result {
        self.topmost(path, |layer| {
            Ok(match layer {
                Layer::Folder(folder) => folder.find(path)?.is_some_and(|real| real.is_file()),
                Layer::Archive(archive) => archive.has_file(path),
            }
            .then_some(()))
        })
    }

    /// The state of the topmost loose file with this path. Archives do not change.
    pub(crate) fn stamp(&self, path: &str) -> Option<Stamp> {
        self.layers.iter().rev().find_map(|layer| match &**layer {
            Layer::Folder(folder) => folder.stamp(path),
            Layer::Archive(_) => None,
        })
    }

    /// The folder that paths "from the root" start at.
    pub(crate) fn home(&self) -> &str {
        self.loose.as_deref().unwrap_or("")
    }

    /// What messages call a file.
    pub(crate) fn label(&self, path: &str) -> String {
        let mut mounted = self.layers.iter().rev().take(self.mounted);
        let mount = mounted.find(|layer| matches!(layer.size(path), Ok(Some(_))));
        let loose_root = || self.loose.as_ref().and(self.layers().next());
        match mount.map(|layer| layer.location()).or_else(loose_root) {
            Some(root) => root.join(path).display().to_string(),
            None => path.to_owned(),
        }
    }

    fn topmost<T>(&self, path: &str, find: impl Fn(&Layer) -> Result<Option<T>>) -> Result<T> {
        for layer in self.layers.iter().rev() {
            if let Some(found) = find(layer)? {
                return Ok(found);
            }
        }
        Err(self.not_found(path))
    }

    fn not_found(&self, path: &str) -> ResourceError {
        let layers = self.layers.iter().rev().map(|layer| layer.location().to_owned());
        let nearest = self.respell(path).or_else(|| self.same_name_elsewhere(path));
        ResourceError::NotFound {
            path: self.label(path),
            searched: layers.chain(self.absent.iter().cloned()).collect(),
            nearest: nearest.filter(|nearest| nearest != path).map(|path| self.label(&path)),
        }
    }

    /// The existing path whose every segment is nearest to the one given.
    fn respell(&self, path: &str) -> Option<String> {
        path.split('/').try_fold(String::new(), |folder, segment| {
            let names = self.names(&folder).ok()??;
            let known = || names.keys().map(String::as_str);
            let name = known()
                .find(|name| *name == segment)
                .or_else(|| engine_core::nearest(segment, known()))
                .or_else(|| known().find(|name| stem(name) == stem(segment)))?;
            Some(path::child(&folder, name))
        })
    }

    fn same_name_elsewhere(&self, path: &str) -> Option<String> {
        if self.loose.is_some() {
            return None;
        }
        let name = path::split(path).1;
        self.list_all("").ok()?.into_iter().find(|file| path::split(file).1 == name)
    }
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

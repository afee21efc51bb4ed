//! Turning a file, and the files that it refers to, into an asset.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use crate::error::{ResourceError, Result};
use crate::folder::Stamp;
use crate::handle::{Handle, id_of};
use crate::path::{self, ResourcePath, normal};
use crate::resources::{ResourceEntry, Resources};
use crate::stream::Stream;

/// How many files deep assets may refer to one another.
const MAX_DEPTH: usize = 32;

/// A type that can be loaded from a file. For YAML, [`yaml_asset!`](crate::yaml_asset) writes this.
pub trait Asset: Send + Sync + Sized + 'static {
    /// Reads one, usually on a worker thread. An error need not name the file.
    fn load(file: &mut Source) -> engine_core::Result<Self>;
}

/// Makes serde types loadable from YAML files: `yaml_asset!(Wave, Ship);`.
#[macro_export]
macro_rules! yaml_asset {
    ($($asset:ty),+ $(,)?) => {$(
        impl $crate::Asset for $asset {
            fn load(file: &mut $crate::Source) -> $crate::LoadResult<Self> {
                Ok(file.yaml()?)
            }
        }
    )+};
}

impl Asset for String {
    fn load(file: &mut Source) -> engine_core::Result<Self> {
        Ok(file.text()?)
    }
}

impl Asset for Vec<u8> {
    fn load(file: &mut Source) -> engine_core::Result<Self> {
        Ok(file.bytes()?)
    }
}

pub(crate) type Value = Arc<dyn Any + Send + Sync>;
/// One path can be loaded as several types.
pub(crate) type Key = (TypeId, u64);
/// The files that an asset was made from, as they were before they were read.
pub(crate) type Files = Vec<(String, Option<Stamp>)>;
pub(crate) type LoadFn = dyn Fn(&mut Source) -> engine_core::Result<Value> + Send + Sync;

/// An asset type, with the type erased.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub(crate) type_id: TypeId,
    load: fn(&mut Source) -> engine_core::Result<Value>,
}

impl Kind {
    pub(crate) fn of<T: Asset>() -> Self {
        Self { type_id: TypeId::of::<T>(), load: |file| Ok(Arc::new(T::load(file)?)) }
    }

    pub(crate) fn key(self, path: &str) -> Key {
        (self.type_id, id_of(path))
    }
}

/// A further file format for an asset type.
#[derive(Clone)]
pub(crate) struct Loader {
    pub(crate) type_id: TypeId,
    pub(crate) extension: String,
    pub(crate) load: Arc<LoadFn>,
}

/// A finished asset on its way to the cache.
pub(crate) struct Loaded {
    pub(crate) kind: Kind,
    pub(crate) path: String,
    pub(crate) value: Value,
    /// Empty for a part of another file.
    pub(crate) files: Files,
    pub(crate) needs: Vec<Key>,
}

/// The file that an [`Asset`] is being loaded from.
///
/// Paths given to it are relative to that file's folder, or to the root if they start with `/`.
/// A change to any file that was read through it reloads the asset.
pub struct Source {
    resources: Resources,
    loaders: Vec<Loader>,
    current: Reading,
    /// The files whose loaders are waiting for the current one.
    waiting: Vec<Reading>,
    /// The other assets that were made along the way.
    pub(crate) others: Vec<Loaded>,
    pub(crate) files: Files,
    needs: Vec<Key>,
}

engine_core::opaque_debug!(Source);

#[derive(Default)]
struct Reading {
    key: Option<Key>,
    path: String,
    extension: String,
}

impl Source {
    pub(crate) fn new(resources: Resources, loaders: Vec<Loader>) -> Self {
        let (waiting, others, files, needs) = Default::default();
        Self { resources, loaders, current: Reading::default(), waiting, others, files, needs }
    }

    /// The file's path from the root.
    pub fn path(&self) -> &str {
        &self.current.path
    }

    /// The file's extension in lower case, without the dot.
    pub fn extension(&self) -> &str {
        &self.current.extension
    }

    /// All files. Keep a clone and [`path`](Self::path) to open streams later.
    pub fn resources(&self) -> &Resources {
        &self.resources
    }

    /// The path from the root that a path written in this file means.
    pub fn resolve(&self, relative: &str) -> Result<String> {
        let from_root = relative.starts_with(['/', '\\']);
        let folder = if from_root { self.resources.home() } else { path::split(self.path()).0 };
        path::resolve(folder, relative)
    }

    /// The file's bytes.
    pub fn bytes(&mut self) -> Result<Vec<u8>> {
        self.resources.read(self.path())
    }

    /// The file as text.
    pub fn text(&mut self) -> Result<String> {
        self.resources.text(self.path())
    }

    /// The file as a YAML value.
    pub fn yaml<T: DeserializeOwned>(&mut self) -> Result<T> {
        self.resources.yaml(self.path())
    }

    /// The file as a seekable stream.
    pub fn stream(&mut self) -> Result<Stream> {
        self.resources.stream(self.path())
    }

    /// Another file's bytes.
    pub fn read(&mut self, relative: &str) -> Result<Vec<u8>> {
        let path = self.follow(relative)?;
        self.resources.read(path)
    }

    /// Whether another file exists.
    pub fn exists(&mut self, relative: &str) -> bool {
        self.follow(relative).is_ok_and(|path| self.resources.exists(path))
    }

    /// What a folder holds.
    pub fn list(&mut self, relative: &str) -> Result<Vec<ResourceEntry>> {
        let path = self.follow(relative)?;
        self.resources.list(path)
    }

    /// Reads another file with its own loader, to become part of this asset.
    pub fn decode<T: Asset>(&mut self, relative: &str) -> Result<T> {
        let path = self.resolve(relative)?;
        self.decode_path(&path)
    }

    /// Loads another file as an asset of its own, which stays as long as this one does.
    pub fn load<T: Asset>(&mut self, relative: &str) -> Result<Handle<T>> {
        let path = self.resolve(relative)?;
        self.need(Kind::of::<T>(), &path)?;
        Ok(Handle::from_id(id_of(&path)))
    }

    /// Makes a part of this file an asset of its own, with the path `file#label`.
    pub fn add<T: Asset>(&mut self, label: &str, value: T) -> Handle<T> {
        let (kind, path) = (Kind::of::<T>(), format!("{}#{label}", self.path()));
        let key = kind.key(&path);
        self.needs.push(key);
        self.others.retain(|other| other.kind.key(&other.path) != key);
        let value = Arc::new(value);
        self.others.push(Loaded { kind, path, value, files: Vec::new(), needs: Vec::new() });
        Handle::from_id(key.1)
    }

    /// An asset that [`load`](Self::load) or [`add`](Self::add) has made.
    pub fn get<T: Asset>(&self, handle: Handle<T>) -> Option<&T> {
        self.other((TypeId::of::<T>(), handle.id()))?.value.downcast_ref()
    }

    fn other(&self, key: Key) -> Option<&Loaded> {
        self.others.iter().find(|other| other.kind.key(&other.path) == key)
    }

    fn is_open(&self, key: Key) -> bool {
        self.waiting.iter().chain([&self.current]).any(|reading| reading.key == Some(key))
    }

    fn follow(&mut self, relative: &str) -> Result<String> {
        let path = self.resolve(relative)?;
        self.files.push((path.clone(), self.resources.stamp(&path)));
        Ok(path)
    }

    fn decode_path<T: Asset>(&mut self, path: &str) -> Result<T> {
        let value = self.run(Kind::of::<T>(), path)?.downcast().ok().and_then(Arc::into_inner);
        value.ok_or_else(|| ResourceError::invalid(path, "its loader made another type"))
    }

    /// Assets may name each other in a circle: each is loaded once.
    fn need(&mut self, kind: Kind, path: &str) -> Result {
        let key = kind.key(path);
        if !self.is_open(key) && self.other(key).is_none() {
            let loaded = self.build(kind, path)?;
            self.others.push(loaded);
        }
        self.needs.push(key);
        Ok(())
    }

    /// Makes one asset. Its files count for the assets that wait for it too.
    pub(crate) fn build(&mut self, kind: Kind, path: &str) -> Result<Loaded> {
        let first_file = self.files.len();
        let outer_needs = std::mem::take(&mut self.needs);
        let value = self.run(kind, path);
        let needs = std::mem::replace(&mut self.needs, outer_needs);
        let files = self.files[first_file..].to_vec();
        Ok(Loaded { kind, path: path.to_owned(), value: value?, files, needs })
    }

    fn run(&mut self, kind: Kind, path: &str) -> Result<Value> {
        let label = self.resources.label(path);
        if self.is_open(kind.key(path)) {
            return Err(ResourceError::invalid(&label, "it includes itself"));
        }
        if self.waiting.len() >= MAX_DEPTH {
            let complaint = format!("files refer to one another more than {MAX_DEPTH} deep");
            return Err(ResourceError::invalid(&label, complaint));
        }
        self.files.push((path.to_owned(), self.resources.stamp(path)));
        self.resources.require(path)?;

        let extension = path::split(path).1.rsplit_once('.').map_or("", |(_, end)| end);
        let extension = extension.to_lowercase();
        let reading = Reading { key: Some(kind.key(path)), path: path.to_owned(), extension };
        self.waiting.push(std::mem::replace(&mut self.current, reading));
        let value = self.call_loader(kind).map_err(|error| {
            // A loader knows its file by its path, which would stand behind the label again.
            let complaint = format!("{error:#}");
            match complaint.strip_prefix(path).filter(|rest| rest.starts_with(':')) {
                Some(rest) => ResourceError::invalid(&label, format_args!("{label}{rest}")),
                None => ResourceError::invalid(&label, complaint),
            }
        });
        self.current = self.waiting.pop().unwrap_or_default();
        value
    }

    fn call_loader(&mut self, kind: Kind) -> engine_core::Result<Value> {
        let name = self.path().to_lowercase();
        let fits = |it: &&Loader| it.type_id == kind.type_id && name.ends_with(&it.extension);
        let added = self.loaders.iter().rev().find(fits).map(|loader| loader.load.clone());

        let (file, home) = (self.path().to_owned(), self.resources.home().to_owned());
        let outer = MENTIONS.replace(Some(Mentions { file, home, assets: Vec::new() }));
        let value = catch_unwind(AssertUnwindSafe(|| match added {
            Some(load) => load(self),
            None => (kind.load)(self),
        }));
        let mentioned = MENTIONS.replace(outer).map(|mentions| mentions.assets);

        let value = value.map_err(|_| engine_core::Error::msg("its loader panicked"))??;
        for (kind, path) in mentioned.unwrap_or_default() {
            self.need(kind, &path)?;
        }
        Ok(value)
    }
}

/// The handles that the running loader has deserialised.
struct Mentions {
    file: String,
    home: String,
    assets: Vec<(Kind, String)>,
}

thread_local! {
    // serde passes no context to `Deserialize`.
    static MENTIONS: RefCell<Option<Mentions>> = const { RefCell::new(None) };
}

/// The handle for a path in a data file. A running loader will load it too.
pub(crate) fn mention<T: Asset>(text: &str) -> Result<Handle<T>> {
    MENTIONS.with_borrow_mut(|mentions| {
        let Some(mentions) = mentions else { return Ok(Handle::of(&*normal(text)?)) };
        let relative = matches!(text.split(['/', '\\']).next(), Some("." | ".."));
        let folder = if relative { path::split(&mentions.file).0 } else { &mentions.home };
        let path = path::resolve(folder, text)?;
        let handle = Handle::from_id(id_of(&path));
        mentions.assets.push((Kind::of::<T>(), path));
        Ok(handle)
    })
}

impl Resources {
    /// Reads a file with the loader of `T`, now and without a cache.
    pub fn decode<T: Asset>(&self, path: impl ResourcePath) -> Result<T> {
        Source::new(self.clone(), Vec::new()).decode_path(&normal(&path)?)
    }
}

/// Reads any file on disk with the loader of `T`. For tools.
///
/// Handles inside the value lead nowhere; [`load_file`](crate::load_file) keeps their assets.
pub fn decode_file<T: Asset>(file: impl AsRef<Path>) -> Result<T> {
    let (resources, path) = Resources::around(file.as_ref())?;
    resources.decode(path)
}

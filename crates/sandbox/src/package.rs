//! A mod's folder or archive, read and checked.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use engine_core::Digester;
use engine_resource::{ResourceEntry, Resources};

use crate::code::Code;
use crate::error::{ModError, Result};
use crate::manifest::Manifest;

const MAX_MANIFEST: u64 = 64 << 10;
const MAX_CODE: u64 = 8 << 20;
const MAX_DATA: u64 = 512 << 20;
const MAX_FILES: usize = 20_000;

/// A mod that has been read and checked, and not run. Cloning is cheap, and clones can be used on
/// any thread.
#[derive(Clone)]
pub struct ModPackage(Arc<Contents>);

struct Contents {
    location: PathBuf,
    manifest: Manifest,
    code: Option<Code>,
    data: Resources,
    digest: u64,
}

impl ModPackage {
    /// Reads a folder or zip archive. The mod may also lie in the only folder that this has.
    pub fn open(location: impl AsRef<Path>) -> Result<Self> {
        let location = location.as_ref();
        let (root, manifest_name) = Root::find(location)?;
        let (bytes, file) = root.read(&manifest_name, MAX_MANIFEST)?;
        let manifest = Manifest::parse(&bytes, &file.display().to_string())?;
        let code = match root.code_name(&manifest)? {
            Some(name) => {
                let (bytes, file) = root.read(&name, MAX_CODE)?;
                Some(Code::compile(&bytes, file)?)
            }
            None => None,
        };
        let data = root.files.within(root.name_of("data")?.as_deref().unwrap_or("data"))?;
        let mut digester = Digester::new();
        digester.add(&(&manifest.id, code.as_ref().map(|code| crc32fast::hash(&code.wasm))));
        digest_data(&data, location, &mut digester)?;
        let digest = digester.finish();
        Ok(Self(Arc::new(Contents { location: location.into(), manifest, code, data, digest })))
    }

    /// Whether a folder or zip archive has a manifest, sound or not.
    pub(crate) fn is_mod(location: impl AsRef<Path>) -> bool {
        Root::find(location.as_ref()).is_ok()
    }

    /// The folders and zip archives in a folder of mods, by name. A missing folder has none.
    pub fn find(folder: impl AsRef<Path>) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let is_zip =
            |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"));
        let mut found: Vec<PathBuf> = entries
            .filter(|entry| !is_litter(&entry.file_name().to_string_lossy()))
            .map(|entry| entry.path())
            .filter(|path| path.is_dir() || is_zip(path))
            .collect();
        found.sort();
        found
    }

    /// Where it was read from.
    pub fn location(&self) -> &Path {
        &self.0.location
    }

    /// The id in its manifest.
    pub fn id(&self) -> &str {
        &self.0.manifest.id
    }

    /// What it says about itself.
    pub fn manifest(&self) -> &Manifest {
        &self.0.manifest
    }

    /// The files of its `data` folder.
    pub fn data(&self) -> &Resources {
        &self.0.data
    }

    /// The functions that its code asks for, as `game.spawn`.
    pub fn imports(&self) -> &[String] {
        self.code().map_or(&[], |code| &code.imports.names)
    }

    /// The functions that its code offers.
    pub fn exports(&self) -> &[String] {
        self.code().map_or(&[], |code| &code.exports.names)
    }

    /// Tells its code and data from any other version's, whether it is zipped or not, and whatever
    /// its line endings. It guards against accidents, not against attackers.
    pub fn digest(&self) -> u64 {
        self.0.digest
    }

    pub(crate) fn code(&self) -> Option<&Code> {
        self.0.code.as_ref()
    }
}

impl fmt::Debug for ModPackage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("ModPackage");
        fields.field("id", &self.id()).field("location", &self.location()).finish_non_exhaustive()
    }
}

/// The folder that holds the manifest.
struct Root {
    files: Resources,
    location: PathBuf,
}

impl Root {
    fn find(location: &Path) -> Result<(Self, String)> {
        let mut root = Self { files: Resources::open(location)?, location: location.into() };
        if root.manifest_name()?.is_none() {
            let entries = root.files.list("")?;
            let mut folders = entries.iter().filter(|it| it.is_dir() && !is_litter(it.name()));
            if let (Some(only), None) = (folders.next(), folders.next()) {
                let (files, location) =
                    (root.files.within(only.path())?, location.join(only.name()));
                root = Self { files, location };
            }
        }
        let missing = || ModError::refused(location, "this is not a mod, since it has no mod.yaml");
        let name = root.manifest_name()?.ok_or_else(missing)?;
        Ok((root, name))
    }

    fn manifest_name(&self) -> Result<Option<String>> {
        Ok(self.name_of("mod.yaml")?.or(self.name_of("mod.yml")?))
    }

    /// How one of the fixed names is spelled here.
    fn name_of(&self, wanted: &str) -> Result<Option<String>> {
        let entries = self.files.list("")?;
        let names = entries.iter().map(ResourceEntry::name);
        Ok(names.filter(|name| name.eq_ignore_ascii_case(wanted)).max().map(str::to_owned))
    }

    fn code_name(&self, manifest: &Manifest) -> Result<Option<String>> {
        match (&manifest.code, self.name_of("mod.wasm")?, self.name_of("mod.wat")?) {
            (Some(named), ..) => Ok(Some(named.clone())),
            (None, Some(_), Some(_)) => Err(ModError::refused(
                &self.location,
                "it has both mod.wasm and mod.wat; name one as `code` in mod.yaml",
            )),
            (None, binary, text) => Ok(binary.or(text)),
        }
    }

    fn read(&self, name: &str, limit: u64) -> Result<(Vec<u8>, PathBuf)> {
        let (size, file) = (self.files.size(name)?, self.location.join(name));
        if size > limit {
            let reason = format!("it has {size} bytes, over the limit of {} KiB", limit >> 10);
            return Err(ModError::refused(&file, reason));
        }
        Ok((self.files.read(name)?, file))
    }
}

/// What file managers and version control leave behind.
fn is_litter(name: &str) -> bool {
    let known = ["__MACOSX", "Thumbs.db", "desktop.ini"];
    name.starts_with('.') || known.iter().any(|litter| litter.eq_ignore_ascii_case(name))
}

fn digest_data(data: &Resources, location: &Path, digester: &mut Digester) -> Result {
    let (mut files, mut unvisited) = (Vec::new(), data.list("")?);
    let (mut entries, mut size) = (0, 0u64);
    while let Some(entry) = unvisited.pop() {
        entries += 1;
        if is_litter(entry.name()) {
            continue;
        } else if entry.is_dir() {
            unvisited.extend(data.list(entry.path())?);
        } else {
            size = size.saturating_add(data.size(entry.path())?);
            files.push(entry);
        }
        if entries + unvisited.len() > MAX_FILES || size > MAX_DATA {
            let limit = format!("{MAX_FILES} files and folders, or {} MiB", MAX_DATA >> 20);
            return Err(ModError::refused(
                location,
                format!("its data is over the limit of {limit}"),
            ));
        }
    }
    for file in files {
        digester.add(&(file.path(), checksum(&data.read(file.path())?)));
    }
    Ok(())
}

/// Text counts without its byte-order mark and carriage returns, which Git and editors add.
fn checksum(bytes: &[u8]) -> u32 {
    let Ok(text) = str::from_utf8(bytes) else { return crc32fast::hash(bytes) };
    let mut hasher = crc32fast::Hasher::new();
    let pieces = text.trim_start_matches('\u{feff}').split('\r');
    pieces.for_each(|piece| hasher.update(piece.as_bytes()));
    hasher.finalize()
}

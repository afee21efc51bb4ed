//! Which files a path stands for, and reading and writing them.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use engine_core::codec::Limits;
use engine_resource::Resources;

use crate::{I18nError, TranslationFile, error::Result};

const MAIN_FILE: &str = "i18n.yaml";

/// `i18n/i18n.yaml` stands for its whole folder.
fn folder_of_main(path: &Path) -> Option<&Path> {
    path.parent().filter(|folder| folder.ends_with("i18n") && path.ends_with(MAIN_FILE))
}

fn is_yaml(name: &str) -> bool {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    ["yaml", "yml"].iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// The YAML files among `names`: the main file first, then the others by name.
fn in_merge_order(mut names: Vec<String>) -> Vec<String> {
    names.retain(|name| is_yaml(name) && !name.starts_with('.'));
    names
        .sort_by_cached_key(|name| (!name.to_ascii_lowercase().starts_with("i18n."), name.clone()));
    names
}

/// The files that `path` stands for; none if there is nothing.
pub(crate) fn in_resources(resources: &Resources, path: &str) -> Result<Vec<String>> {
    let path = path.replace('\\', "/");
    let folder = folder_of_main(Path::new(&path)).and_then(Path::to_str).unwrap_or(&path);
    if !resources.exists(folder) {
        return Ok(Vec::new());
    }
    if is_yaml(folder) {
        return Ok(vec![path.clone()]);
    }
    let entries = resources.list(folder)?;
    let names = entries.iter().filter(|entry| !entry.is_dir()).map(|entry| entry.name().to_owned());
    let folder = folder.trim_end_matches('/');
    Ok(in_merge_order(names.collect()).iter().map(|name| format!("{folder}/{name}")).collect())
}

/// Reads layer by layer, so that a mod's file adds to the game's instead of hiding it.
pub(crate) fn read_resources(resources: &Resources, path: &str) -> Result<Vec<TranslationFile>> {
    let mut files = Vec::new();
    for (location, layer) in resources.layers().zip(resources.split()) {
        for path in in_resources(&layer, path)? {
            let label = location.join(&path).display().to_string();
            files.push(TranslationFile::parse(&layer.read(path.as_str())?, &label)?);
        }
    }
    if files.is_empty() && !resources.exists(path) && in_resources(resources, path)?.is_empty() {
        // Reading gives the error that says where it looked, and the nearest name.
        resources.read(path)?;
    }
    Ok(files)
}

/// The same for mounted files, which need not have any texts.
pub(crate) fn read_mounted(mount: &Resources, path: &str) -> Result<Vec<TranslationFile>> {
    if in_resources(mount, path)?.is_empty() { Ok(Vec::new()) } else { read_resources(mount, path) }
}

pub(crate) fn on_disk(path: &Path) -> Result<Vec<PathBuf>> {
    let Some(folder) = folder_of_main(path).or(path.is_dir().then_some(path)) else {
        return Ok(vec![path.to_owned()]);
    };
    let name =
        |entry: io::Result<fs::DirEntry>| Ok(entry?.file_name().to_string_lossy().into_owned());
    let names = fs::read_dir(folder).and_then(|entries| entries.map(name).collect());
    let names = in_merge_order(names.map_err(failure("read", folder))?);
    if names.is_empty() {
        return Err(I18nError::Refused(format!("{} holds no YAML file", folder.display())));
    }
    Ok(names.iter().map(|name| folder.join(name)).collect())
}

fn failure(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> I18nError {
    move |cause| I18nError::Io { action, path: path.to_owned(), cause }
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(Limits::default().size as u64 + 1).read_to_end(&mut bytes))
        .map_err(failure("read", path))?;
    Ok(bytes)
}

pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result {
    // Through a link, so that the link survives.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = target.with_added_extension(format!("{}.tmp", std::process::id()));
    let replace = || {
        let permissions = fs::metadata(&target).ok().map(|old| old.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        file.sync_all()?;
        drop(file);
        fs::rename(&draft, &target)
    };
    replace().inspect_err(|_| drop(fs::remove_file(&draft))).map_err(failure("write", path))
}

//! The folder that is shipped. It lists the files that were put there, and only those are replaced.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use engine::core::{Error, Result};

use super::contents::{Content, Item, is_below};
use super::progress::Meter;
use super::{SIGNATURE, failed, not_ours};
use crate::console;

/// The signature and a version, and then one path a line.
pub(super) const LIST: &str = ".package";

pub(super) struct Folder {
    path: PathBuf,
    listed: BTreeSet<String>,
}

impl Folder {
    pub(super) fn new(given: &Path) -> Result<Self> {
        let path = resolve(given).map_err(failed("use", given))?;
        let list = fs::read_to_string(path.join(LIST)).unwrap_or_default();
        let mut lines = list.lines();
        let is_ours = lines.next() == Some(&*heading());
        let is_vacant =
            !path.exists() || fs::read_dir(&path).is_ok_and(|mut it| it.next().is_none());
        if !is_ours && !is_vacant {
            return Err(not_ours(&path));
        }
        Ok(Self { listed: lines.filter(|line| is_below(line)).map(String::from).collect(), path })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Fails if these would replace something else, or if a link would lead out of the folder.
    pub(super) fn check(&self, items: &[Item]) -> Result {
        for path in items.iter().map(|item| &item.path).chain(&self.listed) {
            let file = self.path.join(path);
            let mut inside = file.ancestors().take_while(|it| *it != self.path);
            if let Some(link) = inside.find(|it| it.is_symlink()) {
                return Err(not_ours(link));
            } else if file.is_file() && !self.listed.contains(path) {
                return Err(not_ours(&file));
            }
        }
        Ok(())
    }

    /// Steam uploads the whole folder, so nothing else may be in it.
    pub(super) fn check_for_depot(&self) -> Result {
        self.other_file(&self.listed).map_or(Ok(()), |other| {
            let other = other.display();
            Err(Error::msg(format!("{other} would be uploaded to Steam with the game; move it")))
        })
    }

    fn other_file<'a>(&self, ours: impl IntoIterator<Item = &'a String>) -> Option<PathBuf> {
        let ours = ours.into_iter().map(String::as_str).chain([LIST]);
        find_other(&self.path, &ours.map(|path| self.path.join(path)).collect())
    }

    pub(super) fn fill(&self, items: &[Item]) -> Result {
        self.check(items)?;
        fs::create_dir_all(&self.path).map_err(failed("make", &self.path))?;
        for file in self.listed.iter().map(|path| self.path.join(path)).filter(|it| it.is_file()) {
            fs::remove_file(&file).map_err(failed("replace", &file))?;
            // Only an empty folder can go.
            let folders = file.ancestors().skip(1).take_while(|it| *it != self.path);
            folders.for_each(|folder| drop(fs::remove_dir(folder)));
        }
        // The list comes first, so that an interrupted run can be repeated.
        let paths = items.iter().map(|item| format!("{}\n", item.path));
        let list = self.path.join(LIST);
        fs::write(&list, heading() + "\n" + &paths.collect::<String>())
            .map_err(failed("write", &list))?;

        let mut meter = Meter::new(items.len());
        for item in items {
            let file = self.path.join(&item.path);
            write(item, &file).map_err(failed("write", &file))?;
            meter.advance();
        }
        if let Some(other) = self.other_file(items.iter().map(|item| &item.path)) {
            let other = other.display();
            console::note(format_args!("warning: {other} was kept, but is not in the archive"));
        }
        Ok(())
    }
}

fn heading() -> String {
    format!("{SIGNATURE}, version 1")
}

/// An absolute path with no links or `..`, although its end need not exist.
fn resolve(path: &Path) -> Result<PathBuf> {
    let path = std::path::absolute(path)?;
    match (path.canonicalize(), path.parent().zip(path.file_name())) {
        (Ok(real), _) => Ok(real),
        (Err(error), Some((parent, name))) if error.kind() == io::ErrorKind::NotFound => {
            Ok(resolve(parent)?.join(name))
        }
        (Err(error), _) => Err(Error::from(error)),
    }
}

/// Only the content is copied: a read-only source must not give a file that cannot be replaced.
fn write(item: &Item, path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = fs::File::create_new(path)?;
    match &item.content {
        Content::File(source) => io::copy(&mut fs::File::open(source)?, &mut file)?,
        Content::Text(text) => io::copy(&mut text.as_bytes(), &mut file)?,
    };
    #[cfg(unix)]
    file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(item.mode()))?;
    Ok(())
}

fn find_other(folder: &Path, ours: &BTreeSet<PathBuf>) -> Option<PathBuf> {
    fs::read_dir(folder).ok()?.flatten().find_map(|entry| match entry.file_type().ok()?.is_dir() {
        true => find_other(&entry.path(), ours),
        false => Some(entry.path()).filter(|file| !ours.contains(file)),
    })
}

//! The package as one file: a tarball for Linux, and otherwise a zip.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use engine::core::Result;
use flate2::{Compression, GzBuilder, read::GzDecoder};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::contents::Item;
use super::platform::{Platform, System};
use super::progress::Meter;
use super::{SIGNATURE, failed, not_ours};

pub(super) struct Archive {
    path: PathBuf,
    is_zip: bool,
}

impl Archive {
    pub(super) fn beside(folder: &Path, platform: &Platform) -> Result<Self> {
        let is_zip = platform.system != System::Linux;
        let path = folder.with_added_extension(if is_zip { "zip" } else { "tar.gz" });
        let archive = Self { path, is_zip };
        match archive.path.exists() && archive.comment().as_deref() != Some(SIGNATURE.as_bytes()) {
            true => Err(not_ours(&archive.path)),
            false => Ok(archive),
        }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    fn comment(&self) -> Option<Vec<u8>> {
        let file = File::open(&self.path).ok()?;
        match self.is_zip {
            true => Some(ZipArchive::new(file).ok()?.comment().into()),
            false => Some(GzDecoder::new(file).header()?.comment()?.into()),
        }
    }

    /// Packs the items, which are in `folder`, under that folder's name.
    pub(super) fn write(&self, folder: &Path, items: &[Item]) -> Result {
        let partial = self.path.with_added_extension(format!("{}.partial", std::process::id()));
        let mut file =
            BufWriter::new(File::create_new(&partial).map_err(failed("write", &partial))?);
        let top = folder.file_name().unwrap_or_default().to_string_lossy();
        let mut meter = Meter::new(items.len());
        let entries = items.iter().map(|item| {
            meter.advance();
            Ok((format!("{top}/{}", item.path), item.mode(), File::open(folder.join(&item.path))?))
        });
        let packed =
            if self.is_zip { zip(&mut file, entries) } else { tarball(&mut file, entries) };
        let flushed = packed.and_then(|()| file.flush());
        drop(file);
        let moved = flushed.and_then(|()| fs::rename(&partial, &self.path));
        moved.inspect_err(|_| drop(fs::remove_file(&partial))).map_err(failed("write", &self.path))
    }
}

/// A name, its permissions and its content.
type Entry = io::Result<(String, u32, File)>;

fn zip(file: &mut BufWriter<File>, entries: impl Iterator<Item = Entry>) -> io::Result<()> {
    let mut zip = ZipWriter::new(file);
    zip.set_comment(SIGNATURE)?;
    for entry in entries {
        let (name, mode, mut content) = entry?;
        let is_large = content.metadata()?.len() > i32::MAX as u64;
        zip.start_file(
            name,
            SimpleFileOptions::default().unix_permissions(mode).large_file(is_large),
        )?;
        io::copy(&mut content, &mut zip)?;
    }
    zip.finish()?;
    Ok(())
}

fn tarball(file: &mut BufWriter<File>, entries: impl Iterator<Item = Entry>) -> io::Result<()> {
    let mut tar =
        tar::Builder::new(GzBuilder::new().comment(SIGNATURE).write(file, Compression::default()));
    for entry in entries {
        let (name, mode, content) = entry?;
        let mut header = tar::Header::new_gnu();
        header.set_metadata_in_mode(&content.metadata()?, tar::HeaderMode::Deterministic);
        header.set_mode(mode);
        tar.append_data(&mut header, name, content)?;
    }
    tar.into_inner()?.finish().map(drop)
}

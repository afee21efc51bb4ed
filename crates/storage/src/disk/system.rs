//! The real file system.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::UNIX_EPOCH;

use super::{Access, Disk, DiskFile, FileInfo};

/// The operating system's files.
#[derive(Clone, Copy, Debug, Default)]
pub struct SystemDisk;

impl Disk for SystemDisk {
    fn create_dir(&self, path: &Path) -> io::Result<()> {
        fs::create_dir(path)
    }

    fn list(&self, dir: &Path) -> io::Result<Vec<(String, FileInfo)>> {
        let mut files = Vec::new();
        for entry in fs::read_dir(dir)? {
            let entry = entry?;
            let metadata = match entry.metadata() {
                Ok(metadata) if metadata.is_symlink() => fs::metadata(entry.path()),
                other => other,
            };
            match (entry.file_name().into_string(), metadata) {
                (Ok(name), Ok(metadata)) if metadata.is_file() => {
                    files.push((name, describe(&metadata)));
                }
                (_, Err(error)) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
        Ok(files)
    }

    fn open(&self, path: &Path, access: Access) -> io::Result<Box<dyn DiskFile>> {
        let mut options = File::options();
        options.read(true).write(access != Access::Read).create(access == Access::Create);
        Ok(Box::new(SystemFile { file: options.open(path)?, position: Some(0) }))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        patiently(|| fs::rename(from, to))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        patiently(|| fs::remove_file(path))
    }

    fn sync_dir(&self, dir: &Path) -> io::Result<()> {
        let mut options = File::options();
        #[cfg(windows)]
        {
            const FILE_FLAG_BACKUP_SEMANTICS: u32 = 0x0200_0000;
            use std::os::windows::fs::OpenOptionsExt;
            options.write(true).custom_flags(FILE_FLAG_BACKUP_SEMANTICS);
        }
        match options.read(true).open(dir)?.sync_all() {
            // Network and shared folders may have no such operation.
            Err(error) if is_unsupported(&error) => Ok(()),
            result => result,
        }
    }
}

fn is_unsupported(error: &io::Error) -> bool {
    const WINDOWS_INVALID_FUNCTION: i32 = 1;
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
        || (cfg!(windows) && error.raw_os_error() == Some(WINDOWS_INVALID_FUNCTION))
}

/// On Windows, virus scanners and indexers hold a new file open for a moment.
fn patiently(action: impl Fn() -> io::Result<()>) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_busy = |error: &io::Error| {
        cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
    };
    for pause in [1, 10, 50, 200] {
        match action() {
            Err(error) if is_busy(&error) => {
                std::thread::sleep(std::time::Duration::from_millis(pause));
            }
            result => return result,
        }
    }
    action()
}

fn describe(metadata: &Metadata) -> FileInfo {
    let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    let stamp = modified.map_or(0, |time| time.as_nanos() as u64);
    #[cfg(unix)]
    let stamp = stamp ^ std::os::unix::fs::MetadataExt::ino(metadata).rotate_left(32);
    FileInfo::new(metadata.len(), stamp)
}

struct SystemFile {
    file: File,
    /// Unknown after an error.
    position: Option<u64>,
}

impl SystemFile {
    fn seek(&mut self, offset: u64) -> io::Result<()> {
        if self.position.take() != Some(offset) {
            self.file.seek(SeekFrom::Start(offset))?;
        }
        Ok(())
    }
}

impl DiskFile for SystemFile {
    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        self.seek(offset)?;
        let count = self.file.read(buffer)?;
        self.position = Some(offset + count as u64);
        Ok(count)
    }

    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.seek(offset)?;
        self.file.write_all(bytes)?;
        self.position = Some(offset + bytes.len() as u64);
        Ok(())
    }

    fn truncate(&mut self, size: u64) -> io::Result<()> {
        self.file.set_len(size)
    }

    fn is_sole_link(&mut self) -> io::Result<bool> {
        #[cfg(unix)]
        return Ok(std::os::unix::fs::MetadataExt::nlink(&self.file.metadata()?) == 1);
        #[cfg(not(unix))]
        return Ok(false);
    }

    fn info(&mut self) -> io::Result<FileInfo> {
        Ok(describe(&self.file.metadata()?))
    }

    fn sync(&mut self) -> io::Result<()> {
        self.file.sync_data()
    }

    fn lock(&mut self) -> io::Result<()> {
        loop {
            match self.file.lock() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                // A file system with no locks still serves one game at a time.
                Err(error) if is_unsupported(&error) => return Ok(()),
                result => return result,
            }
        }
    }

    fn try_lock(&mut self) -> io::Result<bool> {
        match self.file.try_lock() {
            Ok(()) => Ok(true),
            Err(TryLockError::WouldBlock) => Ok(false),
            Err(TryLockError::Error(error)) if is_unsupported(&error) => Ok(true),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }
}

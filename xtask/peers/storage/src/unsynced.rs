//! The real disk without its syncs, to set up 100,000 objects in seconds. Nothing is timed on it.

use std::io::Result;
use std::path::Path;

use engine_storage::disk::{Access, Disk, DiskFile, FileInfo, SystemDisk};

pub struct Unsynced;

impl Disk for Unsynced {
    fn create_dir(&self, path: &Path) -> Result<()> {
        SystemDisk.create_dir(path)
    }

    fn list(&self, dir: &Path) -> Result<Vec<(String, FileInfo)>> {
        SystemDisk.list(dir)
    }

    fn open(&self, path: &Path, access: Access) -> Result<Box<dyn DiskFile>> {
        Ok(Box::new(UnsyncedFile(SystemDisk.open(path, access)?)))
    }

    fn rename(&self, from: &Path, to: &Path) -> Result<()> {
        SystemDisk.rename(from, to)
    }

    fn remove(&self, path: &Path) -> Result<()> {
        SystemDisk.remove(path)
    }

    fn sync_dir(&self, _: &Path) -> Result<()> {
        Ok(())
    }
}

struct UnsyncedFile(Box<dyn DiskFile>);

impl DiskFile for UnsyncedFile {
    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> Result<usize> {
        self.0.read_at(offset, buffer)
    }

    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> Result<()> {
        self.0.write_at(offset, bytes)
    }

    fn truncate(&mut self, size: u64) -> Result<()> {
        self.0.truncate(size)
    }

    fn is_sole_link(&mut self) -> Result<bool> {
        self.0.is_sole_link()
    }

    fn info(&mut self) -> Result<FileInfo> {
        self.0.info()
    }

    fn sync(&mut self) -> Result<()> {
        Ok(())
    }

    fn lock(&mut self) -> Result<()> {
        self.0.lock()
    }

    fn try_lock(&mut self) -> Result<bool> {
        self.0.try_lock()
    }
}

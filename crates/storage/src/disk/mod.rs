//! The disk as storage sees it: the real one, and a simulated one that fails on request.

mod simulated;
mod system;

use std::io;
use std::path::Path;

pub use self::simulated::SimulatedDisk;
pub use self::system::SystemDisk;

/// How a file is opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// For reading; it must exist.
    Read,
    /// For reading and writing; it must exist.
    Write,
    /// For reading and writing; it is created if it is missing, and never truncated.
    Create,
}

/// What is known of a file without reading it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileInfo {
    /// In bytes.
    pub size: u64,
    /// Changes when the file is written or replaced, and not when it is renamed.
    pub stamp: u64,
}

impl FileInfo {
    /// For implementations of [`Disk`].
    pub fn new(size: u64, stamp: u64) -> Self {
        Self { size, stamp }
    }
}

/// A file system.
///
/// Storage relies on three things only: a rename is atomic, a file's content survives a power cut
/// after [`DiskFile::sync`], and a folder's names do after [`sync_dir`](Self::sync_dir).
pub trait Disk: Send + Sync + 'static {
    /// Creates one folder in one that exists.
    fn create_dir(&self, path: &Path) -> io::Result<()>;
    /// The files in a folder.
    fn list(&self, dir: &Path) -> io::Result<Vec<(String, FileInfo)>>;
    /// Opens a file.
    fn open(&self, path: &Path, access: Access) -> io::Result<Box<dyn DiskFile>>;
    /// Renames a file within its folder, replacing any that has the new name.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    /// Removes a file.
    fn remove(&self, path: &Path) -> io::Result<()>;
    /// Makes the names in a folder durable.
    fn sync_dir(&self, dir: &Path) -> io::Result<()>;
}

/// An open file. It keeps its content when its name is given to another.
pub trait DiskFile: Send {
    /// Reads some bytes at an offset; 0 at the end.
    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> io::Result<usize>;
    /// Writes all bytes at an offset.
    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()>;
    /// Cuts the file down to `size` bytes.
    fn truncate(&mut self, size: u64) -> io::Result<()>;
    /// Whether the file certainly has no other name, such as a hard link in a backup.
    fn is_sole_link(&mut self) -> io::Result<bool>;
    /// The size and stamp.
    fn info(&mut self) -> io::Result<FileInfo>;
    /// Makes the content durable.
    fn sync(&mut self) -> io::Result<()>;
    /// Waits to be the only holder of the file's lock, which lasts until this is dropped.
    fn lock(&mut self) -> io::Result<()>;
    /// Takes the lock if nobody has it.
    fn try_lock(&mut self) -> io::Result<bool>;
}

/// Up to `count` bytes from `offset`; fewer only at the end of the file.
pub(crate) fn read_range(
    file: &mut dyn DiskFile,
    offset: u64,
    count: usize,
) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; count];
    let mut filled = 0;
    while filled < count {
        match file.read_at(offset + filled as u64, &mut bytes[filled..]) {
            Ok(0) => break,
            Ok(read) => filled += read,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    bytes.truncate(filled);
    Ok(bytes)
}

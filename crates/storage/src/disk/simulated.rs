//! A disk in memory that knows what has not been synced, and can lose it.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::ops::{Bound, Range};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use engine_core::Rng;

use super::{Access, Disk, DiskFile, FileInfo};

/// Unsynced data survives a power cut in pieces of this size.
const SECTOR: usize = 64;

/// A disk for tests, which can fill up, fail at any call and lose power. Clones share one disk.
///
/// It promises no more than [`Disk`] does. After [`power_cut`](Self::power_cut), each change to a
/// folder that was not synced may or may not have happened, whatever their order, and unsynced
/// data may be missing, cut short or full of holes.
///
/// ```
/// use engine_storage::{Storage, disk::SimulatedDisk};
///
/// let disk = SimulatedDisk::new();
/// let storage = Storage::open_on(disk.clone(), "saves")?;
/// storage.store("gold", &10)?;
/// disk.fail_calls(disk.calls() + 12..u64::MAX);
/// assert!(storage.store("gold", &20).is_err());
///
/// let gold = Storage::open_on(disk.power_cut(1), "saves")?.load("gold")?;
/// assert!(matches!(gold, Some(10 | 20)));
/// # Ok::<(), engine_storage::StorageError>(())
/// ```
#[derive(Clone, Default)]
pub struct SimulatedDisk(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    names: BTreeMap<PathBuf, Node>,
    durable_names: BTreeMap<PathBuf, Node>,
    unsynced: Vec<NameChange>,
    calls: u64,
    failing: Range<u64>,
    free: Option<u64>,
    read_only: bool,
    clock: u64,
}

#[derive(Clone)]
enum Node {
    Folder,
    File(Arc<Inode>),
}

/// An atomic change within one folder.
struct NameChange {
    removed: Option<PathBuf>,
    added: Option<(PathBuf, Node)>,
}

#[derive(Default)]
struct Inode {
    content: Mutex<Content>,
    unlocked: Condvar,
}

#[derive(Default)]
struct Content {
    bytes: Vec<u8>,
    durable: Vec<u8>,
    stamp: u64,
    locked: bool,
}

fn hold<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl SimulatedDisk {
    /// An empty disk with unlimited room.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many calls it has had, its files' included.
    pub fn calls(&self) -> u64 {
        hold(&self.0).calls
    }

    /// Makes the calls with these numbers fail; a write still writes half. `0..0` ends that.
    ///
    /// Failing all calls from one on is a killed process, or with
    /// [`power_cut`](Self::power_cut) a dead machine.
    pub fn fail_calls(&self, calls: Range<u64>) {
        hold(&self.0).failing = calls;
    }

    /// Makes the disk full after this many more bytes are written. `None` is unlimited room.
    pub fn set_free_space(&self, bytes: Option<u64>) {
        hold(&self.0).free = bytes;
    }

    /// Refuses every change.
    pub fn set_read_only(&self, read_only: bool) {
        hold(&self.0).read_only = read_only;
    }

    /// A healthy disk with what this one might hold if the power went now.
    ///
    /// Seed 0 loses all that was not synced; other seeds choose at random.
    pub fn power_cut(&self, seed: u64) -> Self {
        let state = hold(&self.0);
        let mut rng = Rng::new(seed);
        let mut survives = || seed != 0 && rng.chance(0.5);
        let mut names = state.durable_names.clone();
        state.unsynced.iter().filter(|_| survives()).for_each(|change| change.apply(&mut names));

        let mut after = State { clock: state.clock, ..State::default() };
        for (path, node) in names {
            if !after.has_folder(parent(&path)) {
                continue;
            }
            let node = match node {
                Node::Folder => Node::Folder,
                Node::File(inode) => {
                    let content = Mutex::new(hold(&inode.content).torn(&mut survives));
                    Node::File(Arc::new(Inode { content, unlocked: Condvar::new() }))
                }
            };
            after.names.insert(path, node);
        }
        after.durable_names = after.names.clone();
        Self(Arc::new(Mutex::new(after)))
    }

    fn call(&self) -> io::Result<MutexGuard<'_, State>> {
        let mut state = hold(&self.0);
        state.count_call()?;
        Ok(state)
    }
}

impl std::fmt::Debug for SimulatedDisk {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_list().entries(hold(&self.0).names.keys()).finish()
    }
}

fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

impl State {
    fn count_call(&mut self) -> io::Result<()> {
        self.calls += 1;
        if self.failing.contains(&(self.calls - 1)) {
            return Err(io::Error::other("simulated fault"));
        }
        Ok(())
    }

    fn has_folder(&self, path: &Path) -> bool {
        path.parent().is_none() || matches!(self.names.get(path), Some(Node::Folder))
    }

    fn file(&self, path: &Path) -> io::Result<Arc<Inode>> {
        match self.names.get(path) {
            Some(Node::File(inode)) => Ok(inode.clone()),
            Some(Node::Folder) => Err(ErrorKind::IsADirectory.into()),
            None => Err(ErrorKind::NotFound.into()),
        }
    }

    fn check_writable(&self) -> io::Result<()> {
        if self.read_only { Err(ErrorKind::ReadOnlyFilesystem.into()) } else { Ok(()) }
    }

    fn change(&mut self, removed: Option<&Path>, added: Option<(&Path, Node)>) -> io::Result<()> {
        let added = added.map(|(path, node)| (path.to_owned(), node));
        let change = NameChange { removed: removed.map(Path::to_owned), added };
        if !self.has_folder(change.folder()) {
            return Err(ErrorKind::NotFound.into());
        }
        self.check_writable()?;
        change.apply(&mut self.names);
        self.unsynced.push(change);
        Ok(())
    }
}

impl NameChange {
    fn folder(&self) -> &Path {
        let path = self.removed.as_ref().or(self.added.as_ref().map(|(path, _)| path));
        path.map_or(Path::new(""), |path| parent(path))
    }

    fn apply(&self, names: &mut BTreeMap<PathBuf, Node>) {
        if let Some(path) = &self.removed {
            names.remove(path);
        }
        names.extend(self.added.clone());
    }
}

impl Content {
    fn torn(&self, survives: &mut impl FnMut() -> bool) -> Self {
        let mut bytes = self.durable.clone();
        if bytes != self.bytes && survives() {
            let whole = survives();
            let (old, new) = (self.durable.len(), self.bytes.len());
            bytes.resize(if whole || survives() { new } else { old.midpoint(new) }, 0);
            for (sector, written) in bytes.chunks_mut(SECTOR).zip(self.bytes.chunks(SECTOR)) {
                if whole || survives() {
                    sector.iter_mut().zip(written).for_each(|(old, new)| *old = *new);
                }
            }
        }
        Self { durable: bytes.clone(), bytes, stamp: self.stamp, locked: false }
    }

    fn info(&self) -> FileInfo {
        FileInfo::new(self.bytes.len() as u64, self.stamp)
    }
}

impl Disk for SimulatedDisk {
    fn create_dir(&self, path: &Path) -> io::Result<()> {
        let mut state = self.call()?;
        if state.has_folder(path) || state.names.contains_key(path) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        state.change(None, Some((path, Node::Folder)))
    }

    fn list(&self, dir: &Path) -> io::Result<Vec<(String, FileInfo)>> {
        let state = self.call()?;
        if !state.has_folder(dir) {
            return Err(ErrorKind::NotFound.into());
        }
        let describe = |(path, node): (&PathBuf, &Node)| match node {
            Node::File(inode) if parent(path) == dir => {
                Some((path.file_name()?.to_str()?.to_owned(), hold(&inode.content).info()))
            }
            _ => None,
        };
        let below = state.names.range::<Path, _>((Bound::Included(dir), Bound::Unbounded));
        Ok(below.take_while(|(path, _)| path.starts_with(dir)).filter_map(describe).collect())
    }

    fn open(&self, path: &Path, access: Access) -> io::Result<Box<dyn DiskFile>> {
        let mut state = self.call()?;
        if access == Access::Create && !state.names.contains_key(path) {
            state.change(None, Some((path, Node::File(Arc::default()))))?;
        }
        let inode = state.file(path)?;
        if access != Access::Read {
            state.check_writable()?;
        }
        Ok(Box::new(SimulatedFile { disk: self.clone(), inode, access, has_lock: false }))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut state = self.call()?;
        if parent(from) != parent(to) {
            return Err(ErrorKind::CrossesDevices.into());
        }
        let node = Node::File(state.file(from)?);
        state.change(Some(from), Some((to, node)))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let mut state = self.call()?;
        state.file(path)?;
        state.change(Some(path), None)
    }

    fn sync_dir(&self, dir: &Path) -> io::Result<()> {
        let state = &mut *self.call()?;
        for change in state.unsynced.extract_if(.., |change| change.folder() == dir) {
            change.apply(&mut state.durable_names);
        }
        Ok(())
    }
}

struct SimulatedFile {
    disk: SimulatedDisk,
    inode: Arc<Inode>,
    access: Access,
    has_lock: bool,
}

impl SimulatedFile {
    fn call(&self) -> io::Result<MutexGuard<'_, Content>> {
        drop(self.disk.call()?);
        Ok(hold(&self.inode.content))
    }
}

impl DiskFile for SimulatedFile {
    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let content = self.call()?;
        io::Read::read(&mut content.bytes.get(offset as usize..).unwrap_or_default(), buffer)
    }

    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        let mut state = hold(&self.disk.0);
        let mut result = state.count_call();
        state.check_writable()?;
        if self.access == Access::Read {
            return Err(ErrorKind::PermissionDenied.into());
        }
        // A machine that has been dead since an earlier call writes nothing.
        let mut count = match result {
            Ok(()) => bytes.len(),
            Err(_) if state.failing.start == state.calls - 1 => bytes.len() / 2,
            Err(_) => return result,
        };
        if let Some(free) = &mut state.free {
            if count as u64 > *free {
                (count, result) = (*free as usize, Err(ErrorKind::StorageFull.into()));
            }
            *free -= count as u64;
        }
        state.clock += 1;
        let mut content = hold(&self.inode.content);
        let end = offset as usize + count;
        if content.bytes.len() < end {
            content.bytes.resize(end, 0);
        }
        content.bytes[offset as usize..end].copy_from_slice(&bytes[..count]);
        content.stamp = state.clock;
        result
    }

    fn truncate(&mut self, size: u64) -> io::Result<()> {
        let mut state = self.disk.call()?;
        state.check_writable()?;
        state.clock += 1;
        let mut content = hold(&self.inode.content);
        content.bytes.truncate(size as usize);
        content.stamp = state.clock;
        Ok(())
    }

    fn is_sole_link(&mut self) -> io::Result<bool> {
        self.call().map(|_| true)
    }

    fn info(&mut self) -> io::Result<FileInfo> {
        Ok(self.call()?.info())
    }

    fn sync(&mut self) -> io::Result<()> {
        let content = &mut *self.call()?;
        content.durable.clone_from(&content.bytes);
        Ok(())
    }

    fn lock(&mut self) -> io::Result<()> {
        let taken = |content: &mut Content| content.locked && !self.has_lock;
        let waited = self.inode.unlocked.wait_while(self.call()?, taken);
        waited.unwrap_or_else(PoisonError::into_inner).locked = true;
        self.has_lock = true;
        Ok(())
    }

    fn try_lock(&mut self) -> io::Result<bool> {
        let was_locked = std::mem::replace(&mut self.call()?.locked, true);
        self.has_lock |= !was_locked;
        Ok(self.has_lock)
    }
}

impl Drop for SimulatedFile {
    fn drop(&mut self) {
        if self.has_lock {
            hold(&self.inode.content).locked = false;
            self.inode.unlocked.notify_one();
        }
    }
}

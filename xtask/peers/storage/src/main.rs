//! Durable saves, beside SQLite and a bare write, sync, rename, sync.
//!
//! The files go under the folder of the executable, since the system's temporary folder may be in
//! memory, where a sync costs nothing.

mod unsynced;

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use engine_storage::{Storage, Transaction};
use harness::{Row, alternate, time, wanted};
use rusqlite::Connection;

/// Saves go round this many slots, so that all but the first round overwrite.
const SLOTS: usize = 100;

trait Saver {
    fn save(&mut self, name: &str, bytes: &[u8]);
    fn load(&mut self, name: &str) -> Vec<u8>;
}

impl Saver for Storage {
    fn save(&mut self, name: &str, bytes: &[u8]) {
        self.store_bytes(name, bytes).unwrap();
    }

    fn load(&mut self, name: &str) -> Vec<u8> {
        self.load_bytes(name).unwrap().unwrap()
    }
}

struct Sqlite(Connection);

impl Sqlite {
    fn open(file: &Path, journal: &str) -> Self {
        let connection = Connection::open(file).unwrap();
        connection.pragma_update(None, "journal_mode", journal).unwrap();
        connection.pragma_update(None, "synchronous", "FULL").unwrap();
        connection.execute("CREATE TABLE saves (name TEXT PRIMARY KEY, bytes BLOB)", ()).unwrap();
        Self(connection)
    }
}

impl Saver for Sqlite {
    fn save(&mut self, name: &str, bytes: &[u8]) {
        let upsert = "INSERT INTO saves VALUES (?1, ?2) ON CONFLICT DO UPDATE SET bytes = ?2";
        self.0.prepare_cached(upsert).unwrap().execute((name, bytes)).unwrap();
    }

    fn load(&mut self, name: &str) -> Vec<u8> {
        self.0
            .query_row("SELECT bytes FROM saves WHERE name = ?1", [name], |row| row.get(0))
            .unwrap()
    }
}

struct Floor(PathBuf);

impl Saver for Floor {
    fn save(&mut self, name: &str, bytes: &[u8]) {
        let draft = self.0.join("draft");
        let mut file = File::create(&draft).unwrap();
        file.write_all(bytes).unwrap();
        file.sync_data().unwrap();
        fs::rename(draft, self.0.join(name)).unwrap();
        File::open(&self.0).and_then(|folder| folder.sync_all()).unwrap();
    }

    fn load(&mut self, name: &str) -> Vec<u8> {
        fs::read(self.0.join(name)).unwrap()
    }
}

/// Records of a made-up world, which zstd shrinks about threefold.
fn world(size: usize) -> Vec<u8> {
    let mut state = 0x9e37_79b9_7f4a_7c15_u64;
    let mut bytes = Vec::with_capacity(size + 32);
    for entity in 0_u32.. {
        if bytes.len() >= size {
            break;
        }
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        let random = state.to_le_bytes();
        bytes.extend(entity.to_le_bytes());
        bytes.extend(&random[..6]);
        bytes.extend([b"asteroid", b"fighter ", b"missile ", b"station "][random[7] as usize % 4]);
        bytes.extend([100, 0, 0, 0, 0, 0, 128, 63, 0, 0, 0, 0, 1, 0]);
    }
    bytes.truncate(size);
    bytes
}

/// Gives a saver the same work as the others each round, with new content, and checks the result.
fn workload(mut saver: impl Saver, saves: usize, size: usize) -> impl FnMut() -> Duration {
    // SQLite skips pages that have not changed, so no two saves have the same bytes in a place.
    let content = world(size + 64 * (saves + 32));
    let names: Vec<String> = (0..SLOTS).map(|slot| format!("slot-{slot}")).collect();
    let mut round = 0;
    move || {
        round += 1;
        let save = |n: usize| (&names[n % SLOTS], &content[64 * (n + round % 32)..][..size]);
        let elapsed = time(|| (0..saves).map(save).for_each(|(name, it)| saver.save(name, it)));
        for (name, bytes) in (saves.saturating_sub(SLOTS)..saves).map(save) {
            assert!(saver.load(name) == bytes, "{name} did not come back");
        }
        elapsed
    }
}

fn compare(home: &Path, name: &str, rounds: usize, saves: usize, size: usize) {
    let wal_name = format!("{name}.wal");
    if !wanted(&wal_name) {
        return;
    }
    let dir = tempfile::tempdir_in(home).unwrap();
    let place = |name: &str| dir.path().join(name);
    fs::create_dir(place("floor")).unwrap();
    let [ours, journal, wal, floor] = alternate(
        rounds,
        [
            &mut workload(Storage::open(place("ours")).unwrap(), saves, size),
            &mut workload(Sqlite::open(&place("journal.db"), "DELETE"), saves, size),
            &mut workload(Sqlite::open(&place("wal.db"), "WAL"), saves, size),
            &mut workload(Floor(place("floor")), saves, size),
        ],
    );
    let files = fs::read_dir(place("ours/data")).unwrap();
    let packed = files.map(|file| file.unwrap().metadata().unwrap().len()).max().unwrap();
    eprintln!("{name}: the content shrinks {:.1} times", size as f64 / packed as f64);
    let floor = Some(floor);
    Row { name, unit: "ms", ours, peer: Some(("SQLite", journal)), floor }.print();
    Row { name: &wal_name, unit: "ms", ours, peer: Some(("SQLite, WAL", wal)), floor }.print();
}

fn filled(dir: &Path, objects: usize) -> Storage {
    let mut transaction = Transaction::new();
    for object in SLOTS..objects {
        transaction.store_bytes(format!("others/{object}"), object.to_le_bytes());
    }
    for slot in 0..SLOTS {
        transaction.store_bytes(format!("slot-{slot}"), []);
    }
    Storage::open_on(unsynced::Unsynced, dir).unwrap().commit(transaction).unwrap();
    let storage = Storage::open(dir).unwrap();
    assert_eq!(storage.list_all("").unwrap().len(), objects);
    storage
}

/// One save of 4 KB among more and more objects.
fn scale(home: &Path) {
    const COUNTS: [usize; 3] = [100, 10_000, 100_000];
    const SAVES: usize = 200;
    if !wanted("storage.scale.100000") {
        return;
    }
    let dir = tempfile::tempdir_in(home).unwrap();
    let [mut few, mut many, mut most] = COUNTS
        .map(|count| workload(filled(&dir.path().join(count.to_string()), count), SAVES, 4096));
    for (count, total) in COUNTS.iter().zip(alternate(7, [&mut few, &mut many, &mut most])) {
        let (name, ours) = (&format!("storage.scale.{count}"), total / SAVES as f64);
        Row { name, unit: "ms", ours, peer: None, floor: None }.print();
    }
}

fn main() {
    let executable = std::env::current_exe().unwrap();
    let home = executable.parent().unwrap();
    compare(home, "storage.small", 5, 1000, 4096);
    compare(home, "storage.large", 11, 1, 10_000_000);
    scale(home);
}

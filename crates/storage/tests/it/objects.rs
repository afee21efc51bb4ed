//! Everyday use on a real disk.

use std::io::{Read, Write};
use std::time::{Duration, SystemTime};

use engine_storage::{
    OldSave, Storage, StorageEntry, StorageError, StoragePath, Transaction, Versioned,
};
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{contents, noise};

fn paths(entries: Result<Vec<StorageEntry>, StorageError>) -> Vec<String> {
    entries.unwrap().iter().map(|entry| entry.path().to_string()).collect()
}

#[test]
fn an_object_keeps_its_uuid_when_it_is_overwritten_moved_and_reopened() {
    let dir = tempfile::tempdir().unwrap();
    let storage = Storage::open(dir.path().join("new/folder")).unwrap();
    let id = storage.store(["gameEngine", "audioOptions"], &1).unwrap();
    assert_eq!(storage.store("gameEngine/audioOptions", &20).unwrap(), id);
    assert_eq!(storage.load_previous(id).unwrap(), Some(1));
    storage.rename(id, "audio").unwrap();
    assert!(storage.dir().join("index").is_file());
    assert!(storage.dir().join(format!("data/{id}")).is_file());

    let storage = Storage::open_existing(storage.dir()).unwrap();
    assert_eq!(storage.load::<u32>("gameEngine/audioOptions").unwrap(), None);
    assert_eq!((storage.load("audio").unwrap(), storage.load(id).unwrap()), (Some(20), Some(20)));
    let entry = storage.entry("audio").unwrap().unwrap();
    assert_eq!((entry.id(), entry.size()), (id, 3));
    assert!(entry.modified() > SystemTime::now() - Duration::from_secs(3600));

    assert!(storage.delete(id).unwrap() && !storage.delete(id).unwrap());
    assert_eq!(std::fs::read_dir(storage.dir().join("data")).unwrap().count(), 0);
}

#[test]
fn a_tool_does_not_take_another_folder_for_a_storage() {
    let dir = tempfile::tempdir().unwrap();
    assert!(Storage::open_existing(dir.path().join("typo")).is_err());
    std::fs::create_dir(dir.path().join("data")).unwrap();
    assert!(Storage::open_existing(&dir).is_err());
    assert_eq!(std::fs::read_dir(&dir).unwrap().count(), 1);
}

#[test]
fn objects_are_listed_and_searched() {
    let storage = Storage::in_memory();
    for path in ["slots", "slots/1/hero", "slots/1/map", "slots/2/hero", "slots/last", "slotsx"] {
        storage.store(path, &0).unwrap();
    }
    assert_eq!(paths(storage.list("")), ["slots", "slotsx"]);
    assert_eq!(paths(storage.list("slots")), ["slots/last"]);
    assert_eq!(storage.folders("slots").unwrap(), ["1", "2"]);
    assert_eq!(paths(storage.list_all("slots/1")), ["slots/1/hero", "slots/1/map"]);
    assert_eq!(paths(storage.search("slots/*")), ["slots/last"]);
    assert_eq!(paths(storage.search("**/hero")), ["slots/1/hero", "slots/2/hero"]);
    assert_eq!(paths(storage.search("slots/[2-9]/{hero,map}")), ["slots/2/hero"]);
    assert!(matches!(storage.search("slots/["), Err(StorageError::BadPath { .. })));
}

#[test]
fn any_text_is_a_segment_of_its_own() {
    let dir = tempfile::tempdir().unwrap();
    let long = "é".repeat(1000);
    let names =
        ["", ".", "..", "a/b", "a\\b", "CON", "con", "c:", "*?", "\0\n", "%2F", "宇", &long];
    let storage = Storage::open(&dir).unwrap();
    for (number, name) in names.iter().enumerate() {
        storage.store(["players", name], &number).unwrap();
    }
    std::fs::remove_file(dir.path().join("index")).unwrap();
    let storage = Storage::open(&dir).unwrap();
    for (number, name) in names.iter().enumerate() {
        assert_eq!(storage.load(["players", name]).unwrap(), Some(number));
    }
    assert_eq!(storage.search("players/*").unwrap().len(), names.len());
    for path in [String::new(), "x".repeat(5000)] {
        assert!(matches!(storage.store(path, &0), Err(StorageError::BadPath { .. })));
    }
}

#[test]
fn a_transaction_that_cannot_be_done_changes_nothing() {
    let storage = Storage::in_memory();
    storage.store("a", &1).unwrap();
    storage.store("b", &2).unwrap();
    let before = contents(&storage);
    for (from, to) in [("a", "b"), ("missing", "c")] {
        let mut transaction = Transaction::new();
        transaction.store("new", &3).unwrap().rename(from, to);
        let error = storage.commit(transaction).unwrap_err();
        assert!(matches!(error, StorageError::Exists { .. } | StorageError::NotFound { .. }));
        assert_eq!(contents(&storage), before);
    }
}

#[test]
fn large_and_empty_objects_come_back_whole_and_are_compressed() {
    let dir = tempfile::tempdir().unwrap();
    let storage = Storage::open(&dir).unwrap();
    let big = noise(1, 10_001).repeat(900);
    let id = storage.store_bytes("big", &big).unwrap();
    assert!(storage.load_bytes("big").unwrap().unwrap() == big);
    assert!(dir.path().join(format!("data/{id}")).metadata().unwrap().len() < 1 << 20);

    let mut reader = storage.reader("big").unwrap().unwrap();
    let mut writer = storage.writer("copy").unwrap();
    storage.store_bytes("big", b"").unwrap();
    // Another copy of the game starts meanwhile, and must leave the half-written stream alone.
    Storage::open(&dir).unwrap();
    assert_eq!(std::io::copy(&mut reader, &mut writer).unwrap(), reader.entry().size());
    writer.finish().unwrap();
    let mut copy = Vec::new();
    storage.reader("copy").unwrap().unwrap().read_to_end(&mut copy).unwrap();
    assert!(copy == big);
    assert_eq!(storage.load_bytes("big").unwrap().unwrap(), b"");

    storage.writer("abandoned").unwrap().write_all(b"x").unwrap();
    assert_eq!(std::fs::read_dir(dir.path().join("data")).unwrap().count(), 3);
    assert!(storage.verify().unwrap().is_ok());
}

#[test]
fn later_saves_change_neither_an_open_reader_nor_a_hard_linked_backup() {
    let dir = tempfile::tempdir().unwrap();
    let storage = Storage::open(&dir).unwrap();
    let overwrite = || (0..6).for_each(|n| assert!(storage.store_bytes("a", &[n; 20]).is_ok()));
    for size in [100, 60_000, 70_000] {
        storage.store_bytes("a", &noise(1, size)).unwrap();
        let (mut reader, mut read) = (storage.reader("a").unwrap().unwrap(), Vec::new());
        overwrite();
        reader.read_to_end(&mut read).unwrap();
        assert!(read == noise(1, size));
    }
    let id = storage.store_bytes("a", b"backed up").unwrap();
    let backup = dir.path().join("backup");
    std::fs::hard_link(dir.path().join(format!("data/{id}")), &backup).unwrap();
    let before = std::fs::read(&backup).unwrap();
    overwrite();
    assert_eq!(std::fs::read(&backup).unwrap(), before);
    drop(storage);
    assert_eq!(std::fs::read_dir(dir.path().join("data")).unwrap().count(), 2);
}

#[test]
fn what_could_not_be_read_back_is_not_stored() {
    #[derive(Serialize)]
    struct Nest(Vec<Nest>);
    let storage = Storage::in_memory();
    storage.store("save", &1).unwrap();
    let deep = (0..140).fold(Nest(Vec::new()), |inner, _| Nest(vec![inner]));
    assert!(matches!(storage.store("save", &deep), Err(StorageError::Value { .. })));
    assert!(matches!(storage.store_yaml("save", b"a: ["), Err(StorageError::Value { .. })));
    let error = storage.load::<Vec<u8>>("save").unwrap_err().to_string();
    assert!(error.starts_with("save:1:1"), "{error}");
    assert_eq!(storage.load("save").unwrap(), Some(1));
}

#[test]
fn the_index_does_not_grow_for_ever() {
    use engine_storage::disk::{Disk, SimulatedDisk};
    let disk = SimulatedDisk::new();
    let [first, second] = [(); 2].map(|()| Storage::open_on(disk.clone(), "saves").unwrap());
    let index_size = || {
        let files = disk.list("saves".as_ref()).unwrap();
        files.iter().find(|(name, _)| name == "index").unwrap().1.size
    };
    let mut largest = 0;
    for round in 0..1500_u32 {
        first.store_bytes("a", &round.to_le_bytes()).unwrap();
        largest = largest.max(index_size());
    }
    assert!(index_size() < largest / 2);
    assert_eq!(second.load_bytes("a").unwrap().unwrap(), 1499_u32.to_le_bytes());
}

#[derive(Serialize, Deserialize)]
struct HeroV1 {
    gold: u32,
}

impl Versioned for HeroV1 {
    const VERSION: u32 = 1;
}

#[derive(Serialize, Deserialize)]
struct HeroV2 {
    silver: u32,
}

impl Versioned for HeroV2 {
    const VERSION: u32 = 2;

    fn migrate(old: &OldSave) -> engine_core::Result<Self> {
        Ok(Self { silver: old.read::<HeroV1>()?.gold * 10 })
    }
}

#[derive(Serialize, Deserialize, Debug, PartialEq)]
struct Hero {
    coppers: u32,
}

impl Versioned for Hero {
    const VERSION: u32 = 3;

    fn migrate(old: &OldSave) -> engine_core::Result<Self> {
        Ok(Self { coppers: old.read::<HeroV2>()?.silver * 10 })
    }
}

#[test]
fn older_data_migrates_step_by_step() {
    let storage = Storage::in_memory();
    storage.store("one", &HeroV1 { gold: 1 }).unwrap();
    storage.store_versioned("two", &HeroV2 { silver: 2 }).unwrap();
    storage.store_versioned("three", &Hero { coppers: 3 }).unwrap();
    for (path, coppers) in [("one", 100), ("two", 20), ("three", 3)] {
        assert_eq!(storage.load_versioned(path).unwrap(), Some(Hero { coppers }));
    }
    assert_eq!(storage.entry("one").unwrap().unwrap().version(), 1);

    storage.store_yaml("two", b"silver: 7").unwrap();
    assert_eq!(storage.load_versioned("two").unwrap(), Some(Hero { coppers: 70 }));
}

#[test]
fn data_from_a_newer_game_is_refused_and_left_untouched() {
    let storage = Storage::in_memory();
    storage.store_versioned("hero", &Hero { coppers: 3 }).unwrap();
    let errors = [
        storage.load_versioned::<HeroV2>("hero").err(),
        storage.load::<HeroV1>("hero").err(),
        storage.store_versioned("hero", &HeroV2 { silver: 0 }).err(),
        storage.store("hero", &HeroV1 { gold: 0 }).err(),
        storage.writer("hero").unwrap().finish().err(),
    ];
    for error in errors {
        assert!(matches!(error, Some(StorageError::Newer { found: 3, .. })), "{error:?}");
    }
    assert_eq!(storage.load_versioned("hero").unwrap(), Some(Hero { coppers: 3 }));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_shown_path_parses_back(segments in prop::collection::vec("[a2F_%/\\n宇]{0,5}", 0..4)) {
        let path = StoragePath::from(segments);
        prop_assert_eq!(path.to_string().parse(), Ok(path));
    }

    #[test]
    fn transactions_behave_as_on_a_map(
        batches in prop::collection::vec(prop::collection::vec((0..3, "[abc]", "[abc]"), 0..5), 1..6)
    ) {
        let (storage, mut model) = (Storage::in_memory(), crate::Contents::new());
        for (number, batch) in batches.into_iter().enumerate() {
            let (mut transaction, mut next, mut possible) = (Transaction::new(), model.clone(), true);
            for (kind, path, other) in batch {
                if kind == 0 {
                    transaction.store_bytes(&path, format!("{number}{other}"));
                    next.insert(path, format!("{number}{other}").into());
                } else if kind == 1 {
                    transaction.delete(&path);
                    next.remove(&path);
                } else {
                    transaction.rename(&path, &other);
                    let moved = next.remove(&path);
                    possible &= moved.is_some_and(|bytes| next.insert(other, bytes).is_none());
                }
            }
            prop_assert_eq!(storage.commit(transaction).is_ok(), possible);
            model = if possible { next } else { model };
            prop_assert_eq!(&contents(&storage), &model);
        }
        prop_assert_eq!(storage.verify().unwrap().checked(), model.len());
    }
}

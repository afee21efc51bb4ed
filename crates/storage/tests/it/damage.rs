//! Files that were harmed or replaced behind the storage's back.

use std::fs;
use std::path::PathBuf;

use engine_storage::{Storage, StorageError};
use tempfile::TempDir;

use crate::contents;

/// A storage whose `hero` was saved as "old", then as "new", and the file that holds "new".
fn saved_twice() -> (TempDir, PathBuf) {
    let dir = tempfile::tempdir().unwrap();
    let storage = Storage::open(&dir).unwrap();
    storage.store("hero", "old").unwrap();
    let file = dir.path().join(format!("data/{}", storage.store("hero", "new").unwrap()));
    (dir, file)
}

#[test]
fn every_flipped_bit_truncation_and_zero_fill_is_noticed() {
    let (dir, file) = saved_twice();
    let whole = fs::read(&file).unwrap();
    let flips = (0..whole.len() * 8).map(|bit| {
        let mut bytes = whole.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        bytes
    });
    let cuts = (0..whole.len()).map(|length| whole[..length].to_vec());
    let running = Storage::open(&dir).unwrap();
    for (case, bad) in cuts.chain([vec![0; whole.len()], whole.repeat(2)]).chain(flips).enumerate()
    {
        fs::write(&file, &bad).unwrap();
        if case % 16 == 0 {
            fs::remove_file(dir.path().join("index")).unwrap();
        }
        let storage = if case % 8 == 0 { &Storage::open(&dir).unwrap() } else { &running };
        let error = storage.load::<String>("hero").unwrap_err();
        assert!(matches!(error, StorageError::Damaged { has_previous: true, .. }), "{error}");
        assert_eq!(storage.load_previous::<String>("hero").unwrap().unwrap(), "old");
    }
}

#[test]
fn a_damaged_file_is_kept_and_never_becomes_the_previous_version() {
    for restore in [true, false] {
        let (dir, file) = saved_twice();
        fs::write(&file, "garbage").unwrap();
        let storage = Storage::open(&dir).unwrap();
        let report = storage.verify().unwrap();
        assert_eq!((report.checked(), report.problems().len()), (1, 1));
        assert!(report.problems()[0].to_string().starts_with("`hero` is damaged"));
        assert!(storage.previous_entry("hero").unwrap().is_some());

        if restore {
            storage.restore_previous("hero").unwrap();
        } else {
            storage.store("hero", "fresh").unwrap();
        }
        let hero = storage.load::<String>("hero").unwrap().unwrap();
        assert_eq!(hero, if restore { "old" } else { "fresh" });
        assert_eq!(storage.load_previous::<String>("hero").unwrap().unwrap(), "old");
        let report = storage.verify().unwrap();
        assert!(report.is_ok());
        assert_eq!(fs::read(&report.set_aside()[0]).unwrap(), b"garbage");
    }
}

#[test]
fn damage_with_no_previous_version_is_still_reported() {
    let dir = tempfile::tempdir().unwrap();
    let id = Storage::open(&dir).unwrap().store("hero", &1).unwrap();
    fs::write(dir.path().join(format!("data/{id}")), [0; 70]).unwrap();
    let error = Storage::open(&dir).unwrap().load::<u32>("hero").unwrap_err();
    assert!(matches!(error, StorageError::Damaged { has_previous: false, .. }), "{error}");

    fs::remove_file(dir.path().join("index")).unwrap();
    let report = Storage::open(&dir).unwrap().verify().unwrap();
    assert!(report.problems()[0].to_string().contains(&id.to_string()));
}

#[test]
fn a_lost_stale_or_damaged_index_is_rebuilt() {
    let (dir, _) = saved_twice();
    let index = dir.path().join("index");
    let running = Storage::open(&dir).unwrap();
    running.store("gone", &1).unwrap();
    let stale = fs::read(&index).unwrap();
    running.rename("hero", "herd").unwrap();
    running.delete("gone").unwrap();
    running.store("added", &2).unwrap();
    let (truth, whole) = (contents(&running), fs::read(&index).unwrap());

    let cuts = (0..whole.len()).step_by(7).map(|length| whole[..length].to_vec());
    let flips = (0..whole.len()).step_by(7).map(|at| {
        let mut bytes = whole.clone();
        bytes[at] ^= 0x40;
        bytes
    });
    for bad in cuts.chain(flips).chain([stale]) {
        fs::write(&index, bad).unwrap();
        assert_eq!(contents(&Storage::open(&dir).unwrap()), truth);
    }
    fs::remove_file(&index).unwrap();
    assert_eq!(contents(&running), truth);
    assert!(index.exists());
}

#[test]
fn a_file_that_vanishes_gives_way_to_its_previous_version() {
    let (dir, file) = saved_twice();
    let running = Storage::open(&dir).unwrap();
    fs::remove_file(file).unwrap();
    assert_eq!(running.load::<String>("hero").unwrap().unwrap(), "old");
}

#[test]
fn of_two_merged_folders_the_newer_save_wins_and_the_other_is_kept() {
    let (dir, _) = saved_twice();
    let other = tempfile::tempdir().unwrap();
    let id = Storage::open(&other).unwrap().store("hero", "newest").unwrap();
    let name = format!("data/{id}");
    fs::copy(other.path().join(&name), dir.path().join(&name)).unwrap();
    fs::write(dir.path().join("data/desktop.ini"), "not ours").unwrap();

    let storage = Storage::open(&dir).unwrap();
    assert_eq!(storage.load::<String>("hero").unwrap().unwrap(), "newest");
    assert_eq!(storage.verify().unwrap().set_aside().len(), 2);
    storage.delete("hero").unwrap();
    assert!(contents(&Storage::open(&dir).unwrap()).is_empty());
    assert!(dir.path().join("data/desktop.ini").exists());
}

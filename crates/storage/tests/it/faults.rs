//! Power cuts, kills, errors and full disks at every point of a mixed workload.

use std::io::Write;

use engine_storage::disk::SimulatedDisk;
use engine_storage::{Storage, StorageError, Transaction};

use crate::{Contents, contents, noise};

const DIR: &str = "home/saves";

#[derive(Clone, Copy, Debug)]
enum Op {
    Put(&'static str, u64),
    Stream(&'static str, u64),
    Delete(&'static str),
    Move(&'static str, &'static str),
    Restore(&'static str, u64),
}
use Op::*;

/// Each line is one call; a line of several is a transaction.
const WORKLOAD: &[&[Op]] = &[
    &[Put("a", 1)],
    &[Put("a", 2)],
    &[Put("a", 3)],
    &[Put("c", 10)],
    &[Put("a", 11)],
    &[Put("a", 12)],
    &[Put("a", 4), Put("b", 5), Put("c", 6)],
    &[Move("a", "d")],
    &[Stream("b", 7)],
    &[Restore("b", 5)],
    &[Delete("b")],
    &[Put("b", 8)],
    &[Move("c", "swap"), Move("d", "c"), Move("swap", "d"), Delete("b"), Put("b", 9)],
    &[Delete("c"), Delete("d")],
];

fn value(seed: u64) -> Vec<u8> {
    noise(seed, 200 - 5 * seed as usize)
}

fn perform(storage: &Storage, ops: &[Op]) -> Result<(), Box<dyn std::error::Error>> {
    match *ops {
        [Put(path, seed)] => drop(storage.store_bytes(path, &value(seed))?),
        [Delete(path)] => drop(storage.delete(path)?),
        [Move(from, to)] => storage.rename(from, to)?,
        [Restore(path, _)] => storage.restore_previous(path)?,
        [Stream(path, seed)] => {
            let mut writer = storage.writer(path)?;
            writer.write_all(&value(seed))?;
            writer.finish()?;
        }
        _ => {
            let mut transaction = Transaction::new();
            for op in ops {
                match *op {
                    Put(path, seed) => transaction.store_bytes(path, value(seed)),
                    Delete(path) => transaction.delete(path),
                    Move(from, to) => transaction.rename(from, to),
                    Stream(..) | Restore(..) => unreachable!(),
                };
            }
            storage.commit(transaction)?;
        }
    }
    Ok(())
}

/// What the storage holds after so many lines.
fn expected(lines: usize) -> Contents {
    let mut model = Contents::new();
    for op in WORKLOAD.iter().take(lines).copied().flatten() {
        match *op {
            Put(path, seed) | Stream(path, seed) | Restore(path, seed) => {
                model.insert(path.into(), value(seed))
            }
            Delete(path) => model.remove(path),
            Move(from, to) => model.remove(from).and_then(|bytes| model.insert(to.into(), bytes)),
        };
    }
    model
}

/// Runs the workload until a call fails. Gives the number of lines that returned.
fn run(disk: &SimulatedDisk) -> (usize, Option<Storage>) {
    let Ok(storage) = Storage::open_on(disk.clone(), DIR) else { return (0, None) };
    (WORKLOAD.iter().take_while(|ops| perform(&storage, ops).is_ok()).count(), Some(storage))
}

fn total_calls() -> u64 {
    let disk = SimulatedDisk::new();
    let (done, storage) = run(&disk);
    let calls = disk.calls();
    assert_eq!(contents(&storage.unwrap()), expected(WORKLOAD.len()));
    assert!(done == WORKLOAD.len() && calls > 200);
    calls
}

fn open(disk: &SimulatedDisk) -> Storage {
    Storage::open_on(disk.clone(), DIR).unwrap()
}

/// Says whether the interrupted line happened.
#[track_caller]
fn assert_old_or_new(storage: &Storage, done: usize, case: impl std::fmt::Debug) -> bool {
    let found = contents(storage);
    let is_old = found == expected(done);
    assert!(is_old || found == expected(done + 1), "line {done}, {case:?}: {:?}", found.keys());
    !is_old
}

#[test]
fn a_power_cut_at_any_call_leaves_the_old_or_the_new_state() {
    let mut outcomes = [0, 0];
    for call in 0..=total_calls() {
        let disk = SimulatedDisk::new();
        disk.fail_calls(call..u64::MAX);
        let (done, _) = run(&disk);
        for seed in (0..8).map(|n| n * (call + 1)) {
            let storage = open(&disk.power_cut(seed));
            outcomes[usize::from(assert_old_or_new(&storage, done, (call, seed)))] += 1;
            let report = storage.verify().unwrap();
            assert!(report.is_ok() && report.set_aside().is_empty(), "{call}: {report:?}");
        }
    }
    assert!(outcomes[0] > 100 && outcomes[1] > 10, "{outcomes:?}");
}

#[test]
fn a_second_power_cut_during_recovery_changes_nothing() {
    for call in (0..total_calls()).step_by(3) {
        let disk = SimulatedDisk::new();
        disk.fail_calls(call..u64::MAX);
        let (done, _) = run(&disk);
        for second_call in 3.. {
            let again = disk.power_cut(call);
            again.fail_calls(second_call..u64::MAX);
            let recovered = Storage::open_on(again.clone(), DIR).is_ok();
            assert_old_or_new(
                &open(&again.power_cut(call + second_call)),
                done,
                (call, second_call),
            );
            if recovered {
                break;
            }
        }
    }
}

#[test]
fn what_another_process_sees_after_a_kill_at_any_call_survives_a_power_cut() {
    for call in 0..total_calls() {
        let disk = SimulatedDisk::new();
        let survivor = open(&disk);
        disk.fail_calls(disk.calls() + call..u64::MAX);
        let (done, _) = run(&disk);
        disk.fail_calls(0..0);

        let done = done + usize::from(assert_old_or_new(&survivor, done, call));
        survivor.store_bytes("z", b"later").unwrap();
        for seed in [0, call + 1] {
            let mut found = contents(&open(&disk.power_cut(seed)));
            assert_eq!(found.remove("z").unwrap(), b"later");
            assert!(found == expected(done), "call {call}, seed {seed}");
        }
    }
}

#[test]
fn after_an_error_at_any_call_the_storage_is_whole_and_goes_on() {
    for call in 0..total_calls() {
        let disk = SimulatedDisk::new();
        disk.fail_calls(call..call + 1);
        let (done, storage) = run(&disk);
        disk.fail_calls(0..0);
        assert_old_or_new(&open(&disk.power_cut(call)), done, call);

        let storage = storage.unwrap_or_else(|| open(&disk));
        let done = done + usize::from(assert_old_or_new(&storage, done, call));
        WORKLOAD[done..].iter().for_each(|ops| perform(&storage, ops).unwrap());
        assert!(contents(&open(&disk.power_cut(0))) == expected(WORKLOAD.len()), "call {call}");
    }
}

#[test]
fn a_disk_that_is_full_after_any_number_of_bytes_gives_an_error_and_keeps_the_old_save() {
    let base = SimulatedDisk::new();
    WORKLOAD[..7].iter().for_each(|ops| perform(&open(&base), ops).unwrap());
    let old = expected(7);
    for ops in [&[Put("a", 20)][..], &[Put("a", 20), Delete("b")]] {
        let refusals = (0..).take_while(|&free| {
            let disk = base.power_cut(0);
            let storage = open(&disk);
            disk.set_free_space(Some(free));
            let Err(error) = perform(&storage, ops) else {
                assert_eq!(contents(&open(&disk.power_cut(0)))["a"], value(20));
                return false;
            };
            assert!(matches!(error.downcast_ref(), Some(StorageError::Full { .. })), "{error}");
            assert!(contents(&storage) == old && contents(&open(&disk.power_cut(free))) == old);
            true
        });
        assert!(refusals.count() > 150);
    }
}

#[test]
fn a_full_disk_still_lets_a_save_be_deleted() {
    let disk = SimulatedDisk::new();
    let storage = open(&disk);
    storage.store("old", &1).unwrap();
    disk.set_free_space(Some(0));
    assert!(storage.delete("old").unwrap());
    assert!(contents(&open(&disk.power_cut(0))).is_empty());
}

#[test]
fn a_read_only_folder_can_be_read_and_refuses_saves() {
    let disk = SimulatedDisk::new();
    open(&disk).store("gold", &1).unwrap();
    disk.set_read_only(true);
    let storage = open(&disk);
    for error in [storage.store("gold", &2).unwrap_err(), storage.delete("gold").unwrap_err()] {
        assert!(matches!(error, StorageError::ReadOnly { .. }), "{error}");
    }
    assert_eq!(storage.load("gold").unwrap(), Some(1));
    assert!(storage.verify().unwrap().is_ok());
}

#[test]
fn a_stream_that_lost_a_write_cannot_be_finished() {
    let disk = SimulatedDisk::new();
    let storage = open(&disk);
    let mut writer = storage.writer("world").unwrap();
    writer.write_all(b"first").unwrap();
    disk.set_free_space(Some(3));
    assert!(writer.flush().is_err());
    disk.set_free_space(None);
    assert!(writer.finish().is_err());
    assert!(!storage.exists("world").unwrap());
}

#[test]
fn a_save_makes_as_many_disk_calls_among_many_objects_as_among_few() {
    let calls = [10, 2000].map(|objects| {
        let disk = SimulatedDisk::new();
        let storage = open(&disk);
        let mut fill = Transaction::new();
        for object in 0..objects {
            fill.store_bytes(object.to_string(), []);
        }
        storage.commit(fill).unwrap();
        let calls = disk.calls();
        storage.store_bytes("5", b"new").unwrap();
        disk.calls() - calls
    });
    assert_eq!(calls[0], calls[1]);
}

#[test]
fn the_simulated_disk_loses_and_tears_only_what_was_not_synced() {
    use engine_storage::disk::{Access, Disk};
    let (disk, bytes) = (SimulatedDisk::new(), [7; 256]);
    let mut file = disk.open("file".as_ref(), Access::Create).unwrap();
    file.write_at(0, &bytes).unwrap();
    let outcomes = || {
        let outcome = |seed| {
            let Ok(mut file) = disk.power_cut(seed).open("file".as_ref(), Access::Read) else {
                return "missing";
            };
            let mut found = [0; 256];
            match file.read_at(0, &mut found).unwrap() {
                0 => "empty",
                256 if found == bytes => "whole",
                256 => "holed",
                _ => "short",
            }
        };
        Vec::from_iter((0..200).map(outcome).collect::<std::collections::BTreeSet<_>>())
    };
    assert_eq!(outcomes(), ["empty", "holed", "missing", "short", "whole"]);
    file.sync().unwrap();
    assert_eq!(outcomes(), ["missing", "whole"]);
    disk.sync_dir("".as_ref()).unwrap();
    assert_eq!(outcomes(), ["whole"]);
}

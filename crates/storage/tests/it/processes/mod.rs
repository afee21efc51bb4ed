//! Real processes that are killed, and copies of a game that share a folder.

mod kill;

use std::process::Command;

use engine_storage::{Storage, Transaction};

#[test]
fn a_process_that_is_killed_while_it_saves_loses_nothing() {
    kill::save_for_ever_if_asked().unwrap();
    let dir = tempfile::tempdir().unwrap();
    let this_test = || {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["a_process_that_is_killed_while_it_saves_loses_nothing", "--nocapture"]);
        command
    };
    let outcome = kill::kill_while_saving(dir.path(), 40, this_test).unwrap();
    println!("{} kills left files half in place", outcome.mid_save);
    assert!(outcome.saves >= 40);
}

#[test]
fn two_copies_of_a_game_share_a_folder_without_harm() {
    let dir = tempfile::tempdir().unwrap();
    // Each has its own view and its own handle to the lock, as a process would.
    let play = |copy: &str| {
        let storage = Storage::open(&dir).unwrap();
        for round in 0..30 {
            storage.store([copy, &round.to_string()], &round).unwrap();
            let mut both = Transaction::new();
            both.store("shared/a", &(copy, round)).unwrap();
            both.store("shared/b", &(copy, round)).unwrap();
            storage.commit(both).unwrap();
            assert!(storage.load::<(String, u32)>("shared/a").unwrap().is_some());
        }
        storage
    };
    let copies = std::thread::scope(|scope| {
        ["one", "two"].map(|copy| scope.spawn(move || play(copy))).map(|it| it.join().unwrap())
    });
    for storage in copies {
        let found = crate::contents(&storage);
        assert_eq!(found.len(), 62);
        assert_eq!(found["shared/a"], found["shared/b"]);
        let report = storage.verify().unwrap();
        assert!(report.is_ok() && report.set_aside().is_empty());
    }
}

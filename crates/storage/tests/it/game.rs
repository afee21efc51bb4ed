//! The module in a running game.

use std::path::Path;

use engine_core::{Launch, Module, ModuleInfo, Result, Runtime, Setup, StateHash};
use engine_events::{EventsModule, EventsSetup};
use engine_storage::disk::SimulatedDisk;
use engine_storage::prelude::*;
use engine_storage::{Storage, StorageModule};

/// Counts its runs in a save, and notes the tick at which each save ends.
#[derive(Default)]
struct Game {
    runs: u32,
    results: Vec<(u64, bool)>,
    is_menu: bool,
}

impl Module for Game {
    fn info(&self) -> ModuleInfo {
        if self.is_menu { ModuleInfo::new().presentation() } else { ModuleInfo::new() }
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        self.runs = cx.storage().load_or_default::<u32>("runs")? + 1;
        cx.storage().save("runs", &self.runs)?;
        cx.on(|game, cx, saved: &Saved| {
            game.results.push((cx.tick(), saved.is("runs")));
            Ok(())
        });
        cx.on(|game, cx, failed: &SaveFailed| {
            assert!(failed.is("runs") && matches!(failed.error(), StorageError::Full { .. }));
            game.results.push((cx.tick(), false));
            Ok(())
        });
        Ok(())
    }

    fn state(&self, state: &mut StateHash) {
        state.add("game", &(self.runs, &self.results));
    }
}

fn in_folder(dir: &Path) -> Launch {
    Launch::new("test").set("storage.dir", dir.to_str().unwrap())
}

fn start(launch: Launch, storage: StorageModule, game: impl Module) -> Runtime {
    let mut runtime = Runtime::new(launch);
    runtime.add(EventsModule::default());
    runtime.add(storage);
    runtime.add(game);
    runtime.start().unwrap();
    runtime
}

fn play(launch: Launch) -> Runtime {
    start(launch, StorageModule::default(), Game::default())
}

fn until_result(runtime: &mut Runtime) -> (u64, bool) {
    for _ in 0..60_000 {
        runtime.step().unwrap();
        if let Some(&result) = runtime.module::<Game>().unwrap().results.first() {
            return result;
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    panic!("the save never ended");
}

#[test]
fn saves_and_settings_are_flushed_at_exit() {
    let dir = tempfile::tempdir().unwrap();
    for run in 1..=3 {
        let mut runtime = play(in_folder(dir.path()));
        assert_eq!(runtime.module::<Game>().unwrap().runs, run);
        let settings = runtime.cx_mut().settings_mut();
        assert_eq!(settings.get(&["gameEngine", "volume"]).unwrap_or(0), run - 1);
        settings.set(&["gameEngine", "volume"], &run).unwrap();
    }
}

#[test]
fn a_read_sees_the_saves_started_before_it() {
    let dir = tempfile::tempdir().unwrap();
    let mut runtime = play(in_folder(dir.path()));
    let mut saves = runtime.cx_mut().storage();
    (0..20).for_each(|value| saves.save("value", &value).unwrap());
    assert_eq!(saves.load("value").unwrap(), Some(19));
}

#[test]
fn a_replay_repeats_reads_and_results_without_touching_the_saves() {
    let dir = tempfile::tempdir().unwrap();
    let (saves, recording) = (dir.path().join("saves"), dir.path().join("run"));
    Storage::open(&saves).unwrap().store("runs", &41).unwrap();
    let mut live = play(in_folder(&saves).record(&recording));
    let result = until_result(&mut live);
    live.shutdown().unwrap();
    std::fs::remove_dir_all(&saves).unwrap();

    let mut replay = play(in_folder(&saves).replay(&recording));
    assert_eq!(until_result(&mut replay), result);
    assert_eq!(replay.module::<Game>().unwrap().runs, 42);
    replay.cx_mut().settings_mut().set(&["volume"], &1).unwrap();
    replay.shutdown().unwrap();
    assert_eq!(replay.state_hash(), live.state_hash());
    assert!(!saves.exists());
}

#[test]
fn a_headless_run_hears_of_a_save_at_the_next_tick() {
    let dir = tempfile::tempdir().unwrap();
    assert_eq!(until_result(&mut play(in_folder(dir.path()).headless(true))), (0, true));
}

#[test]
fn a_menu_hears_of_its_save_while_the_game_is_paused() {
    let launch = Launch::new("test").set("storage.enabled", "false");
    let mut runtime = start(launch, Default::default(), Game { is_menu: true, ..Game::default() });
    runtime.cx_mut().time_mut().set_paused(true);
    assert_eq!(until_result(&mut runtime), (0, true));
}

#[test]
fn a_failed_save_is_an_event_and_at_exit_an_error() {
    let disk = SimulatedDisk::new();
    let storage = Storage::open_on(disk.clone(), "saves").unwrap();
    disk.set_free_space(Some(0));
    let mut runtime =
        start(Launch::new("test"), StorageModule::with_storage(storage), Game::default());
    assert!(!until_result(&mut runtime).1);
    runtime.cx_mut().storage().save("last", &1).unwrap();
    assert!(runtime.shutdown().unwrap_err().to_string().contains("the disk is full"));
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let dir = tempfile::tempdir().unwrap();
    let mut runtime = play(in_folder(dir.path()));
    until_result(&mut runtime);
    let before = engine_core::allocations();
    (0..200).for_each(|_| runtime.step().unwrap());
    assert_eq!(engine_core::allocations(), before);
}

#[test]
fn the_folder_is_beside_the_project_unless_storage_is_off() {
    let project = tempfile::tempdir().unwrap();
    let launch = Launch::new("test").with_project_dir(project.path());
    let mut runtime = play(launch.clone().set("storage.enabled", "false"));
    assert_eq!(runtime.cx_mut().storage().load("runs").unwrap(), Some(1));
    runtime.shutdown().unwrap();
    assert!(!project.path().join("storage").exists());
    play(launch);
    assert!(project.path().join("storage/data").is_dir());
}

#[cfg(target_os = "linux")]
#[test]
fn a_shipped_game_saves_in_the_users_folder_unless_it_is_portable() {
    if let Ok(portable) = std::env::var("TEST_PORTABLE") {
        return drop(play(Launch::new("My: Game").set("storage.portable", &portable)));
    }
    let this = std::env::current_exe().unwrap();
    let dir = tempfile::tempdir_in(this.parent().unwrap()).unwrap();
    let (game, user) = (dir.path().join("game"), dir.path().join("user"));
    std::fs::hard_link(this, &game).unwrap();
    for portable in ["false", "true", "false"] {
        let mut command = std::process::Command::new(&game);
        command.arg("a_shipped_game_saves").env("TEST_PORTABLE", portable);
        assert!(command.env("XDG_DATA_HOME", &user).output().unwrap().status.success());
    }
    let runs = |dir| Storage::open_existing(dir).unwrap().load::<u32>("runs").unwrap();
    assert_eq!(runs(user.join("My_ Game/storage")), Some(1));
    assert_eq!(runs(dir.path().join("storage")), Some(2));
}

#[test]
fn a_game_whose_folder_is_unusable_still_starts() {
    struct Idle;
    impl Module for Idle {}
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut runtime = start(in_folder(file.path()), StorageModule::default(), Idle);
    assert_eq!(runtime.cx_mut().settings_mut().get::<u32>(&["volume"]), None);
    let error = runtime.cx_mut().storage().store("a", &1).unwrap_err();
    assert!(error.to_string().contains(file.path().to_str().unwrap()), "{error}");
}

#[test]
fn damaged_settings_give_the_defaults_and_are_kept() {
    let dir = tempfile::tempdir().unwrap();
    let storage = Storage::open(&dir).unwrap();
    storage.store("nonsense", "loud").unwrap();
    storage.store("runs", &6).unwrap();
    for path in ["torn", "runs"] {
        let id = storage.store(path, &1).unwrap();
        std::fs::write(dir.path().join(format!("data/{id}")), "garbage").unwrap();
    }
    let mut runtime = play(in_folder(dir.path()));
    assert_eq!(runtime.module::<Game>().unwrap().runs, 7);
    for path in ["nonsense", "torn"] {
        let settings = runtime.cx_mut().settings_mut();
        assert_eq!(settings.get::<u32>(&[path]), None);
        (2..5).for_each(|value| settings.set(&[path], &value).unwrap());
    }
    runtime.shutdown().unwrap();

    assert_eq!((storage.load("nonsense"), storage.load("torn")), (Ok(Some(4)), Ok(Some(4))));
    let kept = &storage.search("unreadable/*/nonsense").unwrap()[0];
    assert_eq!(storage.load::<String>(kept.id()).unwrap().unwrap(), "loud");
    assert_eq!(storage.verify().unwrap().set_aside().len(), 2);
}

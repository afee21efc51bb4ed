//! The module in a running game.

use std::path::Path;
use std::sync::{Arc, Barrier};

use engine_core::{Cx, Launch, Module, ModuleInfo, Result, Runtime, Setup, StateHash};
use engine_events::{EventsModule, EventsSetup};
use engine_resource::prelude::*;
use engine_resource::{ResourceModule, Status};

use crate::{Ship, folder, until, write};

const SHIP: &str = "ship.yaml";

/// Asks for the ship in `load`, or else in `activate`.
#[derive(Default)]
struct Level {
    asks_late: bool,
    is_menu: bool,
    speeds: Vec<Option<u32>>,
    events: Vec<String>,
}

impl Level {
    fn late() -> Self {
        Self { asks_late: true, ..Self::default() }
    }
}

impl Module for Level {
    fn info(&self) -> ModuleInfo {
        let info = ModuleInfo::new().numbered();
        if self.is_menu { info.presentation() } else { info }
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        if !self.asks_late {
            cx.load::<Ship>(SHIP)?;
        }
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        if self.asks_late {
            cx.load::<Ship>(SHIP)?;
        } else {
            assert!(speed(cx).is_some());
        }
        cx.on(|level, _, event: &AssetLoaded| level.note("loaded", event.path()));
        cx.on(|level, _, event: &AssetReloaded| level.note("reloaded", event.path()));
        cx.on(|level, _, event: &AssetFailed| level.note("failed", event.message()));
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        self.speeds.push(speed(cx));
        Ok(())
    }

    fn state(&self, state: &mut StateHash) {
        state.add("seen", &(&self.speeds, &self.events));
    }
}

impl Level {
    fn note(&mut self, what: &str, detail: &str) -> Result {
        self.events.push(format!("{what} {detail}"));
        Ok(())
    }
}

fn speed(cx: &Cx) -> Option<u32> {
    cx.assets().get(Handle::<Ship>::of(SHIP)).map(|ship| ship.speed)
}

fn with_data(dir: impl AsRef<Path>) -> Launch {
    Launch::new("test").set("resource.dir", dir.as_ref().to_str().unwrap())
}

fn runtime(launch: Launch) -> Runtime {
    let mut runtime = Runtime::new(launch);
    runtime.add(EventsModule::default());
    runtime.add(ResourceModule::default());
    runtime
}

fn level(runtime: &Runtime) -> &Level {
    runtime.module().unwrap()
}

/// Makes the ship's load last until the barrier is met.
struct SlowDisk(Arc<Barrier>);

impl Module for SlowDisk {
    fn load(&mut self, cx: &mut Cx) -> Result {
        let gate = self.0.clone();
        cx.assets_mut().add_loader::<Ship>("yaml", move |file| {
            gate.wait();
            Ok(file.yaml()?)
        });
        Ok(())
    }
}

/// Adds a level in its first tick.
struct Director(Option<Level>);

impl Module for Director {
    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        self.0.take().map(|level| cx.add_child(level));
        Ok(())
    }
}

#[test]
fn a_slow_load_delays_a_level_or_its_asset_and_replays_at_the_same_tick() {
    for asks_late in [false, true] {
        let dir = folder(&[(SHIP, "speed: 3")]);
        let (recording, gate) = (dir.path().join("run"), Arc::new(Barrier::new(2)));
        let director = || Director(Some(Level { asks_late, ..Level::default() }));
        let mut live = runtime(with_data(&dir).record(&recording));
        live.add(SlowDisk(gate.clone()));
        live.add(director());
        (0..10).for_each(|_| live.step().unwrap());
        assert_eq!(level(&live).speeds, vec![None; if asks_late { 9 } else { 0 }]);
        assert!(!live.cx().assets().progress().is_done());
        gate.wait();
        until(|| live.step().is_ok() && level(&live).speeds.contains(&Some(3)));
        assert_eq!(level(&live).events, vec!["loaded ship.yaml"; usize::from(asks_late)]);
        let (ticks, seen) = (live.cx().tick(), level(&live).speeds.clone());
        live.shutdown().unwrap();

        let mut replay = runtime(with_data(&dir).replay(&recording));
        replay.add(SlowDisk(Arc::new(Barrier::new(1))));
        replay.add(director());
        (0..ticks).for_each(|_| replay.step().unwrap());
        assert_eq!(level(&replay).speeds, seen);
    }
}

#[test]
fn a_replay_does_not_need_the_menu_that_had_loaded_an_asset() {
    struct Preview;
    impl Module for Preview {
        fn info(&self) -> ModuleInfo {
            ModuleInfo::new().presentation()
        }

        fn load(&mut self, cx: &mut Cx) -> Result {
            cx.load_now::<Ship>(SHIP).map(drop)
        }
    }
    let dir = folder(&[(SHIP, "speed: 3")]);
    let recording = dir.path().join("run");
    for launch in [with_data(&dir).record(&recording), with_data(&dir).replay(&recording)] {
        let is_live = !launch.is_replay();
        let mut runtime = runtime(launch);
        runtime.add(Director(Some(Level::late())));
        is_live.then(|| runtime.add(Preview));
        (0..3).for_each(|_| runtime.step().unwrap());
        assert_eq!(level(&runtime).speeds, [Some(3); 2]);
        runtime.shutdown().unwrap();
    }
}

#[test]
fn a_headless_run_has_an_asset_at_the_next_tick() {
    let dir = folder(&[(SHIP, "speed: 3")]);
    let mut runtime = runtime(with_data(&dir).headless(true));
    runtime.add(Level::late());
    runtime.step().unwrap();
    assert_eq!(level(&runtime).speeds, [Some(3)]);
}

#[test]
fn a_menu_gets_its_assets_while_the_game_is_paused() {
    let dir = folder(&[(SHIP, "speed: 3")]);
    let mut runtime = runtime(with_data(&dir));
    runtime.add(Level { is_menu: true, ..Level::late() });
    runtime.cx_mut().time_mut().set_paused(true);
    until(|| runtime.step().is_ok() && level(&runtime).events == ["loaded ship.yaml"]);
    assert_eq!((speed(runtime.cx()), runtime.cx().tick()), (Some(3), 0));
}

#[test]
fn a_bad_file_stops_a_level_that_needs_it_and_is_an_event_for_one_that_runs() {
    let dir = folder(&[(SHIP, "speed: fast")]);
    let mut at_start = runtime(with_data(&dir));
    at_start.add(Level::default());
    assert!(at_start.start().unwrap_err().to_string().contains("ship.yaml:1:8"));

    let mut later = runtime(with_data(&dir));
    later.add(Director(Some(Level::default())));
    until(|| later.step().is_err_and(|error| error.to_string().contains("ship.yaml:1:8")));

    let mut running = runtime(with_data(&dir).headless(true));
    running.add(Level::late());
    running.step().unwrap();
    assert!(level(&running).events[0].starts_with("failed ship.yaml:1:8"));
}

#[test]
fn an_asset_goes_with_the_last_module_that_asked_for_it() {
    let dir = folder(&[(SHIP, "speed: 3")]);
    let mut runtime = runtime(with_data(&dir).headless(true));
    let (early, late) = (runtime.add(Level::default()), runtime.add(Level::late()));
    runtime.step().unwrap();
    let status_after = |runtime: &mut Runtime| {
        (0..2).for_each(|_| runtime.step().unwrap());
        runtime.cx().assets().status(Handle::<Ship>::of(SHIP))
    };
    runtime.cx_mut().deactivate(early);
    runtime.cx_mut().deactivate(late);
    assert_eq!(status_after(&mut runtime), Status::Ready);
    runtime.cx_mut().unload(early);
    assert_eq!(status_after(&mut runtime), Status::Absent);
    assert!(runtime.cx().assets().is_empty());
}

#[test]
fn hot_reload_is_an_event_and_keeps_the_old_asset_when_the_file_is_bad() {
    let project = folder(&[("data/ship.yaml", "speed: 3")]);
    let mut runtime = runtime(Launch::new("test").with_project_dir(project.path()));
    runtime.add(Level::default());
    runtime.start().unwrap();
    for (content, event, expected) in [
        ("speed: 40", "reloaded ship.yaml", 40),
        ("speed: [", "failed ship.yaml:1", 40),
        ("", "failed ship.yaml: it is still being written", 40),
        ("speed: 500", "reloaded ship.yaml", 500),
    ] {
        write(&project, "draft", content);
        std::fs::rename(project.path().join("draft"), project.path().join("data/ship.yaml"))
            .unwrap();
        until(|| runtime.step().is_ok() && !level(&runtime).events.is_empty());
        let events = std::mem::take(&mut runtime.module_mut::<Level>().unwrap().events);
        assert!(events.len() == 1 && events[0].starts_with(event), "{events:?}");
        assert_eq!(speed(runtime.cx()), Some(expected));
    }
}

#[test]
fn a_steady_frame_allocates_nothing_while_files_are_watched() {
    struct Asker;
    impl Module for Asker {
        fn fixed_update(&mut self, cx: &mut Cx) -> Result {
            let ship = cx.load::<Ship>(SHIP)?;
            std::hint::black_box((cx.assets().slot(ship), engine_core::digest(&ship)));
            Ok(())
        }
    }
    let dir = folder(&[(SHIP, "speed: 3")]);
    let mut runtime = runtime(with_data(&dir).set("resource.hot_reload", "true"));
    runtime.add(Asker);
    until(|| runtime.step().is_ok() && speed(runtime.cx()).is_some());
    runtime.step().unwrap();
    let before = engine_core::allocations();
    for _ in 0..100 {
        runtime.step().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(4));
    }
    assert_eq!(engine_core::allocations(), before);
}

#[test]
fn a_game_with_no_data_starts_and_is_told_where_it_was_sought() {
    let project = folder(&[]);
    let mut runtime = runtime(Launch::new("test").with_project_dir(project.path()));
    runtime.step().unwrap();
    let error = runtime.cx_mut().load::<Ship>(SHIP).unwrap_err().to_string();
    let executable = std::env::current_exe().unwrap().canonicalize().unwrap();
    for place in [project.path().join("data"), executable.with_file_name("data")] {
        assert!(error.contains(place.to_str().unwrap()), "{error}");
    }
    let error = self::runtime(with_data(project.path().join("typo"))).start().unwrap_err();
    assert!(error.to_string().contains("typo"));
}

#[test]
fn configured_layers_lie_over_the_data() {
    let project = folder(&[("data/ship.yaml", "speed: 1"), ("mods/fast/ship.yaml", "speed: 9")]);
    let launch = Launch::new("test").with_project_dir(project.path());
    let mut runtime = runtime(launch.set("resource.layers", "[mods/fast]"));
    runtime.add(Level::default());
    runtime.start().unwrap();
    assert_eq!(speed(runtime.cx()), Some(9));
}

#[test]
fn a_packaged_game_finds_its_data_from_any_folder() {
    if std::env::var_os("TEST_PACKAGED").is_some() {
        let mut runtime = runtime(Launch::new("test"));
        runtime.add(Level::default());
        runtime.start().unwrap();
        return println!("the speed is {:?}", speed(runtime.cx()));
    }
    let this = std::env::current_exe().unwrap();
    let package = tempfile::tempdir_in(this.parent().unwrap()).unwrap();
    let game = package.path().join(this.file_name().unwrap());
    std::fs::hard_link(this, &game).unwrap();
    write(&package, "data/ship.yaml", "speed: 3");
    let elsewhere = folder(&[("data/ship.yaml", "speed: 666")]);
    let mut command = std::process::Command::new(game);
    command.args(["a_packaged_game", "--nocapture"]).env("TEST_PACKAGED", "1");
    let output = command.current_dir(&elsewhere).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("the speed is Some(3)"), "{output:?}");
}

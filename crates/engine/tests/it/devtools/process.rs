//! The game as a real process: this test program, started again to run only [`child`].

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use xtask_testing::{Desktop, Running, wait_for};

use super::*;

const FLAGS: &str = "WALK_FLAGS";

#[test]
#[ignore = "the other tests here run it"]
fn child() {
    let Ok(flags) = std::env::var(FLAGS) else { return };
    app(&flags.split('\n').collect::<Vec<_>>()).run(Walker::default()).unwrap();
}

fn game(dir: &Path, flags: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", "devtools::process::child", "--ignored", "--nocapture"]);
    let flags = format!("--storage saves {flags}").replace(' ', "\n");
    command.current_dir(dir).env(FLAGS, flags).env_remove("RUST_BACKTRACE").stdout(Stdio::null());
    command
}

fn run(dir: &Path, flags: &str) -> (bool, String) {
    let output = game(dir, flags).output().unwrap();
    (output.status.success(), String::from_utf8(output.stderr).unwrap())
}

fn crashes(dir: &Path) -> Vec<PathBuf> {
    let folders = std::fs::read_dir(dir.join("saves/crashes")).unwrap();
    folders.map(|entry| entry.unwrap().path()).collect()
}

fn digging() -> tempfile::TempDir {
    let dir = tempfile::tempdir().unwrap();
    std::fs::write(dir.path().join("dig.yaml"), "events: [{tick: 30, key: Space, hold: 60}]")
        .unwrap();
    dir
}

#[test]
fn a_panic_leaves_a_report_whose_command_panics_in_the_same_way() {
    for (bug, when) in [("tick", "in tick "), ("draw", "in the stage Draw"), ("load", "during the")]
    {
        let dir = digging();
        let flags = format!("--headless --seed 4711 --input dig.yaml --set rules.bug={bug}");
        let (ended_well, errors) = run(dir.path(), &(flags + " --set net.Password=opensesame"));
        let [folder] = &crashes(dir.path())[..] else { panic!("{errors}") };
        assert!(!ended_well && errors.contains(folder.to_str().unwrap()), "{errors}");

        let report = std::fs::read_to_string(folder.join("report.txt")).unwrap();
        assert!(!report.contains("opensesame"), "{report}");
        let line = |with: &str| report.lines().find(|line| line.contains(with)).expect(&report);
        let place = line("Walk 0 crashed in module `Walker`").split_once("crashed ").unwrap().1;
        assert!(place.contains(when), "{place}");
        ["WARN the purse is tearing", "devtools/mod.rs", "trip"].iter().for_each(|it| _ = line(it));

        let flags = line("--replay").split_once(" --").unwrap().1;
        let (ended_well, errors) = run(dir.path(), &format!("--headless --{flags}"));
        assert!(!ended_well && errors.contains(line("too heavy with seed 4711")), "{errors}");
        assert!(errors.contains(&format!("The replay panicked {place}")), "{errors}");
        assert_eq!(crashes(dir.path()).len(), 1);
    }
}

#[test]
fn only_the_latest_reports_are_kept_and_one_without_a_replay_says_so() {
    let dir = digging();
    let old = |day: u32| dir.path().join(format!("saves/crashes/crash-2001-01-{day:02}"));
    for day in 1..=21 {
        std::fs::create_dir_all(old(day)).unwrap();
        std::fs::write(old(day).join("report.txt"), "").unwrap();
    }
    std::fs::write(old(2).join("notes.txt"), "mine").unwrap();
    run(dir.path(), "--headless --set rules.bug=load --set crash.replay_limit_mib=0");
    assert!(!old(1).exists() && old(2).join("notes.txt").exists() && old(3).exists());
    let latest = crashes(dir.path()).into_iter().max().unwrap();
    assert!(std::fs::read_to_string(latest.join("report.txt")).unwrap().contains("No replay: "));
}

#[test]
fn two_games_that_panic_in_one_process_get_a_report_each() {
    let dirs = [digging(), digging()];
    let games = [0, 1].map(|seed: usize| {
        let path = |name| dirs[seed].path().join(name).display().to_string();
        let flags =
            format!("--headless|--seed={seed}|--set=rules.bug=tick|--set=render.enabled=false");
        let flags = format!("{flags}|--input={}|--storage={}", path("dig.yaml"), path("saves"));
        std::thread::spawn(move || {
            app(&flags.split('|').collect::<Vec<_>>()).run(Walker::default())
        })
    });
    for (seed, game) in games.into_iter().enumerate() {
        assert!(game.join().is_err());
        let report = crashes(dirs[seed].path())[0].join("report.txt");
        let report = std::fs::read_to_string(report).unwrap();
        assert!(report.contains(&format!("too heavy with seed {seed}")), "{report}");
    }
}

#[test]
fn a_headless_script_ends_the_run_and_the_report_has_each_modules_cost() {
    let dir = digging();
    for rate in [30, 144] {
        let flags =
            format!("--headless --input dig.yaml --report r.json --set loop.frame_rate={rate}");
        assert!(run(dir.path(), &flags).0);
        let report = std::fs::read(dir.path().join("r.json")).unwrap();
        let report: serde_json::Value = serde_json::from_slice(&report).unwrap();
        assert_eq!(report["ticks"], 91);
        assert!(report["modules"]["Walker"]["tick_ms"].as_f64().unwrap() > 0.0);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Xvfb or signals")]
fn in_a_window_a_replay_goes_forth_and_back_by_keys_console_and_timeline() {
    let (dir, file) = scratch();
    replay::record(&file);
    let desktop = Desktop::sized(640, 360);
    let mut command = game(dir.path(), "--replay run.replay --seek 120");
    let mut game = Running::start(desktop.host(&mut command));
    let reach = |tick: u8| {
        let is_there = || desktop.picture().pixel(630, 100) == [200, 0, tick];
        wait_for(&format!("tick {tick}"), || is_there().then_some(()));
        desktop.focus("Walk");
    };
    reach(120);
    desktop.xdotool("key F6");
    reach(121);
    desktop.xdotool("key shift+F4");
    // The window takes text from the frame after the page has opened.
    wait_for("the console", || (desktop.picture().pixel(480, 100)[0] < 100).then_some(()));
    desktop.xdotool("key F6");
    reach(122);
    desktop.xdotool("key s e e k space minus 1 0 0 Return");
    reach(22);
    assert!(desktop.picture().pixel(480, 100)[0] < 100, "the console is still open");
    desktop.xdotool("mousemove 58 337 click 1");
    reach(0);
    desktop.xdotool("key F8 F8 F8 F5");
    reach(200);
    desktop.xdotool("key shift+F6");
    reach(199);
    assert!(game.end("TERM"));
}

#[test]
fn the_recording_of_a_game_that_is_killed_plays_to_its_last_whole_tick() {
    let dir = tempfile::tempdir().unwrap();
    let recording = Running::start(&mut game(dir.path(), "--headless --record run.replay"));
    let file = dir.path().join("run.replay");
    wait_for("ticks on the disk", || file.metadata().ok().filter(|it| it.len() > 4000));
    drop(recording);

    let (ended_well, errors) = run(dir.path(), "--headless --replay run.replay --report r.json");
    assert!(ended_well, "{errors}");
    let report = std::fs::read(dir.path().join("r.json")).unwrap();
    let report: serde_json::Value = serde_json::from_slice(&report).unwrap();
    assert!(report["ticks"].as_u64().unwrap() >= 10, "{report}");
}

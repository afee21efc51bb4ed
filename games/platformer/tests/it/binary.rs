use engine::storage::Storage;
use platformer::Progress;
use xtask_testing::{Desktop, Running, Session, wait_for};

use crate::FOLDER;

/// Colours that only the fox's scarf, the world map's sea and the buttons of a menu have.
const SCARF: [u8; 3] = [0x2f, 0xd0, 0xc0];
const SEA: [u8; 3] = [0x27, 0x53, 0x9c];
const BUTTON: [u8; 3] = [0x51, 0x3a, 0x5c];

fn session() -> Session {
    Session::new(env!("CARGO_BIN_EXE_platformer"))
}

#[test]
fn a_missing_screenshot_is_an_error_only_if_nothing_else_went_wrong() {
    let session = session();
    let errors = |flags: &str| {
        let flags = format!("--headless --screenshot last.png {flags}");
        session.run(&mut session.command(&flags)).unwrap_err()
    };
    let failed = errors("--ticks 1 --set text.font=absent.ttf");
    assert!(failed.contains("absent.ttf") && !failed.contains("no picture"), "{failed}");
    let failed = errors("--ticks 1 --set view.enabled=perhaps");
    assert!(failed.contains("perhaps") && !failed.contains("no picture"), "{failed}");
    assert!(errors("--ticks 0").contains("no picture"));
}

#[test]
fn the_demo_finishes_level_1_without_allocating() {
    let session = session();
    let mut demo = session.command("--headless --ticks 2800 --input");
    let played = session.run(demo.arg(format!("{FOLDER}/data/demo.yaml"))).unwrap();
    assert_eq!(played["allocations"], 0, "{played}");
    assert!(played["steady_frames"].as_u64().unwrap() > 2400, "{played}");
    let saves = Storage::open(session.path("saves")).unwrap();
    let saved: Progress = saves.load_versioned("progress").unwrap().unwrap();
    assert_eq!(saved.records[0].gems, [true; 3]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Xvfb or signals")]
fn real_keys_lead_from_the_title_into_a_level_and_the_recording_replays_headless() {
    let (desktop, session) = (Desktop::sized(640, 360), session());
    let mut command = session.command("--record run.replay --set window.size=[640,360]");
    let mut game = Running::start(desktop.host(&mut command));
    desktop.focus("Emberfox");
    let shows = |color| (desktop.picture().find(color).count() > 2000).then_some(());
    let fox = || desktop.picture().find(SCARF).find(|&(_, y)| y > 60);
    wait_for("the title", fox);
    desktop.xdotool("key Return");
    wait_for("the menu", || shows(BUTTON));
    desktop.xdotool("key Return");
    wait_for("the world map", || shows(SEA));
    let (x, y) = wait_for("the level", || {
        desktop.xdotool("key Return");
        fox().filter(|&(x, y)| x < 130 && y > 220)
    });
    desktop.xdotool("keydown Right");
    wait_for("the fox to run", || fox().filter(|&(now, _)| now > x + 60));
    desktop.xdotool("keyup Right");
    wait_for("a jump", || {
        desktop.xdotool("keyup space keydown space sleep 0.2");
        fox().filter(|&(_, now)| now < y - 40)
    });
    desktop.xdotool("keyup space key Escape");
    wait_for("the pause menu", || shows(BUTTON));
    assert!(game.end("TERM"));
    let played = session.report();
    assert_eq!(played["backend"], "gl");

    let mut replay = session.command("--headless --set render.enabled=false --replay run.replay");
    let replayed = session.run(&mut replay).unwrap();
    assert_eq!(
        (&replayed["ticks"], &replayed["state_hash"]),
        (&played["ticks"], &played["state_hash"])
    );
}

#[cfg(unix)]
#[test]
fn the_data_is_found_under_cargo_run_by_the_built_file_and_beside_a_package() {
    let built = env!("CARGO_BIN_EXE_platformer");
    let package = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let packaged = package.path().join("platformer");
    std::fs::hard_link(built, &packaged).unwrap();
    let play = |session: Session, manifest_dir: Option<&str>| {
        // The working folder's own `data` must not be taken for the game's.
        std::fs::create_dir(session.path("data")).unwrap();
        let mut command = session.command("--headless --ticks 5");
        session.run(command.envs(manifest_dir.map(|dir| ("CARGO_MANIFEST_DIR", dir))))
    };
    play(session(), Some(FOLDER)).unwrap();
    play(session(), None).unwrap();

    let data = package.path().canonicalize().unwrap().join("data");
    let error = play(Session::new(&packaged), None).unwrap_err();
    assert!(error.contains(data.to_str().unwrap()), "{error}");
    std::os::unix::fs::symlink(format!("{FOLDER}/data"), data).unwrap();
    play(Session::new(&packaged), None).unwrap();
}

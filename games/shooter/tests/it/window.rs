use xtask_testing::{Desktop, Running, wait_for};

use crate::{DEMO, assert_steady, session};

/// Colours that only the first player's wings, and only bolts and flames, have.
const WING: [u8; 3] = [0x24, 0x70, 0xd6];
const BOLT: [u8; 3] = [0x2f, 0x9b, 0xf0];

/// The middle of the ship's wings, above the row of spare ships.
fn ship(desktop: &Desktop) -> Option<(usize, usize)> {
    let wings: Vec<_> = desktop.picture().find(WING).filter(|&(_, y)| y < 650).collect();
    let (x, y) = wings.iter().fold((0, 0), |sum, (x, y)| (sum.0 + x, sum.1 + y));
    (wings.len() > 30).then(|| (x / wings.len(), y / wings.len()))
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Xvfb or signals")]
fn real_keys_move_and_fire_and_the_recording_replays_headless() {
    let (desktop, session) = (Desktop::start(), session());
    let mut game = Running::start(desktop.host(&mut session.command("--record run.replay")));
    desktop.focus("Starlance");
    wait_for("the title", || ship(&desktop).filter(|&(x, _)| x > 500));
    desktop.xdotool("key Return");
    let (x, y) = wait_for("the game", || ship(&desktop).filter(|&(x, _)| x < 300));

    desktop.xdotool("keydown Up");
    wait_for("the ship to climb", || ship(&desktop).filter(|&(_, now)| now < y - 100));
    desktop.xdotool("keyup Up");
    let shot_ahead = || desktop.picture().find(BOLT).find(|&(ahead, _)| ahead > x + 200);
    assert_eq!(shot_ahead(), None);
    wait_for("a shot", || {
        desktop.xdotool("key space");
        shot_ahead()
    });
    assert!(game.end("TERM"));
    let played = session.report();
    assert_eq!(played["backend"], "gl");

    let replayed = session.run(&mut session.command("--headless --replay run.replay")).unwrap();
    assert_eq!(
        (&replayed["ticks"], &replayed["state_hash"]),
        (&played["ticks"], &played["state_hash"])
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Xvfb or signals")]
fn the_demo_allocates_nothing_in_a_window_and_ends_as_it_does_headless() {
    let (desktop, session) = (Desktop::start(), session());
    let mut windowed = session.command("--seed 1 --ticks 3600 --set window.size=[480,270] --input");
    let windowed = session.run(desktop.host(windowed.arg(DEMO))).unwrap();
    assert_eq!(windowed["backend"], "gl");
    assert_steady(&windowed);
    let flags = "--seed 1 --ticks 3600 --headless --set render.enabled=false --input";
    let headless = session.run(session.command(flags).arg(DEMO));
    assert_eq!(headless.unwrap()["state_hash"], windowed["state_hash"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Xvfb or signals")]
fn ctrl_c_ends_the_run_in_order() {
    let session = session();
    let mut game = Running::start(&mut session.command("--headless --record run.replay"));
    wait_for("some ticks", || {
        std::fs::metadata(session.path("run.replay")).ok().filter(|file| file.len() > 4000)
    });
    assert!(game.end("INT"));
    let ticks = session.report()["ticks"].clone();
    assert_eq!(
        session.run(&mut session.command("--headless --replay run.replay")).unwrap()["ticks"],
        ticks
    );
}

//! What a player waits for, in a window of 1280x720 on OpenGL.
//!
//! - `wait.first_frame`: from starting the process until the README's picture has been shown.
//! - `wait.idle.*`: the processor time of all threads while the stock main menu is left alone.
//! - `wait.pacing.*`: the time from one frame to the next, where 16.67 ms is wanted.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use harness::{Row, alternate, wanted};

use crate::games;

pub fn rows() {
    if wanted("wait.first_frame") {
        let [ours, peer] =
            alternate(9, [&mut || first_frame("hello"), &mut || first_frame("hello.macroquad")]);
        let peer = Some(("macroquad", peer));
        Row { name: "wait.first_frame", unit: "ms", ours, peer, floor: None }.print();
    }
    for (name, game) in [("wait.idle.menu", "menu"), ("wait.idle.on_change", "menu.on_change")] {
        if wanted(name) {
            Row { name, unit: "% core", ours: idle_load(game), peer: None, floor: None }.print();
        }
    }
    if wanted("wait.pacing.p50") || wanted("wait.pacing.p99") {
        let lengths = frame_lengths();
        for (name, percent) in [("wait.pacing.p50", 50), ("wait.pacing.p99", 99)] {
            let ours = lengths[(lengths.len() * percent).div_ceil(100) - 1];
            Row { name, unit: "ms", ours, peer: None, floor: None }.print();
        }
    }
}

fn start(game: &str) -> Child {
    let mut command = Command::new(std::env::current_exe().expect("this program has a path"));
    command.args([games::FLAG, game]).stdout(Stdio::piped()).spawn().expect("the game starts")
}

fn first_frame(game: &str) -> Duration {
    let began = Instant::now();
    let mut child = start(game);
    let mut lines = BufReader::new(child.stdout.take().expect("it is piped")).lines();
    assert!(lines.any(|line| line.is_ok_and(|line| line == "shown")), "{game} showed nothing");
    let elapsed = began.elapsed();
    assert!(child.wait().is_ok_and(|status| status.success()), "{game} failed");
    elapsed
}

fn idle_load(game: &str) -> f64 {
    let mut child = start(game);
    // The menu fades in first.
    std::thread::sleep(Duration::from_secs(2));
    let (began, before) = (Instant::now(), processor_time(child.id()));
    std::thread::sleep(Duration::from_secs(4));
    let load = (processor_time(child.id()) - before).div_duration_f64(began.elapsed());
    assert!(child.try_wait().is_ok_and(|status| status.is_none()), "{game} ended by itself");
    child.kill().and_then(|()| child.wait()).expect("the game can be ended");
    load * 100.0
}

/// From the scheduler, which counts in nanoseconds where `stat` counts in hundredths of a second.
fn processor_time(process: u32) -> Duration {
    let threads = std::fs::read_dir(format!("/proc/{process}/task")).expect("this needs Linux");
    let running = threads.flatten().filter_map(|thread| {
        let figures = std::fs::read_to_string(thread.path().join("schedstat")).ok()?;
        figures.split(' ').next()?.parse().ok().map(Duration::from_nanos)
    });
    running.reduce(|sum, time| sum + time).expect("the kernel keeps scheduler statistics")
}

/// In ms, the shortest first.
fn frame_lengths() -> Vec<f64> {
    let output = start("paced").wait_with_output().expect("the game runs");
    assert!(output.status.success(), "the game failed");
    let mut lengths: Vec<f64> =
        String::from_utf8_lossy(&output.stdout).lines().filter_map(|it| it.parse().ok()).collect();
    lengths.sort_by(f64::total_cmp);
    lengths
}

//! `cargo xtask soak windows`: packages the shooter for Windows, and plays it under Wine.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use super::wine::{self, TARGET, Wine};
use super::yard::{Running, Yard, ensure, same_run};
use crate::Result;
use crate::shell;

pub(super) fn run(yard: &Yard) -> Result {
    let wine = Wine::start(yard)?;
    let program = replay(yard, &wine, &yard.record_shooter()?)?;
    check_headers(&program)?;

    yard.heading("Playing the demo in a window, on both systems");
    fs::copy(program.with_file_name("data/demo.yaml"), yard.scratch.join("home/demo.yaml"))?;
    let demo = "--input demo.yaml --seed 1 --ticks 600";
    let windowed = yard.play(
        &mut wine.player(&program)?,
        &format!("{demo} --storage a --screenshot windows.png"),
    )?;
    ensure(windowed["backend"] == "gl", "the window did not get OpenGL")?;
    yard.keep_picture("windows.png")?;
    let linux = || yard.player(yard.scratch.join("tools/bin/shooter"));
    same_run(&windowed, &yard.play(&mut linux()?, &format!("{demo} --storage b --headless"))?)?;

    yard.heading("Starting a game with the keyboard, and replaying that on Linux");
    let mut game = wine.player(&program)?;
    game.args("--seed 1 --ticks 900 --record keys.replay --report report.json".split(' '));
    let mut game = Running(game.spawn()?);
    yard.hold_key("Starlance", "Return", || game.finish())?;
    let played = yard.take_report()?;
    ensure(played["snapshots"].as_u64() > Some(0), format!("the key started no game: {played}"))?;
    same_run(&played, &yard.play(&mut linux()?, "--headless --replay keys.replay")?)?;

    let program = package(yard, "steam", &["--steam"])?;
    ensure(program.with_file_name("steam_api64.dll").is_file(), "Valve's library is missing")?;
    let output = wine.player(&program)?.args(["--ticks", "60"]).output()?;
    let log = String::from_utf8_lossy(&output.stderr);
    eprint!("{log}");
    ensure(
        output.status.success() && log.contains("Steam is unavailable"),
        "the Steam build must run without Steam",
    )
}

/// Replays the Linux recording in the packaged shooter, and gives that program.
pub(super) fn replay(yard: &Yard, wine: &Wine, recorded: &Value) -> Result<PathBuf> {
    let program = package(yard, "plain", &[])?;
    yard.heading("Replaying the recording in the Windows build");
    yard.replay_shooter(&mut wine.player(&program)?, recorded)?;
    Ok(program)
}

/// Gives the program, unpacked from the archive.
fn package(yard: &Yard, name: &str, flags: &[&str]) -> Result<PathBuf> {
    yard.heading(&format!("Packaging the {name} shooter for Windows"));
    let made = yard.scratch.join("made").join(name);
    // Not through cargo, since in the repository `cargo engine` is an alias that builds the tool.
    let mut tool = Command::new(yard.scratch.join("tools/bin/cargo-engine"));
    tool.current_dir(&yard.clone).env("CARGO_TARGET_DIR", yard.kept.join("windows"));
    wine::provide_target(yard, &mut tool)?;
    shell::run(
        tool.args(["package", "-p", "shooter", "--target", TARGET, "-o"]).arg(&made).args(flags),
    )?;
    let unpacked = yard.scratch.join("Jeux préférés");
    shell::run(
        Command::new("unzip").arg("-q").arg(made.with_extension("zip")).arg("-d").arg(&unpacked),
    )?;
    Ok(unpacked.join(name).join("shooter.exe"))
}

fn check_headers(program: &Path) -> Result {
    let headers = shell::output(Command::new("x86_64-w64-mingw32-objdump").arg("-p").arg(program))?;
    ensure(headers.contains("(Windows GUI)"), "the program would open a console window")?;
    // The resource types RT_ICON and RT_GROUP_ICON.
    ensure(
        ["ID: 0x000003", "ID: 0x00000e"].iter().all(|it| headers.contains(it)),
        "there is no icon",
    )?;
    let imports = headers.lines().filter_map(|line| line.trim().strip_prefix("DLL Name: "));
    match imports.into_iter().find(|name| name.starts_with("lib")) {
        Some(name) => Err(format!("the program needs MinGW's {name}, which players lack").into()),
        None => Ok(()),
    }
}

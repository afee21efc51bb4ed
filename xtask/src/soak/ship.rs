//! `cargo xtask soak ship`: from installing the tool to playing what it packaged.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::wine::Wine;
use super::yard::{Running, Yard, ensure, same_run};
use super::{outside, windows};
use crate::Result;
use crate::shell::{self, Workspace, cargo};

const TEMPLATES: [&str; 3] = ["blank", "platformer", "online"];

pub(super) fn run(yard: &Yard) -> Result {
    let shipped = make_games(yard)?;
    for template in TEMPLATES {
        play_demo(yard, &shipped.join(template), template)?;
    }
    play_with_keys(yard, &shipped)?;
    play_online(yard, &shipped)?;
    play_without_steam(yard, &shipped)?;
    check_notices(&shipped)?;
    outside::run(yard)?;

    let recorded = yard.record_shooter()?;
    yard.heading("Replaying it in the debug build");
    yard.replay_shooter(&mut yard.player(debug_shooter()?)?, &recorded)?;
    windows::replay(yard, &Wine::start(yard)?, &recorded).map(drop)
}

/// Makes, tests and packages each template. Gives the folder that the results were moved to;
/// their sources are gone by then.
fn make_games(yard: &Yard) -> Result<PathBuf> {
    let (sources, shipped) = (yard.scratch.join("sources"), yard.scratch.join("shipped games"));
    fs::create_dir(&sources)?;
    fs::create_dir(&shipped)?;
    for template in TEMPLATES {
        yard.heading(&format!("A game from the {template} template"));
        let new = format!("engine new my-{template} --template {template}");
        shell::run(&mut yard.cargo(&sources, &new))?;
        let game = sources.join(format!("my-{template}"));
        let manifest = fs::read_to_string(game.join("Cargo.toml"))?;
        ensure(
            manifest.contains(&yard.url),
            "the game does not use the engine that the tool came from",
        )?;
        shell::run(&mut yard.cargo(&game, "fmt --check"))?;
        shell::run(&mut yard.cargo(&game, "test --release --test play"))?;
        shell::run(&mut yard.cargo(&game, "engine check"))?;
        shell::run(&mut yard.cargo(&game, "engine package"))?;
        let made = format!("dist/my-{template}-linux-{}", std::env::consts::ARCH);
        fs::rename(game.join(made), shipped.join(template))?;
    }
    for (template, kind) in [("blank", "steam"), ("online", "server")] {
        yard.heading(&format!("The {kind} package, through its archive"));
        let game = sources.join(format!("my-{template}"));
        let mut package = yard.cargo(&game, &format!("engine package --{kind} -o out/{kind}"));
        if kind == "server" {
            // With fewer features, few compiled crates can be shared; unoptimised, that is quick.
            package.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
        }
        shell::run(&mut package)?;
        let archive = game.join(format!("out/{kind}.tar.gz"));
        shell::run(Command::new("tar").arg("xf").arg(archive).current_dir(&shipped))?;
    }
    let script = fs::read_to_string(sources.join("my-blank/out/steam-scripts/app_build_480.vdf"))?;
    ensure(script.contains("depot_build_482.vdf"), "the app's script lacks the Linux depot")?;
    fs::remove_dir_all(sources)?;
    Ok(shipped)
}

fn play_demo(yard: &Yard, folder: &Path, template: &str) -> Result {
    yard.heading(&format!("Playing the packaged {template} game"));
    let play = |flags: &str| {
        let mut game = yard.player(folder.join(format!("my-{template}")))?;
        yard.play(
            game.args(["--ticks", "300", "--input"]).arg(folder.join("data/demo.yaml")),
            flags,
        )
    };
    let windowed = play(&format!("--screenshot {template}.png"))?;
    ensure(windowed["backend"] == "gl", "the window did not get OpenGL")?;
    ensure(windowed["draw_calls"].as_u64() > Some(0), "nothing was drawn")?;
    yard.keep_picture(&format!("{template}.png"))?;
    same_run(&windowed, &play("--headless")?)
}

/// The blank game's picture changes only by the player's doing.
fn play_with_keys(yard: &Yard, shipped: &Path) -> Result {
    yard.heading("Playing with the keyboard");
    let game = || yard.player(shipped.join("blank/my-blank"));
    let untouched = |ticks: u32| {
        yard.play(&mut game()?, &format!("--ticks {ticks} --screenshot untouched.png"))?;
        yard.keep_picture("untouched.png")
    };
    let still = untouched(10)?;
    ensure(still == untouched(60)?, "the picture changes by itself")?;
    let mut running = Running(game()?.args(["--screenshot", "moved.png"]).spawn()?);
    yard.hold_key("My Blank", "Right", || {
        std::thread::sleep(Duration::from_secs(3));
        running.stop()
    })?;
    ensure(yard.keep_picture("moved.png")? != still, "the key moved nothing")
}

fn play_online(yard: &Yard, shipped: &Path) -> Result {
    yard.heading("Joining the packaged server");
    let program = shipped.join("server/my-online-server");
    let libraries = shell::output(Command::new("ldd").arg(&program))?;
    ensure(!libraries.contains("asound"), "the server needs a sound library")?;
    let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?.to_string();
    let mut server = Running(yard.player(program)?.args(["--listen", &address]).spawn()?);
    while TcpStream::connect(&address).is_err() {
        ensure(server.0.try_wait()?.is_none(), "the server ended")?;
        std::thread::sleep(Duration::from_millis(100));
    }
    let mut client = yard.player(shipped.join("online/my-online"))?;
    let report = yard
        .play(&mut client, &format!("--connect {address} --ticks 300 --screenshot joined.png"))?;
    yard.keep_picture("joined.png")?;
    ensure(
        report["snapshots"].as_u64() > Some(0),
        format!("the client got no snapshot: {report}"),
    )?;
    server.stop()
}

fn play_without_steam(yard: &Yard, shipped: &Path) -> Result {
    yard.heading("Starting the Steam build with no Steam client");
    let (program, library) =
        (shipped.join("steam/my-blank"), shipped.join("steam/libsteam_api.so"));
    let start = || -> Result<_> { Ok(yard.player(&program)?.args(["--ticks", "120"]).output()?) };
    let output = start()?;
    let log = String::from_utf8_lossy(&output.stderr);
    eprint!("{log}");
    ensure(output.status.success(), "the Steam build did not run")?;
    let reasons = log.lines().filter(|line| line.contains("Steam is unavailable"));
    ensure(reasons.count() == 1, "the game must say once why Steam is unavailable")?;
    fs::remove_file(library)?;
    ensure(!start()?.status.success(), "the game found Valve's library somewhere else")?;
    ensure(!shipped.join("blank/libsteam_api.so").exists(), "a plain build ships Valve's library")
}

fn check_notices(shipped: &Path) -> Result {
    let read =
        |package: &str| fs::read_to_string(shipped.join(package).join("THIRD-PARTY-NOTICES.txt"));
    let game = read("blank")?;
    let owed = [
        "SIL OPEN FONT LICENSE Version 1.1",
        "SDL/LICENSE.txt",
        "hidapi/LICENSE-bsd.txt",
        "zstd/LICENSE",
        "LICENSE-BoringSSL",
        "UNICODE LICENSE",
        "the engine's contributors\n\nPermission is hereby granted",
    ];
    for words in owed {
        ensure(game.contains(words), format!("the notices lack `{words}`"))?;
    }
    ensure(!game.contains("GNU GENERAL PUBLIC LICENSE"), "the notices hold the GPL")?;
    ensure(read("steam")?.contains("Steamworks SDK"), "the Steam build's notices lack Valve")?;
    ensure(!read("server")?.contains("sdl3"), "the server was built with SDL")
}

/// The workspace's own, unless `ENGINE_DEBUG_SHOOTER` names one that is already built.
fn debug_shooter() -> Result<PathBuf> {
    if let Some(program) = std::env::var_os("ENGINE_DEBUG_SHOOTER") {
        return Ok(std::path::absolute(program)?);
    }
    shell::run(&mut cargo("build --package shooter --bin shooter"))?;
    Ok(Workspace::read("Cargo.toml")?.target_dir().join("debug/shooter"))
}

//! `cargo xtask play`.

use crate::shell::{self, Workspace, cargo, root};
use crate::{Result, display, install};

pub(crate) fn run(game: &str, flags: &[&str]) -> Result {
    let folder = root().join("games").join(game);
    if !folder.join("Cargo.toml").exists() {
        let games = std::fs::read_dir(root().join("games"))?.flatten();
        let mut names: Vec<String> =
            games.map(|game| game.file_name().to_string_lossy().into()).collect();
        names.sort();
        return Err(
            format!("there is no game `{game}`; choose one of: {}", names.join(", ")).into()
        );
    }
    install::packages(&[install::CLIENT])?;
    let mut command = cargo(&format!("run --release --package {game} --bin {game} --"));
    // Paths among the flags are the caller's.
    command.current_dir(std::env::current_dir()?).args(flags);
    if display::exists() || flags.contains(&"--headless") || flags.contains(&"--help") {
        return shell::run(&mut command);
    }

    eprintln!("There is no display, so the game's demo plays off screen.");
    let picture = Workspace::read("Cargo.toml")?.target_dir().join(format!("{game}.png"));
    command.arg("--headless");
    if !flags.contains(&"--input") && !flags.contains(&"--replay") {
        command.arg("--input").arg(folder.join("data/demo.yaml"));
    }
    for (flag, value) in [("--ticks", "900".as_ref()), ("--screenshot", picture.as_os_str())] {
        let ends_by_itself = flag == "--ticks" && flags.contains(&"--replay");
        if !flags.contains(&flag) && !ends_by_itself {
            command.arg(flag).arg(value);
        }
    }
    shell::run(&mut command)?;
    if !flags.contains(&"--screenshot") {
        eprintln!("Its last frame is in {}", picture.display());
    }
    Ok(())
}

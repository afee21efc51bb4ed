//! `cargo engine package`: builds a release, and makes a folder and an archive for players.

mod archive;
mod build;
mod contents;
mod depot;
mod folder;
mod notices;
mod platform;
mod progress;
mod project;
mod windows;

use std::path::Path;
use std::process;

use clap::{Arg, ArgAction, ArgMatches, Command};
use engine::core::{Error, Result};

use self::archive::Archive;
use self::build::Build;
use self::contents::Item;
use self::depot::Depot;
use self::folder::Folder;
use self::platform::Platform;
use self::project::Project;
use crate::console::{self, counted};

/// Stands in all that this command makes, which is all that it will ever replace.
const SIGNATURE: &str = "Made by cargo engine package";

pub(crate) fn command() -> Command {
    let value = |name: &'static str, value: &'static str, help: &'static str| {
        Arg::new(name).long(name).value_name(value).help(help)
    };
    let switch = |name: &'static str, help: &'static str| {
        Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
    };
    Command::new("package").about("Build a release, and make a folder and an archive to ship").args(
        [
            console::path_argument("output", "The folder to make; the archive goes beside it")
                .required(false)
                .short('o')
                .long("output")
                .value_name("DIR"),
            switch("server", "Ship the program NAME-server alone, built with no default features"),
            switch("steam", "Build for Steam, and write its depot scripts")
                .conflicts_with("server"),
            value("target", "TRIPLE", "The system to build for, such as x86_64-pc-windows-gnu"),
            value("package", "NAME", "The game, in a workspace of several").short('p'),
            value("bin", "NAME", "The program, if the game has several"),
            value("features", "LIST", "More Cargo features, with commas between").short('F'),
        ],
    )
}

pub(crate) fn run(matches: &ArgMatches) -> Result {
    let (is_server, is_steam) = (matches.get_flag("server"), matches.get_flag("steam"));
    let project = Project::find(console::text(matches, "package"))?;
    let platform = Platform::new(console::text(matches, "target"))?;
    let program = project.program(console::text(matches, "bin"), is_server)?;
    let mut features = program.required_features.clone();
    features.extend(console::text(matches, "features").map(String::from));
    features.extend(is_steam.then(|| project.steam_feature()).transpose()?.map(String::from));
    let build = Build {
        project: &project,
        platform: &platform,
        program: &program.name,
        features,
        is_server,
    };

    // Whatever can be refused is refused before the long build.
    let folder = Folder::new(&match console::path(matches, "output") {
        given if !given.as_os_str().is_empty() => given.to_path_buf(),
        _ => {
            let store = if is_steam { "-steam" } else { "" };
            project.folder.join("dist").join(format!(
                "{}-{}{store}",
                program.name,
                platform.label()
            ))
        }
    })?;
    let mut items = contents::of(&project, &platform, folder.path())?;
    folder.check(&items)?;
    if is_steam {
        folder.check_for_depot()?;
    }
    let archive = Archive::beside(folder.path(), &platform)?;
    let depot = is_steam.then(|| Depot::beside(folder.path(), &project, &platform)).transpose()?;

    progress::step(1, format_args!("Building {} for {}", program.name, platform.triple));
    let built = build.run()?;
    progress::step(2, "Gathering licence notices");
    let notices = notices::gather(&build, &built)?;
    items.push(Item::text("THIRD-PARTY-NOTICES.txt", notices));
    for binary in std::iter::once(&built.program).chain(&built.libraries) {
        items.push(Item::binary(binary));
    }
    contents::check_names(&items, &platform)?;
    progress::step(3, format_args!("Copying {}", counted(items.len(), "file")));
    folder.fill(&items)?;
    progress::step(4, "Making the archive");
    archive.write(folder.path(), &items)?;

    let script = depot.map(|depot| depot.write()).transpose()?;
    let made = [Some(folder.path()), Some(archive.path()), script.as_deref()];
    console::write_lines(made.into_iter().flatten().map(Path::display))
}

/// The cargo that started this tool, if one did.
fn cargo(subcommand: &str) -> process::Command {
    let mut cargo = process::Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.arg(subcommand);
    // Under `cargo run` these describe this tool, and would make build scripts run again.
    let inherited = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    for name in
        inherited.filter(|it| it.starts_with("CARGO_PKG_") || it.starts_with("CARGO_MANIFEST_"))
    {
        cargo.env_remove(name);
    }
    cargo
}

/// What a program prints, or else its complaint.
fn output(command: &mut process::Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().map_err(|error| {
        Error::msg(format!("cannot start `{program}`: {error}; is it installed, and on the PATH?"))
    })?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
        false => {
            let complaint = String::from_utf8_lossy(&output.stderr);
            Err(Error::msg(complaint.trim().trim_start_matches("error: ")))
        }
    }
}

/// For `map_err`: says which file could not be read or written.
fn failed<E: std::fmt::Display>(verb: &str, path: &Path) -> impl FnOnce(E) -> Error {
    move |error| Error::msg(format!("cannot {verb} {}: {error}", path.display()))
}

fn not_ours(path: &Path) -> Error {
    Error::msg(format!(
        "{} is in the way, and was not made by this command; move it, or choose another place with -o",
        path.display()
    ))
}

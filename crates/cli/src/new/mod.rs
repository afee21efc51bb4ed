//! `cargo engine new`: starts a game from a template.

mod emblem;
mod name;
mod source;
mod templates;

use std::fs;
use std::path::Path;

use clap::{Arg, ArgMatches, Command};
use engine::core::{Error, Result};

pub(crate) use self::emblem::emblem;
use self::source::EngineSource;
use crate::console;

pub(crate) fn command() -> Command {
    Command::new("new").about("Start a game").args([
        console::path_argument("NAME", "The new folder, whose name is also the program's"),
        Arg::new("template")
            .long("template")
            .value_name("TEMPLATE")
            .value_parser(templates::NAMES)
            .default_value(templates::NAMES[0])
            .help("What to start from"),
        Arg::new("engine")
            .long("engine")
            .value_name("GIT_URL|PATH")
            .help("The engine to depend on; by default the one that this tool came from"),
    ])
}

pub(crate) fn run(matches: &ArgMatches) -> Result {
    let folder = console::path(matches, "NAME");
    let name = name::of(folder)?;
    let existed = check_vacant(folder)?;
    let engine = match console::text(matches, "engine") {
        Some(given) => EngineSource::parse(given)?,
        None => EngineSource::of_this_tool()?,
    };
    let template = console::text(matches, "template").unwrap_or_default();
    let mut files = templates::fill(template, name, &engine.dependency());
    files.push(("icon.png", emblem(name).encode_png()?));
    // Cargo keeps what it needs of this: the versions that the engine was tested with.
    files.extend(engine.lock_file().map(|lock| ("Cargo.lock", lock)));

    if let Err(error) = files.iter().try_for_each(|(path, bytes)| write(&folder.join(path), bytes))
    {
        if !existed {
            let _ = fs::remove_dir_all(folder);
        }
        return Err(error);
    }
    let folder = folder.display().to_string();
    let quote = if folder.contains(' ') { "\"" } else { "" };
    console::write_lines([
        format!("Made {name} from the {template} template. To play it:"),
        format!("  cd {quote}{folder}{quote}"),
        "  cargo run".into(),
        "The first build takes several minutes. README.md lists the system packages that it needs."
            .into(),
    ])
}

/// Whether the folder exists. It may, if it is empty or a fresh git repository.
fn check_vacant(folder: &Path) -> Result<bool> {
    if folder.symlink_metadata().is_err() {
        return Ok(false);
    }
    let only_git = |entries: fs::ReadDir| entries.flatten().all(|it| it.file_name() == ".git");
    match fs::read_dir(folder).is_ok_and(only_git) {
        true => Ok(true),
        false => Err(Error::msg(format!(
            "{} already exists, and is not an empty folder; choose another name",
            folder.display()
        ))),
    }
}

fn write(file: &Path, bytes: &[u8]) -> Result {
    let written =
        file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(file, bytes));
    written.map_err(|error| Error::msg(format!("cannot write {}: {error}", file.display())))
}

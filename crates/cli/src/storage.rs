//! `cargo engine storage`: looks into and edits saves.

use std::time::UNIX_EPOCH;

use clap::{Arg, ArgAction, ArgMatches, Command};
use engine::core::{Error, Result, codec::decode_text, nearest};
use engine::storage::{Storage, StorageEntry, StorageKey, StoragePath};

use crate::console::{self, counted};

pub(crate) fn command() -> Command {
    let path = || Arg::new("PATH").required(true).help("The object, as a/b/c or by its UUID");
    let long = Arg::new("long").long("long").short('l').action(ArgAction::SetTrue);
    Command::new("storage")
        .about("Look into and edit saves")
        .arg(console::path_argument("DIR", "The storage folder"))
        .subcommand_required(true)
        .subcommands([
            Command::new("list")
                .about("Print the path of every object")
                .arg(Arg::new("PATH").help("Only below this folder, or matching this glob"))
                .arg(
                    long.help(
                        "Add the size in bytes, the Unix time and the UUID, with tabs between",
                    ),
                ),
            Command::new("get").about("Print an object").arg(path()),
            Command::new("put").about("Store the YAML on standard input").arg(path()),
            Command::new("delete").about("Delete an object").arg(path()),
            Command::new("verify").about("Read everything, and report what is damaged"),
        ])
}

pub(crate) fn run(matches: &ArgMatches) -> Result {
    let dir = console::path(matches, "DIR");
    let Some((action, matches)) = matches.subcommand() else { return Ok(()) };
    let path = || console::text(matches, "PATH").unwrap_or_default();
    if action == "put" {
        // Read first, so that bad input leaves no new folder behind.
        let yaml = read_value()?;
        let storage = Storage::open(dir)?;
        let path = find(&storage, path())?
            .map_or_else(|| parse_path(path()), |entry| entry.path().clone());
        storage.store_yaml(path, yaml.as_bytes())?;
        return Ok(());
    }
    let storage = Storage::open_existing(dir)?;
    match action {
        "list" => list(&storage, path(), matches.get_flag("long")),
        "get" => match storage.load_bytes(key(&storage, path())?)? {
            Some(bytes) => console::write(&bytes),
            None => Err(not_found(&storage, path())),
        },
        "delete" => match storage.delete(key(&storage, path())?)? {
            true => Ok(()),
            false => Err(not_found(&storage, path())),
        },
        _ => verify(&storage),
    }
}

fn read_value() -> Result<String> {
    let bytes = console::read_input()?;
    engine::core::codec::Node::parse(&bytes, "standard input")?;
    match decode_text(&bytes, "standard input")? {
        // A command that failed further up a pipe must not wipe a save.
        text if text.trim().is_empty() => {
            Err(Error::msg("standard input is empty; nothing was stored"))
        }
        text => Ok(text.into_owned()),
    }
}

fn parse_path(text: &str) -> StoragePath {
    let Ok(path) = text.parse();
    path
}

/// A path that looks like a UUID is still a path, unless an object has that UUID.
fn key(storage: &Storage, text: &str) -> Result<StorageKey> {
    Ok(match text.parse().ok().map(StorageKey::Id) {
        Some(id) if storage.exists(id.clone())? => id,
        _ => parse_path(text).into(),
    })
}

fn find(storage: &Storage, text: &str) -> Result<Option<StorageEntry>> {
    match key(storage, text)? {
        id @ StorageKey::Id(_) => Ok(storage.entry(id)?),
        _ => Ok(None),
    }
}

fn not_found(storage: &Storage, path: &str) -> Error {
    let all = storage.list_all("").unwrap_or_default();
    let paths: Vec<String> = all.iter().map(|entry| entry.path().to_string()).collect();
    let advice = match nearest(path, paths.iter().map(String::as_str)) {
        Some(near) => format!("did you mean `{near}`?"),
        None => "`list` shows what there is".to_owned(),
    };
    Error::msg(format!("nothing is stored at `{path}`; {advice}"))
}

fn list(storage: &Storage, filter: &str, is_long: bool) -> Result {
    let mut entries = storage.list_all(parse_path(filter))?;
    if entries.is_empty() && !filter.is_empty() {
        entries = storage.search(filter)?;
    }
    console::write_lines(entries.iter().map(|entry| {
        let time = entry.modified().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        match is_long {
            true => format!("{}\t{}\t{time}\t{}", entry.path(), entry.size(), entry.id()),
            false => entry.path().to_string(),
        }
    }))
}

fn verify(storage: &Storage) -> Result {
    let report = storage.verify()?;
    console::write_lines(report.problems())?;
    for file in report.set_aside() {
        console::note(format_args!(
            "note: {} was replaced and kept; it can be deleted",
            file.display()
        ));
    }
    let objects = counted(report.checked(), "object");
    match report.problems().len() {
        0 => console::write_lines([format!("{objects}, all whole")]),
        count => Err(Error::msg(format!("{} among {objects}", counted(count, "problem")))),
    }
}

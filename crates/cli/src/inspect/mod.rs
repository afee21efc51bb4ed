//! `cargo engine inspect`: reads an asset with the engine's own loader, and prints JSON.

mod config;
mod media;

use std::path::Path;

use clap::{Arg, ArgMatches, Command};
use engine::core::{
    Error, Result,
    codec::{Node, same_name},
    nearest,
};
use engine::i18n::TranslationFile;
use engine::input::Script;
use engine::sandbox::ModPackage;
use serde_json::{Value, json, to_value};

pub(crate) use self::config::Stock;
use crate::{console, map};

/// A kind of file, and how to recognise and read it.
struct Kind {
    name: &'static str,
    extensions: &'static [&'static str],
    /// Top-level keys that mark a YAML file as this kind.
    keys: &'static [&'static str],
    read: fn(&Path) -> Result<Value>,
}

/// The first that fits is taken.
const KINDS: &[Kind] = &[
    Kind { name: "image", extensions: &["png", "jpg", "jpeg"], keys: &[], read: media::image },
    Kind {
        name: "sound",
        extensions: &["ogg", "oga", "opus", "wav"],
        keys: &[],
        read: media::sound,
    },
    Kind {
        name: "map",
        extensions: &["tmx", "tmj", "ldtk", "ldtkl"],
        keys: &[],
        read: map::inspect,
    },
    Kind {
        name: "sheet",
        extensions: &["aseprite", "ase", "json"],
        keys: &["cell"],
        read: media::sheet,
    },
    Kind {
        name: "translations",
        extensions: &[],
        keys: &["languages", "languagesInfo"],
        read: |path| Ok(to_value(TranslationFile::open(path)?)?),
    },
    Kind {
        name: "script",
        extensions: &[],
        keys: &["events"],
        read: |path| Ok(to_value(Script::open(path)?)?),
    },
    Kind {
        name: "scene",
        extensions: &[],
        keys: &["entities", "prefabs", "extends", "modules", "include", "map"],
        read: |path| Ok(to_value(engine::scene::describe_file(path)?)?),
    },
    Kind { name: "effect", extensions: &[], keys: &[], read: media::effect },
    Kind { name: "theme", extensions: &[], keys: &[], read: media::theme },
    Kind { name: "mod", extensions: &["zip"], keys: &[], read: mod_package },
    Kind { name: "config", extensions: &[], keys: &[], read: config::read },
    Kind { name: "yaml", extensions: &[], keys: &[], read: |path| Ok(parse(path)?.read()?) },
];

pub(crate) fn command() -> Command {
    let kinds = Arg::new("as")
        .long("as")
        .value_name("KIND")
        .value_parser(KINDS.iter().map(|kind| kind.name).collect::<Vec<_>>());
    Command::new("inspect")
        .about("Read an asset with the engine's own loader, and print it as JSON")
        .arg(console::path_argument("FILE", "An image, sound, sprite sheet, map, or YAML file"))
        .arg(kinds.help("What the file is, where its name and keys do not tell"))
}

pub(crate) fn run(matches: &ArgMatches) -> Result {
    let path = console::path(matches, "FILE");
    if std::fs::metadata(path)
        .map_err(|error| Error::msg(format!("cannot read {}: {error}", path.display())))?
        .is_dir()
    {
        return Err(Error::msg(format!("{} is a folder; give one file", path.display())));
    }
    let name = console::text(matches, "as").map_or_else(|| recognise(path), Ok)?;
    let kind = KINDS
        .iter()
        .find(|kind| kind.name == name)
        .ok_or_else(|| Error::msg(format!("unknown kind `{name}`")))?;
    console::write_lines([serde_json::to_string_pretty(&(kind.read)(path)?)?])
}

fn mod_package(path: &Path) -> Result<Value> {
    let is_archive = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"));
    let path = std::path::absolute(path)?;
    let package = ModPackage::open(path.parent().filter(|_| !is_archive).unwrap_or(&path))?;
    let (imports, exports, data) =
        (package.imports(), package.exports(), package.data().list_all("")?);
    Ok(
        json!({"manifest": package.manifest(), "imports": imports, "exports": exports, "data": data}),
    )
}

fn parse(path: &Path) -> Result<Node> {
    Ok(Node::parse(&console::read_file(path)?, &path.display().to_string())?)
}

fn recognise(path: &Path) -> Result<&'static str> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if extension == "json" && map::is_map(path) {
        return Ok("map");
    }
    if let Some(kind) = KINDS.iter().find(|kind| kind.extensions.contains(&&*extension)) {
        return Ok(kind.name);
    }
    if !matches!(&*extension, "yaml" | "yml") {
        let known: Vec<_> = KINDS.iter().flat_map(|kind| kind.extensions).copied().collect();
        let known = known.join(", ");
        return Err(Error::msg(format!(
            "{}: unknown kind of file; expected {known} or yaml, or say which with --as",
            path.display()
        )));
    }
    let root = parse(path)?;
    let keys: Vec<&str> =
        root.as_map().unwrap_or_default().iter().filter_map(|(key, _)| key.as_str()).collect();
    let marked = |is_mark: fn(&str, &str) -> bool| {
        KINDS
            .iter()
            .find(|kind| kind.keys.iter().any(|mark| keys.iter().any(|key| is_mark(key, mark))))
            .map(|kind| kind.name)
    };
    // A misspelt mark should get its loader's error, not pass as plain data.
    let is_misspelt = |key: &str, mark: &str| mark.len() > 5 && nearest(key, [mark]).is_some();
    let is_in = |name: &str| path.parent().is_some_and(|folder| folder.ends_with(name));
    let has_version = keys.iter().any(|key| same_name(key, "version"));
    Ok(match marked(same_name) {
        _ if path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("mod")) => "mod",
        _ if is_in("themes") => "theme",
        _ if is_language_file(path) => "translations",
        Some(name) => name,
        None if is_in("scenes") => "scene",
        None if is_in("effects") && has_version => "effect",
        None if root
            .as_list()
            .and_then(<[_]>::first)
            .is_some_and(|first| first.get("tick").is_some()) =>
        {
            "script"
        }
        None if root.is_null() => return Err(Error::msg(format!("{} is empty", path.display()))),
        None if is_config(&keys)? => "config",
        None => marked(is_misspelt).unwrap_or_else(|| {
            console::note(
                "note: this is none of the engine's formats, so it is shown as plain data",
            );
            "yaml"
        }),
    })
}

fn is_config(keys: &[&str]) -> Result<bool> {
    let stock = Stock::read()?;
    Ok(keys.iter().any(|key| stock.is_section(key)))
}

/// Any file in a folder `i18n`, or one named like `de.yaml` or `pt-BR.yaml`.
fn is_language_file(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let (language, rest) = stem.split_once(['-', '_']).unwrap_or((&stem, ""));
    let is_code = language.len() == 2
        && language.bytes().all(|letter| letter.is_ascii_lowercase())
        && !matches!(language, "ai" | "fx" | "ui")
        && (rest.is_empty() || rest.starts_with(|c: char| c.is_ascii_uppercase()));
    is_code || path.parent().is_some_and(|folder| folder.ends_with("i18n"))
}

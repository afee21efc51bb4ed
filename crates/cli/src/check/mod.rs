//! `cargo engine check`: loads all of a game's data, and lists every fault with its file and line.

mod catalog;
mod code;
mod findings;
mod load;
mod maps;
mod mend;
mod names;
mod paths;
mod project;
mod scenes;
mod scratch;
mod settings;
mod source;
mod texts;
mod trail;
mod walk;

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command};
use engine::audio::Music;
use engine::core::{Error, Result};
use engine::input::Script;
use engine::render::{Shader, text::Font};
use engine::resource::Resources;
use engine::scene::ParticleEffect;
use engine::sprite::SpriteSheet;
use engine::ui::Theme;

use self::catalog::{Catalog, Kind};
use self::findings::{Findings, Level};
use self::load::Loader;
use self::names::{Names, Sort};
use self::project::Project;
pub(crate) use self::project::named_data;
use crate::console::{self, counted};

pub(crate) fn command() -> Command {
    let help = "The game's folder, or its data [default: the game around the working folder]";
    let data = console::path_argument("DATA", "The data folder or zip, if it is not `data`");
    let strict = Arg::new("strict").long("strict").action(ArgAction::SetTrue);
    Command::new("check")
        .about("Load all of a game's data, and list every fault with its file and line")
        .arg(console::path_argument("FOLDER", help).required(false))
        .arg(data.required(false).long("data"))
        .arg(strict.help("Fail on warnings too"))
}

pub(crate) fn run(matches: &ArgMatches) -> Result {
    let given = |name| matches.get_one::<PathBuf>(name).map(PathBuf::as_path);
    let (mut findings, mut files) = (Findings::default(), 0);
    for project in Project::find(given("FOLDER"), given("DATA"))? {
        files += check_project(&project, &mut findings)?;
    }
    console::write_lines(findings.iter())?;
    let (errors, warnings) = (findings.count(Level::Error), findings.count(Level::Warning));
    let files = counted(files, "file");
    let summary = match (errors, warnings) {
        (0, 0) => format!("{files}, no problems"),
        _ => {
            format!("{} and {} in {files}", counted(errors, "error"), counted(warnings, "warning"))
        }
    };
    if errors > 0 || warnings > 0 && matches.get_flag("strict") {
        return Err(Error::msg(summary));
    }
    console::write_lines([summary])
}

/// Gives the number of files that were looked at.
fn check_project(project: &Project, findings: &mut Findings) -> Result<usize> {
    let catalog = Catalog::read(project, project.files()?, &project.data, None)?;
    let names = Names::of(project, &catalog, None)?;
    check_data(&catalog, &names, findings)?;
    settings::check(project, &catalog, &names, findings)?;
    code::check(project, &catalog, &names, findings);
    let mut count = catalog.own().count() + project.source.files;
    for location in project.mods() {
        count += check_mod(project, (&catalog.files, &names), &location, findings)?;
    }
    Ok(count)
}

/// A mod's data is checked as the game sees it: laid over its own.
fn check_mod(
    project: &Project,
    (game, names): (&Resources, &Names),
    location: &Path,
    findings: &mut Findings,
) -> Result<usize> {
    let package = match engine::sandbox::ModPackage::open(location) {
        Ok(package) => package,
        Err(error) => {
            findings.add_told(location, &error.to_string());
            return Ok(1);
        }
    };
    // As a plain layer, its files have the names in errors that the game's own have.
    let copy = scratch::Scratch::new()?;
    for path in package.data().list_all("")? {
        mend::write_copy(&copy, &path, &package.data().read(&path)?)?;
    }
    let (merged, root) = (game.clone().with_layer(copy.path())?, location.join("data"));
    let catalog = Catalog::read(project, merged, &root, Some(package.data()))?;
    check_data(&catalog, &Names::of(project, &catalog, Some(names))?, findings)?;
    Ok(catalog.own().count() + 1)
}

fn check_data(catalog: &Catalog, names: &Names, findings: &mut Findings) -> Result {
    let mut loader = Loader::new(catalog, findings)?;
    paths::check(&mut loader);
    // What is referred to comes first, so that its fault is told once, and where it is.
    let mut files: Vec<(&str, Kind)> = catalog.own().collect();
    files.sort_by_key(|(_, kind)| *kind);
    for (path, kind) in files {
        match kind {
            Kind::Image => loader.image(path),
            Kind::Sound => drop(loader.asset::<Music>(path)),
            Kind::Font => drop(loader.asset::<Font>(path)),
            Kind::Shader => drop(loader.asset::<Shader>(path)),
            Kind::Sheet => drop(loader.asset::<SpriteSheet>(path)),
            Kind::Effect => drop(loader.asset::<ParticleEffect>(path)),
            Kind::Theme => drop(loader.asset::<Theme>(path)),
            Kind::Map => maps::check(&mut loader, path),
            Kind::Script => check_script(&mut loader, names, path),
            Kind::Yaml => loader.syntax(path),
            Kind::Translations | Kind::Scene | Kind::Other => {}
        }
    }
    texts::check(&mut loader);
    scenes::check(&mut loader, names);
    Ok(())
}

fn check_script(loader: &mut Loader, names: &Names, path: &str) {
    loader.load(path, |assets| Ok(Script::parse(&assets.resources().read(path)?, path)?));
    let catalog = loader.catalog;
    let events = catalog.yaml(path).and_then(|root| walk::field(root, "events"));
    let actions = walk::many(events).iter().flat_map(|it| walk::many(walk::field(it, "action")));
    for action in actions {
        loader.name(names, Sort::Action, action);
    }
}

//! Finding a game: its folder, its data, its code and its configuration.

use std::path::{Path, PathBuf};

use engine::core::{Error, Result, codec::Node, codec::same_name};
use engine::resource::Resources;

use super::source::{Source, Use};
use super::walk;

pub(super) const CONFIG: &str = "config.yaml";

pub(super) struct Project {
    /// The folder that holds `Cargo.toml`, or a packaged game.
    pub(super) home: PathBuf,
    /// A folder or a zip archive. A game need not have one.
    pub(super) data: PathBuf,
    pub(super) source: Source,
    config: Option<Node>,
}

/// A configuration value, from `config.yaml` or from `App::set`.
pub(super) struct Setting {
    pub(super) value: String,
    pub(super) file: PathBuf,
    pub(super) line: Option<u32>,
}

impl Project {
    /// The game at or around a folder; in a workspace that is no game itself, all of its games.
    pub(super) fn find(folder: Option<&Path>, data: Option<&Path>) -> Result<Vec<Self>> {
        let start = std::path::absolute(folder.unwrap_or(Path::new(".")))?;
        let data = data.map(std::path::absolute).transpose()?;
        for place in [&start].into_iter().chain(&data) {
            std::fs::metadata(place)
                .map_err(|error| Error::msg(format!("cannot read {}: {error}", place.display())))?;
        }
        if start.is_file() && !is_named(&start, "zip") {
            let advice = "give a game's folder, or use `cargo engine inspect`";
            return Err(Error::msg(format!("{} is a file; {advice}", start.display())));
        }
        let is_home = |folder: &&Path| is_package(folder) || data_in(folder).is_some();
        let home = match folder {
            None => start.ancestors().find(is_home).unwrap_or(&start),
            Some(_) if is_home(&&*start) || data.is_some() => &start,
            Some(_) => {
                // A folder of data. Only its own package's code has a say in it.
                let is_its_home = |parent: &&Path| data_in(parent).is_some_and(|it| it == start);
                let home = start.parent().filter(is_its_home).unwrap_or(&start);
                return Ok(vec![Self::at(home, Some(start.clone()))]);
            }
        };
        let project = Self::at(home, data);
        if project.data.exists() || project.source.files > 0 {
            return Ok(vec![project]);
        }
        let members = subfolders(home).into_iter().flat_map(|it| [subfolders(&it), vec![it]]);
        let games = members.flatten().filter(|it| is_package(it) && data_in(it).is_some());
        let games: Vec<Self> = games.map(|game| Self::at(&game, None)).collect();
        if games.is_empty() {
            return Err(Error::msg(format!(
                "there is no game in or around {}; run this beside its Cargo.toml, or give the \
                 folder of its data",
                start.display()
            )));
        }
        Ok(games)
    }

    fn at(home: &Path, data: Option<PathBuf>) -> Self {
        let config = std::fs::read(home.join(CONFIG)).ok();
        let config = config.and_then(|bytes| Node::parse(&bytes, CONFIG).ok());
        let (source, usual) = (Source::of(home), data_in(home).unwrap_or(home.join("data")));
        let mut project = Self { home: home.to_owned(), data: usual, source, config };
        let named = project.settings("resource.dir").pop().map(|dir| home.join(dir.value));
        project.data = data.or(named.filter(|dir| dir.exists())).unwrap_or(project.data);
        project
    }

    /// The game's files, with its configured layers.
    pub(super) fn files(&self) -> Result<Resources> {
        let layers = self.settings("resource.layers").into_iter();
        let layers = layers.map(|layer| self.home.join(layer.value));
        let mut places = [self.data.clone()].into_iter().chain(layers).filter(|it| it.exists());
        Ok(places.try_fold(Resources::new(), Resources::with_layer)?)
    }

    pub(super) fn mods(&self) -> Vec<PathBuf> {
        let has_its_own_folder = self.home != self.data;
        let found = || engine::sandbox::ModPackage::find(self.home.join("mods"));
        if has_its_own_folder { found() } else { Vec::new() }
    }

    /// Every value that is given for a dotted key, or below it. The last one wins in a game.
    pub(super) fn settings(&self, key: &str) -> Vec<Setting> {
        let is_it = |given: &str| {
            let mut parts = given.split('.');
            key.split('.').all(|part| parts.next().is_some_and(|it| same_name(it, part)))
        };
        let mut found = Vec::new();
        for call in &self.source.calls {
            if matches!(&call.what, Use::Setting(given) if is_it(given)) {
                let (value, file) = (call.text.clone(), call.file.clone());
                found.push(Setting { value, file, line: Some(call.line) });
            }
        }
        walk::each(self.config.as_ref().unwrap_or(&Node::default()), &mut |spot| {
            if let Some(value) = walk::text(spot.value).filter(|_| is_it(&spot.route.join("."))) {
                let (file, line) = (self.home.join(CONFIG), walk::line(spot.value));
                found.push(Setting { value: value.to_owned(), file, line });
            }
        });
        found
    }
}

/// The folders and archives that a game's code or configuration names for its data, as written.
pub(crate) fn named_data(home: &Path) -> Vec<String> {
    let project = Project::at(home, None);
    let dir = project.settings("resource.dir").pop();
    dir.into_iter().chain(project.settings("resource.layers")).map(|it| it.value).collect()
}

fn is_package(folder: &Path) -> bool {
    folder.join("Cargo.toml").is_file()
}

fn data_in(folder: &Path) -> Option<PathBuf> {
    ["data", "data.zip"].into_iter().map(|name| folder.join(name)).find(|data| data.exists())
}

pub(super) fn is_named(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
}

/// Sorted, and without links, hidden folders and cargo's output.
pub(super) fn subfolders(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let wanted = entries.filter(|entry| {
        let name = entry.file_name();
        entry.file_type().is_ok_and(|kind| kind.is_dir())
            && name != "target"
            && !name.as_encoded_bytes().starts_with(b".")
    });
    let mut found: Vec<PathBuf> = wanted.map(|entry| entry.path()).collect();
    found.sort();
    found
}

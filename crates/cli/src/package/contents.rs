//! Which files go into a package.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use engine::core::{Error, Result};

use super::failed;
use super::platform::{Platform, System};
use super::project::Project;

/// What the engine looks for beside a program.
const STOCK: [&str; 4] = ["data", "data.zip", "mods", "config.yaml"];

pub(super) struct Item {
    /// In the package, with `/` between its parts.
    pub(super) path: String,
    pub(super) content: Content,
    pub(super) is_executable: bool,
}

pub(super) enum Content {
    File(PathBuf),
    Text(String),
}

impl Item {
    pub(super) fn text(path: &str, text: String) -> Self {
        Self { path: path.into(), content: Content::Text(text), is_executable: false }
    }

    pub(super) fn binary(file: &Path) -> Self {
        let path = file.file_name().unwrap_or_default().to_string_lossy().into();
        Self { path, content: Content::File(file.into()), is_executable: true }
    }

    pub(super) fn mode(&self) -> u32 {
        if self.is_executable { 0o755 } else { 0o644 }
    }
}

/// The game's own files, for a package that is to be made in `output`.
pub(super) fn of(project: &Project, platform: &Platform, output: &Path) -> Result<Vec<Item>> {
    let mut walk = Walk { output, above: Vec::new(), files: BTreeMap::new() };
    for name in STOCK.into_iter().filter(|name| project.folder.join(name).exists()) {
        walk.add(&project.folder.join(name), name.into())?;
    }
    for given in crate::check::named_data(&project.folder) {
        let path = tidy(&given);
        if !is_below(&path) {
            return Err(Error::msg(format!(
                "the game reads its data from `{given}`, which would not be in the package; \
                 name a folder beside its Cargo.toml instead, which may be a link"
            )));
        }
        let added = walk.add(&project.folder.join(&path), path);
        added.map_err(|error| error.context(format!("the game reads its data from `{given}`")))?;
    }
    for given in &project.settings.include {
        let given = &*tidy(given);
        let source = project.folder.join(given);
        // What lies outside the game's folder goes in by its last name.
        let path = match is_below(given) {
            true => given.into(),
            false => source.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        };
        let added = match is_below(&path) {
            true => walk.add(&source, path),
            false => Err(Error::msg("name a file or a folder")),
        };
        let manifest = project.package.manifest_path.display();
        added.map_err(|error| error.context(format!("{manifest} includes `{given}`")))?;
    }
    let item = |(path, file): (String, PathBuf)| Item {
        path,
        is_executable: is_executable(&file),
        content: Content::File(file),
    };
    let items: Vec<Item> = walk.files.into_iter().map(item).collect();
    check_names(&items, platform)?;
    Ok(items)
}

fn tidy(path: &str) -> String {
    path.replace('\\', "/").trim_start_matches("./").trim_end_matches('/').into()
}

/// Whether a path stays inside the folder that it counts from.
pub(super) fn is_below(path: &str) -> bool {
    !path.is_empty()
        && Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}

/// Scripts that a game includes keep their right to run.
fn is_executable(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "sh" || extension == "command")
}

struct Walk<'a> {
    output: &'a Path,
    above: Vec<PathBuf>,
    files: BTreeMap<String, PathBuf>,
}

impl Walk<'_> {
    /// Links are followed, so that the package stands alone.
    fn add(&mut self, source: &Path, path: String) -> Result {
        let real = source.canonicalize().map_err(failed("read", source))?;
        let refuse = |why: &str| Err(Error::msg(format!("{} {why}", source.display())));
        if self.output.starts_with(&real) || real.starts_with(self.output) {
            return refuse("is to be packaged, and overlaps the output; choose another with -o");
        } else if self.above.contains(&real) {
            return refuse("is a link to a folder that it is in; remove it");
        } else if real.is_file() {
            self.files.insert(path, real);
            return Ok(());
        }
        self.above.push(real);
        for entry in fs::read_dir(source).map_err(failed("read", source))? {
            let entry = entry.map_err(failed("read", source))?;
            match entry.file_name().to_str().filter(|name| !name.contains(char::is_control)) {
                Some(name) if is_litter(name) => {}
                Some(name) => self.add(&entry.path(), format!("{path}/{name}"))?,
                None => return refuse("holds a file whose name is not plain text; rename it"),
            }
        }
        self.above.pop();
        Ok(())
    }
}

/// What editors and file managers leave behind.
fn is_litter(name: &str) -> bool {
    let is_thumbnails = ["Thumbs.db", "desktop.ini"].iter().any(|it| it.eq_ignore_ascii_case(name));
    name.starts_with('.') || name.ends_with('~') || is_thumbnails
}

/// Refuses names that the players' system cannot store, or tell apart.
pub(super) fn check_names(items: &[Item], platform: &Platform) -> Result {
    let mut seen = BTreeMap::new();
    for Item { path, .. } in items {
        let is_odd =
            path.contains(['<', '>', ':', '"', '\\', '|', '?', '*']) || path.ends_with(['.', ' ']);
        if is_odd && platform.system == System::Windows {
            return Err(Error::msg(format!("Windows allows no file named `{path}`; rename it")));
        }
        let key = if platform.system == System::Linux { path.clone() } else { path.to_lowercase() };
        if let Some(other) = seen.insert(key, path) {
            return Err(Error::msg(format!(
                "`{other}` and `{path}` would be one file on {}; rename one",
                platform.label()
            )));
        }
    }
    Ok(())
}

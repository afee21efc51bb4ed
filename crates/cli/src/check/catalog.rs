//! A game's files, and what each of them is. In doubt, a file is the game's own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use engine::core::codec::{Node, same_name};
use engine::core::{Result, nearest};
use engine::resource::{ResourceError, Resources};
use engine::scene::ParticleEffect;

use super::project::Project;
use super::walk::{entries, field, many};

/// In an order in which a file refers only to earlier kinds, or to its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Image,
    Sound,
    Font,
    Shader,
    Sheet,
    Effect,
    Theme,
    Map,
    Script,
    Translations,
    /// A scene, or a file of prefabs.
    Scene,
    /// The game's own data.
    Yaml,
    /// A part of a map, or a file that the engine does not read.
    Other,
}

const SCENE_KEYS: [&str; 6] = ["entities", "prefabs", "extends", "modules", "include", "map"];
const SHEET_KEYS: [&str; 7] = ["image", "cell", "margin", "spacing", "pivot", "fps", "animations"];
const INPUTS: [&str; 7] = ["action", "key", "mouse", "pad", "pointer", "left_stick", "wheel"];

pub(super) struct Catalog {
    pub(super) files: Resources,
    /// The path that stands for the game's translations.
    pub(super) texts: String,
    root: PathBuf,
    kinds: BTreeMap<String, Kind>,
    /// The files that lie at `root`, and not in another layer.
    own: BTreeSet<String>,
    /// The YAML files that parse.
    yaml: BTreeMap<String, Node>,
}

impl Catalog {
    /// `root` is where `own` lies, or else the lowest layer of `files`.
    pub(super) fn read(
        project: &Project,
        files: Resources,
        root: &Path,
        own: Option<&Resources>,
    ) -> Result<Self> {
        let visible = |files: &Resources| -> Result<BTreeSet<String>> {
            let is_hidden = |path: &String| path.split('/').any(|name| name.starts_with('.'));
            Ok(files.list_all("")?.into_iter().filter(|path| !is_hidden(path)).collect())
        };
        let paths = visible(&files)?;
        let own = match own {
            Some(own) => visible(own)?,
            None if root.exists() => visible(&Resources::open(root)?)?,
            None => BTreeSet::new(),
        };
        let parsed = paths.iter().filter(|path| is_yaml(path)).filter_map(|path| {
            Some((path.clone(), Node::parse(&files.read(path).ok()?, path).ok()?))
        });
        let yaml = parsed.collect();
        let texts = project.settings("i18n.path").pop().map(|path| path.value.replace('\\', "/"));
        let texts = texts.unwrap_or("i18n/i18n.yaml".to_owned());
        let mut catalog =
            Self { files, texts, root: root.to_owned(), kinds: BTreeMap::new(), own, yaml };
        let has_scenes = catalog.yaml.iter().any(|(path, root)| {
            path.starts_with("scenes/")
                && field(root, "version").is_some()
                && keys(root).any(|key| is_near(key, &SCENE_KEYS))
        });
        let effect = Node::from_value(&ParticleEffect::default())?;
        let effect_keys: Vec<&str> = keys(&effect).collect();
        let kinds =
            paths.iter().map(|it| (it.clone(), catalog.guess(it, has_scenes, &effect_keys)));
        catalog.kinds = kinds.collect();
        Ok(catalog)
    }

    /// One file that is not part of the data.
    pub(super) fn lone(folder: &Path, name: &str) -> Result<Self> {
        Ok(Self {
            files: Resources::open(folder)?,
            texts: String::new(),
            root: folder.to_owned(),
            kinds: [(name.to_owned(), Kind::Yaml)].into(),
            own: [name.to_owned()].into(),
            yaml: BTreeMap::new(),
        })
    }

    fn guess(&self, path: &str, has_scenes: bool, effect_keys: &[&str]) -> Kind {
        match &*extension(path) {
            "png" | "jpg" | "jpeg" => Kind::Image,
            "ogg" | "oga" | "wav" => Kind::Sound,
            "ttf" | "otf" | "ttc" => Kind::Font,
            "frag" | "glsl" => Kind::Shader,
            "aseprite" | "ase" => Kind::Sheet,
            "tmx" | "tmj" | "ldtk" => Kind::Map,
            "json" => json_kind(&self.files.text(path).unwrap_or_default()),
            "yaml" | "yml" if self.holds_texts(path) => Kind::Translations,
            "yaml" | "yml" if folder(path) == "themes" => Kind::Theme,
            "yaml" | "yml" => match self.yaml.get(path) {
                Some(root) => yaml_kind(path, root, has_scenes, effect_keys),
                None if has_scenes && path.starts_with("scenes/") => Kind::Scene,
                None => Kind::Yaml,
            },
            _ => Kind::Other,
        }
    }

    fn holds_texts(&self, path: &str) -> bool {
        let is_main = self.texts == "i18n/i18n.yaml" || self.texts.ends_with("/i18n/i18n.yaml");
        let home = if is_main { folder(&self.texts) } else { self.texts.trim_end_matches('/') };
        path == self.texts || folder(path) == home
    }

    /// The files to check.
    pub(super) fn own(&self) -> impl Iterator<Item = (&str, Kind)> {
        self.all().filter(|(path, _)| self.is_own(path))
    }

    pub(super) fn is_own(&self, path: &str) -> bool {
        self.own.contains(path)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = (&str, Kind)> {
        self.kinds.iter().map(|(path, kind)| (&**path, *kind))
    }

    pub(super) fn of_kind(&self, wanted: Kind) -> impl Iterator<Item = &str> {
        self.all().filter(move |(_, kind)| *kind == wanted).map(|(path, _)| path)
    }

    pub(super) fn kind(&self, path: &str) -> Option<Kind> {
        self.kinds.get(path).copied()
    }

    pub(super) fn yaml(&self, path: &str) -> Option<&Node> {
        self.yaml.get(path)
    }

    pub(super) fn location(&self, path: &str) -> PathBuf {
        self.root.join(path)
    }

    /// The file that was probably meant by a path that does not exist.
    pub(super) fn nearest(&self, path: &str) -> Option<String> {
        match self.files.read(path) {
            Err(ResourceError::NotFound { nearest, .. }) => nearest,
            _ => None,
        }
    }

    pub(super) fn not_found(&self, path: &str) -> String {
        let advice = match self.nearest(path) {
            Some(near) if near.to_lowercase() == path.to_lowercase() => {
                format!("; did you mean `{near}`? Letter case matters on every system.")
            }
            Some(near) => format!("; did you mean `{near}`?"),
            None => String::new(),
        };
        format!("`{path}` was not found{advice}")
    }
}

fn json_kind(text: &str) -> Kind {
    let has = |key: &str| text.contains(&format!("\"{key}\""));
    if has("tilewidth") && has("layers") || has("defs") && has("jsonVersion") {
        Kind::Map
    } else if has("frames") && has("frame") && has("w") && (has("meta") || has("textures")) {
        Kind::Sheet
    } else {
        Kind::Other
    }
}

fn yaml_kind(path: &str, root: &Node, has_scenes: bool, effect_keys: &[&str]) -> Kind {
    let has = |name: &str| keys(root).any(|key| is_near(key, &[name]));
    let fitting = |known: &[&str]| keys(root).filter(|key| is_near(key, known)).count();
    // A slip in one key must not make a file pass as the game's own.
    let mostly = |known: &[&str]| fitting(known) * 3 >= keys(root).count() * 2;
    let is_in = |names: &[&str]| folder(path).split('/').any(|folder| names.contains(&folder));
    let has_version = field(root, "version").is_some();
    let is_input = |event: &Node| {
        field(event, "tick").or(field(event, "after")).is_some()
            && keys(event).any(|key| INPUTS.contains(&key))
    };
    let fewest_effect_keys = match (has_version, is_in(&["effects", "particles"])) {
        (true, true) => 2,
        (true, false) | (false, true) => 4,
        (false, false) => usize::MAX,
    };
    if has_scenes && path.starts_with("scenes/")
        || (has_version || is_in(&["prefabs"])) && has("prefabs") && mostly(&SCENE_KEYS)
    {
        Kind::Scene
    } else if has("image") && has("cell") && mostly(&SHEET_KEYS) {
        Kind::Sheet
    } else if keys(root).count() == 1 && many(field(root, "events")).iter().any(is_input) {
        Kind::Script
    } else if fitting(effect_keys) >= fewest_effect_keys && mostly(effect_keys) {
        Kind::Effect
    } else {
        Kind::Yaml
    }
}

/// The top-level keys, but for `version`.
fn keys(root: &Node) -> impl Iterator<Item = &str> {
    entries(Some(root)).map(|(key, ..)| key).filter(|key| !same_name(key, "version"))
}

/// Short names are all near one another, so those have to match.
fn is_near(key: &str, known: &[&str]) -> bool {
    known
        .iter()
        .any(|name| same_name(name, key) || name.len() > 4 && nearest(key, [*name]).is_some())
}

pub(super) fn is_yaml(path: &str) -> bool {
    matches!(&*extension(path), "yaml" | "yml")
}

/// In lower case.
pub(super) fn extension(path: &str) -> String {
    path.rsplit_once('.').map_or("", |(_, end)| end).to_lowercase()
}

pub(super) fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

//! Layered configuration, typed per subsystem.
//!
//! Each layer overrides those before it, whatever the order of the calls: a section's `Default`,
//! the game's own defaults, YAML files, the environment, `--set`.
//!
//! ```
//! use engine_core::config::{Config, ConfigSection};
//!
//! #[derive(Default, serde::Serialize, serde::Deserialize)]
//! struct Rules { lives: u32, friendly_fire: bool }
//!
//! impl ConfigSection for Rules {
//!     const NAME: &'static str = "rules";
//! }
//!
//! let mut config = Config::default();
//! config.set("rules.lives", "5");
//! config.set_default("rules.lives", "3");
//! assert_eq!(config.section::<Rules>()?.lives, 5);
//! # Ok::<(), engine_core::config::ConfigError>(())
//! ```

mod error;
mod trial;

pub use error::ConfigError;

use std::{collections::BTreeMap, io::Read, path::Path};

use serde::{Serialize, de::DeserializeOwned};

use crate::codec::{CodecError, Limits, Node, same_name};

const FORMAT_VERSION: u32 = 1;
/// Past this many, the rest of a dotted key is one name, and so unknown.
const MAX_KEY_PARTS: usize = 32;
const ENV_PREFIX: &str = "ENGINE_";

/// The settings of one subsystem or game. Its fields need no `#[serde(default)]`: `Default` is the
/// lowest layer.
pub trait ConfigSection: Default + Serialize + DeserializeOwned {
    /// The first part of its keys, such as `audio`.
    const NAME: &'static str;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Game,
    File,
    Environment,
    CommandLine,
}

/// What one source says about one section.
#[derive(Clone, Debug)]
struct Patch {
    layer: Layer,
    section: Node,
    content: Node,
}

impl Patch {
    fn name(&self) -> &str {
        self.section.as_str().unwrap_or_default()
    }
}

/// A section that was asked for.
#[derive(Clone, Debug)]
struct Section {
    defaults: Node,
    /// Reads the section as its type, and writes it again.
    understand: fn(&Node) -> Result<Node, CodecError>,
}

/// All configuration of a run. See the [module](self) for the layers.
#[derive(Clone, Debug, Default)]
pub struct Config {
    /// Sorted by layer, then by arrival.
    patches: Vec<Patch>,
    known: BTreeMap<&'static str, Section>,
    ignored: Vec<String>,
}

impl Config {
    /// Sets a default of the game's own, which every other source overrides.
    pub fn set_default(&mut self, key: &str, value: &str) {
        self.add_argument(Layer::Game, key, value, &format!("the game's default for {key}"));
    }

    /// Adds a YAML file, over the files before it.
    pub fn load_file(&mut self, path: &Path) -> Result<(), ConfigError> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(Limits::default().size as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| ConfigError::Read { path: path.to_owned(), cause })?;
        self.load_yaml(&bytes, &path.display().to_string())
    }

    /// Adds YAML that is already in memory, as [`load_file`](Self::load_file) does.
    pub fn load_yaml(&mut self, bytes: &[u8], file: &str) -> Result<(), ConfigError> {
        let root = Node::parse(bytes, file)?;
        let mut sections = Vec::new();
        for (key, value) in root.entries()? {
            let name: String = key.read()?;
            if !same_name(&name, "version") {
                sections.push((name, key, value));
            } else if value.read::<u32>().map_err(|error| error.inside("version"))? > FORMAT_VERSION
            {
                let message = format!(
                    "this file is for a newer engine; this one reads version {FORMAT_VERSION}"
                );
                return Err(value.error(message).into());
            }
        }
        for (name, key, value) in sections {
            self.add(Layer::File, &name, value.clone(), key);
        }
        Ok(())
    }

    /// Adds the variables of the form `ENGINE_SECTION__KEY`, and passes over all others.
    pub fn load_env(&mut self, vars: impl IntoIterator<Item = (String, String)>) {
        for (name, value) in vars {
            if let Some(key) = name.strip_prefix(ENV_PREFIX).filter(|key| key.contains("__")) {
                let key = key.to_lowercase().replace("__", ".");
                self.add_argument(
                    Layer::Environment,
                    &key,
                    &value,
                    &format!("environment variable {name}"),
                );
            }
        }
    }

    /// Sets a dotted key over all other sources, as `--set` does.
    pub fn set(&mut self, key: &str, value: &str) {
        self.add_argument(Layer::CommandLine, key, value, &format!("--set {key}={value}"));
    }

    /// The names of the sections that were asked for, sorted.
    pub fn sections(&self) -> impl Iterator<Item = &str> {
        self.known.keys().copied()
    }

    fn add_argument(&mut self, layer: Layer, key: &str, value: &str, source: &str) {
        let value = Node::argument(value, source);
        self.add(layer, key, value.clone(), &value);
    }

    fn add(&mut self, layer: Layer, key: &str, value: Node, place: &Node) {
        let mut path = key.splitn(MAX_KEY_PARTS, '.').collect::<Vec<_>>().into_iter();
        let name = |part: &str| Node::text(part.trim()).placed_at(place);
        let section = name(path.next().unwrap_or_default());
        let content =
            path.rfold(value, |inner, part| Node::map([(name(part), inner)]).placed_at(place));
        let index = self.patches.partition_point(|patch| patch.layer <= layer);
        self.patches.insert(index, Patch { layer, section, content });
    }

    /// Reads a section through all layers, and notes it as known. An unknown key in it is an error.
    pub fn section<T: ConfigSection>(&mut self) -> Result<T, ConfigError> {
        let defaults = Node::from_value(&T::default())?;
        let understand = |node: &Node| Node::from_value(&node.read_strict::<T>()?);
        self.known.insert(T::NAME, Section { defaults: defaults.clone(), understand });
        let inside = |error: CodecError| error.inside(T::NAME);
        Ok(self.merged(T::NAME, defaults).read_strict().map_err(inside)?)
    }

    fn patches_of<'a>(&'a self, section: &'a str) -> impl Iterator<Item = &'a Patch> {
        self.patches.iter().filter(move |patch| same_name(patch.name(), section))
    }

    fn merged(&self, section: &str, defaults: Node) -> Node {
        let changes = self.patches_of(section).filter(|patch| !patch.content.is_null());
        changes.fold(defaults, |base, patch| base.merge(&patch.content))
    }

    /// Lets [`check_unknown`](Self::check_unknown) pass a section that this build does not read,
    /// such as `audio` on a server.
    pub fn ignore_section(&mut self, name: &str) {
        self.ignored.push(name.to_owned());
    }

    /// Fails on the first section that was set but never asked for, except in the game's defaults.
    pub fn check_unknown(&self) -> Result<(), ConfigError> {
        let known = || self.known.keys().copied().chain(self.ignored.iter().map(String::as_str));
        let mut from_outside = self.patches.iter().filter(|patch| patch.layer != Layer::Game);
        let Some(patch) =
            from_outside.find(|patch| !known().any(|name| same_name(name, patch.name())))
        else {
            return Ok(());
        };
        let name = patch.name();
        let advice = match self.likely_meant(name) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("the sections are: {}", known().collect::<Vec<_>>().join(", ")),
        };
        Err(patch.section.error(format!("unknown section `{name}`; {advice}")).into())
    }

    fn likely_meant(&self, section: &str) -> Option<String> {
        // A key that lacks its section, or its indentation, is a likelier slip than a misspelling.
        let is_bare =
            |key: &String| key.split_once('.').is_some_and(|(_, rest)| same_name(rest, section));
        let known = self.sections().chain(self.ignored.iter().map(String::as_str));
        let in_section = self.keys().into_iter().map(|(key, _)| key).find(is_bare);
        in_section.or_else(|| crate::nearest(section, known).map(str::to_owned))
    }

    /// Whether any layer above the section's `Default` gives this key, the game's defaults included.
    #[doc(hidden)]
    pub fn is_set(&self, key: &str) -> bool {
        let mut path = key.split('.');
        let section = path.next().unwrap_or_default();
        let merged = self.merged(section, Node::map([]));
        let found = path.try_fold(&merged, |node, part| {
            let is_part = |key: &Node| key.as_str().is_some_and(|key| same_name(key, part));
            node.as_map()?.iter().find(|(key, _)| is_part(key)).map(|(_, value)| value)
        });
        found.is_some() && self.patches_of(section).next().is_some()
    }

    /// Every key of the sections that were asked for, with its current value, sorted by key.
    pub fn keys(&self) -> Vec<(String, String)> {
        let mut keys = Vec::new();
        for (name, Section { defaults, .. }) in &self.known {
            flatten(name, &self.merged(name, defaults.clone()), &mut keys);
        }
        keys.sort();
        keys
    }
}

fn flatten(key: &str, node: &Node, keys: &mut Vec<(String, String)>) {
    match node.as_map() {
        Some(entries) if !entries.is_empty() => {
            for (name, value) in entries {
                flatten(&format!("{key}.{name}"), value, keys);
            }
        }
        _ => keys.push((key.to_owned(), node.to_string())),
    }
}

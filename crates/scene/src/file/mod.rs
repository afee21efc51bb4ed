//! Scene files and prefab files.

mod describe;
mod entity;
mod lineage;
mod objects;
mod outline;
mod read;
mod scenery;

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use engine_core::{
    Color, Error, Result,
    codec::{CodecError, Node, same_name},
};
use engine_resource::{Asset, Assets, Resources, Source};
use glam::Vec2;
use serde::Deserialize;

pub use self::describe::describe_file;
pub(crate) use self::lineage::transition_of;
pub use self::outline::Outline;
use self::read::read;
pub use self::scenery::{Lighting, Scenery};
use crate::{
    List, Prefab, Reaction, Transition,
    map::{Level, MapSettings},
    prefab::Library,
    registry::Registry,
};

const VERSION: u32 = 1;
pub(crate) const FOLDER: &str = "scenes";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(rename = "extends")]
    _extends: Node,
    #[serde(rename = "include")]
    _include: Node,
    #[serde(rename = "transition")]
    _transition: Option<Transition>,
    background: Option<Color>,
    lighting: Option<Lighting>,
    gravity: Option<Vec2>,
    map: Option<MapSettings>,
    modules: Node,
    on: Node,
    prefabs: Node,
    entities: Node,
}

/// A scene or prefab file, with all that it mentions read and checked.
#[derive(Default)]
pub(crate) struct SceneFile {
    /// The file merged over those that it extends.
    node: Node,
    written: Vec<(String, Node)>,
    pub(crate) scenery: Scenery,
    pub(crate) gravity: Option<Vec2>,
    pub(crate) modules: Vec<Node>,
    pub(crate) on: Vec<(Node, List<Reaction>)>,
    pub(crate) prefabs: Library,
    /// The names in its reactions, and whether each is a prefab's and not a scene's.
    pub(crate) mentions: Vec<(bool, Node)>,
    pub(crate) level: Option<Level>,
    /// What it spawns, each under a key that lasts across edits.
    pub(crate) placed: Vec<(String, Prefab)>,
    /// The map's objects that cannot be spawned. Only a tool reads on past the first.
    rejected: Vec<Rejected>,
}

struct Rejected {
    object: u32,
    reason: String,
    /// The same, with the scene, the map and the object in front.
    error: CodecError,
}

impl Asset for SceneFile {
    fn load(_: &mut Source) -> Result<Self> {
        Err(Error::msg("a scene or prefab file ends in .yaml or .yml"))
    }
}

/// How far the reading of the latest scene has come, from 0 to 1.
#[derive(Clone, Default)]
pub(crate) struct Progress(Arc<AtomicU32>);

impl Progress {
    pub(crate) fn set(&self, fraction: f32) {
        self.0.store(fraction.to_bits(), Ordering::Relaxed);
    }

    pub(crate) fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Ordering::Relaxed))
    }
}

pub(crate) fn add_loader(assets: &mut Assets, registry: &Registry, progress: &Progress, lax: bool) {
    for extension in ["yaml", "yml"] {
        let (registry, progress) = (registry.clone(), progress.clone());
        assets.add_loader(extension, move |file| read(file, &registry.kinds(), &progress, lax));
    }
}

pub(crate) fn check_version(node: &Node) -> Result<(), CodecError> {
    let Some(version) = lookup(node, "version") else {
        node.entries()?;
        return Err(
            node.error(format!("the file has no version; begin it with `version: {VERSION}`"))
        );
    };
    match version.read::<u32>().map_err(|error| error.inside("version"))? {
        VERSION => Ok(()),
        other => Err(version.error(format!("this engine reads version {VERSION}, not {other}"))),
    }
}

fn lookup<'a>(node: &'a Node, key: &str) -> Option<&'a Node> {
    let is_it = |name: &Node| name.as_str().is_some_and(|name| same_name(name, key));
    node.as_map()?.iter().find(|(name, _)| is_it(name)).map(|(_, value)| value)
}

fn one_or_many(node: &Node) -> &[Node] {
    node.items().unwrap_or(std::slice::from_ref(node))
}

/// The path of a scene's file, if it has one.
pub(crate) fn path_of(resources: &Resources, name: &str) -> Option<String> {
    let paths = ["yaml", "yml"].map(|extension| format!("{FOLDER}/{name}.{extension}"));
    paths.into_iter().find(|path| resources.exists(path))
}

/// The names of the scenes that have files.
pub(crate) fn names(resources: &Resources) -> Vec<String> {
    let paths = resources.list_all(FOLDER).unwrap_or_default();
    let name = |path: &String| Some(path.get(FOLDER.len() + 1..)?.rsplit_once('.')?.0.to_owned());
    paths.iter().filter_map(name).collect()
}

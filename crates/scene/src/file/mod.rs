//! Scene files and prefab files.

mod describe;
mod entity;
mod objects;
mod outline;

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use engine_core::{
    Color, Error, Result,
    codec::{CodecError, Node, same_name},
};
use engine_resource::{Asset, Assets, Resources, Source};
use engine_tilemap::TileMap;
use glam::Vec2;
use serde::{Deserialize, Serialize};

pub use self::describe::describe_file;
use self::entity::{Compiler, entry};
pub use self::outline::Outline;
use crate::{
    Label, List, Prefab, Reaction, SceneError, Transition,
    map::{Level, MapSettings},
    prefab::Library,
    registry::{Kind, Registry},
};

const VERSION: u32 = 1;
const MAX_EXTENDS: usize = 16;
pub(crate) const FOLDER: &str = "scenes";

/// Darkens a scene but for its lights.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Lighting {
    /// The light where no other reaches.
    pub ambient: Color,
    /// Whether solid tiles and static colliders cast shadows.
    pub shadows: bool,
    /// Layers above this one shine by themselves; 500 unless set.
    pub layer: i32,
}

impl Default for Lighting {
    fn default() -> Self {
        Self { ambient: Color::hex(0x303048), shadows: false, layer: 500 }
    }
}

/// How a whole scene looks. It is not part of the simulation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scenery {
    /// Fills the screen behind the scene. A translucent one dims the scenes below.
    pub background: Option<Color>,
    /// With none, all is fully lit.
    pub lighting: Option<Lighting>,
}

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

/// A file and those that it extends, the most basic first, with short forms written out.
fn lineage(
    resources: &Resources,
    first: Node,
    mut read: impl FnMut(&str) -> Result<Node>,
) -> Result<Vec<Node>> {
    let (mut line, mut next) = (Vec::new(), Some(first));
    while let Some(node) = next.take() {
        check_version(&node)?;
        if let Some(base) = lookup(&node, "extends").filter(|base| !base.is_null()) {
            let name: String = base.read().map_err(|error| error.inside("extends"))?;
            if line.len() >= MAX_EXTENDS {
                return Err(base.error(format!("scene `{name}` extends itself")).into());
            }
            let path = path_of(resources, &name).ok_or_else(|| {
                let known = names(resources);
                base.error(SceneError::unknown("scene", &name, known.iter().map(String::as_str)))
            })?;
            next = Some(read(&path)?);
        }
        let mut long = node.clone();
        for (key, field) in [("map", "file"), ("transition", "kind"), ("lighting", "ambient")] {
            if let Some(lone) =
                lookup(&node, key).filter(|it| it.as_str().is_some() && !it.is_null())
            {
                long = long.merge(&entry(key, entry(field, lone.clone())));
            }
        }
        line.insert(0, long);
    }
    Ok(line)
}

/// The transition that a scene's file asks for. It is needed before the scene is loaded.
pub(crate) fn transition_of(resources: &Resources, path: &str) -> Result<Option<Transition>> {
    let line = lineage(resources, resources.yaml(path)?, |path| Ok(resources.yaml(path)?))?;
    let merged = line.iter().fold(Node::map([]), |base, over| base.merge(over));
    let read = lookup(&merged, "transition").map(Node::read_strict).transpose();
    Ok(read.map_err(|error| error.inside("transition"))?.flatten())
}

fn read(file: &mut Source, kinds: &[Kind], progress: &Progress, lax: bool) -> Result<SceneFile> {
    let (resources, first) = (file.resources().clone(), file.yaml()?);
    let is_scene = file.path().starts_with(FOLDER);
    let line = lineage(&resources, first, |path| {
        file.exists(&format!("/{path}")); // so that an edit to it reloads this file
        Ok(resources.yaml(path)?)
    })?;
    let mut compiler = Compiler::new(kinds, lax);
    let mut node = Node::map([]);
    for layer in &line {
        let mut layer = layer.clone();
        for key in ["prefabs", "entities"] {
            if let Some(all) = lookup(&layer, key) {
                let long = compiler.normalise_all(all)?;
                let others = layer.entries()?.iter().filter(|(_, value)| !std::ptr::eq(value, all));
                layer =
                    Node::map(others.cloned().chain([(Node::text(key), long)])).placed_at(&layer);
            }
        }
        node = node.merge(&layer);
    }
    let written: Written = node.read_strict()?;

    let includes = line.iter().filter_map(|layer| lookup(layer, "include")).flat_map(one_or_many);
    let includes: Vec<&Node> = includes.collect();
    let step = |done: usize| {
        if is_scene {
            progress.set(done as f32 / (includes.len() + 2) as f32);
        }
    };
    for (index, include) in includes.iter().enumerate() {
        let path: String = include.read().map_err(|error| error.inside("include"))?;
        let included = file.load::<SceneFile>(&from_root(&path));
        let included = included.map_err(|error| include.error(error))?;
        let included = file.get(included).ok_or_else(|| include.error("it includes itself"))?;
        compiler.written.extend(included.written.iter().cloned());
        step(index + 1);
    }
    for (key, value) in written.prefabs.entries()? {
        // A prefab of the same name as an included one changes it.
        let name: String = key.read()?;
        let changed = compiler.written.get(&name).map(|base| base.merge(value));
        compiler.written.insert(name, changed.unwrap_or_else(|| value.clone()));
    }

    let mut scene = SceneFile {
        scenery: Scenery { background: written.background, lighting: written.lighting },
        gravity: written.gravity,
        modules: one_or_many(&written.modules).to_vec(),
        ..SceneFile::default()
    };
    for (name, prefab) in &compiler.written {
        let prefab = compiler.compile(prefab, None).map_err(|error| error.inside(name))?;
        scene.prefabs.insert(name.clone(), Arc::new(prefab));
    }
    for (action, reactions) in written.on.entries()? {
        scene.on.push((action.clone(), reactions.read_strict().map_err(|it| it.inside("on"))?));
    }
    if let Some(settings) = written.map {
        read_map(file, &compiler, &settings, lookup(&node, "map").unwrap_or(&node), &mut scene)?;
    }
    step(includes.len() + 1);
    for (key, value) in written.entities.entries()? {
        let name: String = key.read()?;
        let prefab = compiler.compile(value, Some(&name)).map_err(|error| error.inside(&name))?;
        scene.placed.push((name, prefab));
    }
    let placed = scene.placed.iter().map(|(_, prefab)| &prefab.node);
    placed.for_each(|node| find_mentions(node, false, &mut scene.mentions));
    find_mentions(&written.on, true, &mut scene.mentions);
    scene.written = compiler.written.into_iter().collect();
    scene.node = node;
    Ok(scene)
}

fn find_mentions(node: &Node, in_reactions: bool, found: &mut Vec<(bool, Node)>) {
    node.as_list().unwrap_or_default().iter().for_each(|it| find_mentions(it, in_reactions, found));
    for (key, value) in node.as_map().unwrap_or_default() {
        let is =
            |names: &[&str]| names.iter().any(|it| same_name(it, key.as_str().unwrap_or_default()));
        if in_reactions && value.as_str().is_some() && is(&["spawn", "switch", "push"]) {
            found.push((is(&["spawn"]), value.clone()));
        }
        find_mentions(value, in_reactions || is(&["do", "on_jump", "on_land", "on_move"]), found);
    }
}

/// Paths count from the data folder, as those of assets do, unless they start with a dot.
fn from_root(path: &str) -> String {
    if path.starts_with(['.', '/', '\\']) { path.to_owned() } else { format!("/{path}") }
}

fn read_map(
    file: &mut Source,
    compiler: &Compiler,
    settings: &MapSettings,
    place: &Node,
    scene: &mut SceneFile,
) -> Result {
    if settings.file.is_empty() {
        return Ok(()); // settings for the scenes that extend this one
    }
    let whole = file.load::<TileMap>(&from_root(&settings.file)).map_err(|it| place.error(it))?;
    let missing = || place.error("the map could not be read");
    let mut handle = whole;
    if let Some(name) = &settings.level {
        let map = file.get(whole).ok_or_else(missing)?;
        let known = map.levels().iter().map(|level| &*level.name);
        let unknown = || place.error(SceneError::unknown("level", name, known));
        handle = map.level(name).ok_or_else(unknown)?.map;
    }
    let map = file.get(handle).ok_or_else(missing)?;
    let mut level = Level::build(map, handle, settings).map_err(|error| place.error(error))?;
    let mut spawned: Vec<Label> = Vec::new();
    for (index, layer) in map.layers().iter().enumerate() {
        for object in layer.objects().iter().filter(|object| settings.spawns(object)) {
            let prefab = match objects::compile(compiler, map, object) {
                Ok(prefab) => prefab,
                Err(reason) => {
                    let (id, at, reason) = (object.id, object.position, reason.to_string());
                    let error =
                        place.error(format!("{}: object {id} at {at}: {reason}", settings.file));
                    if !compiler.lenient {
                        return Err(error.into());
                    }
                    scene.rejected.push(Rejected { object: id, reason, error });
                    continue;
                }
            };
            scene.placed.push((format!("{}#{}", object.class, object.id), prefab));
            level.map.front = index + 1;
            if spawned.iter().all(|class| **class != object.class) {
                spawned.push(Label::copy_of(&object.class));
            }
        }
    }
    level.map.spawned = spawned.into_iter().collect();
    scene.scenery.background = scene.scenery.background.or(map.background());
    scene.level = Some(level);
    Ok(())
}

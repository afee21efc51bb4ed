//! Reading one scene or prefab file, with all that it mentions.

use std::sync::Arc;

use engine_core::{
    Result,
    codec::{Node, same_name},
};
use engine_resource::Source;
use engine_tilemap::TileMap;

use super::{
    FOLDER, Progress, Rejected, SceneFile, Scenery, Written, entity::Compiler, lineage::lineage,
    lookup, objects, one_or_many,
};
use crate::{
    Label, SceneError,
    map::{Level, MapSettings},
    registry::Kind,
};

pub(super) fn read(
    file: &mut Source,
    kinds: &[Kind],
    progress: &Progress,
    lax: bool,
) -> Result<SceneFile> {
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

//! The module that owns one scene.

use std::sync::Arc;

use engine_core::{Cx, Module, ModuleInfo, Result, Setup, codec::Node, order};
use engine_ecs::{Entity, World};
use engine_events::{EventsCx, EventsSetup};
use engine_input::{Action, Input};
use engine_physics::Gravity;
use engine_resource::{AssetReloaded, Assets, Handle, ResourceCx};
use glam::Vec2;

use crate::{
    Label, List, Reaction, SceneCx, SceneError, SceneReloaded, Scenes,
    context::check_scene,
    file::{self, SceneFile},
    map, reaction,
};

#[derive(Default)]
pub(crate) struct Host {
    name: Label,
    handle: Handle<SceneFile>,
    /// The file as it was when its entities were made.
    file: Arc<SceneFile>,
    /// One for each of the file's `placed`.
    entities: Vec<Entity>,
    level: Vec<Entity>,
    on: Vec<(Action, List<Reaction>)>,
}

impl Host {
    pub(crate) fn new(name: Label) -> Self {
        Self { name, ..Self::default() }
    }

    /// Brings the world from the file that it was made from to the latest.
    fn apply(&mut self, cx: &mut Cx) -> Result {
        let Some(file) = cx.assets().share(self.handle) else { return Ok(()) };
        let on = file.on.iter().map(|(name, list)| Ok((action(cx, name)?, list.clone())));
        self.on = on.collect::<Result<_>>()?;
        check_names(cx, &file)?;
        let me = cx.me();
        let (world, assets, scenes) = cx.services::<(&mut World, &Assets, &mut Scenes)>()?;
        if let Some(scene) = scenes.stack.iter_mut().find(|scene| scene.module == me) {
            (scene.scenery, scene.file) = (file.scenery, Some(file.clone()));
        }
        let old = std::mem::replace(&mut self.file, file.clone());
        match (file.gravity, old.gravity) {
            (Some(gravity), _) => drop(world.set_singleton(Gravity(gravity))),
            (None, Some(_)) => drop(world.remove_singleton::<Gravity>()),
            (None, None) => {}
        }
        file.prefabs.values().for_each(|prefab| prefab.reserve(world));

        let edits = map::despawn(world, &self.level);
        self.level = file.level.as_ref().map(|level| level.spawn(world)).unwrap_or_default();
        if let Some(tiles) = file.level.as_ref().and_then(|level| assets.get(level.map.map)) {
            edits.into_iter().try_for_each(|edit| map::edit(world, self.level[0], tiles, edit))?;
        }
        self.entities = respawn(world, &old, &self.entities, &file);
        Ok(())
    }
}

/// Leaves alone what an edit did not touch, so that a collected coin stays collected.
fn respawn(world: &mut World, old: &SceneFile, made: &[Entity], new: &SceneFile) -> Vec<Entity> {
    let before = old.placed.iter().zip(made).map(|((key, prefab), &it)| (key, (prefab, it)));
    let mut before: std::collections::BTreeMap<_, _> = before.collect();
    let mut after = Vec::new();
    for (key, prefab) in &new.placed {
        prefab.reserve(world);
        // A player that was deleted and placed again has a new key.
        let is_stand_in = |other: &String| {
            other.split('#').next() == key.split('#').next()
                && new.placed.iter().all(|(kept, _)| kept != other)
        };
        let found = before.remove(key).or_else(|| {
            let other = *before.keys().find(|other| prefab.is_kept() && is_stand_in(other))?;
            before.remove(other)
        });
        after.push(match found {
            Some((was, entity)) if was.node == prefab.node => entity,
            Some((was, entity)) if prefab.is_kept() && world.contains(entity) => {
                prefab.patch(was, world, entity);
                entity
            }
            other => {
                other.map(|(_, entity)| world.despawn(entity));
                prefab.spawn(world, Vec2::ZERO)
            }
        });
    }
    before.into_values().for_each(|(_, entity)| _ = world.despawn(entity));
    after
}

/// Finds a misspelt scene or prefab now, and not when a player first reaches it.
fn check_names(cx: &Cx, file: &SceneFile) -> Result {
    for (is_prefab, node) in &file.mentions {
        let name = node.as_str().unwrap_or_default();
        if !is_prefab {
            check_scene(cx, name).map_err(|error| node.error(error))?;
        } else if !file.prefabs.contains_key(name) && cx.prefab(name).is_err() {
            let known = file.prefabs.keys().map(String::as_str);
            return Err(node.error(SceneError::unknown("prefab", name, known)).into());
        }
    }
    Ok(())
}

fn action(cx: &Cx, node: &Node) -> Result<Action> {
    let name: String = node.read()?;
    let known = || cx.try_service::<Input>().into_iter().flat_map(Input::actions);
    let found = known().map(|info| info.action()).find(|action| action.name() == name);
    let names = known().map(|info| info.action().name());
    Ok(found.ok_or_else(|| node.error(SceneError::unknown("action", &name, names)))?)
}

impl Module for Host {
    fn info(&self) -> ModuleInfo {
        ModuleInfo::new().id(format!("scene {}", self.name)).numbered().order(order::GAMEPLAY)
    }

    fn load(&mut self, cx: &mut Cx) -> Result {
        if let Some(path) = file::path_of(cx.resources(), &self.name) {
            self.handle = cx.load(path)?;
        }
        if let Some(module) = cx.scenes().make(&self.name) {
            cx.add_child(module);
        }
        Ok(())
    }

    fn activate(&mut self, cx: &mut Setup<Self>) -> Result {
        self.apply(cx)?;
        for node in &self.file.modules {
            let name: String = node.read()?;
            let unknown = || SceneError::unknown("module", &name, cx.scenes().registered());
            let module = cx.scenes().make(&name).ok_or_else(|| node.error(unknown()))?;
            cx.add_child(module);
        }
        cx.on(|host, cx, reloaded: &AssetReloaded| {
            if reloaded.is(host.handle) {
                match host.apply(cx) {
                    Ok(()) => cx.fire(SceneReloaded { name: host.name.clone() }),
                    Err(error) => tracing::warn!("keeping the old scene: {error}"),
                }
            }
            Ok(())
        });
        Ok(())
    }

    fn fixed_update(&mut self, cx: &mut Cx) -> Result {
        for (action, reactions) in &self.on {
            if cx.try_service::<Input>().is_some_and(|input| input.pressed(*action)) {
                reaction::perform(reactions, cx, Entity::NONE, Entity::NONE)?;
            }
        }
        Ok(())
    }
}
